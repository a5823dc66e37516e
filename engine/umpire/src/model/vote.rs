//! A channel's vote on what to play.

use serde::{Deserialize, Serialize};

use super::{
    choosing::{Offer, Wish},
    clock::{DAY, Moment},
    eraser::Eraser,
};
use crate::{MessageId, Person, ServerId, UserId};

/// How many votes can be open in a channel. Each host has one.
pub(crate) const CHANNEL_VOTES: usize = 5;
/// How many voters close a vote for which nobody said how many would play.
const MOST_VOTERS: u8 = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Vote {
    /// The interaction that called it.
    pub id: u64,
    pub host: Person,
    pub server: Option<ServerId>,
    pub wish: Wish,
    pub offers: Vec<Offer>,
    /// Each voter, and the place of their offer.
    pub ballots: Vec<(UserId, usize)>,
    pub called: Moment,
    pub message: Option<MessageId>,
    /// The place of the offer that was opened.
    pub winner: Option<usize>,
}

impl Vote {
    pub fn has_lapsed(&self, now: Moment) -> bool {
        self.called.plus(3 * DAY) <= now
    }

    /// Puts a ballot in place of the voter's last, and says whether it is any different.
    pub fn cast(&mut self, voter: UserId, offer: usize) -> bool {
        let is_new = !self.ballots.contains(&(voter, offer));
        self.ballots.retain(|&(other, _)| other != voter);
        self.ballots.push((voter, offer));
        is_new
    }

    pub fn count(&self, offer: usize) -> usize {
        self.ballots.iter().filter(|it| it.1 == offer).count()
    }

    pub fn is_complete(&self) -> bool {
        self.ballots.len() >= self.wish.players.unwrap_or(MOST_VOTERS).into()
    }

    /// A tie goes to the host's choice, or else to the offer that suits best.
    pub fn leader(&self) -> usize {
        let is_hosts = |offer| self.ballots.contains(&(self.host.id, offer));
        let offers = (0..self.offers.len()).rev();
        (offers.max_by_key(|&offer| (self.count(offer), is_hosts(offer)))).unwrap_or_default()
    }

    /// Takes a user out, and says whether it goes on without them.
    pub fn erase(&mut self, eraser: &mut Eraser) -> bool {
        self.ballots.retain(|&(voter, _)| voter != eraser.user);
        self.wish.against.take_if(|guest| eraser.person(guest));
        !eraser.person(&mut self.host)
    }
}
