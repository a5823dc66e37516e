//! Orders and rulings under awkward names.

use sandtable_core::Ruling;
use sandtable_suite::awkward_names;

use super::*;

#[test]
fn the_piece_that_is_named_acts() {
    let names = [
        "The Wood",
        "The Ridge",
        "The Village",
        "Recon",
        "Barrage",
        "Machine guns",
        "British",
        "German",
    ];
    awkward_names::<Trenches>(&scenario("salient"), &names);
}

/// The suite rules only on pieces with names, and a card goes by its side and slot.
#[test]
fn a_ruling_finds_the_card_of_the_side_that_is_named() {
    for names in [["Thegn", "Thegn Athel"], ["Cub", "Cub A1"], ["To", "C3"]] {
        let text = scenario("salient")
            .replace("\"British\"", &format!("\"{}\"", names[0]))
            .replace("\"German\"", &format!("\"{}\"", names[1]));
        let rules: Trenches = load(&text, &Options::default());
        for (name, lost) in names.into_iter().zip([[9, 0], [0, 5]]) {
            let mut game = Table::seeded(&rules, 0);
            game.state = position("9", "5").state;
            let piece = format!("{name} A1");
            game.rule(&Ruling::Remove { piece }).unwrap();
            let losses = Side::BOTH.map(|side| rules.losses(&game.state.front, side));
            assert_eq!(losses, lost, "{name}");
        }
    }
}
