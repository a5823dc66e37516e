//! The orders worth considering: which unit acts next, what it does, and whom it shoots.

mod deployment;

use sandtable_core::{PieceId, Point, Rng};
use sandtable_opponent::{Candidate, Reason};

use crate::{
    computer::features::{forecast::Forecast, posts::Posts},
    rules::{
        ATTACKER,
        board::Stage,
        fortress::Kind,
        missiles::Missile,
        order::{Command, Declaration, Order},
        unit::{Activity, Stance, Unit},
        view::{Secrets, View},
    },
};

/// A gain that is not worth an order.
const TRIFLE: f32 = 0.05;
/// How much better a preferred target must be than the usual one.
const PREFERENCE: f32 = 1.15;

impl Forecast<'_> {
    pub fn candidates(self, view: &View, rng: &mut Rng) -> Vec<Candidate<Order>> {
        match (view.board.stage, view.secrets(self.side)) {
            (Stage::Planning { .. }, _) => self.picks(rng),
            (Stage::Deploying(_), _) => vec![self.arrangement(rng)],
            (_, Some(known)) => self.orders(known),
            (_, None) => Candidate::only(Order::End, Reason::NOTHING_BETTER),
        }
    }

    /// The orders of the unit that should act next.
    fn orders(self, known: &Secrets) -> Vec<Candidate<Order>> {
        let (board, approaches) = (self.position.board, self.approaches());
        let plans = board.awaiting(self.side).filter_map(|unit| {
            let posts = Posts::new(self, &approaches, unit);
            let (gain, commands) = posts.commands(unit);
            let urgency = gain - self.weights.precedence * posts.steps_from(unit.at);
            (gain > TRIFLE).then_some((urgency, commands))
        });
        let commands = plans.max_by(|a, b| a.0.total_cmp(&b.0));
        let commands = commands.map_or(Vec::new(), |(_, commands)| commands);

        // Targets are chosen once all else is settled, and before the order that ends the turn.
        let is_last = commands.is_empty() || board.awaiting(self.side).count() == 1;
        if is_last && let Some(order) = self.retarget(known, commands.first().map(|it| &it.order)) {
            return Candidate::only(order, "it is the target that would suffer most");
        }
        if commands.is_empty() {
            return Candidate::only(Order::End, Reason::NOTHING_BETTER);
        }
        commands
            .into_iter()
            .map(|it| it.map(Order::Command))
            .collect()
    }

    /// The first change of preferred target that is called for, if any.
    fn retarget(self, known: &Secrets, last: Option<&Command>) -> Option<Order> {
        let position = self.position;
        position.board.army(self.side).find_map(|unit| {
            let ordered = last.filter(|command| command.unit == unit.id);
            let shooter = ordered.map_or(*unit, |command| position.after(command));
            let shooter = match shooter.turn {
                Activity::Moved => shooter,
                _ => shooter.rested(),
            };

            let (usual, _, attack) = position.aim(&shooter, None)?;
            let (worth, best) = self.best_volley(&shooter)?;
            let is_better = best.id != usual.id && worth > PREFERENCE * self.volley(attack, &usual);
            let target = is_better.then_some(best.id);
            (target != known.target_of(unit.id)).then_some(Order::Target {
                unit: unit.id,
                target,
            })
        })
    }
}

impl Unit {
    /// The unit as it will be in the next turn.
    fn rested(self) -> Unit {
        Unit {
            turn: Activity::Fresh,
            ..self
        }
    }
}

impl Posts<'_> {
    /// What a unit gains by its best order, and the best for each cell, from the best down.
    fn commands(&self, unit: &Unit) -> (f32, Vec<Candidate<Command>>) {
        let position = self.forecast.position;
        let (mut holding, mut ranked) = (0.0, Vec::new());
        let (id, here, exposed) = (PieceId(unit.id.0), self.place(unit), self.missiles(unit));
        for at in position.destinations(unit) {
            let go = Command {
                to: Some(at).filter(|&at| at != unit.at),
                ..Command::hold(unit.id)
            };
            let arrived = position.after(&go);
            let place = self.place(&arrived);
            let other = (position.footing(&arrived).is_battlemented()).then(|| Command {
                stance: Some(arrived.stance.other()),
                ..go
            });

            let mut options = Vec::new();
            for command in std::iter::once(go).chain(other) {
                let unit = position.after(&command);
                let missiles = self.missiles(&unit);
                let standing = place + missiles;
                let volley = self.forecast.best_volley(&unit).map_or(0.0, |it| it.0);
                let idle = standing + volley - self.loitering(&unit);
                if command.is_hold() {
                    holding = idle;
                }
                let post = match position.siege.objectives.contains(&at) {
                    true => "it puts {} on an objective",
                    false => "it places {} better in the fight for the objective",
                };
                let gains = [
                    (place - here, post),
                    (
                        missiles - exposed,
                        "{} fares better in the exchange of missiles there",
                    ),
                    (volley, "it gives {} a target"),
                ];
                options.push(Candidate::new(command, idle, Reason::strongest(&gains, id)));
                options.extend(position.declarations(unit).filter_map(|declaration| {
                    let (worth, declaration) = self.deed(&unit, declaration)?;
                    let declare = Some(declaration);
                    let words = match declaration {
                        Declaration::Assault { .. } => "an assault there is worth its risk to {}",
                        Declaration::Batter { .. } => "{} can batter a way in",
                    };
                    Some(Candidate::new(
                        Command { declare, ..command },
                        standing + worth,
                        Reason::about(words, id),
                    ))
                }));
            }
            ranked.extend(
                options
                    .into_iter()
                    .max_by(|a, b| a.score.total_cmp(&b.score)),
            );
        }
        ranked.sort_by(|a, b| b.score.total_cmp(&a.score));
        (ranked[0].score - holding, ranked)
    }

    /// The worth of a cell, less the assaults that it invites.
    fn place(&self, unit: &Unit) -> f32 {
        let forecast = self.forecast;
        if forecast.position.siege.objectives.contains(&unit.at) {
            return self.worth(unit) - self.relief(unit);
        }
        let harm = |enemy: Unit| forecast.exchange(&enemy, unit).max(0.0);
        self.worth(unit) - forecast.weights.exposure * self.assailants(unit).map(harm).sum::<f32>()
    }

    /// What an objective would be worth in the hands of a sturdier friend who could take it over.
    fn relief(&self, keeper: &Unit) -> f32 {
        let (forecast, position) = (self.forecast, self.forecast.position);
        let could = |friend: &&Unit| {
            forecast.sturdiness(friend)
                > forecast.sturdiness(keeper) + forecast.weights.relief.max(0.0)
                && !position.siege.objectives.contains(&friend.at)
                && position.reach(friend).cost(keeper.at).is_some()
        };
        let friend = position.board.awaiting(keeper.side).find(could);
        friend.map_or(0.0, |friend| {
            self.worth(&position.at_rest(friend, keeper.at))
        })
    }

    /// The missiles that a unit will suffer, and those that it can loose in the enemy's turn.
    fn missiles(&self, unit: &Unit) -> f32 {
        let (forecast, weights) = (self.forecast, self.forecast.weights);
        let danger = |enemy: &Unit| {
            let risen = Unit {
                stance: Stance::Up,
                ..*enemy
            };
            let (missile, attack) = forecast.position.missile(&risen, unit)?;
            let weight = match missile {
                Missile::Bombardment => forecast.by_side(weights.rocks, weights.stones),
                Missile::Bows { .. } => weights.arrows,
            };
            // An enemy in Full Cover can attack only once it has stood up, in its own turn.
            let phases = if enemy.stance == Stance::Up { 2.0 } else { 1.0 };
            Some(phases * weight * forecast.volley(attack, unit))
        };
        let enemies = forecast.position.board.army(unit.side.enemy());
        let danger: f32 = enemies.filter_map(danger).sum();

        let later = forecast.best_volley(&unit.rested());
        let later = later.map_or(0.0, |(worth, _)| worth);
        weights.overwatch * later.max(self.ambush(unit)) - danger
    }

    /// The worth of bombarding whoever may come beneath a unit in the enemy's turn.
    fn ambush(&self, unit: &Unit) -> f32 {
        let (forecast, position) = (self.forecast, self.forecast.position);
        let volleys = self.visitors(unit).filter_map(|enemy| {
            let (_, attack) = position.missile(&unit.rested(), &enemy)?;
            Some(forecast.volley(attack, &enemy))
        });
        0.7 * volleys.fold(0.0, f32::max)
    }

    /// An attacker that only waits at the foot of the wall is in the way of those with gear.
    fn loitering(&self, unit: &Unit) -> f32 {
        let position = self.forecast.position;
        let loiters = unit.side == ATTACKER
            && position.kind(unit.at) == Kind::Field
            && (position.grid().neighbours(unit.at)).any(|at| position.kind(at).is_within());
        self.forecast.weights.loitering * f32::from(loiters)
    }

    /// The worth of a declaration, and the same with the better choice of advancing or not.
    fn deed(&self, unit: &Unit, declaration: Declaration) -> Option<(f32, Declaration)> {
        let (position, weights) = (self.forecast.position, self.forecast.weights);
        match declaration {
            Declaration::Assault { at, .. } => self.assault(unit, at),
            Declaration::Batter { at } if position.kind(at) == Kind::Gate => {
                Some((weights.ram, declaration))
            }
            // The nearer a wall is to falling, the better.
            Declaration::Batter { at } => {
                let worth = 4.0 * weights.sapping / f32::from(position.strength(at));
                Some((worth, declaration))
            }
        }
    }

    fn assault(&self, unit: &Unit, at: Point) -> Option<(f32, Declaration)> {
        let (forecast, position) = (self.forecast, self.forecast.position);
        let is_taken = position.board.declared.iter().any(|(_, it)| it.at() == at);
        let zeal = match unit.side {
            ATTACKER => forecast.weights.ardour,
            _ => forecast.weights.sortie,
        };
        let (worth, clears) = match position.board.unit_at(at) {
            Some(other) if other.side == unit.side => return None,
            Some(target) if !target.routed => forecast.assault(unit, target),
            _ if is_taken => return None,
            Some(target) => (forecast.overrun(target), 1.0),
            None => (0.0, 1.0),
        };

        let gain = self.worth(&position.at_rest(unit, at)) - self.worth(unit);
        let advance = gain > 0.0 && !position.siege.objectives.contains(&unit.at);
        let worth = zeal + worth + clears * gain * f32::from(advance);
        Some((worth, Declaration::Assault { at, advance }))
    }
}
