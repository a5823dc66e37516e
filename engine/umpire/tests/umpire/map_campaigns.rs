//! Map campaigns: their battles' games, clocks and secrets.

use sandtable_core::Side;
use sandtable_umpire::{
    Act, CampaignAct, Confirmation, Desk, File, GameId, NewCampaign, Request, Screen, UploadAct,
    UploadKind, UserId,
};

use crate::club::*;

/// The Elliots' and the Kerrs' riders can meet at Castleton in the first round.
const ELLIOTS: (UserId, u8) = (ANN, 2);
const KERRS: (UserId, u8) = (BOB, 3);
const OTHERS: [(UserId, u8); 2] = [(CAT, 0), (DAN, 1)];

fn record(winner: &str, lost: &str) -> CampaignAct {
    CampaignAct::Record {
        battle: None,
        winner: winner.to_owned(),
        lost: Some(lost.to_owned()),
        story: None,
    }
}

impl Club {
    async fn on_map(&mut self, user: UserId, act: CampaignAct) -> Screen {
        self.ask(user, Request::Campaign { code: None, act }).await
    }

    async fn open_marches(&mut self, opener: UserId, players: &[(UserId, u8)]) -> GameId {
        let new = NewCampaign {
            campaign: "marches".to_owned(),
            pace: None,
            umpire: opener == UMA,
        };
        says(
            &self.ask(opener, Request::NewCampaign(new)).await,
            "lobby is open",
        );
        let map = self.newest_game();
        for &(user, side) in players {
            self.must(user, map, Act::Join(Side(side))).await;
        }
        map
    }

    /// Four players, of whom Ann and Bob have a battle to choose about.
    async fn meet_at_castleton(&mut self, opener: UserId) -> GameId {
        let map = self
            .open_marches(opener, &[&[ELLIOTS, KERRS], &OTHERS[..]].concat())
            .await;
        self.on_map(opener, CampaignAct::Next).await;
        self.order(ANN, map, "march Teviot Riders to Castleton; ready")
            .await;
        self.order(BOB, map, "march Jed Riders to Castleton; ready")
            .await;
        for (user, _) in OTHERS {
            self.order(user, map, "ready").await;
        }
        assert_eq!(self.due(map).await, [ANN, BOB]);
        map
    }

    async fn fight_here(&mut self, map: GameId) -> GameId {
        self.order(ANN, map, "fight").await;
        self.order(BOB, map, "fight").await;
        self.wait(0).await;
        let notice = self.latest("To the battle");
        notice.buttons().next().unwrap().id[..6].parse().unwrap()
    }

    fn gazette(&self) -> String {
        self.read_by(EVE, 0)
    }
}

#[tokio::test]
async fn a_battle_s_game_has_the_factions_players_and_its_result_comes_back_once() {
    let mut club = Club::new().await;
    let map = club.meet_at_castleton(ANN).await;
    let battle = club.fight_here(map).await;
    assert!(club.due(map).await.is_empty() && !club.due(battle).await.is_empty());
    refuses(
        &club.act(CAT, battle, Act::Join(Side(0))).await,
        "keep their players",
    );
    refuses(
        &club.on_map(ANN, record("Elliots", "")).await,
        "its own game decides",
    );
    assert!(
        labels(&club.on_map(EVE, CampaignAct::Status).await).contains(&"The Battle of Castleton")
    );

    club.must(BOB, battle, Act::Sure(Confirmation::Concede))
        .await;
    club.restart(HOUR).await;
    club.wait(0).await;
    club.restart(0).await;
    club.wait(0).await;
    assert_eq!(club.due(map).await.len(), 4);
    let chronicle = words(&club.on_map(EVE, CampaignAct::Chronicle(0)).await);
    assert_eq!(
        chronicle.matches("goes to Elliots, over Kerrs").count(),
        1,
        "{chronicle}"
    );
}

#[tokio::test]
async fn absent_players_hold_no_battle_up() {
    // Neither chooses.
    let mut club = Club::new().await;
    let map = club.meet_at_castleton(ANN).await;
    club.wait(DAY + 7 * HOUR).await;
    assert!(club.gazette().contains("Points after round 1"));
    assert_eq!(club.due(map).await.len(), 4);

    // Both choose to play, and never do.
    let mut club = Club::new().await;
    let map = club.meet_at_castleton(ANN).await;
    let battle = club.fight_here(map).await;
    club.wait(2 * DAY + 14 * HOUR).await;
    assert!(club.is_over(battle).await && club.gazette().contains("Points after round 1"));
}

#[tokio::test]
async fn a_paused_battle_or_a_silent_table_runs_out_of_time() {
    for is_played in [true, false] {
        let mut club = Club::new().await;
        let map = club.meet_at_castleton(ANN).await;
        if is_played {
            let battle = club.fight_here(map).await;
            club.must(BOB, battle, Act::Sure(Confirmation::Pause)).await;
        } else {
            club.order(ANN, map, "table").await;
            club.order(BOB, map, "table").await;
        }
        club.wait(0).await;
        club.clock.advance(24 * DAY - 2 * HOUR);
        club.wait(HOUR).await;
        assert!(club.due(map).await.is_empty());
        club.wait(HOUR).await;
        assert_eq!(club.due(map).await.len(), 4);
    }
}

#[tokio::test]
async fn an_umpire_has_each_battle_s_desk_and_can_enter_a_result_or_go_back() {
    let mut club = Club::new().await;
    let map = club.meet_at_castleton(UMA).await;
    let first = club.fight_here(map).await;
    club.desk(first, Desk::See(None)).await;
    refuses(
        &club.on_map(CAT, record("Kerrs", "")).await,
        "no battle open",
    );
    club.on_map(UMA, record("Kerrs", "Night Hawks; Hot Trod 4"))
        .await;
    says(
        &club.on_map(BOB, CampaignAct::Roster(0)).await,
        "Hot Trod (Prickers, 67%)",
    );
    assert!(!words(&club.on_map(ANN, CampaignAct::Roster(0)).await).contains("Night Hawks"));
    says(&club.on_map(EVE, CampaignAct::Roster(0)).await, "secret");

    // Step 6 is the last Ready. The first game's end then changes nothing.
    club.surely(map, Desk::Rewind { step: 6 }).await;
    says(
        &club.on_map(ANN, CampaignAct::Roster(0)).await,
        "Night Hawks",
    );
    club.must(ANN, first, Act::Sure(Confirmation::Concede))
        .await;
    club.wait(0).await;
    assert_eq!(club.due(map).await, [ANN, BOB]);
    assert_ne!(club.fight_here(map).await, first);
}

#[tokio::test]
async fn one_person_plays_a_whole_war_and_may_type_in_results() {
    let mut club = Club::new().await;
    let map = club.open_marches(ANN, &[ELLIOTS]).await;
    club.must(ANN, map, Act::Switches(vec!["own_results".to_owned()]))
        .await;
    club.on_map(ANN, CampaignAct::Next).await;
    let (rng, mut typed) = (&mut sandtable_core::Rng::new(0), 0);
    while !club.is_over(map).await {
        let order = club
            .advice(ANN, map, sandtable_games::Player::Computer, rng)
            .await;
        match order.as_deref() {
            Some(order) if order.starts_with("auto") => {
                club.order(ANN, map, &order.replace("auto", "table")).await;
                club.wait(0).await;
                club.order(ANN, map, &(order.replace("auto", "result") + " Elliots"))
                    .await;
                typed += 1;
            }
            Some(order) => _ = club.order(ANN, map, order).await,
            None => {}
        }
        club.wait(0).await;
    }
    assert!(typed > 0);
    says(&club.latest("Rematch"), "Victory for Elliots");
}

#[tokio::test]
async fn a_hidden_march_changes_nothing_that_anyone_else_is_sent() {
    let mut seen = Vec::new();
    for secret in [
        "halt Jock's Band",
        "recruit Bows at Redheugh; split Park Men; march Jock's Band to A3",
    ] {
        let mut club = Club::new().await;
        let map = club
            .open_marches(ANN, &[&[ELLIOTS, KERRS], &OTHERS[..]].concat())
            .await;
        club.on_map(ANN, CampaignAct::Next).await;
        let from = club.sent.len();
        club.order(ANN, map, secret).await;
        for user in [ANN, BOB, CAT, DAN, ANN, BOB, CAT, DAN] {
            club.order(user, map, "ready").await;
            club.wait(HOUR).await;
        }
        let posts = club.sent[from..].iter().filter(|it| it.reaches(BOB));
        let mut all: Vec<_> = posts
            .map(|it| format!("{} {:?}", it.at, it.screen))
            .collect();
        for act in [
            CampaignAct::Status,
            CampaignAct::Roster(0),
            CampaignAct::Chronicle(0),
        ] {
            all.push(format!("{:?}", club.on_map(BOB, act.clone()).await));
            all.push(format!("{:?}", club.on_map(EVE, act).await));
        }
        assert!(all.len() > 12);
        seen.push(all.join("\n").replace(&map.to_string(), "CODE"));
    }
    assert!(seen[0] == seen[1]);
}

#[tokio::test]
async fn a_map_campaign_is_uploaded_as_a_campaign_and_lives_beside_a_story() {
    let mut club = Club::new().await;
    let page = std::fs::read_to_string(top().join("docs/map-campaigns.md")).unwrap();
    let text = page
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    let file = File {
        name: "valleys.toml".to_owned(),
        bytes: text.into(),
    };
    let upload = Request::Uploads(
        UploadKind::Scenario,
        UploadAct::Upload {
            file,
            image: None,
            shared: true,
        },
    );
    refuses(
        &club.ask(ANN, upload).await,
        "is a campaign, not a scenario",
    );
    club.upload(ANN, UploadKind::Campaign, text, false).await;

    let new = |campaign: &str| {
        Request::NewCampaign(NewCampaign {
            campaign: campaign.to_owned(),
            ..NewCampaign::default()
        })
    };
    refuses(
        &club.ask(BOB, new("the-two-valleys")).await,
        "only its author",
    );
    club.ask(ANN, new("the-two-valleys")).await;
    club.ask(BOB, new("raid")).await;
    says(
        &club.on_map(ANN, CampaignAct::Status).await,
        "The Two Valleys",
    );
    says(&club.on_map(BOB, CampaignAct::Status).await, "Wexcombe");
}

#[tokio::test]
async fn a_team_marches_once_all_are_ready_and_fights_together() {
    let mut club = Club::new().await;
    let others = [(CAT, 0), (DAN, 1), KERRS];
    let map = club
        .open_marches(ANN, &[&[ELLIOTS, (EVE, 2)], &others[..]].concat())
        .await;
    club.on_map(ANN, CampaignAct::Next).await;
    club.order(BOB, map, "march Jed Riders to Castleton").await;
    for user in [BOB, CAT, DAN, ANN] {
        club.order(user, map, "ready").await;
    }
    club.order(EVE, map, "march Teviot Riders to Castleton")
        .await;
    says(
        &club.order(EVE, map, "ready").await,
        "How will you fight it?",
    );

    let battle = club.fight_here(map).await;
    says(&club.act(EVE, battle, Act::Play).await, "Elliots: ");
}
