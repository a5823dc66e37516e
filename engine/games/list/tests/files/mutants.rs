//! Mutated scenarios, warbands and orders are played or refused, and never panic or hang.
//!
//! `MUTANTS=500 cargo test -p sandtable-games` tries that many of each instead of a few.

use std::{ops::Range, panic::catch_unwind, sync::mpsc, thread, time::Duration};

use sandtable_core::{Chance, Options, Rng, Side, Viewer, reader};
use sandtable_games::{Player, Trial};

use crate::{TOP, scenarios};

/// Far longer than any case takes, so that a busy machine fails no test.
const PATIENCE: Duration = Duration::from_secs(120);
const NUMBERS: [&str; 16] = [
    "0",
    "0",
    "1",
    "1",
    "2",
    "3",
    "6",
    "9",
    "24",
    "64",
    "127",
    "255",
    "-1",
    "-128",
    "32767",
    "99999999999999999999",
];
const ODDITIES: [&str; 24] = [
    "", " ", "\"", "“", "'''", "[", "]]", "{", "=", ",", ";", "\n", "\\", "#", "-", "é", "😀",
    "\u{202e}", "A1", "ZZ99", "A1-Z26", "to", "all", "true",
];

/// The places of a text's words and numbers.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let class = |byte: &u8| {
        (
            byte.is_ascii_alphabetic() || *byte == b'_',
            byte.is_ascii_digit(),
        )
    };
    let mut start = 0;
    let runs = text.as_bytes().chunk_by(|a, b| class(a) == class(b));
    let places = runs.map(|run| {
        start += run.len();
        (start - run.len()..start, class(&run[0]) != (false, false))
    });
    places
        .filter_map(|(place, is_token)| is_token.then_some(place))
        .collect()
}

/// The text with one slip in it. `donor` lends words that are likely to mean something.
fn mutate(text: &str, donor: &str, rng: &mut Rng) -> String {
    let pick = |options: &[&'static str], rng: &mut Rng| *rng.pick(options).unwrap();
    let all = tokens(text);
    let is_number = |place: &&Range<usize>| text.as_bytes()[place.start].is_ascii_digit();
    let numbers: Vec<_> = all.iter().filter(is_number).cloned().collect();
    let anywhere = text.floor_char_boundary(rng.below(text.len() as u32 + 1) as usize);
    let token = rng.pick(&all).cloned().unwrap_or(0..0);
    let start = text[..anywhere].rfind('\n').map_or(0, |at| at + 1);
    let end = text[anywhere..]
        .find('\n')
        .map_or(text.len(), |at| anywhere + at + 1);
    let lent = rng
        .pick(&tokens(donor))
        .map_or("", |place| &donor[place.clone()]);

    let (place, new) = match rng.below(12) {
        0..=4 => (
            rng.pick(&numbers).cloned().unwrap_or(token),
            pick(&NUMBERS, rng).to_owned(),
        ),
        5 | 6 => (token, lent.to_owned()),
        7 => (token, pick(&ODDITIES, rng).to_owned()),
        8 => (
            anywhere..anywhere,
            pick(&ODDITIES, rng).repeat(1 << (3 * rng.below(4))),
        ),
        9 => (start..end, String::new()),
        10 => (start..start, format!("{} ", &text[start..end])),
        _ => (
            start..text[start..].find("\n\n").map_or(end, |at| start + at),
            String::new(),
        ),
    };
    [&text[..place.start], &new, &text[place.end..]].concat()
}

/// Runs a case for each seed, and gives how many say that their mutant was accepted.
fn survive(
    what: &str,
    usual: u64,
    case: impl Fn(&mut Rng) -> bool + Send + std::panic::RefUnwindSafe + 'static,
) -> usize {
    let seeds = crate::cases(usual);
    let (sender, results) = mpsc::channel();
    thread::spawn(move || {
        (0..seeds).try_for_each(|seed| sender.send(catch_unwind(|| case(&mut Rng::new(seed))).ok()))
    });
    let result = |seed| {
        let result = results.recv_timeout(PATIENCE);
        result.unwrap_or_else(|_| panic!("{what}, seed {seed}: it hangs"))
    };
    let results: Vec<Option<bool>> = (0..seeds).map(result).collect();
    let panicked: Vec<usize> = (0..results.len())
        .filter(|&seed| results[seed].is_none())
        .collect();
    assert!(
        panicked.is_empty(),
        "{what} panics with the seeds {panicked:?}"
    );
    results
        .into_iter()
        .filter(|&result| result == Some(true))
        .count()
}

#[test]
fn a_mutated_scenario_is_played_or_explained() {
    let mut played = 0;
    for (id, original) in scenarios() {
        played += survive(&id, 24, move |rng| {
            let mutant =
                (0..=rng.below(3)).fold(original.clone(), |text, _| mutate(&text, &original, rng));
            let Ok(text) = reader::text(mutant.as_bytes()) else {
                return false;
            };
            let trial = Trial::of(&text, Duration::from_millis(15));
            let told = trial
                .as_ref()
                .err()
                .map(|problems| problems.explain("mutant", &text));
            assert!(
                told.as_ref().is_none_or(|told| told.contains("mutant:")),
                "{told:?}"
            );
            trial.is_ok()
        });
    }
    println!("{played} mutants were played");
    assert!(played > 20, "too few mutants reach the rules");
}

#[test]
fn a_mutated_warband_is_fielded_or_explained() {
    let original = crate::warband();
    let ford = std::fs::read_to_string(format!("{TOP}/scenarios/ford.toml")).unwrap();
    let fielded = survive("a warband", 100, move |rng| {
        let file = mutate(&original, &original, rng);
        if let Ok((_, recruiting)) = sandtable_games::recruiting(&file) {
            (recruiting.menu)(
                &file,
                &mutate("/{'Setting':['wolf','Weapon']}", "/'Add'/'Limit'", rng),
            );
            drop((recruiting.change)(
                &file,
                &mutate("{'Count':['wolf',2]}", &original, rng),
            ));
        }
        let options = Options {
            warbands: [(Side(rng.below(2) as u8), file)].into(),
            ..Options::default()
        };
        sandtable_games::load(&ford, &options)
            .map(|rules| rules.start(rng))
            .is_ok()
    });
    assert!(fielded > 5, "too few mutants reach the table");
}

#[test]
fn a_mutated_order_is_obeyed_or_refused() {
    /// How far each game is played, with two mutants of each order.
    const ORDERS: u32 = 40;
    let mut obeyed = 0;
    for (id, text) in scenarios() {
        obeyed += survive(&id, 1, move |rng| {
            let rules = sandtable_games::load(&text, &Options::default()).unwrap();
            let forms = sandtable_games::help(rules.about())
                .into_iter()
                .map(|(form, _)| form);
            let forms: Vec<&str> = forms.collect();
            let (mut position, mut said, mut any) =
                (rules.start(rng).position, forms.join(" "), false);
            for _ in 0..ORDERS {
                let Some(seat) = position.due().first() else {
                    break;
                };
                let held = rules.lineup().seats_of(rules.lineup().side_of(seat));
                let view = position.seen_by(Viewer::Player { seat, held });
                let order = view.decide(Player::Random, rng);
                said.extend([" ", &order]);

                let mut next = position.order(seat, held, &order, rng).unwrap();
                for model in [&*order, rng.pick(&forms).unwrap()] {
                    let mutant = mutate(model, &said, rng);
                    view.menu(&mutant);
                    view.complete(&mutant);
                    drop(position.seen_by(Viewer::Spectator).check(&mutant));
                    if let Ok(moved) = position.order(seat, held, &mutant, rng) {
                        (next, any) = (moved, true);
                    }
                }
                position = next.position;
            }
            any
        });
    }
    assert!(obeyed > 5, "too few mutants reach the rules");
}
