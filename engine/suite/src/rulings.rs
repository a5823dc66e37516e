//! An umpire who rules at random.

use sandtable_core::{Lineup, Rng, Ruleset, Ruling, Seat, Viewer};

use crate::Table;

/// Makes one ruling of each kind that is accepted, as long as the game goes on.
pub(crate) fn rearrange<R: Ruleset>(table: &mut Table<R>, lineup: &Lineup, rng: &mut Rng) {
    let mut made = Vec::new();
    for _ in 0..100 {
        let (ruling, mut after) = (any_ruling(table, lineup, rng), table.clone());
        let kind = crate::variant(&ruling);
        if !made.contains(&kind) && after.rule(&ruling).is_ok() && after.any_due(rng).is_some() {
            *table = after;
            made.push(kind);
        }
    }
    let is_on_a_piece = |kind: &String| kind != "Give" && kind != "Take";
    assert!(made.iter().any(is_on_a_piece), "no piece can be ruled on");
}

/// A ruling about something on the umpire's board, which may well be refused.
pub(crate) fn any_ruling<R: Ruleset>(table: &Table<R>, lineup: &Lineup, rng: &mut Rng) -> Ruling {
    let rules = table.rules;
    let scene = rules.scene(&table.view(Viewer::Umpire));
    let mut pieces: Vec<String> = rules
        .muster(&table.state)
        .into_iter()
        .map(|piece| piece.name)
        .collect();
    pieces.extend(
        scene
            .boards
            .iter()
            .flat_map(|board| &board.counters)
            .map(|counter| counter.name.clone()),
    );
    let mut places: Vec<String> = scene
        .boards
        .iter()
        .flat_map(|board| board.map.grid().points())
        .map(|point| point.to_string())
        .collect();
    // Games without coordinates name their places in their words.
    let words = scene
        .words
        .iter()
        .flat_map(|line| line.split(|c: char| !c.is_alphanumeric()));
    let named: Vec<String> = words
        .filter(|word| word.contains(|c: char| c.is_ascii_digit()))
        .map(str::to_owned)
        .collect();
    if rng.fraction() < 0.3 {
        places = named;
    }

    let cards: Vec<String> = sandtable_core::Deck::WITH_JOKERS
        .iter()
        .map(|card| card.code())
        .collect();
    let seats: Vec<String> = lineup
        .all_seats()
        .iter()
        .map(|seat: Seat| lineup.seat_name(seat).to_owned())
        .collect();
    let [piece, at, card, seat] =
        [pieces, places, cards, seats].map(|names| rng.pick(&names).cloned().unwrap_or_default());
    match (rng.fraction() * 9.0) as u8 {
        0 | 1 => Ruling::Move { piece, to: at },
        2 => Ruling::Add { piece, at },
        3 => Ruling::Remove { piece },
        4 => Ruling::Wound {
            piece,
            amount: *rng.pick(&[-100, -1, 1, 2, 100]).expect("there are five"),
        },
        5 => Ruling::Hide { piece },
        6 => Ruling::Reveal { piece },
        7 => Ruling::Give { seat, card },
        _ => Ruling::Take { seat, card },
    }
}
