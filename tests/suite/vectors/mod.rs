//! dot, asum, nrm2 and iamax.

mod known;
mod random;

use crate::support::*;
use calls::entry;

pub type Binary<T, Out> = entry!(i64, *const T, i64, *const T, i64, *mut Out);
pub type Unary<T, Out> = entry!(i64, *const T, i64, *mut Out);

pub trait Routines: Number {
    const DOT: Binary<Self, Self>;
    const DOTC: Binary<Self, Self>;
    const ASUM: Unary<Self, Self::Real>;
    const NRM2: Unary<Self, Self::Real>;
    const IAMAX: Unary<Self, i64>;
}

macro_rules! routines {
    ($($type:ty: $dot:ident $dotc:ident $asum:ident $nrm2:ident $iamax:ident;)*) => {$(
        impl Routines for $type {
            const DOT: Binary<Self, Self> = $dot;
            const DOTC: Binary<Self, Self> = $dotc;
            const ASUM: Unary<Self, Self::Real> = $asum;
            const NRM2: Unary<Self, Self::Real> = $nrm2;
            const IAMAX: Unary<Self, i64> = $iamax;
        }
    )*};
}

routines! {
    f32: qlin_sdot qlin_sdot qlin_sasum qlin_snrm2 qlin_isamax;
    f64: qlin_ddot qlin_ddot qlin_dasum qlin_dnrm2 qlin_idamax;
    C32: qlin_cdotu qlin_cdotc qlin_scasum qlin_scnrm2 qlin_icamax;
    C64: qlin_zdotu qlin_zdotc qlin_dzasum qlin_dznrm2 qlin_izamax;
}

/// How a vector is stored.
#[derive(Clone, Copy, Debug)]
struct Storage {
    memory: Memory,
    increment: i64,
    shift: usize,
}

const PLAIN: Storage = Storage { memory: Memory::Device, increment: 1, shift: 0 };

struct Vector<'q, T> {
    queue: &'q Queue,
    array: Array<'q, T>,
    n: i64,
    increment: i64,
}

impl<'q, T: Number> Vector<'q, T> {
    /// The gaps hold NaNs. With an increment of 0, all the values must be equal.
    fn new(queue: &'q Queue, values: &[T], Storage { memory, increment, shift }: Storage) -> Self {
        let (n, step) = (values.len(), increment.unsigned_abs() as usize);
        let mut stored = vec![T::new(f64::NAN, f64::NAN); n.saturating_sub(1) * step + 1];
        for (index, &value) in values.iter().enumerate() {
            stored[if increment < 0 { n - 1 - index } else { index } * step] = value;
        }
        Self { queue, array: Array::shifted(queue, memory, &stored, shift), n: n as i64, increment }
    }

    #[track_caller]
    fn reduce<Out: Copy>(&self, routine: Unary<T, Out>, to: Memory) -> Out {
        let result = Array::blank(self.queue, to, 1);
        ok(unsafe {
            routine(self.queue.raw, self.n, self.array.ptr(), self.increment, result.ptr(), null())
        });
        result.read()[0]
    }

    #[track_caller]
    fn dot<Out: Copy>(&self, routine: Binary<T, Out>, y: &Self, to: Memory) -> Out {
        let (result, x) = (Array::blank(self.queue, to, 1), self);
        ok(unsafe {
            routine(
                x.queue.raw,
                x.n,
                x.array.ptr(),
                x.increment,
                y.array.ptr(),
                y.increment,
                result.ptr(),
                null(),
            )
        });
        result.read()[0]
    }
}

/// Each run compares with the same model of the order, so all give the same bits.
#[test]
fn every_simd_level_and_thread_count() {
    rerun_natively(&["vectors::known", "vectors::random", "totals::"], &[]);
}
