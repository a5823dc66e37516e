//! Movement and declarations: what is accepted, what is refused, and how it may be typed.

use sandtable_core::{Action, Rng};

use super::*;
use crate::rules::order::Plan;

#[test]
fn legal_and_illegal_orders() {
    for (units, order, clause) in [
        ("1 Mob A1", "move 1 C2", ""),
        ("1 Mob A1", "move 1 C3", "SI-22"),
        ("1 Mob A1 ladder", "move 1 A3", ""),
        ("1 Mob A1 ram", "move 1 A4", "SI-22"),
        ("1 Mob A1 ram", "move 1 A4 drop", ""),
        ("1 Mob A1 tower", "move 1 A2", ""),
        ("1 Mob A1 tower", "move 1 B2", "SI-22"),
        ("1 Mob A1, 2 Mob A2", "move 1 A4", ""),
        ("1 Mob A1, 2 Mob A2", "move 1 A2", "SI-22"),
        ("1 Mob A1, 22 Mob A2", "move 1 A3", "SI-22"),
        ("1 Mob A1", "drop 1", "SI-21"),
        ("1 Mob A1 routed", "hold 1", "SI-21"),
        ("1 Mob D4 ladder placed", "move 1 D5", "SI-23"),
        ("1 Mob F4", "move 1 F5", "SI-23"),
        ("1 Mob D5", "move 1 D4", "SI-23"),
        ("1 Mob D5, 2 Mob D4 ladder placed", "move 1 D2", ""),
        ("1 Mob D6", "move 1 B5", ""),
        ("22 Mob F6", "move 22 F3", ""),
        ("22 Mob F4", "move 22 E5", ""),
        (
            "22 Mob D5, 2 Mob D4 ladder placed",
            "assault 22 D4",
            "SI-23",
        ),
        ("22 Mob F5, 2 Mob F4", "assault 22 F4", ""),
        ("22 Mob D5", "cover 22", "SI-35"),
        ("22 Mob D5", "move 22 G5 cover", ""),
        ("1 Mob E5", "move 1 F5 cover", "SI-35"),
        ("1 Mob D4", "assault 1 D5", "SI-45"),
        ("1 Mob D4 ladder", "drop 1 assault D5", "SI-45"),
        ("1 Mob B4 ladder", "assault 1 B5", "SI-4"),
        ("1 Mob F4 tower", "assault 1 F5", "SI-4"),
        ("1 Mob D4 ladder, 2 Mob D5", "assault 1 D5", "SI-44"),
        ("1 Mob A1", "assault 1 A2", "SI-44"),
        ("1 Mob A1, 22 Mob B2", "move 1 A1 assault B2", "SI-44"),
        ("1 Mob D4 ladder", "batter 1 D5", "SI-55"),
        ("1 Mob D4 ram", "batter 1 D3", "SI-5"),
        ("1 Mob D4", "give 1 ladder", "SI-14"),
    ] {
        let side = Side(u8::from(units.starts_with("22")));
        let game = arrange(
            &ANY_STOCKADE,
            side,
            &format!("{units}, 9 Mob K1, 29 Mob J8"),
        );
        let refusal = game.plan(side.seat(), order).err();
        assert_eq!(
            refusal.map_or("", |refusal| refusal.clause.unwrap()),
            clause,
            "{units}: {order}"
        );
    }
}

#[test]
fn equal_paths_go_north_east_south_west() {
    for (to, expected) in [
        ("D1", ["C1", "D1"]),
        ("D3", ["D2", "D3"]),
        ("B3", ["C3", "B3"]),
    ] {
        let plan = attacking("1 Mob C2, 21 Mob J8").plan(ATT, &format!("move 1 {to}"));
        let Ok(Plan::Command { path, .. }) = plan else {
            panic!("{plan:?}")
        };
        assert_eq!(path, expected.map(cell));
    }
}

#[test]
fn a_unit_has_one_order_and_the_last_ends_the_turn() {
    let mut game = attacking("1 Mob A1, 2 Mob K1, 21 Mob J8");
    assert!(game.plan(ATT, "move 1 A2").unwrap().is_undoable());
    game.order(ATT, "move 1 A2", "");
    assert_eq!(game.barred(ATT, "move 1 A3"), "SI-21");
    assert!(!game.plan(ATT, "hold 2").unwrap().is_undoable());
    game.order(ATT, "hold 2", "").expect("Defenders' turn");
}

#[test]
fn gear_is_replaced_and_destroyed() {
    let mut game = attacking("1 Mob D4 ladder, 2 Mob K1, 21 Mob J8");
    game.state.board.placed.push((cell("D4"), Gear::SiegeTower));
    game.order(ATT, "assault 1 D5", "");
    assert_eq!(game.state.board.placed, [(cell("D4"), Gear::Ladder)]);

    let mut game = defending("1 Mob K1, 21 Mob F5 cover");
    game.state.board.placed = vec![(cell("D4"), Gear::Ladder), (cell("E4"), Gear::Ladder)];
    game.order(DEF, "move 21 D4", "");
    assert_eq!(game.state.board.placed, [(cell("E4"), Gear::Ladder)]);
    assert_eq!(game.stands(21), "D4 (20/20)");
}

#[test]
fn typing_is_forgiving() {
    let game = attacking("3 Raiders H2 ladder, 5 Archers G1, 22 Archers H5");
    let view = game.view_of(ATT);
    for (typed, printed) in [
        ("3 h4 assault h5", "move Raiders 3 H4 assault H5"),
        (
            "raiders to H4 and attack archers.",
            "move Raiders 3 H4 assault H5",
        ),
        ("ass raid 22 and stay", "move Raiders 3 H4 assault H5 stay"),
        ("charge 3 H5 from H4", "move Raiders 3 H4 assault H5"),
        ("drop 3 ladder then go h 3", "move Raiders 3 H3 drop"),
        ("shoot archers at archers", "target Archers 5 at Archers 22"),
        ("3 H3", "move Raiders 3 H3"),
        ("5 target 22", "target Archers 5 at Archers 22"),
        ("stand up 5", "up Archers 5"),
        ("End turn", "end"),
        ("done", "end"),
        ("pass", "end"),
    ] {
        let order = game.rules.parse(&view, typed).unwrap();
        assert_eq!(game.rules.print(&view, &order), printed);
    }

    for (typed, advice) in [
        ("", "Name an order"),
        ("mvoe 3 H3", "Did you mean move?"),
        ("move 22 H3", "is not one of your units"),
        ("3", "Name part of an order"),
        ("3 to Z9", "off the board"),
        ("move 3", "Add a place"),
        ("move 3 Z9", "off the board"),
        ("move 3 H3 move H4", "one move"),
        (
            "move 3 E2",
            "E2 is 3 steps away, and Raiders 3 can take 2 steps with their ladder",
        ),
        ("target 5 at 3", "is not an enemy unit"),
        ("pick Battery", "no picks"),
        ("end now", "makes sense up to"),
    ] {
        let refusal = game.refusal(ATT, typed).reason;
        assert!(refusal.contains(advice), "{typed}: {refusal}");
    }
}

#[test]
fn the_documented_orders_are_read() {
    let battle = arrange(
        &ANY_CASTLE,
        ATTACKER,
        "1 Mob D3 ladder, 2 Mob F4 ram, 4 Mob A1, 5 Archers B1, 7 Mob C1, 22 Archers D5",
    );
    let (planning, deploying) = (Table::seeded(&*CASTLE, 0), picked("Escalade", "Watch"));
    for (game, seat, typed, printed) in [
        (&battle, ATT, "move 1 D4", "move Mob 1 D4"),
        (&battle, ATT, "assault 1 D5", "move Mob 1 D4 assault D5"),
        (
            &battle,
            ATT,
            "assault 1 Archers stay",
            "move Mob 1 D4 assault D5 stay",
        ),
        (&battle, ATT, "batter 2 F6", "move Mob 2 F5 batter F6"),
        (&battle, DEF, "up 22", "up Archers 22"),
        (&battle, DEF, "cover 22", "cover Archers 22"),
        (&battle, ATT, "drop 2", "drop Mob 2"),
        (
            &battle,
            DEF,
            "move 22 G5 up assault F5 advance",
            "move Archers 22 G5 up assault F5 advance",
        ),
        (&battle, ATT, "hold 4", "hold Mob 4"),
        (
            &battle,
            ATT,
            "target 5 at 22",
            "target Archers 5 at Archers 22",
        ),
        (&battle, ATT, "target 5 none", "target Archers 5 none"),
        (
            &battle,
            ATT,
            "give 7 ram from 1",
            "give Mob 7 ram from Mob 1",
        ),
        (&battle, ATT, "give 1 nothing", "give Mob 1 nothing"),
        (&planning, DEF, "rally G8", "rally G8"),
        (&planning, DEF, "pick Watch", "pick Watch"),
        (
            &planning,
            ATT,
            "pick Battery F6 and H6",
            "pick Battery F6 H6",
        ),
        (&planning, ATT, "standard", "listed"),
        (&planning, ATT, "random", "ready"),
        (&planning, ATT, "done", "ready"),
        (&deploying, DEF, "22 to E6", "place Spearmen 22 E6"),
        (&deploying, DEF, "cover all", "cover all"),
        (&deploying, DEF, "done", "ready"),
    ] {
        let view = game.view_of(seat);
        let order = game.rules.parse(&view, typed).expect(typed);
        assert_eq!(game.rules.print(&view, &order), printed);
    }
}

#[test]
fn a_lost_enemy_does_not_stand_for_its_cell() {
    let game = attacking("1 Mob A1, 21 Mob A2 0, 22 Guards A2");
    assert!(
        game.refusal(ATT, "assault 1 21")
            .reason
            .contains("No unit 21")
    );
}

#[test]
fn a_stale_page_has_no_menu() {
    let battle = attacking("1 Mob A1, 2 Mob K1 0, 21 Guards J8");
    let planning = Table::seeded(&*CASTLE, 0);
    for (game, page) in [
        (&battle, "{'Unit':[2,'Act']}"),
        (&battle, "{'Unit':[21,'Act']}"),
        (&battle, "{'Unit':[1,{'At':[99,99]}]}"),
        (&battle, "{'Lightened':[1,'Act']}"),
        (&battle, "{'Targets':77}"),
        (&battle, "{'Arrange':1}"),
        (&planning, "'Rally'"),
        (&planning, "{'Breach':[9,[]]}"),
        (&planning, "{'Breach':[2,[[99,99]]]}"),
    ] {
        assert_eq!(
            game.rules.menu(&game.view_of(ATT), &format!("/{page}")),
            None,
            "{page}"
        );
    }
    let second_wall = "/{'Breach':[2,[[5,5]]]}";
    assert!(CASTLE.menu(&planning.view_of(ATT), second_wall).is_some());
}

#[test]
fn jumbled_orders_are_refused_or_playable() {
    let words = "move assault batter up cover drop all give pick place rally target ready listed 1 2 \
                 21 0 999 G6 F6 G4 A1 ZZ9 Battery Sally ladder from none stay to random é";
    let words: Vec<&str> = words.split(' ').collect();
    let mut rng = Rng::new(1);
    let battle = arrange(
        &ANY_CASTLE,
        ATTACKER,
        "1 Mob G4 ram, 2 Mob F5 ladder, 21 Mob F6",
    );
    let mut accepted = 0;
    for game in [
        Table::seeded(&*CASTLE, 0),
        picked("Engines", "Sally"),
        battle,
    ] {
        for length in (1..5).cycle().take(1200) {
            let text: Vec<&str> = (0..length).map(|_| *rng.pick(&words).unwrap()).collect();
            let (text, seat) = (text.join(" "), game.any_due(&mut rng).unwrap());
            let mut after = game.clone();
            accepted += usize::from(after.attempt(seat, &text).is_ok());
            contract::invariant(game.rules, &after.state);
        }
    }
    assert!(accepted > 10);
}

#[test]
fn an_assault_is_two_taps() {
    let game = attacking("3 Raiders H2 ladder, 5 Archers G1, 22 Archers H5");
    let view = game.view_of(ATT);
    let Action::Draft(draft) = &game.rules.menu(&view, "").unwrap().choices[0].action else {
        panic!("the first button is a unit");
    };
    let choice = &game.rules.menu(&view, draft).unwrap().choices[0];
    assert_eq!(choice.label, "Assault Archers 22 via H4");
    assert_eq!(
        choice.action,
        Action::Order(game.rules.parse(&view, "assault 3 H5").unwrap())
    );
}

#[test]
fn a_unit_on_a_wall_is_not_invited_to_climb_it() {
    let mut game = attacking("1 Mob D5, 2 Mob A1, 21 Guards F6");
    game.state.board.placed.push((cell("D4"), Gear::Ladder));
    assert!(game.plan(ATT, "move 1 D4 assault D5").is_ok());

    let menu = game
        .rules
        .menu(&game.view_of(ATT), "/{'Unit':[1,'Act']}")
        .unwrap();
    let offers = |deed| {
        menu.choices
            .iter()
            .any(|choice| choice.label.starts_with(deed))
    };
    assert!(offers("Assault Guards 21") && !offers("Climb"));
}
