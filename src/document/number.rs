//! How much of a result is shown, and to how many digits.

use super::Cell;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Significant digits.
    pub digits: usize,
    /// The most rows that a table shows.
    pub rows: usize,
    /// Whether results bring the charts that suit them.
    pub charts: bool,
}

impl Style {
    pub fn terminal(digits: usize) -> Self {
        Self {
            digits,
            rows: 64,
            charts: false,
        }
    }

    pub fn report(digits: usize) -> Self {
        Self {
            digits,
            rows: 500,
            charts: true,
        }
    }

    /// With no table cut short.
    pub fn whole() -> Self {
        Self {
            rows: usize::MAX,
            ..Self::terminal(4)
        }
    }

    /// To `digits` significant digits, but with no whole digit dropped.
    pub fn text(&self, value: f64) -> String {
        self.with_decimals_from(-4, value)
    }

    /// As `text`, but slower to take an exponent, which journals avoid.
    pub fn decimal(&self, value: f64) -> String {
        self.with_decimals_from(-8, value)
    }

    fn with_decimals_from(&self, least_exponent: i32, value: f64) -> String {
        if !value.is_finite() || value == 0.0 {
            return if value.is_nan() {
                "NA".into()
            } else {
                format!("{}", value + 0.0).replace("inf", "Inf")
            };
        }
        let scientific = format!("{value:.*e}", self.digits - 1);
        match scientific
            .rsplit('e')
            .next()
            .and_then(|exponent| exponent.parse::<i32>().ok())
        {
            Some(exponent) if (least_exponent..12).contains(&exponent) => format!(
                "{value:.*}",
                (self.digits as i32 - 1 - exponent).max(0) as usize
            ),
            _ => scientific,
        }
    }

    /// As `text`, without trailing zeros: for values that the user gave or will read in a sentence.
    pub fn short(&self, value: f64) -> String {
        let text = self.text(value);
        let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
        format!(
            "{}{exponent}",
            if digits.contains('.') {
                digits.trim_end_matches('0').trim_end_matches('.')
            } else {
                digits
            }
        )
    }

    pub fn number(&self, value: f64) -> Cell {
        Cell {
            text: self.text(value),
            number: Some(value),
        }
    }

    /// A value of the user's data, which is shown whole unless it is long.
    pub fn datum(&self, value: f64) -> Cell {
        let whole = Style {
            digits: 15,
            ..*self
        }
        .short(value);
        let is_short = whole.trim_start_matches(['-', '0', '.']).len() <= self.digits + 4;
        Cell {
            text: if is_short { whole } else { self.text(value) },
            number: Some(value),
        }
    }

    /// To one decimal fewer than `digits`: for criteria, whose differences matter, and for shares.
    pub fn fixed(&self, value: f64) -> Cell {
        match value.abs() < 1e12 {
            true => {
                let text = format!("{value:.*}", self.digits - 1);
                let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
                Cell {
                    text: if is_zero { text.replace('-', "") } else { text },
                    number: Some(value),
                }
            }
            false => self.number(value),
        }
    }

    pub fn p(&self, p: f64) -> Cell {
        let text = match p {
            ..1e-300 => "<1e-300".to_string(),
            _ if p < 0.1f64.powi(self.digits.min(4) as i32) => {
                format!("{p:.*e}", self.digits.saturating_sub(3))
            }
            _ if p.is_nan() => "NA".to_string(),
            _ => format!("{p:.*}", self.digits),
        };
        Cell {
            text,
            number: Some(p),
        }
    }

    /// "p = 0.0312", "p < 1e-300".
    pub fn p_phrase(&self, p: f64) -> String {
        format!("p = {}", self.p(p).text).replace("= <", "< ")
    }

    pub fn percent(&self, share: f64) -> String {
        format!("{}%", Style { digits: 6, ..*self }.short(100.0 * share))
    }
}
