//! Errors in the data: bad pivots, and failed matrices without `info`.

use super::matrix::ZERO;
use super::samples::*;
use super::*;

pub fn bad_pivots<T: Element>(runner: &mut Runner, n: usize) {
    let (a, b) = (random_batch::<T>(&mut runner.rng, n, n, 11), random_batch::<T>(&mut runner.rng, n, 1, 11));
    let mut lu: Vec<_> = a.iter().map(reference::getrf::<T>).collect();
    // SciPy's pivots count from 0. The third is right in its low 32 bits.
    let spoiled = [(2, 0, 0), (3, n - 1, n as i64 + 1), (5, n / 2, (1 << 32) + n as i64), (10, 1, i64::MIN)];
    for (matrix, step, pivot) in spoiled {
        lu[matrix].ipiv[step] = pivot;
    }
    let error = (QLIN_ERROR_INDEX_OUT_OF_RANGE, "ipiv of matrix 2 ");
    let x = runner.expect(error.0, error.1).getrs::<T>(QLIN_NO_TRANS, &lu, &b);
    let transposed_x = runner.expect(error.0, error.1).getrs::<T>(QLIN_TRANS, &lu, &b);
    let (inverses, info) = runner.expect(error.0, error.1).getri::<T>(&lu);
    let determinants = runner.expect(error.0, error.1).gedet::<T>(&lu);
    for k in 0..a.len() {
        let case = format!("matrix {k} of order {n}, before {}", runner.last_call);
        if spoiled.iter().any(|&(matrix, ..)| matrix == k) {
            assert!(x[k] == b[k] && transposed_x[k] == b[k], "{case}");
            assert!(inverses[k] == lu[k].factors && info[k] == -1, "{case}");
            assert!(determinants[k].0.is_nan() && determinants[k].1.is_nan(), "{case}");
        } else {
            assert_eq!(info[k], 0, "{case}");
            checks::solutions::<T>(runner, &a[k..=k], &x[k..=k], &b[k..=k]);
            checks::inverses::<T>(runner, &a[k..=k], &inverses[k..=k]);
            checks::determinants::<T>(runner, &lu[k..=k], &determinants[k..=k]);
        }
    }
}

#[test]
fn bad_pivots_leave_their_matrix_untouched() {
    for_each_case(shared_cases, typed!(bad_pivots));
}

pub fn backward_pivots<T: Element>(runner: &mut Runner, n: usize) {
    let rng = &mut runner.rng;
    let b = random_batch::<T>(rng, n, 1, 9);
    let any_pivots = |_| (0..n).map(|_| rng.i64(1..=n as i64)).collect();
    let lu: Vec<_> =
        (0..9).map(any_pivots).map(|ipiv| Lu { factors: Matrix::identity(n), ipiv, info: 0 }).collect();
    let (x, (inverses, _)) = (runner.getrs::<T>(QLIN_NO_TRANS, &lu, &b), runner.getri::<T>(&lu));
    assert!(runner.getrs::<T>(QLIN_TRANS, &lu, &x) == b, "order {n}: {}", runner.last_call);
    for (k, lu) in lu.iter().enumerate() {
        let mut swaps = Matrix::identity(n);
        lu.ipiv.iter().enumerate().for_each(|(step, &pivot)| swaps.swap_rows(step, pivot as usize - 1));
        assert!(x[k] == swaps.times(&b[k]) && inverses[k] == swaps, "order {n}, before {}", runner.last_call);
    }
}

/// getrf never swaps with an earlier row, but such a pivot is in range.
#[test]
fn any_pivots_in_range_are_row_swaps() {
    for_each_case(shared_cases, typed!(backward_pivots));
}

pub fn without_info<T: Element>(runner: &mut Runner, n: usize) {
    runner.passes_info = false;
    let (mut a, b) =
        (positive_definite_batch::<T>(&mut runner.rng, n, 21), random_batch::<T>(&mut runner.rng, n, 1, 21));
    let (_, x) = runner.gesv::<T>(&a, &b, false);
    checks::solutions::<T>(runner, &a, &x, &b);
    for k in [9, 10, 20] {
        a[k] = a[k].map(|i, j, value| if i == n - 1 || j == n - 1 { ZERO } else { value });
    }
    let (singular, indefinite) = ("matrix 9 is singular", "matrix 9 is not positive definite");
    let lu = runner.expect(QLIN_ERROR_NUMERICAL, singular).getrf::<T>(&a);
    let (inverses, _) = runner.expect(QLIN_ERROR_NUMERICAL, singular).getri::<T>(&lu);
    checks::inverses::<T>(runner, &a[11..20], &inverses[11..20]);
    runner.expect(QLIN_ERROR_NUMERICAL, indefinite).potrf::<T>(&a);
    let (_, general_x) = runner.expect(QLIN_ERROR_NUMERICAL, singular).gesv::<T>(&a, &b, false);
    let (_, hermitian_x) = runner.expect(QLIN_ERROR_NUMERICAL, indefinite).posv::<T>(&a, &b);
    for x in [general_x, hermitian_x] {
        assert!([9, 10, 20].iter().all(|&k| x[k].is_all_nan()), "order {n}: {}", runner.last_call);
        checks::solutions::<T>(runner, &a[11..20], &x[11..20], &b[11..20]);
    }
}

#[test]
fn without_info_the_first_failure_is_an_error() {
    for_each_case(shared_cases, typed!(without_info));
}

#[test]
fn errors_on_device_memory_are_deferred() {
    let layout = || pass(QLIN_COL_MAJOR as i32);
    for queue in queues().iter().filter(|queue| !is_native(queue)) {
        let (q, mut event) = (queue.raw, null_mut());
        let zeros = Array::new(queue, Memory::Device, &[0.0; 9]);
        let (ipiv, later) =
            (Array::blank(queue, Memory::Device, 3), Array::new(queue, Memory::Device, &[1_u8]));
        let factor =
            |deps| unsafe { qlin_dgetrf(q, layout(), 3, 3, zeros.ptr(), 3, ipiv.ptr(), null_mut(), deps) };
        let message = "qlin_dgetrf failed: matrix 0 is singular";

        ok(factor(null()));
        ok(unsafe { qlin_memset(q, later.ptr().cast(), 2, 1, null()) });
        fails(unsafe { qlin_queue_wait(q) }, QLIN_ERROR_NUMERICAL, message);
        assert_eq!((later.read(), ipiv.read()), (vec![2], vec![1, 2, 3]));

        ok(factor(null()));
        let mut copy = [7; 3];
        let status = unsafe { qlin_memcpy(q, copy.as_mut_ptr().cast(), ipiv.ptr().cast(), 24, null()) };
        fails(status, QLIN_ERROR_NUMERICAL, message);
        assert_eq!(copy, [7_i64; 3]);

        ok(factor(&deps(&[], &mut event)));
        for _ in 0..2 {
            fails(unsafe { qlin_event_wait(event) }, QLIN_ERROR_NUMERICAL, message);
        }
        ok(unsafe { qlin_event_destroy(event) });
        queue.wait();
    }
}
