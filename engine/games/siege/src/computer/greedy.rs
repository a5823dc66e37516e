//! What a unit's possible orders are worth. The greedy player chooses
//! by these estimates, and menus put the best of them first.

use sandtable_core::{Chance, Dir, Point, Rng, Side, paths::Reach};

use super::random::any_of;
use crate::{
    Siege,
    rules::{
        ATTACKER, DEFENDER,
        board::{Position, Stage},
        fortress::Kind,
        movement::ANY_LENGTH,
        order::{Command, Declaration, Order},
        unit::{Activity, Gear, Stance, Unit},
        view::View,
    },
};

/// The cost of a route that takes one turn at full pace.
const TURN: u16 = 6;
/// The cost of one step at full pace.
pub const STEP: u16 = TURN / 3;

/// The steps from a cell to the nearest objective of some routes.
pub fn remoteness(routes: &Reach, at: Point) -> f32 {
    f32::from(routes.cost(at).unwrap_or(20 * TURN)) / f32::from(STEP)
}

/// One unit's view of the board. Worths are in steps gained, or about a model slain.
struct Appraisal<'a> {
    position: Position<'a>,
    /// How far each cell is from an objective that no friend holds.
    routes: Reach,
}

impl Position<'_> {
    /// Every order for a unit, but for the choice of advancing and a declarer's stance, best first.
    pub fn ranked(self, unit: &Unit, discard: bool) -> Vec<(f32, Command)> {
        let unit = unit.lightened(discard);
        let appraisal = Appraisal {
            position: self,
            routes: self.routes(&unit, |_, _| 0),
        };

        let mut ranked = Vec::new();
        for at in self.destinations(&unit) {
            let go = Command {
                discard,
                to: Some(at).filter(|&at| at != unit.at),
                ..Command::hold(unit.id)
            };
            let arrived = self.after(&go);
            let other = self.footing(&arrived).is_battlemented().then(|| Command {
                stance: Some(arrived.stance.other()),
                ..go
            });
            let declarations = self.declarations(arrived).map(|declaration| Command {
                declare: Some(declaration),
                ..go
            });
            let commands = std::iter::once(go).chain(other).chain(declarations);
            ranked.extend(commands.map(|command| (appraisal.worth(&command), command)));
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
    }

    /// A command whose assault, if any, advances only when that is wise.
    pub fn with_prudent_advance(self, mut command: Command) -> Command {
        let unit = self.after(&command);
        if let Some(Declaration::Assault { at, advance }) = &mut command.declare {
            let objectives = &self.siege.objectives;
            *advance = !objectives.contains(&unit.at) && (*advance || objectives.contains(at));
        }
        command
    }

    /// How far each cell is from an objective that no friend holds, with a `delay` for each step.
    pub fn routes(self, unit: &Unit, delay: impl Fn(Point, Point) -> u16) -> Reach {
        let is_wanted = |at: &Point| {
            let keeper = self.board.unit_at(*at);
            keeper
                .is_none_or(|other| other.id == unit.id || other.side != unit.side || other.routed)
        };
        let mut goals = self.siege.objectives.clone();
        if goals.iter().any(is_wanted) {
            goals.retain(is_wanted);
        }
        let backward =
            |to, from| Some(self.effort(unit, from, to)?.saturating_add(delay(from, to)));
        Reach::explore(self.grid(), goals, &Dir::SQUARE, ANY_LENGTH, backward)
    }

    /// What it costs a unit to get from one cell into the next, by force if need be.
    fn effort(self, unit: &Unit, from: Point, to: Point) -> Option<u16> {
        let kind = self.kind(from);
        let fight = u16::from(self.board.holds(to, unit.side.enemy())) * TURN / 2;
        if self.allows_step(unit.side, kind, to) {
            let pace = if kind.is_within() { 3 } else { unit.pace() };
            return Some(TURN / pace + fight);
        }
        if unit.side == DEFENDER || kind.is_within() {
            return None;
        }

        let climber = Unit { at: from, ..*unit };
        Some(
            match (self.climbing_gear(&climber, to), self.strength(to)) {
                (Some(Gear::SiegeTower), _) => TURN / 3 + fight,
                (Some(_), _) => TURN + 2 * fight,
                (None, strength @ 1..) if unit.gear == Some(Gear::Ram) => {
                    u16::from(strength) * TURN / 2
                }
                // It must wait for someone else to make a way in.
                (None, _) => 5 * TURN,
            },
        )
    }
}

impl Appraisal<'_> {
    fn worth(&self, command: &Command) -> f32 {
        let mut unit = self.position.after(command);
        let deed = match command.declare {
            Some(Declaration::Batter { at }) => 2.0 + 0.3 * self.gain(&unit, at),
            Some(Declaration::Assault { at, .. }) => self.assault(&unit, at),
            None => self.missiles(&unit),
        };
        unit.turn = Activity::Fresh;
        let stillness = if command.is_hold() { 0.05 } else { 0.0 };
        self.post(&unit, command.declare.is_some()) + deed - 0.3 * self.danger(&unit) + stillness
    }

    /// The steps from a cell to the nearest objective worth going to.
    fn remoteness(&self, at: Point) -> f32 {
        remoteness(&self.routes, at)
    }

    fn gain(&self, unit: &Unit, to: Point) -> f32 {
        self.remoteness(unit.at) - self.remoteness(to)
    }

    /// What it is worth to stand in a cell.
    fn post(&self, unit: &Unit, declares: bool) -> f32 {
        let position = self.position;
        let footing = position.footing(unit);
        if position.siege.objectives.contains(&unit.at) {
            return 6.0;
        }
        let mut beside = position.grid().neighbours(unit.at);

        if unit.side == ATTACKER {
            // A unit that only waits at the foot of the wall is in the way of those with gear.
            let loiters = !declares
                && unit.gear.is_none()
                && footing == Kind::Field
                && beside.any(|at| position.kind(at).is_high());
            return -self.remoteness(unit.at) - 2.5 * f32::from(loiters);
        }

        let guards_a_way_in = footing.is_within() && beside.any(|at| self.is_way_in(at, footing));
        let objectives = position.siege.objectives.iter();
        let all_guarded = objectives
            .clone()
            .all(|&at| position.board.holds(at, DEFENDER));
        let pull = if all_guarded { 0.3 } else { 1.0 };
        2.5 * f32::from(guards_a_way_in)
            - 4.0 * f32::from(!footing.is_within())
            - pull * self.remoteness(unit.at)
    }

    /// Whether an attacker could soon come by this field cell into a cell of that kind beside it.
    fn is_way_in(&self, outside: Point, into: Kind) -> bool {
        let position = self.position;
        let could_come = |enemy: &Unit| {
            let gear = [enemy.gear, position.board.placed_at(outside)];
            let climbs = into.is_wall() && gear.into_iter().flatten().any(Gear::climbs);
            let near = position.grid().distance(enemy.at, outside) <= enemy.pace() as i16;
            !enemy.routed && near && (climbs || !into.is_high())
        };
        position.kind(outside) == Kind::Field && position.board.army(ATTACKER).any(could_come)
    }

    fn assault(&self, unit: &Unit, at: Point) -> f32 {
        let position = self.position;
        let prize = match (position.siege.objectives.contains(&at), unit.side) {
            (true, _) => 6.0,
            (false, ATTACKER) => self.gain(unit, at).max(0.0),
            (false, _) => 0.0,
        };
        match position
            .board
            .unit_at(at)
            .filter(|other| other.side != unit.side)
        {
            None => prize + self.gain(unit, at).min(0.0) - 0.1,
            Some(target) if target.routed => prize + 4.0,
            Some(target) => {
                let [dealt, taken] = position
                    .melee(unit, target)
                    .attacks
                    .map(|attack| attack.harm());
                let eagerness = if unit.side == ATTACKER { 1.0 } else { 0.0 };
                eagerness + 1.5 * (dealt - taken) + 0.4 * prize
            }
        }
    }

    fn missiles(&self, unit: &Unit) -> f32 {
        let aim = self.position.aim(unit, None);
        // A unit that is up can also attack whoever comes near in the enemy's turn.
        let readiness = if unit.stance == Stance::Up { 0.4 } else { 0.0 };
        readiness + aim.map_or(0.0, |(_, _, attack)| 1.3 * attack.harm())
    }

    /// The models that a unit would lose if every enemy that could aimed at it.
    fn danger(&self, unit: &Unit) -> f32 {
        let enemies = self.position.board.army(unit.side.enemy());
        let attacks = enemies.filter_map(|enemy| self.position.missile(enemy, unit));
        attacks.map(|(_, attack)| attack.harm()).sum()
    }
}

pub fn greedy(siege: &Siege, view: &View, rng: &mut Rng) -> Order {
    let (position, side) = (siege.position(&view.board), view.side().unwrap_or(ATTACKER));
    match view.board.stage {
        Stage::Planning { .. } => Order::Ready,
        Stage::Deploying(_) => position.sensible_arrangement(side, rng),
        _ => {
            let mut best = position.prospective(side).map(|commands| commands[0]);
            best.find(|command| !command.is_hold())
                .map_or(Order::End, Order::Command)
        }
    }
}

impl Position<'_> {
    /// The orders of each unit that awaits one, best first. Units in front are taken first, so that
    /// they make room for those behind.
    fn prospective(self, side: Side) -> impl Iterator<Item = Vec<Command>> {
        let mut units: Vec<Unit> = self.board.awaiting(side).copied().collect();
        units.sort_by_key(|unit| {
            let steps = self
                .siege
                .objectives
                .iter()
                .map(|&at| self.grid().distance(unit.at, at));
            (
                self.kind(unit.at) == Kind::Field,
                unit.gear.is_none(),
                steps.min(),
            )
        });
        units.into_iter().map(move |unit| {
            let mut ranked = self.ranked(&unit, false);
            if unit.gear.is_some() {
                // Gear is thrown away only for a clear gain.
                let lighter = self.ranked(&unit, true).into_iter().take(1);
                ranked.extend(lighter.map(|(worth, command)| (worth - 1.5, command)));
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            }
            let commands = ranked.into_iter().map(|(_, command)| command);
            commands
                .map(|command| self.with_prudent_advance(command))
                .collect()
        })
    }

    /// Defenders stand up. Then a few units change places or shift along, for variety.
    fn sensible_arrangement(self, side: Side, rng: &mut Rng) -> Order {
        if !self.could_take(side, Stance::Up).is_empty() {
            return Order::All(Stance::Up);
        }
        let is_free = |unit: &&Unit| !self.siege.objectives.contains(&unit.at);
        let free = self.board.army(side).filter(is_free);
        let Some(unit) = any_of(free, rng).filter(|_| rng.below(4) > 0) else {
            return Order::Ready;
        };

        let mut cells = self.placings(unit);
        cells.retain(|at| {
            let is_near = at.y == unit.at.y && (at.x - unit.at.x).abs() <= 2;
            let keeps_post = side == ATTACKER || self.board.holds(*at, side);
            is_near && keeps_post && !self.siege.objectives.contains(at)
        });
        rng.pick(&cells)
            .map_or(Order::Ready, |&to| Order::Place { unit: unit.id, to })
    }
}
