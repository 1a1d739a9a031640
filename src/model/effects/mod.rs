//! What a model predicts, on average over its rows, as a column moves.
//!
//! `wiring` knows what each column goes into, and a `lever` is one that is moved. Its `plan` works
//! out the `part` of the design that moves with it, and `average` takes that through the rows.
//! `margins` and `curves` put the questions.

mod average;
mod curves;
mod lever;
mod margins;
mod part;
mod plan;
mod wiring;

pub use curves::{Curve, Curves, Point, Positions, curves};
pub use margins::{Margins, margins};
