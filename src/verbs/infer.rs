//! `infer`.

use super::spec::{Clause, Kind, LEVEL, Spec, Subject, Verb, option};
use super::{Call, Outcome, options};
use crate::diagnostic::{Result, bail, error};
use crate::limits;
use crate::message::key;
use crate::model::infer::{double, splits};
use crate::present::infer::{DoublySelected, SplitTests};

pub static INFER: Verb = Verb {
    spec: Spec {
        name: "infer",
        usage: "infer [with reps=50] | infer X with method=double",
        text: key!(help_infer),
        options: &[
            option("method", key!(option_method_infer)).of(Kind::Word(&["split", "double"])),
            option("reps", key!(option_reps_infer)),
            LEVEL,
        ],
        example: "load swiss\n\
                  fit Fertility ~ .\n\
                  select stepwise by BIC\n\
                  infer\n\
                  infer Education with method=double",
    },
    subject: Subject::Items(0, 1),
    clauses: &[Clause::From, Clause::As],
    run: infer,
};

fn infer(call: &mut Call) -> Result<Outcome> {
    let (_, model) = call.model()?;
    model.origin()?;
    if !model.picks_terms() {
        bail!(infer_needs_selection, method = model.method);
    }
    let level = call.level(&model)?;
    let options = call.options()?;
    let is_double = options.word("method")? == Some("double");
    match call.subject() {
        None if is_double => bail!(double_needs_one_term),
        None => {
            let reps = options.count("reps", 1, limits::REPLICATES)?.unwrap_or(50);
            Outcome::of(SplitTests {
                found: splits::run(model.fitted()?, reps, call.state.next_seed())?,
                model,
                level,
            })
        }
        Some(subject) if !is_double => Err(error!(splits_take_no_term).at(subject.span)),
        Some(_) if options.has("reps") => Err(options.blame("reps", error!(double_has_no_reps))),
        Some(subject) => match options::names(subject, &call.scope())?.as_slice() {
            [name] => Outcome::of(DoublySelected {
                found: double::run(model.fitted()?, name)?,
                model,
                level,
            }),
            _ => Err(error!(double_needs_one_term).at(subject.span)),
        },
    }
}
