//! FR-23: the computer marches on the scored places.

use sandtable_suite::{Player, play_out, scenario};

use super::*;

fn marching(text: &str) -> Free {
    let mut options = Options::default();
    options.switches.insert("march".to_owned(), true);
    load(text, &options)
}

#[test]
fn the_richest_place_takes_the_nearest_piece_and_a_held_one_is_kept() {
    let blue: &[&str] = &["Guard B1 3 1", "Foot E1 2 1", "Horse D3 4 1"];
    let text = text("squares", FIELD, &[("Blue", blue), ("Red", &["Post A3 0 1"])]).replace(
        "points = 2 }",
        r#"points = 2 }, { name = "Barn", at = "G3", points = 1 }, { name = "Keep", at = "I1", points = 5 }"#,
    );
    let rules = marching(&text);
    let state = play_out(&rules, &[Player::Greedy; 2], 1).state;
    let cells = (state.pieces.iter()).map(|it| format!("{} {}", rules.name(it), it.at));
    assert_eq!(
        Vec::from_iter(cells),
        ["Guard B1", "Foot I1", "Horse G3", "Post A3"]
    );
}

#[test]
fn marchers_take_every_crossing_of_lindenau() {
    let rules = marching(&scenario("lindenau"));
    for seed in 0..5 {
        let state = play_out(&rules, &[Player::Regular; 2], seed).state;
        for place in rules.country.places.iter().filter(|it| it.points > 1) {
            let mut pieces = state.standing();
            assert!(pieces.any(|it| it.at == place.at), "{seed}: {}", place.at);
        }
    }
}
