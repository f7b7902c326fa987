//! Symmetric and Hermitian eigenproblems, and the SVD.

use super::backend::Backend;
use super::operands::{Operands, Triangle};
use super::{check, memory, qr};
use crate::backend::qr::Basis;
use crate::backend::spectral::{Eigenproblem, SingularVectors, Svd};
use crate::backend::{native, opencl};
use crate::error::Result;
use crate::runtime::{Call, Cost, Matrices};
use crate::scalar::Scalar;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SvdJob {
    Values,
    Thin,
    Full,
}

pub fn syevd<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    has_vectors: bool,
    triangle: Triangle,
    n: i64,
    a: (*mut T, i64, i64),
    w: (*mut T::Real, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let n = check::size("n", n)?;
    let a = operands.matrices(call, "a", (n, n), a)?;
    let w = operands.packed(call, "w", n, w)?;
    let info = operands.info(call, info)?;
    call.count(|| {
        let n = n as f64;
        let (cubes, written) = if has_vectors { (4.5, n * n) } else { (2.0 / 3.0, 0.0) };
        cost(a, cubes * n * n * n, n * (n + 1.0) / 2.0 + written)
    });
    let problem = Eigenproblem { a, is_lower: triangle == Triangle::Lower, has_vectors, w, info };
    Backend::run(call, |mut backend| match backend {
        _ if a.is_empty() => memory::clear(backend.target(), info),
        Backend::Native(cpu) => native::spectral::eigen(cpu, problem),
        Backend::OpenCl(stream) => opencl::spectral::eigen(stream, problem),
    })
}

pub fn gesvd<T: Scalar>(
    call: &mut Call,
    mut operands: Operands,
    job: SvdJob,
    [m, n]: [i64; 2],
    a: (*mut T, i64, i64),
    s: (*mut T::Real, i64),
    u: (*mut T, i64, i64),
    vt: (*mut T, i64, i64),
    info: *mut i64,
) -> Result {
    check::precision::<T>(call)?;
    let (m, n) = (check::size("m", m)?, check::size("n", n)?);
    let a = operands.matrices(call, "a", (m, n), a)?;
    let s = operands.packed(call, "s", m.min(n), s)?;
    let (left, right) = if job == SvdJob::Full { (m, n) } else { (s.rows, s.rows) };
    let vectors = match job {
        SvdJob::Values => None,
        _ => Some((
            operands.matrices(call, "u", (m, left), u)?,
            operands.matrices(call, "vt", (right, n), vt)?,
        )),
    };
    let info = operands.info(call, info)?;
    // Transposing A = U S VT exchanges the factors, and conjugates nothing.
    let a = if m < n { a.transposed() } else { a };
    let vectors = vectors.map(|(u, vt)| match m < n {
        true => SingularVectors { u: vt.transposed(), vt: u.transposed() },
        false => SingularVectors { u, vt },
    });
    call.count(|| {
        let (m, n) = (a.rows as f64, a.columns as f64);
        match vectors.map(|vectors| vectors.u.columns as f64) {
            None => cost(a, 2.0 * n * n * (m - n / 3.0), m * n),
            Some(width) => {
                cost(a, n * (5.0 * m * n + 2.0 * m * width + 4.0 * n * n), m * (n + width) + n * n)
            }
        }
    });
    let svd = Svd { a, s, vectors, info };
    Backend::run(call, |mut backend| match backend {
        _ if a.is_empty() => {
            if let Some(SingularVectors { u, .. }) = vectors {
                let no_reflectors = Matrices { rows: 0, columns: 1, ..u };
                qr::form_basis(backend.reborrow(), Basis { a: u, tau: no_reflectors })?;
            }
            memory::clear(backend.target(), info)
        }
        Backend::Native(cpu) => native::spectral::svd(cpu, svd),
        Backend::OpenCl(stream) => opencl::spectral::svd(stream, svd),
    })
}

/// The multiply-adds are the textbook estimates for QR iteration, whatever the device does.
fn cost<T: Scalar>(a: Matrices<T>, multiply_adds: f64, moved: f64) -> Cost {
    let values = a.columns as f64 * size_of::<T::Real>() as f64;
    let elements = a.rows as f64 * a.columns as f64;
    Cost::of::<T>(elements, multiply_adds, multiply_adds, moved).plus_bytes(values).times(a.count)
}
