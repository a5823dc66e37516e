//! A database that the first release wrote opens whole, and all that is in it can be played on.
//!
//! Nothing in `tests/format-1` may be changed or made again, since hosts have files like it.

use std::{collections::BTreeMap, fs};

use sandtable_core::Rng;
use sandtable_games::Player;
use sandtable_umpire::{
    Act, CampaignAct, DeckAct, Desk, GameId, Preferences, Request, Screen, ServerAct, UploadAct,
    UploadKind, UserId, Waiting, WarbandAct,
};
use serde::Deserialize;

use crate::club::*;

/// The ids of a message's buttons, by label.
type Buttons = BTreeMap<String, String>;

/// What the first release showed of the database.
#[derive(Deserialize)]
struct Contents {
    games: BTreeMap<String, Shown>,
    campaigns: BTreeMap<String, Shown>,
    warband: Buttons,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Shown {
    code: String,
    /// Those of its latest public message.
    buttons: Buttons,
    due: Vec<UserId>,
    /// The panel of the first who is due.
    panel: Buttons,
    /// The last lines that they were told or, with nobody due, that Ann was.
    history: Vec<String>,
}

impl Shown {
    fn id(&self) -> GameId {
        self.code.parse().unwrap()
    }

    fn reader(&self) -> UserId {
        self.due.first().copied().unwrap_or(ANN)
    }

    fn campaign(&self, act: CampaignAct) -> Request {
        let code = Some(self.code.clone());
        Request::Campaign { code, act }
    }
}

async fn upgraded() -> (Club, Contents) {
    let (kept, folder) = (
        top().join("engine/umpire/tests/format-1"),
        tempfile::tempdir().unwrap(),
    );
    let database = fs::read(kept.join("games.db")).unwrap();
    fs::write(folder.path().join("games.db"), database).unwrap();
    let contents = serde_json::from_slice(&fs::read(kept.join("contents.json")).unwrap());
    (Club::in_folder(folder).await, contents.unwrap())
}

impl Club {
    async fn press_old(&mut self, user: UserId, id: &str) -> Screen {
        let (id, picked) = (id.to_owned(), Vec::new());
        self.ask(user, Request::Control { id, picked }).await
    }

    /// Plays a game to its end, and checks its luck.
    async fn play_old(&mut self, game: GameId) {
        let rng = &mut Rng::new(1);
        loop {
            match self.umpire.waiting(game).await.unwrap() {
                Waiting::Over(_) => break,
                Waiting::Players(due) => {
                    let (caller, view) = (self.caller(due[0].0.id), &due[0].1);
                    let order = view.decide(Player::Greedy, rng);
                    self.umpire.order(&caller, game, &order).await.unwrap();
                }
                Waiting::Others if self.umpire.tick().await.unwrap() => {}
                Waiting::Others => drop(self.desk(game, Desk::Publish).await),
            }
        }
        self.wait(0).await;
        let epilogue = self.umpire.chronicle(game).await.unwrap().epilogue;
        epilogue.unwrap().luck.verify().unwrap();
    }
}

#[tokio::test]
async fn every_game_stands_as_it_was_left() {
    let (mut club, contents) = upgraded().await;
    club.deliver().await;
    let posts = club.read_by(ANN, 0);
    assert!(
        posts.contains("morale") && posts.contains("Casualty test"),
        "{posts}"
    );
    assert!(!posts.contains("restored"), "an upgrade is no restore");
    assert_eq!(club.flaws().await, "");

    for (name, game) in &contents.games {
        assert_eq!(club.due(game.id()).await, game.due, "{name}");
        for line in &game.history {
            let history = club.must(game.reader(), game.id(), Act::History(0)).await;
            says(&history, line);
        }
        if let Some(play) = game.buttons.get("Play") {
            let panel = club.press_old(game.reader(), play).await;
            assert!(!panel.refused && panel.picture.is_some(), "{name}");
        }
    }

    let [team, held] = ["skirmish", "free"].map(|name| contents.games[name].id());
    says(&club.must(CAT, team, Act::Play).await, "Saxons");
    says(&club.desk(held, Desk::Preview(0)).await, "Mist lies");
    let inbox = club.desk(held, Desk::Inbox).await;
    says(&inbox, "Yield the bridge by noon.");
    says(&inbox, "Can guns cross the marsh?");
    let fielded = club.must(ANN, contents.games["uploaded"].id(), Act::Board);
    assert!(format!("{:?}", fielded.await.picture).contains("Drover"));
}

#[tokio::test]
async fn files_cards_and_settings_are_kept() {
    let (mut club, _) = upgraded().await;
    let export = |kind, id: &str| Request::Uploads(kind, UploadAct::Export(id.into()));
    let warband = Request::Warband(WarbandAct::Export("Hill Folk".into()));
    for (request, line) in [
        (
            export(UploadKind::Scenario, "night"),
            "\"Night at the Fold\"",
        ),
        (
            export(UploadKind::Campaign, "second"),
            "\"The Second Raid\"",
        ),
        (warband, "name = \"Drover\""),
    ] {
        let file = club.ask(ANN, request).await.files.remove(0);
        assert!(String::from_utf8(file.bytes).unwrap().contains(line));
    }
    let unshared = club.ask(BOB, export(UploadKind::Scenario, "night")).await;
    assert!(unshared.refused);

    for (user, request, phrases) in [
        (
            ANN,
            Request::Deck(DeckAct::Hand),
            &["2♣", "8♥", "10♠", "45 in the deck"][..],
        ),
        (
            CAT,
            Request::Me(Preferences::default()),
            &["Europe/Paris", "23:00", "2027-08-09", "off", "text only"],
        ),
        (
            MOD,
            Request::Server(ServerAct::Show),
            &["#10", "live", "@55"],
        ),
    ] {
        let screen = club.ask(user, request).await;
        phrases.iter().for_each(|phrase| says(&screen, phrase));
    }
}

#[tokio::test]
async fn no_old_button_is_dead() {
    let (mut club, contents) = upgraded().await;
    let games = contents.games.values();
    let panels = games.map(|game| (game.reader(), &game.panel));
    let campaigns = contents.campaigns.values().map(|it| (ANN, &it.buttons));
    let others = [&contents.games["finished"].buttons, &contents.warband];
    for (user, buttons) in panels.chain(campaigns).chain(others.map(|it| (ANN, it))) {
        for (label, id) in buttons {
            let answer = club.press_old(user, id).await;
            assert!(!answer.refused, "{label}: {}", answer.text);
        }
    }
}

#[tokio::test]
async fn every_game_plays_to_its_end() {
    let (mut club, contents) = upgraded().await;
    let lobby = &contents.games["lobby"].buttons;
    for (user, label) in [(DAN, "Join Rustlers"), (ANN, "Start")] {
        assert!(!club.press_old(user, &lobby[label]).await.refused);
    }
    let paused = contents.games["paused"].id();
    club.must(BOB, paused, Act::Resume).await;

    for (_, game) in contents.games.iter().filter(|it| it.0 != "campaign") {
        club.play_old(game.id()).await;
    }
}

#[tokio::test]
async fn both_campaigns_play_to_their_ends() {
    let (mut club, contents) = upgraded().await;
    club.play_old(contents.games["campaign"].id()).await;
    for (name, news) in [
        ("between", "2. The Sheepfold: victory for"),
        ("fighting", "Reapers wounded"),
    ] {
        let campaign = &contents.campaigns[name];
        let chronicle = campaign.campaign(CampaignAct::Chronicle(0));
        says(&club.ask(ANN, chronicle).await, news);

        club.press_old(UMA, &campaign.buttons["Next battle"]).await;
        let last = club.newest_game();
        club.must(UMA, last, Act::Start).await;
        club.play_old(last).await;
        let status = club.ask(ANN, campaign.campaign(CampaignAct::Status)).await;
        says(&status, "The campaign is over.");
    }
}

#[tokio::test]
async fn a_report_says_that_the_earlier_luck_was_not_counted() {
    let (mut club, contents) = upgraded().await;
    let game = contents.games["skirmish"].id();
    let before = club.umpire.chronicle(game).await.unwrap().fortunes;
    assert!(before.partial && before.sides.is_empty());

    club.play_old(game).await;
    let after = club.umpire.chronicle(game).await.unwrap().fortunes;
    assert!(after.partial && after.sides.len() == 2);
}
