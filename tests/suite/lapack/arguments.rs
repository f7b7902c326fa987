//! Every argument error: each names the argument, and writes nothing.

use super::*;

const ROUTINES: [&str; 8] = ["getrf", "getrs", "gesv", "getri", "gedet", "potrf", "potrs", "posv"];
const WITH_B: [&str; 4] = ["getrs", "gesv", "potrs", "posv"];
const WITH_IPIV: [&str; 5] = ["getrf", "getrs", "gesv", "getri", "gedet"];
const WITH_INFO: [&str; 5] = ["getrf", "gesv", "getri", "potrf", "posv"];
const WRITING_A: [&str; 5] = WITH_INFO;

#[derive(Clone, Copy)]
struct Arguments {
    layout: i32,
    trans: i32,
    uplo: i32,
    m: i64,
    n: i64,
    nrhs: i64,
    a: *mut f64,
    lda: i64,
    stride_a: i64,
    ipiv: *mut i64,
    stride_ipiv: i64,
    b: *mut f64,
    ldb: i64,
    stride_b: i64,
    info: *mut i64,
    sign: *mut f64,
    log_abs: *mut f64,
    batch: i64,
}

impl Arguments {
    /// Two systems of order 3, each operand in an array that it fills.
    fn valid([a, b, sign, log_abs]: &[Array<f64>; 4], [ipiv, info]: &[Array<i64>; 2]) -> Self {
        Self {
            layout: QLIN_COL_MAJOR as i32,
            trans: QLIN_NO_TRANS as i32,
            uplo: QLIN_LOWER as i32,
            m: 3,
            n: 3,
            nrhs: 1,
            a: a.ptr(),
            lda: 3,
            stride_a: 9,
            ipiv: ipiv.ptr(),
            stride_ipiv: 3,
            b: b.ptr(),
            ldb: 3,
            stride_b: 3,
            info: info.ptr(),
            sign: sign.ptr(),
            log_abs: log_abs.ptr(),
            batch: 2,
        }
    }

    #[rustfmt::skip]
    fn call(self, queue: &Queue, routine: &str) -> qlin_status {
        let Self { m, n, nrhs, a, lda, stride_a: sa, ipiv, stride_ipiv: sp, b, ldb, stride_b: sb, .. } = self;
        let Self { info, sign, log_abs, batch, .. } = self;
        let (q, layout, trans, uplo) = (queue.raw, pass(self.layout), pass(self.trans), pass(self.uplo));
        unsafe {
            match routine {
                "getrf" => qlin_dgetrf_batch(q, layout, m, n, a, lda, sa, ipiv, sp, info, batch, null()),
                "getrs" => qlin_dgetrs_batch(q, layout, trans, n, nrhs, a, lda, sa, ipiv, sp, b, ldb, sb, batch, null()),
                "gesv" => qlin_dgesv_batch(q, layout, n, nrhs, a, lda, sa, ipiv, sp, b, ldb, sb, info, batch, null()),
                "getri" => qlin_dgetri_batch(q, layout, n, a, lda, sa, ipiv, sp, info, batch, null()),
                "gedet" => qlin_dgedet_batch(q, layout, n, a, lda, sa, ipiv, sp, sign, log_abs, batch, null()),
                "potrf" => qlin_dpotrf_batch(q, layout, uplo, n, a, lda, sa, info, batch, null()),
                "potrs" => qlin_dpotrs_batch(q, layout, uplo, n, nrhs, a, lda, sa, b, ldb, sb, batch, null()),
                _ => qlin_dposv_batch(q, layout, uplo, n, nrhs, a, lda, sa, b, ldb, sb, info, batch, null()),
            }
        }
    }
}

type Mistake = (&'static [&'static str], fn(&mut Arguments), &'static str);

const INVALID: &[Mistake] = &[
    (&ROUTINES, |x| x.layout = 0, "layout is 0"),
    (&["getrs"], |x| x.trans = 114, "trans is 114"),
    (&["potrf", "potrs", "posv"], |x| x.uplo = -1, "uplo is -1"),
    (&["getrf"], |x| x.m = -1, ": m is -1"),
    (&ROUTINES, |x| x.n = -2, ": n is -2"),
    (&WITH_B, |x| x.nrhs = i64::MIN, "nrhs is -"),
    (&ROUTINES, |x| x.batch = -1, "batch is -1"),
    (&ROUTINES, |x| x.lda = 2, "lda is 2, must be at least 3"),
    (&ROUTINES, |x| (x.lda, x.batch) = (-3, 0), "lda is -3"),
    (&["getrf"], |x| (x.layout, x.m, x.lda) = (QLIN_ROW_MAJOR as i32, 2, 2), "lda is 2, must be at least 3"),
    (&WITH_B, |x| x.ldb = 1, "ldb is 1, must be at least 3"),
    (&WITH_B, |x| (x.layout, x.ldb) = (QLIN_ROW_MAJOR as i32, 0), "ldb is 0, must be at least 1"),
    (&ROUTINES, |x| x.stride_a = -9, "stride_a is -9"),
    (&WITH_IPIV, |x| x.stride_ipiv = -3, "stride_ipiv is -3"),
    (&WITH_B, |x| x.stride_b = -3, "stride_b is -3"),
    (&WRITING_A, |x| x.stride_a = 0, "stride_a is 0"),
    (&WRITING_A, |x| x.stride_a = 8, "stride_a is 8"),
    (&["getrf", "gesv"], |x| x.stride_ipiv = 2, "stride_ipiv is 2"),
    (&WITH_B, |x| x.stride_b = 0, "stride_b is 0"),
    (&ROUTINES, |x| x.a = null_mut(), "a is NULL"),
    (&["getrf", "getrs", "getri", "gedet"], |x| x.ipiv = null_mut(), "ipiv is NULL"),
    (&WITH_B, |x| x.b = null_mut(), "b is NULL"),
    (&["gedet"], |x| x.sign = null_mut(), "sign is NULL"),
    (&["gedet"], |x| x.log_abs = null_mut(), "log_abs is NULL"),
    (&ROUTINES, |x| x.a = x.a.wrapping_byte_add(4), "aligned to 8"),
    (&ROUTINES, |x| (x.m, x.n, x.lda) = (1 << 32, 1 << 32, 1 << 32), "size of a in bytes overflows"),
    (&ROUTINES, |x| x.lda = i64::MAX, "size of a in bytes overflows"),
    (&ROUTINES, |x| x.batch = 1 << 61, "size of a in bytes overflows"),
    (&WITH_B, |x| x.stride_b = 1 << 61, "size of b in bytes overflows"),
    (&WITH_B, |x| x.b = x.a.wrapping_add(8), "b overlaps a"),
    (&["getrf", "gesv", "getri"], |x| x.ipiv = x.a.cast(), "ipiv overlaps a"),
    (&["getrs", "gesv"], |x| x.b = x.ipiv.cast(), "b overlaps ipiv"),
    (&WITH_INFO, |x| x.info = x.a.wrapping_add(16).cast(), "info overlaps a"),
    (&["getrf", "gesv", "getri"], |x| x.info = x.ipiv.wrapping_add(2), "info overlaps ipiv"),
    (&["gedet"], |x| x.log_abs = x.sign, "log_abs overlaps sign"),
];

const OUT_OF_BOUNDS: &[Mistake] = &[
    (&ROUTINES, |x| x.batch = 3, "a spans"),
    (&ROUTINES, |x| (x.lda, x.stride_a) = (4, 12), "a spans"),
    (&WITH_IPIV, |x| x.stride_ipiv = 4, "ipiv spans"),
    (&WITH_B, |x| x.stride_b = 4, "b spans"),
    (&WITH_INFO, |x| x.info = x.info.wrapping_add(1), "info spans"),
];

/// An array's allocation goes on for its guard zone, so this many elements lie past its end.
const GUARD_LEN: usize = 32;

#[test]
fn mistakes_are_refused() {
    for queue in &queues() {
        for memory in Memory::ALL {
            let reals = [18, 6, 2, 2].map(|len| Array::new(queue, memory, &vec![1.0; len]));
            let integers = [6, 2].map(|len| Array::new(queue, memory, &vec![3; len]));
            let valid = Arguments::valid(&reals, &integers);
            // Each operand then ends where its allocation does.
            let at_the_end = Arguments {
                a: valid.a.wrapping_add(GUARD_LEN),
                b: valid.b.wrapping_add(GUARD_LEN),
                ipiv: valid.ipiv.wrapping_add(GUARD_LEN),
                info: valid.info.wrapping_add(GUARD_LEN),
                ..valid
            };
            let bounded = if memory == Memory::Ordinary { &[] } else { OUT_OF_BOUNDS };
            for (mistakes, start, status) in [
                (INVALID, valid, QLIN_ERROR_INVALID_ARGUMENT),
                (bounded, at_the_end, QLIN_ERROR_OUT_OF_BOUNDS),
            ] {
                for (routines, spoil, words) in mistakes {
                    let mut arguments = start;
                    spoil(&mut arguments);
                    for routine in *routines {
                        fails(arguments.call(queue, routine), status, words);
                        assert!(last_error().starts_with(&format!("qlin_d{routine}_batch: ")));
                    }
                }
            }
            assert!(reals.iter().flat_map(Array::read).all(|value| value == 1.0));
            assert!(integers.iter().flat_map(Array::read).all(|value| value == 3));
        }
    }
}

#[test]
fn another_devices_memory_is_refused() {
    let all = distinct_queues();
    let reals = [18, 6, 2, 2].map(|len| Array::new(&all[0], Memory::Device, &vec![1.0; len]));
    let integers = [6, 2].map(|len| Array::new(&all[0], Memory::Pinned, &vec![3; len]));
    for routine in ROUTINES {
        fails(
            Arguments::valid(&reals, &integers).call(&all[1], routine),
            QLIN_ERROR_WRONG_DEVICE,
            "a is memory of",
        );
    }
}

/// The checks are the same for every device, so the native one stands for all.
#[test]
fn overlap_is_refused_exactly_when_an_element_is_shared() {
    let (queue, rng) = (Queue::new("cpu"), &mut fastrand::Rng::with_seed(6));
    let reals = [400, 0, 0, 0].map(|len| Array::new(&queue, Memory::Ordinary, &vec![1.0; len]));
    let integers = [0, 4].map(|len| Array::blank(&queue, Memory::Ordinary, len));
    let mut refusals = 0;
    for _ in 0..20_000 {
        let (n, nrhs, batch) = (rng.i64(1..4), rng.i64(1..4), rng.i64(1..5));
        let [(a, lda, stride_a), (b, ldb, stride_b)] =
            [(); 2].map(|()| (rng.i64(0..40), rng.i64(n..30), rng.i64(0..40)));
        let mut elements = Vec::new();
        for (start, columns, ld, stride) in [(a, n, lda, stride_a), (b, nrhs, ldb, stride_b)] {
            let address = |k: i64| start + k % n + k / n % columns * ld + k / (n * columns) * stride;
            elements.extend((0..n * columns * batch).map(address));
        }
        elements.sort();
        let is_shared = elements.windows(2).any(|pair| pair[0] == pair[1]);
        let (a, b, valid) =
            (reals[0].at(a as usize), reals[0].at(b as usize), Arguments::valid(&reals, &integers));
        let arguments = Arguments { n, nrhs, batch, a, lda, stride_a, b, ldb, stride_b, ..valid };
        let expected = if is_shared { QLIN_ERROR_INVALID_ARGUMENT } else { QLIN_OK };
        assert_eq!(arguments.call(&queue, "posv"), expected, "{elements:?}");
        refusals += usize::from(is_shared);
    }
    assert!((5_000..15_000).contains(&refusals));
}
