//! Nobody gains a secret, a seat beside someone or power over a game without consent, and friends
//! pay nothing for that.

use sandtable_core::Side;
use sandtable_umpire::{
    Act, Caller, ChannelId, Confirmation, Desk, File, GameId, Pace, Request, ServerAct, UploadAct,
    UploadKind, UserId, WarbandAct,
};

use crate::club::*;

const PEASANT: &str = "ruleset = \"skirmish\"\nwarband = \"Peasant\"\nlimit = 40\nmotivation = 0\n[[figures]]\nname = \"Hodge\"\n";

fn invite(guest: UserId, side: &str) -> Act {
    Act::Invite {
        guest: person(guest),
        side: Some(side.to_owned()),
    }
}

async fn has_seat(club: &mut Club, user: UserId, game: GameId) -> bool {
    !club.act(user, game, Act::More).await.refused
}

async fn has_desk(club: &mut Club, user: UserId, game: GameId) -> bool {
    let truth = Act::Desk(Desk::See(None));
    !club.act(user, game, truth).await.refused
}

async fn field_peasant(club: &mut Club, user: UserId, game: GameId) -> sandtable_umpire::Screen {
    let file = File {
        name: "peasant.toml".to_owned(),
        bytes: PEASANT.into(),
    };
    club.ask(user, Request::Warband(WarbandAct::Upload(file)))
        .await;
    club.act(user, game, Act::Field(Some("peasant".to_owned())))
        .await
}

#[tokio::test]
async fn four_friends_start_in_five_taps() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    for (user, side) in [
        (ANN, "Saxons"),
        (BOB, "Vikings"),
        (CAT, "Saxons"),
        (DAN, "Vikings"),
    ] {
        let joined = club.press(user, &format!("Join {side}")).await;
        assert!(!joined.refused && joined.picture.is_none());
    }
    says(&club.press(ANN, "Start").await, "your move");
    assert_eq!(club.due(game).await, [ANN, BOB, CAT, DAN]);
}

#[tokio::test]
async fn the_desk_is_asked_for_and_the_opener_gives_it() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    club.press(ANN, "Join Saxons").await;
    club.press(BOB, "Join Vikings").await;
    club.press(CAT, "Umpire").await;
    for act in [
        Act::Start,
        Act::Remove(ANN),
        Act::Sure(Confirmation::Cancel),
    ] {
        refuses(&club.act(CAT, game, act).await, "Only Ann");
    }
    for other in [CAT, BOB, MOD] {
        club.press(other, "Let Cat").await;
        assert!(!words(&club.latest("Start")).contains("Umpire: Cat"));
    }

    club.press(ANN, "Let Cat").await;
    says(&club.latest("Start"), "Umpire: Cat");
    for act in [Act::Remove(ANN), Act::Sure(Confirmation::Cancel)] {
        assert!(club.act(CAT, game, act).await.refused);
    }
    club.must(CAT, game, Act::Start).await;
    assert!(has_desk(&mut club, CAT, game).await);
}

#[tokio::test]
async fn a_request_for_the_desk_ends_with_the_lobby() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    club.press(ANN, "Join Saxons").await;
    club.press(BOB, "Join Vikings").await;
    club.press(CAT, "Umpire").await;
    club.must(ANN, game, Act::Start).await;
    assert!(!has_desk(&mut club, CAT, game).await);
    assert!(club.press(ANN, "Let Cat").await.refused);
}

#[tokio::test]
async fn a_running_game_admits_a_newcomer_in_one_tap() {
    let mut club = Club::new().await;
    let game = club.start("fellowship", &[(ANN, 0)]).await;
    let from = club.sent.len();
    for _ in 0..5 {
        let asked = club.must(CAT, game, Act::Join(Side(0))).await;
        assert!(asked.picture.is_none());
    }
    assert_eq!(club.calls_to(ANN, from), 1);
    refuses(
        &club.act(CAT, game, Act::Sure(Confirmation::Concede)).await,
        "no seat",
    );
    assert!(club.press(DAN, "Let Cat").await.refused);

    club.restart(0).await;
    club.press(ANN, "Let Cat").await;
    assert_eq!(club.due(game).await, [ANN, CAT]);
    assert!(club.sent[from..].iter().any(|it| it.calls() == Some(CAT)));
}

#[tokio::test]
async fn whoever_is_turned_away_or_removed_needs_an_invitation() {
    let mut club = Club::new().await;
    let game = club.open("fellowship").await;
    club.press(ANN, "Join").await;
    club.press(DAN, "Join").await;
    club.must(ANN, game, Act::Remove(DAN)).await;
    refuses(&club.press(DAN, "Join").await, "/game invite");
    club.must(ANN, game, Act::Start).await;

    club.must(CAT, game, Act::Join(Side(0))).await;
    club.press(ANN, "Turn").await;
    refuses(
        &club.act(CAT, game, Act::Join(Side(0))).await,
        "/game invite",
    );
    let guest = Act::Invite {
        guest: person(CAT),
        side: None,
    };
    club.must(ANN, game, guest).await;
    club.press(CAT, "Join").await;
    assert!(has_seat(&mut club, CAT, game).await);
}

#[tokio::test]
async fn a_kept_side_stays_its_guests_own() {
    let mut club = Club::new().await;
    club.ask(ANN, new_game("ford", Some(BOB))).await;
    let game = club.newest_game();
    club.must(BOB, game, Act::Join(Side(1))).await;
    club.must(ANN, game, invite(DAN, "Vikings")).await;
    for user in [CAT, ANN, DAN] {
        club.act(user, game, Act::Join(Side(1))).await;
    }
    assert!(club.press(ANN, "Let Cat").await.refused);
    says(&club.latest("Start"), "Saxons: Ann\nVikings: Bob\n");

    club.press(BOB, "Let Cat").await;
    says(&club.latest("Start"), "Vikings: Bob, Cat\n");
}

#[tokio::test]
async fn more_than_half_of_a_side_must_concede_and_the_enemy_hears_nothing_until_then() {
    let mut club = Club::new().await;
    let game = club.ford(&[(CAT, 0), (DAN, 0), (EVE, 0)]).await;
    let (from, concede) = (club.sent.len(), || Act::Sure(Confirmation::Concede));
    let before = club.must(BOB, game, Act::Play).await;
    for user in [ANN, ANN, CAT] {
        club.must(user, game, concede()).await;
        assert!(!club.is_over(game).await);
    }
    assert_eq!(club.read_by(BOB, from), "");
    assert_eq!(club.must(BOB, game, Act::Play).await, before);
    assert_eq!(club.calls_to(DAN, from), 1);
    says(&club.must(DAN, game, Act::Play).await, "would concede");

    let more = club.must(CAT, game, Act::More).await;
    club.tap(CAT, &more, "Fight on").await;
    club.must(DAN, game, concede()).await;
    assert!(!club.is_over(game).await);
    says(
        &club.must(EVE, game, concede()).await,
        "Victory for Vikings",
    );
}

#[tokio::test]
async fn a_side_fights_only_with_a_warband_that_it_chose() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    let is_fielded = |club: &Club| words(&club.latest("Start")).contains("fielding Peasant");

    // It may be left for the computer, but not for whoever joins that side.
    club.press(ANN, "Join Vikings").await;
    field_peasant(&mut club, ANN, game).await;
    club.press(ANN, "Join Saxons").await;
    assert!(is_fielded(&club));
    club.press(BOB, "Join Vikings").await;
    assert!(!is_fielded(&club));

    club.press(ANN, "Join Vikings").await;
    refuses(&field_peasant(&mut club, ANN, game).await, "Bob joined");
    club.press(ANN, "Join Saxons").await;
    assert!(!is_fielded(&club));

    // Nor does a latecomer undo the side's choice.
    field_peasant(&mut club, BOB, game).await;
    club.press(ANN, "Join Vikings").await;
    refuses(&club.act(ANN, game, Act::Field(None)).await, "Bob");
    club.press(ANN, "Join Saxons").await;
    assert!(is_fielded(&club));
}

#[tokio::test]
async fn in_a_rematch_a_warband_stays_with_its_player() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    club.press(ANN, "Join Saxons").await;
    club.press(BOB, "Join Vikings").await;
    field_peasant(&mut club, ANN, game).await;
    club.must(ANN, game, Act::Start).await;
    club.must(ANN, game, Act::Sure(Confirmation::Concede)).await;
    club.press(BOB, "Rematch").await;
    club.press(ANN, "Join Vikings").await;
    says(
        &club.latest("Start"),
        "Saxons: Bob\nVikings: Ann, fielding Peasant",
    );
}

#[tokio::test]
async fn only_its_author_opens_an_unshared_scenario() {
    let mut club = Club::new().await;
    let text = &club.umpire.library().scenario("sheepfold").unwrap().text;
    let title = text.lines().find(|line| line.starts_with("title")).unwrap();
    let text = text.replace(title, "title = \"Trap\"");
    club.upload(ANN, UploadKind::Scenario, &text, false).await;
    refuses(
        &club.ask(BOB, new_game("trap", None)).await,
        "only its author",
    );

    let game = club.start("trap", &[(ANN, 0), (BOB, 1)]).await;
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    refuses(&club.press(BOB, "Rematch").await, "only its author");
    let delete = UploadAct::Delete("trap".to_owned());
    club.ask(ANN, Request::Uploads(UploadKind::Scenario, delete))
        .await;
    refuses(&club.press(BOB, "Rematch").await, "only its author");

    club.upload(ANN, UploadKind::Scenario, &text, true).await;
    assert!(!club.press(BOB, "Rematch").await.refused);
    assert!(!club.ask(BOB, new_game("trap", None)).await.refused);
}

#[tokio::test]
async fn being_forgotten_does_not_open_the_other_side() {
    let mut club = Club::new().await;
    let game = club.ford(&[(CAT, 0), (UMA, 0)]).await;
    for user in [CAT, UMA] {
        assert!(!club.umpire.forget(person(user)).await.refused);
    }
    club.restart(0).await;
    for user in [CAT, UMA] {
        let invited = club.act(BOB, game, invite(user, "Vikings")).await;
        refuses(&invited, "has seen secrets");
    }
    club.must(ANN, game, invite(CAT, "Saxons")).await;
}

#[tokio::test]
async fn nobody_has_the_desk_until_they_accept_it() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.desk(game, Desk::HandOver(person(CAT))).await;
    says(&club.ask(CAT, Request::List).await, "no game");
    assert!(has_desk(&mut club, UMA, game).await);

    club.press(CAT, "Accept").await;
    assert!(has_desk(&mut club, CAT, game).await && !has_desk(&mut club, UMA, game).await);
}

#[tokio::test]
async fn a_moderators_umpire_needs_every_side() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.wait(3 * DAY).await;
    let appoint = ServerAct::Umpire {
        code: game.to_string(),
        successor: person(MOD),
    };
    club.ask(MOD, Request::Server(appoint)).await;
    for user in [MOD, ANN, BOB] {
        assert!(!has_desk(&mut club, MOD, game).await);
        club.press(user, "Accept").await;
    }
    assert!(has_desk(&mut club, MOD, game).await);
}

#[tokio::test]
async fn a_game_is_as_private_as_its_channel() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    for (user, is_shown) in [(CAT, false), (ANN, true)] {
        let elsewhere = Caller {
            channel: ChannelId(99),
            ..club.caller(user)
        };
        let board = club.umpire.handle(&elsewhere, in_game(game, Act::Board));
        assert_eq!(board.await.picture.is_some(), is_shown);
    }
}

#[tokio::test]
async fn what_cannot_be_undone_asks_first() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    let dispatch = Act::Dispatch {
        to: "Vikings".into(),
        text: "Go home".into(),
    };
    club.must(ANN, game, dispatch).await;
    let before = club.desk(game, Desk::Inbox).await;
    for act in [
        Desk::End { winner: None },
        Desk::Rewind { step: 1 },
        Desk::Lose { letter: 1 },
    ] {
        says(&club.desk(game, act).await, "Are you sure?");
        assert_eq!(club.desk(game, Desk::Inbox).await, before);
    }

    club.wait(3 * DAY).await;
    let end = || {
        Request::Server(ServerAct::End {
            code: game.to_string(),
        })
    };
    let question = club.ask(MOD, end()).await;
    assert!(!club.is_over(game).await);
    assert!(club.tap(CAT, &question, "End").await.refused);
    club.confirm(MOD, end()).await;
    assert!(club.is_over(game).await);
}

#[tokio::test]
async fn a_moderator_is_asked_before_deleting_a_file_that_is_not_given_back() {
    let mut club = Club::new().await;
    let text = &club.umpire.library().scenario("sheepfold").unwrap().text;
    let title = text.lines().find(|line| line.starts_with("title")).unwrap();
    let text = text.replace(title, "title = \"Trap\"");
    club.upload(ANN, UploadKind::Scenario, &text, false).await;

    let delete = Request::Uploads(UploadKind::Scenario, UploadAct::Delete("trap".to_owned()));
    let question = club.ask(MOD, delete).await;
    says(&question, "Are you sure?");
    assert!(club.tap(BOB, &question, "Delete").await.refused);
    says(&club.tap(MOD, &question, "Delete").await, "is deleted");
}

#[tokio::test]
async fn those_who_have_joined_are_told_of_a_quicker_pace() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    club.press(BOB, "Join Vikings").await;
    club.must(ANN, game, Act::Pace(Pace::LIVE)).await;
    assert_eq!(club.calls_to(BOB, 0), 1);
}

#[tokio::test]
async fn an_opener_plants_nobody_on_the_enemys_side() {
    let mut club = Club::new().await;
    club.ask(ANN, new_game("ford", Some(BOB))).await;
    let kept = club.newest_game();
    club.must(ANN, kept, invite(CAT, "Vikings")).await;
    club.must(CAT, kept, Act::Join(Side(1))).await;
    refuses(&club.act(ANN, kept, Act::Start).await, "kept for Bob");

    let open = club.open("ford").await;
    club.must(BOB, open, Act::Join(Side(1))).await;
    club.must(ANN, open, invite(CAT, "Vikings")).await;
    club.must(ANN, open, Act::Start).await;
    club.act(CAT, open, Act::Join(Side(1))).await;
    assert!(!has_seat(&mut club, CAT, open).await);
}
