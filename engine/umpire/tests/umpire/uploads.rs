//! Uploaded scenarios: who may add, read and delete them, and that games outlive them.

use sandtable_umpire::{
    Act, Caller, File, Request, RoleId, Screen, ServerAct, ServerId, Typing, UploadAct, UploadKind,
    Uploaders, UserId,
};

use crate::club::{ANN, BOB, Club, MOD, refuses, says};

const ID: &str = "night-at-the-fold";
const SECRET: &str = "the slinger is a traitor";

fn scenario(club: &Club) -> String {
    let text = &club.umpire.library().scenario("sheepfold").unwrap().text;
    let title = text.lines().find(|line| line.starts_with("title")).unwrap();
    text.replace(title, &format!("title = \"Night at the Fold\" # {SECRET}"))
}

fn upload(text: &str, shared: bool) -> UploadAct {
    let file = File {
        name: "fold.toml".to_owned(),
        bytes: text.into(),
    };
    UploadAct::Upload {
        file,
        image: None,
        shared,
    }
}

async fn manage_uploads(club: &mut Club, user: UserId, act: UploadAct) -> Screen {
    club.ask(user, Request::Uploads(UploadKind::Scenario, act))
        .await
}

#[tokio::test]
async fn a_file_is_its_authors_until_they_share_it() {
    let mut club = Club::new().await;
    let text = scenario(&club);
    let accepted = manage_uploads(&mut club, ANN, upload(&text, false)).await;
    says(&accepted, "Accepted. I played");
    assert!(accepted.picture.is_some());

    let export = || UploadAct::Export(ID.to_owned());
    assert_eq!(
        manage_uploads(&mut club, ANN, export()).await.files[0].bytes,
        text.as_bytes()
    );
    for other in [BOB, MOD] {
        refuses(
            &manage_uploads(&mut club, other, export()).await,
            "only its author",
        );
        let shown = manage_uploads(&mut club, other, UploadAct::Show("night at".to_owned())).await;
        says(&shown, "Uploaded by: Ann");
        assert!(shown.files.is_empty() && !format!("{shown:?}").contains(SECRET));
    }
    refuses(
        &manage_uploads(&mut club, BOB, upload(&text, true)).await,
        "Ann has a scenario of that title",
    );

    says(
        &manage_uploads(&mut club, ANN, upload(&text, true)).await,
        "Replaced.",
    );
    assert_eq!(
        manage_uploads(&mut club, BOB, export()).await.files.len(),
        1
    );
}

#[tokio::test]
async fn an_upload_is_offered_in_its_own_server_and_its_games_outlive_it() {
    let mut club = Club::new().await;
    let text = scenario(&club);
    manage_uploads(&mut club, ANN, upload(&text, false)).await;
    says(
        &manage_uploads(&mut club, BOB, UploadAct::List(0)).await,
        "Night at the Fold (skirmish), by Ann",
    );
    for (server, offers) in [(1, 1), (2, 0)] {
        let caller = Caller {
            server: Some(ServerId(server)),
            ..club.caller(BOB)
        };
        let offered = club
            .umpire
            .suggest(&caller, Typing::Scenario, "night at the")
            .await;
        assert_eq!(offered.len(), offers);
    }

    let game = club.start(ID, &[(ANN, 0), (BOB, 1)]).await;
    let delete = |name: &str| UploadAct::Delete(name.to_owned());
    refuses(
        &manage_uploads(&mut club, BOB, delete(ID)).await,
        "Only Ann",
    );
    refuses(
        &manage_uploads(&mut club, MOD, delete("night at")).await,
        "in full",
    );
    refuses(
        &manage_uploads(&mut club, MOD, delete("ford")).await,
        "built in",
    );
    let deleted = club
        .confirm(MOD, Request::Uploads(UploadKind::Scenario, delete(ID)))
        .await;
    assert!(!deleted.refused && deleted.files.is_empty());
    refuses(
        &manage_uploads(&mut club, ANN, UploadAct::Show(ID.to_owned())).await,
        "is not a scenario",
    );

    club.restart(0).await;
    says(&club.must(ANN, game, Act::Play).await, "Night at the Fold");
}

#[tokio::test]
async fn a_faulty_upload_names_its_faults_and_replaces_nothing() {
    let mut club = Club::new().await;
    let text = scenario(&club);
    manage_uploads(&mut club, ANN, upload(&text, false)).await;
    let faulty = text
        .replace("motivation", "motivatoin")
        .replace("weapon", "wepon");
    let told = manage_uploads(&mut club, ANN, upload(&faulty, false)).await;
    for phrase in [
        "fold.toml:",
        "Did you mean \"motivation\"?",
        "Did you mean \"weapon\"?",
    ] {
        refuses(&told, phrase);
    }
    let kept = manage_uploads(&mut club, ANN, UploadAct::Export(ID.to_owned())).await;
    assert_eq!(kept.files[0].bytes, text.as_bytes());

    let usurper = text.replace("Night at the Fold", "Ford");
    refuses(
        &manage_uploads(&mut club, ANN, upload(&usurper, false)).await,
        "id of a built-in",
    );
}

#[tokio::test]
async fn a_server_says_who_may_upload() {
    let mut club = Club::new().await;
    let (text, role) = (scenario(&club), RoleId(5));
    for (uploaders, user, roles, may) in [
        (Uploaders::Nobody, ANN, vec![role], false),
        (Uploaders::Nobody, MOD, vec![], true),
        (Uploaders::Role(role), ANN, vec![], false),
        (Uploaders::Role(role), ANN, vec![role], true),
    ] {
        club.ask(MOD, Request::Server(ServerAct::Uploads(uploaders)))
            .await;
        let caller = Caller {
            roles,
            ..club.caller(user)
        };
        let own = text.replace("Night", &format!("Night {}", user.0));
        let request = Request::Uploads(UploadKind::Scenario, upload(&own, false));
        let answer = club.umpire.handle(&caller, request).await;
        says(
            &answer,
            if may {
                "Accepted"
            } else {
                "limits who may upload"
            },
        );
    }
}
