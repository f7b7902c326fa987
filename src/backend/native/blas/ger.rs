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

#[inline(always)]
pub fn add<T: Scalar>(simd: Simd, product: &OuterProduct<T>) {
    let (len, lines) = (product.along.count, product.across.count);
    let bytes = product.lines.bytes().saturating_mul(2);
    if len.max(lines) <= Buffer::len::<T>() && !threads::may_share(bytes) {
        return simd.run(Tile { product, along: &(0..len), across: &(0..lines) });
    }
    add_in_tasks(simd, product, bytes);
}

#[inline(never)]
fn add_in_tasks<T: Scalar>(simd: Simd, product: &OuterProduct<T>, bytes: usize) {
    let OuterProduct { along, across, .. } = *product;
    let is_packed = product.conjugates_along || !along.is_dense();
    let task_len = threads::task_bytes(bytes) / size_of::<T>();
    let width = along.count.min(if is_packed { Buffer::len::<T>() } else { task_len / 2 });
    let height = if runs_across(product) { Buffer::len::<T>() / 2 } else { task_len / width };
    let panels = along.count.div_ceil(width);
    threads::for_each(panels * across.count.div_ceil(height), bytes, |task| {
        let (left, top) = (task % panels * width, task / panels * height);
        let (along, across) = (left..along.count.min(left + width), top..across.count.min(top + height));
        simd.run(Tile { product, along: &along, across: &across });
    });
}

#[inline(always)]
fn runs_across<T: Scalar>(product: &OuterProduct<T>) -> bool {
    product.along.count * T::PARTS < SHORT_LINE_REALS && product.across.count > product.along.count
}

/// The range in which the axpys run fits a `Buffer`, unless its vector is dense and not conjugated.
struct Tile<'a, T> {
    product: &'a OuterProduct<T>,
    along: &'a Range<usize>,
    across: &'a Range<usize>,
}

impl<T: Scalar> pulp::WithSimd for Tile<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: pulp::Simd>(self, isa: S) {
        let product = self.product;
        let (alpha, matrix) = (product.alpha, product.lines.start.host::<T>());
        let along = Side::<T> {
            vector: Strided::of(product.along),
            is_conjugated: product.conjugates_along,
            range: self.along.clone(),
            step: 1,
        };
        let across = Side {
            vector: Strided::of(product.across),
            is_conjugated: product.conjugates_across,
            range: self.across.clone(),
            step: Strided::<T>::of(product.lines).increment,
        };
        let (inner, outer) = if runs_across(product) { (across, along) } else { (along, across) };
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
