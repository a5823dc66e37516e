//! Campaign files: the shipped ones, the manual's, and those with faults.

use std::fs;

use sandtable_core::{Refusal, Rng};
use sandtable_umpire::{CampaignPlan, FileKind};

fn file(path: &str) -> String {
    fs::read_to_string(format!("../../{path}")).unwrap()
}

/// The faults of a campaign, as its author is shown them.
fn faults(text: &str) -> String {
    let scenario = |id: &str| {
        fs::read_to_string(format!("../../scenarios/{id}.toml"))
            .map_err(|_| Refusal::new("No such scenario."))
    };
    let checked = CampaignPlan::read_new(text)
        .and_then(|plan| plan.check(plan.scenarios().map(scenario).collect()));
    checked.map_or_else(
        |problems| problems.explain("campaign.toml", text),
        |_| String::new(),
    )
}

#[test]
fn the_shipped_campaigns_and_the_manuals_are_sound() {
    let manual = file("docs/campaigns.md");
    let example = manual
        .split("```toml")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap();
    for text in [
        &file("campaigns/raid.toml"),
        &file("campaigns/war.toml"),
        example,
    ] {
        assert_eq!(FileKind::of(text), Some(FileKind::Campaign));
        assert_eq!(faults(text), "");
    }
    assert_eq!(
        FileKind::of(&file("scenarios/ford.toml")),
        Some(FileKind::Scenario)
    );
}

#[test]
fn a_fault_is_shown_with_its_line_and_its_cure() {
    let raid = file("campaigns/raid.toml");
    for (sound, faulty, advice) in [
        (
            r#"next = "The Minster""#,
            r#"next = "The Minstre""#,
            r#"Did you mean "The Minster"?"#,
        ),
        (
            r#"next = "The Strand""#,
            r#"next = "The Ford""#,
            "is not a later battle",
        ),
        (
            r#"scenario = "strand""#,
            r#"scenario = "beach""#,
            "No such scenario.",
        ),
        (
            r#"scenario = "strand""#,
            r#"scenario = "geese""#,
            "Give this battle sides",
        ),
        (
            r#"["Headman"]"#,
            r#"["Hedman"]"#,
            r#"Did you mean "Headman"?"#,
        ),
        (r#"["Wulfstan"]"#, r#"["eadric"]"#, "is taken"),
        (r#"["Beorn"]"#, r#"["Beorn 2"]"#, "no digits"),
        (
            r#"key = "tough""#,
            r#"key = "toughness""#,
            "The rules refuse this effect.",
        ),
        (r#"at = "U11""#, r#"at = "U31""#, "off the map"),
        ("points = 2", "piont = 2", "piont"),
    ] {
        let shown = faults(&raid.replacen(sound, faulty, 1));
        assert!(shown.contains(advice), "{faulty}: {shown}");
        assert!(shown.contains(faulty), "{faulty}: {shown}");
    }
    let unplayed = raid.replace(r#"plays = ["Lad"], "#, "");
    let shown = faults(&unplayed.replace("Tibba", "Lad"));
    assert!(shown.contains("names do not suit"), "{shown}");
}

#[test]
fn no_shuffle_of_lines_panics() {
    let (raid, rng) = (file("campaigns/raid.toml"), &mut Rng::new(1));
    let lines: Vec<&str> = raid.lines().collect();
    let places: Vec<usize> = (0..lines.len()).collect();
    let mut refused = 0;
    for _ in 0..100 {
        let mut mangled = lines.clone();
        mangled[*rng.pick(&places).unwrap()] = rng.pick(&lines).unwrap();
        refused += usize::from(!faults(&mangled.join("\n")).is_empty());
    }
    assert!((20..100).contains(&refused), "{refused}");
}

#[test]
fn a_word_repeated_anywhere_is_answered_briefly() {
    const UNITS: [&str; 8] = [
        "[",
        "{a=",
        "a.",
        "=\n",
        "\"a\",",
        "{},",
        "é",
        "[[battles]]\n",
    ];
    let (raid, rng) = (file("campaigns/raid.toml"), &mut Rng::new(2));
    let openings = raid.match_indices(['[', '"', '\n']);
    let places: Vec<usize> = openings.map(|(at, _)| at + 1).collect();
    let mut refused = 0;
    for unit in UNITS.repeat(2) {
        let (before, after) = raid.split_at(*rng.pick(&places).unwrap());
        let told = faults(&[before, &unit.repeat(240_000 / unit.len()), after].concat());
        assert!(told.len() < 20_000, "{unit} at byte {}", before.len());
        refused += usize::from(!told.is_empty());
    }
    assert!(refused > UNITS.len(), "{refused}");
}
