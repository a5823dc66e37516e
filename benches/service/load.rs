//! A busy bot: many stored games, hundreds in play, and taps that keep coming whatever the answers.

use std::{
    collections::{BTreeMap, HashMap},
    time::{Duration, Instant},
};

use anyhow::Result;
use sandtable::embedded;
use sandtable_core::{Chance, Rng};
use sandtable_games::RULESETS;

use crate::{
    files, host,
    robot::Robot,
    stand_in::Discord,
    times::{self, Times, quantile},
};

const STORED: u32 = 10_000;
const IN_PLAY: usize = 500;
/// The games in play have had up to so many orders.
const AHEAD: u32 = 20;
/// In taps a second. Each is kept up for [`LENGTH`].
const RATES: [f32; 3] = [25.0, 50.0, 100.0];
/// The first taps after a start, which find every cache empty, are timed apart.
const WARM_UP: Duration = Duration::from_secs(10);
const LENGTH: Duration = Duration::from_secs(30);

/// The built-in scenarios that need no umpire.
fn scenarios() -> Vec<String> {
    let is_umpired = |ruleset: &str| {
        RULESETS
            .iter()
            .any(|kind| kind.umpired && kind.about.id == ruleset)
    };
    let library = embedded::library();
    let listed = library
        .scenarios()
        .iter()
        .filter(|listed| !is_umpired(&listed.ruleset));
    listed.map(|listed| listed.id.clone()).collect()
}

/// Plays each built-in scenario to its end, for [`host::stock`] to copy.
pub fn finish_one_of_each(discord: &Discord) -> Result<()> {
    let (scenarios, times) = (scenarios(), &mut Times::default());
    let open = |id: &String| {
        (
            Robot::lobby(discord, id, 2, times).start(times).game,
            u32::MAX,
        )
    };
    host::play_ahead(discord, &Vec::from_iter(scenarios.iter().map(open)))
}

pub fn run() -> Result<()> {
    let (discord, mut rng) = (host::open(), Rng::new(1));
    let empty_start = host::start_up(&discord);
    finish_one_of_each(&discord)?;

    let (times, mut robots) = (&mut Times::default(), Vec::new());
    let (text, scan) = (files::example("picture-maps.md")?, files::scan(3000)?);
    let pictured = files::upload(&discord, &text, Some(scan), times)?;
    for (number, scenario) in scenarios().iter().cycle().take(IN_PLAY).enumerate() {
        let robot = match number % 20 {
            0 | 10 => Robot::lobby(&discord, scenario, 1, times),
            1 | 11 => Robot::lobby(&discord, scenario, 4, times),
            2 => Robot::lobby(&discord, &pictured, 2, times),
            3 => Robot::lobby(&discord, "gettysburg", 6, times),
            4 => Robot::campaign(&discord, "marches", 2, times),
            _ => Robot::lobby(&discord, scenario, 2, times),
        };
        robots.push(robot.start(times));
        forget_pictures(&discord);
    }
    // Greedy orders take no heed of whose piece is whose in a team.
    let ahead = robots.iter().filter(|robot| robot.players.len() <= 2);
    let ahead = ahead.map(|robot| (robot.game, rng.below(AHEAD)));
    host::play_ahead(&discord, &Vec::from_iter(ahead))?;
    host::stock(&discord, STORED)?;
    let full_start = host::start_up(&discord);
    println!(
        "Start-up takes {empty_start:.0} ms with no games, and {full_start:.0} ms with {STORED} ({:.0} MB).",
        host::database_size(&discord)?
    );

    let (cold, _) = storm(&discord, &mut robots, RATES[0], WARM_UP, &mut rng);
    println!(
        "In the first {WARM_UP:?}, 99% take {:.0} ms.",
        quantile(&cold.all(), 0.99)
    );
    for rate in RATES {
        let calls = discord.world().calls.len();
        let (times, widths) = storm(&discord, &mut robots, rate, LENGTH, &mut rng);
        let world = discord.world();
        let posts = world.calls[calls..]
            .iter()
            .filter(|call| call.path.starts_with("/channels"));
        let (all, posts) = (times.all(), posts.count());
        let [median, p90, p99, worst] = [0.5, 0.9, 0.99, 1.0].map(|share| quantile(&all, share));
        println!(
            "{rate} taps a second: median {median:.0} ms, 90% {p90:.0} ms, 99% {p99:.0} ms, worst {worst:.0} ms, in at most {:.0} MB",
            host::peak_memory(&discord)?
        );
        println!(
            "  {} answers, by their picture's width {widths:?}, and {posts} posts.",
            all.len()
        );
    }
    Ok(())
}

/// How many answers had a picture of each width, with 0 for none.
type Widths = BTreeMap<u16, usize>;

fn width(png: &[u8]) -> u16 {
    u16::from_be_bytes([png[18], png[19]])
}

/// Taps arrive at random moments, each in a random game that is not waiting for an answer.
fn storm(
    discord: &Discord,
    idle: &mut Vec<Robot>,
    rate: f32,
    length: Duration,
    rng: &mut Rng,
) -> (Times, Widths) {
    let mut widths = Widths::new();
    let (mut times, mut waiting) = (Times::default(), HashMap::new());
    let start = Instant::now();
    let mut next = start;
    while next < start + length || !waiting.is_empty() {
        while next <= Instant::now() && next < start + length && !idle.is_empty() {
            let mut robot = idle.swap_remove(rng.below(idle.len() as u32) as usize);
            let (name, id) = robot.send(rng);
            // Time runs from when the tap was due, so a late driver cannot flatter the bot.
            waiting.insert(id, (robot, name, next));
            next += Duration::from_secs_f32(-(1.0 - rng.fraction()).ln() / rate);
        }
        std::thread::sleep(Duration::from_millis(1));

        let mut world = discord.world();
        let answered = waiting.extract_if(|id, _| world.interactions[id].answer.is_some());
        for (id, (mut robot, name, due)) in Vec::from_iter(answered) {
            times.add(&name, times::answered_after(&world, id, due));
            let interaction = world.interactions.get_mut(&id).expect("it was sent");
            let answer = interaction.answer.take().expect("it was answered");
            *widths.entry(answer.picture().map_or(0, width)).or_default() += 1;
            robot.hear(answer);
            idle.extend((!robot.is_over).then_some(robot));
        }
    }
    (times, widths)
}

/// The stand-in keeps every picture, which for so many games is gigabytes.
fn forget_pictures(discord: &Discord) {
    let mut world = discord.world();
    let files = world.messages.iter_mut().rev().take(20);
    files
        .flat_map(|message| message.files.values_mut())
        .for_each(|bytes| {
            bytes.truncate(64);
            bytes.shrink_to_fit();
        });
}
