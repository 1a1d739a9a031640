//! The `regfit` program.

mod cli;
mod repl;

/// It asks for huge pages, without which faulting in a large table costs as much as parsing it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::main()
}
