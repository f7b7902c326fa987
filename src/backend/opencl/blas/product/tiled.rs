//! Products in which each work-group makes one tile of C.

use super::launch::{Job, mode};
use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, SPARE_LOCAL_BYTES, source};
use crate::error::Result;
use crate::runtime::{Context, Source, Stream};
use crate::scalar::{Real, Scalar};
use Method::*;

const REGISTERS: Source = source!(
    "product_registers": "blas/product.cl", "blas/product_tile.cl", "blas/product_registers.cl"
);
const MMA: Source = source!("product_mma": "blas/product.cl", "blas/product_tile.cl", "blas/product_mma.cl");

/// The first with `cp.async`, and with `mma.sync` for doubles.
const FIRST_MMA_ARCHITECTURE: u64 = 80;

/// Tiles of this total area, or this many small ones, keep a compute unit busy.
const SUMS_PER_UNIT: usize = 128 * 128;
const TILES_PER_UNIT: usize = 8;

/// A pack of floats.
const LEAST_DEPTH: usize = 4;

/// Two groups of 256 fit in one of NVIDIA's compute units if an item has no more than this.
const REGISTER_CAP: usize = 128;

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Registers,
    /// Within `REGISTER_CAP`, which suffices only for inputs that load in packs.
    CappedRegisters,
    Mma {
        stages: usize,
    },
}

#[derive(Clone, Copy)]
struct Tiling {
    method: Method,
    /// A group's rows and columns, and an item's.
    tile: [usize; 2],
    item: [usize; 2],
    depth: usize,
    /// On a large product on an H200, as a percentage of the best in its table.
    speed: usize,
}

// Each table runs from the largest tile down.
const FLOATS: &[Tiling] = &[
    Tiling { method: CappedRegisters, tile: [128, 128], item: [8, 8], depth: 16, speed: 100 },
    Tiling { method: Registers, tile: [128, 64], item: [8, 8], depth: 16, speed: 95 },
    Tiling { method: Registers, tile: [64, 64], item: [8, 8], depth: 8, speed: 88 },
    Tiling { method: Registers, tile: [32, 32], item: [4, 4], depth: 16, speed: 55 },
];
const WIDER_TYPES: &[Tiling] = &[
    Tiling { method: Registers, tile: [64, 64], item: [8, 4], depth: 8, speed: 100 },
    Tiling { method: Registers, tile: [32, 32], item: [4, 4], depth: 8, speed: 85 },
];
const MMA_REALS: &[Tiling] = &[
    Tiling { method: Mma { stages: 3 }, tile: [128, 64], item: [8, 8], depth: 8, speed: 100 },
    Tiling { method: Mma { stages: 4 }, tile: [64, 64], item: [8, 4], depth: 8, speed: 92 },
    Tiling { method: Mma { stages: 3 }, tile: [32, 32], item: [4, 4], depth: 16, speed: 65 },
];
const MMA_COMPLEX: &[Tiling] = &[
    Tiling { method: Mma { stages: 4 }, tile: [64, 64], item: [8, 4], depth: 4, speed: 100 },
    Tiling { method: Mma { stages: 4 }, tile: [32, 32], item: [4, 4], depth: 4, speed: 92 },
];

impl Tiling {
    /// The one that ends soonest on this many compute units.
    fn best<T: Scalar>(context: &Context, job: &Job<T>, units: usize) -> Self {
        let has_mma = context.ptx_architecture() >= FIRST_MMA_ARCHITECTURE
            && MMA_REALS.iter().chain(MMA_COMPLEX).all(|tiling| tiling.group_size() <= context.group_size);
        let table = match (T::Real::IS_DOUBLE, T::IS_COMPLEX) {
            (false, false) => FLOATS,
            (true, false) if has_mma => MMA_REALS,
            (true, true) if has_mma => MMA_COMPLEX,
            // The larger tiling's sums would not fit in registers.
            (true, true) => &WIDER_TYPES[1..],
            _ => WIDER_TYPES,
        };
        let suits = |tiling: &Self| {
            specialises(context)
                && tiling.group_size() <= context.group_size
                && tiling.fits::<T>(context)
                && (tiling.method != CappedRegisters || job.mode() & mode::INPUTS_IN_PACKS != 0)
        };
        let time = |tiling: &Self| {
            tiling.tiles(job).div_ceil(units).saturating_mul(100 * tiling.area() / tiling.speed)
        };
        let (smallest, larger) = table.split_last().expect("no table is empty");
        let candidates = larger.iter().copied().filter(suits).chain([smallest.shrunk_for::<T>(context)]);
        candidates.min_by_key(time).expect("the smallest is one")
    }

    fn area(self) -> usize {
        self.tile[0] * self.tile[1]
    }

    fn group_size(self) -> usize {
        self.area() / (self.item[0] * self.item[1])
    }

    fn local_bytes<T>(self) -> usize {
        let line_bytes = (self.tile[0] + self.tile[1]) * size_of::<T>();
        match self.method {
            Mma { stages } => stages * self.depth * line_bytes,
            Registers | CappedRegisters => 2 * self.depth * (line_bytes + 2 * PACK_BYTES),
        }
    }

    fn fits<T>(self, context: &Context) -> bool {
        self.local_bytes::<T>() + SPARE_LOCAL_BYTES <= context.local_memory_bytes
    }

    fn tiles<T>(self, job: &Job<T>) -> usize {
        job.c.rows.div_ceil(self.tile[0]) * job.c.columns.div_ceil(self.tile[1]) * job.c.count
    }

    /// For a device with smaller groups, or less local memory, than any in the tables needs.
    fn shrunk_for<T>(mut self, context: &Context) -> Self {
        while self.group_size() > context.group_size {
            self.tile[usize::from(self.tile[1] >= self.tile[0])] /= 2;
        }
        while !self.fits::<T>(context) && self.depth > LEAST_DEPTH {
            self.depth /= 2;
        }
        self
    }
}

/// How many products like this one the device could work on at once.
pub fn copies_to_fill<T: Scalar>(context: &Context, job: &Job<T>) -> usize {
    let tiling = Tiling::best(context, job, 1);
    context.device.compute_units * TILES_PER_UNIT.min(SUMS_PER_UNIT / tiling.area()) / tiling.tiles(job)
}

pub fn run<T: Scalar>(stream: &Stream, job: Job<T>) -> Result {
    let context = &stream.context;
    let tiling = Tiling::best(context, &job, context.device.compute_units.max(1));
    let Tiling { method, tile: [tile_rows, tile_columns], item: [rows, columns], depth, .. } = tiling;
    let layout = mode::A_ALONG_K | mode::B_ALONG_K | mode::INPUTS_IN_PACKS;
    let (source, known, options) = match method {
        Mma { stages } => {
            (&MMA, layout | mode::A_CONJUGATED | mode::B_CONJUGATED, format!("-DSTAGES={stages}"))
        }
        CappedRegisters if context.uses_ptx => {
            (&REGISTERS, layout, format!("-DCAPPED -cl-nv-maxrregcount={REGISTER_CAP}"))
        }
        Registers | CappedRegisters => (&REGISTERS, layout, String::new()),
    };
    let defines = format!(
        "-DTILE_ROWS={tile_rows} -DTILE_COLUMNS={tile_columns} -DROWS={rows} -DCOLUMNS={columns} -DDEPTH={depth} \
         {options}"
    );
    job.launch(stream, (source, &defines), known, tiling.group_size(), tiling.tiles(&job))
}
