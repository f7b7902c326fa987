//! Level 1's updates, of which gemv and ger make use too. An element's result depends on neither its
//! place nor the increments.

use crate::backend::blas_vectors::Update;
use crate::backend::native::strided::Strided;
use crate::backend::native::vector::Vector;
use crate::runtime::simd::{CACHE_LINE_BYTES, Simd};
use crate::runtime::{Rows, threads};
use crate::scalar::Scalar;
use num_traits::Zero;
use std::mem::MaybeUninit;

/// A core fetches several distant parts of a long vector faster than one. Those that are written count.
const STREAMS: usize = 4;
/// Whole cache lines at a time: vectors that lie a large power of two apart may evict each other's.
const BLOCK_REGISTERS: usize = 4;
const STREAMED_BYTES: usize = 128 << 10;
const BUFFER_BYTES: usize = 8 << 10;

/// Stack room for a piece of a vector that stays in the first cache, and a register's worth after it.
#[repr(align(64))]
pub(super) struct Buffer(MaybeUninit<[u8; BUFFER_BYTES + Self::SLACK_BYTES]>);

impl Buffer {
    pub const SLACK_BYTES: usize = 128;

    pub const fn len<T>() -> usize {
        BUFFER_BYTES / size_of::<T>()
    }

    #[inline(always)]
    pub fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    pub fn start<T>(&mut self) -> *mut T {
        self.0.as_mut_ptr().cast()
    }
}

#[inline(always)]
pub fn apply<T: Scalar>(simd: Simd, update: Update<T, T::Real>, x: Rows, y: Rows) {
    let bytes = y.traffic().saturating_mul(update.accesses());
    if threads::may_share(bytes) {
        return apply_in_tasks(simd, update, x, y, bytes);
    }
    // SAFETY: both vectors are checked.
    unsafe { apply_serially(simd, &update, Strided::of(x), Strided::of(y), y.count) }
}

#[inline(never)]
fn apply_in_tasks<T: Scalar>(simd: Simd, update: Update<T, T::Real>, x: Rows, y: Rows, bytes: usize) {
    let tasks = y.traffic().div_ceil(threads::task_bytes(y.traffic()) / 2).next_power_of_two();
    let share = y.count.div_ceil(tasks).next_multiple_of(CACHE_LINE_BYTES);
    threads::for_each(y.count.div_ceil(share), bytes, |task| {
        let [x, y] = [x, y].map(|vector| vector.slice(task * share..y.count.min((task + 1) * share)));
        // SAFETY: both vectors are checked, and the tasks' elements are disjoint.
        unsafe { apply_serially(simd, &update, Strided::of(x), Strided::of(y), y.count) }
    });
}

/// Each vector has `len` valid elements, and one that is written shares none with the other.
#[inline(never)]
pub(super) unsafe fn apply_serially<T: Scalar>(
    simd: Simd,
    update: &Update<T, T::Real>,
    x: Strided<T>,
    y: Strided<T>,
    len: usize,
) {
    simd.run(Pass { update, x, y, len });
}

struct Pass<'a, T: Scalar> {
    update: &'a Update<T, T::Real>,
    x: Strided<T>,
    y: Strided<T>,
    len: usize,
}

/// A coefficient, ready to multiply a register of `T`s.
#[derive(Clone, Copy)]
struct Splat<T: Scalar, S: pulp::Simd> {
    re: Vector<T::Real, S>,
    /// Negated in the even lanes.
    im: Vector<T::Real, S>,
}

impl<T: Scalar, S: pulp::Simd> Splat<T, S> {
    #[inline(always)]
    fn new(isa: S, value: T) -> Self {
        let [re, im] = value.parts();
        Self { re: Vector::splat(isa, re), im: Vector::from_fn(isa, |lane| [-im, im][lane % 2]) }
    }

    #[inline(always)]
    fn times(self, x: Vector<T::Real, S>) -> Vector<T::Real, S> {
        if T::IS_COMPLEX { self.im.mul_add(x.swap_pairs(), self.re * x) } else { self.re * x }
    }

    #[inline(always)]
    fn mul_add(self, x: Vector<T::Real, S>, addend: Vector<T::Real, S>) -> Vector<T::Real, S> {
        let sum = self.re.mul_add(x, addend);
        if T::IS_COMPLEX { self.im.mul_add(x.swap_pairs(), sum) } else { sum }
    }
}

impl<T: Scalar> pulp::WithSimd for Pass<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        /// Gives y its new value, and x too if there are two.
        macro_rules! sweep {
            (|$x:pat_param, $y:pat_param| $new:expr) => {
                // SAFETY: `apply_serially`'s caller promises these elements.
                unsafe {
                    sweep(
                        isa,
                        self.x,
                        self.y,
                        self.len,
                        #[inline(always)]
                        |$x, $y| $new,
                    )
                }
            };
        }
        match *self.update {
            Update::Zero => sweep!(|_, _| [Vector::splat(isa, T::Real::zero())]),
            Update::Scale(beta) => {
                let beta = Splat::new(isa, beta);
                sweep!(|_, y| [beta.times(y)])
            }
            Update::ScaleParts(beta) => sweep!(|_, y| [Vector::splat(isa, beta) * y]),
            Update::Copy => sweep!(|x, _| [x]),
            Update::Assign(alpha) => {
                let alpha = Splat::new(isa, alpha);
                sweep!(|x, _| [alpha.times(x)])
            }
            // SAFETY: as for the others.
            Update::Add(alpha) => unsafe { add_multiple(isa, alpha, self.x, self.y, self.len) },
            Update::Combine(alpha, beta) => {
                let (alpha, beta) = (Splat::new(isa, alpha), Splat::new(isa, beta));
                sweep!(|x, y| [alpha.mul_add(x, beta.times(y))])
            }
            Update::Swap => sweep!(|x, y| [x, y]),
            Update::Rotate(c, s) => {
                let (c, s) = (Vector::splat(isa, c), Vector::splat(isa, s));
                sweep!(|x, y| [(c * y).minus_product(s, x), s.mul_add(y, c * x)])
            }
        }
    }
}

/// `Update::Add`, for a loop that has chosen its SIMD level.
#[inline(always)]
pub(super) unsafe fn add_multiple<T: Scalar, S: pulp::Simd>(
    isa: S,
    alpha: T,
    x: Strided<T>,
    y: Strided<T>,
    len: usize,
) {
    let alpha = Splat::new(isa, alpha);
    // SAFETY: the caller's promise.
    unsafe {
        sweep(
            isa,
            x,
            y,
            len,
            #[inline(always)]
            |x, y| [alpha.mul_add(x, y)],
        )
    }
}

/// The compiler drops the loads that `step` ignores.
#[inline(always)]
unsafe fn sweep<T: Scalar, S: pulp::Simd, const OUTPUTS: usize>(
    isa: S,
    mut x: Strided<T>,
    mut y: Strided<T>,
    len: usize,
    step: impl Fn(Vector<T::Real, S>, Vector<T::Real, S>) -> [Vector<T::Real, S>; OUTPUTS],
) {
    let (width, register_bytes) = (Vector::<T::Real, S>::LEN / T::PARTS, size_of::<S::u32s>());
    // SAFETY: the caller's promise.
    unsafe {
        if len < width || x.increment != 1 || y.increment != 1 {
            for _ in 0..len {
                let new = step(repeated(isa, x.first), repeated(isa, y.first));
                for (to, values) in [y.first, x.first].into_iter().zip(new) {
                    to.write(T::from_parts([values.lanes()[0], values.lanes()[1]]));
                }
                (x, y) = (x.skip(1), y.skip(1));
            }
            return;
        }
        // The first and the last register may overlap the others, so they are read first and written last.
        let (x, y, last) = (x.first, y.first, len - width);
        let head = stepped::<T, S, OUTPUTS, 1>(isa, x, y, 0, &step);
        let tail = stepped::<T, S, OUTPUTS, 1>(isa, x, y, last, &step);
        let (block, mut at) = (BLOCK_REGISTERS * width, width - y.addr() % register_bytes / size_of::<T>());
        if len * size_of::<T>() >= STREAMED_BYTES {
            for _ in 0..y.add(at).addr().wrapping_neg() % CACHE_LINE_BYTES / register_bytes {
                store(x, y, at, stepped::<T, S, OUTPUTS, 1>(isa, x, y, at, &step));
                at += width;
            }
            // An odd length keeps the streams out of each other's cache sets.
            let turns = ((last - at) / block / (STREAMS / OUTPUTS) - 1) | 1;
            for turn in 0..turns {
                for stream in 0..STREAMS / OUTPUTS {
                    let index = at + (stream * turns + turn) * block;
                    store(x, y, index, stepped::<T, S, OUTPUTS, BLOCK_REGISTERS>(isa, x, y, index, &step));
                }
            }
            at += STREAMS / OUTPUTS * turns * block;
        }
        while at + width < last {
            store(x, y, at, stepped::<T, S, OUTPUTS, 2>(isa, x, y, at, &step));
            at += 2 * width;
        }
        if at < last {
            store(x, y, at, stepped::<T, S, OUTPUTS, 1>(isa, x, y, at, &step));
        }
        store(x, y, 0, head);
        store(x, y, last, tail);
    }
}

/// The new values of `COUNT` registers from `index` on.
#[inline(always)]
unsafe fn stepped<T: Scalar, S: pulp::Simd, const OUTPUTS: usize, const COUNT: usize>(
    isa: S,
    x: *mut T,
    y: *mut T,
    index: usize,
    step: &impl Fn(Vector<T::Real, S>, Vector<T::Real, S>) -> [Vector<T::Real, S>; OUTPUTS],
) -> [[Vector<T::Real, S>; OUTPUTS]; COUNT] {
    let zero = Vector::splat(isa, T::Real::zero());
    let (mut old, mut new) = ([[zero; COUNT]; 2], [[zero; OUTPUTS]; COUNT]);
    for (registers, from) in old.iter_mut().zip([x, y]) {
        for (k, register) in registers.iter_mut().enumerate() {
            // SAFETY: the caller's promise.
            *register = unsafe {
                Vector::load(isa, from.add(index).cast::<T::Real>().add(k * Vector::<T::Real, S>::LEN))
            };
        }
    }
    for (k, new) in new.iter_mut().enumerate() {
        *new = step(old[0][k], old[1][k]);
    }
    new
}

#[inline(always)]
unsafe fn store<T: Scalar, S: pulp::Simd, const OUTPUTS: usize, const COUNT: usize>(
    x: *mut T,
    y: *mut T,
    index: usize,
    new: [[Vector<T::Real, S>; OUTPUTS]; COUNT],
) {
    for (output, to) in [y, x].into_iter().enumerate().take(OUTPUTS) {
        for (k, new) in new.iter().enumerate() {
            // SAFETY: the caller's promise.
            unsafe { new[output].store(to.add(index).cast::<T::Real>().add(k * Vector::<T::Real, S>::LEN)) };
        }
    }
}

/// One element in every place of a register.
#[inline(always)]
unsafe fn repeated<T: Scalar, S: pulp::Simd>(isa: S, element: *const T) -> Vector<T::Real, S> {
    // SAFETY: the caller's promise.
    Vector::from_fn(isa, |lane| unsafe { element.cast::<T::Real>().add(lane % T::PARTS).read() })
}
