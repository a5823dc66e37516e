//! Recaps and news are short, say nothing twice, drop nothing vital and tell no secret.

use sandtable_core::{
    Report, Rng, Scene, Viewer,
    report::{Actor, Airing, Upshot, Weight},
    scene::Mark,
};
use sandtable_games::Player;
use sandtable_umpire::{Act, Desk, Frame, GameId, Route, Screen, UserId, Waiting};

use crate::club::*;

const LEDGER: &str = "Full ledger";
/// The orders that each scenario gets through the umpire, which is enough to come to blows.
const ORDERS: usize = 45;

fn recaps(club: &Club) -> Vec<Screen> {
    let public = (club.sent.iter()).filter(|sent| !matches!(sent.route, Route::Dm { .. }));
    let screens = public.map(|sent| sent.screen.clone());
    screens.filter(|it| labels(it) == [LEDGER]).collect()
}

#[track_caller]
fn assert_says_nothing_twice(screen: &Screen) {
    let words = format!("{}\n{}", screen.title, screen.text);
    let lines: Vec<&str> = words.lines().filter(|line| !line.is_empty()).collect();
    for (place, line) in lines.iter().enumerate() {
        let line = line.trim_start_matches("▸ ").trim_end_matches('.');
        let is_echo = |(other, text): (usize, &&str)| other != place && text.contains(line);
        assert!(
            !lines.iter().enumerate().any(is_echo),
            "\"{line}\" is said twice:\n{words}"
        );
    }
}

/// Gives the greedy player's orders, and returns the panels that answered them.
pub async fn play(club: &mut Club, game: GameId, orders: usize) -> Vec<Screen> {
    let (mut rng, mut panels) = (Rng::new(0), Vec::new());
    for _ in 0..orders {
        let Waiting::Players(due) = club.umpire.waiting(game).await.unwrap() else {
            break;
        };
        let (person, view) = &due[0];
        let order = view.decide(Player::Greedy, &mut rng);
        panels.push(club.order(person.id, game, &order).await);
    }
    panels
}

#[tokio::test]
async fn in_every_scenario_a_recap_is_short_and_nothing_is_said_twice() {
    let mut club = Club::new().await;
    for listed in club.umpire.library().scenarios().to_vec() {
        let rules = sandtable_games::load(&listed.text, &Default::default());
        let sides = rules.ok().unwrap().lineup().sides.len() as u8;
        club.clock.advance(MINUTE);
        club.sent.clear();
        let game = club.start(&listed.id, &[(ANN, 0), (BOB, 1 % sides)]).await;
        let panels = play(&mut club, game, ORDERS).await;

        let recaps = recaps(&club);
        assert!(!recaps.is_empty(), "{}", listed.id);
        for recap in recaps {
            let text = recap.text.to_string();
            assert!(text.lines().count() <= 5, "{}: {text}", listed.id);
            assert!(recap.picture.is_some() && !recap.title.is_empty());
            let has_headline = recap.footer.matches('·').count() > 1;
            assert!(has_headline || !text.is_empty(), "{}", recap.title);
        }
        let sent = club.sent.iter().map(|sent| &sent.screen);
        sent.chain(&panels).for_each(assert_says_nothing_twice);
    }
}

#[tokio::test]
async fn a_recap_is_not_named_for_an_empty_phase_before_it() {
    let mut club = Club::new().await;
    let game = club.start("troll", &[(ANN, 0), (BOB, 1)]).await;
    for user in [ANN, BOB] {
        club.order(user, game, "ready").await;
    }
    let first = club.due(game).await[0];
    club.order(first, game, "end").await;
    let mover = if first == ANN { "Warband" } else { "Company" };
    club.sent.clear();
    while recaps(&club).is_empty() {
        play(&mut club, game, 1).await;
    }
    let recap = recaps(&club).remove(0);
    let names = format!("{} {}", recap.title, recap.footer);
    assert!(names.contains(&format!("{mover}'s move")), "{names}");
}

#[test]
fn a_leaders_graze_gives_way_to_anothers_mauling() {
    let hurt = |name: &str, amount| {
        let piece = Actor::new(None, name).key(name == "Hero");
        Report::new(format!("{name} loses {amount}.")).fact(piece, Upshot::Hurt(amount))
    };
    let mut reports = vec![hurt("Levy", 8), hurt("Hero", 2)];
    reports.extend(["A", "B", "C", "D"].map(|name| hurt(name, 8)));
    let frame = Frame {
        caption: String::new(),
        scene: Scene::default(),
        reports,
    };
    let lines = frame.summary().unwrap();
    assert_eq!(lines[4].text, "Also hit: Levy and Hero.");
}

/// Asserts that a summary of these reports names every piece that was harmed or sighted.
fn assert_nothing_vital_is_dropped(reports: Vec<Report>) {
    let frame = Frame {
        caption: String::new(),
        scene: Scene::default(),
        reports,
    };
    let Some(lines) = frame.summary() else {
        return;
    };
    assert!(lines.len() <= 5);
    let words: String = lines.iter().map(|line| line.text.as_str()).collect();
    let chosen = frame
        .reports
        .iter()
        .filter(|it| it.airing == Airing::OnMerit);
    for fact in chosen.flat_map(|report| &report.facts) {
        use Upshot::{Hurt, Lost, Seen, Shaken};
        let is_vital = matches!(fact.upshot, Lost | Hurt(_) | Shaken | Seen);
        assert!(
            !is_vital || words.contains(&fact.piece.name),
            "{fact:?} is not in: {words}"
        );
    }
}

#[tokio::test]
async fn in_every_scenario_each_loss_is_a_fact_and_no_summary_drops_one() {
    let club = Club::new().await;
    for listed in club.umpire.library().scenarios() {
        let rules = sandtable_games::load(&listed.text, &Default::default());
        let (rules, mut rng) = (rules.ok().unwrap(), Rng::new(0));
        let mut moved = rules.start(&mut rng);
        let mut told = std::mem::take(&mut moved.reports);
        while let Some(seat) = moved.position.due().first() {
            let view = moved.position.seen_by(Viewer::at(seat));
            let order = view.decide(Player::Greedy, &mut rng);
            let next = moved.position.order(seat, seat.into(), &order, &mut rng);
            moved = next.unwrap();
            told.append(&mut moved.reports);
        }

        for (_, report) in &told {
            let marks_a_loss = report
                .marks
                .iter()
                .any(|it| matches!(it, Mark::Loss { .. }));
            let is_relieved = report.text.contains("withdrew");
            let mut upshots = report.facts.iter().map(|fact| fact.upshot);
            let has_harm = upshots.any(|it| matches!(it, Upshot::Lost | Upshot::Hurt(_)));
            assert!(has_harm || !marks_a_loss || is_relieved, "{report:?}");
        }
        for viewer in rules.lineup().all_seats().iter().map(Viewer::at) {
            let heard = told.iter().filter(|(audience, _)| viewer.hears(*audience));
            let heard: Vec<Report> = heard.map(|(_, report)| report.clone()).collect();
            for phase in heard.split(|report| report.weight == Weight::Heading) {
                assert_nothing_vital_is_dropped(phase.to_vec());
            }
        }
    }
}

/// Defend the Ford, in which the Blacksmith kills Thrall 1 and the Huscarl then moves. The Saxons
/// give these secret orders while deploying, and again just after the blow.
pub async fn ambush(secrets: [&[&str]; 2]) -> (Club, GameId) {
    let mut club = Club::new().await;
    let luck = "2C QC 5H JC 10H KD 2D 2H".parse().unwrap();
    club.restart_with(0, |config| config.overrides.luck = Some(luck))
        .await;
    let game = club.start("ford", &[(ANN, 0), (BOB, 1)]).await;
    for order in secrets[0].iter().chain(&["listed; ready"]) {
        club.order(ANN, game, order).await;
    }
    for order in [
        "listed; ready",
        "move thrall 1 to R15",
        "move bondi 1 to V15",
    ] {
        club.order(BOB, game, order).await;
    }
    club.order(ANN, game, "strike blacksmith at thrall 1").await;
    for order in secrets[1].iter().chain(&["move huscarl to L12"]) {
        club.order(ANN, game, order).await;
    }
    // The board of that moment is read from the history, and not kept in memory.
    club.restart(0).await;
    club.order(ANN, game, "pass").await;
    (club, game)
}

fn place_of(screen: &Screen, piece: &str) -> Option<(f32, f32)> {
    let counters = &screen.picture.as_ref().unwrap().boards[0].counters;
    let counter = counters.iter().find(|counter| counter.name == piece)?;
    Some((counter.at.0, counter.at.1))
}

#[tokio::test]
async fn a_recap_shows_the_board_and_cards_of_its_decisive_moment() {
    let (club, _) = ambush([&[], &[]]).await;
    let recap = recaps(&club).pop().unwrap();
    assert_eq!(recap.title, "Blacksmith cuts down Thrall 1");
    assert!(recap.footer.starts_with("Turn 1 · Saxons' phase"));
    let strips = &recap.picture.as_ref().unwrap().strips;
    assert_eq!(strips[0].title, "Blacksmith strikes Thrall 1");
    assert_eq!(place_of(&recap, "Huscarl"), Some((10.0, 10.0)));
    assert_eq!(
        place_of(&club.latest("Play"), "Huscarl"),
        Some((11.0, 11.0))
    );
    assert_eq!(place_of(&recap, "Warlord"), None);
}

#[tokio::test]
async fn the_ledger_opens_at_its_phase_with_what_its_presser_knows() {
    let (mut club, _) = ambush([&[], &["move warlord to G19"]]).await;
    let recap = recaps(&club).pop().unwrap();
    for (user, knows) in [(ANN, true), (BOB, false), (CAT, false)] {
        let page = club.tap(user, &recap, LEDGER).await;
        assert!(
            page.text
                .to_string()
                .starts_with("▸ Turn 1 · Saxons' phase")
        );
        says(&page, "Thrall 1 loses by 13");
        assert_eq!(words(&page).contains("G19"), knows);

        let earlier = club.tap(user, &page, "Earlier").await;
        says(&earlier, "Huscarl is spotted at K11");
        assert_eq!(club.tap(user, &earlier, "Later").await.text, page.text);
    }
}

/// All that a user is sent, and each recap's ledger as it opens for them.
async fn seen_by(user: UserId, secrets: [&[&str]; 2]) -> String {
    let (mut club, game) = ambush(secrets).await;
    let sent = club.sent.iter().filter(|sent| sent.reaches(user));
    let mut screens: Vec<Screen> = sent.map(|sent| sent.screen.clone()).collect();
    for recap in recaps(&club) {
        screens.push(club.tap(user, &recap, LEDGER).await);
    }
    format!("{screens:?}").replace(&game.to_string(), "")
}

#[tokio::test]
async fn twins_have_the_same_headlines_lines_pictures_and_buttons() {
    let plain: [&[&str]; 2] = [&[], &[]];
    let busy: [&[&str]; 2] = [
        &["listed", "place huscarl at K9"],
        &["move warlord to G19", "stand all"],
    ];
    for (user, is_blind) in [(BOB, true), (CAT, true), (ANN, false)] {
        let twins = (seen_by(user, plain).await, seen_by(user, busy).await);
        assert_eq!(twins.0 == twins.1, is_blind);
    }
}

#[tokio::test]
async fn a_line_that_the_umpire_rewords_leaves_nothing_of_itself_in_the_headline() {
    let mut club = Club::new().await;
    let game = club
        .start("stockade", &[(ANN, 0), (BOB, 1), (UMA, 0)])
        .await;
    club.desk(game, Desk::Hold(true)).await;
    let (line, gist) = loop {
        play(&mut club, game, 20).await;
        let preview = club.desk(game, Desk::Preview(0)).await.text.to_string();
        let held = preview
            .lines()
            .filter(|it| it.starts_with(char::is_numeric));
        if let Some(line) = held
            .into_iter()
            .find(|it| it.contains(" slain, ") && !it.contains(" 0 slain"))
        {
            let number: String = line.chars().take_while(char::is_ascii_digit).collect();
            let toll = line.rsplit(", ").next().unwrap().split('.').next().unwrap();
            break (number.parse().unwrap(), format!("slain, {toll}"));
        }
        club.desk(game, Desk::Publish).await;
    };
    let text = Some("Dust hides the volley.".to_owned());
    club.desk(game, Desk::Amend { line, text }).await;
    club.desk(game, Desk::Publish).await;
    let recap = recaps(&club).pop().unwrap();
    says(&recap, "Dust hides the volley");
    assert!(!words(&recap).contains(&gist), "{gist}: {}", words(&recap));
}

#[tokio::test]
async fn a_panel_keeps_a_whisper_and_every_sighting_among_much_other_news() {
    let mut club = Club::new().await;
    let luck = "2C QC 5H JC".parse().unwrap();
    club.restart_with(0, |config| config.overrides.luck = Some(luck))
        .await;
    let game = club.ford(&[(UMA, 0)]).await;
    let whisper = Desk::Whisper {
        side: "Saxons".into(),
        text: "Help is a day away.".into(),
    };
    club.desk(game, whisper).await;
    club.order(BOB, game, "move thrall 1 to R15").await;
    club.order(BOB, game, "move bondi 1 to V15").await;

    let panel = club.must(ANN, game, Act::Play).await;
    let text = panel.text.to_string();
    let news: Vec<&str> = text
        .lines()
        .take_while(|it| !it.contains("/game history"))
        .collect();
    assert!(news.len() <= 5, "{text}");
    for words in ["Help is a day away.", "Huscarl at K11", "Archer 4 at I6"] {
        assert!(news.concat().contains(words), "{text}");
    }
}
