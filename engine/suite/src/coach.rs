//! The program behind each ruleset's `tune-` example.

use clap::Parser;
use sandtable_core::{Options, Ruleset, Side, Verdict, weights::Weights};
use sandtable_opponent::{Player, Think, play_out, tune};

/// Tunes the ruleset's weights and prints them, to be pasted into its `weights!`. With --check, it
/// plays with the present ones instead.
#[derive(Parser)]
struct Arguments {
    /// Shipped scenarios' ids. One that is named twice is played twice as often
    #[arg(required = true)]
    scenarios: Vec<String>,
    /// In all when tuning, and for each scenario when checking
    #[arg(long, default_value_t = 4000)]
    games: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Play the computer against this player, on each side in turn
    #[arg(long, value_name = "PLAYER")]
    check: Option<Player>,
    /// The computer's budget when checking
    #[arg(long, default_value = "0p")]
    think: Think,
}

/// Reads the command line, and tunes or checks a ruleset's weights.
pub fn coach<R: Ruleset>() {
    let arguments = Arguments::parse();
    let load = |id: &String| crate::load::<R>(&crate::scenario(id), &Options::default());
    let scenarios: Vec<R> = arguments.scenarios.iter().map(load).collect();

    let Some(opponent) = arguments.check else {
        let values = tune(&scenarios, arguments.games, arguments.seed);
        for (weight, value) in R::Weights::ALL.iter().zip(values) {
            println!("{} = {value:.3}, {:?};", weight.name, weight.step);
        }
        return;
    };
    let computer = Player::Computer(arguments.think);
    let opponent = opponent.thinking(|_| Think::playouts(0));
    for (id, rules) in arguments.scenarios.iter().zip(&scenarios) {
        let lineup = rules.lineup();
        let games = arguments.games / lineup.sides.len() as u32;
        let mut line = format!("{id}:");
        for side in (0..lineup.sides.len() as u8).map(Side) {
            let player = |&(_, of): &(String, Side)| if of == side { computer } else { opponent };
            let players: Vec<Player> = lineup.seats.iter().map(player).collect();
            let seeds = (0..games).map(|game| arguments.seed << 32 | u64::from(game));
            let verdicts: Vec<Verdict> = seeds
                .map(|seed| {
                    play_out(rules, &players, seed * 2 + u64::from(side.0))
                        .outcome
                        .verdict
                })
                .collect();
            let count = |wanted| verdicts.iter().filter(|&&it| it == wanted).count();
            let (won, drawn) = (count(Verdict::Won(side)), count(Verdict::Drawn));
            line += &format!(
                " as side {}, won {won} and drew {drawn} of {games}.",
                side.0
            );
        }
        println!("{line}");
    }
}
