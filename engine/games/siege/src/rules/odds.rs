//! Exact odds, from the functions that resolve attacks in play. They are for the units as they
//! stand, before this turn's missiles, and so never depend on a preferred target (SI-74).

use std::collections::BTreeMap;

use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        board::Position,
        combat,
        dice::Attack,
        melee::{self, Frontage, Melee},
        morale::{Cause, Test},
        order::{Declaration, Order},
        unit::{Unit, UnitId},
    },
};
use sandtable_core::{
    Refusal,
    odds::{self, Fraction, Odds, Spread},
    prose,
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

impl Position<'_> {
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
        let odds = spread.odds(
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
        );
        odds.risking(spread.of(|&upshot| upshot >= Upshot::AssaulterRouts))
    }

    pub(crate) fn odds_in_the_open(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        let [attacker, target] = self.opponents(attacker, target)?;
        if !ranged {
            return Ok(self.melee_odds(&Melee::new(self, [attacker, target], Frontage::Open)));
        }
        if !self.troop(&attacker).bows {
            let name = &self.roster.entry(self.label(&attacker)).name;
            return Err(Refusal::under(
                "SI-28",
                format!("{name} have no bows. Ask for their odds in melee."),
            ));
        }
        Ok(missile_odds(self.bowshot(&attacker, &target, false)))
    }

    /// Two of the scenario's units. If both sides have both, the first is the attacker's.
    fn opponents(&self, one: &str, other: &str) -> Result<[Unit; 2], Refusal> {
        let of = |text, side| self.roster.find_entry(text, &[side]);
        let pieces = match (of(one, ATTACKER), of(other, DEFENDER)) {
            (Ok(one), Ok(other)) => [one, other],
            _ => self.roster.find_opponents(one, other)?,
        };
        Ok(pieces.map(|piece| {
            let id = UnitId(self.roster[piece].label.number);
            let unit = self.starters.iter().find(|unit| unit.id == id);
            *unit.expect("every piece of the roster starts")
        }))
    }
}
