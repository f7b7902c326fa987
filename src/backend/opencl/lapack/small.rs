//! Matrices that a team of lanes keeps in registers: one launch, and no scratch.

use super::launch::{Job, Share, mode};
use crate::backend::lapack::Routine;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::source;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, SPARE_LOCAL_BYTES, WARP};
use crate::error::Result;
use crate::runtime::{Context, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!(
    "small": "exchange.cl", "batch.cl", "lapack/pivot.cl", "lapack/small_tile.cl", "lapack/small_pivot.cl",
    "lapack/small_panel.cl", "lapack/small_factor.cl", "lapack/small_solve.cl", "lapack/small.cl"
);

const LARGEST_SIZE: usize = 32;

/// Small groups let one load while another computes.
const GROUP_SIZE: usize = 64;

/// Real matrices that a lane takes alone are so small that starting groups would limit them.
const ONE_LANE_GROUP_SIZE: usize = 128;

/// From this many lanes up, a team's own accesses to a column are as good as a copy by the group.
const IN_PLACE_LANES: usize = 16;

/// LU's panels, a multiple of a pack. In smaller matrices they save too few shuffles.
const PANEL: usize = 4;
const LEAST_SIZE_FOR_PANELS: usize = 25;

/// The one size and team that serve every smaller matrix, where programs are not specialised.
const GENERAL_SIZE: usize = 8;
const GENERAL_LANES: usize = 4;

/// A team is the smallest in which a lane has at most this many rows, and at most this many products
/// in its unrolled code, which is what compiling takes its time over.
const MOST_ROWS: usize = 4;
const MOST_PRODUCTS: usize = 256;

/// Nor has a lane more bytes than this, where twice the lanes would halve them.
const MOST_BYTES: usize = 288;

/// Beside its tile, a team has its padded lines, two bytes a row, and a candidate a lane.
const CANDIDATE_BYTES: usize = 24;

/// A team shares each right-hand side until there is one for every this many lanes.
const LANES_PER_COLUMN: usize = 4;

/// The kernel's constants of the same names.
struct Shape {
    size: usize,
    lanes: usize,
    pitch: usize,
    tile: usize,
    panel: usize,
    teams: usize,
}

impl Shape {
    /// `reads_across` if lanes will read a tile's lines side by side. `None` if the device has no room.
    fn new<T: Scalar>(context: &Context, size: usize, reads_across: bool) -> Option<Self> {
        let (size, fewest_lanes) = match specialises(context) {
            true if size <= LARGEST_SIZE => (size, Self::fewest_lanes::<T>(size)),
            false if size <= GENERAL_SIZE => (GENERAL_SIZE, GENERAL_LANES),
            _ => return None,
        };
        let with_lanes = |lanes: usize| {
            let group_size = if lanes == 1 && !T::IS_COMPLEX { ONE_LANE_GROUP_SIZE } else { GROUP_SIZE }
                .min(context.group_size);
            // An odd pitch spreads a team's lanes over the banks, and an odd multiple of `lanes` the teams.
            let pitch = size | usize::from(reads_across && lanes > 1);
            let tile = ((size * pitch).div_ceil(lanes) | 1) * lanes;
            let panel =
                if context.uses_ptx && (LEAST_SIZE_FOR_PANELS..=lanes).contains(&size) { PANEL } else { 0 };
            let line_bytes = panel.max(1) * (size * size_of::<T>() + 2 * PACK_BYTES);
            let team_bytes = tile * size_of::<T>() + line_bytes + 2 * size + lanes * CANDIDATE_BYTES;
            let room = context.local_memory_bytes.saturating_sub(SPARE_LOCAL_BYTES) / team_bytes;
            let teams = 1 << room.min(group_size / lanes).checked_ilog2()?;
            (teams * lanes >= WARP.min(group_size)).then_some(Self { size, lanes, pitch, tile, panel, teams })
        };
        (fewest_lanes.ilog2()..=WARP.ilog2()).find_map(|power| with_lanes(1 << power))
    }

    fn fewest_lanes<T: Scalar>(size: usize) -> usize {
        let mut teams = (0..WARP.ilog2()).map(|power| 1 << power);
        let is_light = |rows: usize| {
            rows <= MOST_ROWS
                && (rows % 2 == 1 || rows * size * size_of::<T>() <= MOST_BYTES)
                && rows * size * size / 2 * T::PARTS <= MOST_PRODUCTS
        };
        teams.find(|&lanes| lanes >= size || is_light(size.div_ceil(lanes))).unwrap_or(WARP)
    }
}

/// `size` is the larger of the rows and the columns.
pub fn fits<T: Scalar>(context: &Context, size: usize) -> bool {
    Shape::new::<T>(context, size, true).is_some()
}

pub fn run<T: Scalar>(stream: &Stream, mut job: Job) -> Result {
    let (context, (rows, columns)) = (&stream.context, job.a.shape());
    let reads_across = !specialises(context)
        || job.a.is_row_major
        || job.mode & mode::TRANSPOSED != 0
        || job.routine.is_cholesky() && job.b.is_some();
    let Shape { size, lanes, pitch, tile, panel, teams } =
        Shape::new::<T>(context, rows.max(columns), reads_across).expect("the matrices fit");

    if job.a.is_row_major {
        job.mode |= mode::ROW_MAJOR;
    }
    if job.a.is_dense() && rows == size && columns == size {
        job.mode |= mode::PACKED;
    }
    job.mode |= match job.nrhs() {
        0 => 0,
        nrhs if lanes > 1 && nrhs <= lanes.div_ceil(LANES_PER_COLUMN) => mode::BY_ROWS,
        _ => mode::BY_COLUMNS,
    };
    let factors_lu = matches!(job.routine, Routine::Getrf | Routine::Gesv);
    let is_in_place = job.routine == Routine::Getrf
        && !job.a.is_row_major
        && (lanes >= IN_PLACE_LANES || !specialises(context));
    let mut defines = defines!(
        SIZE = size,
        LANES = lanes,
        PITCH = pitch,
        TILE = tile,
        PANEL = if factors_lu { panel } else { 0 },
        FACTORS = factors_lu || matches!(job.routine, Routine::Potrf | Routine::Posv),
        INVERSE = job.routine == Routine::Getri,
        SOLVES = job.b.is_some(),
        IN_PLACE = is_in_place,
    );
    if specialises(context) {
        defines = defines!(defines; M = rows, N = columns, MODE = job.mode);
    }
    job.program::<T>(context, &SOURCE, teams * lanes, &defines)?.launch(stream, job, Share::Matrices(teams))
}
