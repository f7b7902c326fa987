//! Reductions, transposes and maps of tensors that fill a GPU, in the layouts that choose their kernels.

use super::*;

const COUNT: usize = 4_400_000;

/// Small integers, whose sums are exact in any order.
fn samples(count: usize) -> Vec<f32> {
    let rng = &mut fastrand::Rng::with_seed(11);
    (0..count).map(|_| rng.i8(..).into()).collect()
}

/// Lines of `len` items that lie `pitch` apart, from item `first` on.
#[test]
fn sums_of_short_lines() {
    let values = samples(2 * COUNT);
    for queue in &queues() {
        let src = Array::new(queue, Memory::Device, &values);
        for (len, pitch, first) in
            [(3, 3, 0), (3, 3, 1), (2, 2, 0), (10, 10, 0), (38, 40, 0), (63, 63, 0), (65, 65, 0)]
        {
            let lines = COUNT / len + 1;
            let sums = Array::<f32>::blank(queue, Memory::Device, lines);
            let src =
                strided(tensor(src.at(first), QLIN_F32, &[lines as i64, len as i64]), &[4 * pitch as i64, 4]);
            let dst = tensor(sums.ptr(), QLIN_F32, &[lines as i64]);
            ok(unsafe { qlin_reduce(queue.raw, pass(QLIN_REDUCE_SUM as i32), &src, &1, 1, &dst, null()) });
            let expected =
                values[first..].chunks(pitch).take(lines).map(|line| line[..len].iter().sum::<f32>());
            assert!(expected.eq(sums.read()), "{len} of {pitch} from {first} on {}", queue.selector);
        }
    }
}

/// The results' closest axis is short in the input, and the axis that continues it is not their longest.
#[test]
fn sums_whose_results_are_permuted() {
    const SHAPE: [usize; 4] = [1400, 2, 96, 17];
    const STEPS: [usize; 4] = [2 * 96 * 17, 1, 2, 2 * 96];
    let (values, shape) = (samples(SHAPE.iter().product()), SHAPE.map(|len| len as i64));
    let results = SHAPE[..3].iter().product();
    let expected: Vec<f32> = (0..results)
        .map(|at| at / (2 * 96) * STEPS[0] + at / 96 % 2 * STEPS[1] + at % 96 * STEPS[2])
        .map(|first| values[first..].iter().step_by(STEPS[3]).take(SHAPE[3]).sum())
        .collect();
    for queue in &queues() {
        let (src, sums) =
            (Array::new(queue, Memory::Device, &values), Array::<f32>::blank(queue, Memory::Device, results));
        let src = strided(tensor(src.ptr(), QLIN_F32, &shape), &STEPS.map(|step| 4 * step as i64));
        let dst = tensor(sums.ptr(), QLIN_F32, &shape[..3]);
        ok(unsafe { qlin_reduce(queue.raw, pass(QLIN_REDUCE_SUM as i32), &src, &3, 1, &dst, null()) });
        assert!(sums.read() == expected, "{}", queue.selector);
    }
}

#[test]
fn transposes_with_a_short_side() {
    let values = samples(COUNT / 8);
    for queue in &queues() {
        let src = Array::new(queue, Memory::Device, &values);
        for (rows, columns) in [(3, 170_001), (170_001, 3), (20, 25_003), (16_003, 33), (701, 703)] {
            let (turned, shape) =
                (Array::<f32>::blank(queue, Memory::Device, rows * columns), [rows as i64, columns as i64]);
            let src = strided(tensor(src.ptr(), QLIN_F32, &shape), &[4, 4 * shape[0]]);
            ok(unsafe { qlin_copy(queue.raw, &tensor(turned.ptr(), QLIN_F32, &shape), &src, null()) });
            let expected = (0..rows * columns).map(|at| values[at % columns * rows + at / columns]);
            assert!(expected.eq(turned.read()), "{rows} x {columns} on {}", queue.selector);
        }
    }
}

/// Each row ends inside a pack, and the gap after it must stay as it is.
#[test]
fn a_map_of_ragged_rows_in_place() {
    const PITCH: usize = 1024;
    let values = samples(40 * PITCH);
    for queue in &queues() {
        for columns in [PITCH - 3, PITCH - 1] {
            let array = Array::new(queue, Memory::Device, &values);
            let rows = strided(tensor(array.ptr(), QLIN_F32, &[40, columns as i64]), &[4 * PITCH as i64, 4]);
            let negate = pass(qlin::qlin_map_op::QLIN_MAP_NEGATE as i32);
            ok(unsafe { qlin_map(queue.raw, negate, &(&raw const rows), 1, &rows, null()) });
            let expected =
                values.iter().enumerate().map(|(at, &x)| if at % PITCH < columns { -x } else { x });
            assert!(expected.eq(array.read()), "{columns} columns on {}", queue.selector);
        }
    }
}
