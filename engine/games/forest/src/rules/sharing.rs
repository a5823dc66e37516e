//! FO-61: a player gives their notes to the others.

use sandtable_core::{Refusal, Seat, Seats, refusal::require};

use crate::{
    Forest,
    rules::{event::Event, play::Play, view::View, wards::EARSHOT},
};

impl Forest {
    /// The parties whose notes the viewer would give, if they may share.
    pub(crate) fn sharers(&self, view: &View) -> Result<Seats, Refusal> {
        let unkept = "No notes are kept in this game, so tell the others in words.";
        require(self.notes, "FO-61", unkept)?;
        let held: Seats = view.held().map(|party| party.seat).collect();
        let alone = "Every party is yours, and you already see all their notes.";
        require(held.len() < self.parties.len(), "FO-61", alone)?;
        let has_news = view.held().any(|party| !party.secrets.notes.is_shared);
        let told = "You have shared all that you know. Share again when you learn more.";
        require(has_news, "FO-61", told)?;
        Ok(held)
    }
}

impl Play<'_, '_> {
    /// The sender is told the same whoever hears, and whatever they knew already.
    pub fn share(&mut self, seat: Seat, sharers: Seats) {
        self.whisper(seat, Event::Shared(seat));
        for from in sharers.iter() {
            self.state[from].secrets.notes.is_shared = true;
            let (notes, tile) = (
                self.state[from].secrets.notes.clone(),
                self.state[from].at.tile,
            );
            for seat in self.rules.seats().filter(|&seat| !sharers.contains(seat)) {
                if self.rules.dark
                    && self.state.wood.range(tile, self.state[seat].at.tile) > EARSHOT
                {
                    continue;
                }
                let own = &mut self.state[seat].secrets.notes;
                let was_shared = own.is_shared;
                let (edges, bearings) = (own.pool(&notes), own.hear(seat, from, &notes));
                let is_news = edges > 0 || !bearings.is_empty();
                // At an open table everyone has heard it, so there is nothing to pass on.
                own.is_shared = was_shared && !(is_news && self.rules.dark);
                if is_news {
                    self.whisper(
                        seat,
                        Event::Heard {
                            seat,
                            from,
                            edges,
                            bearings,
                        },
                    );
                }
            }
        }
    }
}
