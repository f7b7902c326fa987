//! Householder reduction to a real tridiagonal or bidiagonal matrix.

use crate::backend::opencl::scratch::{Cutter, clear};
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::backend::opencl::{args, qr, source};
use crate::backend::qr::Factorization;
use crate::backend::spectral::Routine;
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source =
    source!("spectral_reduce": "lapack/batch.cl", "qr/householder.cl", "spectral/reduce.cl");

/// The most columns that a group takes at once. Rows and columns are aligned to this.
const MOST_COLUMNS: usize = 16;
/// Local memory for each work-item and each of the three vectors that a group stages.
const STAGED_BYTES: usize = 16;
/// On a CPU, a work-item runs down this many rows of a column before the next has its turn.
const CPU_CHUNK: usize = 256;
/// This many groups keep a compute unit busy.
const GROUPS_PER_UNIT: usize = 4;
/// Up to this order, one group takes a step in less time than a launch does.
const LARGEST_UNSHARED: usize = 96;
/// A launch of several steps visits no more elements than this, so that no driver thinks it has hung.
const MOST_VISITS: usize = 1 << 32;

pub struct Reduction<T: Scalar> {
    is_hermitian: bool,
    /// What is reduced.
    pub matrices: Matrices<T>,
    /// The diagonal, and its neighbour with a last zero.
    pub band: Matrices<T::Real>,
    /// In LAPACK's places: a Hermitian matrix's below the subdiagonal.
    reflectors: Matrices<T>,
    /// A column for each of `band`'s.
    taus: Matrices<T>,
    vectors: Matrices<T>,
}

impl<T: Scalar> Reduction<T> {
    pub fn new(cutter: &mut Cutter, routine: Routine, n: usize) -> Self {
        // An odd multiple, since rows that are a power of two apart share a few of a cache's places.
        let ld = (n.div_ceil(MOST_COLUMNS) | 1) * MOST_COLUMNS;
        Self {
            is_hermitian: routine == Routine::Syevd,
            matrices: cutter.take_several(1, (n, n), ld),
            band: cutter.take(n, 2),
            reflectors: cutter.take_several(1, (n, n), ld),
            taus: cutter.take(n, 2),
            vectors: cutter.take(n, 4),
        }
    }

    pub fn run(&self, stream: &Stream) -> Result {
        let (Matrices { rows: n, count, .. }, context) = (self.matrices, &stream.context);
        let (kernel, columns) = self.kernel(context)?;
        let views = [
            view(self.matrices),
            view(self.reflectors),
            view(self.taus),
            view(self.band),
            view(self.vectors),
        ];
        let steps_per_column = if self.is_hermitian { 1 } else { 2 };
        let most_shares = (GROUPS_PER_UNIT * context.device.compute_units / count).max(1);
        let (mut step, steps) = (0, n * steps_per_column);
        clear(stream, self.vectors)?;
        while step < steps {
            let left = n - step / steps_per_column;
            let shares = if left > LARGEST_UNSHARED { most_shares.min(left.div_ceil(columns)) } else { 1 };
            let length =
                if shares > 1 { 1 } else { (MOST_VISITS / (count * left * left)).clamp(1, steps - step) };
            let others = args![n, usize::from(self.is_hermitian), step, step + length, shares];
            kernel.launch(stream, count * shares, &views, others)?;
            step += length;
        }
        Ok(())
    }

    /// With the number of columns that a group takes at once.
    fn kernel(&self, context: &Context) -> Result<(ViewKernel, usize)> {
        let (group_size, columns, chunk) = if specialises(context) {
            let size = context.group_size;
            (size, MOST_COLUMNS.min(1 << (size.ilog2() / 2)), size * STAGED_BYTES / size_of::<T>())
        } else {
            let size = context.group_size.min(MOST_COLUMNS);
            (size, size, CPU_CHUNK.min(context.group_size * STAGED_BYTES / size_of::<T>()))
        };
        let is_known = u8::from(self.is_hermitian && specialises(context));
        let defines = format!("-DCOLUMNS={columns} -DCHUNK={chunk} -DKNOWN_HERMITIAN={is_known}");
        Ok((ViewKernel::new::<T>(context, &SOURCE, "reduce", group_size, &defines)?, columns))
    }

    /// Turns the band's vectors into the matrix's. Those of an eigenproblem count as right ones.
    pub fn take_back(&self, stream: &mut Stream, are_left: bool, vectors: Matrices<T>) -> Result {
        let (n, top) = (vectors.rows, usize::from(!are_left));
        let reflectors =
            if are_left || self.is_hermitian { self.reflectors } else { self.reflectors.transposed() };
        let (a, tau) = (reflectors.block(top..n, 0..n - top), self.taus.block(0..n - top, top..top + 1));
        if a.is_empty() {
            return Ok(());
        }
        qr::apply_on_device(stream, Factorization { a, tau }, false, vectors.block(top..n, 0..n))
    }
}
