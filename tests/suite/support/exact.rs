/// A sum in about twice the precision of a double, and the sum of its terms' magnitudes.
#[derive(Clone, Copy, Default)]
pub struct ExactSum {
    high: f64,
    low: f64,
    pub magnitude: f64,
}

impl ExactSum {
    pub fn add(&mut self, term: f64) {
        let sum = self.high + term;
        let term_part = sum - self.high;
        self.low += (self.high - (sum - term_part)) + (term - term_part);
        self.high = sum;
        self.magnitude += term.abs();
    }

    pub fn add_product(&mut self, a: f64, b: f64) {
        self.add(a * b);
        self.low += a.mul_add(b, -(a * b));
    }

    pub fn value(self) -> f64 {
        self.high + self.low
    }

    /// Whether `found` is as close as a tree of `terms` additions, rounded to `epsilon`, should be.
    pub fn admits(self, found: f64, terms: usize, epsilon: f64) -> bool {
        let roundings = 2.0 + (terms.max(1) as f64).log2() / 2.0;
        ((found - self.high) - self.low).abs() <= roundings * epsilon * self.magnitude
    }
}
