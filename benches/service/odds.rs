//! The time that all the odds on one panel take.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sandtable::embedded;
use sandtable_core::{Options, Rng, Viewer, menu::Action};
use sandtable_games::{Perspective, Player, RULESETS};

use crate::{
    files,
    times::{quantile, since},
};

/// For each scenario.
const LENGTH: Duration = Duration::from_secs(1);
/// The most choices that a panel has.
const CHOICES: usize = 20;
/// The most pages that are opened at one decision.
const DEPTH: usize = 4;

pub fn run() -> Result<()> {
    println!("| Rules | Built in: 99% and slowest, ms | At the limits |\n|---|---|---|");
    let library = embedded::library();
    for ruleset in RULESETS.iter().map(|kind| kind.about.id) {
        let mut shipped = Vec::new();
        for listed in library
            .scenarios()
            .iter()
            .filter(|it| it.ruleset == ruleset)
        {
            shipped.extend(panels(&listed.text)?);
        }
        let [shipped, largest] = [shipped, panels(&files::largest(ruleset)?)?].map(|times| {
            let [most, all] = [0.99, 1.0].map(|share| quantile(&times, share));
            format!("{most:.2}, {all:.2}")
        });
        println!("| {ruleset} | {shipped} | {largest} |");
    }
    Ok(())
}

/// The milliseconds of panels that random taps reach in games between greedy players.
fn panels(text: &str) -> Result<Vec<f64>> {
    let rules = sandtable_games::load(text, &Options::default());
    let rules = rules.map_err(|problems| anyhow!(problems.summary()))?;
    let (start, rng, mut times) = (Instant::now(), &mut Rng::new(1), Vec::new());
    while start.elapsed() < LENGTH {
        let mut position = rules.start(rng).position;
        while let Some(seat) = position.due().first() {
            let view = position.seen_by(Viewer::at(seat));
            wander(&*view, rng, &mut times)?;
            let order = view.decide(Player::Greedy, rng);
            position = position.order(seat, seat.into(), &order, rng)?.position;
        }
    }
    Ok(times)
}

fn wander(view: &dyn Perspective, rng: &mut Rng, times: &mut Vec<f64>) -> Result<()> {
    let mut draft = String::new();
    for _ in 0..DEPTH {
        let menu = view.menu(&draft).context("a due seat has no menu")?;
        let (start, mut pages) = (Instant::now(), Vec::new());
        for choice in menu.choices.iter().take(CHOICES) {
            match &choice.action {
                Action::Order(order) => _ = std::hint::black_box(view.offered_odds(order)),
                Action::Draft(page) => pages.push(page),
            }
        }
        times.push(since(start));
        match rng.pick(&pages) {
            Some(&page) => draft.clone_from(page),
            None => break,
        }
    }
    Ok(())
}
