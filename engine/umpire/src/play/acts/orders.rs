//! Orders, tapped or typed, and taking them back.

use sandtable_core::{Refusal, Seat, Seats, Viewer, prose, words};

use crate::{
    Caller, Fault, Screen, Tap, UserId,
    model::{
        fault::refuse,
        story::{Cause, Hand},
    },
    play::{change::Change, inputs::Stop},
    screens::{self, Panel},
};

/// The longest line of typed orders.
const TYPED_LIMIT: usize = 1000;
const STALE: &str =
    "That button was out of date, so nothing was done. This is how things stand now.";

impl Change {
    /// The seat that typed orders are for, and the orders. "Gimli: north" names one of several seats.
    pub(super) fn addressed<'t>(
        &self,
        user: UserId,
        text: &'t str,
    ) -> Result<(Seat, &'t str), Refusal> {
        let member = self.game.player(user)?;
        let named = text
            .split_once(':')
            .and_then(|(name, rest)| Some((self.game.seat_named_by(user, name).ok()?, rest)));
        match named.or(self.game.seat_for(member).map(|seat| (seat, text))) {
            Some((seat, text)) if member.seats.contains(seat) => Ok((seat, text)),
            _ => refuse!(
                "That seat is not yours. Yours: {}.",
                screens::seat_names(&self.game, member.seats)
            ),
        }
    }

    pub(super) fn typed_orders(&mut self, user: UserId, text: &str) -> Result<Screen, Stop> {
        let (seat, notice) = self.give_typed(user, text)?;
        Ok(self.panel(user, |panel| panel.after(seat).notice(notice)))
    }

    /// Gives typed orders, and builds no panel in answer.
    pub fn order(&mut self, caller: &Caller, orders: &str) -> Result<(), Stop> {
        let user = caller.person.id;
        self.present = Some(user);
        self.give_typed(user, orders)?;
        self.look(user);
        self.sign(caller);
        Ok(())
    }

    /// Gives a player's typed orders. Returns their seat, and why the chain stopped short if it did.
    fn give_typed(&mut self, user: UserId, text: &str) -> Result<(Seat, Option<String>), Stop> {
        let (seat, text) = self.addressed(user, text)?;
        if words::same(text, "undo") {
            self.undo(user, seat)?;
            return Ok((
                seat,
                Some("Your last order has been taken back.".to_owned()),
            ));
        }
        self.attend_to(user, seat)?;
        let give = |change: &mut Change, order: &str| change.give(user, seat, order, None);
        Ok((seat, self.chain(text, give)?))
    }

    /// Gives an umpire's order for a seat. Returns whether things are calm enough for another to follow.
    pub(super) fn give_for(&mut self, seat: Seat, order: &str) -> Result<bool, Refusal> {
        let taken = self.take_order(seat, self.game.held_with(seat), Hand::Umpire, order)?;
        let is_calm = !taken.changes_things_for(seat);
        self.advance(taken);
        Ok(is_calm)
    }

    /// The same for a player's own, with its button's stamp. In a team it may have to wait.
    fn give(
        &mut self,
        user: UserId,
        seat: Seat,
        order: &str,
        stamp: Option<u32>,
    ) -> Result<bool, Refusal> {
        if self.game.is_shared(seat) {
            return self.submit(user, seat, order, stamp.map(|stamp| stamp as u16));
        }
        let taken = self.take_order(seat, self.game.player(user)?.seats, Hand::Player, order)?;
        self.attend_to(user, seat)?;
        let is_calm = !taken.changes_things_for(seat);
        self.advance(taken);
        Ok(is_calm)
    }

    /// Gives orders in turn until one is refused or brings a surprise. Only a refusal of the first
    /// is an error, since the others leave something done.
    pub(super) fn chain(
        &mut self,
        text: &str,
        give: impl Fn(&mut Change, &str) -> Result<bool, Refusal>,
    ) -> Result<Option<String>, Refusal> {
        self.game.require_moving()?;
        if prose::width(text) > TYPED_LIMIT {
            refuse!("That is more than {TYPED_LIMIT} characters of orders. Send them in parts.");
        }
        let orders: Vec<&str> = text
            .split([';', '\n'])
            .map(str::trim)
            .filter(|order| !order.is_empty())
            .collect();
        if orders.is_empty() {
            refuse!("Type an order. /help shows how they are written.");
        }

        for (index, order) in orders.iter().enumerate() {
            let is_calm = match give(self, order) {
                Ok(is_calm) => is_calm,
                Err(refusal) if index == 0 => return Err(refusal),
                Err(refusal) => {
                    return Ok(Some(format!(
                        "Stopped at \"{}\": {refusal}",
                        prose::clip(order, 60)
                    )));
                }
            };
            if let Some(next) = orders.get(index + 1)
                && !(is_calm && self.game.record.is_moving())
            {
                return Ok(Some(format!(
                    "Things have changed, so \"{}\" and any orders after it were not given.",
                    prose::clip(next, 60)
                )));
            }
        }
        Ok(None)
    }

    /// A player is about to give an order: they are present, and have read their news.
    pub(in crate::play) fn attend_to(
        &mut self,
        user: UserId,
        seat: Seat,
    ) -> Result<Seats, Refusal> {
        let member = self.game.player(user)?.clone();
        self.waive_claims(&member);
        // Taking back a public offer of the seat is public, so it waits for a public decision.
        let is_public = self.game.record.seats[seat.index()].offered
            && self.game.publicly_waiting().contains(seat);
        self.table_stale |= is_public;

        let kept = self.game.offered_with(seat);
        let record = self.record();
        record.unattended = Seats::NONE;
        for seat in kept.iter() {
            let state = &mut record.seats[seat.index()];
            state.misses = 0;
            state.offered &= !is_public;
        }
        let state = &mut record.seats[seat.index()];
        state.ran_on = false;
        state
            .decision
            .iter_mut()
            .for_each(|decision| decision.begun = true);
        record.member_mut(user).into_iter().for_each(|member| {
            member.news = member.news.max(member.unseen);
            member.messages.retain(|message| !message.is_shown);
        });
        Ok(member.seats)
    }

    /// Whether a button was made for this user's seat as it is now.
    fn is_fresh(&self, user: UserId, seat: Seat, revision: u32) -> Result<bool, Refusal> {
        let member = self.game.player(user)?;
        Ok(member.seats.iter().any(|held| held == seat)
            && self.game.record.is_moving()
            && self.game.is_current(member, seat, revision))
    }

    /// The order may be followed by one that ends the phase.
    pub(super) fn tapped_order(
        &mut self,
        user: UserId,
        tap: Tap,
        seat: Seat,
        revision: u32,
        orders: &str,
    ) -> Result<Screen, Refusal> {
        if !self.game.record.is_open() {
            return Ok(self.home(user));
        }
        if !self.is_fresh(user, seat, revision)? {
            return Ok(self.panel(user, |panel| panel.notice(Some(STALE.to_owned()))));
        }
        let member = self.game.player(user)?;
        let panel = Panel::of(&self.game, member, self.now).at(seat);
        if let Some(preview) = (tap != Tap::Confirm)
            .then(|| panel.preview(tap, orders))
            .flatten()
        {
            return Ok(preview);
        }

        // Another seat's order may have made this one illegal since its button was made.
        let (order, sequel) = orders.split_once(';').unwrap_or((orders, ""));
        let notice = match self.give(user, seat, order, Some(revision)) {
            Ok(is_calm) => {
                let give = |change: &mut Change, order: &str| change.give(user, seat, order, None);
                let ended = is_calm && self.chain(sequel, give).is_ok();
                // A campaign's round ends only by Ready, whatever is tapped for its battles.
                let was_finisher =
                    tap == Tap::Finish && sequel.is_empty() || self.game.record.is_map();
                self.record().seats[seat.index()].ran_on = !ended && !was_finisher;
                None
            }
            Err(refusal) => Some(format!("That can no longer be done. {refusal}")),
        };
        Ok(self.panel(user, |panel| panel.after(seat).notice(notice)))
    }

    pub(super) fn tapped_undo(
        &mut self,
        user: UserId,
        seat: Seat,
        revision: u32,
    ) -> Result<Screen, Stop> {
        let can = self.is_fresh(user, seat, revision)?
            && self.game.can_undo(self.game.player(user)?, seat);
        if can {
            self.undo(user, seat)?;
        }
        let notice = if can {
            "Your last order has been taken back."
        } else {
            STALE
        };
        Ok(self.panel(user, |panel| panel.at(seat).notice(Some(notice.to_owned()))))
    }

    /// Takes back a seat's last order. Any steps since were other seats' secrets, and are taken again.
    fn undo(&mut self, user: UserId, seat: Seat) -> Result<(), Stop> {
        self.game.require_moving()?;
        let record = &self.game.record;
        let Some(&(_, step)) = record.undo.iter().rfind(|&&(open, _)| open == seat) else {
            refuse!(
                "There is nothing to take back. An order stands once it could have drawn luck or found a secret, or once anything else has happened."
            );
        };
        if !self.game.can_undo(self.game.player(user)?, seat) {
            refuse!("Your side's last order was not yours, so you cannot take it back.");
        }
        let stories = self.inputs.stories(step - 1..=record.step)?;
        let [(_, before), (_, undone), later @ ..] = &*stories else {
            return Err(Fault::Unreadable("history").into());
        };
        let position = self.inputs.position(step - 1)?;

        let (members, chapter) = (self.game.record.members.clone(), self.game.record.chapter);
        self.go_back(step - 1, position, before);
        for (number, story) in later {
            let (position, story) = match &story.cause {
                Cause::Order {
                    seat,
                    held,
                    by,
                    text,
                } => {
                    let taken = self
                        .take_order(*seat, *held, *by, text)
                        .map_err(|_| Fault::OwnOrder)?;
                    (taken.position, taken.story)
                }
                _ => (self.game.truth.clone(), story.clone()),
            };
            self.append(number - 1, position, story);
        }

        let renumber = |number: u32| if number > step { number - 1 } else { number };
        let record = self.record();
        record.undo.retain(|&(_, number)| number != step);
        record
            .undo
            .iter_mut()
            .for_each(|(_, number)| *number = renumber(*number));
        record.seats[seat.index()].revision += 1;
        record.seats[seat.index()].plan.take_order_back();
        record.chapter = (renumber(chapter.0), chapter.1);
        for (member, was) in record.members.iter_mut().zip(members) {
            (member.news, member.unseen, member.called) = (
                renumber(was.news),
                renumber(was.unseen),
                renumber(was.called),
            );
        }
        self.table_stale |= undone.heard_by(Viewer::Spectator).next().is_some();
        self.note_undo(user, seat);
        self.publish_from(self.game.record.step + 1);
        Ok(())
    }

    pub(super) fn odds(&self, user: UserId, text: &str) -> Result<Screen, Refusal> {
        let text = prose::clip(text, TYPED_LIMIT);
        let (seat, order) = self.addressed(user, &text)?;
        let view = self.game.seen_by(self.game.player(user)?.viewer(seat));
        match view.odds(order)? {
            Some(odds) => Ok(screens::odds(&self.game, &view.check(order)?, &odds)),
            None => refuse!(
                "That order has no odds. Name an attack or a spell, as you would in /order."
            ),
        }
    }
}
