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
