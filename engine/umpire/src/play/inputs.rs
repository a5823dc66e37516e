//! All that an act may know besides its game, and how it asks for what it has not been given.

use std::{collections::HashMap, hash::Hash, ops::RangeInclusive, sync::Arc};

use sandtable_core::{Options, Refusal, chance::Script, luck::Seed};
use sandtable_games::{Position, Rules};

use crate::{
    Fault, GameId, Library, Problem, Realm, UserId,
    campaign::Campaign,
    model::{clock::Now, profile::Profile, story::Story, warband::Kept},
};

#[derive(Clone)]
pub(crate) struct Inputs {
    pub realm: Realm,
    pub now: Now,
    pub library: Arc<Library>,
    /// Is used up before the game's own luck.
    pub luck: Option<Script>,
    pub fetched: Fetched,
}

/// Steps of a game's history, with their numbers.
type Stories = Arc<[(u32, Story)]>;

/// The answers to each kind of [`Need`]. Most acts have none.
#[derive(Clone, Default)]
pub(crate) struct Fetched {
    pub stories: HashMap<RangeInclusive<u32>, Stories>,
    pub positions: HashMap<u32, Arc<dyn Position>>,
    pub rules: HashMap<Options, Arc<dyn Rules>>,
    pub seeds: HashMap<usize, Seed>,
    pub profiles: HashMap<UserId, Arc<Profile>>,
    pub open_games: HashMap<UserId, usize>,
    pub warbands: HashMap<UserId, Vec<Kept>>,
    pub campaigns: HashMap<GameId, Arc<Campaign>>,
}

/// Something that an act cannot go on without.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Need {
    /// These steps, as they were stored before the act.
    Stories(RangeInclusive<u32>),
    /// The stored position after this step.
    Position(u32),
    /// The game's scenario under other options.
    Rules(Box<Options>),
    /// A fresh seed, to follow so many others.
    Seed(usize),
    Profile(UserId),
    /// How many open games a user is in.
    OpenGames(UserId),
    Warbands(UserId),
    Campaign(GameId),
}

/// Why an act stopped. Its change is dropped either way.
#[derive(Debug)]
pub(crate) enum Stop {
    Problem(Problem),
    /// The act is to be run again from the start, with this among its inputs.
    Needs(Need),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Stop {
        Stop::Problem(refusal.into())
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Problem(fault.into())
    }
}

fn look_up<K: Eq + Hash, V: Clone>(
    fetched: &HashMap<K, V>,
    key: K,
    need: impl FnOnce(K) -> Need,
) -> Result<V, Stop> {
    let found = fetched.get(&key).cloned();
    found.ok_or_else(|| Stop::Needs(need(key)))
}

impl Inputs {
    pub fn stories(&self, steps: RangeInclusive<u32>) -> Result<Stories, Stop> {
        look_up(&self.fetched.stories, steps, Need::Stories)
    }

    pub fn position(&self, step: u32) -> Result<Arc<dyn Position>, Stop> {
        look_up(&self.fetched.positions, step, Need::Position)
    }

    pub fn rules(&self, options: &Options) -> Result<Arc<dyn Rules>, Stop> {
        let need = |options| Need::Rules(Box::new(options));
        look_up(&self.fetched.rules, options.clone(), need)
    }

    pub fn seed(&self, nth: usize) -> Result<Seed, Stop> {
        look_up(&self.fetched.seeds, nth, Need::Seed)
    }

    pub fn profile(&self, user: UserId) -> Result<Arc<Profile>, Stop> {
        look_up(&self.fetched.profiles, user, Need::Profile)
    }

    pub fn open_games(&self, user: UserId) -> Result<usize, Stop> {
        look_up(&self.fetched.open_games, user, Need::OpenGames)
    }

    pub fn warbands(&self, user: UserId) -> Result<Vec<Kept>, Stop> {
        look_up(&self.fetched.warbands, user, Need::Warbands)
    }

    pub fn campaign(&self, id: GameId) -> Result<Arc<Campaign>, Stop> {
        look_up(&self.fetched.campaigns, id, Need::Campaign)
    }
}
