//! Games set up and driven by a program on this machine: the terminal, benchmarks and tests.

use sandtable_core::{Options, Outcome, Side};
use sandtable_games::{Level, Perspective};

use crate::{
    Caller, Fault, GameId, Laurels, Pace, Person, Problem, Screen, TEXT_LIMIT, Umpire, UserId,
    model::{game::Source, record::Stage},
    screens,
};

/// A game that starts at once, without a lobby.
#[derive(Clone, Debug)]
pub struct LocalGame {
    /// The text of a scenario file.
    pub scenario: String,
    /// The first opens the game. Sides with no player go to the computer.
    pub players: Vec<(Person, Side)>,
    pub options: Options,
    pub level: Level,
}

/// What a game is waiting for.
pub enum Waiting {
    /// These players, in joining order, each with the view from a seat of theirs that is due.
    Players(Vec<(Person, Box<dyn Perspective>)>),
    /// The computer, the umpire or the end of a pause.
    Others,
    Over(Outcome),
}

impl Umpire {
    pub async fn start_local(&self, local: LocalGame) -> Result<GameId, Problem> {
        // The taps are numbered from 0, so that a fixed seed always gives the same game.
        let callers: Vec<(Caller, Side)> = (0..)
            .zip(local.players)
            .map(|(tap, (person, side))| (Caller::local(person, tap), side))
            .collect();
        let Some((opener, _)) = callers.first() else {
            crate::model::fault::refuse!("A game needs at least one human player.")
        };
        let mut change = self
            .found(
                opener,
                Source::new(local.scenario),
                local.options,
                Pace::POST,
            )
            .await?;
        change.record().level = local.level;
        for (caller, side) in &callers {
            change.run(|it| it.join_lobby(caller, *side)).await?;
        }
        change.run(|it| it.start(opener)).await?;
        let id = change.game.id;
        self.commit(change).await?;
        Ok(id)
    }

    /// A user's unfinished games, newest first, with their scenarios' texts.
    pub async fn unfinished(&self, user: UserId) -> Result<Vec<(GameId, String)>, Fault> {
        let games = self.games(self.store().games_of(user).await?).await;
        Ok(games
            .iter()
            .map(|game| (game.id, game.source.text.clone()))
            .collect())
    }

    pub async fn waiting(&self, id: GameId) -> Result<Waiting, Problem> {
        let game = self.game(id).await?;
        if let Stage::Over(outcome) = &game.record.stage {
            return Ok(Waiting::Over(outcome.clone()));
        }
        let due =
            game.record.members.iter().filter(|member| {
                game.record.is_moving() && member.seats.meets(game.record.deciding())
            });
        let players: Vec<_> = due
            .map(|member| {
                (
                    member.person.clone(),
                    game.seen_by(game.viewer_for(member.person.id)),
                )
            })
            .collect();
        Ok(if players.is_empty() {
            Waiting::Others
        } else {
            Waiting::Players(players)
        })
    }

    /// How a finished game ended: its last phase, the result and all that was hidden.
    pub async fn ending(&self, id: GameId) -> Result<Vec<Screen>, Problem> {
        let game = self.game(id).await?;
        let Stage::Over(outcome) = &game.record.stage else {
            return Ok(Vec::new());
        };
        let recap = Screen {
            picture: None,
            rows: Vec::new(),
            ..screens::Recap::of(&game, usize::MAX, Some(outcome)).screen(&*game.shown)
        };
        let stories = self.store().stories(id, 0..=game.record.step).await?;
        let laurels = Laurels::of(&game, outcome, stories.iter().map(|(_, story)| story));
        Ok([recap]
            .into_iter()
            .chain(screens::ending(&game, outcome, &laurels))
            .collect())
    }

    pub async fn ruleset_of(&self, id: GameId) -> Result<&'static str, Problem> {
        Ok(self.game(id).await?.rules.about().id)
    }

    /// How a game's orders are typed.
    pub async fn orders_help(&self, id: GameId) -> Result<Screen, Problem> {
        Ok(Screen::saying(screens::grammar(
            self.game(id).await?.rules.about(),
            TEXT_LIMIT,
        )))
    }

    /// Gives typed orders exactly as [`Umpire::handle`] does, but builds no panel in answer. It
    /// must not be cancelled.
    pub async fn order(&self, caller: &Caller, id: GameId, orders: &str) -> Result<(), Problem> {
        self.change(id, |change| change.order(caller, orders)).await
    }
}
