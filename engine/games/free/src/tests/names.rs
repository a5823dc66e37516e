//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Free;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Hussars",
        "Jaegers",
        "Fusiliers",
        "Battery",
        "Musketeers",
        "Dragoons",
        "Lancers",
        "Lindenau",
    ];
    awkward_names::<Free>(&scenario("lindenau"), &names);
}
