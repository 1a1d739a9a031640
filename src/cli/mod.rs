//! The command line: the run and the exit status.

mod allocator;
pub mod console;
mod disk;
mod flags;
pub mod language;
mod progress;
mod transcript;

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use regfit::diagnostic::{Diagnostic, Result};
use regfit::eval::{Interpreter, Script};
use regfit::message::msg;
use regfit::render::markdown;
use regfit::verbs::{Claimant, Files, help, system_cause};

pub use self::flags::report_path;

use self::console::Console;
use self::flags::{Flags, wrong_usage};
use self::language::Announcing;

/// A reader may trip over bytes that are damaged, or that change under it. The interpreter then
/// tells of that instead.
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
    let flags = Flags::read();
    language::announce();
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
                Diagnostic::new(msg!(input_cannot_read, cause = system_cause(&cause)))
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
        clap_complete::generate(shell, &mut Flags::described(), "regfit", &mut script);
        return console.print(&String::from_utf8_lossy(&script));
    } else if flags.reference {
        return console.print(&markdown::render(&help::reference().blocks, |_| {
            String::new()
        }));
    }
    if let Some(threads) = flags.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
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
        if let Some(language) = script.language() {
            language.make_current();
        }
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
        match interpreter.execute(&program, &mut Announcing(console)) {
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
