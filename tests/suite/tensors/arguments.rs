//! Every argument error: each names the argument, and writes nothing.

use super::*;
use qlin::qlin_map_op::*;

const INVALID: qlin_status = QLIN_ERROR_INVALID_ARGUMENT;

#[test]
fn mistakes_are_refused() {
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
            (qlin_tensor { dtype: pass(99), ..two() }, two(), INVALID, "unknown dtype 99"),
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
            qlin_reduce(queue.raw, pass(op), &from, axes.as_ptr(), axes.len() as i32, &to, null())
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
            qlin_map(queue.raw, pass(op as i32), inputs.as_ptr(), inputs.len() as i32, &to, null())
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
