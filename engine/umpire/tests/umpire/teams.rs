//! Players who share a side.

use sandtable_core::{Seat, Side, scene::Look};
use sandtable_umpire::{
    Act, Confirmation, GameId, PlanAct, Request, Route, Screen, TeamAct, UploadKind, UserId,
};

use crate::club::*;

/// Two kinds of figure, far from an enemy who will not come.
const FIELD: &str = r#"
ruleset = "skirmish"
title = "Field"
briefing = "Cross it."
turns = 9
first = "Reds"
map = '''
............
............
............
............
............
............
............
............
'''

[[sides]]
name = "Reds"
motivation = 1
figures = [
    { name = "Axe", count = 2, weapon = "sword", at = ["A1", "F2"] },
    { name = "Pike", count = 2, weapon = "long spear", at = ["E1", "F1"] },
]

[[sides]]
name = "Blues"
motivation = 1
figures = [{ name = "Guard", weapon = "sword", at = ["L8"] }]
"#;

const SEAT: Seat = Seat(0);
const WAITS: &str = "Your order waits";

fn team(act: TeamAct) -> Act {
    Act::Team(act)
}

fn tell(text: &str, mark: &str) -> Act {
    let (text, mark) = (text.to_owned(), mark.to_owned());
    team(TeamAct::Tell { text, mark })
}

#[track_caller]
fn lacks(screen: &Screen, phrase: &str) {
    assert!(!words(screen).contains(phrase), "{}", words(screen));
}

impl Club {
    /// Ann's Axes and Cat's Pikes against Bob, with 6 AP in every phase.
    async fn field(players: &[(UserId, u8)]) -> (Club, GameId) {
        let mut club = Club::new().await;
        let luck = ["6H"; 40].join(" ").parse().unwrap();
        club.restart_with(0, |config| config.overrides.luck = Some(luck))
            .await;
        club.upload(ANN, UploadKind::Scenario, FIELD, false).await;
        let game = club
            .start("Field", &[&[(ANN, 0), (BOB, 1)], players].concat())
            .await;
        (club, game)
    }

    async fn pair() -> (Club, GameId) {
        Club::field(&[(CAT, 0)]).await
    }

    /// Where the figure with this name stands.
    async fn cell(&mut self, game: GameId, name: &str) -> (f32, f32) {
        let scene = self.must(BOB, game, Act::Board).await.picture.unwrap();
        let mut counters = scene.boards[0].counters.iter();
        let at = counters.find(|it| it.name == name).unwrap().at;
        (at.0, at.1)
    }

    /// The page of a figure's moves.
    async fn moves(&mut self, user: UserId, game: GameId, figure: &str) -> Screen {
        let panel = self.must(user, game, Act::Play).await;
        self.tap(user, &panel, figure).await
    }
}

#[tokio::test]
async fn each_player_is_shown_and_kept_to_their_own_pieces() {
    let (mut club, game) = Club::pair().await;
    let panel = club.must(CAT, game, Act::Play).await;
    let all = labels(&panel).join(" ");
    assert!(all.contains("Pike 1") && !all.contains("Axe"), "{all}");
    says(&panel, "Your share is 3 of the 6 AP. Ann (A) is choosing.");
    let counters = &panel.picture.as_ref().unwrap().boards[0].counters;
    let has = |name: &str, by, is_viewer| {
        let look = Look::Commanded { by, is_viewer };
        (counters.iter()).any(|it| it.name == name && it.states.contains(&look))
    };
    assert!(has("Axe 2", 'A', false) && has("Pike 2", 'C', true));

    let theirs = Act::Orders("move axe 1 to A3".to_owned());
    refuses(
        &club.act(CAT, game, theirs.clone()).await,
        "Ann commands Axe 1",
    );
    club.order(CAT, game, "group all to F8").await;
    assert_eq!(club.cell(game, "Axe 1").await, (0.0, 0.0));
    assert!(club.cell(game, "Pike 2").await.1 > 0.0);

    let page = club.must(ANN, game, team(TeamAct::Show(None))).await;
    let list = club
        .tap(ANN, &page, "Hand pieces to Cat")
        .await
        .list
        .unwrap();
    let (id, picked) = (list.id, vec![list.entries[0].value.clone()]);
    club.ask(ANN, Request::Control { id, picked }).await;
    assert!(club.read_by(CAT, 0).contains("Ann has handed you Axe 1."));
    refuses(&club.act(ANN, game, theirs).await, "Cat commands Axe 1");
}

#[tokio::test]
async fn a_button_outlasts_a_team_mates_order_unless_that_changes_it() {
    let (mut club, game) = Club::pair().await;
    let page = club.moves(CAT, game, "Pike 1").await;
    let moves: Vec<_> = page
        .buttons()
        .filter(|it| it.id.contains("move "))
        .collect();
    let near = |id: &str| {
        id.split(" to ")
            .nth(1)
            .unwrap()
            .replace(['"', ']', '}'], "")
    };
    let mut taken = None;
    for button in &moves {
        let order = Act::Orders(format!("move axe 2 to {}", near(&button.id)));
        let panel = club.act(ANN, game, order).await;
        if !panel.refused {
            club.tap(ANN, &panel, "Done with Axe 2").await;
            taken = Some(button);
            break;
        }
    }
    let taken = taken.expect("both can reach one place");
    let free = moves.iter().find(|it| it.id != taken.id).unwrap();
    says(
        &club.tap(CAT, &page, &taken.label).await,
        "can no longer be done",
    );
    let answer = club.tap(CAT, &page, &free.label).await;
    assert!(
        club.cell(game, "Pike 1").await != (4.0, 0.0),
        "{}",
        words(&answer)
    );
    says(&club.tap(CAT, &page, &free.label).await, "out of date");
}

#[tokio::test]
async fn an_order_waits_for_a_team_mates_activation_and_then_goes_by_itself() {
    let (mut club, game) = Club::pair().await;
    club.order(ANN, game, "move axe 1 to A3").await;
    let panel = club.order(CAT, game, "move pike 1 to E3").await;
    says(&panel, WAITS);
    says(&panel, "Ann has not finished with Axe 1.");
    assert_eq!(club.cell(game, "Pike 1").await, (4.0, 0.0));
    club.restart(0).await;

    // Turning to another figure finishes the first, and Cat has waited longer.
    says(
        &club.order(ANN, game, "move axe 2 to G3").await,
        "Cat has not finished with Pike 1.",
    );
    assert_eq!(club.cell(game, "Pike 1").await, (4.0, 2.0));
    assert!(
        club.read_by(CAT, 0)
            .contains("\"move Pike 1 to E3\" has been given")
    );

    club.wait(4 * MINUTE).await;
    assert_eq!(club.cell(game, "Axe 2").await, (5.0, 1.0));
    club.wait(MINUTE).await;
    assert_eq!(club.cell(game, "Axe 2").await, (6.0, 2.0));
}

#[tokio::test]
async fn the_quickest_thumb_cannot_spend_a_team_mates_points() {
    let (mut club, game) = Club::pair().await;
    let panel = club
        .order(ANN, game, "move axe 1 to A2; move axe 1 to A3")
        .await;
    says(&panel, "Cat has a share of what it would spend.");
    assert_eq!(club.cell(game, "Axe 1").await, (0.0, 1.0));

    let panel = club.must(CAT, game, Act::Play).await;
    club.tap(CAT, &panel, "Let Ann go ahead").await;
    assert_eq!(club.cell(game, "Axe 1").await, (0.0, 2.0));
}

#[tokio::test]
async fn only_the_sides_last_order_is_taken_back_and_only_by_its_player() {
    let (mut club, game) = Club::pair().await;
    let undo = || Act::Orders("undo".to_owned());
    let panel = club.order(ANN, game, "move axe 1 to A3").await;
    assert!(!labels(&club.must(CAT, game, Act::Play).await).contains(&"Undo"));
    refuses(&club.act(CAT, game, undo()).await, "not yours");

    club.tap(ANN, &panel, "Done with").await;
    club.order(CAT, game, "move pike 1 to E3").await;
    says(&club.tap(ANN, &panel, "Undo").await, "out of date");
    says(
        &club.must(CAT, game, undo()).await,
        "Your share is 3 of the 5 AP.",
    );
    assert_eq!(club.cell(game, "Pike 1").await, (4.0, 0.0));
    refuses(&club.act(CAT, game, undo()).await, "not yours");
    assert_eq!(club.cell(game, "Axe 1").await, (0.0, 2.0));
}

#[tokio::test]
async fn a_turn_ends_once_all_are_ready_and_until_then_the_enemy_hears_nothing() {
    let (mut club, game) = Club::pair().await;
    let (from, before) = (club.sent.len(), club.must(BOB, game, Act::Play).await);
    let panel = club.order(ANN, game, "pass").await;
    says(&panel, "You are ready.");
    club.tap(ANN, &panel, "Nudge Cat").await;
    club.must(ANN, game, tell("Hurry", "guard")).await;
    club.must(
        ANN,
        game,
        team(TeamAct::Give(SEAT, CAT, vec!["1Ax".to_owned()])),
    )
    .await;
    assert_eq!(club.must(BOB, game, Act::Play).await, before);
    assert_eq!(club.read_by(BOB, from), "");

    says(
        &club.order(CAT, game, "move pike 1 to E3").await,
        "Ann (A) is ready.",
    );
    club.order(CAT, game, "pass").await;
    assert_eq!(club.due(game).await, [BOB]);
}

#[tokio::test]
async fn a_team_goes_on_without_a_player_after_a_nudge_and_a_wait() {
    let (mut club, game) = Club::pair().await;
    for _ in 0..2 {
        let panel = club.order(ANN, game, "pass").await;
        refuses(
            &club.act(ANN, game, team(TeamAct::GoOn(SEAT))).await,
            "Nudge them first",
        );
        let from = club.sent.len();
        let panel = club.tap(ANN, &panel, "Nudge Cat").await;
        club.must(ANN, game, team(TeamAct::Nudge(SEAT))).await;
        assert_eq!(club.calls_to(CAT, from), 1);
        refuses(
            &club.tap(ANN, &panel, "Go on without Cat").await,
            "a little longer",
        );
        club.wait(6 * HOUR).await;
        club.tap(ANN, &panel, "Go on without Cat").await;
        assert_eq!(club.due(game).await, [BOB]);
        club.order(BOB, game, "pass").await;
    }

    assert!(
        club.read_by(CAT, 0)
            .contains("They no longer wait for you.")
    );
    lacks(&club.order(ANN, game, "move pike 1 to E3").await, WAITS);
    club.must(CAT, game, team(TeamAct::TakeShare(SEAT))).await;
    says(&club.order(ANN, game, "pass").await, "You are ready.");
}

#[tokio::test]
async fn a_waiting_order_is_given_when_time_runs_out_or_the_other_leaves() {
    for leaves in [false, true] {
        let (mut club, game) = Club::pair().await;
        let orders = "move axe 1 to C2; move axe 1 to C3";
        says(&club.order(ANN, game, orders).await, WAITS);
        if leaves {
            club.must(CAT, game, Act::Sure(Confirmation::Leave)).await;
        } else {
            club.wait(30 * HOUR).await;
        }
        assert_eq!(club.cell(game, "Axe 1").await, (2.0, 2.0));
    }
}

#[tokio::test]
async fn a_latecomer_gets_pieces_from_whoever_has_most() {
    let (mut club, game) = Club::field(&[]).await;
    for guest in [CAT, DAN] {
        let (guest, user) = (person(guest), guest);
        club.must(ANN, game, Act::Invite { guest, side: None })
            .await;
        club.must(user, game, Act::Join(Side(0))).await;
    }
    let page = club.must(DAN, game, team(TeamAct::Show(None))).await;
    for command in ["Ann: Axe 1, Axe 2.", "Cat: Pike 1.", "Dan: Pike 2."] {
        says(&page, command);
    }
}

#[tokio::test]
async fn a_message_comes_by_dm_and_on_the_panel_with_its_mark_and_a_reply() {
    let (mut club, game) = Club::pair().await;
    let panel = club.must(ANN, game, Act::Play).await;
    let form = club.tap(ANN, &panel, "Tell team").await;
    assert_eq!(form.form.as_ref().unwrap().fields.len(), 2);
    let id = form.buttons().next().unwrap().id.clone();
    let picked = vec!["Get **him**".to_owned(), "guard".to_owned()];
    club.ask(ANN, Request::Control { id, picked }).await;

    let said = "Ann points to Blues Guard: Get **him**";
    let letter = club.sent.last().unwrap().clone();
    assert!(matches!(letter.route, Route::Dm { user: CAT, .. }));
    says(&letter.screen, said);
    let board = &letter.screen.picture.as_ref().unwrap().boards[0];
    assert_eq!(board.subject.map(|at| (at.0, at.1)), Some((11.0, 7.0)));
    assert!(club.tap(CAT, &letter.screen, "Reply").await.form.is_some());

    // It stays until it has been on a panel and its reader has acted on that.
    says(&club.order(CAT, game, "move pike 1 to E2").await, said);
    lacks(&club.order(CAT, game, "pass").await, said);
    says(
        &club.must(ANN, game, tell("There", "Z99")).await,
        "sent with no mark",
    );
    refuses(
        &club.act(BOB, game, tell("Hello", "")).await,
        "no team-mate",
    );

    club.umpire.forget(person(ANN)).await;
    lacks(&club.must(CAT, game, Act::Play).await, "There");
}

#[tokio::test]
async fn a_plan_plays_its_own_players_pieces_once_the_others_are_done() {
    let (mut club, game) = Club::pair().await;
    let plan = |text: &str| Act::Plan(PlanAct::Typed(text.to_owned()));
    assert!(club.act(ANN, game, plan("go pike 1 to E8")).await.refused);
    club.must(ANN, game, plan("go axe 1 to K1 via A8; start"))
        .await;
    assert_eq!(club.cell(game, "Axe 1").await, (0.0, 0.0));
    club.order(CAT, game, "pass").await;
    let first = club.cell(game, "Axe 1").await;
    assert!(first.1 > 0.0);

    let from = club.sent.len();
    club.order(BOB, game, "pass").await;
    assert_eq!([ANN, CAT].map(|it| club.calls_to(it, from)), [0, 1]);
    club.order(CAT, game, "pass").await;
    assert!(club.cell(game, "Axe 1").await.0 > first.0);
    assert_eq!(club.cell(game, "Pike 1").await, (4.0, 0.0));
}
