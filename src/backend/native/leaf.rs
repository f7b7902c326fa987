//! Reduces one leaf of some vectors: its rows of reals pass through a row of lanes.

use super::strided::Strided;
use super::vector::Vector;
use crate::backend::{LEAF_BYTES, ROW_BYTES, ROWS_PER_LEAF};
use crate::runtime::Rows;
use crate::scalar::{Real, Scalar};
use num_traits::Zero;
use pulp::{Simd, WithSimd};
use std::marker::PhantomData;
use std::mem::MaybeUninit;

/// A row of at most this many registers goes down a leaf at once, so that memory is read in order. AVX2
/// spills a few of them. A longer row takes passes of half as many.
const REGISTERS: usize = 16;
/// Of the narrowest real.
const MAX_LANES: usize = ROW_BYTES / size_of::<f32>();

/// Leaves that are read side by side: a core fetches several streams from memory faster than one.
pub const STREAMS: usize = 4;

/// A reduction of `N` vectors of `T`. `step` and `finish` must be `#[inline(always)]`.
pub trait Reduction<T: Scalar, const N: usize>: Copy + Sync {
    /// A lane's running value, which starts at zero.
    type Lane: Real;
    type Partial: Copy + Send + Sync;

    /// Zeros pad the last register of the inputs.
    fn step<S: Simd>(
        self,
        lanes: Vector<Self::Lane, S>,
        inputs: [Vector<Self::Lane, S>; N],
    ) -> Vector<Self::Lane, S>;
    fn finish<S: Simd>(self, lanes: &Lanes<T, Self::Lane, S>, leaf: &Leaf<T, N>) -> Self::Partial;
    fn combine(left: Self::Partial, right: Self::Partial) -> Self::Partial;
}

pub struct Leaf<T, const N: usize> {
    pub index: usize,
    pub len: usize,
    pub vectors: [Strided<T>; N],
}

impl<T: Scalar, const N: usize> Leaf<T, N> {
    pub const MAX_LEN: usize = LEAF_BYTES / size_of::<T>();

    #[inline(always)]
    pub fn of(vectors: &[Rows; N], index: usize) -> Self {
        let first = index * Self::MAX_LEN;
        let len = Self::MAX_LEN.min(vectors[0].count - first);
        Self { index, len, vectors: std::array::from_fn(|k| Strided::of(vectors[k]).skip(first)) }
    }

    #[inline(always)]
    fn is_dense(&self) -> bool {
        self.vectors.iter().all(|vector| vector.increment == 1)
    }

    #[inline(always)]
    fn inputs<L: Real, S: Simd>(
        &self,
        isa: S,
        load: impl Fn(Strided<T>) -> Vector<L, S>,
    ) -> [Vector<L, S>; N] {
        let mut inputs = [Vector::splat(isa, L::zero()); N];
        for (input, vector) in inputs.iter_mut().zip(self.vectors) {
            *input = load(vector);
        }
        inputs
    }

    /// A register of each vector from this element on. They are dense.
    #[inline(always)]
    unsafe fn load_dense<L: Real, S: Simd>(&self, isa: S, first: usize) -> [Vector<L, S>; N] {
        self.inputs(
            isa,
            // SAFETY: the caller's promise.
            #[inline(always)]
            |vector| unsafe { Strided::dense(vector.first.add(first)).load(isa) },
        )
    }
}

/// A lane of type `L` for each real of a row of `T`s.
#[repr(C, align(64))]
pub struct Lanes<T, L, S> {
    /// `COUNT` registers, each of which is set before it is read.
    room: MaybeUninit<[L; MAX_LANES]>,
    isa: S,
    scalar: PhantomData<T>,
}

impl<T: Scalar, L: Real, S: Simd> Lanes<T, L, S> {
    /// In elements, of a register and of the row.
    const WIDTH: usize = Vector::<L, S>::LEN / T::PARTS;
    const ROW_LEN: usize = ROW_BYTES / size_of::<T>();
    const COUNT: usize = Self::ROW_LEN / Self::WIDTH;
    const TOGETHER: usize = if Self::COUNT <= REGISTERS { Self::COUNT } else { REGISTERS / 2 };

    /// After some whole rows of a dense leaf.
    #[inline(always)]
    unsafe fn after<R: Reduction<T, N, Lane = L>, const N: usize>(
        &mut self,
        reduction: R,
        leaf: &Leaf<T, N>,
        rows: usize,
    ) {
        /// The compiler would unroll a loop too late to keep its array in registers.
        macro_rules! each {
            ($k:ident < $end:expr, $body:expr) => { each!($k < $end, $body; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
            ($k:ident < $end:expr, $body:expr; $($index:literal)*) => {
                $(if const { $index < $end } {
                    let $k = $index;
                    $body;
                })*
            };
        }
        for pass in 0..Self::COUNT / Self::TOGETHER {
            let mut registers = [Vector::splat(self.isa, L::zero()); REGISTERS];
            for row in 0..rows {
                let first = row * Self::ROW_LEN + pass * Self::TOGETHER * Self::WIDTH;
                each!(k < Self::TOGETHER, {
                    // SAFETY: the caller's promise.
                    let inputs = unsafe { leaf.load_dense(self.isa, first + k * Self::WIDTH) };
                    registers[k] = reduction.step(registers[k], inputs)
                });
            }
            each!(k < Self::TOGETHER, self.set(pass * Self::TOGETHER + k, registers[k]));
        }
    }

    #[inline(always)]
    fn unset(isa: S) -> Self {
        Self { room: MaybeUninit::uninit(), isa, scalar: PhantomData }
    }

    #[inline(always)]
    fn get(&self, register: usize) -> Vector<L, S> {
        let first = register % Self::COUNT * Vector::<L, S>::LEN;
        // SAFETY: the register lies in the room, and has been set.
        unsafe { Vector::load(self.isa, self.room.as_ptr().cast::<L>().add(first)) }
    }

    #[inline(always)]
    fn set(&mut self, register: usize, value: Vector<L, S>) {
        let first = register % Self::COUNT * Vector::<L, S>::LEN;
        // SAFETY: the register lies in the room.
        unsafe { value.store(self.room.as_mut_ptr().cast::<L>().add(first)) }
    }

    /// Joins neighbouring registers until one is left. `join` is told the level, from 0.
    #[inline(always)]
    pub fn fold(&self, join: impl Fn(u32, Vector<L, S>, Vector<L, S>) -> Vector<L, S>) -> Vector<L, S> {
        /// With constant bounds, so that the compiler unrolls it all and keeps it in registers.
        macro_rules! levels {
            ($from:expr; $($level:literal)*) => {{
                let mut registers = $from;
                $(for k in 0..Self::COUNT >> ($level + 1) {
                    registers[k] = join($level, registers[2 * k], registers[2 * k + 1]);
                })*
                registers[0]
            }};
        }
        let mut first = [self.get(0); MAX_LANES / 4];
        for (k, register) in first[..Self::COUNT / 2].iter_mut().enumerate() {
            *register = join(0, self.get(2 * k), self.get(2 * k + 1));
        }
        levels!(first; 1 2 3 4 5)
    }

    /// Adds the lanes pairwise by neighbours, down to one for each of `PARTS`.
    #[inline(always)]
    pub fn total(&self, parts: usize) -> [L; 2] {
        let steps = (Vector::<L, S>::LEN / parts).ilog2();
        // Each `steps` levels turn as many registers as one has blocks into one of their totals, in order.
        let join = std::convert::identity(
            #[inline(always)]
            |level: u32, left: Vector<L, S>, right| match level.checked_rem(steps).map(|step| parts << step) {
                None => left + right,
                Some(1) => left.add_blocks::<1>(right),
                Some(2) => left.add_blocks::<2>(right),
                Some(4) => left.add_blocks::<4>(right),
                Some(_) => left.add_blocks::<8>(right),
            },
        );
        let mut sums = self.fold(join);
        for step in 0..steps {
            sums = join(Self::COUNT.ilog2() + step, sums, sums);
        }
        [sums.lanes()[0], if parts == 2 { sums.lanes()[1] } else { L::zero() }]
    }
}

pub struct Alone<'a, T, R, const N: usize>(pub R, pub &'a Leaf<T, N>);

impl<T: Scalar, R: Reduction<T, N>, const N: usize> WithSimd for Alone<'_, T, R, N> {
    type Output = R::Partial;

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) -> R::Partial {
        let (Self(reduction, leaf), mut lanes) = (self, Lanes::<T, R::Lane, S>::unset(isa));
        let (width, row_len) = (Lanes::<T, R::Lane, S>::WIDTH, Lanes::<T, R::Lane, S>::ROW_LEN);
        let (rows, whole, rest) =
            (if leaf.is_dense() { leaf.len / row_len } else { 0 }, leaf.len / width, leaf.len % width);
        // SAFETY: loads stay within the leaf, which is checked.
        unsafe {
            lanes.after(reduction, leaf, rows);
            for k in rows * (row_len / width)..whole {
                let inputs = leaf.inputs(
                    isa,
                    #[inline(always)]
                    |vector| vector.skip(k * width).load(isa),
                );
                lanes.set(k, reduction.step(lanes.get(k), inputs));
            }
            if rest > 0 {
                let inputs = leaf.inputs(
                    isa,
                    #[inline(always)]
                    |vector| vector.skip(whole * width).load_first(isa, rest),
                );
                lanes.set(whole, reduction.step(lanes.get(whole), inputs));
            }
        }
        reduction.finish(&lanes, leaf)
    }
}

/// Whole, dense leaves. Their lanes are in memory, which is slower unless the vectors are too.
pub struct SideBySide<'a, T, R, const N: usize>(pub R, pub &'a [Leaf<T, N>; STREAMS]);

impl<T: Scalar, R: Reduction<T, N>, const N: usize> WithSimd for SideBySide<'_, T, R, N> {
    type Output = [Option<R::Partial>; STREAMS];

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) -> Self::Output {
        let (Self(reduction, leaves), mut partials) = (self, [None; STREAMS]);
        let (width, count) = (Lanes::<T, R::Lane, S>::WIDTH, Lanes::<T, R::Lane, S>::COUNT);
        let mut all: [_; STREAMS] = std::array::from_fn(|_| Lanes::<T, R::Lane, S>::unset(isa));
        for lanes in &mut all {
            (0..count).for_each(|k| lanes.set(k, Vector::splat(isa, R::Lane::zero())));
        }
        // With two vectors, half as many leaves make as many streams.
        for (all, leaves) in all.chunks_exact_mut(STREAMS / N).zip(leaves.chunks_exact(STREAMS / N)) {
            for row in 0..ROWS_PER_LEAF {
                for (lanes, leaf) in all.iter_mut().zip(leaves) {
                    for k in 0..count {
                        // SAFETY: the leaves are checked, whole and dense.
                        let inputs = unsafe { leaf.load_dense(isa, (row * count + k) * width) };
                        lanes.set(k, reduction.step(lanes.get(k), inputs));
                    }
                }
            }
        }
        for (stream, partial) in partials.iter_mut().enumerate() {
            *partial = Some(reduction.finish(&all[stream], &leaves[stream]));
        }
        partials
    }
}
