//! The umpire as its users meet it, with a fake clock and a chat that only keeps what it is sent.

mod allowances;
mod campaign_club;
mod campaign_files;
mod campaigns;
mod club;
mod computer;
mod copies;
mod desk;
mod faults;
mod files;
mod forgetting;
mod format_1;
mod kit;
mod lobby;
mod orders;
mod pace;
mod remains;
mod removal;
mod reports;
mod rulesets;
mod screens;
mod seats;
mod secrets;
mod settings;
mod shelf;
mod warbands;
