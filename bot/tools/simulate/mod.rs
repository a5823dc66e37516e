//! Plays many games between computer players.

mod heat;
mod summary;

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use sandtable_core::{Lineup, Rng, Seats, Viewer, prose, scene::Mark};
use sandtable_games::Player;
use sandtable_plans::{Alarms, play_out};

use self::{heat::Heat, summary::Summary};
use super::{Output, Setting, Source, require_extension, write_file};

#[derive(clap::Args)]
pub(crate) struct Simulate {
    /// A built-in scenario's id, or a file
    scenario: String,
    /// How many games to play
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// A player for each seat: random, novice, greedy, regular or computer. One word fills every seat
    #[arg(long, value_delimiter = ',', default_value = "greedy")]
    seats: Vec<Player>,
    /// The two players change sides in every other game
    #[arg(long)]
    swap: bool,
    /// This seat's player leaves the Carry on plan at each visit: a number from 1, or all
    #[arg(long, value_name = "SEAT")]
    plans: Option<String>,
    /// What wakes those plans, as /plan takes it: "after 4", "seen off; points 7"
    #[arg(long, value_name = "CHOICES", requires = "plans")]
    wake: Option<String>,
    /// The same seed gives the same games
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Draw where the fighting happened
    #[arg(long, value_name = "FILE.png")]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    setting: Setting,
}

impl Simulate {
    pub fn run(self) -> Result<Output> {
        if let Some(path) = &self.heatmap {
            require_extension(path, "png")?;
        }
        let source = Source::find(&self.scenario)?;
        let rules = source.rules(&self.setting.options(&source, self.seats.len())?)?;
        let players = self.players(rules.lineup())?;
        let swapped: Vec<Player> = players.iter().rev().copied().collect();
        let planners = self.planners(rules.lineup())?;
        let opening = rules.start(&mut Rng::new(0)).position;
        let mut alarms = Alarms::carrying_on(opening.seen_by(Viewer::Spectator).drill());
        for choice in self.wake.iter().flat_map(|choices| choices.split(';')) {
            alarms.choose(choice)?;
        }

        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?;
        let progress = ProgressBar::new(self.games.into()).with_style(style);
        progress.tick();
        let start = Instant::now();
        let play = |number: u32| {
            let is_swapped = self.swap && number % 2 == 1;
            let mut heat = Heat::default();
            let mut watch = |mark: &Mark| heat.add(mark);
            let players = if is_swapped { &swapped } else { &players };
            let seed = self.seed.rotate_left(32) ^ u64::from(number);
            let watcher = (self.heatmap.is_some()).then_some::<&mut dyn FnMut(&Mark)>(&mut watch);
            let game = match planners.is_empty() {
                true => rules.simulate_watched(players, seed, watcher),
                false => play_out(&*rules, players, planners, alarms, seed, watcher),
            };
            progress.inc(1);
            (Summary::of(rules.lineup(), &game, is_swapped), heat)
        };
        let (summary, heat) = (0..self.games)
            .into_par_iter()
            .with_max_len(1)
            .map(play)
            .reduce_with(|one, two| (one.0.merge(two.0), one.1.merge(two.1)))
            .expect("there is at least one game");
        progress.finish_and_clear();

        let mut output = summary.report(rules.lineup(), &players, self.swap, start.elapsed());
        if let Some(path) = &self.heatmap {
            // Hours of games are not thrown away for the sake of a picture.
            let png = source.renderer().png(&heat.scene(&*rules, self.games));
            let drawn = png
                .map_err(anyhow::Error::from)
                .and_then(|png| write_file(path, &png));
            drawn.map_err(|error| anyhow::anyhow!("{error:#}\n\n{}", output.text))?;
            output.text += &format!("\nWrote {}", path.display());
        }
        Ok(output)
    }

    /// The seats whose players leave plans.
    fn planners(&self, lineup: &Lineup) -> Result<Seats> {
        let (all, count) = (lineup.all_seats(), lineup.seats.len());
        let Some(named) = &self.plans else {
            return Ok(Seats::NONE);
        };
        let seat = (named.parse::<usize>().ok()).and_then(|n| all.iter().nth(n.checked_sub(1)?));
        (seat.map(Seats::from).or((named == "all").then_some(all)))
            .with_context(|| format!("--plans takes a seat's number from 1 to {count}, or all."))
    }

    /// A player for each seat.
    fn players(&self, lineup: &Lineup) -> Result<Vec<Player>> {
        let names = prose::list(lineup.seats.iter().map(|(name, _)| name), "and");
        ensure!(
            [1, lineup.seats.len()].contains(&self.seats.len()) || lineup.sides.len() == 1,
            "Name one player, or one each for {names}."
        );
        ensure!(
            !self.swap || (lineup.sides.len(), lineup.seats.len()) == (2, 2),
            "--swap needs a scenario with two sides of one seat each."
        );
        let players = self.seats.iter().cycle().take(lineup.seats.len());
        Ok(players.copied().collect())
    }
}
