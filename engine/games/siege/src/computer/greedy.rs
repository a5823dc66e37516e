//! What a unit's possible orders are worth, and how a position stands. The greedy player chooses
//! by these estimates, and menus put the best of them first.

use sandtable_core::{Dir, Point, Verdict, paths::Reach};

use crate::rules::{
    ATTACKER, DEFENDER,
    board::{Position, Stage},
    dice::share,
    fortress::Kind,
    movement::ANY_LENGTH,
    order::{Command, Declaration},
    unit::{Activity, Gear, Stance, Unit},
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

    /// The attacker's prospects, from 0 to 1.
    pub fn prospects(self) -> f32 {
        if let Stage::Over(ending) = self.board.stage {
            return match ending.verdict() {
                Verdict::Won(ATTACKER) => 1.0,
                Verdict::Drawn => 0.5,
                _ => 0.0,
            };
        }

        let might = |side| {
            self.board
                .army(side)
                .map(|unit| self.might(unit))
                .sum::<f32>()
        };
        let (attack, defence) = (might(ATTACKER), might(DEFENDER));
        let balance = (attack - 1.6 * defence) / (attack + defence + 1.0);

        let objectives = &self.siege.objectives;
        let grip =
            objectives.iter().map(|&at| self.grip(at)).sum::<f32>() / objectives.len() as f32;
        let spent = f32::from(self.board.round) / f32::from(self.siege.rounds);
        let lead = 2.5 * balance + 4.0 * grip - 0.4 - 2.4 * spent;
        1.0 / (1.0 + (-lead).exp())
    }

    fn might(self, unit: &Unit) -> f32 {
        let troop = self.siege.troop(unit);
        let quality = 0.3 + share(troop.melee) + share(troop.save) + 0.4 * f32::from(troop.bows);
        let heart = if unit.routed { 0.4 } else { 1.0 };
        (f32::from(unit.models) + 5.0) * quality * heart
    }

    /// How near the attacker is to holding an objective, from 0 to 1.
    fn grip(self, objective: Point) -> f32 {
        let (mut nearest, mut all) = (0.0_f32, 0.0);
        for unit in self.board.army(ATTACKER).filter(|unit| !unit.routed) {
            if unit.at == objective {
                return 1.0;
            }
            let wall = match unit.gear.or(self.board.placed_at(unit.at)) {
                _ if self.kind(unit.at).is_within() => 0,
                Some(_) => 2,
                None => 4,
            };
            let nearness = 1.0 / f32::from(self.grid().distance(unit.at, objective) + wall);
            nearest = nearest.max(nearness);
            all += nearness;
        }
        let unguarded = !self.board.holds(objective, DEFENDER);
        let unbarred = self.kind(objective) != Kind::Gate;
        0.25 * nearest
            + 0.4 * all / (all + 1.5)
            + 0.1 * f32::from(unguarded)
            + 0.1 * f32::from(unbarred)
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
