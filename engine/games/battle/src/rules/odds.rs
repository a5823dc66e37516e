//! The exact odds of shots, spells, strikes and charges, from the functions that resolve them.

use std::collections::BTreeMap;

use sandtable_core::{
    Chance, PieceId, Point, Refusal, Rng,
    odds::{Fraction, Odds, Spread, enumerate},
    roster::Label,
};

use crate::{
    Battle,
    rules::{
        board::{Board, Deed},
        combat::{Attack, cure},
        geometry::Stance,
        order::{Action, Aim},
        position::Position,
    },
};

/// The damage that a button counts as a success, when an attack cannot destroy its target.
const TELLING: u8 = 3;
/// Each unit of a group moves among those that went before, so a longer charge than this is sampled.
const MOST_EXACT: usize = 4;
const SAMPLES: u32 = 60;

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
        TELLING.. => ("to deal 3+", TELLING),
        _ => ("to damage", 1),
    };
    spread.odds(
        aim,
        |&damage| damage >= least,
        |&damage| outcome(damage, left),
    )
}

/// A group's charge, in which each unit moves among those that fell short before it.
struct GroupCharge<'a> {
    rules: &'a Battle,
    board: Board,
    group: &'a [PieceId],
    target: PieceId,
    /// In how many ways each unit is the first to reach the target, or none is.
    firsts: BTreeMap<Option<usize>, u64>,
}

impl GroupCharge<'_> {
    /// Shares out so many ways among a unit's `dice`, and then among those of the units after it.
    fn follow(&mut self, index: usize, ways: u64, dice: &mut dyn FnMut() -> Vec<u8>) {
        let Some(&id) = self.group.get(index) else {
            *self.firsts.entry(None).or_default() += ways;
            return;
        };
        let (position, faces) = (self.rules.read(&self.board), dice());
        let (start, share) = (position.at(id), ways / faces.len() as u64);

        let mut stops = BTreeMap::new();
        for die in faces {
            let mover = position.mover(id, self.rules.on.variable_move.then_some(die));
            let tally = match mover.charge_end(self.target) {
                Some(_) => self.firsts.entry(Some(index)).or_default(),
                None if index + 1 == self.group.len() => stops.entry(start).or_default(),
                None => (stops.entry(mover.approach(position.at(self.target)))).or_default(),
            };
            *tally += share;
        }
        for (stop, ways) in stops {
            self.board[id].stance.at = stop;
            self.follow(index + 1, ways, dice);
        }
        self.board[id].stance.at = start;
    }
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
                    (Some(end), _) => {
                        let odds = attack_odds(&[self.strike(id, end, target)], left);
                        Some(odds.risking(self.peril(id, end, target)))
                    }
                    (None, Some(_)) => Some(Odds::certain("to reach", false, "Falls short")),
                    (None, None) => Some(self.charge_odds(id, target)),
                }
            }
            Action::Move {
                ref units,
                aim: Aim::Charge(target, None),
                ..
            } if self.board.pending.is_none() => Some(self.group_charge_odds(units, target)),
            _ => None,
        }
    }

    /// BA-113: the units of a group that can obey, for as long as the activations last.
    pub fn obeying(self, units: &[PieceId], can: impl Fn(PieceId) -> bool) -> Vec<PieceId> {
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

    /// Which unit of a group is the first to reach an enemy.
    fn group_charge_odds(self, units: &[PieceId], target: PieceId) -> Odds {
        let mut group = self.obeying(units, |id| self.errand(id).is_ok());
        let last = (group.iter()).rposition(|&id| self.hopeful_mover(id).might_reach(target));
        group.truncate(last.map_or(0, |last| last + 1));

        let mut charge = GroupCharge {
            rules: self.rules,
            board: self.board.clone(),
            group: &group,
            target,
            firsts: BTreeMap::new(),
        };
        let exact = group.len() <= MOST_EXACT || !self.rules.on.variable_move;
        if exact {
            charge.follow(0, 6u64.pow(group.len() as u32), &mut || (1..=6).collect());
        } else {
            let mut rng = Rng::new(0);
            (0..SAMPLES).for_each(|_| charge.follow(0, 1, &mut || vec![rng.d6()]));
        }

        let total: u64 = charge.firsts.values().sum();
        let share = |(first, ways): (_, u64)| (first, Fraction::new(ways.into(), total.into()));
        let spread = Spread {
            results: charge.firsts.into_iter().map(share).collect(),
            exact,
        };
        let label = |first: &Option<usize>| {
            first.map_or("All fall short".into(), |first| {
                format!("{} is first to reach", self.name(group[first]))
            })
        };
        spread.odds("to reach", Option::is_some, label)
    }

    /// A charge that is ordered before its movement die, and the strike that follows.
    fn charge_odds(self, id: PieceId, target: PieceId) -> Odds {
        let ends = [1, 2, 3, 4, 5, 6].map(|die| self.mover(id, Some(die)).charge_end(target));
        let strikes = ends.map(|end| Some(self.strike(id, end?, target)));
        let perils = ends
            .iter()
            .flatten()
            .map(|&end| self.peril(id, end, target));
        let risk = perils.sum::<Fraction>() / Fraction::from_integer(6u8.into());
        let spread = enumerate(|chance| {
            let strike = strikes[usize::from(chance.d6() - 1)]?;
            Some(strike.roll(chance).damage)
        });
        let left = self.strength_left(target);
        let label = |damage: &Option<u8>| {
            damage.map_or("Falls short".into(), |damage| outcome(damage, left))
        };
        spread
            .odds("to reach", Option::is_some, label)
            .risking(risk)
    }

    /// The chance that the target of a charge outlives it, and destroys the charger with its
    /// answer in the next player turn. One that is in melee already has someone else to strike.
    fn peril(self, id: PieceId, end: Point, target: PieceId) -> Fraction {
        let arrived = Stance {
            at: end,
            ..self.stance(id)
        }
        .facing_toward(self.at(target));
        let answer = self.strike_on(target, self.at(target), id, arrived);
        if self.is_engaged(target) || answer.damage(6) < self.strength_left(id) {
            return Fraction::default();
        }
        let fells = |attack: Attack, victim| {
            enumerate(|chance| attack.roll(chance).damage >= self.strength_left(victim))
        };
        let outlives = fells(self.strike(id, end, target), target).of(|fell| !fell);
        outlives * fells(answer, id).of(|&fell| fell)
    }
}

impl Battle {
    pub(crate) fn fresh_odds(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        let opponents = self.roster.find_opponents(attacker, target)?;
        let [attacker, target] = opponents.map(|id| Label {
            number: 0,
            ..self.roster[id].label
        });
        let attack = if ranged {
            self.plain_shot(attacker, target).ok_or_else(|| {
                let reason = format!(
                    "{} cannot shoot. Ask for the odds in melee.",
                    self.roster.title(attacker)
                );
                Refusal::under("BA-16", reason)
            })?
        } else {
            self.plain_strike(attacker, target)
        };
        Ok(attack_odds(
            &[attack],
            self.roster.entry(target).troop.strength,
        ))
    }
}
