//! Launches `kernels/blas/ger.cl`.

use super::pieces::{piece_shape, reserve_pieces};
use super::vectors::{UPDATES, item_shape, launch_kernel};
use crate::backend::blas_vectors::OuterProduct;
use crate::backend::opencl::{args, coefficient, is_in_packs};
use crate::backend::ranges::even_pieces;
use crate::error::Result;
use crate::runtime::{Arg, Rows, Stream};
use crate::scalar::Scalar;

pub fn add<T: Scalar>(stream: &mut Stream, product: OuterProduct<T>) -> Result {
    let OuterProduct { lines, along, across, .. } = product;
    if ![lines, along, across].into_iter().any(Rows::is_on_host) {
        return launch(stream, product);
    }
    reserve_pieces(stream, &[lines, along, across], 0)?;
    let (most_places, most_lines) = piece_shape::<T>(lines);
    for range in even_pieces(across.count, most_lines) {
        for places in even_pieces(along.count, most_places) {
            let bytes = places.start * size_of::<T>()..places.end * size_of::<T>();
            let own = lines.slice(range.clone()).columns(bytes);
            let inputs = [own, along.slice(places), across.slice(range.clone())];
            stream.with_inputs(inputs, |stream, [lines, along, across]| {
                launch(stream, OuterProduct { lines, along, across, ..product })?;
                if own.is_on_host() { stream.download(own, lines.start) } else { Ok(()) }
            })?;
        }
    }
    Ok(())
}

fn launch<T: Scalar>(stream: &Stream, product: OuterProduct<T>) -> Result {
    let OuterProduct { lines, along, across, .. } = product;
    let ((rows, depth), group_size) = (item_shape::<T>(), stream.context.group_size);
    let width = along.count.div_ceil(rows).next_power_of_two().min(group_size);
    let tiles_along = along.count.div_ceil(width * rows);
    let [alpha_re, alpha_im] = coefficient(product.alpha);
    let words = [
        along.count as i64,
        across.count as i64,
        lines.pitch as i64,
        along.pitch as i64,
        across.pitch as i64,
        product.conjugates_along.into(),
        product.conjugates_across.into(),
        width.ilog2().into(),
        tiles_along as i64,
        is_in_packs(lines.start, &[lines.width, lines.pitch as usize]).into(),
        alpha_re,
        alpha_im,
    ];
    let groups = tiles_along * across.count.div_ceil(group_size / width * depth);
    let [lines, along, across] = [lines, along, across].map(|rows| rows.start.on_device());
    let args = args![lines, along, across, Arg::Struct(&words)];
    launch_kernel::<T>(stream, (&UPDATES, ""), "add_outer_product", groups, args)
}
