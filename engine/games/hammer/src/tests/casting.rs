//! Scenarios that a campaign has cast.

use sandtable_core::casting::{Cast, Edit, Effect, Part};

use super::*;
use crate::rules::troops::Quality;

/// The Fords, where Blue has a Dragon with a rider, one of whom is cast.
fn cast(part: Part) -> Hammer {
    let riders = "[[sides.units]]\ntype = 'dragon'\n[[sides.units]]\ntype = 'hero'\nrides = 'Dragon'\n[[sides.units]]";
    let text = sandtable_suite::scenario("fords")
        .replacen("[[sides.units]]", riders, 1)
        .replace("A7-F7", "A6-F7");
    let options = Options {
        casting: [(Side(0), Cast::Parts(vec![part]))].into(),
        ..Options::default()
    };
    sandtable_suite::load(&text, &options)
}

#[test]
fn a_rider_follows_his_mount_or_walks() {
    let dragon = Part {
        name: "Emberjaw".to_owned(),
        effects: vec![Effect {
            key: "quality".to_owned(),
            edit: Edit::Set("Elite".to_owned()),
        }],
        losses: 1,
        ..Part::default()
    };
    let rules = cast(dragon.clone());
    let (mount, rider) = (&rules[PieceId(0)], &rules[PieceId(1)]);
    assert_eq!(
        (mount.name.as_str(), mount.quality, mount.sp),
        ("Emberjaw", Quality::Elite, 3)
    );
    assert_eq!(rider.mount, Some(PieceId(0)));

    let rules = cast(Part {
        absent: true,
        ..dragon
    });
    assert_eq!(
        (rules[PieceId(0)].name.as_str(), rules[PieceId(0)].mount),
        ("Hero", None)
    );
}
