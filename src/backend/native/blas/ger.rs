//! A rank-one update, as one axpy for each line of a tile.

use super::update::{Buffer, add_multiple};
use crate::backend::blas_vectors::OuterProduct;
use crate::backend::native::strided::Strided;
use crate::runtime::simd::Simd;
use crate::runtime::threads;
use crate::scalar::Scalar;
use std::ops::Range;

/// Lines with fewer reals than this hardly fill a register, so the axpys run across them.
const SHORT_LINE_REALS: usize = 8;

/// One of the two vectors, with the step in the matrix from one of its elements' products to the next's.
struct Side<T> {
    vector: Strided<T>,
    is_conjugated: bool,
    range: Range<usize>,
    step: isize,
}

impl<T: Scalar> Side<T> {
    #[inline(always)]
    unsafe fn element(&self, index: usize) -> T {
        // SAFETY: the caller's promise.
        let [re, im] = unsafe { self.vector.skip(index).first.read() }.parts();
        T::from_parts([re, if self.is_conjugated { -im } else { im }])
    }
}

pub fn add<T: Scalar>(simd: Simd, product: &OuterProduct<T>) {
    let OuterProduct { along, across, lines, .. } = *product;
    let is_short = along.count * T::PARTS < SHORT_LINE_REALS && across.count > along.count;
    let is_packed = product.conjugates_along || !along.is_dense();
    let bytes = lines.bytes().saturating_mul(2);
    let task_len = threads::task_bytes(bytes) / size_of::<T>();
    let width = along.count.min(if is_packed { Buffer::len::<T>() } else { task_len / 2 });
    let height = if is_short { Buffer::len::<T>() / 2 } else { task_len / width };
    let panels = along.count.div_ceil(width);
    threads::for_each(panels * across.count.div_ceil(height), bytes, |task| {
        let (left, top) = (task % panels * width, task / panels * height);
        let along = Side {
            vector: Strided::of(along),
            is_conjugated: product.conjugates_along,
            range: left..along.count.min(left + width),
            step: 1,
        };
        let across = Side {
            vector: Strided::of(across),
            is_conjugated: product.conjugates_across,
            range: top..across.count.min(top + height),
            step: Strided::<T>::of(lines).increment,
        };
        let (inner, outer) = if is_short { (across, along) } else { (along, across) };
        simd.run(Tile { alpha: product.alpha, inner, outer, matrix: lines.start.host() });
    });
}

struct Tile<T> {
    alpha: T,
    /// Its range fits a `Buffer`, unless it is dense and not conjugated.
    inner: Side<T>,
    outer: Side<T>,
    matrix: *mut T,
}

impl<T: Scalar> pulp::WithSimd for Tile<T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        let Self { alpha, inner, outer, matrix } = self;
        let (mut buffer, mut x) = (Buffer::new(), inner.vector.skip(inner.range.start));
        // SAFETY: the operands are checked, and the tiles are disjoint.
        unsafe {
            if inner.is_conjugated || x.increment != 1 {
                x = Strided::dense(buffer.start());
                for (place, index) in inner.range.clone().enumerate() {
                    x.first.add(place).write(inner.element(index));
                }
            }
            for index in outer.range.clone() {
                let y = Strided { first: matrix.offset(index as isize * outer.step), increment: inner.step };
                add_multiple(
                    isa,
                    alpha * outer.element(index),
                    x,
                    y.skip(inner.range.start),
                    inner.range.len(),
                );
            }
        }
    }
}
