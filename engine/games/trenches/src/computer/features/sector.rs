//! What one sector is worth as it stands, and what an assault there would gain.

use super::{Staff, estimate::Estimate};
use crate::{
    computer::greedy::logistic,
    rules::{
        assault::{COUNTER_ATTACK, occupants},
        cards::{Rank, Role},
        front::{BREAKTHROUGH, SLOTS, Sector, Trench},
        odds::hit_chance,
        order::Wave,
        shell::{EXPOSURE, LARGEST, SHELL_DICE},
    },
};

/// A sector as it is, or as it might be after an order.
#[derive(Clone, Copy)]
pub struct Standing {
    pub sector: Sector,
    pub own: Trench,
    pub enemy: Estimate,
    /// The steps that the player has advanced.
    pub gain: i8,
}

impl Staff<'_> {
    fn cards(&self, trench: Trench) -> f32 {
        trench.into_iter().flatten().map(|it| self.worth(it)).sum()
    }

    /// What so many enemy mortars could destroy of a trench, firing at its best targets.
    fn shelling(&self, trench: Trench, mortars: f32) -> f32 {
        let rules = self.command.rules;
        let loss = |card| self.worth(card) * hit_chance(SHELL_DICE, rules.size(card, false));
        let mut losses = trench.map(|card| card.map_or(0.0, loss));
        losses.sort_by(|a, b| b.total_cmp(a));
        let shells = (0_u8..).map(|fired| (mortars - f32::from(fired)).clamp(0.0, 1.0));
        losses
            .into_iter()
            .zip(shells)
            .map(|(loss, shell)| loss * shell)
            .sum()
    }

    fn line(&self, sector: Sector, gain: i8) -> f32 {
        let value = f32::from(self.command.rules.sectors[sector.0].value);
        let turns = self.turns[usize::from(gain < 0)];
        let extra = match BREAKTHROUGH - gain.abs() {
            ..=0 => self.weights.victory,
            1 if turns > 0 => self.weights.brink,
            _ => 0.0,
        };
        self.weights.ground * value * f32::from(gain) + extra * f32::from(gain.signum())
    }

    /// The player's wire, and the enemy's.
    fn wires(&self, standing: Standing) -> [u8; 2] {
        let (rules, side) = (self.command.rules, self.command.side);
        [(side, standing.gain), (side.enemy(), -standing.gain)]
            .map(|(side, gain)| rules.wire_after(side, gain))
    }

    /// A sector's value when the turn ends with it like this.
    pub fn value(&self, standing: Standing, has_ace: bool) -> f32 {
        let Standing {
            sector,
            own,
            enemy,
            gain,
        } = standing;
        let (rules, weights) = (self.command.rules, self.weights);
        let line = self.line(sector, gain);
        if gain == BREAKTHROUGH {
            return line + self.material * self.cards(own);
        }
        let (ours, theirs) = (
            self.material * self.cards(own),
            self.material * weights.spite * enemy.worth,
        );
        let [own_wire, enemy_wire] = self.wires(standing);
        let mut value = line + ours - theirs;
        let mortars = occupants(&own).filter(|&(_, card)| rules.role(card) == Role::Mortar);
        let mortars = mortars.count() as f32;

        if self.turns[1] > 0 && enemy.mortars > 0.0 {
            value -= weights.shelled * self.material * self.shelling(own, enemy.mortars);
        }
        if self.turns[1] > 0 && enemy.attack > 0.0 {
            let typical = enemy.attack / enemy.cards.max(1.0);
            let stopped =
                mortars * typical * hit_chance(SHELL_DICE, LARGEST.min(typical as u8) + EXPOSURE);
            let counter = if has_ace { COUNTER_ATTACK } else { 0 };
            let defence = f32::from(rules.total(own) + u16::from(own_wire) + counter) + stopped;
            let margin = enemy.attack + weights.softened - defence;
            let falls =
                logistic(margin / (0.5 + weights.haze.abs())) * (enemy.attack / 4.0).min(1.0);
            value -= weights.threat * falls * (line - self.line(sector, gain - 1) + ours / 2.0);
        }
        if self.turns[0] > 0 {
            let battalions = own.map(|it| it.filter(|&card| rules.role(card).is_battalion()));
            let strength = enemy.strength + weights.stiffened * (SLOTS as f32 - enemy.cards);
            let stiffened = Estimate { strength, ..enemy };
            let takes = self.storms(battalions, stiffened, Some(enemy_wire), weights.haze / 2.0);
            value += weights.promise * takes * (self.line(sector, gain + 1) - line + theirs);
            value += weights.gunnery * self.material * mortars.min(enemy.cards);
            let present = battalions.iter().any(Option::is_some);
            value +=
                weights.presence * f32::from(present) * f32::from(rules.sectors[sector.0].value);
        }
        value
    }

    /// A sector's value after an assault, with the chance that it succeeds.
    pub fn assault(&self, standing: Standing, wave: Wave, gas: Option<Rank>) -> (f32, f32) {
        let (rules, enemy) = (self.command.rules, standing.enemy);
        let attackers = self.command.attackers(standing.sector, wave);
        let wire = gas.is_none().then_some(self.wires(standing)[1]);
        let chance = self.storms(attackers, enemy, wire, 0.0);

        let mut won = Standing {
            enemy: Estimate::default(),
            gain: standing.gain + 1,
            ..standing
        };
        let defence = enemy.strength.round() as u16 + u16::from(wire.unwrap_or(0));
        if let Some(slot) = rules.price(&attackers, defence) {
            won.own[slot] = None;
        }
        // The defender's weakest battalion falls too, unless it outweighs the whole attack (TR-36).
        let weakest = enemy.attack / enemy.cards.max(1.0).powf(1.3);
        let falls = logistic(f32::from(rules.total(attackers)) - weakest);
        let lost = Standing {
            own: std::array::from_fn(|slot| standing.own[slot].filter(|_| !wave[slot])),
            enemy: enemy.times(1.0 - falls * weakest / enemy.strength.max(1.0)),
            ..standing
        };

        let has_ace = self.aces(self.command.own.hand) > u8::from(gas.is_some());
        let [won, lost] = [won, lost].map(|standing| self.value(standing, has_ace));
        let lost = lost + self.material * self.weights.probe * enemy.hidden;
        let risk = (won - lost) * (chance * (1.0 - chance)).max(0.0).sqrt();
        let value = chance * won + (1.0 - chance) * lost - self.weights.gamble * self.lead * risk;
        let cost =
            self.material * self.weights.caution + gas.map_or(0.0, |card| self.keeping(card));
        (value - cost, chance)
    }

    /// What the best assault by every able battalion would add, if so many orders are left for it,
    /// with its chance.
    pub fn opportunity(&self, standing: Standing, orders: u8) -> (f32, f32) {
        let (command, sector) = (self.command, standing.sector);
        let wave = command.full_wave(sector);
        if orders == 0 || command.front.assaulted[sector.0] || !wave.contains(&true) {
            return (0.0, 0.0);
        }
        let par = self.value(standing, command.gas().is_some());
        let plain = self.assault(standing, wave, None);
        let gassed = command
            .gas()
            .map(|gas| self.assault(standing, wave, Some(gas)));
        let (value, chance) = gassed.filter(|it| it.0 > plain.0).unwrap_or(plain);
        ((value - par).max(0.0), chance)
    }
}
