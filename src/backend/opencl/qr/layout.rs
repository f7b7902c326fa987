//! How a team of lanes holds a matrix in registers: the constants of `kernels/qr/team.cl` and `transfer.cl`.
//! A layout follows from the shape alone, so a matrix's bits do not depend on its batch.

use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, SPARE_LOCAL_BYTES};
use crate::runtime::Context;
use crate::scalar::{Real, Scalar};

const WARP: usize = 32;

/// Small groups let one load while another computes.
const LEAST_GROUP_SIZE: usize = 64;

/// The registers, of 32 bits, for a lane's slots and a reflector. It takes more than the usual number only where
/// the largest team would otherwise be too small.
const USUAL_WORDS: usize = 100;
const MOST_WORDS: usize = 170;

/// As many as `EVERY_STEP` writes out.
const MOST_COLUMN_SLOTS: usize = 16;

/// Reflectors that `apply.cl` stages at once, and the local memory that they may take for each work-item.
const MOST_LINES: usize = 16;
const LINE_BYTES_PER_ITEM: usize = 160;

/// Lanes go to global memory themselves if neighbours together cover this much of a column.
const DIRECT_BYTES: usize = 64;

/// The one team that serves every shape where programs are not specialised, and its limits.
const GENERAL_LANES: [usize; 2] = [4, 2];
const GENERAL_ROW_SLOTS: usize = 512;
const GENERAL_COLUMN_SLOTS: usize = 64;
const GENERAL_SLOTS: usize = 2048;
const GENERAL_ROOM_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    /// Reflectors come from the team's own columns.
    Own,
    /// They come from another matrix.
    Apply,
}

#[derive(Clone, Copy)]
pub struct Layout {
    work: Work,
    rows: usize,
    columns: usize,
    down: usize,
    across: usize,
    lines: usize,
    pub group_size: usize,
}

impl Layout {
    /// The fastest for matrices of at most this shape, or `None` if no team can hold one.
    pub fn new<T: Scalar>(context: &Context, work: Work, shape: (usize, usize)) -> Option<Self> {
        let rank = |layout: &Self| (layout.words::<T>().max(USUAL_WORDS), layout.cost::<T>(context));
        Self::candidates::<T>(context, work, shape).min_by_key(rank)
    }

    pub fn exists<T: Scalar>(context: &Context, work: Work, shape: (usize, usize)) -> bool {
        Self::candidates::<T>(context, work, shape).next().is_some()
    }

    fn candidates<T: Scalar>(
        context: &Context,
        work: Work,
        (rows, columns): (usize, usize),
    ) -> impl Iterator<Item = Self> {
        let powers_to = |most: usize| (0..=most.ilog2()).map(|power| 1 << power);
        let teams = powers_to(context.group_size)
            .flat_map(move |lanes| powers_to(lanes).map(move |down| [down, lanes / down]));
        let general = [GENERAL_LANES[0].min(context.group_size / GENERAL_LANES[1]), GENERAL_LANES[1]];
        teams.filter(move |&lanes| specialises(context) || lanes == general).filter_map(
            move |[down, across]| {
                let least_group =
                    if specialises(context) { LEAST_GROUP_SIZE.min(context.group_size) } else { 1 };
                let group_size = least_group.max(down * across);
                let layout = Self { work, rows, columns, down, across, lines: 0, group_size };
                layout.fits_registers::<T>(context).then(|| layout.with_lines::<T>(context))?
            },
        )
    }

    pub fn teams(self) -> usize {
        self.group_size / (self.down * self.across)
    }

    fn slots(self) -> (usize, usize) {
        (self.rows.div_ceil(self.down), self.columns.div_ceil(self.across))
    }

    fn words<T>(self) -> usize {
        let (rows, columns) = self.slots();
        (rows * columns + rows + columns) * size_of::<T>() / size_of::<u32>()
    }

    fn fits_registers<T>(self, context: &Context) -> bool {
        let (rows, columns) = self.slots();
        if !specialises(context) {
            return rows <= GENERAL_ROW_SLOTS
                && columns <= GENERAL_COLUMN_SLOTS
                && rows * columns <= GENERAL_SLOTS;
        }
        // Other GPUs promise no more registers than `probe.cl` takes.
        let most_words = if context.uses_ptx { MOST_WORDS } else { USUAL_WORDS };
        rows <= most_words && columns <= MOST_COLUMN_SLOTS && self.words::<T>() <= most_words
    }

    /// `None` if local memory has no room for the lines that the work needs.
    fn with_lines<T>(self, context: &Context) -> Option<Self> {
        let fits = |layout: &Self, bytes: usize| layout.working_packs::<T>(context) * PACK_BYTES <= bytes;
        let lines = match self.work {
            _ if !specialises(context) => 2,
            Work::Own => 2 * usize::from(self.across > 1),
            Work::Apply => {
                let bytes = room_bytes(context).min(LINE_BYTES_PER_ITEM * self.group_size);
                let mut choices = (0..=MOST_LINES.ilog2()).rev().map(|power| 1 << power);
                choices.find(|&lines| fits(&Self { lines, ..self }, bytes)).unwrap_or(1)
            }
        };
        Some(Self { lines, ..self }).filter(|layout| fits(layout, room_bytes(context)))
    }

    fn shuffled_lanes(self, context: &Context) -> usize {
        if context.uses_ptx { self.down.min(WARP) } else { 1 }
    }

    /// Of the lines and the partial sums.
    fn working_packs<T>(self, context: &Context) -> usize {
        let ((rows, columns), teams, shuffled) = (self.slots(), self.teams(), self.shuffled_lanes(context));
        let packs = |elements: usize| (elements * size_of::<T>()).div_ceil(PACK_BYTES);
        let line = teams * (packs(rows) | usize::from(teams > 1)) * self.down + 1;
        let sums = if self.down > shuffled { (columns + 1) * self.group_size / shuffled } else { 0 };
        self.lines * line + packs(sums)
    }

    /// Roughly the instructions that a whole team spends on an average reflector.
    fn cost<T: Scalar>(self, context: &Context) -> usize {
        const SHUFFLE: usize = 3;
        const BARRIERS: usize = 20;
        const REFLECTOR: usize = 40;
        /// However few its columns, a team that applies reflectors must load them briskly.
        const ROWS_PER_LOADER: usize = 4;

        let (words, parts) = (size_of::<T>() / size_of::<u32>(), T::PARTS);
        let product = parts * parts * (1 + usize::from(T::Real::IS_DOUBLE));
        let is_own = self.work == Work::Own;
        let finished = if is_own { self.rows.min(self.columns).saturating_sub(self.across) / 2 } else { 0 };
        let (rows, columns) = self.slots();
        let (rows, columns) = (rows - finished / self.down, columns - finished / self.across);

        let (shuffled, lanes) = (self.shuffled_lanes(context), self.down * self.across);
        let partial_sums = if self.down > shuffled { self.down / shuffled } else { 0 };
        let sum = (shuffled.ilog2() as usize + partial_sums) * words * SHUFFLE;
        let barriers = usize::from(partial_sums > 0) + usize::from(is_own && lanes > WARP);
        let broadcast = if is_own && self.across == 1 { 0 } else { 2 * rows * words };
        let applying = 2 * rows * columns * product + columns * sum + broadcast + barriers * BARRIERS;
        match self.work {
            Work::Own => (applying + 2 * sum + (3 * rows + REFLECTOR) * words) * lanes,
            Work::Apply => applying * lanes.max(self.rows / ROWS_PER_LOADER / self.columns),
        }
    }

    /// For a matrix whose first operand has this layout in memory.
    pub fn defines<T>(self, context: &Context, is_row_major: bool) -> String {
        let Self { rows, columns, down, across, lines, .. } = self;
        let team = format!("-DDOWN={down} -DACROSS={across} -DLINES={lines}");
        if !specialises(context) {
            let packs = room_bytes(context) / PACK_BYTES;
            return format!(
                "{team} -DROW_SLOTS={GENERAL_ROW_SLOTS} -DCOLUMN_SLOTS={GENERAL_COLUMN_SLOTS} \
                 -DSLOTS={GENERAL_SLOTS} -DROOM_PACKS={packs} -DTILE_SLOTS=0"
            );
        }
        let Tile { slots, steps: [row_step, column_step], size } =
            self.tile::<T>(context, is_row_major).unwrap_or_default();
        let packs =
            (self.teams() * size * size_of::<T>()).div_ceil(PACK_BYTES).max(self.working_packs::<T>(context));
        format!(
            "{team} -DMOST_M={rows} -DMOST_N={columns} -DROOM_PACKS={} -DTILE_SLOTS={slots} \
             -DTILE_ROW_STEP={row_step} -DTILE_COLUMN_STEP={column_step} -DTILE={size}",
            packs.max(1)
        )
    }

    /// The one that takes the fewest passes. `None` if lanes should, or must, do without.
    fn tile<T>(self, context: &Context, is_row_major: bool) -> Option<Tile> {
        if !is_row_major && self.down * size_of::<T>() >= DIRECT_BYTES {
            return None;
        }
        // Odd multiples of the lanes that read side by side spread a warp over the banks.
        let padded = |length: usize, lanes: usize| (length.div_ceil(lanes) | 1) * lanes;
        let (row_slots, lanes) = (self.slots().0, self.down * self.across);
        let tiles = (1..=row_slots).map(|passes| {
            let slots = row_slots.div_ceil(passes);
            let rows = self.rows.min(slots * self.down);
            let (steps, size) = if is_row_major {
                let pitch = padded(self.columns, self.across.min(WARP.div_ceil(self.down)));
                ([pitch, 1], rows * pitch)
            } else {
                let pitch = if self.across > 1 { padded(rows, self.down) } else { rows };
                ([1, pitch], self.columns * pitch)
            };
            Tile { slots, steps, size: if lanes < WARP { padded(size, lanes) } else { size } }
        });
        tiles.into_iter().find(|tile| self.teams() * tile.size * size_of::<T>() <= room_bytes(context))
    }
}

#[derive(Default)]
struct Tile {
    slots: usize,
    /// From row to row, and from column to column.
    steps: [usize; 2],
    size: usize,
}

fn room_bytes(context: &Context) -> usize {
    context.local_memory_bytes.saturating_sub(SPARE_LOCAL_BYTES).min(GENERAL_ROOM_BYTES)
}
