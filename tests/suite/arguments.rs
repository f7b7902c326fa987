//! Every argument error: its status, a message that names the argument, and nothing written.

use crate::support::*;
use crate::vectors::{Routines, Unary};

const INVALID: qlin_status = QLIN_ERROR_INVALID_ARGUMENT;
const OUT_OF_BOUNDS: qlin_status = QLIN_ERROR_OUT_OF_BOUNDS;

/// An allocation without guards, filled with a byte that must survive.
struct Exact<'q, T>(&'q Queue, *mut T, usize);

impl<'q, T> Exact<'q, T> {
    fn new(queue: &'q Queue, memory: Memory, len: usize) -> Self {
        let allocate = if memory == Memory::Pinned { qlin_malloc_host } else { qlin_malloc_device };
        let start = fetch(|start| unsafe { allocate(queue.raw, len * size_of::<T>(), start) });
        ok(unsafe { qlin_memset(queue.raw, start, 0x11, len * size_of::<T>(), null()) });
        Self(queue, start.cast(), len * size_of::<T>())
    }
}

impl<T> Drop for Exact<'_, T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            return;
        }
        let mut bytes = vec![0_u8; self.2];
        ok(unsafe { qlin_memcpy(self.0.raw, bytes.as_mut_ptr().cast(), self.1.cast(), self.2, null()) });
        assert!(bytes.iter().all(|&byte| byte == 0x11), "a refused call wrote");
        ok(unsafe { qlin_free(self.1.cast()) });
    }
}

fn each_library_memory(check: impl Fn(&Queue, Memory)) {
    for queue in &queues() {
        check(queue, Memory::Device);
        check(queue, Memory::Pinned);
    }
}

fn unary<T, Out>(queue: &Queue, memory: Memory, routine: Unary<T, Out>) {
    let arrays = (Exact::<T>::new(queue, memory, 10), Exact::<Out>::new(queue, memory, 1));
    let (x, result) = (arrays.0.1, arrays.1.1);
    for (n, x, incx, result, status, words) in [
        (-1, x, 1, result, INVALID, "n is -1"),
        (5, x, 0, result, INVALID, "incx is 0, must be positive"),
        (0, x, -1, result, INVALID, "incx is -1"),
        (5, null_mut(), 1, result, INVALID, "x is NULL"),
        (0, x, 1, null_mut(), INVALID, "result is NULL"),
        (5, x.wrapping_byte_add(1), 1, result, INVALID, "aligned"),
        (i64::MAX, x, 1, result, INVALID, "x in bytes overflows"),
        (3, x, i64::MAX, result, INVALID, "x in bytes overflows"),
        (5, x, 1, x.wrapping_add(2).cast(), INVALID, "result overlaps x"),
        (11, x, 1, result, OUT_OF_BOUNDS, "x spans"),
        (1 << 50, x, 1, result, OUT_OF_BOUNDS, "x spans"),
        (6, x, 2, result, OUT_OF_BOUNDS, "x spans"),
        (1, x.wrapping_add(10), 1, result, OUT_OF_BOUNDS, "x spans"),
        (2, x.wrapping_sub(1), 1, result, OUT_OF_BOUNDS, "x spans"),
        (5, x, 1, result.wrapping_add(1), OUT_OF_BOUNDS, "result spans"),
    ] {
        let mut done = std::ptr::dangling_mut();
        fails(unsafe { routine(queue.raw, n, x, incx, result, &deps(&[], &mut done)) }, status, words);
        assert!(done.is_null());
    }
}

fn vector_routines<T: Routines>(queue: &Queue, memory: Memory) {
    unary(queue, memory, T::ASUM);
    unary(queue, memory, T::NRM2);
    unary(queue, memory, T::IAMAX);
    let arrays = [10, 10, 1].map(|len| Exact::<T>::new(queue, memory, len));
    let [x, y, result] = [0, 1, 2].map(|k| arrays[k].1);
    for routine in [T::DOT, T::DOTC] {
        for (n, x, incx, y, incy, result, status, words) in [
            (-7, x, 1, y, 1, result, INVALID, "n is -7"),
            (1, null_mut(), 1, y, 1, result, INVALID, "x is NULL"),
            (1, x, 1, null_mut(), 0, result, INVALID, "y is NULL"),
            (1, x, 1, y, 1, null_mut(), INVALID, "result is NULL"),
            (i64::MAX, x, 0, y, 0, result, INVALID, "more than one call may visit"),
            (2, x, 1, y, i64::MIN, result, INVALID, "y in bytes overflows"),
            (4, x, 1, y, -3, y.wrapping_add(6), INVALID, "result overlaps y"),
            (4, x, 0, y, 1, x, INVALID, "result overlaps x"),
            (6, x, -2, y, 1, result, OUT_OF_BOUNDS, "x spans"),
            (10, x, 1, y.wrapping_add(1), 1, result, OUT_OF_BOUNDS, "y spans"),
        ] {
            fails(unsafe { routine(queue.raw, n, x, incx, y, incy, result, null()) }, status, words);
        }
    }
}

#[test]
fn vector_reductions() {
    each_library_memory(vector_routines::<f32>);
    each_library_memory(vector_routines::<f64>);
    each_library_memory(vector_routines::<C32>);
    each_library_memory(vector_routines::<C64>);
}

#[test]
fn a_result_may_lie_in_a_gap_of_its_input() {
    for queue in &queues() {
        let x = Array::new(queue, Memory::Device, &[3.0, 9.0, 4.0]);
        ok(unsafe { qlin_snrm2(queue.raw, 2, x.ptr(), 2, x.at(1), null()) });
        assert_eq!(x.read(), [3.0, 5.0, 4.0]);
    }
}

#[test]
fn column_totals() {
    each_library_memory(|queue, memory| {
        let arrays = [12, 4].map(|len| Exact::<f32>::new(queue, memory, len));
        let (matrix, totals) = (arrays[0].1, arrays[1].1);
        for (rows, columns, matrix, totals, status, words) in [
            (-1, 4, matrix, totals, INVALID, "n_rows is -1"),
            (3, -4, matrix, totals, INVALID, "n_cols is -4"),
            (3, 4, null_mut(), totals, INVALID, "matrix is NULL"),
            (0, 4, matrix, null_mut(), INVALID, "totals is NULL"),
            (1 << 32, 1 << 32, matrix, totals, INVALID, "matrix in bytes overflows"),
            (2, 4, matrix, matrix.wrapping_add(7), INVALID, "totals overlaps matrix"),
            (4, 4, matrix, totals, OUT_OF_BOUNDS, "matrix spans bytes 0 to 64 of an allocation of 48"),
            (2, 5, matrix, totals, OUT_OF_BOUNDS, "totals spans"),
        ] {
            fails(
                unsafe { qlin_columnwise_total_f32(queue.raw, rows, columns, matrix, totals, null()) },
                status,
                words,
            );
        }
    });
}

#[test]
fn copies() {
    each_library_memory(|queue, memory| unsafe {
        let arrays = [100, 200].map(|len| Exact::<u8>::new(queue, memory, len));
        let (q, small, large) = (queue.raw, arrays[0].1.cast(), arrays[1].1.cast());
        fails(qlin_memcpy(q, null_mut(), large, 1, null()), INVALID, "qlin_memcpy: dst is NULL");
        fails(qlin_memcpy(q, small, null(), 1, null()), INVALID, "src is NULL");
        fails(qlin_memcpy(q, small, large, usize::MAX, null()), INVALID, "overflows");
        fails(qlin_memcpy(q, small, (usize::MAX - 3) as _, 8, null()), INVALID, "src overflows");
        fails(qlin_memcpy(q, small, large, 101, null()), OUT_OF_BOUNDS, "dst spans");
        fails(qlin_memcpy(q, large, small, 101, null()), OUT_OF_BOUNDS, "src spans");
        fails(qlin_memcpy_2d(q, small, 4, large, 8, 5, 2, null()), INVALID, "dst_pitch is 4");
        fails(qlin_memcpy_2d(q, small, 96, large, 8, 5, 2, null()), OUT_OF_BOUNDS, "dst spans");
        fails(
            qlin_memcpy_2d(q, small, 5, large, usize::MAX, 5, 2, null()),
            INVALID,
            "src in bytes overflows",
        );
        fails(qlin_memset(q, null_mut(), 0, 1, null()), INVALID, "dst is NULL");
        fails(qlin_memset(q, small, 0, 101, null()), OUT_OF_BOUNDS, "dst spans");
        fails(
            qlin_memset(q, small, 0, 1, &qlin_deps { after: null(), n_after: 1, done: null_mut() }),
            INVALID,
            "deps->after is NULL",
        );
    });
}

#[test]
fn null_out_pointers() {
    let queue = Queue::new("cpu");
    unsafe {
        fails(qlin_queue_create(c"cpu".as_ptr(), null_mut()), INVALID, "queue is NULL");
        fails(qlin_queue_create_like(queue.raw, null_mut()), INVALID, "queue is NULL");
        fails(qlin_queue_get_device_info(queue.raw, null_mut()), INVALID, "info is NULL");
        fails(qlin_device_count(null_mut()), INVALID, "count is NULL");
        fails(qlin_device_get_info(0, null_mut()), INVALID, "info is NULL");
        fails(qlin_device_get_info(-1, &mut queue.info()), INVALID, "index is -1");
        fails(qlin_why_no_gpu(null_mut()), INVALID, "reason is NULL");
        fails(qlin_event_query(null_mut(), null_mut()), INVALID, "done is NULL");
        fails(qlin_malloc_device(queue.raw, 8, null_mut()), INVALID, "ptr is NULL");
        fails(qlin_malloc_host(queue.raw, 8, null_mut()), INVALID, "ptr is NULL");
        fails(qlin_pointer_type(null(), null_mut()), INVALID, "type is NULL");
    }
}

#[test]
fn messages() {
    let words = |code| text(unsafe { qlin_status_string(pass(code)) });
    assert_eq!(
        [0, 2, 10, 11, -1].map(words),
        ["success", "out of bounds", "internal error", "unknown status", "unknown status"]
    );
    assert_eq!(unsafe { qlin_isamax(Queue::new("cpu").raw, 1, &1.0, 0, &mut 0, null()) }, INVALID);
    assert_eq!(last_error(), "qlin_isamax: incx is 0, must be positive");
    assert_eq!(std::thread::spawn(last_error).join().unwrap(), "", "each thread has its own");
}
