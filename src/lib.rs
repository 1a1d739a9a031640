//! regfit is a small language for fitting, choosing and judging linear models.
//!
//! An [`Interpreter`] runs code and gives back each result. A result's fields are those of `$` and
//! `--json`.
//!
//! ```
//! let mut regfit = regfit::Interpreter::default();
//! let results = regfit.run("load cement; fit y ~ .; select subsets by BIC")?;
//!
//! let model = results.last().expect("`select` gives a model");
//! assert_eq!(serde_json::to_string(&model.field("terms")?)?, r#"["x1","x2"]"#);
//! assert!((model.field("coef")?.field("x1")?.number()? - 1.4683).abs() < 1e-4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To show results as they come, or to write files, implement [`eval::Host`]. [`render`] turns a
//! result's [`document::Document`] into text, HTML and the other formats.

pub mod diagnostic;
pub mod document;
pub mod eval;
pub mod expr;
mod formula;
mod limits;
mod linalg;
pub mod message;
pub mod model;
mod named;
pub mod present;
pub mod render;
pub mod stats;
pub mod syntax;
pub mod table;
mod truth;
pub mod value;
pub mod verbs;
pub mod watch;

pub use diagnostic::Diagnostic;
pub use eval::Interpreter;
pub use value::Value;
