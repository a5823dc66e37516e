//! Sends the rosters into a battle: who takes which piece, and whose place stays empty.

use sandtable_core::{
    Options, Side,
    casting::{Cast, Casting, Part, Role},
    file::Problems,
    ruleset::Muster,
    traits::Effect,
    words,
};
use sandtable_games::Rules;

use super::{Health, Progress, plan::Battle, progress::Soldier};

/// A battle as it will be fought.
pub(crate) struct OrderOfBattle {
    pub scenario: String,
    pub casting: Casting,
    /// Each side of the campaign that is there, in the scenario's order.
    pub companies: Vec<Company>,
}

pub(crate) struct Company {
    pub side: Side,
    /// Who fights, each with their role and traits.
    pub fielded: Vec<(String, String)>,
    /// Those whose places are empty.
    pub missing: Vec<String>,
}

/// A soldier's place in a scenario.
#[derive(Clone)]
pub(super) struct Posting<'p, 'a> {
    pub soldier: &'p Soldier<'a>,
    /// The scenario's.
    side: Side,
    role: u8,
    absent: bool,
    pub effects: Vec<&'a Effect>,
}

fn casting(postings: &[Posting]) -> Casting {
    let part = |posting: &Posting| Part {
        role: posting.role,
        name: posting.soldier.name.to_owned(),
        absent: posting.absent,
        effects: posting.effects.iter().map(|it| it.change.clone()).collect(),
        losses: 0,
    };
    let cast = |side: Side| {
        let own = postings.iter().filter(|posting| posting.side == side);
        (side, Cast::Parts(own.map(part).collect()))
    };
    postings.iter().map(|posting| cast(posting.side)).collect()
}

pub(super) fn load(scenario: &str, postings: &[Posting]) -> Result<Box<dyn Rules>, Problems> {
    let options = Options {
        casting: casting(postings),
        ..Options::default()
    };
    sandtable_games::load(scenario, &options)
}

/// Gives each soldier the first free piece that their role plays. The fit choose first, so a place
/// is empty only when there is nobody to fill it.
pub(super) fn postings<'p, 'a>(
    progress: &'p Progress<'a>,
    battle: &Battle,
    rules: &dyn Rules,
) -> Vec<Posting<'p, 'a>> {
    let mut postings = Vec::new();
    for (side, &own) in (0..).map(Side).zip(&battle.sides) {
        let mut roles = rules.roles(side);
        let mut soldiers: Vec<_> = progress.roster(own).collect();
        soldiers.retain(|soldier| soldier.health != Health::Replaced);
        soldiers.sort_by_key(|soldier| soldier.health);

        for soldier in soldiers {
            let is_free = |role: &Role| {
                let mut pieces = soldier.role.pieces();
                role.count > 0 && pieces.any(|piece| words::same(piece, &role.name))
            };
            if let Some(role) = roles.iter().position(is_free) {
                roles[role].count -= 1;
                postings.push(Posting {
                    soldier,
                    side,
                    role: role as u8,
                    absent: false,
                    effects: Vec::new(),
                });
            }
        }
    }
    postings
}

impl OrderOfBattle {
    /// The next battle, with names, losses and traits. A change that the ruleset would refuse is
    /// left out, so this fails only if the scenario itself does.
    pub fn next(progress: &Progress, scenario: &str) -> Option<OrderOfBattle> {
        let (battle, rules) = (progress.next_battle()?, load(scenario, &[]).ok()?);
        let wished = wishes(postings(progress, battle, &*rules), &*rules);
        let loads = |postings: &[Posting]| load(scenario, postings).is_ok();
        let postings = if loads(&wished) {
            wished
        } else {
            grant(wished, loads)
        };

        let company = |&side: &Side| {
            let mut company = Company {
                side,
                fielded: Vec::new(),
                missing: Vec::new(),
            };
            for name in progress.roster(side).map(|soldier| soldier.name) {
                match postings.iter().find(|posting| posting.soldier.name == name) {
                    Some(posting) if posting.absent => company.missing.push(name.to_owned()),
                    Some(posting) => company.fielded.push((name.to_owned(), describe(posting))),
                    None => {}
                }
            }
            company
        };
        Some(OrderOfBattle {
            scenario: scenario.to_owned(),
            casting: casting(&postings),
            companies: battle.sides.iter().map(company).collect(),
        })
    }

    pub fn fielded(&self) -> Vec<String> {
        let fielded = self.companies.iter().flat_map(|company| &company.fielded);
        fielded.map(|(name, _)| name.clone()).collect()
    }
}

/// The postings as the rosters would have them. So that every battle can be won, a side keeps its
/// decisive pieces and half of all its pieces: the wounded are called back for that, and the
/// scenario's own pieces stand in for the dead.
fn wishes<'p, 'a>(postings: Vec<Posting<'p, 'a>>, rules: &dyn Rules) -> Vec<Posting<'p, 'a>> {
    let mut wished: Vec<Posting> = Vec::new();
    // In reverse, the dead have the first claim to be absent.
    for mut posting in postings.into_iter().rev() {
        let (soldier, roles) = (posting.soldier, rules.roles(posting.side));
        let strength: usize = roles.iter().map(|role| usize::from(role.count)).sum();
        let gaps = (wished.iter()).filter(|other| other.side == posting.side && other.absent);
        posting.absent = soldier.health != Health::Fit
            && !roles[usize::from(posting.role)].is_decisive
            && gaps.count() < strength / 2;

        let effects = soldier.traits.iter().flat_map(|earned| &earned.effects);
        posting.effects = (effects.filter(|it| it.ruleset == rules.about().id)).collect();
        if posting.absent || soldier.is_alive() {
            wished.push(posting);
        }
    }
    wished.reverse();
    wished
}

/// As much of what was wished as will load, tried one change at a time.
fn grant<'p, 'a>(
    wished: Vec<Posting<'p, 'a>>,
    loads: impl Fn(&[Posting]) -> bool,
) -> Vec<Posting<'p, 'a>> {
    let mut granted: Vec<Posting> = Vec::new();
    for wish in wished {
        let mut accept = |posting: &Posting<'p, 'a>| {
            let mut trial = granted.clone();
            trial.retain(|other| other.soldier.name != posting.soldier.name);
            trial.push(posting.clone());
            let accepted = loads(&trial);
            if accepted {
                granted = trial;
            }
            accepted
        };

        let mut posting = Posting {
            effects: Vec::new(),
            ..wish
        };
        if posting.absent && accept(&posting) {
            continue;
        }
        posting.absent = false;
        if !posting.soldier.is_alive() || !accept(&posting) {
            continue;
        }
        for effect in wish.effects {
            posting.effects.push(effect);
            if !accept(&posting) {
                posting.effects.pop();
            }
        }
    }
    granted
}

/// "Archer, Keen-eyed", with only the traits that count in this battle.
fn describe(posting: &Posting) -> String {
    let counts = |effect: &Effect| posting.effects.iter().any(|&own| std::ptr::eq(own, effect));
    let traits = posting.soldier.traits.iter();
    let traits = traits.filter(|earned| earned.effects.iter().any(counts));
    let mut words = vec![posting.soldier.role.name.trim()];
    words.extend(traits.map(|earned| earned.name.as_str()));
    words.join(", ")
}

/// Whether someone fell in a finished battle. A unit of several figures falls with the last.
pub(crate) fn fell(name: &str, side: Side, muster: &[Muster]) -> bool {
    let is_theirs = |piece: &&Muster| piece.side == side && words::same(&piece.kind, name);
    let mut pieces = muster.iter().filter(is_theirs).peekable();
    pieces.peek().is_some() && pieces.all(|piece| piece.lost)
}
