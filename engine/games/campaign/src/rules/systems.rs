//! The rulesets in which battles can be fought, and all that a campaign knows of each.

use sandtable_core::{
    About, Options, Rng, Ruleset, Scenario, Side, Step,
    file::{Age, Problems},
    fixture::Aftermath,
    ruleset::Muster,
    words,
};
use sandtable_opponent::{Opponent, Player, play_out};

pub static SYSTEMS: [System; 5] = [
    System::of::<sandtable_skirmish::Skirmish>("figures", Entry::Posted),
    System::of::<sandtable_hammer::Hammer>("units", Entry::Plain),
    System::of::<sandtable_battle::Battle>("units", Entry::Plain),
    System::of::<sandtable_siege::Siege>("units", Entry::Numbered),
    System::of::<sandtable_squads::Squads>("units", Entry::Numbered),
];

#[derive(Debug)]
pub struct System {
    pub about: About,
    /// The key under which a side lists its pieces.
    pub list: &'static str,
    pub entry: Entry,
    /// The pieces of a scenario as its game would begin.
    pub parade: fn(&str, &Options) -> Result<Vec<Muster>, Problems>,
    /// Has the computer play both sides, with the luck of a seed.
    pub fight: fn(&str, &Options, u64) -> Result<Aftermath, Problems>,
}

/// What an entry of a side's list needs besides a troop's keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Entry {
    Plain,
    /// A `number` of its own, and in a file any cell.
    Numbered,
    /// A `name` of its own, and in a file a list of cells on which it can stand.
    Posted,
}

impl System {
    const fn of<R: Opponent>(list: &'static str, entry: Entry) -> System {
        System {
            about: R::ABOUT,
            list,
            entry,
            parade: parade::<R>,
            fight: fight::<R>,
        }
    }
}

fn parade<R: Ruleset>(text: &str, options: &Options) -> Result<Vec<Muster>, Problems> {
    let rules = Scenario::<R>::load(text, options, Age::Stored)?.rules;
    let state = rules.start(&mut Step::silent(&mut Rng::new(0)));
    Ok(rules.muster(&state))
}

fn fight<R: Opponent>(text: &str, options: &Options, seed: u64) -> Result<Aftermath, Problems> {
    let rules = Scenario::<R>::load(text, options, Age::Stored)?.rules;
    let played = play_out(&rules, &[Player::Computer; 2], seed);
    Ok(Aftermath {
        verdict: played.outcome.verdict,
        muster: rules.muster(&played.state),
    })
}

/// What a named piece has left, over all its figures, if it is in a muster.
pub fn strength(muster: &[Muster], side: Side, name: &str) -> Option<u8> {
    let own = (muster.iter()).filter(|it| it.side == side && words::same(&it.kind, name));
    own.map(|it| it.strength).reduce(u8::saturating_add)
}
