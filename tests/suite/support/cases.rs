//! Runs a test over many types, layouts and sizes.

use super::*;
use qlin_layout::*;
use qlin_transpose::*;
use std::sync::Mutex;

pub const LAYOUTS: [qlin_layout; 2] = [QLIN_COL_MAJOR, QLIN_ROW_MAJOR];
pub const TRANSPOSES: [qlin_transpose; 3] = [QLIN_NO_TRANS, QLIN_TRANS, QLIN_CONJ_TRANS];

/// A generic test's instances for s, d, c and z.
macro_rules! typed {
    ($test:ident) => {
        [$test::<f32>, $test::<f64>, $test::<C32>, $test::<C64>]
    };
}
pub(crate) use typed;

/// Runs each device's cases, side by side so that their kernels compile at once.
pub fn side_by_side<C: Send>(cases: impl Fn(&Queue) -> Vec<C>, test: impl Fn(&Queue, C) + Sync) {
    for queue in &queues() {
        let pending = Mutex::new(cases(queue));
        let next = || pending.lock().unwrap().pop();
        let work = || {
            let queue = queue.sibling();
            while let Some(case) = next() {
                test(&queue, case);
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..std::thread::available_parallelism().unwrap().get() {
                scope.spawn(work);
            }
        });
    }
}
