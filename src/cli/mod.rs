//! The command line: flags, the run and the exit status.

mod allocator;
pub mod console;
mod disk;
mod progress;
mod transcript;

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, ValueHint};
use regfit::diagnostic::{Diagnostic, Result};
use regfit::eval::{Interpreter, REPORT_FORMATS, Script};
use regfit::message::{Language, msg};
use regfit::render::markdown;
use regfit::verbs::{Claimant, Files, help};

use self::console::Console;

/// Fits, chooses and judges linear models. With no script it starts the REPL, where `help` gives a tour.
#[derive(Parser)]
#[command(
    name = "regfit",
    version,
    after_help = "Try: regfit -e 'load cement; fit y ~ .; select stepwise by AIC'"
)]
struct Flags {
    /// A .reg script
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "code")]
    script: Option<String>,
    /// Run this code
    #[arg(
        short = 'e',
        long = "eval",
        value_name = "CODE",
        allow_hyphen_values = true
    )]
    code: Option<String>,
    /// Enter the REPL after the script
    #[arg(short, long)]
    interactive: bool,
    /// Print one JSON object a line for each result
    #[arg(long)]
    json: bool,
    /// Also write a report: .html, .md, .tex, .docx or .xlsx (repeatable)
    #[arg(long = "report", value_name = "FILE", value_parser = report_path, value_hint = ValueHint::FilePath)]
    reports: Vec<PathBuf>,
    /// Override a `param` (repeatable)
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    params: Vec<(String, String)>,
    /// Check the script without running it
    #[arg(long, conflicts_with = "interactive")]
    check: bool,
    /// The language of results and errors [default: the terminal's locale, or else en]
    #[arg(long, value_parser = Language::CODES)]
    language: Option<String>,
    /// The seed of every random draw
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=1 << 53))]
    seed: u64,
    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print a completion script for this shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    /// Print the language reference as Markdown
    #[arg(long, exclusive = true)]
    reference: bool,
}

pub fn report_path(text: &str) -> Result<PathBuf> {
    Files::check_extension(Path::new(text), &REPORT_FORMATS).map(|()| text.into())
}

fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_string(), value.to_string()))
        .ok_or("write it as NAME=VALUE")
}

/// Ends the program with status 2.
fn wrong_usage(problem: &Diagnostic) -> ! {
    Flags::command()
        .error(
            clap::error::ErrorKind::InvalidValue,
            regfit::document::printable(&problem.to_string()),
        )
        .exit()
}

/// A reader may trip over bytes that are damaged, or that change under it. The interpreter then tells of that instead.
fn hush_panics_of_readers() {
    let tell = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !regfit::table::read::is_reading_changed_file()
            && !regfit::table::read::is_reader_guarded()
        {
            tell(panic);
        }
    }));
}

/// What goes on with a run interactively. It is given the seed that the run began with.
pub type Repl = fn(&mut Interpreter, &mut Console, u64) -> Result<()>;

/// Does what the command line asks.
pub fn main(repl: Repl) -> ExitCode {
    let flags = Flags::parse();
    let language = flags.language.as_deref().and_then(Language::of_locale);
    language.unwrap_or_default().make_current();
    hush_panics_of_readers();
    let mut console = Console::new(flags.json, !flags.reports.is_empty() || flags.interactive);
    let mut interpreter = Interpreter::with_seed(flags.seed);
    let outcome = run(&flags, &mut interpreter, &mut console, repl);
    if let Err(error) = &outcome {
        console.tell(error, false, &interpreter);
    }
    // The process is ending, so its tables need not be freed one by one.
    std::mem::forget((interpreter, console));
    if outcome.is_ok() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

const TABLE_EXTENSIONS: [&str; 10] = [
    "csv", "tsv", "xlsx", "xls", "ods", "sav", "zsav", "dta", "parquet", "gz",
];

fn script(flags: &Flags, interpreter: &mut Interpreter) -> Result<Option<Script>> {
    let typed = |name: &str, text: String| {
        Some(Script {
            name: name.to_string(),
            text,
            folder: PathBuf::new(),
        })
    };
    match (&flags.script, &flags.code) {
        (Some(name), _) if TABLE_EXTENSIONS.contains(&Files::extension(name.as_ref()).as_str()) => {
            wrong_usage(
                &Diagnostic::new(msg!(table_not_script, name)).hint(msg!(load_table_instead, name)),
            )
        }
        (Some(name), _) => interpreter.read_script(name, Path::new("")).map(Some),
        (_, Some(code)) => Ok(typed("-e", code.clone())),
        _ if std::io::stdin().is_terminal() || flags.interactive => Ok(None),
        _ => {
            let mut bytes = Vec::new();
            std::io::stdin().read_to_end(&mut bytes).map_err(|cause| {
                Diagnostic::new(msg!(input_cannot_read, cause = cause.to_string()))
            })?;
            Ok(typed(
                "input",
                regfit::table::read::decode(&bytes, encoding_rs::UTF_8)?,
            ))
        }
    }
}

fn run(
    flags: &Flags,
    interpreter: &mut Interpreter,
    console: &mut Console,
    repl: Repl,
) -> Result<()> {
    if let Some(shell) = flags.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Flags::command(), "regfit", &mut script);
        return console.print(&String::from_utf8_lossy(&script));
    } else if flags.reference {
        return console.print(&markdown::render(&help::reference().blocks, |_| {
            String::new()
        }));
    }
    if let Some(threads) = flags.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().map_err(|cause| {
            Diagnostic::new(msg!(
                threads_cannot_started,
                threads,
                cause = cause.to_string()
            ))
        })?;
    }
    interpreter.params = flags.params.iter().cloned().collect();
    flags
        .reports
        .iter()
        .try_for_each(|path| interpreter.files.claims.take(path, Claimant::FinalReport))?;
    let script = script(flags, interpreter)?;
    let has_script = script.is_some();
    if let Some(script) = script {
        let program = interpreter.prepare(script)?;
        if let Some((stranger, _)) = flags
            .params
            .iter()
            .find(|(name, _)| !program.params.contains(name))
        {
            wrong_usage(&Diagnostic::unknown(
                msg!(noun_script_param),
                stranger,
                &program.params,
            ));
        } else if flags.check {
            return Ok(());
        }
        flags
            .reports
            .iter()
            .try_for_each(|path| interpreter.files.check_writable(path))?;
        console.must_finish = program.has_duties || flags.interactive || !flags.reports.is_empty();
        match interpreter.execute(&program, console) {
            Err(error) if flags.interactive => console.fail(&error, interpreter),
            // A report of half a run must not replace one of a whole run.
            outcome => outcome?,
        }
    } else if flags.check {
        wrong_usage(&Diagnostic::new(msg!(check_needs_script)));
    }
    if flags.interactive || !has_script {
        repl(interpreter, console, flags.seed)?;
    }
    flags
        .reports
        .iter()
        .try_for_each(|path| console.write_report(path, interpreter))
}
