//! Exact odds, from the functions that resolve attacks in play. They are for the units as they
//! stand, before this turn's missiles, and so never depend on a preferred target (SI-74).

use std::collections::BTreeMap;

use sandtable_core::{
    Refusal, Side,
    odds::{self, Fraction, Odds, Spread},
    prose, words,
};

use crate::{
    ATTACKER, Siege,
    board::Survey,
    combat,
    dice::Attack,
    melee::{self, Melee, Position},
    morale::{Cause, Test},
    order::{Declaration, Order},
    unit::Unit,
};

/// How a melee leaves things, from the assaulter's best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Upshot {
    TargetWipedOut,
    TargetRouts,
    TargetHolds,
    Draw,
    AssaulterHolds,
    AssaulterRouts,
    BothWipedOut,
    AssaulterWipedOut,
}

impl Survey<'_> {
    /// The odds of an order that has been accepted.
    pub fn odds(self, order: &Order) -> Option<Odds> {
        match order {
            Order::Target { unit, target } => {
                let (_, attack) = self.missile(&self.board[*unit], &self.board[(*target)?])?;
                Some(missile_odds(attack))
            }
            Order::Command(command) => {
                let unit = self.after(command);
                match command.declare? {
                    Declaration::Batter { at } => Some(ram_odds(&unit, self.strength(at))),
                    Declaration::Assault { at, .. } => {
                        let target = self.board.unit_at(at).filter(|it| it.side != unit.side)?;
                        Some(if target.routed {
                            let outcome = format!("{} are cut down", self.siege.name(target));
                            Odds::certain("to kill", true, &outcome)
                        } else {
                            self.siege.melee_odds(&self.melee(&unit, target))
                        })
                    }
                }
            }
            _ => None,
        }
    }
}

fn missile_odds(attack: Attack) -> Odds {
    let losses = odds::enumerate(|chance| attack.roll(chance).lost);
    losses.odds("to kill", |&lost| lost > 0, |lost| format!("{lost} slain"))
}

fn ram_odds(unit: &Unit, strength: u8) -> Odds {
    let ram = combat::ram(unit);
    let damage = odds::enumerate(|chance| ram.throw(chance).successes.min(strength));
    let (aim, enough) = if strength <= ram.dice {
        ("to break", strength)
    } else {
        ("to damage", 1)
    };
    damage.odds(
        aim,
        |&damage| damage >= enough,
        |&damage| match damage {
            0 => "No damage".to_owned(),
            _ if damage == strength => "It breaks".to_owned(),
            _ => prose::count(damage, "telling blow", "telling blows"),
        },
    )
}

impl Siege {
    /// The blows and the morale test are enumerated apart, since together they branch too widely.
    fn melee_odds(&self, melee: &Melee) -> Odds {
        let blows = odds::enumerate(|chance| melee::removed(&melee.fight(chance)));
        let mut upshots: BTreeMap<Upshot, Fraction> = BTreeMap::new();
        let mut tests: BTreeMap<(usize, Test), Fraction> = BTreeMap::new();
        for (removed, share) in blows.results {
            let score = melee.score(removed);
            let sum = match (score.beaten(), score.left) {
                (Some((loser, margin)), left) => {
                    let unit = Unit {
                        models: left[loser],
                        ..melee.units[loser]
                    };
                    let test = Test::new(self, &unit, Cause::Beaten(margin));
                    tests.entry((loser, test)).or_default()
                }
                (None, [0, 0]) => upshots.entry(Upshot::BothWipedOut).or_default(),
                (None, [0, _]) => upshots.entry(Upshot::AssaulterWipedOut).or_default(),
                (None, [_, 0]) => upshots.entry(Upshot::TargetWipedOut).or_default(),
                (None, _) => upshots.entry(Upshot::Draw).or_default(),
            };
            *sum += share;
        }

        for ((loser, test), share) in tests {
            for (passes, part) in odds::enumerate(|chance| test.passes(Test::roll(chance))).results
            {
                let upshot = match (loser, passes) {
                    (0, true) => Upshot::AssaulterHolds,
                    (0, false) => Upshot::AssaulterRouts,
                    (_, true) => Upshot::TargetHolds,
                    (_, false) => Upshot::TargetRouts,
                };
                *upshots.entry(upshot).or_default() += part * &share;
            }
        }

        let [assaulter, target] = melee.units.map(|unit| self.name(&unit));
        let spread = Spread {
            results: upshots.into_iter().collect(),
            exact: blows.exact,
        };
        spread.odds(
            "to rout",
            |&upshot| upshot <= Upshot::TargetRouts,
            |upshot| match upshot {
                Upshot::TargetWipedOut => format!("{target} are wiped out"),
                Upshot::TargetRouts => format!("{target} rout"),
                Upshot::TargetHolds => format!("{target} lose but stand firm"),
                Upshot::Draw => "A draw".to_owned(),
                Upshot::AssaulterHolds => format!("{assaulter} lose but stand firm"),
                Upshot::AssaulterRouts => format!("{assaulter} rout"),
                Upshot::BothWipedOut => "Both are wiped out".to_owned(),
                Upshot::AssaulterWipedOut => format!("{assaulter} are wiped out"),
            },
        )
    }

    pub(crate) fn odds_in_the_open(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        let attacker = self.loosely_named(attacker, ATTACKER)?;
        let target = self.loosely_named(target, attacker.side.enemy())?;
        if !ranged {
            return Ok(self.melee_odds(&Melee::new(self, [attacker, target], Position::Open)));
        }
        if !self.troop(&attacker).bows {
            let name = &self.troop(&attacker).name;
            return Err(Refusal::under(
                "SI-28",
                format!("{name} have no bows. Ask for their odds in melee."),
            ));
        }
        Ok(missile_odds(self.bowshot(&attacker, &target, false)))
    }

    /// The first unit of the kind that a text names, of the likelier side if it could be either's.
    fn loosely_named(&self, text: &str, likelier: Side) -> Result<Unit, Refusal> {
        let first_like = |unit: &Unit| {
            let is_like = |other: &&Unit| (other.side, other.troop) == (unit.side, unit.troop);
            *self.roster.iter().find(is_like).unwrap_or(unit)
        };
        let names = self.roster.iter().flat_map(|unit| {
            let kind = format!("{} {}", self.side_name(unit.side), self.troop(unit).name);
            [
                (first_like(unit), kind),
                (first_like(unit), self.title(unit)),
            ]
        });
        let likely = names.clone().filter(|(unit, _)| unit.side == likelier);
        words::find(text, "a unit", likely).or_else(|_| words::find(text, "a unit", names))
    }
}
