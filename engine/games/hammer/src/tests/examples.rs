//! The worked examples.

use super::*;
use crate::rules::state::Cloud;

#[test]
fn activation() {
    let text = sandtable_suite::scenario("greymoor").replace("\"cards\"", "\"dice\"");
    let mut game = Table::start(leak(&text), "");
    game.blue("aim War Machine hold", "")
        .blue("ready", "")
        .order(RED, "ready", "4 4 2 5 2");
    game.expect("East's move, with 5 activations");
}

#[test]
fn shooting() {
    arrange(
        SQUARES,
        "D3w",
        &["light_infantry C5 N"],
        &["heavy_infantry D3 S"],
    )
    .blue("shoot light heavy", "5 2")
    .expect("5 + 1 still − 1 cover = 5, a hit")
    .is("Heavy", "D3 S 3 petrified");
}

#[test]
fn flank_attack() {
    arrange(
        SQUARES,
        "",
        &["heavy_cavalry B3 E"],
        &["light_infantry C3 N, weapon = 'javelins'"],
    )
    .blue("attack cavalry light", "3 4 5")
    .expect("3 + 1 flank + 1 heavy = 5, a hit")
    .is("Light", "C2 N 3")
    .blue("advance cavalry", "")
    .is("Cavalry", "C3 N 3")
    .blue("attack cavalry light", "3 4 5")
    .blue("advance cavalry", "")
    .bars("attack cavalry light", "HA-20");
}

#[test]
fn mages_save() {
    for (save, mage, infantry) in [("5", "C3 S 5", "C3 S 4"), ("6", "lost", "C3 S 2 petrified")] {
        arrange(
            SQUARES,
            "",
            &["light_infantry C5 N"],
            &["heavy_infantry C3 S", "mage C3 S"],
        )
        .blue("standing all test mage", "")
        .blue("shoot light heavy", &format!("6 1 6 {save}"))
        .is("Mage", mage)
        .is("Heavy", infantry);
    }
}

#[test]
fn fireballs() {
    let mut game = arrange(
        SQUARES,
        "",
        &["mage D7 N, spells = ['fireball']"],
        &["heavy_infantry D4 S"],
    );
    game.blue("cast mage fireball at heavy and heavy", "")
        .next_turn("5 3 5 4", "")
        .is("Heavy", "D2 S 3");
    game.bars("fireball mage heavy", "HA-80").blue("end", "6");
    assert_eq!(game.refusal(RED, "move heavy D1").clause, Some("HA-20"));
}

#[test]
fn stampede() {
    let mut game = arrange(
        HEXES,
        "",
        &["light_infantry D4 E"],
        &["war_beast F4 W", "heavy_infantry G4 W"],
    );
    game.blue("shoot light beast", "6 4")
        .is("Beast", "G4 E 2 stampeding")
        .is("Heavy", "lost");
    game.next_turn("", "")
        .is("Beast", "G4 E 2 stampeding")
        .next_turn("", "")
        .is("Beast", "J4 E 2 stampeding");
    game.next_turn("", "").is("Beast", "lost");
}

#[test]
fn malfunction() {
    let mut game = Table::start(shipped("harrowmere"), "");
    game.blue("deploy standard", "")
        .blue("standing all await orders", "")
        .order(RED, "standing all await orders", "");
    game.order(RED, "deploy standard", "");
    game.blue("place Siege Engine 1 at B4 facing E", "")
        .bars("aim Siege Engine 1 at H2", "HA-53");
    game.blue("place Siege Engine 1 at C4 facing E", "");
    game.unit("Heavy Infantry 1").place = Place::At(area("A1"));
    game.blue("aim Siege Engine 1 at H2", "")
        .blue("ready", "")
        .order(RED, "ready", "2 6 6 1 6");
    game.expect("2 − 1 cover = 1")
        .is("Siege Engine 1", "C4 E 1 petrified broken")
        .bars("aim Siege Engine 1 at G4", "HA-59");
}

#[test]
fn swoop() {
    arrange(
        HEXES,
        "",
        &["flying_fighters H3 W"],
        &["light_infantry D3 E"],
    )
    .blue("ahead fighters 4", "")
    .blue("swoop fighters light", "5 5 5 3")
    .expect("5 + 1 still − 1 in flight = 5, a hit")
    .expect("5 − 1 swooped on = 4, a miss")
    .is("Fighters", "D3 W 2 airborne")
    .is("Light", "D3 E 1 petrified");
}

#[test]
fn mist() {
    let mut game = arrange(
        HEXES,
        "",
        &["heavy_infantry E5 E"],
        &["mage H5 W, spells = ['mist']"],
    );
    game.blue("end", "6")
        .order(RED, "cast mage mist at heavy", "")
        .order(RED, "end", "1 3 6 1 6 3");
    game.is("Heavy", "D4 NW 4");
    assert_eq!(
        game.state.field.clouds,
        [Cloud {
            at: area("D4"),
            clings: Some(PieceId(0)),
            cast: 2
        }]
    );
    game.next_turn("2", "1")
        .is("Heavy", "D3 NW 4")
        .bars("move heavy D2", "HA-20");
    assert_eq!(game.state.field.clouds[0].at, area("D4"));

    game.next_turn("6", "")
        .next_turn("", "")
        .expect("thinned away")
        .blue("end", "6");
    assert_eq!(
        game.refusal(RED, "cast mage mist at heavy").clause,
        Some("HA-69")
    );
}

#[test]
fn rescue() {
    let mut game = arrange(HEXES, "", &["giant_eagles B2 E", "hero E2 E"], &[]);
    game.blue("rescue hero with eagles", "2 5")
        .is("Eagles", "F2 E 3 airborne")
        .is("Hero", "aboard");
    game.blue("face eagles SE", "")
        .blue("ahead eagles", "")
        .blue("land eagles", "")
        .is("Eagles", "G3 SE 3")
        .is("Hero", "G3 E 6");
    assert_eq!(
        game.state
            .sequence
            .activation
            .as_ref()
            .unwrap()
            .flight
            .unwrap()
            .points,
        9 - 7
    );
    game.bars("move hero G4", "HA-20")
        .next_turn("", "")
        .blue("move hero G4", "");
}

#[test]
fn a_test_for_a_character_and_his_save_want_low_dice() {
    let red = ["heavy_infantry C3 S", "mage C3 S"];
    arrange(SQUARES, "", &["light_infantry C5 N"], &red)
        .blue("standing all test mage", "")
        .blue("shoot light heavy", "6 1 6 5")
        .favoured("6 high for side 0, 1 high for side 1, 6 low for side 1, 5 low for side 1");
}
