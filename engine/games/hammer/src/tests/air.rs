//! Fliers: manoeuvres, attacks, being shot at, and rescue.

use super::*;

fn points(game: &Game) -> u8 {
    game.state
        .sequence
        .activation
        .as_ref()
        .unwrap()
        .flight
        .unwrap()
        .points
}

#[test]
fn manoeuvres_have_their_costs() {
    for (keys, flier, orders, left) in [
        (HEXES, "dragon", "fly it A3", 9),
        (
            HEXES,
            "dragon",
            "fly it C3; face it W; hover it; ahead it",
            3,
        ),
        (HEXES, "spies C3 E", "circle it", 6),
        (SQUARES, "spies C3 E", "circle it; land it; takeoff it", 6),
    ] {
        let mut game = arrange(keys, "", &[&format!("{flier}, name = 'It'")], &[]);
        for order in orders.split("; ") {
            game.blue(order, "");
        }
        assert_eq!(points(&game), left, "{orders}");
    }
}

#[test]
fn fliers_cross_but_do_not_share_the_air() {
    arrange(
        HEXES,
        "F3w",
        &["dragon C3 E"],
        &["spies D3 W", "rabble E3 W"],
    )
    .bars("ahead dragon", "HA-92")
    .bars("land dragon E3", "HA-106")
    .bars("land dragon F3", "HA-106")
    .blue("ahead dragon 2", "")
    .is("Dragon", "E3 E 4 airborne");
}

#[test]
fn a_flier_needs_an_activation_and_tires() {
    let mut game = arrange(HEXES, "", &["dragon C3 E", "spies C5 E"], &[]);
    game.state.sequence.allowance.0[0] = 1;
    game.blue("end", "6")
        .expect("hovered")
        .is("Spies", "lost")
        .order(RED, "end", "6 1 6");
    for _ in 2..6 {
        game.next_turn("", "");
    }
    game.is("Dragon", "C3 E 4 airborne")
        .next_turn("", "")
        .is("Dragon", "left");
    assert_eq!(game.rules.on(&game.state.field).sp_lost(Side(0)), 2);
    arrange(HEXES, "", &["dragon C3 E"], &[])
        .blue("withdraw dragon", "")
        .is("Dragon", "left");
}

#[test]
fn shots_at_fliers_depend_on_their_course() {
    for (flier, hovering, sum) in [
        ("nazgul E3 W", false, "1 + 1 still − 1 in flight = 1"),
        ("nazgul E3 E", false, "1 + 1 still − 1 in flight = 1"),
        ("nazgul C3 NE", false, "1 + 1 still − 1 in flight = 1"),
        ("nazgul E3 NE", false, "1 + 1 still − 2 crossing = 0"),
        ("nazgul E3 NE", true, "1 + 1 still + 1 hovering = 3"),
    ] {
        let mut game = arrange(HEXES, "D3w", &["chariots C3 E"], &[flier]);
        game.unit("Nazgul").flags.put(Flag::Hovering, hovering);
        game.blue("shoot chariots nazgul", "1").expect(sum);
    }
    arrange(
        HEXES,
        "",
        &["light_infantry C3 E, weapon = 'slings'"],
        &["spies E3 W"],
    )
    .bars("shoot light spies", "HA-113");
    for (die, after) in [("3", "E3 W 1 airborne"), ("4", "E3 W 2 airborne")] {
        arrange(HEXES, "", &["light_infantry C3 E"], &["spies E3 W"])
            .blue("shoot light spies", &format!("5 {die}"))
            .is("Spies", after);
    }
    arrange(HEXES, "", &["war_machine C3 E"], &["dragon G3 W"])
        .blue("aim machine dragon", "")
        .next_turn("3", "")
        .is("Dragon", "G3 W 3 airborne")
        .bars("move machine B3", "HA-28");
}

#[test]
fn a_dragon_approaches_to_breathe_and_may_then_claw() {
    let mut game = arrange(
        HEXES,
        "",
        &["dragon B3 E"],
        &["light_infantry G3 W", "giant_eagles E2 E"],
    );
    game.blue("breathe dragon light", "1 5 1")
        .expect("shot first")
        .is("Dragon", "D3 E 4 airborne")
        .is("Light", "G3 W 1 petrified");
    game.bars("breathe dragon eagles", "HA-102")
        .blue("attack dragon eagles", "3 5")
        .expect("3 + 1 flank + 1 heavy");
    game.is("Eagles", "E2 E 2 airborne")
        .bars("ahead dragon", "HA-20");

    // From behind, the archers are surprised.
    arrange(HEXES, "", &["dragon B3 E"], &["light_infantry G3 E"])
        .blue("breathe dragon light", "1");
    arrange(HEXES, "", &["dragon B3 E"], &["light_infantry G3 W"])
        .order(RED, "standing all no react", "")
        .blue("breathe dragon light", "1");
}

#[test]
fn a_swoop_ignores_hills_and_flanks_but_not_cover() {
    arrange(
        HEXES,
        "E3h",
        &["giant_eagles B3 E"],
        &["heavy_infantry E3 E"],
    )
    .blue("swoop eagles heavy", "1 1")
    .expect("Attack: 1,")
    .is("Heavy", "E3 E 4");
    arrange(
        HEXES,
        "E3w",
        &["flying_fighters B3 E"],
        &["heavy_infantry E3 E"],
    )
    .blue("swoop fighters heavy", "1 1")
    .expect("1 − 1 cover")
    .is("Fighters", "D3 E 3 airborne");
    arrange(HEXES, "", &["spies B3 E"], &["rabble E3 E"]).bars("swoop spies rabble", "HA-89");
}

#[test]
fn a_nazgul_terrifies_from_the_air_and_lands_to_fight() {
    let mut game = arrange(
        HEXES,
        "",
        &["nazgul B3 E"],
        &["light_infantry C3 W", "rabble F3 E"],
    );
    game.bars("swoop nazgul rabble", "HA-99")
        .blue("ahead nazgul 3", "")
        .blue("terrify nazgul light", "3")
        .is("Light", "C3 W 2 petrified");
    game.bars("terrify nazgul rabble", "HA-108")
        .unit("Red Rabble")
        .flags
        .add(Flag::Petrified);
    game.blue("attack nazgul rabble", "1 1")
        .expect("+ 1 flank")
        .is("Nazgul", "E3 E 5");
    game.next_turn("", "")
        .blue("attack nazgul rabble", "1 1")
        .expect("Attack: 1,");
}

#[test]
fn riders_shoot_cast_and_share_their_mounts_fate() {
    arrange(
        HEXES,
        "",
        &["flying_fighters B3 E, weapon = 'javelins'"],
        &["light_infantry G3 W"],
    )
    .blue("shoot fighters light", "4")
    .expect("4, a miss")
    .is("Fighters", "E3 E 3 airborne")
    .bars("shoot fighters light", "HA-109");

    let blue = [
        "dragon B3 E, sp = 1",
        "mage, rides = 'Dragon', spells = ['fireball']",
    ];
    let mut game = arrange(HEXES, "C3w", &blue, &["heavy_infantry G3 W"]);
    game.bars("move mage B4", "HA-110")
        .blue("fireball mage heavy", "1 1")
        .blue("swoop dragon heavy", "1 6")
        .is("Mage", "lost");
}

#[test]
fn a_rescue_can_fail_and_its_passenger_can_be_shot() {
    let game = || {
        arrange(
            HEXES,
            "",
            &["giant_eagles B2 E", "hero E2 E"],
            &["light_infantry H2 W"],
        )
    };
    game()
        .blue("rescue hero with eagles", "3")
        .is("Hero", "E2 E 6")
        .bars("rescue hero with eagles", "HA-116");
    game()
        .blue("rescue hero with eagles", "2 6")
        .is("Hero", "E2 E 6");

    let mut laden = game();
    laden
        .blue("rescue hero with eagles", "2 5")
        .bars("swoop eagles light", "HA-116");
    laden.clone().blue("withdraw eagles", "").is("Hero", "left");
    laden
        .blue("end", "6")
        .order(RED, "standing all test hero", "")
        .order(RED, "shoot light eagles", "6 6");
    laden.is("Hero", "lost").is("Eagles", "F2 E 1 airborne");
}
