//! The `regfit` program.

mod cli;
mod repl;

/// Room for the deepest nesting that is allowed. Windows gives a program only 1 MB; pages cost
/// nothing until used.
const STACK_BYTES: usize = 16 << 20;

fn main() -> std::process::ExitCode {
    stacker::grow(STACK_BYTES, || cli::main(repl::run))
}
