//! The computer player.

mod forecast;
mod greedy;
mod judgement;
pub mod player;
mod posts;
mod preparation;
pub mod weights;

/// The most orders that a search is given.
pub const CANDIDATES: usize = 5;
