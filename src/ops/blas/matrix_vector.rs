//! Level 2: gemv and ger.

use crate::backend::blas::Transpose;
use crate::backend::blas_vectors::{OuterProduct, VectorProduct};
use crate::backend::{native, opencl};
use crate::error::Result;
use crate::ops::operands::{Layout, Operands};
use crate::ops::{check, memory};
use crate::runtime::{Call, Cost, Matrices, Target};
use crate::scalar::Scalar;

/// Inlined, so that a lone product drops the checks of a batch.
#[inline(always)]
pub fn gemv<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    transpose: Transpose,
    [m, n]: [i64; 2],
    mut alpha: T,
    a: (*const T, i64, i64),
    x: (*const T, i64, i64),
    beta: T,
    y: (*mut T, i64, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (m, n) = (check::size("m", m)?, check::size("n", n)?);
    let (rows, mut depth) = if transpose == Transpose::None { (m, n) } else { (n, m) };
    let mut a = operands.factor(call, "a", transpose, (rows, depth), a)?;
    let mut x = operands.vectors(call, "x", depth, x)?;
    let y = operands.vectors(call, "y", rows, y)?;
    if alpha.is_zero() || depth == 0 {
        // Steps that are never taken may be too large to multiply.
        let unread = |view| Matrices { columns: 0, ld: 0, stride: 0, ..view };
        (alpha, depth, a.matrices, x.stored) = (T::zero(), 0, unread(a.matrices), unread(x.stored));
    }
    if y.stored.is_empty() || depth == 0 && beta.is_one() {
        return memory::barrier(call);
    }
    call.count(|| {
        let (rows, depth) = (rows as f64, depth as f64);
        let (size, outputs) = (rows * depth, if beta.is_zero() { rows } else { 2.0 * rows });
        Cost::of::<T>(size, size, size, size + depth + outputs).times(y.stored.count)
    });
    let product = VectorProduct { alpha, a, x, beta, y };
    call.run(
        #[inline(always)]
        |target| match target {
            Target::Native(simd) => native::blas::gemv::multiply(simd, &product),
            Target::OpenCl(stream) => opencl::blas::gemv::multiply(stream, product),
        },
    )
}

pub fn ger<T: Scalar>(
    call: &mut Call,
    layout: Layout,
    conjugates_y: bool,
    [m, n]: [i64; 2],
    alpha: T,
    (x, incx): (*const T, i64),
    (y, incy): (*const T, i64),
    (a, lda): (*mut T, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (m, n, mut operands) = (check::size("m", m)?, check::size("n", n)?, Operands::new(layout, 1)?);
    let x = operands.vectors(call, "x", m, (x, incx, 0))?;
    let y = operands.vectors(call, "y", n, (y, incy, 0))?;
    let a = operands.matrices(call, "a", (m, n), (a, lda, 0))?;
    if a.is_empty() || alpha.is_zero() {
        return memory::barrier(call);
    }
    call.count(|| {
        let (m, n) = (m as f64, n as f64);
        Cost::of::<T>(m * n, m * n, m * n, 2.0 * m * n + m + n)
    });
    let (x, y) = ((x.elements(0), false), (y.elements(0), conjugates_y));
    let ((along, conjugates_along), (across, conjugates_across)) =
        if a.is_row_major { (y, x) } else { (x, y) };
    let product =
        OuterProduct { alpha, along, conjugates_along, across, conjugates_across, lines: a.lines(0) };
    call.run(
        #[inline(always)]
        |target| match target {
            Target::Native(simd) => {
                native::blas::ger::add(simd, &product);
                Ok(())
            }
            Target::OpenCl(stream) => opencl::blas::ger::add(stream, product),
        },
    )
}
