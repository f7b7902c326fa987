//! Matrix products in high precision, and how far from them rounding may take a result.

use super::*;

#[derive(Clone, Copy, Default)]
struct ComplexSum([ExactSum; 2]);

impl ComplexSum {
    fn add_product<T: Number>(&mut self, a: C64, b: C64) {
        let [re, im] = &mut self.0;
        re.add_product(a.re, b.re);
        if T::PARTS == 2 {
            re.add_product(-a.im, b.im);
            im.add_product(a.re, b.im);
            im.add_product(a.im, b.re);
        }
    }

    fn value(self) -> C64 {
        C64::new(self.0[0].value(), self.0[1].value())
    }

    fn magnitude(self) -> f64 {
        self.0[0].magnitude + self.0[1].magnitude
    }
}

pub struct ExactProduct {
    rows: usize,
    depth: usize,
    /// Column by column.
    sums: Vec<ComplexSum>,
}

impl ExactProduct {
    pub fn new<T: Number>(a: &Matrix, b: &Matrix) -> Self {
        let mut sums = vec![ComplexSum::default(); a.rows * b.columns];
        for (j, sums) in sums.chunks_mut(a.rows.max(1)).enumerate() {
            for (k, column) in a.values.chunks(a.rows).enumerate() {
                let factor = b[(k, j)];
                sums.iter_mut().zip(column).for_each(|(sum, &value)| sum.add_product::<T>(value, factor));
            }
        }
        Self { rows: a.rows, depth: a.columns, sums }
    }

    /// Whether `found` is alpha (A B)[i, j] + beta `old`. Rounding errors grow as the root of their
    /// number, and each is in proportion to the sum of the terms' magnitudes. With beta = 0, `old`
    /// does not count.
    pub fn admits<T: Number>(
        &self,
        (i, j): (usize, usize),
        alpha: C64,
        beta: C64,
        old: C64,
        found: C64,
    ) -> bool {
        let (product, old) = (self.sums[i + j * self.rows], if beta == ZERO { ZERO } else { old });
        let mut error = ComplexSum::default();
        for (coefficient, value) in [(alpha, product.value()), (beta, old), (-ONE, found)] {
            error.add_product::<C64>(coefficient, value);
        }
        let magnitude = alpha.l1_norm() * product.magnitude() + beta.l1_norm() * old.l1_norm();
        error.value().l1_norm() <= (8.0 + 2.0 * (self.depth as f64).sqrt()) * T::EPSILON * magnitude
    }
}
