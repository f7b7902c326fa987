//! Level 3: gemm, syrk, herk and trsm.

use crate::backend::blas::{self, Diagonal, Factor, Part, Product, Solve, Transpose};
use crate::backend::{native, opencl};
use crate::error::{Result, bail};
use crate::ops::operands::{Operands, Triangle};
use crate::ops::{check, memory};
use crate::runtime::{Call, Cost, Target};
use crate::scalar::Scalar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    Symmetric,
    Hermitian,
}

pub fn gemm<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    [transa, transb]: [Transpose; 2],
    [m, n, k]: [i64; 3],
    alpha: T,
    a: (*const T, i64, i64),
    b: (*const T, i64, i64),
    beta: T,
    c: (*mut T, i64, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (m, n, k) = (check::size("m", m)?, check::size("n", n)?, check::size("k", k)?);
    let a = operands.factor(call, "a", transa, (m, k), a)?;
    let b = operands.factor(call, "b", transb, (k, n), b)?;
    let c = operands.matrices(call, "c", (m, n), c)?;
    multiply(call, &mut Product { alpha, a, b, beta, c, part: Part::Whole })
}

/// syrk and herk.
pub fn rank_k_update<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    symmetry: Symmetry,
    triangle: Triangle,
    transpose: Transpose,
    [n, k]: [i64; 2],
    alpha: T,
    a: (*const T, i64, i64),
    beta: T,
    c: (*mut T, i64, i64),
) -> Result {
    check::precision::<T>(call)?;
    match (symmetry, transpose) {
        (Symmetry::Symmetric, Transpose::Conjugate) if T::IS_COMPLEX => {
            bail!(InvalidArgument, "trans is QLIN_CONJ_TRANS, must be QLIN_NO_TRANS or QLIN_TRANS")
        }
        (Symmetry::Hermitian, Transpose::Plain) => {
            bail!(InvalidArgument, "trans is QLIN_TRANS, must be QLIN_NO_TRANS or QLIN_CONJ_TRANS")
        }
        _ => {}
    }
    let (n, k) = (check::size("n", n)?, check::size("k", k)?);
    let a = operands.factor(call, "a", transpose, (n, k), a)?;
    let c = operands.matrices(call, "c", (n, n), c)?;
    let is_hermitian = symmetry == Symmetry::Hermitian;
    let b = Factor { is_conjugated: a.is_conjugated != is_hermitian, ..a.transposed() };
    // An upper triangle is the lower one of the transpose.
    let (a, b, c) = if triangle == Triangle::Upper {
        (b.transposed(), a.transposed(), c.transposed())
    } else {
        (a, b, c)
    };
    multiply(
        call,
        &mut Product { alpha, a, b, beta, c, part: if is_hermitian { Part::Hermitian } else { Part::Lower } },
    )
}

pub fn trsm<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    side: Side,
    triangle: Triangle,
    transpose: Transpose,
    has_unit_diagonal: bool,
    [m, n]: [i64; 2],
    alpha: T,
    a: (*const T, i64, i64),
    b: (*mut T, i64, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (m, n) = (check::size("m", m)?, check::size("n", n)?);
    let order = if side == Side::Left { m } else { n };
    let a = operands.factor(call, "a", transpose, (order, order), a)?;
    let b = operands.matrices(call, "b", (m, n), b)?;
    let is_lower = (triangle == Triangle::Lower) == (transpose == Transpose::None);
    // X A = B is the transpose of a system with A on the left.
    let (a, is_lower, b) =
        if side == Side::Right { (a.transposed(), !is_lower, b.transposed()) } else { (a, is_lower, b) };
    if alpha.is_zero() || b.is_empty() {
        return multiply(call, &mut Product::zeroing(b));
    }
    call.count(|| {
        let (order, size) = (order as f64, m as f64 * n as f64);
        let moved = order * (order + 1.0) / 2.0 + 2.0 * size;
        Cost::of::<T>(size, size * (order + 1.0) / 2.0, size * (order - 1.0) / 2.0, moved).times(b.count)
    });
    let diagonal = if has_unit_diagonal { Diagonal::Unit } else { Diagonal::General };
    let solve = Solve { alpha, triangle: blas::Triangle { a, is_lower, diagonal }, b };
    call.run(|target| match target {
        Target::Native(simd) => native::lapack::trsm(simd, solve),
        Target::OpenCl(stream) => opencl::blas::solve(stream, solve),
    })
}

fn multiply<T: Scalar>(call: &mut Call, product: &mut Product<T>) -> Result {
    if product.alpha.is_zero() {
        (product.a.matrices.columns, product.b.matrices.rows) = (0, 0);
    }
    let (c, depth) = (&product.c, product.a.matrices.columns);
    if c.is_empty() || depth == 0 && product.beta.is_one() {
        return memory::barrier(call);
    }
    call.count(|| {
        let (m, n, k) = (c.rows as f64, c.columns as f64, depth as f64);
        let (size, inputs) =
            if product.part == Part::Whole { (m * n, (m + n) * k) } else { (n * (n + 1.0) / 2.0, n * k) };
        let outputs = if product.beta.is_zero() { size } else { 2.0 * size };
        Cost::of::<T>(size, size * k, size * k, inputs + outputs).times(c.count)
    });
    call.run(|target| multiply_on(target, product))
}

pub fn multiply_on<T: Scalar>(target: Target, product: &Product<T>) -> Result {
    match target {
        Target::Native(simd) => native::blas::multiply(simd, product),
        Target::OpenCl(stream) => opencl::blas::multiply(stream, *product),
    }
}
