//! Validates a scenario file.

use sandtable_core::{
    BySide, Cells, Dir, Grid, Options, PieceId, Point, Roster, Side,
    casting::Casting,
    file::{Field, Problems},
    paths::Reach,
    roster::{Limits, Listed, Listing, Piece},
    words,
};

use crate::{
    Hammer,
    file::{File, Method, SideEntry, UnitEntry},
    rules::{
        Army,
        set::Set,
        terrain::Terrain,
        troops::{Kind, Profile, Quality, Trait, Weapon},
    },
};

const MAX_EXTENT: i16 = 26;
pub const MAX_UNITS: u8 = 24;
const LIMITS: Limits = Limits {
    pieces: "units",
    most: MAX_UNITS,
    distinct_entries: false,
    secret: false,
};
const MAX_OBJECTIVES: usize = 12;
pub const MAX_SP: u8 = 12;

pub fn load(file: File, options: &Options, problems: &mut Problems) -> Option<Hammer> {
    let terrain = problems.map(&file.map, file.grid, &Terrain::SIGNS);
    let entries = BySide::listed(&file.sides, problems)?;
    let roster = enlist(entries, &options.casting, problems);

    let terrain = terrain?;
    let grid = terrain.grid();
    if grid.width.max(grid.height) > MAX_EXTENT {
        problems.add(
            file.map.span(),
            format!("A map has at most {MAX_EXTENT} columns and rows."),
        );
        return None;
    }
    let armies = BySide::from_fn(|side| army(side, entries[side], &roster, grid, problems));
    opposed(&armies, entries, problems);

    let objectives = file
        .victory
        .areas
        .as_ref()
        .map_or_else(Vec::new, |areas| objectives(areas, &terrain, problems));
    let attacker = file.victory.attacker.as_ref().and_then(|name| {
        if file.victory.areas.is_none() {
            problems.add(
                name.span(),
                "An attacker needs areas to take. Add areas = \"…\".",
            );
        }
        problems.one_of(
            name,
            "a side",
            armies.iter().map(|army| &army.name).zip(Side::BOTH),
        )
    });

    let [approaches, treks] = [0, 1].map(|delay| {
        let ways = objectives.iter();
        ways.map(|&area| approach(&terrain, area, delay)).collect()
    });

    let cards = options.switch("cards", file.activation == Method::Cards);
    let mut rules = Hammer {
        grid,
        distances: grid
            .points()
            .flat_map(|a| grid.points().map(move |b| grid.distance(a, b) as u8))
            .collect(),
        approaches,
        treks,
        terrain,
        theme: file.theme,
        turns: file.turns,
        method: if cards { Method::Cards } else { Method::Dice },
        fog: options.switch("fog", file.fog),
        wide_search: options.switch("wide_search", file.wide_search),
        skirmish_scale: file.skirmish_scale,
        objectives,
        attacker,
        walls: Side::BOTH
            .into_iter()
            .find(|&side| entries[side].owns_walls),
        armies,
        roster,
    };
    if !problems.is_empty() {
        return None;
    }

    for side in Side::BOTH {
        if let Err(id) = rules.deploy(&mut rules.empty_field(), side, None) {
            let advice = "Each ground unit needs an area of its own that it may enter.";
            problems.add(
                entries[side].deploy.span(),
                format!("There is no room here for {}. {advice}", rules[id].name),
            );
        }
    }
    rules.keep_spares();
    Some(rules)
}

fn army(
    side: Side,
    entry: &SideEntry,
    roster: &Roster<Profile>,
    grid: Grid,
    problems: &mut Problems,
) -> Army {
    // HA-3: on hexes, home edges are east and west.
    let home = problems.dir(&entry.home).unwrap_or(Dir::W);
    if home.is_diagonal() || !grid.edges().contains(&home) {
        problems.add(
            entry.home.span(),
            "A home edge is east or west, or on squares north or south.",
        );
    }
    let own = || roster.of(side);
    Army {
        name: roster.side_name(side).to_owned(),
        home,
        zone: (roster.zone(side, grid)).unwrap_or_else(|| problems.area(&entry.deploy, grid)),
        units: own().map(|(id, _)| id).collect(),
        spares: Set::default(),
        // HA-16, and HA-17: characters, artillery and reserves count.
        median: own().count().div_ceil(2) as u8,
        // HA-123, HA-124 and HA-125: a third of everyone's SP, rounded up.
        exhausted_at: own()
            .map(|(_, profile)| u16::from(profile.sp))
            .sum::<u16>()
            .div_ceil(3),
    }
}

/// Checks that the two armies have nothing in common.
fn opposed(
    BySide([first, second]): &BySide<Army>,
    entries: BySide<&SideEntry>,
    problems: &mut Problems,
) {
    let entry = entries[Side(1)];
    if first.home == second.home {
        problems.add(
            entry.home.span(),
            "The two sides need different home edges.",
        );
    }
    if let Some(area) = second.zone.iter().find(|area| first.zone.contains(area)) {
        problems.add(
            entry.deploy.span(),
            format!("Both sides deploy in {area}. Keep their zones apart."),
        );
    }
    if entries.iter().all(|entry| entry.owns_walls) {
        problems.add(entry.name.span(), "Only one side can own the walls.");
    }
}

fn objectives(
    field: &Field<String>,
    terrain: &Cells<Terrain>,
    problems: &mut Problems,
) -> Vec<Point> {
    let mut areas = problems.area(field, terrain.grid());
    if areas.len() > MAX_OBJECTIVES {
        problems.add(
            field.span(),
            format!("A battle has at most {MAX_OBJECTIVES} objectives."),
        );
        areas.truncate(MAX_OBJECTIVES);
    }
    if let Some(area) = areas.iter().find(|&&area| terrain[area] == Terrain::River) {
        problems.add(
            field.span(),
            format!("{area} is a river, which nobody can hold."),
        );
    }
    areas
}

/// Roughly how far each area is from an objective on foot, for the computer player. Each stop or
/// gate on the way adds the `delay`.
fn approach(terrain: &Cells<Terrain>, objective: Point, delay: u16) -> Cells<u8> {
    let grid = terrain.grid();
    let reach = Reach::explore(grid, [objective], grid.edges(), 99, |from, to| {
        let delays =
            from != objective && (terrain[from].stops() || terrain[from].is_fortification());
        (terrain[to] != Terrain::River).then_some(1 + delay * u16::from(delays))
    });
    Cells::from_fn(grid, |area| reach.cost(area).unwrap_or(99) as u8)
}

impl Listing for UnitEntry {
    fn name(&self) -> Field<String> {
        let usual = || self.kind.with(self.kind.ratings(None).name.to_owned());
        self.name.clone().unwrap_or_else(usual)
    }

    fn count(&self) -> u8 {
        self.count.unwrap_or(1)
    }
}

fn enlist(
    sides: BySide<&SideEntry>,
    casting: &Casting,
    problems: &mut Problems,
) -> Roster<Profile> {
    let mut rides = Vec::new();
    let lists = sides.iter().map(|side| (&side.name, &side.units[..]));
    let mut roster = Roster::load(lists, LIMITS, casting, problems, |listed, problems| {
        rides.extend(listed.share.clone().map(|_| listed.listing.rides.clone()));
        profile(listed, problems)
    });
    for (rider, name) in (0..).map(PieceId).zip(rides) {
        let mount = name.and_then(|name| mount(&name, rider, &roster, problems));
        roster.profile_mut(rider).mount = mount;
    }
    for side in Side::BOTH {
        if !roster.of(side).any(|(_, unit)| unit.kind.is_troops()) {
            problems.add(
                sides[side].name.span(),
                "A side needs a unit that is neither a character nor a flier.",
            );
        }
    }
    roster
}

/// HA-109: Flying Fighters and Dragons carry one rider. One whose mount is absent goes on foot.
fn mount(
    name: &Field<String>,
    rider: PieceId,
    roster: &Roster<Profile>,
    problems: &mut Problems,
) -> Option<PieceId> {
    let side = roster[rider].side;
    if !roster[rider].kind.is_character() {
        problems.add(
            name.span(),
            "Only a character can ride. For a rider who shoots, give the flier a weapon.",
        );
    }
    if roster.is_cast(side) && !roster.of(side).any(|(_, it)| words::same(&it.role, name)) {
        return None;
    }
    let is_free = |&(id, flier): &(PieceId, &Piece<Profile>)| {
        id < rider
            && flier.kind.is_mount()
            && flier.weapon.is_none()
            && roster.of(side).all(|(_, other)| other.mount != Some(id))
    };
    let mounts = roster
        .of(side)
        .filter(is_free)
        .map(|(id, flier)| (&flier.role, id));
    problems.one_of(
        name,
        "a riderless Dragon or Flying Fighters listed above",
        mounts,
    )
}

/// HA-10: a scenario may change any rating.
fn profile(listed: &Listed<UnitEntry>, problems: &mut Problems) -> Profile {
    let entry = &listed.listing;
    let kind = *entry.kind;
    let is_bow_armed = matches!(
        kind,
        Kind::LightInfantry | Kind::LightCavalry | Kind::Chariots | Kind::WarBeast
    );
    let weapon = entry.weapon.or(is_bow_armed.then_some(Weapon::Bows));
    let ratings = kind.ratings(weapon);
    let traits = entry
        .traits
        .iter()
        .copied()
        .collect::<Set<Trait>>()
        .with(Trait::Heavy, kind.is_heavy());

    let can_arm = if kind.is_flier() {
        kind.is_mount() && weapon != Some(Weapon::Slings)
    } else {
        !kind.is_artillery()
    };
    let faults = [
        (
            kind == Kind::Monster && entry.quality == Quality::Elite,
            "A Monster is never elite.",
        ),
        (
            kind != Kind::Monster && traits.has(Trait::Tree),
            "Only a Monster can be a tree.",
        ),
        (
            kind != Kind::SiegeEngine && traits.has(Trait::GreekFire),
            "Only a Siege Engine can have Greek fire.",
        ),
        (
            kind != Kind::Mage && !entry.spells.is_empty(),
            "Only a Mage can have spells.",
        ),
        (
            !kind.is_flier() && entry.endurance.is_some(),
            "Only a flier has endurance.",
        ),
        (
            kind.is_fixed() && entry.pace.is_some(),
            "Bombards and Siege Engines never move.",
        ),
        (
            kind.is_flier() && kind != Kind::Dragon && entry.range.is_some(),
            "The only flier with a range is the Dragon.",
        ),
        (
            weapon.is_some() && !can_arm,
            "Artillery takes no weapon, and of the fliers only Flying Fighters and Dragons do: bows or javelins.",
        ),
    ];
    for (_, fault) in faults.into_iter().filter(|(found, _)| *found) {
        problems.add(entry.kind.span(), fault);
    }

    let paces = if kind.is_flier() { 7..=20 } else { 1..=8 };
    let pace = (entry.pace.as_ref()).map(|pace| problems.within(pace, "move", paces));
    let range = entry.range.unwrap_or(ratings.range);
    let mut spells = Vec::new();
    for &spell in &entry.spells {
        if !spells.contains(&spell) {
            spells.push(spell);
        }
    }
    Profile {
        icon: entry.icon.unwrap_or(if traits.has(Trait::Tree) {
            sandtable_core::Icon::EvilTree
        } else {
            ratings.icon
        }),
        kind,
        quality: entry.quality,
        // Losses from earlier battles count for neither victory nor exhaustion in this one.
        sp: (entry.sp.unwrap_or(ratings.sp).saturating_sub(listed.losses)).max(1),
        pace: pace.unwrap_or(ratings.pace),
        // HA-11: marksmen reach one area farther.
        range: range + u8::from(range > 0 && traits.has(Trait::Marksmen)),
        weapon,
        traits,
        spells,
        mount: None,
        endurance: entry.endurance.or(kind.hovers().then_some(6)),
    }
}
