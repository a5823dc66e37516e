//! A campaign file, read and found sound in itself.

use std::sync::Arc;

use sandtable_core::{
    Colours, Grid, Icon, Point, Refusal, Shape, Side,
    file::{Age, Field, Problems},
    reader,
    scene::{Ground, Lines, Map},
    traits::Trait,
    words,
};
use sandtable_games::RULESETS;

use super::file::{BattleEntry, File, SideEntry};

/// For one side, with its recruits.
const MAX_NAMES: usize = 60;
pub(crate) const MAX_STORY: usize = 400;

const SIGNS: [(char, Ground); 10] = [
    ('.', Ground::Open),
    ('=', Ground::Road),
    ('H', Ground::Bridge),
    ('~', Ground::River),
    ('f', Ground::Ford),
    ('m', Ground::Marsh),
    ('*', Ground::Brush),
    ('T', Ground::Woods),
    ('^', Ground::Hill),
    ('#', Ground::Town),
];

/// A campaign as its file lays it out.
pub struct CampaignPlan {
    pub title: String,
    pub(crate) briefing: String,
    pub(crate) credit: Option<String>,
    pub(crate) map: Arc<Map>,
    pub(crate) colours: Colours,
    pub(crate) hosts: Vec<Host>,
    pub(crate) traits: Vec<Trait>,
    pub(crate) battles: Vec<Battle>,
}

/// A side of a campaign.
pub(crate) struct Host {
    pub name: String,
    pub icon: Icon,
    pub replacements: u8,
    pub triumph: Option<String>,
    pub roles: Vec<Role>,
}

pub(crate) struct Role {
    pub name: Field<String>,
    pub plays: Vec<Field<String>>,
    pub names: Vec<String>,
    pub recruits: Vec<String>,
}

pub(crate) struct Battle {
    pub name: String,
    pub scenario: Field<String>,
    pub at: Point,
    /// The campaign's side for each of the scenario's.
    pub sides: Vec<Side>,
    pub points: u8,
    /// What follows from each side's victory, and then from nobody's.
    pub sequels: Vec<Sequel>,
}

#[derive(Clone)]
pub(crate) struct Sequel {
    pub winner: Option<Side>,
    pub story: Option<String>,
    /// Always a later battle, so every campaign ends.
    pub next: Option<usize>,
}

impl Battle {
    pub fn sequel(&self, winner: Option<Side>) -> Option<&Sequel> {
        self.sequels.iter().find(|sequel| sequel.winner == winner)
    }

    /// The side of the scenario that a side of the campaign takes, if it is there.
    pub fn seat_of(&self, side: Side) -> Option<Side> {
        let index = self.sides.iter().position(|&own| own == side)?;
        Some(Side(index as u8))
    }
}

impl Role {
    pub fn pieces(&self) -> impl Iterator<Item = &Field<String>> {
        [&self.name].into_iter().chain(&self.plays)
    }
}

impl CampaignPlan {
    /// What a list of files shows for a campaign, in place of a ruleset.
    pub const KIND: &str = "campaign";

    /// Reads a stored file. [`CampaignPlan::check`] tries it against its scenarios.
    pub fn read(text: &str) -> Result<CampaignPlan, Problems> {
        read(text, Age::Stored)
    }

    /// The same for a file that has not been accepted before, which is held to every check.
    pub fn read_new(text: &str) -> Result<CampaignPlan, Problems> {
        read(text, Age::New)
    }

    /// The JSON Schema of a campaign file.
    pub fn schema() -> schemars::Schema {
        schemars::schema_for!(File)
    }

    /// The names of its sides.
    pub fn sides(&self) -> impl Iterator<Item = &str> {
        self.hosts.iter().map(|host| host.name.as_str())
    }

    /// The scenario that each battle names.
    pub fn scenarios(&self) -> impl Iterator<Item = &str> {
        self.battles.iter().map(|battle| battle.scenario.trim())
    }

    pub(crate) fn all_sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.hosts.len() as u8).map(Side)
    }

    pub(crate) fn side_name(&self, side: Side) -> &str {
        &self.hosts[side.index()].name
    }

    pub(crate) fn side_named(&self, name: &str) -> Result<Side, Refusal> {
        words::find(
            name,
            "a side in this campaign",
            self.all_sides().zip(self.sides()),
        )
    }
}

fn read(text: &str, age: Age) -> Result<CampaignPlan, Problems> {
    let mut problems = Problems::default();
    let plan = lay_out(&reader::read(text)?, &mut problems);
    problems.verdict(plan, age)
}

fn lay_out(file: &File, problems: &mut Problems) -> Option<CampaignPlan> {
    let title = problems.text(&file.title, "title", 80);
    let briefing = problems.text(&file.briefing, "briefing", 1500);
    let credit = (file.credit.as_ref()).map(|credit| problems.text(credit, "credit", 300));
    let ground = problems.map(&file.map, Shape::Squares, &SIGNS);
    let sides = file.sides.iter();
    let colours = Colours::choose(
        sides.map(|it| (it.name.as_str(), it.colour.as_ref())),
        problems,
    );

    let mut taken = vec!["nobody".to_owned(), "draw".to_owned(), "none".to_owned()];
    let hosts: Vec<Host> = (file.sides.iter())
        .map(|entry| host(entry, &mut taken, problems))
        .collect();
    let roles = hosts.iter().flat_map(|host| &host.roles);
    let roles: Vec<&str> = roles.map(|role| role.name.as_str()).collect();
    let rulesets: Vec<&str> = RULESETS.iter().map(|kind| kind.about.id).collect();
    let traits = (file.traits.iter())
        .map(|entry| Trait::load(entry, &roles, &rulesets, problems))
        .collect();

    let grid = ground.as_ref().map(|ground| ground.grid());
    let (mut battles, mut taken) = (Vec::<Battle>::new(), vec!["end".to_owned()]);
    for (index, entry) in file.battles.iter().enumerate() {
        let name = problems.fresh_name(&entry.name, &mut taken);
        let mut sequels = battles.iter().flat_map(|battle| &battle.sequels);
        if index > 0 && !sequels.any(|sequel| sequel.next == Some(index)) {
            let advice = "Make it the next of an earlier battle, or of one of its outcomes.";
            problems.add(
                entry.name.span(),
                format!("Nothing leads to {name}. {advice}"),
            );
        }
        battles.push(battle(name, index, file, grid, problems));
    }

    let map = Map::new(ground?, Lines::Bare, file.theme);
    Some(CampaignPlan {
        title,
        briefing,
        credit,
        map: map.into(),
        colours,
        hosts,
        traits,
        battles,
    })
}

fn story(field: &Option<Field<String>>, problems: &mut Problems) -> Option<String> {
    Some(problems.text(field.as_ref()?, "story", MAX_STORY))
}

fn host(entry: &SideEntry, taken: &mut Vec<String>, problems: &mut Problems) -> Host {
    let (name, mut roles) = (problems.fresh_name(&entry.name, taken), Vec::new());
    let mut room = MAX_NAMES;
    for role in &entry.roster {
        let count = role.names.len() + role.recruits.len();
        if role.names.is_empty() || count > room {
            let limits = format!(
                "A role has at least one name, and a side has up to {MAX_NAMES} names and recruits."
            );
            problems.add(role.role.span(), limits);
            break;
        }
        room -= count;

        problems.name(&role.role);
        let mut enrol = |field: &Field<String>| {
            let name = problems.fresh_name(field, taken);
            if words::parts(&name)
                .concat()
                .contains(|c: char| c.is_ascii_digit())
            {
                problems.add(
                    field.span(),
                    "A name on a roster has no digits. Spell the number out.",
                );
            }
            name
        };
        roles.push(Role {
            name: role.role.clone(),
            plays: role.plays.clone(),
            names: role.names.iter().map(&mut enrol).collect(),
            recruits: role.recruits.iter().map(&mut enrol).collect(),
        });
    }
    Host {
        name,
        icon: entry.icon.unwrap_or(Icon::FlyingFlag),
        replacements: entry.replacements.unwrap_or(0),
        triumph: story(&entry.triumph, problems),
        roles,
    }
}

fn battle(
    name: String,
    index: usize,
    file: &File,
    grid: Option<Grid>,
    problems: &mut Problems,
) -> Battle {
    let entry = &file.battles[index];
    let sides = combatants(entry, file, problems);
    let follow = |next: &Field<String>, problems: &mut Problems| {
        let later = file.battles.iter().enumerate().skip(index + 1);
        let known = later.map(|(index, battle)| (battle.name.as_str(), Some(index)));
        problems
            .one_of(next, "a later battle", known.chain([("end", None)]))
            .flatten()
    };

    let next = entry.next.as_ref().and_then(|next| follow(next, problems));
    let winners = sides.iter().copied().map(Some).chain([None]);
    let mut sequels: Vec<Sequel> = winners
        .map(|winner| Sequel {
            winner,
            story: None,
            next,
        })
        .collect();
    let mut told = Vec::new();
    for outcome in &entry.outcomes {
        let names = sides
            .iter()
            .map(|side| file.sides[side.index()].name.as_str());
        let known = names.chain(["nobody"]).zip(0..);
        let Some(which) =
            problems.one_of::<usize, _>(&outcome.winner, "a side in this battle", known)
        else {
            continue;
        };
        if told.contains(&which) {
            problems.add(
                outcome.winner.span(),
                "This battle already has an outcome for that winner.",
            );
            break;
        }
        told.push(which);
        sequels[which].story = story(&outcome.story, problems);
        if let Some(next) = &outcome.next {
            sequels[which].next = follow(next, problems);
        }
    }
    Battle {
        name,
        scenario: entry.scenario.clone(),
        at: (grid.and_then(|grid| problems.point(&entry.at, grid))).unwrap_or(Point::new(0, 0)),
        sides,
        points: entry.points.unwrap_or(1),
        sequels,
    }
}

fn combatants(entry: &BattleEntry, file: &File, problems: &mut Problems) -> Vec<Side> {
    let known = || (file.sides.iter().map(|side| side.name.as_str())).zip((0..).map(Side));
    let Some(named) = &entry.sides else {
        return known().map(|(_, side)| side).collect();
    };
    let mut sides = Vec::new();
    for name in named {
        match problems.one_of(name, "a side of this campaign", known()) {
            Some(side) if sides.contains(&side) => {
                problems.add(name.span(), "A side cannot fight itself.")
            }
            side => sides.extend(side),
        }
    }
    sides
}
