//! `compare`.

use indexmap::IndexSet;

use super::judge::judging_verb;
use super::options::Options;
use super::predict::readiness;
use super::spec::{Kind, LEVEL, PREPARED, SCALE, Spec, Verb, option};
use super::{Call, Outcome, as_table};
use crate::diagnostic::{Result, bail, error};
use crate::message::key;
use crate::model::compare::{self, Comparison, Test};
use crate::model::replay::Readiness;
use crate::present::comparison::{Compared, Journal, Under};
use crate::value::Value;

const USUAL_STARS: [f64; 3] = [0.1, 0.05, 0.01];
const MOST_STARS: usize = 5;

pub static COMPARE: Verb = judging_verb(
    Spec {
        name: "compare",
        usage: "compare MODEL, … [with show=se, test=TABLE]",
        text: key!(help_compare),
        options: &[
            option("show", key!(option_show)).of(Kind::Word(&["se", "t", "p", "ci"])),
            option("stars", key!(option_stars)),
            option("terms", key!(option_compared_terms)).of(Kind::Names),
            LEVEL,
            option("test", key!(option_test)),
            SCALE,
            PREPARED,
        ],
        example: "load cement\n\
                  fit y ~ . as full\n\
                  select stepwise as small\n\
                  select ridge by GCV as shrunk\n\
                  compare full, small, shrunk\n\
                  compare full, small with show=se",
    },
    compare,
);

fn compare(call: &mut Call) -> Result<Outcome> {
    let options = call.options()?;
    let table = options.get("test", as_table)?;
    for option in ["scale", "prepared"] {
        if options.has(option) && table.is_none() {
            return Err(options.blame(option, error!(about_test_errors_no, option)));
        }
    }
    let readiness = readiness(&options)?.unwrap_or(Readiness::Known);
    let on_original_scale = options.word("scale")? == Some("original");
    let test = table.as_deref().map(|table| Test {
        table,
        readiness,
        on_original_scale,
    });
    let journal = journal(&options, call.state.level)?;
    let comparison = compare::compare(call.models()?, test)?;
    let picked = picked(&options, &comparison)?;
    Ok(Outcome {
        left_out: comparison.left_out.clone(),
        ..Outcome::of(Compared {
            comparison,
            picked,
            journal,
        })?
    })
}

/// The journal's layout, if `show` or `stars` asks for it. `level` is the one that is set.
fn journal(options: &Options, level: f64) -> Result<Option<Journal>> {
    let show = options.word("show")?;
    if options.has("level") && show != Some("ci") {
        return Err(options.blame("level", error!(level_needs_intervals)));
    }
    let stars = options.get("stars", stars)?;
    let under = match show {
        None if stars.is_none() => return Ok(None),
        Some("t") => Under::T,
        Some("p") => Under::P,
        Some("ci") => Under::Interval {
            level: options.share("level")?.unwrap_or(level),
        },
        _ => Under::StandardError,
    };
    Ok(Some(Journal {
        under,
        stars: stars.unwrap_or(USUAL_STARS.to_vec()),
    }))
}

fn stars(value: &Value) -> Result<Vec<f64>> {
    if let Value::Bool(has_stars) = value {
        return Ok(USUAL_STARS.into_iter().filter(|_| *has_stars).collect());
    }
    let mut bounds: Vec<f64> = value
        .items()
        .iter()
        .map(Value::number)
        .collect::<Result<_>>()?;
    bounds.sort_by(|a, b| b.total_cmp(a));
    let are_valid = bounds.iter().all(|&bound| 0.0 < bound && bound < 1.0);
    if !are_valid || bounds.len() > MOST_STARS || !bounds.is_sorted_by(|a, b| a > b) {
        bail!(stars_are_levels, most = MOST_STARS);
    }
    Ok(bounds)
}

/// The columns that `terms` names, in its order.
fn picked(options: &Options, comparison: &Comparison) -> Result<Option<Vec<String>>> {
    let mut columns = IndexSet::new();
    for name in options.names("terms")? {
        let named = comparison.columns_named(&name);
        columns.extend(named.map_err(|error| options.blame("terms", error))?);
    }
    Ok(options
        .has("terms")
        .then(|| columns.into_iter().map(String::from).collect()))
}
