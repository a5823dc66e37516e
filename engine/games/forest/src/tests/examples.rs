//! Ten worked examples, on one wood.

use sandtable_core::{Point, Ruleset, Side, Verdict};

use super::*;
use crate::rules::wood::Edge;

#[test]
fn a_joker_brings_the_troll() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", "8C 9D QS KH");
    assert_eq!(game.state.wood.neighbours(tile(7)), [15, 18, 5].map(tile));

    game.order(ARAGORN, "done", "4S joker 1 #1 2D");
    game.expect("Troll, drawn to tile 7: 18C → 18W → 7E.")
        .expect("Troll, rushing: 7E → 7C.");
    assert_eq!(game.state[ARAGORN].secrets.hand, cards(FULL));
    assert_eq!(game.mark("Troll"), None);
}

#[test]
fn a_thicket_costs_a_step() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7N", FULL).stray("Frodo", "6C");
    game.order(ARAGORN, "go north", "")
        .expect("from 7N to 15S")
        .expect("pays 2♦.");
    game.order(ARAGORN, "go 15E", "").expect("pays 4♠ 8♣.");
    game.order(ARAGORN, "track frodo", "")
        .expect("Frodo is north-west of tile 15");
    game.order(ARAGORN, "done", "3D 5D 6D 5");

    assert!(game.labels(ARAGORN, "").contains("East, into the trees"));
    game.order(ARAGORN, "go east", "").expect("is a thicket");
    let party = &game.state[ARAGORN];
    assert_eq!(
        (
            game.place("Aragorn").as_str(),
            party.go.steps,
            party.secrets.hand.len()
        ),
        ("15E", 2, 5)
    );
    assert_eq!(
        party.secrets.notes.fragments(&[]),
        [[(tile(7), Point::new(0, 1)), (tile(15), Point::new(0, 0))]]
    );
    assert_eq!(
        party.secrets.notes.edge(tile(15), Dir::E),
        Some(Edge::Thicket)
    );
    assert!(!game.labels(ARAGORN, "").contains("East"));
    assert!(game.plan(ARAGORN, "go east").is_ok());
}

#[test]
fn the_toll() {
    let rules = fellowship(&[]);
    let held_by = |uruks| {
        let mut game = empty(&rules);
        game.party(BOROMIR, "8C", "3D 5C 6H 9S JC KD")
            .lead(BOROMIR, "Pippin")
            .band("Uruks", uruks, "8C");
        game
    };
    let mut game = held_by(2);
    assert!(
        game.labels(BOROMIR, "")
            .contains("East, into the trees · 4 cards with toll")
    );
    game.order(BOROMIR, "go east", "");
    assert_eq!(game.state[BOROMIR].secrets.hand, cards("JC KD"));
    assert_eq!(game.place("Pippin"), "15W");
    assert_eq!(game.refusal(BOROMIR, "go centre").clause, Some("FO-17"));
    assert_eq!(held_by(4).refusal(BOROMIR, "go east").clause, Some("FO-20"));
}

#[test]
fn without_the_toll_a_step_costs_one_card_whoever_is_there() {
    let by_file = scenario("fellowship").replace("size = 5", "toll = false\nsize = 5");
    for rules in [
        fellowship(&[("toll", false)]),
        load(&by_file, &options(3, &[])),
    ] {
        let mut game = empty(&rules);
        game.party(BOROMIR, "8C", "3D 6H KD").band("Uruks", 4, "8C");
        let view = game.view_of(BOROMIR);
        let card = sandtable_core::Questions::details(&rules, &view, "1Ur").unwrap();
        let shown = format!("{:?} {:?}", rules.menu(&view, "").unwrap(), card.lines);
        assert!(!shown.contains("toll"), "{shown}");

        game.order(BOROMIR, "go east", "");
        assert_eq!(game.state[BOROMIR].secrets.hand, cards("KD"));
        assert_eq!(game.place("Boromir"), "15W");
    }
}

#[test]
fn close_combat() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "11C", "5H QD 2C")
        .band("Uruks", 4, "11C");
    game.order(LEGOLAS, "attack uruks with gimli", "8S")
        .order(LEGOLAS, "play QD", "");
    game.expect("Q♦ + 2 = 14 against 8♠ + 2 = 10. 2 Uruks slain.");

    game.order(LEGOLAS, "attack uruks with gimli", "9H");
    assert_eq!(game.refusal(LEGOLAS, "give up").clause, Some("FO-34"));
    assert_eq!(game.refusal(LEGOLAS, "play 2C").clause, Some("FO-30"));
    game.order(LEGOLAS, "play", "")
        .expect("5♥ + 2 = 7 against 9♥ + 2 = 11. A miss.");

    assert_eq!(
        game.refusal(LEGOLAS, "attack uruks with gimli").clause,
        Some("FO-34")
    );
    game.order(LEGOLAS, "attack uruks", "3C")
        .order(LEGOLAS, "play", "4D");
    game.expect("Legolas strikes at Uruks 1: 4♦ + 1 = 5 (a fate card) against 3♣ + 2 = 5. A miss.");
    assert_eq!(game.refusal(LEGOLAS, "attack uruks").clause, Some("FO-34"));
    assert_eq!(game.the_band("Uruks 1").size, 2);
}

#[test]
fn a_shot() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "25W", "8H 9D")
        .band("Goblins", 5, "25E");
    game.order(LEGOLAS, "shoot goblins", "10C")
        .order(LEGOLAS, "play", "");
    game.expect("9♦ + 3 = 12 against 10♣ − 1 + 2 = 11. 1 Goblin slain.");
}

#[test]
fn the_ring() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "18C", "6C 10S 2H")
        .lead(ARAGORN, "Frodo")
        .band("Uruks", 3, "18C")
        .at_dusk();
    assert_eq!(game.state.wood.neighbours(tile(18)), [4, 10, 7].map(tile));

    game.order(ARAGORN, "done", "5D JH #0 #2 7S 9H");
    game.expect("5♦ + 3 = 8 against 6♣ + 2 = 8. Aragorn holds.");
    game.expect("J♥ + 3 = 14 against 10♠ + 2 = 12. Frodo takes 1 wound.");
    game.expect("7♠ + 3 = 10 against 9♥ + 2 = 11 (a fate card). Aragorn holds.");
    assert_eq!([game.place("Frodo"), game.place("Nazgûl")], ["4C", "7C"]);
    assert_eq!(
        (game.figure("Frodo").standing, game.mark("Nazgûl")),
        (Standing::Stray, Some(18))
    );
}

#[test]
fn a_capture() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "16C", FULL)
        .stray("Merry", "19C")
        .band("Uruks", 4, "8S")
        .state
        .turn = 4;
    game.order(ARAGORN, "done", "3")
        .expect("19C → 19S → 8N")
        .expect("rushing: 8S → 8C → 8N");
    game.order(ARAGORN, "done", "4H 7C 10D QC 6S 2H")
        .expect("Merry is seized");
    for place in ["8C", "8W", "21E"] {
        assert_eq!(game.place("Merry"), place);
        game.order(ARAGORN, "done", "");
    }
    assert_eq!(
        (game.state.turn, game.figure("Merry").standing),
        (9, Standing::Lost)
    );
    assert!(game.state.layout.bands.is_empty());
}

#[test]
fn convincing() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(BOROMIR, "15S", FULL)
        .party(ARAGORN, "24N", "2C 3C 4C 5C JD QC")
        .stray("Frodo", "15C");
    game.order(ARAGORN, "done", "")
        .order(BOROMIR, "done", "")
        .expect("Frodo, fleeing: 15C → 15W → 8E → 8C.");
    game.order(ARAGORN, "go north", "")
        .order(ARAGORN, "go centre", "")
        .order(ARAGORN, "convince Frodo", "9S");

    let mut other = game.clone();
    other
        .order(ARAGORN, "play JD", "")
        .expect("J♦ against 9♠ + 2 = 11. Frodo will not come.");
    assert_eq!(
        other.refusal(ARAGORN, "convince Frodo").clause,
        Some("FO-40")
    );
    game.order(ARAGORN, "play", "")
        .expect("Q♣ against 9♠ + 2 = 11. Frodo comes along.");
    assert_eq!(game.figure("Frodo").standing, Standing::With(ARAGORN));
}

#[test]
fn the_horn() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(BOROMIR, "15C", FULL)
        .party(ARAGORN, "17C", FULL)
        .stray("Sam", "6C")
        .stray("Frodo", "8C");
    game.band("Uruks", 4, "4C").band("Goblins", 5, "14C");
    game.order(BOROMIR, "horn", "")
        .expect("For Aragorn: Boromir's signal is south-west of tile 17.");
    assert_eq!(
        ["Sam", "Uruks 1", "Frodo", "Goblins 1"].map(|name| game.mark(name)),
        [Some(15), Some(15), None, None]
    );

    game.order(BOROMIR, "done", "")
        .order(ARAGORN, "done", "5 1")
        .expect("4C → 4S → 18N");
}

#[test]
fn victory() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "12W", "2C 3H")
        .lead(ARAGORN, "Frodo")
        .lead(ARAGORN, "Sam")
        .band("Goblins", 1, "12C");
    let merry = game.who("Merry");
    game.state.layout[merry].standing = Standing::Aboard;

    game.order(ARAGORN, "go centre", "")
        .order(ARAGORN, "attack goblins", "6D");
    assert_eq!(rules.outcome(&game.state), None);
    game.order(ARAGORN, "play 3H", "")
        .expect("3♥ + 3 = 6 against 6♦ − 1 = 5")
        .expect("Frodo and Sam are safely aboard");
    assert_eq!(
        rules.outcome(&game.state).unwrap().verdict,
        Verdict::Won(Side(0))
    );
}

#[test]
fn a_card_is_luck_when_it_is_dealt_and_not_when_it_is_chosen() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", "8C 9D QS KH");
    game.order(ARAGORN, "done", "4S joker 1 #1 2D")
        .favoured("4S high for seat 0, Joker high for seat 0, 1 for nobody, 2D high for seat 0");
    assert_eq!(
        game.favours(sandtable_core::Viewer::at(BOROMIR)),
        "1 for nobody"
    );

    let mut game = empty(&rules);
    game.party(BOROMIR, "8C", "3D 5C 6H 9S JC KD")
        .band("Uruks", 2, "8C");
    game.order(BOROMIR, "attack Uruks", "7S")
        .favoured("7S high for the foe");
    game.order(BOROMIR, "play KD", "").favoured("");
}
