//! Scenarios that a campaign has cast.

use sandtable_core::{
    Ruleset, Scenario,
    casting::{Cast, Edit, Effect, Force, Part, Recruit},
    file::Age,
};

use super::*;

fn blue(cast: Cast) -> Options {
    Options {
        casting: [(Side(0), cast)].into(),
        ..Options::default()
    }
}

fn part(role: u8, name: &str) -> Part {
    Part {
        role,
        name: name.to_owned(),
        ..Part::default()
    }
}

fn runner(game: &Game) -> String {
    let position = game.rules.read(&game.state.board);
    position.name(position.runner().unwrap())
}

#[test]
fn roles_are_as_the_scenario_lists_them() {
    let roles = |id| shipped(id).rules.roles(Side(0));
    assert_eq!(roles("millbridge")[0].name, "Medieval Levy");
    let witch: Vec<_> = roles("witch")
        .iter()
        .map(|it| (it.count, it.is_decisive))
        .collect();
    assert_eq!(witch[..3], [(1, true), (1, false), (0, false)]);

    let rolled = blue(Cast::Parts(vec![part(2, "Ann")]));
    let refused = Scenario::<Battle>::load(&sandtable_suite::scenario("witch"), &rolled, Age::New);
    assert!(refused.unwrap_err().summary().contains("no parts"));
}

#[test]
fn a_part_keeps_its_objective_and_gains_its_traits_and_losses() {
    let tamsin = Part {
        effects: vec![Effect {
            key: "strength".to_owned(),
            edit: Edit::Set("18".to_owned()),
        }],
        losses: 5,
        ..part(0, "Tamsin")
    };
    let maud = Part {
        absent: true,
        ..part(1, "Maud")
    };
    let options = blue(Cast::Parts(vec![tamsin, maud]));
    let mut game = start(&sandtable_suite::scenario("witch"), &options);
    assert_eq!(runner(&game), "Tamsin");
    assert_eq!(game.rules.left(game.unit("Blue Tamsin")), "13/18");
    assert_eq!(game.state.board.left(Side(0)), 5);
}

#[test]
fn a_force_deploys_in_its_zone_and_its_first_unit_runs() {
    let zone: Vec<Point> = point("C20").rectangle(point("V29")).collect();
    let recruit = |(listing, losses): (&str, u8)| Recruit {
        listing: listing.to_owned(),
        losses,
        ..Recruit::default()
    };
    let recruits = [
        ("type = 'Medieval Levy'\ncount = 2", 0),
        ("type = 'Caster'", 99),
    ];
    let options = blue(Cast::Force(Force {
        recruits: recruits.map(recruit).into(),
        zone: Some(zone.clone()),
    }));
    let mut game = start(&sandtable_suite::scenario("witch"), &options);
    game.attempt(BLUE, "ready").unwrap();

    let placed = &game.state.layouts[Side(0)].placed;
    assert_eq!(placed.len(), 3);
    assert!(placed.iter().all(|(_, stance)| zone.contains(&stance.at)));
    assert_eq!(runner(&game), "Levy 1");
    assert_eq!(game.unit("Blue Caster").damage, 14);
}
