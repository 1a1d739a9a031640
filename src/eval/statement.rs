//! Running one statement.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;

use super::{Event, Host, Interpreter, Script};
use crate::diagnostic::{At, Result, error};
use crate::expr::Binding;
use crate::message::msg;
use crate::present::plain::Printed;
use crate::syntax::{Command, Expr, Name, Statement, StatementKind};
use crate::table::history::Use;
use crate::value::{Object, Value};
use crate::verbs::{self, Call, Titled};
use crate::watch;

/// A value in prose is text, whatever Markdown would make of it.
fn as_markdown_text(value: &str) -> String {
    let escape = |c: char| {
        (c.is_ascii_punctuation().then_some('\\'))
            .into_iter()
            .chain([c])
    };
    crate::document::printable(value)
        .trim()
        .chars()
        .flat_map(escape)
        .collect()
}

impl Interpreter {
    /// `shows_source` is false inside a statement whose source has been shown whole.
    pub(super) fn block(
        &mut self,
        statements: &[Statement],
        script: &Script,
        shows_source: bool,
        host: &mut dyn Host,
    ) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.statement(statement, script, shows_source, host))
    }

    pub(super) fn statement(
        &mut self,
        statement: &Statement,
        script: &Script,
        shows_source: bool,
        host: &mut dyn Host,
    ) -> Result<()> {
        let text = &script.text[statement.span.start..statement.span.end];
        if shows_source && !matches!(statement.kind, StatementKind::Prose(_)) {
            host.receive(Event::Source(text), self)?;
        }
        watch::check()
            .and_then(|()| self.dispatch(statement, text, script, host))
            .at(statement.span)
    }

    fn dispatch(
        &mut self,
        statement: &Statement,
        text: &str,
        script: &Script,
        host: &mut dyn Host,
    ) -> Result<()> {
        let scope = self.state.scope(&script.folder);
        match &statement.kind {
            StatementKind::Prose(pieces) => host.receive(
                Event::Prose(&scope.interpolate(pieces, as_markdown_text)?),
                self,
            ),
            StatementKind::Show(expr) => {
                let as_method = |error| match expr.as_name().filter(|name| verbs::is_method(name)) {
                    Some(name) => error!(method_needs_verb, name),
                    None => error,
                };
                let shown: Arc<dyn Object> = match scope.evaluate(expr).map_err(as_method)? {
                    Value::Object(result) => result,
                    value => Arc::new(Printed(vec![value])),
                };
                let shown = Titled::wrap(shown, self.state.title_of(expr));
                host.receive(Event::Result(&shown), self)
            }
            StatementKind::Let(name, expr) => {
                let uses = indexmap::IndexSet::<Use>::from_iter(scope.uses(expr))
                    .into_iter()
                    .collect();
                let binding = Binding {
                    value: scope.evaluate(expr)?,
                    is_variable: true,
                    uses,
                };
                self.state.names.insert(name.text.clone(), binding);
                self.state.titles.remove(&name.text);
                Ok(())
            }
            StatementKind::Param(name, default) => self
                .param(name, default, script)
                .map(|value| self.bind(name, value, true)),
            StatementKind::For(name, items, body) => {
                let items = scope.evaluate(items)?;
                let before = self.state.current.clone();
                let shadowed = self.state.names.get(&name.text).cloned();
                for item in items.items() {
                    watch::check()?;
                    self.bind(name, item, true);
                    let mark = self.files.inputs.enter_scope();
                    self.block(body, script, false, host)?;
                    self.files.inputs.leave_scope(mark);
                    self.state.current = before.clone();
                }
                match shadowed {
                    Some(binding) => self.state.names.insert(name.text.clone(), binding),
                    None => self.state.names.remove(&name.text),
                };
                Ok(())
            }
            StatementKind::If(branches, otherwise) => {
                for (condition, body) in branches {
                    if scope
                        .evaluate(condition)?
                        .truth()
                        .map_err(|error| error.hint(msg!(column_use_all_any)))
                        .at(condition.span)?
                    {
                        return self.block(body, script, false, host);
                    }
                }
                self.block(otherwise, script, false, host)
            }
            StatementKind::Report(path, body) => self.report(path, body, script, host),
            StatementKind::Include(path) => {
                let program = self.prepare_included(path)?;
                self.running.push(program.source);
                let outcome = self.block(
                    &program.statements,
                    &self.scripts[program.source].clone(),
                    true,
                    host,
                );
                self.running.pop();
                outcome
            }
            StatementKind::Command(command) => self.command(command, text, script, host),
        }
    }

    fn bind(&mut self, name: &Name, value: Value, is_variable: bool) {
        self.state.titles.remove(&name.text);
        self.state.names.insert(
            name.text.clone(),
            Binding {
                value,
                is_variable,
                uses: Vec::new(),
            },
        );
    }

    fn param(&mut self, name: &Name, default: &Expr, script: &Script) -> Result<Value> {
        if let Some(outer) = self
            .state
            .names
            .get(&name.text)
            .filter(|binding| binding.is_variable && self.running.len() > 1)
        {
            return Ok(outer.value.clone());
        }
        let default = self.state.scope(&script.folder).evaluate(default);
        let Some(typed) = self.params.get(&name.text).cloned() else {
            return default;
        };
        if default
            .as_ref()
            .is_ok_and(|default| default.as_text().is_some())
        {
            self.files.typed.insert(typed.clone());
            return Ok(typed.into());
        }
        let refused = || error!(param_value_is_unlike, name = name.text, typed);
        let program = self
            .prepare(Script {
                name: "--set".to_string(),
                text: typed.clone(),
                folder: PathBuf::new(),
            })
            .map_err(|_| refused())?;
        match program.statements.as_slice() {
            [
                Statement {
                    kind: StatementKind::Show(expr),
                    ..
                },
            ] => self
                .state
                .scope(&script.folder)
                .evaluate(expr)
                .map_err(|_| refused()),
            _ => Err(refused()),
        }
    }

    fn command(
        &mut self,
        command: &Command,
        text: &str,
        script: &Script,
        host: &mut dyn Host,
    ) -> Result<()> {
        let verb = verbs::find(&command.verb.text)
            .ok_or_else(|| error!(no_verb, verb = command.verb.text))?;
        let mut call = Call {
            verb,
            command,
            text,
            folder: &script.folder,
            state: &mut self.state,
            files: &mut self.files,
        };
        let title = call.title()?;
        let ending = panic::catch_unwind(AssertUnwindSafe(|| (verb.run)(&mut call)));
        // Whatever a reader made of bytes that changed under it, the change is the fault to tell.
        self.files.inputs.confirm()?;
        let outcome = ending.unwrap_or_else(|cause| panic::resume_unwind(cause))?;
        watch::check()?;
        if let Some((path, contents)) = outcome.file {
            host.receive(Event::Write(&path, contents), self)?;
        }
        if let Some((name, value)) = command
            .name
            .as_ref()
            .zip(outcome.named.or(outcome.shown.clone().map(Value::Object)))
        {
            self.bind(name, value, false);
            self.state
                .titles
                .extend(title.clone().map(|title| (name.text.clone(), title)));
        }
        outcome
            .warnings
            .iter()
            .try_for_each(|warning| host.receive(Event::Warning(warning), self))?;
        if command.quiet {
            return outcome
                .left_out
                .iter()
                .try_for_each(|note| host.receive(Event::LeftOut(note), self));
        }
        let shown = outcome.shown.map(|shown| Titled::wrap(shown, title));
        shown.map_or(Ok(()), |shown| host.receive(Event::Result(&shown), self))
    }
}
