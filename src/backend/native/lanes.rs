//! The running values of a vector reduction, and the fixed order in which they are added.

use super::vector::Vector;
use crate::backend::ROW_BYTES;
use crate::scalar::{Real, Scalar};
use pulp::Simd;
use std::marker::PhantomData;
use std::mem::MaybeUninit;

/// Of the narrowest real.
const MAX_LANES: usize = ROW_BYTES / size_of::<f32>();

/// A lane of type `L` for each real of a row of `T`s.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Lanes<T, L: Copy, S> {
    /// `COUNT` registers.
    room: MaybeUninit<[L; MAX_LANES]>,
    pub isa: S,
    scalar: PhantomData<T>,
}

impl<T: Scalar, L: Real, S: Simd> Lanes<T, L, S> {
    /// In elements, of a register and of the row.
    pub const WIDTH: usize = Vector::<L, S>::LEN / T::PARTS;
    pub const ROW_LEN: usize = ROW_BYTES / size_of::<T>();
    pub const COUNT: usize = Self::ROW_LEN / Self::WIDTH;

    #[inline(always)]
    pub fn zeros(isa: S) -> Self {
        let mut room = MaybeUninit::<[L; MAX_LANES]>::uninit();
        // SAFETY: the room holds a row's lanes.
        unsafe { room.as_mut_ptr().cast::<L>().write_bytes(0, Self::ROW_LEN * T::PARTS) };
        Self { room, isa, scalar: PhantomData }
    }

    /// Registers are numbered on from row to row.
    #[inline(always)]
    pub fn get(&self, register: usize) -> Vector<L, S> {
        let first = register % Self::COUNT * Vector::<L, S>::LEN;
        // SAFETY: the register lies in the room, and `zeros` has set it.
        unsafe { Vector::load(self.isa, self.room.as_ptr().cast::<L>().add(first)) }
    }

    #[inline(always)]
    pub fn set(&mut self, register: usize, value: Vector<L, S>) {
        let first = register % Self::COUNT * Vector::<L, S>::LEN;
        // SAFETY: the register lies in the room, which is aligned.
        unsafe { value.store_whole(self.room.as_mut_ptr().cast::<L>().add(first)) }
    }

    /// Moves the lanes up by `count` elements, fewer than a register's. The last come round to the front.
    #[inline(always)]
    pub fn rotate(&mut self, count: usize) {
        let mut earlier = self.get(Self::COUNT - 1);
        for k in 0..Self::COUNT {
            let own = self.get(k);
            self.set(k, earlier.window(own, (Self::WIDTH - count) * T::PARTS));
            earlier = own;
        }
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
