//! A lobby and its orders, played with no database, runtime or clock.

use std::{collections::BTreeMap, sync::Arc};

use sandtable_core::{Options, Seat, Side, luck::Seed};
use sandtable_games::Position;

use super::{
    change::Change,
    deadlines::Profiles,
    effect::Effect,
    inputs::{Fetched, Inputs, Need, Stop},
    opening::NewLobby,
};
use crate::{
    Act, Caller, GameId, Pace, Person, Problem, Queue, Realm, UserId,
    model::{
        clock::{Moment, Now},
        game::{Game, Source},
        outbox::OutboxRow,
        record::Stage,
        story::Story,
    },
};

const FORD: &str = include_str!("../../../../scenarios/ford.toml");
const ANN: UserId = UserId(1);
const BOB: UserId = UserId(2);
const CAT: UserId = UserId(3);

fn caller(id: UserId, interaction: u64) -> Caller {
    let name = format!("User {}", id.0);
    Caller::local(Person { id, name }, interaction)
}

fn inputs(fetched: Fetched) -> Inputs {
    let (unix, moment) = (0, Moment(0));
    Inputs {
        realm: Realm::Chat,
        now: Now { unix, moment },
        library: Arc::default(),
        luck: None,
        fetched,
    }
}

fn orders(text: &str) -> Act {
    Act::Orders(text.to_owned())
}

/// A game and its history, kept in memory.
struct Table {
    game: Game,
    history: BTreeMap<u32, (Arc<dyn Position>, Arc<Story>)>,
    taps: u64,
    /// What the last act asked for.
    needs: Vec<Need>,
}

impl Table {
    fn lobby() -> Table {
        let options = Options::default();
        let lobby = NewLobby {
            id: GameId::from_bits(0),
            source: Source::new(FORD.to_owned()),
            rules: sandtable_games::load(FORD, &options).unwrap().into(),
            options,
            pace: Pace::POST,
            seed: Seed([1; 32]),
        };
        let mut change = lobby
            .open(&caller(ANN, 0), inputs(Fetched::default()))
            .unwrap();
        change.finish(&Profiles::new());
        Table {
            game: change.game,
            history: BTreeMap::new(),
            taps: 0,
            needs: Vec::new(),
        }
    }

    fn seated() -> Table {
        let mut table = Table::lobby();
        table.act(ANN, Act::Join(Side(0))).unwrap();
        table.act(BOB, Act::Join(Side(1))).unwrap();
        table
    }

    fn started() -> Table {
        let mut table = Table::seated();
        table.act(ANN, Act::Start).unwrap();
        table
    }

    fn act(&mut self, user: UserId, act: Act) -> Result<Vec<Effect>, Problem> {
        self.taps += 1;
        self.needs.clear();
        let mut fetched = Fetched::default();
        loop {
            let mut change = Change::new(self.game.clone(), inputs(fetched.clone()));
            match change.act(&caller(user, self.taps), act.clone()) {
                Ok(_) => return Ok(self.keep(change)),
                Err(Stop::Problem(problem)) => return Err(problem),
                Err(Stop::Needs(need)) => self.fetch(need, &mut fetched),
            }
        }
    }

    fn fetch(&mut self, need: Need, fetched: &mut Fetched) {
        match &need {
            &Need::OpenGames(user) => _ = fetched.open_games.insert(user, 0),
            &Need::Position(step) => {
                fetched
                    .positions
                    .insert(step, self.history[&step].0.clone());
            }
            Need::Stories(steps) => {
                let stories = steps
                    .clone()
                    .map(|it| (it, Story::clone(&self.history[&it].1)));
                fetched.stories.insert(steps.clone(), stories.collect());
            }
            Need::Rules(options) => {
                let rules = sandtable_games::load(FORD, options).unwrap();
                fetched.rules.insert(Options::clone(options), rules.into());
            }
            other => panic!("{other:?} was not expected"),
        }
        self.needs.push(need);
    }

    fn keep(&mut self, mut change: Change) -> Vec<Effect> {
        if change.is_dirty() {
            change.finish(&Profiles::new());
        }
        let effects = change.take_effects();
        for effect in effects.iter().cloned() {
            match effect {
                Effect::AddStep(step, position, story) => {
                    assert!(self.history.insert(step, (position, story)).is_none());
                }
                Effect::DropStepsAfter(last) => self.history.retain(|&step, _| step <= last),
                _ => {}
            }
        }
        self.game = change.game;
        effects
    }
}

#[test]
fn starting_writes_the_first_step_and_calls_both_players() {
    let mut table = Table::seated();
    assert_eq!(table.needs, [Need::OpenGames(BOB)]);
    assert!(matches!(
        table.act(BOB, Act::Start),
        Err(Problem::Refused(_))
    ));

    let effects = table.act(ANN, Act::Start).unwrap();
    assert_eq!(table.game.record.stage, Stage::Running);
    assert_eq!(Vec::from_iter(table.history.keys()), [&0]);
    let called = effects.iter().filter_map(|effect| match effect {
        Effect::Post(Queue::User(user), OutboxRow::Call(_)) => Some(*user),
        _ => None,
    });
    assert_eq!(Vec::from_iter(called), [ANN, BOB]);
    assert!(matches!(effects.last(), Some(Effect::Save(_))));
}

#[test]
fn an_order_needs_nothing_fetched_and_counts_once() {
    let mut table = Table::started();
    assert!(matches!(
        table.act(CAT, orders("ready")),
        Err(Problem::Refused(_))
    ));
    table.act(ANN, orders("listed")).unwrap();
    assert_eq!((table.game.record.step, table.needs.len()), (1, 0));

    table.taps -= 1;
    assert!(table.act(ANN, orders("listed")).unwrap().is_empty());
    assert_eq!(table.game.record.step, 1);
}

#[test]
fn a_secret_order_posts_nothing_and_undo_asks_for_its_history() {
    let mut table = Table::started();
    table.act(ANN, orders("listed")).unwrap();
    let before = table.game.truth.snapshot();
    let effects = table.act(ANN, orders("place huscarl at K9")).unwrap();
    assert!(matches!(
        effects[..],
        [Effect::AddStep(2, ..), Effect::Save(_)]
    ));
    assert_ne!(table.game.truth.snapshot(), before);

    table.act(ANN, Act::Undo(Seat(0), 2)).unwrap();
    assert_eq!(table.needs, [Need::Stories(1..=2), Need::Position(1)]);
    assert_eq!(table.game.truth.snapshot(), before);
    assert_eq!(table.history.len(), 2);
}
