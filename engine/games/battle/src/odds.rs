//! The exact odds of shots, spells, strikes and charges, from the functions that resolve them.

use sandtable_core::{
    Refusal,
    odds::{Odds, enumerate},
};

use crate::{
    Battle,
    board::{Id, Label},
    combat::{Attack, cure},
    grammar::whole_name,
    order::{Action, Aim},
    position::Position,
};

/// The damage that a button counts as a success, when an attack cannot destroy its target.
const TELLING: u8 = 3;

fn outcome(damage: u8, left: u8) -> String {
    match damage {
        0 => "No damage".to_owned(),
        _ if damage >= left => "Destroyed".to_owned(),
        _ => format!("{damage} damage"),
    }
}

/// The odds of an attack on a unit with this much strength left.
fn attack_odds(attack: Attack, left: u8) -> Odds {
    let (aim, least) = match attack.damage(6) {
        most if most >= left => ("to destroy", left),
        TELLING.. => ("for 3+ dmg", TELLING),
        _ => ("to damage", 1),
    };
    let spread = enumerate(|chance| attack.roll(chance).damage);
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
                Some(attack_odds(strike, self.strength_left(target)))
            }
            Action::Shoot { ref units, target } if units.len() == 1 => Some(attack_odds(
                self.shot(units[0], target).ok()?,
                self.strength_left(target),
            )),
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
                    (Some(end), _) => Some(attack_odds(self.strike(id, end, target), left)),
                    (None, Some(_)) => None,
                    (None, None) => Some(self.charge_odds(id, target)),
                }
            }
            _ => None,
        }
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
        Ok(attack_odds(attack, self.entry(target).troop.strength))
    }
}
