//! The SVD of matrices that a team of lanes keeps in local memory: one launch, and no scratch.

use crate::backend::opencl::defines::defines;
use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{ViewKernel, optional_view, specialises, view};
use crate::backend::opencl::{BANK_BYTES, SPARE_LOCAL_BYTES, source};
use crate::backend::spectral::Svd;
use crate::error::Result;
use crate::runtime::{Arg, Context, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!(
    "small_svd": "batch.cl", "householder.cl", "spectral/givens.cl", "scaling.cl",
    "spectral/small_svd_tile.cl", "spectral/small_svd_reduce.cl", "spectral/small_svd_sweep.cl",
    "spectral/small_svd.cl"
);

const LARGEST_SIZE: usize = 64;

/// Up to this many rows, a team is one lane.
const TINY_ROWS: usize = 5;

/// Up to this many rows, a lane takes a row of both U and V. Beyond, it is worth having one for each.
const FEW_ROWS: usize = 16;

const GROUP_SIZE: usize = 128;

/// The most teams to a group, up to each number of columns. More of them fill the warp that makes their
/// sweeps, but wait longer for each other.
const TEAMS: [(usize, usize); 5] = [(4, 32), (8, 16), (16, 8), (24, 4), (LARGEST_SIZE, 2)];
const TINY_TEAMS: usize = 64;

/// The one group that serves every shape, where programs are not specialised.
const GENERAL_LANES: usize = 3;
const GENERAL_TEAMS: usize = 2;

/// The kernel's `State`.
const STATE_BYTES: usize = 20;

/// The kernel's constants of the same names.
#[derive(Clone, Copy)]
struct Layout {
    tile: usize,
    order: usize,
    lanes: usize,
    teams: usize,
    is_split: bool,
}

/// The elements of a tile. `u_columns` is 0 for values alone.
fn tile_for((m, n): (usize, usize), u_columns: usize, is_split: bool) -> usize {
    let rows = if u_columns > 0 && !is_split { m + n } else { m };
    (rows | 1) * n.max(u_columns)
}

impl Layout {
    /// `None` if the device has no room.
    fn new<T: Scalar>(context: &Context, (m, n): (usize, usize), u_columns: usize) -> Option<Self> {
        if m > LARGEST_SIZE {
            return None;
        }
        let tile = |is_split| tile_for((m, n), u_columns, is_split);
        if !specialises(context) {
            let room = tile_for((LARGEST_SIZE, LARGEST_SIZE), 0, true);
            let (lanes, teams, is_split) = (GENERAL_LANES, GENERAL_TEAMS, tile(false) > room);
            let layout = Self { tile: room, order: LARGEST_SIZE, lanes, teams, is_split };
            return layout.fits::<T>(context).then_some(layout);
        }
        let (most_teams, most_lanes) = match (m, TEAMS.into_iter().find(|&(columns, _)| n <= columns)?.1) {
            (..=TINY_ROWS, _) => (TINY_TEAMS, 1),
            (..=FEW_ROWS, teams) => (teams, m),
            (_, teams) => (teams, 2 * m),
        };
        let group_size = GROUP_SIZE.min(context.group_size);
        let with_teams = |teams: usize, is_split| {
            let lanes = most_lanes.min(group_size / teams);
            Self { tile: tile(is_split), order: n, lanes, teams, is_split }
        };
        let team_counts = (0..=most_teams.min(group_size).ilog2()).rev().map(|power| 1 << power);
        let whole = team_counts.map(|teams| with_teams(teams, false));
        whole.chain([with_teams(1, true)]).find(|layout| layout.fits::<T>(context))
    }

    /// Once a line of the banks has one element of each team, padding spreads a matrix's elements too.
    fn spacing<T: Scalar>(self) -> usize {
        self.teams + usize::from(self.teams * size_of::<T>() >= BANK_BYTES)
    }

    fn fits<T: Scalar>(self, context: &Context) -> bool {
        // A step has two diagonal elements, a place in the order, and in each set two notes of two elements.
        let note_sets = self.lanes.min(2);
        let step_bytes = 2 * size_of::<T::Real>() + 1 + note_sets * 4 * size_of::<T>();
        let team_bytes = self.tile * size_of::<T>() + (self.order + 1) * step_bytes + STATE_BYTES;
        self.teams * self.lanes <= context.group_size
            && self.spacing::<T>() * team_bytes + SPARE_LOCAL_BYTES <= context.local_memory_bytes
    }
}

/// `u_columns` is 0 for values alone. What fits also fits with fewer of them.
pub fn fits<T: Scalar>(context: &Context, shape: (usize, usize), u_columns: usize) -> bool {
    Layout::new::<T>(context, shape, u_columns).is_some()
}

pub fn run<T: Scalar>(stream: &Stream, work: Svd<T>, status: Status) -> Result {
    let (context, m, n) = (&stream.context, work.a.rows, work.a.columns);
    let (u, vt) = work.vectors.map(|vectors| (vectors.u, vectors.vt)).unzip();
    let u_columns = u.map_or(0, |u| u.columns);
    let layout = Layout::new::<T>(context, (m, n), u_columns).expect("the matrices fit");
    let Layout { tile, order, lanes, teams, is_split } = layout;
    let is_split = usize::from(is_split);

    let mut defines = defines!(
        TILE = tile,
        ORDER = order,
        LANES = lanes,
        SPACING = layout.spacing::<T>(),
        IS_TINY = specialises(context) && m <= TINY_ROWS,
    );
    if specialises(context) {
        defines = defines!(defines; M = m, N = n, U_COLUMNS = u_columns, IS_SPLIT = is_split);
    }
    let kernel = ViewKernel::new::<T>(context, &SOURCE, SOURCE.name, teams * lanes, &defines)?;
    let views = [view(work.a), view(work.s), optional_view(u), optional_view(vt)];
    let status = status.arguments(work.info);
    let sizes = [work.a.count, m, n, u_columns, is_split].map(Arg::from);
    kernel.launch(stream, work.a.count.div_ceil(teams) << is_split, &views, &[&status[..], &sizes].concat())
}
