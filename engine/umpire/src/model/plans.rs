//! Where plans are kept: missions with a seat, and the queue and waking with a player.

use sandtable_core::{Seat, Viewer};
use sandtable_plans::{Edit, Plan, Watch};
use serde::{Deserialize, Serialize};

use super::{game::Game, record::Member};

/// What a player does with their plan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlanAct {
    /// Changes separated by `;`. With none, it only shows the plan.
    Typed(String),
    /// A page of the menu for a draft.
    Menu(Seat, String, u16),
    Edit(Seat, Edit),
    /// A change that may end the phase in hand, with its seat's revision.
    Run(Seat, u32, Edit),
    /// Replaces the queue. With no text it opens a form.
    Queue(Seat, String),
}

impl Member {
    /// Their leave for a plan to play this seat, if it is on.
    pub fn watch(&self, seat: Seat) -> Option<&Watch> {
        let found = self.watches.iter().find(|(watched, _)| *watched == seat);
        found.map(|(_, watch)| watch)
    }

    pub fn take_watch(&mut self, seat: Seat) -> Option<Watch> {
        let place = self.watches.iter().position(|(it, _)| *it == seat)?;
        Some(self.watches.remove(place).1)
    }
}

impl Game {
    pub fn plan(&self, seat: Seat) -> &Plan {
        &self.record.seats[seat.index()].plan
    }

    /// Whether a seat is in the middle of a phase that a plan could play.
    pub fn is_in_phase(&self, seat: Seat) -> bool {
        self.record.is_moving()
            && self.record.deciding().contains(seat)
            && self.seen_by(Viewer::Spectator).footing().is_phase
    }

    /// Whether a member has something to carry on from: the phase in hand, or the one just played.
    pub fn can_carry_on(&self, member: &Member, seat: Seat) -> bool {
        let has_played = self.plan(seat).has_orders() && member.watch(seat).is_none();
        self.record.is_moving()
            && (has_played || self.is_in_phase(seat))
            && !self.seen_by(Viewer::Spectator).drill().verbs.is_empty()
    }
}
