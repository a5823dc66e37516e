//! The program behind a ruleset's `train-` example.

use std::path::PathBuf;

use clap::Parser;
use sandtable_core::Options;
use sandtable_opponent::{
    Player,
    instinct::{Course, Instinct, Progress, Schooled},
};

/// Trains the ruleset's instinct by playing.
#[derive(Parser)]
struct Arguments {
    /// Shipped scenarios' ids. One that is named twice is played twice as often
    #[arg(required = true)]
    scenarios: Vec<String>,
    /// Where the instinct is written, after each tenth of the games
    #[arg(long, short)]
    output: PathBuf,
    /// An instinct to go on from, if the ruleset's facts are the same
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Whom the pupil meets, in rotation. `computer` is the pupil itself
    #[arg(
        long,
        value_delimiter = ',',
        default_value = "greedy,computer,greedy,random"
    )]
    partners: Vec<Player>,
    #[arg(long, default_value_t = 100_000)]
    games: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// About the most that a weight moves at once
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    /// The share of the credit for one order's result that goes back to the order before it
    #[arg(long, default_value_t = 0.8)]
    hindsight: f32,
    /// How freely the pupil tries orders that it thinks worse
    #[arg(long, default_value_t = 1.0)]
    heat: f32,
}

/// Reads the command line, and trains a ruleset's instinct.
pub fn school<R: Schooled<Plan: Clone>>() {
    let arguments = Arguments::parse();
    let load = |id: &String| crate::load::<R>(&crate::scenario(id), &Options::default());
    let partner = |&player| Some(player).filter(|it| !matches!(it, Player::Computer(_)));
    let course = Course {
        scenarios: &arguments.scenarios.iter().map(load).collect::<Vec<R>>(),
        partners: &Vec::from_iter(arguments.partners.iter().map(partner)),
        games: arguments.games,
        seed: arguments.seed,
        rate: arguments.rate,
        hindsight: arguments.hindsight,
        heat: arguments.heat,
    };
    let mut instinct = match &arguments.from {
        Some(path) => Instinct::from_bytes(&std::fs::read(path).expect("--from is readable")),
        None => course.beginner(),
    };
    println!("Each side's reward in a hundred, against greedy/itself/random:");
    course.teach(&mut instinct, |instinct, Progress { games, rewards }| {
        print!("{games:>7}");
        for (id, sides) in arguments.scenarios.iter().zip(rewards) {
            let side = |it: [f32; 3]| it.map(|it| format!("{:.0}", 100.0 * it)).join("/");
            print!("  {id} {}", sides.map(side).join(" "));
        }
        println!();
        std::fs::write(&arguments.output, instinct.to_bytes()).expect("--output is writable");
    });
}
