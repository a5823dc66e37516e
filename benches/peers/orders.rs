//! Times random orders in Defend the Ford, through the umpire and in playouts.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use sandtable::embedded;
use sandtable_core::{Options, Rng, Scene, Side, Viewer};
use sandtable_games::{Player, Rules};
use sandtable_umpire::{Caller, GameId, LocalGame, Person, Realm, Umpire, UserId, Waiting};

const WARM_UP: Duration = Duration::from_secs(1);
const TIMED: Duration = Duration::from_secs(3);
/// The orders after which a game counts as being in its middle.
pub const MID_GAME: usize = 30;

pub fn built_in(id: &str) -> Result<(String, Box<dyn Rules>)> {
    let text = embedded::library().scenario(id)?.text.clone();
    let rules = sandtable_games::load(&text, &Options::default())
        .map_err(|problems| anyhow!(problems.explain(id, &text)))?;
    Ok((text, rules))
}

/// Orders a second, each on disk before the next of its game, with so many games at once.
pub fn durable(folder: &Path, games: u64) -> Result<f64> {
    let folder = tempfile::tempdir_in(folder)?;
    let url = format!("sqlite://{}", folder.path().join("games.db").display());
    let (scenario, _) = built_in("ford")?;

    tokio::runtime::Runtime::new()?.block_on(async {
        let umpire = Umpire::open(embedded::config(url, Realm::Chat)).await?;
        let mut rate = 0.0;
        for (run, length) in [(0, WARM_UP), (1, TIMED)] {
            let (start, mut tables) = (Instant::now(), tokio::task::JoinSet::new());
            for table in 0..games {
                tables.spawn(play(
                    umpire.clone(),
                    scenario.clone(),
                    run * games + table,
                    start + length,
                ));
            }
            let orders: u64 = tables.join_all().await.into_iter().sum::<Result<u64>>()?;
            rate = orders as f64 / start.elapsed().as_secs_f64();
        }
        umpire.close().await;
        Ok(rate)
    })
}

/// A game between the two players of a table.
pub async fn start(umpire: &Umpire, scenario: &str, table: u64) -> Result<GameId> {
    let player = |side: Side| {
        (
            Person {
                id: UserId(2 * table + u64::from(side.0) + 1),
                name: "Player".to_owned(),
            },
            side,
        )
    };
    let local = LocalGame {
        scenario: scenario.to_owned(),
        players: Side::BOTH.map(player).into(),
        options: Options::default(),
        level: Default::default(),
    };
    Ok(umpire.start_local(local).await?)
}

/// Plays one game after another at a table until the time is up, and counts the orders.
async fn play(umpire: Umpire, scenario: String, table: u64, until: Instant) -> Result<u64> {
    let (mut rng, mut orders) = (Rng::new(table), 0);
    loop {
        let game = start(&umpire, &scenario, table).await?;
        loop {
            if Instant::now() >= until {
                return Ok(orders);
            }
            let (person, view) = match umpire.waiting(game).await? {
                Waiting::Players(mut due) => due.swap_remove(0),
                Waiting::Over(_) => break,
                Waiting::Others => bail!("game {game} waits for no player"),
            };
            orders += 1;
            umpire
                .order(
                    &Caller::local(person, orders),
                    game,
                    &view.decide(Player::Random, &mut rng),
                )
                .await?;
        }
    }
}

/// Orders a second on one thread, with no storage or text.
pub fn playouts(id: &str) -> Result<f64> {
    let (_, rules) = built_in(id)?;
    let players = vec![Player::Random; rules.lineup().seats.len()];
    let length = if id == "ford" { TIMED } else { TIMED / 20 };
    let (start, mut orders) = (Instant::now(), 0);
    for seed in (0..).take_while(|_| start.elapsed() < length) {
        orders += rules.simulate(&players, seed).orders;
    }
    Ok(orders as f64 / start.elapsed().as_secs_f64())
}

/// Each other built-in scenario's rate of playouts, the slowest first.
pub fn all_playouts() -> Result<Vec<(f64, String)>> {
    let mut rates = Vec::new();
    let library = embedded::library();
    for listed in library.scenarios().iter().filter(|it| it.id != "ford") {
        rates.push((playouts(&listed.id)?, listed.id.clone()));
    }
    rates.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(rates)
}

/// The true board of a game between greedy players, with the marks of its latest orders.
pub fn mid_game() -> Result<Scene> {
    let (_, rules) = built_in("ford")?;
    let (mut luck, mut rng) = (Rng::new(1), Rng::new(2));
    let (mut position, mut marks) = (rules.start(&mut luck).position, Vec::new());
    for _ in 0..MID_GAME {
        let seat = position
            .due()
            .first()
            .context("the game ended before its middle")?;
        let order = position
            .seen_by(Viewer::at(seat))
            .decide(Player::Greedy, &mut rng);
        let moved = position.order(seat, seat.into(), &order, &mut luck)?;
        let heard = moved
            .reports
            .into_iter()
            .filter(|(audience, _)| Viewer::Umpire.hears(*audience));
        marks.extend(heard.flat_map(|(_, report)| report.marks));
        position = moved.position;
    }

    let mut scene = position.seen_by(Viewer::Umpire).scene();
    scene.boards[0]
        .marks
        .extend(marks.into_iter().rev().take(6));
    Ok(scene)
}
