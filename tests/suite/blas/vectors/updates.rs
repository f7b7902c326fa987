//! axpy, axpby, scal, copy, swap and rot.

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Routine {
    Axpy,
    Axpby,
    Scal,
    ScalByReal,
    Copy,
    Swap,
    Rot,
}

use Routine::*;
const ROUTINES: [Routine; 7] = [Axpy, Axpby, Scal, ScalByReal, Copy, Swap, Rot];

/// Whether `found` is alpha x + beta y.
fn is_combination<T: Number>(found: &Matrix, alpha: C64, x: &Matrix, beta: C64, y: &Matrix) -> bool {
    let x =
        ExactProduct::new::<T>(&x.map(|_, _, x| if alpha == ZERO { ZERO } else { x }), &Matrix::identity(1));
    (0..y.rows).all(|i| x.admits::<T>((i, 0), alpha, beta, y.values[i], found.values[i]))
}

fn check<T: VectorRoutines>(queue: &Queue, rng: &mut Rng, routine: Routine, n: usize, memories: [Memory; 2]) {
    let (alpha, beta) = (random_coefficient::<T>(rng), random_coefficient::<T>(rng));
    let [c, s] = random_vec::<T::Real>(rng, 2)[..] else { unreachable!() };
    // y is to become `of_x` x + `of_y` y.
    let (of_x, of_y) = match routine {
        Axpy => (alpha.wide(), ONE),
        Axpby => (alpha.wide(), beta.wide()),
        Scal => (ZERO, alpha.wide()),
        ScalByReal => (ZERO, c.wide()),
        Copy | Swap => (ONE, ZERO),
        Rot => (-s.wide(), c.wide()),
    };
    let mut old_x = [if of_x == ZERO { nans(n, 1) } else { random::<T>(rng, n, 1) }];
    let old_y = [if routine == Axpby && of_y == ZERO { nans(n, 1) } else { random::<T>(rng, n, 1) }];
    let x = match routine {
        Swap | Rot => Vectors::<T>::new(queue, rng, memories[0], &old_x),
        _ => Vectors::input(queue, rng, memories[0], &mut old_x),
    };
    let y = Vectors::<T>::new(queue, rng, memories[1], &old_y);

    let (q, len, incx, incy, blas) = (queue.raw, n as i64, x.increment, y.increment, T::BLAS);
    ok(unsafe {
        match routine {
            Axpy => (blas.axpy)(q, len, alpha.argument(), x.ptr(), incx, y.ptr(), incy, null()),
            Axpby => {
                (blas.axpby)(q, len, alpha.argument(), x.ptr(), incx, beta.argument(), y.ptr(), incy, null())
            }
            Scal => (blas.scal)(q, len, alpha.argument(), y.ptr(), incy.abs(), null()),
            ScalByReal => (blas.scal_by_real)(q, len, c, y.ptr(), incy.abs(), null()),
            Copy => (blas.copy)(q, len, x.ptr(), incx, y.ptr(), incy, null()),
            Swap => (blas.swap)(q, len, x.ptr(), incx, y.ptr(), incy, null()),
            Rot => (blas.rot)(q, len, x.ptr(), incx, y.ptr(), incy, c, s, null()),
        }
    });

    let case =
        format!("{} {routine:?} on {}, n {n}, {incx} and {incy}, {memories:?}", T::LETTER, queue.selector);
    let new_y = &y.read()[0];
    match routine {
        Copy | Swap => assert!(new_y.is_same(&old_x[0]), "{case}"),
        _ => assert!(is_combination::<T>(new_y, of_x, &old_x[0], of_y, &old_y[0]), "{case}"),
    }
    match routine {
        Swap => x.check_holds(&old_y),
        Rot => assert!(is_combination::<T>(&x.read()[0], c.wide(), &old_x[0], s.wide(), &old_y[0]), "{case}"),
        _ if of_x == ZERO => assert!(x.read()[0].is_all_nan(), "{case}"),
        _ => x.check_holds(&old_x),
    }
}

#[test]
fn awkward_lengths() {
    fn test<T: VectorRoutines>(queue: &Queue, rng: &mut Rng) {
        for n in (1..20).chain([31, 64, 255, 513, 1024, 2047, 4096, 4099, 9001]) {
            for routine in [ROUTINES; 2].concat().into_iter().chain([Axpby; 4]) {
                let memories = random_memories(rng);
                check::<T>(queue, rng, routine, n, memories);
            }
        }
    }
    for_each_type(typed!(test));
}

/// Long enough for several threads, and for several pieces from the host.
#[test]
fn long_vectors() {
    use Memory::*;
    let memories = [[Ordinary; 2], [Device, Pinned], [Ordinary, Device], [Pinned, Ordinary]];
    let cases = |_: &Queue| {
        ROUTINES.into_iter().chain([Axpby, Swap]).zip(memories.into_iter().cycle()).enumerate().collect()
    };
    side_by_side(cases, |queue, (seed, (routine, memories))| {
        check::<C64>(queue, &mut Rng::with_seed(seed as u64), routine, 530_003, memories);
    });
}

#[test]
fn a_long_output_that_is_not_read() {
    let n = 2_200_001;
    let x: Vec<f32> = (0..n).map(|i| i as f32).collect();
    for queue in &queues() {
        let y = Array::<f32>::blank(queue, Memory::Ordinary, n);
        ok(unsafe { qlin_saxpby(queue.raw, n as i64, 2.0, x.as_ptr(), -1, 0.0, y.ptr(), 1, null()) });
        assert!(y.read().iter().rev().zip(&x).all(|(y, x)| *y == 2.0 * x));
    }
}

#[test]
fn special_values() {
    let infinite = C32::new(f32::INFINITY, 1.0);
    for (queue, memory) in queues().iter().flat_map(|queue| Memory::ALL.map(|memory| (queue, memory))) {
        let (q, after) = (queue.raw, |call: &dyn Fn(*mut C32) -> qlin_status| {
            let y = Array::new(queue, memory, &[infinite; 9]);
            ok(call(y.ptr()));
            y.read()
        });
        let (zero, one, x) = (C32::ZERO, C32::ONE, [C32::new(1.0, 2.0); 9]);
        assert_eq!(
            after(&|y| unsafe { qlin_csscal(q, 9, 2.0, y, 1, null()) }),
            [C32::new(f32::INFINITY, 2.0); 9]
        );
        assert_eq!(after(&|y| unsafe { qlin_cscal(q, 9, &one, y, 1, null()) }), [infinite; 9]);
        assert_eq!(
            after(&|y| unsafe { qlin_caxpy(q, 9, &zero, x.as_ptr(), 1, y, 1, null()) }),
            [infinite; 9]
        );
        let sums = after(&|y| unsafe { qlin_caxpby(q, 9, &one, x.as_ptr(), 1, &one, y, 1, null()) });
        assert_eq!(sums, [C32::new(f32::INFINITY, 3.0); 9]);

        let x = Array::new(queue, memory, &[f32::NAN, f32::INFINITY, -3.0]);
        ok(unsafe { qlin_sscal(q, 3, 0.0, x.ptr(), 1, null()) });
        let scaled = x.read();
        assert!(scaled[0].is_nan() && scaled[1].is_nan() && scaled[2].to_bits() == (-0.0_f32).to_bits());

        // A signalling NaN, a subnormal and -0.
        let bits = [0x7f80_0001_u32, 1, 0x8000_0000].repeat(7);
        let (x, y) = (Array::new(queue, memory, &bits), Array::<u32>::blank(queue, Memory::Device, 42));
        ok(unsafe { qlin_scopy(q, 21, x.ptr().cast(), 1, y.ptr().cast(), 1, null()) });
        ok(unsafe { qlin_sswap(q, 21, x.ptr().cast(), 1, y.at(21).cast(), 1, null()) });
        assert_eq!((x.read(), y.read()), (vec![u32::MAX; 21], bits.repeat(2)));
    }
}

#[test]
fn rows_of_one_matrix() {
    for (queue, memory) in queues().iter().flat_map(|queue| Memory::ALL.map(|memory| (queue, memory))) {
        let a = Array::new(queue, memory, &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
        ok(unsafe { qlin_dswap(queue.raw, 3, a.at(0), 3, a.at(1), 3, null()) });
        ok(unsafe { qlin_daxpy(queue.raw, 3, 10.0, a.at(0), -3, a.at(2), 3, null()) });
        ok(unsafe { qlin_dcopy(queue.raw, 2, a.at(2), 6, a.at(1), -3, null()) });
        assert_eq!(a.read(), [2.0, 29.0, 83.0, 5.0, 83.0, 56.0, 8.0, 7.0, 29.0]);
    }
}
