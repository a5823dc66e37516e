//! The check that a step accounts for all its dice and cards, and their words for worked examples.

use sandtable_core::{
    Audience, Seat, Viewer,
    favour::{Counted, Favour, Fell, Owner, Want},
    seat::MAX_SEATS,
};

/// Every draw says whom it favours, and nobody knows of one in a step that tells them nothing.
pub fn assert_accounted_for<E>(counted: &[Counted], events: &[(Audience, E)]) {
    let seats = (0..MAX_SEATS as u8).map(|seat| Viewer::at(Seat(seat)));
    let viewers = seats.chain([Viewer::Spectator]);
    for draw in counted {
        let is_countable = match (draw.favour, draw.fell) {
            (None, _) => panic!("the rules do not say whom {draw:?} favours"),
            (Some(Favour::Nobody), _) => true,
            (Some(Favour::For(_, want)), Fell::D6(_)) => want != Want::Black,
            (Some(Favour::For(_, want)), Fell::Card(_)) => want != Want::ShortOfSix,
            (Some(Favour::For(..)), Fell::Other) => false,
        };
        assert!(is_countable, "a report cannot count {draw:?}");

        for viewer in viewers.clone().filter(|viewer| viewer.hears(draw.audience)) {
            assert!(
                events.iter().any(|(audience, _)| viewer.hears(*audience)),
                "{viewer:?} is told nothing, and may know of {draw:?}"
            );
        }
    }
}

/// "4 high for side 0", or "2 for nobody".
pub fn describe(draw: &Counted) -> String {
    let face = match draw.fell {
        Fell::D6(die) => die.to_string(),
        Fell::Card(card) => card.code(),
        Fell::Other => "other".to_owned(),
    };
    let Some(Favour::For(owner, want)) = draw.favour else {
        return format!("{face} for nobody");
    };
    let owner = match owner {
        Owner::Side(side) => format!("side {}", side.0),
        Owner::Seat(seat) => format!("seat {}", seat.0),
        Owner::Foe => "the foe".to_owned(),
    };
    format!("{face} {} for {owner}", format!("{want:?}").to_lowercase())
}
