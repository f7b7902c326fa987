//! Reductions, transposes and maps of tensors that fill a GPU, in the layouts that choose their kernels.

use super::*;

const COUNT: usize = 4_400_000;

/// Small integers, whose sums are exact in any order.
fn samples(count: usize) -> Vec<f32> {
    let rng = &mut fastrand::Rng::with_seed(11);
    (0..count).map(|_| rng.i8(..).into()).collect()
}

/// Layers' rows and columns; the items from layer to layer, row to row and column to column; and the first item.
const SMALL_LAYERS: [([usize; 2], [usize; 3], usize); 15] = [
    ([3, 1], [3, 1, 1], 0),
    ([3, 1], [3, 1, 1], 1),
    ([2, 1], [2, 1, 1], 0),
    ([10, 1], [10, 1, 1], 0),
    ([16, 1], [16, 1, 1], 0),
    ([24, 1], [40, 1, 1], 0),
    ([38, 1], [40, 1, 1], 0),
    ([63, 1], [63, 1, 1], 0),
    ([65, 1], [65, 1, 1], 0),
    ([32, 3], [96, 3, 1], 0),
    ([2, 5], [10, 5, 1], 1),
    ([7, 2], [14, 2, 1], 0),
    ([8, 63], [504, 63, 1], 0),
    ([6, 3], [25, 4, 1], 0),
    ([5, 12], [60, 12, 1], 0),
];

#[test]
fn sums_down_small_layers() {
    let values = samples(2 * COUNT + 100);
    for queue in &queues() {
        let src = Array::new(queue, Memory::Device, &values);
        for ([rows, columns], steps, first) in SMALL_LAYERS {
            let layers = COUNT / (rows * columns) + 1;
            let (sums, shape) = (
                Array::<f32>::blank(queue, Memory::Device, layers * columns),
                [layers, rows, columns].map(|len| len as i64),
            );
            let src = strided(tensor(src.at(first), QLIN_F32, &shape), &steps.map(|step| 4 * step as i64));
            let dst = tensor(sums.ptr(), QLIN_F32, &[shape[0], shape[2]]);
            ok(unsafe { qlin_reduce(queue.raw, pass(QLIN_REDUCE_SUM as i32), &src, &1, 1, &dst, null()) });
            let expected = (0..layers * columns)
                .map(|at| first + at / columns * steps[0] + at % columns * steps[2])
                .map(|top| values[top..].iter().step_by(steps[1]).take(rows).sum::<f32>());
            assert!(expected.eq(sums.read()), "{shape:?} by {steps:?} from {first} on {}", queue.selector);
        }
    }
}

/// The index counts along both a layer's rows and its columns, in another order than memory's.
#[test]
fn winners_of_small_layers() {
    const SHAPE: [usize; 3] = [COUNT / 30, 3, 10];
    const STEPS: [usize; 3] = [30, 1, 3];
    let values = samples(SHAPE[0] * STEPS[0]);
    let first_largest = |layer: &[f32]| {
        let item = |at: usize| layer[at / SHAPE[2] + at % SHAPE[2] * STEPS[2]];
        (0..layer.len()).fold(0, |best, at| if item(at) > item(best) { at } else { best }) as i64
    };
    for queue in &queues() {
        let (src, winners) = (
            Array::new(queue, Memory::Device, &values),
            Array::<i64>::blank(queue, Memory::Device, SHAPE[0]),
        );
        let shape = SHAPE.map(|len| len as i64);
        let src = strided(tensor(src.ptr(), QLIN_F32, &shape), &STEPS.map(|step| 4 * step as i64));
        let (dst, argmax) = (tensor(winners.ptr(), QLIN_I64, &shape[..1]), pass(QLIN_REDUCE_ARGMAX as i32));
        ok(unsafe { qlin_reduce(queue.raw, argmax, &src, [1, 2].as_ptr(), 2, &dst, null()) });
        assert!(values.chunks(STEPS[0]).map(first_largest).eq(winners.read()), "{}", queue.selector);
    }
}

/// The CPU gathers these in pieces. The largest sample comes many times in each line.
#[test]
fn sums_and_winners_of_long_lines_with_gaps() {
    const SHAPE: [usize; 2] = [9, 20_001];
    let (values, shape) = (samples(2 * SHAPE[0] * SHAPE[1]), SHAPE.map(|len| len as i64));
    let lines = || values.chunks(2 * SHAPE[1]).map(|line| line.iter().step_by(2));
    for queue in &queues() {
        let src = Array::new(queue, Memory::Device, &values);
        let src = strided(tensor(src.ptr(), QLIN_F32, &shape), &[8 * shape[1], 8]);
        let sums = Array::<f32>::blank(queue, Memory::Device, SHAPE[0]);
        let winners = Array::<i64>::blank(queue, Memory::Device, SHAPE[0]);
        for (op, dst) in [
            (QLIN_REDUCE_SUM, tensor(sums.ptr(), QLIN_F32, &shape[..1])),
            (QLIN_REDUCE_ARGMAX, tensor(winners.ptr(), QLIN_I64, &shape[..1])),
        ] {
            ok(unsafe { qlin_reduce(queue.raw, pass(op as i32), &src, &1, 1, &dst, null()) });
        }
        assert!(lines().map(Iterator::sum::<f32>).eq(sums.read()), "{}", queue.selector);
        let expected = lines().map(|mut line| line.position(|&x| x == f32::from(i8::MAX)).unwrap() as i64);
        assert!(expected.eq(winners.read()), "{}", queue.selector);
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

/// On a GPU, each number of inputs has a program. Rows of three are not loaded in packs.
#[test]
fn maps_of_one_two_and_three_inputs() {
    use qlin::qlin_map_op::{QLIN_MAP_FMA, QLIN_MAP_NEGATE, QLIN_MAP_SUBTRACT};
    let values = samples(COUNT / 3);
    for queue in &queues() {
        let src = Array::new(queue, Memory::Device, &values);
        for (columns, (op, count)) in [3, 1024].into_iter().flat_map(|columns| {
            [(QLIN_MAP_NEGATE, 1), (QLIN_MAP_SUBTRACT, 2), (QLIN_MAP_FMA, 3)].map(|op| (columns, op))
        }) {
            let rows = values.len() / columns;
            let (results, shape) =
                (Array::<f32>::blank(queue, Memory::Device, rows * columns), [rows as i64, columns as i64]);
            let inputs =
                [&shape[..], &shape[1..], &[shape[0], 1]].map(|shape| tensor(src.ptr(), QLIN_F32, shape));
            let (inputs, dst) =
                (inputs.each_ref().map(|input| &raw const *input), tensor(results.ptr(), QLIN_F32, &shape));
            ok(unsafe { qlin_map(queue.raw, pass(op as i32), inputs.as_ptr(), count, &dst, null()) });
            let expected = (0..rows * columns).map(|at| {
                let [a, b, c] = [at, at % columns, at / columns].map(|at| values[at]);
                [-a, a - b, a * b + c][count as usize - 1]
            });
            assert!(expected.eq(results.read()), "{count} inputs of {columns} columns on {}", queue.selector);
        }
    }
}
