//! The odds between two pieces of a scenario.

use anyhow::Result;
use sandtable_core::{Options, odds::percent, prose};
use serde_json::json;

use super::{Output, Source};

#[derive(clap::Args)]
pub(crate) struct Odds {
    /// A built-in scenario's id, or a file
    scenario: String,
    /// Named loosely, as in "Viking Bondi"
    attacker: String,
    target: String,
    /// Shoot, instead of fighting hand to hand
    #[arg(long)]
    ranged: bool,
}

impl Odds {
    pub fn run(self) -> Result<Output> {
        let rules = Source::find(&self.scenario)?.rules(&Options::default())?;
        let odds = rules.matchup(&self.attacker, &self.target, self.ranged)?;

        let fraction = |chance: &sandtable_core::odds::Fraction| {
            format!("{}/{}", chance.numer(), chance.denom())
        };
        let lines = odds.outcomes.iter().map(|(label, chance)| {
            format!("{:>5}  {label} ({})", percent(chance), fraction(chance))
        });
        let outcomes: Vec<_> = odds
            .outcomes
            .iter()
            .map(|(label, chance)| json!({ "label": label, "fraction": fraction(chance) }))
            .collect();
        Ok(Output {
            text: format!("{}\n{}", odds.brief(), prose::join(lines, "\n")),
            json: json!({ "outcomes": outcomes, "exact": odds.exact }),
        })
    }
}
