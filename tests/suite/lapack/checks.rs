//! The residual ratios of LAPACK's own tests, for the results of a runner's last call.

use super::matrix::{ONE, ZERO};
use super::*;

/// As in LAPACK's test input files.
const MAX_RATIO: f64 = 30.0;

#[track_caller]
fn check_ratio<T: Element>(runner: &Runner, (index, a): (usize, &Matrix), residual: f64, scale: f64) {
    let ratio = if residual == 0.0 { 0.0 } else { residual / scale / T::EPSILON };
    let Matrix { rows, columns, .. } = a;
    assert!(ratio < MAX_RATIO, "ratio {ratio} for matrix {index}, {rows} x {columns}: {}", runner.last_call);
}

#[track_caller]
pub fn pivots_in_range(runner: &Runner, lu: &Lu) {
    let is_in_range = |(k, &pivot): (usize, &i64)| pivot > k as i64 && pivot <= lu.factors.rows as i64;
    assert!(lu.ipiv.iter().enumerate().all(is_in_range), "pivots {:?}: {}", lu.ipiv, runner.last_call);
}

/// The pivots are the reference's, unless rounding decided between two rows.
#[track_caller]
pub fn lu<T: Element>(runner: &Runner, a: &[Matrix], found: &[Lu]) {
    assert_eq!(a.len(), found.len());
    for (index, (a, found)) in a.iter().zip(found).enumerate() {
        let case = format!("matrix {index}, {} x {}: {}", a.rows, a.columns, runner.last_call);
        let (Lu { factors, ipiv, info }, expected) = (found, reference::getrf::<T>(a));
        pivots_in_range(runner, found);
        assert_eq!(*info, expected.info, "info of {case}");
        if let Some(k) = (0..ipiv.len()).find(|&k| ipiv[k] != expected.ipiv[k]) {
            let (ours, theirs) = (factors[(k, k)].l1_norm(), expected.factors[(k, k)].l1_norm());
            assert!((ours - theirs).abs() <= T::EPSILON.sqrt() * theirs, "pivot {k} of {case}");
        }
        let below = |i, j| if i == j { ONE } else { factors[(i, j)] };
        let lower = Matrix::from_fn(a.rows, ipiv.len(), |i, j| if i >= j { below(i, j) } else { ZERO });
        let upper =
            Matrix::from_fn(ipiv.len(), a.columns, |i, j| if i <= j { factors[(i, j)] } else { ZERO });
        let mut swapped = a.clone();
        ipiv.iter().enumerate().for_each(|(k, &pivot)| swapped.swap_rows(k, pivot as usize - 1));
        let residual = lower.times(&upper).minus(&swapped).norm();
        check_ratio::<T>(runner, (index, a), residual, a.columns as f64 * a.norm());
    }
}

/// One `a` serves every `b`.
#[track_caller]
pub fn solutions<T: Element>(runner: &Runner, a: &[Matrix], x: &[Matrix], b: &[Matrix]) {
    assert_eq!(x.len(), b.len());
    for (index, ((a, x), b)) in a.iter().cycle().zip(x).zip(b).enumerate() {
        let (residuals, norm) = (a.times(x).minus(b), a.norm());
        for (residual, size) in residuals.column_norms().zip(x.column_norms()) {
            check_ratio::<T>(runner, (index, a), residual, norm * size);
        }
    }
}

/// A stable inversion promises a small residual on one side only.
#[track_caller]
pub fn inverses<T: Element>(runner: &Runner, a: &[Matrix], inverses: &[Matrix]) {
    for (index, (a, inverse)) in a.iter().zip(inverses).enumerate() {
        let residual = |product: Matrix| product.minus(&Matrix::identity(a.rows)).norm();
        let residual = residual(inverse.times(a)).min(residual(a.times(inverse)));
        check_ratio::<T>(runner, (index, a), residual, a.rows as f64 * (a.norm() * inverse.norm()));
    }
}

#[track_caller]
pub fn determinants<T: Element>(runner: &Runner, lu: &[Lu], found: &[(C64, f64)]) {
    for (index, (Lu { factors, ipiv, .. }, &(sign, log_abs))) in lu.iter().zip(found).enumerate() {
        let (mut expected_sign, mut expected_log) = (ONE, ExactSum::default());
        for (k, &pivot) in ipiv.iter().enumerate() {
            let value = factors[(k, k)];
            expected_sign *= value / value.norm() * if pivot == k as i64 + 1 { 1.0 } else { -1.0 };
            expected_log.add(value.norm().ln());
        }
        let n = ipiv.len() as f64;
        check_ratio::<T>(runner, (index, factors), (sign - expected_sign).norm(), n * (T::PARTS - 1) as f64);
        let log_error = (log_abs - expected_log.value()).abs();
        check_ratio::<T>(runner, (index, factors), log_error, n + expected_log.magnitude);
    }
}

/// `info` is the reference's, and the leading block before a failure is factored.
#[track_caller]
pub fn cholesky<T: Element>(runner: &Runner, a: &[Matrix], found: &[Cholesky]) {
    assert_eq!(a.len(), found.len());
    for (index, (a, Cholesky { factor, info })) in a.iter().zip(found).enumerate() {
        let case = format!("matrix {index} of order {}: {}", a.rows, runner.last_call);
        assert_eq!(*info, reference::potrf_info::<T>(a), "info of {case}");
        let n = if *info == 0 { a.rows } else { *info as usize - 1 };
        if n > 0 {
            let (a, factor) = (a.leading(n, n), factor.leading(n, n));
            assert!(
                (0..n).all(|k| factor[(k, k)].re > 0.0 && factor[(k, k)].im == 0.0),
                "diagonal of {case}"
            );
            let residual = factor.times(&factor.adjoint()).minus(&a).norm();
            check_ratio::<T>(runner, (index, &a), residual, n as f64 * a.norm());
        }
    }
}
