//! Seats that are their side's secret, and what others know them by.

use sandtable_core::{Refusal, Seat, Seats, Side, words};
use serde::{Deserialize, Serialize};

use super::{game::Game, record::Stage};
use crate::UserId;

/// A side, or one of its commanders.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Party {
    pub side: Side,
    pub seat: Option<Seat>,
}

impl Game {
    /// Whether a side's seats, who holds them and which are due are its own secret.
    pub fn has_commanders(&self) -> bool {
        self.lineup().has_private_seats
    }

    pub fn sides_of(&self, seats: Seats) -> impl Iterator<Item = Side> {
        (self.sides()).filter(move |&side| self.lineup().seats_of(side).meets(seats))
    }

    /// The seats whose names a user may know.
    pub fn seats_known_to(&self, user: UserId) -> Seats {
        let (record, lineup) = (&self.record, self.lineup());
        if !self.has_commanders() || record.is_umpire(user) && record.stage == Stage::Running {
            return lineup.all_seats();
        }
        let seated = record.member(user).filter(|it| !it.seats.is_empty());
        seated.map_or(Seats::NONE, |member| lineup.seats_of(member.side))
    }

    /// What stands for a seat in a public button. A commander has their side's number.
    pub fn public_seat(&self, seat: Seat) -> Seat {
        match self.has_commanders() {
            true => self.lineup().side_of(seat).seat(),
            false => seat,
        }
    }

    /// The seats that a [public one](Game::public_seat) may stand for.
    pub fn seats_behind(&self, public: Seat) -> Seats {
        let seats = self.lineup().all_seats().iter();
        seats.filter(|&it| self.public_seat(it) == public).collect()
    }

    /// The seats that are offered to others, or taken back, along with this one. One at a time, a
    /// player's commanders could be counted.
    pub fn offered_with(&self, seat: Seat) -> Seats {
        match self.has_commanders() {
            true => self.held_with(seat),
            false => seat.into(),
        }
    }

    /// A seat, as it writes and is written to.
    pub fn party_at(&self, seat: Seat) -> Party {
        let side = self.lineup().side_of(seat);
        let is_named = self.has_commanders() && self.seat_name(seat) != self.side_name(side);
        let seat = is_named.then_some(seat);
        Party { side, seat }
    }

    /// Every side, and any commanders among these seats.
    pub fn parties_among(&self, seats: Seats) -> impl Iterator<Item = Party> {
        let commanders = seats.iter().map(|seat| self.party_at(seat));
        let sides = self.sides().map(|side| Party { side, seat: None });
        commanders.filter(|it| it.seat.is_some()).chain(sides)
    }

    pub fn party_named(&self, name: &str, among: Seats) -> Result<Party, Refusal> {
        let what = match self.has_commanders() {
            true => "a commander or side that you know of",
            false => "a side in this game",
        };
        let parties = self.parties_among(among);
        words::find(name, what, parties.map(|it| (it, self.party_name(it))))
    }

    pub fn party_name(&self, party: Party) -> &str {
        (party.seat).map_or(self.side_name(party.side), |seat| self.seat_name(seat))
    }

    pub fn party_seats(&self, party: Party) -> Seats {
        (party.seat).map_or(self.lineup().seats_of(party.side), Seats::from)
    }

    /// Those whom a seat can send a dispatch: its fellow commanders, and then the other sides.
    pub fn correspondents(&self, seat: Seat) -> impl Iterator<Item = Party> {
        let side = self.lineup().side_of(seat);
        let fellows = self.lineup().seats_of(side).without(seat);
        (self.parties_among(fellows)).filter(move |it| it.seat.is_some() || it.side != side)
    }
}
