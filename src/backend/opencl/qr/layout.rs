//! How a team of lanes holds a matrix in registers: the constants of `kernels/qr/team.cl` and `transfer.cl`.
//! A layout follows from the shape alone, so a matrix's bits do not depend on its batch.

use crate::backend::opencl::defines::{Defines, defines};
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, SPARE_LOCAL_BYTES, WARP};
use crate::runtime::Context;
use crate::scalar::{Real, Scalar};

/// Small groups let one load while another computes.
const LEAST_GROUP_SIZE: usize = 64;

/// Matrices of up to this many floats take larger groups, or starting those would limit them.
const TINY_ELEMENTS: usize = 16;
const TINY_GROUP_SIZE: usize = 128;

/// The registers, of 32 bits, for a lane's slots and a reflector. It takes more than the usual number only where
/// the largest team would otherwise be too small.
const USUAL_WORDS: usize = 100;
const USUAL_WORDS_OF_DOUBLES: usize = 160;
const MOST_WORDS: usize = 170;

/// However few its columns, a team that applies reflectors must load them briskly.
const ROWS_PER_LOADER: usize = 8;

/// Wider shares of a matrix would leave too few groups.
const MOST_COLUMNS: usize = 128;

/// As many as `EVERY_STEP` writes out.
const MOST_COLUMN_SLOTS: usize = 16;

/// Reflectors that `apply.cl` stages at once, and the local memory that they may take for each work-item.
const MOST_LINES: usize = 16;
const LINE_BYTES_PER_ITEM: usize = 160;

/// Lanes go to global memory themselves if neighbours together cover this much of a column.
const DIRECT_BYTES: usize = 64;

/// The one team that serves every shape where programs are not specialised, and its limits.
const GENERAL_LANES: usize = 8;
const GENERAL_ACROSS: usize = 2;
const GENERAL_ROW_SLOTS: usize = 512;
const GENERAL_COLUMN_SLOTS: usize = 64;
const GENERAL_WORDS: usize = 8 << 10;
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
    /// The smallest team with registers to spare, or else the largest, in its fastest arrangement. `None` if that
    /// cannot hold this shape either.
    pub fn new<T: Scalar>(
        context: &Context,
        work: Work,
        shape @ (rows, columns): (usize, usize),
    ) -> Option<Self> {
        let fastest = |lanes, words| {
            Self::arrangements::<T>(context, work, shape, lanes, words)
                .min_by_key(|layout| layout.cost::<T>(context))
        };
        let (largest, words) = (largest_team(context), usual_words::<T>(context));
        let loaders = if work == Work::Apply { rows / ROWS_PER_LOADER } else { 1 };
        let needed = (rows * columns * words_of::<T>()).div_ceil(words).max(loaders);
        let smallest = if specialises(context) { needed.next_power_of_two() } else { largest };
        let mut teams = (smallest.ilog2()..=largest.ilog2()).map(|power| 1 << power);
        teams.find_map(|lanes| fastest(lanes, words)).or_else(|| fastest(largest, most_words(context)))
    }

    pub fn exists<T: Scalar>(context: &Context, work: Work, shape: (usize, usize)) -> bool {
        Self::arrangements::<T>(context, work, shape, largest_team(context), most_words(context))
            .next()
            .is_some()
    }

    /// The columns of this length that a team should take: a power of two, or 0.
    pub fn most_columns<T: Scalar>(context: &Context, work: Work, rows: usize) -> usize {
        // Narrower shares spread an application over more of the device.
        let words =
            if work == Work::Apply && specialises(context) { USUAL_WORDS } else { most_words(context) };
        let room = largest_team(context) * words / words_of::<T>() / rows;
        let mut widths = (0..=room.clamp(1, MOST_COLUMNS).ilog2()).rev().map(|power| 1 << power);
        widths.find(|&columns| Self::exists::<T>(context, work, (rows, columns))).unwrap_or(0)
    }

    /// Of `lanes` that have at most `words` each.
    fn arrangements<T: Scalar>(
        context: &Context,
        work: Work,
        (rows, columns): (usize, usize),
        lanes: usize,
        words: usize,
    ) -> impl Iterator<Item = Self> {
        let (powers, group_size) = if specialises(context) {
            // A team of several lanes splits the rows. Otherwise a step's row would be a slot whose number is not
            // constant, and a compiler may then move the slots to memory.
            let widest = if work == Work::Own { lanes.div_ceil(2) } else { lanes };
            let is_tiny = work == Work::Own && words_of::<T>() == 1 && rows * columns <= TINY_ELEMENTS;
            let least = if is_tiny { TINY_GROUP_SIZE } else { LEAST_GROUP_SIZE };
            (0..=widest.ilog2(), lanes.max(least.min(context.group_size)))
        } else {
            (GENERAL_ACROSS.ilog2()..=GENERAL_ACROSS.ilog2(), lanes)
        };
        powers.filter_map(move |power| {
            let (down, across) = (lanes >> power, 1 << power);
            let layout = Self { work, rows, columns, down, across, lines: 0, group_size };
            layout.fits_registers::<T>(context, words).then(|| layout.with_lines::<T>(context))?
        })
    }

    pub fn teams(self) -> usize {
        self.group_size / (self.down * self.across)
    }

    fn slots(self) -> (usize, usize) {
        (self.rows.div_ceil(self.down), self.columns.div_ceil(self.across))
    }

    fn fits_registers<T>(self, context: &Context, words: usize) -> bool {
        let (rows, columns) = self.slots();
        let (most_rows, most_columns) = if specialises(context) {
            (words, MOST_COLUMN_SLOTS)
        } else {
            (GENERAL_ROW_SLOTS, GENERAL_COLUMN_SLOTS)
        };
        // A reflector and its products come on top of the matrix.
        rows <= most_rows
            && columns <= most_columns
            && (rows * columns + rows + columns) * words_of::<T>() <= words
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

    /// Roughly the instructions that a lane spends on an average reflector, as far as they depend on the arrangement.
    fn cost<T: Scalar>(self, context: &Context) -> usize {
        const SHUFFLE: usize = 3;
        const BARRIERS: usize = 20;

        let (words, parts) = (words_of::<T>(), T::PARTS);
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
        if is_own { applying + 2 * sum + 3 * rows * words } else { applying }
    }

    /// For a matrix whose first operand has this layout in memory.
    pub fn defines<T>(self, context: &Context, is_row_major: bool) -> Defines {
        let team = defines!(DOWN = self.down, ACROSS = self.across, LINES = self.lines);
        if !specialises(context) {
            return defines!(team;
                ROW_SLOTS = GENERAL_ROW_SLOTS,
                COLUMN_SLOTS = GENERAL_COLUMN_SLOTS,
                SLOTS = GENERAL_WORDS / words_of::<T>(),
                ROOM_PACKS = room_bytes(context) / PACK_BYTES,
                TILE_SLOTS = 0,
            );
        }
        let Tile { slots, steps: [row_step, column_step], size } =
            self.tile::<T>(context, is_row_major).unwrap_or_default();
        let packs =
            (self.teams() * size * size_of::<T>()).div_ceil(PACK_BYTES).max(self.working_packs::<T>(context));
        defines!(team;
            MOST_M = self.rows,
            MOST_N = self.columns,
            ROOM_PACKS = packs.max(1),
            TILE_SLOTS = slots,
            TILE_ROW_STEP = row_step,
            TILE_COLUMN_STEP = column_step,
            TILE = size,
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

fn words_of<T>() -> usize {
    size_of::<T>() / size_of::<u32>()
}

fn largest_team(context: &Context) -> usize {
    if specialises(context) { context.group_size } else { GENERAL_LANES.min(context.group_size) }
}

fn most_words(context: &Context) -> usize {
    match context.uses_ptx {
        _ if !specialises(context) => GENERAL_WORDS,
        true => MOST_WORDS,
        // Other GPUs promise no more registers than `probe.cl` takes.
        false => USUAL_WORDS,
    }
}

fn usual_words<T: Scalar>(context: &Context) -> usize {
    most_words(context).min(if T::Real::IS_DOUBLE { USUAL_WORDS_OF_DOUBLES } else { USUAL_WORDS })
}
