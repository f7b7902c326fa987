//! Devices, queues, events and memory. Nothing here knows any routine.

mod batch;
mod call;
mod context;
pub mod device;
mod diagnosis;
mod discovery;
mod event;
mod fault;
mod helpers;
pub mod instruments;
mod matrices;
pub mod memory;
mod queue;
mod selector;
pub mod simd;
mod staging;
mod stream;
pub mod threads;
mod timeline;
mod view;
mod workspace;

pub use crate::driver::{Arg, DevicePtr, DeviceType, Kernel};
pub use batch::{Access, Batch};
pub use call::{Call, Target};
pub use context::{Context, Source};
pub use diagnosis::why_no_gpu;
pub use event::Event;
pub use instruments::Cost;
pub use matrices::Matrices;
pub use queue::Queue;
pub use staging::CHUNK_BYTES;
pub use stream::Stream;
pub use view::{Location, Place, Rows};
