//! What the kernels of LU and Cholesky have in common: their defines and their arguments.

use crate::backend::lapack::Routine;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{Addressing, MAX_ITEMS, batch_defines, specialises};
use crate::backend::ranges::pieces;
use crate::error::Result;
use crate::runtime::{Arg, Batch, Context, DevicePtr, Kernel, Source, Stream};
use crate::scalar::Scalar;
use std::ops::Range;
use std::sync::Arc;

/// Up to this many reals from a matrix's first element to its last, offsets are 32 bits wide.
const NARROW_REALS: usize = 1 << 30;

/// As in `kernels/batch.cl`.
pub mod mode {
    /// The system's matrix is the transpose of `a`.
    pub const TRANSPOSED: usize = 1;
    pub const CONJUGATED: usize = 2;
    pub const ROW_MAJOR: usize = 4;
    /// `a` is square and has no gaps.
    pub const PACKED: usize = 8;
    pub const BY_ROWS: usize = 16;
    pub const BY_COLUMNS: usize = 32;
    pub const INVERTS: usize = 64;
    pub const CHECKS_DIAGONAL: usize = 128;
}

/// Consecutive matrices of a call, with every operand on the device.
#[derive(Clone, Copy)]
pub struct Job {
    pub routine: Routine,
    pub mode: usize,
    pub a: Batch,
    pub ipiv: Option<Batch>,
    pub b: Option<Batch>,
    pub info: Option<Batch>,
    pub status: Status,
}

impl Job {
    pub fn nrhs(self) -> usize {
        self.b.map_or(0, |b| b.shape().1)
    }

    pub fn slice(self, matrices: Range<usize>) -> Self {
        let [ipiv, b, info] =
            [self.ipiv, self.b, self.info].map(|batch| Some(batch?.slice(matrices.clone())));
        Self { status: self.status.after(matrices.start), a: self.a.slice(matrices), ipiv, b, info, ..self }
    }

    fn pieces(self, length: usize) -> impl Iterator<Item = Self> {
        pieces(0..self.a.count, length).map(move |matrices| self.slice(matrices))
    }

    pub fn program<T: Scalar>(
        self,
        context: &Context,
        source: &Source,
        group_size: usize,
        defines: &str,
    ) -> Result<Program> {
        let scalars = || [Some(self.a), self.b].into_iter().flatten().map(|batch| batch.lines);
        let is_aligned = T::IS_COMPLEX
            && specialises(context)
            && scalars().all(|lines| lines.start.on_device().is_aligned_to(size_of::<T>()));
        let is_wide = scalars().any(|lines| lines.span().len() / size_of::<T::Real>() > NARROW_REALS);
        let common = batch_defines::<T>(context, Addressing { is_aligned, is_wide });
        let defines = defines!(common; CHOLESKY = self.routine.is_cholesky()).and(defines);
        Ok(Program {
            kernel: context.kernel_for_groups_of(group_size, source, &defines, source.name)?,
            group_size,
        })
    }

    /// As `OPERANDS` declares them.
    fn arguments(self) -> Vec<Arg<'static>> {
        let mut arguments = Vec::with_capacity(20);
        for (operand, has_steps) in
            [(Some(self.a), true), (self.ipiv, false), (self.b, true), (self.info, false)]
        {
            let batch = operand.unwrap_or(self.a);
            let start = operand.map_or(DevicePtr::NULL, |batch| batch.lines.start.on_device());
            let stride = operand.map_or(-1, |batch| (batch.stride / batch.element_bytes) as isize);
            arguments.extend([start.into(), Arg::from(stride)]);
            if has_steps {
                let ld = if batch.lines.count > 1 { batch.lines.pitch as usize } else { batch.lines.width };
                let ld = ld / batch.element_bytes;
                arguments.extend(if batch.is_row_major { [ld, 1] } else { [1, ld] }.map(Arg::from));
            }
        }
        let (rows, columns) = self.a.shape();
        let (status, first) = self.status.words_and_first();
        arguments.extend([status.into(), Arg::from(first)]);
        arguments.extend([self.a.count, rows, columns, self.nrhs(), self.mode].map(Arg::from));
        arguments
    }
}

/// How a kernel divides a batch among its groups.
#[derive(Clone, Copy)]
pub enum Share {
    /// This many to a group.
    Matrices(usize),
    /// This many to a matrix.
    Groups(usize),
}

pub struct Program {
    kernel: Arc<Kernel>,
    pub group_size: usize,
}

impl Program {
    pub fn launch(&self, stream: &Stream, job: Job, share: Share) -> Result {
        let (matrices, groups) = match share {
            Share::Matrices(matrices) => (matrices, 1),
            Share::Groups(groups) => (1, groups),
        };
        job.pieces((MAX_ITEMS / self.group_size / groups).max(1) * matrices).try_for_each(|piece| {
            let groups = piece.a.count.div_ceil(matrices) * groups;
            stream.commands().launch(&self.kernel, groups, self.group_size, &piece.arguments())
        })
    }
}
