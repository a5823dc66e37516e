//! What team-mates do besides giving orders: talk, hand pieces over, and hurry each other.

use sandtable_core::{Refusal, Seat, prose};

use crate::{
    Act, Person, Screen, Style, TeamAct, UserId,
    model::{
        clock::duration,
        fault::refuse,
        record::{Call, Member},
        screen::{one_line, text},
        team::{MESSAGE_LIMIT, TeamMessage},
    },
    play::change::Change,
    screens::{self, TeamPage},
};

/// The most messages that wait on a player's panel.
const MESSAGES: usize = 3;

impl Change {
    pub(super) fn team(&mut self, person: &Person, act: TeamAct) -> Result<Screen, Refusal> {
        let (user, member) = (person.id, self.game.player(person.id)?);
        let seat = match act {
            TeamAct::Tell { text, mark } => return self.tell_team(person, &text, &mark),
            TeamAct::Show(seat) => seat.or(self.game.seat_for(member)),
            TeamAct::Give(seat, ..)
            | TeamAct::TakeShare(seat)
            | TeamAct::Allow(seat, _)
            | TeamAct::Withdraw(seat)
            | TeamAct::Nudge(seat)
            | TeamAct::GoOn(seat) => Some(seat),
        };
        let own = member.seats.iter().find(|&it| Some(it) == seat);
        let Some(seat) = own.filter(|&seat| self.game.is_shared(seat)) else {
            refuse!("Nobody shares your pieces. /game invite makes room for a team-mate.");
        };

        let mut notice = None;
        match act {
            TeamAct::Show(_) | TeamAct::Tell { .. } => {
                return Ok(TeamPage::of(&self.game, member, seat).screen());
            }
            TeamAct::Give(_, to, tags) => return self.give_pieces(person, seat, to, tags),
            TeamAct::TakeShare(_) if self.game.has_share(member, seat) => {
                refuse!("You have a share already. A team-mate can hand you more under Team.")
            }
            TeamAct::TakeShare(_) => self.give_share(user, seat),
            TeamAct::Allow(_, ticket) => {
                let ticket = ticket.min(self.game.last_ticket(seat));
                let turn = &mut self.command(user, seat).turn;
                (turn.allows, turn.busy_until) = (ticket, None);
            }
            TeamAct::Withdraw(_) => self.command(user, seat).turn.pending = None,
            TeamAct::Nudge(_) => notice = Some(self.nudge_mates(user, seat)?),
            TeamAct::GoOn(_) => self.go_on(user, seat)?,
        }
        self.release_orders(seat);
        Ok(self.panel(user, |panel| panel.after(seat).notice(notice)))
    }

    fn laggards(&self, user: UserId, seat: Seat) -> Result<Vec<&Member>, Refusal> {
        self.game.require_moving()?;
        let (member, team) = (
            self.game.player(user)?,
            self.game.team_at(seat, self.now.moment),
        );
        let laggards = team.map_or(Vec::new(), |team| team.laggards(member));
        if laggards.is_empty() {
            refuse!(
                "You are no longer waiting for a team-mate. /game play shows how things stand."
            );
        }
        Ok(laggards)
    }

    /// Each is nudged once in a decision.
    fn nudge_mates(&mut self, user: UserId, seat: Seat) -> Result<String, Refusal> {
        let fresh = self.laggards(user, seat)?.into_iter();
        let fresh = fresh.filter(|mate| mate.turn(seat).nudged.is_none());
        for mate in Vec::from_iter(fresh.map(|mate| mate.person.id)) {
            self.command(mate, seat).turn.nudged = Some(self.now.moment);
            let member = self.record().member_mut(mate).into_iter();
            member.for_each(|member| member.call = member.call.or(Some(Call::NUDGE)));
        }
        Ok("They are being nudged.".to_owned())
    }

    fn go_on(&mut self, user: UserId, seat: Seat) -> Result<(), Refusal> {
        let (laggards, now) = (self.laggards(user, seat)?, self.now.moment);
        let team = self.game.team_at(seat, now);
        match team.and_then(|team| team.patience(&laggards)) {
            None => refuse!("Nudge them first."),
            Some(end) if end > now => refuse!(
                "Give them a little longer. You can go on in {}.",
                duration(end.0 - now.0)
            ),
            Some(_) => {}
        }
        self.go_on_without(seat, laggards.iter().map(|it| it.person.id).collect());
        Ok(())
    }

    fn give_pieces(
        &mut self,
        giver: &Person,
        seat: Seat,
        to: UserId,
        tags: Vec<String>,
    ) -> Result<Screen, Refusal> {
        let member = self.game.player(giver.id)?;
        let Some(mate) = self.game.mates(member, seat).find(|it| it.person.id == to) else {
            refuse!("They are no longer in your team.");
        };
        let mut pieces = self.game.pieces_to_hand_over(member, seat);
        if tags.is_empty() {
            return Ok(TeamPage::of(&self.game, member, seat).offer(mate, &pieces));
        }
        pieces.retain(|piece| tags.contains(&piece.tag));
        if pieces.is_empty() {
            refuse!("Those pieces are no longer yours to hand over.");
        }

        let names = prose::clip(&prose::list(pieces.iter().map(|it| &it.name), "and"), 600);
        let play = self.game.id.button("Play", Style::Main, Act::Play);
        let words = text![giver, format!(" has handed you {names}.")];
        self.dm(to, screens::about(&self.game, words).with([play]));
        self.transfer(to, seat, pieces.into_iter().map(|piece| piece.tag));
        self.release_orders(seat);
        let notice = format!("You have handed over {names}.");
        Ok(self.panel(giver.id, |panel| panel.at(seat).notice(Some(notice))))
    }

    /// It goes to panels and DMs, and never to a thread, which a moderator could read.
    fn tell_team(&mut self, from: &Person, text: &str, mark: &str) -> Result<Screen, Refusal> {
        let (game, member) = (&self.game, self.game.player(from.id)?);
        let listeners: Vec<&Member> = game.listeners(member).collect();
        if listeners.is_empty() {
            refuse!("You have no team-mate to tell. /game dispatch writes to another side.");
        }
        let (text, mark) = (one_line(text), one_line(mark));
        if text.is_empty() && mark.is_empty() {
            return Ok(screens::tell_team(game));
        }
        let width = prose::width(&text);
        if width > MESSAGE_LIMIT {
            refuse!(
                "That has {width} characters, and a message to your team holds {MESSAGE_LIMIT}."
            );
        }
        // Words that cannot be marked are still worth sending.
        let place = (!mark.is_empty()).then(|| self.inspector(from.id, None, "").locate(&mark));
        let (mark, notice) = match place {
            Some(Err(refusal)) if text.is_empty() => return Err(refusal),
            Some(Err(refusal)) => (
                None,
                format!("Your words were sent with no mark. {refusal}"),
            ),
            place => (
                place.and_then(Result::ok),
                "Your team has been told.".to_owned(),
            ),
        };

        let message = TeamMessage {
            from: from.clone(),
            text,
            mark,
            is_shown: false,
        };
        let letter = |mate: &&Member| (mate.person.id, screens::team_message(game, mate, &message));
        for (mate, letter) in Vec::from_iter(listeners.iter().map(letter)) {
            self.dm(mate, letter);
            if let Some(Member { messages, .. }) = self.record().member_mut(mate) {
                messages.drain(..messages.len().saturating_sub(MESSAGES - 1));
                messages.push(message.clone());
            }
        }
        Ok(self.panel(from.id, |panel| panel.notice(Some(notice))))
    }
}
