//! The same table in a terminal: the same umpire and database, with no token.

mod display;
mod inline;
mod sitting;

use anyhow::{Result, anyhow, ensure};
use sandtable_core::{Rng, Side, chance::Script, prose};
use sandtable_games::Level;
use sandtable_umpire::{
    Act, Caller, Confirmation, GameId, LocalGame, Overrides, Person, Realm, Request, Umpire, UserId,
};

use crate::{
    embedded,
    tools::{Setting, Source},
};

/// What is played when nothing is named and nothing is unfinished.
const FIRST_GAME: &str = "ford";
/// The first person at the keyboard, who has a part in every terminal game.
const HOST: UserId = UserId(1);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Sitter {
    Human,
    Computer,
}

#[derive(clap::Args)]
pub(crate) struct Play {
    /// A built-in scenario's id, or a file
    scenario: Option<String>,
    /// Who takes each seat, in the scenario's order [default: you, then the computer]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    seats: Vec<Sitter>,
    /// How well the computer plays: easy, normal or hard [default: normal]
    #[arg(long)]
    level: Option<Level>,
    /// Start a new game even if one is unfinished. Any other option does too
    #[arg(long)]
    new: bool,
    /// The same seed and orders give the same game
    #[arg(long)]
    seed: Option<u64>,
    /// Cards and dice to use before any others, as in "9S 2H 7C" or "4 6 1"
    #[arg(long, value_parser = |text: &str| text.parse::<Script>())]
    luck: Option<Script>,
    #[command(flatten)]
    setting: Setting,
}

impl Play {
    pub async fn run(self, database: String) -> Result<()> {
        let mut named = self.scenario.as_deref().map(Source::find).transpose()?;
        let luck = self
            .luck
            .clone()
            .map(|script| script.or_else(Rng::new(self.seed.unwrap_or_else(sitting::nanoseconds))));
        let config = embedded::config(database, Realm::Terminal);
        let umpire = Umpire::open(sandtable_umpire::Config {
            overrides: Overrides {
                seed: self.seed,
                luck,
            },
            ..config
        })
        .await?;

        let played = async {
            if let Some(source) = &mut named
                && let Some(image) = source.image.take()
            {
                // Its faults are shown in the text as it was written.
                source.rules(&sandtable_core::Options::default())?;
                source.text = umpire.keep_image(&source.text, image).await?;
            }
            let game = match self.unfinished(&umpire, named.as_ref()).await? {
                Some(game) => {
                    anstream::println!("Resuming game {game}. To start another, add --new.");
                    game
                }
                None => {
                    self.start(&umpire, named.map_or_else(|| Source::find(FIRST_GAME), Ok)?)
                        .await?
                }
            };
            sitting::sit(&umpire, game).await
        };
        let played = played.await;
        umpire.close().await;
        played
    }

    async fn unfinished(&self, umpire: &Umpire, named: Option<&Source>) -> Result<Option<GameId>> {
        let is_new = self.new
            || !self.seats.is_empty()
            || self.level.is_some()
            || self.seed.is_some()
            || self.luck.is_some()
            || self.setting != Setting::default();
        let mut games = umpire
            .unfinished(HOST)
            .await?
            .into_iter()
            .filter(|_| !is_new);
        Ok(games
            .find(|(_, text)| named.is_none_or(|source| source.text == *text))
            .map(|(game, _)| game))
    }

    async fn start(&self, umpire: &Umpire, source: Source) -> Result<GameId> {
        let sitters = if self.seats.is_empty() {
            vec![Sitter::Human]
        } else {
            self.seats.clone()
        };
        let options = self.setting.options(&source, sitters.len())?;
        let rules = source.rules(&options)?;
        let sides = &rules.lineup().sides;
        ensure!(
            sitters.contains(&Sitter::Human),
            "One seat must be human. To watch computers play, use `sandtable simulate`."
        );
        ensure!(
            sides.len() == 1 || sitters.len() <= sides.len(),
            "This scenario's seats are {}.",
            prose::list(sides, "and")
        );

        // Every seat is dealt to someone, and those meant for the computer then leave. Humans are
        // numbered first.
        let person = |place: usize| {
            let earlier = sitters[..place]
                .iter()
                .filter(|&&sitter| sitter == Sitter::Human)
                .count();
            let number = if sitters[place] == Sitter::Human {
                earlier
            } else {
                sitters.len() + place
            } as u64
                + HOST.0;
            Person {
                id: UserId(number),
                name: format!("Player {number}"),
            }
        };
        let players = (0..sitters.len())
            .map(|place| (person(place), Side(place.min(sides.len() - 1) as u8)))
            .collect();
        let game = umpire
            .start_local(LocalGame {
                scenario: source.text,
                players,
                options,
                level: self.level.unwrap_or_default(),
            })
            .await?;
        for place in (0..sitters.len()).filter(|&place| sitters[place] == Sitter::Computer) {
            let leave = Request::Game {
                code: Some(game.to_string()),
                act: Act::Sure(Confirmation::LeaveToComputer),
            };
            let answer = umpire
                .handle(&Caller::local(person(place), place as u64), leave)
                .await;
            ensure!(!answer.refused, anyhow!("{}", answer.text));
        }

        anstream::println!(
            "{}\n\n{}",
            rules.heading().title.trim(),
            display::plain(rules.heading().briefing.trim())
        );
        Ok(game)
    }
}
