//! Inputs whose answers are known, special values among them.

use super::*;
use num_traits::Float;

const NAN: f64 = f64::NAN;
const INF: f64 = f64::INFINITY;

fn of<T: Number>(reals: &[f64]) -> Vec<T> {
    reals.iter().map(|&re| T::new(re, 0.0)).collect()
}

#[track_caller]
fn reduce<T: Number, Out: Copy>(queue: &Queue, routine: Unary<T, Out>, values: &[T]) -> Out {
    Vector::new(queue, values, PLAIN).reduce(routine, Memory::Ordinary)
}

#[track_caller]
fn dot<T: Number, Out: Copy>(queue: &Queue, routine: Binary<T, Out>, x: &[T], y: &[T]) -> Out {
    Vector::new(queue, x, PLAIN).dot(routine, &Vector::new(queue, y, PLAIN), Memory::Ordinary)
}

fn iamax_order<T: Routines>(queue: &Queue) {
    let cases: [(&[f64], i64); 8] = [
        (&[4.0, NAN, 7.0], 1),
        (&[2.0, -6.0, 1.0, 6.0], 1),
        (&[0.0, 0.0, 0.0], 0),
        (&[-0.0, 0.0], 0),
        (&[1.0, -INF, INF], 1),
        (&[INF, 1.0, -NAN, NAN], 2),
        (&[0.0, 1e-44], 1),
        (&[], -1),
    ];
    for (values, expected) in cases {
        assert_eq!(reduce(queue, T::IAMAX, &of::<T>(values)), expected, "{values:?} on {}", queue.selector);
    }
    // Ties and NaNs in different lanes, leaves, groups and threads.
    let mut long = vec![T::new(0.5, 0.25); 700_001];
    let loud_nan = f64::from_bits(u64::MAX);
    for (index, value) in
        [(700_000, 3.0), (400_000, -3.0), (4097, 3.0), (4096, 3.0), (650_000, loud_nan), (77, NAN)]
    {
        long[index] = T::new(value, 0.0);
        assert_eq!(reduce(queue, T::IAMAX, &long), index as i64, "{}", queue.selector);
    }
}

#[test]
fn iamax_takes_the_first_nan_then_the_first_largest() {
    for queue in &queues() {
        iamax_order::<f32>(queue);
        iamax_order::<f64>(queue);
        iamax_order::<C32>(queue);
        iamax_order::<C64>(queue);
    }
}

#[test]
fn complex_iamax_ranks_sums_that_overflow() {
    fn check<T: Routines>(queue: &Queue, routine: Unary<T, i64>) {
        let max: f64 = T::Real::max_value().into();
        let rank = |values: &[(f64, f64)]| {
            reduce(queue, routine, &values.iter().map(|&(re, im)| T::new(re, im)).collect::<Vec<_>>())
        };
        assert_eq!(rank(&[(3.0, 0.0), (2.0, -2.0)]), 1);
        assert_eq!(rank(&[(0.6 * max, 0.6 * max), (0.9 * max, 0.9 * max)]), 1);
        assert_eq!(rank(&[(max, 0.0), (-0.6 * max, 0.6 * max), (0.6 * max, 0.6 * max)]), 1);
        assert_eq!(rank(&[(max, max), (0.0, INF), (INF, INF)]), 1);
        assert_eq!(rank(&[(INF, INF), (INF, NAN), (NAN, 0.0)]), 1);
    }
    for queue in &queues() {
        check(queue, qlin_icamax);
        check(queue, qlin_izamax);
        check(queue, qlin_idamax_z);
    }
}

fn nrm2_scales<T: Routines>(queue: &Queue) {
    let norm = |values: &[f64]| reduce(queue, T::NRM2, &of::<T>(values)).into();
    let least: f64 = (T::Real::min_positive_value() * T::Real::epsilon()).into();
    let max: f64 = T::Real::max_value().into();
    let mut scale = least;
    while scale < max / 8.0 {
        assert_eq!(norm(&[3.0 * scale, -4.0 * scale]), 5.0 * scale, "{}", queue.selector);
        scale *= if size_of::<T::Real>() == 4 { 4.0 } else { 1024.0 };
    }
    assert_eq!(norm(&[least]), least);
    assert_eq!(norm(&[least, max, 1.0]), max);
    assert_eq!(norm(&vec![least; 1 << 16]), least * 256.0);
    assert_eq!(norm(&[max, max]), INF);
    assert_eq!(norm(&[1.0, -INF, INF]), INF);
    assert!(norm(&[1.0, NAN]).is_nan());
    assert_eq!(norm(&[-0.0, 0.0]).to_bits(), 0);
}

#[test]
fn nrm2_neither_overflows_nor_underflows() {
    for queue in &queues() {
        nrm2_scales::<f32>(queue);
        nrm2_scales::<f64>(queue);
        nrm2_scales::<C32>(queue);
        nrm2_scales::<C64>(queue);
        for scale in [1e25_f32, 1e-30] {
            let found = reduce(queue, qlin_snrm2, &[3.0 * scale, 4.0 * scale]);
            assert!((found / (5.0 * scale) - 1.0).abs() <= 2.0 * f32::EPSILON);
        }
    }
}

#[test]
fn dot_follows_blas_increments() {
    for queue in &queues() {
        for memory in Memory::ALL {
            let (x, y) = (
                Array::new(queue, memory, &[1.0, 2.0, 3.0]),
                Array::new(queue, memory, &[10.0, 100.0, 1000.0]),
            );
            let cases = [
                (3, 1, 1, 3210.0),
                (3, -1, 1, 1230.0),
                (3, 0, 1, 1110.0),
                (3, -1, -1, 3210.0),
                (2, -2, 1, 130.0),
                (1, i64::MIN, i64::MAX, 10.0),
            ];
            for (n, incx, incy, expected) in cases {
                assert_eq!(
                    fetch(|result| unsafe {
                        qlin_sdot(queue.raw, n, x.ptr(), incx, y.ptr(), incy, result, null())
                    }),
                    expected
                );
            }
        }
    }
}

#[test]
fn dot_special_cases() {
    for queue in &queues() {
        let (x, y) = ([C64::new(1.0, 2.0)], [C64::new(3.0, 1.0)]);
        assert_eq!(dot(queue, qlin_zdotu, &x, &y), C64::new(1.0, 7.0));
        assert_eq!(dot(queue, qlin_zdotc, &x, &y), C64::new(5.0, -5.0));
        assert_eq!(dot(queue, qlin_dsdot, &[1e30, 1.0, -1e30], &[1e30, 0.0, 1e30]), 0.0);
        assert_eq!(dot(queue, qlin_dsdot, &[16_777_216.0, 1.0], &[1.0, 1.0]), 16_777_217.0);
        assert_eq!(dot(queue, qlin_sdot, &[1e-20], &[1e-20]), 1e-20 * 1e-20, "denormals");
        assert_eq!(dot(queue, qlin_sdot, &[-1e-30; 4096], &[1e-30; 4096]).to_bits(), 0, "zero is +0");
        assert!(dot(queue, qlin_ddot, &[INF, 1.0], &[0.0, 1.0]).is_nan());
        assert_eq!(dot(queue, qlin_ddot, &[INF, 1.0], &[-1.0, 1.0]), -INF);
        assert_eq!(reduce(queue, qlin_dzasum, &[C64::new(-3.0, 4.0)]), 7.0);
    }
}

#[test]
fn the_harmonic_sum_has_one_bit_pattern() {
    let terms: Vec<f32> = (1..=1001).map(|k| 1.0 / k as f32).collect();
    let mut seen = Vec::new();
    for queue in &queues() {
        for (increment, shift) in [(1, 0), (1, 1), (1, 3), (2, 0), (-3, 2)] {
            let x = Vector::new(queue, &terms, Storage { increment, shift, ..PLAIN });
            seen.push(x.dot(qlin_sdot, &Vector::new(queue, &[1.0; 1001], PLAIN), Memory::Device));
        }
    }
    assert!(seen.iter().all(|&sum| sum == seen[0]) && (seen[0] - 7.486_47).abs() < 2e-6, "{seen:?}");
}

#[test]
fn an_empty_vector_may_be_null_and_still_gives_a_result() {
    for queue in &queues() {
        for memory in Memory::ALL {
            let (sum, index) = (Array::blank(queue, memory, 1), Array::new(queue, memory, &[5]));
            ok(unsafe { qlin_zdotc(queue.raw, 0, null(), 1, null(), 1, sum.ptr(), null()) });
            ok(unsafe { qlin_isamax(queue.raw, 0, null(), 1, index.ptr(), null()) });
            assert_eq!((sum.read()[0], index.read()[0]), (C64::new(0.0, 0.0), -1));
            for routine in [qlin_sasum, qlin_snrm2] {
                let result = Array::blank(queue, memory, 1);
                ok(unsafe { routine(queue.raw, 0, null(), 1, result.ptr(), null()) });
                assert_eq!(result.read()[0].to_bits(), 0);
            }
        }
    }
}

#[test]
fn an_index_beyond_31_bits() {
    // Untouched zeros take no memory.
    let mut x = vec![0.0_f32; (1 << 31) + 9];
    x[(1 << 31) + 5] = 1.0;
    for queue in &queues() {
        assert_eq!(
            fetch(|index| unsafe { qlin_isamax(queue.raw, x.len() as i64, x.as_ptr(), 1, index, null()) }),
            2_147_483_653
        );
    }
}
