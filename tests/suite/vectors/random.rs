//! Seeded vectors in every kind of storage: accuracy against higher precision, and bits against a
//! plain model of the documented order.

use super::*;
use fastrand::Rng;
use num_traits::{Float, Zero};

/// `step` folds real number `index` of the vector into its lane.
fn in_documented_order<T: Number, Sum: Real>(
    n: usize,
    parts: usize,
    step: impl Fn(Sum, usize) -> Sum,
) -> C64 {
    let (lanes, reals) = (512 / size_of::<T::Real>(), n * T::PARTS);
    let mut sums = vec![Sum::zero(); reals.div_ceil(32 * lanes).next_power_of_two() * lanes];
    for index in 0..reals {
        let lane = index / (32 * lanes) * lanes + index % lanes;
        sums[lane] = step(sums[lane], index);
    }
    while sums.len() > parts {
        sums = sums
            .chunks(2 * parts)
            .flat_map(|pair| (0..parts).map(|part| pair[part] + pair[parts + part]))
            .collect();
    }
    C64::new(sums[0].into(), sums.get(1).map_or(0.0, |&im| im.into()))
}

fn check_dot<T: Number, Sum: Number>(x: &[T], y: &[T], conjugate: bool, found: Sum, case: &str) {
    let sign = if conjugate { -1.0 } else { 1.0 };
    let [mut re, mut im] = [ExactSum::default(); 2];
    for (x, y) in x.iter().zip(y).map(|(x, y)| (x.wide(), y.wide())) {
        re.add_product(x.re, y.re);
        re.add_product(-sign * x.im, y.im);
        im.add_product(x.re, y.im);
        im.add_product(sign * x.im, y.re);
    }
    let (found, epsilon) = (found.wide(), Sum::Real::epsilon().into());
    assert!(
        re.admits(found.re, x.len(), epsilon) && im.admits(found.im, x.len(), epsilon),
        "dot is {found}: {case}"
    );

    let (xs, ys) = (T::reals(x), T::reals(y));
    let fma = |a: T::Real, sign: f64, b: T::Real, sum| {
        Sum::Real::new(sign * a.into(), 0.0).mul_add(Sum::Real::new(b.into(), 0.0), sum)
    };
    let model = in_documented_order::<T, Sum::Real>(x.len(), T::PARTS, |sum, k| match (T::PARTS, k % 2) {
        (1, _) => fma(xs[k], 1.0, ys[k], sum),
        (_, 0) => fma(xs[k + 1], -sign, ys[k + 1], fma(xs[k], 1.0, ys[k], sum)),
        _ => fma(xs[k], sign, ys[k - 1], fma(xs[k - 1], 1.0, ys[k], sum)),
    });
    assert_eq!(found, model, "dot's bits: {case}");
}

fn check_unary<T: Routines>(values: &[T], vector: &Vector<T>, to: Memory, case: &str) {
    let (n, reals, epsilon) = (values.len(), T::reals(values), T::Real::epsilon().into());
    let [mut magnitudes, mut squares] = [ExactSum::default(); 2];
    for &real in reals {
        magnitudes.add(real.abs().into());
        squares.add_product(real.into(), real.into());
    }

    let asum = vector.reduce(T::ASUM, to).into();
    assert!(magnitudes.admits(asum, n, epsilon), "asum is {asum}: {case}");
    assert_eq!(
        asum,
        in_documented_order::<T, T::Real>(n, 1, |sum, k| sum + reals[k].abs()).re,
        "asum's bits: {case}"
    );

    let nrm2 = vector.reduce(T::NRM2, to);
    assert!((nrm2.into() / squares.value().sqrt() - 1.0).abs() <= 4.0 * epsilon, "nrm2 is {nrm2:?}: {case}");
    let model = in_documented_order::<T, T::Real>(n, 1, |sum, k| reals[k].mul_add(reals[k], sum));
    assert_eq!(nrm2, T::Real::new(model.re, 0.0).sqrt(), "nrm2's bits: {case}");

    let sizes: Vec<_> = reals
        .chunks(T::PARTS)
        .map(|parts| parts.iter().fold(T::Real::zero(), |sum, part| sum + part.abs()))
        .collect();
    let first_largest = (0..n).fold(0, |best, index| if sizes[index] > sizes[best] { index } else { best });
    assert_eq!(vector.reduce(T::IAMAX, to), first_largest as i64, "iamax: {case}");
}

fn random_storage(rng: &mut Rng, increments: &[i64]) -> Storage {
    Storage {
        memory: Memory::random(rng),
        increment: increments[rng.usize(..increments.len())],
        shift: rng.usize(..8).saturating_sub(4),
    }
}

fn check_case<T: Routines>(queue: &Queue, rng: &mut Rng, n: usize, x_storage: Storage, y_storage: Storage) {
    let x: Vec<T> = random_vec(rng, n);
    let y = if y_storage.increment == 0 { vec![x[0]; n] } else { random_vec(rng, n) };
    let case = format!(
        "{} on {}, n = {n}, {x_storage:?}, {y_storage:?}",
        std::any::type_name::<T>(),
        queue.selector
    );
    let (stored_x, stored_y) = (Vector::new(queue, &x, x_storage), Vector::new(queue, &y, y_storage));
    check_unary(&x, &stored_x, Memory::random(rng), &case);
    check_dot(&x, &y, false, stored_x.dot(T::DOT, &stored_y, Memory::random(rng)), &case);
    check_dot(&y, &x, true, stored_y.dot(T::DOTC, &stored_x, Memory::random(rng)), &case);
}

/// Around the size of a row, a batch of rows, a leaf, a work-group and a thread's share, and one that a GPU
/// takes in packs.
fn lengths<T>(rng: &mut Rng) -> Vec<usize> {
    let edges = [512, 4 << 10, 16 << 10, 128 << 10, 512 << 10].map(|bytes| bytes / size_of::<T>());
    let near_edges = edges.into_iter().flat_map(|edge| [edge - 1, edge, edge + 1]);
    near_edges
        .chain(1..6)
        .chain((0..30).map(|_| (rng.f64() * 13.0).exp() as usize))
        .chain([(5 << 20) / size_of::<T>() + 3])
        .collect()
}

fn sweep<T: Routines>() {
    for queue in &queues() {
        let rng = &mut Rng::with_seed(size_of::<T>() as u64);
        for n in lengths::<T>(rng) {
            check_case::<T>(queue, rng, n, PLAIN, PLAIN);
            let (x_storage, y_storage) =
                (random_storage(rng, &[1, 1, 2, 7]), random_storage(rng, &[1, 1, -1, 0, 3, -2]));
            check_case::<T>(queue, rng, n, x_storage, y_storage);
        }
    }
}

#[test]
fn single() {
    sweep::<f32>();
}

#[test]
fn double() {
    sweep::<f64>();
}

#[test]
fn single_complex() {
    sweep::<C32>();
}

#[test]
fn double_complex() {
    sweep::<C64>();
}

/// The CPU aligns its loads, which must move no element to another lane.
#[test]
fn every_offset_within_a_cache_line() {
    fn check<T: Routines>(queue: &Queue) {
        let rng = &mut Rng::with_seed(5);
        for shift in 0..16 {
            let n = rng.usize(4 << 10..40 << 10) / size_of::<T>();
            check_case::<T>(queue, rng, n, Storage { shift, ..PLAIN }, Storage { shift: shift / 2, ..PLAIN });
        }
    }
    for queue in queues().iter().filter(|queue| is_native(queue)) {
        check::<f32>(queue);
        check::<f64>(queue);
        check::<C32>(queue);
        check::<C64>(queue);
    }
}

#[test]
fn dsdot_sums_in_double() {
    for queue in &queues() {
        let rng = &mut Rng::with_seed(1);
        for n in lengths::<f32>(rng) {
            let (x, y) = (random_vec::<f32>(rng, n), random_vec(rng, n));
            let [stored_x, stored_y] =
                [&x, &y].map(|values| Vector::new(queue, values, random_storage(rng, &[1, 1, 1, -2])));
            check_dot(
                &x,
                &y,
                false,
                stored_x.dot(qlin_dsdot, &stored_y, Memory::random(rng)),
                &format!("n = {n}"),
            );
        }
    }
}

/// Longer than the staging ring, and deep enough for a second launch of `fold_partials`.
#[test]
fn vectors_that_stream_in_chunks() {
    for queue in &queues() {
        let rng = &mut Rng::with_seed(2);
        let [device, pinned, ordinary] = Memory::ALL.map(|memory| Storage { memory, ..PLAIN });
        for (x_storage, y_storage) in
            [(device, device), (pinned, device), (ordinary, Storage { increment: -1, ..pinned })]
        {
            check_case::<f64>(queue, rng, 8_500_003, x_storage, y_storage);
        }
    }
}

/// Enough work-groups for two levels in one launch. An increment of 0 needs no memory for them.
#[test]
fn every_leaf_of_a_long_vector_counts_once() {
    const N: i64 = 35_000_001;
    for queue in &queues() {
        let (one, sum) =
            (Array::new(queue, Memory::Device, &[1.0_f32]), Array::blank(queue, Memory::Device, 1));
        ok(unsafe { qlin_dsdot(queue.raw, N, one.ptr(), 0, one.ptr(), 0, sum.ptr(), null()) });
        assert_eq!(sum.read(), [N as f64], "{}", queue.selector);
    }
}

/// Scaling by a power of two is exact, so the rescaled sums must give the plain sum's bits.
#[test]
fn nrm2_keeps_its_bits_at_extreme_scales() {
    fn check<T: Routines + Real>(queue: &Queue, exponents: [i32; 2]) {
        let values: Vec<f64> =
            random_vec::<T>(&mut Rng::with_seed(3), 50_001).into_iter().map(|value| value.into()).collect();
        let norm = |scale: f64| -> f64 {
            let scaled: Vec<_> = values.iter().map(|value| <T as Number>::new(value * scale, 0.0)).collect();
            Vector::new(queue, &scaled, PLAIN).reduce(T::NRM2, Memory::Device).into()
        };
        for scale in exponents.map(|exponent| 2_f64.powi(exponent)) {
            assert_eq!(norm(scale), norm(1.0) * scale, "{}", queue.selector);
        }
    }
    for queue in &queues() {
        check::<f32>(queue, [-90, 110]);
        check::<f64>(queue, [-900, 1000]);
    }
}
