//! Typed orders, menus and odds.

use sandtable_core::{Rng, Ruleset, Step, Viewer, odds::decimal};

use super::*;

#[test]
fn orders_are_read_loosely() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(LEGOLAS, "7C", FULL).band("Nazgûl", 1, "7C");
    for (typed, printed) in [
        ("N", "go north"),
        ("move to the East.", "go east"),
        ("go 7w", "go west side"),
        ("go center with 9d, 4♠", "go centre with 4S 9D"),
        ("att nazgul", "attack Nazgûl with Gimli"),
        ("shoot naz leg", "attack Nazgûl with Legolas"),
        ("track the boats", "track haven"),
        ("conv pip", "convince Pippin"),
        ("east side with 9D", "go east side with 9D"),
        ("Legolas shoot at Nazgûl", "attack Nazgûl with Legolas"),
        ("strike Gimli at Nazgûl", "attack Nazgûl with Gimli"),
        ("play", "play"),
        ("play qh", "play QH"),
        ("give up", "give up"),
        ("blow horn", "horn"),
        ("defense ask", "defence ask"),
        ("ready", "done"),
        ("pass", "done"),
        ("end turn", "done"),
    ] {
        assert_eq!(
            rules.print(
                &game.view_of(LEGOLAS),
                &rules.parse(&game.view_of(LEGOLAS), typed).unwrap()
            ),
            printed
        );
    }
}

#[test]
fn bad_orders_say_what_to_do() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(BOROMIR, "7C", FULL)
        .band("Uruks", 4, "7N")
        .band("Uruks", 4, "7S")
        .stray("Sam", "7E");
    for (typed, advice) in [
        ("", "Name an order"),
        ("go", "north, east, south, west or centre"),
        ("go ne", "Choose one of those"),
        ("go 9C", "not on your tile"),
        ("go 999999N", "not a way to go"),
        ("go centre", "already there"),
        ("go west with AS", "not in your hand"),
        ("go west with 2D 4S 8C", "Offer fewer"),
        ("attack uruks", "Uruks 1 or Uruks 2"),
        ("attack uruks 1", "cannot shoot"),
        ("attack uruks 1 with aragorn", "not standing in your party"),
        ("convince sam", "Walk to it first"),
        ("track sam", "no standing tracker"),
        ("play", "no card to answer"),
        ("done now", "Leave that out"),
    ] {
        let reason = game.refusal(BOROMIR, typed).reason;
        assert!(reason.contains(advice), "{typed}: {reason}");
    }
    assert!(
        rules
            .check(&game.view(Viewer::Spectator), &crate::Order::Done)
            .is_err()
    );
}

#[test]
fn the_first_panel_explains_the_map_and_moves_in_one_tap() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(BOROMIR, "7C", FULL).stray("Sam", "7E");
    let lesson = rules.menu(&game.view_of(BOROMIR), "").unwrap().lesson;
    assert!(lesson.starts_with("The picture is your own map") && lesson.contains("To win"));
    assert!(
        game.labels(BOROMIR, "")
            .starts_with("Reach Sam · 2♦ | North, into the trees · 2♦ 4♠ | ")
    );

    game.band("Troll", 1, "7C");
    let page = |way: &str, cards: u64| format!("/{{'Cards':[{way},{cards}]}}");
    assert_eq!(game.labels(BOROMIR, &page("{'To':'E'}", 0)), "4♠ | 8♣ | Q♠");
    for stale in [page("{'Across':'NE'}", 0), page("{'To':'E'}", u64::MAX)] {
        assert_eq!(rules.menu(&game.view_of(BOROMIR), &stale), None);
    }
    game.order(BOROMIR, "go east side with QS KH", "");
    assert_eq!(game.state[BOROMIR].secrets.hand, cards("2D 4S 8C 9D"));
}

#[test]
fn odds_are_exact_and_match_sampled_attacks() {
    let rules = fellowship(&[]);
    // Gimli's 9♥ + 2 beats an Uruk's 8 + 2 or less, and Q♣ beats Frodo's 9 + 2 or less.
    for (hand, text, exact) in [
        ("9H 2C", "attack uruks", "28/48"),
        ("2C", "attack uruks", "88/188"),
        ("QC", "convince frodo", "32/48"),
    ] {
        let mut game = empty(&rules);
        game.party(LEGOLAS, "7C", hand)
            .band("Uruks", 4, "7C")
            .stray("Frodo", "7C");
        game.state.fate = Deck::PLAIN.minus(cards("AS AH AD AC"));
        let view = game.view_of(LEGOLAS);
        let odds = rules
            .odds(&view, &rules.parse(&view, text).unwrap())
            .unwrap();
        assert!(odds.exact);
        assert_eq!(odds.success, exact.parse().unwrap());

        let mut luck = Rng::new(1);
        let mut succeeds = || {
            let mut game = game.clone();
            for text in [text, "play"] {
                let plan = game.plan(LEGOLAS, text).unwrap();
                rules.apply(&mut game.state, plan, &mut Step::silent(&mut luck));
            }
            game.the_band("Uruks 1").size < 4 || game.figure("Frodo").standing != Standing::Stray
        };
        let share = (0..1500).filter(|_| succeeds()).count() as f64 / 1500.0;
        assert!(
            (share - decimal(&odds.success)).abs() < 0.04,
            "{text}: {share}"
        );
    }
}

#[test]
fn matchups_take_both_cards_from_the_fate_deck() {
    let rules = fellowship(&[]);
    let chance = |attacker, target, ranged| {
        rules
            .matchup(attacker, target, ranged)
            .map(|odds| odds.success.to_string())
    };
    assert_eq!(chance("gimli", "uruk", false).unwrap(), "8/17");
    assert_eq!(chance("uruks", "aragorn", false).unwrap(), "9/17");
    assert!(chance("gimli", "uruks", true).is_err() && chance("gimli", "frodo", false).is_err());
}

#[test]
fn the_way_to_the_haven_is_never_crowded_out_of_the_prompt() {
    let rules = fellowship(&[]);
    let mut game = empty(&rules);
    game.party(ARAGORN, "7C", FULL)
        .order(ARAGORN, "track haven", "");
    for ward in ["Frodo", "Sam", "Merry", "Pippin"] {
        game.stray(ward, "8C");
    }
    game.order(ARAGORN, "call", "");
    let prompt = rules.menu(&game.view_of(ARAGORN), "").unwrap().prompt;
    assert!(prompt.contains("Bearings for Aragorn: the way to the Boats is north-east of tile 7"));
    assert!(prompt.contains("Frodo is north-west") && prompt.contains("Pippin is north-west"));
}

#[test]
fn each_bearing_is_named_for_its_own_party() {
    let rules: Forest = load(&scenario("fellowship"), &options(2, &[]));
    let game = Table::seeded(&rules, 0);
    let held = sandtable_core::Seats::from(ARAGORN).with(BOROMIR);
    for (seat, name) in [(ARAGORN, "Aragorn"), (BOROMIR, "Boromir")] {
        let view = game.view(sandtable_core::Viewer::Player { seat, held });
        let bearing = rules.dated(game.state[seat].secrets.notes.bearings[0]);
        let line = format!("Bearings for {name}: {bearing}");
        let prompt = rules.menu(&view, "").unwrap().prompt;
        assert!(prompt.contains(&line), "{prompt}");
        let words = sandtable_core::Ruleset::scene(&rules, &view).words;
        assert!(words.iter().any(|words| words.starts_with(&line)));
    }
}
