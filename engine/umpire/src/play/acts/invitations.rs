//! Keeping a place for someone.

use sandtable_core::{Refusal, Side};

use crate::{
    Act, Motion, Person, Screen, Style,
    model::{
        fault::refuse,
        outbox::OutboxRow,
        record::Stage,
        screen::{bold, text},
    },
    play::change::Change,
    screens,
};

impl Change {
    pub(super) fn invite(
        &mut self,
        host: &Person,
        guest: Person,
        side: Option<&str>,
    ) -> Result<Screen, Refusal> {
        let (game, record) = (&self.game, &self.game.record);
        let own = record.member(host.id).map(|member| member.side);
        let named = side.map(|name| game.side_named(name)).transpose()?;
        let Some(side) = named
            .or(own)
            .or((game.sides().count() == 1).then_some(Side(0)))
        else {
            refuse!("Say which side the place is on.");
        };

        let in_lobby = record.stage == Stage::Lobby;
        let arranges = record.is_umpire(host.id) || in_lobby && record.opener.id == host.id;
        if own != Some(side) && !arranges {
            refuse!("You can invite a team-mate to your own side only.");
        }
        game.require_unspoiled(&guest, side)?;
        if record.member(guest.id).is_some() || record.is_umpire(guest.id) {
            refuse!("{} is already in this game.", guest.name);
        }
        if game.is_full_without(guest.id, side) {
            refuse!(
                "{} has as many players and invitations as it can take.",
                game.side_name(side)
            );
        }

        // A side that has someone chooses its own team-mates, so an outsider can only call one over.
        let is_others = own != Some(side) && game.sides().count() > 1;
        let has_someone = record.team(side).next().is_some()
            || record.kept_for(side).any(|other| other.id != guest.id);
        if in_lobby && is_others && has_someone {
            let again = Motion::Join(guest.id, side);
            self.record().barred.retain(|&motion| motion != again);
            self.call_guest(host, &guest, side);
            return Ok(Screen::saying(text![
                &guest,
                " is invited. That side has someone already, so no place is kept, and they may have to ask."
            ]));
        }

        let answer = text!["A place is kept for ", &guest, "."];
        if !record.is_invited(guest.id, side) {
            self.keep_place(host, guest, side);
        }
        Ok(Screen::saying(answer))
    }

    /// Keeps a place for a guest, and pings them with a button to take it.
    pub fn keep_place(&mut self, host: &Person, guest: Person, side: Side) {
        let record = self.record();
        record.invited.retain(|(other, _)| other.id != guest.id);
        record.invited.push((guest.clone(), side));
        if record.stage == Stage::Lobby {
            self.post(OutboxRow::Lobby);
        }
        self.call_guest(host, &guest, side);
    }

    fn call_guest(&mut self, host: &Person, guest: &Person, side: Side) {
        let (game, name) = (&self.game, self.game.side_name(side));
        let screen = screens::about(
            game,
            text![host, " invites ", guest, " to play for ", bold(name), "."],
        );
        let join = game
            .id
            .button(format!("Join {name}"), Style::Main, Act::Join(side));
        self.summon(host.id, screen.with([join]), vec![guest.id]);
    }
}
