//! Typed orders, deployment, undo, menus and an umpire's rulings.

use sandtable_core::{Action, Options, Rng, Ruleset, Ruling, Side, Verdict};
use sandtable_suite::scenario;

use super::{BLUE, Game, Inspect, RED, game, shipped, start};
use crate::rules::board::Place;

#[test]
fn orders_are_read_forgivingly() {
    let game = shipped("millbridge");
    let view = game.view_of(BLUE);
    for (typed, printed) in [
        (
            "MOVE men at arms j 17 north-east",
            "move Men-at-Arms to J17 face NE",
        ),
        ("ch lev inf2", "charge Levy at Infantry 2"),
        ("charge L I2 to R16", "charge Levy at Infantry 2 to R16"),
        ("cast caster at red caster.", "shoot Caster at Caster"),
        ("move levy toward tyrant", "advance Levy on Tyrant"),
        (
            "advance levy and rangers to J17",
            "move Levy and Rangers toward J17",
        ),
        ("face levy sw", "wheel Levy face SW"),
        ("rally general", "rally General on General"),
        ("end turn", "end"),
        ("Levy charge 2In", "charge Levy at Infantry 2"),
        ("wheel all NE", "wheel all face NE"),
        ("enter general J34", "enter General at J34"),
        ("pick none", "pick none"),
        ("random", "deploy random"),
        ("listed", "deploy line"),
    ] {
        let order = game.rules.parse(&view, typed).unwrap();
        assert_eq!(game.rules.print(&view, &order), printed);
    }
}

#[test]
fn done_ends_a_deployment_or_a_turn() {
    let deploying = start(&scenario("barrow"), &Options::default());
    for (game, meant) in [(deploying, "ready"), (shipped("barrow"), "end")] {
        let parse = |text| game.rules.parse(&game.view_of(RED), text).unwrap();
        assert_eq!(parse("done"), parse(meant));
    }
}

#[test]
fn bad_orders_say_what_to_try() {
    let game = shipped("barrow");
    for (typed, advice) in [
        ("", "Name an order"),
        ("mvoe Hero to R10", "Did you mean move?"),
        ("move Dragon to R10", "not one of your units"),
        ("move Hero to ZZ99", "off the board"),
        ("move Hero", "Add a place"),
        ("wheel Hero up", "not a direction"),
        ("charge Hero at Warband", "Warband 1 or Warband 2"),
        ("move Hero and Hero to R10", "only once"),
        ("shoot Hero at Hero", "nothing to shoot with"),
        ("shoot all at Hero", "Name one to see why"),
        ("charge Hero at Hero to R16", "die comes first"),
        ("pick Hero", "No General"),
        ("stay", "Say end"),
        ("ready", "Deployment is over"),
        ("end it all", "makes sense up to"),
    ] {
        let refusal = game.refusal(RED, typed);
        assert!(refusal.reason.contains(advice), "{typed}: {refusal}");
    }
    assert!(game.refusal(BLUE, "end").reason.contains("Red's turn"));
}

#[test]
fn no_jumble_of_words_panics() {
    let words = "move charge roll enter place pick heal strike turn wheel all and to at face Levy Hero \
                 Tyrant General A1 AJ36 J34 N 7 é ! unit spot 0 3 255";
    let words: Vec<&str> = words.split(' ').collect();
    let (mut game, mut rng) = (shipped("millbridge"), Rng::new(1));
    for length in (1..6).cycle().take(1500) {
        let text: Vec<&str> = (0..length).map(|_| *rng.pick(&words).unwrap()).collect();
        let (seat, before) = (game.any_due(&mut rng).unwrap(), game.state.clone());
        game.rules.menu(&game.view_of(seat), &text.join(" "));
        if game.attempt(seat, &text.join(" ")).is_err() {
            assert_eq!(game.state, before);
        }
    }
}

#[test]
fn deployment_keeps_to_the_zone_and_the_plain_line_starts_at_h() {
    let mut game = start(&scenario("millbridge"), &Options::default());
    game.order(BLUE, "place Levy at J22 face E", "");
    for (order, clause) in [
        ("place Rangers at J20", "BA-99"),
        ("place Rangers at L23", "BA-29"),
        ("place General at P30", "BA-39"),
        ("move Levy to J25", "BA-99"),
    ] {
        assert_eq!(game.barred(order), clause);
    }
    game.attempt(BLUE, "ready").unwrap();
    assert_eq!(game.barred("deploy line"), "BA-99");

    game.order(RED, "deploy line", "").order(RED, "ready", "2");
    assert_eq!(game.stands("Blue Levy"), "J22 E");
    assert_eq!(game.stands("Red General"), "H3 S");
    assert_eq!(game.stands("Red Tyrant"), "AF3 S");
}

#[test]
fn only_an_order_that_rolls_nothing_can_be_undone() {
    let undoable = |game: &Game, text| {
        game.rules
            .undoable(&game.view_of(BLUE), &game.plan(BLUE, text).unwrap())
    };
    let mut rolled = game("Blue Medieval Levy: R20 N");
    assert!(!undoable(&rolled, "move Levy to R16"));
    assert!(undoable(
        rolled.order(BLUE, "roll Levy", "3"),
        "move Levy to R16"
    ));

    let mut fixed = game("-variable_move; -activation; Blue Medieval Levy: R20 N");
    assert!(undoable(&fixed, "move Levy to R16"));
    assert!(!undoable(
        fixed.order(BLUE, "wheel Camp E", ""),
        "move Levy to R16"
    ));
}

#[test]
fn a_unit_is_offered_moves_by_intent() {
    let game = game("W X20-AB26; Blue Ancient Archers: R24 N; Red Medieval Levy: R13 E");
    let view = game.view_of(BLUE);
    let Action::Draft(draft) = game.rules.menu(&view, "").unwrap().choices.remove(0).action else {
        panic!("a unit's button opens its page");
    };
    let choices = game.rules.menu(&view, &draft).unwrap().choices;
    let labels: Vec<&str> = choices.iter().map(|choice| choice.label.as_str()).collect();
    for label in [
        "Shoot Levy",
        "Charge Levy (flank)",
        "Advance on Levy",
        "Into the woods, X24",
        "Fall back, R30",
        "Wheel on the spot…",
    ] {
        assert!(labels.contains(&label), "{label} is not in {labels:?}");
    }
}

#[test]
fn an_umpire_moves_adds_wounds_and_removes() {
    let text = str::to_owned;
    let mut game = game("Blue Medieval Knights: R24 N; Red Ancient Archers: R12 S");
    game.order(BLUE, "roll Knights", "3");
    game.rule(&Ruling::Move {
        piece: text("archers"),
        to: text("R20 E"),
    })
    .unwrap();
    assert_eq!(
        (
            game.stands("Red Archers").as_str(),
            game.state.board.pending
        ),
        ("R20 E", None)
    );

    game.rule(&Ruling::Add {
        piece: text("knights"),
        at: text("AB30"),
    })
    .unwrap();
    assert_eq!(game.stands("Blue Knights 2"), "AB30 N");
    for (amount, damage, place) in [
        (4, 4, Place::Table),
        (-9, 0, Place::Table),
        (15, 15, Place::Lost),
    ] {
        game.rule(&Ruling::Wound {
            piece: text("archers"),
            amount,
        })
        .unwrap();
        assert_eq!(
            (
                game.unit("Red Archers").damage,
                game.unit("Red Archers").place
            ),
            (damage, place)
        );
    }
    game.rule(&Ruling::Add {
        piece: text("archers"),
        at: text("J10"),
    })
    .unwrap();
    assert_eq!(
        (
            game.unit("Red Archers").damage,
            game.unit("Red Archers").place
        ),
        (0, Place::Table)
    );

    for (ruling, reason) in [
        (
            Ruling::Move {
                piece: text("archers"),
                to: text("R22"),
            },
            "in the way",
        ),
        (
            Ruling::Move {
                piece: text("archers"),
                to: text("A1"),
            },
            "too near the edge",
        ),
        (
            Ruling::Remove {
                piece: text("camp"),
            },
            "Say which",
        ),
        (
            Ruling::Hide {
                piece: text("archers"),
            },
            "Nothing is hidden",
        ),
        (
            Ruling::Reveal {
                piece: text("archers"),
            },
            "Nothing is hidden",
        ),
        (
            Ruling::Give {
                seat: text("Red"),
                card: text("9S"),
            },
            "no cards",
        ),
        (
            Ruling::Take {
                seat: text("Red"),
                card: text("9S"),
            },
            "no cards",
        ),
    ] {
        assert!(
            game.rule(&ruling).unwrap_err().reason.contains(reason),
            "{ruling}"
        );
    }

    let mut escort = shipped("witch");
    escort
        .rule(&Ruling::Remove {
            piece: text("witch"),
        })
        .unwrap();
    assert_eq!(
        escort.rules.outcome(&escort.state).unwrap().verdict,
        Verdict::Won(Side(1))
    );
}

#[test]
fn a_charge_that_no_die_could_make_is_refused() {
    let blue = "Blue Medieval Levy: R20 N";
    for (red, reason) in [
        (
            "Red Medieval Knights: R12 S; Red Medieval Archers: V16 S; Red Medieval Levy: N16 S",
            "a charge may touch only its target",
        ),
        ("Red Medieval Knights: R4 S", "Knights is out of reach"),
        ("Red Medieval Knights: R27 N", "Knights is behind it"),
    ] {
        let game = game(&format!("{blue}; {red}"));
        let refusal = game.refusal(BLUE, "charge Levy at Knights");
        assert!(refusal.reason.contains(reason), "{refusal}");
        assert_eq!(game.barred("charge all at Knights"), "BA-113");
    }

    // One that a better die would have made is still a gamble.
    game(&format!("{blue}; Red Medieval Knights: R9 S"))
        .order(BLUE, "charge Levy at Knights", "1")
        .expect("could not reach");
}
