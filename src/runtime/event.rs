//! The end of one whole operation.

use super::fault::Fault;
use super::instruments::{Span, trace};
use super::{Context, memory};
use crate::driver;
use crate::error::{Result, bail};
use std::sync::Arc;

/// The default has ended, without error: a native or blocking call's.
#[derive(Default)]
pub struct Event {
    pub(super) marker: Option<(Arc<Context>, driver::Event)>,
    pub(super) fault: Option<Arc<Fault>>,
    pub(super) span: Option<Arc<Span>>,
}

impl Event {
    /// Returns the operation's own data error, every time.
    pub fn wait(&self) -> Result {
        self.wait_for_end()?;
        self.fault.as_ref().map_or(Ok(()), |fault| fault.report())
    }

    pub(super) fn wait_for_end(&self) -> Result {
        if let Some((context, marker)) = &self.marker {
            marker.wait()?;
            memory::trim_pools(context);
        }
        self.trace_the_end();
        Ok(())
    }

    /// Waits for the start and the end.
    pub fn times(&self) -> Result<[i64; 2]> {
        match &self.span {
            Some(span) => self.wait_for_end().and_then(|()| span.times()),
            None => bail!(
                InvalidArgument,
                "event has no times: turn QLIN_INSTRUMENT_TIMES on before creating its queue, and give a command queue of your own CL_QUEUE_PROFILING_ENABLE"
            ),
        }
    }

    pub fn has_ended(&self) -> Result<bool> {
        let has_ended = self.marker.as_ref().map_or(Ok(true), |(_, marker)| marker.has_ended())?;
        if has_ended {
            self.trace_the_end();
        }
        Ok(has_ended)
    }

    /// Work that the caller has seen to end must be in the trace: they may exit at once.
    fn trace_the_end(&self) {
        if self.span.is_some() {
            trace::catch_up();
        }
    }
}
