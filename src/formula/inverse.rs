//! Undoing a log, root or power on the response.

use super::Named;
use crate::diagnostic::{Result, error};
use crate::syntax::{Frozen, Op};
use crate::table::Table;
use crate::table::history::{History, Version};

/// The inverse of one operation.
struct Undo {
    apply: Box<dyn Fn(f64) -> f64 + Send + Sync>,
    /// Whether the operation only changed the unit.
    is_linear: bool,
    /// Whether it was a logarithm.
    is_exponential: bool,
}

/// The way from a response back to a column.
pub struct Inverse {
    /// The column that it leads back to; if there is no way to go, the response as it is written.
    pub scale: Version,
    steps: Vec<Undo>,
}

impl Inverse {
    /// The response as it is.
    pub fn none(response: &Named, history: &History) -> Inverse {
        let step = response
            .source
            .columns()
            .into_iter()
            .filter_map(|name| history.version(name).step)
            .max();
        Inverse {
            scale: Version {
                name: response.name.clone(),
                step,
            },
            steps: Vec::new(),
        }
    }

    /// Goes on back through each `derive` that was a log, root or power of one column.
    pub fn of(response: &Named, history: &History) -> Result<Inverse> {
        let refusal = |code: &str| error!(cannot_undone, code);
        let (mut steps, column) = peel(&response.source).ok_or_else(|| refusal(&response.name))?;
        let mut scale = history.version(&column);
        // A change of unit is undone only on the way to a log, root or power.
        let mut reached = scale.clone();
        let mut pending = Vec::new();
        while let Some(step) = reached.step.map(|at| history.step(at))
            && let Some(rule) = &step.rule
        {
            let Some(((more, _), input)) = peel(rule).zip(step.needs().next()) else {
                if steps.is_empty() && peel_one(rule).is_some_and(|(undo, _)| !undo.is_linear) {
                    return Err(refusal(&step.code));
                }
                break;
            };
            pending.extend(more);
            reached = input.clone();
            if pending.iter().any(|undo| !undo.is_linear) {
                steps.append(&mut pending);
                scale = reached.clone();
            }
        }
        Ok(Inverse { scale, steps })
    }

    pub fn apply(&self, value: f64) -> f64 {
        if value.is_nan() {
            value
        } else {
            self.steps
                .iter()
                .fold(value, |value, undo| (undo.apply)(value))
        }
    }

    /// The ends of `centre ± reach`, ascending. One that is past a pole, as 0 is for 1/y, is
    /// infinite.
    pub fn interval(&self, centre: f64, reach: f64) -> (f64, f64) {
        if self.is_identity() {
            return (centre - reach, centre + reach);
        }
        let middle = self.apply(centre);
        let [a, b] = [-reach, reach].map(|step| {
            let heading = self.apply(centre + 1e-6 * step) - middle;
            let end = self.apply(centre + step);
            if heading * (end - middle) < 0.0 {
                f64::INFINITY.copysign(heading)
            } else {
                end
            }
        });
        if b < a { (b, a) } else { (a, b) }
    }

    /// Whether it undoes one logarithm, and otherwise only changes of unit.
    pub fn is_exponential(&self) -> bool {
        let mut curved = self.steps.iter().filter(|undo| !undo.is_linear);
        curved.next().is_some_and(|undo| undo.is_exponential) && curved.next().is_none()
    }

    pub fn is_identity(&self) -> bool {
        self.steps.is_empty()
    }
}

/// What undoes each operation, the outermost first, and the column under them all.
fn peel(source: &Frozen) -> Option<(Vec<Undo>, String)> {
    let mut steps = Vec::new();
    let mut source = source.clone();
    while steps.len() <= crate::limits::NESTING {
        if let Frozen::Column(name) = source {
            return Some((steps, name));
        }
        let (undo, inner) = peel_one(&source)?;
        steps.push(undo);
        source = inner;
    }
    None
}

fn peel_one(source: &Frozen) -> Option<(Undo, Frozen)> {
    let constant = |frozen: &Frozen| frozen.evaluate(&Table::default()).ok()?.as_number();
    match source {
        Frozen::Prefix(Op::Minus, inner) => Some((linear(|v| -v), Frozen::clone(inner))),
        Frozen::Call(name, arguments) => {
            let undo = match (name.as_str(), arguments.get(1).and_then(Option::as_ref)) {
                ("log", None) => exponential(f64::exp),
                ("log", Some(base)) => {
                    constant(base).map(|base| exponential(move |v| base.powf(v)))?
                }
                ("log2", _) => exponential(f64::exp2),
                ("log10", _) => exponential(|v| 10f64.powf(v)),
                ("exp", _) => curved(f64::ln),
                ("sqrt", _) => undo(Op::Power, 0.5, true)?,
                _ => return None,
            };
            Some((undo, arguments.first()?.clone()?))
        }
        Frozen::Chain(first, rest) => {
            let ((op, right), earlier) = rest.split_last()?;
            let left = if earlier.is_empty() {
                Frozen::clone(first)
            } else {
                Frozen::Chain(first.clone(), earlier.to_vec())
            };
            match constant(right) {
                Some(c) => Some((undo(*op, c, true)?, left)),
                None => Some((undo(*op, constant(&left)?, false)?, right.clone())),
            }
        }
        _ => None,
    }
}

fn linear(apply: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Undo {
    Undo {
        apply: Box::new(apply),
        is_linear: true,
        is_exponential: false,
    }
}

fn exponential(apply: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Undo {
    Undo {
        is_exponential: true,
        ..curved(apply)
    }
}

fn curved(apply: impl Fn(f64) -> f64 + Send + Sync + 'static) -> Undo {
    Undo {
        apply: Box::new(apply),
        is_linear: false,
        is_exponential: false,
    }
}

/// The inverse of `v op c`, or else of `c op v`. A root can't be negative, so such a value counts
/// as zero.
fn undo(op: Op, c: f64, is_constant_last: bool) -> Option<Undo> {
    Some(match (op, is_constant_last) {
        (Op::Plus, _) => linear(move |v| v - c),
        (Op::Minus, true) => linear(move |v| v + c),
        (Op::Minus, false) => linear(move |v| c - v),
        (Op::Times, _) => linear(move |v| v / c),
        (Op::Divide, true) => linear(move |v| v * c),
        (Op::Divide, false) => curved(move |v| c / v),
        (Op::Power, true) if c.abs() % 2.0 == 1.0 => {
            curved(move |v| v.abs().powf(1.0 / c).copysign(v))
        }
        (Op::Power, true) => curved(move |v| v.max(0.0).powf(1.0 / c)),
        (Op::Power, false) => curved(move |v| v.log(c)),
        _ => return None,
    })
}
