//! BLAS, against sums in twice the precision of a double.

mod level3;
mod reference;
mod vectors;

use crate::support::*;
use fastrand::Rng;
use matrix::{Matrix, ONE, ZERO};
use qlin_layout::*;
use qlin_transpose::*;
use samples::{random, random_batch};
use stored::{Spacing, Storage, Stored};

const NAN: C64 = C64::new(f64::NAN, f64::NAN);

/// A type and the way in which CBLAS passes its alpha.
trait Coefficient: Number {
    type Argument: Copy;

    fn argument(&self) -> Self::Argument;
}

impl Coefficient for f32 {
    type Argument = Self;

    fn argument(&self) -> Self {
        *self
    }
}

impl Coefficient for f64 {
    type Argument = Self;

    fn argument(&self) -> Self {
        *self
    }
}

impl<R: Real> Coefficient for num_complex::Complex<R> {
    type Argument = *const Self;

    fn argument(&self) -> *const Self {
        self
    }
}

/// Any spacing, in any kind of memory.
fn random_storage(rng: &mut Rng, layout: qlin_layout) -> Storage {
    Storage { layout, spacing: Spacing::ALL[rng.usize(..3)], memory: Memory::random(rng), triangle: None }
}
