//! Warbands: a player's own roster, bought from the standard armoury at the prices of SK-18.

mod fielding;
pub(crate) mod recruiting;

pub use fielding::{field, force};
use sandtable_core::{
    Icon,
    file::{Field, Problems},
    prose, reader,
    warband::{MAX_POINTS, Recruiting, Review},
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    file::{
        FigureFile,
        figures::{Armoury, MAX_MODIFIER, MAX_SIDE, MAX_TRAIT},
    },
    rules::army::Kind,
};

pub const RECRUITING: Recruiting = Recruiting {
    found,
    review,
    menu: recruiting::menu,
    change: recruiting::change,
    schema: || schemars::schema_for!(Warband),
};

/// A skirmish warband.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Warband {
    /// "skirmish".
    ruleset: String,
    /// The warband's name.
    warband: Field<String>,
    /// The most points that it may cost, from 1 to 999.
    #[schemars(range(min = 1, max = MAX_POINTS))]
    limit: Field<u16>,
    /// From 0 to 6. It adds to morale, and to the cost of every figure.
    #[schemars(range(min = 0, max = MAX_MODIFIER))]
    motivation: u8,
    /// The roster, of up to 24 figures in all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    figures: Vec<Recruit>,
}

/// One entry of a warband. Its keys mean what they do in a scenario.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Recruit {
    /// The name of one such figure: "Archer".
    name: Field<String>,
    #[schemars(range(min = 1, max = MAX_SIDE))]
    count: Option<u8>,
    icon: Option<Icon>,
    weapon: Option<Field<String>>,
    missile: Option<Field<String>>,
    armour: Option<Field<String>>,
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    leader: Option<u8>,
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    bruiser: Option<u8>,
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    tough: Option<u8>,
    #[schemars(range(min = 0, max = MAX_TRAIT))]
    dead_shot: Option<u8>,
}

impl From<Recruit> for FigureFile {
    fn from(recruit: Recruit) -> FigureFile {
        FigureFile {
            name: recruit.name,
            count: recruit.count,
            icon: recruit.icon,
            weapon: recruit.weapon,
            missile: recruit.missile,
            armour: recruit.armour,
            leader: recruit.leader,
            bruiser: recruit.bruiser,
            tough: recruit.tough,
            dead_shot: recruit.dead_shot,
            moves: None,
            vital: false,
            goal: None,
            at: Vec::new(),
        }
    }
}

fn found(name: &str, limit: u16) -> String {
    reader::write(&Warband {
        ruleset: "skirmish".to_owned(),
        warband: name.to_owned().into(),
        limit: limit.into(),
        motivation: 1,
        figures: Vec::new(),
    })
}

fn review(file: &str) -> Result<Review, Problems> {
    reader::read::<Warband>(file)?.review()
}

impl Warband {
    fn entries(&self) -> Vec<FigureFile> {
        self.figures.iter().cloned().map(Into::into).collect()
    }

    fn kinds(&self, problems: &mut Problems) -> Vec<Kind> {
        if self.figures.is_empty() {
            return Vec::new();
        }
        let roster = Armoury::standard().roster(&self.warband, &self.entries(), problems);
        roster.entries().to_vec()
    }

    fn review(&self) -> Result<Review, Problems> {
        let mut problems = Problems::default();
        let name = problems.name(&self.warband);
        let (limit, motivation) = (*self.limit, self.motivation);
        let kinds = self.kinds(&mut problems);

        let cost = |kind: &Kind| kind.points(motivation) * u16::from(kind.count);
        let points = kinds.iter().map(cost).sum();
        if points > limit {
            problems.add(
                self.limit.span(),
                format!("The warband would cost {points} points, and its limit is {limit}. Drop a figure or some kit, or raise the limit."),
            );
        }
        if !problems.is_empty() {
            return Err(problems);
        }

        let roster = kinds.iter().map(|kind| {
            let price = prose::count(cost(kind), "point", "points");
            let outfit = prose::join(kind.outfit().chain([price]), ", ");
            format!("{} × {}: {outfit}", kind.count, kind.name)
        });
        Ok(Review {
            name,
            points,
            limit,
            roster: roster.collect(),
        })
    }
}
