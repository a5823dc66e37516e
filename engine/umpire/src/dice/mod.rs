//! `/roll`: dice for any channel, rolled in public, in private or for a game's umpire.

pub(crate) mod answer;
mod expression;
pub(crate) mod notation;
mod pool;
#[cfg(test)]
mod tests;
