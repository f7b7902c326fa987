//! The launches that scale matrices, and deliver their values and vectors.

use crate::backend::opencl::defines::defines;
use crate::backend::opencl::scratch::clear;
use crate::backend::opencl::status::Status;
use crate::backend::opencl::views::{View, ViewKernel, view};
use crate::backend::opencl::{args, source};
use crate::error::Result;
use crate::runtime::{Arg, Matrices, Source, Stream};
use crate::scalar::Scalar;
use std::marker::PhantomData;

const SOURCE: Source =
    source!("spectral_transfer": "batch.cl", "householder.cl", "scaling.cl", "spectral/transfer.cl");

/// The elements that a group takes.
const SPAN: usize = 1024;

/// The elements that count, as in `transfer.cl`. A triangle stands for a Hermitian matrix.
#[derive(Clone, Copy)]
pub enum Part {
    Whole,
    Lower,
    Upper,
}

pub struct Transfer<T> {
    /// Each matrix's largest exponent, or that it is not finite.
    peaks: Matrices<i32>,
    element: PhantomData<T>,
}

impl<T: Scalar> Transfer<T> {
    pub fn new(peaks: Matrices<i32>) -> Self {
        Self { peaks, element: PhantomData }
    }

    /// Comes first, since it finds the peaks.
    pub fn scale(&self, stream: &Stream, a: Matrices<T>, part: Part, to: Matrices<T>) -> Result {
        clear(stream, self.peaks)?;
        self.launch(stream, "measure", &[], a, args![part as usize])?;
        self.launch(stream, "scale", &[view(a)], to, args![part as usize])
    }

    pub fn take_triangle(&self, stream: &Stream, a: Matrices<T>, r: Matrices<T>) -> Result {
        self.launch(stream, "take_triangle", &[view(a)], r, &[])
    }

    pub fn deliver_values(
        &self,
        stream: &Stream,
        values: Matrices<T::Real>,
        is_reversed: bool,
        to: Matrices<T::Real>,
        info: Option<Matrices<i64>>,
        status: Status,
    ) -> Result {
        let others = [&status.arguments(info)[..], args![usize::from(is_reversed)]].concat();
        self.launch(stream, "deliver_values", &[view(values)], to, &others)
    }

    pub fn deliver_vectors(
        &self,
        stream: &Stream,
        basis: Matrices<T::Real>,
        is_reversed: bool,
        to: Matrices<T>,
    ) -> Result {
        self.launch(stream, "deliver_vectors", &[view(basis)], to, args![usize::from(is_reversed)])
    }

    pub fn extend_vectors(&self, stream: &Stream, u: Matrices<T>, order: usize) -> Result {
        self.launch(stream, "extend_vectors", &[], u, args![order])
    }

    /// Over the elements of `target`.
    fn launch<E: Copy>(
        &self,
        stream: &Stream,
        name: &'static str,
        sources: &[View],
        target: Matrices<E>,
        others: &[Arg],
    ) -> Result {
        let (context, Matrices { rows, columns, count, .. }) = (&stream.context, target);
        let kernel =
            ViewKernel::new::<T>(context, &SOURCE, name, context.group_size, &defines!(SPAN = SPAN))?;
        let views = [sources, &[view(target), view(self.peaks)]].concat();
        kernel.launch(
            stream,
            count * (rows * columns).div_ceil(SPAN),
            &views,
            &[others, args![rows, columns]].concat(),
        )
    }
}
