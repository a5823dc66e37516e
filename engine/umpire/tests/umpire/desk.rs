//! The umpire's desk.

use sandtable_core::{Ruling, Side};
use sandtable_umpire::{
    Act, ChannelId, Delivery, Desk, MessageId, Queue, Request, ServerAct, Typing,
};

use crate::club::*;

fn every_desk_act() -> Vec<Desk> {
    let text = || "words".to_owned();
    vec![
        Desk::Inbox,
        Desk::See(None),
        Desk::Log(0),
        Desk::Rule(Ruling::Reveal {
            piece: "Huscarl".into(),
        }),
        Desk::End { winner: None },
        Desk::Rewind { step: 0 },
        Desk::Extend {
            seat: None,
            minutes: 5,
        },
        Desk::Order {
            seat: "Vikings".into(),
            orders: "pass".into(),
        },
        Desk::HandOver(person(DAN)),
        Desk::Whisper {
            side: "Saxons".into(),
            text: text(),
        },
        Desk::Answer {
            letter: 1,
            text: text(),
        },
        Desk::Deliver {
            letter: 1,
            text: None,
            minutes: 0,
        },
        Desk::Lose { letter: 1 },
        Desk::Hold(true),
        Desk::Preview(0),
        Desk::Amend {
            line: 1,
            text: None,
        },
        Desk::Publish,
    ]
}

fn counters(screen: &sandtable_umpire::Screen) -> usize {
    screen.picture.as_ref().unwrap().boards[0].counters.len()
}

#[tokio::test]
async fn every_desk_act_is_refused_to_everyone_else() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let posts = club.sent.len();
    for user in [ANN, BOB, CAT, MOD] {
        for act in every_desk_act() {
            refuses(
                &club.act(user, game, Act::Desk(act)).await,
                "Only this game's umpire",
            );
        }
    }
    assert_eq!(club.sent.len(), posts);
    refuses(
        &club.act(UMA, game, Act::Orders("pass".into())).await,
        "cannot play",
    );
    refuses(
        &club.act(UMA, game, Act::Join(Side(0))).await,
        "has seen secrets",
    );
}

#[tokio::test]
async fn the_umpire_sees_the_truth_or_exactly_what_a_seat_sees() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    assert_eq!(counters(&club.desk(game, Desk::See(None)).await), 9);
    for (name, user) in [("saxons", ANN), ("vik", BOB), ("spectators", CAT)] {
        assert_eq!(
            club.desk(game, Desk::See(Some(name.into()))).await,
            club.must(user, game, Act::Board).await
        );
    }
    assert_eq!(counters(&club.must(CAT, game, Act::Board).await), 0);
}

#[tokio::test]
async fn rulings_are_secret_where_the_pieces_are_and_are_listed_at_the_end() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let posts = club.sent.len();
    club.desk(
        game,
        Desk::Rule(Ruling::Move {
            piece: "Huscarl".into(),
            to: "K9".into(),
        }),
    )
    .await;
    refuses(
        &club
            .act(
                UMA,
                game,
                Act::Desk(Desk::Rule(Ruling::Remove {
                    piece: "Dragon".into(),
                })),
            )
            .await,
        "Dragon",
    );
    assert_eq!(club.read_by(BOB, posts), "");

    club.desk(
        game,
        Desk::Rule(Ruling::Reveal {
            piece: "Huscarl".into(),
        }),
    )
    .await;
    assert_eq!(counters(&club.latest("Play")), 1);
    club.desk(
        game,
        Desk::Order {
            seat: "Vikings".into(),
            orders: "pass".into(),
        },
    )
    .await;
    says(
        &club.must(BOB, game, Act::Play).await,
        "The umpire entered “pass” for Vikings",
    );
    says(
        &club.desk(game, Desk::Log(0)).await,
        "Vikings (entered by the umpire): pass",
    );

    club.surely(
        game,
        Desk::End {
            winner: Some("Vikings".into()),
        },
    )
    .await;
    let end = club.latest("Rematch");
    for phrase in [
        "Victory for Vikings",
        "move Huscarl to K9",
        "reveal Huscarl",
        "entered “pass” for Vikings",
    ] {
        says(&end, phrase);
    }
    assert!(!words(&end).contains("Dragon"));
}

#[tokio::test]
async fn a_rewind_is_announced_kills_buttons_and_commits_to_fresh_luck() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let panel = club.must(BOB, game, Act::Play).await;
    club.order(BOB, game, "move thrall 1 to V12").await;
    club.order(BOB, game, "pass").await;
    refuses(
        &club
            .act(UMA, game, Act::Desk(Desk::Rewind { step: 99 }))
            .await,
        "earlier one",
    );

    let from = club.sent.len();
    club.surely(game, Desk::Rewind { step: 4 }).await;
    club.restart(0).await;
    assert!(club.read_by(CAT, from).contains("fresh seed"));
    assert_eq!(
        club.sent[from..]
            .iter()
            .filter_map(Sent::calls)
            .collect::<Vec<_>>(),
        [BOB]
    );
    let fresh = club.tap(BOB, &panel, "End").await;
    says(&fresh, "out of date");
    assert_eq!(fresh.picture, panel.picture);

    club.order(BOB, game, "pass").await;
    club.surely(game, Desk::End { winner: None }).await;
    assert_eq!(words(&club.latest("Rematch")).matches("Seed ").count(), 2);
}

#[tokio::test]
async fn held_reports_reach_nobody_by_any_route_until_they_are_published() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.desk(game, Desk::Hold(true)).await;
    let from = club.sent.len();
    let mut seen = vec![club.order(BOB, game, "pass").await];
    club.desk(
        game,
        Desk::Rule(Ruling::Reveal {
            piece: "Huscarl".into(),
        }),
    )
    .await;
    club.restart(0).await;
    club.wait(3 * DAY).await;

    for user in [ANN, BOB, CAT, MOD] {
        for act in [Act::Play, Act::Board, Act::History(0)] {
            seen.push(club.must(user, game, act).await);
        }
        assert_eq!(
            club.umpire
                .suggest(
                    &club.caller(user),
                    Typing::Order {
                        code: Some(game.to_string()),
                        seat: None
                    },
                    ""
                )
                .await,
            []
        );
    }
    seen.extend(
        club.sent[from..]
            .iter()
            .filter(|sent| sent.reaches(ANN) || sent.reaches(BOB))
            .map(|sent| sent.screen.clone()),
    );
    for screen in &seen {
        assert!(
            !format!("{screen:?}").contains("Saxons' phase"),
            "{}",
            words(screen)
        );
    }
    assert_eq!(counters(&club.latest("Play")), 0);
    refuses(
        &club.act(ANN, game, Act::Orders("pass".into())).await,
        "preparing the reports",
    );
    says(&club.ask(UMA, Request::List).await, "your desk needs you");

    says(&club.desk(game, Desk::Preview(0)).await, "To everyone\n1 ");
    says(
        &club
            .desk(
                game,
                Desk::Amend {
                    line: 1,
                    text: Some("The raiders dither.".into()),
                },
            )
            .await,
        "1 The raiders dither.",
    );
    club.restart(0).await;
    club.desk(game, Desk::Publish).await;
    assert!(club.read_by(CAT, from).contains("The raiders dither."));
    assert_eq!(
        (club.due(game).await, counters(&club.latest("Play"))),
        (vec![ANN], 1)
    );
}

#[tokio::test]
async fn dispatches_are_delayed_altered_or_lost_and_questions_answered() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let from = club.sent.len();
    for text in ["Go home", "We yield", "Parley?"] {
        club.must(
            ANN,
            game,
            Act::Dispatch {
                to: "Vikings".into(),
                text: text.into(),
            },
        )
        .await;
    }
    club.must(BOB, game, Act::Ask("How deep is it?".into()))
        .await;
    refuses(
        &club.act(BOB, game, Act::Ask("x".repeat(4000))).await,
        "4000 characters",
    );
    let inbox = club.desk(game, Desk::Inbox).await;
    for phrase in [
        "Missing orders\nVikings (Bob), due",
        "Letter 3, a dispatch to Vikings from Ann: “Parley?”",
        "Letter 4, a question",
    ] {
        says(&inbox, phrase);
    }

    club.desk(
        game,
        Desk::Deliver {
            letter: 1,
            text: Some("Come in".into()),
            minutes: 120,
        },
    )
    .await;
    club.surely(game, Desk::Lose { letter: 2 }).await;
    club.tap(UMA, &inbox, "Deliver 3").await;
    club.desk(
        game,
        Desk::Answer {
            letter: 4,
            text: "Waist deep".into(),
        },
    )
    .await;
    club.desk(
        game,
        Desk::Whisper {
            side: "Saxons".into(),
            text: "Rain is coming".into(),
        },
    )
    .await;
    club.wait(HOUR).await;
    assert!(!club.read_by(BOB, from).contains("Come in"));
    club.wait(HOUR).await;

    let heard = |text: String| {
        [
            "Go home",
            "We yield",
            "Come in",
            "Parley?",
            "Waist deep",
            "Rain is coming",
        ]
        .map(|phrase| text.contains(phrase))
    };
    assert_eq!(
        heard(club.read_by(BOB, from)),
        [false, false, true, true, true, false]
    );
    assert_eq!(
        heard(words(&club.must(BOB, game, Act::Play).await)),
        [false, false, true, true, true, false]
    );
    assert_eq!(
        heard(club.read_by(ANN, from)),
        [false, false, false, false, false, true]
    );
    assert_eq!(club.read_by(CAT, from), "");
}

#[tokio::test]
async fn with_no_umpire_a_dispatch_goes_straight_through() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    refuses(
        &club.act(ANN, game, Act::Ask("Why?".into())).await,
        "no umpire",
    );
    club.must(
        ANN,
        game,
        Act::Dispatch {
            to: "Vikings".into(),
            text: "Go\nhome".into(),
        },
    )
    .await;
    says(
        &club.sent.last().unwrap().screen,
        "from Ann (Saxons): “Go home”",
    );
}

#[tokio::test]
async fn the_desk_is_handed_on_but_never_to_a_player() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    refuses(
        &club
            .act(UMA, game, Act::Desk(Desk::HandOver(person(BOB))))
            .await,
        "plays in this game",
    );
    club.desk(game, Desk::HandOver(person(CAT))).await;
    let ask = || Act::Ask("May I?".to_owned());
    let dms = |club: &Club| {
        club.sent
            .iter()
            .filter(|it| it.reaches(CAT) && !it.reaches(DAN))
            .count()
    };
    club.must(ANN, game, ask()).await;
    assert_eq!(dms(&club), 0);
    club.press(CAT, "Accept").await;
    says(&club.must(CAT, game, Act::Play).await, "May I?");
    club.must(ANN, game, ask()).await;
    assert_eq!(dms(&club), 1);
    refuses(
        &club.act(UMA, game, Act::Desk(Desk::See(None))).await,
        "Only this game's umpire",
    );
    assert_eq!(counters(&club.must(UMA, game, Act::Board).await), 0);
    assert_eq!(
        counters(&club.must(CAT, game, Act::Desk(Desk::See(None))).await),
        9
    );
}

#[tokio::test]
async fn a_moderator_steps_in_only_when_people_are_absent_and_always_in_public() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let end = || {
        Request::Server(ServerAct::End {
            code: game.to_string(),
        })
    };
    let replace = |user| {
        Request::Server(ServerAct::Umpire {
            code: game.to_string(),
            successor: person(user),
        })
    };
    refuses(&club.ask(MOD, end()).await, "not abandoned");
    refuses(&club.ask(MOD, replace(MOD)).await, "at the desk");

    club.wait(3 * DAY).await;
    let from = club.sent.len();
    refuses(&club.ask(CAT, end()).await, "Manage Server");
    refuses(&club.ask(MOD, replace(ANN)).await, "plays in this game");
    club.ask(MOD, replace(CAT)).await;
    assert!(
        club.read_by(DAN, from)
            .contains("Mod offers the umpire's desk to Cat")
    );
    club.confirm(MOD, end()).await;
    says(&club.latest("Rematch"), "Mod, a moderator, ended the game");
    says(
        &club.ask(MOD, Request::Server(ServerAct::Games(0))).await,
        "A draw",
    );
}

#[tokio::test]
async fn a_dm_that_arrives_after_a_rewind_does_not_stand_in_for_the_new_one() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.umpire
        .order(&club.caller(BOB), game, "pass")
        .await
        .unwrap();
    let late = club
        .umpire
        .next_post(Queue::User(ANN))
        .await
        .unwrap()
        .unwrap();

    // The game goes back, and on to Ann's move again, while her first DM is on its way.
    let rewind = Request::Game {
        code: Some(game.to_string()),
        act: Act::Desk(Desk::Sure(Box::new(Desk::Rewind { step: 4 }))),
    };
    club.umpire.handle(&club.caller(UMA), rewind).await;
    club.umpire
        .order(&club.caller(BOB), game, "pass")
        .await
        .unwrap();
    assert_eq!(club.due(game).await, [ANN]);
    club.umpire
        .settle(
            late,
            Delivery::Done {
                channel: ChannelId(100),
                message: MessageId(1),
            },
        )
        .await
        .unwrap();

    let from = club.sent.len();
    club.deliver().await;
    let panel = club.sent[from..]
        .iter()
        .find(|sent| sent.calls() == Some(ANN));
    says(&panel.expect("Ann is called again").screen, "rewound");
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
