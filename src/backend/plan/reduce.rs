//! A reduction as passes, each along one axis.

use super::{Axis, Loop};
use crate::dtype::{Dtype, Kind};
use crate::runtime::Location;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReduceOp {
    Sum,
    Prod,
    Mean,
    Min,
    Max,
    Argmin,
    Argmax,
    Any,
    All,
}

impl ReduceOp {
    /// NumPy's.
    pub fn result(self, dtype: Dtype) -> Dtype {
        match self {
            Self::Argmin | Self::Argmax => Dtype::I64,
            Self::Any | Self::All => Dtype::BOOL,
            Self::Min | Self::Max => dtype,
            _ if dtype.is_inexact() => dtype,
            Self::Mean => Dtype::F64,
            _ if dtype.kind == Kind::Unsigned => Dtype::U64,
            _ => Dtype::I64,
        }
    }

    pub fn finds_index(self) -> bool {
        matches!(self, Self::Argmin | Self::Argmax)
    }
}

/// What one pass reads and accumulates.
#[derive(Clone, Copy)]
pub struct Fold {
    pub op: ReduceOp,
    pub input: Dtype,
    /// Whether each input is an earlier pass's value with its index.
    pub has_indices: bool,
}

impl Fold {
    /// A value padded to 8 bytes, and an index.
    const CANDIDATE_BYTES: usize = 16;

    /// Halves are accumulated as floats.
    pub fn accumulator(self) -> Dtype {
        let dtype = if self.op.finds_index() { self.input } else { self.op.result(self.input) };
        if dtype == Dtype::F16 { Dtype::F32 } else { dtype }
    }

    pub fn input_bytes(self) -> usize {
        if self.has_indices { Self::CANDIDATE_BYTES } else { self.input.size }
    }

    pub fn partial_bytes(self) -> usize {
        self.of_partials().input_bytes()
    }

    pub fn of_partials(self) -> Self {
        Self { input: self.accumulator(), has_indices: self.op.finds_index(), ..self }
    }
}

#[derive(Clone)]
pub struct Reduction {
    pub fold: Fold,
    /// The output, which stands still along the reduced axes; the input; and the index that argmin
    /// and argmax report.
    pub steps: Loop<3>,
    /// The output's dtype and the number of items in each result, unless it takes partial results.
    pub finish: Option<(Dtype, usize)>,
}

/// Reduces `rows` in bands. Indices rise along the rows. `columns` lie closer in memory than rows, or have length 1.
pub struct Pass {
    pub outer: Loop<3>,
    pub rows: Axis<3>,
    pub columns: Axis<3>,
}

fn is_reduced(axis: &Axis<3>) -> bool {
    axis.strides[0] == 0
}

impl Reduction {
    pub fn output_bytes(&self) -> usize {
        self.finish.map_or(self.fold.partial_bytes(), |(dtype, _)| dtype.size)
    }

    /// The longest reduced axis goes first, since that leaves the least.
    #[inline]
    pub fn next_pass(&self) -> Pass {
        let mut outer = self.steps.clone();
        outer.follow(1);
        let longest =
            (0..outer.axes.len()).filter(|&k| is_reduced(&outer.axes[k])).max_by_key(|&k| outer.axes[k].len);
        if let Some(falling) = longest.filter(|&k| outer.axes[k].strides[2] < 0) {
            outer.reverse(falling);
        }
        let rows = longest.map_or(Axis::UNIT, |k| outer.axes.remove(k));
        let is_closer = outer.axes.last().is_some_and(|axis| axis.spacing(1) < rows.spacing(1));
        let columns = if is_closer { outer.pop() } else { Axis::UNIT };
        Pass { outer, rows, columns }
    }

    /// The scratch that a pass in this many bands needs; `None` if it is the last.
    pub fn partial_bytes(&self, pass: &Pass, bands: usize) -> Option<usize> {
        let is_last = bands == 1
            && !pass.outer.axes.iter().any(is_reduced)
            && (pass.columns.len == 1 || !is_reduced(&pass.columns));
        let factors = [pass.outer.count(), bands, pass.columns.len];
        (!is_last).then(|| factors.into_iter().fold(self.fold.partial_bytes(), usize::saturating_mul))
    }

    /// Points the pass's output at `partials`, and returns the reduction of those. The output
    /// stride of `pass.rows` becomes that of a band.
    pub fn divert(&self, pass: &mut Pass, bands: usize, partials: Location) -> Self {
        let mut rest = Loop::new([pass.outer.starts[0], partials, super::counter()], []);
        let mut stride = self.fold.partial_bytes() as isize;
        let outer = pass.outer.axes.iter_mut().rev().map(|axis| (axis.len, axis));
        for (len, axis) in
            [(pass.columns.len, &mut pass.columns), (bands, &mut pass.rows)].into_iter().chain(outer)
        {
            rest.axes.push(Axis { len, strides: [axis.strides[0], stride, 0] });
            axis.strides[0] = stride;
            stride *= len as isize;
        }
        rest.axes.reverse();
        pass.outer.starts[0] = partials;
        Self { fold: self.fold.of_partials(), steps: rest, finish: self.finish }
    }
}
