//! Allocation, pointer types and lifetimes.

use crate::support::*;
use qlin::qlin_memory::*;
use std::ffi::c_void;

type Allocator = unsafe extern "C" fn(*mut qlin_queue, usize, *mut *mut c_void) -> qlin_status;
const ALLOCATORS: [(Allocator, qlin_memory); 2] =
    [(qlin_malloc_device, QLIN_MEMORY_DEVICE), (qlin_malloc_host, QLIN_MEMORY_HOST)];

fn pointer_type(pointer: *const c_void) -> qlin_memory {
    fetch(|kind| unsafe { qlin_pointer_type(pointer, kind) })
}

#[test]
fn allocations_are_aligned_and_recognised() {
    for queue in &queues() {
        for (allocate, kind) in ALLOCATORS {
            for bytes in [1, 256, 1000, 65_536, 5_000_000] {
                let start = fetch(|start| unsafe { allocate(queue.raw, bytes, start) });
                assert!((start as usize).is_multiple_of(256));
                assert_eq!([0, bytes - 1].map(|at| pointer_type(start.wrapping_byte_add(at))), [kind; 2]);
                assert_eq!(pointer_type(start.wrapping_byte_add(bytes)), QLIN_MEMORY_UNKNOWN);
                ok(unsafe { qlin_free(start) });
            }
            assert!(fetch(|start| unsafe { allocate(queue.raw, 0, start) }).is_null());
        }
    }
    for ordinary in [null(), c"text".as_ptr().cast(), usize::MAX as *const c_void] {
        assert_eq!(pointer_type(ordinary), QLIN_MEMORY_UNKNOWN);
    }
}

#[test]
fn an_impossible_allocation_is_refused_at_once() {
    for queue in &queues() {
        for (allocate, _) in ALLOCATORS {
            for bytes in [usize::MAX, 1 << 50, queue.info().max_allocation_bytes + 1] {
                let mut start = std::ptr::dangling_mut();
                fails(unsafe { allocate(queue.raw, bytes, &mut start) }, QLIN_ERROR_OUT_OF_MEMORY, "bytes");
                assert!(start.is_null());
            }
        }
        assert_eq!(Array::new(queue, Memory::Device, &[7]).read(), [7]);
    }
}

/// In a process of its own, where no other test can be given a freed address.
#[test]
fn freed_memory_is_recognised() {
    if std::env::var_os("QLIN_TEST_ALONE").is_none() {
        return rerun(&["freed_memory_is_recognised"], &[("QLIN_TEST_ALONE", "1")]);
    }
    for queue in &queues() {
        // The larger is too large for the native pool, so its pages go back to the system.
        for bytes in [1000, 300 << 20] {
            let start = fetch(|start| unsafe { qlin_malloc_device(queue.raw, bytes, start) });
            let mut result = 0.0;
            unsafe {
                fails(qlin_free(start.wrapping_byte_add(4)), QLIN_ERROR_INVALID_ARGUMENT, "ptr");
                ok(qlin_free(start));
                fails(qlin_free(start), QLIN_ERROR_INVALID_ARGUMENT, "live allocation");
                fails(
                    qlin_sasum(queue.raw, 1, start.cast(), 1, &mut result, null()),
                    QLIN_ERROR_OUT_OF_BOUNDS,
                    "x points into memory that has been freed",
                );
                fails(qlin_memset(queue.raw, start, 0, 1, null()), QLIN_ERROR_OUT_OF_BOUNDS, "dst");
            }
            assert_eq!(pointer_type(start), QLIN_MEMORY_UNKNOWN);
        }
        let first = fetch(|start| unsafe { qlin_malloc_device(queue.raw, 77_000, start) });
        ok(unsafe { qlin_free(first) });
        assert_eq!(
            fetch(|start| unsafe { qlin_malloc_device(queue.raw, 77_001, start) }),
            first,
            "the pool reuses blocks"
        );
    }
    ok(unsafe { qlin_free(null_mut()) });
    fails(unsafe { qlin_free(vec![0_u8; 8].as_mut_ptr().cast()) }, QLIN_ERROR_INVALID_ARGUMENT, "ptr");
}

#[test]
fn pending_work_keeps_freed_memory_alive() {
    const N: usize = 4 << 20;
    for queue in &queues() {
        let other = queue.sibling();
        for memory in [Memory::Device, Memory::Pinned] {
            let results = Array::blank(queue, Memory::Device, 20);
            let x = Array::new(queue, memory, &vec![2.0_f32; N]);
            for round in 0..20 {
                ok(unsafe {
                    qlin_sdot(queue.raw, N as i64, x.ptr(), 1, x.ptr(), 1, results.at(round), null())
                });
            }
            drop(x);
            let _overwriter = Array::new(&other, memory, &vec![9.0_f32; N]);
            assert_eq!(results.read(), [4.0 * N as f32; 20]);
        }
    }
}

#[test]
fn memory_outlives_its_queue() {
    for queue in &queues() {
        let maker = queue.sibling();
        let start = fetch(|start| unsafe { qlin_malloc_device(maker.raw, 4, start) });
        ok(unsafe { qlin_memset(maker.raw, start, 1, 4, null()) });
        drop(maker);
        assert_eq!(
            fetch(|copy: *mut u32| unsafe { qlin_memcpy(queue.raw, copy.cast(), start, 4, null()) }),
            0x0101_0101
        );
        ok(unsafe { qlin_free(start) });
    }
}

#[test]
fn pinned_memory_works_on_every_queue_and_device_memory_on_its_own() {
    let queues = distinct_queues();
    for owner in &queues {
        let [device, pinned] =
            [Memory::Device, Memory::Pinned].map(|memory| Array::new(owner, memory, &[3.0, 4.0]));
        for user in queues.iter().filter(|user| user.raw != owner.raw) {
            let mut norm = 0.0;
            unsafe {
                fails(
                    qlin_dnrm2(user.raw, 2, device.ptr(), 1, &mut norm, null()),
                    QLIN_ERROR_WRONG_DEVICE,
                    "x is memory of",
                );
                fails(
                    qlin_dnrm2(user.raw, 2, pinned.ptr(), 1, device.ptr(), null()),
                    QLIN_ERROR_WRONG_DEVICE,
                    "result",
                );
                fails(
                    qlin_memset(user.raw, device.ptr().cast(), 0, 8, null()),
                    QLIN_ERROR_WRONG_DEVICE,
                    "dst",
                );
                ok(qlin_dnrm2(user.raw, 2, pinned.ptr(), 1, &mut norm, null()));
            }
            assert_eq!((norm, device.read()), (5.0, vec![3.0, 4.0]));
        }
    }
}

/// More than Linux allows a process separate mappings.
#[test]
fn many_small_allocations() {
    let queue = Queue::new("cpu");
    let all: Vec<_> =
        (0..70_000).map(|_| fetch(|start| unsafe { qlin_malloc_device(queue.raw, 8, start) })).collect();
    all.into_iter().for_each(|start| ok(unsafe { qlin_free(start) }));
}

#[test]
fn offsets_beyond_32_bits() {
    const N: usize = (1 << 30) + 1000;
    for queue in &queues() {
        let start = fetch(|start| unsafe { qlin_malloc_device(queue.raw, 4 * N, start) });
        let (at, peak) = (|index| start.wrapping_byte_add(4 * index), 1e30_f32);
        unsafe {
            ok(qlin_memset(queue.raw, start, 0x3f, 4 * N, null()));
            ok(qlin_memset(queue.raw, at(N - 4), 0, 12, null()));
            ok(qlin_memcpy(queue.raw, at(N - 9), (&raw const peak).cast(), 4, null()));
            ok(qlin_memcpy(queue.raw, at(N - 3), at(N - 9), 4, null()));
            let last =
                fetch(|last: *mut [u32; 5]| qlin_memcpy(queue.raw, last.cast(), at(N - 5), 20, null()));
            assert_eq!(last, [0x3f3f_3f3f, 0, peak.to_bits(), 0, 0x3f3f_3f3f]);
            assert_eq!(
                fetch(|index| qlin_isamax(queue.raw, N as i64, start.cast(), 1, index, null())),
                N as i64 - 9
            );
            let total = fetch(|total| {
                qlin_columnwise_total_f32(queue.raw, N as i64 - 9, 1, start.cast(), total, null())
            });
            assert!((total / (f32::from_bits(0x3f3f_3f3f) * N as f32) - 1.0).abs() < 1e-6);
            ok(qlin_free(start));
        }
    }
}
