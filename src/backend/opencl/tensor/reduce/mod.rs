//! Reductions over axes. A large tensor takes passes over tiles, until what is left is small enough for teams.

mod fold;
mod teams;
mod tiles;

use super::transfer::{as_one_chunk, outermost_axis, where_to_cut};
use crate::backend::plan::{Axis, Loop, Reduction, counter};
use crate::error::Result;
use crate::runtime::Stream;
use teams::Teams;
use tiles::Tile;

/// While a host tensor streams, this many partial results of at most this size wait to be combined.
const HOST_FAN_IN: usize = 32;
const HOST_PARTIAL_BYTES: usize = 256 << 10;

pub fn reduce(stream: &mut Stream, reduction: Reduction) -> Result {
    let steps = reduction.steps.clone().following(1);
    let sizes = [reduction.output_bytes(), reduction.fold.input_bytes(), 0];
    let over = |steps| Reduction { steps, ..reduction };
    let Some((mut axis, mut pieces)) = where_to_cut(&steps, sizes) else {
        return as_one_chunk(stream, &steps, sizes, &mut |stream, steps| {
            stream.scope(|stream| reduce_on_device(stream, over(steps.clone())))
        });
    };
    let partial_bytes = steps.packed_bytes(0, reduction.fold.partial_bytes());
    if steps.axes[axis].strides[0] == 0 && partial_bytes > HOST_PARTIAL_BYTES {
        axis = outermost_axis(&steps, 1, |stride| stride != 0).expect("there are many results");
        pieces = pieces.min(partial_bytes.div_ceil(HOST_PARTIAL_BYTES));
    }
    if steps.axes[axis].strides[0] != 0 {
        return steps.split(axis, pieces).try_for_each(|piece| reduce(stream, over(piece)));
    }
    stream.scope(|stream| {
        let parts = steps.split(axis, pieces.min(HOST_FAN_IN));
        let (count, partials) = (parts.len(), stream.scratch_location(parts.len() * partial_bytes)?);
        for (number, part) in parts.enumerate() {
            let steps =
                part.repacked(0, reduction.fold.partial_bytes(), partials.add(number * partial_bytes));
            reduce(stream, Reduction { fold: reduction.fold, steps, finish: None })?;
        }
        let kept = steps.pick([0, 0]).repacked(1, reduction.fold.partial_bytes(), partials).axes;
        let kept = kept
            .into_iter()
            .filter(|axis| axis.strides[0] != 0)
            .map(|Axis { len, strides: [out, partial] }| Axis { len, strides: [out, partial, 0] });
        let parts = Axis { len: count, strides: [0, partial_bytes as isize, 0] };
        let steps = Loop::new([steps.starts[0], partials, counter()], kept.chain([parts]));
        reduce(stream, Reduction { fold: reduction.fold.of_partials(), steps, finish: reduction.finish })
    })
}

fn reduce_on_device(stream: &mut Stream, mut reduction: Reduction) -> Result {
    loop {
        if (teams::is_small(&stream.context, &reduction) || tiles::would_scatter(&reduction))
            && let Some(teams) = Teams::plan(&stream.context, &reduction)
        {
            return teams.launch(stream, &reduction);
        }
        let mut pass = reduction.next_pass();
        let tile = Tile::plan(&stream.context, &mut pass, reduction.fold.input_bytes());
        let bands = tile.bands(&pass);
        let Some(bytes) = reduction.partial_bytes(&pass, bands) else {
            return tile.launch(stream, reduction.fold, pass, reduction.finish);
        };
        let rest = reduction.divert(&mut pass, bands, stream.scratch_location(bytes)?);
        tile.launch(stream, reduction.fold, pass, None)?;
        reduction = rest;
    }
}
