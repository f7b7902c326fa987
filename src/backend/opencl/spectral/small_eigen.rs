//! Eigenproblems that fit in registers or in local memory: one launch, and no scratch.

use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::backend::opencl::{PACK_BYTES, SPARE_LOCAL_BYTES, source};
use crate::backend::spectral::Eigenproblem;
use crate::error::Result;
use crate::runtime::{Arg, Context, Source, Stream};
use crate::scalar::Scalar;

const JACOBI: Source = source!(
    "jacobi": "lapack/batch.cl", "qr/householder.cl", "spectral/givens.cl",
    "spectral/small_eigen.cl", "spectral/small_eigen_jacobi.cl"
);
const IMPLICIT_QR: Source = source!(
    "implicit_qr": "lapack/batch.cl", "qr/householder.cl", "spectral/givens.cl",
    "spectral/small_eigen.cl", "spectral/small_eigen_reduce.cl", "spectral/small_eigen_qr.cl"
);

const LARGEST_FOR_JACOBI: usize = 4;
const LARGEST_ORDER: usize = 64;
const JACOBI_GROUP_SIZE: usize = 64;

const WARP: usize = 32;
/// Local memory's banks repeat after this many bytes.
const BANK_BYTES: usize = 128;

/// As in the kernel.
const CHUNK: usize = 4;
const WORK_VECTORS: usize = 4;
const BOARD_BYTES_PER_TEAM: usize = 16;

/// Where programs are not specialised, the one program has room for the largest matrix.
const GENERAL_GROUP_SIZE: usize = 64;
const GENERAL_LOCAL_BYTES: usize = 80 << 10;

/// One of the two kernels, as it is built and launched for an order.
pub struct Engine {
    source: &'static Source,
    defines: String,
    group_size: usize,
    matrices_per_group: usize,
    plan: Option<[i64; 5]>,
}

impl Engine {
    /// `None` if the order is too large, or the device has no room.
    pub fn new<T: Scalar>(context: &Context, n: usize, has_vectors: bool) -> Option<Self> {
        if n <= LARGEST_FOR_JACOBI {
            Self::jacobi::<T>(context, n, has_vectors)
        } else if n <= LARGEST_ORDER {
            Self::implicit_qr::<T>(context, n)
        } else {
            None
        }
    }

    fn jacobi<T: Scalar>(context: &Context, n: usize, has_vectors: bool) -> Option<Self> {
        let (size, has_vectors) =
            if specialises(context) { (n, has_vectors) } else { (LARGEST_FOR_JACOBI, true) };
        let staged_bytes = ((size * size) | 1) * size_of::<T>() + (size | 1) * size_of::<T::Real>();
        let most = (local_bytes(context) / staged_bytes).min(context.group_size).min(JACOBI_GROUP_SIZE);
        let group_size = 1 << most.checked_ilog2()?;
        let defines = format!("-DSIZE={size} -DVECTORS_WANTED={}", u8::from(has_vectors));
        Some(Self { source: &JACOBI, defines, group_size, matrices_per_group: group_size, plan: None })
    }

    fn implicit_qr<T: Scalar>(context: &Context, n: usize) -> Option<Self> {
        let (element, width) = (size_of::<T>(), n.next_multiple_of(CHUNK));
        // An odd number of packs spreads columns over the banks, and the teams' vectors too.
        let odd_packs =
            |elements: usize| ((elements * element).div_ceil(PACK_BYTES) | 1) * PACK_BYTES / element;
        let pitch = odd_packs(width);
        let vectors_step = odd_packs((WORK_VECTORS + 1 + 2 / T::PARTS) * width + 2);
        // Each team's part of a row starts at the bank where its neighbour's ends.
        let tile_step = (width * (pitch - 1)).next_multiple_of(BANK_BYTES / element) + width;
        let team_bytes = (tile_step + vectors_step) * element + BOARD_BYTES_PER_TEAM;

        let most_items = if specialises(context) {
            context.group_size
        } else {
            context.group_size.min(GENERAL_GROUP_SIZE)
        };
        let room = local_bytes(context) / team_bytes;
        if room == 0 || width > most_items {
            return None;
        }
        let teams = (most_items.saturating_sub(WARP) / width).clamp(1, room).min(WARP);
        let (group_size, most_teams, elements) = if specialises(context) {
            let group_size = ((teams * width).next_multiple_of(WARP) + WARP).min(most_items);
            (group_size, teams, teams * (tile_step + vectors_step))
        } else {
            (most_items, WARP / CHUNK, local_bytes(context).min(GENERAL_LOCAL_BYTES) / element)
        };
        let defines = format!("-DTEAMS={most_teams} -DLOCAL_ELEMENTS={elements}");
        let plan = [teams, width, pitch, tile_step, vectors_step].map(|value| value as i64);
        Some(Self { source: &IMPLICIT_QR, defines, group_size, matrices_per_group: teams, plan: Some(plan) })
    }

    pub fn run<T: Scalar>(&self, stream: &Stream, work: Eigenproblem<T>, status: Status) -> Result {
        let (source, a) = (self.source, work.a);
        let kernel =
            ViewKernel::new::<T>(&stream.context, source, source.name, self.group_size, &self.defines)?;
        let mut others = status.arguments(work.info, a.start.on_device()).to_vec();
        others.extend([a.count, a.rows, work.is_lower.into(), work.has_vectors.into()].map(Arg::from));
        others.extend(self.plan.as_ref().map(|plan| Arg::Struct(plan)));
        kernel.launch(stream, a.count.div_ceil(self.matrices_per_group), &[view(a), view(work.w)], &others)
    }
}

fn local_bytes(context: &Context) -> usize {
    context.local_memory_bytes.saturating_sub(SPARE_LOCAL_BYTES)
}
