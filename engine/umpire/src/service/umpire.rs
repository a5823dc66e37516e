//! The umpire itself: its settings, and how it finds, locks and stores games.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, OnceLock, Weak, atomic::AtomicBool},
};

use quick_cache::sync::Cache;
use rand::{TryRng, rngs::SysRng};
use sandtable_core::{Options, Refusal, Rng, chance::Script, luck::Seed};
use sandtable_games::{Position, Rules};
use tokio::sync::{Notify, OwnedMutexGuard, Semaphore, mpsc};

use super::{quota::Pool, rates::Limiter, uptime::Uptime};
use crate::{
    Clock, Fault, GameId, Library, Problem, Queue, Quota, Quotas, Realm, UserId,
    model::{
        fault::refuse,
        game::{Game, Source, resume, specimen},
        profile::Profile,
        record::{Record, Stage},
    },
    play::deadlines::Profiles,
    store::{Batch, Store},
};

/// How many of each are kept in memory. The rest are read again when wanted.
const CACHED_GAMES: usize = 1024;
const CACHED_RULES: usize = 64;
const CACHED_PROFILES: usize = 4096;

/// Forgetting a user reads every game's record, which is not to be asked for without end.
const ERASING: Quota = Quota::minutes(1, 0);

pub struct Config {
    /// `sqlite://PATH`.
    pub url: String,
    pub realm: Realm,
    pub migrations: &'static sqlx::migrate::Migrator,
    pub library: Library,
    pub clock: Clock,
    pub overrides: Overrides,
    pub quotas: Quotas,
}

/// Luck that is not left to the system, for the terminal and for tests.
#[derive(Clone, Debug, Default)]
pub struct Overrides {
    /// Makes the games' seeds and the computer's choices.
    pub seed: Option<u64>,
    /// Is used up before any game's own luck.
    pub luck: Option<Script>,
}

/// Runs every game of one realm. Clones share it.
#[derive(Clone)]
pub struct Umpire(pub(crate) Arc<Shared>);

/// A scenario's rules under some options, and the copy of its text that games share.
type Loaded = (Arc<Source>, Arc<dyn Rules>);

pub(crate) struct Shared {
    pub realm: Realm,
    pub library: Arc<Library>,
    pub clock: Clock,
    pub store: Store,
    pub uptime: Mutex<Uptime>,
    pub overrides: Mutex<Overrides>,
    /// Rung when a game needs attention at once.
    pub bell: Notify,
    /// The games that a task is attending to.
    pub attending: Mutex<HashSet<GameId>>,
    /// The lobbies whose estimates are being worked out.
    pub estimating: Mutex<HashSet<GameId>>,
    /// Bounds how many of the computer's orders and hints are chosen at once.
    pub computers: Semaphore,
    /// For checking uploads.
    pub examiners: Pool,
    /// For forgetting users.
    pub erasers: Pool,
    pub limiter: Limiter,
    /// Whether the WAL may still hold something that has been erased.
    pub unswept: AtomicBool,
    /// Held while the bot's removal from a server, or its return, is dealt with.
    pub moving: tokio::sync::Mutex<()>,
    /// Held from reading what users keep until a change to it is written.
    pub saving_files: tokio::sync::Mutex<()>,
    /// Bounds how many chronicles are made at once.
    pub chroniclers: Semaphore,
    pub couriers: OnceLock<mpsc::UnboundedSender<Queue>>,
    pub profiles: Cache<UserId, Arc<Profile>>,
    games: Cache<GameId, Arc<Game>>,
    rules: Cache<([u8; 32], Options), Loaded>,
    locks: Mutex<HashMap<Queue, Weak<tokio::sync::Mutex<()>>>>,
}

/// Locks a mutex whose holders only read and assign, and so leave it sound even if they panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}

pub(crate) fn entropy<const N: usize>() -> Result<[u8; N], Fault> {
    let mut bytes = [0; N];
    SysRng
        .try_fill_bytes(&mut bytes)
        .map_err(|_| Fault::Entropy)?;
    Ok(bytes)
}

impl Umpire {
    /// Opens the database, creating and migrating it as needed.
    pub async fn open(config: Config) -> Result<Umpire, Fault> {
        let Config {
            url,
            realm,
            migrations,
            library,
            clock,
            overrides,
            quotas,
        } = config;
        let store = Store::open(&url, realm, migrations, &clock).await?;
        let stored = if realm == Realm::Chat {
            store.uptime().await?
        } else {
            None
        };
        // One core is left for answering taps.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let spare = (cores - 1).max(1);
        let umpire = Umpire(Arc::new(Shared {
            uptime: Mutex::new(Uptime::after(stored, &clock)),
            overrides: Mutex::new(overrides),
            computers: Semaphore::new(spare),
            examiners: Pool::new(&clock, quotas.trials, 2, 1),
            erasers: Pool::new(&clock, ERASING, 1, 1),
            limiter: Limiter::new(quotas.rates),
            unswept: AtomicBool::new(false),
            moving: tokio::sync::Mutex::default(),
            realm,
            library: Arc::new(library),
            clock,
            store,
            bell: Notify::new(),
            attending: Mutex::default(),
            estimating: Mutex::default(),
            saving_files: tokio::sync::Mutex::default(),
            chroniclers: Semaphore::new(1),
            couriers: OnceLock::new(),
            profiles: Cache::new(CACHED_PROFILES),
            games: Cache::new(CACHED_GAMES),
            rules: Cache::new(CACHED_RULES),
            locks: Mutex::default(),
        }));
        umpire.pulse().await?;
        if realm == Realm::Chat {
            umpire.reseed_restored().await?;
        }
        Ok(umpire)
    }

    /// Waits for the writes in hand, and closes the database.
    pub async fn close(&self) {
        if let Err(fault) = self.pulse().await {
            tracing::warn!(%fault, "the time of stopping was not recorded");
        }
        self.0.store.close().await;
    }

    pub fn library(&self) -> &Library {
        &self.0.library
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    /// Those of these users whom one may ping now.
    pub(crate) fn pings(&self, by: UserId, users: Vec<UserId>) -> Vec<UserId> {
        self.0.limiter.pings(by, users, self.now().moment)
    }

    /// A secret seed. `nth` tells apart the seeds of one game under a fixed seed.
    pub(crate) fn seed(&self, nth: usize) -> Result<Seed, Fault> {
        let Some(number) = lock(&self.0.overrides).seed else {
            return entropy().map(Seed);
        };
        let mut bytes = [0; 32];
        bytes[..8].copy_from_slice(&number.to_le_bytes());
        bytes[8..16].copy_from_slice(&(nth as u64).to_le_bytes());
        Ok(Seed(bytes))
    }

    /// A generator for the computer player, which has nothing to do with any game's luck.
    pub(crate) fn generator(&self, revision: u32) -> Result<Rng, Fault> {
        Ok(Rng::new(match lock(&self.0.overrides).seed {
            Some(number) => number.rotate_left(32) ^ u64::from(revision),
            None => u64::from_le_bytes(entropy()?),
        }))
    }

    pub(crate) async fn profile(&self, user: UserId) -> Result<Arc<Profile>, Fault> {
        // A game's opener or a campaign's keeper may have been forgotten, and can be sent nothing.
        if user == UserId::ANONYMOUS {
            return Ok(Arc::new(Profile {
                no_dms: true,
                ..Profile::default()
            }));
        }
        self.0
            .profiles
            .get_or_insert_async(&user, async {
                self.store().profile(user).await.map(Arc::new)
            })
            .await
    }

    pub(crate) async fn profiles(&self, game: &Game) -> Result<Profiles, Fault> {
        let mut profiles = Profiles::new();
        for member in &game.record.members {
            profiles.insert(member.person.id, self.profile(member.person.id).await?);
        }
        Ok(profiles)
    }

    pub(crate) async fn rules(
        &self,
        source: Arc<Source>,
        options: &Options,
    ) -> Result<Loaded, Problem> {
        let (key, options) = ((source.hash, options.clone()), options.clone());
        let load = move || match sandtable_games::load(&source.text, &options) {
            Ok(rules) => Ok((source, Arc::from(rules))),
            Err(problems) => Err(Refusal::new(problems.summary())),
        };
        let loaded = async {
            Ok(tokio::task::spawn_blocking(load)
                .await
                .map_err(Fault::from)??)
        };
        self.0.rules.get_or_insert_async(&key, loaded).await
    }

    pub(crate) async fn position(
        &self,
        game: GameId,
        rules: &dyn Rules,
        step: u32,
    ) -> Result<Arc<dyn Position>, Fault> {
        resume(rules, &self.store().state(game, step).await?)
    }

    /// The rules of a stored game, if this build can read its positions.
    pub(crate) async fn stored_rules(
        &self,
        source: Arc<Source>,
        record: &Record,
    ) -> Result<Loaded, Fault> {
        let (source, rules) = self
            .rules(source, &record.options)
            .await
            .map_err(|_| Fault::Unreadable("scenario"))?;
        record.require_format_of(&*rules)?;
        Ok((source, rules))
    }

    /// A game as it was last stored, for reading.
    pub(crate) async fn game(&self, id: GameId) -> Result<Arc<Game>, Problem> {
        match self.0.games.get(&id) {
            Some(game) => Ok(game),
            None => {
                let _turn = self.turn(id).await;
                self.load(id).await
            }
        }
    }

    /// These games, leaving out any that cannot be read, so that one bad game hides no other.
    pub(crate) async fn games(&self, ids: Vec<GameId>) -> Vec<Arc<Game>> {
        let mut games = Vec::new();
        for id in ids {
            match self.game(id).await {
                Ok(game) => games.push(game),
                Err(problem) => tracing::error!(game = %id, %problem, "a game cannot be listed"),
            }
        }
        games
    }

    /// Waits until nothing else is changing this game.
    pub(crate) async fn turn(&self, id: GameId) -> OwnedMutexGuard<()> {
        self.turn_in(Queue::Game(id)).await
    }

    /// Waits until nothing else is changing the game or channel whose queue this is.
    pub(crate) async fn turn_in(&self, id: Queue) -> OwnedMutexGuard<()> {
        let mutex = {
            let mut locks = lock(&self.0.locks);
            if locks.len() == locks.capacity() {
                locks.retain(|_, mutex| mutex.strong_count() > 0);
            }
            let mutex = locks.get(&id).and_then(Weak::upgrade).unwrap_or_default();
            locks.insert(id, Arc::downgrade(&mutex));
            mutex
        };
        mutex.lock_owned().await
    }

    /// The caller holds the game's turn.
    pub(crate) async fn load(&self, id: GameId) -> Result<Arc<Game>, Problem> {
        if let Some(game) = self.0.games.get(&id) {
            return Ok(game);
        }
        let Some((version, record, text)) = self.store().game(id).await? else {
            refuse!("There is no game {id}. /game list shows yours.");
        };
        let (source, rules) = self.stored_rules(Source::new(text), &record).await?;

        let (truth, shown, recent) = match record.stage {
            Stage::Lobby | Stage::Closed(_) => (specimen(&*rules), specimen(&*rules), Vec::new()),
            Stage::Running | Stage::Over(_) => (
                self.position(id, &*rules, record.step).await?,
                self.position(id, &*rules, record.published).await?,
                self.store()
                    .stories(id, record.oldest_news()..=record.step)
                    .await?,
            ),
        };
        let recent = recent
            .into_iter()
            .map(|(step, story)| (step, Arc::new(story)))
            .collect();
        let game = Arc::new(Game {
            id,
            version,
            record,
            source,
            rules,
            truth,
            shown,
            recent,
            table_waits: false,
        });
        self.0.games.insert(id, game.clone());
        Ok(game)
    }

    /// Drops the copy in memory of a game whose rows were written directly. The caller holds its turn.
    pub(crate) fn evict(&self, id: GameId) {
        self.0.games.remove(&id);
    }

    /// Keeps a game in memory. It is as stored, and the caller holds its turn.
    pub(crate) fn cache(&self, game: Game) {
        self.0.games.insert(game.id, Arc::new(game));
    }

    /// Writes a batch, and tells the couriers of the queues that it adds to.
    pub(crate) async fn write(&self, batch: Batch, queues: Vec<Queue>) -> Result<(), Fault> {
        if !batch.is_empty() {
            let written = self.store().write(batch).await;
            written.inspect_err(|fault| self.heed(fault))?;
        }
        if let Some(couriers) = self.0.couriers.get() {
            // With no courier left, the posts wait on disk.
            let _ = queues
                .into_iter()
                .try_for_each(|queue| couriers.send(queue));
        }
        Ok(())
    }
}
