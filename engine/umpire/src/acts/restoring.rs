//! Games that have been put back from a copy. Their players may have seen the luck that was to
//! come, or the whole ending, so they get fresh luck and can be voided.

use sandtable_core::{Audience, Outcome, Refusal, Report, Verdict, Viewer};
use tokio::task::JoinSet;

use crate::{
    Act, Fault, GameId, Motion, Person, Problem, Screen, Style, Umpire, UserId,
    change::Change,
    fault::refuse,
    inputs::Stop,
    outbox::Errand,
    record::{Call, Decision, Stage},
    screen::{code, text},
    screens,
    umpire::entropy,
};

/// How many games share a commit.
const AT_ONCE: usize = 64;
/// More orders than a seat gives in a game.
const LOST_ORDERS: u32 = 10_000;

impl Umpire {
    /// Deals with every restored game. One that is damaged stays marked, and holds up no other.
    pub(crate) async fn reseed_restored(&self) -> Result<(), Fault> {
        let games = self.store().restored_games().await?;
        if !games.is_empty() {
            tracing::warn!(
                "The database is a restored copy. Its open games get fresh luck, and their players are told."
            );
        }
        for some in games.chunks(AT_ONCE) {
            let tasks = some.iter().map(|&id| self.clone().reseed(id));
            let mut tasks = JoinSet::from_iter(tasks);
            while let Some(ended) = tasks.join_next().await {
                match ended.unwrap_or_else(|panic| Err(Fault::from(panic).into())) {
                    Ok(()) => {}
                    Err(Problem::Fault(fault)) if fault.may_pass() => return Err(fault),
                    Err(problem) => tracing::error!(%problem, "a restored game cannot be read"),
                }
            }
        }
        Ok(())
    }

    async fn reseed(self, id: GameId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        change.batch().settle_restored(id);
        match change.game.record.stage {
            Stage::Lobby => change.run(Change::reseal_lobby).await?,
            Stage::Running => {
                let random = u16::from_le_bytes(entropy()?);
                change.run(|it| it.announce_restore(random)).await?;
            }
            Stage::Closed(_) | Stage::Over(_) => {}
        }
        Ok(self.commit(change).await?)
    }
}

impl Change {
    /// Nothing has been drawn, so the new seed simply takes the old one's place.
    pub fn reseal_lobby(&mut self) -> Result<(), Stop> {
        self.record().seeds = vec![self.inputs.seed(1)?];
        self.post(Errand::Lobby);
        self.notice("My games have been restored from a copy, and this one is back in its lobby. Its luck is sealed with a fresh seed.");
        Ok(())
    }

    pub fn announce_restore(&mut self, random: u16) -> Result<(), Stop> {
        let commitment = self.take_fresh_seed()?;
        // Buttons from the lost future carry later revisions, as may those of an earlier restore.
        let leap = LOST_ORDERS + u32::from(random);
        for chair in &mut self.record().seats {
            chair.revision += leap;
            chair.restored = Some(chair.revision);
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
        self.post(Errand::Notice {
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
        let chairs = &self.game.record.seats;
        if chairs.iter().all(|chair| chair.restored.is_none()) {
            refuse!("This game has not been restored from a copy, so it cannot be voided.");
        }
        let seats = self.game.player(user)?.seats.iter();
        let mut own = seats.map(|seat| &chairs[seat.index()]);
        Ok(own.all(|chair| chair.restored == Some(chair.revision)))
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
