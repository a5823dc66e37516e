//! `/deck`: what each user is told of a channel's cards, and what they may do with them.

use std::collections::BTreeSet;

use sandtable_core::{Card, scene::Face};
use sandtable_umpire::{
    Caller, Cards, ChannelId, DeckAct, Depth, NewDeck, Preferences, Request, Route, Screen,
    TEXT_LIMIT, UserId,
};

use crate::club::*;

fn deal(count: u32, to: UserId) -> Request {
    let to = Some(person(to));
    Request::Deck(DeckAct::Deal { count, to })
}

const NEW: Request = Request::Deck(DeckAct::New(NewDeck {
    jokers: true,
    packs: None,
    cards: None,
}));
const HAND: Request = Request::Deck(DeckAct::Hand);

/// The cards in a screen's picture.
fn cards(screen: &Screen) -> Vec<Card> {
    let strips = screen.picture.iter().flat_map(|scene| &scene.strips);
    let items = strips
        .flat_map(|strip| &strip.rows)
        .flat_map(|row| &row.items);
    let card = |face: &Face| match face {
        Face::Card(card) => *card,
        other => panic!("{other:?} is not a card"),
    };
    items.map(|item| card(&item.face)).collect()
}

#[tokio::test]
async fn hands_are_secret_and_last() {
    let mut club = Club::new().await;
    refuses(&club.ask(ANN, HAND).await, "/deck new");
    club.ask(ANN, Request::Deck(DeckAct::New(Default::default())))
        .await;
    // Bob takes DMs, and Cat has never asked for any.
    let dms = Preferences {
        dms: Some(true),
        ..Preferences::default()
    };
    club.ask(BOB, Request::Me(dms)).await;
    let answer = club.ask(ANN, deal(5, BOB)).await;
    says(&club.ask(ANN, deal(3, CAT)).await, "/deck hand shows them");
    club.restart(DAY).await;

    let hand = cards(&club.ask(BOB, HAND).await);
    let dms: Vec<_> = club.sent.iter().filter(|sent| !sent.reaches(ANN)).collect();
    assert!(
        dms.len() == 1 && dms[0].reaches(BOB) && cards(&dms[0].screen) == hand && hand.len() == 5
    );
    assert_eq!(cards(&club.ask(CAT, HAND).await).len(), 3);

    let play = |cards: String| Request::Deck(DeckAct::Play(Cards::Named(cards)));
    refuses(&club.ask(CAT, play(hand[0].code())).await, "You have no");
    refuses(
        &club.ask(BOB, play(format!("{0} {0}", hand[0]))).await,
        "You have no",
    );
    refuses(
        &club.ask(BOB, play("@everyone".to_owned())).await,
        "not a card",
    );
    club.ask(BOB, play(format!("{}, {}", hand[0].code(), hand[1])))
        .await;
    assert_eq!(cards(&club.sent.last().unwrap().screen), hand[..2]);
    let left = club
        .ask(BOB, Request::Deck(DeckAct::Discard(named(&hand[2].code()))))
        .await;
    assert_eq!(cards(&left), hand[3..]);
    says(&left, "44 in the deck · 3 discarded");

    let public = club.sent.iter().filter(|sent| sent.reaches(ANN));
    let seen = format!("{answer:?}{:?}", public.collect::<Vec<_>>());
    assert!(
        hand[2..]
            .iter()
            .all(|card| !seen.contains(&card.to_string()))
    );

    let elsewhere = Caller {
        channel: ChannelId(11),
        ..club.caller(BOB)
    };
    refuses(&club.umpire.handle(&elsewhere, HAND).await, "no deck");
}

#[tokio::test]
async fn deals_at_the_same_time_give_each_card_once() {
    let mut club = Club::new().await;
    club.ask(ANN, NEW).await;
    let mut deals = tokio::task::JoinSet::new();
    for user in (0..9).map(UserId) {
        let (umpire, caller) = (club.umpire.clone(), club.caller(user));
        deals.spawn(async move { umpire.handle(&caller, deal(6, user)).await });
    }
    let dealt: BTreeSet<Card> = deals.join_all().await.iter().flat_map(cards).collect();
    assert_eq!(dealt.len(), 54);
    for count in [1, u32::MAX] {
        refuses(&club.ask(ANN, deal(count, ANN)).await, "0 cards left");
    }
}

#[tokio::test]
async fn a_passer_by_cannot_take_back_the_hands() {
    let mut club = Club::new().await;
    let shuffle = |hands| Request::Deck(DeckAct::Shuffle { hands });
    club.ask(ANN, NEW).await;
    for user in [ANN, MOD] {
        club.ask(ANN, deal(4, BOB)).await;
        let turned = club.ask(CAT, Request::Deck(turn_up(2))).await;
        says(&turned, "48 in the deck · 2 discarded");
        refuses(&club.ask(CAT, NEW).await, "Ask Ann");
        refuses(&club.ask(CAT, shuffle(true)).await, "Ask Ann");
        says(
            &club.ask(CAT, shuffle(false)).await,
            "50 in the deck · 0 discarded",
        );
        says(&club.ask(user, shuffle(true)).await, "54 in the deck");
    }
    club.ask(ANN, deal(4, BOB)).await;
    club.clock.advance(7 * DAY);
    says(&club.ask(CAT, NEW).await, "Cat opens a new deck");
}

impl Club {
    async fn deck(&mut self, user: UserId, act: DeckAct) -> Screen {
        self.clock.advance(MINUTE);
        self.ask(user, Request::Deck(act)).await
    }

    /// Ann opens a deck of these cards, and deals herself so many.
    async fn holding(list: &str, count: u32) -> Club {
        let mut club = Club::new().await;
        assert!(!club.ask(ANN, own(list)).await.refused);
        club.ask(ANN, deal(count, ANN)).await;
        club
    }

    fn last_post(&self) -> &Screen {
        let post = self.sent.iter().rfind(|sent| sent.reaches(MOD));
        &post.unwrap().screen
    }

    fn dms_to(&self, reader: UserId) -> usize {
        let is_dm = |sent: &&Sent| matches!(sent.route, Route::Dm { user, .. } if user == reader);
        self.sent.iter().filter(is_dm).count()
    }
}

fn own(list: &str) -> Request {
    Request::Deck(DeckAct::New(NewDeck {
        cards: Some(list.to_owned()),
        ..NewDeck::default()
    }))
}

fn named(cards: &str) -> Cards {
    Cards::Named(cards.to_owned())
}

fn turn_up(count: u32) -> DeckAct {
    DeckAct::DealFaceUp { count, to: None }
}

#[tokio::test]
async fn cards_are_turned_up_and_listed_in_the_order_drawn() {
    let mut club = Club::new().await;
    club.ask(ANN, NEW).await;
    let top = cards(&club.deck(ANN, DeckAct::Peek { count: 30 }).await);
    assert_eq!(
        club.last_post().text.to_string(),
        "Ann peeks at the top 30 cards."
    );
    assert!(club.last_post().picture.is_none());

    club.deck(ANN, turn_up(30)).await;
    assert!(cards(club.last_post()) == top && !top.is_sorted());
    club.ask(ANN, deal(2, BOB)).await;
    club.deck(BOB, DeckAct::Discard(Cards::Random(1))).await;
    says(club.last_post(), "Bob discards 1 card face down at random.");

    let discards = club.deck(CAT, DeckAct::Discards).await;
    assert!(cards(&discards).iter().eq(top.iter().rev()));
    says(&discards, "Face down: 1 card.");
}

#[tokio::test]
async fn cards_are_read_as_people_type_them() {
    let list = "6H 7H 10H QH AS KS KD joker, Tea break, Fire and Move x2, Fire, Box 4";
    let mut club = Club::holding(list, 13).await;
    for (spellings, shown) in [
        (
            "6H and 7H|6h,7h|6H7H|6h + 7h|6 and 7 of hearts|♥6 ♥7|H6 H7",
            "6♥ and 7♥",
        ),
        (
            "TH|10H|10 h|ten of hearts|10♥\u{fe0f}|10 :hearts:|10♡|ten",
            "10♥",
        ),
        (
            "queen hearts|the Queen of Hearts|Q hearts|qh|a queen|Q",
            "Q♥",
        ),
        ("ace of spades, KD|AS KD|1s kd|askd|A♠ K♦", "A♠ and K♦"),
        ("Joker|a joker", "Joker"),
        ("tea break|TEA  BREAK|tea", "Tea break"),
        (
            "fire and move x2|Fire and Move and Fire and Move",
            "Fire and Move and Fire and Move",
        ),
        ("fire, box 4|fire and box 4", "Fire and Box 4"),
    ] {
        for typed in spellings.split('|') {
            let answer = club.deck(ANN, DeckAct::Show(named(typed), None)).await;
            says(&answer, &format!("Ann shows {shown}."));
        }
    }
    for (typed, cause) in [
        ("king", "could be K♦ or K♠"),
        ("2C", "You have no 2♣"),
        ("hearts", "not a card"),
        ("a 6 of hearts", "not a card"),
        ("6H, fire x2", "You have no fire"),
        (" , ", "Name some cards"),
    ] {
        refuses(&club.deck(ANN, DeckAct::Play(named(typed))).await, cause);
    }
    says(
        &club.deck(ANN, DeckAct::Play(named("all"))).await,
        "13 discarded",
    );
}

#[tokio::test]
async fn a_card_that_is_passed_or_shown_is_seen_only_by_those_meant() {
    let mut club = Club::holding("Ambush, Bluff, Charge", 3).await;
    let from = club.sent.len();
    club.deck(ANN, DeckAct::Pass(named("ambush"), person(BOB)))
        .await;
    club.deck(ANN, DeckAct::Show(named("bluff"), Some(person(BOB))))
        .await;
    club.deck(ANN, DeckAct::Show(named("charge"), None)).await;

    let bobs = club.ask(BOB, HAND).await;
    says(
        &bobs,
        "You hold Ambush.\nAnn holds 2 cards, showing Bluff and Charge.",
    );
    let cats = club.ask(CAT, HAND).await;
    says(&cats, "Ann holds 2 cards, showing Charge.");
    let posts = club.sent[from..].iter().filter(|sent| sent.reaches(CAT));
    let seen = format!("{cats:?}{:?}", posts.collect::<Vec<_>>());
    assert!(seen.contains("passes 1 card to") && seen.contains("shows 1 card to"));
    assert!(!seen.contains("Ambush") && !seen.contains("Bluff"));
}

#[tokio::test]
async fn a_face_down_discard_does_not_tell_which_card_went() {
    let mut seen = Vec::new();
    for discarded in ["Ambush", "Bluff"] {
        let mut club = Club::holding("Ambush, Bluff", 2).await;
        club.deck(ANN, DeckAct::Show(named("Ambush"), Some(person(BOB))))
            .await;
        club.deck(ANN, DeckAct::Discard(named(discarded))).await;
        seen.push([
            club.ask(BOB, HAND).await,
            club.deck(BOB, DeckAct::Discards).await,
        ]);
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn cards_go_back_where_they_are_put_and_can_be_dealt_face_up() {
    let mut club = Club::holding("Ambush, Bluff, Charge, Dig", 4).await;
    for (cards, depth) in [
        ("bluff", Depth::Anywhere),
        ("ambush", Depth::Bottom),
        ("dig, charge", Depth::Top),
    ] {
        club.deck(ANN, DeckAct::Return(named(cards), depth)).await;
    }
    assert_eq!(
        club.last_post().text.to_string(),
        "Ann puts 2 cards back on top of the deck."
    );

    let (count, to) = (4, Some(person(BOB)));
    club.deck(ANN, DeckAct::DealFaceUp { count, to }).await;
    says(
        club.last_post(),
        "Dig, Charge, Bluff and Ambush face up to Bob",
    );
    says(
        &club.ask(CAT, HAND).await,
        "Bob holds 4 cards, showing Ambush",
    );
}

#[tokio::test]
async fn decks_have_limits_and_the_largest_fit_a_message() {
    let mut club = Club::new().await;
    let packs = |packs| {
        DeckAct::New(NewDeck {
            jokers: true,
            packs: Some(packs),
            cards: None,
        })
    };
    refuses(&club.deck(ANN, packs(9)).await, "1 to 8 packs");
    says(&club.deck(ANN, packs(8)).await, "432 cards");
    club.ask(ANN, deal(432, ANN)).await;
    says(
        &club.deck(ANN, DeckAct::Play(named("9S 9S"))).await,
        "9♠ and 9♠",
    );

    for (list, cause) in [
        ("Advance x99999999999999999999, Hold", "500 cards"),
        ("Advance Hold", "with commas"),
        (&"x".repeat(33), "32 characters"),
        (&"x,".repeat(101), "100 names"),
        (&"x,".repeat(100_000), "2000 characters"),
    ] {
        refuses(&club.ask(ANN, own(list)).await, cause);
    }
    let list: String = (10..64)
        .map(|n| format!("{}{n} x9,", "W".repeat(30)))
        .collect();
    let mut answers = vec![club.ask(ANN, own(&list)).await];
    for act in [
        DeckAct::Peek { count: 60 },
        turn_up(60),
        DeckAct::Deal {
            count: 426,
            to: None,
        },
        DeckAct::Show(Cards::Random(400), None),
        DeckAct::Pass(Cards::Random(200), person(BOB)),
        DeckAct::Play(named("all")),
        DeckAct::Discards,
    ] {
        answers.push(club.deck(ANN, act).await);
    }
    for screen in answers.iter().chain(club.sent.iter().map(|it| &it.screen)) {
        assert!(!screen.refused && words(screen).chars().count() <= TEXT_LIMIT);
    }
}

#[tokio::test]
async fn a_passer_by_cannot_learn_what_others_hold_or_will_draw() {
    let mut club = Club::new().await;
    club.ask(ANN, NEW).await;
    refuses(&club.deck(CAT, DeckAct::Peek { count: 5 }).await, "Ask Ann");
    club.ask(ANN, deal(5, BOB)).await;

    refuses(&club.ask(CAT, deal(49, CAT)).await, "more than 14");
    club.ask(CAT, deal(7, CAT)).await;
    club.ask(CAT, deal(7, DAN)).await;
    club.deck(CAT, DeckAct::Shuffle { hands: false }).await;
    refuses(&club.deck(CAT, turn_up(1)).await, "more than 14");
    refuses(&club.deck(DAN, DeckAct::Peek { count: 1 }).await, "Ask Ann");
    let stack = DeckAct::Return(Cards::Random(1), Depth::Top);
    refuses(&club.deck(CAT, stack.clone()).await, "Ask Ann");

    // A player lets them in by giving them a card.
    club.deck(BOB, DeckAct::Pass(Cards::Random(1), person(CAT)))
        .await;
    for act in [stack, DeckAct::Peek { count: 1 }, turn_up(20)] {
        assert!(!club.deck(CAT, act).await.refused);
    }
}

#[tokio::test]
async fn a_passer_by_cannot_throw_away_a_deck_that_was_typed_in() {
    let mut club = Club::new().await;
    club.ask(ANN, own("Advance, Hold")).await;
    refuses(&club.ask(CAT, NEW).await, "would be lost");
}

#[tokio::test]
async fn dms_stop_unless_their_reader_uses_the_deck() {
    let mut club = Club::new().await;
    let dms = Preferences {
        dms: Some(true),
        ..Preferences::default()
    };
    club.ask(BOB, Request::Me(dms)).await;
    for sent in [1, 6] {
        for _ in 0..8 {
            club.ask(ANN, NEW).await;
            club.ask(ANN, deal(1, BOB)).await;
            club.ask(ANN, deal(1, CAT)).await;
        }
        assert_eq!((club.dms_to(BOB), club.dms_to(CAT)), (sent, 0));
        club.ask(BOB, HAND).await;
        club.clock.advance(HOUR);
    }
    assert!(club.sent.iter().all(|sent| sent.calls().is_none()));
}

#[tokio::test]
async fn a_forgotten_users_own_deck_goes_unless_others_hold_its_cards() {
    let mut club = Club::holding("Ann attacks x2", 1).await;
    club.umpire.forget(person(ANN)).await;
    refuses(&club.ask(BOB, HAND).await, "no deck");

    let mut club = Club::holding("Ann attacks x2", 1).await;
    club.ask(ANN, deal(1, BOB)).await;
    club.umpire.forget(person(ANN)).await;
    says(&club.ask(BOB, HAND).await, "You hold Anonymous attacks.");
    says(
        &club.deck(BOB, DeckAct::Discards).await,
        "Face down: 1 card",
    );
}
