//! Turns a block of positions into offsets in the indexed tensor and in the values.

use super::element::with_type;
use super::positions::{Listed, packed_indices};
use crate::backend::plan::{IndexMode, Selection, Term};
use crate::dtype::Dtype;
use crate::error::Result;
use crate::runtime::simd::{CACHE_LINE_BYTES, Simd};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::slice;

pub const BLOCK: usize = 1024;

/// Room for a block's offsets.
pub type Room = MaybeUninit<[[isize; BLOCK]; 2]>;

impl<'a> Listed<'a> {
    /// Of at most `BLOCK` positions. `one_slice` is the offset that they are known to share. With a
    /// filter, only the positions whose offsets in the indexed tensor pass it are listed.
    pub fn resolve(
        simd: Simd,
        selection: &Selection,
        positions: Range<usize>,
        one_slice: Option<isize>,
        filter: Option<impl Fn(isize) -> bool>,
        room: &'a mut Room,
    ) -> Result<Self> {
        let (len, indexed) = (positions.len(), room.as_mut_ptr().cast::<isize>());
        assert!(len <= BLOCK);
        let (values, origin) = (indexed.wrapping_add(BLOCK), selection.positions.starts[0].address);
        let mut done = 0;
        selection.positions.for_each_run(positions.clone(), |[start], run| {
            let mut value = start.wrapping_sub(origin) as isize;
            for k in done..done + run.len {
                // SAFETY: there is room for each position.
                unsafe {
                    indexed.add(k).write(one_slice.unwrap_or(0));
                    values.add(k).write(value);
                }
                value = value.wrapping_add(run.strides[0]);
            }
            done += run.len;
        });
        // SAFETY: they have just been written.
        let [indexed, values] =
            [indexed, values].map(|start| unsafe { slice::from_raw_parts_mut(start, len) });
        if one_slice.is_none() {
            add_terms(simd, &selection.terms, &positions, indexed)?;
        }
        let Some(is_wanted) = filter else { return Ok(Self { indexed, values }) };
        let mut kept = 0;
        for k in 0..len {
            let pair = (indexed[k], values[k]);
            // SAFETY: `kept` is at most `k`.
            unsafe { (*indexed.get_unchecked_mut(kept), *values.get_unchecked_mut(kept)) = pair };
            kept += usize::from(is_wanted(pair.0));
        }
        Ok(Self { indexed: &indexed[..kept], values: &values[..kept] })
    }
}

/// `offsets` starts as zeros.
fn add_terms(simd: Simd, terms: &[Term], positions: &Range<usize>, offsets: &mut [isize]) -> Result {
    let adder = |term: &Term, offsets: &mut [isize]| {
        let (stride, offsets) = (term.stride, offsets.as_mut_ptr());
        // SAFETY: there is an offset for each position.
        move |k: usize, index: isize| unsafe {
            *offsets.add(k) = (*offsets.add(k)).wrapping_add(index.wrapping_mul(stride))
        }
    };
    if terms.iter().all(|term| try_without_branches(simd, term, positions, adder(term, offsets))) {
        return Ok(());
    }
    offsets.fill(0);
    terms.iter().try_for_each(|term| for_each_index(term, positions.clone(), adder(term, offsets)))
}

pub fn check(simd: Simd, term: &Term, positions: Range<usize>) -> Result {
    if try_without_branches(simd, term, &positions, |_, _| ()) {
        return Ok(());
    }
    for_each_index(term, positions, |_, _| ())
}

/// The offset of the slice, if these positions are quickly seen to select only one.
pub fn one_slice(simd: Simd, terms: &[Term], positions: &Range<usize>) -> Result<Option<isize>> {
    let is_constant = |term: &Term| match packed_indices(term, positions) {
        Some(bytes) => bytes[term.dtype.size..] == bytes[..bytes.len() - term.dtype.size],
        None => term.indices.axes.iter().all(|axis| axis.strides[0] == 0),
    };
    if !terms.iter().all(is_constant) {
        return Ok(None);
    }
    let mut offset = [0];
    add_terms(simd, terms, &(positions.start..positions.start + 1), &mut offset).map(|()| Some(offset[0]))
}

/// Whether neighbouring positions select neighbouring slices, as sorted indices do, to judge by a sample.
pub fn are_local(simd: Simd, selection: &Selection) -> bool {
    const SAMPLE: usize = 32;
    let (count, mut offsets) = (selection.positions.count(), [0; SAMPLE]);
    let sample = count / 2..count.min(count / 2 + SAMPLE);
    let offsets = &mut offsets[..sample.len()];
    add_terms(simd, &selection.terms, &sample, offsets).is_ok()
        && offsets.windows(2).filter(|pair| pair[0].abs_diff(pair[1]) > CACHE_LINE_BYTES).count() < SAMPLE / 2
}

/// What is added to a negative index.
fn from_the_end(term: &Term) -> i64 {
    if term.mode == IndexMode::Clip { 0 } else { term.size as i64 }
}

/// As `for_each_index`, with vectors, for contiguous signed indices that are all in range. For any others
/// it gives false, and may have visited nonsense.
#[inline(always)]
fn try_without_branches(
    simd: Simd,
    term: &Term,
    positions: &Range<usize>,
    visit: impl Fn(usize, isize),
) -> bool {
    let Some(bytes) = packed_indices(term, positions) else { return false };
    let (dtype, last, from_the_end) = (term.dtype, term.size as i64 - 1, from_the_end(term));
    let signs = simd.run_closure(
        #[inline(always)]
        move || {
            let step = |k: usize, index: i64| {
                let within = index.wrapping_add(from_the_end & index >> 63);
                visit(k, within as isize);
                within | last.wrapping_sub(within)
            };
            let mut signs = 0;
            match dtype {
                Dtype::I64 => {
                    for (k, &index) in bytes.as_chunks().0.iter().enumerate() {
                        signs |= step(k, i64::from_ne_bytes(index));
                    }
                }
                Dtype::I32 => {
                    for (k, &index) in bytes.as_chunks().0.iter().enumerate() {
                        signs |= step(k, i32::from_ne_bytes(index).into());
                    }
                }
                _ => return None,
            }
            Some(signs)
        },
    );
    signs.is_some_and(|signs| signs >= 0 || term.mode == IndexMode::Trusted)
}

/// Visits each position's number in the range, and its index within the axis.
#[inline(always)]
fn for_each_index(term: &Term, positions: Range<usize>, visit: impl Fn(usize, isize) + Copy) -> Result {
    let (mut done, mut outcome) = (0, Ok(()));
    let (size, is_trusted) = (term.size as i64, term.mode == IndexMode::Trusted);
    let from_the_end = from_the_end(term);
    term.indices.for_each_run(positions, |[start], run| {
        let first = done;
        done += run.len;
        with_type!([integers] term.dtype, I => for k in 0..run.len {
            let [address] = run.advance([start], k);
            // SAFETY: the index tensor is checked.
            let value: i128 = unsafe { (address as *const I).read_unaligned() }.into();
            let index = value.min(i64::MAX.into()) as i64;
            let within = index + (from_the_end & index >> 63);
            if (within as u64) < size as u64 || is_trusted {
                visit(first + k, within as isize);
            } else {
                match bring_within(term, value) {
                    Ok(within) => visit(first + k, within),
                    Err(error) => return outcome = std::mem::replace(&mut outcome, Ok(())).and(Err(error)),
                }
            }
        });
    });
    outcome
}

#[cold]
fn bring_within(term: &Term, value: i128) -> Result<isize> {
    match term.mode {
        IndexMode::Wrap if term.size > 0 && value < 0 => Ok((value as isize).rem_euclid(term.size as isize)),
        IndexMode::Wrap if term.size > 0 => Ok((value as usize % term.size) as isize),
        IndexMode::Clip if term.size > 0 => Ok(value.clamp(0, term.size as i128 - 1) as isize),
        _ => Err(Term::out_of_range(term.axis, value, term.size)),
    }
}
