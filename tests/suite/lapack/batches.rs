//! Empty, huge and rearranged batches, and operands that share an array or a matrix.

use super::samples::*;
use super::stored::Spacing;
use super::*;

/// Every routine's results for the first and last systems, as text that tells all bits apart but a NaN's.
fn results<T: Element>(runner: &mut Runner, systems: &[[Matrix; 3]]) -> Vec<String> {
    let [a, hermitian, b] =
        [0, 1, 2].map(|part| systems.iter().map(|all| all[part].clone()).collect::<Vec<_>>());
    let lu = runner.getrf::<T>(&a);
    let (x, transposed_x) = (runner.gesv::<T>(&a, &b, false).1, runner.getrs::<T>(QLIN_TRANS, &lu, &b));
    let (inverses, determinants) = (runner.getri::<T>(&lu).0, runner.gedet::<T>(&lu));
    let (cholesky, hermitian_x) = (runner.potrf::<T>(&hermitian), runner.posv::<T>(&hermitian, &b).1);
    let describe = |k: usize| {
        let solved = (&x[k], &transposed_x[k], &inverses[k], &hermitian_x[k]);
        format!("{:?}", (&lu[k], solved, determinants[k], &cholesky[k]))
    };
    [0, systems.len() - 1].map(describe).to_vec()
}

fn rearranged<T: Element>(runner: &mut Runner, n: usize) {
    (runner.memory, runner.spacing) = (Some(Memory::Device), Some(Spacing::Dense));
    let rng = &mut runner.rng;
    let mut system = || [random::<T>(rng, n, n), positive_definite::<T>(rng, n), random::<T>(rng, n, 1)];
    let (watched, good) = (system(), system());
    let subnormal = if T::IS_DOUBLE { -1040 } else { -135 };
    let tiny = good.each_ref().map(|matrix| matrix.scaled(subnormal).rounded::<T>());
    let [zero, nan] =
        [0.0, f64::NAN].map(|fill| good.each_ref().map(|matrix| matrix.map(|_, _, _| fill.into())));
    let mut between = |neighbours: &[&[Matrix; 3]], count: usize| {
        let mut systems: Vec<_> =
            neighbours.iter().cycle().take(count).map(|&system| system.clone()).collect();
        (systems[0], systems[count - 1]) = (watched.clone(), watched.clone());
        results::<T>(runner, &systems)
    };
    let mut found = [between(&[&good], 22), between(&[&zero, &tiny, &nan, &good], 22)].concat();
    if n <= 32 {
        found.extend([1, 2, 67, 20_000 / (n * n)].into_iter().flat_map(|count| between(&[&good], count)));
    }
    let odd_one = found.iter().position(|result| *result != found[0]);
    assert_eq!(odd_one, None, "order {n}, before {}", runner.last_call);
}

#[test]
fn bits_depend_on_neither_position_nor_neighbours() {
    for_each_case(shared_cases, typed!(rearranged));
}

/// More matrices than 16 bits count, and more bytes than a chunk of the staging ring holds.
#[test]
fn huge_batches() {
    const PERIOD: usize = 7;
    for queue in &queues() {
        for (n, layout, count, memory, spacing) in [
            (3, QLIN_COL_MAJOR, 70_001, Memory::Device, Spacing::Dense),
            (3, QLIN_COL_MAJOR, 140_001, Memory::Ordinary, Spacing::Padded),
            (32, QLIN_ROW_MAJOR, 6_500, Memory::Pinned, Spacing::Dense),
            (32, QLIN_ROW_MAJOR, 2_100, Memory::Ordinary, Spacing::Interleaved),
        ] {
            let runner = &mut Runner::new(queue, layout, n as u64);
            (runner.memory, runner.spacing) = (Some(memory), Some(spacing));
            let repeated = |few: &[Matrix]| few.iter().cycle().take(count).cloned().collect::<Vec<_>>();
            let mut a = repeated(&positive_definite_batch::<f64>(&mut runner.rng, n, PERIOD));
            let b = repeated(&random_batch::<f64>(&mut runner.rng, n, 1, PERIOD));
            let failing = count - 3;
            a[failing] = a[0].map(|_, _, _| matrix::ZERO);
            let check = |runner: &Runner, x: Vec<Matrix>| {
                checks::solutions::<f64>(runner, &a, &x[..PERIOD], &b[..PERIOD]);
                let is_right =
                    |k: usize| if k == failing { x[k].is_all_nan() } else { x[k] == x[k % PERIOD] };
                assert_eq!((0..count).find(|&k| !is_right(k)), None, "{}", runner.last_call);
            };

            let (lu, x) = runner.gesv::<f64>(&a, &b, true);
            check(runner, x);
            assert!((0..count).all(|k| if k == failing { lu[k].info == 1 } else { lu[k] == lu[k % PERIOD] }));
            runner.passes_info = false;
            let (_, x) =
                runner.expect(QLIN_ERROR_NUMERICAL, format!("matrix {failing} ")).posv::<f64>(&a, &b);
            check(runner, x);
        }
    }
}

fn shared_factors<T: Element>(runner: &mut Runner, n: usize) {
    let (a, b) = ([positive_definite::<T>(&mut runner.rng, n)], random_batch::<T>(&mut runner.rng, n, 1, 19));
    let (lu, cholesky) = (runner.getrf::<T>(&a), runner.potrf::<T>(&a));
    let x = runner.getrs::<T>(QLIN_NO_TRANS, &lu, &b);
    checks::solutions::<T>(runner, &a, &x, &b);
    let x = runner.potrs::<T>(&cholesky, &b);
    checks::solutions::<T>(runner, &a, &x, &b);

    let no_columns = [Matrix::from_fn(n, 0, |_, _| matrix::ZERO)];
    let (lu, _) = runner.gesv::<T>(&a, &no_columns, true);
    checks::lu::<T>(runner, &a, &lu);
    let (cholesky, _) = runner.posv::<T>(&a, &no_columns);
    checks::cholesky::<T>(runner, &a, &cholesky);
}

#[test]
fn one_factorization_serves_a_batch_or_no_right_hand_side() {
    for_each_case(shared_cases, typed!(shared_factors));
}

#[test]
fn augmented_matrices_are_solved_in_place() {
    let system = [[0.0, 2.0, 0.0, 4.0], [4.0, 0.0, 0.0, 4.0], [0.0, 1.0, 1.0, 5.0]];
    let solved = [[4.0, 0.0, 0.0, 1.0], [0.0, 2.0, 0.0, 2.0], [0.0, 0.5, 1.0, 3.0]];
    for queue in &queues() {
        for memory in Memory::ALL {
            let both = Array::new(queue, memory, &system.as_flattened().repeat(50));
            let (layout, a, b) = (pass(QLIN_ROW_MAJOR as i32), both.ptr(), both.at(3));
            ok(unsafe {
                qlin_dgesv_batch(
                    queue.raw,
                    layout,
                    3,
                    1,
                    a,
                    4,
                    12,
                    null_mut(),
                    0,
                    b,
                    4,
                    12,
                    null_mut(),
                    50,
                    null(),
                )
            });
            assert_eq!(both.read(), solved.as_flattened().repeat(50), "{memory:?} on {}", queue.selector);
        }
    }
}

#[test]
fn empty_operands_may_be_null() {
    let (layout, lower, plain) =
        (|| pass(QLIN_COL_MAJOR as i32), || pass(QLIN_LOWER as i32), || pass(QLIN_TRANS as i32));
    let (none, no_ints) = (null_mut::<f64>(), null_mut::<i64>());
    for queue in &queues() {
        let q = queue.raw;
        for (n, count, memory) in
            Memory::ALL.map(|memory| (0, 3, memory)).into_iter().chain([(5, 0, Memory::Device)])
        {
            let info = [(); 5].map(|()| Array::new(queue, memory, &vec![9; count as usize]));
            let [sign, log_abs] = [(); 2].map(|()| Array::<f64>::blank(queue, memory, count as usize));
            let at = |index: usize| info[index].ptr();
            unsafe {
                ok(qlin_dgetrf_batch(q, layout(), 4, n, none, 5, 0, no_ints, 0, at(0), count, null()));
                ok(qlin_dgetrs_batch(
                    q,
                    layout(),
                    plain(),
                    n,
                    1,
                    none,
                    5,
                    0,
                    no_ints,
                    0,
                    none,
                    5,
                    0,
                    count,
                    null(),
                ));
                ok(qlin_dgesv_batch(
                    q,
                    layout(),
                    n,
                    1,
                    none,
                    5,
                    0,
                    no_ints,
                    0,
                    none,
                    5,
                    0,
                    at(1),
                    count,
                    null(),
                ));
                ok(qlin_dgetri_batch(q, layout(), n, none, 5, 0, no_ints, 0, at(2), count, null()));
                ok(qlin_dgedet_batch(
                    q,
                    layout(),
                    n,
                    none,
                    5,
                    0,
                    no_ints,
                    0,
                    sign.ptr(),
                    log_abs.ptr(),
                    count,
                    null(),
                ));
                ok(qlin_dpotrf_batch(q, layout(), lower(), n, none, 5, 0, at(3), count, null()));
                ok(qlin_dpotrs_batch(q, layout(), lower(), n, 1, none, 5, 0, none, 5, 0, count, null()));
                ok(qlin_dposv_batch(
                    q,
                    layout(),
                    lower(),
                    n,
                    1,
                    none,
                    5,
                    0,
                    none,
                    5,
                    0,
                    at(4),
                    count,
                    null(),
                ));
            }
            assert!(info.iter().all(|info| info.read() == vec![0; count as usize]));
            assert_eq!((sign.read(), log_abs.read()), (vec![1.0; count as usize], vec![0.0; count as usize]));
        }
    }
}
