//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Trenches;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "The Wood",
        "The Ridge",
        "The Village",
        "Recon",
        "Barrage",
        "Machine guns",
    ];
    awkward_names::<Trenches>(&scenario("salient"), &names);
}
