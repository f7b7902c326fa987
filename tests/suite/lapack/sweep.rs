//! Random matrices of many sizes, in random memory and spacing.

use super::samples::{positive_definite_batch, random_batch};
use super::*;

fn cases(queue: &Queue) -> Vec<Case> {
    let orders = (1..=34).chain([47, 48, 49, 63, 64, 65, 96, 100, 127, 128, 129]);
    let large = [
        ('z', 72, QLIN_COL_MAJOR),
        ('z', 150, QLIN_ROW_MAJOR),
        ('s', 200, QLIN_COL_MAJOR),
        ('c', 255, QLIN_ROW_MAJOR),
        ('d', 256, QLIN_ROW_MAJOR),
        ('z', 257, QLIN_COL_MAJOR),
    ];
    let beyond_tuning = [('s', 1, QLIN_ROW_MAJOR), ('d', 290, QLIN_COL_MAJOR)];
    let more = match queue.info().r#type {
        _ if is_native(queue) => [every_type_and_layout(orders), large.to_vec()].concat(),
        qlin_device_type::QLIN_DEVICE_CPU => Vec::new(),
        // One type and layout for each order, in rotation.
        _ => orders.map(|n| every_type_and_layout([n])[(3 * n + n / 8) % 8]).chain(large).collect(),
    };
    own_shard([&FEW_CASES[..], &more, &beyond_tuning].concat())
}

/// A GPU builds programs for each case, which several processes can share out.
pub fn own_shard(cases: Vec<Case>) -> Vec<Case> {
    let shard = std::env::var("QLIN_TEST_SHARD").unwrap_or_else(|_| "0/1".into());
    let (own, all) = shard.split_once('/').unwrap();
    cases.into_iter().skip(own.parse().unwrap()).step_by(all.parse().unwrap()).collect()
}

/// Enough to leave SIMD registers and work-groups partly filled.
fn batch_size(n: usize) -> usize {
    match n {
        ..=8 => 261,
        9..=34 => 37,
        35..=65 => 5,
        _ => 2,
    }
}

/// The CPU has another engine for a matrix on its own.
fn batch_sizes(runner: &Runner, n: usize) -> Vec<usize> {
    if is_native(runner.queue) { vec![batch_size(n), 1] } else { vec![batch_size(n)] }
}

fn nrhs_choices(runner: &mut Runner, n: usize) -> Vec<usize> {
    if is_native(runner.queue) {
        vec![1, runner.rng.usize(2..6), n + runner.rng.usize(..40)]
    } else {
        vec![1, n + 4]
    }
}

fn lu_routines<T: Element>(runner: &mut Runner, n: usize) {
    batch_sizes(runner, n).into_iter().for_each(|count| lu_batch::<T>(runner, n, count));
}

pub fn lu_batch<T: Element>(runner: &mut Runner, n: usize, count: usize) {
    let a = random_batch::<T>(&mut runner.rng, n, n, count);
    let lu = runner.getrf::<T>(&a);
    checks::lu::<T>(runner, &a, &lu);

    for nrhs in nrhs_choices(runner, n) {
        let b = random_batch::<T>(&mut runner.rng, n, nrhs, a.len());
        let (fused, x) = runner.gesv::<T>(&a, &b, true);
        checks::lu::<T>(runner, &a, &fused);
        checks::solutions::<T>(runner, &a, &x, &b);
        for transpose in TRANSPOSES {
            let x = runner.getrs::<T>(transpose, &lu, &b);
            let a: Vec<_> = a.iter().map(|a| a.under(transpose)).collect();
            checks::solutions::<T>(runner, &a, &x, &b);
        }
    }

    let (inverses, info) = runner.getri::<T>(&lu);
    assert_eq!(info, vec![0; a.len()]);
    checks::inverses::<T>(runner, &a, &inverses);
    let determinants = runner.gedet::<T>(&lu);
    checks::determinants::<T>(runner, &lu, &determinants);
}

#[test]
fn lu() {
    for_each_case(cases, typed!(lu_routines));
}

fn cholesky_routines<T: Element>(runner: &mut Runner, n: usize) {
    batch_sizes(runner, n).into_iter().for_each(|count| cholesky_batch::<T>(runner, n, count));
}

pub fn cholesky_batch<T: Element>(runner: &mut Runner, n: usize, count: usize) {
    let a = positive_definite_batch::<T>(&mut runner.rng, n, count);
    let both = is_native(runner.queue) || n == 13;
    for uplo in if both { vec![QLIN_LOWER, QLIN_UPPER] } else { vec![runner.uplo] } {
        runner.uplo = uplo;
        let factored = runner.potrf::<T>(&a);
        assert!(factored.iter().all(|factored| factored.info == 0), "{}", runner.last_call);
        checks::cholesky::<T>(runner, &a, &factored);
        for nrhs in nrhs_choices(runner, n) {
            let b = random_batch::<T>(&mut runner.rng, n, nrhs, a.len());
            let x = runner.potrs::<T>(&factored, &b);
            checks::solutions::<T>(runner, &a, &x, &b);
            let (fused, x) = runner.posv::<T>(&a, &b);
            checks::cholesky::<T>(runner, &a, &fused);
            checks::solutions::<T>(runner, &a, &x, &b);
        }
    }
}

#[test]
fn cholesky() {
    for_each_case(cases, typed!(cholesky_routines));
}

fn tall_and_wide<T: Element>(runner: &mut Runner, n: usize) {
    let others = if is_native(runner.queue) { vec![1, n + 1, n + 9, 3 * n + 40] } else { vec![2 * n + 1] };
    for (rows, columns) in others.into_iter().flat_map(|other| [(n, other), (other, n)]) {
        let mut a = random_batch::<T>(&mut runner.rng, rows, columns, batch_size(rows.max(columns)) + 1);
        a[1] = a[1].map(|_, j, value| if j == n / 2 { matrix::ZERO } else { value });
        let lu = runner.getrf::<T>(&a);
        checks::lu::<T>(runner, &a, &lu);
    }
}

#[test]
fn rectangles() {
    for_each_case(shared_cases, typed!(tall_and_wide));
}

/// Beyond any work-group, and beyond a chunk of the staging ring.
#[test]
fn long_matrices_in_ordinary_memory() {
    for queue in &queues() {
        for layout in LAYOUTS {
            let runner = &mut Runner::new(queue, layout, 1);
            runner.memory = Some(Memory::Ordinary);
            for (rows, columns) in [(60_000, 40), (40, 3000)] {
                let a = random_batch::<f64>(&mut runner.rng, rows, columns, 1);
                let lu = runner.getrf::<f64>(&a);
                checks::lu::<f64>(runner, &a, &lu);
            }
            let [a, b] = [32, 70_000].map(|columns| random_batch::<f64>(&mut runner.rng, 32, columns, 1));
            let (_, x) = runner.gesv::<f64>(&a, &b, false);
            checks::solutions::<f64>(runner, &a, &x, &b);
        }
    }
}
