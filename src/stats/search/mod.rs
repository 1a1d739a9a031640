//! Searches among least-squares models: step by step, or exactly over all subsets.

mod branch;
mod enumerate;
mod forecast;
mod leaders;
mod shortlist;
mod state;
pub mod stepwise;
pub mod subsets;
