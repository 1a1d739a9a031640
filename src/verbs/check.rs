//! All that can be known to be wrong with a command before anything runs.

use super::options::{arrange, arrange_command, find_form, of_arguments, word_among};
use super::spec::{ANY, Clause, Kind, Param, Spec, Subject, Verb, named};
use super::{CRITERIA, TESTS, named_tests};
use crate::diagnostic::{At, Diagnostic, Result, Span, error};
use crate::message::{Key, Message, key, msg};
use crate::syntax::{Command, Expr, ExprKind, Op};

/// `is_variable` says whether the script defines a name, and `check_expr` checks an ordinary
/// expression.
pub fn check_command(
    command: &Command,
    is_variable: &dyn Fn(&str) -> bool,
    check_expr: &dyn Fn(&Expr) -> Result<()>,
) -> Result<()> {
    let verb = super::find(&command.verb.text)
        .ok_or_else(|| error!(no_verb, verb = command.verb.text).at(command.verb.span))?;
    let name = verb.spec.name;
    let clauses = [
        ("by", command.by.as_ref().map(|by| by.span)),
        ("from", command.from.as_ref().map(|from| from.span)),
        ("as", command.name.as_ref().map(|name| name.span)),
    ];
    if let Some((clause, Some(span))) = clauses.into_iter().find(|(clause, span)| {
        span.is_some() && !verb.clauses.iter().any(|taken| taken.word() == *clause)
    }) {
        return Err(misuse(verb, msg!(verb_takes_no_clause, name, clause), span));
    }
    let check_options = |given: Vec<(&Param, &Expr)>| {
        given
            .into_iter()
            .try_for_each(|(param, value)| match (param.kind, value.as_name()) {
                (Kind::Word(words), Some(word)) if !is_variable(word) => {
                    word_among(words, word, param.name).map(drop).at(value.span)
                }
                (Kind::Word(words), None) if matches!(value.kind, ExprKind::List(_)) => {
                    word_among(words, &value.to_string(), param.name)
                        .map(drop)
                        .at(value.span)
                }
                _ if param.name == "cov" => Ok(()),
                _ => check_expr(value),
            })
    };
    let check_form = |expr: &Expr, specs: &'static [Spec], noun: Key| match expr.as_call() {
        Some((name, arguments)) => check_options(arrange(
            find_form(specs, name, noun).at(expr.span)?,
            &[],
            of_arguments(arguments),
        )?),
        None if matches!(expr.kind, ExprKind::Hole(_) | ExprKind::Text(_)) => check_expr(expr),
        None => Err(misuse(
            verb,
            msg!(expected_form, noun = noun.message()),
            expr.span,
        )),
    };
    command
        .by
        .iter()
        .filter(|_| verb.clauses.contains(&Clause::ByCriterion))
        .try_for_each(|by| check_form(by, CRITERIA, key!(noun_criterion)))?;

    check_shape(verb, command)?;
    check_places(verb, command)?;
    check_options(arrange_command(verb, command)?)?;
    command
        .subject
        .iter()
        .try_for_each(|item| match verb.subject {
            Subject::Options => Ok(()),
            Subject::Form {
                or_formula: true, ..
            } if item.value.as_binary(Op::Tilde).is_some() => check_expr(&item.value),
            Subject::Form { of, noun, .. } => check_form(&item.value, of, noun),
            _ if name == "test" && named_tests::called(&item.value).is_some() => {
                check_form(&item.value, TESTS, key!(noun_test))
            }
            _ => item
                .left
                .iter()
                .chain([&item.value])
                .try_for_each(check_expr),
        })
}

fn misuse(verb: &Verb, problem: Message, span: Span) -> Diagnostic {
    error!(verb_misused, problem, usage = verb.spec.usage).at(span)
}

/// Whether the subject has the right number of items, and `=` only where it belongs.
fn check_shape(verb: &Verb, command: &Command) -> Result<()> {
    let name = verb.spec.name;
    let wants_equations = matches!(verb.subject, Subject::Equations | Subject::Options);
    for item in &command.subject {
        match &item.left {
            _ if matches!(verb.subject, Subject::Either) => {}
            None if wants_equations => {
                return Err(misuse(verb, msg!(expected_equation), item.value.span));
            }
            Some(left) if !wants_equations => return Err(stray_equation(verb, left, &item.value)),
            _ => {}
        }
    }
    let counts = match verb.subject {
        Subject::Items(least, most) => least..=most,
        Subject::Equations => 1..=ANY,
        Subject::Options | Subject::Either => 0..=ANY,
        Subject::Form { .. } => 1..=1,
    };
    if let Some(extra) = command.subject.get(*counts.end()) {
        let written = command
            .subject
            .iter()
            .map(|item| format!("{:#}", item.value));
        let items = Vec::from_iter(written);
        let error = misuse(verb, msg!(verb_given_too_much, name), extra.value.span);
        return Err(match name {
            "fit" => error.hint(msg!(terms_joined_fit, joined = items.join(" + "))),
            "select" => error.hint(msg!(pick_columns_table_keep, joined = items.join(", "))),
            _ => error,
        });
    } else if command.subject.len() < *counts.start() {
        return Err(misuse(
            verb,
            msg!(verb_given_too_little, name),
            command.verb.span,
        ));
    }
    Ok(())
}

/// What was probably meant by `left = value`, where the verb takes no equation.
fn stray_equation(verb: &Verb, left: &Expr, value: &Expr) -> Diagnostic {
    let name = verb.spec.name;
    let span = left.span.to(value.span);
    let value = format!("{value:#}");
    let is_option = verb
        .options()
        .any(|param| left.as_name() == Some(param.name));
    let error = match name {
        _ if left.as_name() == Some("data") => error!(no_data_option, value),
        _ if is_option => error!(options_follow_word, left, value),
        "fit" => error!(formula_needs_tilde, left = format!("{left:#}"), value),
        "filter" | "assert" | "print" => {
            error!(
                equals_does_not_compare,
                name,
                left = format!("{left:#}"),
                value
            )
        }
        _ => misuse(verb, msg!(verb_takes_no_equation, name), span),
    };
    error.at(span)
}

/// Refuses a method's option after `with`, and the verb's option in a method's parentheses.
fn check_places(verb: &Verb, command: &Command) -> Result<()> {
    let Subject::Form { of: forms, .. } = verb.subject else {
        return Ok(());
    };
    let has = |spec: &Spec, option: &str| {
        let mut params = spec.options.iter();
        params.any(|param| param.name.eq_ignore_ascii_case(option))
    };
    let name = verb.spec.name;
    for given in command
        .options
        .iter()
        .filter_map(|given| given.name.as_ref())
    {
        let option = &given.text;
        if !has(&verb.spec, option)
            && let Some(form) = forms.iter().find(|form| has(form, option))
        {
            let hint = msg!(
                option_goes_in_parentheses,
                verb = name,
                name = form.name,
                option
            );
            return Err(error!(no_such_option, name, option)
                .hint(hint)
                .at(given.span));
        }
    }
    let calls = command
        .subject
        .iter()
        .filter_map(|item| item.value.as_call());
    for (form, arguments) in calls {
        for given in arguments.iter().filter_map(|given| given.name.as_ref()) {
            let option = &given.text;
            if let Some(form) = named(forms, form)
                && !has(form, option)
                && has(&verb.spec, option)
            {
                let hint = msg!(option_follows_method, verb = name, name = form.name, option);
                let error = error!(no_such_option, name = form.name, option);
                return Err(error.hint(hint).at(given.span));
            }
        }
    }
    Ok(())
}
