//! Plans in every ruleset, with no umpire.

mod every_ruleset;
mod skirmish;
mod table;
mod typed;
