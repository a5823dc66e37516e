//! "How the luck ran" counts what was drawn, and tells a reader only of what they saw.

use sandtable_umpire::{Act, Confirmation, Desk, Exhibit, Fortunes, GameId, UserId};

use crate::club::*;

async fn fortunes(club: &mut Club, reader: UserId, game: GameId) -> Fortunes {
    match club.must(reader, game, Act::Report).await.exhibit {
        Some(Exhibit::Report(chronicle)) => chronicle.fortunes.clone(),
        other => panic!("expected a report, not {other:?}"),
    }
}

fn draws(fortunes: &Fortunes) -> u32 {
    let runs = fortunes.sides.iter().flat_map(|side| &side.runs);
    let faces: u32 = runs.flat_map(|run| &run.faces).map(|face| face.1).sum();
    faces + fortunes.sides.iter().map(|side| side.jokers).sum::<u32>()
}

#[tokio::test]
async fn every_die_and_card_in_the_luck_record_is_counted() {
    for scenario in ["ford", "salient"] {
        let mut club = Club::new().await;
        let game = club.start(scenario, &[(ANN, 0), (BOB, 1)]).await;
        crate::reports::play(&mut club, game, 40).await;
        club.act(BOB, game, Act::Sure(Confirmation::Concede)).await;

        let chronicle = club.umpire.chronicle(game).await.unwrap();
        let record = String::from_utf8(chronicle.epilogue.unwrap().luck.to_json()).unwrap();
        let drawn = record.matches(r#""die""#).count() + record.matches(r#""card""#).count();
        assert!(drawn > 5);
        assert_eq!(draws(&chronicle.fortunes) as usize, drawn, "{scenario}");
        assert!(!chronicle.fortunes.partial);
    }
}

#[tokio::test]
async fn a_hand_counts_for_its_holder_alone_until_the_game_is_over() {
    let mut club = Club::new().await;
    let game = club.start("fellowship", &[(ANN, 0), (UMA, 0)]).await;
    assert_eq!(fortunes(&mut club, CAT, game).await.sides, []);

    let own = fortunes(&mut club, ANN, game).await;
    assert_eq!(own.sides[0].name, "Aragorn");
    assert!(
        own.sides[0].runs[0]
            .caption
            .starts_with("6 cards where high")
    );
}

#[tokio::test]
async fn the_cards_of_an_amended_step_are_kept_from_the_players() {
    let mut club = Club::new().await;
    let game = club.ford(&[(UMA, 0)]).await;
    club.desk(game, Desk::Hold(true)).await;
    let before = fortunes(&mut club, ANN, game).await;
    club.order(BOB, game, "pass").await;
    let (line, text) = (1, Some("The raiders dither.".into()));
    club.desk(game, Desk::Amend { line, text }).await;
    club.desk(game, Desk::Publish).await;

    assert_eq!(fortunes(&mut club, ANN, game).await, before);
    assert!(draws(&fortunes(&mut club, UMA, game).await) > draws(&before));
}
