//! The clauses that the worked examples leave untouched.

use sandtable_core::{Ruleset, Verdict, Viewer, report::Weight};

use super::*;
use crate::rules::{duel::lowest_first, state::Stage};

#[test]
fn lineups_follow_the_number_of_players() {
    // Parties, turns, wards to save and first bands, for 0 to 6 players.
    let fellowship = [
        (3, 17, 3, 5),
        (3, 17, 3, 5),
        (3, 17, 3, 5),
        (3, 17, 3, 5),
        (4, 16, 3, 5),
        (5, 15, 3, 6),
        (6, 14, 3, 8),
    ];
    let geese = [
        (2, 8, 2, 2),
        (2, 8, 2, 2),
        (2, 8, 2, 2),
        (3, 7, 2, 2),
        (4, 8, 3, 2),
        (5, 8, 3, 2),
        (6, 8, 3, 2),
    ];
    for (id, table) in [("fellowship", fellowship), ("geese", geese)] {
        for (players, expected) in (0..).zip(table) {
            let rules: Forest = load(&scenario(id), &options(players, &[]));
            assert_eq!(
                (
                    rules.lineup().seats.len(),
                    rules.turns,
                    rules.goal.count,
                    rules.first_bands.len()
                ),
                expected
            );
        }
    }
}

#[test]
fn everything_starts_in_its_zone_and_each_party_knows_the_way_home() {
    let rules = fellowship(&[]);
    for seed in 0..30 {
        let game = Table::seeded(&rules, seed);
        let state = &game.state;
        let zones = (rules.seats().map(|_| &rules.party_zone))
            .chain(
                rules
                    .wards
                    .iter()
                    .map(|ward| &rules.roster[ward.index()].zone),
            )
            .chain(rules.first_bands.iter().map(|(_, zone)| zone))
            .zip(state.trails.iter().map(|trail| trail.tiles[0]));
        let mut taken = Vec::new();
        for (zone, tile) in (rules
            .landmarks
            .iter()
            .map(|landmark| &landmark.zone)
            .zip(state.landmarks.clone()))
        .chain(zones)
        {
            let cell = state.wood.cell(tile);
            assert!(zone.contains(&cell));
            assert!(!taken.contains(&cell) || zone.iter().all(|cell| taken.contains(cell)));
            taken.push(cell);
        }
        for party in &state.parties {
            assert_eq!(
                party.secrets.notes.bearings[0].dir,
                state.wood.bearing(party.at.tile, state.landmarks[0])
            );
        }
    }
}

#[test]
fn range_bearing_and_the_lowest_card() {
    let wood = example_wood(&[]);
    assert_eq!(
        (
            wood.range(tile(21), tile(25)),
            wood.bearing(tile(21), tile(25))
        ),
        (4, Some(Dir::NE))
    );
    assert_eq!(wood.bearing(tile(7), tile(7)), None);
    assert_eq!(
        format!("{:?}", lowest_first(cards("5S 5C 5H 5D AS KD"))),
        "[A♠, 5♦, 5♥, 5♣, 5♠, K♦]"
    );
}

#[test]
fn an_empty_deck_takes_back_its_discards() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", "2D 4S 8C 9D").state[ARAGORN]
        .secrets
        .deck = cards("KH");
    game.state.fate = cards("AS");
    game.order(ARAGORN, "done", "KH QS");
    assert_eq!(
        game.state[ARAGORN].secrets.deck,
        Deck::WITH_JOKERS.minus(cards(FULL))
    );
    assert_eq!(game.state.fate, Deck::PLAIN);
}

#[test]
fn the_step_limit_is_fixed_when_the_window_opens_and_a_deed_ends_it() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "12W", FULL)
        .lead(ARAGORN, "Sam")
        .party(BOROMIR, "16C", FULL);
    game.order(BOROMIR, "done", "").order(ARAGORN, "done", "");
    game.order(ARAGORN, "go centre", "")
        .expect("Sam is safely aboard");
    assert_eq!(
        [ARAGORN, BOROMIR].map(|seat| game.state[seat].go.steps),
        [1, 3]
    );

    game.order(BOROMIR, "go east", "")
        .expect("is the rim")
        .order(BOROMIR, "call", "");
    assert_eq!(game.refusal(BOROMIR, "go centre").clause, Some("FO-15"));
    assert_eq!(game.refusal(BOROMIR, "call").clause, Some("FO-42"));
}

#[test]
fn a_deed_whose_target_has_gone_was_never_begun() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", FULL)
        .party(BOROMIR, "7C", FULL)
        .band("Goblins", 1, "7C");
    game.order(BOROMIR, "attack goblins", "2S");
    assert_eq!(game.refusal(BOROMIR, "done").clause, Some("FO-16"));
    game.order(ARAGORN, "attack goblins", "3S")
        .order(ARAGORN, "play", "");
    assert_eq!(
        game.state[BOROMIR].go,
        Go {
            steps: 3,
            ..Go::default()
        }
    );
    assert_eq!(game.state[BOROMIR].secrets.hand, cards(FULL));
}

#[test]
fn wandering_by_the_die() {
    let rules = fellowship(&[]);
    for (name, from, luck, to) in [
        ("Sam", "8C", "5 1", "19S"),
        ("Sam", "8C", "5 2", "15W"),
        ("Sam", "8N", "5 3", "8S"),
        ("Sam", "8C", "5 4", "21E"),
        ("Sam", "15C", "5 1", "15N"),
        ("Sam", "25C", "5 5", "9S"),
        ("Sam", "25C", "5 6", "9S"),
        ("Frodo", "25C", "6 1", "3C"),
    ] {
        let mut game = empty(&rules);
        game.party(ARAGORN, "16C", FULL)
            .stray("Frodo", "3C")
            .stray("Sam", from)
            .order(ARAGORN, "done", luck);
        assert_eq!(game.place(name), to, "from {from} on {luck}");
    }
}

#[test]
fn a_flier_crosses_thickets_and_gollum_shuns_heroes() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "19C", FULL)
        .lead(ARAGORN, "Sam")
        .band("Nazgûl", 1, "15C")
        .band("Gollum", 1, "19E");
    game.order(ARAGORN, "done", "2");
    assert_eq!([game.place("Nazgûl"), game.place("Gollum")], ["4W", "11E"]);
}

#[test]
fn a_call_carries_two_tiles_and_the_horn_is_sounded_twice() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(BOROMIR, "15C", FULL)
        .stray("Sam", "21C")
        .stray("Merry", "6C")
        .band("Uruks", 4, "12C")
        .band("Goblins", 5, "2C");
    game.order(BOROMIR, "call", "")
        .expect("Sam is west of tile 15");
    assert!(!game.told(Viewer::Umpire).contains("Merry"));
    assert_eq!(
        [game.mark("Uruks 1"), game.mark("Goblins 1")],
        [Some(15), None]
    );

    let mut game = empty(&rules);
    game.party(BOROMIR, "15C", FULL).band("Uruks", 4, "15C");
    for _ in 0..2 {
        game.order(BOROMIR, "horn", "");
        assert_eq!(game.refusal(BOROMIR, "horn").clause, Some("FO-43"));
        game.order(BOROMIR, "done", "");
    }
    assert_eq!(game.refusal(BOROMIR, "horn").clause, Some("FO-43"));
}

#[test]
fn cleave_needs_a_margin_of_four_and_a_troll_three_wounds() {
    let rules = fellowship(&[]);
    for (card, life) in [("5H", 3), ("8H", 2), ("9H", 1)] {
        let mut game = empty(&rules);
        game.party(LEGOLAS, "7C", card).band("Troll", 1, "7C");
        game.order(LEGOLAS, "attack troll with gimli", "5S")
            .order(LEGOLAS, "play", "");
        assert_eq!(game.the_band("Troll").life, life);
    }
}

#[test]
fn who_may_shoot() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "7C", "2C 3C")
        .band("Goblins", 2, "7N")
        .band("Uruks", 4, "7S")
        .at_dusk();
    assert_eq!(
        game.refusal(LEGOLAS, "shoot goblins with gimli").clause,
        Some("FO-33")
    );
    assert_eq!(
        game.clone()
            .band("Troll", 1, "7C")
            .refusal(LEGOLAS, "shoot goblins with legolas")
            .clause,
        Some("FO-33")
    );
    game.order(LEGOLAS, "done", "5D 9D")
        .expect("5♦ against 2♣ + 1 + 2 = 5. It flies wide.")
        .expect("9♦ against 3♣ + 3 + 2 = 8. Gimli takes 1 wound.");
}

#[test]
fn a_hero_falls_and_stands_two_turns_later_with_half_the_wounds() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "16C", FULL)
        .party(BOROMIR, "7C", "")
        .lead(BOROMIR, "Sam")
        .band("Troll", 1, "7C");
    let boromir = game.who("Boromir");
    game.state.layout[boromir].life = 1;
    game.order(BOROMIR, "done", "")
        .order(ARAGORN, "done", "KS 2S 1")
        .expect("Sam strays again");
    assert_eq!(
        (game.figure("Boromir").standing, rules.due(&game.state)),
        (Standing::Fallen(3), ARAGORN.into())
    );
    assert_eq!(game.refusal(BOROMIR, "call").clause, Some("FO-38"));

    game.attempt(ARAGORN, "done").unwrap();
    assert_eq!(
        (
            game.figure("Boromir").life,
            game.state[BOROMIR].secrets.hand.len()
        ),
        (3, 6)
    );
}

#[test]
fn captives_are_freed_with_one_wound_and_a_band_with_no_exit_takes_none() {
    let text = scenario("fellowship").replace("exit = \"Ravine\"\nunique", "unique");
    let rules: Forest = load(&text, &options(3, &[]));
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", "KH")
        .band("Uruks", 1, "7C")
        .put("Sam", Standing::Captive, "7C");
    game.state.layout.bands[0].captives = [game.who("Sam")].into_iter().collect();
    game.order(ARAGORN, "attack uruks", "2S")
        .order(ARAGORN, "play", "");
    assert_eq!(
        (game.figure("Sam").standing, game.figure("Sam").life),
        (Standing::Stray, 1)
    );

    let frodo = game
        .stray("Frodo", "6C")
        .band("Gollum", 1, "6C")
        .who("Frodo");
    game.state.layout[frodo].life = 1;
    game.order(ARAGORN, "done", "KS AS").expect("Frodo is lost");
    assert_eq!(rules.outcome(&game.state).unwrap().verdict, Verdict::Lost);
}

#[test]
fn friends_and_those_who_are_shunned() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", FULL)
        .lead(ARAGORN, "Sam")
        .party(BOROMIR, "7C", FULL)
        .stray("Frodo", "7C");
    assert_eq!(
        game.refusal(BOROMIR, "convince frodo").clause,
        Some("FO-43")
    );
    game.order(ARAGORN, "convince frodo", "");
    assert_eq!(
        (
            game.figure("Frodo").standing,
            game.state[ARAGORN].secrets.hand
        ),
        (Standing::With(ARAGORN), cards(FULL))
    );
}

#[test]
fn the_events_cry_view_and_a_unique_enemy() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "16C", "2D 4S 8C 9D QS")
        .stray("Frodo", "14C")
        .stray("Sam", "17C");
    game.band("Troll", 1, "22C").band("Goblins", 5, "3C");
    let joker = |luck: &str| game.clone().order(ARAGORN, "done", luck).clone();

    let mut cry = joker("joker 5 KH 5 1 1");
    cry.expect("For Aragorn: Sam is north of tile 16")
        .expect("For Boromir: Sam is north-east of tile 13");
    assert_eq!([cry.mark("Troll"), cry.mark("Goblins 1")], [Some(17), None]);
    joker("joker 6 KH 5 1 1 1")
        .expect("N 10, E rim, S rim, W 23")
        .expect("Boats is north")
        .expect("Frodo is north-west");
    let again = joker("joker 1 KH 5 1 1");
    assert_eq!(
        (again.state.layout.bands.len(), again.mark("Troll")),
        (2, Some(16))
    );
}

#[test]
fn blackberries_heal_one_wound() {
    let rules: Forest = load(&scenario("geese"), &options(1, &[]));
    let mut game = Table::seeded(&rules, 0);
    game.state.layout.bands.clear();
    game.party(Seat(0), "1C", "2D 4S 8C 9D QS")
        .party(Seat(1), "1C", FULL)
        .lead(Seat(0), "Duchess")
        .lead(Seat(0), "Dot")
        .lead(Seat(1), "Dumpling");
    game.state.landmarks[0] = tile(9);
    for who in [
        game.who("Goose-girl"),
        game.who("Duchess"),
        game.who("Miller"),
    ] {
        game.state.layout[who].life = 1;
    }
    game.order(Seat(1), "done", "")
        .order(Seat(0), "done", "joker 5 KH");
    assert_eq!(
        ["Goose-girl", "Duchess", "Dot", "Miller"].map(|name| game.figure(name).life),
        [2, 2, 1, 1]
    );
}

#[test]
fn keen_eyes_and_pooled_notes() {
    for notes in [true, false] {
        let rules = fellowship(&[("notes", notes)]);
        let mut game = empty(&rules);
        game.party(LEGOLAS, "7N", FULL).party(ARAGORN, "15E", FULL);
        game.order(LEGOLAS, "north", "")
            .expect("tile 15: N thicket, E thicket, S 7, W 8");

        let scene = rules.scene(&game.view_of(ARAGORN));
        assert_eq!(scene.boards.len(), if notes { 3 } else { 1 });
        assert_eq!(
            scene.words.concat().contains("tile 15 has N thicket"),
            notes
        );
        assert_eq!(game.labels(ARAGORN, "").contains("East"), !notes);
        assert_eq!(game.labels(LEGOLAS, "").contains("East"), !notes);
    }
}

#[test]
fn a_player_who_asks_chooses_each_defence_card() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", FULL)
        .band("Uruks", 2, "7C")
        .at_dusk();
    game.order(ARAGORN, "defence ask", "")
        .order(ARAGORN, "done", "5D");
    assert_eq!(
        (game.state.stage, rules.due(&game.state)),
        (Stage::Assault, ARAGORN.into())
    );
    assert_eq!(game.reports(Viewer::at(ARAGORN))[0].weight, Weight::Heading);
    assert_eq!(
        game.labels(ARAGORN, ""),
        "Play 8♣: holds | Play 4♠: fails | Play Q♠: holds"
    );

    game.order(ARAGORN, "play 4S", "6D")
        .expect("Aragorn takes 1 wound");
    game.order(ARAGORN, "play", "")
        .expect("against 8♣ + 2 = 10. Aragorn holds");
    assert_eq!(
        rules.outcome(&game.state).unwrap().reason,
        "Night has fallen, and nobody is aboard."
    );
}

#[test]
fn an_unfinished_go_convinces_and_then_strikes() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "7C", "2D KS")
        .stray("Sam", "7C")
        .band("Troll", 1, "7C");
    for (text, luck) in [
        ("convince Sam", "5S"),
        ("play", ""),
        ("attack Troll with Legolas", "9S"),
        ("play", ""),
    ] {
        assert_eq!(
            rules.print(
                &game.view_of(LEGOLAS),
                &rules.default_order(&game.view_of(LEGOLAS))
            ),
            text
        );
        game.order(LEGOLAS, text, luck);
    }
    assert_eq!(
        rules.print(
            &game.view_of(LEGOLAS),
            &rules.default_order(&game.view_of(LEGOLAS))
        ),
        "done"
    );
}
