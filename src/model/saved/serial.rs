//! AR(1) errors, to the file's types and back.

use super::check::{Checked, require};
use super::format::{self, Figure};
use crate::formula::{Clock, Unit};
use crate::model::serial::Autoregression;
use crate::stats::serial::Ar;

const UNITS: [(Unit, &str); 4] = [
    (Unit::Number, "number"),
    (Unit::Day, "day"),
    (Unit::Month, "month"),
    (Unit::Period, "period"),
];

pub fn write(errors: &Autoregression) -> format::Autoregression {
    let clock = |clock: Clock| {
        let (_, unit) = UNITS.iter().find(|(unit, _)| *unit == clock.unit)?;
        Some(format::Clock {
            unit: unit.to_string(),
            step: clock.step,
            last: clock.last,
        })
    };
    format::Autoregression {
        method: errors.ar.name().to_string(),
        rho: errors.rho,
        durbin_watson_before: Figure(errors.durbin_watson_before),
        last_residual: errors.last_residual,
        last_row: errors.last_row.clone(),
        clock: errors.clock.and_then(clock),
    }
}

/// For a line of so many slopes.
pub fn read(errors: format::Autoregression, slopes: usize) -> Checked<Autoregression> {
    require(errors.rho.abs() < 1.0, "rho")?;
    require(errors.last_row.len() == slopes, "last_row")?;
    let clock = |clock: format::Clock| -> Checked<Clock> {
        require(clock.step > 0.0, "step")?;
        let known = UNITS.iter().find(|(_, name)| *name == clock.unit);
        Ok(Clock {
            unit: known.map(|&(unit, _)| unit).ok_or("unit")?,
            step: clock.step,
            last: clock.last,
        })
    };
    let Figure(durbin_watson_before) = errors.durbin_watson_before;
    Ok(Autoregression {
        ar: Ar::named(&errors.method).ok_or("method")?,
        rho: errors.rho,
        durbin_watson_before,
        last_residual: errors.last_residual,
        last_row: errors.last_row,
        clock: errors.clock.map(clock).transpose()?,
    })
}
