//! A map campaign at its limits, from the upload to the results of a round's 32 battles.

use anyhow::Result;
use sandtable_core::{Point, Rng};

use crate::{files, robot::Robot, script, stand_in::Discord, times::Times};

const FACTIONS: usize = 8;
const ARMIES: [&str; 8] = [
    "Amber", "Black", "Brown", "Green", "Grey", "Ivory", "Russet", "Scarlet",
];
const TAPS: usize = 120;

pub fn time_the_largest(discord: &Discord, times: &mut Times) -> Result<()> {
    let title = files::upload(discord, &files::largest("campaign")?, None, times)?;
    let mut wanderer = Robot::campaign(discord, &title, FACTIONS, times).start(times);
    wanderer.play(TAPS, &mut Rng::new(1), times);

    // Each army of every other faction marches on the enemy that faces it.
    let war = Robot::campaign(discord, &title, FACTIONS, times).start(times);
    discord.wait_for_every_post();
    let players = Vec::from_iter(war.players.iter().map(|player| player.at(war.lobby.id)));
    for (pair, &player) in (0..).zip(players.iter().step_by(2)) {
        for (row, army) in (0..).zip(ARMIES) {
            let enemy = Point::new(11 + 19 * pair, 4 + 10 * row);
            let line = format!("/order orders:march {army} Host to {enemy}");
            script::run(player, &line, times);
        }
    }
    for &player in &players {
        script::run(player, "/order orders:ready", times);
    }
    for (number, choice) in [(1, "fight"), (2, "auto"), (3, "table")] {
        for &player in &players[..2] {
            script::run(player, &format!("/order orders:{choice} {number}"), times);
        }
    }
    for line in [
        "record winner:draw battle:3",
        "status",
        "roster",
        "chronicle",
    ] {
        script::run(players[0], &format!("/campaign {line}"), times);
    }
    script::run(players[1], "/order orders:agree 3", times);
    Ok(())
}
