//! What a panel shows of the board, and how it explains a move before it is made.

use sandtable_core::{
    Point,
    scene::{Board, Mark, ReachKind},
};
use sandtable_umpire::{Act, GameId, Screen, Style, UploadKind, UserId};

use crate::club::*;

fn board(screen: &Screen) -> &Board {
    &screen.picture.as_ref().unwrap().boards[0]
}

fn reaches(screen: &Screen) -> Vec<ReachKind> {
    let kind = |mark: &Mark| match mark {
        Mark::Reach { kind, .. } => Some(*kind),
        _ => None,
    };
    board(screen).marks.iter().filter_map(kind).collect()
}

fn inspect(piece: &str) -> Act {
    Act::Inspect(None, String::new(), piece.to_owned())
}

/// A small fight in the open, in which it is Ann's move.
async fn sheepfold(club: &mut Club) -> (GameId, Screen) {
    let game = club.start("sheepfold", &[(ANN, 0), (BOB, 1)]).await;
    if club.due(game).await == [BOB] {
        club.order(BOB, game, "pass").await;
    }
    (game, club.must(ANN, game, Act::Play).await)
}

async fn history(club: &mut Club, user: UserId, game: GameId) -> String {
    words(&club.must(user, game, Act::History(0)).await)
}

#[tokio::test]
async fn a_chosen_piece_is_seen_close_up_with_its_dangers() {
    let mut club = Club::new().await;
    let (_, panel) = sheepfold(&mut club).await;
    let is_letter = |mark: &Mark| matches!(mark, Mark::Letter { .. });
    assert!(!board(&panel).marks.iter().any(is_letter));

    let page = club.tap(ANN, &panel, "Slinger").await;
    let slinger = board(&page)
        .counters
        .iter()
        .find(|it| it.name.contains("Slinger"));
    assert_eq!(board(&page).subject, slinger.map(|counter| counter.at));
    assert!(labels(&page).iter().any(|label| label.contains('⚠')));
    says(&page, "⚠ Next turn");
    assert_eq!(reaches(&page), [ReachKind::Danger]);

    let whole = club.tap(ANN, &page, "Whole map").await;
    assert!(board(&whole).subject.is_none() && board(&whole).focus.is_empty());
    assert_eq!(whole.rows[0], page.rows[0]);
    assert_eq!(club.tap(ANN, &whole, "Zoom").await.picture, page.picture);
}

#[tokio::test]
async fn zooming_reaches_every_piece_of_the_largest_map() {
    let mut club = Club::new().await;
    let text = std::fs::read_to_string(top().join("benches/largest/free.toml")).unwrap();
    club.upload(ANN, UploadKind::Scenario, &text, true).await;
    let title = text
        .lines()
        .find_map(|line| line.strip_prefix("title = "))
        .unwrap();
    let game = club.start(title.trim_matches('"'), &[(ANN, 0)]).await;

    let mut panel = club.must(ANN, game, Act::Play).await;
    let mut unseen: Vec<_> = board(&panel).counters.iter().map(|it| it.at).collect();
    for _ in 0..unseen.len() {
        panel = club.tap(ANN, &panel, "Zoom").await;
        assert!(board(&panel).subject.is_some());
        unseen.retain(|at| !board(&panel).focus.contains(at));
        if unseen.is_empty() {
            return;
        }
    }
    panic!("no close-up has {unseen:?}");
}

#[tokio::test]
async fn any_known_piece_has_a_card_and_can_be_looked_at() {
    let mut club = Club::new().await;
    let (game, panel) = sheepfold(&mut club).await;
    let list = club.tap(ANN, &panel, "Inspect").await;
    let card = club.tap(ANN, &list, "Thug").await;
    says(&card, "Strikes");
    assert_eq!(
        reaches(&card),
        [ReachKind::Sight, ReachKind::Move, ReachKind::Strike]
    );
    assert_eq!(club.tap(ANN, &card, "Back").await.rows, panel.rows);

    let tag = card.title.split(' ').next().unwrap().to_lowercase();
    assert_eq!(club.must(CAT, game, inspect(&tag)).await.text, card.text);
    refuses(&club.act(ANN, game, inspect("dragon")).await, "dragon");

    let thug = club.must(ANN, game, Act::Near(tag)).await;
    let at = board(&thug).subject.unwrap();
    let mut counters = board(&thug).counters.iter();
    assert!(counters.any(|it| it.at == at && it.name.contains("Thug")));
    let corner = club.must(ANN, game, Act::Near("b3".to_owned())).await;
    assert_eq!(
        board(&corner).subject.map(|at| (at.0, at.1)),
        Some((1.0, 2.0))
    );
    refuses(
        &club.act(ANN, game, Act::Near("Z99".to_owned())).await,
        "not on this board",
    );
}

#[tokio::test]
async fn looking_at_a_hidden_enemy_tells_nothing_of_where_it_is() {
    let mut answers = Vec::new();
    for set_up in ["listed; ready", "shuffle; ready"] {
        let mut club = Club::new().await;
        let game = club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
        club.order(ANN, game, set_up).await;
        club.order(BOB, game, "listed; ready").await;
        let anns = Some(sandtable_core::Seat(0));
        let mut seen = Vec::new();
        for act in [
            inspect("Saxons Warlord"),
            Act::Inspect(anns, String::new(), "Saxons Warlord".to_owned()),
            Act::Pieces(anns, String::new(), 0),
            Act::Near("Saxons Warlord".to_owned()),
        ] {
            let screen = club.act(BOB, game, act).await;
            seen.push((screen.text, screen.picture));
        }
        let own = club.must(ANN, game, inspect("Warlord")).await.picture;
        answers.push((seen, own));
    }
    assert_eq!(answers[0].0, answers[1].0);
    assert_ne!(answers[0].1, answers[1].1);
}

#[tokio::test]
async fn a_group_order_is_previewed_and_a_piece_can_be_left_out() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let before = history(&mut club, BOB, game).await;
    let mut page = club.must(BOB, game, Act::Play).await;
    for label in ["Several", "Toward"] {
        page = club.tap(BOB, &page, label).await;
    }
    says(&page, "Nothing has been done yet");
    says(&page, "It costs");
    assert_eq!(history(&mut club, BOB, game).await, before);
    let arrows = |screen: &Screen| {
        let marks = board(screen).marks.iter();
        marks
            .filter(|mark| matches!(mark, Mark::Move { .. }))
            .count()
    };
    let omissions: Vec<String> = (labels(&page).into_iter())
        .filter(|label| label.starts_with("Leave out"))
        .map(str::to_owned)
        .collect();
    assert!((2..=arrows(&page)).contains(&omissions.len()));

    let fewer = club.tap(BOB, &page, omissions.last().unwrap()).await;
    assert!((1..arrows(&page)).contains(&arrows(&fewer)));
    let done = club.tap(BOB, &fewer, "Give this order").await;
    let entered = board(&done).counters.iter();
    let entered = entered.filter(|it| it.ink.side() == Some(sandtable_core::Side(1)));
    // A sighting stops those who have yet to move.
    assert!((1..=arrows(&fewer)).contains(&entered.count()));
    says(
        &club.tap(BOB, &page, "Give this order").await,
        "out of date",
    );
}

#[tokio::test]
async fn a_lesson_stops_after_the_next_order() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let lesson = "A move costs 1 AP";
    says(&club.must(BOB, game, Act::Play).await, lesson);
    says(&club.must(BOB, game, Act::Play).await, lesson);
    club.order(BOB, game, "stand all").await;
    club.restart(0).await;
    assert!(!words(&club.must(BOB, game, Act::Play).await).contains(lesson));
    says(&club.order(BOB, game, "pass").await, "waiting");
    says(&club.must(ANN, game, Act::Play).await, lesson);
}

#[tokio::test]
async fn carry_on_is_explained_once_the_menus_lesson_has_been_had() {
    let mut club = Club::new().await;
    let (game, panel) = sheepfold(&mut club).await;
    let lesson = "Carry on has your pieces";
    assert!(labels(&panel).contains(&"Carry on") && !words(&panel).contains(lesson));
    says(&club.order(ANN, game, "stand all").await, lesson);
    assert!(!words(&club.order(ANN, game, "pass").await).contains(lesson));
}

#[tokio::test]
async fn the_frame_holds_the_end_of_an_ordered_move() {
    let mut club = Club::new().await;
    let game = club.start("lindenau", &[(ANN, 0), (BOB, 1)]).await;
    let panel = club.order(ANN, game, "move hussars to E3").await;
    let end: Point = "E3".parse().unwrap();
    assert!(board(&panel).focus.contains(&end.into()));
}

#[tokio::test]
async fn a_lobbys_picture_does_not_say_who_goes_first() {
    let mut club = Club::new().await;
    club.open("sheepfold").await;
    let picture = club.latest("Start").picture.unwrap();
    assert_eq!(picture.subtitle, "");
    assert!((picture.banners.iter()).all(|it| !it.active && it.note.is_empty()));
}

#[tokio::test]
async fn a_finishing_tap_does_not_land_on_a_turn_that_began_by_itself() {
    let mut club = Club::new().await;
    let (game, mut panel) = sheepfold(&mut club).await;
    // Ann moves until her action points run out, which ends her phase.
    while club.due(game).await == [ANN] {
        let page = club.tap(ANN, &panel, labels(&panel)[0]).await;
        let plain = |label: &&str| label.starts_with("A · ") || label.contains("rock");
        let label = labels(&page).into_iter().find(plain).unwrap();
        panel = club.tap(ANN, &page, label).await;
    }
    while club.due(game).await == [BOB] {
        club.order(BOB, game, "pass").await;
    }
    let panel = club.must(ANN, game, Act::Play).await;
    let question = club.tap(ANN, &panel, "End phase").await;
    says(&question, "This is a new one");
    assert_eq!(question.rows[0][0].style, Style::Plain);
    let before = history(&mut club, ANN, game).await;
    club.tap(ANN, &question, "Give this order").await;
    assert_ne!(history(&mut club, ANN, game).await, before);
}
