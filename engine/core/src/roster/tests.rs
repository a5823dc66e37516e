//! Rosters of a made-up ruleset: their tags, and what casting does to them.

use std::collections::BTreeSet;

use schemars::JsonSchema;

use super::*;
use crate::{
    casting::{Cast, Casting, Edit, Effect, Force, Part, Recruit},
    file::{Field, Problems},
};

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Unit {
    name: String,
    count: u8,
    strength: Option<u8>,
    number: Option<u8>,
}

impl Listing for Unit {
    fn name(&self) -> Field<String> {
        self.name.clone().into()
    }

    fn count(&self) -> u8 {
        self.count
    }

    fn number(&self) -> Option<u8> {
        self.number
    }
}

/// Red's and Blue's entries, whose profile is their strength less their losses.
fn load(sides: [&[(&str, u8)]; 2], secret: bool, cast: Option<Cast>) -> Result<Roster<u8>, String> {
    let unit = |&(name, count): &(&str, u8)| Unit {
        name: name.to_owned(),
        count,
        strength: Some(4),
        number: None,
    };
    let lists = sides.map(|side| side.iter().map(unit).collect());
    enlist(lists, secret, cast)
}

/// Red's and Blue's units of Foot, by their numbers.
fn numbered(sides: [&[u8]; 2]) -> Result<Roster<u8>, String> {
    let unit = |&number: &u8| Unit {
        name: "Foot".to_owned(),
        count: 1,
        strength: None,
        number: Some(number),
    };
    let lists = sides.map(|side| side.iter().map(unit).collect());
    enlist(lists, false, None)
}

fn enlist(lists: [Vec<Unit>; 2], secret: bool, cast: Option<Cast>) -> Result<Roster<u8>, String> {
    let names = ["Red", "Blue"].map(|name| Field::from(name.to_owned()));
    let limits = Limits {
        pieces: "units",
        most: 60,
        distinct_entries: false,
        secret,
    };
    let casting: Casting = cast.map(|cast| (Side(0), cast)).into_iter().collect();
    let sides = names.iter().zip(lists.iter().map(Vec::as_slice));
    let mut problems = Problems::default();
    let roster = Roster::load(sides, limits, &casting, &mut problems, |listed, _| {
        listed.listing.strength.unwrap_or(1) - listed.losses
    });
    (problems.is_empty().then_some(roster)).ok_or_else(|| problems.summary())
}

fn roll(roster: &Roster<u8>) -> Vec<String> {
    let line = |(_, it): (_, &Piece<u8>)| format!("{} as {}: {}", it.name, it.role, it.profile);
    roster.of(Side(0)).map(line).collect()
}

#[test]
fn tags_are_unique_and_never_a_place() {
    let crowd: Vec<String> = (1..=30).map(|number| format!("Pe{number}")).collect();
    let crowd: Vec<(&str, u8)> = crowd.iter().map(|name| (name.as_str(), 1)).collect();
    let red = [("Pettigrew", 1), ("Pegram", 1), ("Pike", 12), ("Peon", 11)];
    let roster = load([&red, &crowd], false, None).unwrap();
    let first = [0, 1, 2, 13].map(|place| roster[PieceId(place)].tag.as_str());
    assert_eq!(first, ["Pt", "Pg", "1Pi", "12P"]);

    // Those that an umpire might add are counted too.
    let entries = 0..roster.entries().len() as u8;
    let labels = entries.flat_map(|entry| (1..=20).map(move |number| Label { entry, number }));
    let mut seen = BTreeSet::new();
    for tag in labels.map(|label| roster.tag(label)) {
        assert!(tag.len() <= 3 && tag.parse::<Point>().is_err(), "{tag}");
        assert!(seen.insert(tag.to_lowercase()), "{tag} is used twice");
    }
}

#[test]
fn a_secret_force_leaves_no_trace_in_the_enemys_tags() {
    let tag = |red| load([&[(red, 1)], &[("Hussars", 1)]], true, None).unwrap()[PieceId(1)].clone();
    assert_eq!(tag("Hunters").tag, tag("Lancers").tag);
}

#[test]
fn parts_take_a_roles_pieces_in_turn() {
    let part = |name: &str, absent, key: &str| Part {
        role: 0,
        name: name.to_owned(),
        absent,
        effects: vec![Effect {
            key: key.to_owned(),
            edit: Edit::Add(2),
        }],
        losses: 1,
    };
    let cast = |parts| {
        load(
            [&[("Foot", 4)], &[("Foot", 1)]],
            false,
            Some(Cast::Parts(parts)),
        )
    };
    let parts = vec![
        part("Ulf", true, "strength"),
        part("Ann", false, "Strength"),
    ];
    assert_eq!(
        roll(&cast(parts).unwrap()),
        [
            "Ann as Foot 2: 5",
            "Foot 1 as Foot 3: 4",
            "Foot 2 as Foot 4: 4"
        ]
    );

    let refusal = |parts| cast(parts).unwrap_err();
    assert!(refusal(vec![part("Ann", false, "speed")]).contains("speed"));
    assert!(refusal(vec![part("Foot 1", false, "strength")]).contains("already"));
    assert!(refusal(vec![part("Ann", true, "strength"); 5]).contains("no Foot left"));
}

#[test]
fn a_force_replaces_a_side() {
    let force = Force {
        recruits: vec![Recruit {
            listing: "name = 'Horse'\ncount = 2\nstrength = 3".to_owned(),
            losses: 2,
            ..Recruit::default()
        }],
        zone: Some(vec![Point::new(1, 1), Point::new(9, 9)]),
    };
    let roster = load(
        [&[("Foot", 4)], &[("Foot", 1)]],
        false,
        Some(Cast::Force(force)),
    )
    .unwrap();
    assert_eq!(
        roll(&roster),
        ["Horse 1 as Horse 1: 1", "Horse 2 as Horse 2: 1"]
    );
    let zone = roster.zone(Side(0), Grid::squares(4, 4));
    assert_eq!(zone, Some(vec![Point::new(1, 1)]));
}

#[test]
fn an_added_piece_takes_no_name_that_is_in_use() {
    let roster = load([&[("Cub", 1), ("Cub 2", 1)], &[("Foot", 1)]], false, None).unwrap();
    let present = roster.pieces().map(|(_, piece)| piece.label);
    let added = roster.another(roster[PieceId(0)].label, present);
    assert_eq!(roster.name(added), "Cub 3");
}

#[test]
fn numbered_units_are_in_number_order_and_known_by_number() {
    let roster = numbered([&[12, 1], &[2]]).unwrap();
    let tags: Vec<_> = roster.pieces().map(|(_, it)| it.tag.as_str()).collect();
    assert_eq!(tags, ["1", "2", "12"]);
    let added = Label {
        entry: 0,
        number: 13,
    };
    assert_eq!(roster.tag(added), "13");

    let known = |(id, piece): (_, &Piece<u8>)| Known {
        id,
        label: piece.label,
        lost: false,
    };
    let mut words = words::Words::new("1 2 unit 12");
    for id in (0..3).map(PieceId) {
        let among = roster.pieces().map(known).collect();
        assert_eq!(roster.read(&mut words, "a unit", None, among), Ok(id));
    }
    let pair = roster.find_opponents("Foot 12", "Foot");
    assert_eq!(pair, Ok([PieceId(2), PieceId(1)]));

    let refusal = numbered([&[1], &[1]]).unwrap_err();
    assert!(refusal.contains("Foot 1 has this number already"));
}
