//! What an order is rated by: how it changes the value of its sector.
//!
//! A sector's value is its line, the cards on both sides, and the chance that either side takes it
//! in its next turn.

mod estimate;
pub mod scales;
mod sector;

use self::{
    estimate::{Estimate, Suspect},
    sector::Standing,
};
use super::Weights;
use crate::rules::{
    cards::{Pile, Rank, Role},
    check::Command,
    front::{Post, SECTORS, Sector, Spot, Works, forward},
};

/// One player's reading of the front.
pub struct Staff<'a> {
    pub command: Command<'a>,
    pub weights: &'a Weights,
    unseen: Pile,
    /// The turns that the player has after this one, and those that the enemy has.
    pub turns: [u8; 2],
    /// What a point of Strength is worth with so many to go.
    pub material: f32,
    /// From -1 for a side far behind in the score to 1 for one far ahead.
    lead: f32,
    /// The chance that the enemy holds an Ace.
    ace: f32,
    suspects: Works<Option<Suspect>>,
}

impl<'a> Staff<'a> {
    pub fn new(command: Command<'a>, weights: &'a Weights) -> Staff<'a> {
        let Command {
            rules, front, side, ..
        } = command;
        let own_turns = rules.days - front.day + u8::from(front.is_setting_up());
        let turns = [own_turns, rules.days - front.day + u8::from(side.0 == 0)];
        let to_go = f32::from(turns[0] + turns[1]) + 0.1;
        let par = f32::from(rules.par) * (1.0 - 0.7 * to_go / f32::from(2 * rules.days));
        let lead = (f32::from(rules.score(front)) - par) * f32::from(forward(side));

        let mut staff = Staff {
            command,
            weights,
            unseen: command.unseen(),
            turns,
            material: to_go / (to_go + weights.fade.abs()),
            lead: (lead / (1.0 + to_go).sqrt()).tanh(),
            ace: 0.0,
            suspects: Works::default(),
        };
        staff.ace = staff.enemy_ace();
        for (spot, post) in command.enemy().filled() {
            staff.suspects[spot] = Some(staff.suspect(post));
        }
        staff
    }

    fn aces(&self, pile: Pile) -> u8 {
        let is_wild = |&card: &Rank| self.command.rules.role(card) == Role::Wild;
        let wild = self.command.rules.ranks().filter(is_wild);
        wild.map(|card| pile.count(card)).sum()
    }

    /// What a card is worth in a trench.
    fn worth(&self, card: Rank) -> f32 {
        let kind = self.command.rules.kind(card);
        f32::from(kind.strength) + self.weights.mortar * f32::from(kind.role == Role::Mortar)
            - self.weights.bulk * f32::from(kind.size)
    }

    /// What it is worth to keep a card in the hand.
    fn keeping(&self, card: Rank) -> f32 {
        let worth = match self.command.rules.role(card) {
            Role::Wild if self.aces(self.command.own.hand) > 1 => self.weights.spare_ace,
            Role::Wild => self.weights.ace,
            Role::Barrage => self.weights.king,
            Role::Recon => 0.0,
            _ => self.weights.kept * self.worth(card),
        };
        (worth - self.weights.draw) * self.material * f32::from(self.turns[0] > 0)
    }

    /// A sector as it would be if only these shares of the enemy's cards were left.
    fn standing(&self, sector: Sector, left: impl Fn(Spot, Suspect) -> f32) -> Standing {
        let Command {
            rules,
            front,
            side,
            own,
            ..
        } = self.command;
        let enemy = if front.is_setting_up() {
            let cards = f32::from(rules.army(side.enemy()).set_up_limit) / SECTORS as f32;
            self.suspect(Post::default()).estimate.times(cards)
        } else {
            let suspects = self.suspects.in_sector(sector);
            suspects.fold(Estimate::default(), |sum, (spot, it)| {
                sum + it.estimate.times(left(spot, it))
            })
        };
        Standing {
            sector,
            own: own.cards.0[sector.0],
            enemy,
            gain: front.gain(side, sector),
        }
    }
}
