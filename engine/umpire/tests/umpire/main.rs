//! The umpire as its users meet it, with a fake clock and a chat that only keeps what it is sent.

mod campaign_club;
mod campaign_files;
mod campaigns;
mod club;
mod computer;
mod desk;
mod faults;
mod kit;
mod lobby;
mod orders;
mod pace;
mod reports;
mod rulesets;
mod screens;
mod seats;
mod secrets;
mod settings;
mod shelf;
mod warbands;
