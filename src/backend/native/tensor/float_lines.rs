//! Sums and extremes of long lines of floats or doubles, which are read side by side as `STREAMS` streams.
//! The compiler would not keep so many lines in wide registers by itself.

use super::folds::{Along, Candidate, Lines, STREAMS};
use crate::backend::native::vector::Vector;
use crate::backend::plan::{Fold, ReduceOp};
use crate::dtype::Dtype;
use crate::runtime::simd::{Simd, prefetch_far};
use crate::scalar::Real;
use num_traits::NumCast;
use pulp::WithSimd;
use std::marker::PhantomData;
use std::ops::Add;

/// A sum has this many bytes of lanes at every SIMD level, so its bits do not depend on the level.
const ROW_BYTES: usize = 64;
const STEP_BYTES: usize = 2 * ROW_BYTES;
/// Of a row, at the narrowest level.
const MAX_REGISTERS: usize = 4;
/// A float counts exactly up to this.
const MAX_ITEMS: usize = 1 << f32::MANTISSA_DIGITS;
/// A line that is read alone asks for its memory this far ahead.
const AHEAD_BYTES: usize = 4 << 10;

/// Folds each line into one of the packed partials, as `along` does, and leaves to it what does not suit.
pub unsafe fn fold(simd: Simd, fold: Fold, partials: usize, lines: Lines, along: Along) {
    let suits = !fold.has_indices
        && !matches!(fold.op, ReduceOp::Prod | ReduceOp::Any | ReduceOp::All)
        && lines.len * fold.input.size >= STEP_BYTES
        && lines.len <= MAX_ITEMS;
    let job = Job { simd, op: fold.op, partials, lines, along };
    match fold.input {
        Dtype::F32 if suits => simd.run(Typed::<f32>(&job, PhantomData)),
        Dtype::F64 if suits => simd.run(Typed::<f64>(&job, PhantomData)),
        // SAFETY: the caller's promise.
        _ => unsafe { along(simd, partials, lines) },
    }
}

struct Job {
    simd: Simd,
    op: ReduceOp,
    partials: usize,
    lines: Lines,
    along: Along,
}

struct Typed<'a, R>(&'a Job, PhantomData<R>);

impl<R: Real> WithSimd for Typed<'_, R> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        // Each stream takes consecutive lines, which make one long run if they have no gaps.
        let (job, share) = (self.0, self.0.lines.count / STREAMS);
        // SAFETY: the promise of `fold`'s caller.
        unsafe {
            for turn in 0..share {
                job.fold_side_by_side::<R, S, STREAMS>(isa, turn, share);
            }
            for line in share * STREAMS..job.lines.count {
                job.fold_side_by_side::<R, S, 1>(isa, line, 0);
            }
        }
    }
}

impl Job {
    #[inline(always)]
    unsafe fn fold_side_by_side<R: Real, S: pulp::Simd, const N: usize>(
        &self,
        isa: S,
        first: usize,
        apart: usize,
    ) {
        let numbers: [usize; N] = std::array::from_fn(|stream| first + stream * apart);
        let (starts, len) = (numbers.map(|k| self.lines.only(k).start.0 as *const R), self.lines.len);
        // SAFETY: the caller's promise.
        unsafe {
            if matches!(self.op, ReduceOp::Sum | ReduceOp::Mean) {
                for (k, sum) in numbers.into_iter().zip(sums(isa, starts, len)) {
                    (self.partials as *mut R).add(k).write(sum);
                }
                return;
            }
            let is_min = matches!(self.op, ReduceOp::Min | ReduceOp::Argmin);
            let signs = Vector::splat(isa, if is_min { R::neg_zero() } else { R::zero() });
            let leaders = Leaders::of(starts, len, signs);
            for stream in 0..N {
                self.store_extreme(numbers[stream], leaders[stream], signs, is_min);
            }
        }
    }

    #[inline(always)]
    unsafe fn store_extreme<R: Real, S: pulp::Simd>(
        &self,
        k: usize,
        leaders: Leaders<R, S>,
        signs: Vector<R, S>,
        is_min: bool,
    ) {
        let (line, finds_index) = (self.lines.only(k), self.op.finds_index());
        let partial = self.partials + k * if finds_index { size_of::<Candidate>() } else { size_of::<R>() };
        // SAFETY: the caller's promise.
        unsafe {
            if leaders.sums.sum_of_lanes().is_nan() {
                return (self.along)(self.simd, partial, line);
            }
            let greatest = leaders.values.greatest_lane();
            let value = if is_min { -greatest } else { greatest };
            if !finds_index {
                return (partial as *mut R).write(value);
            }
            let place = leaders.first_place(line.start.0 as *const R, greatest, signs);
            let (value, index) =
                (value.to_f64().unwrap_or_default(), line.index.0 + line.weight * place as i64);
            let winner = if is_min {
                Candidate::new::<false>(value, index)
            } else {
                Candidate::new::<true>(value, index)
            };
            (partial as *mut Candidate).write(winner);
        }
    }
}

#[inline(always)]
fn ask_ahead<R, const N: usize>(step: *const R) {
    if N == 1 {
        prefetch_far(step.addr() + AHEAD_BYTES);
        prefetch_far(step.addr() + AHEAD_BYTES + ROW_BYTES);
    }
}

#[inline(always)]
unsafe fn sums<R: Real, S: pulp::Simd, const N: usize>(isa: S, starts: [*const R; N], len: usize) -> [R; N] {
    let (width, row_len) = (Vector::<R, S>::LEN, ROW_BYTES / size_of::<R>());
    let (registers, stepped) = (row_len / width, len - len % (2 * row_len));
    let mut rows = [[Vector::splat(isa, R::zero()); MAX_REGISTERS]; N];
    // SAFETY: the caller passes lines of this length.
    unsafe {
        for first in (0..stepped).step_by(2 * row_len) {
            for (row, start) in rows.iter_mut().zip(starts) {
                ask_ahead::<R, N>(start.add(first));
                for (register, lanes) in row[..registers].iter_mut().enumerate() {
                    let from = start.add(first + register * width);
                    *lanes = *lanes + (Vector::load(isa, from) + Vector::load(isa, from.add(row_len)));
                }
            }
        }
        for first in (stepped..len).step_by(row_len) {
            for register in 0..registers {
                let first = len.min(first + register * width);
                for (row, start) in rows.iter_mut().zip(starts) {
                    row[register] =
                        row[register] + Vector::load_first(isa, start.add(first), width.min(len - first));
                }
            }
        }
    }
    let mut sums = [R::zero(); N];
    for (sum, row) in sums.iter_mut().zip(rows) {
        *sum = add_halves(add_halves(row, registers).lanes(), width);
    }
    sums
}

/// Adds the upper half of the first `len` terms to the lower, until one is left.
#[inline(always)]
fn add_halves<T: Copy + Add<Output = T>, const N: usize>(mut terms: [T; N], len: usize) -> T {
    for level in (0..len.ilog2()).rev() {
        for k in 0..1 << level {
            terms[k] = terms[k] + terms[k + (1 << level)];
        }
    }
    terms[0]
}

/// Each lane's greatest item of a line. For a minimum, `signs` negates the items.
#[derive(Clone, Copy)]
struct Leaders<R, S: pulp::Simd> {
    values: Vector<R, S>,
    /// The start of the first step that has it.
    steps: Vector<R, S>,
    /// If the line has a NaN, so do these, and the rest means nothing.
    sums: Vector<R, S>,
}

impl<R: Real, S: pulp::Simd> Leaders<R, S> {
    const STEP: usize = STEP_BYTES / size_of::<R>();

    #[inline(always)]
    unsafe fn of<const N: usize>(starts: [*const R; N], len: usize, signs: Vector<R, S>) -> [Self; N] {
        let isa = signs.isa();
        let zero = Vector::splat(isa, R::zero());
        let mut all = [Self { values: Vector::splat(isa, R::neg_infinity()), steps: zero, sums: zero }; N];
        for step in 0..len.div_ceil(Self::STEP) {
            // The last step overlaps the one before it.
            let first = (step * Self::STEP).min(len - Self::STEP);
            let here = Vector::splat(isa, real(first));
            for (leaders, start) in all.iter_mut().zip(starts) {
                ask_ahead::<R, N>(start.wrapping_add(first));
                // SAFETY: the caller passes lines of this length.
                let mut greatest = unsafe { Vector::load(isa, start.add(first)) }.flip_signs(signs);
                let mut sum = greatest;
                for register in 1..Self::STEP / Vector::<R, S>::LEN {
                    // SAFETY: the same.
                    let items =
                        unsafe { Vector::load(isa, start.add(first + register * Vector::<R, S>::LEN)) }
                            .flip_signs(signs);
                    (greatest, sum) = (greatest.max(items), sum + items);
                }
                leaders.steps = greatest.exceeds(leaders.values).select(here, leaders.steps);
                (leaders.values, leaders.sums) = (leaders.values.max(greatest), leaders.sums + sum);
            }
        }
        all
    }

    /// Of the greatest of the values, in the line that they came from.
    #[inline(always)]
    unsafe fn first_place(self, start: *const R, greatest: R, signs: Vector<R, S>) -> usize {
        let (isa, width) = (signs.isa(), Vector::<R, S>::LEN);
        // Places are negated, so that the first is the greatest.
        let (wanted, never) = (Vector::splat(isa, greatest), Vector::splat(isa, R::neg_infinity()));
        let first_of = |places: R| (-places).to_usize().unwrap_or(0);
        let first = first_of(self.values.equals(wanted).select(-self.steps, never).greatest_lane());
        let mut places = never;
        for register in 0..Self::STEP / width {
            // SAFETY: the caller's promise, and a step starts there.
            let items = unsafe { Vector::load(isa, start.add(first + register * width)) }.flip_signs(signs);
            let own = Vector::from_fn(isa, |lane| -real::<R>(register * width + lane));
            places = places.max(items.equals(wanted).select(own, never));
        }
        first + first_of(places.greatest_lane())
    }
}

#[inline(always)]
fn real<R: Real>(place: usize) -> R {
    <R as NumCast>::from(place as i32).expect("integers convert")
}
