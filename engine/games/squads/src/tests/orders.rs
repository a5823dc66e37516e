//! Typed orders, good and bad, and an umpire's rulings.

use sandtable_core::{Action, Ruling, forms};

use super::*;
use crate::rules::troops::FigureId;

fn begun(rules: &Squads) -> Table<'_, Squads> {
    let mut game = Table::start(rules, "");
    game.play("ready", "").play("ready", "");
    game
}

#[test]
fn orders_are_read_forgivingly_and_written_back() {
    let rules = shipped("relay");
    let view = begun(&rules).view_of(WEST);
    let loose = [
        ("adv 3 f8", "advance Troopers 3 to F8"),
        ("Lancers jump toward K 12.", "jump Lancers 6 to K12"),
        ("move carrier to K9", "drive Carrier 5 to K9"),
        (
            "charge 6 12 foot",
            "charge Lancers 6 at Stalkers 12 on foot",
        ),
        (
            "watch unit 3 for inf within 8\"",
            "overwatch Troopers 3 infantry within 8",
        ),
        ("shoot 3", "fire Troopers 3 at any"),
        ("end turn", "end"),
        ("done", "end"),
        ("3 fire vehicles", "fire Troopers 3 at vehicle"),
        ("fire 3 at 11", "fire Troopers 3 at infantry"),
        ("overwatch 3", "overwatch Troopers 3 any"),
        ("Troopers 3 pass", "pass Troopers 3"),
        ("measure 1 2", "measure Officer 1 to Champion 2"),
        (
            "duel Stalker against 1",
            "duel Stalkers 12 against Officer 1",
        ),
        (
            "duel lancer charged by 13 cover support 2",
            "duel Lancers 6 charged by Stalkers 13 in cover with support 2",
        ),
    ];
    for (typed, written) in loose {
        assert_eq!(
            rules.print(&view, &rules.parse(&view, typed).unwrap()),
            written
        );
    }
    for (example, _) in forms::help::<Squads>() {
        let order = rules.parse(&view, example).unwrap();
        assert_eq!(rules.parse(&view, &rules.print(&view, &order)), Ok(order));
    }
}

#[test]
fn bad_orders_say_what_is_wrong() {
    let rules = shipped("relay");
    let game = begun(&rules);
    for (order, why) in [
        ("", "Name an order"),
        ("dance 3", "is not an order"),
        ("advance troopers F8", "Troopers 3 or Troopers 4"),
        ("advance 3", "Add a place"),
        ("advance 3 F99", "off the board"),
        ("advance 12 F8", "not one of your units"),
        ("jump 3 F8", "no packs"),
        ("run 5 F8", "a vehicle can Drive"),
        ("drive 3 F8", "Advance or Run"),
        ("press 3", "not engaged"),
        ("charge 3 6", "not an enemy unit"),
        ("overwatch 3 within 999", "up to 255"),
        ("hold 3 now", "makes sense up to"),
        ("lob 3 M8", "no mortar or comlink"),
        ("duel Carrier Stalker", "never engaged"),
        ("duel Lancer Stalker support 200", "at most 3"),
        ("shift on", "already"),
        ("ready", "Set-up is over"),
    ] {
        let reason = game.refusal(WEST, order).reason;
        assert!(reason.contains(why), "{order}: {reason}");
    }
}

#[test]
fn anyone_may_measure_at_any_time() {
    on("#E9", &["Trooper A8 C8"], &["Raider F12"])
        .order(EAST, "measure 1 to 11", "")
        .expect("Trooper 1 to Raider 11 is 4.00\". Sight from C8 to F12 is clear.")
        .order(EAST, "measure A9 Z9", "")
        .expect("is 24.00\". Sight from A9 to Z9 is blocked.");
}

#[test]
fn buttons_measure_and_ask_in_either_sides_turn() {
    let game = on(":F12", &["Trooper A8 C8"], &["Raider F12"]);
    let tapped = |seat, labels: &[&str]| {
        let (view, mut draft) = (game.view_of(seat), String::new());
        for label in labels {
            let choices = game.rules.menu(&view, &draft).unwrap().choices;
            let choice = choices.into_iter().find(|choice| choice.label == *label);
            match choice.unwrap_or_else(|| panic!("no {label}")).action {
                Action::Draft(next) => draft = next,
                Action::Order(order) => return game.rules.print(&view, &order),
            }
        }
        panic!("{labels:?} give no order");
    };
    let answer = "Raider 11: 4.00\", in sight";
    for (seat, labels, order) in [
        (
            WEST,
            &["Trooper 1", "Measure from here…", answer][..],
            "measure Trooper 1 to Raider 11",
        ),
        (
            EAST,
            &[
                "Measure…",
                "Raider 11",
                "Measure to any point…",
                "Column B",
                "B2",
            ],
            "measure Raider 11 to B2",
        ),
        (
            WEST,
            &["Duel odds…", "Trooper 1", "Charging Raider 11 (cover)"],
            "duel Trooper 1 charging Raider 11 in cover",
        ),
        (
            EAST,
            &["Duel odds…", "Raider 11", "Charged by Trooper 1 (cover)"],
            "duel Raider 11 charged by Trooper 1 in cover",
        ),
    ] {
        assert_eq!(tapped(seat, labels), order);
    }
}

#[test]
fn an_umpire_can_move_remove_wound_and_bring_back() {
    let rules = shipped("relay");
    let moved = |piece: &str, to: &str| Ruling::Move {
        piece: piece.into(),
        to: to.into(),
    };
    let added = |piece: &str, at: &str| Ruling::Add {
        piece: piece.into(),
        at: at.into(),
    };
    let removed = |piece: &str| Ruling::Remove {
        piece: piece.into(),
    };
    let wounded = |piece: &str, amount| Ruling::Wound {
        piece: piece.into(),
        amount,
    };

    let mut game = begun(&rules);
    for (ruling, told, unit, places) in [
        (
            moved("Troopers 3", "K4"),
            "moves Troopers 3 to K4",
            "3",
            "K4 J3 L3 J5 L5",
        ),
        (
            moved("Trooper 3.2", "A1"),
            "moves Trooper 3.2 to A1",
            "3",
            "K4 A1 L3 J5 L5",
        ),
        (removed("3.1"), "removes Trooper 3.1", "3", "A1 L3 J5 L5"),
        (wounded("3", 1), "removes Trooper 3.2", "3", "L3 J5 L5"),
        (
            added("3.1", "K4"),
            "brings back Trooper 3.1 at K4",
            "3",
            "K4 L3 J5 L5",
        ),
        (wounded("Champion", 2), "with 1 Wound", "2", "B10"),
        (wounded("Champion", -9), "with 3 Wounds", "2", "B10"),
        (
            moved("Carrier", "M12"),
            "to M12",
            "4",
            "M12 M12 M12 M12 M12",
        ),
        (
            removed("Carrier"),
            "wrecks Carrier 5",
            "4",
            "L11 M11 N11 L12 N12",
        ),
        (added("Carrier", "M12"), "brings back Carrier 5", "5", "M12"),
    ] {
        game.rule(&ruling).unwrap();
        assert_eq!(game.expect(told).places(unit), places);
    }
    assert!(game.state.board.units.iter().all(|unit| unit.lost == 0));

    for ruling in [
        moved("1", "M8"),
        moved("3.9", "A2"),
        added("6", "A2"),
        added("Troopers", "A2"),
        wounded("5", 1),
        wounded("1", -1),
        removed("3.2"),
        Ruling::Hide { piece: "1".into() },
        Ruling::Give {
            seat: "West".into(),
            card: "9S".into(),
        },
    ] {
        assert!(game.rule(&ruling).is_err(), "{ruling}");
    }
    for unit in ["11", "12", "13", "14"] {
        game.rule(&removed(unit)).unwrap();
    }
    assert_eq!(
        rules.outcome(&game.state).unwrap().reason,
        "East's last unit is gone."
    );
}

#[test]
fn rulings_in_set_up_keep_to_the_zone_and_outlast_a_new_anchor() {
    let rules = shipped("relay");
    let mut game = Table::start(&rules, "");
    let moved = |piece: &str, to: &str| Ruling::Move {
        piece: piece.into(),
        to: to.into(),
    };
    for piece in ["Carrier", "Officer", "3.1"] {
        let piece = piece.into();
        game.rule(&Ruling::Remove { piece }).unwrap();
    }
    game.rule(&moved("Champion", "A1")).unwrap();
    assert!(game.clone().rule(&moved("Champion", "E1")).is_err());
    assert!(!game.allows("deploy 1 at A5") && !game.allows("commander 1"));

    game.play("deploy 6 at D9", "");
    contract::invariant(&rules, &game.state);
    assert_eq!(game.places("2"), "A1");
    let board = &game.state.board;
    let is_home = |&figure: &FigureId| rules[Side(0)].zone.has(board[figure].at);
    assert_eq!(
        rules.living(board, game.unit("4")).filter(is_home).count(),
        5
    );

    game.play("done", "");
    assert!(!game.told(Viewer::Spectator).contains("commands"));
    assert_eq!(game.state.board.active, Side(1));
}
