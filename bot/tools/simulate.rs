//! Plays many games between computer players.

use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use sandtable_core::{Verdict, prose};
use sandtable_games::Player;
use serde_json::json;

use super::{Output, Setting, Source};

#[derive(clap::Args)]
pub(crate) struct Simulate {
    /// A built-in scenario's id, or a file
    scenario: String,
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// A player for each seat: random, greedy or computer. One word fills every seat
    #[arg(long, value_delimiter = ',', default_value = "greedy")]
    seats: Vec<Player>,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    setting: Setting,
}

impl Simulate {
    pub fn run(self) -> Result<Output> {
        let source = Source::find(&self.scenario)?;
        let rules = source.rules(&self.setting.options(&source, self.seats.len())?)?;
        let lineup = rules.lineup();
        let names = prose::list(lineup.seats.iter().map(|(name, _)| name), "and");
        ensure!(
            [1, lineup.seats.len()].contains(&self.seats.len()) || lineup.sides.len() == 1,
            "Name one player, or one each for {names}."
        );
        let players: Vec<Player> = self
            .seats
            .iter()
            .copied()
            .cycle()
            .take(lineup.seats.len())
            .collect();

        let (start, progress) = (Instant::now(), ProgressBar::new(self.games.into()));
        let play =
            |game: u32| rules.simulate(&players, self.seed.rotate_left(32) ^ u64::from(game));
        let games: Vec<_> = (0..self.games)
            .into_par_iter()
            .map(play)
            .inspect(|_| progress.inc(1))
            .collect();
        progress.finish_and_clear();

        let count = |verdict| {
            games
                .iter()
                .filter(|game| game.outcome.verdict == verdict)
                .count()
        };
        let wins: Vec<usize> = lineup
            .seats
            .iter()
            .map(|&(_, side)| count(Verdict::Won(side)))
            .collect();
        let (draws, seconds) = (count(Verdict::Drawn), start.elapsed().as_secs_f64());
        let orders: u64 = games.iter().map(|game| game.orders).sum();
        let slowest = games
            .iter()
            .map(|game| game.slowest)
            .max()
            .unwrap_or_default()
            .as_secs_f64()
            * 1000.0;

        let seats = lineup
            .seats
            .iter()
            .zip(&players)
            .zip(&wins)
            .map(|(((name, _), player), wins)| format!("{name} ({player}): {wins} wins"));
        Ok(Output {
            text: format!(
                "{}\n{draws} draws\n{} games, {orders} orders, {seconds:.2} s",
                prose::join(seats, "\n"),
                self.games
            ),
            json: json!({ "games": self.games, "wins": wins, "draws": draws, "orders": orders, "seconds": seconds, "slowest_decision_ms": slowest }),
        })
    }
}
