//! Cards, threats, hindrances and previews.

use sandtable_core::{
    Questions,
    questions::{Part, Preview},
};

use super::*;
use crate::rules::order::{Action, Class, Manoeuvre, Pace};

fn card(game: &Game, seat: Seat, tag: &str) -> String {
    let details = game.rules.details(&game.view_of(seat), tag);
    details.unwrap().lines.join("\n")
}

/// "11 charge F8 G8; 12 fire at C8".
fn threats(game: &Game, tag: &str, cells: &str) -> String {
    let cells: Vec<Point> = cells.split(' ').map(point).collect();
    let threats = game.rules.threats(&game.view_of(WEST), tag, &cells);
    let said = threats.iter().map(|threat| {
        let cells = prose::join(&threat.cells, " ");
        format!("{} {} {cells}", threat.by.tag, threat.verb)
    });
    prose::join(said, "; ")
}

fn hindrances(game: &Game, tag: &str) -> String {
    game.rules.hindrances(&game.view_of(WEST), tag).join("; ")
}

fn preview(game: &Game, order: &str) -> Preview {
    let view = game.view_of(WEST);
    (game.rules).preview(&view, &game.rules.parse(&view, order).unwrap())
}

#[test]
fn a_card_says_what_each_rating_does() {
    let game = on(
        ":C8 #E8",
        &["Trooper C8 C10 C12; weapon='Pistol'; specialist='Machine gun'"],
        &["Raider M8; weapon='Pistol'"],
    );
    assert_eq!(card(&game, EAST, "1"), card(&game, WEST, "1"));
    assert_eq!(
        card(&game, EAST, "1"),
        "1 of 3 in cover: −1 to be hit.\n\
         3 of 3 figures.\n\
         Advances 4\" and can still shoot, or runs or charges 8\".\n\
         Duels with a die + 3, and +1 if its 1 Attack outnumbers its foe's. Reflex 3 breaks ties.\n\
         Might 4: its blows have that strength, and a hit as strong wounds it on 4+. \
         Its armour stops a wound on 4+.\n\
         Nerve 8: if it loses a quarter in one phase, it breaks on more than that on two dice.\n\
         Pistol: 8\", hits on 3+. Strength 3.\n\
         Machine gun (on C12): 24\", hits up to 6 times on 3+ but may jam. Strength 4, \
         −1 to armour rolls. Too heavy to use after a move."
    );

    let raider = game.rules.details(&game.view_of(WEST), "11").unwrap();
    let holds = |cells: &[Point], names: [&str; 2]| names.map(|it| cells.contains(&point(it)));
    assert_eq!(holds(&raider.moves, ["W8", "X8"]), [true, false]);
    assert_eq!(holds(&raider.strikes, ["V8", "W8"]), [true, false]);
    assert_eq!(holds(&raider.sees, ["F8", "D8"]), [true, false]);
}

#[test]
fn each_kind_of_threat_has_its_verb() {
    let mut game = open(&["Militia C8"], &["Militia X8; weapon='Pistol'"]);
    assert_eq!(
        threats(&game, "1", "J8 K8 N8 O8"),
        "11 charge O8; 11 move and fire at K8 N8"
    );
    let watcher = game.unit("11");
    game.state.board[watcher].watching = true;
    assert_eq!(threats(&game, "1", "J8 O8"), "11 fire on overwatch at O8");

    let game = on(
        "#G7 #G8 #G9",
        &["Militia F8"],
        &[
            "Militia Z8; weapon='Rifle'",
            "Militia Z2; specialist='Mortar'",
        ],
    );
    assert_eq!(threats(&game, "1", "F8 I8"), "11 fire at I8; 12 lob at F8");
}

/// Whether East can give a charge, or any one move and then a shot, against West's unit 1.
fn can_be_attacked(game: &Game) -> bool {
    let (rules, board) = (game.rules, &game.state.board);
    let (target, enemy) = (game.unit("1"), game.unit("11"));
    let on_foot = |on_foot| Manoeuvre::Charge { target, on_foot };
    let fires = |board: &_| {
        let fire = Action::Fire(Class::Any);
        rules.may_act(board, enemy, fire).is_ok()
            && rules.shortest_line(board, enemy, target).is_some()
    };
    let moves_and_fires = |pace| {
        let ends = rules.destinations(board, enemy, rules.allowance(enemy, pace));
        ends.points().any(|goal| {
            let mut after = board.clone();
            after[enemy].turn.stance = Some(Manoeuvre::Go(pace, goal).stance());
            rules.put(&mut after, rules[enemy].first(), goal);
            fires(&after)
        })
    };
    ([false, true].iter()).any(|&it| rules.may_move(board, enemy, on_foot(it)).is_ok())
        || fires(board)
        || rules.paces(board, enemy).any(moves_and_fires)
}

#[test]
fn a_destination_is_marked_just_when_the_enemy_could_then_attack() {
    let walls = "#J5 #J6 #J7 #J8 #J9 #J10 #K10 #L10 #F4 #F5 #N6 #N7";
    for enemy in [
        "Stalker S8",
        "Trooper S8; weapon='Pistol'",
        "Trooper S8; weapon='Machine gun'",
        "Lancer W8; weapon='Pistol'; packs='crude'",
        "Carrier Y2",
    ] {
        let game = on(walls, &["Militia E8 D9 D7"], &[enemy]);
        let (rules, unit, view) = (game.rules, game.unit("1"), game.view_of(WEST));
        let run = rules.allowance(unit, Pace::Run);
        let cells: Vec<Point> = rules
            .destinations(&view.board, unit, run)
            .points()
            .collect();
        let threats = rules.threats(&view, "1", &cells);
        let marked: Vec<Point> = threats.into_iter().flat_map(|it| it.cells).collect();
        assert!((1..cells.len()).contains(&marked.len()), "{enemy}");

        for cell in cells {
            let mut after = game.clone();
            after.play(&format!("run 1 {cell}"), "").play("end", "");
            assert_eq!(
                marked.contains(&cell),
                can_be_attacked(&after),
                "{enemy}: {cell}"
            );
        }
    }
}

#[test]
fn nothing_threatens_the_last_turn_of_the_game() {
    let mut game = open(&["Militia C8; weapon='Rifle'"], &["Militia K8"]);
    game.play("end", "1");
    let threats = |game: &Game| {
        game.rules
            .threats(&game.view_of(EAST), "11", &[point("K8")])
    };
    assert_eq!(threats(&game).len(), 1);
    game.state.board.round = 5;
    assert_eq!(threats(&game), []);
}

#[test]
fn a_missing_shot_or_charge_is_explained() {
    let (pistol, heavy) = (
        "Militia C8; weapon='Pistol'",
        "Militia C8; weapon='Launcher'",
    );
    assert_eq!(
        hindrances(&open(&[pistol], &["Raider P8"]), "1"),
        "No charge: Raider 11 is 12\" away, and it charges 8\"; \
         No shot from here: Raider 11 is 12\" away, and it shoots 8\""
    );
    for (ground, own, enemy, first, why) in [
        (
            "#D7 #D8 #D9",
            pistol,
            "Raider H8",
            "hold 1",
            "it sees no enemy",
        ),
        (
            "",
            pistol,
            "Tank H8",
            "hold 1",
            "Tank 11 is too well armoured for its guns",
        ),
        (
            "",
            heavy,
            "Raider P8",
            "advance 1 D8",
            "its launcher is too heavy to use after a move",
        ),
        (
            "",
            pistol,
            "Raider H2",
            "hold 1",
            "Raider 11 is in close combat",
        ),
    ] {
        let mut game = on(ground, &[own, "Militia G2"], &[enemy]);
        if !ground.is_empty() {
            // East's spare Tank would be in sight.
            game.state.board.figures.last_mut().unwrap().at = point("Z8");
        }
        let reason = game.play(first, "").refusal(WEST, "fire 1").reason;
        assert_eq!(reason, format!("Militia 1 cannot fire: {why}."));
    }
}

#[test]
fn the_last_order_of_a_turn_says_so_and_the_silent_say_why() {
    let rifles = ["Militia C8; weapon='Rifle'", "Militia C4; weapon='Rifle'"];
    let mut game = open(&rifles, &["Raider M8"]);
    game.play("run 2 D4", "").play("shoot", "");
    assert_eq!(
        game.rules.menu(&game.view_of(WEST), "").unwrap().prompt,
        "Militia 1: what does it shoot at? It is your last to shoot, and your turn then ends.\n\
         No shot for Militia 2: it ran.\n\
         No shot for Tank 9: its cannon has nobody to fire it."
    );
    assert_eq!(hindrances(&game, "2"), "No shot: it ran");
}

#[test]
fn only_an_order_that_costs_its_own_side_needs_a_preview() {
    let game = open(
        &[
            "Militia C8",
            "Militia C2; specialist='Mortar'",
            "Militia K2",
        ],
        &["Raider G8", "Raider L2"],
    );
    let charge = preview(&game, "charge 1 11");
    let part = Part {
        piece: "1".into(),
        path: ["C8", "D8", "E8", "F8"].map(point).into(),
        target: Some("11".into()),
    };
    assert_eq!((charge.is_needed(), charge.parts), (false, vec![part]));
    assert!(!preview(&game, "lob 2 G8").is_needed());
    assert_eq!(
        preview(&game, "lob 2 L2").warnings,
        ["The burst would cover your own Militia 3."]
    );
    assert!(preview(&game, "withdraw 3").is_needed());
}

#[test]
fn no_answer_to_the_enemy_depends_on_a_trigger() {
    let answers = |seat| {
        ["vehicle within 1", "infantry"].map(|trigger| {
            let mut game = open(&["Militia C8; weapon='Rifle'"], &["Raider W8 X9"]);
            game.play(&format!("overwatch 1 {trigger}"), "")
                .play("end", "");
            let (rules, view) = (game.rules, game.view_of(seat));
            let run = rules.parse(&game.view_of(EAST), "run 11 P8").unwrap();
            let dangers = rules.threats(&view, "11", &[point("P8")]);
            assert_eq!(dangers[0].verb, "fire on overwatch at");
            let cards =
                ["1", "11"].map(|tag| (rules.details(&view, tag), rules.hindrances(&view, tag)));
            (
                rules.pieces(&view),
                cards,
                dangers,
                rules.preview(&view, &run),
            )
        })
    };
    let ([one, two], [own, other]) = (answers(EAST), answers(WEST));
    assert_eq!(one, two);
    assert_ne!(own, other);
}
