//! What the enemy could do to a unit before it next acts.

use sandtable_core::{Cells, Grid, PieceId, Point};

use super::outlook::Outlook;
use crate::rules::{
    board::{Board, Spot},
    creatures::BOLT,
    magic::SPELL_RANGE,
    state::Flag,
    terrain::Terrain,
    troops::{Kind, Spell, Trait, Units},
};

/// The chance that an enemy who must move to take a shot finds a place to take it from.
const STALKING: f32 = 0.6;
/// The chance that a flier is set upon and hit by one that can reach it.
const RAIDING: f32 = 0.15;

/// One enemy on the ground.
struct Threat {
    id: PieceId,
    at: Point,
    /// Of its shots or spells.
    range: u8,
    /// How far it can move and still shoot or cast.
    stride: u8,
    /// What a hit on it is worth.
    frailty: f32,
    /// The units that it could attack as they stand.
    quarry: Units,
}

pub struct Threats {
    enemies: Vec<Threat>,
    /// The enemies that could start close combat from each area.
    chargers: Cells<Units>,
    /// The areas that stampeding creatures are about to cross, or may, with the chance.
    doomed: Vec<(Point, PieceId, f32)>,
    /// The enemy's fliers that could attack another in the air.
    raiders: Vec<(PieceId, Point)>,
}

impl Threats {
    pub fn none(grid: Grid) -> Threats {
        Threats {
            enemies: Vec::new(),
            chargers: Cells::filled(grid, Units::default()),
            doomed: Vec::new(),
            raiders: Vec::new(),
        }
    }

    pub fn new(outlook: &Outlook) -> Threats {
        let (rules, board, side) = (outlook.rules, outlook.board(), outlook.staff.side);
        let mut threats = Threats::none(rules.grid);
        for id in board.ids().filter(|&id| rules[id].kind.is_creature()) {
            let unit = &board.field[id];
            let (dir, steps, chance) = match unit.is(Flag::Stampeding) {
                true => (unit.facing, BOLT, 1.0),
                false => (unit.facing.opposite(), 1, outlook.weights.trample),
            };
            let path =
                std::iter::successors(unit.at(), |&area| Some(rules.grid.neighbour(area, dir)));
            threats.doomed.extend(
                path.skip(1)
                    .take(steps.into())
                    .map(|area| (area, id, chance)),
            );
        }
        for (id, spot) in board.targets(side) {
            if spot.airborne && board.fights_back(id) && !board.is_exhausted(id) {
                threats.raiders.push((id, spot.at));
            }
        }

        for (id, at) in board.grounded(side.enemy()) {
            let (profile, unit) = (&rules[id], &board.field[id]);
            if unit.is_bolting() || unit.is(Flag::Broken) || profile.kind.is_flier() {
                continue;
            }
            let pace = if board.may_move(id).is_ok() {
                profile.pace
            } else {
                0
            };
            let mut friends = board.grounded(side);
            if board.may_attack(id).is_ok()
                && board.occupant(at) == Some(id)
                && friends
                    .any(|(other, area)| rules.distance(at, area) <= pace + rules[other].pace + 3)
            {
                threats.chargers[at].add(id);
                for (area, _) in board.destinations(id, at) {
                    threats.chargers[area].add(id);
                }
            }

            let (range, stride) = match profile.kind {
                Kind::Mage => (SPELL_RANGE, pace),
                kind if kind.is_artillery() || profile.range == 0 => (profile.range, 0),
                _ => (profile.range, pace.saturating_sub(1)),
            };
            let is_in_reach = |&(_, area): &(PieceId, Point)| {
                rules.distance(at, area) <= range + stride || threats.can_charge(id, area)
            };
            let quarry = board
                .grounded(side)
                .filter(|&(other, _)| rules[other].kind.is_troops())
                .filter(is_in_reach)
                .map(|(other, _)| other)
                .collect();
            threats.enemies.push(Threat {
                id,
                at,
                range,
                stride,
                frailty: outlook.hit(board, id, outlook.nearest_friend(at)),
                quarry,
            });
        }
        threats
    }

    fn can_charge(&self, enemy: PieceId, area: Point) -> bool {
        let mut beside = self.chargers.grid().neighbours(area);
        beside.any(|from| self.chargers[from].has(enemy))
    }
}

impl Outlook<'_> {
    fn nearest_friend(&self, area: Point) -> Point {
        self.board()
            .nearest_foe(self.staff.side.enemy(), area)
            .unwrap_or(area)
    }

    /// The harm to expect for a unit where it is on this board. A flier that has `slack` points
    /// left can put that much more distance between them.
    pub fn danger(&self, board: Board, id: PieceId, slack: u8) -> f32 {
        let Some(spot) = board.spot(id) else {
            return 0.0;
        };
        let paths = self
            .threats
            .doomed
            .iter()
            .filter(|&&(area, by, _)| Spot::ground(area) == spot && by != id);
        let crushed = || {
            board
                .standing(spot.at)
                .map(|id| self.ruin(board, id))
                .sum::<f32>()
        };
        let trampled: f32 = paths.map(|&(.., chance)| chance * crushed()).sum();
        if board.target(id).is_none() {
            return trampled;
        }
        let soon = match () {
            () if self.awaits_reply => 1.0,
            () if self.turns_left > 0.0 => self.weights.respite,
            () => return trampled,
        };

        let missiles = if spot.airborne {
            self.weights.flak
        } else {
            self.weights.missiles
        };
        let mut total = 0.0;
        for threat in &self.threats.enemies {
            let gap = self.rules.distance(threat.at, spot.at) + slack;
            let shot = missiles * self.shot(board, threat, id, spot, gap);
            let charge = self.weights.charges * self.charge(board, threat, id, spot);
            let others = threat.quarry.iter().filter(|&other| other != id).count();
            // Whatever else an enemy might aim at, he will not pass over a flier or a creature.
            let is_prize = spot.airborne || self.rules[id].kind.is_creature();
            let crowd =
                self.weights.crowd.max(0.0) * others as f32 * if is_prize { 0.3 } else { 1.0 };
            total += shot.max(charge).max(0.0) / (1.0 + crowd);
        }
        for &(raider, at) in self.threats.raiders.iter().filter(|_| spot.airborne) {
            // He needs two points to turn and close.
            if self.rules.distance(at, spot.at) + slack + 2 <= self.rules[raider].pace {
                total += self.weights.flak * RAIDING * self.hit(board, id, at);
            }
        }
        trampled + self.caution * soon * total
    }

    /// An enemy's best charge at a unit, less a share of his own risk.
    fn charge(&self, board: Board, threat: &Threat, id: PieceId, spot: Spot) -> f32 {
        let (rules, facing) = (self.rules, board.field[id].facing);
        if spot.airborne || rules.distance(threat.at, spot.at) > rules[threat.id].pace + 2 {
            return 0.0;
        }
        let places = rules
            .grid
            .neighbours(spot.at)
            .filter(|&from| self.threats.chargers[from].has(threat.id));
        let Some(from) = places.min_by_key(|&from| rules.is_front(spot.at, facing, from)) else {
            return 0.0;
        };
        let [his, ours] = board.melee_modifiers(threat.id, Spot::ground(from), id, false);
        his.chance() * self.hit(board, id, from)
            - self.weights.riposte * ours.chance() * threat.frailty
    }

    /// An enemy's best shot or spell at a unit that is so far away.
    fn shot(&self, board: Board, threat: &Threat, id: PieceId, spot: Spot, gap: u8) -> f32 {
        if threat.range == 0 || gap > threat.range + threat.stride {
            return 0.0;
        }
        let (profile, from) = (&self.rules[threat.id], Spot::ground(threat.at));
        let is_clear = gap <= threat.range && board.sees(from, spot);
        let finds = match () {
            () if is_clear || profile.kind == Kind::SiegeEngine => 1.0,
            () if threat.stride > 0 => STALKING,
            () => return 0.0,
        };

        let worth = match profile.kind {
            Kind::Mage => self.best_spell(board, threat.id, id),
            kind if kind.is_artillery() && self.turns_left == 0.0 => 0.0,
            kind if kind.is_artillery() && !spot.airborne => {
                let is_fire = profile.traits.has(Trait::GreekFire)
                    && board.terrain(spot.at) == Terrain::BuiltUp;
                let harm = if is_fire {
                    self.scorch(board, id)
                } else {
                    self.hit(board, id, threat.at)
                };
                board
                    .artillery_modifiers(threat.id, from, spot, is_clear)
                    .chance()
                    * harm
            }
            kind if spot.airborne && kind != Kind::WarMachine && !profile.shoots_upwards() => 0.0,
            _ => {
                board
                    .shot_modifiers(threat.id, threat.at, id, spot, is_clear)
                    .chance()
                    * self.hit(board, id, threat.at)
            }
        };
        finds * worth
    }

    /// What the most harmful of a Mage's spells would do to a unit that he could see.
    pub fn best_spell(&self, board: Board, mage: PieceId, target: PieceId) -> f32 {
        let spells = self.rules[mage].spells.iter().copied();
        spells
            .filter(|&spell| spell != Spell::Mist && board.has_spell(mage, spell).is_ok())
            .map(|spell| self.staff.energy(mage, 0) * self.spell(board, mage, spell, target))
            .fold(0.0, f32::max)
    }
}
