//! A scenario's combat table, and its checks.

use sandtable_core::{
    file::{Field, Problems},
    words,
};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::rules::{
    army::{Kind, MAX_STRENGTH},
    combat::{self, CombatTable, Row, Test},
    terrain::Country,
};

/// How fights are decided. Each side rolls and adds its modifiers, and the margin picks a result.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    /// What each side rolls, such as "2d6" or "d20".
    pub dice: Field<String>,
    /// What is added to a side's roll. Every one that applies counts.
    #[serde(default)]
    #[schemars(length(max = 24))]
    pub modifiers: Vec<Field<Modifier>>,
    /// The results, by rising margin from 0.
    #[schemars(length(min = 1, max = 12))]
    pub results: Vec<Outcome>,
}

/// One test, and what passing it is worth.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// The side's strongest piece has these words in its stats.
    pub stat: Option<Field<String>>,
    /// The side's strongest piece stands in the terrain, or on the road or river, of this name.
    pub terrain: Option<Field<String>>,
    /// The side's strongest piece is in this state.
    pub state: Option<Field<String>>,
    /// Any of the side's pieces in the fight is of this kind.
    pub kind: Option<Field<String>>,
    /// The side's strength in the fight is at least so many per cent of its enemy's.
    #[schemars(range(min = 1, max = 10000))]
    pub odds: Option<u16>,
    /// The side's strongest piece stands higher than its enemy's.
    #[serde(default)]
    pub uphill: bool,
    /// What is added. A stat without it adds the number that follows the stat, as in "fight 3".
    #[schemars(range(min = -100, max = 100))]
    pub add: Option<i8>,
}

/// What follows from winning by at least some margin.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// The least margin that gives it.
    pub margin: Field<u8>,
    /// What both sides are told, such as "A sharp firefight".
    pub name: Field<String>,
    /// What each of the winner's pieces suffers. In a tie both sides do.
    #[serde(default)]
    pub winner: Toll,
    /// What each of the loser's pieces suffers.
    #[serde(default)]
    pub loser: Toll,
}

/// What a result does to a piece.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Toll {
    /// The strength that it loses.
    #[schemars(range(min = 0, max = MAX_STRENGTH))]
    pub loss: u32,
    /// The share of its strength that it loses as well, to the nearest whole number.
    #[schemars(range(min = 0, max = 100))]
    pub percent: u8,
    /// How many cells it falls back.
    #[schemars(range(min = 0, max = 24))]
    pub retreat: u8,
    /// The state that it is left in, such as "shaken".
    pub state: Option<Field<String>>,
}

/// FR-35.
pub fn load(
    file: &Combat,
    country: &Country,
    kinds: &[Kind],
    problems: &mut Problems,
) -> CombatTable {
    let dice = dice(&file.dice).unwrap_or_else(|| {
        let fault = "Write from 1 to 10 dice of 2 to 100 faces, such as \"2d6\" or \"d20\".";
        problems.add(file.dice.span(), fault);
        (1, 6)
    });
    let modifiers = file.modifiers.iter();
    let modifiers = modifiers.filter_map(|it| modifier(it, country, kinds, problems));
    let modifiers = modifiers.collect();

    let mut results: Vec<Row> = Vec::new();
    for row in &file.results {
        let margin = *row.margin;
        if results
            .last()
            .map_or(margin > 0, |last| margin <= last.margin)
        {
            let fault = "The first result has a margin of 0, and each of the others a greater one than the last.";
            problems.add(row.margin.span(), fault);
        }
        let name = problems.text(&row.name, "result's name", 200);
        results.push(Row {
            margin,
            name: name.trim_end_matches('.').to_owned(),
            winner: toll(&row.winner, problems),
            loser: toll(&row.loser, problems),
        });
    }
    CombatTable {
        dice,
        modifiers,
        results,
    }
}

fn dice(text: &str) -> Option<(u8, u8)> {
    let (count, faces) = text.trim().split_once(['d', 'D'])?;
    let count = if count.is_empty() {
        1
    } else {
        count.parse().ok()?
    };
    let faces = faces.parse().ok()?;
    ((1..=10).contains(&count) && (2..=100).contains(&faces)).then_some((count, faces))
}

fn toll(toll: &Toll, problems: &mut Problems) -> combat::Toll {
    combat::Toll {
        loss: toll.loss,
        percent: toll.percent,
        retreat: toll.retreat,
        state: toll.state.as_ref().map(|it| problems.name(it)),
    }
}

fn modifier(
    file: &Field<Modifier>,
    country: &Country,
    kinds: &[Kind],
    problems: &mut Problems,
) -> Option<combat::Modifier> {
    let courses = country
        .roads
        .iter()
        .chain(&country.rivers)
        .map(|it| &it.name);
    let grounds = country.terrains.iter().map(|it| &it.name).chain(courses);
    let grounds = grounds.map(|name| (name, Test::Terrain(name.clone())));
    let kinds = (kinds.iter().zip(0..)).map(|(kind, place)| (&kind.name, Test::Kind(place)));
    let tests = [
        (file.stat.as_ref()).map(|it| Some(Test::Stat(words::parts(&problems.name(it)).join(" ")))),
        (file.terrain.as_ref()).map(|it| problems.one_of(it, "a terrain, road or river", grounds)),
        (file.state.as_ref()).map(|it| Some(Test::State(problems.name(it)))),
        (file.kind.as_ref()).map(|it| problems.one_of(it, "a kind", kinds)),
        file.odds.map(|percent| Some(Test::Odds(percent))),
        file.uphill.then_some(Some(Test::Uphill)),
    ];
    let mut tests: Vec<Option<Test>> = tests.into_iter().flatten().collect();
    if tests.len() != 1 {
        let fault = "A modifier has just one of stat, terrain, state, kind, odds and uphill.";
        problems.add(file.span(), fault);
    } else if file.add.is_none() && file.stat.is_none() {
        problems.add(
            file.span(),
            "Say what this modifier is worth, as in add = 1.",
        );
    }
    Some(combat::Modifier {
        test: tests.pop()??,
        add: file.add,
    })
}
