//! "How to play" teaches the game that is being played.

use sandtable_umpire::{Act, Request};

use crate::club::*;

#[tokio::test]
async fn a_lesson_leaves_out_what_its_game_does_not_have() {
    let mut club = Club::new().await;
    for (phrase, with, without) in [
        ("3 to 5 units", "millbridge", "barrow"),
        ("may concede", "millbridge", "barrow"),
        ("Casters", "witch", "barrow"),
        ("In fog", "greymoor", "fords"),
        ("Fliers", "greymoor", "fords"),
        ("In a siege", "harrowmere", "fords"),
        ("The creek", "ford", "sheepfold"),
        ("has plans", "castle", "stockade"),
    ] {
        for (scenario, is_taught) in [(with, true), (without, false)] {
            let game = club.open(scenario).await;
            let lesson = words(&club.must(ANN, game, Act::HowToPlay).await);
            assert_eq!(lesson.contains(phrase), is_taught, "{phrase}: {lesson}");
            assert!(!lesson.contains("span>"), "{lesson}");
            club.must(ANN, game, Act::Cancel).await;
        }
    }
}

#[tokio::test]
async fn rules_follows_the_game_in_play_unless_a_ruleset_is_named() {
    let mut club = Club::new().await;
    club.start("fords", &[(ANN, 0), (BOB, 1)]).await;
    for (ruleset, has_fog) in [(None, false), (Some("hammer".to_owned()), true)] {
        let topic = None;
        let lesson = club.ask(ANN, Request::Rules { ruleset, topic }).await;
        says(&lesson, "shoots and defends at −1");
        assert_eq!(words(&lesson).contains("In fog"), has_fog);
        assert!(!words(&lesson).contains("span>"));
    }
}
