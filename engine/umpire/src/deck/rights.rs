//! What a passer-by may do to a deck in use, and how many DMs a deck may send.

use sandtable_core::Refusal;
use serde::{Deserialize, Serialize};

use super::Deck;
use crate::{
    Caller, UserId,
    model::{
        clock::DAY,
        fault::refuse,
        request::deck::{DeckAct, Depth},
    },
};

/// How long a deck lies unused before anyone may replace it.
const ABANDONED: i64 = 7 * DAY;
/// A guest draws at most one card in so many, as drawing them all would show what the hands hold.
const GUESTS_SHARE: usize = 4;
/// How many DMs others can cause before their reader next uses the deck, and before they first do.
const DMS: u8 = 5;
const FIRST_DMS: u8 = 1;
const MOST_REMEMBERED: usize = 200;

/// Those who have lately had to do with a channel's deck, the latest last.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Company(Vec<Member>);

#[derive(Serialize, Deserialize)]
struct Member {
    user: UserId,
    /// They opened the deck, or a player has given them a card. Anyone else is a guest.
    is_player: bool,
    /// How many cards they have drawn as a guest while others held some.
    drawn: usize,
    dms_left: u8,
}

impl Company {
    fn member(&mut self, user: UserId) -> &mut Member {
        let known = self.0.iter().position(|member| member.user == user);
        let member = known.map(|place| self.0.remove(place));
        if self.0.len() >= MOST_REMEMBERED {
            let guest = self.0.iter().position(|member| !member.is_player);
            self.0.remove(guest.unwrap_or(0));
        }
        self.0.push_mut(member.unwrap_or(Member {
            user,
            is_player: false,
            drawn: 0,
            dms_left: FIRST_DMS,
        }))
    }

    pub fn is_player(&self, user: UserId) -> bool {
        (self.0.iter()).any(|member| member.user == user && member.is_player)
    }

    pub fn admit(&mut self, user: UserId) {
        self.member(user).is_player = true;
    }

    /// Starts a fresh game. A player's new deck has the same players, and a guest's has none.
    pub fn restart(&mut self, keeps_players: bool) {
        for member in &mut self.0 {
            member.is_player &= keeps_players;
            member.drawn = 0;
        }
    }

    /// Using the deck is a user's consent to hear more of it.
    pub fn hear_from(&mut self, user: UserId) {
        self.member(user).dms_left = DMS;
    }

    /// Uses up one of a user's DMs, and says whether there was one.
    pub fn spend_dm(&mut self, user: UserId) -> bool {
        let left = &mut self.member(user).dms_left;
        std::mem::replace(left, left.saturating_sub(1)) > 0
    }

    pub fn forget(&mut self, user: UserId) {
        self.0.retain(|member| member.user != user);
    }
}

impl Deck {
    /// Refuses what the caller may not do, and counts what a guest draws.
    pub(super) fn permit(
        &mut self,
        caller: &Caller,
        act: &DeckAct,
        now: i64,
    ) -> Result<(), Refusal> {
        let (user, owner) = (caller.person.id, &self.owner.name);
        let is_in_charge =
            user == self.owner.id || caller.moderator || now - self.used >= ABANDONED;
        let is_guest = user != self.owner.id && !self.company.is_player(user);
        let is_in_play = self.hands.iter().any(|(holder, _)| holder.id != user);
        let ask = format!(
            "Ask {owner}, who opened it, or a moderator, or use another channel or thread."
        );
        let join =
            format!("Ask {owner} or another player to deal you a card, which makes you one.");

        match *act {
            DeckAct::New(_) | DeckAct::Shuffle { hands: true } if is_in_play && !is_in_charge => {
                refuse!("Others hold cards of this deck. {ask}")
            }
            DeckAct::New(_) if self.is_own && !is_in_charge => {
                refuse!("This deck's cards were typed in, and would be lost. {ask}")
            }
            DeckAct::Peek { .. } | DeckAct::Return(_, Depth::Top | Depth::Bottom) if is_guest => {
                refuse!("Only this deck's players may know what lies where in it. {join}")
            }
            DeckAct::Deal { count, .. } | DeckAct::DealFaceUp { count, .. }
                if is_guest && is_in_play =>
            {
                let held: usize = self.hands.iter().map(|(_, cards)| cards.len()).sum();
                let most = (self.stock.len() + self.discards.len() + held).div_ceil(GUESTS_SHARE);
                let drawn = &mut self.company.member(user).drawn;
                *drawn = drawn.saturating_add(count as usize);
                if *drawn > most {
                    refuse!(
                        "While others hold cards, only this deck's players may draw more than {most} in all. {join}"
                    );
                }
            }
            _ => {}
        }
        Ok(())
    }
}
