//! The computer player.

pub mod greedy;
pub mod judgement;
pub mod random;
pub mod way;
