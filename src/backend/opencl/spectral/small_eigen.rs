//! Eigenproblems that fit in registers or in local memory: one launch, and no scratch.

use crate::backend::opencl::defines::defines;
use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::backend::opencl::{BANK_BYTES, PACK_BYTES, SPARE_LOCAL_BYTES, WARP, source};
use crate::backend::spectral::Eigenproblem;
use crate::error::Result;
use crate::runtime::{Arg, Context, Source, Stream};
use crate::scalar::Scalar;

const JACOBI: Source = source!(
    "jacobi": "batch.cl", "householder.cl", "spectral/givens.cl", "scaling.cl",
    "spectral/small_eigen.cl", "spectral/small_eigen_jacobi.cl"
);
const TEAMS: Source = source!(
    "teams": "batch.cl", "householder.cl", "spectral/givens.cl", "scaling.cl",
    "spectral/small_eigen.cl", "spectral/small_eigen_reduce.cl", "spectral/small_eigen_sweeps.cl",
    "spectral/small_eigen_teams.cl"
);

/// For real and for complex matrices. Beyond these, a team is faster on few matrices and little slower on many.
const LARGEST_FOR_JACOBI: [usize; 2] = [7, 6];
const LARGEST_FOR_TEAMS: usize = 64;
const JACOBI_GROUP_SIZE: usize = 64;

/// Where programs are not specialised: the size of the one for Jacobi, and the room in the one for teams.
const GENERAL_JACOBI_SIZE: usize = 4;
const GENERAL_GROUP_SIZE: usize = 64;
const GENERAL_LOCAL_BYTES: usize = 80 << 10;

/// As in the kernel.
const CHUNK: usize = 4;
const WORK_VECTORS: usize = 4;
const BOARD_BYTES: usize = 32;

pub enum Engine {
    Jacobi(Jacobi),
    Teams(Teams),
}

impl Engine {
    /// `None` if the order is too large, or the device has no room.
    pub fn new<T: Scalar>(context: &Context, n: usize) -> Option<Self> {
        let largest_for_jacobi = if specialises(context) {
            LARGEST_FOR_JACOBI[usize::from(T::IS_COMPLEX)]
        } else {
            GENERAL_JACOBI_SIZE
        };
        if n <= largest_for_jacobi {
            Jacobi::new::<T>(context, n).map(Self::Jacobi)
        } else if n <= LARGEST_FOR_TEAMS {
            Teams::new::<T>(context, n).map(Self::Teams)
        } else {
            None
        }
    }

    pub fn run<T: Scalar>(&self, stream: &Stream, work: Eigenproblem<T>, status: Status) -> Result {
        let (context, a) = (&stream.context, work.a);
        let mut others = status.arguments(work.info).to_vec();
        others.extend([a.count, a.rows, work.is_lower.into(), work.has_vectors.into()].map(Arg::from));
        let (kernel, matrices_per_group) = match self {
            Self::Jacobi(jacobi) => (jacobi.kernel::<T>(context, work.has_vectors)?, jacobi.group_size),
            Self::Teams(teams) => {
                // A small batch spreads over the whole device.
                let matrices = a.count.div_ceil(context.device.compute_units.max(1)).min(teams.count);
                others.extend([Arg::Struct(&teams.plan), matrices.into()]);
                (teams.kernel::<T>(context)?, matrices)
            }
        };
        kernel.launch(stream, a.count.div_ceil(matrices_per_group), &[view(a), view(work.w)], &others)
    }
}

/// A work-item to a matrix.
pub struct Jacobi {
    size: usize,
    group_size: usize,
}

impl Jacobi {
    fn new<T: Scalar>(context: &Context, n: usize) -> Option<Self> {
        let size = if specialises(context) { n } else { GENERAL_JACOBI_SIZE };
        let staged_bytes = ((size * size) | 1) * size_of::<T>() + (size | 1) * size_of::<T::Real>();
        let most = (local_bytes(context) / staged_bytes).min(context.group_size).min(JACOBI_GROUP_SIZE);
        Some(Self { size, group_size: 1 << most.checked_ilog2()? })
    }

    fn kernel<T: Scalar>(&self, context: &Context, has_vectors: bool) -> Result<ViewKernel> {
        let defines = defines!(SIZE = self.size, VECTORS_WANTED = has_vectors || !specialises(context));
        ViewKernel::new::<T>(context, &JACOBI, JACOBI.name, self.group_size, &defines)
    }
}

/// A work-item to a column, and one more to each matrix.
pub struct Teams {
    count: usize,
    group_size: usize,
    /// The kernel's `Plan`.
    plan: [i64; 5],
}

impl Teams {
    fn new<T: Scalar>(context: &Context, n: usize) -> Option<Self> {
        let (element, width) = (size_of::<T>(), n.next_multiple_of(CHUNK));
        // An odd number of packs spreads columns over the banks, and the teams' vectors too.
        let odd_packs =
            |elements: usize| ((elements * element).div_ceil(PACK_BYTES) | 1) * PACK_BYTES / element;
        let pitch = odd_packs(width);
        let vectors_step = odd_packs(WORK_VECTORS * width + (1 + 2 / T::PARTS) * (width + CHUNK));
        // Each team's part of a row starts at the bank where its neighbour's ends.
        let tile_step = (width * (pitch - 1)).next_multiple_of(BANK_BYTES / element) + width;
        let room = local_bytes(context) / ((tile_step + vectors_step) * element + BOARD_BYTES);

        let most_items =
            context.group_size.min(if specialises(context) { usize::MAX } else { GENERAL_GROUP_SIZE });
        if room == 0 || width > most_items {
            return None;
        }
        let count = (most_items.saturating_sub(WARP) / width).clamp(1, room);
        let wanted_items = (count * width).next_multiple_of(WARP) + WARP;
        let group_size = if specialises(context) { wanted_items.min(most_items) } else { most_items };
        let plan = [width, pitch, tile_step, count * tile_step, vectors_step].map(|value| value as i64);
        Some(Self { count, group_size, plan })
    }

    fn kernel<T: Scalar>(&self, context: &Context) -> Result<ViewKernel> {
        let [width, pitch, tile_step, vectors_start, vectors_step] = self.plan;
        let defines = if specialises(context) {
            defines!(
                TEAMS = self.count,
                LOCAL_ELEMENTS = vectors_start + self.count as i64 * vectors_step,
                WIDTH = width,
                PITCH = pitch,
                TILE_STEP = tile_step,
                VECTORS_START = vectors_start,
                VECTORS_STEP = vectors_step,
            )
        } else {
            // The narrowest team has two chunks.
            let teams = WARP / (2 * CHUNK);
            let elements = local_bytes(context).min(GENERAL_LOCAL_BYTES) / size_of::<T>();
            defines!(TEAMS = teams, LOCAL_ELEMENTS = elements)
        };
        ViewKernel::new::<T>(context, &TEAMS, TEAMS.name, self.group_size, &defines)
    }
}

fn local_bytes(context: &Context) -> usize {
    context.local_memory_bytes.saturating_sub(SPARE_LOCAL_BYTES)
}
