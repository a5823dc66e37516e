//! Clocks, teams and the umpire's rulings work in every ruleset.

use sandtable_core::Ruling;
use sandtable_games::RULESETS;
use sandtable_umpire::{Act, Desk, Typing, Waiting};

use crate::club::*;

#[tokio::test]
async fn clocks_teams_and_rulings_work_in_every_ruleset() {
    for kind in RULESETS {
        let (mut club, id) = (Club::new().await, kind.about.id);
        let scenarios = club.umpire.library().scenarios().to_vec();
        let listed = scenarios
            .iter()
            .find(|listed| listed.ruleset == id)
            .unwrap();
        let rules = sandtable_games::load(&listed.text, &Default::default())
            .ok()
            .unwrap();
        let other = 1 % rules.lineup().sides.len() as u8;
        let game = club
            .start(&listed.id, &[(ANN, 0), (BOB, other), (CAT, 0), (UMA, 0)])
            .await;
        club.desk(game, Desk::Hold(false)).await;

        // Whoever is last in line gives each order, so Cat acts for the side that she shares with Ann.
        let mut given = Vec::new();
        for _ in 0..6 {
            let Waiting::Players(due) = club.umpire.waiting(game).await.unwrap() else {
                panic!("{id} waits for nobody")
            };
            let (person, view) = due.last().unwrap();
            club.order(person.id, game, &view.default_order()).await;
            given.push(person.id);
        }
        assert!(given.contains(&CAT), "{id}: {given:?}");

        // The first deadline may only stop Cat's Ready from waiting for Ann.
        for _ in 0..2 {
            club.wait(30 * HOUR).await;
        }
        says(&club.desk(game, Desk::Log(0)).await, "(out of time)");

        let pieces = club
            .umpire
            .suggest(&club.caller(UMA), Typing::Piece { code: None }, "")
            .await;
        let removals = pieces
            .into_iter()
            .map(|piece| Ruling::Remove { piece: piece.value });
        let gift = Ruling::Give {
            seat: rules.lineup().seats[0].0.clone(),
            card: "7H".into(),
        };
        let mut made = None;
        for ruling in removals.chain([gift]) {
            let act = Act::Desk(Desk::Rule(ruling.clone()));
            let answer = club.act(UMA, game, act).await;
            // A ruling that would end the game asks first.
            if !answer.refused && !labels(&answer).contains(&"Make the ruling") {
                made = Some(ruling);
                break;
            }
        }
        let made = made.unwrap_or_else(|| panic!("{id} refused every ruling"));
        club.surely(game, Desk::End { winner: None }).await;
        says(&club.latest("Rematch"), &made.to_string());
    }
}
