//! What it is worth to one unit to end its move somewhere: to shoot, to be shot, and to score.

use sandtable_core::{PieceId, Point};
use sandtable_opponent::Reason;

use super::{
    forecast::Clash,
    stakes::Toll,
    threats::{Foe, Line, Pairing, Threats},
};
use crate::rules::{
    area::within,
    morale::COMMAND_RANGE,
    order::{Class, Trigger},
};

/// The gap to the nearest enemy when there is none.
const FAR: f32 = 99.0;
/// The inches over which the hope of an attack next turn fades, beyond the unit's reach.
const FADE: f32 = 8.0;
/// How much of a charge is feared that the enemy could make only later.
const STALKED: f32 = 0.1;
/// The share of an enemy's fire that is still feared behind a nearer friend.
const SCREENED: f32 = 0.6;
/// The share of a watcher's fire that is feared in crossing its view.
const PASSING: f32 = 0.7;
/// What overwatch is worth on an enemy who could be fired at now, and may go out of sight.
const DEFERRED: f32 = 0.25;
/// How much of its claim an enemy loses by being engaged on the way there.
const DELAY: f32 = 0.5;
/// What cover is worth to even the least unit.
const COVER: f32 = 0.16;

/// What a unit's order leaves it able to do.
#[derive(Clone, Copy)]
pub enum Posture {
    Firing { has_moved: bool },
    Running,
    Watching(Trigger),
    Fighting(PieceId, Clash),
}

/// What a unit does to one foe this turn.
#[derive(Clone, Copy, Default)]
struct Blow {
    foe: Option<PieceId>,
    gain: f32,
    wounds: f32,
    /// The chance that it is still engaged in the enemy's turn, when it cannot be shot.
    locked: f32,
}

/// What it is worth to a unit to end its move somewhere, and the parts of that.
#[derive(Clone, Copy)]
pub struct Weighing {
    pub worth: f32,
    blow: Blow,
    pub ground: f32,
    pub danger: f32,
    promise: f32,
    comfort: f32,
    /// The inches to the nearest enemy.
    pub gap: f32,
}

/// A foe, as one unit finds it.
struct Rival<'s> {
    foe: &'s Foe,
    pairing: Pairing,
    /// What our other units' fire will do to it.
    softened: Toll,
    /// What the unit would gain by charging it, and by shooting it from close by.
    prey: [f32; 2],
}

/// One unit's view of the threats.
pub struct Outlook<'s> {
    pub threats: &'s Threats<'s>,
    pub unit: PieceId,
    rivals: Vec<Rival<'s>>,
    needs: Vec<f32>,
    caution: f32,
    /// From -1 to 1, how far the enemy has the better of an exchange of fire.
    outgunned: f32,
}

impl<'s> Outlook<'s> {
    pub fn new(threats: &'s Threats<'s>, unit: PieceId) -> Outlook<'s> {
        let (stakes, side) = (&threats.stakes, threats.rules[unit].side);
        let rival = |foe: &'s Foe| {
            let (pairing, stake) = (threats.pairing(unit, foe), stakes.of(foe.unit));
            let is_afield = f32::from(!threats.board[foe.unit].aboard);
            Rival {
                foe,
                softened: stake.toll(foe.incoming),
                prey: [
                    is_afield * threats.charge_gain(unit, foe.unit, false),
                    stake.toll(pairing.ours.wounds(0.0, false, false)).cost,
                ],
                pairing,
            }
        };
        Outlook {
            threats,
            unit,
            rivals: threats.foes.iter().map(rival).collect(),
            needs: stakes.needs(unit),
            caution: 1.0 + threats.weights.prudence * (2.0 * stakes.prospects(side) - 1.0),
            outgunned: stakes.outgunned(side),
        }
    }

    /// `points` has one for each figure, or just one that stands for them all.
    pub fn weigh(&self, points: &[Point], posture: Posture) -> Weighing {
        let Threats {
            stakes,
            rules,
            weights,
            ..
        } = self.threats;
        let lines = self.lines(points);
        let blow = match posture {
            Posture::Firing { has_moved } => self.volley(&lines, has_moved),
            Posture::Running => Blow::default(),
            Posture::Watching(trigger) => self.watch(points, &lines, trigger),
            Posture::Fighting(target, clash) => self.melee(target, clash),
        };
        let (ground, danger) = (
            self.ground(points, false),
            self.danger(points, &lines, blow),
        );
        // The danger counts the claim that the unit has now, and it may have another there.
        let stake = stakes.of(self.unit);
        let forfeit = (ground.max(0.0) - stake.duty) * danger / stake.whole();
        let (promise, comfort) = match stakes.turns(rules[self.unit].side) > 0.0 {
            true => (self.promise(&lines), self.comfort(points)),
            false => (0.0, 0.0),
        };
        let risk = self.caution * danger + weights.forfeit * forfeit;
        Weighing {
            worth: blow.gain + ground + promise + comfort - risk,
            blow,
            ground,
            danger,
            promise,
            comfort,
            gap: lines.iter().map(|line| line.gap).fold(FAR, f32::min),
        }
    }

    /// What it is worth to passengers to stay aboard on a point.
    pub fn riding(&self, at: Point) -> f32 {
        let Threats { stakes, rules, .. } = self.threats;
        let has_time = stakes.turns(rules[self.unit].side).min(1.0);
        self.ground(&[at], true) + has_time * self.promise(&self.lines(&[at]))
    }

    fn ground(&self, points: &[Point], is_aboard: bool) -> f32 {
        (self.threats.stakes).ground(self.unit, &self.needs, points, is_aboard)
    }

    fn lines(&self, points: &[Point]) -> Vec<Line> {
        let line = |rival: &Rival| self.threats.line(points, rival.foe, &rival.pairing);
        self.rivals.iter().map(line).collect()
    }

    /// What more Wounds add to those that a foe is about to lose.
    fn strike(&self, rival: &Rival, wounds: f32) -> Blow {
        let toll = (self.threats.stakes.of(rival.foe.unit)).toll(rival.foe.incoming + wounds);
        Blow {
            foe: Some(rival.foe.unit),
            gain: toll.cost - rival.softened.cost,
            wounds,
            locked: 0.0,
        }
    }

    /// The best of Firing at the nearest infantry, Firing at the nearest vehicle and a Lob.
    fn volley(&self, lines: &[Line], has_moved: bool) -> Blow {
        let mut nearest: [Option<(f32, &Rival, f32)>; 2] = [None; 2];
        let mut best = Blow::default();
        for (rival, line) in self.rivals.iter().zip(lines) {
            if rival.foe.is_engaged {
                continue;
            }
            let (ours, wounds) = (&rival.pairing.ours, line.wounds[usize::from(has_moved)]);
            let mut lob = ours.blind(line.gap, has_moved);
            if let Some((gap, _)) = line.sight {
                lob = ours.lobbed.wounds(gap, false, has_moved);
                let class = usize::from(self.threats.rules[rival.foe.unit].is_vehicle());
                if wounds > 0.0 && nearest[class].is_none_or(|(least, ..)| gap < least) {
                    nearest[class] = Some((gap, rival, wounds));
                }
            }
            if lob > 0.0 {
                best = best.or_better(self.strike(rival, lob));
            }
        }
        let fires = nearest.into_iter().flatten();
        fires.fold(best, |best, (_, rival, wounds)| {
            best.or_better(self.strike(rival, wounds))
        })
    }

    /// Overwatch with no limit fires at whoever shows first. With one, it waits for a Charge.
    fn watch(&self, points: &[Point], lines: &[Line], trigger: Trigger) -> Blow {
        let threats @ Threats { rules, weights, .. } = self.threats;
        let mut best = Blow::default();
        if threats.stakes.turns(rules[self.unit].side.enemy()) == 0.0 {
            return best;
        }
        for (rival, line) in self.rivals.iter().zip(lines) {
            let (foe, ours) = (rival.foe, &rival.pairing.ours);
            let is_ignored = trigger.class == Class::Infantry && rules[foe.unit].is_vehicle();
            if foe.is_engaged || is_ignored {
                continue;
            }
            let fire_at = |gap: f32| {
                ours.usual.wounds(gap, false, false) + ours.special.wounds(gap, false, false)
            };
            let will_charge = threats.charge_on(points, 0.0, foe, &rival.pairing, line) > 0.0;
            let nearer = line.gap - f32::from(rules.dash(foe.unit)) / 2.0;
            let (wounds, trust) = match trigger.within {
                Some(inches) if will_charge => (fire_at(inches.into()), weights.ambush),
                Some(_) => continue,
                None if line.wounds[0] > 0.0 => (line.wounds[0], DEFERRED),
                None if will_charge => (fire_at(line.gap.min(ours.range())), weights.ambush),
                None => (fire_at(nearer), weights.ambush),
            };
            let mut blow = self.strike(rival, wounds);
            blow.gain *= trust;
            best = best.or_better(blow);
        }
        best
    }

    /// A round of duels, and a second in the enemy's turn if both units are still there.
    fn melee(&self, target: PieceId, clash: Clash) -> Blow {
        let Threats {
            rules,
            weights,
            stakes,
            ..
        } = self.threats;
        let Some(rival) = self.rivals.iter().find(|rival| rival.foe.unit == target) else {
            return Blow::default();
        };
        let (ours, theirs) = (stakes.of(self.unit), stakes.of(target));
        let [dealt, taken] = rules.clash_wounds(self.unit, target, clash);
        let (won, lost) = (
            theirs.duel_toll(dealt, clash.duels),
            ours.duel_toll(taken, clash.duels),
        );

        let has_reply = stakes.turns(rules[target].side).min(1.0);
        let locked = (1.0 - won.gone) * (1.0 - lost.gone) * has_reply;
        let later = Clash {
            charged: false,
            ..clash
        };
        let [more_dealt, more_taken] = rules.clash_wounds(self.unit, target, later);
        let duels = clash.duels * (1.0 + has_reply);
        let dealt = dealt + more_dealt * has_reply * (1.0 - lost.stopped);
        let taken = taken + more_taken * has_reply * (1.0 - won.stopped);
        Blow {
            foe: Some(target),
            // Our other units can no longer fire at it.
            gain: weights.assault * theirs.duel_toll(dealt, duels).cost
                - weights.backlash * ours.duel_toll(taken, duels).cost
                + DELAY * locked * theirs.journey
                + weights.pinning * locked * rival.foe.diversion
                - rival.softened.cost,
            wounds: dealt,
            locked,
        }
    }

    /// What the enemy's watchers and its next turn are feared to cost.
    fn danger(&self, points: &[Point], lines: &[Line], blow: Blow) -> f32 {
        let threats @ Threats {
            rules,
            board,
            weights,
            stakes,
            ..
        } = self.threats;
        let stake = stakes.of(self.unit);
        let spread = f32::from((points.len() as f32) < stake.figures);
        let has_reply = stakes.turns(rules[self.unit].side.enemy()) > 0.0;

        let mut sum = 0.0;
        for (rival, line) in self.rivals.iter().zip(lines) {
            let (foe, pairing) = (rival.foe, &rival.pairing);
            let screen = foe.screens[usize::from(rules[self.unit].is_vehicle())];
            let exposure = match screen < line.gap - spread {
                true => SCREENED,
                false => 1.0,
            };
            if board[foe.unit].watching {
                let mut wounds = threats.standing_fire(foe, pairing, line);
                let here = rules.lead(board, self.unit);
                let halfway = Point::new((here.x + points[0].x) / 2, (here.y + points[0].y) / 2);
                if line.sight.is_none() && here != points[0] {
                    let passing = threats.line(&[halfway], foe, pairing);
                    wounds = PASSING * threats.standing_fire(foe, pairing, &passing);
                }
                sum += weights.watched * exposure * stake.toll(wounds).cost;
            }
            let is_struck = blow.foe == Some(foe.unit);
            if !has_reply || is_struck && blow.locked > 0.0 {
                continue;
            }

            let fire =
                exposure * (1.0 - blow.locked) * threats.fire_on(self.unit, foe, pairing, line);
            let threat = fire.max(threats.charge_on(points, spread, foe, pairing, line));
            let stopped = match is_struck && threat > 0.0 {
                true => (stakes.of(foe.unit).toll(foe.incoming + blow.wounds)).stopped,
                false => rival.softened.stopped,
            };
            sum += (threat - weights.diversion * threat.min(foe.diversion))
                * (1.0 - weights.first_blow * stopped).max(0.0);
        }
        // A unit can be destroyed only once.
        stake.whole() * (sum / stake.whole()).tanh()
    }

    /// The best attack that the unit could hope to make next turn, less those that it invites.
    fn promise(&self, lines: &[Line]) -> f32 {
        let Threats { rules, weights, .. } = self.threats;
        let hope = |beyond: f32| 1.0 / (1.0 + (beyond.max(0.0) / FADE).powi(2));
        let promise = |(rival, line): (&Rival, &Line)| {
            let charge = rival.prey[0] * hope(line.gap + 2.0 - f32::from(rules.dash(self.unit)));
            let in_sight = if line.sight.is_some() { 1.0 } else { 0.5 };
            let shot = rival.prey[1] * hope(line.gap - rival.pairing.ours.range()) * in_sight;
            (weights.pounce * charge).max(weights.aim * shot) * (1.0 - rival.softened.gone)
        };
        let pairs = || self.rivals.iter().zip(lines);
        let quarries = pairs().filter(|(rival, _)| rival.prey[0] > 0.0);
        let chase = quarries
            .map(|(_, line)| line.gap)
            .reduce(f32::min)
            .unwrap_or(0.0);
        let hunters = pairs().map(|(rival, line)| {
            rival.pairing.onslaught[0] * hope(line.gap - f32::from(rules.dash(rival.foe.unit)))
        });
        pairs().map(promise).fold(0.0, f32::max)
            - weights.rush * self.outgunned.max(0.0) * chase
            - STALKED * hunters.sum::<f32>()
    }

    /// Cover, and the steadying of squads by their commander.
    fn comfort(&self, points: &[Point]) -> f32 {
        let Threats {
            rules,
            board,
            weights,
            ..
        } = self.threats;
        let side = rules[self.unit].side;
        let covered = points.iter().filter(|&&at| rules.terrain.cover.has(at));
        let is_near = |&other: &PieceId| within(points[0], rules.lead(board, other), COMMAND_RANGE);
        let is_squad = |&unit: &PieceId| rules[unit].figures.len() > 1;
        let steadiness = |squad| weights.steady * self.threats.stakes.steadiness(squad);
        let steadied = match board.commanders[side] {
            Some(commander) if commander == self.unit => (rules.fielded(board, side))
                .filter(is_squad)
                .filter(is_near)
                .map(steadiness)
                .sum(),
            Some(commander) if is_squad(&self.unit) && rules.is_alive(board, commander) => {
                f32::from(is_near(&commander)) * steadiness(self.unit)
            }
            _ => 0.0,
        };
        (COVER + weights.shelter * self.threats.stakes.of(self.unit).whole())
            * covered.count() as f32
            / points.len() as f32
            + steadied
    }
}

impl Weighing {
    /// What does most to make this better than standing idle.
    pub fn reason(&self, idle: &Weighing, unit: PieceId, posture: Posture) -> Reason {
        let gains = [
            (
                self.ground - idle.ground,
                "it leaves {} better placed to claim an objective",
            ),
            (
                idle.danger - self.danger,
                "it leaves {} less open to attack",
            ),
            (
                self.promise - idle.promise,
                "it leaves {} better placed for next turn's fighting",
            ),
            (self.comfort - idle.comfort, "{} will be steadier there"),
        ];
        let attack = match posture {
            Posture::Fighting(..) => "{} would gain most by a charge on {}",
            Posture::Watching(_) => "{} can catch {} on the move",
            Posture::Firing { .. } | Posture::Running => "it gives {} a shot at {}",
        };
        let is_strongest = gains.iter().all(|&(gain, _)| gain < self.blow.gain);
        match self.blow.foe.filter(|_| is_strongest) {
            Some(foe) => Reason::between(attack, unit, foe),
            None => Reason::strongest(&gains, unit),
        }
    }
}

impl Blow {
    fn or_better(self, other: Blow) -> Blow {
        if other.gain > self.gain { other } else { self }
    }
}
