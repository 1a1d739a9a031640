//! The integration tests, in one binary. Snapshots guard presentation; numbers are checked independently.

mod command_line;
mod defaults;
mod degenerate;
mod docs;
mod formats;
mod fuzz;
mod journal;
mod help;
mod judging;
mod language;
mod large_files;
mod least_squares;
mod markup;
mod misreads;
mod penalties;
mod preparation;
mod reading;
mod repl;
mod reports;
mod robust;
mod saved;
mod searches;
mod snapshots;
mod support;
mod tables;
mod writing;
