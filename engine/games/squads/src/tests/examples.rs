//! Worked examples, die by die.

use super::*;

#[test]
fn the_articles_duel() {
    let mut game = open(&["Stalker C8"], &["Lancer H8"]);
    game.play("charge 1 11", "")
        .play("end", "2 4  4 5  6 4")
        .expect(
            "Stalker 1 (2 + 9 = 11) beats Lancer 11 (4 + 5 = 9): \
         2 hits, 2 wounds (4 6), 1 saved (5 4). Lancer 11 is killed.",
        );
}

#[test]
fn the_same_duel_by_the_classic_method() {
    let field = Field {
        west: &["Stalker C8"],
        east: &["Lancer H8"],
        classic: true,
        ..Field::default()
    };
    let mut game = field.game();
    game.play("charge 1 11", "").play("end", "6 6 3 1  5 1  2  1 1 1 1 1").expect(
        "Stalker 1 (6 6 3 1 parried to 6 3 2 1: 6 + 9 = 15) beats Lancer 11 (5 1: 5 + 5 = 10): 5 hits",
    );
}

#[test]
fn support() {
    let mut game = open(&["Raider M7 L8 N8"], &["Officer M8"]);
    game.play("end", "4 1 2  3 1 1  5 3 4 2 3")
        .expect("Officer 11 (1 + 7 = 8) beats Raider 1.1 (4 + 3 = 7): 1 hit, 0 wounds (2).")
        .expect("Officer 11 (1 + 6 = 7) beats Raider 1.2 (3 + 4 = 7) on Reflex: 1 hit, 0 wounds (1).")
        .expect("Raider 1.3 (5 + 6 = 11) beats Officer 11 (3 + 6 = 9): 2 hits, 1 wound (4 3), 0 saved (2).")
        .expect("Officer 11 has 1 Wound left.");
}

#[test]
fn placement() {
    let mut game = open(&["Trooper C8 B7 D7 B9 D9"], &[]);
    assert_eq!(game.play("advance 1 F8", "").places("1"), "F8 E7 G7 E9 G9");
}

#[test]
fn sustained_fire() {
    let mut game = open(&["Trooper C8; weapon='Machine gun'"], &["Militia K8 L7 M8"]);
    game.play("fire 1", "3  5 6  3 6  5 2  2  3 4")
        .expect("3 hits (3, sustained 5 6), 2 wounds (3 5 2), 1 saved (6 2), machine gun jammed. Militia 11 lose 1.")
        .expect("Militia 11 stand firm: 3 + 4 = 7 against Nerve 7.");
    assert_eq!(game.places("11"), "L7 M8");
}

#[test]
fn overwatch() {
    for (east, place) in [
        (&["Stalker W8"][..], "T8"),
        (&["Stalker W8", "Stalker R10"], "R8"),
    ] {
        let mut game = open(&["Militia C8; weapon='Rifle'"], east);
        game.play("overwatch 1", "").play("end", "");
        game.play("run 11 M8", "4 4").expect(&format!(
            "at Stalker 11 on {place}: 1 hit (4), 1 wound (4). Stalker 11 is killed."
        ));
    }
}

#[test]
fn scatter() {
    let game = || open(&["Militia C8; weapon='Plasma gun'"], &["Raider M8"]);
    game()
        .play("fire 1", "1  5 6")
        .expect("to hit 1, a misfire (5 6), 0 hits, plasma gun jammed.");
    game()
        .play("fire 1", "1  2 3 3")
        .expect("scatters 3\" east (2 3 3), template on P8");
}

#[test]
fn a_wrecked_transport() {
    let driven = || {
        let mut game = open(
            &["Carrier J8", "Trooper J8 J8 J8; aboard=1"],
            &["Raider W8; weapon='Launcher'"],
        );
        game.play("drive 1 M8", "").play("end", "1");
        game
    };

    let mut game = driven();
    game.play("fire 11", "4  4 3 5  4 2 6  4 3  3 4")
        .expect("hull torn open (4 3 5), 2 of Trooper 2 out alive (doom 4 2 6, saves 4 3)")
        .expect("Trooper 2 stand firm");
    assert_eq!(game.places("2"), "L7 M7");
    assert_eq!(game.state.board.wrecks, [point("M8")]);

    let mut game = driven();
    game.play("fire 11", "4  4 3 2  5 3")
        .expect("driver killed")
        .expect("lurches south");
    assert_eq!(game.places("1"), "M11");
}

#[test]
fn each_die_of_a_volley_favours_the_side_that_needs_it() {
    open(&["Trooper C8; weapon='Machine gun'"], &["Militia K8 L7 M8"])
        .play("fire 1", "3  1 6  5 2  3 4")
        .favoured(
            "3 high for side 0, 1 shortofsix for side 0, 6 shortofsix for side 0, \
             5 high for side 0, 2 high for side 1, 3 low for side 1, 4 low for side 1",
        );
}
