//! Times whole taps in the middle of Defend the Ford: order, durable write, panel, odds and picture.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result};
use cpu_time::ProcessTime;
use sandtable::embedded;
use sandtable_core::Rng;
use sandtable_games::Player;
use sandtable_render::Renderer;
use sandtable_umpire::{Act, Caller, Realm, Request, Umpire, Waiting};

use crate::orders::{self, MID_GAME};

const GAMES: u64 = 20;
/// The orders that are timed in each game, after those of its first half.
const ORDERS: usize = 10;

/// The means over the taps.
pub struct Timing {
    /// Of every thread, the database's included.
    pub cpu_ms: f64,
    /// In the answer's picture.
    pub pixels: f64,
}

/// Greedy players give their orders, and each is answered with the next panel.
pub fn mid_game(folder: &Path) -> Result<Timing> {
    let folder = tempfile::tempdir_in(folder)?;
    let url = format!("sqlite://{}", folder.path().join("games.db").display());
    let ((scenario, _), renderer) = (orders::built_in("ford")?, Renderer::new());
    let (mut time, mut pixels, mut taps) = (Duration::ZERO, 0, 0u32);

    tokio::runtime::Runtime::new()?.block_on(async {
        let umpire = Umpire::open(embedded::config(url, Realm::Chat)).await?;
        for table in 0..GAMES {
            let game = orders::start(&umpire, &scenario, table).await?;
            let rng = &mut Rng::new(table);
            for number in 0..MID_GAME + ORDERS {
                let Waiting::Players(mut due) = umpire.waiting(game).await? else {
                    break;
                };
                let (person, view) = due.swap_remove(0);
                let act = Act::Orders(view.decide(Player::Greedy, rng));
                let (caller, code) = (Caller::local(person, number as u64), Some(game.to_string()));

                let start = ProcessTime::now();
                let panel = umpire.handle(&caller, Request::Game { code, act }).await;
                if number >= MID_GAME {
                    let png = renderer.png(&panel.picture.context("a panel has no picture")?)?;
                    time += start.elapsed();
                    let side = |at: usize| u64::from(u16::from_be_bytes([png[at], png[at + 1]]));
                    (pixels, taps) = (pixels + side(18) * side(22), taps + 1);
                }
            }
        }
        umpire.close().await;
        Ok(Timing {
            cpu_ms: time.as_secs_f64() * 1000.0 / f64::from(taps),
            pixels: pixels as f64 / f64::from(taps),
        })
    })
}
