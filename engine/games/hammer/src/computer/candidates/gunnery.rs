//! Weighs spells, and orders for the next barrage.

use sandtable_core::PieceId;
use sandtable_opponent::Reason;

use super::shortlist::Shortlist;
use crate::{
    computer::features::outlook::Outlook,
    rules::{
        artillery::SAFE,
        board::Board,
        order::{Act, Barrage, Order, Target},
        troops::{Kind, Spell},
    },
};

/// The chance that a target which is out of reach or sight will be in both by the barrage.
const DRIFTS_IN: f32 = 0.1;
/// Fireballs are seldom of use for more turns than this.
const FIREBALL_TURNS: f32 = 5.0;

impl Outlook<'_> {
    /// What a spell would do to a unit in the Mage's sight, once his energy roll is good.
    pub fn spell(&self, board: Board, mage: PieceId, spell: Spell, target: PieceId) -> f32 {
        let (Some(from), Some(to)) = (board.spot(mage), board.spot(target)) else {
            return 0.0;
        };
        let lands = || board.artillery_modifiers(mage, from, to, true).chance();
        match spell {
            Spell::Fireball => lands() * self.scorch(board, target),
            Spell::Petrify => self.fright(board, target),
            Spell::Mist => lands() * self.shroud(board, target),
        }
    }

    /// HA-80: what the risk of a Fireball's energy roll costs.
    pub fn burnout(&self, mage: PieceId, thrown: u8) -> f32 {
        let worth = self.weights.fireballs
            * self.staff.energy(mage, 0)
            * self.turns_left.min(FIREBALL_TURNS);
        (1.0 - self.staff.energy(mage, thrown)) * worth
    }

    /// What a spell gains, less what it may cost the Mage.
    fn cast(&self, board: Board, mage: PieceId, spell: Spell, target: PieceId, thrown: u8) -> f32 {
        let cost = match spell {
            Spell::Fireball => self.burnout(mage, thrown),
            Spell::Petrify => 0.0,
            // It can be raised only once, so it is kept for when it matters.
            Spell::Mist => 0.5 * self.future,
        };
        self.staff.energy(mage, thrown) * self.spell(board, mage, spell, target) - cost
    }

    /// The Fireballs that could be thrown now in a unit's activation.
    pub fn weigh_fireballs(&self, id: PieceId, shortlist: &mut Shortlist) {
        let board = self.staff.board;
        for mage in self.staff.throwers(id) {
            for (target, _) in board.targets(self.staff.side) {
                if board.aim_spell(mage, Spell::Fireball, target).is_ok() {
                    let value = self.cast(
                        board,
                        mage,
                        Spell::Fireball,
                        target,
                        board.field[mage].tries,
                    );
                    let reason = Reason::between(
                        "a Fireball from {} is worth its risk against {}",
                        mage,
                        target,
                    );
                    shortlist.offer(value, Order::Act(mage, Act::Fireball(target)), reason);
                }
            }
        }
    }

    /// The orders for the first gun or Mage that has none and wants one.
    pub fn weigh_salvos(&self, shortlist: &mut Shortlist) {
        let (staff, board) = (self.staff, self.board());
        let is_unordered =
            |id: &PieceId| staff.view.orders[id.index()].barrage == Barrage::Unordered;
        for id in staff.board.gunners(staff.side).filter(is_unordered) {
            for (barrage, _, is_clear) in staff.salvos(id) {
                let value = match barrage {
                    Barrage::Cast(spell, ref targets) => {
                        let victim = board.victim(targets[0]);
                        victim.map_or(0.0, |victim| self.cast(board, id, spell, victim, 0))
                    }
                    Barrage::Shot(target) => self.shell(id, target, false),
                    Barrage::GreekFire(target) => self.shell(id, target, true),
                    Barrage::Unordered | Barrage::HoldFire => 0.0,
                };
                let value = if is_clear { value } else { DRIFTS_IN * value };
                let reason = Reason::about("it is the best use of {} in the next barrage", id);
                shortlist.add(value, Order::Lodge(id, barrage), reason);
            }
            if !shortlist.is_empty() {
                return;
            }
        }
    }

    /// What a gun's shot gains, less the risk of a malfunction.
    fn shell(&self, id: PieceId, target: Target, fire: bool) -> f32 {
        let (rules, board, side) = (self.rules, self.board(), self.staff.side);
        let Ok(aim) = board.aim(id, target, fire, true) else {
            return 0.0;
        };
        let victim = aim.flier.or(board.occupant(aim.at));
        let harm = victim.map_or(0.0, |victim| match (fire, board.field[id].at()) {
            (false, Some(from)) => self.hit(board, victim, from),
            _ => self.scorch(board, victim),
        });
        if rules[id].kind == Kind::WarMachine {
            return aim.modifiers.chance() * harm;
        }

        // A breach is worth most where it is nearly made, and on the way to an objective.
        let structure = board.terrain(aim.at).structure();
        let breach = match structure > 0 && rules.walls != Some(side) {
            true => {
                let left = structure - board.field.damage.get(&aim.at).copied().unwrap_or(0);
                let detour = rules
                    .approaches
                    .iter()
                    .map(|approach| approach[aim.at])
                    .min();
                self.weights.breach * self.future * 4.0 / f32::from(left + detour.unwrap_or(2))
            }
            false => 0.0,
        };
        let breaks = 1.0 - aim.modifiers.chance_of(SAFE);
        aim.modifiers.chance() * (harm + breach) - breaks * (0.5 + self.weights.kill * self.future)
    }
}
