//! Undoing a log, root or power on the response.

use super::Named;
use crate::diagnostic::{Result, error};
use crate::expr::frozen::Frozen;
use crate::table::Table;

type Step = Box<dyn Fn(f64) -> f64 + Send + Sync>;

#[derive(Default)]
pub struct Inverse {
    /// The column that it leads back to.
    pub column: String,
    steps: Vec<Step>,
}

impl Inverse {
    pub fn of(response: &Named) -> Result<Inverse> {
        let mut inverse = Inverse::default();
        inverse.peel(&response.source).map(|()| inverse).ok_or_else(|| {
            error!("`{}` can't be undone", response.name; "`scale=original` undoes logs, roots, powers and arithmetic with constants, on one column")
        })
    }

    pub fn apply(&self, value: f64) -> f64 {
        if value.is_nan() { value } else { self.steps.iter().fold(value, |value, step| step(value)) }
    }

    /// The ends of `centre ± reach`, ascending. One that is past a pole, as 0 is for 1/y, is infinite.
    pub fn interval(&self, centre: f64, reach: f64) -> (f64, f64) {
        if self.is_identity() {
            return (centre - reach, centre + reach);
        }
        let middle = self.apply(centre);
        let [a, b] = [-reach, reach].map(|step| {
            let (heading, end) = (self.apply(centre + 1e-6 * step) - middle, self.apply(centre + step));
            if heading * (end - middle) < 0.0 { f64::INFINITY.copysign(heading) } else { end }
        });
        if b < a { (b, a) } else { (a, b) }
    }

    pub fn is_identity(&self) -> bool {
        self.steps.is_empty()
    }

    fn peel(&mut self, source: &Frozen) -> Option<()> {
        let constant = |frozen: &Frozen| frozen.evaluate(&Table::default()).ok()?.as_number();
        let (step, inner): (Step, Frozen) = match source {
            Frozen::Column(name) => {
                self.column = name.clone();
                return Some(());
            }
            Frozen::Prefix(op, inner) if op == "-" => (Box::new(|v| -v), Frozen::clone(inner)),
            Frozen::Call(name, arguments) => {
                let step: Step = match (name.as_str(), arguments.get(1).and_then(Option::as_ref)) {
                    ("log", None) => Box::new(f64::exp),
                    ("log", Some(base)) => constant(base).map(|base| Box::new(move |v| base.powf(v)))?,
                    ("log2", _) => Box::new(f64::exp2),
                    ("log10", _) => Box::new(|v| 10f64.powf(v)),
                    ("exp", _) => Box::new(f64::ln),
                    ("sqrt", _) => undo("^", 0.5, true)?,
                    _ => return None,
                };
                (step, arguments.first()?.clone()?)
            }
            Frozen::Chain(first, rest) => {
                let ((op, right), earlier) = rest.split_last()?;
                let left = if earlier.is_empty() {
                    Frozen::clone(first)
                } else {
                    Frozen::Chain(first.clone(), earlier.to_vec())
                };
                match constant(right) {
                    Some(c) => (undo(op, c, true)?, left),
                    None => (undo(op, constant(&left)?, false)?, right.clone()),
                }
            }
            _ => return None,
        };
        self.steps.push(step);
        (self.steps.len() <= crate::limits::NESTING).then(|| self.peel(&inner))?
    }
}

/// The inverse of `v op c`, or else of `c op v`. A root can't be negative, so such a value counts as zero.
fn undo(op: &str, c: f64, is_constant_last: bool) -> Option<Step> {
    Some(match (op, is_constant_last) {
        ("+", _) => Box::new(move |v| v - c),
        ("-", true) => Box::new(move |v| v + c),
        ("-", false) => Box::new(move |v| c - v),
        ("*", _) => Box::new(move |v| v / c),
        ("/", true) => Box::new(move |v| v * c),
        ("/", false) => Box::new(move |v| c / v),
        ("^", true) if c.abs() % 2.0 == 1.0 => Box::new(move |v: f64| v.abs().powf(1.0 / c).copysign(v)),
        ("^", true) => Box::new(move |v: f64| v.max(0.0).powf(1.0 / c)),
        ("^", false) => Box::new(move |v: f64| v.log(c)),
        _ => return None,
    })
}
