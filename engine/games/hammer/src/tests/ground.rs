//! The turn, movement, shooting, close combat, hits and victory.

use sandtable_core::{Ruleset, Verdict};

use super::*;

#[test]
fn shipped_armies_have_their_totals() {
    for (id, expected) in [
        ("fords", [(21, 3, 7), (21, 3, 7)]),
        ("greymoor", [(38, 6, 13), (39, 6, 13)]),
        ("harrowmere", [(36, 6, 12), (23, 4, 8)]),
    ] {
        let rules = shipped(id);
        let totals = rules.armies.0.each_ref().map(|army| {
            (
                army.units.iter().map(|id| rules[id].sp).sum::<u8>(),
                army.median,
                army.exhausted_at,
            )
        });
        assert_eq!(totals, expected, "{id}");
    }
}

#[test]
fn types_have_their_ratings() {
    for (unit, ratings) in [
        ("light_infantry, weapon = 'slings'", (2, 3, 3)),
        ("light_infantry, weapon = 'javelins'", (3, 3, 2)),
        ("light_infantry, traits = ['marksmen']", (2, 3, 4)),
        ("heavy_infantry", (4, 2, 0)),
        ("rabble", (2, 3, 0)),
        ("light_cavalry", (2, 4, 3)),
        ("heavy_cavalry", (3, 3, 0)),
        ("chariots", (2, 3, 2)),
        ("monster", (4, 2, 0)),
        ("war_beast", (3, 3, 2)),
        ("war_machine", (1, 2, 6)),
        ("siege_engine", (2, 0, 6)),
        ("bombard", (2, 0, 5)),
        ("hero", (6, 3, 0)),
        ("spies", (2, 12, 0)),
        ("flying_fighters", (3, 12, 0)),
        ("dragon", (4, 10, 4)),
        ("nazgul", (5, 8, 0)),
        ("giant_eagles", (3, 9, 0)),
    ] {
        let profile = &arrange(SQUARES, "", &[unit], &[]).rules[PieceId(0)];
        assert_eq!((profile.sp, profile.pace, profile.range), ratings, "{unit}");
    }
}

#[test]
fn allowances_come_from_dice_or_cards() {
    for (die, allowance) in [(1, 2), (2, 2), (3, 3), (4, 3), (5, 4), (6, 4)] {
        let mut game = Table::start(shipped("fords"), "");
        game.blue("ready", "")
            .order(RED, "ready", &format!("2 1 {die}"));
        assert_eq!(game.state.sequence.left(), allowance);
    }
    arrange(SQUARES, "", &[], &[])
        .blue("end", "1")
        .expect("with 1 activation ");

    let mut game = arrange(
        "activation = 'cards'",
        "",
        &["hero C5 N", "mage C6 N"],
        &["hero C1 S", "mage D1 S"],
    );
    game.blue("end", "")
        .order(RED, "end", "#5 #3 #6 #0")
        .expect("Red 3, Red 1, the joker (reshuffle) and Blue 1");
    assert_eq!(
        (game.state.sequence.first, game.state.sequence.allowance.0),
        (Side(1), [1, 3])
    );
    assert_eq!(game.state.sequence.deck, [1, 2, 2, 2, 2, 2, 1]);
}

#[test]
fn moves_obey_terrain_friends_and_enemies() {
    let road = "C5= C4= C3= C2=";
    for (terrain, mover, order, refusal) in [
        ("", "heavy_infantry", "C3", None),
        ("", "heavy_infantry", "C2", Some("HA-24")),
        (road, "heavy_infantry", "C2", None),
        (road, "heavy_infantry", "C1", Some("HA-9")),
        ("C4w", "heavy_infantry", "C3", Some("HA-24")),
        ("C4f", "heavy_infantry", "C3", Some("HA-24")),
        ("C4r", "heavy_infantry", "C3", Some("HA-24")),
        ("C4b", "heavy_infantry", "C3", None),
        ("C4~", "heavy_infantry", "C4", Some("HA-27")),
        ("C4#", "heavy_infantry", "C4", None),
        ("C3#", "heavy_infantry", "C3", Some("HA-24")),
        ("C4G", "heavy_cavalry", "C4", Some("HA-63")),
        ("C4G", "hero", "C4", Some("HA-63")),
        ("", "heavy_infantry", "C7", None),
        ("", "chariots", "C7 via C6", Some("HA-23")),
        ("C6w", "heavy_cavalry", "C7", Some("HA-24")),
        ("", "heavy_infantry", "C6", Some("HA-23")),
        ("", "hero", "C6", None),
        ("", "monster", "B4", Some("HA-22")),
        ("", "monster", "A5 facing N", Some("HA-22")),
        ("", "bombard", "C4", Some("HA-26")),
        ("", "light_cavalry", "E4 via D5 E5", Some("HA-24")),
        ("", "light_cavalry", "E5 facing N", Some("HA-24")),
    ] {
        let game = arrange(
            SQUARES,
            terrain,
            &[&format!("{mover} C5 N, name = 'Mover'"), "rabble C6 N"],
            &["rabble F5 W"],
        );
        let found = game
            .plan(BLUE, &format!("move mover {order}"))
            .err()
            .and_then(|refusal| refusal.clause);
        assert_eq!(found, refusal, "{mover} to {order} over {terrain}");
    }
}

#[test]
fn contact_turns_all_but_war_beasts() {
    for (mover, after) in [
        ("monster", "C3 E 4"),
        ("war_beast", "C3 N 3"),
        ("rabble", "C3 E 2"),
    ] {
        arrange(
            SQUARES,
            "",
            &[&format!("{mover} C5 S, name = 'Mover'")],
            &["hero D3 S"],
        )
        .blue("move mover C3", "")
        .is("Mover", after);
    }
    arrange(HEXES, "", &["hero C3 E"], &["rabble D3 W"])
        .bars("move hero D2 via C2", "HA-25")
        .blue("move hero B2", "");
}

#[test]
fn characters_go_along_unless_left() {
    let army = ["heavy_infantry C5 N", "commander C5 N"];
    arrange(SQUARES, "", &army, &[])
        .blue("move heavy C3", "")
        .is("Commander", "C3 N 6")
        .bars("move commander C2", "HA-20");
    arrange(SQUARES, "", &army, &[])
        .blue("move heavy C3 without commander", "")
        .is("Commander", "C5 N 6")
        .blue("move commander C2", "");
}

#[test]
fn a_shot_costs_a_move_or_its_bonus() {
    let game = || {
        arrange(
            SQUARES,
            "",
            &["light_infantry C6 N", "commander C6 N"],
            &["rabble C3 S"],
        )
    };
    game()
        .blue("shoot light rabble", "1")
        .expect("1 + 1 still + 1 Commander = 3")
        .bars("move light C7", "HA-28")
        .bars("shoot light rabble", "HA-20");
    game()
        .blue("shoot light rabble and move", "1")
        .expect("1 + 1 Commander = 2")
        .bars("move light C9", "HA-24")
        .blue("move light C4", "")
        .blue("attack light rabble", "1 1");
    game()
        .blue("move light D5", "")
        .blue("shoot light rabble", "1");
}

#[test]
fn a_spent_or_close_shot_limits_what_follows() {
    let game = || arrange(SQUARES, "", &["light_infantry C6 N"], &["rabble C3 S"]);
    game()
        .blue("move light D4", "")
        .bars("shoot light rabble", "HA-20");
    game()
        .blue("move light C4", "")
        .blue("shoot light rabble", "1")
        .bars("attack light rabble", "HA-29");
}

#[test]
fn troops_block_sight_except_from_a_height() {
    let game = |terrain, between| {
        arrange(
            SQUARES,
            terrain,
            &["light_infantry C6 N", between],
            &["rabble C3 S"],
        )
    };
    game("", "rabble C5 N").bars("shoot light rabble", "HA-7");
    game("C6h", "rabble C5 N").blue("shoot light rabble", "1");
    game("", "hero C5 N").blue("shoot light rabble", "1");
    game("C4h", "hero C5 N").bars("shoot light rabble", "HA-7");
}

#[test]
fn close_combat_has_its_modifiers() {
    for (terrain, blue, red, sums) in [
        (
            "",
            &["rabble C4 N"][..],
            &["war_machine C3 S"][..],
            "1 − 1 ill-armed = 0, a miss. Defence: 1 − 1 ill-armed = 0",
        ),
        (
            "C3h",
            &["chariots C4 N"],
            &["monster C3 S"],
            "1 − 1 uphill = 0, a miss. Defence: 1 + 1 heavy = 2",
        ),
        (
            "C3h C4h",
            &["chariots C4 N", "commander C5 N"],
            &["chariots C3 S", "hero C2 S"],
            "1 + 1 support = 2, a miss. Defence: 1,",
        ),
        (
            "C3#",
            &["hero C4 N"],
            &["light_infantry C3 N", "hero C3 N", "commander C3 N"],
            "1 + 1 flank + 1 support − 1 cover = 2, a miss. Defence: 1 + 1 support = 2",
        ),
    ] {
        let mut game = arrange(SQUARES, terrain, blue, red);
        let order = format!(
            "attack {} on {}",
            game.rules[PieceId(0)].name,
            game.rules[PieceId(blue.len() as u8 + 1)].name
        );
        game.blue(&order, "1 1").expect(sums);
        assert_eq!(
            game.state.field[PieceId(blue.len() as u8 + 1)].facing,
            sandtable_core::Dir::S
        );
    }
    arrange(HEXES, "", &["chariots C2 SW"], &["chariots C3 E"])
        .blue("attack chariots chariots", "1 1")
        .expect("Attack: 1,");
    arrange(HEXES, "", &["chariots B2 SE"], &["chariots C3 E"])
        .blue("attack chariots chariots", "1 1")
        .expect("Attack: 1 + 1 flank");
    arrange(SQUARES, "", &["commander C4 N"], &["rabble C3 S"])
        .bars("attack commander rabble", "HA-29");
}

#[test]
fn both_hits_stand_and_a_hit_attacker_does_not_advance() {
    arrange(
        SQUARES,
        "",
        &["heavy_infantry C4 N"],
        &["rabble C3 S, sp = 1"],
    )
    .blue("attack heavy rabble", "6 6 1 6")
    .is("Red Rabble", "lost")
    .is("Heavy", "C5 N 4")
    .bars("advance heavy", "HA-20");
}

#[test]
fn a_hit_depends_on_quality() {
    for (terrain, target, luck, after) in [
        (
            "",
            "heavy_infantry C3 S, quality = 'elite'",
            "2",
            "C3 S 3 petrified",
        ),
        ("", "heavy_infantry C3 S, quality = 'elite'", "3", "C2 S 4"),
        ("", "heavy_infantry C3 S", "3", "C3 S 3 petrified"),
        ("", "heavy_infantry C3 S", "4", "C2 S 4"),
        (
            "",
            "heavy_infantry C3 S, quality = 'poor'",
            "4",
            "C3 S 3 petrified",
        ),
        ("", "heavy_infantry C3 S, quality = 'poor'", "5", "C2 S 4"),
        (
            "",
            "heavy_infantry C3 S, traits = ['fearless']",
            "1",
            "C3 S 3",
        ),
        ("C2~", "heavy_infantry C3 S", "6", "B3 S 4"),
        (
            "C2~ B3~ D3~",
            "heavy_infantry C3 S",
            "6",
            "C3 S 3 petrified",
        ),
        ("C3#", "heavy_infantry C3 S", "6", "C3 S 3 petrified"),
        ("C3#", "heavy_infantry C3 S, sp = 1", "6", "C2 S 1"),
        ("", "war_beast C3 S, quality = 'elite'", "4", "C3 S 2"),
        (
            "",
            "war_beast C3 S, quality = 'elite'",
            "5",
            "C2 N 2 stampeding",
        ),
        (
            "",
            "war_beast C3 S, quality = 'poor'",
            "3",
            "C2 N 2 stampeding",
        ),
        ("", "monster C3 S", "2", "C3 S 3"),
        ("", "monster C3 S", "3", "C2 N 3 stampeding"),
        ("C2~", "monster C3 S", "3", "lost"),
        ("", "hero C3 S", "3", "C2 S 6"),
        ("", "hero C3 S", "2 5", "C3 S 5"),
        ("", "hero C3 S", "2 6", "lost"),
        ("", "mage C3 S", "2 6 4", "C3 S 4"),
    ] {
        let target = format!("{target}, name = 'Target'");
        arrange(SQUARES, terrain, &["light_infantry C5 N"], &[&target])
            .blue("shoot light target", &format!("6 {luck}"))
            .is("Target", after);
    }
}

#[test]
fn standing_orders_settle_retreats_and_tests() {
    let game = |standing| {
        let mut game = arrange(
            SQUARES,
            "D3w",
            &["light_infantry C5 N"],
            &["heavy_infantry C3 S", "hero C3 S", "mage C3 S"],
        );
        game.order(RED, standing, "");
        game
    };
    game("standing heavy never retreat")
        .blue("shoot light heavy", "6 6")
        .is("Heavy", "C3 S 3 petrified");
    game("standing heavy retreat to cover")
        .blue("shoot light heavy", "6 6")
        .is("Heavy", "D3 S 4")
        .is("Hero", "D3 S 6");
    game("standing all no save")
        .blue("standing light test mage", "")
        .blue("shoot light heavy", "6 1 6")
        .is("Mage", "lost");
    game("standing all save")
        .blue("standing light test hero", "")
        .blue("shoot light heavy", "6 1 5")
        .expect("Hero: 5")
        .is("Heavy", "C3 S 4");
}

#[test]
fn petrified_units_are_helpless_until_they_recover() {
    let game = |quality: &str, other| {
        let mut game = arrange(
            SQUARES,
            "",
            &[
                &format!("light_infantry C5 N, quality = '{quality}'"),
                other,
            ],
            &["chariots C3 S"],
        );
        game.unit("Light").flags.add(Flag::Petrified);
        game
    };
    for (quality, other, need) in [
        ("elite", "hero H5 N", 3),
        ("average", "hero H5 N", 4),
        ("poor", "hero H5 N", 5),
        ("poor", "hero C5 N", 3),
    ] {
        game(quality, other)
            .blue("recover light", &need.to_string())
            .is("Light", "C5 N 2")
            .bars("move light C6", "HA-20");
        game(quality, other)
            .blue("recover light", &(need - 1).to_string())
            .is("Light", "C5 N 2 petrified");
    }
    let mut game = game("average", "hero H5 N");
    game.bars("move light C6", "HA-40")
        .bars("face light E", "HA-43")
        .blue("shoot light chariots", "1")
        .expect("− 1 petrified")
        .bars("recover light", "HA-43");
    game.blue("end", "6")
        .order(RED, "attack chariots light from C4", "5 1")
        .expect("1 − 1 petrified")
        .is("Light", "C5 N 1 petrified");
    game.order(RED, "end", "6 1 6")
        .bars("recover light", "HA-42");
}

#[test]
fn exhaustion_comes_at_a_third_and_forbids_offence() {
    let game = |camp| {
        let mut game = arrange(SQUARES, "", &["heavy_infantry C5 N"], &["rabble C3 S"]);
        game.unit("Blue Camp").sp = camp;
        game.next_turn("", "");
        game
    };
    assert!(!game(7).state.field.exhausted.0[0]);
    game(6)
        .bars("move heavy C4", "HA-126")
        .bars("attack heavy rabble", "HA-126")
        .blue("move heavy D4", "");
}

#[test]
fn the_battle_is_judged_by_ground_and_then_by_losses() {
    let verdict = |keys: &str, arranging: &dyn Fn(&mut Game)| {
        let mut game = arrange(
            keys,
            "",
            &["heavy_infantry C5 N", "hero H5 N"],
            &["heavy_infantry C3 S"],
        );
        game.state.field.turn = 20;
        arranging(&mut game);
        game.blue("end", "6").order(RED, "end", "");
        game.rules.outcome(&game.state).unwrap().verdict
    };
    let [blue, red] = Side::BOTH.map(Verdict::Won);
    assert_eq!(verdict("victory.areas = 'C5'", &|_| ()), blue);
    assert_eq!(
        verdict("victory.areas = 'C5, C3, H5'", &|_| ()),
        Verdict::Drawn
    );
    assert_eq!(
        verdict("victory.areas = 'C5, C3'", &|game| game
            .unit("Blue Heavy")
            .flags
            .add(Flag::Petrified)),
        red
    );
    assert_eq!(
        verdict("victory.areas = 'C5, C3'", &|game| game
            .unit("Red Heavy")
            .sp = 3),
        blue
    );
    assert_eq!(
        verdict("victory = { areas = 'C5', attacker = 'Blue' }", &|game| {
            game.state.field.turn = 1
        }),
        blue
    );
    assert_eq!(
        verdict("victory = { areas = 'C6', attacker = 'Blue' }", &|_| ()),
        red
    );
    assert_eq!(
        verdict("victory.areas = 'C3'", &|game| (
            game.state.field.turn,
            game.state.field.exhausted.0
        ) = (1, [true; 2])),
        red
    );
    assert_eq!(
        verdict("", &|game| ["Blue Heavy", "Blue Camp"]
            .iter()
            .for_each(|name| game.unit(name).place = Place::Left)),
        red
    );
}
