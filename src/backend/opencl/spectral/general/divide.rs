//! Divide and conquer on a real tridiagonal or bidiagonal matrix.

use crate::backend::blas::{Factor, Part, Product};
use crate::backend::opencl::blas::multiply_on_device;
use crate::backend::opencl::scratch::Cutter;
use crate::backend::opencl::views::{ViewKernel, view};
use crate::backend::opencl::{PACK_BYTES, args, source};
use crate::backend::spectral::Routine;
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Real;

const SOURCE: Source = source!("spectral_divide": "batch.cl", "spectral/secular.cl", "spectral/divide.cl");

/// Small groups spread one matrix's columns over many compute units.
const GROUP_SIZE: usize = 64;
/// The fields of `Notes` in `divide.cl`.
const NOTES: usize = 10;
/// Larger blocks get matrix products of their own.
const LARGEST_MIXED: usize = 64;

#[derive(Clone, Copy)]
pub struct Division<R> {
    is_svd: bool,
    /// Ascending. A bidiagonal's begin with one more, a zero.
    pub values: Matrices<R>,
    notes: Matrices<R>,
    /// The blocks' vectors, before and after a level's merges, and what takes them from one to the other.
    bases: Matrices<R>,
    merged: Matrices<R>,
    mixers: Matrices<R>,
}

impl<R: Real> Division<R> {
    pub fn new(cutter: &mut Cutter, routine: Routine, n: usize) -> Self {
        let is_svd = routine == Routine::Gesvd;
        let (size, sides) = if is_svd { (n + 1, 2) } else { (n, 1) };
        let ld = size.next_multiple_of(PACK_BYTES / size_of::<R>());
        let [bases, merged, mixers] =
            [(); 3].map(|()| cutter.take_several(sides, (size, size), ld).transposed());
        Self { is_svd, values: cutter.take(size, 1), notes: cutter.take(size, NOTES), bases, merged, mixers }
    }

    /// Finds the values, and returns the vectors of as many sides as are `wanted`: the right ones, then the left.
    pub fn solve(mut self, stream: &Stream, band: Matrices<R>, wanted: usize) -> Result<Vec<Matrices<R>>> {
        // The merges need the right ones anyway.
        let (sides, count) = (wanted.max(1), band.count);
        for matrices in [&mut self.bases, &mut self.merged, &mut self.mixers] {
            matrices.count = sides * count;
        }
        self.launch(stream, "plant", band, 0, count)?;
        for level in (0..self.values.rows.next_power_of_two().ilog2() as usize).rev() {
            for stage in ["form_clusters", "find_roots", "fit_roots"] {
                self.launch(stream, stage, band, level, count)?;
            }
            if level > 0 || wanted > 0 {
                self.launch(stream, "form_mixers", band, level, sides * count)?;
                self.mix(stream, level)?;
                (self.bases, self.merged) = (self.merged, self.bases);
            }
        }
        let stride = sides * self.bases.stride;
        Ok((0..wanted)
            .map(|side| Matrices { start: self.bases.matrix(side), stride, count, ..self.bases })
            .collect())
    }

    /// A work-item for each column of this many matrices.
    fn launch(
        &self,
        stream: &Stream,
        name: &'static str,
        band: Matrices<R>,
        level: usize,
        matrices: usize,
    ) -> Result {
        let (kernel, size) = (kernel::<R>(&stream.context, name)?, self.values.rows);
        let views = [band, self.values, self.notes, self.bases, self.mixers].map(view);
        let others = args![band.count, size, usize::from(self.is_svd), self.bases.count / band.count, level];
        kernel.launch(stream, (matrices * size).div_ceil(kernel.group_size), &views, others)
    }

    fn mix(&self, stream: &Stream, level: usize) -> Result {
        let Matrices { rows: size, count, .. } = self.bases;
        if size >> level <= LARGEST_MIXED {
            let (kernel, width) = (kernel::<R>(&stream.context, "apply_mixers")?, size.div_ceil(1 << level));
            let (groups, views) =
                ((count * size * width).div_ceil(kernel.group_size), [self.bases, self.mixers, self.merged]);
            return kernel.launch(stream, groups, &views.map(view), args![count, size, level, width]);
        }
        let block = |number: usize, level: usize| (number * size) >> level..((number + 1) * size) >> level;
        (0..2 << level).try_for_each(|number| {
            let (half, whole) = (block(number, level + 1), block(number / 2, level));
            let a = Factor::plain(self.bases.block(half.clone(), half.clone()));
            let b = Factor::plain(self.mixers.block(half.clone(), whole.clone()));
            let c = self.merged.block(half, whole);
            multiply_on_device(
                stream,
                Product { alpha: R::one(), a, b, beta: R::zero(), c, part: Part::Whole },
            )
        })
    }
}

fn kernel<R: Real>(context: &Context, name: &'static str) -> Result<ViewKernel> {
    ViewKernel::new::<R>(context, &SOURCE, name, context.group_size.min(GROUP_SIZE), "")
}
