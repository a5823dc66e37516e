//! Replays the stored game of each shipped scenario, so that a change of behaviour shows as a diff.

mod pages;
mod transcript;

use std::{fs, path::Path};

use sandtable_core::{Lineup, Options, Rng, Ruleset, Seat};
use sandtable_opponent::{Opponent, Player};
use transcript::{ORDER_MARK, Transcript};

use crate::{Table, load, scenario, shipped};

/// Set this to write the files afresh instead of checking them.
const REWRITE: &str = "SANDTABLE_REWRITE";
const SEED: u64 = 1;
/// What a co-operative game sizes itself by.
const PLAYERS: u8 = 3;

/// Checks `playthroughs/<scenario>.txt`, in the calling crate, for every scenario of a ruleset.
pub fn playthroughs<R: Opponent>() {
    let options = Options {
        players: PLAYERS,
        ..Options::default()
    };
    let ids = shipped::<R>();
    assert!(!ids.is_empty(), "{} has no scenario", R::ABOUT.id);

    let mut changes = Vec::new();
    for id in ids {
        let path = Path::new("playthroughs").join(format!("{id}.txt"));
        let stored = fs::read_to_string(&path).unwrap_or_default();
        let rules: R = load(&scenario(&id), &options);
        if std::env::var_os(REWRITE).is_some() {
            fs::create_dir_all("playthroughs").expect("the folder can be made");
            fs::write(&path, replay(&rules, &stored, Some(Player::Novice)))
                .expect("the playthrough can be written");
        } else if let Some(change) = first_change(&stored, &replay(&rules, &stored, None)) {
            changes.push(format!("{}, {change}", path.display()));
        }
    }
    assert!(
        changes.is_empty(),
        "{}\nRun this test with {REWRITE}=1, and read the whole change in `git diff`.",
        changes.join("\n")
    );
}

/// Gives the stored orders for as long as they are accepted. Then `substitute` plays on, if there
/// is one.
fn replay<R: Opponent>(rules: &R, stored: &str, substitute: Option<Player>) -> String {
    let lineup = rules.lineup();
    let mut table = Table::seeded(rules, SEED);
    let mut transcript = Transcript::open(&table);

    for line in stored.lines().filter(|line| line.starts_with(ORDER_MARK)) {
        match read_order(&table, &lineup, line) {
            Ok((seat, order)) => transcript.give(&mut table, seat, &order),
            Err(why) if substitute.is_none() => return transcript.break_off(line, &why),
            Err(why) => {
                eprintln!("The computer plays on from \"{line}\": {why}");
                break;
            }
        }
    }

    let mut rng = Rng::new(SEED);
    while let Some((player, seat)) = substitute.zip(table.any_due(&mut rng)) {
        let order = player.decide(rules, &table.view_of(seat), &mut rng);
        transcript.give(&mut table, seat, &order);
    }
    transcript.close(&table)
}

/// The order on a stored line, if it can be given now.
fn read_order<R: Ruleset>(
    table: &Table<R>,
    lineup: &Lineup,
    line: &str,
) -> Result<(Seat, R::Order), String> {
    let (name, text) = line[ORDER_MARK.len()..]
        .split_once(": ")
        .ok_or("The line names no seat.")?;
    let due = table.rules.due(&table.state);
    let seat = due
        .iter()
        .find(|&seat| lineup.seat_name(seat) == name)
        .ok_or("That seat is not due.")?;

    let (rules, view) = (table.rules, table.view_of(seat));
    let order = rules.parse(&view, text).map_err(|why| why.to_string())?;
    rules.check(&view, &order).map_err(|why| why.to_string())?;
    Ok((seat, order))
}

fn first_change(stored: &str, played: &str) -> Option<String> {
    let (stored, played): (Vec<_>, Vec<_>) = (stored.lines().collect(), played.lines().collect());
    let at = (0..stored.len().max(played.len())).find(|&at| stored.get(at) != played.get(at))?;
    let [was, now] = [stored, played].map(|lines| lines.get(at).copied().unwrap_or("(the end)"));
    Some(format!("line {}:\n  was: {was}\n  now: {now}", at + 1))
}
