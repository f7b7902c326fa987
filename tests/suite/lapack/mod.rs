//! Batched LU and Cholesky, by LAPACK's residual ratios and against reference LAPACK.

mod arguments;
mod batches;
mod checks;
mod failures;
mod in_place;
mod large;
mod reference;
mod routines;
mod runner;
mod scratch;
mod special;
mod sweep;

use crate::support::*;
use matrix::Matrix;
use qlin_layout::*;
use qlin_transpose::*;
use qlin_uplo::*;
use routines::Element;
use runner::{Cholesky, Lu, Runner};

/// A type's letter, an order and a layout.
type Case = (char, usize, qlin_layout);

/// An OpenCL device compiles kernels for each case, so the tests share these few.
const FEW_CASES: [Case; 6] = [
    ('d', 3, QLIN_COL_MAJOR),
    ('s', 8, QLIN_ROW_MAJOR),
    ('c', 13, QLIN_COL_MAJOR),
    ('d', 32, QLIN_ROW_MAJOR),
    ('z', 40, QLIN_ROW_MAJOR),
    ('s', 70, QLIN_COL_MAJOR),
];

fn every_type_and_layout(orders: impl IntoIterator<Item = usize>) -> Vec<Case> {
    let of_order = |n| "sdcz".chars().flat_map(move |letter| LAYOUTS.map(|layout| (letter, n, layout)));
    orders.into_iter().flat_map(of_order).collect()
}

fn shared_cases(queue: &Queue) -> Vec<Case> {
    if is_native(queue) { every_type_and_layout([2, 3, 8, 13, 20, 32, 40, 70]) } else { FEW_CASES.to_vec() }
}

fn for_each_case(cases: impl Fn(&Queue) -> Vec<Case>, tests: [fn(&mut Runner, usize); 4]) {
    side_by_side(cases, |queue, (letter, n, layout)| {
        tests["sdcz".find(letter).unwrap()](&mut Runner::new(queue, layout, n as u64), n);
    });
}

#[test]
fn every_instruction_set() {
    rerun_on_every_instruction_set(&["lapack::special", "lapack::batches", "lapack::sweep::rectangles"]);
}
