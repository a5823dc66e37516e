//! Every scenario is played by random taps, and every screen must fit in a message.

use std::collections::HashSet;

use sandtable_core::{Rng, menu::LABEL_LIMIT, prose::width};
use sandtable_games::RULESETS;
use sandtable_umpire::{
    Act, Confirmation, ID_LIMIT, ROW_LIMIT, Request, Screen, Style, TEXT_LIMIT,
};

use crate::club::*;

/// The taps that each scenario gets.
const TAPS: usize = 60;

fn assert_fits(screen: &Screen) {
    assert!(
        width(&screen.text.to_string()) <= TEXT_LIMIT + 500,
        "{}",
        screen.text
    );
    assert!(width(&screen.title) <= 256 && width(&screen.footer) <= 1000);
    assert!(
        screen.rows.len() + screen.list.iter().len() <= ROW_LIMIT,
        "{:?}",
        labels(screen)
    );
    assert!(
        screen
            .rows
            .iter()
            .all(|row| (1..=ROW_LIMIT).contains(&row.len())),
        "{:?}",
        labels(screen)
    );

    let mut ids = HashSet::new();
    for button in screen.buttons() {
        let is_panel = screen.title.ends_with("your move");
        let limit = if is_panel { LABEL_LIMIT } else { 80 };
        assert!(
            (1..=limit).contains(&width(&button.label)),
            "{}",
            button.label
        );
        assert!(
            button.style != Style::Main || !button.label.starts_with("0%"),
            "{} is blue",
            button.label
        );
        assert!(
            button.id.len() <= ID_LIMIT && ids.insert(&button.id),
            "{}",
            button.id
        );
    }
}

#[tokio::test]
async fn every_scenario_can_be_tapped_through() {
    let mut club = Club::new().await;
    for listed in club.umpire.library().scenarios().to_vec() {
        let sides = sandtable_games::load(&listed.text, &Default::default())
            .ok()
            .unwrap()
            .lineup()
            .sides
            .len() as u8;
        club.clock.advance(MINUTE);
        let game = club.start(&listed.id, &[(ANN, 0), (BOB, 1 % sides)]).await;
        let (mut rng, mut panel) = (Rng::new(0), None);

        for _ in 0..TAPS {
            club.wait(0).await;
            let due = club.due(game).await;
            let (user, screen) = match (panel.take(), due.first()) {
                (Some((user, screen)), _) if due.contains(&user) => (user, screen),
                (_, Some(&user)) => (user, club.must(user, game, Act::Play).await),
                (_, None) => break,
            };
            assert_fits(&screen);
            let harmless: Vec<_> = screen
                .buttons()
                .filter(|button| button.style != Style::Danger)
                .collect();
            let id = rng.pick(&harmless).unwrap().id.clone();
            let answer = club
                .ask(
                    user,
                    Request::Control {
                        id: id.clone(),
                        picked: Vec::new(),
                    },
                )
                .await;
            assert!(
                !answer.refused && !words(&answer).contains("no longer be done"),
                "{}: {id}: {}",
                listed.id,
                answer.text
            );
            panel = Some((user, answer));
        }
        for user in [ANN, BOB] {
            club.act(user, game, Act::Sure(Confirmation::Concede)).await;
        }
        club.sent
            .drain(..)
            .for_each(|sent| assert_fits(&sent.screen));
    }
}

#[tokio::test]
async fn the_rules_teach_each_game_and_look_up_topics_and_clauses() {
    let mut club = Club::new().await;
    let rules = |ruleset: Option<&str>, topic: Option<&str>| Request::Rules {
        ruleset: ruleset.map(Into::into),
        topic: topic.map(Into::into),
    };
    for kind in RULESETS {
        says(&club.ask(ANN, rules(None, None)).await, kind.about.title);
        let lesson = club.ask(ANN, rules(Some(kind.about.id), None)).await;
        says(&lesson, "How to play");
        assert_fits(&lesson);
        for topic in club
            .umpire
            .library()
            .rulebook(kind.about.id)
            .topics()
            .map(|topic| topic.name.to_owned())
            .collect::<Vec<_>>()
        {
            assert_fits(
                &club
                    .ask(ANN, rules(Some(kind.about.id), Some(&topic)))
                    .await,
            );
        }
    }
    says(
        &club.ask(ANN, rules(Some("skirmish"), None)).await,
        "Lambshead",
    );
    says(&club.ask(ANN, rules(None, Some("sk57"))).await, "**SK-57**");

    club.ford(&[]).await;
    says(&club.ask(ANN, rules(None, Some("flinch"))).await, "SK-66");
    refuses(
        &club.ask(ANN, rules(None, Some("dragons"))).await,
        "The topics are",
    );
    says(&club.ask(ANN, Request::Help).await, "move Thrall 1 to Q12");
}

#[tokio::test]
async fn attack_buttons_show_the_odds_that_the_odds_command_gives() {
    let mut club = Club::new().await;
    let game = club.start("sheepfold", &[(ANN, 0), (BOB, 1)]).await;
    if club.due(game).await == [BOB] {
        club.order(BOB, game, "pass").await;
    }
    let table = club
        .must(ANN, game, Act::Odds("shoot slinger at thug".into()))
        .await;
    let brief = table
        .text
        .to_string()
        .lines()
        .next()
        .unwrap()
        .rsplit(": ")
        .next()
        .unwrap()
        .to_owned();
    assert!(
        brief.contains('%') && words(&table).contains('/'),
        "{}",
        table.text
    );

    let panel = club.must(ANN, game, Act::Play).await;
    let targets = club.tap(ANN, &panel, "Slinger").await;
    assert!(
        labels(&targets)
            .iter()
            .any(|label| label.contains("Thug") && label.starts_with(&brief.replace("to ", ""))),
        "{:?}",
        labels(&targets)
    );
    refuses(
        &club.act(ANN, game, Act::Odds("pass".into())).await,
        "no odds",
    );
}
