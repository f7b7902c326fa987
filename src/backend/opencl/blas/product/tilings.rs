//! The shapes of tiles, and which of them a device can run.

use crate::backend::opencl::views::specialises;
use crate::backend::opencl::{PACK_BYTES, SPARE_LOCAL_BYTES};
use crate::runtime::Context;
use crate::scalar::{Real, Scalar};
use Method::*;

/// The first with `cp.async`, and with `mma.sync` for doubles.
const FIRST_MMA_ARCHITECTURE: u64 = 80;

/// A pack of floats.
const LEAST_DEPTH: usize = 4;

#[derive(Clone, Copy)]
pub enum Method {
    Registers,
    Mma { stages: usize },
}

#[derive(Clone, Copy)]
pub struct Tiling {
    pub method: Method,
    /// A group's rows and columns, and an item's.
    pub tile: [usize; 2],
    pub item: [usize; 2],
    pub depth: usize,
    /// Fitted to an H200's times. A compute unit makes this many multiply-adds a nanosecond,
    pub speed: f32,
    /// and for each k it waits this many nanoseconds, which many groups spread thinly.
    pub latency: f32,
}

// Each table ends with the tiling that serves where no other can.
#[rustfmt::skip]
const FLOATS: &[Tiling] = &[
    Tiling { method: Registers, tile: [128, 64], item: [8, 8], depth: 16, speed: 186.0, latency: 17.0 },
    Tiling { method: Registers, tile: [64, 64], item: [8, 8], depth: 16, speed: 178.0, latency: 30.0 },
    Tiling { method: Registers, tile: [64, 32], item: [4, 4], depth: 16, speed: 124.0, latency: 9.0 },
    Tiling { method: Registers, tile: [32, 32], item: [4, 4], depth: 16, speed: 114.0, latency: 14.0 },
];
#[rustfmt::skip]
const WIDER_TYPES: &[Tiling] = &[
    Tiling { method: Registers, tile: [64, 64], item: [8, 4], depth: 8, speed: 51.0, latency: 18.0 },
    Tiling { method: Registers, tile: [32, 32], item: [4, 2], depth: 16, speed: 42.0, latency: 13.0 },
    Tiling { method: Registers, tile: [32, 32], item: [4, 4], depth: 8, speed: 48.0, latency: 31.0 },
];
#[rustfmt::skip]
const MMA_REALS: &[Tiling] = &[
    Tiling { method: Mma { stages: 3 }, tile: [128, 64], item: [8, 8], depth: 8, speed: 214.0, latency: 0.0 },
    Tiling { method: Mma { stages: 4 }, tile: [64, 64], item: [8, 4], depth: 8, speed: 196.0, latency: 0.0 },
    Tiling { method: Mma { stages: 3 }, tile: [64, 32], item: [4, 4], depth: 16, speed: 162.0, latency: 0.0 },
    Tiling { method: Mma { stages: 3 }, tile: [32, 32], item: [4, 4], depth: 16, speed: 125.0, latency: 5.0 },
];
#[rustfmt::skip]
const MMA_COMPLEX: &[Tiling] = &[
    Tiling { method: Mma { stages: 3 }, tile: [64, 32], item: [4, 4], depth: 8, speed: 53.0, latency: 6.0 },
    Tiling { method: Mma { stages: 4 }, tile: [32, 32], item: [4, 2], depth: 8, speed: 50.0, latency: 7.0 },
];

impl Tiling {
    /// At least one.
    pub fn all<T: Scalar>(context: &Context) -> impl Iterator<Item = Self> {
        let has_mma = context.ptx_architecture() >= FIRST_MMA_ARCHITECTURE
            && MMA_REALS.iter().chain(MMA_COMPLEX).all(|tiling| tiling.group_size() <= context.group_size);
        let table = match (T::Real::IS_DOUBLE, T::IS_COMPLEX) {
            (false, false) => FLOATS,
            (true, false) if has_mma => MMA_REALS,
            (true, true) if has_mma => MMA_COMPLEX,
            // The largest tiling's sums would not fit in registers.
            (true, true) => &WIDER_TYPES[1..],
            _ => WIDER_TYPES,
        };
        let suits = |tiling: &Self| {
            specialises(context) && tiling.group_size() <= context.group_size && tiling.fits::<T>(context)
        };
        let (last, others) = table.split_last().expect("no table is empty");
        others.iter().copied().filter(suits).chain([last.shrunk_for::<T>(context)])
    }

    pub fn area(self) -> usize {
        self.tile[0] * self.tile[1]
    }

    pub fn group_size(self) -> usize {
        self.area() / (self.item[0] * self.item[1])
    }

    fn local_bytes<T>(self) -> usize {
        let line_bytes = (self.tile[0] + self.tile[1]) * size_of::<T>();
        match self.method {
            Mma { stages } => stages * self.depth * line_bytes,
            Registers => 2 * self.depth * (line_bytes + 2 * PACK_BYTES),
        }
    }

    fn fits<T>(self, context: &Context) -> bool {
        self.local_bytes::<T>() + SPARE_LOCAL_BYTES <= context.local_memory_bytes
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
