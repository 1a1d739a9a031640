//! Searches in the families other than least squares, where each model needs a fit of its own.
//!
//! `expansion` proves a floor under a model's deviance without fitting it, so `fitter` fits only
//! those that could win. `moves` serves the searches by steps, and `tree` the exact one.

mod expansion;
mod fitter;
mod moves;
mod tree;

pub use moves::Refits;
pub use tree::Tree;
