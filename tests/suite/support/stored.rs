//! A batch as a caller would store it. Whatever is not an element must keep its bits.

use super::array::blank;
use super::matrix::{Matrix, ZERO};
use super::*;
use qlin_layout::*;
use qlin_uplo::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spacing {
    Dense,
    /// Gaps after each line and each matrix, from an address that is barely aligned.
    Padded,
    /// Blocks of one large matrix: every matrix's first line, then every second line.
    Interleaved,
}

impl Spacing {
    pub const ALL: [Self; 3] = [Self::Dense, Self::Padded, Self::Interleaved];
}

#[derive(Clone, Copy, Debug)]
pub struct Storage {
    pub layout: qlin_layout,
    pub spacing: Spacing,
    pub memory: Memory,
    /// The only triangle that is stored.
    pub triangle: Option<qlin_uplo>,
}

pub struct Stored<'q, T> {
    array: Array<'q, T>,
    shape: (usize, usize),
    storage: Storage,
    count: usize,
    pub ld: i64,
    pub stride: i64,
}

impl<'q, T: Copy> Stored<'q, T> {
    pub fn from_fn(
        queue: &'q Queue,
        storage: Storage,
        shape: (usize, usize),
        count: usize,
        value: impl Fn(usize, usize, usize) -> T,
    ) -> Self {
        let (line_len, lines) = if storage.layout == QLIN_COL_MAJOR { shape } else { (shape.1, shape.0) };
        let (ld, stride) = match storage.spacing {
            Spacing::Dense => (line_len, line_len * lines),
            Spacing::Padded => (line_len + 3, (line_len + 3) * lines + 2),
            Spacing::Interleaved => (line_len * count, line_len),
        };
        let mut image = vec![blank(); (count - 1) * stride + lines.saturating_sub(1) * ld + line_len];
        for_each_element(storage, shape, count, (ld, stride), |matrix, i, j, at| {
            image[at] = value(matrix, i, j)
        });
        let array =
            Array::shifted(queue, storage.memory, &image, usize::from(storage.spacing == Spacing::Padded));
        Self { array, shape, storage, count, ld: ld as i64, stride: stride as i64 }
    }

    pub fn ptr(&self) -> *mut T {
        self.array.ptr()
    }

    #[track_caller]
    fn read_with(&self, mut take: impl FnMut(usize, usize, usize, T)) {
        let (mut image, steps) = (self.array.read(), (self.ld as usize, self.stride as usize));
        for_each_element(self.storage, self.shape, self.count, steps, |matrix, i, j, at| {
            take(matrix, i, j, std::mem::replace(&mut image[at], blank()));
        });
        let bytes = unsafe { std::slice::from_raw_parts(image.as_ptr().cast::<u8>(), size_of_val(&*image)) };
        assert!(bytes.iter().all(|&byte| byte == 0xff), "padding was written: {:?}", self.storage);
    }
}

fn for_each_element(
    storage: Storage,
    (rows, columns): (usize, usize),
    count: usize,
    (ld, stride): (usize, usize),
    mut visit: impl FnMut(usize, usize, usize, usize),
) {
    let (row_step, column_step) = if storage.layout == QLIN_COL_MAJOR { (1, ld) } else { (ld, 1) };
    for matrix in 0..count {
        for j in 0..columns {
            let stored_rows = match storage.triangle {
                None => 0..rows,
                Some(QLIN_LOWER) => j..rows,
                Some(QLIN_UPPER) => 0..j + 1,
            };
            stored_rows.for_each(|i| visit(matrix, i, j, matrix * stride + i * row_step + j * column_step));
        }
    }
}

impl<'q, T: Number> Stored<'q, T> {
    pub fn new(queue: &'q Queue, storage: Storage, matrices: &[Matrix]) -> Self {
        let shape = (matrices[0].rows, matrices[0].columns);
        Self::from_fn(queue, storage, shape, matrices.len(), |matrix, i, j| narrow(matrices[matrix][(i, j)]))
    }

    /// A triangle that is not stored reads as zeros.
    #[track_caller]
    pub fn read(&self) -> Vec<Matrix> {
        let mut matrices = vec![Matrix::from_fn(self.shape.0, self.shape.1, |_, _| ZERO); self.count];
        self.read_with(|matrix, i, j, value| matrices[matrix][(i, j)] = value.wide());
        matrices
    }
}

impl Stored<'_, i64> {
    #[track_caller]
    pub fn read_pivots(&self) -> Vec<Vec<i64>> {
        let mut pivots = vec![Vec::new(); self.count];
        self.read_with(|matrix, _, _, pivot| pivots[matrix].push(pivot));
        pivots
    }
}
