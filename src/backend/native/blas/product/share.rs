//! Shares a product among a team: by matrices if there are enough, and else by blocks of C.

use super::blocks::{self, MAX_SLOT_BYTES, MIN_SLOT_BYTES};
use super::task::Task;
use super::tile::TILE_COLUMNS;
use crate::backend::native::team::{SLOT_ALIGNMENT, Tasks, Team};
use crate::error::Result;
use crate::runtime::threads;
use crate::scalar::Scalar;

/// A core multiplies and adds about this many bytes in the time that it takes to read one.
const ARITHMETIC_SPEED: usize = 4;
/// More blocks than threads even out the load, but each packs its own factors. So a thread gets
/// several only if they are this much work, or unequal parts of a triangle.
const BLOCK_WORK: usize = 4 << 30;
const MAX_BLOCKS_EACH: usize = 4;
const ROW_GRANULE: usize = 16;

/// Of one product, in bytes that a core could read in the same time.
pub fn work<T: Scalar>(rows: usize, columns: usize, depth: usize) -> usize {
    let output = rows.saturating_mul(columns);
    let arithmetic = output.saturating_mul(depth * T::PARTS) / ARITHMETIC_SPEED;
    let traffic = (rows + columns).saturating_mul(depth).saturating_add(output);
    arithmetic.saturating_add(traffic).saturating_mul(size_of::<T>())
}

/// The members, and the bytes of a slot. Together they take at most half as much as the operands,
/// or else one slot of the least size.
pub fn team_size(operand_bytes: usize) -> Result<(usize, usize)> {
    let size = (operand_bytes / 2 / MIN_SLOT_BYTES).clamp(1, threads::count()?);
    Ok((size, slot_bytes(operand_bytes, size)))
}

/// Of each of these members. Together they take half as much as the operands, or else the least that will do.
pub fn slot_bytes(operand_bytes: usize, members: usize) -> usize {
    let bytes = (operand_bytes / 2 / members).clamp(MIN_SLOT_BYTES, MAX_SLOT_BYTES);
    bytes - bytes % SLOT_ALIGNMENT
}

/// The task's operands are checked, and the team has slots if it packs.
pub unsafe fn run<T: Scalar>(team: Team, task: &Task<T>) {
    // SAFETY: the caller's promise; the parts share no element of C.
    let run_alone = |member, part: &Task<T>| unsafe { blocks::run(member, part) };
    let (work, count) = (task.work(), task.c.count);
    let members = team.worth(work);
    if members == 1 {
        return run_alone(team, task);
    }
    let each = if task.triangle.is_some() { MAX_BLOCKS_EACH } else { work / members / BLOCK_WORK };
    if count >= members * MAX_BLOCKS_EACH {
        let tasks = Tasks::new(count, 1, work);
        return team.for_each(tasks.count, work, &|member, index| {
            run_alone(member, &task.matrices(tasks.items(index)))
        });
    }
    let wanted = members * each.clamp(1, MAX_BLOCKS_EACH);
    let blocks = wanted / num_integer::gcd(wanted, count);
    let (rows, columns) = (task.c.rows, task.c.columns);
    let shape = |bands: usize| {
        let (height, width) = (rows.div_ceil(bands), columns.div_ceil(blocks / bands));
        (bands, height.next_multiple_of(ROW_GRANULE), width.next_multiple_of(TILE_COLUMNS))
    };
    // The squarest blocks pack the least.
    let shapes = (1..=blocks).filter(|&bands| blocks.is_multiple_of(bands)).map(shape);
    let (bands, height, width) = shapes.min_by_key(|(_, height, width)| height + width).expect("1 divides");
    team.for_each(count * blocks, work, &|member, index| {
        let (matrix, top, left) = (index / blocks, index % bands * height, index % blocks / bands * width);
        if top < rows && left < columns {
            let part = task.block(top..rows.min(top + height), left..columns.min(left + width));
            run_alone(member, &part.matrices(matrix..matrix + 1));
        }
    });
}
