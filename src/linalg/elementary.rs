//! exp and ln with no branch and no table, so that loops over them vectorise. They use only
//! operations that every processor rounds alike.

use std::f64::consts::{LN_2, LOG2_E, SQRT_2};

/// Adding this rounds to a whole number, and leaves that number in the sum's lowest bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// ln 2 in two parts, the first so short that its multiples are exact.
const LN_2_HIGH: f64 = 0.693_145_751_953_125;
const LN_2_LOW: f64 = 1.428_606_820_309_417_3e-6;

/// 1/2!, 1/3!, …
const EXP_SERIES: [f64; 12] = {
    let mut series = [0.0; 12];
    let mut factorial = 1.0;
    let mut at = 0;
    while at < series.len() {
        factorial *= (at + 2) as f64;
        series[at] = 1.0 / factorial;
        at += 1;
    }
    series
};

/// 1/3, 1/5, …
const ATANH_SERIES: [f64; 12] = {
    let mut series = [0.0; 12];
    let mut at = 0;
    while at < series.len() {
        series[at] = 1.0 / (2 * at + 3) as f64;
        at += 1;
    }
    series
};

/// By Estrin's scheme, whose products don't wait for each other.
#[inline(always)]
fn polynomial(terms: &[f64; 12], x: f64) -> f64 {
    let square = x * x;
    let fourth = square * square;
    let low = (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * square;
    let middle = (terms[4] + terms[5] * x) + (terms[6] + terms[7] * x) * square;
    let high = (terms[8] + terms[9] * x) + (terms[10] + terms[11] * x) * square;
    low + (middle + high * fourth) * fourth
}

/// 2 to a whole power, which has had `ROUNDER` added.
#[inline(always)]
fn power_of_two(rounded: f64) -> f64 {
    f64::from_bits(rounded.to_bits().wrapping_add(1023) << 52)
}

/// eˣ, to an ulp.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let x = if x < -746.0 { -746.0 } else { x };
    let bounded = if x > 710.0 { 710.0 } else { x };
    let power = (bounded * LOG2_E + ROUNDER) - ROUNDER;
    let rest = (bounded - power * LN_2_HIGH) - power * LN_2_LOW;
    let near_one = 1.0 + (rest + rest * rest * polynomial(&EXP_SERIES, rest));
    // In two halves, so that overflow and underflow come out of the product.
    let half = 0.5 * power + ROUNDER;
    near_one * power_of_two(half) * power_of_two(power - (half - ROUNDER) + ROUNDER)
}

/// ln(1 + eˣ), to a few ulps.
#[inline(always)]
pub fn ln_1p_exp(x: f64) -> f64 {
    let small = exp(-x.abs());
    let halvings = if small > SQRT_2 - 1.0 { 1.0 } else { 0.0 };
    let ratio = (small - halvings) / (small + (2.0 + halvings));
    let square = ratio * ratio;
    let atanh = ratio + ratio * square * polynomial(&ATANH_SERIES, square);
    (halvings * LN_2 + 2.0 * atanh) + if x > 0.0 { x } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ulps(a: f64, b: f64) -> u64 {
        a.to_bits().abs_diff(b.to_bits())
    }

    #[test]
    fn agree_with_the_standard_library() {
        let spread = (-40_000..40_000).map(|at| f64::from(at) * 0.019_73);
        for x in spread.flat_map(|x| [x, x / 300.0, x * 1e-12]) {
            assert!(ulps(exp(x), x.exp()) <= 1, "exp({x})");
            let expected = (-x.abs()).exp().ln_1p() + x.max(0.0);
            assert!(ulps(ln_1p_exp(x), expected) <= 4, "ln_1p_exp({x})");
        }
        assert_eq!(exp(0.0), 1.0);
        assert_eq!(exp(f64::NEG_INFINITY), 0.0);
        assert_eq!(exp(f64::INFINITY), f64::INFINITY);
        assert!(exp(f64::NAN).is_nan() && ln_1p_exp(f64::NAN).is_nan());
    }
}
