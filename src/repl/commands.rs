//! The REPL's own commands, which start with a colon.

use std::path::Path;
use std::sync::Arc;

use regfit::diagnostic::{Diagnostic, Result};
use regfit::document::{Document, Grid, Style};
use regfit::eval::Interpreter;
use regfit::message::{Key, Language, Message, key, msg};
use regfit::model::Model;
use regfit::present::plain::Shown;
use regfit::present::table::shape;
use regfit::value::{Object, Value};
use regfit::verbs::Files;

use crate::cli::console::{Console, Succeeded};

/// Each command as it is written, and what it does.
pub const COMMANDS: [(&str, Key); 5] = [
    (":list", key!(repl_list)),
    (":save FILE.reg", key!(repl_save)),
    (":report FILE.html", key!(repl_report)),
    (":help", key!(repl_help)),
    (":quit", key!(repl_quit)),
];

/// The settings that the run began with, which a saved script repeats.
pub struct Session {
    pub seed: u64,
    pub language: Language,
}

impl Session {
    /// Carries out a line that starts with a colon.
    pub fn run(
        &self,
        command: &str,
        interpreter: &Interpreter,
        console: &mut Console,
    ) -> Result<()> {
        let (name, argument) = command.split_once(' ').unwrap_or((command, ""));
        let file = argument.trim().trim_matches('"');
        let mut document = Document::default();
        match name {
            ":list" | ":ls" => document.grid(list(interpreter)),
            ":help" => document.grid(Grid {
                rows: COMMANDS
                    .iter()
                    .map(|(name, about)| vec![name.into(), about.message().into()])
                    .collect(),
                ..Grid::new("", [msg!(repl_header_command), msg!(repl_header_does)])
            }),
            ":save" | ":report" if file.is_empty() => {
                let example = if name == ":save" {
                    "analysis.reg"
                } else {
                    "report.html"
                };
                return Err(Diagnostic::new(msg!(command_needs_file, name)).hint(msg!(
                    command_example,
                    name,
                    example
                )));
            }
            ":save" => {
                Files::check_extension(file.as_ref(), &["reg"])?;
                console.write_file(
                    file.as_ref(),
                    self.script(file.as_ref(), interpreter, &console.statements)
                        .as_bytes(),
                    interpreter,
                )?;
                document.paragraph(msg!(saved_statements, file));
            }
            ":report" => {
                console.write_report(&crate::cli::report_path(file)?, interpreter)?;
                document.paragraph(msg!(repl_wrote, file));
            }
            _ => {
                return Err(Diagnostic::unknown(
                    msg!(noun_command),
                    name,
                    COMMANDS
                        .iter()
                        .filter_map(|(usage, _)| usage.split(' ').next()),
                ));
            }
        }
        console.show(
            &(Arc::new(Shown {
                kind: "command",
                document,
                fields: Vec::new(),
            }) as Arc<dyn Object>),
            interpreter.state.digits,
        )
    }

    /// Paths in a script start from its own folder, so those that would now lead elsewhere are
    /// written in full.
    fn script(&self, file: &Path, interpreter: &Interpreter, statements: &[Succeeded]) -> String {
        let folder = file.parent().unwrap_or(Path::new(""));
        let mut script = format!("set seed={}\n", self.seed);
        if self.language != Language::default() {
            script += &format!("set language={}\n", self.language.code());
        }
        for (
            at,
            Succeeded {
                code: statement,
                file,
            },
        ) in statements.iter().enumerate()
        {
            // One run may not write a file twice, so only the last of those statements stays.
            if file.is_some() && statements[at + 1..].iter().any(|later| later.file == *file) {
                script.extend(statement.lines().map(|line| format!("# {line}\n")));
                continue;
            }
            let declared = statement
                .strip_prefix("param ")
                .and_then(|rest| rest.split('=').next())
                .map(str::trim);
            script += &match declared.and_then(|name| Some((name, interpreter.params.get(name)?))) {
                Some((name, typed)) if interpreter.files.typed.contains(typed) => {
                    format!(
                        "param {name} = \"{}\"\n",
                        typed.replace('{', "{{").replace('}', "}}")
                    )
                }
                Some((name, typed)) => format!("param {name} = {typed}\n"),
                None => format!("{statement}\n"),
            };
        }
        for (written, path) in &interpreter.files.resolved {
            if Files::identity(&folder.join(written)) != Files::identity(path) {
                let full = Files::identity(path)
                    .display()
                    .to_string()
                    .replace('{', "{{")
                    .replace('}', "}}");
                script = ['"', '\''].iter().fold(script, |script, quote| {
                    script.replace(&format!("{quote}{written}{quote}"), &format!("\"{full}\""))
                });
            }
        }
        script
    }
}

fn list(interpreter: &Interpreter) -> Grid {
    let state = &interpreter.state;
    let header = [
        msg!(repl_header_name),
        msg!(repl_header_kind),
        msg!(repl_header_holds),
    ];
    let mut grid = Grid::new("", header);
    let mut add = |name: Message, value: &Value| {
        let detail = match (value, value.downcast::<Model>()) {
            (Value::Table(table), _) => shape(table),
            (_, Some(model)) => format!("{}: {}", model.method, model.formula.text(&model.terms)),
            (Value::Object(_), _) => String::new(),
            _ => value
                .inline(&Style::terminal(state.digits))
                .chars()
                .take(70)
                .collect(),
        };
        grid.row([name.into(), value.described().into(), detail.into()]);
    };
    state
        .current
        .table
        .iter()
        .for_each(|table| add(msg!(repl_current_table), &Value::Table(table.clone())));
    state
        .current
        .model
        .iter()
        .for_each(|(_, model)| add(msg!(repl_current_model), &Value::Object(model.clone())));
    state
        .names
        .iter()
        .for_each(|(name, binding)| add(Message::plain(name), &binding.value));
    grid
}
