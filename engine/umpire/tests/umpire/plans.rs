//! Plans play a seat's phases, wake its player for public reasons alone, and tell nobody else a thing.

use std::collections::HashSet;

use sandtable_core::Side;
use sandtable_umpire::{
    Act, Confirmation, Desk, GameId, ID_LIMIT, PlanAct, ROW_LIMIT, Request, Screen, TEXT_LIMIT,
    UserId,
};

use crate::club::*;

fn typed(text: &str) -> Act {
    Act::Plan(PlanAct::Typed(text.to_owned()))
}

impl Club {
    async fn plan(&mut self, user: UserId, game: GameId, text: &str) -> Screen {
        self.must(user, game, typed(text)).await
    }

    /// All that a user has been sent, and what they now find when they look.
    async fn traffic(&mut self, reader: UserId, game: GameId) -> Vec<String> {
        let mut answers = Vec::new();
        for act in [Act::Play, Act::Board, Act::History(0), typed("")] {
            answers.push(format!("{:?}", self.act(reader, game, act).await));
        }
        let posts = self.sent.iter().filter(|sent| sent.reaches(reader));
        let posts =
            posts.map(|it| format!("{:?} {:?}", std::mem::discriminant(&it.route), it.screen));
        let all = posts.chain(answers);
        all.map(|text| text.replace(&game.to_string(), ""))
            .collect()
    }
}

#[tokio::test]
async fn a_plan_plays_with_no_ping_through_a_restart_and_then_wakes_its_player() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let plan = club.plan(ANN, game, "go warlord to F17").await;
    says(&plan, "Your plan will play your next phase.");
    says(&plan, "Warlord goes to F17.");
    club.restart(HOUR).await;

    let from = club.sent.len();
    for _ in 0..2 {
        says(&club.order(BOB, game, "pass").await, "Vikings: your move");
    }
    assert_eq!(club.calls_to(ANN, from), 0);

    club.order(BOB, game, "pass").await;
    assert_eq!(club.calls_to(ANN, from), 1);
    let panel = club.must(ANN, game, Act::Play).await;
    says(&panel, "Warlord has reached F17.");
    says(&panel, "Your plan has stopped. It has played 2 phases.");
}

#[tokio::test]
async fn carry_on_is_one_tap_and_forgets_what_was_taken_back() {
    let mut club = Club::new().await;
    let game = club.start("lindenau", &[(ANN, 0), (BOB, 1)]).await;
    let mut panel = club.must(ANN, game, Act::Play).await;
    let mut movers = Vec::new();
    for _ in 0..2 {
        let order = club.first_move(game, &movers).await;
        movers.push(order.clone());
        panel = club.order(ANN, game, &order).await;
    }
    let panel = club.tap(ANN, &panel, "Undo").await;
    let plan = club.tap(ANN, &panel, "Carry on").await;
    assert_eq!(
        words(&plan).matches(" goes to ").count(),
        1,
        "{}",
        words(&plan)
    );
    assert_eq!(club.due(game).await, [BOB]);
    says(&club.tap(ANN, &panel, "Carry on").await, "out of date");
}

impl Club {
    /// A random move of Ann's, for a piece that none of these orders moves.
    async fn first_move(&self, game: GameId, given: &[String]) -> String {
        let mut rng = sandtable_core::Rng::new(1);
        loop {
            let order = self.advice(ANN, game, sandtable_games::Player::Random, &mut rng);
            let order = order.await.unwrap();
            if let Some((mover, _)) = order.split_once(" to ")
                && !given.iter().any(|it| it.starts_with(mover))
            {
                return order;
            }
        }
    }
}

#[tokio::test]
async fn two_plans_play_a_bounded_number_of_phases_and_make_one_recap() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.plan(ANN, game, "go warlord to F17; wake seen off; wake after 3")
        .await;
    let from = club.sent.len();
    club.plan(
        BOB,
        game,
        "go all to U12; wake done off; wake after 8; start",
    )
    .await;

    assert_eq!(club.due(game).await, [ANN]);
    says(
        &club.must(ANN, game, Act::Play).await,
        "It has played 3 phases.",
    );
    assert_eq!((club.calls_to(ANN, from), club.calls_to(BOB, from)), (1, 0));

    // A phase played by hand makes as many posts.
    let (planned, from) = (club.sent.len() - from, club.sent.len());
    club.plan(BOB, game, "stop").await;
    club.order(ANN, game, "pass").await;
    assert_eq!(planned, club.sent.len() - from);
}

#[tokio::test]
async fn an_enemy_in_sight_wakes_a_plan_before_it_does_anything() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.plan(ANN, game, "hold all").await;
    club.order(BOB, game, "move thrall 1 to V12; pass").await;
    assert_eq!(club.due(game).await, [ANN]);
    says(
        &club.must(ANN, game, Act::Play).await,
        "Thrall 1 came into sight.",
    );
}

#[tokio::test]
async fn nobody_else_can_tell_what_a_plan_does_in_hiding() {
    let plans = [
        "go warlord to G19",
        "go warlord to F17 via E18 G21; follow archer 1 behind warlord; go fyrd 2 to H19",
        "go warlord to G19; queue move huscarl to X1; move archer 4 to H5",
    ];
    let mut seen = Vec::new();
    for plan in plans {
        let mut club = Club::new().await;
        let game = club.ford(&[]).await;
        club.plan(ANN, game, plan).await;
        for _ in 0..3 {
            club.order(BOB, game, "pass").await;
        }
        assert_eq!(club.due(game).await, [ANN]);
        let others = (club.traffic(BOB, game).await, club.traffic(CAT, game).await);
        seen.push((others, club.traffic(ANN, game).await));
    }
    for twin in &seen[1..] {
        assert_eq!(twin.0, seen[0].0);
        assert_ne!(twin.1, seen[0].1);
    }
}

/// Blue's scout passes Red's picket, and may see farther than it is seen.
fn picket(scout_sight: u8) -> String {
    format!(
        r#"
ruleset = "free"
title = "Picket"
briefing = "A road."
turns = 9
map = '''
   ABCDEFGHIJ
 1 ..........
 2 ..........
 3 ..........
 4 ..........
'''
terrain = [{{ sign = ".", name = "Fields", look = "open", cost = 1 }}]

[[sides]]
name = "Blue"
pieces = [{{ name = "Scout", icon = "cavalry", at = "A1", move = 2, sight = {scout_sight}, strength = 1 }}]

[[sides]]
name = "Red"
pieces = [{{ name = "Picket", icon = "cavalry", at = "E4", move = 1, sight = 1, strength = 1 }}]
"#
    )
}

#[tokio::test]
async fn a_secret_sighting_halts_a_march_and_delays_no_ready() {
    let mut seen = Vec::new();
    for sight in [1, 5] {
        let mut club = Club::new().await;
        let kind = sandtable_umpire::UploadKind::Scenario;
        club.upload(ANN, kind, &picket(sight), true).await;
        let game = club.start("picket", &[(ANN, 0), (BOB, 1)]).await;
        club.plan(ANN, game, "go scout to J1; wake after 3; start")
            .await;
        let mut due = Vec::new();
        for _ in 0..4 {
            club.order(BOB, game, "ready").await;
            due.push(club.due(game).await);
        }
        assert_eq!(due, [vec![BOB], vec![BOB], vec![BOB], vec![ANN, BOB]]);
        let panel = words(&club.must(ANN, game, Act::Play).await);
        assert_eq!(
            panel.contains("Scout halted on seeing Red Picket."),
            sight == 5,
            "{panel}"
        );
        seen.push(club.traffic(BOB, game).await);
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn a_rewind_switches_plans_off_and_keeps_their_missions() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.plan(ANN, game, "go warlord to C1").await;
    club.order(BOB, game, "pass").await;
    club.surely(game, Desk::Rewind { step: 5 }).await;
    assert_eq!(club.due(game).await, [ANN]);
    let plan = club.plan(ANN, game, "").await;
    says(&plan, "Your plan is off.");
    says(&plan, "Warlord goes to C1.");
}

#[tokio::test]
async fn a_substitute_finds_the_missions_and_is_not_played_for() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.plan(ANN, game, "go warlord to F17; queue move huscarl to K10")
        .await;
    club.must(ANN, game, Act::Sure(Confirmation::Leave)).await;
    club.must(CAT, game, Act::Join(Side(0))).await;
    club.must(
        BOB,
        game,
        Act::Agree(sandtable_umpire::Motion::Join(CAT, Side(0))),
    )
    .await;
    let plan = club.plan(CAT, game, "").await;
    says(&plan, "Your plan is off.");
    says(&plan, "Warlord goes to F17.");
    assert!(!words(&plan).contains("Queued"));
}

#[tokio::test]
async fn a_mistake_changes_nothing_and_a_plan_is_only_its_players() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let plan = club.plan(ANN, game, "hold archer 1").await;
    let mistake = typed("hold archer 2; follow huscarl behind huscarl");
    refuses(&club.act(ANN, game, mistake).await, "cannot follow itself");
    assert_eq!(club.plan(ANN, game, "").await, plan);
    refuses(&club.tap(BOB, &plan, "Missions").await, "no longer yours");
    refuses(&club.tap(CAT, &plan, "Missions").await, "no seat");
}

#[tokio::test]
async fn the_pages_of_every_ruleset_fit_and_their_buttons_work() {
    for scenario in [
        "ford", "fords", "castle", "relay", "barrow", "geese", "lindenau", "push",
    ] {
        let mut club = Club::new().await;
        let game = club.start(scenario, &[(ANN, 0)]).await;
        let mut screens = vec![(0, club.plan(ANN, game, "").await)];
        while let Some((depth, screen)) = screens.pop() {
            let ids: HashSet<&String> = screen.buttons().map(|button| &button.id).collect();
            assert_eq!(ids.len(), screen.buttons().count(), "{:?}", labels(&screen));
            assert!(ids.iter().all(|id| id.len() <= ID_LIMIT), "{ids:?}");
            assert!(screen.rows.len() <= ROW_LIMIT && screen.text.to_string().len() <= TEXT_LIMIT);
            assert!(
                screen
                    .rows
                    .iter()
                    .all(|row| (1..=ROW_LIMIT).contains(&row.len()))
            );

            // Every sort of mission, for one piece and by one place or target.
            let width = [2, 1, 8, 1, 1, 0][depth];
            let choices = screen.rows[..screen.rows.len() - 1].iter().flatten();
            for button in choices
                .take(width)
                .filter(|it| !it.label.starts_with("Queue"))
            {
                let (id, picked) = (button.id.clone(), Vec::new());
                let next = club.ask(ANN, Request::Control { id, picked }).await;
                assert!(!next.refused, "{scenario}, {}: {}", button.label, next.text);
                screens.push((depth + 1, next));
            }
        }
    }
}

#[tokio::test]
async fn a_sighting_stops_a_queue_and_hands_back_the_rest() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    club.plan(ANN, game, "queue move huscarl to K10; move archer 4 to H5")
        .await;
    club.order(BOB, game, "move thrall 1 to V12; pass").await;
    says(
        &club.must(ANN, game, Act::Play).await,
        "Not given: move huscarl to K10; move archer 4 to H5",
    );
}

#[tokio::test]
async fn ending_a_phase_with_a_hidden_move_looks_like_a_pass() {
    let mut seen = Vec::new();
    for moves in [false, true] {
        let mut club = Club::new().await;
        let game = club.ford(&[]).await;
        club.order(BOB, game, "pass").await;
        if moves {
            let panel = club.must(ANN, game, Act::Play).await;
            let warlord = labels(&panel).into_iter().find(|it| it.contains("Warlord"));
            let mut page = club.tap(ANN, &panel, warlord.unwrap()).await;
            if labels(&page).contains(&"End phase after this") {
                page = club.tap(ANN, &page, "End phase after this").await;
            }
            let ends = |it: &&str| it.contains('⏎') && it.contains("(unseen)");
            let label = labels(&page).into_iter().find(ends);
            let label = label.unwrap_or_else(|| panic!("{:?}", labels(&page)));
            club.tap(ANN, &page, label).await;
        } else {
            club.order(ANN, game, "pass").await;
        }
        assert_eq!(club.due(game).await, [BOB]);
        seen.push(club.traffic(BOB, game).await);
    }
    assert_eq!(seen[0], seen[1]);
}

#[tokio::test]
async fn carry_on_leaves_a_player_the_rich_phases_unless_they_choose_otherwise() {
    let mut club = Club::new().await;
    let game = club.ford(&[]).await;
    let rich = "at least 4 action points";
    let own = club.plan(ANN, game, "hold warlord").await;
    assert!(!words(&own).contains(rich));
    says(&club.plan(ANN, game, "carry on").await, rich);
    let chosen = club.plan(ANN, game, "wake points off; carry on").await;
    assert!(!words(&chosen).contains(rich));
}
