//! What each unit is worth: its bounty, its strength, and the objective that it is needed for.

use sandtable_core::{PieceId, Point, Side};

use super::forecast::{Clash, margin_chance};
use crate::{
    Squads,
    computer::Weights,
    file::load::MAX_OBJECTIVES,
    rules::{
        board::{Board, Gun, Phase},
        placement::JUMP,
    },
};

/// The further worth of a side's last unit, with which the game is lost.
const LAST_UNIT: f32 = 4.0;
/// The chance that a broken unit is of use again, if it has a turn in which to rally.
const RALLY: f32 = 0.5;
/// The power of the turns left to which a unit's strength is in proportion.
const TENURE: f32 = 0.73;
/// What harm to a vehicle counts for, since most of it falls short of a wreck.
const ARMOUR: f32 = 0.7;
/// How much more an objective is worth in the last turn.
const FINALE: f32 = 0.8;
/// The lead that makes the odds e to 1, at the end and for each root of a turn still to play.
const DOUBT: [f32; 2] = [0.6, 1.1];

/// What harm to one unit costs its side.
#[derive(Clone, Copy, Default)]
pub struct Stake {
    pub figures: f32,
    wounds: u8,
    /// The Wounds that bring a break test, and the chance of failing it.
    shock: u8,
    panic: f32,
    /// What is lost Wound by Wound, what on destruction, and what on breaking.
    strength: f32,
    prize: f32,
    rout: f32,
    /// What its side loses if it is kept from its next move.
    pub journey: f32,
    /// The points that its side is counting on it to claim.
    pub duty: f32,
    /// Its chance of claiming each objective at the end.
    claims: [f32; MAX_OBJECTIVES],
}

/// What an attack is likely to do.
#[derive(Clone, Copy, Default)]
pub struct Toll {
    pub cost: f32,
    /// The share of the unit that is lost or broken.
    pub stopped: f32,
    /// The chance that it is destroyed or broken.
    pub gone: f32,
}

impl Stake {
    /// What its destruction would cost, which is never nothing.
    pub fn whole(&self) -> f32 {
        (self.strength + self.prize).max(0.01)
    }

    /// The toll of fire, whose many small chances follow Poisson's law.
    pub fn toll(&self, mean: f32) -> Toll {
        if mean <= 0.0 {
            return Toll::default();
        }
        self.reckon((-mean).exp(), |count| mean / count)
    }

    /// The toll of some duels, whose few large chances follow the binomial law.
    pub fn duel_toll(&self, mean: f32, duels: f32) -> Toll {
        if mean <= 0.0 {
            return Toll::default();
        }
        let tries = (duels * f32::from(self.wounds) / self.figures)
            .ceil()
            .max(1.0);
        let chance = (mean / tries).min(0.98);
        self.reckon((1.0 - chance).powi(tries as i32), |count| {
            (tries + 1.0 - count).max(0.0) / count * chance / (1.0 - chance)
        })
    }

    /// From the chance of losing no Wounds, and the ratio of each count's chance to the one before.
    fn reckon(&self, none: f32, ratio: impl Fn(f32) -> f32) -> Toll {
        let (mut exactly, mut at_least) = (none, 1.0);
        let (mut lost, mut tested) = (0.0, 0.0);
        for count in 1..=self.wounds {
            at_least -= exactly;
            exactly *= ratio(count.into());
            lost += at_least;
            if count == self.shock {
                tested = at_least;
            }
        }
        let (share, broken) = (
            lost / f32::from(self.wounds),
            (tested - at_least) * self.panic,
        );
        Toll {
            cost: share * self.strength + at_least * self.prize + broken * self.rout,
            stopped: share + (1.0 - share) * broken,
            gone: at_least + broken,
        }
    }
}

/// The chance of failing a test. Two dice total 7 more than one die's lead over another.
fn panic(nerve: u8) -> f32 {
    (nerve as i8 + 1 - 7..=5).map(margin_chance).sum()
}

/// The stakes of every unit of both sides.
pub struct Stakes<'a> {
    pub rules: &'a Squads,
    pub board: &'a Board,
    weights: &'a Weights,
    units: Vec<Stake>,
}

impl<'a> Stakes<'a> {
    pub fn new(rules: &'a Squads, board: &'a Board, weights: &'a Weights) -> Stakes<'a> {
        let mut stakes = Stakes {
            rules,
            board,
            weights,
            units: vec![Stake::default(); rules.all_units().len()],
        };
        for side in Side::BOTH {
            stakes.share_out_objectives(side);
            for unit in stakes.alive(side) {
                stakes.units[usize::from(unit.0)] = stakes.appraise(unit);
            }
        }
        stakes
    }

    pub fn of(&self, unit: PieceId) -> &Stake {
        &self.units[usize::from(unit.0)]
    }

    pub fn alive(&self, side: Side) -> impl Iterator<Item = PieceId> + use<'a> {
        let (rules, board) = (self.rules, self.board);
        let units = rules[side].units.iter().copied();
        units.filter(move |&unit| rules.is_alive(board, unit))
    }

    /// The turns that a side has yet to begin.
    pub fn turns(&self, side: Side) -> f32 {
        let board = self.board;
        let is_to_come = board.phase == Phase::Deployment || side.0 > board.active.0;
        f32::from(self.rules.rounds - board.round + u8::from(is_to_come))
    }

    pub fn wounds(&self, unit: PieceId) -> u8 {
        let figures = self.rules[unit].figures();
        figures.map(|figure| self.board[figure].wounds).sum()
    }

    /// The inches that a unit can cover in a turn.
    fn pace(&self, unit: PieceId, is_aboard: bool) -> f32 {
        let rules = self.rules;
        let ride = rules.transport(unit).filter(|_| is_aboard);
        let ride = ride.map_or(0, |vehicle| rules[vehicle].kind.movement);
        f32::from(rules.dash(unit).max(ride + rules[unit].kind.movement))
    }

    /// From 0 to 1, how well placed a unit is to claim an objective so many inches away.
    fn access(&self, gap: f32, moves: f32, pace: f32) -> f32 {
        if gap <= 0.0 {
            return 1.0;
        }
        let Weights { absence, haste, .. } = *self.weights;
        let strain = gap / (moves * pace).max(0.01);
        let is_in_time = (1.0 - 8.0 * (strain - 1.0)).clamp(0.0, 1.0);
        (1.0 - absence - haste * strain.min(1.0).powi(2)).clamp(0.0, 1.0) * is_in_time
    }

    /// The inches from the nearest of some points to an objective. Passengers must still get out.
    pub fn gap(
        &self,
        objective: usize,
        points: impl Iterator<Item = Point>,
        is_aboard: bool,
    ) -> f32 {
        let approach = &self.rules.lore().approaches[objective];
        let least = points.map(|at| approach[at]).fold(f32::MAX, f32::min);
        least.max(f32::from(is_aboard))
    }

    /// Gives each infantry unit an objective. Those with the least choice choose first.
    fn share_out_objectives(&mut self, side: Side) {
        let (rules, board) = (self.rules, self.board);
        let count = rules.terrain.objectives.len();
        let mut bids = Vec::new();
        for unit in self.alive(side).filter(|&unit| !rules[unit].is_vehicle()) {
            let state = &board[unit];
            let may_move = side == board.active
                && board.phase == Phase::Movement
                && rules.awaits_order(board, unit);
            let lost_turns = f32::from(state.broken || rules.is_engaged(board, unit));
            let moves = (self.turns(side) + f32::from(may_move) - lost_turns).max(0.0);

            let peril = (self.turns(side.enemy()) / f32::from(self.wounds(unit))).sqrt();
            let mut lasts = (-self.weights.frailty.max(0.0) * peril).exp();
            if state.broken {
                lasts *= RALLY * self.turns(side).min(1.0);
            }
            let mut claims = [0.0; MAX_OBJECTIVES];
            for (objective, claim) in claims[..count].iter_mut().enumerate() {
                let points = rules.living(board, unit).map(|figure| board[figure].at);
                let gap = self.gap(objective, points, state.aboard);
                *claim = lasts * self.access(gap, moves, self.pace(unit, state.aboard));
            }
            let best = claims.iter().copied().fold(0.0, f32::max);
            let preference = best - claims.iter().sum::<f32>() / count.max(1) as f32;
            bids.push((preference, unit, lasts, claims));
        }

        bids.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut needs = [1.0; MAX_OBJECTIVES];
        for (_, unit, lasts, claims) in bids {
            let gain = |&objective: &usize| claims[objective] * needs[objective];
            let Some(best) = (0..count).max_by(|a, b| gain(a).total_cmp(&gain(b))) else {
                return;
            };
            // A squad that stays where it is may straddle two.
            let is_there = |objective: usize| claims[objective] == lasts;
            for objective in (0..count).filter(|&it| it == best || is_there(it) && is_there(best)) {
                needs[objective] *= 1.0 - claims[objective];
                self.units[usize::from(unit.0)].claims[objective] = claims[objective];
            }
        }
    }

    /// The chance that none of a side's units claims an objective, leaving one of them out.
    pub fn need(&self, side: Side, objective: usize, without: Option<PieceId>) -> f32 {
        let others = self.rules[side].units.iter();
        others
            .filter(|&&other| Some(other) != without)
            .map(|&other| 1.0 - self.of(other).claims[objective])
            .product()
    }

    /// What each objective would gain by a unit's claim. Taking one and spoiling the enemy's change
    /// the lead alike, so the enemy's claims make no difference.
    pub fn needs(&self, unit: PieceId) -> Vec<f32> {
        let (rules, side) = (self.rules, self.rules[unit].side);
        let objectives = (0..rules.terrain.objectives.len()).filter(|_| !rules[unit].is_vehicle());
        let points = f32::from(rules.scoring.objective);
        objectives
            .map(|objective| points * self.need(side, objective, Some(unit)))
            .collect()
    }

    /// What it is worth to the objectives that a unit ends this turn on some points.
    pub fn ground(&self, unit: PieceId, needs: &[f32], points: &[Point], is_aboard: bool) -> f32 {
        let weights = self.weights;
        let (moves, pace) = (
            self.turns(self.rules[unit].side),
            self.pace(unit, is_aboard),
        );
        let flags = weights.flags + FINALE / (1.0 + moves);
        let (mut held, mut best) = (None, None::<f32>);
        for (objective, need) in needs.iter().enumerate() {
            let gap = self.gap(objective, points.iter().copied(), is_aboard);
            let worth = flags * need * self.access(gap, moves, pace) - weights.pull * gap;
            if gap == 0.0 {
                *held.get_or_insert(0.0) += worth;
            }
            best = Some(best.map_or(worth, |best| best.max(worth)));
        }
        let keenness = 1.0 + weights.last_word * f32::from(self.rules[unit].side == Side(1));
        keenness * best.unwrap_or(0.0).max(held.unwrap_or(f32::MIN))
    }

    /// What a unit's figures can still do in the turns that are left.
    fn strength(&self, unit: PieceId) -> f32 {
        let (rules, board, weights) = (self.rules, self.board, self.weights);
        let figures = rules.living(board, unit).map(|figure| {
            let [guns, claws] = rules.lore().menace[usize::from(figure.0)];
            weights.body * f32::from(board[figure].wounds)
                + weights.guns * guns * f32::from(board[figure].gun != Gun::Gone)
                + weights.claws * claws
        });
        let fitness = if board[unit].broken { RALLY } else { 1.0 };
        figures.sum::<f32>().max(0.0) * fitness * (self.turns(rules[unit].side) / 4.0).powf(TENURE)
    }

    /// What a unit would gain by a round of duels that all its figures took part in.
    pub fn exchange(&self, unit: PieceId, target: PieceId, charged: bool, in_cover: bool) -> f32 {
        let (ours, theirs) = (self.of(unit), self.of(target));
        let duels = ours.figures.min(3.0 * theirs.figures);
        let clash = Clash {
            duels,
            supported: (duels - theirs.figures).max(0.0),
            charged,
            in_cover,
        };
        let [dealt, taken] = self.rules.clash_wounds(unit, target, clash);
        theirs.duel_toll(dealt, duels).cost - ours.duel_toll(taken, duels).cost
    }

    /// From -1 to 1, how far the enemy's guns outweigh a side's.
    pub fn outgunned(&self, side: Side) -> f32 {
        let [ours, theirs] = [side, side.enemy()].map(|side| {
            let figures = self
                .alive(side)
                .flat_map(|unit| self.rules.living(self.board, unit));
            let guns = figures.map(|figure| self.rules.lore().menace[usize::from(figure.0)][0]);
            guns.sum::<f32>()
        });
        (theirs - ours) / (theirs + ours).max(0.01)
    }

    /// What a unit saves in each break test by having its commander near.
    pub fn steadiness(&self, unit: PieceId) -> f32 {
        let panic = |unit: PieceId| panic(self.rules[unit].kind.nerve);
        let commander = self.board.commanders[self.rules[unit].side];
        let calm = commander.map_or(0.0, |commander| panic(unit) - panic(commander));
        calm.max(0.0) * self.of(unit).rout
    }

    fn appraise(&self, unit: PieceId) -> Stake {
        let (rules, board, weights) = (self.rules, self.board, self.weights);
        let (side, claims) = (rules[unit].side, self.of(unit).claims);
        let figures = rules.living(board, unit).count() as u8;

        let (mut duty, mut journey) = (0.0, 0.0);
        for (objective, &at) in rules.terrain.objectives.iter().enumerate() {
            if claims[objective] > 0.0 {
                let points = weights.duty * f32::from(rules.scoring.objective);
                let worth = points * claims[objective] * self.need(side, objective, Some(unit));
                duty += worth;
                journey += worth * f32::from(!rules.claims(board, unit, at));
            }
        }
        let is_last = self.alive(side).all(|other| other == unit);
        let prize = f32::from(rules.bounty(board, unit)) + duty + LAST_UNIT * f32::from(is_last);
        let earliness = (self.turns(side.enemy()) / f32::from(rules.rounds)).sqrt();
        let earned = prize * (weights.attrition * earliness).clamp(0.0, 1.0);

        let mut strength = self.strength(unit);
        if let Some(riders) = rules.passengers(board, unit) {
            strength += self.strength(riders) / 2.0;
        }
        let scale = match rules[unit].is_vehicle() {
            true => ARMOUR,
            false => 1.0,
        };

        Stake {
            figures: figures.into(),
            wounds: self.wounds(unit),
            shock: (figures.div_ceil(4) * rules[unit].kind.wounds).min(self.wounds(unit)),
            panic: f32::from(!board[unit].broken) * panic(rules.nerve(board, unit)),
            strength: scale * (strength + earned),
            prize: scale * (prize - earned),
            rout: weights.rout * strength + duty / (self.turns(side) / 1.5).max(1.0),
            journey: journey / self.turns(side).max(1.0),
            duty: duty / weights.duty.max(0.1),
            claims,
        }
    }

    /// From 0 to 1, a side's chance of winning.
    pub fn prospects(&self, side: Side) -> f32 {
        let (rules, board) = (self.rules, self.board);
        let standing = |side: Side| {
            let objectives = 0..rules.terrain.objectives.len();
            let claims = objectives.map(|objective| 1.0 - self.need(side, objective, None));
            let units = rules[side].units.iter().map(|&unit| {
                let is_lost = f32::from(!rules.is_alive(board, unit));
                self.strength(unit) / 2.0 - is_lost * f32::from(rules.bounty(board, unit))
            });
            f32::from(rules.scoring.objective) * claims.sum::<f32>() + units.sum::<f32>()
        };
        let turns = self.turns(side) + self.turns(side.enemy());
        let lead = standing(side) - standing(side.enemy());
        1.0 / (1.0 + (-lead / (DOUBT[0] + DOUBT[1] * turns.sqrt())).exp())
    }
}

impl Squads {
    /// The inches of a unit's longest move or Charge.
    pub(in crate::computer) fn dash(&self, unit: PieceId) -> u8 {
        (2 * self[unit].kind.movement).max(self[unit].packs.map_or(0, |_| JUMP))
    }
}
