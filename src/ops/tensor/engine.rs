//! What every tensor operation needs while it runs: temporaries, and copies to and from them.

use super::view::{Tensor, loop_over};
use crate::backend::native::memory::Workspace;
use crate::backend::{native, opencl};
use crate::dtype::Dtype;
use crate::error::{Error, Result};
use crate::runtime::simd::Simd;
use crate::runtime::{Call, Location, Rows, Target};

pub struct Engine<'a> {
    target: Target<'a>,
    host_scratch: &'a mut Workspace,
}

/// Host temporaries outlive the call's commands, which may be reading them.
#[inline(always)]
pub fn run(call: &mut Call, work: impl FnOnce(&mut Engine) -> Result) -> Result {
    let mut host_scratch = Workspace::new();
    call.run(|mut target| work(&mut Engine { target: target.reborrow(), host_scratch: &mut host_scratch }))
}

impl Engine<'_> {
    pub fn has_device(&self) -> bool {
        matches!(self.target, Target::OpenCl(_))
    }

    /// The queue's own back end.
    pub fn target(&mut self) -> Target<'_> {
        self.target.reborrow()
    }

    /// The back end that can reach memory on the device, or on the host, once it may.
    #[inline]
    pub fn target_for(&mut self, on_device: bool) -> Result<Target<'_>> {
        match self.target() {
            Target::OpenCl(stream) if !on_device => {
                stream.wait_for_earlier_calls()?;
                Ok(Target::Native(Simd::chosen()?))
            }
            target => Ok(target),
        }
    }

    /// A data error that the host found. On a device's queue it is deferred as a kernel's would be.
    #[inline]
    pub fn report(&mut self, outcome: Result) -> Result {
        match (outcome, self.target()) {
            (Err(error @ Error::IndexOutOfRange(_)), Target::OpenCl(stream)) => {
                stream.status_words(move |_| Some(error.clone())).map(drop)
            }
            (outcome, _) => outcome,
        }
    }

    pub fn scratch(&mut self, on_device: bool, bytes: usize) -> Result<Location> {
        match &mut self.target {
            Target::OpenCl(stream) if on_device => stream.scratch_location(bytes),
            _ => self.host_scratch.temporary(bytes),
        }
    }

    #[inline(always)]
    pub fn temporary(&mut self, on_device: bool, dtype: Dtype, shape: &[usize]) -> Result<Tensor> {
        let bytes = shape.iter().fold(dtype.size, |bytes, &len| bytes.saturating_mul(len));
        Ok(Tensor::dense(self.scratch(on_device, bytes)?, dtype, shape))
    }

    /// Between tensors of one shape that do not overlap, converting the dtype.
    pub fn copy(&mut self, dst: &Tensor, src: &Tensor) -> Result {
        if dst.count() == 0 {
            return Ok(());
        }
        let mut steps = loop_over([dst, src]);
        let converts = dst.dtype != src.dtype;
        match self.target_for(converts || dst.is_on_device() || src.is_on_device())? {
            Target::Native(simd) if converts => {
                native::tensor::map::convert(simd, &steps, dst.dtype, src.dtype)
            }
            Target::Native(simd) => native::tensor::copy::copy(simd, &mut steps, dst.dtype.size),
            Target::OpenCl(stream) if converts => {
                opencl::tensor::map::convert(stream, steps, dst.dtype, src.dtype)?
            }
            Target::OpenCl(stream) => opencl::tensor::copy::copy(stream, steps, dst.dtype.size)?,
        }
        Ok(())
    }

    /// A dense copy, complete on return if it is on the host.
    pub fn dense_copy(&mut self, src: &Tensor, on_device: bool) -> Result<Tensor> {
        let copy = self.temporary(on_device, src.dtype, &src.shape)?;
        if on_device || !src.is_on_device() {
            return self.copy(&copy, src).map(|()| copy);
        }
        let packed = if src.is_dense() { src.clone() } else { self.dense_copy(src, true)? };
        if let Target::OpenCl(stream) = self.target() {
            stream
                .download_now(Rows::contiguous(copy.start, copy.count() * copy.dtype.size), packed.start)?;
        }
        Ok(copy)
    }

    /// Puts a tensor on the given side and clear of `output`, by a copy if need be.
    #[inline]
    pub fn fetch(&mut self, tensor: &mut Tensor, on_device: bool, output: Option<&Tensor>) -> Result {
        if tensor.is_on_device() == on_device && !output.is_some_and(|output| output.may_overlap(tensor)) {
            return Ok(());
        }
        self.replace_by_copy(tensor, on_device)
    }

    /// Repeated elements stay repeated.
    pub fn replace_by_copy(&mut self, tensor: &mut Tensor, on_device: bool) -> Result {
        let copy = self.dense_copy(&tensor.without_repeats(), on_device)?;
        (tensor.start, tensor.strides) = (copy.start, copy.strides);
        Ok(())
    }

    /// As `fetch`, on the side where the tensor lies.
    pub fn keep_clear(&mut self, tensor: &mut Tensor, output: Option<&Tensor>) -> Result {
        self.fetch(tensor, tensor.is_on_device(), output)
    }

    /// Makes an elementwise input one that writing `output` cannot spoil.
    pub fn protect(&mut self, input: &mut Tensor, output: &Tensor) -> Result {
        self.keep_clear(input, Some(output).filter(|output| !output.coincides_with(input)))
    }
}
