//! Columns too long for one group's registers, which bands of rows share out over the device.

use super::reflection::{Reflection, split};
use crate::backend::opencl::defines::defines;
use crate::backend::opencl::views::{View, ViewKernel, specialises, view};
use crate::backend::opencl::{args, source};
use crate::backend::qr::{Basis, Factorization};
use crate::error::Result;
use crate::runtime::{Arg, Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!("qr_tall": "batch.cl", "householder.cl", "qr/tall.cl");

/// A panel's columns, the reflectors that a launch applies, and the columns that a group applies them to.
pub const WIDTH: usize = 4;
/// The columns that a launch applies them to.
const MOST_COLUMNS: usize = 256;

/// Every group adds up the sums of all bands, so those should be few beside its own rows.
const LEAST_BAND_ROWS: usize = 1024;
const MOST_BANDS: usize = 512;

/// A CPU runs a group's work-items in turn, so that each would pass over the whole band.
const CPU_GROUP_SIZE: usize = 4;

/// The shape of the scratch in which a matrix's bands leave their sums. It serves shorter columns too.
pub fn sums_shape(rows: usize) -> (usize, usize) {
    (bands(rows), (MOST_COLUMNS + WIDTH) * WIDTH)
}

fn bands(rows: usize) -> usize {
    rows.div_ceil(LEAST_BAND_ROWS).min(MOST_BANDS)
}

/// Of at most `WIDTH` columns, as is the next.
pub fn factor_panel<T: Scalar>(
    stream: &Stream,
    Factorization { a, tau }: Factorization<T>,
    sums: Matrices<T>,
) -> Result {
    (0..a.columns).try_for_each(|k| {
        launch(stream, "tall_measure", a, 1, &[view(sums), view(tau)], args![a.columns, k])?;
        launch(stream, "tall_reflector", a, 1, &[view(sums), view(tau)], args![a.columns, k])
    })
}

/// All but the reflectors is the identity already.
pub fn form_panel<T: Scalar>(stream: &Stream, Basis { a, tau }: Basis<T>, sums: Matrices<T>) -> Result {
    (0..tau.rows).rev().try_for_each(|k| {
        let (v, tau, rest) = split(a, tau, k..k + 1);
        apply(stream, Reflection { v, tau, is_adjoint: false, is_conjugated: false }, rest, sums)?;
        launch(stream, "tall_unfold", v, 1, &[view(tau)], &[])
    })
}

pub fn apply<T: Scalar>(
    stream: &Stream,
    reflection: Reflection<T>,
    c: Matrices<T>,
    sums: Matrices<T>,
) -> Result {
    for (Reflection { v, tau, is_adjoint, is_conjugated }, c) in reflection.in_runs_of(WIDTH, c) {
        for first in (0..c.columns).step_by(MOST_COLUMNS) {
            let c = c.block(0..c.rows, first..c.columns.min(first + MOST_COLUMNS));
            let (views, shares) = ([view(v), view(sums), view(tau)], c.columns.div_ceil(WIDTH));
            let others = args![c.columns, tau.rows, usize::from(is_adjoint), usize::from(is_conjugated)];
            launch(stream, "tall_products", c, shares + usize::from(tau.rows > 1), &views, others)?;
            launch(stream, "tall_update", c, shares, &views, others)?;
        }
    }
    Ok(())
}

/// With `shares` groups for each band. The kernel takes `a`, the views, `a`'s rows, the others, and the bands.
fn launch<T: Scalar>(
    stream: &Stream,
    name: &'static str,
    a: Matrices<T>,
    shares: usize,
    views: &[View],
    others: &[Arg],
) -> Result {
    let kernel = ViewKernel::new::<T>(
        &stream.context,
        &SOURCE,
        name,
        group_size(&stream.context),
        &defines!(WIDTH = WIDTH),
    )?;
    let bands = bands(a.rows);
    let others = [&[a.rows.into()], others, &[bands.into()]].concat();
    kernel.launch(stream, a.count * bands * shares, &[&[view(a)], views].concat(), &others)
}

fn group_size(context: &Context) -> usize {
    if specialises(context) { context.group_size } else { CPU_GROUP_SIZE.min(context.group_size) }
}
