//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Battle;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "Rangers",
        "Caster",
        "Medieval Levy",
        "Ancient Archers",
        "Tyrant",
    ];
    let named = names.iter().fold(scenario("millbridge"), |text, kind| {
        text.replace(&format!("name = \"{kind}\""), &format!("name = '{kind}'"))
            .replace(
                &format!("type = \"{kind}\""),
                &format!("type = '{kind}', name = \"{kind}\""),
            )
    });
    awkward_names::<Battle>(&named, &[&names[..], &["General", "Hero"]].concat());
}
