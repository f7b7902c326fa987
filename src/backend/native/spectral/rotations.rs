//! Plane rotations, and the real orthogonal matrix that is their product. They are recorded for a wave
//! of several sweeps. Then each strip of rows takes the whole wave while it is in the cache, with one
//! column of it in registers.

use crate::backend::native::sheet::{Arrangement, Group, Packs};
use crate::backend::native::vector::{Mask, Vector, vectorized};
use crate::scalar::Real;
use pulp::Simd;
use std::ops::Range;

/// Enough independent rows to hide the arithmetic's latency.
const STRIP_PACKS: usize = 4;
/// Across the batch a record has whole vectors, and shares the L1 cache with a strip.
const ACROSS_SWEEPS: usize = 4;
const ALONE_SWEEPS: usize = 32;

#[derive(Clone, Copy)]
pub struct Rotation<R, S: Simd> {
    pub cosine: Vector<R, S>,
    pub sine: Vector<R, S>,
}

impl<R: Real, S: Simd> Rotation<R, S> {
    #[inline(always)]
    pub fn none(isa: S) -> Self {
        Self { cosine: Vector::splat(isa, R::one()), sine: Vector::splat(isa, R::zero()) }
    }

    /// What takes (x, y) to (length, 0), and that length, in the wanted lanes. No square may overflow.
    #[inline(always)]
    pub fn onto_first(
        mut x: Vector<R, S>,
        mut y: Vector<R, S>,
        is_wanted: Mask<R, S>,
    ) -> (Self, Vector<R, S>) {
        let Self { cosine: one, sine: zero } = Self::none(x.isa());
        let (mut squares, mut unit) = (x.mul_add(x, y * y), one);
        let is_tiny = Vector::splat(x.isa(), R::TINY_SQUARES).exceeds(is_wanted.select(squares, one));
        if is_tiny.any() {
            let scale = is_tiny.select(Vector::splat(x.isa(), R::NORM_SCALE), one);
            let is_zero = (x.abs() + y.abs()).equals(zero);
            (x, y) = (is_zero.select(one, x * scale), y * scale);
            (squares, unit) = (x.mul_add(x, y * y), is_zero.select(zero, one / scale));
        }
        let length = squares.sqrt();
        (Self { cosine: x / length, sine: y / length }, length * unit)
    }

    #[inline(always)]
    pub fn only_if(self, is_wanted: Mask<R, S>) -> Self {
        let none = Self::none(self.sine.isa());
        Self {
            cosine: is_wanted.select(self.cosine, none.cosine),
            sine: is_wanted.select(self.sine, none.sine),
        }
    }

    #[inline(always)]
    pub fn apply(self, x: Vector<R, S>, y: Vector<R, S>) -> (Vector<R, S>, Vector<R, S>) {
        (self.cosine.mul_add(x, self.sine * y), (self.cosine * y).minus_product(self.sine, x))
    }
}

/// The sweeps that are recorded and not yet applied.
pub struct Wave {
    spans: [[u32; 2]; ALONE_SWEEPS],
    len: usize,
    capacity: usize,
    earlier_sweeps: usize,
}

impl Wave {
    #[inline(always)]
    pub fn new<S: Simd>(group: &Group<S>) -> Self {
        let capacity = if group.is_across() { ACROSS_SWEEPS } else { ALONE_SWEEPS };
        Self { spans: [[0; 2]; ALONE_SWEEPS], len: 0, capacity, earlier_sweeps: 0 }
    }

    #[inline(always)]
    pub fn sweeps(&self) -> usize {
        self.earlier_sweeps + self.len
    }

    /// Ends the record of a sweep.
    #[inline(always)]
    pub unsafe fn push<R: Real, S: Simd>(
        &mut self,
        group: &Group<S>,
        sides: &[Rotations<R, S>],
        span: Range<usize>,
    ) {
        self.spans[self.len] = [span.start as u32, span.end as u32];
        self.len += 1;
        if self.len == self.capacity {
            // SAFETY: the caller's promise.
            unsafe { self.apply(group, sides) };
        }
    }

    #[inline(never)]
    pub unsafe fn apply<R: Real, S: Simd>(&mut self, group: &Group<S>, sides: &[Rotations<R, S>]) {
        let rotations: usize = self.spans[..self.len].iter().map(|[start, end]| (end - start) as usize).sum();
        for side in sides {
            // SAFETY: the caller's promise; shares have their own strips.
            group.share(0..side.strips, rotations * STRIP_PACKS * size_of::<S::u32s>(), &|strips| unsafe {
                match side.is_across {
                    true => side.rotate::<true>(self, strips),
                    false => side.rotate::<false>(self, strips),
                }
            });
        }
        (self.earlier_sweeps, self.len) = (self.sweeps(), 0);
    }
}

/// The product so far, strip after strip, each by columns.
#[derive(Clone, Copy)]
pub struct Rotations<R: Real, S: Simd> {
    product: Packs<R, S>,
    /// A cosine and a sine for each place in each sweep: vectors across the batch, and otherwise reals.
    records: Packs<R, S>,
    order: usize,
    strips: usize,
    is_across: bool,
}

/// The strips, and the vectors of the records.
fn sizes(arrangement: Arrangement, order: usize) -> (usize, usize) {
    let numbers = 2 * order * if arrangement.is_across { ACROSS_SWEEPS } else { ALONE_SWEEPS };
    (arrangement.packs(order).div_ceil(STRIP_PACKS), arrangement.packs(numbers) + 1)
}

/// The SIMD vectors that `Rotations::new` takes.
pub fn workspace_len(arrangement: Arrangement, order: usize) -> usize {
    let (strips, records) = sizes(arrangement, order);
    strips * order * STRIP_PACKS + records
}

impl<R: Real, S: Simd> Rotations<R, S> {
    const LANES: usize = Vector::<R, S>::LEN;

    /// The identity.
    #[inline(never)]
    pub unsafe fn new(group: &mut Group<S>, order: usize) -> Self {
        let ((strips, records), is_across) = (sizes(group.arrangement, order), group.is_across());
        let len = strips * order * STRIP_PACKS;
        let this =
            Self { product: group.packs(len), records: group.packs(records), order, strips, is_across };
        // SAFETY: the caller's promise.
        vectorized!(group.isa, unsafe {
            this.product.clear(0..len);
            for i in 0..order {
                match is_across {
                    true => Vector::splat(this.product.isa, R::one()).store(this.at(i, i)),
                    false => *this.at(i / Self::LANES, i).add(i % Self::LANES) = R::one(),
                }
            }
        });
        this
    }

    /// A pack of a column of the product.
    #[inline(always)]
    pub fn at(&self, pack: usize, column: usize) -> *mut R {
        self.product.at((pack / STRIP_PACKS * self.order + column) * STRIP_PACKS + pack % STRIP_PACKS)
    }

    /// Places come in order. So where one real is wanted, the next overwrites the vector's other lanes.
    #[inline(always)]
    pub unsafe fn record(&self, wave: &Wave, place: usize, rotation: Rotation<R, S>) {
        let step = if self.is_across { Self::LANES } else { 1 };
        // SAFETY: the caller's promise; the records end with a spare vector.
        unsafe {
            let cosine = self.records.at(0).add((wave.len * self.order + place) * 2 * step);
            rotation.cosine.store(cosine);
            rotation.sine.store(cosine.add(step));
        }
    }

    #[inline(never)]
    unsafe fn rotate<const IS_ACROSS: bool>(&self, wave: &Wave, strips: Range<usize>) {
        let Self { product, records, order, .. } = *self;
        let (isa, strip_rows) =
            (product.isa, if IS_ACROSS { STRIP_PACKS } else { STRIP_PACKS * Self::LANES });
        // SAFETY: the caller's promise.
        vectorized!(isa, unsafe {
            for strip in strips {
                let columns = product.skip(strip * order * STRIP_PACKS);
                for (sweep, &[start, end]) in wave.spans[..wave.len].iter().enumerate() {
                    // The identity gains one diagonal below its own with each sweep.
                    let zeros = (strip * strip_rows).saturating_sub(wave.earlier_sweeps + sweep + 1);
                    let (start, end) = (zeros.clamp(start as usize, end as usize), end as usize);
                    let mut carried = [Vector::splat(isa, R::zero()); STRIP_PACKS];
                    for (pack, x) in carried.iter_mut().enumerate() {
                        *x = columns.vector(start * STRIP_PACKS + pack);
                    }
                    for place in start..end {
                        let at = (sweep * order + place) * 2;
                        let rotation = if IS_ACROSS {
                            Rotation { cosine: records.vector(at), sine: records.vector(at + 1) }
                        } else {
                            let [cosine, sine] = *records.at(0).add(at).cast::<[R; 2]>();
                            Rotation { cosine: Vector::splat(isa, cosine), sine: Vector::splat(isa, sine) }
                        };
                        for (pack, x) in carried.iter_mut().enumerate() {
                            let done;
                            (done, *x) = rotation.apply(*x, columns.vector((place + 1) * STRIP_PACKS + pack));
                            done.store(columns.at(place * STRIP_PACKS + pack));
                        }
                    }
                    for (pack, x) in carried.iter().enumerate() {
                        x.store(columns.at(end * STRIP_PACKS + pack));
                    }
                }
            }
        })
    }
}
