//! What the product's kernels have in common: their defines and their arguments.

use crate::backend::blas::{Part, Product};
use crate::backend::opencl::blas::join::Meeting;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::{launch_in_parts, specialises};
use crate::backend::opencl::{args, coefficient, is_in_packs, scalar_defines};
use crate::error::Result;
use crate::runtime::{Arg, Matrices, Source, Stream};
use crate::scalar::Scalar;

/// As in `kernels/blas/product.cl`.
pub mod mode {
    pub const A_ALONG_K: usize = 1;
    pub const B_ALONG_K: usize = 2;
    pub const INPUTS_IN_PACKS: usize = 4;
    pub const C_IN_PACKS: usize = 8;
    pub const A_CONJUGATED: usize = 16;
    pub const B_CONJUGATED: usize = 32;
    pub const LOWER: usize = 64;
    pub const UPPER: usize = 128;
    pub const HERMITIAN: usize = 256;
    pub const READS_C: usize = 512;
    pub const A_DENSE: usize = 1024;
    pub const B_DENSE: usize = 2048;
    pub const C_DENSE: usize = 4096;
    pub const MEMBERS_ADJOIN: usize = 8192;
    pub const ALL: usize = 2 * MEMBERS_ADJOIN - 1;
}

/// A product whose C is column-major.
#[derive(Clone, Copy)]
pub struct Job<T> {
    pub alpha: T,
    pub a: Matrices<T>,
    pub b: Matrices<T>,
    pub beta: T,
    pub c: Matrices<T>,
    /// The bits of `mode` that the operands' layouts do not imply.
    pub options: usize,
    /// The sum along k is cut into this many, of this depth but for the last.
    pub slices: usize,
    pub slice_depth: usize,
    /// The work-items that share a sum: a power of two.
    pub team: usize,
    /// Where the slices' groups join, if they do.
    pub meeting: Option<Meeting>,
}

impl<T: Scalar> Job<T> {
    pub fn new(product: Product<T>) -> Self {
        let Product { alpha, a, b, beta, c, part } = product;
        let (a, b, c, triangle) = if c.is_row_major {
            (b.transposed(), a.transposed(), c.transposed(), mode::UPPER)
        } else {
            (a, b, c, mode::LOWER)
        };
        let options = bits([
            (a.is_conjugated, mode::A_CONJUGATED),
            (b.is_conjugated, mode::B_CONJUGATED),
            (part != Part::Whole, triangle),
            (part == Part::Hermitian, mode::HERMITIAN),
        ]);
        let (a, b) = (a.matrices, b.matrices);
        Self { alpha, a, b, beta, c, options, slices: 1, slice_depth: a.columns, team: 1, meeting: None }
    }

    pub fn depth(&self) -> usize {
        self.a.columns
    }

    pub fn mode(&self) -> usize {
        let Self { a, b, c, .. } = *self;
        self.options
            | bits([
                (a.is_row_major, mode::A_ALONG_K),
                (!b.is_row_major, mode::B_ALONG_K),
                (has_packs(a) && has_packs(b), mode::INPUTS_IN_PACKS),
                (has_packs(c), mode::C_IN_PACKS),
                (!self.beta.is_zero(), mode::READS_C),
                (is_dense(a), mode::A_DENSE),
                (is_dense(b), mode::B_DENSE),
                (is_dense(c), mode::C_DENSE),
            ])
    }

    /// Where programs are specialised, this one is built for the `known` bits of the job's mode.
    pub fn launch(
        &self,
        stream: &Stream,
        (source, defines): (&Source, &str),
        known: usize,
        group_size: usize,
        groups: usize,
    ) -> Result {
        let (context, starts) = (&stream.context, [self.a, self.b, self.c].map(|of| of.start.on_device()));
        let known = if specialises(context) { known } else { 0 };
        let is_aligned = T::IS_COMPLEX
            && specialises(context)
            && starts.iter().all(|start| start.is_aligned_to(size_of::<T>()));
        let defines = defines!(
            scalar_defines::<T>();
            ROLLED = !specialises(context),
            ALIGNED = is_aligned,
            KNOWN_BITS = known,
            KNOWN_MODE = self.mode() & known,
            JOINS = self.meeting.is_some(),
        )
        .and(defines);
        let kernel = context.kernel_for_groups_of(group_size, source, &defines, source.name)?;
        let [a, b, c] = starts;
        let words = self.words();
        let args = [self.meeting.as_slice().as_flattened(), args![a, b, c, Arg::Struct(&words)]].concat();
        launch_in_parts(stream, &kernel, group_size, groups, &args)
    }

    /// As the kernels' `Product` declares them.
    fn words(&self) -> Vec<i64> {
        let Self { a, b, c, .. } = *self;
        let sizes = [
            c.rows,
            c.columns,
            self.depth(),
            c.count,
            self.slices,
            self.slice_depth,
            self.team.ilog2() as usize,
        ];
        let steps = [a.ld, a.stride, b.ld, b.stride, c.ld, c.stride];
        let coefficients = [self.alpha, self.beta].into_iter().flat_map(coefficient);
        let counts = sizes.into_iter().chain(steps).map(|word| word as i64);
        counts.chain(coefficients).chain([self.mode() as i64]).collect()
    }
}

fn bits<const N: usize>(conditions: [(bool, usize); N]) -> usize {
    conditions.into_iter().filter_map(|(holds, bit)| holds.then_some(bit)).sum()
}

fn has_packs<T: Copy>(matrices: Matrices<T>) -> bool {
    let stride = if matrices.count > 1 { matrices.stride } else { 0 };
    is_in_packs(matrices.start, &[matrices.line_len(), matrices.ld, stride].map(|len| len * size_of::<T>()))
}

fn is_dense<T: Copy>(matrices: Matrices<T>) -> bool {
    matrices.ld == matrices.line_len() && matrices.stride == matrices.rows * matrices.columns
}
