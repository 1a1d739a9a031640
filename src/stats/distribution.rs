//! Tails and quantiles of F, t, χ² and the normal.
//!
//! All four are read off the F distribution, of which χ² is a limit. Its tails are kept as
//! logarithms, so that p-values which underflow still rank, and quantiles come from a bracketing
//! root finder on those tails.

use statrs::function::erf::erfc_inv;
use statrs::function::gamma::{checked_gamma_lr, checked_gamma_ur, ln_gamma};

/// Denominator degrees of freedom from which F is χ² over its own, to about nine digits.
const AS_GOOD_AS_INFINITE: f64 = 1e10;

/// The F distribution, with its numerator's and its denominator's degrees of freedom.
#[derive(Clone, Copy, Debug)]
pub struct Fisher(pub f64, pub f64);

/// The logarithms of P(F ≤ x) and P(F > x).
struct LnTails {
    below: f64,
    above: f64,
}

impl Fisher {
    fn ln_tails(self, x: f64) -> LnTails {
        let Fisher(df1, df2) = self;
        let odds = df1 * x / df2;
        let (below, above) = match () {
            _ if x.is_nan() || !(df1 > 0.0 && df1 < AS_GOOD_AS_INFINITE && df2 > 0.0) => {
                (f64::NAN, f64::NAN)
            }
            _ if x <= 0.0 => (f64::NEG_INFINITY, 0.0),
            _ if (df1 * x).is_infinite() => (0.0, f64::NEG_INFINITY),
            _ if df2 >= AS_GOOD_AS_INFINITE => {
                let tail = |share: Result<f64, _>| share.map_or(f64::NAN, f64::ln);
                (
                    tail(checked_gamma_lr(df1 / 2.0, df1 * x / 2.0)),
                    tail(checked_gamma_ur(df1 / 2.0, df1 * x / 2.0)),
                )
            }
            _ if odds < (df1 + 2.0) / (df2 + 2.0) => {
                let lower = ln_beta_tail(df1 / 2.0, df2 / 2.0, odds);
                (lower, (-lower.exp()).ln_1p())
            }
            _ => {
                let upper = ln_beta_tail(df2 / 2.0, df1 / 2.0, 1.0 / odds);
                ((-upper.exp()).ln_1p(), upper)
            }
        };
        LnTails { below, above }
    }

    /// ln P(F > x)
    pub fn ln_p(self, x: f64) -> f64 {
        self.ln_tails(x).above
    }

    /// P(F > x)
    pub fn p(self, x: f64) -> f64 {
        self.ln_p(x).exp()
    }

    /// P(F ≤ x)
    pub fn cdf(self, x: f64) -> f64 {
        self.ln_tails(x).below.exp()
    }

    /// The x with P(F > x) = `alpha`.
    pub fn critical(self, alpha: f64) -> f64 {
        self.invert(1.0 - alpha, alpha)
    }

    /// The x with P(F ≤ x) = `share`.
    pub fn quantile(self, share: f64) -> f64 {
        self.invert(share, 1.0 - share)
    }

    fn invert(self, below: f64, above: f64) -> f64 {
        match () {
            _ if !(below >= 0.0 && above >= 0.0) || self.ln_p(1.0).is_nan() => f64::NAN,
            _ if below == 0.0 => 0.0,
            _ if above == 0.0 => f64::INFINITY,
            _ if below < above => {
                rising_root(|ln_x| self.ln_tails(ln_x.exp()).below - below.ln()).exp()
            }
            _ => rising_root(|ln_x| above.ln() - self.ln_p(ln_x.exp())).exp(),
        }
    }
}

/// Student's t. With infinite degrees of freedom it is the normal.
#[derive(Clone, Copy, Debug)]
pub struct Student(pub f64);

impl Student {
    /// P(|T| > |t|)
    pub fn p(self, t: f64) -> f64 {
        Fisher(1.0, self.0).p(t * t)
    }

    pub fn cdf(self, t: f64) -> f64 {
        if t < 0.0 {
            self.p(t) / 2.0
        } else {
            1.0 - self.p(t) / 2.0
        }
    }

    /// The t with P(|T| < t) = `level`.
    pub fn critical(self, level: f64) -> f64 {
        Fisher(1.0, self.0).quantile(level).sqrt()
    }

    pub fn quantile(self, share: f64) -> f64 {
        Fisher(1.0, self.0)
            .critical(2.0 * share.min(1.0 - share))
            .sqrt()
            .copysign(share - 0.5)
    }
}

/// The standard normal distribution.
pub const NORMAL: Student = Student(f64::INFINITY);

/// χ² over its degrees of freedom.
pub fn scaled_chi_square(df: f64) -> Fisher {
    Fisher(df, f64::INFINITY)
}

/// Where a normal sample's value of this rank, from 0, is expected (Blom, 1958).
pub fn normal_score(rank: usize, count: usize) -> f64 {
    -std::f64::consts::SQRT_2 * erfc_inv(2.0 * (rank as f64 + 0.625) / (count as f64 + 0.25))
}

/// The logarithm of the binomial coefficient.
pub fn ln_choose(total: f64, count: f64) -> f64 {
    ln_gamma(total + 1.0) - ln_gamma(count + 1.0) - ln_gamma(total - count + 1.0)
}

/// ln B(a, b). Stirling's series cancels the large terms on paper, where ln Γ would cancel them in
/// rounding.
fn ln_beta(a: f64, b: f64) -> f64 {
    let small = a.min(b);
    let large = a.max(b);
    if large < 100.0 {
        return ln_gamma(a) + ln_gamma(b) - ln_gamma(a + b);
    }
    let series = |x: f64| (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / (1260.0 * x * x)) / (x * x)) / x;
    let rise = (large - 0.5) * (small / large).ln_1p() + small * (large + small).ln() - small;
    ln_gamma(small) - rise + series(large) - series(large + small)
}

/// ln Iₓ(a, b) at x = odds/(1 + odds), for x below the mean, by its continued fraction (Lentz's
/// method).
fn ln_beta_tail(a: f64, b: f64, odds: f64) -> f64 {
    let x = odds / (1.0 + odds);
    let mut fraction = 1.0;
    let mut upper = 1.0;
    let mut lower = 0.0;
    let nonzero = |value: f64| if value == 0.0 { 1e-300 } else { value };
    for depth in 0..100_000 {
        let m = f64::from(depth);
        let odd = -(a + m) * (a + b + m) * x / ((a + 2.0 * m) * (a + 2.0 * m + 1.0));
        let even = (m + 1.0) * (b - m - 1.0) * x / ((a + 2.0 * m + 1.0) * (a + 2.0 * m + 2.0));
        let before: f64 = fraction;
        for term in [odd, even] {
            lower = 1.0 / nonzero(1.0 + term * lower);
            upper = nonzero(1.0 + term / upper);
            fraction *= upper * lower;
        }
        if (fraction - before).abs() <= 4e-16 * before.abs() {
            break;
        }
    }
    -a * (1.0 / odds).ln_1p() - b * odds.ln_1p() - ln_beta(a, b) - (a * fraction).ln()
}

fn rising_root(gap: impl Fn(f64) -> f64) -> f64 {
    let mut inner = 0.0;
    let mut outer = if gap(0.0) > 0.0 { -1.0 } else { 1.0 };
    while gap(outer) * outer < 0.0 && outer.abs() < 1000.0 {
        (inner, outer) = (outer, 2.0 * outer);
    }
    root_between(gap, inner, outer, 1e-15)
}

/// A zero of `gap` between two points where its signs differ: false position, Illinois variant.
pub fn root_between(gap: impl Fn(f64) -> f64, mut old: f64, mut new: f64, tolerance: f64) -> f64 {
    let mut at_old = gap(old);
    let mut at_new = gap(new);
    for _ in 0..200 {
        if at_new == 0.0 || (new - old).abs() <= tolerance * new.abs().max(1.0) {
            break;
        }
        let secant = new - at_new * (new - old) / (at_new - at_old);
        let next = if (at_new - at_old).is_finite() && secant.is_finite() {
            secant
        } else {
            (old + new) / 2.0
        };
        let at_next = gap(next);
        (old, at_old) = if (at_next > 0.0) == (at_new > 0.0) {
            (old, at_old / 2.0)
        } else {
            (new, at_new)
        };
        (new, at_new) = (next, at_next);
    }
    new
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{ContinuousCDF, FisherSnedecor};

    use super::*;

    #[test]
    fn tails_agree_with_statrs_and_quantiles_invert_them() {
        for (df1, df2) in [
            (1.0, 1.0),
            (1.0, 12.0),
            (3.0, 461.0),
            (50.0, 1e5),
            (400.0, 7.0),
            (900.0, 2000.0),
        ] {
            for x in [0.01, 0.9, 1.1, 3.0] {
                let ours = Fisher(df1, df2).p(x);
                let theirs = FisherSnedecor::new(df1, df2).unwrap().sf(x);
                assert!(
                    (ours / theirs - 1.0).abs() < 1e-8,
                    "F({df1}, {df2}) at {x}: {ours} against {theirs}"
                );
            }
            for alpha in [1e-12, 0.05, 0.5, 0.999] {
                assert!(
                    (Fisher(df1, df2).p(Fisher(df1, df2).critical(alpha)) / alpha - 1.0).abs()
                        < 1e-9
                );
            }
        }
    }

    #[test]
    fn t_quantiles_follow_their_expansion_at_huge_degrees_of_freedom() {
        let z = 1.959_963_984_540_054;
        for df in [1e6, 1e8, 1e12, f64::INFINITY] {
            assert!(
                (Student(df).quantile(0.975) - (z + (z * z * z + z) / (4.0 * df))).abs() < 1e-8,
                "{df}"
            );
        }
    }

    #[test]
    fn underflowing_p_values_keep_their_logarithm() {
        // With 2 numerator degrees of freedom, the tail is (1 + 2x/ν)^(−ν/2).
        assert!((Fisher(2.0, 1e4).ln_p(1e5) / (-5e3 * 21f64.ln()) - 1.0).abs() < 1e-12);
    }
}
