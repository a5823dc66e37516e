//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Forest;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Frodo", "Sam", "Merry", "Pippin", "Aragorn", "Gimli", "Uruks", "Goblins", "Gollum",
    ];
    awkward_names::<Forest>(&scenario("fellowship"), &names);
}
