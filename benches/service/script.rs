//! The commands that are timed, as a player, an umpire and a passer-by would type them.

use anyhow::{Context, Result};

use crate::{
    features::press,
    files::example,
    robot::Robot,
    stand_in::{Discord, Message, User},
    times::Times,
};

/// Runs a command, and times it under its name.
pub fn run(user: User, line: &str, times: &mut Times) -> Message {
    let name: Vec<&str> = line
        .split(' ')
        .take_while(|word| !word.contains(':'))
        .collect();
    times.answer(user.discord, &name.join(" "), || user.run(line))
}

/// Runs a command, and says yes if it asks again.
fn confirm(user: User, line: &str, times: &mut Times) -> Message {
    let answer = run(user, line, times);
    match answer.buttons().first() {
        Some(yes) if answer.says("Are you sure?") => {
            press(user, &answer, &yes.label, times).unwrap_or(answer)
        }
        _ => answer,
    }
}

fn run_all(user: User, lines: &str, times: &mut Times) {
    for line in lines.lines().map(str::trim) {
        run(user, line, times);
    }
}

fn suggestions(user: User, line: &str, times: &mut Times) -> Vec<String> {
    times.answer(user.discord, "Suggestions", || user.suggestions(line))
}

pub fn as_player(robot: &mut Robot, times: &mut Times) {
    let (player, panel) = robot
        .due()
        .unwrap_or((robot.players[0], robot.lobby.clone()));
    if let Some(more) = press(player, &panel, "More", times) {
        press(player, &more, "How to play", times);
    }
    let side = suggestions(player, "/game dispatch to:", times)
        .pop()
        .unwrap_or_default();
    let order = suggestions(player, "/order orders:", times)
        .into_iter()
        .next()
        .unwrap_or_default();
    suggestions(player, &format!("/order orders:{order}"), times);
    let piece = suggestions(player, "/game inspect piece:", times)
        .pop()
        .unwrap_or_default();
    let lines = format!(
        "/help
        /rules
        /rules topic:turn
        /game list
        /game board
        /game history
        /game notes text:Hold the ford
        /game nudge
        /game draw
        /game team
        /game tell text:Hold on mark:{piece}
        /game inspect piece:{piece}
        /game board near:{piece}
        /plan
        /plan changes:hold all
        /game report
        /game pace pace:post clock:2
        /game invite user:guest
        /game ask question:Is it raining?
        /game dispatch to:{side} text:Surrender
        /game dispatch to:{side} text:Or else
        /game concede
        /game leave
        /odds attack:{order}
        /order orders:{order}"
    );
    run_all(player, &lines, times);
    let question = run(player, "/game pause", times);
    press(player, &question, "Pause", times);
    run(player, "/game resume", times);
}

/// Ends the game.
pub fn as_umpire(umpire: User, robot: &Robot, times: &mut Times) {
    let mut first = |line| {
        suggestions(umpire, line, times)
            .into_iter()
            .next()
            .unwrap_or_default()
    };
    let [side, seat, piece] = [
        "/umpire whisper side:",
        "/umpire order seat:",
        "/umpire remove piece:",
    ]
    .map(&mut first);
    let lines = format!(
        "/umpire inbox
        /umpire see
        /umpire log
        /umpire answer number:1 text:Yes
        /umpire deliver number:2
        /umpire lose number:3
        /umpire whisper side:{side} text:Psst
        /umpire extend minutes:30
        /umpire move piece:{piece} to:B2
        /umpire hide piece:{piece}
        /umpire reveal piece:{piece}
        /umpire wound piece:{piece} amount:1
        /umpire remove piece:{piece}
        /umpire add piece:{piece} at:B2
        /umpire rule rulings:wound {piece} by 1; heal {piece} by 1
        /umpire take seat:{seat} card:9S
        /umpire give seat:{seat} card:9S
        /umpire order seat:{seat} orders:end
        /umpire hold on:true
        /umpire preview
        /umpire amend line:1
        /umpire publish"
    );
    run_all(umpire, &lines, times);
    let heir = umpire.discord.user("heir").at(umpire.channel);
    confirm(umpire, "/umpire rewind step:10", times);
    run(umpire, "/umpire handover user:heir", times);
    let offer = heir.wait_for("the offer", |post| {
        post.id > robot.lobby.id && post.says("offers the umpire's desk")
    });
    press(heir, &offer, "Accept", times);
    let end = confirm(heir, "/umpire end", times);
    run(
        robot.players[0],
        &format!("/game report game:{}", robot.game),
        times,
    );
    press(heir, &end, "Rematch", times);
}

pub fn outside_games(discord: &Discord, times: &mut Times) -> Result<()> {
    discord
        .world()
        .attach("warband.toml", example("warbands.md")?);
    discord
        .world()
        .attach("campaign.toml", example("campaigns.md")?);
    let (admin, ann) = (discord.user("admin"), discord.user("ann"));
    let game = Robot::lobby(discord, "ford", 2, times).game;

    let warband = run(ann, "/warband new name:Wolves points:40", times);
    let recruit = &warband.buttons()[0];
    times.answer(discord, "Recruiting button", || {
        ann.press(&warband, recruit)
    });
    let lines = "/roll dice:200d1000!kh100
        /deck new
        /deck deal count:13
        /deck hand
        /deck play cards:9S
        /deck discard cards:9S
        /deck discards
        /deck show random:1
        /deck pass user:admin random:1
        /deck peek
        /deck return random:1
        /deck shuffle hands:true
        /warband upload file:warband.toml
        /warband list
        /warband edit warband:wolves
        /warband export warband:wolves
        /warband delete warband:wolves
        /scenario list
        /campaign upload file:campaign.toml
        /campaign list
        /campaign show campaign:war
        /campaign export campaign:war
        /campaign delete campaign:the-long-drove
        /me set time_zone:Asia/Tokyo
        /me show
        /privacy";
    run_all(ann, lines, times);

    run(admin, "/campaign new campaign:war umpire:true", times);
    run_all(
        ann,
        "/campaign join side:Marchers\n/campaign leave\n/campaign join side:Marchers",
        times,
    );
    let lines = format!(
        "/campaign record winner:Marchers lost:Greencloaks
        /campaign correct winner:Ashen Host
        /campaign status
        /campaign roster
        /campaign chronicle
        /campaign refight
        /campaign replace player:ann with:cat
        /campaign next
        /campaign end
        /server show
        /server pace pace:live
        /server uploads who:managers
        /server games
        /server umpire game:{game} user:cat
        /server end game:{game}
        /server channel channel:{}",
        admin.channel
    );
    run_all(admin, &lines, times);
    let question = run(ann, "/me forget", times);
    let forget = question.button("Forget").context("it should ask again")?;
    times.answer(discord, "Forget me button", || {
        ann.press(&question, &forget)
    });
    Ok(())
}
