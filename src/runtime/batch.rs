//! A batch of matrices as transfers and kernels see it: in bytes, with what a call does to it.

use super::{Location, Matrices, Rows, threads};
use std::ops::Range;

/// The most that one thread copies before it looks for more work.
const COPY_TASK_BYTES: usize = 128 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Update,
    /// The matrices are square, and nothing above their diagonals may be written.
    UpdateLower,
}

#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// The first matrix's.
    pub lines: Rows,
    pub stride: usize,
    pub count: usize,
    pub element_bytes: usize,
    pub is_row_major: bool,
    pub access: Access,
}

impl Batch {
    pub fn new<T: Copy>(matrices: Matrices<T>, access: Access) -> Self {
        let Matrices { stride, count, is_row_major, .. } = matrices;
        let stride = if count > 1 { stride * size_of::<T>() } else { 0 };
        Self { lines: matrices.lines(0), stride, count, element_bytes: size_of::<T>(), is_row_major, access }
    }

    pub fn is_on_host(self) -> bool {
        self.lines.is_on_host()
    }

    pub fn is_read(self) -> bool {
        self.access != Access::Write
    }

    pub fn is_written(self) -> bool {
        self.access != Access::Read
    }

    /// Rows, then columns.
    pub fn shape(self) -> (usize, usize) {
        let (lines, length) = (self.lines.count, self.lines.width / self.element_bytes);
        if self.is_row_major { (lines, length) } else { (length, lines) }
    }

    pub fn transposed(self) -> Self {
        Self { is_row_major: !self.is_row_major, ..self }
    }

    pub fn matrix(self, index: usize) -> Rows {
        Rows { start: self.lines.start.add(index * self.stride), ..self.lines }
    }

    pub fn slice(self, matrices: Range<usize>) -> Self {
        Self { lines: self.matrix(matrices.start), count: matrices.len(), ..self }
    }

    /// The same shape without gaps, elsewhere.
    pub fn packed_at(self, start: Location) -> Self {
        Self { lines: self.lines.packed_at(start), stride: self.lines.bytes(), ..self }
    }

    /// Without the gaps.
    pub fn bytes(self) -> usize {
        self.lines.bytes().saturating_mul(self.count)
    }

    pub fn is_dense(self) -> bool {
        self.lines.is_dense() && (self.count == 1 || self.stride == self.lines.bytes())
    }

    /// Every element in order, if one pitch can say where they are.
    pub fn as_rows(self) -> Option<Rows> {
        let Self { lines, count, stride, .. } = self;
        if count == 1 || stride == lines.count * lines.pitch as usize {
            return Some(Rows { count: count * lines.count, ..lines });
        }
        lines.is_dense().then_some(Rows { width: lines.bytes(), count, pitch: stride as isize, ..lines })
    }

    /// What lies on or below the diagonal in one line of a matrix, or of its copy.
    pub fn lower_part(self, matrix: Rows, line: usize) -> Rows {
        let diagonal = line * self.element_bytes;
        let bytes = if self.is_row_major { 0..diagonal + self.element_bytes } else { diagonal..matrix.width };
        matrix.slice(line..line + 1).columns(bytes)
    }

    /// Copies a host batch to dense host memory, which must be valid and apart from it.
    pub(super) unsafe fn pack(self, packed: Location) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.as_rows() {
                Some(rows) => rows.packed_at(packed).copy_from(rows),
                None => self.for_each_matrix(packed, |own, packed| packed.copy_serially(own)),
            }
        }
    }

    /// The reverse of `pack`, for what may be written.
    pub(super) unsafe fn unpack(self, packed: Location) {
        // SAFETY: the caller's promise.
        unsafe {
            match self.as_rows() {
                _ if self.access == Access::UpdateLower => self.for_each_matrix(packed, |own, packed| {
                    for line in 0..own.count {
                        self.lower_part(own, line).copy_serially(self.lower_part(packed, line));
                    }
                }),
                Some(rows) => rows.copy_from(rows.packed_at(packed)),
                None => self.for_each_matrix(packed, |own, packed| own.copy_serially(packed)),
            }
        }
    }

    fn for_each_matrix(self, packed: Location, copy: impl Fn(Rows, Rows) + Sync) {
        let (packed, share) = (self.packed_at(packed), COPY_TASK_BYTES.div_ceil(self.lines.bytes()));
        threads::for_each(self.count.div_ceil(share), self.bytes(), |task| {
            for index in task * share..self.count.min((task + 1) * share) {
                copy(self.matrix(index), packed.matrix(index));
            }
        });
    }
}
