//! Validates a campaign's battlefields, by casting its troops and traits on each.

use sandtable_core::{
    BySide, Grid, Side,
    file::{Field, Problems},
    grid::MAX_EXTENT,
    prose, words,
};
use toml::{Table, Value};

use crate::{
    Campaign,
    file::{self, File, Keys},
    rules::{
        field::{Battlefield, Entrant},
        systems::{SYSTEMS, strength},
    },
};

const MAX_BRIEFING: usize = 800;

pub fn load(file: &File, campaign: &mut Campaign, problems: &mut Problems) {
    let mut taken = Vec::new();
    for entry in &file.fields {
        let name = problems.fresh_name(&entry.name, &mut taken);
        let field = battlefield(name, entry, file, campaign, problems);
        let field = field.and_then(|field| tried(field, entry, file, problems));
        campaign.fields.extend(field);
    }
    // With a field missing, these would blame the wrong lines.
    if campaign.fields.len() == file.fields.len() {
        check_ground(file, campaign, problems);
        check_troops(file, campaign, problems);
        check_traits(campaign, problems);
    }
}

impl file::Troop {
    fn keys(&self, ruleset: &str) -> Option<&Field<Keys>> {
        let all = [
            ("skirmish", &self.skirmish),
            ("hammer", &self.hammer),
            ("battle", &self.battle),
            ("siege", &self.siege),
            ("squads", &self.squads),
        ];
        all.into_iter().find(|(id, _)| *id == ruleset)?.1.as_ref()
    }
}

/// A table with its keys spelt as every ruleset spells them.
fn respelt(table: &Table) -> Table {
    let entries = table.iter();
    (entries.map(|(key, value)| (words::parts(key).join("_"), value.clone()))).collect()
}

fn battlefield(
    name: String,
    entry: &file::Battlefield,
    file: &File,
    campaign: &Campaign,
    problems: &mut Problems,
) -> Option<Battlefield> {
    let systems = SYSTEMS.iter().map(|system| (system.about.id, system));
    let system = problems.one_of(&entry.ruleset, "a ruleset for a field", systems)?;
    let grounds = || campaign.theatre.grounds().map(|it| (it, it.to_owned()));
    let ground = (entry.ground.iter())
        .filter_map(|name| problems.one_of(name, "one of the terrains", grounds()))
        .collect();

    let mut scenario = respelt(&entry.scenario.0);
    let sides = match &scenario.remove("sides") {
        None => BySide::default(),
        Some(Value::Array(sides)) if let [Value::Table(one), Value::Table(two)] = &sides[..] => {
            BySide([one, two].map(respelt))
        }
        Some(_) => {
            let fault =
                "This field's scenario needs two sides: the attacker, and then the defender.";
            problems.add(entry.name.span(), fault);
            return None;
        }
    };

    let listing = |troop: &file::Troop| {
        let mut keys = respelt(&troop.keys(system.about.id)?.0);
        keys.entry("name").or_insert(troop.name.trim().into());
        Some(keys)
    };
    let anywhere = Grid::squares(MAX_EXTENT, MAX_EXTENT);
    Some(Battlefield {
        name,
        system,
        briefing: problems.text(&entry.briefing, "briefing", MAX_BRIEFING),
        ground,
        most: entry.most.unwrap_or(6).into(),
        zones: BySide::from_fn(|side| {
            Some(problems.area(&entry.zones.as_ref()?[side.index()], anywhere))
        }),
        kit: BySide::from_fn(|side| {
            let kit = entry.kit.as_ref();
            kit.map_or(Table::new(), |kit| respelt(&kit[side.index()].0))
        }),
        scenario,
        sides,
        listings: file.troops.iter().map(listing).collect(),
        stand_in: 0,
    })
}

/// The field, if it loads with a full army on each side. Each troop is then tried on it.
fn tried(
    mut field: Battlefield,
    entry: &file::Battlefield,
    file: &File,
    problems: &mut Problems,
) -> Option<Battlefield> {
    let id = field.system.about.id;
    let troops = file.troops.iter().zip(0..);
    let troops: Vec<_> = (troops.filter_map(|(it, troop)| Some((it.keys(id)?, troop)))).collect();
    let mut fault = None;
    let stand_in = troops.iter().find(|&&(_, troop)| {
        let army: Vec<_> = (0..field.most).map(|n| Entrant::trial(troop, n)).collect();
        let faults = field.parade(BySide([&army, &army])).err();
        let fits = faults.is_none();
        fault = fault.take().or(faults);
        fits
    });
    let Some(&(_, stand_in)) = stand_in else {
        let fault = match fault {
            Some(faults) => format!(
                "This field does not load with {} pieces a side. {}",
                field.most,
                faults.summary()
            ),
            None => format!("No troop can fight here. Give some of them {id} = {{ … }}."),
        };
        problems.add(entry.name.span(), fault);
        return None;
    };
    field.stand_in = stand_in;

    // Loading a field is slow, so only a batch that fails is gone through one by one.
    for batch in troops.chunks(field.most - 1) {
        if troop_fault(&field, batch.iter().map(|it| it.1)).is_some() {
            for &(keys, troop) in batch {
                if let Some(fault) = troop_fault(&field, [troop].into_iter()) {
                    problems.add(keys.span(), fault);
                }
            }
        }
    }
    Some(field)
}

/// Why a field would not take a piece of each of these troops, or not give its losses back.
fn troop_fault(field: &Battlefield, troops: impl Iterator<Item = u8>) -> Option<String> {
    let troops = [field.stand_in].into_iter().chain(troops).enumerate();
    let fresh: Vec<Entrant> = troops.map(|(nth, it)| Entrant::trial(it, nth)).collect();
    let mut hurt = fresh.clone();
    hurt[1..].iter_mut().for_each(|it| it.losses = 1);
    let parade = match field.parade(BySide([&hurt, &fresh])) {
        Ok(parade) => parade,
        Err(faults) => {
            return Some(format!(
                "{} refuses this troop. {}",
                field.name,
                faults.summary()
            ));
        }
    };
    let carries_over = |it: &Entrant| {
        let [hurt, fresh] = Side::BOTH.map(|side| strength(&parade, side, &it.name).unwrap_or(1));
        fresh == 1 || hurt + 1 == fresh
    };
    (!fresh[1..].iter().all(carries_over)).then(|| format!(
        "A piece is one figure or unit on {}, or its losses could not carry over. Leave out count.",
        field.name
    ))
}

/// CA-17: wherever armies can meet, there is a field.
fn check_ground(file: &File, campaign: &Campaign, problems: &mut Problems) {
    let theatre = &campaign.theatre;
    let cells = theatre.grid().points();
    let bare = cells.filter(|&at| theatre.is_passable(at) && campaign.field_at(at).is_none());
    let mut grounds: Vec<&str> = bare.map(|at| theatre.ground(at)).collect();
    grounds.sort_unstable();
    grounds.dedup();
    if !grounds.is_empty() {
        let fault = format!(
            "No field is for {}. Add to a field's ground, or leave one field's ground out.",
            prose::list(grounds, "or")
        );
        problems.add(file.fields[0].name.span(), fault);
    }
}

fn check_troops(file: &File, campaign: &Campaign, problems: &mut Problems) {
    for (troop, entry) in file.troops.iter().enumerate() {
        if (campaign.fields.iter()).all(|field| field.listings[troop].is_none()) {
            let id = campaign.fields[0].system.about.id;
            let fault = format!("This troop can fight on no field. Give it {id} = {{ … }}.");
            problems.add(entry.name.span(), fault);
        }
    }
}

/// Each effect suits at least one troop that can earn it, on the first field of its ruleset.
fn check_traits(campaign: &Campaign, problems: &mut Problems) {
    for earned in &campaign.traits {
        for effect in &earned.effects {
            let mut fault = format!(
                "Nobody who can earn {} fights on a field of {}.",
                earned.name, effect.ruleset
            );
            let mut fields = campaign.fields.iter();
            let field = fields.find(|field| field.system.about.id == effect.ruleset);
            let suits = field.is_some_and(|field| {
                let troops = campaign.troops.iter().zip(&field.listings).zip(0..);
                let mut troops =
                    troops.filter(|((it, keys), _)| keys.is_some() && earned.suits(&it.name));
                troops.any(|(_, troop)| {
                    let mut army = [Entrant::trial(field.stand_in, 0), Entrant::trial(troop, 1)];
                    army[1].effects.push(effect.change.clone());
                    let tried = field.parade(BySide([&army, &army[..1]]));
                    let refuse = |it: Problems| {
                        fault = format!("The rules refuse this effect. {}", it.summary())
                    };
                    tried.map_err(refuse).is_ok()
                })
            });
            if !suits {
                problems.add(effect.span.clone(), fault);
            }
        }
    }
}
