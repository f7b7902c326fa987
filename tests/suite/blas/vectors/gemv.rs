//! gemv. A batch of one goes through the form without `_batch`.

use super::*;

/// `shape` is op(A)'s.
fn check<T: VectorRoutines>(
    queue: &Queue,
    rng: &mut Rng,
    (rows, depth): (usize, usize),
    count: usize,
    is_row_major: bool,
    (alpha, beta): (T, T),
    memories: [Memory; 3],
) {
    let inputs = |rng: &mut Rng, rows, columns| {
        let count = if rng.usize(..4) == 0 { 1 } else { count };
        if alpha.wide() == ZERO {
            vec![nans(rows, columns); count]
        } else {
            random_batch::<T>(rng, rows, columns, count)
        }
    };
    let (matrices, mut xs) = (inputs(rng, rows, depth), inputs(rng, depth, 1));
    let old_ys =
        if beta.wide() == ZERO { vec![nans(rows, 1); count] } else { random_batch::<T>(rng, rows, 1, count) };

    let transpose = TRANSPOSES[rng.usize(..3)];
    let layout = LAYOUTS[usize::from(is_row_major == (transpose == QLIN_NO_TRANS))];
    let spacing = Spacing::ALL[if rng.bool() { 0 } else { rng.usize(..3) }];
    let stored: Vec<_> = matrices.iter().map(|matrix| matrix.under(transpose)).collect();
    let a =
        Stored::<T>::new(queue, Storage { layout, spacing, memory: memories[0], triangle: None }, &stored);
    let x = Vectors::<T>::input(queue, rng, memories[1], &mut xs);
    let y = Vectors::<T>::new(queue, rng, memories[2], &old_ys);

    let (q, m, n) = (queue.raw, stored[0].rows as i64, stored[0].columns as i64);
    let (order, trans, stride_a) =
        (pass(layout as i32), pass(transpose as i32), if stored.len() > 1 { a.stride } else { 0 });
    let (scale, keep, incx, incy) = (alpha.argument(), beta.argument(), x.increment, y.increment);
    ok(unsafe {
        if count == 1 {
            (T::BLAS.gemv)(
                q,
                order,
                trans,
                m,
                n,
                scale,
                a.ptr(),
                a.ld,
                x.ptr(),
                incx,
                keep,
                y.ptr(),
                incy,
                null(),
            )
        } else {
            (T::BLAS.gemv_batch)(
                q,
                order,
                trans,
                m,
                n,
                scale,
                a.ptr(),
                a.ld,
                stride_a,
                x.ptr(),
                incx,
                x.stride,
                keep,
                y.ptr(),
                incy,
                y.stride,
                count as i64,
                null(),
            )
        }
    });

    let case = format!(
        "{}gemv on {}, {count} of {m} by {n}, {layout:?}, {transpose:?}, {spacing:?}, {incx} and {incy}, {memories:?}",
        T::LETTER,
        queue.selector
    );
    let used = if alpha.wide() == ZERO { 0 } else { depth };
    for (index, (found, old)) in y.read().iter().zip(&old_ys).enumerate() {
        let (matrix, x) = (&matrices[index % matrices.len()], &xs[index % xs.len()]);
        let exact = ExactProduct::new::<T>(&matrix.leading(rows, used), &x.leading(used, 1));
        let is_right =
            |&i: &usize| exact.admits::<T>((i, 0), alpha.wide(), beta.wide(), old.values[i], found.values[i]);
        assert_eq!((0..rows).find(|i| !is_right(i)), None, "in product {index} of {case}");
    }
    if used > 0 {
        x.check_holds(&xs);
    }
}

fn check_at_random<T: VectorRoutines>(queue: &Queue, rng: &mut Rng, shape: (usize, usize), count: usize) {
    for is_row_major in [false, true] {
        let (coefficients, memories) =
            ((random_coefficient(rng), random_coefficient(rng)), random_memories(rng));
        check::<T>(queue, rng, shape, count, is_row_major, coefficients, memories);
    }
}

#[test]
fn awkward_shapes() {
    fn test<T: VectorRoutines>(queue: &Queue, rng: &mut Rng) {
        const SIZES: [usize; 14] = [1, 2, 3, 4, 5, 8, 15, 16, 17, 32, 36, 67, 128, 131];
        let oblong =
            [(131, 4099), (2, 9000), (3, 2049), (4, 4096), (40, 1100), (1100, 40), (4100, 3), (2048, 4)];
        for shape in
            SIZES.into_iter().flat_map(|rows| SIZES.map(|depth| (rows, depth))).chain(oblong).chain(oblong)
        {
            check_at_random::<T>(queue, rng, shape, 1);
        }
    }
    for_each_type(typed!(test));
}

#[test]
fn batches() {
    fn test<T: VectorRoutines>(queue: &Queue, rng: &mut Rng) {
        let squares = [1, 2, 3, 4, 5, 8, 12, 16].map(|n| ((n, n), 1100 / n));
        let others =
            [((32, 32), 9), ((3, 700), 5), ((4, 5000), 2), ((700, 3), 5), ((2100, 2), 3), ((1, 9), 33)];
        for (shape, count) in [squares.as_slice(), &others].concat().repeat(3) {
            check_at_random::<T>(queue, rng, shape, count);
        }
    }
    for_each_type(typed!(test));
}

/// Large enough for threads and bands of the depth, and for several pieces or parts from the host.
#[test]
fn large_operands() {
    use Memory::*;
    let shapes = [
        ((600, 520), 1, [Ordinary, Device, Pinned]),
        ((2, 270_001), 1, [Pinned, Ordinary, Ordinary]),
        ((270_001, 2), 1, [Device, Device, Ordinary]),
        ((8, 40_000), 3, [Device; 3]),
        ((7, 6), 6000, [Ordinary, Pinned, Ordinary]),
    ];
    let cases =
        |_: &Queue| shapes.iter().flat_map(|&shape| [(shape, false), (shape, true)]).enumerate().collect();
    side_by_side(cases, |queue, (seed, ((shape, count, memories), is_row_major))| {
        let coefficients = (C64::new(0.5, -1.0), if seed % 3 == 0 { ZERO } else { C64::I });
        check(queue, &mut Rng::with_seed(seed as u64), shape, count, is_row_major, coefficients, memories);
    });
}

#[test]
fn an_empty_x_still_scales_y() {
    for (queue, memory) in queues().iter().flat_map(|queue| Memory::ALL.map(|memory| (queue, memory))) {
        for (layout, batch) in
            [(QLIN_COL_MAJOR, 1), (QLIN_ROW_MAJOR, 1), (QLIN_COL_MAJOR, 2), (QLIN_ROW_MAJOR, 2)]
        {
            let scaled = |beta, old: f32| {
                let y = Array::new(queue, memory, &vec![old; 3 * batch]);
                let (order, trans) = (pass(layout as i32), pass(QLIN_NO_TRANS as i32));
                ok(unsafe {
                    qlin_sgemv_batch(
                        queue.raw,
                        order,
                        trans,
                        3,
                        0,
                        f32::NAN,
                        null(),
                        3,
                        5,
                        null(),
                        -1,
                        5,
                        beta,
                        y.ptr(),
                        -1,
                        3,
                        batch as i64,
                        null(),
                    )
                });
                y.read().into_iter().map(f32::to_bits).collect::<Vec<_>>()
            };
            for (beta, old, new) in
                [(0.0, f32::NAN, 0.0_f32), (2.0, 3.0, 6.0), (2.0, -0.0, -0.0), (1.0, 5.0, 5.0)]
            {
                assert_eq!(scaled(beta, old), vec![new.to_bits(); 3 * batch]);
            }
        }
    }
}

/// A lane that stands for no element must not turn an infinity into NaN.
#[test]
fn an_infinity_stays_in_its_row() {
    for (queue, layout) in queues().iter().flat_map(|queue| LAYOUTS.map(|layout| (queue, layout))) {
        for n in [3, 8, 37] {
            let (mut a, mut x, mut expected) =
                (vec![1.0; 2 * n * n], vec![1.0; 2 * n], vec![n as f32; 2 * n]);
            (a[2 * n * n - 1], expected[2 * n - 1], x[n - 1]) = (f32::INFINITY, f32::INFINITY, f32::INFINITY);
            expected[..n].fill(f32::INFINITY);
            let (y, size) = (Array::<f32>::blank(queue, Memory::Device, 2 * n), n as i64);
            let (order, trans) = (pass(layout as i32), pass(QLIN_NO_TRANS as i32));
            ok(unsafe {
                qlin_sgemv_batch(
                    queue.raw,
                    order,
                    trans,
                    size,
                    size,
                    1.0,
                    a.as_ptr(),
                    size,
                    size * size,
                    x.as_ptr(),
                    1,
                    size,
                    0.0,
                    y.ptr(),
                    1,
                    size,
                    2,
                    null(),
                )
            });
            assert_eq!(y.read(), expected);
        }
    }
}

/// Added one by one, these tenths would be 9% off.
#[test]
fn long_sums_neither_drift_nor_vary() {
    const DEPTH: usize = 1 << 23;
    for queue in &queues() {
        let a = Array::new(queue, Memory::Device, &vec![0.1_f32; DEPTH]);
        let ones = Array::new(queue, Memory::Device, &vec![1.0_f32; DEPTH]);
        for (layout, rows) in LAYOUTS.into_iter().flat_map(|layout| [1, 2, 83].map(|rows| (layout, rows))) {
            let depth = DEPTH / rows;
            let totals = || {
                let (y, m, n) = (Array::<f32>::blank(queue, Memory::Device, rows), rows as i64, depth as i64);
                let (order, trans) = (pass(layout as i32), pass(QLIN_NO_TRANS as i32));
                let lda = if layout == QLIN_ROW_MAJOR { n } else { m };
                ok(unsafe {
                    qlin_sgemv(
                        queue.raw,
                        order,
                        trans,
                        m,
                        n,
                        1.0,
                        a.ptr(),
                        lda,
                        ones.ptr(),
                        1,
                        0.0,
                        y.ptr(),
                        1,
                        null(),
                    )
                });
                y.read()
            };
            let (first, exact) = (totals(), f64::from(0.1_f32) * depth as f64);
            let error = first.iter().map(|&total| (f64::from(total) / exact - 1.0).abs()).fold(0.0, f64::max);
            assert!(error <= 16.0 * f64::from(f32::EPSILON), "{error} on {} for {rows} rows", queue.selector);
            assert!(first.iter().all(|total| total.is_finite()) && totals() == first);
        }
    }
}

#[test]
fn offsets_beyond_31_bits() {
    const LDA: usize = (1 << 31) + 5;
    for queue in &queues() {
        // Untouched zeros take no memory.
        let mut a = vec![0.0_f32; LDA + 2];
        (a[0], a[1], a[LDA], a[LDA + 1]) = (1.0, 2.0, 3.0, 4.0);
        let (q, a, lda, x, mut y) = (queue.raw, a.as_mut_ptr(), LDA as i64, [1.0, 10.0], [0.0; 2]);
        let (order, trans) = (|| pass(QLIN_COL_MAJOR as i32), pass(QLIN_TRANS as i32));
        unsafe {
            ok(qlin_sswap(q, 2, a, lda, a.add(1), -lda, null()));
            ok(qlin_sger(q, order(), 2, 2, 1.0, x.as_ptr(), 1, x.as_ptr(), 0, a, lda, null()));
            ok(qlin_sgemv(
                q,
                order(),
                trans,
                2,
                2,
                1.0,
                a,
                lda,
                x.as_ptr(),
                1,
                0.0,
                y.as_mut_ptr(),
                1,
                null(),
            ));
        }
        assert_eq!(y, [135.0, 113.0]);
    }
}

/// A host batch reaches an OpenCL device in parts, of which the last is short.
#[test]
fn a_result_does_not_depend_on_its_place() {
    let mut rng = Rng::with_seed(0);
    for (queue, layout) in queues().iter().flat_map(|queue| LAYOUTS.map(|layout| (queue, layout))) {
        for (m, n, count) in [(64, 64, 129), (4, 20_000, 7)] {
            let [a, x] = [m * n, n].map(|len| random_vec::<f64>(&mut rng, len).repeat(count));
            let (mut y, rows, m, n) = (vec![f64::NAN; m * count], m, m as i64, n as i64);
            let (order, trans) = (pass(layout as i32), pass(QLIN_NO_TRANS as i32));
            let lda = if layout == QLIN_ROW_MAJOR { n } else { m };
            ok(unsafe {
                qlin_dgemv_batch(
                    queue.raw,
                    order,
                    trans,
                    m,
                    n,
                    1.0,
                    a.as_ptr(),
                    lda,
                    m * n,
                    x.as_ptr(),
                    1,
                    n,
                    0.0,
                    y.as_mut_ptr(),
                    1,
                    m,
                    count as i64,
                    null(),
                )
            });
            assert!(y.chunks(rows).all(|result| result == &y[..rows]), "{m} by {n} on {}", queue.selector);
        }
    }
}
