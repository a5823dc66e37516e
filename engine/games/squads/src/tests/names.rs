//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Squads;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Officer",
        "Champion",
        "Troopers",
        "Lancers",
        "Carrier",
        "Matriarch",
        "Stalkers",
    ];
    awkward_names::<Squads>(&scenario("relay"), &names);
}

/// Without names of their own, units and their figures are named after their kinds.
#[test]
fn the_figure_that_is_named_is_ruled_on() {
    let unnamed = |text: String, name| text.replace(&format!("name = \"{name}\"\n"), "");
    let squads = ["Troopers", "Lancers", "Stalkers"];
    let text = squads.into_iter().fold(scenario("relay"), unnamed);
    awkward_names::<Squads>(&text, &["Trooper", "Lancer", "Stalker", "Officer"]);
}
