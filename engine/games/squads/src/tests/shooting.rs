//! Sight, targets, wounds, templates, lobs and smoke.

use super::*;

const RIFLE: &str = "Trooper C8; weapon='Rifle'";

#[test]
fn range_is_measured_less_an_inch_and_only_interiors_block_sight() {
    for (ground, target, can_fire) in [
        ("", "Raider T8", true),
        ("", "Raider T9", false),
        ("#H8", "Raider M8", false),
        (":H8", "Raider M8", true),
        ("#D8 #C9", "Raider G12", true),
        ("#D9", "Raider G12", false),
    ] {
        assert_eq!(
            on(ground, &[RIFLE], &[target]).allows("fire 1"),
            can_fire,
            "{ground} {target}"
        );
    }
}

#[test]
fn the_movement_order_decides_what_may_fire() {
    for (order, rifle, heavy) in [
        ("hold 1", true, true),
        ("advance 1 D8", true, false),
        ("jump 1 D8", true, false),
        ("run 1 D8", false, false),
        ("overwatch 1", false, false),
    ] {
        for (weapon, may) in [("Rifle", rifle), ("Launcher", heavy)] {
            let mut game = open(
                &[&format!("Trooper C8; packs='sound'; weapon='{weapon}'")],
                &["Raider M8"],
            );
            assert_eq!(
                game.play(order, "").allows("fire 1"),
                may,
                "{order} {weapon}"
            );
        }
    }
}

#[test]
fn the_target_is_the_nearest_unengaged_unit_of_the_class_that_can_be_harmed() {
    let east = ["Carrier F8", "Raider H2", "Raider M8", "Raider P8"];
    let game = |weapon: &str| {
        open(
            &[&format!("Trooper C8; weapon='{weapon}'"), "Trooper H3"],
            &east,
        )
    };
    let target = |weapon, class| {
        let game = game(weapon);
        let target = game.rules.target(&game.state.board, game.unit("1"), class);
        target.map(|target| game.rules[target.unit].label.number)
    };
    assert_eq!(
        crate::rules::order::Class::ALL.map(|class| target("Launcher", class)),
        [Some(11), Some(13), Some(11)]
    );
    assert_eq!(
        crate::rules::order::Class::ALL.map(|class| target("Rifle", class)),
        [Some(13), Some(13), None]
    );
    assert!(
        game("Rifle")
            .refusal(WEST, "fire 1 at 14")
            .reason
            .contains("nearest target, Raider 13")
    );
}

#[test]
fn hits_wounds_and_saves_have_their_scores() {
    for (ground, weapon, target, chance) in [
        ("", "Rifle", "Militia H8", "10/27"),
        (":H8", "Rifle", "Militia H8", "5/18"),
        ("", "Pistol", "Lancer H8", "1/9"),
        ("", "Launcher", "Lancer H8", "5/9"),
        (":H8", "Flamer", "Lancer H8", "5/12"),
    ] {
        let game = on(
            ground,
            &[&format!("Trooper C8; weapon='{weapon}'")],
            &[target],
        );
        assert_eq!(game.chance("fire 1"), chance, "{weapon} at {target}");
    }
}

#[test]
fn sustained_dice_give_their_hits_and_lose_those_without_a_mark() {
    let gunner = ["Trooper C8; weapon='Machine gun'"];
    for (dice, hits) in [("1 2", 2), ("3 4", 4), ("5 5", 6), ("6 1", 1), ("6 6", 0)] {
        let luck = format!("3 {dice} {}", "1 ".repeat(hits));
        open(&gunner, &["Raider M8"])
            .play("fire 1", &luck)
            .expect(&format!(": {hits} hit"));
    }
    let mut game = open(&gunner, &["Raider M8", "Raider N9"]);
    assert_eq!(game.play("fire 1", "3 5 5 6").places("12"), "N9");
}

#[test]
fn a_jam_lasts_until_its_owners_next_turn_has_ended() {
    let game = || open(&["Trooper C8; weapon='Machine gun'"], &["Raider M8"]);
    let (mut own_turn, mut overwatch) = (game(), game());
    own_turn.play("fire 1", "3 6 6").play("end", "");
    overwatch
        .play("overwatch 1", "")
        .play("end", "")
        .play("end", "3 6 6");
    for mut game in [own_turn, overwatch] {
        assert_eq!(game.barred("fire 1"), "SQ-20");
        assert!(game.play("end", "").play("end", "").allows("fire 1"));
    }
}

#[test]
fn a_template_hits_everyone_under_it_nearest_first_and_is_kept_off_friends() {
    let flamer = "Trooper C8; weapon='Flamer'";
    let mut game = open(&[flamer], &["Raider I9 H8 J8", "Raider I7"]);
    game.play("fire 1", "6 1 6  1 1")
        .expect("template on H8, 3 hits");
    assert_eq!([game.places("11"), game.places("12")], ["I9 J8", ""]);

    open(&[flamer, "Trooper G7"], &["Raider H8"])
        .play("fire 1", "")
        .expect("1 shot held");
    open(
        &["Militia C8; weapon='Plasma gun'", "Militia K8"],
        &["Raider M8"],
    )
    .play("fire 1", "1  1 2 7  6")
    .expect("Militia 2 is killed");
}

#[test]
fn a_mortar_needs_range_and_a_comlink_sight_and_a_4() {
    let mortar = || on("#H8", &["Militia A8; weapon='Mortar'"], &["Raider M8"]);
    assert!(mortar().allows("lob 1 Z8"));
    assert_eq!(
        [mortar().barred("lob 1 Z9"), mortar().barred("fire 1")],
        ["SQ-33", "SQ-20"]
    );
    mortar()
        .play("lob 1 M8", "5 1 4")
        .expect("on target (5 1)")
        .expect("Raider 11 is killed");
    mortar().play("lob 1 M8", "4 6").expect("a dud");
    mortar().play("lob 1 M1", "4 5 1").expect("off the board");

    let mut game = on("#H8", &["Militia A8; weapon='Comlink'"], &[]);
    assert_eq!(game.barred("lob 1 M8"), "SQ-33");
    game.play("lob 1 Z1", "3")
        .expect("no answer")
        .play("end", "");
    game.play("lob 1 Z1", "4 1 6")
        .expect("a dud")
        .play("end", "");
    game.play("lob 1 Z1", "4 5 1")
        .expect("template on Z1")
        .play("end", "");
    assert_eq!(game.barred("lob 1 Z1"), "SQ-33");
}

#[test]
fn the_defender_shifts_a_lob_over_the_same_number_of_figures() {
    let game = |east| open(&["Militia C8; weapon='Mortar'"], east);
    let crowd = &["Officer L8", "Raider N8 O8"];
    game(crowd)
        .play("lob 1 M8", "1 6")
        .expect("at M8, shifted to N7:");
    game(&["Officer L8", "Raider N8"])
        .play("lob 1 M8", "1 6")
        .expect("at M8:");
    game(crowd)
        .order(EAST, "shift off", "")
        .play("lob 1 M8", "1 6")
        .expect("at M8:");
}

#[test]
fn smoke_is_laid_once_and_blocks_sight_until_its_owners_next_turn() {
    let mut game = open(
        &["Trooper C8; weapon='Rifle'; smoke=true"],
        &["Raider R8; weapon='Rifle'"],
    );
    assert_eq!(game.barred("smoke 1 K8"), "SQ-37");
    game.play("smoke 1 J8", "");
    let is_clear = |at| game.rules.sees(&game.state.board, point(at), point(at));
    assert_eq!(["L9", "L10", "M8"].map(is_clear), [false, true, true]);
    assert_eq!(game.barred("fire 11"), "SQ-20");

    game.play("end", "").expect("West's smoke clears.");
    assert!(game.allows("fire 1"));
    assert_eq!(game.barred("smoke 1 J8"), "SQ-37");
}

#[test]
fn units_fire_as_the_turn_ends_unless_they_have_passed() {
    let mut game = open(&[RIFLE, "Trooper C10; weapon='Rifle'"], &["Raider M8"]);
    game.play("pass 1", "");
    assert_eq!(game.barred("fire 1"), "SQ-20");
    game.play("end", "1").expect("Trooper 2 fires");
}
