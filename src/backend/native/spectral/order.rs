//! Sorts each lane's values by counting the lesser ones, and takes their vectors in the same order.

use super::iteration::Diagonals;
use super::rotations::Rotations;
use crate::backend::native::sheet::{Group, Packs, Sheet, index, number};
use crate::backend::native::vector::{MAX_LEN, Vector, vectorized};
use crate::runtime::Matrices;
use crate::scalar::{Real, Scalar};
use pulp::Simd;
use std::ops::Range;

pub struct Order<R: Real, S: Simd> {
    len: usize,
    /// Unsorted, and with their signs.
    values: Packs<R, S>,
    /// For each rank, where its value is.
    places: Packs<R, S>,
}

impl<R: Real, S: Simd> Order<R, S> {
    const LANES: usize = Vector::<R, S>::LEN;

    /// Stores the values over `scale`: ascending, or else their magnitudes, descending.
    #[inline(never)]
    pub unsafe fn store_values(
        group: &Group<S>,
        Diagonals { order: len, main: values, next: places }: Diagonals<R, S>,
        scale: &Vector<R, S>,
        are_singular: bool,
        sorted: &Matrices<R>,
    ) -> Self {
        // SAFETY: the caller's promise. A rank counts other values, so it is below `len`.
        vectorized!(group.isa, unsafe {
            let (zero, one) = (Vector::splat(group.isa, R::zero()), Vector::splat(group.isa, R::one()));
            places.clear(0..len);
            for i in 0..len {
                let (own, mut rank) = (key(values.vector(i), are_singular), zero);
                for earlier in 0..i {
                    rank = rank + key(values.vector(earlier), are_singular).exceeds(own).select(zero, one);
                }
                for later in i + 1..len {
                    rank = rank + own.exceeds(key(values.vector(later), are_singular)).select(one, zero);
                }
                let (ranks, unscaled) =
                    (rank.lanes(), (if are_singular { -own } else { own } / *scale).lanes());
                for lane in 0..Self::LANES {
                    let rank = index(ranks[lane]);
                    *places.at(rank).add(lane) = number(i);
                    if lane < group.matrices.len() {
                        *sorted.matrix(group.matrices.start + lane).host::<R>().add(rank) = unscaled[lane];
                    }
                }
            }
        });
        Self { len, values, places }
    }

    /// Puts the vectors of these ranks in the real parts of a band. With `takes_signs`, a negative
    /// value's is negated.
    #[inline(never)]
    pub unsafe fn copy_vectors<T: Scalar<Real = R>>(
        &self,
        vectors: &Rotations<R, S>,
        takes_signs: bool,
        band: Sheet<T, S>,
        ranks: Range<usize>,
    ) {
        // SAFETY: the caller's promise.
        vectorized!(band.isa(), unsafe {
            for rank in ranks.start..ranks.end.min(self.len) {
                let (mut offsets, mut signs) = ([0; MAX_LEN], [R::one(); MAX_LEN]);
                for lane in 0..Self::LANES {
                    let place = index(*self.places.at(rank).add(lane));
                    offsets[lane] = vectors.at(0, place).add(lane).offset_from_unsigned(vectors.at(0, 0));
                    if takes_signs {
                        signs[lane] = (*self.values.at(place).add(lane)).signum();
                    }
                }
                let (signs, zero) =
                    (Vector::load(band.isa(), signs.as_ptr()), Vector::splat(band.isa(), R::zero()));
                for pack in band.packs_of(0..self.len) {
                    let first = vectors.at(pack, 0);
                    let gathered = Vector::from_fn(band.isa(), |lane| *first.add(offsets[lane]));
                    // Other lanes' sweeps may have changed the sign of a zero. Adding +0 hides that.
                    gathered.mul_add(signs, zero).store(band.column(rank - ranks.start).at(pack));
                }
            }
        })
    }
}

#[inline(always)]
fn key<R: Real, S: Simd>(value: Vector<R, S>, is_singular: bool) -> Vector<R, S> {
    if is_singular { -value.abs() } else { value }
}
