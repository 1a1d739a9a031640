//! `print`, `assert`, `set`, `use` and `help`.

use std::sync::Arc;

use super::options::arrange_command;
use super::spec::{ANY, Kind, Spec, Subject, Verb, option};
use super::topics::IN_THE_CATALOGUE;
use super::{Call, Outcome, Titled, help};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::document::Style;
use crate::expr::truths;
use crate::message::{Language, Message, key, msg};
use crate::model::Model;
use crate::present::plain::{Printed, Shown};
use crate::syntax::{Command, ExprKind};
use crate::value::Value;

pub static PRINT: Verb = Verb {
    spec: Spec {
        name: "print",
        usage: "print EXPRESSION, …",
        text: key!(help_print),
        options: &[],
        example: IN_THE_CATALOGUE,
    },
    subject: Subject::Items(0, ANY),
    clauses: &[],
    run: print,
};

pub static ASSERT: Verb = Verb {
    spec: Spec {
        name: "assert",
        usage: "assert CONDITION [, \"MESSAGE\"]",
        text: key!(help_assert),
        options: &[],
        example: IN_THE_CATALOGUE,
    },
    subject: Subject::Items(1, 2),
    clauses: &[],
    run: assert,
};

pub static SET: Verb = Verb {
    spec: Spec {
        name: "set",
        usage: "set level=0.95, seed=1, digits=4",
        text: key!(help_set),
        options: &[
            option("level", key!(option_level)),
            option("seed", key!(option_seed)),
            option("digits", key!(option_digits)),
            option("language", key!(option_language)).of(Kind::Word(&Language::CODES)),
            option("source", key!(option_source)),
        ],
        example: "set digits=6, level=0.99\nload sales\nfit y ~ x1",
    },
    subject: Subject::Options,
    clauses: &[],
    run: set,
};

pub static USE: Verb = Verb {
    spec: Spec {
        name: "use",
        usage: "use NAME",
        text: key!(help_use),
        options: &[],
        example: "load mtcars as cars\nfilter am == 1\nuse cars\ndescribe mpg",
    },
    subject: Subject::Items(1, 1),
    clauses: &[],
    run: use_it,
};

pub static HELP: Verb = Verb {
    spec: Spec {
        name: "help",
        usage: "help [TOPIC]",
        text: key!(help_help),
        options: &[],
        example: "help stepwise",
    },
    subject: Subject::Items(0, 1),
    clauses: &[],
    run: |call| {
        let page = |topic: &crate::syntax::Expr| {
            help::page(topic.to_string().trim_matches(['"', '(', ')'])).at(topic.span)
        };
        Outcome::of(Shown {
            kind: "help",
            document: call.subject().map_or_else(|| Ok(help::tour()), page)?,
            fields: Vec::new(),
        })
    },
};

fn print(call: &mut Call) -> Result<Outcome> {
    let mut values = Vec::new();
    for expr in call.subjects() {
        values.push(call.scope().evaluate(expr)?);
    }
    let only = call.subject().filter(|_| values.len() == 1);
    let title = only.and_then(|expr| call.state.title_of(expr));
    Ok(Outcome {
        shown: Some(Titled::wrap(Arc::new(Printed(values)), title)),
        ..Outcome::default()
    })
}

fn assert(call: &mut Call) -> Result<Outcome> {
    let condition = call.required_subject()?;
    let scope = call.scope();
    let holds = truths(&scope.evaluate(condition)?).at(condition.span)?;
    let Some(failed) = holds.iter().position(|&truth| truth != 1.0) else {
        return Ok(Outcome::default());
    };
    let style = Style::terminal(15);
    let mut error = match call.subjects().nth(1) {
        Some(message) => Diagnostic::new(Message::plain(scope.evaluate(message)?.inline(&style))),
        None => error!(assertion_does_not_hold),
    };
    if holds.len() > 1 {
        error = error.hint(msg!(first_fails_item, failed = failed + 1));
    } else if let ExprKind::Chain(left, _) = &condition.bare().kind {
        error = error.hint(msg!(
            assertion_left_side,
            left,
            value = scope.evaluate(left)?.inline(&style)
        ));
    }
    Err(error.at(condition.span))
}

/// The language that a `set` names outright, which is known before it runs.
pub fn language_set_by(command: &Command) -> Option<Language> {
    if !command.verb.text.eq_ignore_ascii_case(SET.spec.name) {
        return None;
    }
    let given = arrange_command(&SET, command).ok()?;
    let (_, word) = given.iter().find(|(param, _)| param.name == "language")?;
    Language::of_locale(word.to_string().trim_matches(['"', '\'']))
}

fn set(call: &mut Call) -> Result<Outcome> {
    let options = call.options()?;
    let level = options.share("level")?;
    let seed = options.count("seed", 0, 1 << 53)?;
    let digits = options.count("digits", 1, 17)?;
    let language = options.word("language")?.and_then(Language::of_locale);
    let shows_source = options.get("source", Value::truth)?;

    let state = &mut *call.state;
    state.level = level.unwrap_or(state.level);
    state.digits = digits.unwrap_or(state.digits);
    state.language = language.unwrap_or(state.language);
    state.language.make_current();
    state.shows_source = shows_source.unwrap_or(state.shows_source);
    if let Some(seed) = seed {
        state.seed = seed as u64;
        state.draws = 0;
    }
    Ok(Outcome::default())
}

fn use_it(call: &mut Call) -> Result<Outcome> {
    match call.scope().evaluate(call.required_subject()?)? {
        Value::Table(table) => call.state.current.table = Some(table),
        value if let Some(model) = value.downcast::<Model>() => {
            call.state.current.candidates = model
                .origin
                .as_ref()
                .map(|origin| origin.candidates.clone());
            call.state.current.groups = None;
            call.state.current.model = call.models()?.pop();
        }
        value if let Some(groups) = value.downcast() => {
            let current = &mut call.state.current;
            current.groups = Some(groups);
            current.candidates = None;
            current.model = None;
        }
        other => bail!(only_table_model_can, found = other.described()),
    }
    Ok(Outcome::default())
}
