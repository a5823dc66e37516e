//! Roads, rivers and heights.

use super::*;

#[test]
fn a_road_is_cheap_along_its_length_and_bridges_a_river() {
    let keys = "roads = [{ name = 'Pike', through = 'A1 L1' }]
        rivers = [{ name = 'Run', through = 'C1 C5' }, { name = 'Ouse', through = 'F1 F5', impassable = true }]";
    let text = command_text(
        keys,
        [&["Foot A1 6 1"], &["Horse A3 6 1"], &["Guns L5 1 1"]],
    );
    let rules: Free = load(
        &text.replacen("............", ".mmmmmmmmmm.", 1),
        &Options::default(),
    );
    let game = Table::seeded(&rules, 0);
    for (seat, order, is_legal) in [
        (ASH, "move Foot G1", true),
        (ASH, "move Foot H1", false),
        (BEECH, "move Horse E3", true),
        (BEECH, "move Horse E4", false),
        // The marsh is entered from the side, and not along the road.
        (BEECH, "move Horse B2 B1 C1", true),
        (BEECH, "move Horse B2 B1 D1", false),
    ] {
        assert_eq!(game.plan(seat, order).is_ok(), is_legal, "{order}");
    }
    has(&game.refusal(BEECH, "march Horse F3").reason, "Ouse");
}

#[test]
fn high_ground_sees_farther_and_hides_what_is_behind_it() {
    for (heights, row, guns, is_seen) in [
        ("", ".....", "F1", false),
        ("{ at = 'A1', level = 1 }", ".....", "F1", true),
        ("{ at = 'C1', level = 1 }", ".....", "E1", false),
        (
            "{ at = 'C1', level = 1 }, { at = 'E1', level = 2 }",
            ".....",
            "E1",
            true,
        ),
        ("", ".h...", "E1", false),
        ("{ at = 'A1', level = 2 }", ".h...", "E1", true),
        ("{ at = 'A1', level = 2 }", "...h.", "E1", false),
    ] {
        let guns = format!("Guns {guns} 1 0");
        let pieces: [&[&str]; 3] = [&["Foot A1 1 4"], &["Horse A5 1 0"], &[&guns]];
        let text = command_text(&format!("heights = [{heights}]"), pieces);
        let text = text.replacen("\n.....", &format!("\n{row}"), 1);
        let rules: Free = load(&text, &Options::default());
        let known = words(&Table::seeded(&rules, 0), Viewer::at(ASH));
        assert_eq!(known.contains("Guns"), is_seen, "{heights} {row} {guns}");
    }
}

#[test]
fn the_umpire_changes_a_cell_for_all_to_see() {
    let rules = command("", [&["Foot A1 3 1"], &["Horse A5 1 1"], &["Guns L5 1 1"]]);
    let mut game = Table::seeded(&rules, 0);
    game.order(ASH, "move Foot D1", "");
    assert!(game.rule(&Ruling::read("terrain A5 to Lake")).is_err());
    rule(&mut game, "terrain C1 to Lake");
    assert_eq!(
        game.told(Viewer::Spectator),
        "The ground at C1 is now Lake."
    );
    has(&game.told(Viewer::at(ASH)), "Foot lapsed");
    has(&game.refusal(ASH, "move Foot C1").reason, "impassable");
}
