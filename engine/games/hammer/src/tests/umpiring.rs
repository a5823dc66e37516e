//! An umpire's rulings, and odds.

use sandtable_core::{Rng, Ruleset, Ruling, Step, odds};

use super::*;

#[test]
fn each_ruling_changes_the_truth() {
    let mut game = arrange(
        "fog = true\nactivation = 'cards'",
        "E5~",
        &["heavy_infantry C5 N"],
        &["monster H1 S"],
    );
    let piece = || "Monster".to_owned();
    let place = |to: &str| Ruling::Move {
        piece: piece(),
        to: to.into(),
    };
    game.rule(&place("H2")).unwrap();
    assert_eq!(game.is("Monster", "H2 S 4").told(Viewer::at(BLUE)), "");
    for refused in [place("C5"), place("E5"), place("Z1"), place("H3 NE")] {
        assert!(game.rule(&refused).is_err(), "{refused}");
    }

    for (amount, after) in [(3, "H2 S 1"), (-100, "H2 S 4")] {
        game.rule(&Ruling::Wound {
            piece: piece(),
            amount,
        })
        .unwrap();
        game.is("Monster", after);
    }
    for (ruling, seen) in [
        (Ruling::Reveal { piece: piece() }, true),
        (Ruling::Hide { piece: piece() }, false),
    ] {
        game.rule(&ruling).unwrap();
        assert_eq!(game.sees(Viewer::at(BLUE), "Monster"), seen);
    }
    game.rule(&Ruling::Remove { piece: piece() }).unwrap();
    game.is("Monster", "lost")
        .rule(&Ruling::Add {
            piece: piece(),
            at: "C3".into(),
        })
        .unwrap();
    assert!(
        game.is("Monster", "C3 S 4")
            .told(Viewer::at(BLUE))
            .contains("now at C3")
    );

    let give = Ruling::Give {
        seat: "Red".into(),
        card: "2".into(),
    };
    assert!(game.rule(&give).is_err());
    game.rule(&Ruling::Take {
        seat: "Red".into(),
        card: "2".into(),
    })
    .unwrap();
    assert_eq!(game.state.sequence.deck, [2, 2, 2, 2, 2, 1, 1]);
    game.rule(&give).unwrap();
    assert_eq!(game.state.sequence.deck, crate::rules::state::FULL_DECK);
}

fn add(piece: &str, at: &str) -> Ruling {
    Ruling::Add {
        piece: piece.into(),
        at: at.into(),
    }
}

#[test]
fn an_umpire_adds_units_like_those_of_the_scenario() {
    let mut game = Table::seeded(shipped("fords"), 0);
    game.attempt(BLUE, "ready").unwrap();
    game.attempt(RED, "ready").unwrap();
    game.rule(&add("Blue Heavy Infantry", "A5")).unwrap();
    game.is("Blue Heavy Infantry 3", "A5 N 4");

    let mut game = arrange(
        SQUARES,
        "E5~",
        &["dragon"],
        &["light_infantry D3 S, weapon = 'javelins'"],
    );
    let before = game.state.clone();
    assert!(game.rule(&add("Light Infantry", "E5")).is_err());
    assert_eq!(game.state, before);

    game.rule(&add("Light Infantry", "H3 facing W")).unwrap();
    game.rule(&add("Dragon", "H6")).unwrap();
    game.is("Light Infantry II", "H3 W 3")
        .is("Light Infantry", "D3 S 3")
        .blue("swoop Dragon II on Light Infantry II", "6 1 1")
        .is("Light Infantry II", "H3 W 2 petrified");
    assert_eq!(game.rules.on(&game.state.field).sp_lost(RED.side()), 1);
    assert_eq!(game.rules.muster(&game.state).len(), 6);

    for (at, is_added) in [("A1", true), ("B1", true), ("C1", false)] {
        assert_eq!(game.rule(&add("Light Infantry", at)).is_ok(), is_added);
    }
}

#[test]
fn a_unit_added_in_fog_is_a_secret_until_it_is_seen() {
    let mut game = arrange(FOG, "", &["heavy_cavalry H8 N"], &["monster A1 S"]);
    let outsiders = [Viewer::at(BLUE), Viewer::Spectator];
    let before = outsiders.map(|viewer| game.view(viewer));
    game.rule(&add("Monster", "H2")).unwrap();
    assert_eq!(outsiders.map(|viewer| game.view(viewer)), before);
    assert_eq!(game.told(Viewer::at(BLUE)), "");
    assert!(
        game.told(Viewer::at(RED))
            .contains("Monster II is now at H2")
    );

    game.blue("move cavalry H6", "");
    assert!(game.sees(Viewer::at(BLUE), "Monster II"));
}

#[test]
fn odds_agree_with_sampled_attacks() {
    for (blue, red, text) in [
        ("heavy_cavalry C6 N", "light_infantry C4 E", "attack it foe"),
        ("hero C5 N", "mage C4 S", "attack it foe"),
        ("light_infantry C6 N", "monster C4 S", "shoot it foe"),
        (
            "mage C7 N, spells = ['fireball']",
            "heavy_infantry C4 S",
            "fireball it foe",
        ),
        ("dragon C9 N, sp = 1", "light_infantry C4 S", "swoop it foe"),
        ("nazgul C6 N", "rabble C4 S", "terrify it foe"),
    ] {
        let game = arrange(
            SQUARES,
            "",
            &[&format!("{blue}, name = 'It'")],
            &[&format!("{red}, name = 'Foe'")],
        );
        let (rules, view, foe) = (game.rules, game.view_of(BLUE), game.id("Foe"));
        let odds = rules
            .odds(&view, &rules.parse(&view, text).unwrap())
            .unwrap();
        let chance = |word: &str| {
            let befalls = |label: &str| {
                label
                    .split("; ")
                    .any(|part| part.starts_with("Red Foe") && part.contains(word))
            };
            odds.outcomes
                .iter()
                .filter(|(label, _)| befalls(label))
                .map(|(_, chance)| odds::decimal(chance))
                .sum::<f64>()
        };

        let (mut rng, mut counts) = (Rng::new(1), [0.0; 2]);
        for _ in 0..2000 {
            let mut state = game.state.clone();
            rules.apply(
                &mut state,
                game.plan(BLUE, text).unwrap(),
                &mut Step::silent(&mut rng),
            );
            counts[0] += f64::from(state.field[foe].sp < rules[foe].sp) / 2000.0;
            counts[1] += f64::from(state.field[foe].is(Flag::Petrified)) / 2000.0;
        }
        assert!(odds.exact);
        assert!(
            (counts[0] - chance("SP") - chance("lost")).abs() < 0.035,
            "{text}: {counts:?} {odds:?}"
        );
        assert!(
            (counts[1] - chance("petrified")).abs() < 0.035,
            "{text}: {counts:?} {odds:?}"
        );
    }
}

#[test]
fn a_spell_that_is_out_of_reach_has_no_chance_as_things_stand() {
    let mage = "mage C7 N, spells = ['petrify'], name = 'It'";
    let game = arrange(SQUARES, "", &[mage], &["rabble C1 S, name = 'Foe'"]);
    let (rules, view) = (game.rules, game.view_of(BLUE));
    let odds = |text| rules.odds(&view, &rules.parse(&view, text).unwrap());
    assert_eq!(odds("cast it petrify foe").unwrap().brief(), "0% from here");
}

#[test]
fn matchups_are_exact() {
    for (scenario, attacker, target, ranged, success) in [
        ("fords", "heavy cavalry", "chariots", false, "1/2"),
        (
            "fords",
            "Blue light infantry",
            "heavy infantry",
            true,
            "1/2",
        ),
        ("harrowmere", "bombard", "rabble", true, "2/3"),
        ("greymoor", "West mage", "dragon", true, "5/9"),
        ("greymoor", "dragon", "ent", true, "1/3"),
        ("greymoor", "nazgul", "ent", false, "1/3"),
    ] {
        let odds = shipped(scenario).matchup(attacker, target, ranged).unwrap();
        assert_eq!(
            (odds.success.to_string().as_str(), odds.exact),
            (success, true),
            "{attacker}"
        );
    }
    assert!(
        shipped("fords")
            .matchup("Heavy Cavalry", "chariots", true)
            .unwrap_err()
            .reason
            .contains("nothing to shoot")
    );
}
