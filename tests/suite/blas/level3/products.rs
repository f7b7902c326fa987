//! gemm, syrk and herk.

use super::routines::call;
use super::*;
use Routine::*;

#[derive(Clone, Copy, Debug)]
enum Routine {
    Gemm(qlin_transpose, qlin_transpose),
    Syrk(qlin_uplo, qlin_transpose),
    Herk(qlin_uplo, qlin_transpose),
}

/// A type's letter, a layout, a routine, m, n and k, and the batch's size.
type Case = (char, qlin_layout, Routine, [usize; 3], usize);

const CHOSEN: [Case; 26] = [
    // Tiny matrices.
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [3, 3, 3], 301),
    ('s', QLIN_ROW_MAJOR, Gemm(QLIN_TRANS, QLIN_NO_TRANS), [16, 16, 16], 259),
    ('c', QLIN_COL_MAJOR, Gemm(QLIN_CONJ_TRANS, QLIN_TRANS), [5, 7, 2], 270),
    ('z', QLIN_ROW_MAJOR, Herk(QLIN_UPPER, QLIN_CONJ_TRANS), [6, 6, 9], 263),
    ('d', QLIN_COL_MAJOR, Syrk(QLIN_LOWER, QLIN_NO_TRANS), [11, 11, 4], 257),
    ('s', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_TRANS), [2, 15, 60], 256),
    ('z', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_CONJ_TRANS), [4, 3, 5], 19),
    ('c', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_TRANS), [3, 61, 5], 258),
    // Batches of larger ones.
    ('s', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_TRANS), [33, 47, 29], 9),
    ('d', QLIN_ROW_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [64, 64, 64], 5),
    ('z', QLIN_COL_MAJOR, Gemm(QLIN_TRANS, QLIN_CONJ_TRANS), [41, 23, 35], 4),
    ('c', QLIN_ROW_MAJOR, Syrk(QLIN_LOWER, QLIN_TRANS), [37, 37, 50], 3),
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_TRANS, QLIN_NO_TRANS), [3, 2, 150], 300),
    // Skinny shapes.
    ('s', QLIN_COL_MAJOR, Gemm(QLIN_TRANS, QLIN_NO_TRANS), [9, 20, 10_007], 1),
    ('d', QLIN_ROW_MAJOR, Syrk(QLIN_UPPER, QLIN_TRANS), [18, 18, 6_001], 2),
    ('c', QLIN_COL_MAJOR, Herk(QLIN_LOWER, QLIN_CONJ_TRANS), [3, 3, 9_000], 1),
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [1_501, 1, 77], 1),
    ('s', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_TRANS), [2, 2_100, 3], 1),
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [2, 4, 36_000], 1),
    ('z', QLIN_ROW_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_CONJ_TRANS), [5, 3, 2_000], 3),
    // Several tiles.
    ('s', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [300, 261, 83], 1),
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_TRANS, QLIN_TRANS), [259, 277, 70], 1),
    ('d', QLIN_ROW_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [256, 128, 288], 1),
    ('z', QLIN_ROW_MAJOR, Gemm(QLIN_CONJ_TRANS, QLIN_NO_TRANS), [131, 150, 45], 1),
    ('d', QLIN_COL_MAJOR, Syrk(QLIN_LOWER, QLIN_NO_TRANS), [290, 290, 65], 1),
    ('c', QLIN_COL_MAJOR, Herk(QLIN_UPPER, QLIN_NO_TRANS), [141, 141, 38], 2),
];

/// For the native CPU: several blocks of each factor, and work for several threads.
const BEYOND_THE_CACHES: [Case; 11] = [
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [270, 50, 530], 1),
    ('z', QLIN_COL_MAJOR, Gemm(QLIN_CONJ_TRANS, QLIN_CONJ_TRANS), [11, 1_300, 130], 1),
    ('c', QLIN_ROW_MAJOR, Herk(QLIN_LOWER, QLIN_NO_TRANS), [135, 135, 260], 1),
    ('d', QLIN_COL_MAJOR, Syrk(QLIN_LOWER, QLIN_TRANS), [110, 110, 270], 3),
    ('s', QLIN_ROW_MAJOR, Gemm(QLIN_TRANS, QLIN_TRANS), [3, 2_100, 300], 1),
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_TRANS, QLIN_NO_TRANS), [9, 13, 10], 700),
    ('z', QLIN_ROW_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_CONJ_TRANS), [5, 8, 9_000], 2),
    // Outputs so flat that they are summed transposed: in one run or several, with B packed or not.
    ('s', QLIN_COL_MAJOR, Gemm(QLIN_TRANS, QLIN_TRANS), [8, 1_115, 170], 1),
    ('d', QLIN_ROW_MAJOR, Gemm(QLIN_TRANS, QLIN_NO_TRANS), [21, 2, 70], 5),
    ('c', QLIN_COL_MAJOR, Gemm(QLIN_CONJ_TRANS, QLIN_TRANS), [4, 301, 600], 1),
    ('d', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_TRANS), [2, 17, 4_500], 2),
];

/// m, n and k, and the batch's size.
const SHAPES: [([usize; 3], usize); 9] = [
    ([1, 1, 1], 1),
    ([2, 2, 2], 35),
    ([4, 3, 5], 19),
    ([8, 8, 8], 17),
    ([13, 16, 7], 6),
    ([1, 30, 40], 2),
    ([35, 18, 21], 3),
    ([5, 4, 700], 1),
    ([70, 67, 19], 1),
];

fn routines(letter: char) -> Vec<Routine> {
    let mut all: Vec<_> = TRANSPOSES.iter().flat_map(|&a| TRANSPOSES.map(|b| Gemm(a, b))).collect();
    for uplo in TRIANGLES {
        all.extend([Syrk(uplo, QLIN_NO_TRANS), Syrk(uplo, QLIN_TRANS), Herk(uplo, QLIN_CONJ_TRANS)]);
        all.extend("cz".contains(letter).then_some(Herk(uplo, QLIN_NO_TRANS)));
    }
    all
}

struct Trial<'q> {
    queue: &'q Queue,
    case: Case,
    rng: Rng,
    /// For A, B and C.
    storage: [Storage; 3],
    stays_on_device: bool,
}

impl<'q> Trial<'q> {
    fn new(queue: &'q Queue, case: Case) -> Self {
        let (letter, layout, _, [m, n, k], _) = case;
        let mut rng = Rng::with_seed((letter as usize + layout as usize + m * n * k) as u64);
        Self {
            queue,
            case,
            storage: [(); 3].map(|()| random_storage(&mut rng, layout)),
            rng,
            stays_on_device: false,
        }
    }

    fn store_elsewhere(&mut self) {
        self.storage = [(); 3].map(|()| random_storage(&mut self.rng, self.case.1));
        if self.stays_on_device {
            self.storage.iter_mut().for_each(|storage| storage.memory = Memory::Device);
        }
    }

    fn triangle(&self) -> Option<qlin_uplo> {
        match self.case.2 {
            Gemm(..) => None,
            Syrk(uplo, _) | Herk(uplo, _) => Some(uplo),
        }
    }

    fn is_hermitian(&self) -> bool {
        matches!(self.case.2, Herk(..))
    }

    fn coefficient<T: Number>(&self, re: f64, im: f64) -> C64 {
        T::new(re, if self.is_hermitian() { 0.0 } else { im }).wide()
    }

    /// op(A) and op(B).
    fn factors<T: Number>(&mut self, k: usize, counts: [usize; 2]) -> [Vec<Matrix>; 2] {
        let [m, n, _] = self.case.3;
        let a = random_batch::<T>(&mut self.rng, m, k, counts[0]);
        let b = match self.case.2 {
            Gemm(..) => random_batch::<T>(&mut self.rng, k, n, counts[1]),
            Syrk(..) => a.iter().map(|a| a.under(QLIN_TRANS)).collect(),
            Herk(..) => a.iter().map(Matrix::adjoint).collect(),
        };
        [a, b]
    }

    /// With zeros where they are not stored.
    fn outputs<T: Number>(&mut self) -> Vec<Matrix> {
        let (_, _, _, [m, n, _], count) = self.case;
        let (whole, triangle) = (random_batch::<T>(&mut self.rng, m, n, count), self.triangle());
        whole
            .iter()
            .map(|c| c.map(|i, j, value| if is_in(triangle, (i, j)) { value } else { ZERO }))
            .collect()
    }

    fn run<T: Level3>(&self, alpha: C64, [a, b]: &[Vec<Matrix>; 2], beta: C64, c: &[Matrix]) -> Vec<Matrix> {
        let (queue, (_, layout, routine, ..), count) = (self.queue, self.case, c.len());
        let [m, n, k] = [c[0].rows, c[0].columns, a[0].columns].map(|size| size as i64);
        let (Gemm(transa, _) | Syrk(_, transa) | Herk(_, transa)) = routine;
        let a = Input::<T>::new(queue, self.storage[0], transa, a);
        let c = Stored::<T>::new(queue, Storage { triangle: self.triangle(), ..self.storage[2] }, c);
        let ([alpha, beta], transa) = ([alpha, beta].map(narrow::<T>), pass(transa as i32));
        match routine {
            Gemm(_, transb) => {
                let b = Input::<T>::new(queue, self.storage[1], transb, b);
                call!(T::GEMM, queue, layout, count, transa, pass(transb as i32), m, n, k, alpha.argument(),
                    a.stored.ptr(), a.stored.ld => [a.stride]; b.stored.ptr(), b.stored.ld => [b.stride];
                    beta.argument(), c.ptr(), c.ld => [c.stride]);
                b.check_unchanged();
            }
            Syrk(uplo, _) => {
                call!(T::SYRK, queue, layout, count, pass(uplo as i32), transa, n, k, alpha.argument(),
                a.stored.ptr(), a.stored.ld => [a.stride]; beta.argument(), c.ptr(), c.ld => [c.stride])
            }
            Herk(uplo, _) => {
                call!(T::HERK, queue, layout, count, pass(uplo as i32), transa, n, k, narrow(alpha.wide()),
                a.stored.ptr(), a.stored.ld => [a.stride]; narrow(beta.wide()), c.ptr(), c.ld => [c.stride])
            }
        }
        a.check_unchanged();
        c.read()
    }

    #[track_caller]
    fn check<T: Level3>(
        &self,
        alpha: C64,
        exact: &[ExactProduct],
        beta: C64,
        c: &[Matrix],
        found: &[Matrix],
    ) {
        for (index, ((exact, c), found)) in exact.iter().cycle().zip(c).zip(found).enumerate() {
            for at in positions(c).filter(|&at| is_in(self.triangle(), at)) {
                let is_real = self.is_hermitian() && at.0 == at.1;
                let old = if is_real { c[at].re.into() } else { c[at] };
                assert!(
                    exact.admits::<T>(at, alpha, beta, old, found[at]) && (!is_real || found[at].im == 0.0),
                    "matrix {index} has {} at {at:?} with alpha {alpha} and beta {beta}: {self}",
                    found[at],
                );
            }
        }
    }
}

impl std::fmt::Display for Trial<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:?} on {}, stored as {:?}", self.case, self.queue.selector, self.storage)
    }
}

fn exact<T: Number>([a, b]: &[Vec<Matrix>; 2]) -> Vec<ExactProduct> {
    (0..a.len().max(b.len())).map(|at| ExactProduct::new::<T>(&a[at % a.len()], &b[at % b.len()])).collect()
}

fn coefficients_and_storage<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [.., k], count) = trial.case;
    let (factors, mut c) = (trial.factors::<T>(k, [count; 2]), trial.outputs::<T>());
    let (alpha, beta) = (trial.coefficient::<T>(0.7, -0.4), trial.coefficient::<T>(-1.3, 0.6));
    let (products, unread) = (exact::<T>(&factors), filled(&c, NAN));
    if trial.is_hermitian() {
        (0..c[0].rows).for_each(|i| c[0][(i, i)].im = f64::NAN);
    }
    let variants = [(alpha, beta, &c), (ONE, ZERO, &unread), (-ONE, ONE, &c)];
    for ((alpha, beta, c), spacing) in variants.into_iter().zip(Spacing::ALL) {
        trial.store_elsewhere();
        trial.storage.iter_mut().for_each(|storage| storage.spacing = spacing);
        trial.check::<T>(alpha, &products, beta, c, &trial.run::<T>(alpha, &factors, beta, c));
    }
    trial.store_elsewhere();
    let [first, second] = [(); 2].map(|()| trial.run::<T>(alpha, &factors, ZERO, &unread));
    trial.check::<T>(alpha, &products, ZERO, &unread, &first);
    assert!(are_same(&first, &second), "two runs differ: {trial}");
}

fn shared_inputs<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [.., k], count) = trial.case;
    for counts in [[1, count], [count, 1]].into_iter().filter(|_| count > 1) {
        let (factors, c) = (trial.factors::<T>(k, counts), trial.outputs::<T>());
        trial.store_elsewhere();
        trial.check::<T>(ONE, &exact::<T>(&factors), -ONE, &c, &trial.run::<T>(ONE, &factors, -ONE, &c));
    }
}

/// alpha is 0 and the factors are NaN, or k is 0 and alpha is NaN.
fn nothing_to_add<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [.., k], count) = trial.case;
    let unread = trial.factors::<T>(k, [count; 2]).map(|factor| filled(&factor, NAN));
    let (empty, c, beta) =
        (trial.factors::<T>(0, [count; 2]), trial.outputs::<T>(), trial.coefficient::<T>(0.3, 2.0));
    let zeros = exact::<T>(&empty);
    for (alpha, factors) in [(ZERO, &unread), (NAN, &empty)] {
        trial.store_elsewhere();
        for (beta, c) in [(beta, &c), (ZERO, &filled(&c, NAN))] {
            trial.check::<T>(ZERO, &zeros, beta, c, &trial.run::<T>(alpha, factors, beta, c));
        }
        assert!(are_same(&trial.run::<T>(alpha, factors, ONE, &c), &c), "C was changed: {trial}");
    }
}

/// A NaN in A reaches the elements that depend on it, and no others. beta = 1 does not multiply C,
/// which would turn half of a complex Inf into NaN.
fn special_values<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [m, _, k], count) = trial.case;
    let (mut factors, mut c) = (trial.factors::<T>(k, [count; 2]), trial.outputs::<T>());
    factors[0][0][(m - 1, k - 1)] = NAN;
    c[count - 1][(0, 0)].re = f64::INFINITY;
    for (index, found) in trial.run::<T>(ONE, &factors, ONE, &c).iter().enumerate() {
        for (i, j) in positions(found).filter(|&at| is_in(trial.triangle(), at)) {
            let is_reached = index == 0 && (i == m - 1 || trial.triangle().is_some() && j == m - 1);
            assert_eq!(found[(i, j)].is_nan(), is_reached, "matrix {index} at {:?}: {trial}", (i, j));
        }
    }
}

fn every_check<T: Level3>(trial: &mut Trial) {
    coefficients_and_storage::<T>(trial);
    shared_inputs::<T>(trial);
    nothing_to_add::<T>(trial);
    special_values::<T>(trial);
}

fn check_case(queue: &Queue, case: Case) {
    typed!(every_check)["sdcz".find(case.0).unwrap()](&mut Trial::new(queue, case));
}

fn check_on_device(queue: &Queue, case: Case) {
    let mut trial = Trial { stays_on_device: true, ..Trial::new(queue, case) };
    typed!(coefficients_and_storage)["sdcz".find(case.0).unwrap()](&mut trial);
}

fn is_gpu(queue: &Queue) -> bool {
    queue.info().r#type == qlin_device_type::QLIN_DEVICE_GPU
}

#[test]
fn chosen_cases() {
    side_by_side(|_| CHOSEN.to_vec(), check_case);
}

/// A GPU takes a large tile only if each of its compute units gets one, in one launch.
#[test]
fn every_size_of_tile() {
    let cases = |queue: &Queue| {
        let units = (queue.info().compute_units as usize).min(256);
        let mut cases = Vec::new();
        for letter in "sdcz".chars() {
            for [m, n] in [[124, 120], [56, 188], [92, 92], [60, 28], [28, 28]] {
                let transposes = [QLIN_NO_TRANS, QLIN_CONJ_TRANS];
                let routines = transposes.iter().flat_map(|&a| transposes.map(|b| Gemm(a, b)));
                cases.extend(routines.map(|routine| (letter, QLIN_COL_MAJOR, routine, [m, n, 44], units)));
            }
            let herk = |uplo| {
                (letter, QLIN_COL_MAJOR, Herk(uplo, QLIN_CONJ_TRANS), [252, 252, 20], units.div_ceil(4))
            };
            cases.extend(TRIANGLES.map(herk));
        }
        // A CPU has one size of tile.
        cases.into_iter().step_by(if is_gpu(queue) { 1 } else { 17 }).collect()
    };
    side_by_side(cases, check_on_device);
}

/// On a GPU, these are too deep for their few tiles, and too large to be summed without any.
#[test]
fn tiles_share_their_depth() {
    let cases = |queue: &Queue| {
        let shapes = [
            (Gemm(QLIN_TRANS, QLIN_NO_TRANS), [150, 131, 1_003], 1),
            (Gemm(QLIN_NO_TRANS, QLIN_CONJ_TRANS), [64, 92, 1_200], 3),
            (Herk(QLIN_UPPER, QLIN_NO_TRANS), [140, 140, 1_100], 1),
            (Gemm(QLIN_CONJ_TRANS, QLIN_TRANS), [31, 30, 40_001], 1),
        ];
        let of_type =
            |letter| shapes.map(|(routine, sizes, count)| (letter, QLIN_COL_MAJOR, routine, sizes, count));
        "sdcz".chars().flat_map(of_type).filter(|_| is_gpu(queue)).collect()
    };
    side_by_side(cases, check_on_device);
}

fn one_product<T: Level3>(trial: &mut Trial) -> Vec<Matrix> {
    let (_, _, _, [.., k], count) = trial.case;
    let (factors, c) = (trial.factors::<T>(k, [count; 2]), trial.outputs::<T>());
    let (alpha, beta) = (trial.coefficient::<T>(0.7, -0.4), trial.coefficient::<T>(-1.3, 0.6));
    let found = trial.run::<T>(alpha, &factors, beta, &c);
    trial.check::<T>(alpha, &exact::<T>(&factors), beta, &c, &found);
    found
}

#[test]
fn native_results_are_right_and_have_the_same_bits_everywhere() {
    let Some(queue) = queues().into_iter().find(is_native) else { return };
    let mut bits = Checksum::default();
    for case in BEYOND_THE_CACHES {
        bits.add(&typed!(one_product)["sdcz".find(case.0).unwrap()](&mut Trial::new(&queue, case)));
    }
    bits.check_everywhere("products::native_results_are_right");
}

fn dense_replacement<T: Level3>(trial: &mut Trial) {
    let (_, _, _, [.., k], count) = trial.case;
    trial.storage[2].spacing = Spacing::Dense;
    let (factors, c) = (trial.factors::<T>(k, [count, 1]), trial.outputs::<T>());
    let alpha = trial.coefficient::<T>(0.7, -0.4);
    let found = trial.run::<T>(alpha, &factors, ZERO, &filled(&c, f64::NAN.into()));
    trial.check::<T>(alpha, &exact::<T>(&factors), ZERO, &c, &found);
}

/// The native CPU writes these past its caches, in pieces that start and end within cache lines.
#[test]
fn small_products_replace_a_long_dense_batch() {
    let Some(queue) = queues().into_iter().find(is_native) else { return };
    for case in [
        ('d', QLIN_COL_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_NO_TRANS), [7, 9, 2], 17_001),
        ('z', QLIN_ROW_MAJOR, Gemm(QLIN_NO_TRANS, QLIN_CONJ_TRANS), [29, 31, 1], 601),
    ] {
        typed!(dense_replacement)["sdcz".find(case.0).unwrap()](&mut Trial::new(&queue, case));
    }
}

#[test]
fn every_layout_and_transpose() {
    let mut cases = Vec::new();
    for (letter, layout) in "sdcz".chars().flat_map(|letter| LAYOUTS.map(|layout| (letter, layout))) {
        for routine in routines(letter) {
            let shape = |[m, n, k]: [usize; 3]| if let Gemm(..) = routine { [m, n, k] } else { [n, n, k] };
            cases.extend(SHAPES.map(|(sizes, count)| (letter, layout, routine, shape(sizes), count)));
        }
    }
    side_by_side(|queue| if takes_every_case(queue) { cases.clone() } else { Vec::new() }, check_case);
}

#[test]
fn a_product_with_the_identity_replaces_nan() {
    for queue in &queues() {
        let mut trial = Trial::new(queue, CHOSEN[0]);
        let a = vec![random::<f64>(&mut trial.rng, 3, 3)];
        let factors = [a.clone(), vec![Matrix::identity(3)]];
        assert_eq!(trial.run::<f64>(ONE, &factors, ZERO, &filled(&a, NAN)), a);
    }
}
