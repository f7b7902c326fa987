//! Operations on tensors.

mod elementwise;
mod engine;
mod index;
mod nonzero;
mod reduce;
mod view;

pub use elementwise::{copy, map};
pub use index::{IndexOptions, Update, index_get, index_shape, index_update};
pub use nonzero::nonzero;
pub use reduce::{columnwise_total, reduce};
pub use view::{Description, MAX_AXES};
