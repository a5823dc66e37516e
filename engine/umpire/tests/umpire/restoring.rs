//! After a restore, players may know what the restored games have yet to draw or to show.

use std::{fs, path::PathBuf};

use sandtable_core::{Ruling, Side};
use sandtable_umpire::{
    Act, CampaignAct, Config, Confirmation, Database, Desk, Realm, Request, Screen, Span, Umpire,
    UserId,
};

use crate::club::*;

/// The seeds or commitments on a screen.
fn hashes(screen: &Screen) -> Vec<String> {
    let codes = screen.text.0.iter().filter_map(|span| match span {
        Span::Code(code) if code.len() == 64 => Some(code.clone()),
        _ => None,
    });
    codes.collect()
}

impl Club {
    async fn back_up(&self) -> PathBuf {
        let copy = self.folder.path().join("copy.db");
        self.database().copy_to(&copy).await.unwrap();
        copy
    }

    async fn go_back_to_now(&mut self) {
        let copy = self.back_up().await;
        self.restore(&copy).await;
        self.deliver().await;
    }

    /// Presses Void on the notice, and says yes.
    async fn void(&mut self, user: UserId) -> Screen {
        let question = self.tap(user, &self.latest("Void"), "Void").await;
        says(&question, "Are you sure?");
        self.tap(user, &question, "Void").await
    }

    fn notices_of_restore(&self) -> usize {
        let is_notice = |sent: &&Sent| words(&sent.screen).contains("fresh seed");
        self.sent.iter().filter(is_notice).count()
    }
}

#[tokio::test]
async fn a_restored_game_draws_from_a_seed_that_nobody_has_seen() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let copy = club.back_up().await;
    club.order(BOB, game, "pass").await;
    let future = club.must(ANN, game, Act::Play).await;
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    let published = hashes(&club.latest("Rematch"));

    // A tool that opens the copy first does not hide that it is one.
    let tool = config(club.folder.path(), Realm::Terminal, &club.clock).await;
    let url = format!("sqlite://{}", copy.display());
    let tool = Umpire::open(Config { url, ..tool }).await;
    tool.unwrap().close().await;
    club.restore(&copy).await;
    club.deliver().await;
    let commitment = hashes(&club.latest("Void"));
    club.restart(0).await;
    club.deliver().await;
    assert_eq!(club.notices_of_restore(), 1);

    club.order(BOB, game, "pass").await;
    says(&club.tap(ANN, &future, "End").await, "out of date");
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    let seeds = hashes(&club.latest("Rematch"));
    assert!(seeds.len() == 2 && seeds[0] == published[0] && seeds[1] != seeds[0]);

    let chronicle = club.umpire.chronicle(game).await.unwrap();
    let luck = chronicle.epilogue.unwrap().luck;
    luck.verify().unwrap();
    assert_eq!(luck.seeds[1].commitment, commitment[0]);
    let record: serde_json::Value = serde_json::from_slice(&luck.to_json()).unwrap();
    assert!(record["seeds"][1]["draws"][0].is_object());
}

#[tokio::test]
async fn a_restored_lobby_is_sealed_again() {
    let mut club = Club::new().await;
    let game = club.open("ford").await;
    let before = hashes(&club.latest("Start"));
    club.go_back_to_now().await;
    let after = hashes(&club.latest("Start"));
    assert_ne!(before, after);

    for act in [
        Act::Join(Side(0)),
        Act::Start,
        Act::Sure(Confirmation::Concede),
    ] {
        club.must(ANN, game, act).await;
    }
    let chronicle = club.umpire.chronicle(game).await.unwrap();
    let seeds = chronicle.epilogue.unwrap().luck.seeds;
    assert!(seeds.len() == 1 && seeds[0].commitment == after[0]);
}

#[tokio::test]
async fn a_stopped_bots_own_file_is_known_when_it_is_put_back() {
    let mut club = Club::new().await;
    club.ford(&[]).await;
    club.umpire.close().await;
    let bytes = fs::read(club.database().path()).unwrap();
    club.restart(0).await;
    club.umpire.close().await;
    fs::write(club.database().path(), bytes).unwrap();
    for _ in 0..2 {
        club.restart(0).await;
        club.deliver().await;
        assert_eq!(club.notices_of_restore(), 1);
    }
}

#[tokio::test]
async fn a_copy_beside_the_old_wal_is_refused_untouched() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let copy = fs::read(club.back_up().await).unwrap();
    club.order(BOB, game, "pass").await;
    let crashed = tempfile::tempdir().unwrap();
    let (file, wal) = (crashed.path().join("games.db"), "games.db-wal");
    fs::copy(club.folder.path().join(wal), crashed.path().join(wal)).unwrap();
    fs::write(&file, &copy).unwrap();

    let opened = Umpire::open(config(crashed.path(), Realm::Chat, &club.clock).await).await;
    assert!(opened.err().unwrap().to_string().contains("Move those two"));
    assert!(fs::read(file).unwrap() == copy);
}

#[tokio::test]
async fn luck_verifies_when_held_steps_from_before_a_restore_are_taken_back() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.desk(game, Desk::Hold(true)).await;
    let piece = "Huscarl".into();
    club.desk(game, Desk::Rule(Ruling::Reveal { piece })).await;
    club.go_back_to_now().await;
    says(
        &club.desk(game, Desk::Rewind { step: 4 }).await,
        "nobody is told",
    );
    club.desk(game, Desk::Hold(false)).await;
    club.order(BOB, game, "pass").await;
    club.must(BOB, game, Act::Sure(Confirmation::Concede)).await;
    let epilogue = club.umpire.chronicle(game).await.unwrap().epilogue;
    epilogue.unwrap().luck.verify().unwrap();
}

#[tokio::test]
async fn a_copy_that_the_first_release_made_is_known_for_one() {
    let mut club = Club::new().await;
    let old = tempfile::tempdir().unwrap();
    let kept = top().join("engine/umpire/tests/format-1/games.db");
    fs::write(old.path().join("games.db"), fs::read(kept).unwrap()).unwrap();
    let (database, copy) = (Database::at(&url(old.path())), old.path().join("copy.db"));
    database.unwrap().copy_to(&copy).await.unwrap();
    club.restore(&copy).await;
    club.deliver().await;
    assert_eq!(club.notices_of_restore(), 13);
}

#[tokio::test]
async fn any_player_can_void_a_restored_game_and_nobody_else() {
    let mut club = Club::new().await;
    let game = club.ford(&[(CAT, 0)]).await;
    club.go_back_to_now().await;
    let notice = club.latest("Void");
    for user in [DAN, MOD] {
        assert!(club.tap(user, &notice, "Void").await.refused);
    }
    let other = club.ford(&[]).await;
    let id = notice.rows[0][0]
        .id
        .replace(&game.to_string(), &other.to_string());
    let picked = Vec::new();
    let forged = Request::Control { id, picked };
    refuses(&club.ask(ANN, forged).await, "restored");

    club.order(BOB, game, "pass").await;
    says(&club.void(CAT).await, "No result");
    assert!(club.is_over(game).await);
}

#[tokio::test]
async fn one_who_has_played_on_can_void_only_if_the_others_agree() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.go_back_to_now().await;
    club.order(BOB, game, "pass").await;
    club.order(ANN, game, "pass").await;
    for _ in 0..2 {
        club.void(BOB).await;
    }
    assert!(!club.is_over(game).await);
    assert_eq!(
        club.read_by(ANN, 0).matches("would like to void").count(),
        1
    );
    club.tap(ANN, &club.latest("Agree"), "Agree").await;
    assert!(club.is_over(game).await);
}

#[tokio::test]
async fn a_void_battle_is_fought_again() {
    let mut club = Club::with_campaign("raid").await;
    club.battle().await;
    club.go_back_to_now().await;
    club.void(ANN).await;
    club.wait(0).await;
    says(&club.keep(CampaignAct::Status).await, "Battle 1 ·");
    club.battle().await;
}
