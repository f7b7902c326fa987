//! Moves items of any size between two strided blocks.

use crate::backend::native::vector::{MAX_LEN, Vector};
use crate::backend::plan::Axis;
use crate::runtime::simd::{Simd, prefetch_far};
use crate::scalar::Real;
use pulp::WithSimd;
use std::marker::PhantomData;
use std::ptr;

/// A longer item is worth a call of `memcpy`.
const INLINE_BYTES: usize = 128;
/// A shorter loop goes outside a longer one.
const SHORT_LOOP: usize = 8;

/// Makes the common sizes constants, so that copying an item is a move and not a call.
#[inline(always)]
pub fn with_item_size<R>(item: usize, body: impl Fn(usize) -> R) -> R {
    match item {
        1 => body(1),
        2 => body(2),
        4 => body(4),
        8 => body(8),
        12 => body(12),
        16 => body(16),
        _ => body(item),
    }
}

/// The items must be valid, and must not overlap.
#[inline(always)]
pub unsafe fn move_item(from: *const u8, to: *mut u8, item: usize) {
    /// Covers up to twice `BYTES`.
    #[inline(always)]
    unsafe fn both_ends<const BYTES: usize>(from: *const u8, to: *mut u8, item: usize) {
        // SAFETY: the caller's promise, and the item has at least `BYTES`.
        unsafe {
            ptr::copy_nonoverlapping(from, to, BYTES);
            ptr::copy_nonoverlapping(from.add(item - BYTES), to.add(item - BYTES), BYTES);
        }
    }
    // SAFETY: the caller's promise.
    unsafe {
        match item {
            1 => to.write(from.read()),
            2 => ptr::copy_nonoverlapping(from, to, 2),
            3 => both_ends::<2>(from, to, item),
            4 => ptr::copy_nonoverlapping(from, to, 4),
            5..8 => both_ends::<4>(from, to, item),
            8 => ptr::copy_nonoverlapping(from, to, 8),
            9..16 => both_ends::<8>(from, to, item),
            16 => ptr::copy_nonoverlapping(from, to, 16),
            17..=32 => both_ends::<16>(from, to, item),
            33..=64 => both_ends::<32>(from, to, item),
            65..=INLINE_BYTES => both_ends::<64>(from, to, item),
            _ => ptr::copy_nonoverlapping(from, to, item),
        }
    }
}

/// The operands are the destination and the source, which must be valid and must not overlap.
pub unsafe fn move_block(
    simd: Simd,
    starts: [usize; 2],
    mut outer: Axis<2>,
    mut inner: Axis<2>,
    mut item: usize,
) {
    let size = item as isize;
    if inner.strides == [size; 2] {
        (item, inner, outer) = (item * inner.len, outer, Axis::UNIT);
    } else if let ([to, _], [_, from]) = (inner.strides, outer.strides)
        && [to, from] == [size; 2]
        // SAFETY: the caller's promise.
        && unsafe { transpose(simd, starts, outer, inner, item) }
    {
        return;
    } else if inner.len < outer.len.min(SHORT_LOOP) {
        (inner, outer) = (outer, inner);
    }
    with_item_size(
        item,
        #[inline(always)]
        move |item| {
            // SAFETY: the caller's promise.
            unsafe {
                if inner.strides == [item as isize, 0] && item <= size_of::<u64>() {
                    // Constant strides let the compiler vectorise a fill.
                    move_each(starts, outer, Axis { strides: [item as isize, 0], ..inner }, item);
                } else {
                    move_each(starts, outer, inner, item);
                }
            }
        },
    );
}

#[inline(always)]
unsafe fn move_each(starts: [usize; 2], outer: Axis<2>, inner: Axis<2>, item: usize) {
    for row in 0..outer.len {
        let [mut to, mut from] = outer.advance(starts, row).map(|address| address as *mut u8);
        for _ in 0..inner.len {
            // SAFETY: the caller's promise.
            unsafe { move_item(from, to, item) };
            (to, from) = (to.wrapping_offset(inner.strides[0]), from.wrapping_offset(inner.strides[1]));
        }
    }
}

/// False, with nothing moved, unless squares of vectors fit the items and the block.
unsafe fn transpose(simd: Simd, starts: [usize; 2], outer: Axis<2>, inner: Axis<2>, item: usize) -> bool {
    match item {
        4 => simd.run(Transposition::<f32> { starts, outer, inner, real: PhantomData }),
        8 => simd.run(Transposition::<f64> { starts, outer, inner, real: PhantomData }),
        _ => false,
    }
}

/// The destination is contiguous along `inner`, and the source along `outer`. Items have the size of `R`.
struct Transposition<R> {
    starts: [usize; 2],
    outer: Axis<2>,
    inner: Axis<2>,
    real: PhantomData<R>,
}

impl<R: Real> WithSimd for Transposition<R> {
    type Output = bool;

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) -> bool {
        let (Self { starts, outer, inner, .. }, side) = (self, Vector::<R, S>::LEN);
        if outer.len.min(inner.len) < side {
            return false;
        }
        // The last square of each axis overlaps the one before it.
        let corners = |len: usize| (0..len.div_ceil(side)).map(move |square| (square * side).min(len - side));
        for row in corners(outer.len) {
            for column in corners(inner.len) {
                let corner = inner.advance(outer.advance(starts, row), column);
                let mut square = [Vector::splat(isa, R::zero()); MAX_LEN];
                // SAFETY: the promise of `transpose`'s caller.
                unsafe {
                    for (k, vector) in square[..side].iter_mut().enumerate() {
                        *vector = Vector::load(isa, inner.advance(corner, k)[1] as *const R);
                    }
                    Vector::transpose(&mut square);
                    for (k, vector) in square[..side].iter().enumerate() {
                        prefetch_far(outer.advance(corner, k + side)[0]);
                        vector.store(outer.advance(corner, k)[0] as *mut R);
                    }
                }
            }
        }
        true
    }
}
