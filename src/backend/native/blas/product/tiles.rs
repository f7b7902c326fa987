//! A block of C as a grid of tiles. There is a kernel for each size of tile, which runs over all
//! the tiles of that size, in every matrix.

use super::packing::Panels;
use super::task::Task;
use super::tile::{TILE_COLUMNS, TILE_VECTORS, Terms, Tile, tile_rows, vector_rows};
use crate::backend::native::prefetch::Prefetch;
use crate::backend::native::vector::vectorize;
use crate::runtime::Matrices;
use crate::scalar::Scalar;
use pulp::Simd;

/// Operands that later tiles need. Each tile fetches a little more of them.
#[derive(Default)]
pub struct Ahead(pub [Prefetch; 3]);

impl Ahead {
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.0.iter().all(Prefetch::is_done)
    }

    /// Returns `is_done`.
    #[inline(never)]
    fn step(&mut self) -> bool {
        self.0.iter_mut().for_each(Prefetch::step);
        self.is_done()
    }
}

/// The same block of several matrices. Steps count elements.
#[derive(Clone, Copy)]
pub struct Tiles<T> {
    terms: Terms<T>,
    a: Panels<T>,
    b: Panels<T>,
    c: *mut T,
    stride: usize,
    count: usize,
    rows: usize,
    columns: usize,
}

/// Tiles of one size: down each column of tiles, across each matrix, and along the batch.
struct Walk<T> {
    /// In A, B and C.
    first: [*const T; 3],
    lens: [usize; 3],
    /// For each direction, how far the three pointers move from the end of the direction before.
    moves: [[usize; 3]; 3],
    /// Of a column's last vector.
    last_reals: usize,
    /// The last tile's first row and column.
    last_corner: [usize; 2],
}

type Kernel<T, S> = unsafe fn(S, &Terms<T>, &Walk<T>, &mut Ahead);

impl<T: Scalar> Tiles<T> {
    #[inline(always)]
    pub fn new(task: &Task<T>, a: Panels<T>, b: Panels<T>) -> Self {
        let Matrices { start, rows, columns, ld, stride, count, .. } = task.c;
        let terms = Terms {
            depth: task.depth(),
            a_step: a.column_step,
            b_step: b.column_step,
            b_column_step: b.row_step,
            conjugates_b: task.b.is_conjugated,
            ld,
            update: task.update,
            prefetches_c: count == 1,
            triangle: task.triangle,
        };
        Self { terms, a, b, c: start.host(), stride, count, rows, columns }
    }

    /// The operands are checked, and no other thread uses these elements of C.
    #[inline(never)]
    pub unsafe fn run<S: Simd>(&self, isa: S, ahead: &mut Ahead) {
        let (full_height, full_width) = (tile_rows::<T, S>(), self.b.height);
        for (left, across, width) in whole_and_rest(self.columns, full_width) {
            for (top, down, height) in whole_and_rest(self.rows, full_height) {
                let vectors = height.div_ceil(vector_rows::<T, S>());
                let steps = [
                    [self.a.panel_step, 0, full_height],
                    [0, self.b.panel_step, full_width.wrapping_mul(self.terms.ld)],
                    [self.a.matrix_step, self.b.matrix_step, self.stride],
                ];
                let starts = [self.a.first, self.b.first, self.c.cast_const()];
                let mut walk = Walk {
                    first: starts,
                    lens: [down, across, self.count],
                    moves: steps,
                    last_reals: (height - (vectors - 1) * vector_rows::<T, S>()) * T::PARTS,
                    last_corner: [(top + down - 1) * full_height, (left + across - 1) * full_width],
                };
                for (operand, start) in starts.into_iter().enumerate() {
                    let [downward, sideways] = [steps[0][operand], steps[1][operand]];
                    walk.first[operand] = start.wrapping_add(top * downward + left * sideways);
                    let (column, row) = ((down - 1) * downward, (across - 1) * sideways);
                    walk.moves[1][operand] = sideways.wrapping_sub(column);
                    walk.moves[2][operand] = steps[2][operand].wrapping_sub(column + row);
                }
                let kernel = const { &[kernels::<T, S, 1>(), kernels::<T, S, TILE_VECTORS>()] }[vectors - 1]
                    [width - 1];
                // SAFETY: the caller's promise.
                unsafe { kernel(isa, &self.terms, &walk, ahead) };
            }
        }
    }
}

/// Of the whole tiles along a side, and of a partial one: how many come before, their number and size.
#[inline(always)]
fn whole_and_rest(len: usize, tile: usize) -> impl Iterator<Item = (usize, usize, usize)> {
    [(0, len / tile, tile), (len / tile, 1, len % tile)]
        .into_iter()
        .filter(|&(_, count, size)| count * size > 0)
}

const fn kernels<T: Scalar, S: Simd, const V: usize>() -> [Kernel<T, S>; TILE_COLUMNS] {
    [
        kernel::<T, S, V, 1>,
        kernel::<T, S, V, 2>,
        kernel::<T, S, V, 3>,
        kernel::<T, S, V, 4>,
        kernel::<T, S, V, 5>,
        kernel::<T, S, V, 6>,
    ]
}

/// One loop, since three nested ones spill so much that a tiny tile takes half as long again.
#[inline(never)]
unsafe fn kernel<T: Scalar, S: Simd, const V: usize, const N: usize>(
    isa: S,
    terms: &Terms<T>,
    walk: &Walk<T>,
    ahead: &mut Ahead,
) {
    vectorize(
        isa,
        #[inline(always)]
        move || {
            let mut tile = Tile::<T, S, V, N>::new(isa, terms, walk.last_reals);
            let ([mut a, mut b, mut c], [mut down, mut across, mut along]) = (walk.first, walk.lens);
            let mut has_fetched = ahead.is_done();
            while along > 0 {
                has_fetched = has_fetched || ahead.step();
                let is_ours = terms.triangle.is_none_or(|triangle| {
                    let [top, left] = walk.last_corner;
                    tile.confine(
                        triangle.seen_from(top - (down - 1) * tile_rows::<T, S>(), left - (across - 1) * N),
                    )
                });
                if is_ours {
                    // SAFETY: the caller's promise.
                    unsafe { tile.compute(a, b, c.cast_mut()) };
                }
                let moves = if down > 1 {
                    down -= 1;
                    &walk.moves[0]
                } else if across > 1 {
                    (down, across) = (walk.lens[0], across - 1);
                    &walk.moves[1]
                } else {
                    (down, across, along) = (walk.lens[0], walk.lens[1], along - 1);
                    &walk.moves[2]
                };
                (a, b, c) = (a.wrapping_add(moves[0]), b.wrapping_add(moves[1]), c.wrapping_add(moves[2]));
            }
        },
    );
}
