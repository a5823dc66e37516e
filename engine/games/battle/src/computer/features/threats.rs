//! What a charge or a shot is worth to the unit that makes it, and which of them a unit threatens.

use sandtable_core::{PieceId, Point};

use crate::{
    computer::{features::fighter::Fighter, greedy::mean_damage, weights::Weights},
    rules::{
        combat::Attack,
        geometry::{Arc, Stance},
        position::Position,
    },
};

/// How many rounds of a melee are foreseen.
const ROUNDS: usize = 4;
/// Roughly what is left of a strike that is made with Disadvantage.
const OUTNUMBERED: f32 = 0.75;

/// A position as the active side weighs it.
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    pub position: Position<'a>,
    pub weights: &'a Weights,
    /// One for each unit of the board.
    pub fighters: &'a [Fighter],
    /// How much it matters to be in the objective's area just now.
    pub stake: f32,
}

/// An attack that a unit could make in its next turn.
#[derive(Clone, Copy)]
pub struct Threat {
    pub worth: f32,
    pub is_shot: bool,
    pub from: Point,
    pub to: Point,
}

impl Threat {
    /// How far a unit at a point would be in the way, from 0 to 1.
    pub fn obstruction(self, at: Point) -> f32 {
        let offset = |to: Point| (f32::from(to.x - self.from.x), f32::from(to.y - self.from.y));
        let ((dx, dy), (x, y)) = (offset(self.to), offset(at));
        let (along, squared) = (x * dx + y * dy, dx * dx + dy * dy);
        if along <= 0.0 || along >= squared {
            return 0.0;
        }
        let aside = (x * dy - y * dx).abs() / squared.sqrt();
        let clear = if self.is_shot { 2.5 } else { 4.5 };
        (2.0 - 2.0 * aside / clear).clamp(0.0, 1.0)
    }
}

impl Forecast<'_> {
    pub fn fighter(self, id: PieceId) -> Fighter {
        self.fighters[usize::from(id.0)]
    }

    /// What it is worth to take this much damage off a friend.
    pub fn relief(self, id: PieceId, points: f32) -> f32 {
        let points = points.min(self.position.board[id].damage.into());
        -self.weights.mending * self.fighter(id).suffer(-points)
    }

    /// What a shot is worth, on top of the strikes that its target is about to suffer.
    pub fn shot(self, attack: Attack, target: PieceId) -> f32 {
        let (position, mut victim) = (self.position, self.fighter(target));
        if victim.strength == 0.0 {
            return 0.0;
        }
        for opponent in position.opponents(target) {
            // Dice may fail, so a likely kill is still worth making sure of.
            victim.strength -= 0.6 * self.strike(opponent, target);
        }
        let focus = self.weights.focus * f32::from(position.is_engaged(target));
        (1.0 + focus) * victim.suffer(mean_damage(attack))
    }

    fn strike(self, id: PieceId, target: PieceId) -> f32 {
        mean_damage(self.position.strike(id, self.position.at(id), target))
    }

    /// What a unit's side gains by the melee that follows its charge.
    pub fn charge(self, id: PieceId, end: Point, target: PieceId) -> f32 {
        let position = self.position;
        let opening = position.strike(id, end, target);
        let (charger, victim) = (self.fighter(id), self.fighter(target));
        let first = mean_damage(opening);

        // A target that is already in melee goes on fighting the friend who holds it.
        if let Some(friend) = position.opponents(target).next() {
            let (blow, reply) = (self.strike(friend, target), self.strike(target, friend));
            let pair = [self.fighter(friend), victim];
            let helped = self.melee(pair, [blow; 2], first, OUTNUMBERED * reply, 0.0);
            return self.weights.ganging * (helped - self.melee(pair, [blow; 2], 0.0, reply, 0.0));
        }

        let later = mean_damage(Attack {
            arc: Arc::Front,
            ..opening
        });
        let arrived = Stance {
            at: end,
            ..position.stance(id)
        };
        let arrived = arrived.facing_toward(position.at(target));
        let reply = mean_damage(position.strike_on(target, position.at(target), id, arrived));

        let objective = position.rules.objective.as_ref();
        let is_in = |at| f32::from(objective.is_some_and(|objective| objective.contains(at)));
        let lockout = self.stake * self.weights.lockout * (is_in(end) - is_in(position.at(target)));
        let tempo = self.weights.tempo * (victim.output - charger.output);
        self.melee([charger, victim], [first, later], 0.0, reply, tempo)
            + lockout
            + self.reserves(id, end, target)
    }

    /// A melee pins both units, which favours the side with more friends at hand to take a flank.
    fn reserves(self, id: PieceId, end: Point, target: PieceId) -> f32 {
        let (position, weights) = (self.position, self.weights);
        let others = (self.fighters.iter()).filter(|other| other.id != id && other.id != target);
        let help = |other: &Fighter| {
            let weight = match other.side == position.board.active {
                true => weights.backing,
                false => weights.swarm,
            };
            match other.side == position.side(id) {
                true => weight * other.punch * other.readiness(position.at(target)),
                false => -weight * other.punch * other.readiness(end),
            }
        };
        others.map(help).sum()
    }

    /// The balance of a melee for the unit that strikes first, given its first and later blows, a
    /// helper's and the enemy's.
    fn melee(self, pair: [Fighter; 2], blows: [f32; 2], help: f32, reply: f32, tempo: f32) -> f32 {
        let [mut ours, mut theirs] = pair;
        let mut balance = theirs.suffer(blows[0] + help);
        let mut weight = 1.0;
        for _ in 0..ROUNDS {
            let lost = ours.suffer(theirs.stands() * reply);
            let won = theirs.suffer(ours.stands() * blows[1] + help);
            // Both would otherwise be fighting someone else, so it pays to hold up the stronger.
            let held = ours.stands() * theirs.stands() * tempo;
            balance += weight * (self.weights.patience * won - lost + held);
            weight *= self.weights.patience;
        }
        balance
    }

    /// The better of the charge and the shot that a free unit could make on an enemy, if either pays.
    pub fn threat(self, id: PieceId, target: PieceId) -> Option<Threat> {
        let position = self.position;
        let charge = position.hopeful_mover(id).charge_end(target);
        let charge = charge.map_or(0.0, |end| {
            position.chance_to_span(id, end) * self.charge(id, end, target)
        });
        let shot = position.line_of_fire(id, target);
        let shot = shot.map_or(0.0, |attack| self.shot(attack, target));

        (charge.max(shot) > 0.0).then(|| Threat {
            worth: charge.max(shot),
            is_shot: shot > charge,
            from: position.at(id),
            to: position.at(target),
        })
    }

    /// The best of a free unit's threats.
    pub fn chief_threat(self, id: PieceId) -> Option<Threat> {
        let threats = (self.position.enemies(id)).filter_map(|enemy| self.threat(id, enemy));
        threats.max_by(|a, b| a.worth.total_cmp(&b.worth))
    }
}
