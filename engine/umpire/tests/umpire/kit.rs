//! Dice and decks.

use std::collections::BTreeSet;

use sandtable_core::{Card, scene::Face};
use sandtable_umpire::{
    Act, Caller, ChannelId, DeckAct, Delivery, Desk, Preferences, Request, Roll, Route, Screen,
    UserId,
};

use crate::club::*;

fn roll(dice: &str, secret: bool) -> Request {
    Request::Roll(Roll {
        dice: dice.to_owned(),
        secret,
        ..Roll::default()
    })
}

fn deal(count: u32, to: UserId) -> Request {
    let to = Some(person(to));
    Request::Deck(DeckAct::Deal { count, to })
}

const NEW: Request = Request::Deck(DeckAct::New { jokers: true });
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
async fn a_roll_is_posted_once_even_after_a_restart() {
    let mut club = Club::new().await;
    let caller = club.caller(ANN);
    let answer = club.umpire.handle(&caller, roll("3d6+2", false)).await;
    says(&answer, "Ann rolls 3d6+2: ");

    club.restart(MINUTE).await;
    refuses(
        &club.umpire.handle(&caller, roll("3d6+2", false)).await,
        "already",
    );
    club.deliver().await;
    let route = Route::Send {
        channel: CHANNEL,
        ping: Vec::new(),
    };
    let sent: Vec<_> = club
        .sent
        .iter()
        .map(|sent| (&sent.route, &sent.screen))
        .collect();
    assert_eq!(sent, [(&route, &answer)]);

    let again = [
        club.ask(ANN, roll("20d100", false)).await,
        club.ask(ANN, roll("20d100", false)).await,
    ];
    assert_ne!(again[0], again[1]);
}

#[tokio::test]
async fn absurd_rolls_are_refused() {
    let mut club = Club::new().await;
    for (dice, reason) in [
        ("1000000d6", "200 dice"),
        ("150d6+51d4", "200 dice"),
        ("99999999999999999999d6", "200 dice"),
        ("d1!", "2 to 1000 sides"),
        ("0d6", "at least one"),
        ("2d6kh3", "Keep"),
        ("d6+99999999999", "at most 1000000"),
        ("2d6 1", "not a roll"),
        ("2d6+", "not a roll"),
        ("7", "not a roll"),
        ("", "not a roll"),
        (&"d6+".repeat(1000), "100 characters"),
    ] {
        refuses(&club.ask(ANN, roll(dice, false)).await, reason);
    }
    let wordy = Roll {
        dice: "d6".to_owned(),
        reason: Some("x".repeat(4000)),
        ..Roll::default()
    };
    refuses(&club.ask(ANN, Request::Roll(wordy)).await, "200 characters");
    assert_eq!(club.sent, []);
}

#[tokio::test]
async fn a_secret_roll_reaches_the_umpire_alone() {
    let mut club = Club::new().await;
    refuses(&club.ask(ANN, roll("d20", true)).await, "you are in none");
    club.start("lindenau", &[(CAT, 0)]).await;
    refuses(&club.ask(CAT, roll("d20", true)).await, "no umpire");

    let game = club
        .start("lindenau", &[(ANN, 0), (BOB, 1), (UMA, 0)])
        .await;
    let before = club.sent.len();
    let stranger = Roll {
        dice: "d20".to_owned(),
        secret: true,
        game: Some(game.to_string()),
        reason: None,
    };
    refuses(&club.ask(DAN, Request::Roll(stranger)).await, "no seat");
    let answer = club.ask(ANN, roll("d20", true)).await;
    assert!(matches!(
        &club.sent[before..],
        [Sent {
            route: Route::Dm { user: UMA, .. },
            ..
        }]
    ));
    says(&club.sent[before].screen, &answer.text.to_string());
    says(
        &club.desk(game, Desk::Log(0)).await,
        "In secret, Ann rolls d20",
    );
    assert!(!words(&club.must(BOB, game, Act::History(0)).await).contains("d20"));
}

#[tokio::test]
async fn a_roll_that_cannot_be_posted_is_explained_by_dm() {
    let mut club = Club::new().await;
    club.obstacle = Box::new(|route| {
        matches!(route, Route::Send { .. }).then(|| Delivery::Refused("Let me speak.".to_owned()))
    });
    club.ask(ANN, roll("d6", false)).await;
    assert!(club.read_by(ANN, 0).contains("Let me speak."));
    assert_eq!(club.read_by(BOB, 0), "");
}

#[tokio::test]
async fn hands_are_secret_and_last() {
    let mut club = Club::new().await;
    refuses(&club.ask(ANN, HAND).await, "/deck new");
    club.ask(ANN, Request::Deck(DeckAct::New { jokers: false }))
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

    let play = |cards: String| Request::Deck(DeckAct::Play(cards));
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
        .ask(BOB, Request::Deck(DeckAct::Discard(hand[2].code())))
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
        let turned = club
            .ask(CAT, Request::Deck(DeckAct::Turn { count: 2 }))
            .await;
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

#[tokio::test]
async fn the_free_table_holds_its_reports_only_for_an_umpire() {
    for (others, words) in [(&[][..], "Turn 2"), (&[(UMA, 0)], "Turn 1")] {
        let mut club = Club::new().await;
        let game = club
            .start("lindenau", &[&[(ANN, 0)], others].concat())
            .await;
        club.order(ANN, game, "ready").await;
        club.wait(0).await;
        let board = club.must(ANN, game, Act::Board).await.picture.unwrap();
        assert_eq!(board.subtitle, format!("{words} of 12"));
    }
}
