//! Cards, threats, hindrances and previews.

use sandtable_core::{
    Dir, Questions, Rng, Ruleset, Viewer,
    questions::{Details, Preview},
};
use sandtable_opponent::Opponent;

use super::*;
use crate::rules::{
    board::Deeds,
    order::{Action, Order},
};

fn tag(game: &Game, title: &str) -> String {
    game.rules.read(&game.state.board).tag(game.id(title))
}

fn details(game: &Game, title: &str) -> Details {
    (game.rules.details(&game.view_of(BLUE), &tag(game, title))).unwrap()
}

fn preview(game: &Game, order: &str) -> Preview {
    let view = game.view_of(BLUE);
    (game.rules).preview(&view, &game.rules.parse(&view, order).unwrap())
}

#[test]
fn a_card_says_what_each_rating_does() {
    let game = game("W P10-T14; Blue Medieval Levy: R30 N; Red Medieval Archers: R12 S 11 hero");
    assert_eq!(
        details(&game, "Red Archers").lines,
        [
            "Strength 4 of 15. It fights at full effect down to 0.",
            "Shaken: any more damage may rout it.",
            "Faces south. It attacks only into that quarter, and a strike on its flank or rear does double.",
            "In the woods: it takes half damage.",
            "Moves or charges about 6″: a die makes it 4″ to 8″.",
            "Strikes for a die −2 (0 to 4 damage).",
            "If it has not moved, it shoots up to 12″ for a die +2 (3 to 8 damage).",
            "Armoured: it takes half damage.",
            "Hero: it attacks with the better of two dice, and is attacked with the worse.",
        ]
    );
}

#[test]
fn a_card_shows_the_arc_the_range_and_the_dead_ground() {
    let game = game("^ V14-Z16; Blue Ancient Archers: R24 N; Red Medieval Levy: R13 E");
    let card = details(&game, "Blue Archers");
    let strikes = |at| card.strikes.contains(&point(at));
    assert!(strikes("R13") && strikes("J16") && strikes("M9") && strikes("X16"));
    assert!(!strikes("J26") && !strikes("R30") && !strikes("M8") && !strikes("X12"));
    assert!(card.sees.contains(&point("R34")) && !card.sees.contains(&point("X12")));
    assert!(card.moves.contains(&point("R32")) && !card.moves.contains(&point("R33")));
}

/// Whether, with one of Blue's units on a point, Red could order an attack on it next turn.
fn can_be_attacked(game: &Game, id: PieceId, at: Point) -> bool {
    let mut view = game.view_of(RED);
    let board = &mut view.board;
    (board.active, board.stage) = (RED.side(), Stage::Moves);
    (board.pending, board.activations) = (None, None);
    (board.units.iter_mut()).for_each(|unit| unit.deeds = Deeds::default());
    let enemies: Vec<PieceId> = board.on_table(RED.side()).collect();
    Dir::ALL.into_iter().any(|facing| {
        view.board[id].stance = Stance { at, facing };
        let attacks =
            (enemies.iter()).flat_map(|&it| [Action::charge(it, id), Action::shoot(it, id)]);
        attacks
            .map(Order::Act)
            .any(|order| game.rules.check(&view, &order).is_ok())
    })
}

#[test]
fn a_threat_is_an_order_that_the_enemy_could_give() {
    let (mut game, mut rng, mut counts) = (shipped("millbridge"), Rng::new(1), [0, 0]);
    while let Some(seat) = game.any_due(&mut rng).filter(|_| game.state.board.turn < 9) {
        let (view, rules) = (game.view_of(seat), game.rules);
        let position = rules.read(&view.board);
        let movers = view.board.on_table(BLUE.side());
        if let Some(id) = movers
            .filter(|&id| seat == BLUE && position.errand(id).is_ok())
            .last()
        {
            let cells: Vec<Point> = position.usual_mover(id).destinations().step_by(9).collect();
            let threats = rules.threats(&view, &position.tag(id), &cells);
            for at in cells {
                let is_marked = threats.iter().any(|threat| threat.cells.contains(&at));
                assert_eq!(is_marked, can_be_attacked(&game, id, at), "{at}");
                counts[usize::from(is_marked)] += 1;
            }
        }
        game.give(seat, &rules.greedy(&view, &mut rng)).unwrap();
    }
    assert!(counts.iter().all(|&count| count > 10), "{counts:?}");
}

#[test]
fn a_missing_attack_is_explained() {
    for (setup, lines) in [
        (
            "Red Medieval Levy: R30 N",
            [
                "No charge: Levy is behind it.",
                "No shot: Levy is behind it.",
            ],
        ),
        (
            "Red Ancient Archers: Z20 N",
            [
                "No charge: Red Archers is on its right flank.",
                "No shot: Red Archers is on its right flank.",
            ],
        ),
        (
            "^ P14-T15; Red Medieval Levy: R10 S",
            [
                "No charge: Levy is out of sight, behind the hill.",
                "No shot: Levy is out of sight, behind the hill.",
            ],
        ),
        (
            "Red Medieval Levy: R3 S",
            [
                "No charge: Levy is out of reach, 13″ away.",
                "No shot: Levy is 13″ away, and the range is 12″.",
            ],
        ),
    ] {
        let game = game(&format!("Blue Ancient Archers: R20 N; {setup}"));
        let said = (game.rules).hindrances(&game.view_of(BLUE), &tag(&game, "Blue Archers"));
        assert_eq!(said, lines);
    }
}

#[test]
fn a_group_order_shows_each_move_and_what_it_gives_up() {
    let mut game = game(
        "W C20-H26; Blue Medieval Levy: F22 N; Blue Ancient Archers: R24 N; \
         Blue Medieval Knights: Z30 N; Red Ancient Cavalry: R10 S",
    );
    game.state.board.activations = Some(2);
    let shown = preview(&game, "advance all on Cavalry");
    assert_eq!(shown.cost, "2 of your 2 activations");
    assert_eq!(
        shown.warnings,
        [
            "Levy leaves the woods.",
            "Archers gives up its shot.",
            "No activation is left for Knights and Camp."
        ]
    );

    let view = game.view_of(BLUE);
    let order = game.rules.parse(&view, "advance all on Cavalry").unwrap();
    let rest = game.rules.without(&view, &order, &tag(&game, "Blue Levy"));
    let rest = game.rules.print(&view, &rest.unwrap());
    let shown = preview(&game, &rest);
    game.order(BLUE, &rest, "4 4 4");
    for (part, title) in shown.parts.iter().zip(["Blue Archers", "Blue Knights"]) {
        assert_eq!(part.path[1], game.unit(title).stance.at);
    }
    assert_eq!(shown.parts.len(), 2);
}

#[test]
fn only_a_shot_that_ends_the_moves_of_others_is_previewed() {
    let mut game = game("Blue Ancient Archers: R24 N; Red Medieval Levy: R13 E");
    assert!(!preview(&game, "charge Archers at Levy").is_needed());
    assert_eq!(
        preview(&game, "shoot Archers at Levy").warnings,
        ["This ends your moves for the turn, with Camp still to go."]
    );
    game.order(BLUE, "wheel Camp E", "3");
    assert!(!preview(&game, "shoot Archers at Levy").is_needed());
}

#[test]
fn a_charge_carries_the_risk_of_a_fatal_answer() {
    let risk = |damage: u8| {
        let game = game(&format!(
            "Blue Medieval Levy: R20 N {damage}; Red Medieval Levy: R14 S 13"
        ));
        let view = game.view_of(BLUE);
        let order = game.rules.parse(&view, "charge Levy at Levy").unwrap();
        game.rules.odds(&view, &order).unwrap().risk.to_string()
    };
    // The target outlives only a 1, and then needs a 4 or more.
    assert_eq!([risk(11), risk(8)], ["1/12", "0"]);
}

#[test]
fn no_answer_tells_of_a_deployment() {
    let [one, two] = ["place Rangers at C6", "deploy random"].map(|secret| {
        let mut game = start(&sandtable_suite::scenario("barrow"), &Options::default());
        game.attempt(BLUE, "deploy line").unwrap();
        game.attempt(RED, secret).unwrap();
        let (rules, cells) = (game.rules, Vec::from_iter(game.rules.field.grid.points()));
        [Viewer::at(BLUE), Viewer::Spectator, Viewer::Umpire].map(|viewer| {
            let view = game.view(viewer);
            let answers = rules.pieces(&view).into_iter().map(|piece| {
                let card = rules.details(&view, &piece.tag);
                (card, rules.threats(&view, &piece.tag, &cells), piece)
            });
            answers.collect::<Vec<_>>()
        })
    });
    assert_eq!(one[..2], two[..2]);
    assert_ne!(one[2], two[2]);
}
