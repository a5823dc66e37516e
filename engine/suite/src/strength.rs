//! Measures and tunes the computer's strength, in tests and in each ruleset's `tune-` example.

use std::path::PathBuf;

use clap::Parser;
use sandtable_core::{Options, Side, Verdict};
use sandtable_opponent::{Opponent, Player, Tunable, play_by, tune};

/// Prints the first player's score in each scenario, with sides swapped and a draw as half.
#[derive(Parser)]
struct Arguments {
    /// Scenario files
    #[arg(required = true)]
    scenarios: Vec<PathBuf>,
    /// Tune the weights instead, and print them to be pasted into the ruleset's `weights!`
    #[arg(long)]
    tune: bool,
    /// For each scenario
    #[arg(long, default_value_t = 100)]
    games: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "computer")]
    player: Player,
    #[arg(long, default_value = "greedy", value_name = "PLAYER")]
    against: Player,
    /// Weights as --tune prints them, in place of the ruleset's
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// In place of the ruleset's
    #[arg(long)]
    temperature: Option<f32>,
}

/// Games between two players.
struct Match<R: Opponent> {
    players: [Player; 2],
    weights: R::Weights,
    temperature: Option<f32>,
    games: u32,
    seed: u64,
}

impl<R: Opponent> Match<R> {
    /// The first player's share of the points, in the games that `simulate --swap` would play.
    fn score(&self, rules: &R) -> f32 {
        let lineup = rules.lineup();
        let temperature = self.temperature.or(R::TEMPERATURE).unwrap_or(0.0);
        let points = |number: u32| {
            let side = Side((number % lineup.sides.len() as u32) as u8);
            let seed = self.seed.rotate_left(32) ^ u64::from(number);
            let played = play_by(rules, seed, None, |view, seat, rng| {
                let player = self.players[usize::from(lineup.side_of(seat) != side)];
                player.decide_with(rules, view, &self.weights, temperature, rng)
            });
            match played.outcome.verdict {
                Verdict::Won(winner) => f32::from(winner == side),
                Verdict::Drawn => 0.5,
                Verdict::Lost => 0.0,
            }
        };
        (0..self.games).map(points).sum::<f32>() / self.games as f32
    }
}

/// Asserts that the first player takes at least 60% of the points, with sides swapped.
#[track_caller]
pub fn beats<R: Opponent>(rules: &R, players: [Player; 2], games: u32) {
    let games = Match {
        players,
        weights: R::Weights::TUNED,
        temperature: None,
        games,
        seed: 0,
    };
    let score = games.score(rules);
    assert!(score >= 0.6, "{players:?}: the first scored {score}");
}

fn read(path: &PathBuf) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// The value on a line such as "danger = -0.5, 0.2;".
fn value_in(text: &str, name: &str) -> Option<f32> {
    let mut lines = text.lines().filter_map(|line| line.split_once('='));
    let (_, numbers) = lines.find(|(key, _)| key.trim() == name)?;
    let value = numbers.split(',').next()?.trim().parse();
    Some(value.unwrap_or_else(|error| panic!("{name}: {error}")))
}

/// Reads the command line, and measures or tunes a ruleset's weights.
pub fn tuner<R: Opponent>() {
    let arguments = Arguments::parse();
    let load = |path| crate::load::<R>(&read(path), &Options::default());
    let scenarios: Vec<R> = arguments.scenarios.iter().map(load).collect();
    let given = arguments.weights.as_ref().map(read).unwrap_or_default();
    let values = R::Weights::ALL.iter();
    let values = values.map(|weight| value_in(&given, weight.name).unwrap_or(weight.value));
    let values: Vec<f32> = values.collect();
    let all_games = arguments.games * scenarios.len() as u32;

    if arguments.tune {
        let values = tune(&scenarios, values, all_games, arguments.seed);
        for (weight, value) in R::Weights::ALL.iter().zip(values) {
            println!("{} = {value:.3}, {:?};", weight.name, weight.step);
        }
        return;
    }
    let games = Match {
        players: [arguments.player, arguments.against],
        weights: R::Weights::from_values(&values),
        temperature: arguments.temperature,
        games: arguments.games,
        seed: arguments.seed,
    };
    let mut sum = 0.0;
    for (path, rules) in arguments.scenarios.iter().zip(&scenarios) {
        let score = 100.0 * games.score(rules);
        println!("{score:5.1}%  {}", path.display());
        sum += score;
    }
    println!(
        "{:5.1}%  in {all_games} games",
        sum / scenarios.len() as f32
    );
}
