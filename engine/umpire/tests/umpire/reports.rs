//! Chronicles tell each reader what they may know, and a finished game's luck can be checked.

use sandtable_core::Rng;
use sandtable_games::Player;
use sandtable_umpire::{
    Act, Chronicle, Confirmation, Delivery, Desk, Exhibit, GameId, LuckRecord, Route, UserId,
};
use serde_json::{Value, json};

use crate::club::*;

async fn chronicle(club: &mut Club, reader: UserId, game: GameId) -> Chronicle {
    match club.must(reader, game, Act::Report).await.exhibit {
        Some(Exhibit::Report(chronicle)) => Chronicle {
            game: "000000".parse().unwrap(),
            ..Chronicle::clone(&chronicle)
        },
        other => panic!("expected a report, not {other:?}"),
    }
}

fn names(chronicle: &Chronicle) -> Vec<&str> {
    let accounts = chronicle.accounts.iter();
    accounts.map(|account| account.name.as_str()).collect()
}

fn story(chronicle: &Chronicle, account: usize) -> Vec<&str> {
    let frames = chronicle.accounts[account].frames.iter();
    let reports = frames.flat_map(|frame| &frame.reports);
    reports.map(|report| report.text.as_str()).collect()
}

pub async fn play(club: &mut Club, game: GameId, orders: usize) {
    let rng = &mut Rng::new(3);
    for _ in 0..orders {
        let Some(&user) = club.due(game).await.first() else {
            return;
        };
        let order = club.advice(user, game, Player::Random, rng).await.unwrap();
        club.order(user, game, &order).await;
    }
}

#[tokio::test]
async fn twin_games_give_the_same_chronicle_to_all_but_the_owner_of_the_secret() {
    let mut twins = Vec::new();
    for (deploying, hiding) in [
        ("listed", "stand all"),
        (
            "shuffle; listed; place huscarl at K9",
            "move warlord to G19",
        ),
    ] {
        let mut club = Club::new().await;
        let game = club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
        for order in deploying.split(';').chain(["ready"]) {
            club.order(ANN, game, order).await;
        }
        club.order(BOB, game, "listed; ready; move thrall 1 to V12")
            .await;
        club.order(ANN, game, "stand all").await;
        club.order(ANN, game, "cover all").await;
        club.order(BOB, game, "pass").await;
        if hiding != "stand all" {
            club.order(ANN, game, hiding).await;
        }
        twins.push([
            chronicle(&mut club, ANN, game).await,
            chronicle(&mut club, BOB, game).await,
            chronicle(&mut club, CAT, game).await,
        ]);
    }

    assert_ne!(twins[0][0], twins[1][0]);
    assert_eq!(twins[0][1..], twins[1][1..]);
    for (chronicle, name) in twins[0].iter().zip(["Saxons", "Vikings", "Spectators"]) {
        assert_eq!((names(chronicle), &chronicle.epilogue), (vec![name], &None));
        assert!(chronicle.accounts[0].frames.len() > 3);
    }
}

#[tokio::test]
async fn a_held_step_shows_only_in_the_umpires_own_account() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.desk(game, Desk::Hold(true)).await;
    let before = chronicle(&mut club, ANN, game).await;
    club.order(BOB, game, "pass").await;
    assert_eq!(chronicle(&mut club, ANN, game).await, before);

    let umpires = chronicle(&mut club, UMA, game).await;
    assert_eq!(names(&umpires), ["The truth", "Saxons", "Vikings"]);
    assert_eq!(umpires.epilogue, None, "the seed is still a secret");
    assert_eq!(story(&umpires, 1), story(&before, 0));

    club.desk(game, Desk::Publish).await;
    let after = chronicle(&mut club, ANN, game).await;
    assert!(story(&after, 0).len() > story(&before, 0).len());
}

#[tokio::test]
async fn a_lobby_has_no_report() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    refuses(&club.act(ANN, game, Act::Report).await, "has not started");
}

#[tokio::test]
async fn a_long_game_has_few_frames_and_loses_no_line() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    play(&mut club, game, 10).await;
    for number in 0..110 {
        let (side, text) = ("Vikings".to_owned(), format!("Rumour {number}."));
        club.desk(game, Desk::Whisper { side, text }).await;
        club.clock.advance(2);
    }
    let told = chronicle(&mut club, BOB, game).await;
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;

    let whole = chronicle(&mut club, CAT, game).await;
    let short = whole.abridged().unwrap();
    let frames = |chronicle: &Chronicle| chronicle.accounts[2].frames.len();
    assert!((60..=100).contains(&frames(&whole)) && frames(&short) <= 51);
    assert!(story(&whole, 2).starts_with(&story(&told, 0)));
    assert_eq!(story(&short, 2), story(&whole, 2));

    // The replay is drawn after the last message, and goes into the one before it.
    let public = club.sent.iter().filter(|sent| sent.reaches(CAT));
    let [.., place, end, replay] = public.collect::<Vec<_>>()[..] else {
        panic!("too few posts");
    };
    says(&end.screen, "Game over");
    assert_eq!(words(&place.screen), words(&replay.screen));
    assert!(matches!(replay.route, Route::Edit { .. }));
    let Some(Exhibit::Replay(reel)) = &replay.screen.exhibit else {
        panic!("there is no replay");
    };
    assert_eq!(story(reel, 0), story(&whole, 0));
    assert!(reel.accounts[0].frames.len() <= 60);
}

#[tokio::test]
async fn a_replay_with_nowhere_to_go_is_dropped_quietly() {
    for failure in [Delivery::MessageGone, Delivery::Refused("No.".into())] {
        let mut club = Club::new().await;
        let game = club.ford(&[]).await;
        let mut edits = 0;
        club.obstacle = Box::new(move |route| {
            edits += usize::from(matches!(route, Route::Edit { .. }));
            (edits > 1 && matches!(route, Route::Edit { .. })).then(|| failure.clone())
        });
        club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;

        let last = club.sent.iter().rfind(|sent| sent.reaches(CAT)).unwrap();
        says(&last.screen, "Game over");
        assert!(!club.read_by(ANN, 0).contains("could not post"));
    }
}

#[tokio::test]
async fn luck_verifies_across_rewinds_against_the_commitments_that_were_shown() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    // The second rewind takes back all that was drawn from the second seed.
    for step in [20, 15] {
        play(&mut club, game, 25).await;
        club.surely(game, Desk::Rewind { step }).await;
    }
    play(&mut club, game, 25).await;
    let shown = club.read_by(CAT, 0);
    club.surely(game, Desk::End { winner: None }).await;

    let luck = chronicle(&mut club, CAT, game).await.epilogue.unwrap().luck;
    assert!(luck.verify().unwrap() > 5);
    assert_eq!(luck.seeds.len(), 3);
    assert!(luck.seeds.iter().all(|one| shown.contains(&one.commitment)));

    let honest: Value = serde_json::from_slice(&luck.to_json()).unwrap();
    let step = json!({ "step": 0, "stream": 0 });
    let draw = |more: Value| {
        let pairs = step.as_object().into_iter().chain(more.as_object());
        Value::Object(pairs.flat_map(Clone::clone).collect())
    };
    let first = "/seeds/2/draws/0";
    for (place, forged, flaw) in [
        ("/given", json!(true), "given cards"),
        ("/format", json!(2), "format 2"),
        ("/seeds", json!([]), "no seed"),
        ("/taps/0", json!("1"), "but the seed gives"),
        ("/taps/0", json!("-1"), "not a whole number"),
        ("/seeds/1/seed", json!("00".repeat(32)), "Seed 2 does not"),
        ("/seeds/1/seed", json!("é"), "Seed 2 does not"),
        (
            first,
            draw(json!({ "kind": "die", "sides": 1, "got": 2 })),
            "seed 3, a die is recorded as 2",
        ),
        (
            first,
            draw(json!({ "kind": "number", "below": 0, "got": 0 })),
            "from nothing",
        ),
        (
            first,
            draw(json!({ "kind": "card", "deck": "", "got": "AS" })),
            "different cards",
        ),
        (
            first,
            draw(json!({ "kind": "card", "deck": "AS AS", "got": "AS" })),
            "different cards",
        ),
    ] {
        let mut record = honest.clone();
        *record.pointer_mut(place).unwrap() = forged;
        let record: LuckRecord = serde_json::from_value(record).unwrap();
        let refusal = record.verify().unwrap_err().to_string();
        assert!(refusal.contains(flaw), "{place}: {refusal}");
    }
}
