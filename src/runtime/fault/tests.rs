//! Who reports a deferred error, and when.

use crate::driver::STATUS_SLOTS;
use crate::error::{Error, Result};
use crate::runtime::{Call, Event, Queue, Target, device};

fn new_queue() -> Queue {
    Queue::new(device::select("opencl").unwrap()).unwrap()
}

fn checked_call(queue: &Queue, fails: bool) -> Event {
    let mut call = Call::new("culprit", queue, &[], true);
    let outcome = call.run(|target| {
        let Target::OpenCl(stream) = target else { unreachable!() };
        let status = stream.status_words(|words| (words[0] != 0).then(|| Error::Numerical("bad".into())))?;
        stream.commands().fill(status, fails.into(), 1)
    });
    outcome.unwrap();
    call.take_event()
}

/// Whether it ran.
fn blocking_call(queue: &Queue, after: &[Option<&Event>]) -> Result<bool> {
    let (mut call, mut ran) = (Call::new("blocking", queue, after, false), false);
    call.operand("ordinary", &raw const ran as usize, 0..1, false)?;
    let outcome = call.run(|_| {
        ran = true;
        Ok(())
    });
    assert_eq!(outcome.is_ok(), ran);
    outcome.map(|()| ran)
}

#[test]
fn a_queue_reports_once_and_the_event_always() {
    let queue = new_queue();
    let failed = checked_call(&queue, true);
    (0..2 * STATUS_SLOTS).for_each(|_| drop(checked_call(&queue, false)));
    assert_eq!(blocking_call(&queue, &[]).unwrap_err().to_string(), "culprit failed: bad");
    assert!(blocking_call(&queue, &[]).unwrap() && queue.wait().is_ok());
    assert!(failed.wait().is_err() && failed.wait().is_err());
}

#[test]
fn a_dependent_queue_reports_instead() {
    let (queue, follower) = (new_queue(), new_queue());
    Call::new("follows", &follower, &[Some(&checked_call(&queue, true))], false).run(|_| Ok(())).unwrap();
    assert!(follower.wait().is_err() && queue.wait().is_ok());
    let native = Queue::new(device::native().unwrap()).unwrap();
    assert!(blocking_call(&native, &[Some(&checked_call(&queue, true))]).is_err() && queue.wait().is_ok());
}
