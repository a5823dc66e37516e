//! Vague sightings, and the umpire's rulings on what a commander believes.

use sandtable_core::{Questions, Ruleset};

use super::*;

const VAGUE: &str = "exact_within = 2
    kinds = [{ name = 'infantry', icon = 'unit-infantry', sizes = [
        { name = 'about a brigade', up_to = 3000 }, { name = 'about a division' }] }]";

fn facing(red: &[&str]) -> Free {
    command(VAGUE, [&["Foot A1 4 6"], &["Horse L5 1 0"], red])
}

fn labels(game: &Table<Free>) -> Vec<String> {
    let pieces = game.rules.pieces(&game.view_of(ASH)).into_iter();
    pieces
        .skip(1)
        .map(|it| format!("{} {}", it.tag, it.name))
        .collect()
}

#[test]
fn a_sighting_is_vague_from_afar_and_exact_close_by() {
    let rules = facing(&[
        "Archer F1 1 0 kind = 'infantry', strength = 3001",
        "Guns E2 1 0",
    ]);
    let mut game = Table::seeded(&rules, 0);
    has(
        &game.told(Viewer::at(ASH)),
        "sighted Red infantry (about a division) at F1",
    );
    assert_eq!(
        labels(&game),
        ["?1 Red infantry, about a division", "?2 Red troops"]
    );
    turn(&mut game, &["move Foot D1", "", ""]);
    assert_eq!(labels(&game), ["?1 Red Archer", "?2 Red Guns"]);
}

#[test]
fn neither_tag_nor_marker_tells_which_piece_a_vague_sighting_is() {
    let brigade = |name: &str, at: &str, strength: u32| {
        format!("{name} {at} 8 0 kind = 'infantry', strength = {strength}")
    };
    let rules = [["F1", "E2"], ["E2", "F1"]].map(|[one, other]| {
        facing(&[
            &brigade("Archer", one, 1200),
            &brigade("Davis", other, 2900),
        ])
    });
    let mut games = rules.each_ref().map(|rules| Table::seeded(rules, 0));
    // Both go out of sight, and then one comes back: in one game the first, in the other the second.
    for orders in [
        [
            "move Archer J1;move Davis J2",
            "move Davis J1;move Archer J2",
        ],
        ["move Archer G1", "move Archer J1 G1"],
    ] {
        for (game, orders) in games.iter_mut().zip(orders) {
            turn(game, &["", "", orders]);
        }
        let [one, two] = &games;
        assert_eq!(one.view_of(ASH), two.view_of(ASH));
        assert_eq!(one.reports(Viewer::at(ASH)), two.reports(Viewer::at(ASH)));
    }
    assert_eq!(labels(&games[0]).len(), 3);
}

#[test]
fn the_umpire_strikes_blurs_and_plants() {
    let rules = facing(&[
        "Archer C1 1 0 kind = 'infantry', strength = 1200",
        "Guns B2 1 0",
    ]);
    let mut game = Table::seeded(&rules, 0);
    let others = [Viewer::at(BEECH), Viewer::at(CEDAR), Viewer::Spectator];
    let before = others.map(|viewer| game.view(viewer));

    rule(&mut game, "strike Guns for Ash");
    assert_eq!(game.told(Viewer::at(ASH)), "");
    rule(&mut game, "blur ?1 for Ash");
    rule(&mut game, "plant infantry, about a corps at G1 for Ash");
    assert_eq!(
        game.told(Viewer::at(ASH)),
        "Ash sighted Red infantry (about a corps) at G1."
    );
    assert_eq!(
        labels(&game),
        [
            "?3 Red infantry, about a brigade",
            "?4 Red infantry, about a corps"
        ]
    );
    assert_eq!(others.map(|viewer| game.view(viewer)), before);
    for (_, offered) in rules.knowledge_rulings(&game.state, ASH) {
        game.clone().rule(&offered).unwrap();
    }

    turn(&mut game, &["", "", ""]);
    let known = words(&game, Viewer::at(ASH));
    for line in [
        "In sight: Red Guns",
        "In sight: Red Archer",
        "Last seen in turn 1: Red infantry (about a corps)",
    ] {
        has(&known, line);
    }
}

#[test]
fn a_planted_sighting_is_like_a_true_one() {
    let rules = facing(&["Archer L1 8 0 kind = 'infantry', strength = 1200"]);
    let mut games = [Table::seeded(&rules, 0), Table::seeded(&rules, 0)];
    rule(&mut games[0], "move Archer to F1");
    rule(
        &mut games[1],
        "plant infantry, about a brigade at F1 for Ash",
    );
    let [one, two] = &games;
    assert_eq!(one.view_of(ASH), two.view_of(ASH));
    assert_eq!(one.reports(Viewer::at(ASH)), two.reports(Viewer::at(ASH)));
}
