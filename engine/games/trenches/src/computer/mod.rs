//! The computer player.

pub mod greedy;
pub mod judgement;
