//! The rules, with a file for each part, and what a scenario fixes of them.

pub mod assault;
pub mod cards;
pub mod check;
pub mod deployment;
pub mod event;
pub mod front;
pub mod odds;
pub mod options;
pub mod order;
pub mod play;
pub mod shell;
pub mod view;

use sandtable_core::{BySide, Side, Step};

use crate::rules::{
    cards::{Kind, Pile},
    check::Command,
    event::Event,
    front::{SECTORS, State},
    play::Play,
    view::View,
};

/// The rules, set up for one scenario.
#[derive(Debug)]
pub struct Trenches {
    pub(crate) days: u8,
    pub(crate) par: i16,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) sectors: [Ground; SECTORS],
    pub(crate) armies: BySide<Army>,
}

/// A sector as the scenario gives it.
#[derive(Debug)]
pub(crate) struct Ground {
    pub(crate) name: String,
    pub(crate) value: u8,
}

/// A side as the scenario gives it.
#[derive(Debug)]
pub(crate) struct Army {
    pub(crate) name: String,
    pub(crate) deck: Pile,
    pub(crate) muster: u8,
    pub(crate) set_up_limit: u8,
    pub(crate) hand: u8,
    pub(crate) first_day_orders: u8,
    pub(crate) orders: u8,
    /// Advanced, at 0, back one and back two.
    pub(crate) wire: [u8; 4],
}

impl Trenches {
    pub(crate) fn army(&self, side: Side) -> &Army {
        &self.armies[side]
    }

    pub(crate) fn name(&self, side: Side) -> &str {
        &self.army(side).name
    }

    pub(crate) fn play<'a, 'luck>(
        &'a self,
        state: &'a mut State,
        step: &'a mut Step<'luck, Event>,
    ) -> Play<'a, 'luck> {
        Play {
            rules: self,
            state,
            step,
        }
    }

    pub(crate) fn due_seat<'a>(&'a self, view: &'a View) -> Command<'a> {
        Command::new(self, view).expect("only a due seat is asked to choose")
    }
}
