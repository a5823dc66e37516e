//! The buttons that play alone would seldom or never press.

use crate::{
    features::press,
    robot::{self, RED, Robot},
    stand_in::{Discord, Message, User},
    times::Times,
};

/// Times each kind of button on a message that has not been timed, and then those of its answer.
/// The red ones come last, since they end things.
fn explore(user: User, message: &Message, times: &mut Times) {
    let mut buttons = message.buttons();
    buttons.sort_by_key(|button| button.style == RED);
    for button in buttons {
        let name = robot::name(&button);
        if !times.0.contains_key(&name) {
            let answer = times.answer(user.discord, &name, || {
                let tap = user.send_tap(message, &button);
                user.discord.wait_for("an answer or a form", |world| {
                    let tap = &world.interactions[&tap];
                    (tap.answer.is_some() || tap.modal.is_some()).then(|| tap.answer.clone())
                })
            });
            if let Some(answer) = answer {
                explore(user, &answer, times);
            }
        }
    }
}

pub fn time_the_rarer(discord: &Discord, times: &mut Times) {
    let Robot { players, lobby, .. } = Robot::lobby(discord, "ford", 2, times);
    explore(
        players[0],
        &players[0].run("/warband new name:Pack points:40"),
        times,
    );
    for label in ["Warband", "Computer", "Manage"] {
        if let Some(answer) = press(players[0], &lobby, label, times) {
            explore(players[0], &answer, times);
        }
    }

    let Robot { players, lobby, .. } = Robot::lobby(discord, "relay", 1, times);
    times.answer(discord, "Options list", || {
        players[0].pick(&lobby, &["classic".to_owned()])
    });

    let robot = Robot::lobby(discord, "ford", 2, times);
    let umpire = discord.user("umpire").at(robot.players[0].channel);
    umpire.take_desk(&robot.lobby, robot.players[0]);
    let players = robot.start(times).players;
    umpire.run("/umpire hold on:true");
    for player in &players {
        player.run("/order orders:listed; ready");
    }
    explore(umpire, &umpire.run("/umpire inbox"), times);
    for line in ["/game pace pace:live", "/game play"] {
        explore(players[0], &players[0].run(line), times);
    }

    let keeper = discord.user("keeper").at(players[0].channel);
    for line in ["new campaign:raid", "status", "end"] {
        explore(keeper, &keeper.run(&format!("/campaign {line}")), times);
    }
}
