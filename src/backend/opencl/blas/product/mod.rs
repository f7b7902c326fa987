//! C = alpha A B + beta C: stages host operands, and chooses among the kernels.

mod direct;
mod launch;
mod slices;
mod tiled;
mod tilings;
mod tiny;

use crate::backend::blas::{Factor, Part, Product};
use crate::backend::opencl::batches::{staged, with_batches};
use crate::error::Result;
use crate::runtime::{Access, Batch, Context, Matrices, Stream};
use crate::scalar::Scalar;
use launch::Job;

#[derive(Clone, Copy)]
enum Method {
    /// There are no terms.
    Scale,
    Tiny(tiny::Teams),
    Direct(direct::Plan),
    Tiled(tiled::Plan),
}

impl Method {
    fn quickest<T: Scalar>(context: &Context, job: &Job<T>) -> Self {
        if job.depth() == 0 {
            return Self::Scale;
        }
        if let Some(teams) = tiny::Teams::of(context, job) {
            return Self::Tiny(teams);
        }
        let tiled = tiled::Plan::quickest(context, job, true);
        let direct = direct::Plan::of(context, job).filter(|direct| direct.time < tiled.time);
        direct.map_or(Self::Tiled(tiled), Self::Direct)
    }
}

pub fn multiply<T: Scalar>(stream: &mut Stream, product: Product<T>) -> Result {
    let Product { a, b, c, .. } = product;
    let access = match product.part {
        Part::Whole if product.beta.is_zero() => Access::Write,
        Part::Whole => Access::Update,
        Part::Lower | Part::Hermitian => Access::UpdateLower,
    };
    let input =
        |factor: Factor<T>| (a.matrices.columns > 0).then(|| Batch::new(factor.matrices, Access::Read));
    let is_gram = is_transpose(a.matrices, b.matrices);
    let operands = [input(a), input(b).filter(|_| !is_gram), Some(Batch::new(c, access))];
    // Chosen for the whole batch, so that no matrix's bits depend on how it is staged.
    let method = Method::quickest(&stream.context, &Job::new(product));
    with_batches(stream, operands, c.count, |stream, _, [staged_a, staged_b, staged_c]| {
        let staged_b = staged_b.or(staged_a.map(Batch::transposed));
        let [a, b] = [(a, staged_a), (b, staged_b)]
            .map(|(factor, batch)| Factor { matrices: batch.map_or(factor.matrices, staged), ..factor });
        let job = Job::new(Product { a, b, c: staged(staged_c.expect("it was given")), ..product });
        match method {
            Method::Scale => slices::scale(stream, job),
            Method::Tiny(teams) => teams.run(stream, job),
            Method::Direct(plan) => plan.run(stream, job),
            Method::Tiled(plan) => plan.run(stream, job),
        }
    })
}

/// As `multiply`, with every operand on the device. It takes no scratch, and its bits do not depend on
/// the count. C may be empty, and a triangle may be that of a rectangle.
pub(in crate::backend::opencl) fn multiply_on_device<T: Scalar>(
    stream: &Stream,
    product: Product<T>,
) -> Result {
    let job = Job::new(product);
    if job.c.is_empty() {
        Ok(())
    } else if job.depth() == 0 {
        slices::scale(stream, job)
    } else {
        tiled::Plan::quickest(&stream.context, &job, false).launch(stream, job)
    }
}

fn is_transpose<T: Copy>(a: Matrices<T>, b: Matrices<T>) -> bool {
    let layout = |of: Matrices<T>| (of.start.address, of.rows, of.columns, of.is_row_major, of.ld, of.stride);
    layout(a.transposed()) == layout(b)
}
