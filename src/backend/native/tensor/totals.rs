//! Column totals that need no plan: those of a small matrix, or of a few rows. Each sum of a band of rows
//! is finished in a register.

use crate::runtime::simd::Simd;
use crate::runtime::{Rows, threads};
use crate::scalar::Real;
use std::mem::MaybeUninit;
use std::ops::Range;

/// A band's even and odd rows are summed apart, which keeps chains as short as those of other reductions.
const BAND_ROWS: usize = 32;
const SMALL_BYTES: usize = 64 << 10;
/// A core cannot fetch more streams than this from memory at full speed.
const FEW_ROWS: usize = 12;
const TASK_COLUMNS: usize = 16 << 10;

#[inline]
pub fn suits(matrix: Rows) -> bool {
    matrix.count <= BAND_ROWS * BAND_ROWS && matrix.bytes() <= SMALL_BYTES || matrix.count <= FEW_ROWS
}

/// Of a matrix that `suits`. The operands are checked, aligned and apart.
#[inline]
pub fn totals<R: Real>(simd: Simd, matrix: Rows, totals: Rows) {
    let (rows, columns) = (matrix.count, matrix.width / size_of::<R>());
    let (start, totals) = (matrix.start.address, totals.start.address);
    let sum = move |start, rows, sums, part| sum_band::<R>(simd, Band { start, rows, columns, sums }, part);
    if rows > BAND_ROWS {
        // There are at least two bands, so they have half of their rows on average.
        let mut room = MaybeUninit::<[f64; SMALL_BYTES / (BAND_ROWS / 2) / size_of::<f64>()]>::uninit();
        let (sums, bands) = (room.as_mut_ptr() as usize, rows.div_ceil(BAND_ROWS));
        for band in 0..bands {
            let first = band * BAND_ROWS;
            sum(
                start + first * matrix.width,
                BAND_ROWS.min(rows - first),
                sums + band * matrix.width,
                0..columns,
            );
        }
        sum(sums, bands, totals, 0..columns);
    } else if columns <= TASK_COLUMNS {
        sum(start, rows, totals, 0..columns);
    } else {
        threads::for_each(columns.div_ceil(TASK_COLUMNS), matrix.bytes(), |task| {
            sum(start, rows, totals, task * TASK_COLUMNS..columns.min((task + 1) * TASK_COLUMNS));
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

#[inline]
fn sum_band<R: Real>(simd: Simd, band: Band, mut columns: Range<usize>) {
    simd.run(
        #[inline(always)]
        move || {
            sum_blocks::<R, 16>(band, &mut columns);
            sum_blocks::<R, 4>(band, &mut columns);
            sum_blocks::<R, 2>(band, &mut columns);
            sum_blocks::<R, 1>(band, &mut columns);
        },
    );
}

/// Takes `WIDTH` of the columns at a time, while there are enough.
#[inline(always)]
fn sum_blocks<R: Real, const WIDTH: usize>(band: Band, columns: &mut Range<usize>) {
    let add =
        |sums: &mut [R; WIDTH], terms: [R; WIDTH]| (0..WIDTH).for_each(|k| sums[k] = sums[k] + terms[k]);
    while columns.len() >= WIDTH {
        let first = (band.start as *const R).wrapping_add(columns.start);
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
        unsafe { (band.sums as *mut R).add(columns.start).cast::<[R; WIDTH]>().write(even) };
        columns.start += WIDTH;
    }
}
