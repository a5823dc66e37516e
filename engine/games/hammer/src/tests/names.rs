//! Orders and rulings under awkward names.

use sandtable_suite::{awkward_names, scenario};

use crate::Hammer;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "commander",
        "heavy_cavalry",
        "heavy_infantry",
        "light_infantry",
        "rabble",
        "hero",
        "light_cavalry",
        "chariots",
    ];
    let named = names.iter().fold(scenario("fords"), |text, kind| {
        text.replace(
            &format!("type = \"{kind}\""),
            &format!("type = '{kind}'\nname = \"{kind}\""),
        )
    });
    awkward_names::<Hammer>(&named, &names);
}
