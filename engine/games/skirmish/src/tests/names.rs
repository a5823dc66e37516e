//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Skirmish;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Huscarl",
        "Blacksmith",
        "Warlord",
        "Fyrd",
        "Archer",
        "Hearthguard",
        "Bondi",
        "Thrall",
    ];
    awkward_names::<Skirmish>(&scenario("ford"), &names);
}
