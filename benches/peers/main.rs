//! Times Sandtable beside its peers, in five alternating rounds, and prints the median ratios last
//! as one line of JSON. Higher is better. docs/performance.md describes the work.

mod orders;
mod picture;
mod taps;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const ROUNDS: usize = 5;
/// The most that a frame of the real board may weigh.
const FORD_BYTES: usize = 300_000;

/// Where the peers are installed and do their work.
fn cache() -> PathBuf {
    std::env::var_os("PEERS_CACHE").map_or_else(
        || Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers"),
        PathBuf::from,
    )
}

/// What the baselines' script prints.
fn peers(job: &str) -> Result<String> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/baselines/peers");
    let output = Command::new("bash")
        .arg(script)
        .args(job.split(' '))
        .env("PEERS_CACHE", cache())
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        output.status.success(),
        "`peers {job}` failed. It needs Node 20 and Python 3.11."
    );
    Ok(String::from_utf8(output.stdout)?)
}

fn measured(job: &str) -> Result<Value> {
    Ok(serde_json::from_str(&peers(job)?)?)
}

fn number(value: &Value, pointer: &str) -> Result<f64> {
    value
        .pointer(pointer)
        .and_then(Value::as_f64)
        .with_context(|| format!("no {pointer} in {value}"))
}

/// Ours and theirs, for one key in one round.
struct Pair {
    key: &'static str,
    unit: &'static str,
    ours: f64,
    theirs: f64,
}

impl Pair {
    fn ratio(&self) -> f64 {
        if self.unit == "/s" {
            self.ours / self.theirs
        } else {
            self.theirs / self.ours
        }
    }
}

/// The CPU time and bytes of the quickest peer's frame of the board, at so many pixels square.
fn quickest_frame(side: u16) -> Result<(f64, f64)> {
    let render = measured(&format!("render {side}"))?;
    let peers = render.as_object().into_iter().flat_map(|it| it.values());
    let frames = peers.filter_map(|peer| {
        let figure = |pointer| number(peer, pointer).ok();
        figure("/fast/cpu_ms").zip(figure("/fast/bytes"))
    });
    let quickest = frames.min_by(|a, b| a.0.total_cmp(&b.0));
    quickest.context("no peer drew the board")
}

fn round(board: &str, font: &'static [u8]) -> Result<Vec<Pair>> {
    let pair = |key, unit, ours, theirs| Pair {
        key,
        unit,
        ours,
        theirs,
    };

    let moves = measured("moves")?;
    let (one, many) = (
        orders::durable(&cache(), 1)?,
        orders::durable(&cache(), 64)?,
    );

    let tap = taps::mid_game(&cache())?;
    let (frame_ms, _) = quickest_frame(tap.pixels.sqrt().round() as u16)?;
    let their_tap = number(&moves, "/files_1/cpu_us")? / 1000.0 + frame_ms;

    let (their_ms, their_bytes) = quickest_frame(picture::SIDE)?;
    let (reference, ford) = (
        picture::reference(board, font)?,
        picture::scene(&orders::mid_game()?)?,
    );
    ensure!(
        ford.bytes() < FORD_BYTES,
        "a frame of the ford has {} bytes",
        ford.bytes()
    );
    std::fs::write(cache().join("out/sandtable.png"), &reference.png)?;
    std::fs::write(cache().join("out/sandtable-ford.png"), &ford.png)?;

    let playout = number(&measured("playout")?, "/boardgame_io/per_s")?;
    for (rate, id) in orders::all_playouts()?.iter().take(3) {
        println!("slowest playouts: {id} {:.1}×", rate / playout);
    }
    Ok(vec![
        pair("tap", " ms", tap.cpu_ms, their_tap),
        pair("orders", "/s", one, number(&moves, "/files_1/per_s")?),
        pair(
            "orders_concurrent",
            "/s",
            many,
            number(&moves, "/files_64/per_s")?,
        ),
        pair("picture", " ms", reference.cpu_ms, their_ms),
        pair(
            "picture_bytes",
            " bytes",
            reference.bytes() as f64,
            their_bytes,
        ),
        pair("picture_ford", " ms", ford.cpu_ms, their_ms),
        pair("playout", "/s", orders::playouts("ford")?, playout),
    ])
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    (values[values.len() / 2] * 100.0).round() / 100.0
}

fn main() -> Result<()> {
    peers("install")?;
    let board = peers("board")?;
    let font =
        std::fs::read(cache().join("node_modules/dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf"))?
            .leak();

    let mut pairs: BTreeMap<&str, Vec<Pair>> = BTreeMap::new();
    for number in 1..=ROUNDS {
        for pair in round(&board, font)? {
            println!("round {number}: {} {:.2}×", pair.key, pair.ratio());
            pairs.entry(pair.key).or_default().push(pair);
        }
    }

    let mut ratios = BTreeMap::new();
    for (key, rounds) in &pairs {
        let of = |figure: fn(&Pair) -> f64| median(rounds.iter().map(figure));
        println!(
            "{key}: ours {}{unit}, theirs {}{unit}",
            of(|pair| pair.ours),
            of(|pair| pair.theirs),
            unit = rounds[0].unit
        );
        ratios.insert(key, of(Pair::ratio));
    }
    println!("{}", serde_json::to_string(&ratios)?);
    Ok(())
}
