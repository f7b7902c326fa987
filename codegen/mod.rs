//! Generates the entry points, every language's bindings and the reference from the signatures in
//! `src/ffi/api`. What each has by hand lies beside its generator. A test compares the results with
//! `include/` and `docs/reference.md`.

mod c;
mod cpp;
pub mod entry_points;
mod fortran;
mod reference;
mod signature;
mod text;

use entry_points::Function;
use std::error::Error;
use std::path::Path;

const VERSION: &str = env!("CARGO_PKG_VERSION");

const TYPES: [&str; 2] = [include_str!("../src/ffi/types.rs"), include_str!("../src/ffi/tensor_types.rs")];

pub fn write_bindings(functions: &[Function], out: &Path) -> Result<(), Box<dyn Error>> {
    c::write(functions, out)?;
    cpp::write(functions, out)?;
    fortran::write(functions, out)?;
    reference::write(functions, out)
}
