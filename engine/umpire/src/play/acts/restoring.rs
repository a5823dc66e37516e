//! Games that have been put back from a copy. Their players may have seen the luck that was to
//! come, or the whole ending, so they get fresh luck and can be voided.

use sandtable_core::{Audience, Outcome, Refusal, Report, Verdict, Viewer};

use crate::{
    Act, Motion, Person, Screen, Style, UserId,
    model::{
        fault::refuse,
        outbox::OutboxRow,
        record::{Call, Decision},
        screen::{code, text},
    },
    play::{change::Change, inputs::Stop},
    screens,
};

/// More orders than a seat gives in a game.
const LOST_ORDERS: u32 = 10_000;

impl Change {
    /// Nothing has been drawn, so the new seed simply takes the old one's place.
    pub fn reseal_lobby(&mut self) -> Result<(), Stop> {
        self.record().seeds = vec![self.inputs.seed(1)?];
        self.post(OutboxRow::Lobby);
        self.notice("My games have been restored from a copy, and this one is back in its lobby. Its luck is sealed with a fresh seed.");
        Ok(())
    }

    pub fn announce_restore(&mut self, random: u16) -> Result<(), Stop> {
        let commitment = self.take_fresh_seed()?;
        // Buttons from the lost future carry later revisions, as may those of an earlier restore.
        let leap = LOST_ORDERS + u32::from(random);
        for state in &mut self.record().seats {
            state.revision += leap;
            state.restored = Some(state.revision);
        }
        let record = self.record();
        record.decisions_mut().for_each(Decision::stop_clock);
        (record.members.iter_mut()).for_each(|member| member.call = Some(Call::MOVE));
        self.table_gone = true;

        let game = &self.game;
        let caption = game.seen_by(Viewer::Spectator).status().caption;
        let mut news = text![
            format!(
                "My games have been restored from a copy, and this one is back at {caption}. Luck now comes from a fresh seed, whose SHA-256 is "
            ),
            code(commitment),
            "."
        ];
        news.paragraph("If its secrets came out in the meantime, any player can void it before they give another order. After that, it takes a player of each side.");
        let void = game.id.button("Void the game", Style::Danger, Act::Void);
        let screen = screens::about(game, news).with([void]);
        self.post(OutboxRow::Notice {
            screen,
            ping: Vec::new(),
        });

        let report = "The game was restored from a copy to this point, with fresh luck. Its notice in the thread lets players void it.";
        self.note(Audience::Everyone, Report::major(report));
        Ok(())
    }

    /// Whether a player can void the game alone. Once they have played on, it could be a way out
    /// of losing.
    pub(super) fn can_void_alone(&self, user: UserId) -> Result<bool, Refusal> {
        let states = &self.game.record.seats;
        if states.iter().all(|state| state.restored.is_none()) {
            refuse!("This game has not been restored from a copy, so it cannot be voided.");
        }
        let seats = self.game.player(user)?.seats.iter();
        let mut own = seats.map(|seat| &states[seat.index()]);
        Ok(own.all(|state| state.restored == Some(state.revision)))
    }

    pub(super) fn void(&mut self, person: &Person) -> Result<Screen, Refusal> {
        if self.can_void_alone(person.id)? {
            self.end_void();
        } else if !self.support(person, self.proposal(Motion::Void, None))? {
            return Ok(Screen::saying(
                "You have played on since the restore, so the game is void only once a player of each side agrees.",
            ));
        }
        Ok(self.home(person.id))
    }

    pub(super) fn end_void(&mut self) {
        let reason = "The game was voided after being restored from a copy.".to_owned();
        self.note(Audience::Everyone, Report::major(&reason));
        self.record().void = true;
        self.end(Outcome {
            verdict: Verdict::Drawn,
            reason,
        });
    }
}
