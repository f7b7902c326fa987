//! One thread's part of a product. A block of B stays in the L3 cache and a block of A in the L2,
//! while a tile's columns of B stay in the L1. Tiny matrices go in groups, which fit the L1.

use super::packing::{self, Panels};
use super::task::{DEPTH_BYTES, Task};
use super::tile::{MAX_TILE_BYTES, TILE_COLUMNS, Update, tile_rows};
use super::tiles::{Ahead, Tiles};
use crate::backend::native::memory::Workspace;
use crate::backend::native::prefetch::Prefetch;
use crate::backend::native::team::{SLOT_ALIGNMENT, Team};
use crate::backend::native::write_stream::WriteStream;
use crate::backend::ranges::pieces;
use crate::error::Result;
use crate::runtime::Location;
use crate::scalar::Scalar;
use pulp::{Simd, WithSimd};
use std::mem::MaybeUninit;

const A_BLOCK_BYTES: usize = 192 << 10;
const B_BLOCK_BYTES: usize = 2 << 20;
const MAX_BLOCK_ROWS: usize = 512;
/// A slot holds a block of A, in no more than half of it, and a block of B.
pub const MIN_SLOT_BYTES: usize = 2 * (MAX_TILE_BYTES / size_of::<f32>()) * DEPTH_BYTES;
pub const MAX_SLOT_BYTES: usize = A_BLOCK_BYTES + B_BLOCK_BYTES;
const GROUP_BYTES: usize = 16 << 10;
/// For smaller products, prefetching would cost too much if they were in a cache already.
const MIN_PREFETCHED_BYTES: usize = 1 << 10;

/// The task's operands are checked, and the member has a slot if it packs.
#[inline(never)]
pub unsafe fn run<T: Scalar>(member: Team, task: &Task<T>) {
    member.simd.run(Blocks(member, task));
}

struct Blocks<'a, T>(Team, &'a Task<T>);

impl<T: Scalar> WithSimd for Blocks<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) {
        let Self(member, task) = self;
        let (tile_rows, line_bytes) = (tile_rows::<T, S>(), task.depth_step * size_of::<T>());
        let slot_bytes = member.slot_bytes.max(MIN_SLOT_BYTES);
        let a_bytes = A_BLOCK_BYTES.min(slot_bytes / 2);
        let slots = [0, a_bytes].map(|offset| member.slot::<T>().wrapping_byte_add(offset));
        let height = even_piece(task.c.rows, (a_bytes / line_bytes).min(MAX_BLOCK_ROWS), tile_rows);
        let width = even_piece(task.c.columns, (slot_bytes - a_bytes) / line_bytes, TILE_COLUMNS);
        let packed_bytes = (height + width) * line_bytes;
        let group = (GROUP_BYTES / task.matrix_bytes()).min(a_bytes / packed_bytes).max(1);
        let tiles = task.c.rows.div_ceil(tile_rows) * task.c.columns.div_ceil(TILE_COLUMNS);
        let prefetches = task.is_c_far || task.matrix_bytes() >= MIN_PREFETCHED_BYTES;
        let mut staged_c = Staged(MaybeUninit::uninit());
        let stream = streams_c(task).then(WriteStream::new);
        let fetched = &[task.a.matrices, task.b.matrices, task.c][..if stream.is_some() { 2 } else { 3 }];

        for matrices in pieces(0..task.c.count, group) {
            let (next, ahead) = (matrices.end..task.c.count.min(matrices.end + group), &mut Ahead::default());
            if prefetches && !next.is_empty() {
                for (prefetch, &operand) in ahead.0.iter_mut().zip(fetched) {
                    *prefetch = Prefetch::new(operand, next.clone(), group * tiles);
                }
            }
            let mut task = task.matrices(matrices);
            let c = task.c;
            if stream.is_some() {
                task.c.start = Location::pageable(staged_c.0.as_mut_ptr());
            }
            for columns in pieces(0..task.c.columns, width) {
                let task = task.block(task.own_rows(columns.clone()), columns);
                // Without products, there is still beta to apply.
                for terms in pieces(0..task.depth().max(1), task.depth_step) {
                    let task = task.terms(terms.start..terms.end.min(task.depth()));
                    // SAFETY: `run`'s promise; the blocks fit their parts of the slot.
                    unsafe { by_bands(isa, &task, height, slots, ahead) };
                }
            }
            if let Some(stream) = &stream {
                // SAFETY: `run`'s promise; these matrices have no gaps.
                unsafe {
                    stream.copy(c.start.host(), task.c.start.host(), c.count * c.stride * size_of::<T>())
                };
            }
        }
    }
}

#[repr(align(64))]
struct Staged(MaybeUninit<[u8; GROUP_BYTES]>);

/// Whether each group's results are gathered in the L1 cache, and then written past the caches. That saves
/// fetching C, which is a quarter of the traffic of tiny square products.
#[inline(always)]
fn streams_c<T: Scalar>(task @ Task { c, .. }: &Task<T>) -> bool {
    let replaces_c =
        matches!(task.update, Update::Blend { beta, .. } if beta.is_zero()) && task.triangle.is_none();
    let has_no_gaps = c.ld == c.rows && c.stride == c.rows * c.columns;
    task.is_c_far && replaces_c && has_no_gaps && task.matrix_bytes() <= GROUP_BYTES
}

/// A task that needs no cutting, and would take less time than planning the cuts. Its operands are checked.
pub struct OneBlock<'a, T>(pub &'a Task<T>);

impl<T: Scalar> OneBlock<'_, T> {
    #[inline(always)]
    pub fn suits(task: &Task<T>) -> bool {
        let is_small = task.matrix_bytes().saturating_mul(task.c.count) <= GROUP_BYTES;
        is_small && task.depth() <= task.depth_step && !task.packs_b
    }
}

impl<T: Scalar> WithSimd for OneBlock<'_, T> {
    type Output = Result;

    #[inline(always)]
    fn with_simd<S: Simd>(self, isa: S) -> Result {
        let (Self(task), mut workspace) = (self, Workspace::new());
        let packed_rows = if task.packs_a { task.c.rows.next_multiple_of(tile_rows::<T, S>()) } else { 0 };
        let bytes = packed_rows * task.depth() * task.c.count * size_of::<T>();
        let slot = workspace.take(None, bytes + SLOT_ALIGNMENT)?.host();
        // SAFETY: the operands are checked, and the slot holds A's panels.
        unsafe {
            Tiles::new(task, panels_of_a(isa, task, slot), b_in_place(task)).run(isa, &mut Ahead::default())
        };
        Ok(())
    }
}

/// The length of equal pieces that are multiples of `granule`, and at most `longest`.
#[inline(always)]
fn even_piece(len: usize, longest: usize, granule: usize) -> usize {
    let (granules, most) = (len.div_ceil(granule), longest / granule);
    granule * if granules <= most { granules } else { granules.div_ceil(granules.div_ceil(most)) }
}

#[inline(always)]
unsafe fn by_bands<T: Scalar, S: Simd>(
    isa: S,
    task: &Task<T>,
    height: usize,
    [a_slot, b_slot]: [*mut T; 2],
    ahead: &mut Ahead,
) {
    if task.c.rows == 0 {
        return;
    }
    // SAFETY: the caller's promise.
    unsafe {
        let b = if task.packs_b { packing::pack_b(isa, task.b.matrices, b_slot) } else { b_in_place(task) };
        for rows in pieces(0..task.c.rows, height) {
            let band = task.block(rows, 0..task.c.columns);
            Tiles::new(&band, panels_of_a(isa, &band, a_slot), b).run(isa, ahead);
        }
    }
}

#[inline(always)]
unsafe fn panels_of_a<T: Scalar, S: Simd>(isa: S, task: &Task<T>, slot: *mut T) -> Panels<T> {
    if task.packs_a {
        // SAFETY: the caller's promise.
        unsafe { packing::pack_a(isa, task.a, slot) }
    } else {
        Panels::in_place(task.a.matrices, tile_rows::<T, S>())
    }
}

#[inline(always)]
fn b_in_place<T: Scalar>(task: &Task<T>) -> Panels<T> {
    Panels::in_place(task.b.matrices.transposed(), even_piece(task.c.columns, TILE_COLUMNS, 1))
}
