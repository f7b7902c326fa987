//! Tensors: known answers, errors and sizes. `tests/against_numpy` has the random expressions.

use crate::support::*;
use qlin::qlin_dtype::*;
use qlin::qlin_map_op::*;
use qlin::qlin_reduce_op::*;
use std::marker::PhantomData;

const INVALID: qlin_status = QLIN_ERROR_INVALID_ARGUMENT;
const BAD_INDEX: qlin_status = QLIN_ERROR_INDEX_OUT_OF_RANGE;

fn code<E>(value: i32) -> Unchecked<E> {
    Unchecked(value, PhantomData)
}

fn tensor<T>(data: *const T, dtype: qlin_dtype, shape: &[i64]) -> qlin_tensor {
    let (ndim, shape) = (shape.len() as i32, Vec::leak(shape.to_vec()).as_ptr());
    qlin_tensor { data: data as _, dtype: code(dtype as i32), ndim, shape, strides: null(), item_size: 0 }
}

fn strided(tensor: qlin_tensor, strides: &[i64]) -> qlin_tensor {
    qlin_tensor { strides: Vec::leak(strides.to_vec()).as_ptr(), ..tensor }
}

type Indexing = unsafe extern "C" fn(
    *mut qlin_queue,
    *const qlin_tensor,
    *const *const qlin_tensor,
    i32,
    *const qlin_tensor,
    u32,
    *const qlin_deps,
) -> qlin_status;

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

/// The call's own error, or else the deferred one.
fn finished(queue: &Queue, status: qlin_status) -> qlin_status {
    if status == QLIN_OK { unsafe { qlin_queue_wait(queue.raw) } } else { status }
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
                            finished(queue, index(queue, routine, &target, &[&indices], &values, flags)),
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

#[test]
fn a_device_defers_a_bad_index() {
    for queue in queues().iter().filter(|queue| queue.info().backend == qlin_backend::QLIN_BACKEND_OPENCL) {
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
                code(QLIN_REDUCE_MAX as i32),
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

#[test]
fn argument_errors() {
    for queue in &queues() {
        let (input, output) = (
            Array::new(queue, Memory::Device, &[0_i64; 12]),
            Array::new(queue, Memory::Device, &[5_i64; 12]),
        );
        let src = |dtype, shape: &[i64]| tensor(input.ptr(), dtype, shape);
        let dst = |dtype, shape: &[i64]| tensor(output.ptr(), dtype, shape);
        let (matrix, two) = (|| src(QLIN_I64, &[3, 4]), || src(QLIN_I64, &[2]));
        let record = |item_size| qlin_tensor { item_size, ..dst(QLIN_BYTES, &[2]) };

        for (to, from, status, words) in [
            (
                dst(QLIN_I64, &[3, 4]),
                src(QLIN_I64, &[4, 3]),
                INVALID,
                "src has the shape (4, 3), which does not broadcast to dst's, (3, 4)",
            ),
            (dst(QLIN_I64, &[-1]), two(), INVALID, "dst has the shape (-1,)"),
            (dst(QLIN_I8, &[1 << 32, 1 << 32]), two(), INVALID, "overflows"),
            (dst(QLIN_I64, &[1; 33]), two(), INVALID, "dst->ndim is 33"),
            (qlin_tensor { shape: null(), ..two() }, two(), INVALID, "dst->shape is NULL"),
            (qlin_tensor { data: null_mut(), ..two() }, two(), INVALID, "dst is NULL"),
            (qlin_tensor { dtype: code(99), ..two() }, two(), INVALID, "unknown dtype 99"),
            (record(0), two(), INVALID, "item_size is 0"),
            (record(8), two(), INVALID, "src is QLIN_I64, must be QLIN_BYTES of 8 bytes"),
            (strided(dst(QLIN_I64, &[2]), &[0]), two(), INVALID, "dst has a stride of 0"),
            (strided(dst(QLIN_I8, &[3, 3, 2]), &[1, 1, 50]), two(), INVALID, "overlap"),
            (strided(dst(QLIN_I64, &[2, 2]), &[8, 8]), two(), INVALID, "overlap"),
            (dst(QLIN_I64, &[2]), strided(two(), &[i64::MIN]), INVALID, "the strides of src overflow"),
            (dst(QLIN_I64, &[2]), strided(two(), &[-1000]), QLIN_ERROR_OUT_OF_BOUNDS, "src spans"),
            (dst(QLIN_I64, &[1000]), src(QLIN_I64, &[]), QLIN_ERROR_OUT_OF_BOUNDS, "dst spans"),
        ] {
            fails(unsafe { qlin_copy(queue.raw, &to, &from, null()) }, status, words);
        }
        fails(unsafe { qlin_copy(queue.raw, null(), &two(), null()) }, INVALID, "dst is NULL");

        let get = |indices: &[*const qlin_tensor], to, flags| {
            index(queue, qlin_index_get, &matrix(), indices, &to, flags)
        };
        fails(
            get(&[&two()], dst(QLIN_I64, &[2, 3]), 0),
            INVALID,
            "dst has the shape (2, 3), but the selection has (2, 4)",
        );
        fails(
            get(&[&src(QLIN_BOOL, &[3])], dst(QLIN_I64, &[1, 4]), 0),
            INVALID,
            "(1, 4), but the selection has (0, 4)",
        );
        fails(get(&[&two()], dst(QLIN_U64, &[2, 4]), 0), INVALID, "dst is QLIN_U64, must be QLIN_I64");
        fails(get(&[&two(), &src(QLIN_I8, &[3])], dst(QLIN_I64, &[2]), 0), INVALID, "(2,) and (3,)");
        fails(get(&[&two(), null(), null()], dst(QLIN_I64, &[2]), 0), INVALID, "more than the 2 axes of src");
        fails(get(&[&src(QLIN_F32, &[2])], dst(QLIN_I64, &[2, 4]), 0), INVALID, "indices[0] is QLIN_F32");
        fails(
            get(&[null(), &src(QLIN_BOOL, &[3])], dst(QLIN_I64, &[3, 0]), 0),
            INVALID,
            "indices[1] is a mask of the shape (3,)",
        );
        for flags in [8, QLIN_INDEX_WRAP | QLIN_INDEX_CLIP] {
            fails(get(&[&two()], dst(QLIN_I64, &[2, 4]), flags), INVALID, "flags");
        }
        fails(
            index(queue, qlin_index_set, &dst(QLIN_I64, &[3, 4]), &[&two()], &two(), 0),
            INVALID,
            "values has the shape (2,), which does not broadcast to the selection's, (2, 4)",
        );
        fails(index(queue, qlin_index_add, &record(8), &[], &record(8), 0), INVALID, "cannot be added");

        let reduce = |op: i32, from, axes: &[i32], to| unsafe {
            qlin_reduce(queue.raw, code(op), &from, axes.as_ptr(), axes.len() as i32, &to, null())
        };
        fails(reduce(9, matrix(), &[0], dst(QLIN_I64, &[4])), INVALID, "op is 9");
        fails(reduce(0, matrix(), &[-3], dst(QLIN_I64, &[4])), INVALID, "axes has -3");
        fails(reduce(0, matrix(), &[1, -1], dst(QLIN_I64, &[3])), INVALID, "twice");
        fails(reduce(0, matrix(), &[0], dst(QLIN_I64, &[3])), INVALID, "(3,), must have (4,) or (1, 4)");
        fails(
            reduce(QLIN_REDUCE_MEAN as i32, matrix(), &[0], dst(QLIN_I64, &[4])),
            INVALID,
            "must be QLIN_F64",
        );

        let map = |op: qlin_map_op, inputs: &[*const qlin_tensor], to| unsafe {
            qlin_map(queue.raw, code(op as i32), inputs.as_ptr(), inputs.len() as i32, &to, null())
        };
        fails(
            map(QLIN_MAP_ADD, &[&two()], dst(QLIN_I64, &[2])),
            INVALID,
            "n_inputs is 1, but this op takes 2",
        );
        fails(map(QLIN_MAP_ADD, &[&two(), null()], dst(QLIN_I64, &[2])), INVALID, "inputs[1] is NULL");
        fails(
            map(QLIN_MAP_ADD, &[&two(), &src(QLIN_I32, &[2])], dst(QLIN_I64, &[2])),
            INVALID,
            "inputs[1] is QLIN_I32",
        );
        fails(map(QLIN_MAP_LESS, &[&two(), &two()], dst(QLIN_I64, &[2])), INVALID, "must be QLIN_BOOL");
        fails(
            map(QLIN_MAP_WHERE, &[&two(), &two(), &two()], dst(QLIN_I64, &[2])),
            INVALID,
            "inputs[0] is QLIN_I64, must be QLIN_BOOL",
        );
        unsafe {
            fails(
                qlin_index_shape(queue.raw, &matrix(), null(), -1, &mut 0, &mut 0, null()),
                INVALID,
                "n_indices is -1",
            );
            fails(
                qlin_index_shape(queue.raw, &matrix(), null(), 0, null_mut(), &mut 0, null()),
                INVALID,
                "ndim is NULL",
            );
            fails(
                qlin_nonzero(queue.raw, &matrix(), &dst(QLIN_I64, &[3, 4]), &mut 0, null()),
                INVALID,
                "must have (2, capacity)",
            );
            fails(qlin_nonzero(queue.raw, &matrix(), null(), null_mut(), null()), INVALID, "count is NULL");
        }
        assert_eq!(output.read(), [5; 12]);
    }
}

/// More axes than one launch takes, none of which can merge.
#[test]
fn reversing_the_bits_of_each_index() {
    const BITS: usize = 18;
    let counting: Vec<u32> = (0..1 << BITS).collect();
    let reversed: Vec<u32> = counting.iter().map(|number| number.reverse_bits() >> (32 - BITS)).collect();
    let strides: Vec<i64> = (0..BITS).map(|bit| 4 << bit).collect();
    for queue in &queues() {
        let (src, dst) = (
            Array::new(queue, Memory::Device, &counting),
            Array::<u32>::blank(queue, Memory::Device, 1 << BITS),
        );
        ok(unsafe {
            qlin_copy(
                queue.raw,
                &tensor(dst.ptr(), QLIN_U32, &[2; BITS]),
                &strided(tensor(src.ptr(), QLIN_U32, &[2; BITS]), &strides),
                null(),
            )
        });
        assert!(dst.read() == reversed);
    }
}

/// Large enough that a device sorts the positions.
#[test]
fn the_last_of_many_duplicates_wins_in_a_large_reversed_tensor() {
    const ROWS: usize = (1 << 24) + 3;
    let rng = &mut fastrand::Rng::with_seed(9);
    let indices: Vec<i32> = (0..2_200_000).map(|_| rng.i32(0..ROWS as i32) & !6).collect();
    let values: Vec<u16> = indices.iter().map(|_| rng.u16(..)).collect();
    let mut expected = vec![0_u16; ROWS];
    indices.iter().zip(&values).for_each(|(&index, &value)| expected[ROWS - 1 - index as usize] = value);
    let shape = [indices.len() as i64];
    for queue in &queues() {
        let dst = Array::new(queue, Memory::Device, &vec![0_u16; ROWS]);
        let backwards = strided(tensor(dst.at(ROWS - 1), QLIN_U16, &[ROWS as i64]), &[-2]);
        ok(index(
            queue,
            qlin_index_set,
            &backwards,
            &[&tensor(indices.as_ptr(), QLIN_I32, &shape)],
            &tensor(values.as_ptr(), QLIN_U16, &shape),
            0,
        ));
        assert!(dst.read() == expected, "{}", queue.selector);
    }
}

/// The tensor is addresses with nothing behind them, so touching an unselected row would fault.
#[test]
fn only_the_selected_rows_of_a_host_tensor_are_touched() {
    const ROW_BYTES: usize = 1 << 16;
    const ROWS: usize = 1 << 22;
    let picks = [ROWS as i64 - 1, 5, 1 << 21, 5];
    for queue in &queues() {
        unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
            let start = libc::mmap(null_mut(), ROWS * ROW_BYTES, libc::PROT_NONE, flags, -1, 0);
            for pick in picks {
                assert_eq!(
                    libc::mprotect(
                        start.byte_add(pick as usize * ROW_BYTES),
                        ROW_BYTES,
                        libc::PROT_READ | libc::PROT_WRITE
                    ),
                    0
                );
            }
            let huge = strided(tensor(start, QLIN_F32, &[ROWS as i64]), &[ROW_BYTES as i64]);
            let (indices, values) = (
                Array::new(queue, Memory::Device, &picks),
                Array::new(queue, Memory::Device, &[1.0_f32, 2.0, 3.0, 4.0]),
            );
            for routine in [qlin_index_set, qlin_index_add, qlin_index_get] {
                ok(index(
                    queue,
                    routine,
                    &huge,
                    &[&tensor(indices.ptr(), QLIN_I64, &[4])],
                    &tensor(values.ptr(), QLIN_F32, &[4]),
                    0,
                ));
            }
            assert_eq!(values.read(), [2.0, 10.0, 6.0, 10.0]);
            libc::munmap(start, ROWS * ROW_BYTES);
        }
    }
}

/// A checksum of float sums whose order matters.
fn checksum_of_sums(queue: &Queue) -> u64 {
    let rng = &mut fastrand::Rng::with_seed(10);
    let values: Vec<f32> = random_vec(rng, 1 << 21);
    let indices: Vec<i32> =
        (0..1 << 21).map(|k| if k % 50_000 < 9000 { 7 } else { rng.i32(0..5000) }).collect();
    let (src, out) =
        (Array::new(queue, Memory::Device, &values), Array::new(queue, Memory::Device, &[0.0_f32; 5064]));
    ok(index(
        queue,
        qlin_index_add,
        &tensor(out.ptr(), QLIN_F32, &[5000]),
        &[&tensor(indices.as_ptr(), QLIN_I32, &[1 << 21])],
        &tensor(src.ptr(), QLIN_F32, &[1 << 21]),
        0,
    ));
    let (cube, sums) = (tensor(src.ptr(), QLIN_F32, &[256, 64, 128]), tensor(out.at(5000), QLIN_F32, &[64]));
    ok(unsafe {
        qlin_reduce(queue.raw, code(QLIN_REDUCE_SUM as i32), &cube, [0, 2].as_ptr(), 2, &sums, null())
    });
    out.read()
        .iter()
        .fold(0, |checksum: u64, sum| checksum.wrapping_mul(31).wrapping_add(sum.to_bits().into()))
}

#[test]
fn sums_repeat_for_any_thread_count() {
    let checksum = checksum_of_sums(&Queue::new("cpu")).to_string();
    if let Ok(expected) = std::env::var("QLIN_TEST_CHECKSUM") {
        return assert_eq!(checksum, expected);
    }
    for (threads, level) in [("1", ""), ("7", "portable")] {
        rerun(
            &["sums_repeat_for_any_thread_count"],
            &[("QLIN_TEST_CHECKSUM", &checksum), ("QLIN_NUM_THREADS", threads), ("QLIN_SIMD", level)],
        );
    }
    for queue in &queues() {
        assert_eq!(checksum_of_sums(queue), checksum_of_sums(&queue.sibling()));
    }
}
