//! Building a warband, and fielding it.

use sandtable_core::{Action, Options, Rng, Scenario, Side, file::Age, menu};
use sandtable_suite::{self as suite, Player, play_out};

use crate::{
    Skirmish,
    file::warband::{
        RECRUITING,
        recruiting::{Change, Key, Page, Setting},
    },
};

fn add(name: &str) -> String {
    menu::encode(&Change::Add(Key::of(name)))
}

fn count(count: u8, name: &str) -> String {
    menu::encode(&Change::Count(Key::of(name), count))
}

fn built(limit: u16, changes: &[String]) -> String {
    let blank = (RECRUITING.found)("Wolves", limit);
    changes.iter().fold(blank, |file, change| {
        (RECRUITING.change)(&file, change).unwrap().file
    })
}

fn fielded(scenario: &str, warbands: &[(u8, &str)]) -> Result<Skirmish, String> {
    let warbands = warbands
        .iter()
        .map(|&(side, file)| (Side(side), file.to_owned()));
    let options = Options {
        warbands: warbands.collect(),
        ..Options::default()
    };
    Scenario::load(&suite::scenario(scenario), &options, Age::New)
        .map(|scenario| scenario.rules)
        .map_err(|problems| problems.summary())
}

#[test]
fn a_warband_is_priced_and_held_to_its_limit() {
    let file = built(21, &[add("Chief"), add("Archer"), count(3, "Archer")]);
    let review = (RECRUITING.review)(&file).unwrap();
    assert_eq!(
        review.roster,
        [
            "1 × Chief: sword, mail and shield, Leader 1, 8 points",
            "3 × Archer: self bow, leather, 12 points"
        ]
    );
    assert_eq!(review.points, 20);

    let refusal = (RECRUITING.change)(&file, &count(4, "Archer")).unwrap_err();
    assert!(refusal.reason.contains("24 points, and its limit is 21"));
    let draft = menu::draft("", &Page::Setting(Key::of("Chief"), Setting::Tough));
    let menu = (RECRUITING.menu)(&file, &draft).unwrap();
    let labels: Vec<&str> = menu.choices.iter().map(|it| &*it.label).collect();
    assert_eq!(labels, ["0", "1 (+1)"]);
}

#[test]
fn the_chief_is_vital_and_the_side_breaks_at_the_same_share() {
    let file = built(30, &[add("Rider"), add("Chief")]);
    let rules = fielded("ford", &[(1, &file)]).unwrap();
    let vital = rules.kinds_of(Side(1)).map(|(_, it)| (&*it.name, it.vital));
    assert_eq!(Vec::from_iter(vital), [("Rider", false), ("Chief", true)]);
    assert_eq!(rules.army(Side(1)).motivation, 1);

    let mob = built(20, &[add("Peasant"), count(8, "Peasant")]);
    let rules = fielded("sheepfold", &[(0, &mob)]).unwrap();
    assert_eq!(rules.army(Side(0)).breaks_at, Some(6));
}

#[test]
fn a_warband_that_does_not_suit_is_refused() {
    let mob = built(30, &[add("Peasant"), count(11, "Peasant")]);
    for (scenario, file, reason) in [
        ("sheepfold", &mob, "22 points, and this side may have 20"),
        ("ford", &mob, "needs a chief"),
        ("mule", &mob, "lets no warband"),
        ("ford", &built(30, &[]), "no figures"),
    ] {
        let told = fielded(scenario, &[(0, file)]).unwrap_err();
        assert!(told.contains(reason), "{told}");
    }
}

#[test]
fn whatever_is_offered_is_accepted_once_and_can_be_played() {
    for seed in 0..8 {
        let mut rng = Rng::new(seed);
        let (mut file, mut draft) = (built(20, &[add("Chief")]), String::new());
        for _ in 0..60 {
            let menu = (RECRUITING.menu)(&file, &draft).unwrap();
            match rng.pick(&menu.choices).map(|choice| &choice.action) {
                Some(Action::Order(change))
                    if !matches!(menu::decode(change), Some(Change::Limit(_))) =>
                {
                    let changed = (RECRUITING.change)(&file, change).unwrap();
                    assert_eq!(
                        (RECRUITING.change)(&changed.file, change).as_ref(),
                        Ok(&changed)
                    );
                    (file, draft) = (changed.file, changed.draft);
                }
                Some(Action::Draft(next)) => draft.clone_from(next),
                _ => draft = menu.back,
            }
        }
        for scenario in ["ford", "sheepfold"] {
            match fielded(scenario, &[(0, &file), (1, &file)]) {
                Ok(rules) => drop(play_out(&rules, &[Player::Random; 2], seed)),
                Err(told) => assert!(
                    told.contains("chief") || told.contains("no figures"),
                    "{told}"
                ),
            }
        }
    }
}

#[test]
fn the_manuals_warband_can_be_fielded() {
    let page = suite::project_file("docs/warbands.md");
    let example = page.split("```toml\n").nth(1).unwrap();
    let example = example.split("```").next().unwrap();
    assert_eq!((RECRUITING.review)(example).unwrap().points, 38);
    let rules = fielded("ford", &[(0, example), (1, example)]).unwrap();
    assert_eq!(rules.roster.entries().len(), 6);
}
