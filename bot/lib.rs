//! The Sandtable program: the Discord bot, the terminal table and the tools.

mod bidi;
pub mod cli;
pub mod discord;
pub mod embedded;
pub mod images;
pub mod report;
mod terminal;
mod tools;
