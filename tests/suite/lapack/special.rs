//! Tied, singular, badly scaled and non-finite matrices, each among good ones.

use super::matrix::{ONE, ZERO, times_power_of_two};
use super::samples::*;
use super::*;

/// Powers of two that make small integers subnormal, tiny, plain and huge. All are even.
fn exponents<T: Element>() -> [i32; 4] {
    if T::IS_DOUBLE { [-1040, -900, 0, 1000] } else { [-140, -100, 0, 110] }
}

pub fn exact_lu<T: Element>(runner: &mut Runner, n: usize) {
    let rng = &mut runner.rng;
    let kinds = [tied::<T>, singular::<T>, tied::<T>];
    let plain: Vec<_> = (0..24)
        .map(|index| kinds[index % 3](rng, n))
        .chain([Matrix::identity(n).map(|_, _, _| ZERO)])
        .collect();
    let exponent = |index: usize| exponents::<T>()[index % 4];
    let a: Vec<_> = plain.iter().enumerate().map(|(index, a)| a.scaled(exponent(index))).collect();
    let expected: Vec<_> = (plain.iter().map(reference::getrf::<T>).enumerate())
        .map(|(index, lu)| {
            let scale_upper =
                |i, j, value| if i <= j { times_power_of_two(value, exponent(index)) } else { value };
            Lu { factors: lu.factors.map(scale_upper), ..lu }
        })
        .collect();
    let x: Vec<_> = a.iter().map(|_| units::<T>(rng, n, 1)).collect();
    let b: Vec<_> = a.iter().zip(&x).map(|(a, x)| a.times(x)).collect();
    let adjoint_b: Vec<_> = a.iter().zip(&x).map(|(a, x)| a.adjoint().times(x)).collect();

    let lu = runner.getrf::<T>(&a);
    let (fused, fused_x) = runner.gesv::<T>(&a, &b, true);
    let plain_x = runner.getrs::<T>(QLIN_NO_TRANS, &expected, &b);
    let adjoint_x = runner.getrs::<T>(QLIN_CONJ_TRANS, &expected, &adjoint_b);
    let (inverses, inverse_info) = runner.getri::<T>(&expected);
    let determinants = runner.gedet::<T>(&expected);
    for (index, expected) in expected.iter().enumerate() {
        let case = format!("matrix {index} of order {n}, before {}", runner.last_call);
        assert_eq!(expected.info > 0, index % 3 == 1 || index == 24);
        for found in [&lu[index], &fused[index]] {
            assert_eq!((&found.ipiv, found.info), (&expected.ipiv, expected.info), "{case}");
            assert!(found.factors == expected.factors, "factors of {case}");
        }
        assert_eq!(inverse_info[index], expected.info, "getri of {case}");
        if expected.info > 0 {
            assert!(fused_x[index].is_all_nan() && inverses[index].is_all_nan(), "{case}");
            assert_eq!(determinants[index], (ZERO, f64::NEG_INFINITY), "{case}");
            continue;
        }
        for (routine, found) in [("gesv", &fused_x), ("getrs", &plain_x), ("adjoint getrs", &adjoint_x)] {
            assert!(found[index] == x[index], "{routine} of {case}");
        }
        checks::determinants::<T>(runner, std::slice::from_ref(expected), &determinants[index..]);
        // The inverse of a subnormal matrix overflows.
        if index % 4 != 0 {
            assert!(inverses[index].times(&a[index]) == Matrix::identity(n), "getri of {case}");
        }
    }
}

#[test]
fn ties_and_zero_pivots_are_the_references_at_any_scale() {
    for_each_case(shared_cases, typed!(exact_lu));
}

pub fn scaled_lu<T: Element>(runner: &mut Runner, n: usize) {
    let [_, tiny, _, huge] = exponents::<T>();
    let rng = &mut runner.rng;
    let (plain, b) = (random_batch::<T>(rng, n, n, 6), random_batch::<T>(rng, n, 1, 6));
    let spread: Vec<_> = (0..n).map(|_| rng.i32(tiny / 3..=-tiny / 3)).collect();
    let by_row = |a: &Matrix| a.map(|i, _, value| times_power_of_two(value, spread[i]));
    let by_column = |a: &Matrix| a.map(|_, j, value| times_power_of_two(value, spread[j]));
    let scale = |all: &[Matrix], second: Matrix| {
        let scaled = [
            all[0].clone(),
            second,
            by_row(&all[2]),
            all[3].scaled(tiny),
            all[4].scaled(huge),
            all[5].clone(),
        ];
        scaled.map(|matrix| matrix.rounded::<T>())
    };
    let (a, b) = (scale(&plain, by_column(&plain[1])), scale(&b, b[1].clone()));
    let (lu, x) = runner.gesv::<T>(&a, &b, true);
    checks::lu::<T>(runner, &a, &lu);
    checks::solutions::<T>(runner, &a, &x, &b);
    let determinants = runner.gedet::<T>(&lu);
    checks::determinants::<T>(runner, &lu, &determinants);
}

#[test]
fn badly_scaled_lu() {
    for_each_case(shared_cases, typed!(scaled_lu));
}

pub fn non_finite_lu<T: Element>(runner: &mut Runner, n: usize) {
    let rng = &mut runner.rng;
    let (mut a, b) = (random_batch::<T>(rng, n, n, 17), random_batch::<T>(rng, n, 1, 17));
    let places = [(0, 0), (n - 1, 0), (n - 1, n - 1), (rng.usize(..n), rng.usize(..n))];
    for (index, a) in a.iter_mut().skip(1).step_by(2).enumerate() {
        a[places[index % 4]].re = if index < 4 { f64::NAN } else { f64::NEG_INFINITY };
    }
    a[7] = a[7].map(|_, _, _| f64::NAN.into());
    let lu = runner.getrf::<T>(&a);
    let (fused, x) = runner.gesv::<T>(&a, &b, true);
    let (inverses, _) = runner.getri::<T>(&lu);
    let determinants = runner.gedet::<T>(&lu);
    for index in 0..a.len() {
        let (case, one) =
            (format!("matrix {index} of order {n}, before {}", runner.last_call), index..=index);
        for found in [&lu[index], &fused[index]] {
            checks::pivots_in_range(runner, found);
            assert_eq!(found.info, 0, "{case}");
            assert_eq!(found.factors.norm().is_finite(), index % 2 == 0, "{case}");
        }
        if a[index].has_nan() {
            assert!(
                x[index].has_nan() && inverses[index].has_nan() && determinants[index].1.is_nan(),
                "{case}"
            );
        } else if index % 2 == 0 {
            checks::lu::<T>(runner, &a[one.clone()], &lu[one.clone()]);
            checks::solutions::<T>(runner, &a[one.clone()], &x[one.clone()], &b[one.clone()]);
            checks::inverses::<T>(runner, &a[one.clone()], &inverses[one]);
        }
    }
}

#[test]
fn nan_and_infinity_stay_in_their_matrices() {
    for_each_case(shared_cases, typed!(non_finite_lu));
}

pub fn pivot_ranking<T: Element>(runner: &mut Runner, n: usize) {
    let largest = if T::IS_DOUBLE { f64::MAX } else { f32::MAX.into() };
    let (nan, sum_overflows) = (C64::from(f64::NAN), C64::new(largest, largest) * 0.75);
    let first_columns = [
        ([ONE * 4.0, nan], n),
        ([nan, ONE * f64::INFINITY], 1),
        ([nan, -nan], 1),
        ([ONE * -6.0, ONE * 6.0], 1),
        ([ONE, ONE * (1.0 + 2.0 * T::EPSILON)], n),
        ([ONE * 5.0, C64::new(3.0, -3.0)], if T::PARTS == 2 { n } else { 1 }),
        ([sum_overflows * 0.75, sum_overflows], n),
    ];
    let with_ends = |[top, bottom]: [C64; 2]| {
        let mut a = Matrix::identity(n);
        (a[(0, 0)], a[(n - 1, 0)]) = (top, bottom);
        a
    };
    let lu = runner.getrf::<T>(&first_columns.map(|(ends, _)| with_ends(ends)));
    let found: Vec<_> = lu.iter().map(|lu| lu.ipiv[0] as usize).collect();
    assert_eq!(found, first_columns.map(|(_, pivot)| pivot), "{}", runner.last_call);
}

#[test]
fn pivots_rank_as_in_iamax() {
    for_each_case(shared_cases, typed!(pivot_ranking));
}

pub fn exact_cholesky<T: Element>(runner: &mut Runner, n: usize) {
    let rng = &mut runner.rng;
    let factors = exponents::<T>().map(|exponent| exact_factor::<T>(rng, n).scaled(exponent / 2));
    let a = factors.each_ref().map(|factor| factor.times(&factor.adjoint()));
    let x = a.each_ref().map(|_| units::<T>(rng, n, 1));
    let b: Vec<_> = a.iter().zip(&x).map(|(a, x)| a.times(x)).collect();
    let expected = factors.map(|factor| Cholesky { factor, info: 0 });
    assert!(runner.potrf::<T>(&a) == expected, "order {n}: {}", runner.last_call);
    assert!(runner.potrs::<T>(&expected, &b) == x, "order {n}: {}", runner.last_call);
    assert!(runner.posv::<T>(&a, &b) == (expected.to_vec(), x.to_vec()), "order {n}: {}", runner.last_call);
}

#[test]
fn cholesky_is_exact_at_any_scale() {
    for_each_case(shared_cases, typed!(exact_cholesky));
}

pub fn indefinite<T: Element>(runner: &mut Runner, n: usize) {
    let rng = &mut runner.rng;
    let mut a = Vec::new();
    for k in [0, rng.usize(..n), n - 1] {
        let (mut semidefinite, column) = (exact_factor::<T>(rng, n), rng.usize(..=k));
        semidefinite[(k, k)] = ZERO;
        a.extend([positive_definite::<T>(rng, n), semidefinite.times(&semidefinite.adjoint())]);
        for (place, value) in [((k, k), -1.0), ((k, column), f64::NAN), ((k, column), f64::NEG_INFINITY)] {
            a.push(positive_definite::<T>(rng, n));
            a.last_mut().unwrap()[place] = value.into();
        }
    }
    let b = random_batch::<T>(rng, n, 1, a.len());
    let factored = runner.potrf::<T>(&a);
    checks::cholesky::<T>(runner, &a, &factored);
    let (fused, x) = runner.posv::<T>(&a, &b);
    checks::cholesky::<T>(runner, &a, &fused);
    for index in 0..a.len() {
        if index % 5 == 0 {
            checks::solutions::<T>(runner, &a[index..=index], &x[index..=index], &b[index..=index]);
        } else {
            assert!(fused[index].info > 0 && x[index].is_all_nan(), "matrix {index}: {}", runner.last_call);
        }
    }
}

#[test]
fn cholesky_fails_where_the_reference_does() {
    for_each_case(shared_cases, typed!(indefinite));
}

#[test]
fn known_answers() {
    for queue in &queues() {
        let runner = &mut Runner::new(queue, QLIN_ROW_MAJOR, 0);
        let a = [
            [[2.0, 0.0], [0.0, 2.0]],
            [[1.0, 2.0], [2.0, 4.0]],
            [[1.0, 0.0], [0.0, 4.0]],
            [[4.0, 1.0], [2.0, 3.0]],
        ];
        let (mut a, mut b) = (a.map(|a| Matrix::from_rows(&a)), vec![Matrix::from_rows(&[[5.0], [5.0]]); 4]);
        (a[3], b[3]) = (a[3].scaled(-1040), b[3].scaled(-1040));
        let (lu, x) = runner.gesv::<f64>(&a, &b, true);
        assert_eq!(lu.iter().map(|lu| lu.info).collect::<Vec<_>>(), [0, 2, 0, 0]);
        assert!(x[1].is_all_nan());
        for (index, expected) in [(0, [[2.5], [2.5]]), (2, [[5.0], [1.25]]), (3, [[1.0], [1.0]])] {
            assert_eq!(x[index], Matrix::from_rows(&expected), "on {}", queue.selector);
        }
    }
}

#[test]
fn an_infinite_complex_pivot_divides_to_zero_and_leaves_a_singular_matrix_singular() {
    let [zero, one, huge] = [0.0, 1.0, f64::INFINITY].map(C64::from);
    for queue in &queues() {
        let (mut a, mut ipiv, mut sign, mut log_abs) = ([huge, one, one, one], [0; 2], one, 0.0);
        let layout = || pass(QLIN_COL_MAJOR as i32);
        ok(unsafe {
            qlin_zgetrf(queue.raw, layout(), 2, 2, a.as_mut_ptr(), 2, ipiv.as_mut_ptr(), null_mut(), null())
        });
        assert_eq!((a, ipiv), ([huge, zero, one, one], [1, 2]), "{}", queue.selector);
        a[3] = zero;
        ok(unsafe {
            qlin_zgedet(queue.raw, layout(), 2, a.as_ptr(), 2, ipiv.as_ptr(), &mut sign, &mut log_abs, null())
        });
        assert_eq!((sign, log_abs), (zero, f64::NEG_INFINITY), "{}", queue.selector);
    }
}
