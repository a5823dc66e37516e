//! The orders worth considering: where to deploy, which unit acts next, and what it does.

use sandtable_core::{PieceId, Point, Rng};
use sandtable_opponent::{Candidate, Reason};

use crate::{
    Battle,
    computer::{
        features::{appraisal::Appraisal, fighter::Fighter, threats::Forecast},
        weights::Weights,
    },
    rules::{
        board::{Deed, Errand, Pending, Stage},
        geometry::distance,
        movement::Mover,
        order::{Action, Aim, Deploy, Order},
        victory::Condition,
        view::View,
    },
};

/// A gain that is not worth an order.
const TRIFLE: f32 = 0.05;
/// The worth of bringing on a reinforcement.
const ARRIVAL: f32 = 8.0;
/// The mean of a d3.
const D3: f32 = 2.0;
/// How far a deployment strays at random from the point nearest the objective, in inches.
const NOISE: f32 = 4.0;
/// How many places a unit's move may end in.
const ENDINGS: usize = 2;

type Idea = Candidate<Action>;

fn best_first(ideas: &mut [Idea]) {
    ideas.sort_by(|a, b| b.score.total_cmp(&a.score));
}

impl Battle {
    pub(super) fn candidates(
        &self,
        view: &View,
        weights: &Weights,
        rng: &mut Rng,
    ) -> Vec<Candidate<Order>> {
        if view.board.stage == Stage::Deployment {
            let deploy = self.placing(view, weights, rng);
            let reason = match deploy {
                Deploy::Place { unit, .. } => {
                    Reason::about("it starts {} on the way to the fighting", unit)
                }
                _ => Reason::DEPLOYED,
            };
            return Candidate::only(Order::Deploy(deploy), reason);
        }
        let position = self.read(&view.board);
        let fighter = |id| Fighter::new(position, weights, id);
        let forecast = Forecast {
            position,
            weights,
            fighters: &view.board.ids().map(fighter).collect::<Vec<_>>(),
            stake: position.stake(),
        };
        let actions = forecast.actions().into_iter();
        actions.map(|action| action.map(Order::Act)).collect()
    }

    /// Places the next unit well forward and near the objective. The runner chooses first, and then
    /// those that fight hand to hand, from the slowest.
    fn placing(&self, view: &View, weights: &Weights, rng: &mut Rng) -> Deploy {
        let (position, placed) = (self.read(&view.board), &view.layout().placed);
        let starters = position.starters(view.side());
        let waiting = starters.filter(|&id| placed.iter().all(|&(other, _)| other != id));
        let precedence = |&id: &PieceId| {
            let troop = position.troop(id);
            (
                !position.is_runner(id),
                troop.shooting.is_some(),
                troop.pace,
            )
        };
        let Some(unit) = waiting.min_by_key(precedence) else {
            return Deploy::Ready;
        };

        let shift = (NOISE * (2.0 * rng.fraction() - 1.0)).round() as i16;
        let front = self.army(view.side()).zone.last().map_or(0, |at| at.y);
        let wanted = Point::new(self.focus().x + shift, front);
        let only = Some(view.side().enemy());
        let homing = match self.objective.as_ref().map(|it| it.condition) {
            Some(condition) if condition == (Condition::Occupy { only }) => weights.rearguard,
            _ => 0.5,
        };
        let cost = |at: Point| {
            let objective = self.objective.as_ref();
            let march = objective.map_or(0.0, |objective| objective.inches_from(at));
            let delay =
                f32::from(position.troop(unit).pace) * f32::from(position.is_mired(unit, at));
            homing * march + delay + distance(at, wanted)
        };
        let spots = position.spots(unit, placed).map(|at| (cost(at), at));
        let place = |(_, at)| Deploy::Place {
            unit,
            at,
            facing: None,
        };
        (spots.min_by(|a, b| a.0.total_cmp(&b.0)).map(place))
            .filter(|&deploy| self.check_deployment(view, deploy).is_ok())
            .unwrap_or(Deploy::Ready)
    }
}

impl Forecast<'_> {
    fn actions(self) -> Vec<Idea> {
        let position = self.position;
        match position.board.pending {
            None => self.agenda(),
            Some(Pending::Picks { general, most }) => {
                let units = self.to_order(general).into_iter().take(most.into());
                let pick = Action::Pick(units.map(|(_, id)| id).collect());
                Candidate::only(pick, "no other units would gain more by an extra move")
            }
            Some(Pending::Offer(id)) => {
                let reason = Reason::about("{} is as well off there as anywhere", id);
                vec![
                    Candidate::new(Action::Stay, TRIFLE, reason),
                    self.setting_out(id),
                ]
            }
            Some(Pending::Move(commitment)) => {
                let mover = position.mover(commitment.unit, commitment.die);
                self.endings(commitment.unit, mover)
            }
        }
    }

    /// The best idea of each unit that there is an activation for, and then the other ideas.
    /// Commands come first since a charge would forbid them, and shots last since they end the moves.
    fn agenda(self) -> Vec<Idea> {
        let position = self.position;
        let (mut plans, mut others) = (Vec::new(), Vec::new());
        for id in position.board.roster(position.board.active) {
            let mut ideas = self.volleys(id);
            ideas.extend(position.errand(id).is_ok().then(|| self.setting_out(id)));
            best_first(&mut ideas);

            let mut commands = self.commands(id);
            best_first(&mut commands);
            // One activation pays for both a command and a move.
            let besides = ideas.first().map_or(0.0, |idea| idea.score.max(0.0));
            commands.retain(|idea| idea.score > TRIFLE);
            commands.iter_mut().for_each(|idea| idea.score += besides);

            let mut ideas = commands.into_iter().chain(ideas);
            plans.extend(ideas.next().map(|idea| (id, idea)));
            others.extend(ideas);
        }
        plans.sort_by(|(_, a), (_, b)| b.score.total_cmp(&a.score));

        let mut left = position.board.activations.unwrap_or(u8::MAX);
        let mut agenda = Vec::new();
        for (id, idea) in plans {
            let cost = u8::from(!position.has(id, Deed::Activated));
            if idea.score > TRIFLE && cost <= left {
                left -= cost;
                agenda.push(idea);
            } else {
                others.push(idea);
            }
        }
        agenda.sort_by_key(|idea| match idea.order {
            Action::Rally { .. } | Action::Command { .. } => 0,
            Action::Shoot { .. } | Action::Heal { .. } => 2,
            _ => 1,
        });

        // Whatever comes next is the best order, even if a later one gains more.
        agenda.push(Candidate::new(Action::End, 0.0, Reason::NOTHING_BETTER));
        agenda.extend(others);
        agenda[0].score = TRIFLE + agenda.iter().map(|idea| idea.score).fold(0.0, f32::max);
        agenda
    }

    /// A unit's shots and spells.
    fn volleys(self, id: PieceId) -> Vec<Idea> {
        let position = self.position;
        let shots = position.enemies(id).filter_map(|enemy| {
            let worth = self.weights.volley * self.shot(position.shot(id, enemy).ok()?, enemy);
            let reason = Reason::between("{} gains most by shooting at {}", id, enemy);
            Some(Candidate::new(Action::shoot(id, enemy), worth, reason))
        });
        let cures = position.friends(id).filter_map(|target| {
            position.can_heal(id, target).ok()?;
            let worth = self.relief(target, D3) / 2.0;
            let reason = Reason::about("{} has most need of healing", target);
            Some(Candidate::new(
                Action::Heal { caster: id, target },
                worth,
                reason,
            ))
        });
        shots.chain(cures).collect()
    }

    fn commands(self, general: PieceId) -> Vec<Idea> {
        let position = self.position;
        let rally = |target| {
            let reason = Reason::about("{} has most need of rallying", target);
            Candidate::new(
                Action::Rally { general, target },
                self.relief(target, D3),
                reason,
            )
        };
        let mut ideas: Vec<Idea> = (position.board.on_table(position.side(general)))
            .filter(|&target| position.can_rally(general, target).is_ok())
            .map(rally)
            .collect();
        if position.can_order(general).is_ok() {
            // The chances that a d3 reaches a first, a second and a third unit.
            let gains = self.to_order(general).into_iter().zip([1.0, 0.67, 0.33]);
            let gain: f32 = gains.map(|((gain, _), chance)| gain * chance).sum();
            let reason = Reason::about("units near {} could use an extra move", general);
            ideas.push(Candidate::new(
                Action::Command { general },
                self.weights.orders * gain,
                reason,
            ));
        }
        ideas
    }

    /// The units that would gain by a General's extra move, with those that gain most first.
    fn to_order(self, general: PieceId) -> Vec<(f32, PieceId)> {
        let gains =
            (self.position.pickable(general)).map(|id| (self.gain(id) - self.forgone(id), id));
        let mut gains: Vec<_> = gains.filter(|&(gain, _)| gain > TRIFLE).collect();
        gains.sort_by(|a, b| b.0.total_cmp(&a.0));
        gains
    }

    /// The worth of the shot that a unit gives up by moving.
    fn forgone(self, id: PieceId) -> f32 {
        let worths = self.volleys(id).into_iter().map(|idea| idea.score);
        worths.fold(0.0, f32::max)
    }

    /// BA-79: the die is always rolled first, since it costs nothing to choose after seeing it.
    fn setting_out(self, unit: PieceId) -> Idea {
        let position = self.position;
        let gain = match position.errand(unit) {
            Ok(Errand::Arrival) => ARRIVAL,
            Ok(Errand::Ordered) => self.gain(unit) - self.forgone(unit),
            _ => self.gain(unit),
        };
        let reason = Reason::about(
            "{} has most to gain by moving, and can choose after seeing the die",
            unit,
        );
        Candidate::new(Action::Roll { unit, entry: None }, gain, reason)
    }

    /// What a unit can expect to gain by a move that it has yet to roll for.
    fn gain(self, id: PieceId) -> f32 {
        let (position, mut appraisal) = (self.position, Appraisal::new(self, id));
        let (staying, hopeful) = (
            appraisal.stand(position.stance(id)),
            position.hopeful_mover(id),
        );
        let moving = appraisal.glance(position.mover(id, None)).max(staying);

        let charges = position.enemies(id).filter_map(|enemy| {
            let end = hopeful.charge_end(enemy)?;
            Some(position.chance_to_span(id, end) * (appraisal.charge(enemy, end) - moving))
        });
        moving - staying + charges.fold(0.0, f32::max)
    }

    /// The best ways for a unit to finish a move that it has rolled for.
    fn endings(self, id: PieceId, mover: Mover) -> Vec<Idea> {
        let (position, mut appraisal) = (self.position, Appraisal::new(self, id));
        let moves = appraisal.moves(mover, ENDINGS).into_iter();
        let mut ideas: Vec<Idea> = moves
            .map(|(worth, to)| {
                let action = Action::march(id, Aim::To(to.at), Some(to.facing));
                Candidate::new(action, worth, appraisal.reason(to))
            })
            .collect();

        if position.errand(id) != Ok(Errand::Arrival) {
            ideas.extend(position.enemies(id).filter_map(|enemy| {
                let (worth, end) = appraisal.best_charge(mover, enemy)?;
                let action = Action::march(id, Aim::Charge(enemy, Some(end)), None);
                let reason = Reason::between("{} gains most by a melee with {}", id, enemy);
                Some(Candidate::new(action, worth, reason))
            }));
        }
        ideas
    }
}
