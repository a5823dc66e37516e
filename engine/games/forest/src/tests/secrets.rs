//! Twin games that differ in the true map, a hand or something in the dark.

use sandtable_core::{Rng, Ruleset, Viewer};
use sandtable_suite::Twins;

use super::*;
use crate::rules::{
    event::{Crossing, Event},
    notes::Subject,
    order::Order,
};

fn twins<'r>(
    game: &Game<'r>,
    blind: &[Seat],
    change: impl FnOnce(&mut Game<'r>),
) -> Twins<'r, Forest> {
    let mut other = game.clone();
    change(&mut other);
    let blind = blind
        .iter()
        .map(|&seat| Viewer::at(seat))
        .chain([Viewer::Spectator])
        .collect();
    Twins {
        games: [game.clone(), other],
        blind,
    }
}

/// Gives an order in both games, which must still look alike.
#[track_caller]
fn both(twins: &mut Twins<Forest>, seat: Seat, text: &str) {
    for game in &mut twins.games {
        game.attempt(seat, text).unwrap();
    }
    twins.assert_alike();
}

fn opening(rules: &Forest, seed: u64) -> Game<'_> {
    let mut game = empty(rules);
    game.party(ARAGORN, "4C", FULL)
        .party(LEGOLAS, "18C", FULL)
        .party(BOROMIR, "25C", FULL);
    game.stray("Frodo", "24C")
        .stray("Sam", "11C")
        .stray("Merry", "4N")
        .stray("Pippin", "23C")
        .band("Goblins", 2, "25N");
    let mut seeded = Table::seeded(rules, seed);
    seeded.state = game.state;
    seeded.forget_step();
    seeded
}

#[test]
fn the_true_map_shows_only_through_the_tiles_that_differ() {
    let moved = [14, 13, 6, 1].map(tile);
    let reveals = |event: &Event| match event {
        Event::Walked {
            crossing: Crossing::Crossed(_, Some(at)),
            ..
        }
        | Event::Entered { at, .. } => moved.contains(&at.tile),
        Event::Roamed { path, .. } => path.iter().any(|spot| moved.contains(&spot.tile)),
        Event::Surveyed { edges, .. } => edges
            .iter()
            .filter_map(|edge| edge.beyond())
            .any(|tile| moved.contains(&tile)),
        Event::Vanished { .. } => true,
        _ => false,
    };
    for dark in [false, true] {
        let rules = fellowship(&[("dark", dark)]);
        let play = |seed| {
            let swap = |game: &mut Game| game.state.wood = example_wood(&[(14, 13), (6, 1)]);
            twins(&opening(&rules, seed), &[ARAGORN, LEGOLAS, BOROMIR], swap).play(seed, reveals)
        };
        let orders: usize = (0..8).map(play).sum();
        assert!(orders > 200, "only {orders} orders");
    }
}

#[test]
fn a_bearing_and_what_barred_the_way_are_told_to_one_party() {
    for dark in [false, true] {
        let rules = fellowship(&[("dark", dark)]);
        let mut game = empty(&rules);
        game.party(ARAGORN, "15C", FULL)
            .party(BOROMIR, "7C", FULL)
            .stray("Frodo", "6C");
        // A thicket east of tile 15 in one game is the rim in the other, and Frodo lies another way.
        let mut twins = twins(&game, &[LEGOLAS, BOROMIR], |game| {
            game.state.wood = example_wood(&[(15, 17)])
        });
        twins.blind.push(Viewer::at(ARAGORN));
        twins.assert_alike();
        twins.blind.pop();

        for text in ["track frodo", "go east", "call"] {
            both(&mut twins, ARAGORN, text);
            let [one, two] = twins
                .games
                .each_ref()
                .map(|game| game.told(Viewer::at(ARAGORN)));
            assert!(one != two || text == "call");
        }
    }
}

/// Plays twins whose hands differ until the cards do something different: in a fight, a plea, a
/// toll or a joker. In the dark that can happen unseen and tell later, so it is the truth that is
/// compared. Gives how many orders were alike.
fn until_cards_tell(mut twins: Twins<Forest>, seed: u64) -> usize {
    let (rules, mut rng, mut orders) = (twins.games[0].rules, Rng::new(seed), 0);
    let effects = |game: &Game| {
        let is_played = |event: &Event| {
            matches!(
                event,
                Event::Fought(_) | Event::Pleaded { .. } | Event::Omen { .. }
            )
        };
        let played: Vec<_> = game
            .events
            .iter()
            .filter(|(_, event)| is_played(event))
            .cloned()
            .collect();
        (played, game.state.layout.clone())
    };
    while let Some(seat) = twins.games[0].any_due(&mut rng) {
        let order = match rules.random(&twins.games[0].view_of(seat), &mut rng) {
            Order::Play(_) if seat == ARAGORN => Order::Play(None),
            order => order,
        };
        let [one, two] = &mut twins.games;
        one.give(seat, &order).unwrap();
        let is_refused = two.give(seat, &order).is_err();
        assert!(!is_refused || seat == ARAGORN);
        if is_refused || effects(one) != effects(two) || one.state == two.state {
            break;
        }
        twins.assert_alike();
        orders += 1;
    }
    orders
}

#[test]
fn a_hand_shows_only_in_the_cards_that_are_played() {
    for dark in [false, true] {
        let rules = fellowship(&[("dark", dark)]);
        let other_hand = |game: &mut Game| _ = game.party(ARAGORN, "4C", "3C 5S 6C 7S 10C JS");
        let play = |seed| {
            until_cards_tell(
                twins(&opening(&rules, seed), &[LEGOLAS, BOROMIR], other_hand),
                seed,
            )
        };
        let orders: usize = (0..16).map(play).sum();
        assert!(orders > 150, "only {orders} orders");

        // With no red card there is nothing to choose, and the table must not be able to tell.
        let mut twins = twins(
            opening(&rules, 0).band("Troll", 1, "4N"),
            &[LEGOLAS, BOROMIR],
            other_hand,
        );
        both(&mut twins, ARAGORN, "go north side");
        both(&mut twins, ARAGORN, "attack troll");
    }
}

#[test]
fn tracking_and_standing_orders_leave_no_trace() {
    let rules = fellowship(&[]);
    for text in ["track sam", "defence ask"] {
        twins(&opening(&rules, 0), &[LEGOLAS, BOROMIR], |game| {
            game.attempt(ARAGORN, text).unwrap()
        })
        .assert_alike();
    }
}

#[test]
fn the_dark_hides_other_tiles_and_who_is_asked() {
    let rules = fellowship(&[("dark", true)]);
    let game = opening(&rules, 0);
    twins(&game, &[ARAGORN, LEGOLAS], |game| {
        game.stray("Frodo", "14C").band("Uruks", 4, "9C");
        for text in ["go north side", "attack goblins", "play", "call"] {
            game.attempt(BOROMIR, text).unwrap();
        }
    })
    .assert_alike();

    let asking = |seat: Seat, at: &str| {
        let mut game = empty(&rules);
        game.party(ARAGORN, "4C", FULL)
            .party(LEGOLAS, "18C", FULL)
            .party(BOROMIR, "25C", FULL)
            .band("Troll", 1, at);
        game.order(seat, "defence ask", "")
            .order(LEGOLAS, "done", "")
            .order(BOROMIR, "done", "")
            .order(ARAGORN, "done", "5S");
        game
    };
    twins(&asking(LEGOLAS, "18C"), &[ARAGORN], |game| {
        *game = asking(BOROMIR, "25C")
    })
    .assert_alike();
}

#[test]
fn in_the_dark_a_band_has_no_number_of_its_own() {
    let rules = fellowship(&[("dark", true)]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "4C", FULL)
        .band("Uruks", 4, "4C")
        .band("Uruks", 4, "9C");
    let mut twins = twins(&game, &[ARAGORN], |game| {
        game.state
            .layout
            .bands
            .iter_mut()
            .for_each(|band| band.label.number = 3 - band.label.number)
    });
    both(&mut twins, ARAGORN, "attack uruks");
    both(&mut twins, ARAGORN, "play");
}

#[test]
fn a_bearing_from_the_first_deal_does_not_hold_the_tile_where_a_ward_began() {
    let rules = fellowship(&[]);
    let mut told = 0;
    for seed in 0..40 {
        let view = Table::seeded(&rules, seed).view_of(ARAGORN);
        for bearing in rules.knowledge(&view).bearings {
            if let Subject::Ward(_) = bearing.of {
                assert_eq!(bearing.seen_on, None);
                told += 1;
            }
        }
    }
    assert!(told > 0);
}

#[test]
fn in_the_dark_a_fate_card_drawn_elsewhere_changes_no_view_or_odds() {
    let rules = fellowship(&[("dark", true)]);
    let mut game = opening(&rules, 0);
    game.band("Troll", 1, "4C");
    let odds = |game: &Game| {
        let view = game.view_of(ARAGORN);
        let attack = rules.parse(&view, "attack troll").unwrap();
        rules.odds(&view, &attack).unwrap()
    };
    let mut twins = twins(&game, &[ARAGORN, LEGOLAS], |game| {
        game.order(BOROMIR, "go north side", "")
            .order(BOROMIR, "attack goblins", "KS")
            .order(BOROMIR, "play", "");
    });
    assert_ne!(twins.games[0].state.fate, twins.games[1].state.fate);
    twins.assert_alike();
    assert_eq!(odds(&twins.games[0]), odds(&twins.games[1]));

    // Nor does it show when the draws elsewhere have emptied the deck, and it is made up again.
    twins.games[1].state.fate = Deck::EMPTY;
    twins.assert_alike();
    for game in &mut twins.games {
        game.order(ARAGORN, "attack troll", "5C");
    }
    twins.assert_alike();
    both(&mut twins, ARAGORN, "play");
    assert_eq!(odds(&twins.games[0]), odds(&twins.games[1]));
}
