//! The launches that check factors and move right-hand sides.

use crate::backend::lapack::Routine;
use crate::backend::opencl::args;
use crate::backend::opencl::batches::staged;
use crate::backend::opencl::lapack::launch::Job;
use crate::backend::opencl::source;
use crate::backend::opencl::views::{ViewKernel, optional_view, view};
use crate::error::Result;
use crate::runtime::{Batch, Context, Matrices, Source, Stream};
use crate::scalar::Scalar;

const SOURCE: Source = source!(
    "large_sides": "batch.cl", "lapack/pivot.cl", "lapack/large_inspect.cl", "lapack/large_sides.cl"
);

/// As in `large_inspect.cl`.
mod diagonal {
    pub const UNCHECKED: usize = 0;
    pub const NONZERO: usize = 1;
    pub const POSITIVE: usize = 2;
}

/// Which way right-hand sides move between the caller's memory and scratch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    In,
    FromIdentity,
    Back,
}

pub struct Kernels {
    find_places: ViewKernel,
    move_sides: ViewKernel,
    inspect: ViewKernel,
}

impl Kernels {
    pub fn new<T: Scalar>(context: &Context) -> Result<Self> {
        let kernel = |name| ViewKernel::new::<T>(context, &SOURCE, name, context.group_size, "");
        Ok(Self {
            find_places: kernel("find_places")?,
            move_sides: kernel("move_sides")?,
            inspect: kernel("inspect")?,
        })
    }

    pub fn find_places(&self, stream: &Stream, ipiv: Matrices<i64>, places: Matrices<u32>) -> Result {
        let groups = places.count * places.rows.div_ceil(self.find_places.group_size);
        self.find_places.launch(stream, groups, &[view(ipiv), view(places)], args![places.rows])
    }

    pub fn move_sides<T: Copy>(
        &self,
        stream: &Stream,
        way: Way,
        b: Matrices<T>,
        x: Matrices<T>,
        places: Option<Matrices<u32>>,
        verdict: Matrices<i64>,
    ) -> Result {
        let groups = b.count * (b.rows * b.columns).div_ceil(self.move_sides.group_size);
        let views = [view(b), view(x), optional_view(places), view(verdict)];
        let [inverts, returns] = [Way::FromIdentity, Way::Back].map(|one| usize::from(way == one));
        self.move_sides.launch(stream, groups, &views, args![b.rows, b.columns, inverts, returns])
    }

    /// Delivers the job's `info` and errors.
    pub fn inspect<T: Scalar>(&self, stream: &Stream, job: Job, verdict: Matrices<i64>) -> Result {
        let a = staged::<T>(job.a);
        let diagonal = match job.routine {
            Routine::Getrs => diagonal::UNCHECKED,
            Routine::Potrf | Routine::Posv => diagonal::POSITIVE,
            _ => diagonal::NONZERO,
        };
        let [ipiv, info] = [job.ipiv.filter(|&ipiv| Batch::is_read(ipiv)), job.info]
            .map(|batch| optional_view(batch.map(staged::<i64>)));
        let (status, first) = job.status.words_and_first();
        let others = args![status, first, a.rows.min(a.columns), diagonal];
        self.inspect.launch(stream, a.count, &[view(a), ipiv, info, view(verdict)], others)
    }
}
