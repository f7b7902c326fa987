//! Column totals.

use crate::support::*;
use fastrand::Rng;

type Routine<R> = calls::entry!(i64, i64, *const R, *mut R);

fn totals<R: Real>(
    queue: &Queue,
    routine: Routine<R>,
    values: &[R],
    columns: usize,
    from: Memory,
    to: Memory,
    shift: usize,
) -> Vec<R> {
    let (matrix, totals) = (Array::shifted(queue, from, values, shift), Array::blank(queue, to, columns));
    ok(unsafe {
        routine(
            queue.raw,
            (values.len() / columns) as i64,
            columns as i64,
            matrix.ptr(),
            totals.ptr(),
            null(),
        )
    });
    totals.read()
}

fn check<R: Real>(
    queue: &Queue,
    routine: Routine<R>,
    rng: &mut Rng,
    (rows, columns): (usize, usize),
    from: Memory,
) {
    // Positive, so that one lost or repeated element is a visible share of a short column.
    let values: Vec<R> = (0..rows * columns).map(|_| Number::new(0.5 + rng.f64(), 0.0)).collect();
    let mut exact = vec![ExactSum::default(); columns];
    values
        .chunks(columns)
        .for_each(|row| exact.iter_mut().zip(row).for_each(|(sum, &value)| sum.add(value.into())));
    let case = format!("{rows} x {columns} from {from:?} on {}", queue.selector);
    let found = totals(queue, routine, &values, columns, from, Memory::random(rng), 0);
    for (column, (exact, &found)) in exact.iter().zip(&found).enumerate() {
        assert!(
            exact.admits(found.into(), rows, R::epsilon().into()),
            "column {column} is {found:?}, not {}: {case}",
            exact.value()
        );
    }
    assert!(
        found == totals(queue, routine, &values, columns, from, Memory::Device, 1),
        "alignment changed the bits: {case}"
    );
}

#[test]
fn random_shapes() {
    for queue in &queues() {
        let rng = &mut Rng::with_seed(4);
        for round in 0..160 {
            let columns = if round < 40 { round + 1 } else { (rng.f64() * 10.0).exp() as usize };
            let rows = (rng.f64() * (2e6 / columns as f64).ln()).exp() as usize;
            let from = Memory::random(rng);
            if rng.bool() {
                check(queue, qlin_columnwise_total_f32, rng, (rows, columns), from);
            } else {
                check(queue, qlin_columnwise_total_f64, rng, (rows, columns), from);
            }
        }
    }
}

/// On either side of the sizes up to which the CPU needs no plan.
#[test]
fn small_shapes() {
    for queue in &queues() {
        let rng = &mut Rng::with_seed(6);
        for shape in [
            (1, 23),
            (12, 16_407),
            (13, 16_407),
            (32, 23),
            (33, 496),
            (33, 497),
            (1024, 64),
            (1024, 65),
            (1025, 3),
        ] {
            check(queue, qlin_columnwise_total_f32, rng, shape, Memory::Device);
        }
    }
}

/// Large enough to fill a GPU, and to stream in several chunks and slabs.
#[test]
fn large_shapes() {
    for queue in &queues() {
        let rng = &mut Rng::with_seed(5);
        for columns in [1, 3, 100, 255, 257, 1024, 70_001, 1 << 20, 4_500_001] {
            check(queue, qlin_columnwise_total_f32, rng, (9_100_000 / columns, columns), Memory::Device);
        }
        for (columns, from) in [
            (3, Memory::Ordinary),
            (127, Memory::Device),
            (500, Memory::Pinned),
            (40_001, Memory::Pinned),
            (2_200_000, Memory::Ordinary),
        ] {
            check(queue, qlin_columnwise_total_f64, rng, (7_000_000 / columns, columns), from);
        }
    }
}

#[test]
fn a_long_column_does_not_drift() {
    for queue in &queues() {
        for rows in [100_000, 10_000_000] {
            let expected = (f64::from(0.1_f32) * rows as f64) as f32;
            for total in totals(
                queue,
                qlin_columnwise_total_f32,
                &vec![0.1; 2 * rows],
                2,
                Memory::Device,
                Memory::Ordinary,
                0,
            ) {
                assert!(total.to_bits().abs_diff(expected.to_bits()) <= 3, "{total} on {}", queue.selector);
            }
        }
    }
}

#[test]
fn special_values_stay_in_their_columns() {
    for queue in &queues() {
        let mut values = vec![1.0; 3 * 5000];
        (values[3 * 4000], values[3 * 17 + 1]) = (f64::NAN, f64::NEG_INFINITY);
        let found = totals(queue, qlin_columnwise_total_f64, &values, 3, Memory::Device, Memory::Pinned, 0);
        assert!(found[0].is_nan() && found[1..] == [f64::NEG_INFINITY, 5000.0], "{found:?}");
    }
}

#[test]
fn no_rows_gives_zeros_and_no_columns_nothing() {
    for queue in &queues() {
        for memory in Memory::ALL {
            let totals = Array::blank(queue, memory, 5);
            ok(unsafe { qlin_columnwise_total_f32(queue.raw, 0, 5, null(), totals.ptr(), null()) });
            assert_eq!(totals.read(), [0.0; 5]);
        }
        ok(unsafe { qlin_columnwise_total_f64(queue.raw, i64::MAX, 0, null(), null_mut(), null()) });
    }
}
