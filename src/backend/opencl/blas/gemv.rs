//! Shapes the launches of `kernels/blas/gemv.cl`, and brings it host operands.

use super::join::{MOST_PARTS_A_MEMBER, Meeting, groups_can_signal, meeting};
use super::pieces::{piece_shape, reserve_pieces};
use super::vectors::{GEMV, item_shape, launch_kernel};
use crate::backend::blas::Factor;
use crate::backend::blas_vectors::{VectorProduct, Vectors};
use crate::backend::opencl::batches::{staged, with_batches};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, args, coefficient, is_in_packs, memory};
use crate::backend::ranges::even_pieces;
use crate::error::Result;
use crate::runtime::{Access, Arg, Batch, Context, Matrices, Rows, Stream};
use crate::scalar::Scalar;

/// Groups that keep a compute unit's loads in flight until nearly the end.
const GROUPS_A_UNIT: usize = 12;
/// The steps for which a team's start and its fold are cheap.
const WORTHWHILE_STEPS: usize = 8;
/// As many, where the depth is cut anyway and compute units would be idle.
const LEAST_STEPS: usize = 2;
/// Neighbouring work-items that read one line: the least that use whole cache lines, and the usual.
const LEAST_NEIGHBOURS: usize = 8;
const USUAL_NEIGHBOURS: usize = 64;
/// Columns of up to this many teams' rows get fewer, or too few groups would have all their bands to add up.
const SHORT_COLUMN_TEAMS: usize = 256;
const SHORT_COLUMN_NEIGHBOURS: usize = 16;
/// Counts up to this leave room in 32 bits for the steps past their ends.
const MOST_NARROW: usize = 1 << 30;

pub fn multiply<T: Scalar>(stream: &mut Stream, mut product: VectorProduct<T>) -> Result {
    let access = if product.beta.is_zero() { Access::Write } else { Access::Update };
    let (depth, count) = (product.x.len(), product.y.stored.count);
    let input = |matrices| (depth > 0).then(|| Batch::new(matrices, Access::Read));
    let operands =
        [input(product.a.matrices), input(product.x.stored), Some(Batch::new(product.y.stored, access))];
    if !operands.iter().flatten().any(|batch| batch.is_on_host()) {
        return multiply_on_device(stream, product, count);
    }
    if count == 1 {
        return multiply_in_pieces(stream, product);
    }
    with_batches(stream, operands, count, |stream, _, [a, x, y]| {
        for (view, batch) in
            [(&mut product.a.matrices, a), (&mut product.x.stored, x), (&mut product.y.stored, y)]
        {
            *view = batch.map_or(*view, staged);
        }
        multiply_on_device(stream, product, count)
    })
}

/// One product. A piece of y stays on the device while the pieces of its rows pass.
fn multiply_in_pieces<T: Scalar>(stream: &mut Stream, product: VectorProduct<T>) -> Result {
    let (a, y) = (product.a.matrices, product.y.elements(0));
    let (lines, x) = if a.columns > 0 { (a.lines(0), product.x.elements(0)) } else { (y, y) };
    reserve_pieces(stream, &[lines, x, y], most_partial_bytes(&stream.context, a))?;
    if groups_can_signal(&stream.context, 1) {
        // Nor may a later piece be refused these.
        stream.counters()?;
    }
    let (along, across) = piece_shape::<T>(lines);
    let (most_rows, most_columns) = if a.is_row_major { (across, along) } else { (along, across) };
    for rows in even_pieces(a.rows, most_rows) {
        let own = y.slice(rows.clone());
        stream.scope(|stream| {
            let near =
                if own.is_on_host() { own.packed_at(stream.scratch_location(own.bytes())?) } else { own };
            if own.is_on_host() && !product.beta.is_zero() {
                let [near, own] = Rows::merged([near, own]);
                memory::copy(stream, near, own)?;
            }
            let mut piece = VectorProduct { y: Vectors::one(near), ..product };
            if a.columns == 0 {
                multiply_on_device(stream, piece, 1)?;
            }
            for columns in even_pieces(a.columns, most_columns) {
                let block = a.block(rows.clone(), columns.clone());
                stream.with_inputs([block.lines(0), x.slice(columns)], |stream, [lines, x]| {
                    let ld = lines.pitch as usize / size_of::<T>();
                    piece.a.matrices = Matrices { start: lines.start, ld, stride: 0, ..block };
                    multiply_on_device(stream, VectorProduct { x: Vectors::one(x), ..piece }, 1)
                })?;
                piece.beta = T::one();
            }
            if own.is_on_host() { stream.download(own, near.start) } else { Ok(()) }
        })?;
    }
    Ok(())
}

/// How a product is shared among work-items.
struct Plan {
    team: usize,
    teams_a_matrix: usize,
    band: usize,
    bands: usize,
}

impl Plan {
    fn new<T: Scalar>(context: &Context, product: &VectorProduct<T>, batch: usize, may_cut: bool) -> Self {
        let ((item_rows, item_depth), group_size) = (item_shape::<T>(), context.group_size);
        let (teams_a_matrix, steps) =
            (product.y.len().div_ceil(item_rows), product.x.len().div_ceil(item_depth));
        let (teams, wanted_groups) = (teams_a_matrix * batch, wanted_groups(context));
        // The teams that give a member one step, or a worthwhile number, or the device enough groups.
        let [largest, thrifty, filling] =
            [steps, steps / WORTHWHILE_STEPS, (wanted_groups * group_size).div_ceil(teams)]
                .map(usize::next_power_of_two);
        let wanted_team = if product.a.matrices.is_row_major {
            thrifty.clamp(LEAST_NEIGHBOURS, USUAL_NEIGHBOURS).max(filling)
        } else {
            let team_leaving =
                |neighbours: usize| group_size.div_ceil(teams_a_matrix.next_power_of_two().min(neighbours));
            // Fewer neighbours read more slowly, but may spare the cut.
            let neighbours = match may_cut {
                false => 1,
                true if thrifty <= team_leaving(LEAST_NEIGHBOURS) => LEAST_NEIGHBOURS,
                true if teams_a_matrix <= SHORT_COLUMN_TEAMS => SHORT_COLUMN_NEIGHBOURS,
                true => USUAL_NEIGHBOURS,
            };
            // A group should not straddle many matrices, unless they are shallow.
            filling.min(team_leaving(neighbours)).max(thrifty.min(team_leaving(group_size)))
        };
        let team = wanted_team.min(largest).min(group_size);
        let groups_a_band = (teams * team).div_ceil(group_size);
        let bands_for = |groups: usize, own_steps: usize| {
            (groups / groups_a_band).min(steps / (team * own_steps)).min(MOST_PARTS_A_MEMBER * team)
        };
        let bands = match bands_for(wanted_groups, WORTHWHILE_STEPS) {
            bands @ 2.. if may_cut => bands.max(bands_for(context.device.compute_units, LEAST_STEPS)),
            _ => 1,
        };
        let band = steps.div_ceil(bands).next_multiple_of(team) * item_depth;
        Self { team, teams_a_matrix, band, bands: product.x.len().div_ceil(band.max(1)).max(1) }
    }

    fn groups_a_band(&self, context: &Context, count: usize) -> usize {
        (self.teams_a_matrix * count * self.team).div_ceil(context.group_size)
    }
}

fn wanted_groups(context: &Context) -> usize {
    GROUPS_A_UNIT * context.device.compute_units
}

/// The most scratch that a piece of this product can need: bands are deep, and end once groups suffice.
fn most_partial_bytes<T: Scalar>(context: &Context, a: Matrices<T>) -> usize {
    let (item_rows, item_depth) = item_shape::<T>();
    let for_all_groups = wanted_groups(context) * context.group_size * item_rows;
    let least_band = LEAST_STEPS * context.group_size.div_ceil(USUAL_NEIGHBOURS) * item_depth;
    // A join has room for whole groups, which are at least half full.
    let for_all_bands = 2 * a.rows.next_multiple_of(item_rows) * a.columns.div_ceil(least_band);
    PACK_BYTES + for_all_groups.min(for_all_bands) * size_of::<T>()
}

/// Every part of a `batch` is planned as the whole would be, so that no result depends on its place.
fn multiply_on_device<T: Scalar>(stream: &mut Stream, product: VectorProduct<T>, batch: usize) -> Result {
    let plan = Plan::new(&stream.context, &product, batch, true);
    let (y, bands) = (product.y.stored, plan.bands);
    if bands == 1 {
        return launch(stream, &product, &plan, None);
    }
    stream.scope(|stream| {
        let groups_a_band = plan.groups_a_band(&stream.context, y.count);
        if groups_can_signal(&stream.context, groups_a_band) {
            let sums = stream.context.group_size / plan.team * item_shape::<T>().0;
            let meeting = meeting::<T>(stream, groups_a_band * bands, sums)?;
            return launch(stream, &product, &plan, Some(meeting));
        }
        let (rows, stride) = (y.columns, y.columns * bands);
        let start = stream.scratch_location(PACK_BYTES + y.count * stride * size_of::<T>())?;
        let dense = |stored| Vectors { stored: Matrices { start, ..stored }, is_reversed: false };
        let partials = dense(Matrices { ld: 1, stride, ..y });
        launch(
            stream,
            &VectorProduct { alpha: T::one(), beta: T::zero(), y: partials, ..product },
            &plan,
            None,
        )?;

        let matrices = Matrices { start: start.add(PACK_BYTES), rows, columns: bands, ld: rows, stride, ..y };
        let ones = dense(Matrices { columns: bands, ld: 0, stride: 0, ..y });
        let total = VectorProduct { a: Factor::plain(matrices), x: ones, ..product };
        launch(stream, &total, &Plan::new(&stream.context, &total, batch, false), None)
    })
}

fn launch<T: Scalar>(
    stream: &Stream,
    product: &VectorProduct<T>,
    plan: &Plan,
    meeting: Option<Meeting>,
) -> Result {
    let VectorProduct { alpha, x, beta, y, .. } = *product;
    let (a, size, depth, count) = (product.a.matrices, size_of::<T>(), x.len(), y.stored.count);
    // With no depth, A and x may be anywhere, and are not read.
    let [a_start, x_start] = if depth > 0 { [a.start, x.first(0)] } else { [y.first(0); 2] };
    let [a_matrix, x_matrix, y_matrix] = [a, x.stored, y.stored].map(|view| view.stride * size);
    let a_has_packs = is_in_packs(a_start, &[a.line_len() * size, a.ld * size, a_matrix]);
    let name = match a.is_row_major {
        false if a_has_packs && depth > 0 => "gemv_in_row_packs",
        true if a_has_packs && x.increment() == 1 && is_in_packs(x_start, &[x_matrix]) => {
            "gemv_in_depth_packs"
        }
        _ => "gemv_in_singles",
    };
    let [x_step, y_step] = [x, y].map(|vectors| (vectors.increment() * size as isize) as usize);
    let Plan { team, teams_a_matrix, band, bands } = *plan;
    let groups_a_band = plan.groups_a_band(&stream.context, count);
    let is_wide = (y.len() * count).max(depth) > MOST_NARROW;
    let reciprocal = (if is_wide { u64::MAX } else { u32::MAX.into() }) as usize / teams_a_matrix;
    let (reads_y, scales_y) = (!beta.is_zero(), !beta.is_zero() && !beta.is_one());
    let numbers = [
        &[y.len(), depth, a.is_row_major.into(), product.a.is_conjugated.into()][..],
        &[a.row_stride() * size, a.column_stride() * size, x_step, y_step],
        &[team.ilog2() as usize, teams_a_matrix, reciprocal, band, reads_y.into(), scales_y.into()],
        &[count, a_matrix, x_matrix, y_matrix, groups_a_band, bands],
    ];
    let mut words: Vec<_> = numbers.into_iter().flatten().map(|&number| number as i64).collect();
    words.extend([alpha, beta].into_iter().flat_map(coefficient));
    let is_long = name == "gemv_in_singles"
        && band >= WORTHWHILE_STEPS * team * item_shape::<T>().1
        && specialises(&stream.context);
    let defines = defines!(
        WIDE = is_wide,
        JOINS = meeting.is_some(),
        LONG_ROWS = is_long && a.is_row_major,
        LONG_COLUMNS = is_long && !a.is_row_major,
    );
    let args = args![a_start.on_device(), x_start.on_device(), y.first(0).on_device(), Arg::Struct(&words)];
    let args = [meeting.as_slice().as_flattened(), args].concat();
    launch_kernel::<T>(stream, (&GEMV, &defines), name, groups_a_band * bands, &args)
}
