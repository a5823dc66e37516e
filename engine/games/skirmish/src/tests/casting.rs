//! Scenarios that a campaign has cast.

use sandtable_core::{
    Ruleset, Side,
    casting::{Cast, Edit, Effect, Force, Part, Recruit},
};

use super::*;

fn ford(side: u8, cast: Cast) -> Skirmish {
    let options = Options {
        casting: [(Side(side), cast)].into(),
        ..Options::default()
    };
    suite::load(&suite::scenario("ford"), &options)
}

#[test]
fn a_part_keeps_its_place_and_gains_its_traits() {
    let roles = FORD.roles(Side(0));
    let role = roles.iter().position(|it| it.name == "Archer").unwrap() as u8;
    assert!(roles[0].is_decisive && !roles[usize::from(role)].is_decisive);
    let part = |name: &str, absent| Part {
        role,
        name: name.to_owned(),
        absent,
        effects: vec![Effect {
            key: "dead shot".to_owned(),
            edit: Edit::Add(2),
        }],
        losses: 0,
    };
    let rules = ford(0, Cast::Parts(vec![part("Wulf", true), part("Ann", false)]));
    let (archers, ann) = (
        &FORD.roster.entries()[usize::from(role)],
        &rules.roster.entries()[usize::from(role)],
    );
    assert_eq!(
        (ann.name.as_str(), ann.dead_shot),
        ("Ann", archers.dead_shot + 2)
    );
    assert_eq!(ann.listed, archers.listed[1..2]);
    assert_eq!(
        rules.roster.pieces().count() + 1,
        FORD.roster.pieces().count()
    );
}

#[test]
fn a_force_starts_in_its_zone() {
    let zone: Vec<Point> = Point::new(21, 0).rectangle(Point::new(22, 2)).collect();
    let recruits = ["name = 'Jarl'", "name = 'Karl'\ncount = 3"].map(|listing| Recruit {
        listing: listing.to_owned(),
        losses: 0,
        ..Recruit::default()
    });
    let rules = ford(
        1,
        Cast::Force(Force {
            recruits: recruits.into(),
            zone: Some(zone.clone()),
        }),
    );
    let board = rules.listed_board();
    let is_inside = |at: Option<Point>| at.is_some_and(|at| zone.contains(&at));
    assert_eq!(
        board
            .of(Side(1))
            .filter(|(_, it)| is_inside(it.at()))
            .count(),
        4
    );
}
