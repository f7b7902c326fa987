//! Plain matrices in complex double precision, whatever type is under test.

use super::*;
use qlin_transpose::*;
use std::ops::{Index, IndexMut};

pub const ZERO: C64 = C64::new(0.0, 0.0);
pub const ONE: C64 = C64::new(1.0, 0.0);

#[derive(Clone, Debug, PartialEq)]
pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    /// Column by column.
    pub values: Vec<C64>,
}

impl Matrix {
    pub fn from_fn(rows: usize, columns: usize, mut value: impl FnMut(usize, usize) -> C64) -> Self {
        Self { rows, columns, values: (0..rows * columns).map(|at| value(at % rows, at / rows)).collect() }
    }

    pub fn from_rows<const N: usize>(rows: &[[f64; N]]) -> Self {
        Self::from_fn(rows.len(), N, |i, j| rows[i][j].into())
    }

    pub fn identity(n: usize) -> Self {
        Self::from_fn(n, n, |i, j| if i == j { ONE } else { ZERO })
    }

    pub fn map(&self, mut change: impl FnMut(usize, usize, C64) -> C64) -> Self {
        Self::from_fn(self.rows, self.columns, |i, j| change(i, j, self[(i, j)]))
    }

    pub fn rounded<T: Number>(&self) -> Self {
        self.map(|_, _, value| narrow::<T>(value).wide())
    }

    pub fn scaled(&self, exponent: i32) -> Self {
        self.map(|_, _, value| times_power_of_two(value, exponent))
    }

    pub fn leading(&self, rows: usize, columns: usize) -> Self {
        Self::from_fn(rows, columns, |i, j| self[(i, j)])
    }

    pub fn adjoint(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, j| self[(j, i)].conj())
    }

    pub fn under(&self, transpose: qlin_transpose) -> Self {
        match transpose {
            QLIN_NO_TRANS => self.clone(),
            QLIN_TRANS => self.adjoint().map(|_, _, value| value.conj()),
            QLIN_CONJ_TRANS => self.adjoint(),
        }
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::from_fn(self.rows, other.columns, |_, _| ZERO);
        for (j, sums) in product.values.chunks_mut(self.rows).enumerate() {
            for (k, column) in self.values.chunks(self.rows).enumerate() {
                let factor = other[(k, j)];
                if factor != ZERO {
                    sums.iter_mut().zip(column).for_each(|(sum, value)| *sum += value * factor);
                }
            }
        }
        product
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.map(|i, j, value| value - other[(i, j)])
    }

    pub fn swap_rows(&mut self, first: usize, second: usize) {
        self.values.chunks_mut(self.rows).for_each(|column| column.swap(first, second));
    }

    pub fn column_norms(&self) -> impl Iterator<Item = f64> {
        self.values.chunks(self.rows).map(|column| column.iter().map(|value| value.l1_norm()).sum())
    }

    /// The 1-norm, or NaN.
    pub fn norm(&self) -> f64 {
        self.column_norms().map(f64::abs).max_by(f64::total_cmp).unwrap_or(0.0)
    }

    pub fn is_all_nan(&self) -> bool {
        self.values.iter().all(|value| value.re.is_nan())
    }

    /// Any NaN equals any other.
    pub fn is_same(&self, other: &Self) -> bool {
        let is_same = |x: f64, y: f64| x.to_bits() == y.to_bits() || x.is_nan() && y.is_nan();
        self.values.iter().zip(&other.values).all(|(x, y)| is_same(x.re, y.re) && is_same(x.im, y.im))
    }

    pub fn has_nan(&self) -> bool {
        self.values.iter().any(|value| value.is_nan())
    }
}

/// In two steps, since the power itself may be out of range.
pub fn times_power_of_two(value: C64, exponent: i32) -> C64 {
    value * 2_f64.powi(exponent / 2) * 2_f64.powi(exponent - exponent / 2)
}

impl Index<(usize, usize)> for Matrix {
    type Output = C64;

    fn index(&self, (i, j): (usize, usize)) -> &C64 {
        &self.values[i + j * self.rows]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut C64 {
        &mut self.values[i + j * self.rows]
    }
}
