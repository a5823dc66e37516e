//! Consent and privacy in campaigns, and results that could not have happened.

use sandtable_umpire::{
    Act, Caller, CampaignAct, CampaignTyping, ChannelId, Desk, NewCampaign, Pace, Request, Typing,
    UploadKind, UserId,
};

use crate::{
    campaign_club::{correct, record, replace, request},
    club::*,
};

fn new_campaign(campaign: &str) -> Request {
    Request::NewCampaign(NewCampaign {
        campaign: campaign.into(),
        pace: None,
        umpire: false,
    })
}

/// The Raid, which Ann runs while playing the Saxons.
async fn anns_raid(vikings: Option<UserId>) -> Club {
    let mut club = Club::new().await;
    club.ask(ANN, new_campaign("raid")).await;
    club.press(ANN, "Join Saxons").await;
    if let Some(user) = vikings {
        club.press(user, "Join Vikings").await;
    }
    club
}

async fn standings(club: &mut Club) -> String {
    words(&club.campaign(ANN, CampaignAct::Status).await)
}

#[tokio::test]
async fn nobody_holds_a_place_until_they_accept_it() {
    let mut club = Club::with_campaign("raid").await;
    let game = club.battle().await;
    let from = club.sent.len();
    for _ in 0..25 {
        club.campaign(UMA, replace(BOB, CAT)).await;
    }
    assert_eq!(club.calls_to(CAT, from), 1);
    says(&club.ask(CAT, Request::List).await, "no game");
    assert!(!standings(&mut club).await.contains("Cat"));
    assert!(club.press(DAN, "Accept").await.refused);

    club.restart(0).await;
    club.press(CAT, "Accept").await;
    assert_eq!(club.due(game).await, [ANN, CAT]);
}

#[tokio::test]
async fn nobody_runs_a_campaign_until_they_accept_it() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(replace(UMA, CAT)).await;
    assert!(standings(&mut club).await.contains("Umpire: Uma"));
    club.press(CAT, "Decline").await;
    assert!(club.press(CAT, "Accept").await.refused);
}

#[tokio::test]
async fn a_keeper_who_plays_cannot_take_the_enemys_seat_in_a_battle() {
    let mut club = anns_raid(Some(BOB)).await;
    club.campaign(ANN, CampaignAct::Next).await;
    let game = club.newest_game();
    let accomplice = Act::Invite {
        guest: person(DAN),
        side: Some("Vikings".to_owned()),
    };
    club.must(ANN, game, accomplice).await;
    assert!(club.press(DAN, "Join Vikings").await.refused);
    assert!(club.act(ANN, game, Act::Remove(BOB)).await.refused);
    club.must(ANN, game, Act::Start).await;

    club.campaign(ANN, replace(BOB, CAT)).await;
    assert_eq!(club.due(game).await, [ANN, BOB]);
    club.press(CAT, "Accept").await;
    assert_eq!(club.due(game).await, [ANN, BOB]);
    club.press(BOB, "Let Cat").await;
    assert_eq!(club.due(game).await, [ANN, CAT]);
}

#[tokio::test]
async fn a_stranger_cannot_join_and_begin_a_campaign_alone() {
    let mut club = anns_raid(None).await;
    club.press(CAT, "Join Saxons").await;
    club.campaign(CAT, CampaignAct::Next).await;
    refuses(&club.press(CAT, "Start").await, "Only Ann");

    let remove = CampaignAct::Replace {
        leaver: person(CAT),
        successor: None,
    };
    club.campaign(ANN, remove).await;
    club.campaign(CAT, CampaignAct::Join("Saxons".into())).await;
    assert!(!standings(&mut club).await.contains("Cat"));
}

#[tokio::test]
async fn a_campaign_under_way_admits_a_newcomer_in_one_tap() {
    let mut club = anns_raid(None).await;
    club.campaign(ANN, record("Saxons", "none")).await;
    club.campaign(CAT, CampaignAct::Join("Vikings".into()))
        .await;
    assert!(!standings(&mut club).await.contains("Cat"));
    assert!(club.press(CAT, "Let Cat").await.refused);
    club.press(ANN, "Let Cat").await;
    assert!(standings(&mut club).await.contains("Cat"));
}

#[tokio::test]
async fn a_campaign_is_as_private_as_its_channel() {
    let mut club = anns_raid(None).await;
    let elsewhere = |club: &Club, user| Caller {
        channel: ChannelId(99),
        ..club.caller(user)
    };
    let name = club.campaign(ANN, CampaignAct::Status).await.footer;
    for code in [None, Some(name), Some("raid".to_owned())] {
        for act in [CampaignAct::Status, CampaignAct::Join("Vikings".into())] {
            let (code, caller) = (code.clone(), elsewhere(&club, CAT));
            let answer = club.umpire.handle(&caller, Request::Campaign { code, act });
            refuses(&answer.await, "campaign here");
        }
    }
    for typing in [CampaignTyping::Campaign, CampaignTyping::Side(None)] {
        let caller = elsewhere(&club, CAT);
        let suggested = club.umpire.suggest(&caller, Typing::Campaign(typing), "");
        assert_eq!(suggested.await, []);
    }
    let (ann, status) = (elsewhere(&club, ANN), request(CampaignAct::Status));
    assert!(!club.umpire.handle(&ann, status).await.refused);
}

#[tokio::test]
async fn a_campaign_does_not_open_anothers_unshared_scenario() {
    let mut club = Club::new().await;
    let text = &club.umpire.library().scenario("sheepfold").unwrap().text;
    let title = text.lines().find(|line| line.starts_with("title")).unwrap();
    let text = text.replace(title, "title = \"Trap\"");
    club.upload(ANN, UploadKind::Scenario, &text, false).await;
    let campaign = "title = \"Snare\"\nbriefing = \"Beware.\"\nmap = '''\n..\n..\n'''\nsides = [{ name = \"Herders\" }, { name = \"Rustlers\" }]\nbattles = [{ name = \"One\", scenario = \"trap\", at = \"A1\" }]\n";

    for shared in [false, true] {
        club.upload(ANN, UploadKind::Campaign, campaign, shared)
            .await;
        refuses(
            &club.ask(BOB, new_campaign("snare")).await,
            "only its author",
        );
    }
    says(&club.ask(ANN, new_campaign("snare")).await, "is open");
}

#[tokio::test]
async fn only_those_who_fought_can_fall() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("Saxons", "Hilda")).await;
    refuses(
        &club.campaign(UMA, record("Vikings", "Hilda")).await,
        "Hilda did not fight",
    );
    club.keep(record("Vikings", "none")).await;
    refuses(
        &club.campaign(UMA, correct(2, None, Some("Hilda"))).await,
        "Hilda did not fight",
    );
}

#[tokio::test]
async fn the_chronicle_no_longer_says_that_the_revived_fell() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(CampaignAct::Record {
        battle: None,
        winner: "Vikings".into(),
        lost: Some("Eadric, Hilda".into()),
        story: Some("The creek ran red. Eadric fell on the bridge! Hilda died beside him.".into()),
    })
    .await;
    club.keep(correct(1, None, Some("Hilda"))).await;
    let chronicle = club.keep(CampaignAct::Chronicle(0)).await;
    says(&chronicle, "The creek ran red. Hilda died beside him.");
    assert!(!words(&chronicle).contains("Eadric fell"));
}

#[tokio::test]
async fn striking_out_a_result_asks_first() {
    let mut club = Club::with_campaign("raid").await;
    club.keep(record("Saxons", "none")).await;
    club.keep(CampaignAct::Refight).await;
    assert!(standings(&mut club).await.contains("victory for Saxons"));
    club.confirm(UMA, request(CampaignAct::Refight)).await;
    assert!(!standings(&mut club).await.contains("victory for Saxons"));
}

#[tokio::test]
async fn whoever_opens_a_battle_cannot_hurry_those_who_were_seated_in_it() {
    let mut club = anns_raid(Some(BOB)).await;
    club.campaign(ANN, CampaignAct::Next).await;
    let hurry = club
        .act(ANN, club.newest_game(), Act::Pace(Pace::LIVE))
        .await;
    refuses(&hurry, "asks everyone");
}

#[tokio::test]
async fn a_moderator_who_takes_a_campaign_gets_neither_its_desk_nor_its_offers() {
    for is_lobby_open in [false, true] {
        let mut club = Club::with_campaign("raid").await;
        club.keep(replace(BOB, CAT)).await;
        if is_lobby_open {
            club.lobby().await;
        }
        club.campaign(MOD, replace(UMA, MOD)).await;
        assert!(club.press(CAT, "Accept").await.refused);

        club.campaign(MOD, CampaignAct::Next).await;
        let game = club.newest_game();
        assert!(club.act(MOD, game, Act::Preside).await.refused);
        club.must(MOD, game, Act::Start).await;
        let truth = club.act(MOD, game, Act::Desk(Desk::See(None))).await;
        refuses(&truth, "Only this game's umpire");
    }
}

#[tokio::test]
async fn the_keeper_can_take_over_a_lobby_that_a_player_never_starts() {
    let mut club = anns_raid(Some(BOB)).await;
    club.campaign(ANN, record("Saxons", "none")).await;
    for user in [BOB, ANN] {
        club.campaign(user, CampaignAct::Next).await;
    }
    club.must(ANN, club.newest_game(), Act::Start).await;
}

#[tokio::test]
async fn leaving_a_campaign_under_way_asks_first_and_a_refusal_stands_for_a_battle() {
    let mut club = anns_raid(Some(BOB)).await;
    club.campaign(ANN, record("Saxons", "none")).await;
    club.confirm(BOB, request(CampaignAct::Leave)).await;

    let join = || CampaignAct::Join("Vikings".into());
    club.campaign(BOB, join()).await;
    club.press(ANN, "Turn Bob").await;
    refuses(&club.campaign(BOB, join()).await, "turned away");
    club.campaign(ANN, record("Saxons", "none")).await;
    says(&club.campaign(BOB, join()).await, "have been asked");
}
