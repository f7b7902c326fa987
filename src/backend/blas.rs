//! The two forms to which every matrix routine of BLAS reduces. A transpose is a view, so any
//! operand may be row-major or column-major. All have the same count, and no output is empty.

use crate::runtime::Matrices;
use crate::scalar::Scalar;
use std::ops::Range;

/// Which of A, its transpose and its conjugate transpose is meant. For real types, no back end gets the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transpose {
    None,
    Plain,
    Conjugate,
}

/// An input, and whether its elements count as their conjugates. A real one never does.
#[derive(Clone, Copy)]
pub struct Factor<T> {
    pub matrices: Matrices<T>,
    pub is_conjugated: bool,
}

impl<T: Scalar> Factor<T> {
    pub fn plain(matrices: Matrices<T>) -> Self {
        Self { matrices, is_conjugated: false }
    }

    #[inline(always)]
    pub fn block(self, rows: Range<usize>, columns: Range<usize>) -> Self {
        Self { matrices: self.matrices.block(rows, columns), ..self }
    }

    pub fn adjoint(self) -> Self {
        Self { is_conjugated: T::IS_COMPLEX && !self.is_conjugated, ..self.transposed() }
    }

    pub fn transposed(self) -> Self {
        Self { matrices: self.matrices.transposed(), ..self }
    }
}

/// The elements of a product's output that are read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Whole,
    /// Those on and below the diagonal of a square matrix.
    Lower,
    /// As `Lower`. alpha and beta are real, and the diagonal's imaginary parts are ignored and zeroed.
    Hermitian,
}

/// C = alpha A B + beta C.
///
/// - With beta = 0, C is not read. With beta = 1 it is not multiplied, so a complex Inf stays one.
/// - A may have no columns; A and B may then be NULL, alpha is ignored, and C = beta C.
#[derive(Clone, Copy)]
pub struct Product<T> {
    pub alpha: T,
    pub a: Factor<T>,
    pub b: Factor<T>,
    pub beta: T,
    pub c: Matrices<T>,
    pub part: Part,
}

impl<T: Scalar> Product<T> {
    /// C = 0, as a product of no terms.
    pub fn zeroing(c: Matrices<T>) -> Self {
        let [a, b] = [Matrices { columns: 0, ..c }, Matrices { rows: 0, ..c }].map(Factor::plain);
        Self { alpha: T::zero(), a, b, beta: T::zero(), c, part: Part::Whole }
    }
}

/// What a substitution divides by.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Diagonal {
    Unit,
    /// Its imaginary parts are ignored.
    Real,
    General,
}

/// One triangle of a square matrix. The other, and a unit diagonal, may be read, but their values are not used.
#[derive(Clone, Copy)]
pub struct Triangle<T> {
    pub a: Factor<T>,
    pub is_lower: bool,
    pub diagonal: Diagonal,
}

impl<T: Scalar> Triangle<T> {
    pub fn lower(a: Factor<T>, diagonal: Diagonal) -> Self {
        Self { a, is_lower: true, diagonal }
    }

    pub fn upper(a: Factor<T>, diagonal: Diagonal) -> Self {
        Self { a, is_lower: false, diagonal }
    }

    /// These rows and the same columns.
    pub fn corner(self, range: Range<usize>) -> Self {
        Self { a: self.a.block(range.clone(), range), ..self }
    }
}

/// Solves A X = alpha B, leaving X in B. alpha is not 0.
#[derive(Clone, Copy)]
pub struct Solve<T> {
    pub alpha: T,
    pub triangle: Triangle<T>,
    pub b: Matrices<T>,
}
