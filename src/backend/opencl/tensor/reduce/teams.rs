//! Launches `kernels/tensor/reduce_teams.cl`, which reduces all the axes of a small tensor at once.

use super::fold::{self, BATCH, MAX_STEPS, fold_defines};
use super::tiles;
use crate::backend::opencl::tensor::launch::{Form, tensor_source};
use crate::backend::opencl::{WARP, args};
use crate::backend::plan::{Axis, Loop, Reduction};
use crate::error::Result;
use crate::runtime::{Arg, Context, DevicePtr, Stream};

/// More groups for each compute unit, with shorter runs, take longer to start and to end.
const GROUPS_PER_UNIT: usize = 2;
/// A tensor is small while it gives each of their work-items fewer items than this, or than the other
/// if tiles need only one pass.
const SMALL_RUN: usize = 64;
const SMALL_RUN_IN_ONE_PASS: usize = 24;
/// Combining bands takes about as long as a run of this many items.
const UNBANDED_RUN: usize = 32;
/// Neighbouring teams read at least this much together, where they can.
const STRIP_BYTES: usize = 128;

pub struct Teams {
    form: Form,
    /// Its operands are the input and the output.
    kept: Loop<2>,
    /// Its operands are the input and the index.
    reduced: Loop<2>,
    members: usize,
    are_members_neighbours: bool,
    /// The items that each member takes of a band.
    run: usize,
}

/// The items for each work-item of those groups.
fn spread(context: &Context, reduction: &Reduction) -> usize {
    reduction.steps.count() / (context.device.compute_units * GROUPS_PER_UNIT * context.group_size)
}

pub fn is_small(context: &Context, reduction: &Reduction) -> bool {
    match spread(context, reduction) {
        ..SMALL_RUN_IN_ONE_PASS => true,
        SMALL_RUN_IN_ONE_PASS..SMALL_RUN => !tiles::need_one_pass(context, reduction),
        _ => false,
    }
}

impl Teams {
    /// Unless the tensor has too many axes, too long strides or too many items in a result.
    pub fn plan(context: &Context, reduction: &Reduction) -> Option<Self> {
        let (steps, group_size) = (&reduction.steps, context.group_size);
        let Loop { starts: [out, input, index], axes } = steps.clone().following(1);
        let (mut kept, mut reduced) = (Loop::new([input, out], []), Loop::new([input, index], []));
        for Axis { len, strides: [out, input, index] } in axes {
            match out {
                0 => reduced.push(Axis { len, strides: [input, index] }),
                _ => kept.push(Axis { len, strides: [input, out] }),
            }
        }
        let form = Form::for_short(&kept).and(Form::for_short(&reduced))?;

        let spacing = |steps: &Loop<2>| steps.axes.last().map_or(usize::MAX, |axis| axis.spacing(0));
        let (are_members_neighbours, items) = (spacing(&reduced) <= spacing(&kept), reduced.count().max(1));
        let least_run = spread(context, reduction).next_multiple_of(BATCH).clamp(BATCH, MAX_STEPS);
        let members_for = |run| items.div_ceil(run).next_power_of_two();
        let members = if are_members_neighbours {
            members_for(least_run).max(members_for(BATCH).min(WARP)).min(group_size)
        } else {
            let strip = (STRIP_BYTES / reduction.fold.input_bytes()).min(kept.count().next_power_of_two());
            members_for(least_run).min(group_size / strip.clamp(1, group_size))
        };
        // A member's run of items and its run of bands come one after the other, so they are best equal.
        let share = items.div_ceil(members);
        let run = if share <= UNBANDED_RUN.max(least_run) {
            share
        } else {
            (share / members).isqrt().next_multiple_of(BATCH).clamp(least_run, MAX_STEPS)
        };
        let teams = Self { form, kept, reduced, members, are_members_neighbours, run };
        let has_counters = teams.tiles(context) <= Stream::COUNTERS;
        (run == share || has_counters && share.div_ceil(run) <= members * MAX_STEPS).then_some(teams)
    }

    fn tiles(&self, context: &Context) -> usize {
        self.kept.count().div_ceil(context.group_size / self.members)
    }

    pub fn launch(&self, stream: &mut Stream, reduction: &Reduction) -> Result {
        let (Self { form, kept, reduced, members, run, .. }, fold) = (self, reduction.fold);
        let (tiles, teams) = (self.tiles(&stream.context), stream.context.group_size / members);
        let bands = reduced.count().div_ceil(members * run).max(1);
        let [input, out] = kept.starts.map(|start| start.on_device());
        let partials = if bands > 1 {
            stream.scratch(tiles * bands * teams * fold.partial_bytes())?
        } else {
            DevicePtr::NULL
        };
        let counters =
            if bands > 1 && stream.context.uses_ptx { stream.counters()? } else { DevicePtr::NULL };

        let team = [members.ilog2() as usize, self.are_members_neighbours.into()];
        let shape = [bands, members * run, reduced.starts[1].address];
        let numbers = team.into_iter().chain(shape).chain(fold::numbers(fold, reduction.finish));
        let plan: Vec<_> = numbers.map(|number| number as i64).collect();
        let (kept, reduced) = (form.words(kept), form.words(reduced));
        let [plan, kept, reduced] = [&plan, &kept, &reduced].map(|words| Arg::Struct(words));

        let source = tensor_source!("teams":
            "../ordering.cl", "../team.cl", "element.cl", "fold.cl", "reduce_teams.cl");
        let defines = &fold_defines(fold, BATCH).and(&form.defines(2));
        let reduce = stream.context.kernel(source, defines, "reduce")?;
        stream.launch(&reduce, tiles * bands, args![plan, kept, reduced, input, out, partials, counters])?;
        if bands > 1 && !stream.context.uses_ptx {
            let fold_bands = stream.context.kernel(source, defines, "fold_bands")?;
            stream.launch(&fold_bands, tiles, args![plan, kept, out, partials])?;
        }
        Ok(())
    }
}
