//! Tensors: known answers and bad indices. `tests/against_numpy` has the random expressions.

mod arguments;
mod large;
mod layouts;

use crate::support::*;
use qlin::qlin_dtype::*;
use qlin::qlin_reduce_op::*;

const BAD_INDEX: qlin_status = QLIN_ERROR_INDEX_OUT_OF_RANGE;

fn tensor<T>(data: *const T, dtype: qlin_dtype, shape: &[i64]) -> qlin_tensor {
    let (ndim, shape) = (shape.len() as i32, Vec::leak(shape.to_vec()).as_ptr());
    qlin_tensor { data: data as _, dtype: pass(dtype as i32), ndim, shape, strides: null(), item_size: 0 }
}

fn strided(tensor: qlin_tensor, strides: &[i64]) -> qlin_tensor {
    qlin_tensor { strides: Vec::leak(strides.to_vec()).as_ptr(), ..tensor }
}

type Indexing = calls::entry!(*const qlin_tensor, *const *const qlin_tensor, i32, *const qlin_tensor, u32);

fn index(
    queue: &Queue,
    routine: Indexing,
    indexed: &qlin_tensor,
    indices: &[*const qlin_tensor],
    other: &qlin_tensor,
    flags: u32,
) -> qlin_status {
    unsafe { routine(queue.raw, indexed, indices.as_ptr(), indices.len() as i32, other, flags, null()) }
}

#[test]
fn a_bad_index_writes_nothing_and_the_queue_goes_on() {
    for queue in &queues() {
        for memory in Memory::ALL {
            let (dst, values) =
                (Array::new(queue, memory, &[10, 20, 30]), Array::new(queue, memory, &[1, 2]));
            let (signed, unsigned) =
                (Array::new(queue, memory, &[0_i64, 3]), Array::new(queue, memory, &[0, u64::MAX]));
            let (target, values) = (tensor(dst.ptr(), QLIN_I32, &[3]), tensor(values.ptr(), QLIN_I32, &[2]));
            for (indices, words) in [
                (tensor(signed.ptr(), QLIN_I64, &[2]), "index 3 is out of range for axis 0 of size 3"),
                (tensor(unsigned.ptr(), QLIN_U64, &[2]), "index 18446744073709551615 is"),
            ] {
                for routine in [qlin_index_set, qlin_index_add] {
                    for flags in [0, QLIN_INDEX_UNIQUE] {
                        fails(
                            queue.outcome(index(queue, routine, &target, &[&indices], &values, flags)),
                            BAD_INDEX,
                            words,
                        );
                        assert_eq!(dst.read(), [10, 20, 30]);
                    }
                }
            }
        }
    }
}

/// Some thousands are checked by the launch that writes, and more by one of their own.
#[test]
fn one_bad_index_among_many_stops_a_set() {
    const COLUMNS: i32 = 100;
    for queue in &queues() {
        for rows in [25, 70, 1500] {
            let (count, shape) = ((rows * COLUMNS) as usize, [rows.into(), COLUMNS.into()]);
            let (dst, one) =
                (Array::new(queue, Memory::Device, &vec![0; count]), Array::new(queue, Memory::Device, &[1]));
            let set = |row_indices: &[i64], column_indices: &[i32]| {
                let (first, second) = (
                    Array::new(queue, Memory::Device, row_indices),
                    Array::new(queue, Memory::Device, column_indices),
                );
                let indices: [*const _; 2] = [
                    &tensor(first.ptr(), QLIN_I64, &[count as i64]),
                    &tensor(second.ptr(), QLIN_I32, &[count as i64]),
                ];
                let (target, value) = (tensor(dst.ptr(), QLIN_I32, &shape), tensor(one.ptr(), QLIN_I32, &[]));
                queue.outcome(index(queue, qlin_index_set, &target, &indices, &value, 0))
            };
            let good: (Vec<_>, Vec<_>) =
                (0..rows * COLUMNS).map(|at| (i64::from(at / COLUMNS - rows), at % COLUMNS)).unzip();
            for (at, row, column, bad) in [
                (count - 1, rows, 0, rows),
                (0, -rows - 1, 0, -rows - 1),
                (2049, 0, COLUMNS, COLUMNS),
                (300, 0, i32::MIN, i32::MIN),
            ] {
                let mut indices = good.clone();
                (indices.0[at], indices.1[at]) = (row.into(), column);
                fails(set(&indices.0, &indices.1), BAD_INDEX, &format!("index {bad} is out of range"));
                assert!(dst.read() == vec![0; count], "{bad} among {count} on {}", queue.selector);
            }
            ok(set(&good.0, &good.1));
            assert!(dst.read() == vec![1; count], "{count} on {}", queue.selector);
        }
    }
}

#[test]
fn a_device_defers_a_bad_index() {
    for queue in queues().iter().filter(|queue| !is_native(queue)) {
        for memory in [Memory::Device, Memory::Pinned] {
            let (data, bad) = (Array::new(queue, memory, &[1_u8, 2]), Array::new(queue, memory, &[-3_i8]));
            let [src, dst, bad] = [
                tensor(data.ptr(), QLIN_U8, &[2]),
                tensor(data.at(1), QLIN_U8, &[]),
                tensor(bad.ptr(), QLIN_I8, &[]),
            ];
            let (mut done, mut copy) = (null_mut(), 7_u8);
            unsafe {
                ok(qlin_index_get(queue.raw, &src, &(&raw const bad), 1, &dst, 0, &deps(&[], &mut done)));
                ok(qlin_memset(queue.raw, data.ptr().cast(), 9, 1, null()));
                let copy = &raw mut copy;
                let copy_back = || qlin_memcpy(queue.raw, copy.cast(), data.ptr().cast(), 1, null());
                fails(copy_back(), BAD_INDEX, "qlin_memcpy: qlin_index_get failed: index -3");
                assert_eq!(*copy, 7, "a call that reports an earlier error has not run");
                ok(copy_back());
                assert_eq!(*copy, 9, "later work still runs");
                fails(qlin_event_wait(done), BAD_INDEX, "qlin_index_get");
                ok(qlin_event_destroy(done));
            }
        }
    }
}

/// More calls than a queue has status words, some alone and some in long runs.
#[test]
fn each_bad_index_among_many_calls_is_reported_once() {
    for queue in queues().iter().filter(|queue| !is_native(queue)) {
        let data = Array::new(queue, Memory::Device, &(0..2600).collect::<Vec<i32>>());
        let out = Array::new(queue, Memory::Device, &[0]);
        let get = |at: usize, len: usize| {
            let [src, dst] = [tensor(data.ptr(), QLIN_I32, &[len as i64]), tensor(out.ptr(), QLIN_I32, &[])];
            ok(index(queue, qlin_index_get, &src, &[&tensor(data.at(at), QLIN_I32, &[])], &dst, 0));
        };
        for run in [0..1, 1..2, 2..30, 30..1300, 1300..1301, 1301..2600] {
            let bad = run.start + run.len() / 9;
            run.clone().for_each(|at| get(at, if at == bad { 1.max(bad) } else { 2600 }));
            match unsafe { qlin_queue_wait(queue.raw) } {
                status if bad == 0 => ok(status),
                status => fails(status, BAD_INDEX, &format!("index {bad} is out of range")),
            }
            queue.wait();
        }
        assert_eq!(out.read(), [2599]);
    }
}

#[test]
fn an_element_is_repeated_along_rows_of_any_width() {
    const VALUES: [u8; 24] = *b"abcdefghijklmnopqrstuvwx";
    for queue in &queues() {
        let values = Array::new(queue, Memory::Device, &VALUES);
        for (dtype, size) in [(QLIN_U8, 1), (QLIN_U16, 2), (QLIN_U32, 4), (QLIN_U64, 8)] {
            for (width, step) in [2, 3, 4, 8, 48].into_iter().flat_map(|width| [(width, 0), (width, size)]) {
                let (rows, mut expected) = ([3_i64, 1, 3], vec![0_u8; 4 * width * size]);
                let dst = Array::new(queue, Memory::Device, &expected);
                for (k, row) in rows.into_iter().enumerate() {
                    let row = expected.chunks_mut(size).skip(row as usize * width).take(width);
                    row.for_each(|element| element.copy_from_slice(&VALUES[k * step..][..size]));
                }
                let target = tensor(dst.ptr(), dtype, &[4, width as i64]);
                let column = strided(tensor(values.ptr(), dtype, &[3, 1]), &[step as i64, 0]);
                ok(index(
                    queue,
                    qlin_index_set,
                    &target,
                    &[&tensor(rows.as_ptr(), QLIN_I64, &[3])],
                    &column,
                    0,
                ));
                assert_eq!(dst.read(), expected, "{} with rows of {width}", queue.selector);
            }
        }
    }
}

#[test]
fn known_answers() {
    for queue in &queues() {
        let counting: Vec<i32> = (0..4096).collect();
        let (numbers, out) =
            (Array::new(queue, Memory::Device, &counting), Array::<i32>::blank(queue, Memory::Device, 6));
        let parities: Vec<u8> = counting.iter().map(|number| (number % 2) as u8).collect();
        let [all, pair] = [tensor(numbers.ptr(), QLIN_I32, &[4096]), tensor(out.ptr(), QLIN_I32, &[2])];
        ok(index(queue, qlin_index_set, &pair, &[&tensor(parities.as_ptr(), QLIN_U8, &[4096])], &all, 0));
        assert_eq!(out.read()[..2], [4094, 4095]);

        let [table, one] = [tensor(numbers.ptr(), QLIN_I32, &[256]), tensor(out.ptr(), QLIN_I32, &[])];
        ok(index(queue, qlin_index_get, &table, &[&tensor(&200_u8, QLIN_U8, &[])], &one, 0));
        assert_eq!(out.read()[0], 200);

        let separated =
            [&tensor(&0_i64, QLIN_I64, &[]), null(), &tensor([1_i64, 2].as_ptr(), QLIN_I64, &[2])];
        ok(index(
            queue,
            qlin_index_get,
            &tensor(numbers.ptr(), QLIN_I32, &[2, 3, 4]),
            &separated,
            &tensor(out.ptr(), QLIN_I32, &[2, 3]),
            0,
        ));
        assert_eq!(out.read(), [1, 5, 9, 2, 6, 10]);

        ok(unsafe {
            qlin_reduce(
                queue.raw,
                pass(QLIN_REDUCE_MAX as i32),
                &tensor(numbers.ptr(), QLIN_I32, &[3, 2]),
                &0,
                1,
                &pair,
                null(),
            )
        });
        assert_eq!(out.read()[..2], [4, 5]);
    }
}
