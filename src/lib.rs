//! Queued linear algebra behind a C ABI. `docs/architecture.md` describes the layers; a call moves
//! through them in the order `ffi`, `ops`, `backend`, `runtime`, `driver`.

mod backend;
mod driver;
mod dtype;
mod error;
mod ffi;
mod ops;
mod process;
mod runtime;
mod scalar;

pub use ffi::entry_points::*;
pub use ffi::tensor_types::*;
pub use ffi::types::*;
