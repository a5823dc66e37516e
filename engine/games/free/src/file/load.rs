//! Validates a scenario file.

use std::sync::Arc;

use sandtable_core::{
    Icon, Options, Roster,
    file::{Field, Problems},
    roster::{Limits, Listed, Listing},
    scene::{Ground, Lines, Map},
    words,
};

use crate::{
    Free,
    file::{self, File},
    rules::{
        army::{Army, MAX_PIECES, Profile},
        terrain::{Country, Place, Terrain},
    },
};

const LIMITS: Limits = Limits {
    pieces: "pieces",
    most: MAX_PIECES,
    distinct_entries: false,
    secret: true,
};
const IMPASSABLE: &str = "That ground is impassable. Start the piece somewhere else.";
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

pub fn load(file: &File, options: &Options, problems: &mut Problems) -> Option<Free> {
    let country = country(file, problems)?;
    let lists = file.sides.iter().map(|army| (&army.name, &army.pieces[..]));
    let roster = Roster::load(
        lists,
        LIMITS,
        &options.casting,
        problems,
        |listed, problems| profile(listed, &country, problems),
    );
    if let Some((_, extra)) = roster.pieces().nth(MAX_PIECES.into()) {
        problems.add(
            file.sides[extra.side.index()].name.span(),
            format!("A game has at most {MAX_PIECES} pieces in all."),
        );
    }

    let mut armies = Vec::new();
    for (side, army) in roster.sides().zip(&file.sides) {
        let mut zone = roster.zone(side, country.grid());
        if let Some(zone) = &mut zone {
            zone.retain(|&at| country.is_passable(at));
            if zone.is_empty() {
                problems.add(army.name.span(), IMPASSABLE);
            }
        }
        let briefing = army.briefing.as_ref();
        let briefing = briefing.map(|text| problems.text(text, "briefing", MAX_BRIEFING));
        armies.push(Army { briefing, zone });
    }
    Some(Free {
        computer_marches: options.switch("march", false),
        turns: file.turns,
        country,
        armies,
        roster,
    })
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

    let cells = file.cells(&signs, problems)?;
    let mut country = Country {
        map: Arc::new(Map {
            underlay: file.image_keys().underlay(cells.grid(), problems),
            ..Map::new(
                cells.map(|&index| terrains[index].look),
                Lines::Cells,
                file.theme,
            )
        }),
        cells,
        terrains,
        places: Vec::new(),
    };
    country.places = places(&file.places, &country, problems);
    Some(country)
}

fn places(listed: &[file::Place], country: &Country, problems: &mut Problems) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    for place in listed {
        let name = problems.name(&place.name);
        if places.iter().any(|other| words::same(&other.name, &name)) {
            problems.add(
                place.name.span(),
                format!("\"{name}\" is used twice. Give each its own name."),
            );
        }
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

impl Listing for file::Piece {
    fn name(&self) -> Field<String> {
        self.name.clone()
    }

    fn count(&self) -> u8 {
        self.count.unwrap_or(1)
    }
}

fn profile(listed: &Listed<file::Piece>, country: &Country, problems: &mut Problems) -> Profile {
    let piece = &listed.listing;
    let area = problems.area(&piece.at, country.grid());
    let mut starts = area.clone();
    starts.retain(|&at| country.is_passable(at));
    if starts.is_empty() && !area.is_empty() {
        problems.add(piece.at.span(), IMPASSABLE);
    }
    let stats = piece.stats.as_ref();
    let strength = piece.strength.unwrap_or(1);
    Profile {
        icon: piece.icon.unwrap_or(Icon::FlyingFlag),
        starts,
        pace: piece.pace,
        sight: piece.sight,
        strength,
        losses: listed.losses.min(strength - 1),
        stats: stats.map(|stats| problems.text(stats, "stats", MAX_STATS)),
    }
}
