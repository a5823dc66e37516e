//! FO-61: sharing notes, and what that must not tell.

use sandtable_core::{Seats, Viewer};
use sandtable_suite::Twins;

use super::*;
use crate::rules::{order::Order, wood::Edge};

/// Aragorn has tracked Frodo and walked from tile 4 to 12. Legolas is two tiles from there, and
/// Boromir is far away.
fn explored(rules: &Forest) -> Game<'_> {
    let mut game = empty(rules);
    game.party(ARAGORN, "4C", FULL)
        .party(LEGOLAS, "18C", FULL)
        .party(BOROMIR, "14C", FULL)
        .stray("Frodo", "6C");
    game.order(ARAGORN, "track frodo", "")
        .order(ARAGORN, "go east", "");
    game
}

fn has_the_link(game: &Game, seat: Seat) -> bool {
    game.state[seat].secrets.notes.edge(tile(4), Dir::E) == Some(Edge::Open(tile(12)))
}

#[test]
fn sharing_gives_the_others_edges_and_bearings_and_costs_nothing() {
    let rules = fellowship(&[]);
    let mut game = explored(&rules);
    assert!(game.labels(ARAGORN, "").contains("Share my notes"));
    let before = game.state[ARAGORN].clone();
    game.order(ARAGORN, "share", "");
    assert_eq!(
        game.told(Viewer::at(BOROMIR)),
        "For Boromir, from Aragorn: 1 edge for the map; Frodo is north-west of tile 4 (turn 1)."
    );
    assert!(has_the_link(&game, LEGOLAS) && has_the_link(&game, BOROMIR));
    let prompt = rules.menu(&game.view_of(BOROMIR), "").unwrap().prompt;
    assert!(
        prompt.contains("Shared with you: Frodo is north-west of tile 4"),
        "{prompt}"
    );
    let after = &game.state[ARAGORN];
    assert_eq!(
        (after.go, after.secrets.hand),
        (before.go, before.secrets.hand)
    );
}

#[test]
fn it_is_offered_again_when_there_is_news_and_even_after_done() {
    let rules = fellowship(&[]);
    let mut game = explored(&rules);
    game.order(ARAGORN, "share", "");
    assert!(!game.labels(ARAGORN, "").contains("Share"));
    assert_eq!(game.refusal(ARAGORN, "share").clause, Some("FO-61"));

    game.order(ARAGORN, "call", "").order(ARAGORN, "done", "");
    assert!(
        !game.labels(ARAGORN, "").contains("Share"),
        "nobody answered"
    );
    game.order(BOROMIR, "horn", "");
    assert!(game.labels(ARAGORN, "").contains("Share"));

    // Boromir passes on only what he was given, which is news to nobody.
    game.order(BOROMIR, "share", "");
    assert_eq!(
        game.told(Viewer::at(ARAGORN)) + &game.told(Viewer::at(LEGOLAS)),
        ""
    );
}

#[test]
fn a_player_shares_all_their_parties_notes_unless_they_have_every_party_or_no_notes() {
    let rules = fellowship(&[]);
    let mut game = explored(&rules);
    let plan = |game: &Game, held: Seats| {
        let viewer = Viewer::Player {
            seat: LEGOLAS,
            held,
        };
        rules.check(&rules.view(&game.state, viewer), &Order::Share)
    };
    assert!(plan(&game, rules.seats().collect()).is_err());
    let plan = plan(&game, [ARAGORN, LEGOLAS].into_iter().collect()).unwrap();
    let mut luck = sandtable_core::Rng::new(0);
    rules.apply(
        &mut game.state,
        plan,
        &mut sandtable_core::Step::new(&mut luck),
    );
    assert!(has_the_link(&game, BOROMIR));

    let rules = fellowship(&[("notes", false)]);
    assert_eq!(
        explored(&rules).refusal(ARAGORN, "share").clause,
        Some("FO-61")
    );
}

#[test]
fn in_the_dark_it_carries_two_tiles() {
    let rules = fellowship(&[("dark", true)]);
    let mut game = explored(&rules);
    game.order(ARAGORN, "share", "");
    assert!(has_the_link(&game, LEGOLAS) && !has_the_link(&game, BOROMIR));

    let mut twins = Twins {
        games: [explored(&rules), game],
        blind: vec![Viewer::at(BOROMIR), Viewer::Spectator],
    };
    twins.games[0].forget_step();
    twins.assert_alike();
}

#[test]
fn the_sender_and_the_channel_learn_neither_who_heard_nor_what_they_knew() {
    for dark in [false, true] {
        let rules = fellowship(&[("dark", dark)]);
        let mut games = [explored(&rules), explored(&rules)];
        let known = games[0].state[ARAGORN].secrets.notes.clone();
        games[1].state[BOROMIR].secrets.notes = known;
        if dark {
            games[1].party(LEGOLAS, "13C", FULL);
        }
        for game in &mut games {
            game.order(ARAGORN, "share", "");
        }
        assert_eq!(games[0].told(Viewer::Spectator), "");
        let blind = vec![Viewer::at(ARAGORN), Viewer::Spectator];
        Twins { games, blind }.assert_alike();
    }
}
