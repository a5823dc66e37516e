//! Every change to a game or campaign, with no database, lock, clock or luck but what it is given.
//!
//! A [`change::Change`] is made of a game and its [`inputs::Inputs`]. Acting on it gives the answer,
//! the new game and its [`effect::Effect`]s. An act that lacks an input stops and names it, and
//! since it has done nothing it is simply run again.

pub(crate) mod acts;
mod battles;
pub(crate) mod campaign;
pub(crate) mod change;
pub(crate) mod claims;
pub(crate) mod deadlines;
pub(crate) mod delivery;
pub(crate) mod effect;
pub(crate) mod inputs;
pub(crate) mod opening;
mod plans;
mod publish;
pub(crate) mod removal;
#[cfg(test)]
mod tests;
pub(crate) mod turns;
mod withdrawal;
