//! The computer player.

pub mod constraints;
mod greedy;
mod imagine;
mod route;
pub mod taste;
