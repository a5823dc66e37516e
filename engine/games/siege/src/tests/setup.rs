//! Picks, the rally point, deployment and gear.

use std::collections::BTreeSet;

use super::*;
use crate::rules::fortress::Kind;

#[test]
fn the_grid_gives_gear_and_breaches() {
    for (attack, defence, ladders, towers, breaches) in [
        ("Escalade", "Watch", 2, 0, 0),
        ("Escalade", "Sally", 4, 0, 0),
        ("Escalade", "Shore Up", 3, 0, 0),
        ("Engines", "Watch", 1, 1, 0),
        ("Engines", "Sally", 2, 0, 0),
        ("Engines", "Shore Up", 1, 2, 0),
        ("Battery H6 C6", "Watch", 1, 0, 2),
        ("Battery H6 C6", "Sally", 2, 0, 1),
        ("Battery H6 C6", "Shore Up", 2, 0, 0),
    ] {
        let game = picked(attack, defence);
        let carried: Vec<Gear> = (1..=9).map_while(|number| game.unit(number).gear).collect();
        let expected = [
            vec![Gear::Ram],
            vec![Gear::SiegeTower; towers],
            vec![Gear::Ladder; ladders],
        ];
        assert_eq!(carried, expected.concat(), "{attack} against {defence}");

        let fallen = ["H6", "C6"].map(|at| game.position().kind(cell(at)) == Kind::Breach);
        assert_eq!(fallen, [breaches >= 1, breaches == 2]);
        assert_eq!(game.unit(23).stance == Stance::Up, breaches >= 1);
    }
}

#[test]
fn the_profiles_are_as_printed() {
    let page = sandtable_suite::project_file("docs/rules/siege.md");
    let entries = [&*CASTLE, &*STOCKADE].map(|rules| {
        let entries = rules.roster.entries().iter();
        entries.map(|entry| (&entry.name, &rules.troops[usize::from(entry.troop)]))
    });
    for (name, troop) in entries.into_iter().flatten() {
        let special = [
            (troop.bows, "bows"),
            (troop.horde, "horde"),
            (troop.rebellious, "rebellious"),
        ];
        let special = special
            .iter()
            .find(|(has, _)| *has)
            .map_or("none", |(_, name)| name);
        let row = format!(
            "| {name} | {} | {}+ | {}+ | {}+ | {} | {special} |",
            troop.models, troop.melee, troop.shooting, troop.save, troop.morale
        );
        assert!(page.contains(&row), "{row}");
    }
}

#[test]
fn bad_plans_are_refused() {
    let mut game = Table::seeded(&*CASTLE, 0);
    for (seat, order, clause) in [
        (ATT, "pick Battery F6", "SI-13"),
        (ATT, "pick Battery F6 F6", "SI-13"),
        (ATT, "pick Battery F6 G6", "SI-13"),
        (ATT, "pick Engines F6 H6", "SI-13"),
        (ATT, "rally G8", "SI-16"),
        (DEF, "rally F6", "SI-16"),
        (DEF, "place 21 G7", "SI-11"),
    ] {
        assert_eq!(game.barred(seat, order), clause, "{order}");
    }
    game.order(DEF, "listed", "")
        .expect("rally point is G8")
        .expect("pick is Watch");
    assert_eq!(game.barred(DEF, "pick Sally"), "SI-71");
    game.order(ATT, "listed", "").expect("Escalade meets Watch");
    assert_eq!(game.barred(DEF, "rally B6"), "SI-16");
}

#[test]
fn secrets_left_to_chance_vary() {
    let (mut rallies, mut picks, mut lists) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for seed in 0..30 {
        let mut game = Table::seeded(&*CASTLE, seed);
        game.attempt(ATT, "pick Battery").unwrap();
        game.attempt(DEF, "ready").unwrap();
        let [attacker, defender] = game.state.secrets.0;
        assert!(CASTLE.fortress.kinds[defender.rally.unwrap()].can_rally());
        assert!(attacker.breaches.len() == 2 && attacker.breaches.iter().all(|at| at.y == 5));
        rallies.insert(defender.rally);
        picks.insert(defender.pick);
        lists.insert(attacker.breaches);
    }
    assert!(rallies.len() > 5 && picks.len() == 3 && lists.len() > 5);
}

#[test]
fn deployment_keeps_to_its_zones() {
    assert_eq!(
        picked("Escalade", "Watch").barred(DEF, "place 21 G5"),
        "SI-14"
    );

    let mut game = picked("Escalade", "Sally");
    assert_eq!(game.barred(ATT, "place 1 A1"), "SI-71");
    assert_eq!(game.barred(DEF, "place 21 G3"), "SI-14");
    game.order(DEF, "place 21 G5", "")
        .order(DEF, "place 22 A4", "");
    assert_eq!(game.barred(DEF, "place 23 H5"), "SI-14");
    game.order(DEF, "place 22 B4", "")
        .order(DEF, "place 23 G5", "");
    assert_eq!(
        [game.stands(21), game.stands(23)],
        ["H6 (10/10, Full Cover)", "G5 (15/15)"]
    );

    game.order(DEF, "up 21", "")
        .order(DEF, "move 21 L6", "")
        .order(DEF, "ready", "");
    assert_eq!(game.stands(21), "L6 (10/10)");
    assert_eq!(game.barred(ATT, "place 1 G4"), "SI-14");
    game.order(ATT, "place 1 M1", "")
        .order(ATT, "ready", "2")
        .expect("Round 1 of 12");
}

#[test]
fn gear_is_limited_to_the_stock() {
    let mut game = picked("Escalade", "Watch");
    game.order(DEF, "ready", "");
    assert_eq!(game.barred(ATT, "give 7 siege tower"), "SI-14");
    assert_eq!(game.barred(ATT, "give 7 ram from 2"), "SI-14");
    game.order(ATT, "give 7 ladder", "")
        .order(ATT, "give 2 ram", "");
    game.order(ATT, "give 7 nothing", "")
        .order(ATT, "give 9 ladder", "");

    let gear = [1, 2, 3, 7, 9].map(|number| game.unit(number).gear.map(Gear::name));
    assert_eq!(
        gear,
        [Some("ladder"), Some("ram"), None, None, Some("ladder")]
    );
}

#[test]
fn the_stockade_leaves_only_stances_and_the_rally_point() {
    let mut game = Table::start(&*STOCKADE, "");
    let covered = |game: &Game| [21, 22, 23].map(|n| game.unit(n).stance == Stance::FullCover);
    assert_eq!(covered(&game), [true, true, false]);
    assert_eq!(game.barred(DEF, "place 21 F6"), "SI-14");
    game.order(DEF, "up all", "")
        .order(DEF, "cover 22", "")
        .order(DEF, "rally B8", "");
    assert_eq!(covered(&game), [false, true, false]);
    game.order(DEF, "ready", "6")
        .expect("Round 1 of 6 · Attackers' turn");
}
