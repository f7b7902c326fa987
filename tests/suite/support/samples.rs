//! Matrices to test with, all exact in the type `T`.

use super::matrix::{Matrix, ONE, ZERO};
use super::*;
use fastrand::Rng;

pub fn random<T: Number>(rng: &mut Rng, rows: usize, columns: usize) -> Matrix {
    Matrix { rows, columns, values: random_vec::<T>(rng, rows * columns).into_iter().map(T::wide).collect() }
}

pub fn random_batch<T: Number>(rng: &mut Rng, rows: usize, columns: usize, count: usize) -> Vec<Matrix> {
    (0..count).map(|_| random::<T>(rng, rows, columns)).collect()
}

pub fn positive_definite<T: Number>(rng: &mut Rng, n: usize) -> Matrix {
    // A random Hermitian matrix has its eigenvalues within about 1.7 sqrt(n) of zero.
    let (values, shift) = (random::<T>(rng, n, n), 3.0 * (n as f64).sqrt() + 1.5);
    let hermitian = values.map(|i, j, value| match i.cmp(&j) {
        std::cmp::Ordering::Greater => value,
        std::cmp::Ordering::Equal => (value.re + shift).into(),
        std::cmp::Ordering::Less => values[(j, i)].conj(),
    });
    hermitian.rounded::<T>()
}

pub fn positive_definite_batch<T: Number>(rng: &mut Rng, n: usize, count: usize) -> Vec<Matrix> {
    (0..count).map(|_| positive_definite::<T>(rng, n)).collect()
}

/// 1, -1, i or -i.
fn unit<T: Number>(rng: &mut Rng) -> C64 {
    [ONE, -ONE, C64::I, -C64::I][rng.usize(..2 * T::PARTS)]
}

pub fn units<T: Number>(rng: &mut Rng, rows: usize, columns: usize) -> Matrix {
    Matrix::from_fn(rows, columns, |_, _| unit::<T>(rng))
}

/// A matrix whose minors are all 0 or units, so that elimination is exact in any order and every
/// pivot search is a tie. Each row is a run of ones between two of n + 1 points, up to signs and
/// the columns' order. The runs form a tree on the points, which makes the matrix regular.
pub fn tied<T: Number>(rng: &mut Rng, n: usize) -> Matrix {
    let (mut points, mut order): (Vec<_>, Vec<_>) = ((0..=n).collect(), (0..n).collect());
    rng.shuffle(&mut points);
    rng.shuffle(&mut order);
    let mut runs: Vec<_> = (1..=n).map(|at| (points[at], points[rng.usize(..at)], unit::<T>(rng))).collect();
    rng.shuffle(&mut runs);
    Matrix::from_fn(n, n, |i, j| {
        let (from, to, sign) = runs[i];
        if (from.min(to)..from.max(to)).contains(&order[j]) { sign } else { ZERO }
    })
}

/// As `tied`, with one column zero or a copy of another.
pub fn singular<T: Number>(rng: &mut Rng, n: usize) -> Matrix {
    let (regular, lost, kept) = (tied::<T>(rng, n), rng.usize(..n), rng.usize(..n));
    regular.map(|i, j, value| match j {
        _ if j != lost => value,
        _ if lost == kept => ZERO,
        _ => regular[(i, kept)],
    })
}

/// A Cholesky factor whose inverse, too, holds only zeros and units: each row has one entry left
/// of the diagonal.
pub fn exact_factor<T: Number>(rng: &mut Rng, n: usize) -> Matrix {
    let mut factor = Matrix::identity(n);
    for i in 1..n {
        factor[(i, rng.usize(..i))] = unit::<T>(rng);
    }
    factor
}
