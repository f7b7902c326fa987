//! One operation on a queue, from checking its operands to handing out its event.

use super::fault::Fault;
use super::instruments::{self, Cost, Span, counters};
use super::memory::{self, Allocation, Kind};
use super::queue::{Engine, OpenClQueue};
use super::simd::Simd;
use super::workspace::Scratchpad;
use super::{Context, Event, Location, Queue, Rows, Stream};
use crate::driver::check_not_forked;
use crate::error::{Result, bail};
use crate::process::lock;
use smallvec::SmallVec;
use std::ops::Range;
use std::sync::Arc;

/// What an operation's work runs on.
pub enum Target<'a> {
    Native(Simd),
    OpenCl(&'a mut Stream),
}

impl Target<'_> {
    pub fn reborrow(&mut self) -> Target<'_> {
        match self {
            Self::Native(simd) => Target::Native(*simd),
            Self::OpenCl(stream) => Target::OpenCl(stream),
        }
    }
}

pub struct Call<'a> {
    routine: &'static str,
    queue: &'a Queue,
    after: &'a [Option<&'a Event>],
    wants_event: bool,
    /// The operands' memory, which another thread may free at any moment.
    held: SmallVec<[Arc<Allocation>; 4]>,
    blocks: bool,
    /// `None` stands for one that has ended.
    event: Option<Event>,
    /// `None` unless the call is counted or traced.
    record: Option<Record>,
}

struct Record {
    started: i64,
    cost: Cost,
}

impl<'a> Call<'a> {
    #[inline(always)]
    pub fn new(
        routine: &'static str,
        queue: &'a Queue,
        after: &'a [Option<&'a Event>],
        wants_event: bool,
    ) -> Self {
        Self {
            routine,
            queue,
            after,
            wants_event,
            held: SmallVec::new(),
            blocks: queue.is_default,
            event: None,
            record: (instruments::counts() || queue.track.is_some())
                .then(|| Record { started: instruments::now(), cost: Cost::default() }),
        }
    }

    /// States the call's work, for the counters and the trace.
    #[inline(always)]
    pub fn count(&mut self, cost: impl FnOnce() -> Cost) {
        if let Some(record) = &mut self.record {
            record.cost = cost();
        }
    }

    /// Ends the call. It stays where it is, since moving it takes as long as a short call's work.
    #[inline(always)]
    pub fn finish(&self, outcome: &Result) {
        if let Some(record) = &self.record {
            self.publish(record, outcome);
        }
    }

    pub fn take_event(&mut self) -> Event {
        self.event.take().unwrap_or_default()
    }

    #[cold]
    fn publish(&self, &Record { started, cost }: &Record, outcome: &Result) {
        if outcome.is_ok() && instruments::counts() {
            counters::add(self.routine, cost);
        }
        if let Some(track) = self.queue.track {
            // The native default queue runs several threads' calls at once, which one row cannot show.
            let span = self.event.as_ref().and_then(|event| event.span.clone());
            let work = span.filter(|_| !self.queue.is_default || self.context().is_some());
            track.record(self.routine, [started, instruments::now()], cost, outcome, work);
        }
    }

    /// Makes this a blocking call, whatever its memory.
    pub fn always_blocks(&mut self) {
        self.blocks = true;
    }

    /// `None` on the native CPU.
    pub fn context(&self) -> Option<&'a Arc<Context>> {
        self.queue.context()
    }

    #[inline]
    pub fn require_doubles(&self, needed: bool) -> Result {
        if needed && !self.queue.device.has_doubles {
            bail!(Unsupported, "the queue's device, {}, has no double precision", self.queue.device.label());
        }
        Ok(())
    }

    /// Checks the bytes at `extent` from `address`, which must be usable on the queue's device.
    #[inline(always)]
    pub fn operand(
        &mut self,
        name: &str,
        address: usize,
        extent: Range<isize>,
        is_output: bool,
    ) -> Result<Location> {
        let queue = self.queue;
        let (location, allocation) = self.operand_on_any_device(name, address, extent, is_output)?;
        if let Some(Allocation { kind: Kind::Device, context, .. }) = allocation
            && context.as_ref().map(Arc::as_ptr) != queue.context().map(Arc::as_ptr)
        {
            if let Some(context) =
                context.as_ref().filter(|context| std::ptr::eq(context.device, queue.device))
            {
                queue
                    .context()
                    .into_iter()
                    .chain([context])
                    .try_for_each(|either| either.health().check())?;
                bail!(WrongDevice, "{name} is memory of another OpenCL context than the queue's");
            }
            let owner = context.as_ref().map_or("the native CPU".into(), |context| context.device.label());
            bail!(WrongDevice, "{name} is memory of {owner}, but the queue is on {}", queue.device.label());
        }
        Ok(location)
    }

    /// As `operand`, for memory of any device. There is no allocation for ordinary memory.
    #[inline(always)]
    pub fn operand_on_any_device(
        &mut self,
        name: &str,
        address: usize,
        extent: Range<isize>,
        is_output: bool,
    ) -> Result<(Location, Option<&Allocation>)> {
        if extent.is_empty() {
            return Ok((Location::pageable(address as *const u8), None));
        }
        if address == 0 {
            bail!(InvalidArgument, "{name} is NULL");
        }
        let (Some(first), Some(end)) =
            (address.checked_add_signed(extent.start), address.checked_add_signed(extent.end))
        else {
            bail!(InvalidArgument, "the extent of {name} overflows the address space");
        };
        let Some(allocation) = memory::locate(name, address, first..end)? else {
            self.blocks = true;
            return Ok((Location::pageable(address as *const u8), None));
        };
        if allocation.context.is_some() {
            check_not_forked()?;
        }
        if is_output && allocation.is_read_only {
            bail!(InvalidArgument, "{name} is written, but lies in a read-only OpenCL buffer");
        }
        let location = allocation.start.add(address - allocation.start.address);
        self.held.push(allocation);
        Ok((location, self.held.last().map(Arc::as_ref)))
    }

    /// Lends the queue the operand that was checked last. An empty one takes the loan back.
    pub fn set_scratchpad(&mut self, memory: Rows) -> Result {
        let scratchpad = match self.held.last() {
            _ if memory.bytes() == 0 => None,
            Some(held) if held.kind == Kind::Device => {
                Some(Scratchpad::new(held, memory.start, memory.bytes()))
            }
            _ => bail!(InvalidArgument, "scratchpad is host memory, must be the device's"),
        };
        match &self.queue.engine {
            Engine::Native(queue) => *queue.scratchpad() = scratchpad,
            Engine::OpenCl(queue) => {
                check_not_forked()?;
                let mut stream = lock(&queue.stream);
                // Whoever lends a scratchpad wants the calls that follow to allocate nothing.
                stream.allocate_mailbox()?;
                stream.workspace.scratchpad = scratchpad;
            }
        }
        Ok(())
    }

    /// A native queue's scratchpad, which is this call's during `run`. Calls on a NULL queue take no
    /// turns, so they cannot share one.
    pub fn native_scratchpad(&mut self) -> Option<Rows> {
        match &self.queue.engine {
            Engine::Native(queue) if !self.queue.is_default => {
                let (memory, allocation) = queue.scratchpad().as_ref()?.borrow()?;
                self.held.push(allocation);
                Some(memory)
            }
            _ => None,
        }
    }

    /// Runs the work in the queue's order, after the dependencies. Every check comes before this.
    #[inline(always)]
    pub fn run(&mut self, work: impl FnOnce(Target) -> Result) -> Result {
        match &self.queue.engine {
            Engine::Native(queue) => {
                if !self.after.is_empty() {
                    self.wait_on_host()?;
                }
                // A NULL queue promises no order between threads, so they need not take turns.
                let _turn = if self.queue.is_default { None } else { Some(queue.take_turn()) };
                let started = self.queue.is_timed.then(instruments::now);
                let outcome = work(Target::Native(queue.simd));
                if let Some(started) = started {
                    self.end_span(started);
                }
                // Returning it whole would copy an error's room, which stalls the core just after a store.
                outcome?;
                Ok(())
            }
            Engine::OpenCl(queue) => self.submit(queue, Box::new(move |stream| work(Target::OpenCl(stream)))),
        }
    }

    #[cold]
    fn end_span(&mut self, started: i64) {
        self.event.get_or_insert_default().span = Some(Arc::new(Span::Host([started, instruments::now()])));
    }

    fn wait_on_host(&self) -> Result {
        self.after.iter().flatten().try_for_each(|event| event.wait_for_end())?;
        self.inherited_faults().try_for_each(|fault| fault.report_once())
    }

    fn submit(&mut self, queue: &OpenClQueue, work: Box<dyn FnOnce(&mut Stream) -> Result + '_>) -> Result {
        check_not_forked()?;
        let mut local_markers = Vec::new();
        for (context, marker) in self.after.iter().flatten().filter_map(|event| event.marker.as_ref()) {
            // Wait lists do not cross contexts.
            if Arc::ptr_eq(context, &queue.context) { local_markers.push(marker) } else { marker.wait()? }
        }
        let mut stream = lock(&queue.stream);
        if self.blocks {
            queue.report_faults()?;
            self.inherited_faults().try_for_each(|fault| fault.report_once())?;
        }
        let is_timed = self.queue.is_timed && (self.wants_event || self.queue.track.is_some());
        let fault = stream.submit(self.routine, &local_markers, &self.held, self.blocks, |stream| {
            if !is_timed {
                return work(stream);
            }
            Span::around(stream, work)
                .map(|span| self.event.get_or_insert_default().span = Some(Arc::new(span)))
        })?;
        if self.blocks {
            memory::trim_pools(&queue.context);
            return match fault {
                Some(fault) => fault.outcome()?.cloned().map_or(Ok(()), Err),
                None => Ok(()),
            };
        }
        for fault in self.inherited_faults().chain(&fault) {
            lock(&queue.unreported).push(fault.clone());
        }
        if self.wants_event {
            let event = self.event.get_or_insert_default();
            event.marker = stream.commands().mark_or_wait()?.map(|marker| (queue.context.clone(), marker));
            event.fault = fault;
            // The next wait must cover the marker, even if one has already covered the call's work.
            stream.timeline.step();
        }
        Ok(())
    }

    fn inherited_faults(&self) -> impl Iterator<Item = &'a Arc<Fault>> + use<'a> {
        self.after.iter().flatten().filter_map(|event| event.fault.as_ref())
    }
}
