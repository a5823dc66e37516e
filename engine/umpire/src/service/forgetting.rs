//! Forgets a user: frees their seats, and erases their id and names wherever they are stored.
//!
//! Each game, campaign and deck is dealt with in a transaction of its own, and asking again finishes
//! whatever a crash left undone.

use std::{collections::BTreeSet, time::Duration};

use super::quota::Client;
use crate::{
    Fault, GameId, Person, Problem, Screen, Umpire, UserId,
    model::{
        eraser::{Eraser, alters},
        fault::refuse,
        outbox::OutboxRow,
        record::{Record, Stage},
        screen::read_control,
        story::Cause,
    },
    store::Batch,
};

/// Meanwhile, a rematch or a campaign's next battle can carry a user into a new game. So there are
/// passes until one finds nothing.
const PASSES: usize = 4;
const PATIENCE: Duration = Duration::from_secs(50);

impl Umpire {
    /// Forgets someone who has said that they are sure. It never fails, and is safe to cancel.
    pub async fn forget(&self, person: Person) -> Screen {
        let outcome = tokio::spawn(self.clone().erase(person)).await;
        match outcome.unwrap_or_else(|panic| Err(Fault::from(panic).into())) {
            Ok(()) => Screen::saying(
                "You are forgotten. If you play again, you start afresh. Thank you for playing.",
            ),
            Err(Problem::Refused(refusal)) => refusal.into(),
            Err(Problem::Fault(fault)) => {
                tracing::error!(%fault, "a user could not be forgotten");
                Screen::refusing(
                    "Sorry, something went wrong on my side before I had erased everything. Please try again, and tell whoever runs this bot if it keeps happening.",
                )
            }
        }
    }

    async fn erase(self, person: Person) -> Result<(), Problem> {
        let user = person.id;
        let client = Client {
            user: Some(user),
            server: None,
        };
        let Ok(_shift) = self.0.erasers.shift(client, PATIENCE).await else {
            refuse!("I am busy erasing just now. Try again in a minute.");
        };

        let (mut eraser, mut theirs) = (Eraser::of(person), BTreeSet::new());
        for _ in 0..PASSES {
            let known = theirs.len();
            for id in self.store().games_holding(user).await? {
                if unless_damaged(id, self.erase_from_game(id, &mut eraser).await)? {
                    theirs.insert(id);
                }
            }
            for id in self.store().campaigns_holding(user).await? {
                if unless_damaged(id, self.erase_from_campaign(id, &mut eraser).await)? {
                    theirs.insert(id);
                }
            }
            if theirs.len() == known {
                break;
            }
        }
        for channel in self.store().channels_holding(user).await? {
            self.erase_from_channel(channel, &mut eraser).await?;
        }

        let _turn = self.0.saving_files.lock().await;
        let mut batch = Batch::default();
        self.erase_from_outbox(&mut eraser, &theirs, &mut batch)
            .await?;
        self.erase_from_controls(&eraser, &theirs, &mut batch)
            .await?;
        batch.delete_user(user);
        self.store().write(batch).await?;
        self.0.profiles.remove(&user);
        self.delete_spare_images().await?;
        self.sweep().await;
        Ok(())
    }

    /// Says whether the user was in it. Only leaving needs the game's rules.
    async fn erase_from_game(&self, id: GameId, eraser: &mut Eraser) -> Result<bool, Problem> {
        let stored = self.store().record(id).await?;
        if stored.is_some_and(|(_, record)| record.is_open()) {
            unless_damaged(id, self.withdraw(id, eraser.user).await)?;
        }

        let _turn = self.turn(id).await;
        let Some((version, mut record)) = self.store().record(id).await? else {
            return Ok(false);
        };
        if !eraser.record(&mut record) {
            return Ok(false);
        }
        let mut batch = Batch::default();
        batch.rewrite_record(id, version, &record);

        // Rulesets never learn who plays, so only the umpire's own steps can have a name in them.
        let stories = self.store().each_story(id, 0..=record.step).await?;
        for (step, mut story) in stories.into_iter().flatten() {
            if matches!(story.cause, Cause::Note | Cause::Letter)
                && alters(&mut story, |story| eraser.story(story))
            {
                batch.reword_step(id, step, &story);
            }
        }
        let written = self.store().write(batch).await;
        self.evict(id);
        Ok(written.map(|()| true)?)
    }

    async fn erase_from_campaign(&self, id: GameId, eraser: &mut Eraser) -> Result<bool, Problem> {
        let _turn = self.turn(id).await;
        let Some(mut ledger) = self.store().ledger(id).await? else {
            return Ok(false);
        };
        if !eraser.ledger(&mut ledger) {
            return Ok(false);
        }
        let mut batch = Batch::default();
        batch.save_campaign(&ledger);
        self.store().write(batch).await?;
        Ok(true)
    }

    /// Posts for others still go out. Words are searched only in those of the user's own games and
    /// campaigns, since elsewhere the same name is someone else's.
    async fn erase_from_outbox(
        &self,
        eraser: &mut Eraser,
        theirs: &BTreeSet<GameId>,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        for mut post in self.store().pending().await? {
            let subject = match &post.content {
                // A campaign's news has its code at the foot.
                OutboxRow::Aside { screen, .. } => {
                    (screen.footer.rsplit(' ').next()).and_then(|code| code.parse().ok())
                }
                _ => post.game,
            };
            let is_theirs = subject.is_some_and(|id| theirs.contains(&id));
            if alters(&mut post.content, |content| {
                eraser.outbox_row(content, is_theirs)
            }) {
                batch.rewrite_post(post);
            }
        }
        Ok(())
    }

    /// A long button can carry a person, a warband's name or the words of a letter.
    async fn erase_from_controls(
        &self,
        eraser: &Eraser,
        theirs: &BTreeSet<GameId>,
        batch: &mut Batch,
    ) -> Result<(), Fault> {
        let person = format!("\"id\":{},", eraser.user.0);
        let warbands = self.store().warbands(eraser.user).await?;
        let warbands: Vec<String> =
            (warbands.iter().map(|kept| format!("\"{}\"", kept.id))).collect();

        for (hash, id) in self.store().controls().await? {
            let has_warband = warbands.iter().any(|warband| id.contains(warband));
            let is_named = match read_control(&id) {
                Some((game, _)) => theirs.contains(&game) && (has_warband || eraser.is_in(&id)),
                None => has_warband,
            };
            if is_named || id.contains(&person) {
                batch.delete_control(hash);
            }
        }
        Ok(())
    }
}

/// Lets the work go on past what cannot be read, but not past a database that is failing.
fn unless_damaged<T: Default>(id: GameId, outcome: Result<T, Problem>) -> Result<T, Problem> {
    match outcome {
        Err(problem @ (Problem::Refused(_) | Problem::Fault(Fault::Unreadable(_)))) => {
            tracing::error!(game = %id, %problem, "a user may not be wholly erased from a game");
            Ok(T::default())
        }
        outcome => outcome,
    }
}

impl Umpire {
    async fn withdraw(&self, id: GameId, user: UserId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        let place = (change.game.record.people()).find(|person| person.id == user);
        if let Some(person) = place.cloned() {
            // It is by this note that the game is known to need erasing, once they have left it.
            change.cite(&person);
            match change.game.record.stage {
                Stage::Lobby => change.withdraw_from_lobby(user),
                Stage::Running => change.withdraw_from_play(user),
                Stage::Closed(_) | Stage::Over(_) => {}
            }
        }
        Ok(self.commit(change).await?)
    }
}

impl Record {
    /// Its players, its umpire, its guests and its opener.
    fn people(&self) -> impl Iterator<Item = &Person> {
        let players = self.members.iter().map(|member| &member.person);
        let guests = self.invited.iter().map(|(guest, _)| guest);
        (players.chain(self.desk.umpires()).chain(guests)).chain([&self.opener])
    }
}
