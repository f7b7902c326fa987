//! Householder reduction to a real tridiagonal or bidiagonal matrix.

use crate::backend::opencl::defines::defines;
use crate::backend::opencl::scratch::{Cutter, clear};
use crate::backend::opencl::views::{ViewKernel, specialises, view};
use crate::backend::opencl::{PACK_BYTES, args, qr, source};
use crate::backend::qr::Factorization;
use crate::backend::spectral::Routine;
use crate::error::{Result, bail};
use crate::runtime::{Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!("spectral_reduce": "batch.cl", "householder.cl", "spectral/reduce.cl");

const CACHE_LINE_BYTES: usize = 64;
/// A pass starts on a multiple of this many packs, so that it fetches whole sectors of a cache line.
const SECTOR: usize = 2;

/// Up to an order: a group's size and its teams. Fewer teams spread one matrix over more groups. Larger groups
/// leave fewer matrices of a batch under way, which pays where those then fit the cache. Measured on an H200.
const GROUPS: [(usize, usize, usize); 4] =
    [(96, 128, 16), (192, 256, 16), (384, 128, 8), (usize::MAX, 256, 8)];
/// A team's packs fill the widest load of a warp.
const LEAST_TEAM: usize = 8;
/// On a CPU, a work-item is a team, and runs down this many packs before the next has its turn.
const CPU_CHUNK: usize = 64;
const CPU_GROUP_SIZE: usize = 8;

/// This many work-items keep a GPU's compute unit busy, and this many groups a CPU's.
const ITEMS_PER_UNIT: usize = 1024;
const GROUPS_PER_CORE: usize = 2;
/// Up to this order, one group takes a step in less time than a launch does.
const LARGEST_UNSHARED: usize = 96;
/// A launch of several steps visits no more elements than this, so that no driver thinks it has hung.
const MOST_VISITS: usize = 1 << 32;

/// The constants of `reduce.cl`. They follow from the order alone, so a matrix's bits do not depend on its batch.
struct Shape {
    group_size: usize,
    teams: usize,
    chunk: usize,
    groups_per_unit: usize,
}

impl Shape {
    fn new(context: &Context, n: usize) -> Self {
        let most = context.group_size;
        if !specialises(context) {
            let (size, chunk) = (CPU_GROUP_SIZE.min(most), CPU_CHUNK.min(most));
            return Self { group_size: size, teams: size, chunk, groups_per_unit: GROUPS_PER_CORE };
        }
        let (_, size, teams) =
            GROUPS.into_iter().find(|&(order, ..)| n <= order).expect("the last suits any");
        let group_size = size.min(most);
        let teams = teams.min(group_size.div_ceil(LEAST_TEAM));
        Self { group_size, teams, chunk: group_size, groups_per_unit: ITEMS_PER_UNIT / group_size }
    }
}

pub struct Reduction<T: Scalar> {
    is_hermitian: bool,
    /// What is reduced.
    pub matrices: Matrices<T>,
    /// The diagonal, and its neighbour with a last zero.
    pub band: Matrices<T::Real>,
    /// In LAPACK's places: a Hermitian matrix's below the subdiagonal.
    reflectors: Matrices<T>,
    /// A column for each of `band`'s.
    taus: Matrices<T>,
    /// Two of the kernel's `Vectors`.
    vectors: Matrices<T>,
}

impl<T: Scalar> Reduction<T> {
    const PACK: usize = PACK_BYTES / size_of::<T>();

    pub fn new(cutter: &mut Cutter, routine: Routine, n: usize) -> Self {
        // An odd number of lines, since columns that are a power of two apart share a few of a cache's places.
        let (line, padded) = (CACHE_LINE_BYTES / size_of::<T>(), n.next_multiple_of(Self::PACK));
        let ld = (n.div_ceil(line) | 1) * line;
        Self {
            is_hermitian: routine == Routine::Syevd,
            matrices: cutter.take_several(1, (padded, padded), ld).block(0..n, 0..n),
            band: cutter.take(n, 2),
            reflectors: cutter.take_several(1, (n, n), ld),
            taus: cutter.take(n, 2),
            vectors: cutter.take(padded, 6),
        }
    }

    /// Comes before `matrices` are filled.
    pub fn prepare(&self, stream: &Stream) -> Result {
        let Matrices { rows: n, stride, .. } = self.matrices;
        if stride / Self::PACK > u32::MAX as usize {
            bail!(Unsupported, "a matrix of order {n} is too large for an OpenCL device");
        }
        if !n.is_multiple_of(Self::PACK) {
            clear(stream, self.matrices)?;
        }
        clear(stream, self.vectors)
    }

    pub fn run(&self, stream: &Stream) -> Result {
        let (Matrices { rows: n, count, .. }, context) = (self.matrices, &stream.context);
        let Shape { group_size, teams, chunk, groups_per_unit } = Shape::new(context, n);
        let is_known = self.is_hermitian && specialises(context);
        let defines = defines!(TEAMS = teams, CHUNK = chunk, SECTOR = SECTOR, KNOWN_HERMITIAN = is_known);
        let kernel = ViewKernel::new::<T>(context, &SOURCE, "reduce", group_size, &defines)?;
        let views = [
            view(self.matrices),
            view(self.reflectors),
            view(self.taus),
            view(self.band),
            view(self.vectors),
        ];
        let most_shares = (groups_per_unit * context.device.compute_units / count).max(1);
        let steps_per_column = if self.is_hermitian { 1 } else { 2 };
        let (mut step, steps) = (0, n * steps_per_column);
        while step < steps {
            let left = n - step / steps_per_column;
            let tiles = (left.div_ceil(Self::PACK) + SECTOR).div_ceil(teams);
            let shares = if left > LARGEST_UNSHARED { most_shares.min(tiles) } else { 1 };
            let length =
                if shares > 1 { 1 } else { (MOST_VISITS / (count * left * left)).clamp(1, steps - step) };
            let others = args![n, usize::from(self.is_hermitian), step, step + length, shares];
            kernel.launch(stream, count * shares, &views, others)?;
            step += length;
        }
        Ok(())
    }

    /// Turns the band's vectors into the matrix's. Those of an eigenproblem count as right ones.
    pub fn take_back(&self, stream: &mut Stream, are_left: bool, vectors: Matrices<T>) -> Result {
        let (n, top) = (vectors.rows, usize::from(!are_left));
        let reflectors =
            if are_left || self.is_hermitian { self.reflectors } else { self.reflectors.transposed() };
        let (a, tau) = (reflectors.block(top..n, 0..n - top), self.taus.block(0..n - top, top..top + 1));
        if a.is_empty() {
            return Ok(());
        }
        qr::apply_on_device(stream, Factorization { a, tau }, false, vectors.block(top..n, 0..n))
    }
}
