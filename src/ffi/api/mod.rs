//! Every public function of these modules is exported, with `qlin_` before its name.
//!
//! - One that returns `Result` returns a `qlin_status` to C.
//! - One whose first parameter is a `Call` is an operation: C passes a queue first and deps last.
//! - `T::Argument` is a `T` as CBLAS passes it: a real by value, a complex number by const pointer.
//! - A generic one lists its names and types, as in `#[cfg_attr(false, export(sdot = f32))]`.
//! - Its comment goes into the headers and `docs/reference.md`, where a `_batch` form shares the single
//!   form's. A new module needs a topic in `codegen/reference/mod.rs`.
//!
//! # C++ and Fortran
//!
//! A generic function's typed forms are overloads of its own name, or of the one in
//! `#[cfg_attr(false, overload(dot))]`. With `complex_overload(heevd)`, that name serves every type, and
//! the function's own only the real ones. Fortran passes arrays alone, so an operation must let the
//! rest be derived, or the build fails and says what is missing:
//!
//! - Array `a` is followed by `lda` or `inca`, if it has one, and in a `_batch` form by `stride_a`. That
//!   form is named after the single one, has `batch` last, and needs no shapes of its own.
//! - `#[cfg_attr(false, shapes(a = [m, n], ipiv = [min(m, n)], sign = []))]` gives each array's shape
//!   for one matrix. Every size must stand alone as an extent of some array that is not optional.
//! - `result` and `info` are single values. Where the only size is `n`, arrays with increments are `[n]`.
//! - An extent is a size, `min(..)`, `max(..)`, a number, or `if side == QLIN_LEFT { m } else { n }`.
//!   `[n; 2]` is square. `op(transa, [m, k])` has that shape once transposed. `optional([n])` may be NULL.
//! - A matrix of `nrhs` columns may be given as a vector.
//! - Transposes, `side`, `uplo`, `diag` and `vectors` are optional, and so are `alpha` and `beta` beside
//!   a matrix. A `qlin_svd_job` follows from `u` and `vt`.
//!
//! Tensor routines reach C++ by themselves: `src`, `values` and lists are inputs, and any other tensor
//! an output. Fortran reverses their axes, so each is written by hand in `codegen/fortran/tensors.f90`.

pub mod cholesky;
pub mod devices;
pub mod instruments;
pub mod library;
pub mod lu;
pub mod matrix_vector;
pub mod memory;
pub mod opencl;
pub mod products;
pub mod qr;
pub mod queues;
pub mod scratch;
pub mod spectral;
pub mod tensors;
pub mod totals;
pub mod updates;
pub mod vectors;
