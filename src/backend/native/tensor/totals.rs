//! Column totals that need no plan: those of a small matrix, or of a few rows. Each sum of a band of rows
//! is finished in a register.

use crate::runtime::simd::Simd;
use crate::runtime::{Rows, threads};
use crate::scalar::Real;
use std::mem::MaybeUninit;
use std::ops::Range;

/// A band's even and odd rows are summed apart, which halves the chains of additions.
const BAND_ROWS: usize = 32;
const SMALL_BYTES: usize = 256 << 10;
/// Planning would take as long as summing this much.
const TINY_BYTES: usize = 64 << 10;
/// In a larger matrix, a band must lie in the L1 cache.
const BAND_BYTES: usize = 32 << 10;
/// A core cannot fetch more streams than this from memory at full speed.
const FEW_ROWS: usize = 12;
const TASK_COLUMNS: usize = 16 << 10;

#[inline]
pub fn suits(matrix: Rows) -> bool {
    let fits_cache =
        matrix.bytes() <= SMALL_BYTES && matrix.count.min(BAND_ROWS) * matrix.width <= BAND_BYTES;
    matrix.count <= FEW_ROWS
        || matrix.count <= BAND_ROWS * BAND_ROWS && (matrix.bytes() <= TINY_BYTES || fits_cache)
}

/// Of a matrix that `suits`. The operands are checked, aligned and apart.
#[inline]
pub fn totals<R: Real>(simd: Simd, matrix: Rows, totals: Rows) {
    let (rows, columns) = (matrix.count, matrix.width / size_of::<R>());
    let whole = Band { start: matrix.start.address, rows, columns, sums: totals.start.address };
    if rows > BAND_ROWS {
        // There are at least two bands, so they have half of their rows on average.
        let mut room = MaybeUninit::<[f64; SMALL_BYTES / (BAND_ROWS / 2) / size_of::<f64>()]>::uninit();
        let sums = room.as_mut_ptr() as usize;
        sum_bands::<R>(simd, Band { sums, ..whole }, 0..columns);
        sum_bands::<R>(simd, Band { start: sums, rows: rows.div_ceil(BAND_ROWS), ..whole }, 0..columns);
    } else if columns <= TASK_COLUMNS {
        sum_bands::<R>(simd, whole, 0..columns);
    } else {
        threads::for_each(columns.div_ceil(TASK_COLUMNS), matrix.bytes(), |task| {
            sum_bands::<R>(simd, whole, task * TASK_COLUMNS..columns.min((task + 1) * TASK_COLUMNS));
        });
    }
}

/// Dense rows, and the address of their sums.
#[derive(Clone, Copy)]
struct Band {
    start: usize,
    rows: usize,
    columns: usize,
    sums: usize,
}

/// Writes a row of sums for each `BAND_ROWS` of the rest, and at least one.
#[inline]
fn sum_bands<R: Real>(simd: Simd, mut rest: Band, columns: Range<usize>) {
    simd.run_closure(
        #[inline(always)]
        move || loop {
            let (band, mut next) = (Band { rows: rest.rows.min(BAND_ROWS), ..rest }, columns.start);
            if !R::IS_DOUBLE {
                sum_blocks::<R, 32>(band, &columns, &mut next);
            }
            sum_blocks::<R, 16>(band, &columns, &mut next);
            sum_blocks::<R, 8>(band, &columns, &mut next);
            sum_blocks::<R, 4>(band, &columns, &mut next);
            sum_blocks::<R, 2>(band, &columns, &mut next);
            sum_blocks::<R, 1>(band, &columns, &mut next);
            if rest.rows <= BAND_ROWS {
                return;
            }
            let width = rest.columns * size_of::<R>();
            (rest.start, rest.rows, rest.sums) =
                (rest.start + BAND_ROWS * width, rest.rows - BAND_ROWS, rest.sums + width);
        },
    );
}

/// Takes `WIDTH` of the columns at a time, while over half as many are left. The last block may overlap
/// the one before it, whose sums it finds again.
#[inline(always)]
fn sum_blocks<R: Real, const WIDTH: usize>(band: Band, columns: &Range<usize>, next: &mut usize) {
    let add =
        |sums: &mut [R; WIDTH], terms: [R; WIDTH]| (0..WIDTH).for_each(|k| sums[k] = sums[k] + terms[k]);
    while columns.end - *next > WIDTH / 2 && columns.len() >= WIDTH {
        let column = (*next).min(columns.end - WIDTH);
        let first = (band.start as *const R).wrapping_add(column);
        // SAFETY: the matrix has these columns in each row.
        let row = |number: usize| unsafe { first.add(number * band.columns).cast::<[R; WIDTH]>().read() };
        let (mut even, mut odd) = ([R::zero(); WIDTH], [R::zero(); WIDTH]);
        for pair in 0..band.rows / 2 {
            add(&mut even, row(2 * pair));
            add(&mut odd, row(2 * pair + 1));
        }
        if band.rows % 2 == 1 {
            add(&mut even, row(band.rows - 1));
        }
        add(&mut even, odd);
        // SAFETY: there is a total for each column, and tasks have different columns.
        unsafe { (band.sums as *mut R).add(column).cast::<[R; WIDTH]>().write(even) };
        *next = column + WIDTH;
    }
}
