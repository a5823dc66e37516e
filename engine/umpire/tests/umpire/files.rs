//! What an upload of any kind is refused for, what a stored one is spared, and sides' colours.

use std::fs;

use sandtable_core::{Colour, Scene, Side, scene::Ink};
use sandtable_umpire::{
    Act, CampaignAct, File, FileKind, Request, Screen, UploadAct, UploadKind, WarbandAct,
};

use crate::club::{ANN, BOB, Club, refuses, says, top};

const WARBAND: &str = "ruleset = \"skirmish\"\nwarband = \"Wolves\"\nlimit = 20\nmotivation = 1\n";

/// A shipped file, with "Mine" for its title.
fn own(path: &str) -> String {
    let text = fs::read_to_string(top().join(path)).unwrap();
    let title = text.lines().find(|line| line.starts_with("title")).unwrap();
    text.replace(title, "title = \"Mine\"")
}

fn samples() -> [(FileKind, String); 3] {
    [
        (FileKind::Scenario, own("scenarios/sheepfold.toml")),
        (FileKind::Campaign, own("campaigns/raid.toml")),
        (FileKind::Warband, WARBAND.to_owned()),
    ]
}

async fn upload(club: &mut Club, kind: FileKind, text: &str) -> Screen {
    let file = File {
        name: "mine.toml".to_owned(),
        bytes: text.into(),
    };
    let manage_uploads = |kind, file| {
        Request::Uploads(
            kind,
            UploadAct::Upload {
                file,
                image: None,
                shared: true,
            },
        )
    };
    let request = match kind {
        FileKind::Scenario => manage_uploads(UploadKind::Scenario, file),
        FileKind::Campaign => manage_uploads(UploadKind::Campaign, file),
        FileKind::Warband => Request::Warband(WarbandAct::Upload(file)),
    };
    club.ask(ANN, request).await
}

#[tokio::test]
async fn deep_nesting_is_refused_in_every_kind_of_upload() {
    let mut club = Club::new().await;
    let level = format!("{{{}a=", "a.".repeat(70));
    let deep = format!("x = {}1{}\n", level.repeat(70), "}".repeat(70));
    for (kind, text) in samples() {
        let answer = upload(&mut club, kind, &(deep.clone() + &text)).await;
        refuses(&answer, "limit of 16 levels");
    }

    let deep = format!("set = \"{}{}\"", "[".repeat(20), "]".repeat(20));
    let text = own("campaigns/raid.toml").replacen("add = 1", &deep, 1);
    let answer = upload(&mut club, FileKind::Campaign, &text).await;
    refuses(&answer, "limit of 16 levels");
}

#[tokio::test]
async fn a_file_of_another_kind_is_sent_to_its_own_command() {
    let mut club = Club::new().await;
    for (is, text) in samples() {
        for (kind, _) in samples().into_iter().filter(|&(kind, _)| kind != is) {
            let command = format!("/{} upload takes it", is.name());
            refuses(&upload(&mut club, kind, &text).await, &command);
        }
    }
}

#[tokio::test]
async fn a_misnumbered_map_is_refused_when_new_and_played_when_stored() {
    let mut club = Club::new().await;
    for (kind, text) in &samples()[..2] {
        let answer = upload(&mut club, *kind, &text.replace("\n 3 ", "\n 9 ")).await;
        refuses(&answer, "row 3 of the map, and is numbered 9");
        says(&upload(&mut club, *kind, text).await, "Accepted.");
    }

    club.sql("UPDATE uploads SET text = replace(text, char(10) || ' 3 ', char(10) || ' 9 ')")
        .await;
    let game = club.start("mine", &[(ANN, 0), (BOB, 1)]).await;
    club.found("mine").await;
    club.restart(0).await;
    assert!(!club.due(game).await.is_empty());
    says(&club.campaign(ANN, CampaignAct::Status).await, "Saxons");
}

/// The inks of a picture's key, as they are drawn.
fn key(scene: &Scene) -> Vec<Ink> {
    let scene = scene.painted();
    scene.banners.iter().map(|banner| banner.ink).collect()
}

#[tokio::test]
async fn a_side_has_its_own_colour_in_games_and_campaigns() {
    let mut club = Club::new().await;
    let inks = |first, second| [Ink::Painted(Side(0), first), Ink::Painted(Side(1), second)];
    let text = own("scenarios/sheepfold.toml").replace("Herders", "Reds");
    upload(&mut club, FileKind::Scenario, &text).await;
    let game = club.start("mine", &[(ANN, 0), (BOB, 1)]).await;
    for (user, ink) in [ANN, BOB].into_iter().zip(inks(Colour::Red, Colour::Blue)) {
        let panel = club.must(user, game, Act::Play).await;
        assert_eq!(panel.accent, ink);
        assert_eq!(
            key(&panel.picture.unwrap()),
            inks(Colour::Red, Colour::Blue)
        );
    }

    for (kind, text) in &samples()[..2] {
        let coloured = |count| text.replacen("[[sides]]", "[[sides]]\ncolour = \"Grey\"", count);
        refuses(
            &upload(&mut club, *kind, &coloured(2)).await,
            "Another side has this colour",
        );
        let shown = upload(&mut club, *kind, &coloured(1)).await;
        assert_eq!(
            key(&shown.picture.unwrap()),
            inks(Colour::Grey, Colour::Red)
        );
    }
}
