//! The checks that come before a run: verbs, options, functions and included scripts.

use std::collections::HashSet;

use super::{Interpreter, Program, Script};
use crate::diagnostic::{At, Diagnostic, Result, bail};
use crate::expr::functions;
use crate::limits;
use crate::message::msg;
use crate::syntax::{Command, Expr, ExprKind, Statement, StatementKind, holes};
use crate::verbs::{Files, check_command};

fn check_expr(expr: &Expr) -> Result<()> {
    if let ExprKind::Call(name, arguments) = &expr.kind {
        let may_be_column =
            matches!(arguments.as_slice(), [unit] if unit.value.as_name().is_some());
        let as_column = |error: Diagnostic| match may_be_column
            && !functions::is_habit(&name.text)
            && !error.has_guess()
        {
            true => error.hint(msg!(column_name_brackets_goes, expr)),
            false => error,
        };
        functions::find(&name.text)
            .map_err(as_column)
            .at(name.span)?
            .arrange(arguments)
            .at(expr.span)?;
    }
    expr.children().into_iter().try_for_each(check_expr)
}

/// Whether a command does more than give a result.
fn is_duty(command: &Command) -> bool {
    command.verb.text.eq_ignore_ascii_case("assert") || Files::destination(command).is_some()
}

#[derive(Default)]
struct Declared {
    params: Vec<String>,
    variables: HashSet<String>,
    /// Once a script is included, any name may be a variable.
    is_open: bool,
    has_duties: bool,
}

impl Interpreter {
    pub(super) fn check(&mut self, source: usize, statements: Vec<Statement>) -> Result<Program> {
        let mut declared = Declared {
            is_open: self.running.len() > 1,
            ..Declared::default()
        };
        self.check_block(&statements, &mut declared)?;
        Ok(Program {
            source,
            statements,
            params: declared.params,
            has_duties: declared.has_duties,
        })
    }

    fn check_block(&mut self, statements: &[Statement], declared: &mut Declared) -> Result<()> {
        statements
            .iter()
            .try_for_each(|statement| self.check_statement(statement, declared).at(statement.span))
    }

    fn check_statement(&mut self, statement: &Statement, declared: &mut Declared) -> Result<()> {
        match &statement.kind {
            StatementKind::Prose(pieces) => holes(pieces).try_for_each(check_expr),
            StatementKind::Show(Expr {
                kind: ExprKind::Call(name, _),
                ..
            }) if let Some(verb) = crate::verbs::find(&name.text) => {
                bail!(
                    verb_takes_no_parentheses,
                    name = name.text,
                    usage = verb.spec.usage
                )
            }
            StatementKind::Show(expr) => check_expr(expr),
            StatementKind::Let(name, value) | StatementKind::Param(name, value) => {
                declared.variables.insert(name.text.clone());
                declared.params.extend(
                    matches!(statement.kind, StatementKind::Param(..)).then(|| name.text.clone()),
                );
                check_expr(value)
            }
            StatementKind::For(name, items, body) => {
                declared.variables.insert(name.text.clone());
                check_expr(items).and_then(|()| self.check_block(body, declared))
            }
            StatementKind::If(branches, otherwise) => {
                branches.iter().try_for_each(|(condition, body)| {
                    check_expr(condition).and_then(|()| self.check_block(body, declared))
                })?;
                self.check_block(otherwise, declared)
            }
            StatementKind::Report(path, body) => {
                declared.has_duties = true;
                check_expr(path).and_then(|()| self.check_block(body, declared))
            }
            StatementKind::Include(path) => {
                declared.is_open = true;
                let is_fixed = match &path.kind {
                    ExprKind::Text(pieces) => holes(pieces).next().is_none(),
                    _ => false,
                };
                if is_fixed {
                    let included = self.prepare_included(path)?;
                    declared.params.extend(included.params);
                    declared.has_duties |= included.has_duties;
                } else {
                    declared.has_duties = true;
                }
                check_expr(path)
            }
            StatementKind::Command(command) => {
                declared.has_duties |= is_duty(command);
                let is_variable = |name: &str| {
                    declared.is_open
                        || declared.variables.contains(name)
                        || self.state.names.contains_key(name)
                };
                check_command(command, &is_variable, &check_expr)
            }
        }
    }

    pub(super) fn prepare_included(&mut self, path: &Expr) -> Result<Program> {
        let parent = self.scripts[path.span.source].clone();
        let name = self
            .state
            .scope(&parent.folder)
            .evaluate(path)?
            .text()?
            .to_string();
        let script = self
            .read_script(&name, self.files.base(path, &name, &parent.folder))
            .at(path.span)?;
        let identity = |script: &Script| Files::identity(script.name.as_ref());
        if self
            .running
            .iter()
            .any(|&source| identity(&self.scripts[source]) == identity(&script))
        {
            bail!(includes_itself, name);
        } else if self.running.len() > limits::INCLUDE_DEPTH {
            bail!(includes_too_deep, include_depth = limits::INCLUDE_DEPTH);
        }
        self.prepare(script)
    }
}
