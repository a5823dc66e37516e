//! Tries one unit in many places, and finds its best moves and charges.

use std::f32::consts::TAU;

use sandtable_core::{Dir, PieceId, Point};
use sandtable_opponent::Reason;

use crate::{
    computer::{
        features::{
            fighter::Fighter,
            mission::Mission,
            threats::{Forecast, Threat},
        },
        weights::Weights,
    },
    rules::{
        board::{Board, Deed, Errand, Place},
        geometry::{Stance, around, touches},
        movement::Mover,
        position::Position,
    },
};

/// The points that are tried: so many on each ring, at a share of the longest move.
type Rings = &'static [(u8, f32)];
const GLANCE: Rings = &[(8, 1.0), (4, 0.5)];
const SURVEY: Rings = &[(16, 1.0), (12, 0.68), (6, 0.36)];

pub struct Appraisal<'a> {
    /// The real position.
    forecast: Forecast<'a>,
    id: PieceId,
    mission: Mission<'a>,
    /// A copy of the board, on which the unit is moved about.
    board: Board,
    /// The free enemies, each with the worst that it could do if this unit were not there.
    enemies: Vec<(PieceId, Option<Threat>)>,
    /// What its friends could do if it were not there.
    openings: Vec<Threat>,
    /// The enemies that are in melee.
    pinned: Vec<Stance>,
    /// It will move again before the enemy does.
    moves_again: bool,
}

impl<'a> Appraisal<'a> {
    pub fn new(forecast: Forecast<'a>, id: PieceId) -> Appraisal<'a> {
        let position = forecast.position;
        let mut board = position.board.clone();
        board[id].place = Place::Waiting;
        let without = Forecast {
            position: position.rules.read(&board),
            ..forecast
        };
        let is_free = |&other: &PieceId| !position.is_engaged(other);
        let enemies = position.enemies(id).filter(is_free);
        let enemies = enemies.map(|enemy| (enemy, without.chief_threat(enemy)));
        let friends = position.friends(id).filter(is_free);
        let openings = friends.filter_map(|friend| without.chief_threat(friend));
        let (enemies, openings) = (enemies.collect(), openings.collect());

        let pinned = position.enemies(id).filter(|enemy| !is_free(enemy));

        board[id].place = Place::Table;
        Appraisal {
            forecast,
            id,
            mission: Mission::new(position, forecast.weights, id),
            board,
            enemies,
            openings,
            pinned: pinned.map(|enemy| position.stance(enemy)).collect(),
            moves_again: position.errand(id) == Ok(Errand::Ordered)
                && !position.has(id, Deed::Moved)
                && position.can_activate(id).is_ok(),
        }
    }

    fn position(&self) -> Position<'a> {
        self.forecast.position
    }

    fn weights(&self) -> &'a Weights {
        self.forecast.weights
    }

    /// The position with the unit where it was last tried.
    fn trial(&self) -> Forecast<'_> {
        Forecast {
            position: self.position().rules.read(&self.board),
            ..self.forecast
        }
    }

    /// The worth of ending a move like this, out of melee.
    pub fn stand(&mut self, stance: Stance) -> f32 {
        self.features(stance).iter().map(|(worth, _)| worth).sum()
    }

    /// What does most to make a stance better than the unit's present one.
    pub fn reason(&mut self, stance: Stance) -> Reason {
        let before = self.features(self.position().stance(self.id));
        let mut gains = self.features(stance);
        (gains.iter_mut().zip(before)).for_each(|(gain, before)| gain.0 -= before.0);
        Reason::strongest(&gains, self.id)
    }

    fn features(&mut self, stance: Stance) -> [(f32, &'static str); 5] {
        self.board[self.id].stance = stance;
        let (trial, weights, id) = (self.trial(), self.weights(), self.id);
        let position = trial.position;

        let threats = (position.enemies(id)).filter_map(|enemy| trial.threat(id, enemy));
        let promise = |threat: Threat| match (threat.is_shot, self.moves_again) {
            (true, _) => weights.aim * threat.worth,
            (false, true) => 0.8 * threat.worth,
            (false, false) => weights.poise * threat.worth,
        };
        let promise = threats.map(promise).fold(0.0, f32::max);

        let supports =
            |friend| touches(stance.at, position.at(friend)) && position.is_engaged(friend);
        let supports = position.rules.on.support && position.friends(id).any(supports);
        let peril = self.peril(None) * if self.moves_again { 0.3 } else { 1.0 };
        let support = weights.support * f32::from(supports);
        [
            (
                self.place(stance.at),
                "it takes {} toward the ground that matters",
            ),
            (
                self.outlook(stance),
                "it places {} better for a fight on the flanks",
            ),
            (promise, "it lines {} up for the next attack"),
            (support, "{} can support a friend's melee from there"),
            (-peril, "it is safer for {} and the units near"),
        ]
    }

    /// Beyond the next turn: draws the unit toward the flank of a pinned enemy, and keeps its own
    /// flanks from those that are free or about to arrive.
    fn outlook(&self, stance: Stance) -> f32 {
        let (forecast, position, weights) = (self.forecast, self.position(), self.weights());
        let unit = forecast.fighter(self.id);
        let lure = |theirs: &Stance| match theirs.fronts(stance.at) {
            true => weights.rescue * unit.closeness(stance.at, theirs.at),
            false => weights.flanking * unit.closeness(stance.at, theirs.at),
        };
        let lure = self.pinned.iter().map(lure).fold(0.0, f32::max);

        let enemies = (forecast.fighters.iter()).filter(|it| it.side != position.side(self.id));
        let dread = |enemy: &Fighter| match enemy.free_at {
            Some(from) if !stance.fronts(from) => enemy.punch * enemy.readiness(stance.at),
            _ => 0.0,
        };
        unit.punch * lure - weights.guard * enemies.map(dread).sum::<f32>()
    }

    /// The worth of a charge that ends at a point.
    pub fn charge(&mut self, target: PieceId, end: Point) -> f32 {
        let (position, weights) = (self.position(), self.weights());
        let stance = Stance {
            at: end,
            ..position.stance(self.id)
        };
        self.board[self.id].stance = stance.facing_toward(position.at(target));

        let melee = self.forecast.charge(self.id, end, target);
        let dash = match position.troop(self.id).shooting {
            Some(_) => weights.sortie,
            None => weights.dash,
        };
        let silence = weights.command * f32::from(position.entry(self.id).general);
        self.place(end) + dash + melee - silence - self.peril(Some(target))
    }

    fn place(&self, at: Point) -> f32 {
        let masked = |opening: &Threat| opening.worth * opening.obstruction(at);
        let masked: f32 = self.openings.iter().map(masked).sum();
        self.mission.worth(at) - self.weights().masking * masked
    }

    /// What the enemy could do to the unit where it was last tried, less what it spares its friends.
    fn peril(&self, pinned: Option<PieceId>) -> f32 {
        let (trial, weights, stance) = (self.trial(), self.weights(), self.board[self.id].stance);
        let (mut peril, mut arcs) = (0.0, [0.0_f32; 4]);
        for &(enemy, other) in &self.enemies {
            let elsewhere = other.map_or(0.0, |threat| threat.worth);
            if pinned == Some(enemy) {
                peril -= weights.shielding * elsewhere;
                continue;
            }
            let screened = other.map_or(0.0, |threat| threat.obstruction(stance.at));
            peril -= weights.shielding * elsewhere * screened;

            let Some(threat) = trial.threat(enemy, self.id) else {
                continue;
            };
            let excuse = weights.distraction * elsewhere * (1.0 - screened);
            let harm = (threat.worth - excuse).max(0.0);
            if threat.is_shot {
                peril += weights.exposure * harm;
            } else {
                // BA-36: only one enemy can charge into each arc.
                let worst = &mut arcs[stance.arc_of(threat.from) as usize];
                *worst = worst.max(harm);
            }
        }
        peril + weights.danger * arcs.iter().sum::<f32>()
    }

    /// The legal points of some rings and the way to the objective, best first.
    fn sample(&mut self, mover: Mover, rings: Rings) -> Vec<(f32, Stance)> {
        let (position, id) = (self.position(), self.id);
        let (from, radius) = (position.at(id), f32::from(mover.movement) / 6.0);
        let mut points = vec![from];
        for &(count, share) in rings {
            points.extend((0..count).map(|step| {
                let (y, x) = (TAU * f32::from(step) / f32::from(count)).sin_cos();
                let length = |part: f32| (1.001 * part * share * radius) as i16;
                from.offset(length(x), length(y))
            }));
        }
        points.retain(|&at| mover.can_move(at).is_ok());
        points.extend(self.mission.onward(mover));

        let stances = points.into_iter().map(|at| position.on_guard(id, at));
        let mut tried: Vec<_> = stances.map(|it| (self.stand(it), it)).collect();
        tried.sort_by(|a, b| b.0.total_cmp(&a.0));
        tried
    }

    /// Roughly the worth of the best move that is not a charge.
    pub fn glance(&mut self, mover: Mover) -> f32 {
        self.sample(mover, GLANCE)[0].0
    }

    /// Up to so many moves that end well apart, best first.
    pub fn moves(&mut self, mover: Mover, most: usize) -> Vec<(f32, Stance)> {
        let mut moves: Vec<(f32, Stance)> = Vec::new();
        for tried in self.sample(mover, SURVEY) {
            let is_new = moves.iter().all(|(_, other)| other.at.d2(tried.1.at) > 16);
            if is_new && moves.len() < most {
                moves.push(self.polish(mover, tried));
            }
        }
        moves
    }

    /// Improves a move by turning the unit and shifting it a little.
    fn polish(&mut self, mover: Mover, mut best: (f32, Stance)) -> (f32, Stance) {
        for stride in [0, 2, 1] {
            let centre = best.1;
            for facing in Dir::ALL {
                let turned = Stance { facing, ..centre };
                let stance = match stride {
                    0 => turned,
                    _ => Stance {
                        at: turned.ahead(stride),
                        ..centre
                    },
                };
                if stance != centre && mover.can_move(stance.at).is_ok() {
                    let worth = self.stand(stance);
                    if worth > best.0 {
                        best = (worth, stance);
                    }
                }
            }
        }
        best
    }

    /// The best end for a charge on an enemy, and its worth.
    pub fn best_charge(&mut self, mover: Mover, target: PieceId) -> Option<(f32, Point)> {
        mover.charge_end(target)?;
        let ends = around(self.position().at(target));
        let ends = ends.filter(|&end| mover.can_charge(target, end).is_ok());
        ends.map(|end| (self.charge(target, end), end))
            .max_by(|a, b| a.0.total_cmp(&b.0))
    }
}
