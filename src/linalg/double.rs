//! Double-double arithmetic (Dekker, 1971): a number as the unrounded sum of two doubles, good to
//! 31 digits.

use std::ops::{Add, Div, Mul, Neg, Range, Sub};

use super::vectorised;

/// What an algorithm needs in order to run in either precision.
pub trait Real:
    Copy
    + Send
    + Sync
    + From<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    fn rounded(self) -> f64;
}

impl Real for f64 {
    fn rounded(self) -> f64 {
        self
    }
}

impl Real for Double {
    fn rounded(self) -> f64 {
        self.high
    }
}

/// The unrounded sum of a double and a much smaller one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Double {
    pub high: f64,
    pub low: f64,
}

impl Double {
    #[inline(always)]
    fn exact_sum(a: f64, b: f64) -> Self {
        let high = a + b;
        let from_b = high - a;
        Self {
            high,
            low: (a - (high - from_b)) + (b - from_b),
        }
    }

    /// Needs |high| ≥ |low|.
    #[inline(always)]
    fn normalised(high: f64, low: f64) -> Self {
        let sum = high + low;
        Self {
            high: sum,
            low: low - (sum - high),
        }
    }

    #[inline(always)]
    fn loose_product(self, other: Self) -> Self {
        let high = self.high * other.high;
        Self {
            high,
            low: self.low.mul_add(
                other.high,
                self.high
                    .mul_add(other.low, self.high.mul_add(other.high, -high)),
            ),
        }
    }

    #[inline(always)]
    pub fn sqrt(self) -> Self {
        let root = self.high.sqrt();
        Self::normalised(
            root,
            (root.mul_add(-root, self.high) + self.low) / (2.0 * root),
        )
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Add for Double {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let highs = Self::exact_sum(self.high, other.high);
        let lows = Self::exact_sum(self.low, other.low);
        let sum = Self::normalised(highs.high, highs.low + lows.high);
        Self::normalised(sum.high, sum.low + lows.low)
    }
}

impl Neg for Double {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self {
            high: -self.high,
            low: -self.low,
        }
    }
}

impl Sub for Double {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Double {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let product = self.loose_product(other);
        Self::normalised(product.high, product.low)
    }
}

impl Div for Double {
    type Output = Self;
    #[inline(always)]
    fn div(self, other: Self) -> Self {
        let first = self.high / other.high;
        Self::normalised(first, (self - other * first.into()).high / other.high)
    }
}

/// A vector of double-doubles, its two halves apart so that loops over it vectorise.
#[derive(Clone, Default)]
pub struct Doubles {
    high: Vec<f64>,
    low: Vec<f64>,
}

impl Doubles {
    pub fn filled(length: usize, value: f64) -> Self {
        Self {
            high: vec![value; length],
            low: vec![0.0; length],
        }
    }

    /// The nearest double to each.
    pub fn rounded(&self) -> &[f64] {
        &self.high
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Double {
        Double {
            high: self.high[at],
            low: self.low[at],
        }
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, value: Double) {
        self.high[at] = value.high;
        self.low[at] = value.low;
    }

    pub fn push(&mut self, value: Double) {
        self.high.push(value.high);
        self.low.push(value.low);
    }

    /// Replaces each entry by `combine` of it and the matching entry of `other`.
    pub fn update(&mut self, other: &Doubles, combine: impl Fn(Double, Double) -> Double) {
        vectorised!(for ((high, low), (&other_high, &other_low)) in self
            .high
            .iter_mut()
            .zip(&mut self.low)
            .zip(other.high.iter().zip(&other.low))
        {
            Double {
                high: *high,
                low: *low,
            } = combine(
                Double {
                    high: *high,
                    low: *low,
                },
                Double {
                    high: other_high,
                    low: other_low,
                },
            );
        })
    }

    /// The inner product over a range of places.
    pub fn dot(&self, other: &Doubles, range: Range<usize>) -> Double {
        const LANES: usize = 8;
        let [a, a_low, b, b_low] = [&self.high, &self.low, &other.high, &other.low]
            .map(|half| half[range.clone()].as_chunks::<LANES>().0);
        vectorised!({
            let mut highs = [0.0; LANES];
            let mut lows = [0.0; LANES];
            for ((a, a_low), (b, b_low)) in a.iter().zip(a_low).zip(b.iter().zip(b_low)) {
                for lane in 0..LANES {
                    let term = Double {
                        high: a[lane],
                        low: a_low[lane],
                    }
                    .loose_product(Double {
                        high: b[lane],
                        low: b_low[lane],
                    });
                    let sum = Double::exact_sum(highs[lane], term.high);
                    highs[lane] = sum.high;
                    lows[lane] += sum.low + term.low;
                }
            }
            let (highs, lows) = std::hint::black_box((highs, lows));
            let mut total = Double::default();
            for lane in 0..if a.is_empty() { 0 } else { LANES } {
                total = total + Double::exact_sum(highs[lane], lows[lane]);
            }
            for at in range.start + a.len() * LANES..range.end {
                total = total + self.get(at) * other.get(at);
            }
            total
        })
    }
}

impl From<Vec<f64>> for Doubles {
    fn from(high: Vec<f64>) -> Self {
        Self {
            low: vec![0.0; high.len()],
            high,
        }
    }
}
