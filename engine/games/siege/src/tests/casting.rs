//! Scenarios that a campaign has cast.

use sandtable_core::{
    Ruling, Scenario,
    casting::{Edit, Effect, Part},
    file::Age,
};
use sandtable_suite::Contract;

use super::*;

fn options(side: Side, cast: Cast) -> Options {
    Options {
        casting: [(side, cast)].into(),
        ..Options::default()
    }
}

fn part(role: u8, name: &str, effects: &[(&str, Edit)]) -> Part {
    let effect = |(key, edit): &(&str, Edit)| Effect {
        key: (*key).to_owned(),
        edit: edit.clone(),
    };
    Part {
        role,
        name: name.to_owned(),
        effects: effects.iter().map(effect).collect(),
        ..Part::default()
    }
}

/// The Stockade, whose first Spearmen are the Iron Company, and whose Archers are missing.
static CAST: LazyLock<Siege> = LazyLock::new(|| {
    let effects = [
        ("Morale", Edit::Add(-1)),
        ("special", Edit::Include("bows".to_owned())),
    ];
    let iron = Part {
        losses: 4,
        ..part(0, "Iron Company", &effects)
    };
    let absent = Part {
        absent: true,
        ..part(1, "Greencloaks", &[])
    };
    load(
        &scenario("stockade"),
        &options(DEFENDER, Cast::Parts(vec![iron, absent])),
    )
});

#[test]
fn each_unit_is_a_role_and_those_with_gear_are_decisive() {
    let roles = STOCKADE.roles(ATTACKER);
    let roles = roles
        .iter()
        .map(|role| (&*role.name, role.count, role.is_decisive));
    assert_eq!(
        roles.collect::<Vec<_>>()[2..],
        [
            ("Raiders", 1, true),
            ("Mob", 1, true),
            ("Archers", 1, false)
        ]
    );
}

#[test]
fn a_part_changes_its_own_copy_of_a_shared_profile() {
    let game = Table::seeded(&*CAST, 0);
    let profile = |number| {
        let troop = CAST.troop(&game.unit(number));
        (troop.morale, troop.bows, game.stands(number))
    };
    assert_eq!(profile(21), (5, true, "F5 (11/11, Full Cover)".to_owned()));
    assert_eq!(profile(23), (6, false, "D5 (15/15)".to_owned()));
    assert_eq!(profile(1), (6, false, "D2 (15/15, ladder)".to_owned()));
}

#[test]
fn the_muster_tells_that_a_part_has_fallen() {
    let mut game = Table::seeded(&*CAST, 0);
    let (piece, at) = ("23".to_owned(), "F7".to_owned());
    game.rule(&Ruling::Add { piece, at }).unwrap();
    let piece = "iron".to_owned();
    game.rule(&Ruling::Remove { piece }).unwrap();

    let muster = CAST.muster(&game.state);
    let defenders = muster.iter().filter(|it| it.side == DEFENDER);
    assert_eq!(
        (defenders.map(|it| (&*it.name, &*it.kind, it.lost))).collect::<Vec<_>>(),
        [
            ("Iron Company 21", "Iron Company", true),
            ("Spearmen 23", "Spearmen", false),
            ("Spearmen 24", "Spearmen", false),
        ]
    );
}

#[test]
fn a_casting_is_held_to_the_rules_of_a_file() {
    let parts = |part| Cast::Parts(vec![part]);
    for (cast, message) in [
        (
            parts(part(0, "Pikes", &[("melee", Edit::Add(-3))])),
            "from 2 to 6",
        ),
        (
            parts(part(0, "Pikes", &[("luck", Edit::Add(1))])),
            "is not a key",
        ),
        (parts(part(0, "Spearmen", &[])), "listed twice"),
        (parts(part(0, "Company 2", &[])), "without digits"),
        (
            force(1, &["Mob", "Mob"], "A1-A1"),
            "no room to deploy Mob 2",
        ),
        (force(1, &["Mob"], "C6-D7"), "no room to deploy Mob 1"),
        (
            force(21, &["Mob"], "A1-B1"),
            "Mob 21 has this number already",
        ),
    ] {
        let (text, options) = (scenario("stockade"), options(ATTACKER, cast));
        let told = Scenario::<Siege>::load(&text, &options, Age::New).unwrap_err();
        assert!(told.summary().contains(message), "{}", told.summary());
    }
}

#[test]
fn a_force_starts_in_its_zone_and_is_rearranged_there() {
    static RULES: LazyLock<Siege> = LazyLock::new(|| {
        let casting = [
            (ATTACKER, force(1, &["Mob", "Archers"], "A4-B5")),
            (DEFENDER, force(21, &["Raiders"], "E4-F6")),
        ];
        let options = Options {
            casting: casting.into(),
            ..Options::default()
        };
        load(&scenario("stockade"), &options)
    });
    let mut game = Table::seeded(&*RULES, 0);
    assert_eq!(
        [1, 2, 21].map(|number| game.stands(number)),
        ["A4 (20/20)", "B4 (12/12)", "E5 (15/15)"]
    );
    assert!(
        game.refusal(DEF, "place 21 G6")
            .reason
            .contains("from E5 to F6")
    );
    game.order(DEF, "rally F8", "")
        .order(DEF, "place 21 F6", "")
        .order(DEF, "ready", "");
    assert_eq!(game.barred(ATT, "place 1 B5"), "SI-14");
    game.order(ATT, "place 1 A5", "")
        .expect("Mob 1 deploy at A5");

    let contract = Contract {
        id: "force",
        rules: &*RULES,
        invariant: &contract::invariant,
    };
    contract.run(0..2);
}
