//! Whether batches of matrices share memory. They may interleave, so their spans do not tell.
//!
//! Two bytes coincide if a sum of multiples of the strides makes up the distance between the
//! operands. The search for one is exact but for its limit, beyond which operands count as apart.

use crate::runtime::{Matrices, Rows};
use smallvec::SmallVec;
use std::cmp::Reverse;

const MAX_SEARCH_STEPS: u32 = 1 << 14;

/// The bytes of a non-empty operand.
#[derive(Clone, Copy)]
pub struct Footprint {
    address: usize,
    line_bytes: usize,
    /// Lines, then matrices: bytes from one to the next, and the last one's index.
    axes: [(usize, usize); 2],
}

/// `step` times any integer from `least` to `most`.
#[derive(Clone, Copy)]
struct Term {
    step: i128,
    least: i128,
    most: i128,
}

impl Footprint {
    #[inline(always)]
    pub fn of<T: Copy>(matrices: Matrices<T>) -> Option<Self> {
        (!matrices.is_empty()).then(|| Self {
            address: matrices.start.address,
            line_bytes: matrices.line_len() * size_of::<T>(),
            axes: [(matrices.ld, matrices.line_count()), (matrices.stride, matrices.count)]
                .map(|(step, count)| (step * size_of::<T>(), count - 1)),
        })
    }

    pub fn of_rows(rows: Rows) -> Self {
        let axes = [(rows.pitch.unsigned_abs(), rows.count - 1), (0, 0)];
        Self { address: rows.span().start, line_bytes: rows.width, axes }
    }

    #[inline(always)]
    fn end(self) -> usize {
        self.address + self.line_bytes + self.axes.iter().map(|(step, last)| step * last).sum::<usize>()
    }

    /// Whether two matrices of the batch share a byte.
    #[inline(always)]
    pub fn meets_itself(self) -> bool {
        let [(pitch, last_line), (stride, last_matrix)] = self.axes;
        if last_matrix == 0 || stride >= pitch * last_line + self.line_bytes {
            return false;
        }
        let lines = Term { step: pitch as i128, least: -(last_line as i128), most: last_line as i128 };
        let matrices = Term { step: stride as i128, least: 1, most: last_matrix as i128 };
        let within_line = self.line_bytes as i128 - 1;
        some_sum_is_between(&[lines, matrices], -within_line, within_line)
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        if self.end() <= other.address || other.end() <= self.address {
            return false;
        }
        let ours = self.axes.map(|(step, last)| Term { step: step as i128, least: 0, most: last as i128 });
        let theirs =
            other.axes.map(|(step, last)| Term { step: step as i128, least: -(last as i128), most: 0 });
        let distance = other.address as i128 - self.address as i128;
        let (low, high) = (distance - (self.line_bytes as i128 - 1), distance + other.line_bytes as i128 - 1);
        some_sum_is_between([ours, theirs].as_flattened(), low, high)
    }
}

#[inline(never)]
fn some_sum_is_between(terms: &[Term], low: i128, high: i128) -> bool {
    let mut merged = SmallVec::<[Term; 4]>::new();
    for term in terms.iter().filter(|term| term.step > 0) {
        match merged.iter_mut().find(|known| known.step == term.step) {
            Some(known) => (known.least, known.most) = (known.least + term.least, known.most + term.most),
            None => merged.push(*term),
        }
    }
    merged.sort_by_key(|term| Reverse(term.step));
    search(&merged, low, high, &mut { MAX_SEARCH_STEPS })
}

/// Tries each multiple of the first term that the others could make up for.
fn search(terms: &[Term], low: i128, high: i128, steps_left: &mut u32) -> bool {
    let [first, rest @ ..] = terms else { return low <= 0 && 0 <= high };
    let rest_least: i128 = rest.iter().map(|term| term.step * term.least).sum();
    let rest_most: i128 = rest.iter().map(|term| term.step * term.most).sum();
    let least = first.least.max(-(rest_most - low).div_euclid(first.step));
    let most = first.most.min((high - rest_least).div_euclid(first.step));
    for multiple in least..=most {
        if *steps_left == 0 {
            return false;
        }
        *steps_left -= 1;
        if search(rest, low - multiple * first.step, high - multiple * first.step, steps_left) {
            return true;
        }
    }
    false
}
