//! The clauses that the worked examples leave out, and orders that are refused.

use super::*;

#[test]
fn every_deck_has_sixty_cards() {
    for (rules, side, court) in [
        (&SALIENT, 0, [6, 4, 4, 6, 4]),
        (&SALIENT, 1, [6, 4, 4, 6, 4]),
        (&PUSH, 0, [6, 3, 8, 6, 1]),
        (&PUSH, 1, [4, 5, 3, 4, 8]),
    ] {
        let deck = rules.army(Side(side)).deck;
        assert_eq!(
            (
                deck.len(),
                ["J", "Q", "K", "A", "X"].map(|rank| deck.count(card(rank)))
            ),
            (60, court)
        );
    }
}

#[test]
fn wire_follows_the_line() {
    let mut front = PUSH.blank().front;
    for (line, wire) in [
        (-2, [6, 0]),
        (-1, [4, 0]),
        (0, [2, 4]),
        (1, [0, 5]),
        (2, [0, 6]),
    ] {
        front.lines[0] = line;
        assert_eq!(
            Side::BOTH.map(|side| PUSH.wire(&front, side, Sector(0))),
            wire
        );
    }
}

#[test]
fn a_set_up_has_a_limit_and_may_be_empty() {
    let mut game = Table::start(
        &*SALIENT,
        &draws("2 2 2 2 3 3 3 J Q K  2 2 3 3 5 5 6 6 8 8"),
    );
    game.order(BRITISH, "listed", "");
    for order in [
        "deploy Q C",
        "deploy Q A1",
        "ready empty",
        "hate A1",
        "lift C4",
    ] {
        assert_eq!(
            game.refusal(BRITISH, order).clause,
            Some("TR-16"),
            "{order}"
        );
    }
    game.order(BRITISH, "lift A1", "")
        .order(BRITISH, "deploy queen C4", "");
    game.order(GERMAN, "ready empty", "")
        .order(BRITISH, "ready", &draws("9"));
    assert_eq!(
        (hand(&game, GERMAN).len(), seen(&game, GERMAN, 0).as_str()),
        (10, "empty")
    );
}

#[test]
fn the_random_set_up_fills_the_limit_and_varies() {
    let arrangements: std::collections::BTreeSet<String> = (0..12)
        .map(|seed| {
            let mut game = Table::seeded(&*SALIENT, seed);
            game.state = Table::start(
                &*SALIENT,
                &draws("2 4 4 7 9 10 J Q K A  2 2 3 3 5 5 6 6 8 8"),
            )
            .state;
            game.attempt(BRITISH, "ready").unwrap();
            assert_eq!(game.state.secrets[Side(0)].cards.contents().count(), 5);
            game.told(Viewer::Umpire)
        })
        .collect();
    assert!(arrangements.len() > 9);
}

#[test]
fn a_card_keeps_its_lowest_mark_until_it_turns_up() {
    let mut game = position("||| K K K J", "2");
    for (dice, mark) in [("5 5", "<10"), ("2 3", "<5"), ("4 4", "<5")] {
        game.order(BRITISH, "barrage A", dice);
        assert_eq!(seen(&game, GERMAN, 0), format!("A1: face down, {mark}"));
    }
    assert_eq!(
        seen(game.order(BRITISH, "patrol A", ""), GERMAN, 0),
        "A1: 2"
    );
    assert!(
        game.refusal(BRITISH, "discard 2")
            .reason
            .contains("no orders left")
    );
}

#[test]
fn relief_returns_a_card_and_the_new_one_is_fresh_for_a_turn() {
    let mut game = position("A^ ||| 9 Q", "5");
    game.order(BRITISH, "deploy 9 A1", "")
        .order(BRITISH, "deploy Q A", "");
    assert_eq!(
        seen(&game, BRITISH, 0),
        "A1: face down, fresh; A2: face down, fresh"
    );
    assert_eq!(game.refusal(BRITISH, "assault A").clause, Some("TR-30"));
    assert_eq!(game.refusal(BRITISH, "mortar A1").clause, Some("TR-25"));

    game.order(BRITISH, "barrage A", "6 6")
        .order(BRITISH, "end", &draws("2 2 2 2 3 3"));
    game.order(GERMAN, "end", &draws("2 2 2 2 3 3"));
    assert_eq!((game.state.front.day, game.state.front.orders), (3, 3));
    game.order(BRITISH, "mortar A1", "6 6")
        .order(BRITISH, "hate A1", "6 6 6");
    assert_eq!(game.refusal(BRITISH, "mortar A1").clause, Some("TR-25"));
    assert_eq!(game.refusal(BRITISH, "hate A1").clause, Some("TR-17"));
    assert_eq!(game.order(BRITISH, "assault A", "").state.front.lines[0], 1);
}

#[test]
fn discards_are_replaced_at_the_end_of_the_turn_while_the_deck_lasts() {
    let mut game = position("||| 2 2 3 4 5 6", "");
    game.state.secrets[Side(0)].deck = pile("K K");
    game.order(BRITISH, "discard 2 2 3", "")
        .order(BRITISH, "end", &draws("K K"));
    assert_eq!(
        (hand(&game, BRITISH), losses(&game)),
        (pile("4 5 6 K K"), [0, 0])
    );
}

#[test]
fn an_ace_counter_attacks_only_at_a_margin_of_one_to_five() {
    for (attacker, standing, line, aces) in [
        ("4", "counter", 0, 2),
        ("5", "counter", 0, 1),
        ("9", "counter", 0, 1),
        ("10", "counter", 1, 2),
        ("9", "save", 1, 2),
        ("9", "save B", 0, 1),
    ] {
        let mut game = position(attacker, "2 ||| A A");
        game.order(GERMAN, standing, "")
            .order(BRITISH, "assault A", "");
        assert_eq!(
            (game.state.front.lines[0], hand(&game, GERMAN).len()),
            (line, aces),
            "{attacker}"
        );
    }
}

#[test]
fn losses_fall_on_the_lowest_slot_among_equals() {
    for (british, german, dice, left) in [
        ("8 A 9", "X", "", ["A2: A; A3: 9", "empty"]),
        ("A 8 3", "Q", "1 1", ["A2: 8; A3: 3", "empty"]),
        ("2 10", "", "", ["A2: 10", "empty"]),
        ("9", "X", "", ["empty", "A1: X"]),
        ("5", "Q Q 2", "3 4", ["empty", "A1: Q; A2: Q; A3: 2"]),
        ("9 5 4", "Q Q", "1 1 1 1", ["A3: 4", "empty"]),
    ] {
        let mut game = position(british, german);
        game.order(BRITISH, "assault A", dice);
        assert_eq!(
            [seen(&game, BRITISH, 0), seen(&game, GERMAN, 0)],
            left,
            "{british}"
        );
    }
}

#[test]
fn a_third_step_is_a_breakthrough() {
    for side in Side::BOTH {
        let mut game = if side == Side(0) {
            position("7", "")
        } else {
            position("", "7")
        };
        game.state.front.stage = Stage::Turn(side);
        game.state.front.lines[0] = 2 * crate::rules::front::forward(side);
        assert_eq!(
            verdict(game.order(side.seat(), "assault A", "")),
            Some(Verdict::Won(side))
        );
    }
}

#[test]
fn loose_orders_are_understood() {
    let view = position("9 Q | 5 6 || 7 J K A X", "4 | 4").view_of(BRITISH);
    for (typed, meant) in [
        ("Deploy the 7 to the village", "deploy 7 C1"),
        ("dep machine guns b 4", "deploy X B4"),
        ("place ace A", "deploy A A3"),
        ("deploy joker in sector c", "deploy X C1"),
        ("barrage ridge", "barrage B with K"),
        ("patrol a with ace", "patrol A with A"),
        ("fly", "flight with J"),
        ("attack the ridge with gas", "assault B1 B2 gas A"),
        ("mortar at a1.", "mortar A2 at A1"),
        ("discard king, 7H and jack", "discard 7 J K"),
        ("save aces", "save all"),
        ("save", "save all"),
        ("counter-attack B", "counter B"),
        ("counter attack in the wood", "counter A"),
        ("assault B2 and B1 gas with ace", "assault B1 B2 gas A"),
        ("7 deploy B", "deploy 7 B3"),
        ("A2 mortar at A1", "mortar A2 at A1"),
        ("end turn", "end"),
        ("pass", "end"),
        ("done", "end"),
    ] {
        assert_eq!(
            SALIENT
                .parse(&view, typed)
                .map(|order| SALIENT.print(&view, &order))
                .as_deref(),
            Ok(meant)
        );
    }
}

#[test]
fn bad_orders_say_what_to_do() {
    let game = position("9 Q X 2 ||| 7 J K", "4^ | 4");
    for (order, advice) in [
        ("", "Name an order"),
        ("deploy 7 A", "Name the slot to relieve"),
        ("deploy 8 B", "not in your hand"),
        ("deploy K B", "cannot go in a trench"),
        ("deploy 7 B5", "slots 1 to 4"),
        ("deploy 7 é", "not a sector"),
        ("hate B", "as in B1"),
        ("hate C1", "slot is empty"),
        ("mortar A2 at B1", "only its own sector"),
        ("barrage C", "trench is empty"),
        ("barrage A with J", "cannot be played for this"),
        ("patrol A", "no face-down card"),
        ("assault A3", "machine guns"),
        ("assault A 2", "by their slots"),
        ("assault A1 B1", "one sector"),
        ("assault A gas", "needs one of: A"),
        ("discard", "one, two or three"),
        ("discard 7 J K 7", "one, two or three"),
        ("discard 7 7", "do not hold"),
        ("ready", "Set-up is over"),
    ] {
        let reason = game.refusal(BRITISH, order).reason;
        assert!(reason.contains(advice), "{order}: {reason}");
    }
    assert_eq!(game.refusal(GERMAN, "hate A1").clause, Some("TR-41"));
}

#[test]
fn prompts_advise_only_what_is_allowed() {
    let prompt =
        |game: &Game, draft: &str| SALIENT.menu(&game.view_of(BRITISH), draft).unwrap().prompt;
    let slot = format!("/{{'Slot':{}}}", card("2").0);
    let set_up = Table::start(
        &*SALIENT,
        &draws("2 4 4 7 9 10 J Q K A  2 2 3 3 5 5 6 6 8 8"),
    );
    assert!(!prompt(&set_up, &slot).contains("returns to your hand"));

    let mut game = position("9 ||| 2", "5");
    assert!(prompt(&game, &slot).contains("returns to your hand"));
    let lesson = |game: &Game| SALIENT.menu(&game.view_of(BRITISH), "").unwrap().lesson;
    assert!(lesson(&game).contains("then assault"));
    game.state.front.orders = 0;
    assert!(!lesson(&game).contains("then assault"));
}

#[test]
fn a_set_up_takes_the_common_words() {
    let mut game = Table::seeded(&*SALIENT, 0);
    let view = game.view_of(BRITISH);
    for (typed, meant) in [
        ("done", "ready"),
        ("standard", "listed"),
        ("random", "deploy random"),
        ("shuffle", "deploy random"),
    ] {
        let order = SALIENT.parse(&view, typed).unwrap();
        assert_eq!(SALIENT.print(&view, &order), meant);
    }

    let enemy = game.view_of(GERMAN);
    // The listed set-up has only battalions, and this hand has three.
    for (text, count) in [("listed", 3), ("random", 5), ("random", 5)] {
        let order = SALIENT.parse(&view, text).unwrap();
        game.give(BRITISH, &order).unwrap();
        let placed = game.state.secrets[BRITISH.side()].cards.contents().count();
        assert_eq!(placed, count);
        assert_eq!(game.view_of(GERMAN), enemy);
        assert_eq!(game.told(Viewer::at(GERMAN)), "");
        contract::invariant(&SALIENT, &game.state);
    }
}

#[test]
fn a_page_for_no_card_or_sector_is_stale() {
    let view = position("9 8 ||| 2", "5").view_of(BRITISH);
    assert!(SALIENT.menu(&view, "/{'Wave':[0,1]}").is_some());
    for page in [
        "{'Deploy':200}",
        "{'Assault':3}",
        "{'Wave':[0,255]}",
        "{'Discard':[200]}",
    ] {
        assert_eq!(SALIENT.menu(&view, &format!("/{page}")), None, "{page}");
    }
}
