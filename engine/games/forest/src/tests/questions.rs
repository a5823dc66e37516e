//! The main picture, cards, dangers, hindrances and previews.

use sandtable_core::{
    Point, Questions, Viewer,
    scene::{At, Mark},
};

use super::*;
use crate::rules::{duel::Contest, event::Event, wood::Edge};

fn card(game: &Game, seat: Seat, tag: &str) -> String {
    let details = game.rules.details(&game.view_of(seat), tag);
    details.expect("it is in play").lines.join("\n")
}

fn point_of(game: &Game, seat: Seat, spot: &str) -> Point {
    let places = game.rules.places(&game.view_of(seat));
    places.point(game.spot(spot)).expect("it is on the map")
}

#[test]
fn the_notes_are_the_main_picture_and_take_the_news() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "15C", FULL).party(BOROMIR, "1C", FULL);
    game.order(ARAGORN, "go west", "")
        .order(ARAGORN, "go centre", "");
    let mut scene = rules.scene(&game.view_of(ARAGORN));
    assert!(scene.boards[0].caption.starts_with("Your notes"));

    let [side, centre] = ["8E", "8C"].map(|spot| point_of(&game, ARAGORN, spot));
    assert_eq!(point_of(&game, ARAGORN, "15C"), centre.offset(3, 0));
    scene.add_news(&game.reports(Viewer::at(ARAGORN))[0].marks);
    let Some(Mark::Move { path, .. }) = scene.boards[0].marks.last() else {
        panic!("the walk is not drawn");
    };
    assert_eq!(path, &[At::from(side), centre.into()]);

    for (rules, viewer) in [
        (fellowship(&[("notes", false)]), Viewer::at(ARAGORN)),
        (rules.clone(), Viewer::Spectator),
    ] {
        let scene = rules.scene(&empty(&rules).view(viewer));
        assert!(scene.boards[0].caption.starts_with("The table"));
    }
}

#[test]
fn the_cover_shows_nothing_that_a_game_draws_by_luck() {
    let board = &fellowship(&[]).cover().unwrap().boards[0];
    assert_eq!((board.counters.len(), board.marks.len()), (0, 25));
    assert!(
        board
            .marks
            .iter()
            .all(|mark| matches!(mark, Mark::Label { .. }))
    );
}

#[test]
fn cards_say_what_each_rating_means() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "15C", FULL)
        .stray("Frodo", "15N")
        .band("Uruks", 3, "15E");
    assert_eq!(
        card(&game, LEGOLAS, "1Ur"),
        "3 Uruks at 15E. One wound removes a figure.
Hunts anyone. Each figure in reach attacks once, when every party is done.
Leaving its spot costs a toll of 3 black cards, one for each figure, as well as the step.
It drags its captives to the Isengard Road, where they are lost.
Fight +3: added to the card that it draws in a strike on its own spot.
Guard +2: added to the card that it draws in defence.
One turn in three, its wandering is toward Frodo, Sam, Merry or Pippin."
    );
    let frodo = card(&game, LEGOLAS, "Fr");
    for words in [
        "Astray at 15N.",
        "Will +2: added",
        "You cannot win without it.",
        "runs from Boromir",
        "The Ring: when wounded",
    ] {
        assert!(frodo.contains(words), "{frodo}");
    }

    let [legolas, gimli] =
        ["Le", "Gi"].map(|tag| rules.details(&game.view_of(LEGOLAS), tag).unwrap());
    assert_eq!(legolas.strikes.len(), 5);
    assert_eq!(gimli.strikes, [point_of(&game, LEGOLAS, "15C")]);
}

#[test]
fn the_dangers_are_the_attacks_that_follow() {
    let rules = fellowship(&[]);
    for (spot, expected) in [
        ("15N", Some("strike")),
        ("15S", None),
        ("15W", None),
        ("8E", Some("shoot at")),
        ("8C", Some("strike")),
    ] {
        let mut game = empty(&rules);
        game.party(ARAGORN, "15C", FULL).at_dusk();
        // Gollum hunts only Frodo.
        game.band("Uruks", 1, "15N")
            .band("Gollum", 1, "15S")
            .band("Goblins", 1, "8C");
        (game.state[ARAGORN].secrets.notes).record(tile(15), Dir::W, Edge::Open(tile(8)));
        let threats = rules.threats(
            &game.view_of(ARAGORN),
            "Ar",
            &[point_of(&game, ARAGORN, spot)],
        );
        assert_eq!(threats.first().map(|it| it.verb), expected, "{spot}");

        game.party(ARAGORN, spot, FULL)
            .attempt(ARAGORN, "done")
            .unwrap();
        let attack = game.events.iter().find_map(|(_, event)| match event {
            Event::Fought(blow) => Some(blow.contest),
            _ => None,
        });
        let verb = attack.map(|it| match it {
            Contest::Defence(bout) if bout.ranged => "shoot at",
            _ => "strike",
        });
        assert_eq!(verb, expected, "{spot}");
    }
}

#[test]
fn a_missing_option_is_explained() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(BOROMIR, "15C", FULL)
        .stray("Frodo", "15C")
        .band("Uruks", 4, "15N");
    (game.state[BOROMIR].secrets.notes).record(tile(15), Dir::E, Edge::Thicket);
    let why = |game: &Game| rules.hindrances(&game.view_of(BOROMIR), "Bo");
    assert_eq!(
        why(&game),
        [
            "No convincing Frodo: that stray shuns someone in your party",
            "No attack on Uruks 1: Boromir cannot shoot, and is not on that spot",
            "No way east (a thicket)"
        ]
    );
    game.party(BOROMIR, "15N", FULL);
    assert_eq!(
        why(&game),
        [
            "No step: the enemy holds you, and you lack a black card for each of them and one more card for the step"
        ]
    );
}

#[test]
fn a_toll_and_a_fate_card_are_explained_where_they_are_met() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "15N", FULL).band("Uruks", 2, "15C");
    let preview = |game: &Game, order| {
        let view = game.view_of(LEGOLAS);
        rules.preview(&view, &rules.parse(&view, order).unwrap())
    };
    assert!(!preview(&game, "go centre").is_needed());
    let through = preview(&game, "go south side");
    assert_eq!(
        through.parts[0].path,
        ["15N", "15C", "15S"].map(|spot| point_of(&game, LEGOLAS, spot))
    );
    assert_eq!(through.cost, "4 of your 6 cards: 2♦ 4♠ 8♣ 9♦");
    assert_eq!(
        through.warnings,
        [
            "The way leads through the enemy at 15C. Getting past costs a toll of 2 black cards, one for each of them."
        ]
    );

    let prompt = |game: &Game| rules.menu(&game.view_of(LEGOLAS), "").unwrap().prompt;
    game.party(LEGOLAS, "15C", "4S 8C QS");
    assert!(prompt(&game).contains("a toll of 2 black cards, one for each of them"));
    assert!(!preview(&game, "go north").is_needed());
    game.attempt(LEGOLAS, "attack Uruks 1").unwrap();
    assert!(prompt(&game).contains("a fate card: one at random from the umpire's deck"));
}

#[test]
fn bands_that_are_labelled_alike_in_the_dark_have_tags_of_their_own() {
    let rules = fellowship(&[("dark", true)]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "15C", FULL).party(BOROMIR, "1C", FULL);
    game.band("Uruks", 4, "15N").band("Uruks", 4, "1N");
    let view = game.view(Viewer::Player {
        seat: ARAGORN,
        held: [ARAGORN, BOROMIR].into_iter().collect(),
    });
    let bands = rules
        .pieces(&view)
        .into_iter()
        .filter(|it| it.name == "Uruks");
    assert_eq!(bands.map(|it| it.tag).collect::<Vec<_>>(), ["?1", "Ur"]);
}

/// Every answer that a seat can get about anything.
fn answers(game: &Game, seat: Seat) -> String {
    let (rules, view) = (game.rules, game.view_of(seat));
    let cells: Vec<Point> = rules.scene(&view).boards[0].map.grid().points().collect();
    let about = |piece: sandtable_core::Sighting| {
        let (details, tag) = (rules.details(&view, &piece.tag), &piece.tag);
        let (threats, why) = (
            rules.threats(&view, tag, &cells),
            rules.hindrances(&view, tag),
        );
        format!("{piece:?} {details:?} {threats:?} {why:?}")
    };
    let walks =
        ["n", "e", "s", "w"].map(|order| rules.preview(&view, &rules.parse(&view, order).unwrap()));
    let pieces: String = rules.pieces(&view).into_iter().map(about).collect();
    format!("{pieces} {walks:?} {:?}", rules.menu(&view, ""))
}

#[test]
fn no_answer_tells_where_a_tile_or_an_unseen_ward_lies() {
    for is_dark in [false, true] {
        let rules = fellowship(&[("dark", is_dark)]);
        let mut one = empty(&rules);
        one.party(ARAGORN, "15C", FULL).party(BOROMIR, "1C", FULL);
        one.stray("Frodo", "4C")
            .stray("Sam", "15N")
            .band("Goblins", 5, "11S");
        let mut two = one.clone();
        two.state.wood = example_wood(&[(8, 12), (4, 20), (11, 3)]);
        two.state[BOROMIR].secrets.hand = cards("2C 3C 4C 5C 6C 7C");
        if is_dark {
            two.stray("Frodo", "20W").band("Troll", 1, "12C");
        }
        assert_eq!(answers(&one, ARAGORN), answers(&two, ARAGORN));

        for game in [&mut one, &mut two] {
            game.attempt(ARAGORN, "go west").unwrap();
        }
        assert_ne!(answers(&one, ARAGORN), answers(&two, ARAGORN));
    }
}

#[test]
fn every_hero_and_ward_in_the_dark_has_a_card_with_no_place_on_it() {
    let rules = fellowship(&[("dark", true)]);
    let view = Table::seeded(&rules, 1).view(Viewer::Spectator);
    let pieces = rules.pieces(&view);
    assert_eq!(pieces.len(), rules.roster.len());
    for piece in pieces {
        let details = rules.details(&view, &piece.tag).unwrap();
        assert!(piece.at.is_none() && details.moves.is_empty());
        assert!(
            details.lines[0].to_lowercase().contains("out of sight"),
            "{details:?}"
        );
    }
}
