//! Opens and closes claims against a seat that has spent its allowance of delay.

use sandtable_core::{Seat, Seats};

use super::change::Change;
use crate::{
    model::{delay::Delay, outbox::OutboxRow, record::Member},
    screens,
};

impl Change {
    /// Changes the delay of each of these seats.
    pub fn change_delay(&mut self, seats: Seats, change: impl Fn(&mut Delay)) {
        for seat in seats.iter() {
            change(&mut self.record().seats[seat.index()].delay);
        }
    }

    /// Tells those who are kept waiting when a seat has spent its allowance.
    pub fn offer_claims(&mut self) {
        loop {
            let is_spent = |&seat: &Seat| self.game.until_claimable(seat) == Some(0);
            let Some(seat) = self.game.unclaimed().find(is_spent) else {
                return;
            };
            self.change_delay(self.game.held_with(seat), |delay| delay.claimable = true);
            let waiting = self.game.kept_waiting_by(seat).map(|it| it.person.id);
            self.post(OutboxRow::Notice {
                screen: screens::claim(&self.game, seat),
                ping: waiting.collect(),
            });
        }
    }

    /// A player who plays on gives up any claim against those who are no longer delaying.
    pub fn waive_claims(&mut self, member: &Member) {
        let claimable = self.game.claimable_by(member).iter();
        let in_time = claimable.filter(|&seat| self.game.until_delaying(seat) != Some(0));
        self.change_delay(in_time.collect(), |delay| delay.claimable = false);
    }
}
