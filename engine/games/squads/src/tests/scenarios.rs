//! Scenario files, good and bad.

use sandtable_suite::Contract;

use super::{contract::invariant, *};

#[test]
fn the_manuals_example_plays() {
    let page = suite::project_file("docs/scenarios/squads.md");
    let example = page.split("```").nth(1).unwrap().trim_start_matches("toml");
    let rules: Squads = suite::load(example, &Options::default());
    Contract {
        id: "well",
        rules: &rules,
        invariant: &invariant,
    }
    .run(0..5);
}

/// The longest names and the highest ratings, with as many figures as will fit a small board.
#[test]
fn a_scenario_at_the_limits_plays() {
    let long = |start: char| format!("{start}{}", "m".repeat(27));
    let (figure, gun) = (long('F'), long('G'));
    let mut text = format!(
        "ruleset='squads'\ntitle='T'\nbriefing='B'\nrounds=1\nmap='''\n{}'''\n\
         [[figures]]\nname='{figure}'\nmove=15\nfight=10\nattacks=6\nparries=3\nreflex=10\nshoot=2\n\
         might=10\nwounds=10\nsave=2\nnerve=12\n\
         [[weapons]]\nname='{gun}'\nstrength=12\nkind='sustained'\n",
        "....#....\n....:....\n".repeat(15)
    );
    for (side, first, at) in [('W', 70, "A1"), ('E', 85, "I1")] {
        text += &format!("[[sides]]\nname='{}'\n", long(side));
        for number in first..first + 12 {
            text += &format!(
                "[[sides.units]]\nnumber={number}\nkind='{figure}'\ncount=10\nweapon='{gun}'\nat='{at}'\n"
            );
        }
    }
    let rules: Squads = suite::load(&text, &Options::default());
    let mut game = Table::seeded(&rules, 1);
    for (seat, order) in [
        (WEST, "ready"),
        (EAST, "ready"),
        (WEST, "charge 70 85"),
        (WEST, "end"),
        (EAST, "end"),
    ] {
        game.attempt(seat, order).unwrap();
        invariant(&rules, &game.state);
        let view = game.view_of(seat);
        assert!(prose::width(&rules.scene(&view).words.join("\n")) <= 3500);
        assert!(
            game.reports(view.viewer)
                .iter()
                .all(|report| prose::width(&report.text) <= 600)
        );
    }
    assert!(rules.outcome(&game.state).is_some());
}

#[test]
fn each_fault_is_explained() {
    let good = suite::scenario("pump");
    for (old, new, why) in [
        ("rounds = 5", "rounds = 0", "from 1 to 20"),
        (
            "rounds = 5",
            "rounds = 5\nturns = 2",
            "\"turns\" is not a key",
        ),
        (
            "16 ..........................",
            "16 *********.................",
            "at most 8 objectives",
        ),
        ("16 .....", "16 ~....", "not a map sign"),
        ("name = \"East\"", "name = \"west\"", "different names"),
        ("name = \"Cannon\"", "name = \"Rifle\"", "already taken"),
        ("name = \"Raiders\"", "name = \"Mob 2\"", "Leave digits out"),
        ("number = 12", "number = 2", "has this number already"),
        (
            "kind = \"Tank\"",
            "kind = \"Tnak\"",
            "Did you mean \"Tank\"",
        ),
        (
            "kind = \"Tank\"",
            "kind = \"Tank\"\ncount = 2",
            "unit of one figure",
        ),
        (
            "kind = \"Tank\"",
            "kind = \"Tank\"\npacks = \"sound\"",
            "neither packs",
        ),
        ("count = 5", "count = 11", "from 1 to 10"),
        ("attacks = 1", "attacks = 7", "from 1 to 6"),
        ("shoot = 3\n", "", "cannot shoot"),
        (
            "weapon = \"Rifle\"",
            "weapon = \"Mortar\"",
            "only one guess weapon",
        ),
        ("at = \"C4\"", "at = \"E4\"", "within four columns"),
        ("at = \"C4\"", "", "either `at` or `aboard`"),
        ("at = \"C4\"", "aboard = 5", "no transport"),
        ("at = \"X13\"", "aboard = 15", "holds only one"),
        ("at = \"W8\"", "aboard = 15", "Only infantry"),
        (
            "commander = 1 #",
            "commander = 2 #",
            "this side's characters",
        ),
        ("[[sides]]\nname = \"East\"", "", "need two"),
    ] {
        assert!(good.contains(old), "{old}");
        let problems = suite::problems::<Squads>(&good.replacen(old, new, 1));
        assert!(problems.contains(why), "{new}: {problems}");
    }
}

#[test]
fn a_map_must_hold_the_forces() {
    let good = suite::scenario("relay");
    let map = good.split("'''").nth(1).unwrap();
    for (small, why) in [
        ("........\n", "9 to 64 columns"),
        (".........\n", "has room for 8"),
    ] {
        assert!(suite::problems::<Squads>(&good.replace(map, &small.repeat(2))).contains(why));
    }
}
