//! The limits that keep one user or one server from starving the rest.

use std::time::Duration;

use sandtable_core::Side;
use sandtable_umpire::{
    Act, Caller, Config, Confirmation, File, NewCampaign, NewGame, Quota, Request, Screen,
    ServerId, UploadAct, UploadKind, UserId,
};

use crate::club::*;

/// Any work at all uses it up.
const SCANT: Duration = Duration::from_nanos(1);
const AMPLE: Duration = Duration::from_hours(1);

fn new_game(scenario: &str) -> Request {
    Request::New(NewGame {
        scenario: scenario.into(),
        ..NewGame::default()
    })
}

impl Club {
    async fn configured(change: impl FnOnce(&mut Config)) -> Club {
        let mut club = Club::new().await;
        club.restart_with(0, change).await;
        club
    }

    async fn ask_in(&mut self, server: u64, user: UserId, request: Request) -> Screen {
        let caller = Caller {
            server: Some(ServerId(server)),
            ..self.caller(user)
        };
        let answer = self.umpire.handle(&caller, request).await;
        self.deliver().await;
        answer
    }
}

#[tokio::test]
async fn trial_games_are_rationed_by_user() {
    let (user, server) = (SCANT, AMPLE);
    let mut club = Club::configured(|it| it.quotas.trials = Quota { user, server }).await;
    let listed = club.umpire.library().scenario("sheepfold").unwrap().clone();
    for (user, title, answer) in [
        (ANN, "First", "Accepted"),
        (ANN, "Second", "Try again in ten minutes"),
        (BOB, "Third", "Accepted"),
    ] {
        let file = File {
            name: "fold.toml".into(),
            bytes: listed.text.replace(&listed.title, title).into(),
        };
        let upload = UploadAct::Upload {
            file,
            image: None,
            shared: true,
        };
        let request = Request::Uploads(UploadKind::Scenario, upload);
        says(&club.ask(user, request).await, answer);
    }
}

#[tokio::test]
async fn a_server_has_room_for_so_many_uploads_of_each_member_and_of_all() {
    let mut club = Club::new().await;
    club.sql(
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION SELECT i + 1 FROM n WHERE i < 198)
         INSERT INTO uploads SELECT 1, 1, 'war-' || i, 'War', 'campaign', i / 50 * 10, 'X', 0, '' FROM n",
    )
    .await;
    let listed = club.umpire.library().campaigns()[1].clone();
    for (user, title, answer) in [
        (ANN, "First", "You have 50"),
        (BOB, "Second", "Accepted"),
        (BOB, "Third", "This server has 200"),
    ] {
        let file = File {
            name: "war.toml".into(),
            bytes: listed.text.replace(&listed.title, title).into(),
        };
        let upload = UploadAct::Upload {
            file,
            image: None,
            shared: true,
        };
        let request = Request::Uploads(UploadKind::Campaign, upload);
        says(&club.ask(user, request).await, answer);
    }
}

#[tokio::test]
async fn there_is_no_way_into_a_twenty_sixth_game() {
    let mut club = Club::new().await;
    let (lobby, running) = (
        club.open("push").await,
        club.start("fellowship", &[(ANN, 0)]).await,
    );
    for _ in 0..25 {
        assert!(!club.ask(BOB, new_game("push")).await.refused);
    }
    let own = club.newest_game();
    refuses(&club.ask(BOB, new_game("push")).await, "25 open games");
    for (game, act) in [
        (lobby, Act::Join(Side(0))),
        (lobby, Act::Preside),
        (running, Act::Join(Side(0))),
    ] {
        refuses(&club.act(BOB, game, act).await, "25 open games");
    }
    club.must(BOB, own, Act::Preside).await;
}

#[tokio::test]
async fn a_server_fills_up_but_not_with_deserted_games() {
    let mut club = Club::new().await;
    let deserted = club.start("push", &[(ANN, 0)]).await;
    club.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 499)
         INSERT INTO games (id, realm, server, scenario, opened, version, record)
         SELECT i, realm, server, scenario, opened, version, record FROM n, games;
         INSERT INTO members SELECT 100 + id, id FROM games WHERE id < 500",
    )
    .await;
    refuses(&club.ask(BOB, new_game("push")).await, "500 open games");
    assert!(!club.ask_in(2, BOB, new_game("push")).await.refused);

    club.must(ANN, deserted, Act::Sure(Confirmation::Leave))
        .await;
    assert!(!club.ask(BOB, new_game("push")).await.refused);
}

#[tokio::test]
async fn one_member_cannot_take_all_of_a_servers_campaigns() {
    let mut club = Club::new().await;
    let new = Request::NewCampaign(NewCampaign {
        campaign: "raid".to_owned(),
        ..NewCampaign::default()
    });
    for _ in 0..5 {
        assert!(!club.ask(ANN, new.clone()).await.refused);
    }
    refuses(&club.ask(ANN, new.clone()).await, "You run 5");
    assert!(!club.ask(BOB, new).await.refused);
}
