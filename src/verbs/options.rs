//! Typed values from a verb's or a method's options. Each error points at its option.

use super::spec::{Kind, Param, Spec, Subject, Verb, named};
use crate::diagnostic::{At, Diagnostic, Result, bail, error};
use crate::expr::Scope;
use crate::message::{Key, Message, key, msg};
use crate::syntax::{Argument, Command, Expr, ExprKind, Name};
use crate::value::Value;

type Given<'a> = Vec<(&'static Param, &'a Expr)>;

/// The options that were given, and the scope that their values are read in.
pub struct Options<'a> {
    given: Given<'a>,
    pub scope: Scope<'a>,
}

/// Matches options to a spec's, by name or by position, and to the `shared` ones by name. Anything
/// left over is an error.
pub fn arrange<'a>(
    spec: &'static Spec,
    shared: &'static [Param],
    arguments: impl Iterator<Item = (Option<Name>, &'a Expr)>,
) -> Result<Given<'a>> {
    let known = || spec.options.iter().chain(shared);
    let mut given = Given::new();
    for (position, (name, value)) in arguments.enumerate() {
        let param = match &name {
            Some(name) => known()
                .find(|param| param.name.eq_ignore_ascii_case(&name.text))
                .ok_or_else(|| unknown(spec, name, known().map(|param| param.name).collect()))?,
            None => spec.options.get(position).ok_or_else(|| {
                error!(option_has_no_place, name = spec.name, usage = spec.usage).at(value.span)
            })?,
        };
        if given.iter().any(|(known, _)| known.name == param.name) {
            return Err(error!(given_twice, name = param.name).at(value.span));
        }
        given.push((param, value));
    }
    Ok(given)
}

fn unknown(spec: &Spec, name: &Name, known: Vec<&str>) -> Diagnostic {
    let error = error!(no_such_option, name = spec.name, option = name.text).at(name.span);
    if name.text == "data" {
        error.hint(msg!(from_picks_table))
    } else if name.text == "offset" {
        error.hint(msg!(offset_is_a_term))
    } else if name.text.eq_ignore_ascii_case("title") {
        error.hint(msg!(title_follows_shown_result))
    } else if known.is_empty() {
        error.hint(msg!(takes_no_options))
    } else {
        Diagnostic {
            hints: Diagnostic::unknown(msg!(noun_option), &name.text, known).hints,
            ..error
        }
    }
}

/// Arguments, as `arrange` takes them.
pub fn of_arguments(arguments: &[Argument]) -> impl Iterator<Item = (Option<Name>, &Expr)> {
    arguments
        .iter()
        .map(|argument| (argument.name.clone(), &argument.value))
}

/// A command's options, whether they follow `with` or are its subject.
pub fn arrange_command<'a>(verb: &'static Verb, command: &'a Command) -> Result<Given<'a>> {
    let inline = command
        .subject
        .iter()
        .filter(|_| matches!(verb.subject, Subject::Options));
    let name = |left: &Expr| Name {
        text: left.to_string(),
        span: left.span,
    };
    arrange(
        &verb.spec,
        verb.shared_options(),
        inline
            .map(|item| (item.left.as_ref().map(name), &item.value))
            .chain(of_arguments(&command.options)),
    )
}

/// The word of `words` that `text` is, in any letter case.
pub fn word_among(words: &'static [&'static str], text: &str, param: &str) -> Result<&'static str> {
    words
        .iter()
        .copied()
        .find(|word| word.eq_ignore_ascii_case(text))
        .ok_or_else(|| error!(word_is_no_choice, param, text, words = words.join(", ")))
}

/// A method, criterion or plot: `name`, `name(options)`, or `{expr}` for the one that a string
/// names.
pub fn form<'a>(
    expr: &'a Expr,
    specs: &'static [Spec],
    noun: Key,
    scope: Scope<'a>,
) -> Result<(&'static str, Options<'a>)> {
    let (name, arguments) = match expr.as_call() {
        Some((name, arguments)) => (name.to_string(), arguments),
        None => (
            scope.evaluate(expr)?.text().at(expr.span)?.to_string(),
            &[][..],
        ),
    };
    let spec = find_form(specs, &name, noun).at(expr.span)?;
    Ok((
        spec.name,
        Options {
            given: arrange(spec, &[], of_arguments(arguments))?,
            scope,
        },
    ))
}

/// The spec of this name; `noun` says what the specs are.
pub fn find_form(specs: &'static [Spec], name: &str, noun: Key) -> Result<&'static Spec> {
    if noun == key!(noun_criterion)
        && ["R2", "SSE", "RSS", "rsq"]
            .iter()
            .any(|useless| useless.eq_ignore_ascii_case(name))
    {
        bail!(cannot_choose_adding_term, name);
    }
    named(specs, name).ok_or_else(|| {
        Diagnostic::unknown(noun.message(), name, specs.iter().map(|spec| spec.name))
    })
}

/// A name as it is written, or those that a string or a list gives.
pub fn names(expr: &Expr, scope: &Scope) -> Result<Vec<String>> {
    let is_text = |name: &str| {
        scope
            .names
            .get(name)
            .is_some_and(|binding| binding.is_variable)
            && scope
                .table
                .is_none_or(|table| !table.columns.contains_key(name))
    };
    match &expr.bare().kind {
        ExprKind::List(items) => Ok(items
            .iter()
            .map(|item| names(item, scope))
            .collect::<Result<Vec<_>>>()?
            .concat()),
        ExprKind::Name(name) if !is_text(name) => Ok(vec![name.clone()]),
        ExprKind::Call(function, arguments)
            if function.text == "column" && arguments.len() == 1 =>
        {
            Ok(vec![
                scope
                    .evaluate(&arguments[0].value)?
                    .text()
                    .at(expr.span)?
                    .to_string(),
            ])
        }
        ExprKind::Call(function, arguments)
            if function.text == "factor" && !arguments.is_empty() =>
        {
            Ok(vec![arguments[0].value.to_string()])
        }
        ExprKind::Call(function, _)
            if !["names", "head", "levels"].contains(&function.text.as_str()) =>
        {
            Ok(vec![expr.to_string()])
        }
        ExprKind::Chain(..) => Ok(vec![expr.to_string()]),
        _ => scope
            .evaluate(expr)?
            .items()
            .iter()
            .map(|item| item.text().map(String::from))
            .collect::<Result<_>>()
            .at(expr.span),
    }
}

impl<'a> Options<'a> {
    pub fn of_command(verb: &'static Verb, command: &'a Command, scope: Scope<'a>) -> Result<Self> {
        Ok(Self {
            given: arrange_command(verb, command)?,
            scope,
        })
    }

    /// The option as it was written.
    pub fn expr(&self, name: &str) -> Option<&'a Expr> {
        self.given
            .iter()
            .find(|(param, _)| param.name == name)
            .map(|&(_, expr)| expr)
    }

    pub fn has(&self, name: &str) -> bool {
        self.expr(name).is_some()
    }

    /// Whether it is this word, written bare or in quotes.
    pub fn is(&self, name: &str, word: &str) -> bool {
        self.expr(name).is_some_and(|expr| {
            expr.to_string()
                .trim_matches('"')
                .eq_ignore_ascii_case(word)
        })
    }

    /// What `read` makes of the option's value.
    pub fn get<T>(&self, name: &str, read: impl FnOnce(&Value) -> Result<T>) -> Result<Option<T>> {
        let Some(expr) = self.expr(name) else {
            return Ok(None);
        };
        let value = self.scope.evaluate(expr)?;
        read(&value).map(Some).map_err(|error| {
            Diagnostic {
                message: msg!(in_option, name, problem = error.message),
                ..error
            }
            .at(expr.span)
        })
    }

    /// A number that passes `is_valid`; `rule` says in words which do.
    pub fn number(
        &self,
        name: &str,
        rule: Message,
        is_valid: impl Fn(f64) -> bool,
    ) -> Result<Option<f64>> {
        self.get(name, |value| match value.number()? {
            number if is_valid(number) => Ok(number),
            number => bail!(
                number_breaks_rule,
                rule,
                number = crate::syntax::number_text(number)
            ),
        })
    }

    /// A number strictly between 0 and 1.
    pub fn share(&self, name: &str) -> Result<Option<f64>> {
        self.number(name, msg!(rule_share), |share| share > 0.0 && share < 1.0)
    }

    /// A number that isn't negative.
    pub fn size(&self, name: &str) -> Result<Option<f64>> {
        self.number(name, msg!(rule_not_negative), |size| size >= 0.0)
    }

    /// A whole number from `least` to `most`.
    pub fn count(&self, name: &str, least: usize, most: usize) -> Result<Option<usize>> {
        self.get(name, |value| value.count(least, most))
    }

    /// Text, or a bare word that names nothing.
    pub fn text(&self, name: &str) -> Result<Option<String>> {
        match self.expr(name).and_then(Expr::as_name) {
            Some(word) if !self.scope.names.contains_key(word) => Ok(Some(word.to_string())),
            _ => self.get(name, |value| value.text().map(String::from)),
        }
    }

    /// One of the words that the option's spec lists.
    pub fn word(&self, name: &str) -> Result<Option<&'static str>> {
        let Some(&(
            Param {
                kind: Kind::Word(words),
                ..
            },
            expr,
        )) = self.given.iter().find(|(param, _)| param.name == name)
        else {
            return Ok(None);
        };
        // A word means itself even if a result has that name, as `full` often does.
        match expr
            .as_name()
            .and_then(|bare| word_among(words, bare, name).ok())
        {
            Some(word) => Ok(Some(word)),
            None => word_among(words, &self.text(name)?.unwrap_or_default(), name)
                .map(Some)
                .at(expr.span),
        }
    }

    /// The terms or columns that it names; none if it isn't given.
    pub fn names(&self, name: &str) -> Result<Vec<String>> {
        self.expr(name)
            .map_or(Ok(Vec::new()), |expr| names(expr, &self.scope))
    }

    /// Attaches an option's place to an error.
    pub fn blame(&self, name: &str, error: Diagnostic) -> Diagnostic {
        match self.expr(name) {
            Some(expr) => error.at(expr.span),
            None => error,
        }
    }
}
