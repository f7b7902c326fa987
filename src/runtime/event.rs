//! The end of one whole operation.

use super::fault::Fault;
use super::{Context, memory};
use crate::driver;
use crate::error::Result;
use std::sync::Arc;

/// The default has ended, without error: a native or blocking call's.
#[derive(Default)]
pub struct Event {
    pub(super) marker: Option<(Arc<Context>, driver::Event)>,
    pub(super) fault: Option<Arc<Fault>>,
}

impl Event {
    /// Returns the operation's own data error, every time.
    pub fn wait(&self) -> Result {
        self.wait_for_end()?;
        self.fault.as_ref().map_or(Ok(()), |fault| fault.report())
    }

    pub(super) fn wait_for_end(&self) -> Result {
        self.marker
            .as_ref()
            .map_or(Ok(()), |(context, marker)| marker.wait().map(|()| memory::trim_pools(context)))
    }

    pub fn has_ended(&self) -> Result<bool> {
        self.marker.as_ref().map_or(Ok(true), |(_, marker)| marker.has_ended())
    }
}
