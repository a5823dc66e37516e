//! What the forest's players do for each other, and leave to a plan.

use sandtable_umpire::{Act, PlanAct, Route};

use crate::club::*;

#[tokio::test]
async fn share_reaches_a_team_mates_panel_and_not_the_channel() {
    let mut club = Club::new().await;
    let game = club
        .start("fellowship", &[(ANN, 0), (BOB, 0), (CAT, 0)])
        .await;
    let panel = club.order(ANN, game, "track frodo").await;
    let (bobs, from) = (club.must(BOB, game, Act::Play).await, club.sent.len());

    says(
        &club.tap(ANN, &panel, "Share my notes").await,
        "shares notes",
    );
    assert!(
        club.sent[from..]
            .iter()
            .all(|sent| matches!(sent.route, Route::Dm { .. }))
    );
    says(&club.must(CAT, game, Act::Play).await, "Shared with you: ");
    // Bob was in the middle of choosing, and his buttons still work.
    says(
        &club.tap(BOB, &bobs, "Call out").await,
        "Anything near has heard",
    );
}

#[tokio::test]
async fn a_party_walks_on_by_itself_until_it_comes_upon_something() {
    let mut club = Club::new().await;
    let library = club.umpire.library();
    let text = &library.scenario("geese").unwrap().text;
    // A wood with nothing in the way, and everything else on its far side.
    let text = (text.replace("The Miller's Geese", "Far Geese"))
        .replace("size = 3\nthickets = 2", "size = 6\nthickets = 0")
        .replace("Village\"\nzone = \"A1-C3\"", "Village\"\nzone = \"F6\"")
        .replace("effect = \"arrive\"\nenemy = \"Boar\"", "effect = \"heal\"")
        .replace(
            "effect = \"arrive\"\nenemy = \"Foxes\"",
            "effect = \"heal\"",
        );
    club.upload(ANN, sandtable_umpire::UploadKind::Scenario, &text, true)
        .await;
    let game = club.start("far-geese", &[(ANN, 0), (BOB, 0)]).await;
    club.order(ANN, game, "done").await;
    let plan = Act::Plan(PlanAct::Typed("walk north".to_owned()));
    says(&club.must(ANN, game, plan).await, "walks on north");

    let from = club.sent.len();
    for _ in 0..2 {
        club.order(BOB, game, "done").await;
        assert_eq!(club.due(game).await, [BOB]);
    }
    assert_eq!(club.calls_to(ANN, from), 0);
    let history = words(&club.must(ANN, game, Act::History(0)).await);
    assert_eq!(
        history.matches("Goose-girl goes north from").count(),
        2,
        "{history}"
    );
}
