//! Finding the true elements of a tensor: nonzero, and the masks of indexing.

use super::engine::{self, Engine};
use super::view::{Description, Tensor, check_dtype, loop_over, per_axis, show};
use crate::backend::plan::{Axis, Loop, counter};
use crate::backend::{native, opencl};
use crate::dtype::{Dtype, Kind};
use crate::error::{Result, bail};
use crate::ops::check;
use crate::runtime::{Call, Cost, Location, Target};

/// A mask whose true elements have been counted, tile by tile.
pub struct Census {
    /// Dense booleans.
    mask: Location,
    /// Integers: how many precede each tile, and then the total.
    before_tiles: Location,
    tiles: usize,
}

impl Census {
    pub fn take(engine: &mut Engine, src: &Tensor, on_device: bool) -> Result<Self> {
        let is_ready = src.is_dense() && (!on_device || src.start.address.is_multiple_of(opencl::PACK_BYTES));
        let mask = if src.dtype != Dtype::BOOL {
            let mask = engine.temporary(on_device, Dtype::BOOL, &src.shape)?;
            engine.copy(&mask, src)?;
            mask.start
        } else if !is_ready || src.is_on_device() != on_device {
            engine.dense_copy(src, on_device)?.start
        } else {
            src.start
        };
        let tile = match engine.target_for(on_device)? {
            Target::Native(_) => native::tensor::mask::TILE,
            Target::OpenCl(stream) => opencl::tensor::mask::tile(stream),
        };
        let (len, tiles) = (src.count(), src.count().div_ceil(tile));
        let before_tiles = engine.scratch(on_device, (tiles + 1) * size_of::<i64>())?;
        match engine.target_for(on_device)? {
            Target::Native(_) => native::tensor::mask::count(mask, len, before_tiles),
            Target::OpenCl(stream) => opencl::tensor::mask::count(stream, mask, len, before_tiles)?,
        }
        Ok(Self { mask, before_tiles, tiles })
    }

    fn total(&self) -> Tensor {
        Tensor::dense(self.before_tiles.add(self.tiles * size_of::<i64>()), Dtype::I64, &[])
    }

    /// Waits for the device.
    pub fn count(&self, engine: &mut Engine) -> Result<usize> {
        let mut total = self.total();
        engine.fetch(&mut total, false, None)?;
        // SAFETY: one aligned integer on the host.
        Ok(unsafe { total.start.host::<usize>().read() })
    }

    /// For each true element, writes the sum of its coordinates in `shape` times `weights` to the
    /// dense integers `out`, which are on the mask's side.
    pub fn list(&self, engine: &mut Engine, shape: &[usize], weights: &[isize], out: &Tensor) -> Result {
        if out.count() == 0 {
            return Ok(());
        }
        let (mask, tiles) = (self.mask, self.before_tiles);
        let mut values = Loop::new([counter()], []);
        shape.iter().zip(weights).for_each(|(&len, &weight)| values.push(Axis { len, strides: [weight] }));
        match engine.target_for(out.is_on_device())? {
            Target::Native(_) => native::tensor::mask::list(mask, tiles, &values, out.start, out.count()),
            Target::OpenCl(stream) => {
                opencl::tensor::mask::list(stream, mask, tiles, &values, out.start, out.count())?
            }
        }
        Ok(())
    }
}

pub fn nonzero(
    call: &mut Call,
    given_src: &Description,
    indices: Option<&Description>,
    count: *mut i64,
) -> Result {
    let (dtype, ndim) = (given_src.dtype, given_src.shape.len());
    if dtype.kind == Kind::Record {
        bail!(InvalidArgument, "src is {dtype}, which is neither zero nor non-zero");
    }
    call.require_doubles(dtype.is_double())?;
    let mut src = Tensor::default();
    src.read_input(call, given_src)?;
    let indices = indices.map(|indices| coordinates(call, indices, ndim)).transpose()?;
    let count = Tensor::dense(check::array(call, "count", count, 1)?.start, Dtype::I64, &[]);
    call.count(|| Cost {
        elements: src.count() as f64,
        flops: 0.0,
        bytes: src.distinct_bytes() + count.distinct_bytes(),
    });

    engine::run(call, |engine| {
        let on_device = engine.has_device();
        engine.keep_clear(&mut src, indices.as_ref())?;
        let census = Census::take(engine, &src, on_device)?;
        if let Some(indices) = &indices {
            let (found, room) = (census.count(engine)?, indices.shape[1]);
            if found > room {
                bail!(InvalidArgument, "src has {found} non-zero elements, but indices has room for {room}");
            }
            let packed = Tensor::dense(indices.start, Dtype::I64, &[found]);
            let is_direct = indices.is_on_device() == on_device
                && loop_over([indices]).alignment(0..1, 8) == 8
                && (found <= 1 || indices.strides[1] == 8);
            let staging =
                if is_direct { None } else { Some(engine.temporary(on_device, Dtype::I64, &[found])?) };
            for axis in 0..ndim {
                let start = indices.start.offset(indices.strides[0] * axis as isize);
                let weights = per_axis(ndim, |other| isize::from(other == axis));
                census.list(
                    engine,
                    &src.shape,
                    &weights,
                    staging.as_ref().unwrap_or(&Tensor { start, ..packed.clone() }),
                )?;
                if let Some(staging) = &staging {
                    engine.copy(
                        &Tensor { start, strides: indices.strides[1..].into(), ..packed.clone() },
                        staging,
                    )?;
                }
            }
        }
        engine.copy(&count, &census.total())
    })
}

/// With a row for each axis of the source.
fn coordinates(call: &mut Call, given_indices: &Description, ndim: usize) -> Result<Tensor> {
    check_dtype("indices", given_indices.dtype, Dtype::I64)?;
    let mut indices = Tensor::default();
    indices.read_output(call, given_indices)?;
    match *indices.shape {
        [rows, _] if rows == ndim => Ok(indices),
        [room] if ndim == 1 => indices.broadcast("indices", "itself", &[1, room]).map(|()| indices),
        _ => bail!(
            InvalidArgument,
            "indices has the shape {}, must have ({ndim}, capacity)",
            show(&indices.shape)
        ),
    }
}
