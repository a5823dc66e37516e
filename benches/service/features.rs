//! Every slash command, kind of button and tool, in each ruleset's smallest scenario and in one at
//! its limits.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use sandtable::embedded;
use sandtable_core::Rng;
use sandtable_games::RULESETS;

use crate::{
    buttons, campaigns, files, host,
    robot::{self, Robot},
    script,
    stand_in::{Discord, Message, User},
    times::{Times, median, quantile},
    tools,
};

const TAPS: usize = 120;
/// The orders after which a game is timed.
const AHEAD: u32 = 40;

pub fn run() -> Result<()> {
    let mut columns = Vec::new();
    let library = embedded::library();
    for kind in RULESETS {
        let ruleset = kind.about.id;
        let shipped = library
            .scenarios()
            .iter()
            .filter(|it| it.ruleset == ruleset);
        let smallest = shipped
            .min_by_key(|it| it.text.len())
            .expect("one is shipped");
        for (name, text) in [
            (smallest.id.clone(), smallest.text.clone()),
            (format!("largest {ruleset}"), files::largest(ruleset)?),
        ] {
            let (discord, mut times) = (host::open(), Times::default());
            game(&discord, &text, &mut times)?;
            let peak = host::peak_memory(&discord)?;
            let taps = ["Menu button", "Do button"].map(|name| times.0.get(name).cloned());
            let taps: Vec<f64> = taps.into_iter().flatten().flatten().collect();
            println!(
                "{name}: a tap takes {:.0} ms, and at worst {:.0} ms; {peak:.0} MB",
                median(&taps),
                quantile(&taps, 1.0)
            );
            columns.push((name, times));
        }
    }

    let (discord, mut times) = (host::open(), Times::default());
    campaigns::time_the_largest(&discord, &mut times)?;
    columns.push(("largest campaign".into(), times));

    let (discord, mut times) = (host::open(), Times::default());
    let (text, scan) = (files::example("picture-maps.md")?, files::scan(6000)?);
    let title = files::upload(&discord, &text, Some(scan), &mut times)?;
    let mut robot = Robot::lobby(&discord, &title, 2, &mut times).start(&mut times);
    robot.play(TAPS, &mut Rng::new(1), &mut times);
    columns.push(("largest picture".into(), times));

    let (discord, mut times) = (host::open(), Times::default());
    buttons::time_the_rarer(&discord, &mut times);
    script::outside_games(&discord, &mut times)?;
    columns.push(("no game".into(), times));

    let features: BTreeSet<&String> = columns
        .iter()
        .flat_map(|(_, times)| times.0.keys())
        .collect();
    println!("\n| Feature | Small, median | Largest, median | Slowest, ms |\n|---|---|---|---|");
    for &feature in &features {
        let samples = columns
            .iter()
            .filter_map(|(name, times)| Some((name, times.0.get(feature)?)));
        let [small, large] = [false, true].map(|is_large| {
            let group = samples
                .clone()
                .filter(|(name, _)| name.starts_with("largest") == is_large);
            let all: Vec<f64> = group.flat_map(|(_, times)| times.clone()).collect();
            if all.is_empty() {
                String::new()
            } else {
                format!("{:.0}", median(&all))
            }
        });
        let worst = samples.map(|(name, times)| (quantile(times, 1.0), name));
        let (worst, name) = worst
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("it was timed");
        println!("| {feature} | {small} | {large} | {worst:.0}, {name} |");
    }

    let untimed: Vec<String> = commands(&discord)
        .filter(|name| !features.contains(name))
        .collect();
    ensure!(untimed.is_empty(), "These were not timed: {untimed:?}");
    Ok(())
}

/// The full name of every command that the bot has registered.
fn commands(discord: &Discord) -> impl Iterator<Item = String> {
    let named =
        |command: &serde_json::Value| command["name"].as_str().unwrap_or_default().to_owned();
    let tops = discord.world().commands.clone();
    tops.into_iter()
        .flat_map(move |top| match top["options"].as_array() {
            Some(subs) if subs.first().is_some_and(|sub| sub["type"] == 1) => subs
                .iter()
                .map(|sub| format!("/{} {}", named(&top), named(sub)))
                .collect(),
            _ => vec![format!("/{}", named(&top))],
        })
}

/// One game with an umpire and one against the computer, and then the tools.
fn game(discord: &Discord, text: &str, times: &mut Times) -> Result<()> {
    let (title, rng) = (files::upload(discord, text, None, times)?, &mut Rng::new(1));
    let author = discord.user("author");
    script::run(author, &format!("/scenario show scenario:{title}"), times);

    let robot = Robot::lobby(discord, &title, 2, times);
    let umpire = discord.user("umpire").at(robot.players[0].channel);
    press(umpire, &robot.lobby, "Umpire", times);
    umpire.take_desk(&robot.lobby, robot.players[0]);
    press(robot.players[0], &robot.lobby, "Manage", times);
    let mut robot = robot.start(times);
    umpire.run("/umpire hold on:false");
    robot.play(TAPS / 4, rng, times);
    host::play_ahead(discord, &[(robot.game, 0)])?;
    robot.play(TAPS / 4, rng, times);

    let mut later = Robot::lobby(discord, &title, 2, times).start(times);
    host::play_ahead(discord, &[(later.game, AHEAD)])?;
    later.play(TAPS / 2, rng, times);
    script::as_player(&mut robot, times);
    script::as_umpire(umpire, &robot, times);

    let mut solo = Robot::lobby(discord, &title, 1, times);
    press(solo.players[0], &solo.lobby, "Computer", times);
    solo = solo.start(times);
    for _ in 0..5 {
        solo.play(4, rng, times);
        if let Some((player, panel)) = solo.due() {
            press(player, &panel, "Hint", times);
        }
    }
    script::run(author, &format!("/scenario export scenario:{title}"), times);
    script::run(author, &format!("/scenario delete scenario:{title}"), times);
    tools::time(discord, text, robot.game, times)
}

/// Times the button with this label, if the message has one.
pub fn press(user: User, message: &Message, label: &str, times: &mut Times) -> Option<Message> {
    let button = message.button(label)?;
    Some(times.answer(user.discord, &robot::name(&button), || {
        user.press(message, &button)
    }))
}
