//! Cards, threats, hindrances, previews, and the buttons that keep an assault going.

use sandtable_core::{Action, Questions, Rng, Viewer, questions::Preview};
use sandtable_opponent::Opponent;

use super::*;
use crate::rules::{
    fortress::Kind,
    order::{Declaration, Order},
    unit::Activity,
};

fn preview(game: &Game, order: &str) -> Preview {
    let view = game.view_of(ATT);
    (game.rules).preview(&view, &game.rules.parse(&view, order).unwrap())
}

fn labels(game: &Game, seat: Seat) -> Vec<String> {
    let choices = game.rules.menu(&game.view_of(seat), "").unwrap().choices;
    choices.into_iter().map(|choice| choice.label).collect()
}

#[test]
fn a_card_says_what_each_rating_does() {
    let game = attacking("1 Mob H4 ladder, 22 Archers H5 cover 5");
    let card = game.rules.details(&game.view_of(ATT), "22").unwrap();
    assert_eq!(
        card.lines,
        [
            "5 of 12 models left, in the wall at H5.",
            "In Full Cover: no missile can hit them, and they use none.",
            "They move 3 cells.",
            "In melee they hit on a 5+. They shrug off a hit on a 6+.",
            "Their bows reach 6 cells and hit on a 4+, at −1 after moving. Half the hits count.",
            "From a wall or tower they drop rocks on anyone beneath, which hit on a 4+ and are saved at −2.",
            "When beaten or badly shot up, they flee unless two dice make 7, plus what they lost a melee by.",
        ]
    );
    assert!(card.strikes.contains(&cell("H1")) && !card.strikes.contains(&cell("A1")));
    assert!(card.sees.contains(&cell("A1")) && !card.sees.contains(&cell("D5")));
}

/// Whether the enemy has a move after which it could shoot at a unit there, or declare against it.
fn can_be_attacked(game: &Game, id: u8, at: Point) -> bool {
    let (rules, mut game, unit) = (game.rules, game.clone(), game.unit(id));
    let enemy = unit.side.enemy();
    let moved = Unit {
        stance: Stance::Up,
        ..game.position().at_rest(&unit, at)
    };
    let board = &mut game.state.board;
    (board[unit.id], board.stage) = (moved, Stage::Turn(enemy));
    (board.units.iter_mut()).for_each(|unit| unit.turn = Activity::Fresh);

    let (position, view) = (game.position(), game.view_of(enemy.seat()));
    let is_masonry = rules.fortress.kinds[at] != Kind::Gate;
    let commands = (position.board.awaiting(enemy)).flat_map(|foe| {
        let ranked = [false, true].map(|discard| position.ranked(foe, discard));
        ranked.into_iter().flatten()
    });
    let mut accepted = commands.filter(|(_, it)| rules.check(&view, &Order::Command(*it)).is_ok());
    accepted.any(|(_, command)| match command.declare {
        Some(Declaration::Batter { at: cell }) => cell == at && is_masonry,
        Some(Declaration::Assault { at: cell, .. }) => cell == at,
        None => position
            .missile(&position.after(&command), &moved)
            .is_some(),
    })
}

#[test]
fn a_threat_is_an_order_that_the_enemy_could_give() {
    let (mut game, mut rng, mut counts) = (Table::seeded(&*CASTLE, 3), Rng::new(3), [0, 0]);
    while let Some(seat) = game
        .any_due(&mut rng)
        .filter(|_| game.state.board.round < 6)
    {
        let (view, rules) = (game.view_of(seat), game.rules);
        let order = rules.greedy(&view, &mut rng);
        if let (Order::Command(command), Stage::Turn(_)) = (&order, view.board.stage) {
            let unit = &view.board[command.unit];
            let cells = game.position().destinations(unit).split_off(1);
            let threats = rules.threats(&view, &rules.tag(unit), &cells);
            for at in cells.into_iter().step_by(3) {
                let is_marked = threats.iter().any(|threat| threat.cells.contains(&at));
                assert_eq!(is_marked, can_be_attacked(&game, unit.id.0, at), "{at}");
                counts[usize::from(is_marked)] += 1;
            }
        }
        game.give(seat, &order).unwrap();
    }
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}

#[test]
fn a_missing_attack_is_explained() {
    let game =
        attacking("1 Mob F3 ladder, 2 Mob A1 ram, 5 Archers H2, 21 Guards F5, 22 Archers H5 cover");
    let said = |tag| game.rules.hindrances(&game.view_of(ATT), tag);
    assert_eq!(
        said("1"),
        ["No assault on Guards 21: no ladder reaches that high, so take the wall beside it."]
    );
    assert_eq!(
        said("2"),
        ["No battering: they cannot reach a gate or wall this turn."]
    );
    assert_eq!(
        said("5"),
        ["No assault on Archers 22: it takes a ladder or siege tower to climb a wall."]
    );

    let game = attacking("5 Archers J1, 22 Archers H5 cover");
    assert_eq!(
        game.rules.hindrances(&game.view_of(ATT), "5"),
        ["No shot from here: Archers 22 are in Full Cover."]
    );
}

#[test]
fn an_order_is_previewed_only_if_it_costs_gear() {
    let mut game = attacking("1 Mob D3 ladder, 2 Mob A1, 23 Spearmen D5");
    let shown = preview(&game, "assault 1 D5");
    assert_eq!(shown.parts[0].path, [cell("D3"), cell("D4")]);
    assert_eq!(shown.parts[0].target.as_deref(), Some("23"));
    assert!(!shown.is_needed() && !preview(&game, "end").is_needed());

    game.wear("C5", 0);
    game.state.board[UnitId(1)].at = cell("C3");
    assert_eq!(
        preview(&game, "move 1 C5").warnings,
        ["Mob 1 lose their ladder for good: no gear goes within the walls."]
    );
}

#[test]
fn an_assault_is_renewed_with_one_tap_and_not_dropped_unawares() {
    let game = attacking("1 Mob D4 ladder placed, 2 Mob F4 ram, 3 Mob A1, 23 Spearmen D5");
    let view = game.view_of(ATT);
    let menu = game.rules.menu(&view, "").unwrap();
    assert!(
        menu.prompt
            .starts_with("Mob 1 and Mob 2 are at the wall, and must be told")
    );
    assert_eq!(
        labels(&game, ATT)[..2],
        ["Mob 1: assault D5", "Mob 2: batter F5"]
    );
    for (choice, order) in menu.choices.iter().zip(["assault 1 D5", "batter 2 F5"]) {
        let order = game.rules.parse(&view, order).unwrap();
        assert_eq!(choice.action, Action::Order(order));
    }
    assert_eq!(
        preview(&game, "end").warnings,
        ["Mob 1 and Mob 2 have no order, and will not attack this turn."]
    );
}

#[test]
fn set_up_asks_only_for_what_has_a_button() {
    let fixed = Table::seeded(&*STOCKADE, 0);
    let prompt = STOCKADE.menu(&fixed.view_of(DEF), "").unwrap().prompt;
    assert!(prompt.starts_with("Your units' places are fixed here."));
    assert!(labels(&fixed, DEF).contains(&"Archers 22: stand up".to_owned()));
    assert!(labels(&picked("Escalade", "Watch"), DEF).contains(&"Arrange Archers 24".to_owned()));
}

#[test]
fn no_answer_tells_of_the_rally_point_or_a_preferred_target() {
    let secrets = [("F8", "target 22 at 1"), ("B5", "target 22 at 2")];
    let [one, two] = secrets.map(|(rally, aim)| {
        let mut game = attacking("1 Mob G3, 2 Mob H3, 21 Guards F6 routed, 22 Archers H5");
        game.state.secrets[DEFENDER].rally = Some(cell(rally));
        game.attempt(DEF, aim).unwrap();
        let (rules, cells) = (game.rules, ["G4", "H2", "K1"].map(cell));
        [Viewer::at(ATT), Viewer::Spectator].map(|viewer| {
            let view = game.view(viewer);
            ["1", "2", "21", "22"].map(|tag| {
                let card = rules.details(&view, tag).unwrap();
                (
                    card,
                    rules.threats(&view, tag, &cells),
                    rules.hindrances(&view, tag),
                )
            })
        })
    });
    assert_eq!(one, two);
}
