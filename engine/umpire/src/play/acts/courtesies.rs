//! The courtesies of a long game: offering a draw, nudging whoever it waits for, and private notes.

use sandtable_core::{Audience, Outcome, Refusal, Report, Verdict, Viewer, prose};

use crate::{
    Motion, Person, Screen, UserId,
    model::{
        clock::duration,
        fault::refuse,
        record::{Call, NOTES_LIMIT},
        screen::one_line,
        story::{Cause, Story},
    },
    play::change::Change,
    screens,
};

impl Change {
    pub(super) fn offer_draw(&mut self, person: &Person) -> Result<Screen, Refusal> {
        if !self.game.can_be_drawn() {
            refuse!("A draw needs players on each of two sides or more. The computer plays on.");
        }
        let is_carried = self.support(person, self.proposal(Motion::Draw, None))?;
        let notice = "You have offered a draw. It stands until the others answer or play on.";
        Ok(self.panel(person.id, |panel| {
            panel.notice((!is_carried).then(|| notice.to_owned()))
        }))
    }

    pub(super) fn end_drawn(&mut self) -> Result<(), Refusal> {
        if !self.game.can_be_drawn() {
            refuse!("The computer now has a side, and it plays on.");
        }
        let reason = "The players agreed to a draw.".to_owned();
        self.note(Audience::Everyone, Report::major(&reason));
        let verdict = Verdict::Drawn;
        self.end(Outcome { verdict, reason });
        Ok(())
    }

    /// A side that plays on has declined a draw, so it cannot wait to see how its turn goes. A secret
    /// order does not count, since the lapse would tell of it.
    pub fn lapse_draw(&mut self, story: &Story) {
        let (game, record) = (&self.game, &self.game.record);
        if let (Some(offer), Cause::Order { seat, .. }) =
            (record.proposal(Motion::Draw), &story.cause)
            && story.heard_by(Viewer::Spectator).next().is_some()
            && !(record.team(game.lineup().side_of(*seat)))
                .any(|member| offer.agreed.contains(&member.person.id))
        {
            self.withdraw(Motion::Draw);
        }
    }

    /// Calls those whom the game is publicly waiting for. When they may be is timed from what is
    /// public too, and the call itself waits for their quiet hours.
    pub(super) fn nudge(&mut self, user: UserId) -> Result<Screen, Refusal> {
        self.game.require_moving()?;
        let (record, now) = (&self.game.record, self.now.moment);
        let awaited = self.game.awaited_by(self.game.player(user)?);
        if awaited.is_empty() {
            refuse!("The game is not waiting for any other player.");
        }
        let pace = record.pace.seconds();
        let patience = record.phase_began.plus(pace / 4).0 - now.0;
        if patience > 0 {
            refuse!(
                "Give them a little longer. You can nudge in {}.",
                duration(patience)
            );
        }

        let is_due = |nudged: Option<_>| nudged.is_none_or(|at| now.plus(-pace) >= at);
        let present = awaited.iter().filter(|member| member.away_until.is_none());
        let due = present.clone().filter(|member| is_due(member.nudged));
        let due: Vec<UserId> = due.map(|member| member.person.id).collect();
        match (present.count(), due.len()) {
            (0, _) => refuse!("They are away, and are called when they are back."),
            (_, 0) => refuse!(
                "They have been nudged already. One nudge in {} is plenty.",
                duration(pace)
            ),
            _ => {}
        }
        for member in &mut self.record().members {
            if due.contains(&member.person.id) {
                member.nudged = Some(now);
                member.call = member.call.or(Some(Call::NUDGE));
            }
        }
        let notice = "They are being nudged, outside any quiet hours.".to_owned();
        Ok(self.panel(user, |panel| panel.notice(Some(notice))))
    }

    /// With no text, this opens the form for them.
    pub(super) fn write_notes(&mut self, user: UserId, text: &str) -> Result<Screen, Refusal> {
        if text.is_empty() {
            return Ok(screens::notes(&self.game, self.game.player(user)?));
        }
        let lines = text.lines().map(one_line).filter(|line| !line.is_empty());
        let notes = prose::join(lines, "\n");
        let width = prose::width(&notes);
        if width > NOTES_LIMIT {
            refuse!(
                "That has {width} characters, and notes hold {NOTES_LIMIT}. Your old ones are kept."
            );
        }
        Ok(self.keep_notes(user, notes))
    }

    pub(super) fn keep_notes(&mut self, user: UserId, notes: String) -> Screen {
        if let Some(member) = self.record().member_mut(user) {
            member.notes = notes;
        }
        self.panel(user, |panel| panel)
    }
}
