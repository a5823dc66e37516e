//! What an umpire holds back stays unknown: struck sightings, mistaken rulings and dispatches.

use sandtable_core::Ruling;
use sandtable_umpire::{Act, Desk, GameId, Screen, UploadKind, UserId};

use crate::club::*;

const BLIND: &str = r#"
ruleset = "free"
title = "Blind"
briefing = "Find them."
turns = 9
map = '''
..............
..............
'''
terrain = [{ sign = ".", name = "Field", look = "open" }]
[[sides]]
name = "West"
pieces = [{ name = "Scouts", at = "A1", move = 6, sight = 3, strength = 4 }]
[[sides]]
name = "East"
pieces = [
    { name = "Lancers", at = "H1", move = 4, sight = 1, strength = 4 },
    { name = "Guns", at = "N2", move = 4, sight = 1, strength = 4 },
]
"#;

/// Ann plays West and Bob East, with Uma holding the reports.
async fn blind() -> (Club, GameId) {
    let mut club = Club::new().await;
    club.upload(ANN, UploadKind::Scenario, BLIND, false).await;
    let game = club.start("blind", &[(ANN, 0), (BOB, 1), (UMA, 0)]).await;
    (club, game)
}

async fn play_turn(club: &mut Club, game: GameId, west: &str) {
    club.order(ANN, game, &format!("{west}; ready")).await;
    club.order(BOB, game, "ready").await;
}

/// Everything that a user can find out, by any route.
async fn knowledge(club: &mut Club, user: UserId, game: GameId) -> String {
    let mut screens: Vec<Screen> = Vec::new();
    for act in [Act::Play, Act::Board, Act::History(0), Act::Report] {
        screens.push(club.must(user, game, act).await);
    }
    let sent = club.sent.iter().filter(|sent| sent.reaches(user));
    format!("{screens:?} {:?}", sent.collect::<Vec<_>>())
}

async fn strike(club: &mut Club, game: GameId, phrase: &str) -> Screen {
    let preview = words(&club.desk(game, Desk::Preview(0)).await);
    let line = preview.lines().find(|line| line.contains(phrase));
    let number = line.expect(&preview).split(' ').next().unwrap();
    let amend = Desk::Amend {
        line: number.parse().unwrap(),
        text: None,
    };
    club.act(UMA, game, Act::Desk(amend)).await
}

fn put(piece: &str, to: &str) -> Desk {
    Desk::Rule(Ruling::Move {
        piece: piece.to_owned(),
        to: to.to_owned(),
    })
}

#[tokio::test]
async fn a_struck_sighting_is_not_known_until_the_pieces_move_again() {
    for (march, line) in [("E1", "West sighted"), ("G1", "Contact: West")] {
        let (mut club, game) = blind().await;
        play_turn(&mut club, game, &format!("move Scouts to {march}")).await;
        strike(&mut club, game, line).await;
        let wound = Ruling::Wound {
            piece: "Lancers".to_owned(),
            amount: 1,
        };
        club.desk(game, Desk::Rule(wound)).await;
        club.restart(0).await;
        club.desk(game, Desk::Publish).await;
        assert!(!knowledge(&mut club, ANN, game).await.contains("Lancers"));

        club.desk(game, put("Guns", "M2")).await;
        club.desk(game, Desk::Publish).await;
        assert!(!knowledge(&mut club, ANN, game).await.contains("Lancers"));

        play_turn(&mut club, game, "note We watch").await;
        club.desk(game, Desk::Publish).await;
        says(
            &club.must(ANN, game, Act::Play).await,
            "sighted East Lancers",
        );
    }
}

#[tokio::test]
async fn a_sighting_that_the_rules_would_still_show_cannot_be_struck() {
    let mut club = Club::new().await;
    let game = club.start("ford", &[(ANN, 0), (BOB, 1), (UMA, 0)]).await;
    club.order(ANN, game, "listed; ready").await;
    club.order(BOB, game, "listed; ready").await;
    club.desk(game, Desk::Hold(true)).await;
    let piece = "Huscarl".to_owned();
    club.desk(game, Desk::Rule(Ruling::Reveal { piece })).await;
    refuses(
        &strike(&mut club, game, "Huscarl is revealed").await,
        "/umpire hide",
    );
}

#[tokio::test]
async fn a_mistaken_ruling_is_taken_back_unseen() {
    let (mut club, game) = blind().await;
    let (from, before) = (club.sent.len(), club.must(ANN, game, Act::Play).await);
    let ruled = club.desk(game, put("Scouts", "F1")).await;
    club.tap(UMA, &ruled, "Take it back").await;
    assert_eq!(club.must(ANN, game, Act::Play).await, before);

    club.desk(game, put("Scouts", "F1")).await;
    club.desk(game, put("West Scouts", "A1")).await;
    assert_eq!(club.must(ANN, game, Act::Play).await, before);
    assert_eq!(club.sent.len(), from);

    club.desk(game, put("Scouts", "F1")).await;
    club.desk(game, put("Scouts", "B1")).await;
    club.desk(game, Desk::Publish).await;
    let known = knowledge(&mut club, ANN, game).await;
    assert!(known.contains("moved West Scouts to B1") && !known.contains("Lancers"));
}

#[tokio::test]
async fn clocks_wait_for_a_held_ruling_and_whoever_looked_is_called_back() {
    let (mut club, game) = blind().await;
    club.wait(20 * HOUR).await;
    club.desk(game, put("Guns", "M2")).await;
    club.wait(2 * DAY).await;
    says(&club.must(ANN, game, Act::Play).await, "preparing");

    let from = club.sent.len();
    club.desk(game, Desk::Publish).await;
    assert_eq!(club.calls_to(ANN, from), 1);
    club.wait(9 * HOUR).await;
    assert!(!club.read_by(CAT, from).contains("Time ran out"));
    club.wait(HOUR).await;
    assert!(club.read_by(CAT, from).contains("Time ran out"));
}

async fn rewind(club: &mut Club, game: GameId, step: u32) {
    let answer = club.desk(game, Desk::Rewind { step }).await;
    if answer.title == "Are you sure?" {
        club.tap(UMA, &answer, "Rewind").await;
    }
}

#[tokio::test]
async fn a_rewind_puts_letters_back_on_the_desk() {
    let (mut club, game) = blind().await;
    let dispatch = Act::Dispatch {
        to: "East".into(),
        text: "Yield".into(),
    };
    club.must(ANN, game, dispatch).await;
    club.must(BOB, game, Act::Ask("Is it dark?".into())).await;
    play_turn(&mut club, game, "move Scouts to B1").await;

    let deliver = Desk::Deliver {
        letter: 1,
        text: None,
        minutes: 0,
    };
    let answer = Desk::Answer {
        letter: 2,
        text: "No".into(),
    };
    club.desk(game, deliver).await;
    club.desk(game, answer).await;
    rewind(&mut club, game, 3).await;
    let inbox = club.desk(game, Desk::Inbox).await;
    says(&inbox, "Letter 1, a dispatch to East from Ann: “Yield”");
    says(&inbox, "Letter 2, a question from Bob: “Is it dark?”");
}

#[tokio::test]
async fn a_rewind_to_a_step_that_nobody_saw_holds_it_again() {
    let (mut club, game) = blind().await;
    play_turn(&mut club, game, "move Scouts to E1").await;
    strike(&mut club, game, "West sighted").await;
    club.desk(game, Desk::Publish).await;
    rewind(&mut club, game, 3).await;
    assert!(!knowledge(&mut club, ANN, game).await.contains("Lancers"));
    club.desk(game, Desk::Publish).await;
    assert_eq!(club.due(game).await, [ANN, BOB]);
    assert!(!knowledge(&mut club, ANN, game).await.contains("Lancers"));
}

#[tokio::test]
async fn a_ruling_that_would_end_the_game_asks_first() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let piece = "Viking Warlord".to_owned();
    let remove = Desk::Rule(Ruling::Remove { piece });
    says(&club.desk(game, remove.clone()).await, "Are you sure?");
    club.desk(game, Desk::Hold(true)).await;
    club.confirm(UMA, in_game(game, Act::Desk(remove))).await;
    assert!(!club.is_over(game).await);
    club.desk(game, Desk::Publish).await;
    assert!(club.is_over(game).await);
}

#[tokio::test]
async fn a_move_is_corrected_whatever_has_been_held_since() {
    let (mut club, game) = blind().await;
    club.desk(game, put("Scouts", "F1")).await;
    let (side, text) = ("West".to_owned(), "It is raining".to_owned());
    club.desk(game, Desk::Whisper { side, text }).await;
    club.desk(game, put("Guns", "M2")).await;
    club.desk(game, put("Scouts", "A1")).await;
    club.desk(game, Desk::Publish).await;

    let known = knowledge(&mut club, ANN, game).await;
    assert!(known.contains("It is raining") && !known.contains("Lancers"));
    says(
        &club.must(BOB, game, Act::Play).await,
        "moved East Guns to M2",
    );
}
