//! The narrow panels at which LU's halving ends, and their swaps.

use super::Scratch;
use crate::backend::opencl::args;
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::source;
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::error::Result;
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!(
    "large_lu": "batch.cl", "lapack/pivot.cl", "lapack/group_pivot.cl", "lapack/team.cl",
    "lapack/large_lu.cl", "lapack/large_swaps.cl"
);

/// The most elements, and bytes, of a panel's row, which a work-item keeps in registers.
const PANEL_COLUMNS: usize = 64;
const PANEL_ROW_BYTES: usize = 512;

/// Where groups cannot wait for each other, a panel goes through memory for every column.
const PORTABLE_COLUMNS: usize = 16;

/// One group then takes this many bands in about the time of a launch. A taller panel takes a launch
/// for each column.
const BANDS_FOR_ONE_GROUP: usize = 4;
const GROUPS_PER_UNIT: usize = 4;

/// Where programs are not specialised.
const GENERAL_BAND_ROWS: usize = 64;

/// The elements that a work-item holds while rows are swapped.
const HELD_ELEMENTS: usize = 8;

/// As in `large_lu.cl`.
const HEADING_WORDS: usize = 4;

pub fn widest_in_registers<T>() -> usize {
    PANEL_COLUMNS.min(PANEL_ROW_BYTES / size_of::<T>())
}

/// The rows of a panel that a group takes at a time, and the panel's columns.
#[derive(Clone, Copy)]
pub struct Shape {
    band_rows: usize,
    pub width: usize,
}

impl Shape {
    pub fn new<T>(context: &Context) -> Self {
        let band_rows = if specialises(context) { context.group_size } else { GENERAL_BAND_ROWS };
        let band_rows = band_rows.min(context.group_size);
        let width = if context.uses_ptx { widest_in_registers::<T>() } else { PORTABLE_COLUMNS };
        Self { band_rows, width: width.min(band_rows) }
    }

    /// The 64-bit words in the two boards of a matrix.
    pub fn board_words<T>(self, rows: usize, columns: usize) -> usize {
        let row_words = self.width.min(rows).min(columns) * size_of::<T>() / size_of::<u32>();
        2 * rows.div_ceil(self.band_rows) * (HEADING_WORDS + row_words)
    }

    fn swap_columns(self) -> usize {
        self.band_rows * HELD_ELEMENTS / (2 * self.width)
    }
}

pub struct Panels {
    pub shape: Shape,
    factor: ViewKernel,
    swap: ViewKernel,
}

impl Panels {
    pub fn new<T: Scalar>(context: &Context) -> Result<Self> {
        let shape = Shape::new::<T>(context);
        let defines = defines!(WIDTH = shape.width, SWAP_COLUMNS = shape.swap_columns());
        let kernel = |name| ViewKernel::new::<T>(context, &SOURCE, name, shape.band_rows, &defines);
        Ok(Self { shape, factor: kernel("factor_panel")?, swap: kernel("swap_rows")? })
    }

    /// Factors a column for each of `ipiv`, from element (`corner`, `corner`) down, and swaps whole rows.
    pub fn factor<T: Scalar>(
        &self,
        stream: &Stream,
        a: Matrices<T>,
        ipiv: Matrices<i64>,
        corner: usize,
        scratch: &Scratch<T>,
    ) -> Result {
        let (lower_rows, width) = (a.block(corner..a.rows, 0..a.columns), ipiv.rows);
        let panel = lower_rows.block(0..lower_rows.rows, corner..corner + width);
        let (bands, passes) = (panel.rows.div_ceil(self.shape.band_rows), width + 1);
        let units = stream.context.device.compute_units.max(1);
        let (groups, passes_at_once) = match bands {
            _ if stream.context.uses_ptx => (bands.min(units), passes),
            ..=BANDS_FOR_ONE_GROUP => (1, passes),
            _ => (bands.min(units * GROUPS_PER_UNIT), 1),
        };
        let (rolls, number) = (scratch.rolls, corner / self.shape.width);
        let views = [
            view(panel),
            view(ipiv),
            view(scratch.boards),
            view(rolls.block(0..rolls.rows, number..number + 1)),
        ];
        for first in (0..passes).step_by(passes_at_once) {
            let others = args![panel.rows, width, corner, first, first + passes_at_once, groups];
            self.factor.launch(stream, a.count * groups, &views, others)?;
        }
        let groups = a.count * a.columns.div_ceil(self.shape.swap_columns());
        self.swap.launch(stream, groups, &[view(lower_rows), view(ipiv)], args![a.columns, width, corner])
    }
}
