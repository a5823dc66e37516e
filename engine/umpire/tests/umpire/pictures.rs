//! A player who only taps can read every piece of every built-in scenario on a phone.

use sandtable_core::{Rng, scene::Look};
use sandtable_games::Player;
use sandtable_umpire::{Act, Screen};

use crate::club::*;

/// Enough orders to end a set-up.
const ORDERS: usize = 5;

/// The names of the main board's counters, each with whether its tag can be read at 400 pixels.
fn counters(screen: &Screen) -> Vec<(String, bool)> {
    let scene = screen.picture.as_ref().unwrap();
    let layout = sandtable_render::layout(scene).unwrap();
    for board in &layout.boards {
        assert_eq!(board.overlaps().first(), None, "{}", screen.footer);
    }
    let counters = scene.boards[0].counters.iter();
    counters
        .zip(&layout.boards[0].counters)
        .filter(|(counter, _)| !counter.states.contains(&Look::Unlabelled))
        .map(|(counter, shown)| {
            let name = format!("{} at {:?}", counter.name, counter.at);
            (name, shown.tag >= Some(8.0))
        })
        .collect()
}

#[tokio::test]
async fn every_piece_can_be_read_in_some_picture_of_a_panel() {
    let scenarios = Club::new().await.umpire.library().scenarios().to_vec();
    for scenario in scenarios {
        let (mut club, mut rng) = (Club::new().await, Rng::new(3));
        let rules = sandtable_games::load(&scenario.text, &Default::default());
        let other = 1 % rules.ok().unwrap().lineup().sides.len() as u8;
        let game = club.start(&scenario.id, &[(ANN, 0), (BOB, other)]).await;
        for user in [ANN, BOB].repeat(ORDERS) {
            if let Some(order) = club.advice(user, game, Player::Greedy, &mut rng).await {
                club.order(user, game, &order).await;
            }
        }
        let Some(&user) = club.due(game).await.first() else {
            assert!(club.is_over(game).await, "{}", scenario.id);
            continue;
        };

        let mut panel = club.must(user, game, Act::Play).await;
        let mut unread = counters(&panel);
        unread.retain(|counter| !counter.1);
        for _ in 0..counters(&panel).len() {
            if unread.is_empty() {
                break;
            }
            panel = club.tap(user, &panel, "Zoom").await;
            let shown = counters(&panel);
            unread.retain(|(name, _)| !shown.contains(&(name.clone(), true)));
        }
        assert_eq!(unread, [], "{}", scenario.id);
    }
}
