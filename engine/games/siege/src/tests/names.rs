//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Siege;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Guards", "Spearmen", "Archers", "Mob", "Raiders", "Watch", "Sally", "Engines",
    ];
    awkward_names::<Siege>(&scenario("castle"), &names);
}
