//! trsm, by the residual of each element, which substitution keeps small however A is conditioned.

use super::routines::call;
use super::*;
use samples::units;

type Form = (qlin_side, qlin_uplo, qlin_transpose, qlin_diag);

/// A type's letter, a layout, a form, the order and the number of right-hand sides, and the batch's size.
type Case = (char, qlin_layout, Form, [usize; 2], usize);

const CHOSEN: [Case; 13] = [
    ('d', QLIN_COL_MAJOR, (QLIN_LEFT, QLIN_LOWER, QLIN_NO_TRANS, QLIN_NON_UNIT), [3, 1], 301),
    ('s', QLIN_ROW_MAJOR, (QLIN_RIGHT, QLIN_UPPER, QLIN_TRANS, QLIN_UNIT), [8, 8], 37),
    ('c', QLIN_COL_MAJOR, (QLIN_LEFT, QLIN_LOWER, QLIN_CONJ_TRANS, QLIN_NON_UNIT), [13, 5], 21),
    ('d', QLIN_ROW_MAJOR, (QLIN_LEFT, QLIN_UPPER, QLIN_NO_TRANS, QLIN_NON_UNIT), [32, 33], 5),
    ('z', QLIN_ROW_MAJOR, (QLIN_RIGHT, QLIN_LOWER, QLIN_CONJ_TRANS, QLIN_NON_UNIT), [45, 19], 3),
    ('d', QLIN_COL_MAJOR, (QLIN_RIGHT, QLIN_LOWER, QLIN_TRANS, QLIN_NON_UNIT), [4, 3_001], 1),
    ('s', QLIN_COL_MAJOR, (QLIN_LEFT, QLIN_UPPER, QLIN_NO_TRANS, QLIN_NON_UNIT), [70, 1_117], 1),
    ('d', QLIN_COL_MAJOR, (QLIN_LEFT, QLIN_LOWER, QLIN_NO_TRANS, QLIN_UNIT), [601, 1], 1),
    ('d', QLIN_COL_MAJOR, (QLIN_LEFT, QLIN_LOWER, QLIN_TRANS, QLIN_NON_UNIT), [330, 3], 2),
    ('c', QLIN_ROW_MAJOR, (QLIN_LEFT, QLIN_UPPER, QLIN_CONJ_TRANS, QLIN_NON_UNIT), [128, 2], 3),
    ('d', QLIN_COL_MAJOR, (QLIN_LEFT, QLIN_UPPER, QLIN_NO_TRANS, QLIN_NON_UNIT), [275, 70], 1),
    ('s', QLIN_COL_MAJOR, (QLIN_RIGHT, QLIN_LOWER, QLIN_TRANS, QLIN_NON_UNIT), [257, 131], 1),
    ('z', QLIN_ROW_MAJOR, (QLIN_LEFT, QLIN_UPPER, QLIN_CONJ_TRANS, QLIN_UNIT), [150, 21], 2),
];

/// The order and the number of right-hand sides, and the batch's size.
const SHAPES: [([usize; 2], usize); 7] =
    [([1, 1], 1), ([2, 3], 35), ([7, 1], 19), ([16, 9], 4), ([5, 70], 1), ([33, 2], 2), ([67, 18], 1)];

/// Holds each system as op(A) X = alpha B, transposing it for a call with A on the right.
struct Trial<'q> {
    queue: &'q Queue,
    case: Case,
    rng: Rng,
    /// For A and B.
    storage: [Storage; 2],
}

impl<'q> Trial<'q> {
    fn new(queue: &'q Queue, case: Case) -> Self {
        let (letter, layout, _, [order, sides], _) = case;
        let mut rng = Rng::with_seed((letter as usize + layout as usize + order * sides) as u64);
        Self { queue, case, storage: [(); 2].map(|()| random_storage(&mut rng, layout)), rng }
    }

    fn store_elsewhere(&mut self) {
        self.storage = [(); 2].map(|()| random_storage(&mut self.rng, self.case.1));
    }

    fn is_lower(&self) -> bool {
        let (side, uplo, transpose, _) = self.case.2;
        (uplo == QLIN_LOWER) ^ (transpose != QLIN_NO_TRANS) ^ (side == QLIN_RIGHT)
    }

    fn is_unit(&self) -> bool {
        self.case.2.3 == QLIN_UNIT
    }

    /// `full`'s triangle, with `off_diagonal` times its elements beside the diagonal.
    fn triangle(&self, full: &Matrix, off_diagonal: f64, diagonal: impl Fn(C64) -> C64) -> Matrix {
        full.map(|i, j, value| match i == j {
            true if self.is_unit() => ONE,
            true => diagonal(value),
            false if (i > j) == self.is_lower() => value * off_diagonal,
            false => ZERO,
        })
    }

    fn triangles<T: Number>(&mut self, count: usize, off_diagonal: f64) -> Vec<Matrix> {
        let [order, _] = self.case.3;
        let full = random_batch::<T>(&mut self.rng, order, order, count);
        let away_from_zero = |value: C64| value + value.re.signum();
        full.iter().map(|full| self.triangle(full, off_diagonal, away_from_zero).rounded::<T>()).collect()
    }

    fn well_conditioned<T: Number>(&mut self, count: usize) -> Vec<Matrix> {
        self.triangles::<T>(count, 1.0 / (self.case.3[0] as f64).sqrt())
    }

    fn sides<T: Number>(&mut self) -> Vec<Matrix> {
        let (_, _, _, [order, sides], count) = self.case;
        random_batch::<T>(&mut self.rng, order, sides, count)
    }

    fn run<T: Level3>(&self, alpha: C64, a: &[Matrix], b: &[Matrix]) -> Vec<Matrix> {
        let (queue, (_, layout, (side, uplo, transpose, diag), ..), count) = (self.queue, self.case, b.len());
        let turn =
            |matrix: &Matrix| matrix.under(if side == QLIN_RIGHT { QLIN_TRANS } else { QLIN_NO_TRANS });
        let hide_units = |i, j, value| if i == j && self.is_unit() { NAN } else { value };
        let a: Vec<_> = a.iter().map(|a| turn(a).map(hide_units)).collect();
        let b: Vec<_> = b.iter().map(turn).collect();
        let (m, n, alpha) = (b[0].rows as i64, b[0].columns as i64, narrow::<T>(alpha));
        let a = Input::<T>::new(queue, Storage { triangle: Some(uplo), ..self.storage[0] }, transpose, &a);
        let b = Stored::<T>::new(queue, self.storage[1], &b);
        call!(T::TRSM, queue, layout, count, pass(side as i32), pass(uplo as i32), pass(transpose as i32),
            pass(diag as i32), m, n, alpha.argument(), a.stored.ptr(), a.stored.ld => [a.stride];
            b.ptr(), b.ld => [b.stride]);
        a.check_unchanged();
        b.read().iter().map(turn).collect()
    }

    #[track_caller]
    fn check<T: Level3>(&self, alpha: C64, a: &[Matrix], b: &[Matrix]) -> Vec<Matrix> {
        let found = self.run::<T>(alpha, a, b);
        for (index, ((a, b), x)) in a.iter().cycle().zip(b).zip(&found).enumerate() {
            let product = ExactProduct::new::<T>(a, x);
            for at in positions(b) {
                let is_solved = x[at].is_finite() && product.admits::<T>(at, ONE, -alpha, b[at], ZERO);
                assert!(is_solved, "matrix {index} has {} at {at:?} with alpha {alpha}: {self}", x[at]);
            }
        }
        found
    }
}

impl std::fmt::Display for Trial<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} on {}, stored as {:?}", self.case, self.queue.selector, self.storage)
    }
}

fn coefficients_and_storage<T: Level3>(trial: &mut Trial) {
    let (count, alpha) = (trial.case.4, T::new(0.7, -0.4).wide());
    for ((alpha, a_count), spacing) in [(ONE, count), (alpha, count), (-ONE, 1)].into_iter().zip(Spacing::ALL)
    {
        let (a, b) = (trial.well_conditioned::<T>(a_count), trial.sides::<T>());
        trial.store_elsewhere();
        trial.storage[1].spacing = spacing;
        let first = trial.check::<T>(alpha, &a, &b);
        assert!(are_same(&first, &trial.run::<T>(alpha, &a, &b)), "two runs differ: {trial}");
    }
}

fn zero_alpha<T: Level3>(trial: &mut Trial) {
    let (a, b) = (trial.well_conditioned::<T>(1), trial.sides::<T>());
    assert_eq!(trial.run::<T>(ZERO, &filled(&a, NAN), &filled(&b, NAN)), filled(&b, ZERO), "{trial}");
}

/// The solutions are small beside the inverse, so multiplying by an inverted block would show.
fn ill_conditioned<T: Level3>(trial: &mut Trial) {
    let off_diagonal = (200.0 / trial.case.3[0] as f64).sqrt().min(4.0);
    let a = trial.triangles::<T>(1, off_diagonal);
    let b: Vec<_> = trial.sides::<T>().iter().map(|x| a[0].times(x).rounded::<T>()).collect();
    trial.store_elsewhere();
    trial.check::<T>(ONE, &a, &b);
}

/// Small integers are solved exactly, even when scaled until a pivot's reciprocal or square is out of range.
fn extreme_scales<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [order, sides], count) = trial.case;
    let (full, x) = (units::<T>(&mut trial.rng, order, order), units::<T>(&mut trial.rng, order, sides));
    let a = trial.triangle(&full, 1.0, |unit| unit * 2.0);
    let b = a.times(&x);
    for exponent in if T::IS_DOUBLE { [-1040, 1000] } else { [-135, 110] } {
        let found = trial.run::<T>(ONE, &[a.scaled(exponent)], &vec![b.scaled(exponent); count]);
        assert!(found.iter().all(|found| *found == x), "scaled by 2^{exponent}: {trial}");
    }
}

/// A quotient near the largest number, which a scaled dividend must not exceed.
fn huge_solutions<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [order, sides], count) = trial.case;
    let huge = 0.9 * if T::IS_DOUBLE { f64::MAX } else { f32::MAX.into() };
    for pivot in [0.49, 0.99, 1e-9] {
        let a = Matrix::identity(order).map(|_, _, value| value * pivot).rounded::<T>();
        let b = vec![Matrix::from_fn(order, sides, |_, _| (huge * pivot).into()); count];
        let is_right = |x: &C64| (x / huge - ONE).norm() <= 8.0 * T::EPSILON;
        let found = trial.run::<T>(ONE, &[a], &b);
        assert!(found.iter().flat_map(|x| &x.values).all(is_right), "with a pivot of {pivot}: {trial}");
    }
}

/// A zero pivot and a NaN in B spoil only what is computed from them.
fn special_values<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [order, _], count) = trial.case;
    let (mut a, mut b) = (trial.well_conditioned::<T>(count), trial.sides::<T>());
    let (middle, last) = (order / 2, if trial.is_lower() { order - 1 } else { 0 });
    a[count - 1][(last, last)] = ZERO;
    b[0][(middle, 0)] = NAN;
    for (index, x) in trial.run::<T>(ONE, &a, &b).iter().enumerate() {
        for (i, j) in positions(x) {
            let follows_nan = index == 0 && j == 0 && (i == middle || (i > middle) == trial.is_lower());
            let is_divided_by_zero = index == count - 1 && i == last && !trial.is_unit();
            let is_spoilt = follows_nan || is_divided_by_zero;
            assert_eq!(!x[(i, j)].is_finite(), is_spoilt, "matrix {index} at {:?}: {trial}", (i, j));
        }
    }
}

fn every_check<T: Level3>(trial: &mut Trial) {
    coefficients_and_storage::<T>(trial);
    zero_alpha::<T>(trial);
    ill_conditioned::<T>(trial);
    special_values::<T>(trial);
    if !trial.is_unit() {
        extreme_scales::<T>(trial);
        huge_solutions::<T>(trial);
    }
}

fn check_case(queue: &Queue, case: Case) {
    typed!(every_check)["sdcz".find(case.0).unwrap()](&mut Trial::new(queue, case));
}

#[test]
fn chosen_cases() {
    side_by_side(|_| CHOSEN.to_vec(), check_case);
}

#[test]
fn every_layout_and_form() {
    let mut cases = Vec::new();
    for (letter, layout) in "sdcz".chars().flat_map(|letter| LAYOUTS.map(|layout| (letter, layout))) {
        for (side, uplo) in
            [QLIN_LEFT, QLIN_RIGHT].iter().flat_map(|&side| TRIANGLES.map(|uplo| (side, uplo)))
        {
            for form in
                TRANSPOSES.iter().flat_map(|&t| [QLIN_UNIT, QLIN_NON_UNIT].map(|diag| (side, uplo, t, diag)))
            {
                cases.extend(SHAPES.map(|(sizes, count)| (letter, layout, form, sizes, count)));
            }
        }
    }
    side_by_side(|queue| if takes_every_case(queue) { cases.clone() } else { Vec::new() }, check_case);
}
