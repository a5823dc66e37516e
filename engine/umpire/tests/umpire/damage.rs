//! One damaged row is named by the doctor, can be got rid of, and holds up nobody else.

use sandtable_umpire::{
    Act, CampaignAct, Confirmation, DeckAct, GameId, Pace, Preferences, Request, Roll, ServerAct,
    WarbandAct,
};

use crate::{campaign_club::record, club::*};

fn remove(code: impl ToString) -> Request {
    let code = code.to_string();
    Request::Server(ServerAct::End { code })
}

impl Club {
    /// Damages the database of a stopped bot, and checks that the doctor says so.
    async fn damage(&mut self, sql: &'static str, named: &str) {
        assert_eq!(self.flaws().await, "");
        self.umpire.close().await;
        self.sql(sql).await;
        self.restart(0).await;
        let flaws = self.flaws().await;
        assert!(flaws.contains(named), "{sql}: {flaws}");
    }

    /// Finds it in the server's list as a moderator would, and deletes it.
    async fn clear_away(&mut self, id: GameId) {
        let list = self.ask(MOD, Request::Server(ServerAct::Games(0))).await;
        says(&list, &format!("{id} is damaged"));
        self.discard(id).await;
    }

    async fn discard(&mut self, id: GameId) {
        assert!(self.ask(CAT, remove(id)).await.refused);
        let question = self.ask(MOD, remove(id)).await;
        refuses(&self.tap(CAT, &question, "Delete").await, "Manage Server");
        says(&self.tap(MOD, &question, "Delete").await, "deleted");
        assert_eq!(self.flaws().await, "");
    }
}

#[tokio::test]
async fn a_moderator_can_remove_a_damaged_game() {
    for sql in [
        "UPDATE games SET version = version + 1, record = x'ffffffff00'",
        "UPDATE history SET state = x'0100000010c1'",
        "UPDATE history SET story = x''",
        "DELETE FROM history",
        "UPDATE scenarios SET text = CAST(x'ff' AS TEXT)",
    ] {
        let mut club = Club::new().await;
        let game = club.ford(&[]).await;
        refuses(&club.act(MOD, game, Act::Discard).await, "Nothing here");
        club.damage(sql, &format!("Game {game}")).await;
        refuses(&club.act(BOB, game, Act::Play).await, "/server end");
        club.start("sheepfold", &[(ANN, 0), (BOB, 1)]).await;
        says(&club.umpire.forget(person(ANN)).await, "You are forgotten");

        let from = club.sent.len();
        club.clear_away(game).await;
        assert!(club.read_by(BOB, from).contains("damaged"));
        // His other game is now his only one.
        let (code, act) = (None, Act::Play);
        let panel = club.ask(BOB, Request::Game { code, act }).await;
        assert!(panel.picture.is_some());
    }
}

#[tokio::test]
async fn a_damaged_step_of_a_finished_game_keeps_no_name_in_the_others() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    let sql = "UPDATE history SET story = x'0100000010c1' WHERE id % 16777216 = 1";
    club.damage(sql, &format!("Game {game}")).await;
    club.umpire.forget(person(BOB)).await;
    let columns = club.columns_holding(&[b"Bob".to_vec()]).await;
    assert!(columns.is_empty(), "{columns:?}");
    club.discard(game).await;
}

#[tokio::test]
async fn a_campaign_outlives_its_damaged_battle() {
    let mut club = Club::with_campaign("raid").await;
    let game = club.battle().await;
    let sql = "UPDATE games SET version = version + 1, record = x''";
    club.damage(sql, &format!("Game {game}")).await;
    club.clear_away(game).await;
    says(&club.keep(CampaignAct::Status).await, "Battle 1");
    club.battle().await;
}

#[tokio::test]
async fn a_battle_outlives_its_damaged_campaign() {
    for sql in [
        "UPDATE campaigns SET ledger = x'0100000010c1'",
        "UPDATE campaigns SET papers = x'0100000010c1'",
    ] {
        let mut club = Club::with_campaign("raid").await;
        club.keep(record("Saxons", "")).await;
        let campaign = &club.latest("Next battle").rows[0][0].id[..6];
        let game = club.lobby().await;
        club.damage(sql, &format!("Campaign {campaign}")).await;
        says(&club.umpire.forget(person(BOB)).await, "You are forgotten");
        let columns = club.columns_holding(&[b"Bob".to_vec()]).await;
        assert!(columns.is_empty(), "{columns:?}");

        club.clear_away(campaign.parse().unwrap()).await;
        club.must(UMA, game, Act::Start).await;
    }
}

#[tokio::test]
async fn damaged_settings_are_the_usual_ones_until_they_are_set_again() {
    let mut club = Club::new().await;
    let mine = Request::Me(Preferences {
        text_only: Some(true),
        ..Preferences::default()
    });
    let ours = Request::Server(ServerAct::Pace(Pace::LIVE));
    for (user, set, show, sql, named) in [
        (
            ANN,
            mine,
            Request::Me(Preferences::default()),
            "UPDATE users SET settings = x'00' WHERE id = 0",
            "user 0",
        ),
        (
            MOD,
            ours,
            Request::Server(ServerAct::Show),
            "UPDATE servers SET settings = x'00'",
            "server 1",
        ),
    ] {
        let before = club.ask(user, set.clone()).await;
        club.damage(sql, named).await;
        let game = club.ford(&[]).await;
        club.order(BOB, game, "pass").await;
        says(&club.ask(user, show).await, "damaged");
        assert_eq!(club.ask(user, set).await, before);
        assert_eq!(club.flaws().await, "");
    }
}

#[tokio::test]
async fn a_damaged_deck_stops_no_roll_and_no_new_deck() {
    let mut club = Club::new().await;
    let new = Request::Deck(DeckAct::New(Default::default()));
    let roll = Request::Roll(Roll {
        dice: "2d6".into(),
        ..Roll::default()
    });
    club.ask(ANN, new.clone()).await;
    for request in [new, roll] {
        club.damage("UPDATE channels SET kit = x'00'", "channel 10")
            .await;
        assert!(!club.ask(ANN, request).await.refused);
        assert_eq!(club.flaws().await, "");
    }
}

#[tokio::test]
async fn a_damaged_warband_hides_no_other_and_can_be_deleted() {
    let mut club = Club::new().await;
    for name in ["Wolves", "Bears"] {
        let (name, limit, ruleset) = (name.to_owned(), 20, None);
        let new = WarbandAct::New {
            name,
            limit,
            ruleset,
        };
        club.ask(ANN, Request::Warband(new)).await;
    }
    let sql = "UPDATE warbands SET text = CAST(x'ff' AS TEXT) WHERE id = 'wolves'";
    club.damage(sql, "wolves").await;
    let list = club.ask(ANN, Request::Warband(WarbandAct::List)).await;
    assert_eq!(labels(&list).len(), 2);
    let delete = Request::Warband(WarbandAct::Delete("wolves".into()));
    club.ask(ANN, delete).await;
    assert_eq!(club.flaws().await, "");
}

#[tokio::test]
async fn a_ping_and_a_table_are_sent_again_if_their_posts_are_damaged() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let bob = club.caller(BOB);
    club.umpire.order(&bob, game, "pass").await.unwrap();
    club.damage("UPDATE outbox SET errand = x'00'", "3 posts")
        .await;

    let from = club.sent.len();
    club.deliver().await;
    assert!(club.sent[from..].iter().any(|it| it.calls() == Some(ANN)));
    says(&club.latest("Play"), "Waiting for Saxons");
    assert_eq!(club.flaws().await, "");
}
