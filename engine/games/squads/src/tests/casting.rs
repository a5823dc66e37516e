//! Scenarios that a campaign has cast.

use sandtable_core::{
    Ruling, Scenario,
    casting::{Cast, Edit, Effect, Force, Part, Recruit},
    file::Age,
};
use sandtable_suite::Contract;

use super::{contract::invariant, *};

fn relay(side: u8, cast: Cast) -> Result<Squads, String> {
    let options = Options {
        casting: [(Side(side), cast)].into(),
        ..Options::default()
    };
    let scenario = Scenario::load(&suite::scenario("relay"), &options, Age::New);
    scenario.map(|it| it.rules).map_err(|it| it.summary())
}

fn part(role: u8, name: &str) -> Part {
    Part {
        role,
        name: name.to_owned(),
        ..Part::default()
    }
}

fn absent(role: u8) -> Part {
    Part {
        absent: true,
        ..part(role, "Gone")
    }
}

fn keeps_the_contract(rules: &Squads) {
    let contract = Contract {
        id: "cast",
        rules,
        invariant: &invariant,
    };
    contract.run(2..3);
}

#[test]
fn a_part_gains_its_traits_and_falls_with_its_last_figure() {
    let wolves = Part {
        effects: vec![Effect {
            key: "packs".to_owned(),
            edit: Edit::Set("crude".to_owned()),
        }],
        losses: 3,
        ..part(2, "Wolves")
    };
    let ann = Part {
        losses: 9,
        ..part(1, "Ann")
    };
    let rules = relay(0, Cast::Parts(vec![absent(0), ann, wolves])).unwrap();
    let mut game = Table::start(&rules, "");
    let describe = |name| rules.describe(&game.view_of(WEST), game.unit(name));
    assert_eq!(
        describe("Ann"),
        "Ann 2: B10, commander, Wounds 1, pistol 8\"."
    );
    assert!(describe("Wolves").contains("packs, has smoke, rifle 16\", heavy machine gun"));

    for (figure, lost) in [("3.1", [true, false]), ("Wolves 3.2", [true, true])] {
        let piece = figure.into();
        game.rule(&Ruling::Remove { piece }).unwrap();
        let mut muster = rules.muster(&game.state);
        muster.retain(|it| (it.side, it.kind.as_str()) == (Side(0), "Wolves"));
        assert_eq!(muster.iter().map(|it| it.lost).collect::<Vec<_>>(), lost);
    }

    let refusal = relay(0, Cast::Parts(vec![part(0, "Ann 2")])).unwrap_err();
    assert!(refusal.contains("Leave digits out"));
}

#[test]
fn a_side_does_without_its_transport_or_its_commander() {
    let rules = shipped("relay");
    let decisive = |side| rules.roles(side).into_iter().find(|it| it.is_decisive);
    let names = Side::BOTH.map(|side| decisive(side).unwrap().name);
    assert_eq!(names, ["Carrier", "Matriarch"]);

    let rules = relay(0, Cast::Parts(vec![absent(4)])).unwrap();
    assert!(Table::start(&rules, "").allows("deploy 4 at A1"));
    let rules = relay(1, Cast::Parts(vec![absent(0)])).unwrap();
    assert_eq!(rules.fresh_board().commanders[Side(1)], None);
    keeps_the_contract(&rules);
}

#[test]
fn a_force_starts_in_its_zone() {
    let force = |corner: &str| {
        let listings = [
            "number = 21\nkind = 'Officer'",
            "number = 7\nkind = 'Trooper'\ncount = 5\nweapon = 'Rifle'\nat = 'Z1'",
        ];
        let recruits = listings.map(|listing| Recruit {
            listing: listing.to_owned(),
            losses: 1,
            ..Recruit::default()
        });
        Cast::Force(Force {
            recruits: recruits.into(),
            zone: Some(point(corner).rectangle(point("W16")).collect()),
        })
    };
    let rules = relay(1, force("V14")).unwrap();
    let mut game = Table::start(&rules, "");
    let places = format!("{} {}", game.places("7"), game.places("21"));
    assert_eq!(places, "W14 V15 W16 V14 W15");
    game.play("ready", "");
    assert!(game.allows("deploy 7 at V16") && !game.allows("deploy 7 at Z1"));
    keeps_the_contract(&rules);

    assert!(relay(1, force("W15")).unwrap_err().contains("room for 2"));
    assert!(relay(1, force("E16")).unwrap_err().contains("zones apart"));
}
