//! Shellfire and reconnaissance.

use sandtable_core::{Chance, Side};

use crate::{
    Trenches,
    rules::{
        cards::Rank,
        event::Event,
        front::{SLOTS, Sector, Spot},
        play::Play,
    },
};

/// The largest Size. TR-23: a higher roll says nothing about a card, and leaves no mark.
pub const LARGEST: u8 = 10;
/// TR-22: how much larger a face-up card counts.
pub const EXPOSURE: u8 = 2;
/// TR-24.
pub const HATE_DICE: usize = 3;
/// TR-25, TR-26, TR-32.
pub const SHELL_DICE: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gun {
    /// TR-7: the daily shelling.
    Hate,
    Mortar(Spot),
    Barrage(Rank),
    DefensiveFire(Spot),
}

/// The dice of one shell. Those not rolled are 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shell(pub [u8; HATE_DICE]);

impl Shell {
    pub fn roll(chance: &mut dyn Chance, dice: usize) -> Shell {
        Shell(std::array::from_fn(|die| {
            if die < dice { chance.d6() } else { 0 }
        }))
    }

    pub fn total(self) -> u8 {
        self.0.iter().sum()
    }

    /// TR-22.
    pub fn destroys(self, size: u8) -> bool {
        self.total() <= size
    }
}

/// A shell as everyone sees it fall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    pub shell: Shell,
    /// The card and the Size that it counted as. TR-43: a face-down survivor's is not given.
    pub target: Option<(Rank, u8)>,
    pub destroyed: bool,
}

impl Trenches {
    /// TR-22: a card's Size against shells.
    pub(crate) fn size(&self, card: Rank, face_up: bool) -> u8 {
        self.kind(card).size + if face_up { EXPOSURE } else { 0 }
    }
}

impl Play<'_, '_> {
    /// Fires one shell at each enemy card in these slots of a sector, in slot order (TR-26).
    /// Says whether any was destroyed.
    pub fn shell(
        &mut self,
        side: Side,
        gun: Gun,
        sector: Sector,
        aimed_at: impl Fn(usize) -> bool,
    ) -> bool {
        let dice = if gun == Gun::Hate {
            HATE_DICE
        } else {
            SHELL_DICE
        };
        let shots: [Option<Shot>; SLOTS] = std::array::from_fn(|slot| {
            aimed_at(slot).then(|| self.strike(side.enemy(), sector.spot(slot), dice))?
        });
        self.step.announce(Event::Shelled {
            side,
            gun,
            sector,
            shots,
        });
        shots.iter().flatten().any(|shot| shot.destroyed)
    }

    fn strike(&mut self, victim: Side, spot: Spot, dice: usize) -> Option<Shot> {
        let card = self.own(victim).cards[spot]?;
        let post = self.state.front.corps[victim].posts[spot].as_mut()?;
        let face_up = post.shown.is_some();
        let (shell, size) = (
            Shell::roll(&mut self.step.public().low_for(victim.enemy()), dice),
            self.rules.size(card, face_up),
        );

        let destroyed = shell.destroys(size);
        if destroyed {
            self.destroy(victim, spot);
        } else if !face_up && shell.total() <= LARGEST {
            // TR-23: only the lowest mark is kept.
            post.mark = Some(shell.total().min(post.mark.unwrap_or(LARGEST)));
        }
        Some(Shot {
            shell,
            target: (destroyed || face_up).then_some((card, size)),
            destroyed,
        })
    }

    /// TR-25.
    pub fn fire_mortar(&mut self, side: Side, from: Spot, target: Spot) {
        self.turn_up(side, from);
        if let Some(post) = &mut self.corps(side).posts[from] {
            post.fired = true;
        }
        self.shell(side, Gun::Mortar(from), target.sector, |slot| {
            slot == target.slot
        });
    }

    /// TR-27.
    pub fn patrol(&mut self, side: Side, card: Rank, sector: Sector) {
        let found = std::array::from_fn(|slot| self.turn_up(side.enemy(), sector.spot(slot)));
        self.step.announce(Event::Patrolled {
            side,
            card,
            sector,
            found,
        });
        self.step.surprise();
    }

    /// TR-28.
    pub fn fly(&mut self, side: Side, card: Rank) {
        let hand = Some(self.own(side.enemy()).hand);
        self.own(side).spied = hand;
        let flew = |hand| Event::Flew { side, card, hand };
        self.step.confide(side.seat(), flew(hand), flew(None));
        self.step.surprise();
    }
}
