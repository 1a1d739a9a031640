//! Searches among models: step by step, or exactly over all subsets.
//!
//! `state` knows which moves are allowed, and `gauge` what they would do. Least squares reads that
//! off a projection; the other families need `refit`. `sides` keeps a long factor out of the
//! projection.

mod branch;
mod enumerate;
mod forecast;
mod gauge;
mod leaders;
mod refit;
mod shortlist;
mod sides;
mod state;
pub mod stepwise;
pub mod subsets;
mod walker;
