//! Runs a change to a game: locks it, fetches what the change needs, and carries out its effects.

use std::{
    ops::{Deref, DerefMut},
    sync::Arc,
};

use tokio::sync::OwnedMutexGuard;

use super::umpire::lock;
use crate::{
    Fault, GameId, Problem, Queue, Umpire,
    model::{game::Game, outbox::OutboxRow},
    play::{
        change::Change,
        effect::Effect,
        inputs::{Fetched, Inputs, Need, Stop},
    },
    store::Batch,
};

/// A change that holds its game's lock. Nothing is kept unless it is committed.
pub(crate) struct Transaction {
    umpire: Umpire,
    change: Change,
    batch: Batch,
    queues: Vec<Queue>,
    _turn: OwnedMutexGuard<()>,
}

impl Deref for Transaction {
    type Target = Change;

    fn deref(&self) -> &Change {
        &self.change
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut Change {
        &mut self.change
    }
}

impl Transaction {
    pub fn new(umpire: &Umpire, change: Change, turn: OwnedMutexGuard<()>) -> Transaction {
        Transaction {
            umpire: umpire.clone(),
            change,
            batch: Batch::default(),
            queues: Vec::new(),
            _turn: turn,
        }
    }

    /// Adds work that may have needs. Each try is on a copy, so one that stops leaves no trace.
    pub async fn run<T>(
        &mut self,
        work: impl Fn(&mut Change) -> Result<T, Stop>,
    ) -> Result<T, Problem> {
        let done;
        (self.change, done) = self.umpire.supply(|| self.change.clone(), work).await?;
        Ok(done)
    }

    /// The writes so far, to which others can be added.
    pub fn batch(&mut self) -> &mut Batch {
        for effect in self.change.take_effects() {
            self.carry_out(effect);
        }
        &mut self.batch
    }

    fn carry_out(&mut self, effect: Effect) {
        let (game, now) = (&self.change.game, self.change.now.unix);
        let (umpire, batch, id) = (&self.umpire, &mut self.batch, game.id);
        match effect {
            Effect::Create => batch.new_game(game, umpire.0.realm, now),
            Effect::AddStep(step, position, story) => {
                batch.add_step(id, step, &position.snapshot(), &story);
            }
            Effect::RewordStep(step, story) => batch.reword_step(id, step, &story),
            Effect::DropStepsAfter(step) => batch.drop_steps_after(id, step),
            Effect::Post(queue, content) => {
                batch.enqueue(queue, Some(id), &content);
                self.queues.push(queue);
            }
            Effect::Summon { by, screen, users } => {
                let ping = umpire.pings(by, users);
                self.carry_out(Effect::Post(
                    Queue::Game(id),
                    OutboxRow::Notice { screen, ping },
                ));
            }
            Effect::Welcome(users) => umpire.0.limiter.welcome(&users),
            Effect::Retry => self.queues.push(Queue::Game(id)),
            Effect::LuckLeft(script) => lock(&umpire.0.overrides).luck = Some(script),
            Effect::Save(wake) => batch.save_game(game, wake),
            Effect::SetParties(users) => batch.set_members(id, &users),
            Effect::End => batch.end_game(id, now),
        }
    }
}

impl Umpire {
    /// What every act is given, as of now.
    pub(crate) fn inputs(&self) -> Inputs {
        Inputs {
            realm: self.0.realm,
            now: self.now(),
            library: self.0.library.clone(),
            luck: lock(&self.0.overrides).luck.clone(),
            fetched: Fetched::default(),
        }
    }

    pub(crate) async fn begin(&self, id: GameId) -> Result<Transaction, Problem> {
        let turn = self.turn(id).await;
        let game = self.load(id).await?;
        let change = Change::new(Game::clone(&game), self.inputs());
        Ok(Transaction::new(self, change, turn))
    }

    /// Makes one whole change to a game. It must not be cancelled.
    pub(crate) async fn change<T>(
        &self,
        id: GameId,
        work: impl Fn(&mut Change) -> Result<T, Stop>,
    ) -> Result<T, Problem> {
        let turn = self.turn(id).await;
        let (game, inputs) = (self.load(id).await?, self.inputs());
        let start = || Change::new(Game::clone(&game), inputs.clone());
        let (change, done) = self.supply(start, work).await?;
        self.commit(Transaction::new(self, change, turn)).await?;
        Ok(done)
    }

    /// Tries some work on a fresh copy until it has all that it needs, and what it wishes for if
    /// that can be read.
    async fn supply<T>(
        &self,
        start: impl Fn() -> Change,
        work: impl Fn(&mut Change) -> Result<T, Stop>,
    ) -> Result<(Change, T), Problem> {
        let mut change = start();
        loop {
            let (need, done) = match (work(&mut change), change.wish.take()) {
                (Ok(done), None) => return Ok((change, done)),
                (Ok(done), Some(wish)) => (wish, Some(done)),
                (Err(Stop::Problem(problem)), _) => return Err(problem),
                (Err(Stop::Needs(need)), _) => (need, None),
            };
            let mut fetched = std::mem::take(&mut change.inputs.fetched);
            if let Err(problem) = self.fetch(need, &change.game, &mut fetched).await {
                return done.map(|done| (change, done)).ok_or(problem);
            }
            change = start();
            change.inputs.fetched = fetched;
        }
    }

    async fn fetch(&self, need: Need, game: &Game, fetched: &mut Fetched) -> Result<(), Problem> {
        match need {
            Need::Stories(steps) => {
                let stories = self.store().stories(game.id, steps.clone()).await?;
                fetched.stories.insert(steps, stories.into());
            }
            Need::Position(step) => {
                let position = self.position(game.id, &*game.rules, step).await?;
                fetched.positions.insert(step, position);
            }
            Need::Rules(options) => {
                let (_, rules) = self.rules(game.source.clone(), &options).await?;
                fetched.rules.insert(*options, rules);
            }
            Need::Seed(nth) => {
                fetched.seeds.insert(nth, self.seed(nth)?);
            }
            Need::Profile(user) => {
                fetched.profiles.insert(user, self.profile(user).await?);
            }
            Need::OpenGames(user) => {
                let games = self.store().games_of(user).await?;
                fetched.open_games.insert(user, games.len());
            }
            Need::Warbands(user) => {
                let warbands = self.store().warbands(user).await?;
                fetched.warbands.insert(user, warbands);
            }
            Need::Campaign(id) => {
                let campaign = self.campaign(id).await?;
                fetched.campaigns.insert(id, Arc::new(campaign));
            }
        }
        Ok(())
    }

    /// Writes a change, and only then lets anyone see it. It must not be cancelled, since a write
    /// that is no longer awaited may still happen.
    pub(crate) async fn commit(&self, transaction: Transaction) -> Result<(), Fault> {
        self.commit_together(vec![transaction]).await
    }

    /// The same for changes to several games, of which all are kept or none.
    pub(crate) async fn commit_together(&self, mut all: Vec<Transaction>) -> Result<(), Fault> {
        let (mut batch, mut queues, mut is_due) = (Batch::default(), Vec::new(), false);
        for transaction in &mut all {
            if transaction.is_dirty() {
                let profiles = self.profiles(&transaction.game).await?;
                let wake = transaction.finish(&profiles);
                is_due |= wake.is_some_and(|wake| wake <= self.now().moment);
            }
            batch.append(transaction.batch());
            queues.append(&mut transaction.queues);
        }
        if let Err(fault) = self.write(batch, queues).await {
            all.iter().for_each(|it| self.evict(it.change.game.id));
            return Err(fault);
        }
        for transaction in all {
            self.cache(transaction.change.game);
        }
        if is_due {
            self.0.bell.notify_one();
        }
        Ok(())
    }
}
