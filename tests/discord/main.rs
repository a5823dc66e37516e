//! The real program, played through a stand-in Discord on loopback.

mod campaigns;
mod check;
mod choosing;
mod commands;
mod couriers;
mod dice_and_decks;
mod forms;
mod free_table;
mod game;
mod gateway;
mod hosting;
mod images;
mod labels;
mod links;
mod log;
mod outages;
mod pictures;
mod protocol;
mod reports;
mod stand_in;
mod storms;
mod taps;
mod teams;
mod uplink;
mod uploads;
mod whole_games;
