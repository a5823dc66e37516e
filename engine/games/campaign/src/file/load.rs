//! Validates a campaign's map, places, troops and factions.

use std::mem::take;

use sandtable_core::{
    Icon, Options, Point, Side,
    file::{Field, Problems},
    prose,
    traits::Trait,
    words,
};
use sandtable_free::theatre::{Survey, Theatre};

use crate::{
    Campaign,
    file::{self, File, fields},
    rules::{
        House, MAX_PIECES, Place, Troop,
        state::{Army, Faction, Piece},
        systems::SYSTEMS,
    },
};

const MAX_BRIEFING: usize = 500;
/// A recruit's name is a troop's and one more word.
const MAX_TROOP_NAME: usize = 20;

pub fn load(mut file: File, options: &Options, problems: &mut Problems) -> Option<Campaign> {
    let survey = Survey {
        grid: file.grid,
        theme: file.theme,
        map: file.map.take(),
        image: file.image.take(),
        image_grid: file.image_grid.take(),
        image_size: file.image_size.take(),
        terrain: take(&mut file.terrain),
        roads: take(&mut file.roads),
        rivers: take(&mut file.rivers),
        heights: take(&mut file.heights),
        ..Survey::default()
    };
    let theatre = Theatre::load(&survey, problems)?;
    let places = places(&file, &theatre, problems);

    let mut taken = Vec::new();
    let troops = file.troops.iter();
    let troops: Vec<Troop> = troops.map(|it| troop(it, &mut taken, problems)).collect();
    let roles: Vec<&str> = troops.iter().map(|troop| troop.name.as_str()).collect();
    let rulesets = SYSTEMS.each_ref().map(|system| system.about.id);
    let traits = (file.traits.iter())
        .map(|entry| Trait::load(entry, &roles, &rulesets, problems))
        .collect();

    let mut campaign = Campaign {
        rounds: file.rounds,
        victory_points: file.victory_points.unwrap_or(1),
        rest: file.rest.unwrap_or(25),
        is_hosted: options.hosted,
        trusts_results: options.switch("own_results", false),
        provinces: provinces(&theatre, &places),
        theatre,
        places,
        troops,
        traits,
        houses: Vec::new(),
        fields: Vec::new(),
    };
    let mut taken = vec!["draw".to_owned(), "nobody".to_owned()];
    for entry in &file.sides {
        let name = problems.fresh_name(&entry.name, &mut taken);
        let house = house(name, entry, &campaign, problems);
        campaign.houses.push(house);
    }
    fields::load(&file, &mut campaign, problems);
    Some(campaign)
}

/// A name that every ruleset takes for a piece.
fn piece_name(field: &Field<String>, taken: &mut Vec<String>, problems: &mut Problems) -> String {
    let name = problems.fresh_name(field, taken);
    if (words::parts(&name).concat()).contains(|c: char| c.is_ascii_digit()) {
        let fault = "This name can have no digits. Spell the number out.";
        problems.add(field.span(), fault);
    }
    name
}

fn passable(field: &Field<String>, theatre: &Theatre, problems: &mut Problems) -> Option<Point> {
    let at = problems.point(field, theatre.grid())?;
    if !theatre.is_passable(at) {
        let fault = format!("No army can enter {at}. Name another cell.");
        problems.add(field.span(), fault);
    }
    Some(at)
}

fn places(file: &File, theatre: &Theatre, problems: &mut Problems) -> Vec<Place> {
    let sides = || (file.sides.iter().map(|it| it.name.as_str())).zip((0..).map(Side));
    let fields = || (file.fields.iter().map(|it| it.name.as_str())).zip(0..);
    let (mut places, mut taken) = (Vec::<Place>::new(), Vec::new());
    for entry in &file.places {
        let name = problems.fresh_name(&entry.name, &mut taken);
        let at = passable(&entry.at, theatre, problems).unwrap_or(Point::new(0, 0));
        if let Some(other) = places.iter().find(|other| other.at == at) {
            let fault = format!("{} is at {at} already. Name another cell.", other.name);
            problems.add(entry.at.span(), fault);
        }
        places.push(Place {
            name,
            at,
            owner: (entry.owner.as_ref())
                .and_then(|owner| problems.one_of(owner, "one of the sides", sides())),
            income: entry.income.unwrap_or(1),
            points: entry.points.unwrap_or(1),
            sight: entry.sight.unwrap_or(2),
            field: (entry.field.as_ref())
                .and_then(|field| problems.one_of(field, "one of the fields", fields())),
        });
    }
    places
}

/// The cells that are drawn as each place's land: those near it, and nearer to no other.
fn provinces(theatre: &Theatre, places: &[Place]) -> Vec<Vec<Point>> {
    let grid = theatre.grid();
    let land = |place: &Place| {
        let is_own = |&cell: &Point| {
            let gap = grid.distance(cell, place.at);
            let is_nearer = |it: &Place| it.at == place.at || grid.distance(cell, it.at) > gap;
            gap <= 2 && theatre.is_passable(cell) && places.iter().all(is_nearer)
        };
        grid.points().filter(is_own).collect()
    };
    places.iter().map(land).collect()
}

fn troop(entry: &file::Troop, taken: &mut Vec<String>, problems: &mut Problems) -> Troop {
    let name = piece_name(&entry.name, taken, problems);
    if prose::width(&name) > MAX_TROOP_NAME || name.split(' ').count() > 3 {
        let fault =
            format!("A troop's name has up to {MAX_TROOP_NAME} characters and three words.");
        problems.add(entry.name.span(), fault);
    }
    Troop {
        name,
        cost: entry.cost,
        pace: entry.pace,
        sight: entry.sight.unwrap_or(2),
        icon: entry.icon.unwrap_or(Icon::FlyingFlag),
    }
}

fn house(name: String, entry: &file::Faction, so_far: &Campaign, problems: &mut Problems) -> House {
    let troops = || (so_far.troops.iter().map(|it| it.name.as_str())).zip(0..);
    let find = |name: &Field<String>, problems: &mut Problems| {
        problems.one_of::<u8, _>(name, "one of the troops", troops())
    };

    let (mut armies, mut taken) = (Vec::new(), Vec::new());
    for (army, number) in entry.armies.iter().zip(1..) {
        let name = problems.fresh_name(&army.name, &mut taken);
        let piece = |piece: &file::Piece| {
            let name = piece_name(&piece.name, &mut taken, problems);
            Piece::new(name, find(&piece.troop, problems).unwrap_or(0))
        };
        let pieces = army.pieces.iter().map(piece).collect();
        let at = start(&army.at, so_far, problems).unwrap_or(Point::new(0, 0));
        armies.push(Army::new(number, name, at, pieces));
    }
    let start = Faction {
        treasury: entry.treasury.unwrap_or(0),
        armies,
        ..Faction::default()
    };
    if start.pieces().count() > MAX_PIECES {
        let fault = format!("A faction has at most {MAX_PIECES} pieces in all.");
        problems.add(entry.name.span(), fault);
    }

    let is_free = |letter: &char| so_far.houses.iter().all(|it| it.letter != *letter);
    let letters = words::parts(&name).concat().to_uppercase();
    let mut letters = (letters.chars().filter(char::is_ascii_alphabetic)).chain('A'..='Z');
    House {
        letter: letters.find(is_free).expect("there are more letters"),
        name,
        briefing: (entry.briefing.as_ref()).map(|it| problems.text(it, "briefing", MAX_BRIEFING)),
        recruits: match &entry.recruits {
            Some(names) => names.iter().filter_map(|it| find(it, problems)).collect(),
            None => troops().map(|(_, troop)| troop).collect(),
        },
        names: (entry.names.iter())
            .map(|name| piece_name(name, &mut taken, problems))
            .collect(),
        start,
    }
}

/// An army's cell, which may be given as a place's name.
fn start(field: &Field<String>, so_far: &Campaign, problems: &mut Problems) -> Option<Point> {
    if field.parse::<Point>().is_ok() {
        return passable(field, &so_far.theatre, problems);
    }
    let places = so_far.places.iter().map(|place| (&place.name, place.at));
    problems.one_of(field, "a cell or one of the places", places)
}
