//! The exact odds of shots, spells, strikes and charges, from the functions that resolve them.

use std::collections::BTreeMap;

use sandtable_core::{
    Chance, Refusal, Rng,
    odds::{Fraction, Odds, Spread, enumerate},
};

use crate::{
    Battle,
    board::{Deed, Id, Label},
    combat::{Attack, cure},
    grammar::whole_name,
    order::{Action, Aim},
    position::Position,
};

/// The damage that a button counts as a success, when an attack cannot destroy its target.
const TELLING: u8 = 3;
/// Each unit of a group moves among those that went before, so a longer charge than this is sampled.
const MOST_EXACT: usize = 4;
const SAMPLES: u32 = 200;

fn outcome(damage: u8, left: u8) -> String {
    match damage {
        0 => "No damage".to_owned(),
        _ if damage >= left => "Destroyed".to_owned(),
        _ => format!("{damage} damage"),
    }
}

/// The damage that these attacks do between them.
fn total_damage(attacks: &[Attack]) -> Spread<u8> {
    let mut totals = BTreeMap::from([(0u8, Fraction::from_integer(1u8.into()))]);
    for attack in attacks {
        let spread = enumerate(|chance| attack.roll(chance).damage);
        for (total, before) in std::mem::take(&mut totals) {
            for (damage, chance) in &spread.results {
                *totals.entry(total.saturating_add(*damage)).or_default() += &before * chance;
            }
        }
    }
    Spread {
        results: totals.into_iter().collect(),
        exact: true,
    }
}

/// The odds of attacks on a unit with this much strength left.
fn attack_odds(attacks: &[Attack], left: u8) -> Odds {
    let spread = total_damage(attacks);
    let (aim, least) = match spread.results.last().map_or(0, |&(most, _)| most) {
        most if most >= left => ("to destroy", left),
        TELLING.. => ("for 3+ dmg", TELLING),
        _ => ("to damage", 1),
    };
    spread.odds(
        aim,
        |&damage| damage >= least,
        |&damage| outcome(damage, left),
    )
}

impl Position<'_> {
    /// BA-100: odds run through every die that could fall, and roll none.
    pub fn odds(self, action: &Action) -> Option<Odds> {
        self.check(action).ok()?;
        match *action {
            Action::Strike { unit, target } => {
                let strike = self.strike(unit, self.at(unit), target);
                Some(attack_odds(&[strike], self.strength_left(target)))
            }
            Action::Shoot { ref units, target } => {
                let shooters = self.obeying(units, |id| self.shot(id, target).is_ok());
                let shots = shooters.iter().map(|&id| self.shot(id, target).ok());
                let shots: Vec<Attack> = shots.collect::<Option<_>>()?;
                Some(attack_odds(&shots, self.strength_left(target)))
            }
            Action::Heal { target, .. } => {
                let spread = enumerate(|chance| cure(self.board[target].damage, chance).healed);
                let label = |healed: &Option<u8>| {
                    healed.map_or("Fizzles".into(), |healed| format!("Heals {healed}"))
                };
                Some(spread.odds("to heal", Option::is_some, label))
            }
            Action::Move {
                ref units,
                aim: Aim::Charge(target, end),
                ..
            } if units.len() == 1 => {
                let (id, left) = (units[0], self.strength_left(target));
                let known = self
                    .known_mover(id)
                    .map(|mover| mover.shortest_charge(target).ok());
                match (end.or(known.flatten()), known) {
                    (Some(end), _) => Some(attack_odds(&[self.strike(id, end, target)], left)),
                    (None, Some(_)) => None,
                    (None, None) => Some(self.charge_odds(id, target)),
                }
            }
            Action::Move {
                ref units,
                aim: Aim::Charge(target, None),
                ..
            } if self.board.pending.is_none() => self.group_charge_odds(units, target),
            _ => None,
        }
    }

    /// BA-113: the units of a group that can obey, for as long as the activations last.
    fn obeying(self, units: &[Id], can: impl Fn(Id) -> bool) -> Vec<Id> {
        let mut left = self.board.activations.unwrap_or(u8::MAX);
        let mut group = self.group(units);
        group.retain(|&id| {
            let cost = u8::from(!self.has(id, Deed::Activated));
            let obeys = cost <= left && self.is_on_table(id) && can(id);
            left -= cost * u8::from(obeys);
            obeys
        });
        group
    }

    /// Which unit of a group is the first to reach an enemy, if any of them might.
    fn group_charge_odds(self, units: &[Id], target: Id) -> Option<Odds> {
        let mut group = self.obeying(units, |id| self.errand(id).is_ok());
        let last = (group.iter()).rposition(|&id| self.hopeful_mover(id).might_reach(target))?;
        group.truncate(last + 1);

        // Where a unit stops short, by its own allowance and those of the units before it.
        let mut stops = BTreeMap::new();
        let mut first_in = |chance: &mut dyn Chance| {
            let (mut board, mut allowances) = (self.board.clone(), Vec::new());
            group.iter().position(|&id| {
                let die = self.rules.on.variable_move.then(|| chance.d6());
                let mover = self.rules.read(&board).mover(id, die);
                allowances.push(mover.allowance);
                let stop = *stops.entry(allowances.clone()).or_insert_with(|| {
                    let falls_short = mover.shortest_charge(target).is_err();
                    falls_short.then(|| match id == group[last] {
                        true => self.at(id),
                        false => mover.approach(self.at(target)),
                    })
                });
                stop.map(|at| board[id].stance.at = at).is_none()
            })
        };

        let spread = if group.len() <= MOST_EXACT || !self.rules.on.variable_move {
            enumerate(first_in)
        } else {
            let (mut rng, mut counts) = (Rng::new(0), BTreeMap::new());
            for _ in 0..SAMPLES {
                *counts.entry(first_in(&mut rng)).or_insert(0u32) += 1;
            }
            let share =
                |(first, count): (_, u32)| (first, Fraction::new(count.into(), SAMPLES.into()));
            Spread {
                results: counts.into_iter().map(share).collect(),
                exact: false,
            }
        };
        let label = |first: &Option<usize>| {
            first.map_or("All fall short".into(), |first| {
                format!("{} is first to reach", self.name(group[first]))
            })
        };
        Some(spread.odds("to reach", Option::is_some, label))
    }

    /// A charge that is ordered before its movement die, and the strike that follows.
    fn charge_odds(self, id: Id, target: Id) -> Odds {
        let strikes = [1, 2, 3, 4, 5, 6].map(|die| {
            let end = self.mover(id, Some(die)).shortest_charge(target).ok()?;
            Some(self.strike(id, end, target))
        });
        let spread = enumerate(|chance| {
            let strike = strikes[usize::from(chance.d6() - 1)]?;
            Some(strike.roll(chance).damage)
        });
        let left = self.strength_left(target);
        let label = |damage: &Option<u8>| {
            damage.map_or("Falls short".into(), |damage| outcome(damage, left))
        };
        spread.odds("to reach", Option::is_some, label)
    }
}

impl Battle {
    /// The line of a roster that a text names, with or without its side and number.
    pub(crate) fn line_named(&self, text: &str) -> Result<Label, Refusal> {
        let lines = (0..self.entries.len() as u8).map(|entry| Label { entry, number: 0 });
        let titles: Vec<_> = lines.map(|label| (label, self.title(label))).collect();
        let unnumbered = text.trim().trim_end_matches(|c: char| c.is_ascii_digit());
        whole_name(unnumbered, "a unit of this scenario", &titles)
    }

    pub(crate) fn fresh_odds(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        let (attacker, target) = (self.line_named(attacker)?, self.line_named(target)?);
        let attack = if ranged {
            self.plain_shot(attacker, target).ok_or_else(|| {
                let reason = format!(
                    "{} cannot shoot. Ask for the odds in melee.",
                    self.title(attacker)
                );
                Refusal::under("BA-16", reason)
            })?
        } else {
            self.plain_strike(attacker, target)
        };
        Ok(attack_odds(&[attack], self.entry(target).troop.strength))
    }
}
