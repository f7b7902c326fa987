//! The native CPU's engine for large matrices, at every instruction set and several thread counts.

use super::matrix::ZERO;
use super::samples::*;
use super::*;

const CASES: [Case; 4] = [
    ('d', 403, QLIN_COL_MAJOR),
    ('s', 391, QLIN_ROW_MAJOR),
    ('z', 259, QLIN_COL_MAJOR),
    ('c', 270, QLIN_ROW_MAJOR),
];

fn add_lu(bits: &mut Checksum, lu: &[Lu]) {
    bits.add(lu.iter().map(|lu| &lu.factors));
}

/// By the residuals of solutions, which cost only n^2 each.
fn square<T: Element>(runner: &mut Runner, n: usize, bits: &mut Checksum) {
    let [a, b] = [n, 3].map(|columns| random_batch::<T>(&mut runner.rng, n, columns, 1));
    let (lu, (_, x)) = (runner.getrf::<T>(&a), runner.gesv::<T>(&a, &b, false));
    checks::solutions::<T>(runner, &a, &x, &b);
    let y = runner.getrs::<T>(QLIN_CONJ_TRANS, &lu, &b);
    checks::solutions::<T>(runner, &[a[0].adjoint()], &y, &b);
    let (inverse, _) = runner.getri::<T>(&lu);
    let some_columns = Matrix::from_fn(n, 8, |i, j| f64::from(i == j * n / 8).into());
    checks::solutions::<T>(runner, &a, &[inverse[0].times(&some_columns)], &[some_columns]);
    add_lu(bits, &lu);
    bits.add([&x, &y, &inverse].into_iter().flatten());

    let a = positive_definite_batch::<T>(&mut runner.rng, n, 1);
    for uplo in [QLIN_LOWER, QLIN_UPPER] {
        runner.uplo = uplo;
        let (cholesky, x) = runner.posv::<T>(&a, &b);
        checks::solutions::<T>(runner, &a, &x, &b);
        bits.add([&cholesky[0].factor, &x[0]]);
    }
}

/// Thin and wide matrices, alone and in a batch that has one for each thread.
fn rectangles<T: Element>(runner: &mut Runner, _: usize, bits: &mut Checksum) {
    for (rows, columns, count) in
        [(40_001, 1, 1), (35_003, 5, 1), (4_100, 11, 6), (3, 2_500, 2), (1_100, 70, 1)]
    {
        let mut a = random_batch::<T>(&mut runner.rng, rows, columns, count);
        a[0] = a[0].map(|_, j, value| if j == 2 { ZERO } else { value });
        let lu = runner.getrf::<T>(&a);
        checks::lu::<T>(runner, &a, &lu);
        add_lu(bits, &lu);
    }
}

fn many_right_hand_sides<T: Element>(runner: &mut Runner, _: usize, bits: &mut Checksum) {
    let [a, b] = [7, 40_000].map(|columns| random_batch::<T>(&mut runner.rng, 7, columns, 1));
    let (_, x) = runner.gesv::<T>(&a, &b, false);
    checks::solutions::<T>(runner, &a, &x, &b);
    bits.add(&x);
}

#[test]
fn results_are_right_and_have_the_same_bits_everywhere() {
    let Some(queue) = queues().into_iter().find(is_native) else { return };
    let mut bits = Checksum::default();
    for (letter, n, layout) in CASES {
        for tests in [typed!(square), typed!(rectangles), typed!(many_right_hand_sides)] {
            let tests: [fn(&mut Runner, usize, &mut Checksum); 4] = tests;
            tests["sdcz".find(letter).unwrap()](&mut Runner::new(&queue, layout, n as u64), n, &mut bits);
        }
    }
    bits.check_everywhere("in_place::results_are_right");
}

fn repeated_row<T: Element>(runner: &mut Runner, n: usize) {
    let regular = random::<T>(&mut runner.rng, n, n);
    let a = regular.map(|i, j, value| if i == n - 2 { regular[(5, j)] } else { value });
    assert_eq!(runner.getrf::<T>(&[a])[0].info, n as i64, "{}", runner.last_call);
}

#[test]
fn equal_real_rows_cancel_exactly() {
    for_each_case(|queue| CASES[..if is_native(queue) { 2 } else { 0 }].to_vec(), typed!(repeated_row));
}

fn in_both_layouts<T: Element>(runner: &mut Runner, n: usize) {
    let [a, b] = [n, 3].map(|columns| random_batch::<T>(&mut runner.rng, n, columns, 1));
    let thin = random_batch::<T>(&mut runner.rng, 4_100, 11, 1);
    let definite = positive_definite_batch::<T>(&mut runner.rng, n, 1);
    let [by_rows, by_columns] = [QLIN_ROW_MAJOR, QLIN_COL_MAJOR].map(|layout| {
        runner.layout = layout;
        let (lu, x) = runner.gesv::<T>(&a, &b, true);
        let solved = (x, runner.getrs::<T>(QLIN_CONJ_TRANS, &lu, &b), runner.getri::<T>(&lu));
        (lu, solved, runner.getrf::<T>(&thin), runner.posv::<T>(&definite, &b))
    });
    assert!(by_rows == by_columns, "{}", runner.last_call);
}

#[test]
fn the_layout_changes_no_bit() {
    for_each_case(|queue| if is_native(queue) { CASES.to_vec() } else { vec![] }, typed!(in_both_layouts));
}

fn long_column<T: Element>(runner: &mut Runner, rows: usize) {
    let (nan, inf) = (f64::NAN, f64::INFINITY);
    let places = [5, rows / 2, rows / 2 + 9_000, rows - 1];
    for (values, winner) in [
        ([0.0; 4], 0),
        ([1.0, -2.0, 2.0, 2.0], places[1]),
        ([inf, 1.0, nan, nan], places[2]),
        ([1.0, 1.0, 1.0, 3.0], places[3]),
    ] {
        let value = |row| places.iter().position(|&place| place == row).map_or(0.0, |k| values[k]);
        let lu = runner.getrf::<T>(&[Matrix::from_fn(rows, 1, |row, _| value(row).into())]);
        assert_eq!(lu[0].ipiv, [winner as i64 + 1], "{}", runner.last_call);
    }
}

#[test]
fn the_pivot_of_a_long_column_is_the_first_nan_or_the_first_of_the_largest() {
    let cases = vec![('s', 50_001, QLIN_ROW_MAJOR), ('z', 140_001, QLIN_COL_MAJOR)];
    for_each_case(|queue| if is_native(queue) { cases.clone() } else { vec![] }, typed!(long_column));
}

#[test]
fn scratch_beyond_its_floor_is_smaller_than_the_matrix() {
    let Some(queue) = queues().into_iter().find(is_native) else { return };
    for (rows, columns) in [(4097, 1), (4097, 4), (1, 2049), (8, 2049), (257, 257), (513, 128), (4097, 127)] {
        let bytes = scratch::scratchpad_size(&queue, c"sgetrf", rows, columns, 1) as i64;
        assert!((0..4 * rows * columns).contains(&(bytes - (128 << 10))), "{rows} by {columns}: {bytes}");
    }
}

/// The right-hand sides fill less than one slot, so the matrix must not be counted for each.
#[test]
fn a_shared_matrix_counts_once_towards_scratch() {
    let Some(queue) = queues().into_iter().find(is_native) else { return };
    let (n, runner) = (257, &mut Runner::new(&queue, QLIN_COL_MAJOR, 0));
    let [a, b] =
        [(n, 1), (1, 20)].map(|(columns, count)| random_batch::<f32>(&mut runner.rng, n, columns, count));
    let lu = runner.getrf::<f32>(&a);
    let bytes = n * n * size_of::<f32>();
    let scratchpad = Array::<u8>::blank(&queue, Memory::Device, bytes);
    ok(unsafe { qlin_queue_set_scratchpad(queue.raw, scratchpad.ptr().cast(), bytes) });
    runner.memory = Some(Memory::Device);
    runner.getrs::<f32>(QLIN_NO_TRANS, &lu, &b);
    assert!(scratchpad.read().iter().any(|&byte| byte != 0xff), "{}", runner.last_call);
}

/// A scratchpad that is too small is bypassed, and one that is overrun fails its guard zones.
#[test]
fn the_stated_scratchpad_is_enough_and_smaller_than_the_matrices() {
    let Some(queue) = queues().into_iter().find(is_native) else { return };
    let runner = &mut Runner::new(&queue, QLIN_ROW_MAJOR, 0);
    runner.memory = Some(Memory::Device);
    type Call<'a> = &'a dyn Fn(&mut Runner);
    let (n, tall) = (300, 50_000);
    for count in [1, 3] {
        let a = positive_definite_batch::<f32>(&mut runner.rng, n, count);
        let [b, thin] = [n, tall].map(|rows| random_batch::<f32>(&mut runner.rng, rows, 4, count));
        let lu = runner.getrf::<f32>(&a);
        let calls: [(_, _, _, Call); 5] = [
            (c"sgetrf", [n, n], n * n, &|runner| drop(runner.getrf::<f32>(&a))),
            (c"sgetrf", [tall, 4], tall * 4, &|runner| drop(runner.getrf::<f32>(&thin))),
            (c"sgetri", [n, n], n * n, &|runner| drop(runner.getri::<f32>(&lu))),
            (c"sgesv", [n, 4], n * n, &|runner| drop(runner.gesv::<f32>(&a, &b, false))),
            (c"sposv", [n, 4], n * n, &|runner| drop(runner.posv::<f32>(&a, &b))),
        ];
        for (routine, [rows, columns], elements, call) in calls {
            let bytes = scratch::scratchpad_size(&queue, routine, rows as i64, columns as i64, count as i64);
            assert!(bytes < count * elements * size_of::<f32>(), "{routine:?} needs {bytes} bytes");
            let scratchpad = Array::<u8>::blank(&queue, Memory::Device, bytes);
            ok(unsafe { qlin_queue_set_scratchpad(queue.raw, scratchpad.ptr().cast(), bytes) });
            call(runner);
            assert!(scratchpad.read().iter().any(|&byte| byte != 0xff), "{}", runner.last_call);
        }
    }
}
