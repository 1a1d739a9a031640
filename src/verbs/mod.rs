//! The verbs. Each has one spec, which drives its checks, its help, completion and the reference
//! page.

mod check;
mod claims;
mod compare;
mod components;
mod correlate;
mod criteria;
mod derive;
mod effects;
mod errors;
mod files;
mod fit;
pub mod help;
mod infer;
mod inputs;
mod inspect;
mod join;
mod judge;
mod knockoff;
mod load;
mod methods;
mod named_tests;
mod options;
mod plot;
mod predict;
mod prepare;
mod program;
mod reading;
mod reshape;
mod save;
mod select;
mod simulate;
pub mod spec;
mod split;
mod stack;
mod state;
mod summarize;
mod title;
mod topics;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use check::check_command;
pub use claims::{Claimant, Claims};
pub use criteria::CRITERIA;
pub use files::{Contents, Files, system_cause};
pub use inputs::Inputs;
pub use named_tests::TESTS;
pub use program::language_set_by;
pub use state::{Current, State};
pub use title::Titled;

use self::options::Options;
use self::spec::Verb;
use crate::diagnostic::{At, Diagnostic, Result, error};
use crate::expr::grouped::Grouping;
use crate::expr::{Binding, Scope};
use crate::message::{Argument, Key, Message, key, msg};
use crate::model::compare::Entry;
use crate::model::{GroupModels, Model};
use crate::present::table::Changed;
use crate::syntax::{Command, Expr};
use crate::table::Table;

use crate::value::{Object, Value};

/// In the order of the reference page.
pub static GROUPS: [(Key, &[&Verb]); 6] = [
    (
        key!(help_group_tables),
        &[
            &load::LOAD,
            &prepare::DESCRIBE,
            &prepare::FILTER,
            &derive::DERIVE,
            &derive::IMPUTE,
            &prepare::KEEP,
            &prepare::DROP,
            &prepare::RENAME,
            &reshape::SORT,
            &summarize::SUMMARIZE,
            &join::JOIN,
            &stack::STACK,
            &reshape::LONGER,
            &reshape::WIDER,
            &split::SPLIT,
            &simulate::SIMULATE,
        ],
    ),
    (
        key!(help_group_fitting),
        &[
            &fit::FIT,
            &inspect::ANOVA,
            &inspect::TEST,
            &effects::ESTIMATE,
            &effects::MARGINS,
            &correlate::CORRELATE,
            &predict::PREDICT,
            &inspect::DIAGNOSE,
            &inspect::BOXCOX,
        ],
    ),
    (
        key!(help_group_choosing),
        &[&select::SELECT, &select::AVERAGE],
    ),
    (
        key!(help_group_judging),
        &[
            &compare::COMPARE,
            &judge::VALIDATE,
            &judge::BOOTSTRAP,
            &infer::INFER,
            &judge::DEVIATION,
            &judge::BIAS,
            &simulate::STUDY,
        ],
    ),
    (
        key!(help_group_output),
        &[&plot::PLOT, &save::SAVE, &program::PRINT],
    ),
    (
        key!(help_group_control),
        &[
            &program::ASSERT,
            &program::SET,
            &program::USE,
            &program::HELP,
        ],
    ),
];

/// Every verb.
pub fn all() -> impl Iterator<Item = &'static Verb> {
    GROUPS.iter().flat_map(|(_, verbs)| verbs.iter().copied())
}

/// The verb of this name, in any letter case and either spelling.
pub fn find(name: &str) -> Option<&'static Verb> {
    let name = if name.eq_ignore_ascii_case("summarise") {
        "summarize"
    } else {
        name
    };
    all().find(|verb| verb.spec.name.eq_ignore_ascii_case(name))
}

/// Whether it names a method of `select`.
pub fn is_method(name: &str) -> bool {
    spec::named(methods::METHODS, name).is_some()
}

/// What a verb gives back. It prints nothing and writes nothing itself.
#[derive(Default)]
pub struct Outcome {
    pub shown: Option<Arc<dyn Object>>,
    /// What `as` names, if that is not what is shown.
    pub named: Option<Value>,
    pub file: Option<(PathBuf, Contents)>,
    pub warnings: Vec<Diagnostic>,
    /// The notes of `shown` that say rows or columns were left out. `quiet` doesn't hide these.
    pub left_out: Vec<Message>,
}

impl Outcome {
    fn of(result: impl Object) -> Result<Outcome> {
        Ok(Outcome {
            shown: Some(Arc::new(result)),
            ..Outcome::default()
        })
    }
}

/// One run of a verb. If it fails, the interpreter puts the state back.
pub struct Call<'a> {
    pub verb: &'static Verb,
    pub command: &'a Command,
    /// The statement as it was written.
    pub text: &'a str,
    pub folder: &'a Path,
    pub state: &'a mut State,
    pub files: &'a mut Files,
}

impl<'a> Call<'a> {
    fn scope(&self) -> Scope<'_> {
        self.state.scope(self.folder)
    }

    fn options(&self) -> Result<Options<'_>> {
        Options::of_command(self.verb, self.command, self.scope())
    }

    /// The title to put on the result.
    pub fn title(&self) -> Result<Option<String>> {
        if self.verb.is_titled() {
            self.options()?.text("title")
        } else {
            Ok(None)
        }
    }

    fn subjects(&self) -> impl Iterator<Item = &'a Expr> + use<'a> {
        self.command.subject.iter().map(|item| &item.value)
    }

    fn subject(&self) -> Option<&'a Expr> {
        self.subjects().next()
    }

    /// The subject of a verb whose spec requires one.
    fn required_subject(&self) -> Result<&'a Expr> {
        self.subject()
            .ok_or_else(|| error!(verb_usage, usage = self.verb.spec.usage))
    }

    fn source(&self) -> Result<Option<Value>> {
        let Some(name) = &self.command.from else {
            return Ok(None);
        };
        let found = self
            .state
            .names
            .get(&name.text)
            .map(|binding| Some(binding.value.clone()));
        found.ok_or_else(|| {
            Diagnostic::unknown(msg!(noun_result_named), &name.text, self.state.names.keys())
                .at(name.span)
        })
    }

    /// The table after `from`, or else the current one.
    fn table(&self) -> Result<Arc<Table>> {
        match self.source()? {
            Some(value) => as_table(&value),
            None => self
                .state
                .current
                .table
                .clone()
                .ok_or_else(|| error!(no_table_yet)),
        }
    }

    /// The groups that `by` names; without it, one group of all the rows.
    fn grouping(&self, table: &Table) -> Result<Grouping> {
        Grouping::new(table, &prepare::columns(self, table, &self.command.by)?)
    }

    /// The model after `from`, or else the current one.
    fn model(&self) -> Result<Entry> {
        match (&self.command.from, self.source()?) {
            (Some(name), Some(value)) => Ok((name.text.clone(), as_model(&value).at(name.span)?)),
            _ => self
                .state
                .current
                .model
                .clone()
                .ok_or_else(|| match self.state.current.groups {
                    Some(_) => error!(needs_one_model),
                    None => error!(no_model_yet),
                }),
        }
    }

    /// The models that the subject lists, or else the one of `model`.
    fn models(&self) -> Result<Vec<Entry>> {
        self.models_in(self.subjects())
    }

    /// The models that these expressions give, or else the one of `model`.
    fn models_in<'e>(&self, exprs: impl Iterator<Item = &'e Expr>) -> Result<Vec<Entry>> {
        let mut models = Vec::new();
        for expr in exprs {
            let value = self.scope().evaluate(expr)?;
            let items = if matches!(value, Value::List(_)) {
                value.items()
            } else {
                vec![value]
            };
            let written = expr.as_name().filter(|_| items.len() == 1);
            for item in &items {
                let model = as_model(item).at(expr.span)?;
                models.push((self.name_of(&model, written), model));
            }
        }
        if models.is_empty() {
            Ok(vec![self.model()?])
        } else {
            Ok(models)
        }
    }

    /// What to call a model: a name that `as` gave it, the `written` one first; else the
    /// variable
    /// that was written; else its method.
    fn name_of(&self, model: &Arc<Model>, written: Option<&str>) -> String {
        let is_it = |binding: &Binding| {
            let bound = binding.value.downcast::<Model>();
            !binding.is_variable && bound.is_some_and(|bound| Arc::ptr_eq(&bound, model))
        };
        let names = &self.state.names;
        let given = names.iter().find(|(_, binding)| is_it(binding));
        written
            .filter(|name| names.get(name).is_some_and(is_it))
            .or(given.map(|(name, _)| name.as_str()))
            .or(written)
            .map_or_else(|| model.method.to_message().to_string(), String::from)
    }

    /// The statement's own level, else the model's own, else the one that is set.
    fn level(&self, model: &Model) -> Result<f64> {
        Ok(self
            .options()?
            .share("level")?
            .unwrap_or(if model.has_own_level {
                model.level
            } else {
                self.state.level
            }))
    }

    fn make_current(&mut self, model: Model) -> Outcome {
        let model = Arc::new(model);
        let name = self.command.name.as_ref().map_or_else(
            || model.method.to_message().to_string(),
            |name| name.text.clone(),
        );
        self.state.current.model = Some((name, model.clone()));
        Outcome {
            shown: Some(model),
            ..Outcome::default()
        }
    }

    /// Shows a model of each group, after which no single model is current.
    fn show_groups(&mut self, models: Arc<GroupModels>) -> Outcome {
        self.state.current.model = None;
        Outcome {
            left_out: models.left_out(),
            shown: Some(models),
            ..Outcome::default()
        }
    }

    fn change_table(
        &mut self,
        table: Table,
        headline: Message,
        notes: Vec<Message>,
    ) -> Result<Outcome> {
        self.show_table(table, notes, |table| Changed {
            table,
            headline,
            shows_rows: false,
        })
    }

    /// Makes a table current, and shows what `result` makes of it.
    fn show_table(
        &mut self,
        table: Table,
        notes: Vec<Message>,
        result: impl FnOnce(Arc<Table>) -> Changed,
    ) -> Result<Outcome> {
        let table = Arc::new(Table {
            notes: notes.into(),
            ..table
        });
        self.state.current.table = Some(table.clone());
        let named = Some(Value::Table(table.clone()));
        Ok(Outcome {
            named,
            ..Outcome::of(result(table))?
        })
    }
}

fn as_table(value: &Value) -> Result<Arc<Table>> {
    if let Value::Table(table) = value {
        Ok(table.clone())
    } else {
        Err(error!(expected_table_found, found = value.described()))
    }
}

fn as_model(value: &Value) -> Result<Arc<Model>> {
    if value.downcast::<GroupModels>().is_some() {
        return Err(error!(needs_one_model));
    }
    value
        .downcast()
        .ok_or_else(|| error!(expected_model_found, found = value.described()))
}
