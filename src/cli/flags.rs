//! The flags, their help, and what is said when they are wrong.

use std::error::Error;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{ArgAction, Command, CommandFactory, FromArgMatches, Parser, ValueHint};
use regfit::diagnostic::{Diagnostic, Result};
use regfit::document::printable;
use regfit::eval::REPORT_FORMATS;
use regfit::message::{Key, Language, key, listed, msg};
use regfit::verbs::Files;

use super::language;

// No doc comments here: clap would make them the help, which is in `HELP`.
#[derive(Parser)]
#[command(name = "regfit", version)]
#[command(disable_help_flag = true, disable_version_flag = true)]
pub struct Flags {
    #[arg(value_hint = ValueHint::FilePath, conflicts_with = "code")]
    pub script: Option<String>,
    #[arg(short = 'e', long = "eval", allow_hyphen_values = true)]
    pub code: Option<String>,
    #[arg(short, long)]
    pub interactive: bool,
    #[arg(long)]
    pub json: bool,
    #[arg(long = "report", value_name = "FILE", value_parser = report_path)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub reports: Vec<PathBuf>,
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = assignment)]
    pub params: Vec<(String, String)>,
    #[arg(long, conflicts_with = "interactive")]
    pub check: bool,
    #[arg(long, value_parser = Language::CODES)]
    language: Option<String>,
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = |text: &str| whole_number(text, 0..=1 << 53))]
    pub seed: u64,
    #[arg(long, value_name = "N", value_parser = |text: &str| whole_number(text, 1..=1024))]
    pub threads: Option<u64>,
    #[arg(long, value_name = "SHELL", conflicts_with_all = OF_A_RUN)]
    pub completions: Option<clap_complete::Shell>,
    #[arg(long, conflicts_with_all = OF_A_RUN, conflicts_with = "completions")]
    pub reference: bool,
    #[arg(short, long, action = ArgAction::Help)]
    help: Option<bool>,
    #[arg(short = 'V', long, action = ArgAction::Version)]
    version: Option<bool>,
}

/// The flags that mean something only when code is run.
const OF_A_RUN: [&str; 9] = [
    "script",
    "code",
    "interactive",
    "json",
    "reports",
    "params",
    "check",
    "seed",
    "threads",
];

const HELP: [(&str, Key); 14] = [
    ("script", key!(flag_script)),
    ("code", key!(flag_eval)),
    ("interactive", key!(flag_interactive)),
    ("json", key!(flag_json)),
    ("reports", key!(flag_report)),
    ("params", key!(flag_set)),
    ("check", key!(flag_check)),
    ("language", key!(flag_language)),
    ("seed", key!(flag_seed)),
    ("threads", key!(flag_threads)),
    ("completions", key!(flag_completions)),
    ("reference", key!(flag_reference)),
    ("help", key!(flag_help)),
    ("version", key!(flag_version)),
];

impl Flags {
    /// Reads the flags and makes their language current; or else ends with the help or an error.
    pub fn read() -> Flags {
        let flags = Self::try_parse();
        let code = flags
            .as_ref()
            .map_or_else(|_| typed_language(), |flags| flags.language.clone());
        let language = code.as_deref().and_then(Language::of_locale);
        language.unwrap_or_else(language::usual).make_current();
        // Only now are the help's words needed, and their language known.
        let again = |_| Self::from_arg_matches(&Self::described().try_get_matches()?);
        match flags.or_else(again) {
            Ok(flags) => flags,
            Err(error) if error.use_stderr() => wrong_usage(&explain(&error)),
            Err(help) => help.exit(),
        }
    }

    /// The command, with its help in the current language.
    pub fn described() -> Command {
        let template = format!(
            "{}\n\n{}\n\n{}\n{{positionals}}\n\n{}\n{{options}}\n\n{}",
            msg!(program_about),
            msg!(program_usage),
            msg!(program_arguments),
            msg!(program_options),
            msg!(program_example),
        );
        Self::command().help_template(template).mut_args(|flag| {
            let help = HELP.iter().find(|(id, _)| flag.get_id() == id);
            let (_, help) = help.expect("each flag has its help");
            // clap would add these in English.
            let takes_value = flag.get_action().takes_values();
            flag.help(help.message().to_string())
                .hide_default_value(takes_value)
                .hide_possible_values(takes_value)
        })
    }
}

/// The value of `--language`, among flags that clap has not read to their end.
fn typed_language() -> Option<String> {
    let words = std::env::args_os().filter_map(|word| word.into_string().ok());
    let mut words = words.skip_while(|word| !word.starts_with("--language"));
    match words.next()?.split_once('=') {
        Some((_, code)) => Some(code.to_string()),
        None => words.next(),
    }
}

/// A path that names one of the formats of a report.
pub fn report_path(text: &str) -> Result<PathBuf> {
    Files::check_extension(Path::new(text), &REPORT_FORMATS).map(|()| text.into())
}

fn assignment(text: &str) -> Result<(String, String)> {
    text.split_once('=')
        .map(|(name, value)| (name.trim().to_string(), value.to_string()))
        .ok_or_else(|| Diagnostic::new(msg!(usage_not_assignment)))
}

fn whole_number(text: &str, range: RangeInclusive<u64>) -> Result<u64> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        Diagnostic::new(msg!(
            usage_out_of_range,
            least = range.start(),
            most = range.end()
        ))
    })
}

/// clap's error as a message, since clap's own words are only English.
fn explain(error: &clap::Error) -> Diagnostic {
    let context = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let flag = context(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    let other = context(ContextKind::PriorArg);
    let cause = error
        .source()
        .and_then(|cause| cause.downcast_ref::<Diagnostic>());
    let mut problem = Diagnostic::new(match error.kind() {
        _ if let Some(cause) = cause => {
            msg!(usage_refused_value, flag, value, cause = cause.to_string())
        }
        ErrorKind::UnknownArgument => msg!(usage_unexpected, flag),
        ErrorKind::InvalidValue if value.is_empty() => msg!(usage_needs_value, flag),
        ErrorKind::InvalidValue | ErrorKind::TooManyValues => msg!(usage_wrong_value, flag, value),
        ErrorKind::ArgumentConflict if other == flag => msg!(usage_repeated, flag),
        ErrorKind::ArgumentConflict => msg!(usage_conflict, flag, other),
        ErrorKind::InvalidUtf8 => msg!(usage_not_unicode),
        _ => msg!(usage_not_understood),
    });
    if let Some(near) = error.get(ContextKind::SuggestedArg) {
        problem = problem.hint(msg!(usage_near_flag, near = near.to_string()));
    }
    match error.get(ContextKind::ValidValue) {
        Some(ContextValue::Strings(values)) if !values.is_empty() => {
            problem.hint(msg!(usage_choices, values = listed(values)))
        }
        _ => problem,
    }
}

/// Ends the program with status 2.
pub fn wrong_usage(problem: &Diagnostic) -> ! {
    let problem = msg!(usage_error, problem = printable(&problem.to_string()));
    let usage = msg!(program_usage);
    // There is nowhere left to say that stderr is closed.
    let _ = writeln!(
        std::io::stderr(),
        "{problem}\n\n{usage}\n\n{}",
        msg!(usage_see_help)
    );
    std::process::exit(2)
}
