//! Calls each routine on plain matrices. A batch of one goes through the form without `_batch`.

use super::stored::{Spacing, Storage, Stored};
use super::*;
use fastrand::Rng;

#[derive(Clone, Debug, PartialEq)]
pub struct Lu {
    pub factors: Matrix,
    pub ipiv: Vec<i64>,
    pub info: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cholesky {
    /// L, whichever triangle held it.
    pub factor: Matrix,
    pub info: i64,
}

pub struct Runner<'q> {
    pub queue: &'q Queue,
    pub layout: qlin_layout,
    pub uplo: qlin_uplo,
    pub rng: Rng,
    /// Without these, each operand's is random.
    pub memory: Option<Memory>,
    pub spacing: Option<Spacing>,
    pub passes_info: bool,
    /// The status that the next call or its wait must return, and words of its message.
    pub expected_error: Option<(qlin_status, String)>,
    /// For messages.
    pub last_call: String,
}

/// Calls a routine, leaving the arguments in brackets out of its form for one matrix.
macro_rules! call {
    ($runner:ident, $routine:ident, $count:expr, $($($argument:expr),+ $(=> [$stride:expr])?);+) => {{
        let (queue, layout) = ($runner.queue.raw, pass($runner.layout as i32));
        let status = unsafe {
            match $count {
                1 => T::ROUTINES.$routine.0(queue, layout, $($($argument,)+)+ null()),
                count => T::ROUTINES.$routine.1(queue, layout, $($($argument,)+ $($stride,)?)+ count as i64, null()),
            }
        };
        $runner.finish(status, format!("{}{} of {}", T::LETTER, stringify!($routine), $count));
    }};
}

impl<'q> Runner<'q> {
    pub fn new(queue: &'q Queue, layout: qlin_layout, seed: u64) -> Self {
        Self {
            queue,
            layout,
            uplo: if seed % 3 == 1 { QLIN_UPPER } else { QLIN_LOWER },
            rng: Rng::with_seed(seed + 1000 * layout as u64),
            memory: None,
            spacing: None,
            passes_info: true,
            expected_error: None,
            last_call: String::new(),
        }
    }

    pub fn expect(&mut self, status: qlin_status, words: impl Into<String>) -> &mut Self {
        self.expected_error = Some((status, words.into()));
        self
    }

    #[track_caller]
    fn finish(&mut self, status: qlin_status, call: String) {
        self.last_call = format!("{call} on {}, {:?}, {:?}", self.queue.selector, self.layout, self.uplo);
        let status = self.queue.outcome(status);
        match self.expected_error.take() {
            Some((expected, words)) => fails(status, expected, &words),
            None => assert_eq!(status, QLIN_OK, "{}: {}", self.last_call, last_error()),
        }
    }

    fn memory(&mut self) -> Memory {
        self.memory.unwrap_or_else(|| Memory::random(&mut self.rng))
    }

    fn storage(&mut self) -> Storage {
        let spacing = self.spacing.unwrap_or_else(|| Spacing::ALL[self.rng.usize(..3)]);
        Storage { layout: self.layout, spacing, memory: self.memory(), triangle: None }
    }

    fn store<T: Number>(&mut self, matrices: &[Matrix]) -> Stored<'q, T> {
        Stored::new(self.queue, self.storage(), matrices)
    }

    /// Stores lower triangles, or their adjoints. The diagonal's imaginary parts are to be ignored.
    fn store_triangles<T: Number>(&mut self, lower: &[Matrix], imaginary_diagonal: f64) -> Stored<'q, T> {
        let prepare = |a: &Matrix| {
            let a = a.map(|i, j, value| if i == j { C64::new(value.re, imaginary_diagonal) } else { value });
            if self.uplo == QLIN_UPPER { a.adjoint() } else { a }
        };
        let matrices: Vec<_> = lower.iter().map(prepare).collect();
        Stored::new(self.queue, Storage { triangle: Some(self.uplo), ..self.storage() }, &matrices)
    }

    fn store_pivots(
        &mut self,
        len: usize,
        count: usize,
        pivot: impl Fn(usize, usize) -> i64,
    ) -> Stored<'q, i64> {
        let storage = Storage { layout: QLIN_COL_MAJOR, ..self.storage() };
        Stored::from_fn(self.queue, storage, (len, 1), count, |matrix, i, _| pivot(matrix, i))
    }

    fn store_lu<T: Number>(&mut self, lu: &[Lu]) -> (Stored<'q, T>, Stored<'q, i64>) {
        let factors: Vec<_> = lu.iter().map(|lu| lu.factors.clone()).collect();
        (self.store(&factors), self.store_pivots(factors[0].rows, lu.len(), |matrix, i| lu[matrix].ipiv[i]))
    }

    /// The array, and the argument.
    fn info(&mut self, count: usize) -> (Array<'q, i64>, *mut i64) {
        let info = Array::new(self.queue, self.memory(), &vec![i64::MIN; count]);
        let argument = if self.passes_info { info.ptr() } else { null_mut() };
        (info, argument)
    }

    fn read_cholesky<T: Number>(&self, a: Stored<T>, info: Array<i64>) -> Vec<Cholesky> {
        let as_lower = |factor: Matrix| if self.uplo == QLIN_UPPER { factor.adjoint() } else { factor };
        a.read()
            .into_iter()
            .zip(info.read())
            .map(|(a, info)| Cholesky { factor: as_lower(a), info })
            .collect()
    }

    pub fn getrf<T: Element>(&mut self, a: &[Matrix]) -> Vec<Lu> {
        let (m, n, count) = (a[0].rows, a[0].columns, a.len());
        let (a, ipiv) = (self.store::<T>(a), self.store_pivots(m.min(n), count, |_, _| -1));
        let (info, info_ptr) = self.info(count);
        call!(self, getrf, count, m as i64, n as i64, a.ptr(), a.ld => [a.stride];
            ipiv.ptr() => [ipiv.stride]; info_ptr);
        read_lu(a, ipiv, info)
    }

    /// One factorization serves every `b`, by strides of 0.
    pub fn getrs<T: Element>(&mut self, transpose: qlin_transpose, lu: &[Lu], b: &[Matrix]) -> Vec<Matrix> {
        let (n, nrhs, count) = (b[0].rows as i64, b[0].columns as i64, b.len());
        let ((a, ipiv), b, moves) = (self.store_lu::<T>(lu), self.store::<T>(b), i64::from(lu.len() > 1));
        call!(self, getrs, count, pass(transpose as i32), n, nrhs, a.ptr(), a.ld => [a.stride * moves];
            ipiv.ptr() => [ipiv.stride * moves]; b.ptr(), b.ld => [b.stride]);
        assert!(ipiv.read_pivots().iter().eq(lu.iter().map(|lu| &lu.ipiv)), "{}", self.last_call);
        let is_kept = |(found, lu): (&Matrix, &Lu)| found.has_nan() || *found == lu.factors;
        assert!(a.read().iter().zip(lu).all(is_kept), "{}", self.last_call);
        b.read()
    }

    pub fn gesv<T: Element>(
        &mut self,
        a: &[Matrix],
        b: &[Matrix],
        passes_ipiv: bool,
    ) -> (Vec<Lu>, Vec<Matrix>) {
        let (n, nrhs, count) = (b[0].rows, b[0].columns as i64, b.len());
        let (a, b, ipiv) = (self.store::<T>(a), self.store::<T>(b), self.store_pivots(n, count, |_, _| -1));
        let ((info, info_ptr), ipiv_ptr) =
            (self.info(count), if passes_ipiv { ipiv.ptr() } else { null_mut() });
        call!(self, gesv, count, n as i64, nrhs, a.ptr(), a.ld => [a.stride]; ipiv_ptr => [ipiv.stride];
            b.ptr(), b.ld => [b.stride]; info_ptr);
        (read_lu(a, ipiv, info), b.read())
    }

    pub fn getri<T: Element>(&mut self, lu: &[Lu]) -> (Vec<Matrix>, Vec<i64>) {
        let ((a, ipiv), (info, info_ptr)) = (self.store_lu::<T>(lu), self.info(lu.len()));
        call!(self, getri, lu.len(), lu[0].ipiv.len() as i64, a.ptr(), a.ld => [a.stride];
            ipiv.ptr() => [ipiv.stride]; info_ptr);
        (a.read(), info.read())
    }

    pub fn gedet<T: Element>(&mut self, lu: &[Lu]) -> Vec<(C64, f64)> {
        let (a, ipiv) = self.store_lu::<T>(lu);
        let sign = Array::<T>::blank(self.queue, self.memory(), lu.len());
        let log_abs = Array::<T::Real>::blank(self.queue, self.memory(), lu.len());
        call!(self, gedet, lu.len(), lu[0].ipiv.len() as i64, a.ptr(), a.ld => [a.stride];
            ipiv.ptr() => [ipiv.stride]; sign.ptr(), log_abs.ptr());
        sign.read().into_iter().zip(log_abs.read()).map(|(sign, log)| (sign.wide(), log.into())).collect()
    }

    pub fn potrf<T: Element>(&mut self, a: &[Matrix]) -> Vec<Cholesky> {
        let (n, count) = (a[0].rows as i64, a.len());
        let (a, (info, info_ptr)) = (self.store_triangles::<T>(a, 7.0), self.info(count));
        call!(self, potrf, count, pass(self.uplo as i32), n, a.ptr(), a.ld => [a.stride]; info_ptr);
        self.read_cholesky(a, info)
    }

    /// One factor serves every `b`, by a stride of 0.
    pub fn potrs<T: Element>(&mut self, factored: &[Cholesky], b: &[Matrix]) -> Vec<Matrix> {
        let (n, nrhs, count) = (b[0].rows as i64, b[0].columns as i64, b.len());
        let factors: Vec<_> = factored.iter().map(|factored| factored.factor.clone()).collect();
        let (a, b) = (self.store_triangles::<T>(&factors, 0.0), self.store::<T>(b));
        call!(self, potrs, count, pass(self.uplo as i32), n, nrhs,
            a.ptr(), a.ld => [a.stride * i64::from(factors.len() > 1)]; b.ptr(), b.ld => [b.stride]);
        b.read()
    }

    pub fn posv<T: Element>(&mut self, a: &[Matrix], b: &[Matrix]) -> (Vec<Cholesky>, Vec<Matrix>) {
        let (n, nrhs, count) = (b[0].rows as i64, b[0].columns as i64, b.len());
        let (a, b, (info, info_ptr)) =
            (self.store_triangles::<T>(a, 7.0), self.store::<T>(b), self.info(count));
        call!(self, posv, count, pass(self.uplo as i32), n, nrhs, a.ptr(), a.ld => [a.stride];
            b.ptr(), b.ld => [b.stride]; info_ptr);
        (self.read_cholesky(a, info), b.read())
    }
}

fn read_lu<T: Number>(a: Stored<T>, ipiv: Stored<i64>, info: Array<i64>) -> Vec<Lu> {
    let parts = a.read().into_iter().zip(ipiv.read_pivots()).zip(info.read());
    parts.map(|((factors, ipiv), info)| Lu { factors, ipiv, info }).collect()
}
