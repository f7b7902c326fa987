//! Order, events and threads.

use crate::support::*;
use std::thread;

const N: usize = 2 << 20;

/// Keeps a queue busy for a while, and then sets each byte of `target`.
fn slowly_fill(queue: &Queue, target: &Array<u32>, value: u8) -> *mut qlin_event {
    let mut done = null_mut();
    for round in (0..30).rev() {
        let last = deps(&[], if round == 0 { &mut done } else { null_mut() });
        ok(unsafe { qlin_memset(queue.raw, target.ptr().cast(), i32::from(value) + round, 4 * N, &last) });
    }
    done
}

#[test]
fn an_event_orders_any_two_queues() {
    let producers = distinct_queues();
    for producer in &producers {
        let source = Array::<u32>::blank(producer, Memory::Device, N);
        for (value, consumer) in (1..).zip(producers.iter().map(Queue::sibling)) {
            for memory in Memory::ALL {
                let copy = Array::<u32>::blank(&consumer, memory, N);
                let after = [null_mut(), slowly_fill(producer, &source, value)];
                ok(unsafe {
                    qlin_memcpy(
                        consumer.raw,
                        copy.ptr().cast(),
                        source.ptr().cast(),
                        4 * N,
                        &deps(&after, null_mut()),
                    )
                });
                ok(unsafe { qlin_event_destroy(after[1]) });
                assert!(
                    copy.read() == vec![u32::from_ne_bytes([value; 4]); N],
                    "{} then {}",
                    producer.selector,
                    consumer.selector
                );
            }
        }
    }
}

#[test]
fn barriers_and_empty_operations_pass_dependencies_on() {
    for producer in &queues() {
        let (relay, target) = (producer.sibling(), Array::<u32>::blank(producer, Memory::Device, N));
        for is_barrier in [true, false] {
            let (after, mut joined) = ([slowly_fill(producer, &target, 1)], null_mut());
            let both = deps(&after, &mut joined);
            unsafe {
                ok(if is_barrier {
                    qlin_queue_barrier(relay.raw, &both)
                } else {
                    qlin_memcpy(relay.raw, null_mut(), null(), 0, &both)
                });
                ok(qlin_event_wait(joined));
                assert!(fetch(|done| qlin_event_query(after[0], done)));
                [after[0], joined].into_iter().for_each(|event| ok(qlin_event_destroy(event)));
            }
        }
    }
}

#[test]
fn an_event_covers_the_whole_operation_and_outlives_its_queue() {
    for queue in &queues() {
        let worker = queue.sibling();
        let (matrix, totals) = (
            Array::new(queue, Memory::Pinned, &vec![1.0_f32; 5 * N]),
            Array::blank(queue, Memory::Pinned, 5),
        );
        let mut done = null_mut();
        unsafe {
            ok(qlin_columnwise_total_f32(
                worker.raw,
                N as i64,
                5,
                matrix.ptr(),
                totals.ptr(),
                &deps(&[], &mut done),
            ));
            // Polling alone must make progress.
            while !fetch(|ended| qlin_event_query(done, ended)) {
                thread::yield_now();
            }
            assert_eq!(std::slice::from_raw_parts(totals.ptr(), 5), [N as f32; 5]);
            drop(worker);
            ok(qlin_event_wait(done));
            ok(qlin_event_destroy(done));
        }
    }
}

#[test]
fn pinned_inputs_are_read_in_queue_order() {
    for queue in &queues() {
        for increment in [1, 2] {
            let (source, pinned) = (
                Array::<u32>::blank(queue, Memory::Device, N),
                Array::<u32>::blank(queue, Memory::Pinned, N),
            );
            let (sum, n) = (Array::blank(queue, Memory::Device, 1), N as i64 / increment);
            unsafe {
                ok(qlin_event_destroy(slowly_fill(queue, &source, 0)));
                ok(qlin_memcpy(queue.raw, pinned.ptr().cast(), source.ptr().cast(), 4 * N, null()));
                ok(qlin_sasum(queue.raw, n, pinned.ptr().cast(), increment, sum.ptr(), null()));
            }
            assert_eq!(sum.read(), [0.0]);
        }
    }
}

#[test]
fn done_may_be_the_event_that_is_waited_for() {
    for queue in &queues() {
        let target = Array::<u32>::blank(queue, Memory::Device, N);
        let first = slowly_fill(queue, &target, 3);
        let mut chained = first;
        let link = &raw mut chained;
        unsafe {
            ok(qlin_queue_barrier(queue.sibling().raw, &qlin_deps { after: link, n_after: 1, done: link }));
            assert!(*link != first && fetch(|done| qlin_event_query(first, done)));
            [first, *link].into_iter().for_each(|event| ok(qlin_event_destroy(event)));
        }
    }
}

#[test]
fn a_wait_covers_short_launches_and_earlier_events() {
    for first in &queues() {
        let pair = [first, &first.sibling()];
        for n in [1, 33, 5000, N / 8, N] {
            let [ones, sums] = [1.0_f32, 0.0].map(|value| Array::new(first, Memory::Device, &vec![value; n]));
            let add = |queue: &Queue, done| {
                ok(unsafe {
                    qlin_saxpy(queue.raw, n as i64, 1.0, ones.ptr(), 1, sums.ptr(), 1, &deps(&[], done))
                })
            };
            // Nothing but the waits orders the two queues.
            for round in 0..30 {
                let (queue, mut earlier) = (pair[round % 2], null_mut());
                add(queue, if round % 3 == 0 { &raw mut earlier } else { null_mut() });
                add(queue, null_mut());
                queue.wait();
                if !earlier.is_null() {
                    assert!(fetch(|done| unsafe { qlin_event_query(earlier, done) }));
                    ok(unsafe { qlin_event_destroy(earlier) });
                }
            }
            assert!(sums.read() == vec![60.0; n], "{} with {n}", first.selector);
        }
    }
}

#[test]
fn a_null_queue_blocks() {
    unsafe {
        let result = fetch(|result| qlin_malloc_host(null_mut(), 8, result)).cast::<f64>();
        let x = fetch(|x| qlin_malloc_device(null_mut(), 16, x));
        ok(qlin_memcpy(null_mut(), x, [3.0_f64, 4.0].as_ptr().cast(), 16, null()));
        let mut done = null_mut();
        ok(qlin_dnrm2(null_mut(), 2, x.cast(), 1, result, &deps(&[], &mut done)));
        assert!(*result == 5.0 && fetch(|ended| qlin_event_query(done, ended)));
        for status in [
            qlin_event_destroy(done),
            qlin_free(x),
            qlin_free(result.cast()),
            qlin_queue_wait(null_mut()),
            qlin_queue_destroy(null_mut()),
        ] {
            ok(status);
        }
    }
}

#[test]
fn threads_share_queues_and_kernels() {
    for shared in &queues() {
        thread::scope(|scope| {
            for id in 1..=8 {
                scope.spawn(move || {
                    let own = shared.sibling();
                    for round in 0..40 {
                        let (queue, n) =
                            (if round % 2 == 0 { shared } else { &own }, 1000 * id + 37_000 * (round % 3));
                        let x = Array::new(queue, Memory::ALL[(round + id) % 3], &vec![id as f64; n]);
                        let sum = Array::blank(queue, Memory::ALL[id % 3], 1);
                        ok(unsafe {
                            qlin_ddot(queue.raw, n as i64, x.ptr(), 1, x.ptr(), 1, sum.ptr(), null())
                        });
                        assert_eq!(sum.read(), [(n * id * id) as f64]);
                    }
                });
            }
        });
    }
}
