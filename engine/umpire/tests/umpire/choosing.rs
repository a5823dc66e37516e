//! Choosing a game without knowing its name: the questions, the offers, the vote and the estimates.

use std::time::Duration;

use sandtable_umpire::{
    Act, Caller, ChannelId, Delivery, NewGame, Pace, Request, Route, Screen, ServerAct, Typing,
    UploadAct, UploadKind, UserId,
};

use crate::club::*;

impl Club {
    /// Runs `/game new`, and taps these answers.
    async fn answer(&mut self, user: UserId, answers: &[&str]) -> Screen {
        let mut screen = self.ask(user, new_game("", None)).await;
        for answer in answers {
            screen = self.tap(user, &screen, answer).await;
        }
        screen
    }

    /// Ann's vote among so many, as the channel sees it.
    async fn call_vote(&mut self, players: &str) -> Screen {
        self.answer(ANN, &[players, "An hour", "Let the channel vote"])
            .await;
        self.latest("Vote for")
    }

    fn lobbies(&self) -> usize {
        let new = self
            .sent
            .iter()
            .filter(|it| matches!(it.route, Route::Send { .. }));
        new.filter(|it| labels(&it.screen).contains(&"Start"))
            .count()
    }

    async fn suggested(&self, user: UserId, typed: &str) -> Vec<String> {
        let found = self
            .umpire
            .suggest(&self.caller(user), Typing::Scenario, typed)
            .await;
        found.into_iter().map(|it| it.value).collect()
    }

    fn fold(&self, title: &str) -> String {
        let text = &self.umpire.library().scenario("sheepfold").unwrap().text;
        let text = text.replace("Stones at the Sheepfold", title);
        text.replace("tags = [", "tags = [\"woolly\", ")
    }
}

fn titles(screen: &Screen) -> Vec<&str> {
    screen.posters.iter().map(|it| it.title.as_str()).collect()
}

#[tokio::test]
async fn each_answer_gives_three_pictures_of_games_that_fit() {
    let mut club = Club::new().await;
    for players in 2..=6 {
        for (length, longest) in [("Half an hour", 45), ("An hour", 75), ("An evening", 180)] {
            club.clock.advance(MINUTE);
            let offers = club.answer(ANN, &[&players.to_string(), length]).await;
            assert_eq!(offers.posters.len(), 3);
            for poster in &offers.posters {
                let listed = club.umpire.library().scenario(&poster.title).unwrap();
                let estimate = listed.summary.estimate.unwrap();
                assert!(
                    estimate.suits(players) && estimate.minutes <= longest,
                    "{players}, {length}: {}",
                    poster.text
                );
                assert!(poster.picture.is_some() && poster.text.contains(&estimate.to_string()));
            }
        }
    }
    assert!(club.sent.is_empty(), "looking is private");
}

#[tokio::test]
async fn an_offer_opens_a_live_lobby_with_its_host_in_it() {
    let mut club = Club::new().await;
    let first = club.answer(ANN, &["4", "An hour"]).await;
    let offers = club.tap(ANN, &first, "Other games").await;
    assert!(
        titles(&offers)
            .iter()
            .all(|it| !titles(&first).contains(it))
    );
    says(&club.tap(ANN, &offers, "Open ").await, "You are in it");
    let lobby = club.latest("Start");
    assert_eq!(lobby.title, titles(&offers)[0]);
    for phrase in [
        ": Ann",
        "live, 5 minutes a move",
        " players, about ",
        "days by post",
    ] {
        says(&lobby, phrase);
    }

    club.answer(ANN, &["2", "by post", "Open "]).await;
    says(&club.latest("Start"), "by post, 1 day a move");
    club.ask(
        MOD,
        Request::Server(ServerAct::Pace(Pace::Live { minutes: 3 })),
    )
    .await;
    club.answer(ANN, &["2", "An hour", "Open "]).await;
    says(&club.latest("Start"), "live, 3 minutes a move");
}

#[tokio::test]
async fn the_commands_other_options_answer_the_questions() {
    let mut club = Club::new().await;
    let new = NewGame {
        scenario: String::new(),
        pace: Some(Pace::POST),
        against: Some(person(BOB)),
    };
    let offers = club.ask(ANN, Request::New(new)).await;
    says(&offers, "Games for 2");
    club.tap(ANN, &offers, "Open ").await;
    says(&club.latest("Start"), "kept for Bob");
    says(&club.latest("Start"), "by post, 1 day a move");
}

#[tokio::test]
async fn a_newcomer_alone_is_offered_a_short_first_game() {
    let mut club = Club::new().await;
    let offers = club.answer(ANN, &["Just me"]).await;
    says(&offers, "A short first game");
    for title in titles(&offers) {
        let summary = &club.umpire.library().scenario(title).unwrap().summary;
        assert!(
            summary.tags.contains(&"beginner".to_owned())
                && summary.estimate.unwrap().minutes <= 30
        );
    }
    says(
        &club.tap(ANN, &offers, "Something longer").await,
        "How long",
    );
    club.tap(ANN, &offers, "Open ").await;
    assert!(!club.press(ANN, "Start").await.refused);
    says(&club.answer(ANN, &["Just me"]).await, "How long");
}

#[tokio::test]
async fn the_chooser_keeps_to_the_channels_for_games() {
    let mut club = Club::new().await;
    let offers = club.answer(ANN, &["2", "An hour"]).await;
    let elsewhere = ServerAct::Channel {
        channel: ChannelId(99),
        allowed: true,
    };
    club.ask(MOD, Request::Server(elsewhere)).await;
    refuses(&club.answer(ANN, &[]).await, "games are played in");
    refuses(
        &club.tap(ANN, &offers, "Let the channel").await,
        "games are played in",
    );
    let in_dm = Caller {
        server: None,
        ..club.caller(ANN)
    };
    refuses(
        &club.umpire.handle(&in_dm, new_game("", None)).await,
        "a server's channel",
    );
}

#[tokio::test]
async fn suggestions_find_a_number_a_kind_and_a_tag() {
    let mut club = Club::new().await;
    let has = |found: &[String], id: &str| found.iter().any(|it| it == id);
    let four = club.suggested(ANN, "4").await;
    assert!(has(&four, "stockade") && has(&four, "geese") && !has(&four, "salient"));
    for typed in ["co-op", "coop", "Co-operative"] {
        assert_eq!(club.suggested(ANN, typed).await, ["fellowship", "geese"]);
    }
    let quick = club.suggested(ANN, "quick").await;
    assert!(has(&quick, "sheepfold") && !has(&quick, "greymoor"));
    let fantasy = club.suggested(ANN, "fantasy").await;
    assert!(has(&fantasy, "troll") && has(&fantasy, "witch") && !has(&fantasy, "relay"));
    assert_eq!(
        club.suggested(ANN, "fantasy, co-op 4 players").await,
        ["fellowship"]
    );

    // The same words, sent without picking a suggestion, are offered as pictures.
    let offers = club.ask(ANN, new_game("4 co-op", None)).await;
    assert_eq!(
        titles(&offers),
        ["The Breaking of the Fellowship", "The Miller's Geese"]
    );
    for typed in ["200", "zzz", "?"] {
        assert!(
            club.ask(ANN, new_game(typed, None)).await.refused,
            "{typed}"
        );
    }
}

#[tokio::test]
async fn a_vote_is_counted_in_public_through_a_restart_and_opens_the_hosts_lobby() {
    let mut club = Club::new().await;
    let vote = club.call_vote("3").await;
    let [first, second, _] = labels(&vote)[..3] else {
        panic!("three offers")
    };
    let winner = titles(&vote)[1];
    club.tap(BOB, &vote, first).await;
    club.tap(BOB, &vote, second).await;
    club.restart(HOUR).await;
    club.tap(CAT, &vote, second).await;
    says(&club.latest("Vote for"), &format!("{winner}: 2 votes"));
    assert!(matches!(
        club.sent.last().unwrap().route,
        Route::Edit { .. }
    ));
    refuses(&club.tap(BOB, &vote, "Close").await, "Only Ann");
    assert_eq!(club.lobbies(), 0);

    says(&club.tap(DAN, &vote, first).await, "That decides it");
    let lobby = club.latest("Start");
    assert_eq!(lobby.title, winner);
    says(&lobby, "Ann presses Start");
    assert!(!words(&lobby).contains("Dan"), "voting is not joining");
    let closed = club
        .sent
        .iter()
        .rfind(|it| it.screen.title.starts_with("The channel chose"));
    assert!(closed.unwrap().screen.rows.is_empty());
    refuses(&club.tap(EVE, &vote, first).await, "That vote is over");
    refuses(&club.tap(ANN, &vote, "Close").await, "That vote is over");
    assert_eq!(club.lobbies(), 1);
}

#[tokio::test]
async fn the_host_closes_a_vote_early_and_breaks_its_tie() {
    let mut club = Club::new().await;
    let vote = club.call_vote("4").await;
    club.tap(BOB, &vote, labels(&vote)[0]).await;
    club.tap(ANN, &vote, labels(&vote)[2]).await;
    // Another host's vote takes nothing from hers.
    club.answer(CAT, &["2", "An evening", "Let the channel vote"])
        .await;
    club.tap(ANN, &vote, "Close").await;
    assert_eq!(club.latest("Start").title, titles(&vote)[2]);
}

#[tokio::test]
async fn a_vote_lapses_and_one_that_cannot_be_posted_is_reported() {
    let mut club = Club::new().await;
    let vote = club.call_vote("4").await;
    club.clock.advance(3 * DAY);
    refuses(&club.tap(BOB, &vote, "Vote for").await, "That vote is over");

    club.obstacle =
        Box::new(|route| matches!(route, Route::Send { .. }).then_some(Delivery::ChannelGone));
    club.answer(ANN, &["2", "An hour", "Let the channel vote"])
        .await;
    assert!(club.read_by(ANN, 0).contains("I could not post your vote"));
}

#[tokio::test]
async fn forgetting_takes_a_ballot_out_and_a_hosts_vote_with_them() {
    let mut club = Club::new().await;
    let vote = club.call_vote("4").await;
    club.tap(BOB, &vote, labels(&vote)[0]).await;
    club.umpire.forget(person(BOB)).await;
    club.tap(CAT, &vote, labels(&vote)[0]).await;
    says(
        &club.latest("Vote for"),
        &format!("{}: 1 vote\n", titles(&vote)[0]),
    );

    club.umpire.forget(person(ANN)).await;
    assert!(club.columns_holding(&[b"Ann".to_vec()]).await.is_empty());
    refuses(&club.tap(DAN, &vote, "Vote for").await, "That vote is over");
}

#[tokio::test]
async fn an_upload_is_estimated_and_offered_to_those_who_may_open_it() {
    let mut club = Club::new().await;
    club.upload(ANN, UploadKind::Scenario, &club.fold("Mine"), false)
        .await;
    club.upload(ANN, UploadKind::Scenario, &club.fold("Ours"), true)
        .await;
    assert_eq!(
        club.suggested(ANN, "woolly quick 2").await,
        ["mine", "ours"]
    );
    assert_eq!(
        titles(&club.ask(BOB, new_game("woolly", None)).await),
        ["Ours"]
    );

    club.open("mine").await;
    says(&club.sent[0].screen, " players, about ");
    let delete = Request::Uploads(UploadKind::Scenario, UploadAct::Delete("ours".to_owned()));
    club.ask(ANN, delete).await;
    let kept = club.columns_holding(&[b"Rustlers".to_vec()]).await;
    assert!(kept.contains("summaries.summary"));
    club.umpire.forget(person(ANN)).await;
    assert!(
        club.cells()
            .await
            .iter()
            .all(|(column, _)| !column.starts_with("summaries"))
    );
}

#[tokio::test]
async fn a_lobby_for_an_older_upload_opens_at_once_and_gets_its_estimate_later() {
    let mut club = Club::new().await;
    club.upload(ANN, UploadKind::Scenario, &club.fold("Old"), true)
        .await;
    club.sql("DELETE FROM summaries").await;
    let game = club.open("old").await;
    says(&club.sent[0].screen, "I am working out");
    club.must(BOB, game, Act::Join(sandtable_core::Side(1)))
        .await;

    for _ in 0..600 {
        if words(&club.latest("Start")).contains("minutes live") {
            return assert_eq!(club.suggested(BOB, "woolly").await, ["old"]);
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
        club.deliver().await;
    }
    panic!("the lobby never got its estimate");
}
