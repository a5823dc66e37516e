//! The real program, played through a stand-in Discord on loopback.

mod campaigns;
mod check;
mod commands;
mod couriers;
mod dice_and_decks;
mod free_table;
mod game;
mod hosting;
mod log;
mod outages;
mod reports;
mod stand_in;
mod storms;
mod taps;
mod uploads;
mod whole_games;
