//! Validates a scenario file.

use std::sync::Arc;

use sandtable_core::{
    Icon, Side,
    file::{Field, Problems},
    scene::{Ground, Lines, Map},
    words,
};

use crate::{
    Free,
    file::{self, File},
    roster::{Army, Kind, MAX_PIECES},
    terrain::{Country, Place, Terrain},
};

const MAX_STATS: usize = 160;
const MAX_BRIEFING: usize = 500;

const LOOKS: [(&str, Ground); 30] = [
    ("open", Ground::Open),
    ("road", Ground::Road),
    ("bridge", Ground::Bridge),
    ("stony", Ground::Stony),
    ("rough", Ground::Rough),
    ("creek", Ground::Creek),
    ("river", Ground::River),
    ("ford", Ground::Ford),
    ("marsh", Ground::Marsh),
    ("brush", Ground::Brush),
    ("light_woods", Ground::LightWoods),
    ("woods", Ground::Woods),
    ("path", Ground::Path),
    ("thicket", Ground::Thicket),
    ("hill", Ground::Hill),
    ("ruin", Ground::Ruin),
    ("rubble", Ground::Rubble),
    ("building", Ground::Building),
    ("town", Ground::Town),
    ("courtyard", Ground::Courtyard),
    ("wall", Ground::Wall),
    ("plain_wall", Ground::PlainWall),
    ("tower", Ground::Tower),
    ("gate", Ground::Gate),
    ("open_gate", Ground::OpenGate),
    ("keep", Ground::Keep),
    ("trench", Ground::Trench),
    ("wire", Ground::Wire),
    ("craters", Ground::Craters),
    ("blank", Ground::Blank),
];

pub fn table(file: &File, problems: &mut Problems) -> Option<Free> {
    let country = country(file, problems)?;

    let (mut armies, mut kinds, mut side_names) = (Vec::new(), Vec::new(), Vec::new());
    let mut pieces = 0;
    for (side, army) in (0..).map(Side).zip(file.sides.iter()) {
        let name = problems.name(&army.name);
        claim(&mut side_names, &name, &army.name, problems);
        let briefing = army.briefing.as_ref();
        armies.push(Army {
            name,
            briefing: briefing.map(|text| problems.text(text, "briefing", MAX_BRIEFING)),
        });
        if army.pieces.is_empty() {
            problems.add(army.pieces.span(), "A side needs at least one piece.");
        }

        let mut names = Vec::new();
        for piece in army.pieces.iter() {
            let kind = kind(piece, side, &country, problems);
            pieces += usize::from(kind.count);
            if pieces > MAX_PIECES {
                problems.add(
                    piece.name.span(),
                    format!("A game has at most {MAX_PIECES} pieces in all."),
                );
                return None;
            }
            for number in 1..=kind.count {
                claim(&mut names, &kind.name_of(number), &piece.name, problems);
            }
            kinds.push(kind);
        }
    }
    Some(Free {
        turns: file.turns,
        country,
        armies,
        kinds,
    })
}

/// Adds a name to those in use, which must not have it already.
fn claim(used: &mut Vec<String>, name: &str, field: &Field<String>, problems: &mut Problems) {
    if used.iter().any(|other| words::same(other, name)) {
        problems.add(
            field.span(),
            format!("\"{name}\" is used twice. Give each its own name."),
        );
    }
    used.push(name.to_owned());
}

fn country(file: &File, problems: &mut Problems) -> Option<Country> {
    let (mut terrains, mut signs) = (Vec::new(), Vec::<(char, usize)>::new());
    for (index, terrain) in file.terrain.iter().enumerate() {
        let sign = *terrain.sign;
        if sign.is_ascii_digit() || sign.is_whitespace() || signs.iter().any(|s| s.0 == sign) {
            problems.add(
                terrain.sign.span(),
                "Each terrain needs a sign of its own, which is not a digit or a space.",
            );
        }
        signs.push((sign, index));
        let cost = terrain.cost.unwrap_or(1);
        let look = problems.one_of(&terrain.look, "a look", LOOKS);
        terrains.push(Terrain {
            name: problems.name(&terrain.name),
            look: look.unwrap_or(Ground::Open),
            cost: (!terrain.impassable).then_some(cost),
            blocks_sight: terrain.blocks_sight,
            conceals: terrain.conceals,
        });
    }

    let cells = problems.map(&file.map, file.grid, &signs)?;
    let mut country = Country {
        map: Arc::new(Map {
            ground: cells.map(|&index| terrains[index].look),
            ruling: Lines::Cells,
            theme: file.theme,
        }),
        cells,
        terrains,
        places: Vec::new(),
    };
    country.places = places(&file.places, &country, problems);
    Some(country)
}

fn places(listed: &[file::Place], country: &Country, problems: &mut Problems) -> Vec<Place> {
    let (mut places, mut names) = (Vec::new(), Vec::new());
    for place in listed {
        let name = problems.name(&place.name);
        claim(&mut names, &name, &place.name, problems);
        let points = place.points.unwrap_or(0);
        let Some(at) = problems.point(&place.at, country.grid()) else {
            continue;
        };
        if points > 0 && !country.is_passable(at) {
            problems.add(
                place.at.span(),
                format!("No piece can enter {at}, so nobody could score it. Move the place."),
            );
        }
        places.push(Place { name, at, points });
    }
    places
}

fn kind(piece: &file::Piece, side: Side, country: &Country, problems: &mut Problems) -> Kind {
    let area = problems.area(&piece.at, country.grid());
    let mut starts = area.clone();
    starts.retain(|&at| country.is_passable(at));
    if starts.is_empty() && !area.is_empty() {
        problems.add(
            piece.at.span(),
            "That ground is impassable. Start the piece somewhere else.",
        );
    }
    let stats = piece.stats.as_ref();
    Kind {
        side,
        name: problems.name(&piece.name),
        count: piece.count.unwrap_or(1),
        icon: piece.icon.unwrap_or(Icon::FlyingFlag),
        starts,
        pace: piece.pace,
        sight: piece.sight,
        strength: piece.strength.unwrap_or(1),
        stats: stats.map(|stats| problems.text(stats, "stats", MAX_STATS)),
    }
}
