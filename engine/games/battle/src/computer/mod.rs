//! The computer player.

pub mod appraisal;
pub mod fighter;
pub mod greedy;
pub mod judgement;
pub mod mission;
pub mod prospects;
pub mod threats;
pub mod weights;

/// The most orders that a search is given.
pub const CANDIDATES: usize = 4;
