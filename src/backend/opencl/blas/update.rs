//! Launches `kernels/blas/update.cl`.

use super::pieces::{piece_len, reserve_pieces};
use super::vectors::{UPDATES, launch_kernel};
use crate::backend::blas_vectors::Update;
use crate::backend::opencl::{PACK_BYTES, args, coefficient, is_in_packs, memory};
use crate::backend::ranges::even_pieces;
use crate::error::Result;
use crate::runtime::{Arg, DevicePtr, Rows, Stream};
use crate::scalar::Scalar;

pub fn apply<T: Scalar>(stream: &mut Stream, update: Update<T, T::Real>, x: Rows, y: Rows) -> Result {
    if !x.is_on_host() && !y.is_on_host() {
        return launch(stream, update, x, y);
    }
    if matches!(update, Update::Copy) {
        let [y, x] = Rows::merged([y, x]);
        return memory::copy(stream, y, x);
    }
    reserve_pieces(stream, &[x, y], 0)?;
    for piece in even_pieces(y.count, piece_len::<T>()) {
        let [x, y] = [x, y].map(|vector| vector.slice(piece.clone()));
        let finish = |stream: &mut Stream, near_x: Rows, near_y: Rows| {
            launch(stream, update, near_x, near_y)?;
            if update.writes_x() && x.is_on_host() {
                stream.download(x, near_x.start)?;
            }
            if y.is_on_host() { stream.download(y, near_y.start) } else { Ok(()) }
        };
        stream.scope(|stream| {
            let y = if y.is_on_host() && !update.reads_y() {
                y.packed_at(stream.scratch_location(y.bytes())?)
            } else {
                y
            };
            if update.reads_x() {
                stream.with_inputs([x, y], |stream, [x, y]| finish(stream, x, y))
            } else {
                stream.with_inputs([y], |stream, [y]| finish(stream, y, y))
            }
        })?;
    }
    Ok(())
}

fn launch<T: Scalar>(stream: &Stream, update: Update<T, T::Real>, x: Rows, y: Rows) -> Result {
    let (form, alpha, beta) = form_of(update);
    let has_packs = [x, y].iter().all(|vector| vector.is_dense() && is_in_packs(vector.start, &[]));
    let (reads_x, reads_y) = (update.reads_x().into(), update.reads_y().into());
    let shape = [form, reads_x, reads_y, y.count as i64, x.pitch as i64, y.pitch as i64];
    let words = [&shape[..], &coefficient(alpha), &coefficient(beta)].concat();
    let groups = y.count.div_ceil(stream.context.group_size * PACK_BYTES / size_of::<T>());
    let x_start = if update.reads_x() { x.start.on_device() } else { DevicePtr::NULL };
    let args = args![x_start, y.start.on_device(), Arg::Struct(&words)];
    let name = if has_packs { "update_in_packs" } else { "update_in_singles" };
    launch_kernel::<T>(stream, (&UPDATES, ""), name, groups, args)
}

/// The kernel's number for an update, with its alpha and beta.
fn form_of<T: Scalar>(update: Update<T, T::Real>) -> (i64, T, T) {
    let none = T::zero();
    match update {
        Update::Zero => (0, none, none),
        Update::Scale(beta) => (1, none, beta),
        Update::ScaleParts(beta) => (2, none, T::from_real(beta)),
        Update::Copy => (3, none, none),
        Update::Assign(alpha) => (4, alpha, none),
        Update::Add(alpha) => (5, alpha, none),
        Update::Combine(alpha, beta) => (6, alpha, beta),
        Update::Swap => (7, none, none),
        Update::Rotate(c, s) => (8, T::from_real(c), T::from_real(s)),
    }
}
