//! Source text to a tree with spans. The only user of pest.

mod ast;
mod brackets;
mod frozen;
mod mistakes;
mod parse;
mod print;
mod repairs;

pub use ast::*;
pub use brackets::is_unfinished;
pub use frozen::Frozen;
pub use parse::parse;
pub use print::{number_text, quoted};

/// The words that start a statement which is not a verb.
pub const KEYWORDS: [&str; 7] = ["let", "param", "for", "if", "report", "include", "quiet"];
