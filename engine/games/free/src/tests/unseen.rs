//! FR-22: tags and buttons tell a side nothing of the enemies that it has not seen.

use sandtable_core::{Action, Ruleset, forms};

use super::*;

/// The menu of a draft and all that it leads to, with the drafts and orders that its buttons carry.
fn menus(game: &Table<Free>, draft: &str) -> Vec<String> {
    let view = game.view_of(RED);
    let menu = game.rules.menu(&view, draft).unwrap();
    let menu = menu.map(|order| game.rules.print(&view, &order));
    let mut all = vec![format!("{menu:?}")];
    for choice in menu.choices {
        if let Action::Draft(next) = choice.action {
            all.extend(menus(game, &next));
        }
    }
    all
}

fn assert_alike([one, two]: &[Table<Free>; 2]) {
    for viewer in [Viewer::at(RED), Viewer::Spectator] {
        let scene = |game: &Table<Free>| game.rules.scene(&game.view(viewer));
        assert_eq!(scene(one), scene(two));
        assert_eq!(one.reports(viewer), two.reports(viewer));
    }
    assert_eq!(menus(one, ""), menus(two, ""));
    for typed in ["hold H", "hold Hunters", "hold Hs", "move "] {
        let answer = |game: &Table<Free>| {
            let completions = forms::complete(game.rules, &game.view_of(RED), typed);
            (completions, game.plan(RED, typed).err())
        };
        assert_eq!(answer(one), answer(two), "{typed}");
    }
}

/// The enemy's counters on Red's board: "Hussars ?1".
fn tags(game: &Table<Free>) -> Vec<String> {
    let counters = game
        .rules
        .scene(&game.view_of(RED))
        .boards
        .remove(0)
        .counters;
    let enemies = counters.iter().filter(|it| it.name != "Hulans");
    enemies
        .map(|it| format!("{} {}", it.name, it.tag))
        .collect()
}

#[test]
fn scenarios_that_differ_in_an_unseen_piece_look_alike() {
    // The Hunters come first in the file, and would take the tag of the Hussars or the Hulans.
    let blue = ["Hunters A1 0 0", "Guns D1 3 0", "Hussars G2 1 0"];
    let rules = [&blue[..], &blue[1..]]
        .map(|blue| table(FIELD, &[("Blue", blue), ("Red", &["Hulans I2 6 3"])]));
    let mut games = rules.each_ref().map(|rules| Table::seeded(rules, 0));
    assert_alike(&games);
    assert_eq!(tags(&games[0]), ["Hussars ?1"]);

    for game in &mut games {
        turn(game, &["move Guns G1", ""]);
    }
    assert_alike(&games);
    assert_eq!(tags(&games[0]), ["Hussars ?1", "Guns ?2"]);

    for game in &mut games {
        let piece = "Hussars".into();
        game.rule(&Ruling::Reveal { piece }).unwrap();
    }
    assert_alike(&games);
}

#[test]
fn a_struck_sighting_leaves_no_gap_among_the_tags() {
    let rules = table(
        FIELD,
        &[
            ("Blue", &["Foot D1 3 0", "Guns D3 3 0"]),
            ("Red", &["Hulans I2 1 3"]),
        ],
    );
    let mut game = Table::seeded(&rules, 0);
    let earlier = game.state.clone();
    turn(&mut game, &["move Foot G1;move Guns G3", ""]);
    assert_eq!(tags(&game), ["Foot ?1", "Guns ?2"]);

    rules
        .overlook(&mut game.state, &earlier, RED, "Blue Foot")
        .unwrap();
    assert_eq!(tags(&game), ["Guns ?1"]);
}
