//! Which places in a game are free, and who may have them.

use sandtable_core::{Refusal, Seats, Side};

use super::{fault::refuse, game::Game};
use crate::{Person, UserId};

impl Game {
    /// Whether a side of a lobby is someone's own, so that others must ask to join it. The one
    /// side of a co-operative game never is.
    pub fn is_kept(&self, side: Side) -> bool {
        let record = &self.record;
        let is_taken = record.kept.contains(&side) || record.campaign.is_some();
        self.sides().count() > 1
            && (record.kept_for(side).next().is_some()
                || is_taken && record.team(side).next().is_some())
    }

    /// Whether a side's players and other guests leave no place for this user.
    pub fn is_full_without(&self, user: UserId, side: Side) -> bool {
        let guests = self.record.kept_for(side).filter(|guest| guest.id != user);
        self.record.team(side).count() + guests.count() >= usize::from(*self.lineup().players.end())
    }
}

impl Game {
    /// The seats that a newcomer to a side could ask for: those on offer, or in
    /// a co-operative game one from the computer or from a player who has several.
    pub fn free_seats(&self, side: Side) -> Seats {
        let (record, seats) = (&self.record, self.lineup().seats_of(side));
        let offered: Seats = seats
            .iter()
            .filter(|seat| record.seats[seat.index()].offered)
            .collect();
        if !offered.is_empty() || self.sides().count() > 1 {
            return offered;
        }
        let busiest = record
            .members
            .iter()
            .map(|member| member.seats)
            .filter(|seats| seats.len() > 1)
            .max_by_key(|seats| seats.len());
        let spare = seats
            .iter()
            .find(|&seat| !record.human_seats().contains(seat));
        spare
            .or(busiest.and_then(|seats| seats.iter().last()))
            .into_iter()
            .collect()
    }

    /// Refuses someone who knows more than this side does.
    pub fn require_unspoiled(&self, person: &Person, side: Side) -> Result<(), Refusal> {
        let (record, print) = (&self.record, self.record.fingerprint(person.id));
        let is_other = |seen: Option<Side>| seen != Some(side);
        if (record.witnesses.iter()).any(|&(user, seen)| user == person.id && is_other(seen))
            || (record.forgotten.iter()).any(|&(user, seen)| user == print && is_other(seen))
        {
            refuse!(
                "{} has seen secrets that {} must not know, and so cannot play for them.",
                person.name,
                self.side_name(side)
            );
        }
        Ok(())
    }

    pub fn require_seat_for(&self, person: &Person, side: Side) -> Result<(), Refusal> {
        if !self.sides().any(|known| known == side) || self.record.conceded.contains(&side) {
            refuse!("That side is not in play.");
        }
        self.require_unspoiled(person, side)?;
        if self.free_seats(side).is_empty() && !self.record.is_invited(person.id, side) {
            refuse!(
                "That side has no free seat. One of its players can make room with /game invite."
            );
        }
        Ok(())
    }
}
