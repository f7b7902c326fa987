//! Levels 1 and 2. The tests of types and shapes draw their storage at random, from fixed seeds.

mod arguments;
mod gemv;
mod ger;
mod routines;
mod updates;

use super::reference::ExactProduct;
use super::*;
use routines::VectorRoutines;

/// A batch of vectors as a caller would store it. Each is a matrix of one column.
struct Vectors<'q, T> {
    stored: Stored<'q, T>,
    increment: i64,
    stride: i64,
}

impl<'q, T: Number> Vectors<'q, T> {
    /// Half of them are dense, as the fast paths want. One vector serves a whole batch.
    fn new(queue: &'q Queue, rng: &mut Rng, memory: Memory, vectors: &[Matrix]) -> Self {
        let is_plain = rng.bool();
        let layout = if is_plain { QLIN_COL_MAJOR } else { LAYOUTS[rng.usize(..2)] };
        let spacing = Spacing::ALL[if is_plain { 0 } else { rng.usize(..3) }];
        let is_reversed = !is_plain && rng.bool();
        let in_memory: Vec<_> = vectors.iter().map(|vector| reversed_if(is_reversed, vector)).collect();
        let stored = Stored::new(queue, Storage { layout, spacing, memory, triangle: None }, &in_memory);
        let step = if layout == QLIN_ROW_MAJOR { stored.ld } else { 1 };
        let stride = if vectors.len() > 1 { stored.stride } else { 0 };
        Self { stored, increment: if is_reversed { -step } else { step }, stride }
    }

    /// Sometimes repeats each vector's first element, by an increment of 0, and changes them to match.
    fn input(queue: &'q Queue, rng: &mut Rng, memory: Memory, vectors: &mut [Matrix]) -> Self {
        if vectors[0].rows == 0 || rng.usize(..8) > 0 {
            return Self::new(queue, rng, memory, vectors);
        }
        let firsts: Vec<_> = vectors.iter().map(|vector| vector.leading(1, 1)).collect();
        vectors.iter_mut().zip(&firsts).for_each(|(vector, first)| vector.values.fill(first.values[0]));
        Self { increment: 0, ..Self::new(queue, rng, memory, &firsts) }
    }

    fn ptr(&self) -> *mut T {
        self.stored.ptr()
    }

    #[track_caller]
    fn read(&self) -> Vec<Matrix> {
        self.stored.read().iter().map(|vector| reversed_if(self.increment < 0, vector)).collect()
    }

    #[track_caller]
    fn check_holds(&self, vectors: &[Matrix]) {
        assert!(self.read().iter().zip(vectors).all(|(found, given)| found.is_same(given)), "it changed");
    }
}

fn reversed_if(is_reversed: bool, vector: &Matrix) -> Matrix {
    vector.map(|i, _, value| if is_reversed { vector[(vector.rows - 1 - i, 0)] } else { value })
}

fn nans(rows: usize, columns: usize) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| NAN)
}

/// Half of all calls are wholly on the device.
fn random_memories<const N: usize>(rng: &mut Rng) -> [Memory; N] {
    if rng.bool() { [Memory::Device; N] } else { std::array::from_fn(|_| Memory::random(rng)) }
}

/// Often 0 or 1, which have rules of their own.
fn random_coefficient<T: Number>(rng: &mut Rng) -> T {
    match rng.usize(..6) {
        0 => narrow(ZERO),
        1 => narrow(ONE),
        _ => random_vec(rng, 1)[0],
    }
}

fn for_each_type(tests: [fn(&Queue, &mut Rng); 4]) {
    side_by_side(|_| (0..4).collect(), |queue, index| tests[index](queue, &mut Rng::with_seed(index as u64)));
}

#[test]
fn every_instruction_set() {
    rerun_on_every_instruction_set(&[
        "updates::awkward",
        "gemv::awkward",
        "gemv::batches",
        "gemv::long_sums",
        "ger::awkward",
    ]);
}
