//! Validates a scenario file.

use std::sync::Arc;

use sandtable_core::{
    Cells, Options,
    file::Problems,
    scene::{Ground, Lines, Map},
    words,
};

use crate::{
    Free,
    file::{self, File, combat, forces, ground},
    rules::{
        calendar::Clock,
        terrain::{Country, Crossing, Place, Terrain},
    },
};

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
    let kinds = forces::kinds(file, problems);
    let commanders = forces::commanders(file, problems)?;
    let setting = forces::Setting {
        file,
        country: &country,
        kinds: &kinds,
        commanders: &commanders,
    };
    let roster = setting.roster(options, problems);
    Some(Free {
        turns: file.turns,
        clock: file.clock.as_ref().and_then(|it| clock(it, problems)),
        computer_marches: options.switch("march", file.march),
        armies: setting.armies(&roster, problems),
        has_commanders: file.sides.iter().any(|it| !it.commanders.is_empty()),
        courier: file.courier,
        exact_within: file.exact_within,
        combat: (file.combat.as_ref()).map(|it| combat::load(it, &country, &kinds, problems)),
        country,
        commanders,
        kinds,
        roster,
    })
}

fn clock(file: &file::Clock, problems: &mut Problems) -> Option<Clock> {
    let start = file.start.trim().parse().map_err(|_| {
        "Write the year, month and day, and then the time of day if it matters, as in \"1863-07-01 07:30\"."
    });
    Some(Clock {
        start: problems.check(file.start.span(), start)?,
        minutes: file.minutes,
    })
}

pub(crate) fn country(file: &File, problems: &mut Problems) -> Option<Country> {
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
        crossings: Cells::filled(cells.grid(), Crossing::default()),
        cells,
        terrains,
        roads: Vec::new(),
        rivers: Vec::new(),
        places: Vec::new(),
    };
    let ways = ground::lay_ways(file, &mut country, problems);
    let map = Arc::make_mut(&mut country.map);
    (map.ways, map.heights) = (ways, ground::heights(file, &country.cells, problems));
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
        if points > 0 && !country.unaltered().is_passable(at) {
            problems.add(
                place.at.span(),
                format!("No piece can enter {at}, so nobody could score it. Move the place."),
            );
        }
        places.push(Place { name, at, points });
    }
    places
}
