//! gemm, syrk, herk and trsm. A batch of one goes through the form without `_batch`.

mod arguments;
mod products;
mod routines;
mod solves;

use super::reference::ExactProduct;
use super::*;
use qlin_diag::*;
use qlin_side::*;
use qlin_uplo::*;
use routines::Level3;

const TRIANGLES: [qlin_uplo; 2] = [QLIN_LOWER, QLIN_UPPER];

/// An OpenCL device compiles kernels for most cases, so it gets a chosen few. With
/// `QLIN_TEST_EVERY_CASE` set, it gets those of the native device too.
fn takes_every_case(queue: &Queue) -> bool {
    is_native(queue) || std::env::var_os("QLIN_TEST_EVERY_CASE").is_some()
}

/// An input of one matrix serves the whole batch, by a stride of 0.
struct Input<'q, T> {
    stored: Stored<'q, T>,
    stride: i64,
    before: Vec<Matrix>,
}

impl<'q, T: Number> Input<'q, T> {
    /// Stores the matrices that `transpose` turns into the given ones.
    fn new(queue: &'q Queue, storage: Storage, transpose: qlin_transpose, matrices: &[Matrix]) -> Self {
        let transposed: Vec<_> = matrices.iter().map(|matrix| matrix.under(transpose)).collect();
        let stored = Stored::new(queue, storage, &transposed);
        Self { stride: if matrices.len() > 1 { stored.stride } else { 0 }, before: stored.read(), stored }
    }

    #[track_caller]
    fn check_unchanged(&self) {
        assert!(are_same(&self.stored.read(), &self.before), "an input was written");
    }
}

fn are_same(found: &[Matrix], expected: &[Matrix]) -> bool {
    found.len() == expected.len() && found.iter().zip(expected).all(|(x, y)| x.is_same(y))
}

fn filled(matrices: &[Matrix], value: C64) -> Vec<Matrix> {
    matrices.iter().map(|matrix| matrix.map(|_, _, _| value)).collect()
}

fn is_in(triangle: Option<qlin_uplo>, (i, j): (usize, usize)) -> bool {
    triangle.is_none_or(|triangle| if triangle == QLIN_LOWER { i >= j } else { i <= j })
}

fn positions(matrix: &Matrix) -> impl Iterator<Item = (usize, usize)> {
    (0..matrix.columns).flat_map(|j| (0..matrix.rows).map(move |i| (i, j)))
}

#[test]
fn every_instruction_set() {
    rerun_on_every_instruction_set(&["level3::products::chosen", "level3::solves::chosen"]);
}
