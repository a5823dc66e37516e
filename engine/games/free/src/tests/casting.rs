//! Scenarios that a campaign has cast.

use sandtable_core::{
    Point, Ruleset, Side,
    casting::{Cast, Edit, Effect, Force, Part, Recruit},
};

use super::*;

fn cast(blue: Cast) -> Free {
    let sides: [(&str, &[&str]); 2] = [
        ("Blue", &["Foot A1 3 1", "Guns A3 1 1"]),
        ("Red", &["Horse I2 1 1"]),
    ];
    let options = Options {
        casting: [(Side(0), blue)].into(),
        ..Options::default()
    };
    load(
        &text("squares", ".........\n.....#...\n.........", &sides),
        &options,
    )
}

#[test]
fn a_part_keeps_its_place_and_gains_its_traits_and_losses() {
    let guards = Part {
        name: "Guards".to_owned(),
        effects: vec![Effect {
            key: "move".to_owned(),
            edit: Edit::Add(2),
        }],
        losses: 1,
        ..Part::default()
    };
    let bess = Part {
        role: 1,
        name: "Bess".to_owned(),
        absent: true,
        ..Part::default()
    };
    let rules = cast(Cast::Parts(vec![guards, bess]));
    assert_eq!(rules.roles(Side(1))[0].name, "Horse");
    let blue = words(&Table::seeded(&rules, 0), Viewer::at(BLUE));
    assert_eq!(
        blue.lines().next(),
        Some("Blue: Guards at A1 (strength 3 of 4; move 5; sight 1; pluck 7).")
    );
}

#[test]
fn a_force_starts_in_the_passable_cells_of_its_zone() {
    let rules = cast(Cast::Force(Force {
        recruits: vec![Recruit {
            listing: "name = 'Scouts'\ncount = 2\nat = 'A1'\nmove = 2\nsight = 1".to_owned(),
            losses: 9,
            ..Recruit::default()
        }],
        zone: Some(Point::new(4, 1).rectangle(Point::new(6, 1)).collect()),
    }));
    let game = Table::seeded(&rules, 0);
    let mut cells = [cell(&game, "Scouts 1"), cell(&game, "Scouts 2")];
    cells.sort();
    assert_eq!(cells, ["E2", "G2"]);
    assert_eq!(piece(&game, "Scouts 1").strength, 1);
}
