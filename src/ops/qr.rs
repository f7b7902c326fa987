//! QR and least squares.

use super::backend::Backend;
use super::operands::Operands;
use super::{blas, check, memory};
use crate::backend::blas::{Product, Transpose};
use crate::backend::qr::{Basis, Factorization, LeastSquares};
use crate::backend::{native, opencl};
use crate::error::{Result, bail};
use crate::runtime::{Call, Cost, Matrices};
use crate::scalar::Scalar;

pub fn geqrf<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    [m, n]: [i64; 2],
    a: (*mut T, i64, i64),
    tau: (*mut T, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (m, n) = (check::size("m", m)?, check::size("n", n)?);
    let a = operands.matrices(call, "a", (m, n), a)?;
    let tau = operands.packed(call, "tau", m.min(n), tau)?;
    call.count(|| cost(a, tau.rows, 0));
    Backend::run(call, |backend| match backend {
        _ if a.is_empty() => Ok(()),
        Backend::Native(cpu) => native::qr::factor(cpu, Factorization { a, tau }),
        Backend::OpenCl(stream) => opencl::qr::factor(stream, Factorization { a, tau }),
    })
}

pub fn orgqr<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    [m, n, k]: [i64; 3],
    a: (*mut T, i64, i64),
    tau: (*const T, i64),
) -> Result {
    check::precision::<T>(call)?;
    let (m, n, k) = (check::size("m", m)?, check::size("n", n)?, check::size("k", k)?);
    if n > m {
        bail!(InvalidArgument, "n is {n}, must be at most m, which is {m}");
    }
    if k > n {
        bail!(InvalidArgument, "k is {k}, must be at most n, which is {n}");
    }
    let a = operands.matrices(call, "a", (m, n), a)?;
    let tau = operands.packed(call, "tau", k, tau)?;
    call.count(|| cost(a, k, 0));
    Backend::run(call, |backend| form_basis(backend, Basis { a, tau }))
}

pub(super) fn form_basis<T: Scalar>(backend: Backend, basis: Basis<T>) -> Result {
    match backend {
        _ if basis.a.is_empty() => Ok(()),
        Backend::Native(cpu) => native::qr::form_basis(cpu, basis),
        Backend::OpenCl(stream) => opencl::qr::form_basis(stream, basis),
    }
}

pub fn gels<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    transpose: Transpose,
    [m, n, nrhs]: [i64; 3],
    a: (*mut T, i64, i64),
    b: (*mut T, i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let (m, n, nrhs) = (check::size("m", m)?, check::size("n", n)?, check::size("nrhs", nrhs)?);
    let a = operands.matrices(call, "a", (m, n), a)?;
    let b = operands.matrices(call, "b", (m.max(n), nrhs), b)?;
    let info = operands.info(call, info)?;
    // The QR factors of a wide matrix's transpose lie where LAPACK keeps its LQ factors.
    let a = if m < n { a.transposed() } else { a };
    let is_underdetermined = (m < n) == (transpose == Transpose::None);
    let is_conjugated = T::IS_COMPLEX && is_underdetermined != (transpose == Transpose::Conjugate);
    let system = LeastSquares { a, b, is_underdetermined, is_conjugated, info };
    call.count(|| cost(a, if nrhs == 0 { 0 } else { a.columns }, nrhs));
    Backend::run(call, |mut backend| match backend {
        _ if a.is_empty() || b.is_empty() => {
            if is_underdetermined && !b.is_empty() {
                blas::multiply_on(backend.target(), &Product::zeroing(b))?;
            }
            memory::clear(backend.target(), info)
        }
        Backend::Native(cpu) => native::qr::solve(cpu, system),
        Backend::OpenCl(stream) => opencl::qr::solve(stream, system),
    })
}

/// Of applying `reflectors` to `a` and to `nrhs` more columns, by the leading terms of the usual counts.
fn cost<T: Scalar>(a: Matrices<T>, reflectors: usize, nrhs: usize) -> Cost {
    let [m, n, k, nrhs] = [a.rows, a.columns, reflectors, nrhs].map(|size| size as f64);
    let own = 2.0 * m * n * k - (m + n) * k * k + 2.0 * k * k * k / 3.0;
    let multiply_adds = own + nrhs * k * (2.0 * m - k / 2.0);
    Cost::of::<T>(m * n, multiply_adds, multiply_adds, 2.0 * m * (n + nrhs)).times(a.count)
}
