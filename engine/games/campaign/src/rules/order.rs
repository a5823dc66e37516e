//! The orders that a faction can give. Armies and battles are named by their numbers.

use sandtable_core::{Point, Side};

use crate::rules::state::{Stance, Tally, Wish};

#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// To each of these cells in turn.
    March(u8, Vec<Point>),
    Halt(u8),
    Stand(u8, Stance),
    /// These pieces go to an army in their cell, or else make a new one.
    Split(Vec<String>, Option<u8>),
    /// These pieces stay as the garrison of the place where they are.
    Leave(Vec<String>),
    /// The first army joins the second.
    Merge(u8, u8),
    /// A troop, and a place.
    Recruit(u8, usize),
    Ally(Side),
    Break(Side),
    Ready,
    Choose(u16, Wish),
    Claim(u16, Tally),
    Agree(u16),
    Dispute(u16),
}

impl Order {
    pub fn battle(&self) -> Option<u16> {
        match *self {
            Order::Choose(number, _)
            | Order::Claim(number, _)
            | Order::Agree(number)
            | Order::Dispute(number) => Some(number),
            _ => None,
        }
    }

    /// CA-7: whether no other faction learns of it before the armies march.
    pub fn is_sealed(&self) -> bool {
        self.battle().is_none() && !matches!(self, Order::Ally(_) | Order::Ready)
    }
}
