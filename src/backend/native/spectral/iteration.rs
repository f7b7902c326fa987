//! Implicit QR sweeps with Wilkinson's shift, on a real tridiagonal or bidiagonal matrix whose greatest
//! elements are near 1. Each lane works on the last unreduced block of its own matrix. A sweep covers all
//! the lanes' blocks, and changes nothing in a lane outside that lane's, so no result depends on another.

use super::rotations::{Rotation, Rotations, Wave};
use crate::backend::native::sheet::{Group, Packs, index, number};
use crate::backend::native::vector::{Mask, Vector, vectorized};
use crate::scalar::Real;
use pulp::Simd;
use std::ops::Range;

/// For each value. Two or three are usual.
const MAX_SWEEPS: usize = 30;

/// A vector for each element.
#[derive(Clone, Copy)]
pub struct Diagonals<R: Real, S: Simd> {
    pub order: usize,
    pub main: Packs<R, S>,
    pub next: Packs<R, S>,
}

/// Each lane's block. A lane that has converged has an empty one.
struct Blocks<R, S: Simd> {
    first: Vector<R, S>,
    last: Vector<R, S>,
    /// The last two elements of the main diagonal, with the one between them in the middle.
    corner: [Vector<R, S>; 3],
    /// Whether an element of the main diagonal is negligible.
    is_singular: Mask<R, S>,
}

impl<R: Real, S: Simd> Diagonals<R, S> {
    #[inline(always)]
    pub fn new(group: &mut Group<S>, order: usize) -> Self {
        Self { order, main: group.packs(order), next: group.packs(order) }
    }

    /// Leaves the values on the main diagonal. `sides` gather the right rotations and then the left, or
    /// are empty. The result is above zero in the lanes that did not converge.
    #[inline(never)]
    pub unsafe fn converge<const IS_BIDIAGONAL: bool>(
        self,
        group: &Group<S>,
        sides: &[Rotations<R, S>],
    ) -> Vector<R, S> {
        // SAFETY: the caller's promise.
        vectorized!(group.isa, unsafe {
            let (mut wave, mut span) = (Wave::new(group), 0..self.order - 1);
            loop {
                let blocks = self.deflate(span.end);
                span = index(-(-blocks.first).greatest_lane())..index(blocks.last.greatest_lane());
                if span.is_empty() || wave.sweeps() == MAX_SWEEPS * self.order {
                    wave.apply(group, sides);
                    return blocks.last;
                }
                self.sweep::<IS_BIDIAGONAL>(&blocks, span.clone(), sides, &wave);
                wave.push(group, sides, span.clone());
            }
        })
    }

    /// Zeroes the negligible among the first `len` elements beside the diagonal, and finds the blocks.
    #[inline(always)]
    unsafe fn deflate(self, len: usize) -> Blocks<R, S> {
        let isa = self.main.isa;
        let (zero, one) = (Vector::splat(isa, R::zero()), Vector::splat(isa, R::one()));
        // Small elements keep their relative accuracy down to the floor, whose square is still normal.
        let epsilon = Vector::splat(isa, R::epsilon());
        let floor = epsilon * epsilon;
        let (mut first, mut last, mut corner) = (Vector::splat(isa, number(self.order)), zero, [one; 3]);
        // SAFETY: the caller's promise.
        unsafe {
            let (mut place, mut upper) = (zero, self.main.vector(0));
            let (mut start, mut least_since_start, mut least) = (zero, upper.abs(), one);
            for i in 0..len {
                let (link, lower) = (self.next.vector(i), self.main.vector(i + 1));
                let is_linked = link.abs().exceeds((upper.abs() + lower.abs()).mul_add(epsilon, floor));
                self.next.set_vector(i, is_linked.select(link, zero));
                place = place + one;
                start = is_linked.select(start, place);
                let lesser = lower.abs().exceeds(least_since_start).select(least_since_start, lower.abs());
                least_since_start = is_linked.select(lesser, lower.abs());
                first = is_linked.select(start, first);
                last = is_linked.select(place, last);
                least = is_linked.select(least_since_start, least);
                let [a, b, c] = corner;
                corner = [is_linked.select(upper, a), is_linked.select(link, b), is_linked.select(lower, c)];
                upper = lower;
            }
            Blocks { first, last, corner, is_singular: floor.exceeds(least) }
        }
    }

    /// Chases a bulge down each block. What a lane computes outside its block is thrown away.
    #[inline(always)]
    unsafe fn sweep<const IS_BIDIAGONAL: bool>(
        self,
        blocks: &Blocks<R, S>,
        span: Range<usize>,
        sides: &[Rotations<R, S>],
        wave: &Wave,
    ) {
        let isa = self.main.isa;
        let (zero, one) = (Vector::splat(isa, R::zero()), Vector::splat(isa, R::one()));
        let (half, [a, b, c]) = (one / (one + one), blocks.corner);
        // The shift is the last element, or its square, less this. Kept apart, they resolve close values.
        let correction = match IS_BIDIAGONAL {
            true => wilkinson((a - c).mul_add(a + c, b * b) * half, b * c),
            false => wilkinson((a - c) * half, b),
        };
        let reach = (blocks.last - blocks.first) * half;
        let middle = blocks.first + reach - half;
        let (mut place, mut previous) = (Vector::splat(isa, number(span.start)), Rotation::none(isa));
        // SAFETY: the caller's promise.
        unsafe {
            // The elements in row i and beside it above, as the sweep has left them, and the first as it was.
            let (mut upper, mut above) = (self.main.vector(span.start), zero);
            let (mut unswept, mut lead) = (upper, one);
            for i in span.clone() {
                let (is_first, is_active) =
                    (place.equals(blocks.first), reach.exceeds((place - middle).abs()));
                let (link, lower) = (self.next.vector(i), self.main.vector(i + 1));
                let (bulge, kept) = (previous.sine * link, is_first.select(link, previous.cosine * link));
                let (mut shifted, mut below) = (unswept - c + correction, link);
                if IS_BIDIAGONAL {
                    // Without a shift, a zero on the diagonal moves to the end and deflates.
                    shifted =
                        blocks.is_singular.select(unswept, (unswept - c).mul_add(unswept + c, correction));
                    below = blocks.is_singular.select(link, unswept * link);
                }
                let (right, length) = Rotation::onto_first(
                    is_first.select(shifted, lead),
                    is_first.select(below, bulge),
                    is_active,
                );
                if i > span.start {
                    self.next.set_vector(i - 1, is_first.select(above, is_active.select(length, above)));
                }
                let (new_upper, new_lower);
                if IS_BIDIAGONAL {
                    let (pivot, beside) = right.apply(upper, kept);
                    (previous, new_upper) = Rotation::onto_first(pivot, right.sine * lower, is_active);
                    (lead, new_lower) = previous.apply(beside, right.cosine * lower);
                } else {
                    let turned = (lower - upper).mul_add(right.sine, (kept + kept) * right.cosine);
                    let moved = right.sine * turned;
                    (new_upper, new_lower) = (upper + moved, lower - moved);
                    (previous, lead) = (right, right.cosine.mul_add(turned, -kept));
                }
                self.main.set_vector(i, is_active.select(new_upper, upper));
                (upper, above) = (is_active.select(new_lower, lower), is_active.select(lead, link));
                (unswept, place) = (lower, place + one);
                if let Some(side) = sides.first() {
                    side.record(wave, i, right.only_if(is_active));
                    if IS_BIDIAGONAL {
                        sides[1].record(wave, i, previous.only_if(is_active));
                    }
                }
            }
            self.main.set_vector(span.end, upper);
            self.next.set_vector(span.end - 1, above);
        }
    }
}

/// How far the last diagonal element of a symmetric 2 by 2 matrix is above the nearer eigenvalue. `link`
/// is not zero.
#[inline(always)]
fn wilkinson<R: Real, S: Simd>(half_gap: Vector<R, S>, link: Vector<R, S>) -> Vector<R, S> {
    let (_, radius) = Rotation::onto_first(half_gap, link, link.equals(link));
    let is_negative = Vector::splat(link.isa(), R::zero()).exceeds(half_gap);
    link * (link / (half_gap + is_negative.select(-radius, radius)))
}
