//! Warbands: built by buttons or from a file, kept, and fielded in a lobby.

use sandtable_core::Side;
use sandtable_umpire::{Act, Request, WarbandAct};

use crate::club::{ANN, BOB, Club, labels, refuses, says};

#[tokio::test]
async fn a_warband_is_built_kept_and_fielded() {
    let mut club = Club::new().await;
    let game = club.open("sheepfold").await;
    let lobby = club.latest("Start");
    refuses(&club.tap(ANN, &lobby, "Warband").await, "Join a side first");
    club.must(ANN, game, Act::Join(Side(0))).await;

    let mut screen = lobby.clone();
    for label in [
        "Warband",
        "Build one",
        "Add a figure",
        "Champion (+7)",
        "One more",
    ] {
        screen = club.tap(ANN, &screen, label).await;
    }
    says(&screen, "14 of 20 points\n2 × Champion");
    assert!(
        !labels(&screen)
            .iter()
            .any(|label| label.contains("One more"))
    );
    refuses(&club.tap(BOB, &screen, "One fewer").await, "no longer have");

    club.restart(0).await;
    let offer = club.tap(ANN, &lobby, "Warband").await;
    club.tap(ANN, &offer, "My 20 points").await;
    club.must(ANN, game, Act::Switches(Vec::new())).await;
    says(
        &club.latest("Start"),
        "Herders: Ann, fielding My 20 points, 14 points",
    );

    let delete = WarbandAct::Delete("My 20 points".to_owned());
    let file = club
        .ask(ANN, Request::Warband(delete))
        .await
        .files
        .remove(0);
    club.must(BOB, game, Act::Join(Side(1))).await;
    club.must(ANN, game, Act::Start).await;
    club.restart(0).await;
    let board = club
        .must(BOB, game, Act::Board)
        .await
        .picture
        .unwrap()
        .words
        .concat();
    assert!(
        board.contains("Champion 2") && !board.contains("Headman"),
        "{board}"
    );
    refuses(&club.tap(ANN, &offer, "Use the").await, "already started");

    let uploaded = club
        .ask(BOB, Request::Warband(WarbandAct::Upload(file)))
        .await;
    says(&uploaded, "2 × Champion");
}
