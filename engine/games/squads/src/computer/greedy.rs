//! The yardstick: a greedy player, with rough values of orders.

use sandtable_core::{PieceId, Point, Rng};

use crate::{
    Squads,
    computer::features::forecast::margin_chance,
    file::WeaponKind,
    rules::{
        area::{inches, within},
        board::{Board, Phase},
        duel::Fighter,
        order::{Action, Manoeuvre, Order, Pace},
        placement::JUMP,
        troops::Weapon,
        victory::OBJECTIVE_RANGE,
    },
};

/// What an enemy unit's guns and claws are worth, beyond the points for destroying it.
const MENACE: f32 = 4.0;
/// How much of an enemy's best charge is feared.
const CAUTION: f32 = 0.3;

/// The chance that a die reaches a score.
pub fn chance(need: u8) -> f32 {
    f32::from(7 - need.clamp(1, 7)) / 6.0
}

impl Squads {
    /// The next unit's order of the highest value. There is none once all have deployed.
    pub(crate) fn greedy_order(&self, board: &Board, rng: &mut Rng) -> Option<Order> {
        // Passengers wait for their transport, unless they can charge out of it.
        let can_charge = |unit| {
            let mut enemies = self.fielded(board, board.active.enemy());
            enemies.any(|target| {
                self.may_move(
                    board,
                    unit,
                    Manoeuvre::Charge {
                        target,
                        on_foot: true,
                    },
                )
                .is_ok()
            })
        };
        let units = self
            .awaited(board)
            .filter(|&unit| board.phase != Phase::Deployment || board[unit].anchor.is_none());
        let unit = units.min_by_key(|&unit| match board[unit].aboard {
            true if can_charge(unit) => 0,
            false => 1,
            true => 2,
        })?;

        let noise = match board.phase {
            Phase::Deployment => 0.6,
            _ => 0.05,
        };
        let intents = self.intents(board, unit).into_iter();
        let valued =
            intents.map(|(order, _)| (self.value(board, order) + noise * rng.fraction(), order));
        let (_, best) = valued.min_by(|a, b| b.0.total_cmp(&a.0))?;
        Some(best)
    }

    fn value(&self, board: &Board, order: Order) -> f32 {
        match order {
            Order::Deploy(unit, at) => {
                let others = self
                    .fielded(board, board.active)
                    .filter(|&other| other != unit);
                let crowd = others.filter(|&other| {
                    board[other]
                        .anchor
                        .is_some_and(|anchor| within(anchor, at, 1))
                });
                self.ground(board, unit, at) - 0.3 * crowd.count() as f32
            }
            Order::Move(unit, manoeuvre) => self.move_value(board, unit, manoeuvre),
            Order::Act(unit, Action::Fire(class)) => {
                self.target(board, unit, class).map_or(0.0, |target| {
                    0.1 + self.firepower(board, unit, target.from, target.unit, false)
                })
            }
            Order::Act(unit, Action::Lob(aim)) => {
                let Some((_, weapon)) = self.lobber(board, unit) else {
                    return 0.0;
                };
                let harm = |figure| {
                    let sign = if self.unit_of(figure).side == board.active {
                        -1.0
                    } else {
                        1.0
                    };
                    sign * self.hit_value(board, weapon, self[figure].unit)
                };
                let lands = if weapon.kind == WeaponKind::Comlink {
                    0.2
                } else {
                    0.4
                };
                0.1 + lands * self.under(board, aim).map(harm).sum::<f32>()
            }
            Order::Act(_, Action::Smoke(_)) => -0.03,
            _ => 0.0,
        }
    }

    fn move_value(&self, board: &Board, unit: PieceId, manoeuvre: Manoeuvre) -> f32 {
        let here = self.lead(board, unit);
        let fire = |from: Point, has_moved: bool| {
            let enemies = self.fielded(board, board.active.enemy());
            let free = enemies.filter(|&enemy| !self.is_engaged(board, enemy));
            free.map(|enemy| self.firepower(board, unit, from, enemy, has_moved))
                .fold(0.0, f32::max)
        };
        let ground = |at: Point| self.ground(board, unit, at) - self.peril(board, unit, at);
        match manoeuvre {
            Manoeuvre::Hold if board[unit].aboard => self.ground(board, unit, here) - 0.2,
            Manoeuvre::Hold => {
                let lob = if self.lobber(board, unit).is_some() {
                    0.15
                } else {
                    0.0
                };
                ground(here) + fire(here, false).max(lob)
            }
            Manoeuvre::Overwatch(_) => ground(here) + 0.1,
            Manoeuvre::Go(Pace::Run, to) => ground(to),
            Manoeuvre::Go(pace, to) => ground(to) + fire(to, pace != Pace::Drive),
            Manoeuvre::Charge { target, .. } => {
                let at = self.lead(board, target);
                self.ground(board, unit, at) + self.charge_value(board, unit, target)
            }
            Manoeuvre::Press => 1.0,
            Manoeuvre::Withdraw => 0.0,
        }
    }

    /// What a point is worth to a unit: nearness to an objective that needs holding, and cover.
    fn ground(&self, board: &Board, unit: PieceId, at: Point) -> f32 {
        let side = self[unit].side;
        let lateness = f32::from(board.round) / f32::from(self.rounds);
        // How far it can still walk in the turns that are left.
        let slack = f32::from(self.rounds - board.round) * f32::from(self[unit].kind.movement);
        let pull = |&objective: &Point| {
            let friends = self[side].units.iter().filter(|&&friend| friend != unit);
            let holders = friends
                .filter(|&&friend| self.claims(board, friend, objective))
                .count();
            let gap = (inches(at, objective) - f32::from(OBJECTIVE_RANGE)).max(0.0);
            let claim = if gap == 0.0 && !self[unit].is_vehicle() {
                lateness.powi(4)
            } else {
                0.0
            };
            let behind = (gap - slack).max(0.0);
            let worth = 0.8 * claim / (1 + 2 * holders) as f32 - 0.005 * gap - 0.04 * behind;
            f32::from(self.scoring.objective) * worth - 0.15 * holders as f32
        };
        let chase = || {
            let enemy = self.nearest_enemy(board, unit, at);
            enemy.map_or(0.0, |enemy| -0.05 * inches(at, self.lead(board, enemy)))
        };
        let cover = if self.terrain.cover.has(at) {
            0.12
        } else {
            0.0
        };
        cover
            + self
                .terrain
                .objectives
                .iter()
                .map(pull)
                .reduce(f32::max)
                .unwrap_or_else(chase)
    }

    /// What the worst charge that could reach a point next turn would cost, discounted since the
    /// enemy has other things to do.
    fn peril(&self, board: &Board, unit: PieceId, at: Point) -> f32 {
        if self[unit].is_vehicle() || board[unit].aboard {
            return 0.0;
        }
        let could_charge = |&enemy: &PieceId| {
            let reach = self[enemy]
                .packs
                .map_or(2 * self[enemy].kind.movement, |_| JUMP);
            !self[enemy].is_vehicle()
                && !board[enemy].broken
                && within(self.lead(board, enemy), at, reach + 1)
        };
        let chargers = self
            .fielded(board, self[unit].side.enemy())
            .filter(could_charge);
        CAUTION
            * chargers
                .map(|enemy| self.charge_value(board, enemy, unit))
                .fold(0.0, f32::max)
    }

    /// What one Wound of a unit is worth.
    fn wound_value(&self, board: &Board, unit: PieceId) -> f32 {
        let wounds = self[unit].figures.len() as f32 * f32::from(self[unit].kind.wounds);
        (f32::from(self.bounty(board, unit)) + MENACE) / wounds
    }

    /// The chance that a hit takes a Wound, or roughly that it puts a vehicle out of action.
    pub(crate) fn wound_chance(&self, weapon: &Weapon, target: PieceId) -> f32 {
        let kind = &self[target].kind;
        match kind.chassis {
            Some(chassis) => 0.4 * chance(chassis.armour.saturating_sub(weapon.strength)),
            None => kind.wound_chance(weapon.strength, weapon.pierce),
        }
    }

    fn hit_value(&self, board: &Board, weapon: &Weapon, target: PieceId) -> f32 {
        self.wound_chance(weapon, target) * self.wound_value(board, target)
    }

    /// What a unit's fire would be worth if all its figures stood on one point.
    fn firepower(
        &self,
        board: &Board,
        unit: PieceId,
        from: Point,
        target: PieceId,
        has_moved: bool,
    ) -> f32 {
        let Some(mark) = self.nearest_seen(board, from, u8::MAX, target) else {
            return 0.0;
        };
        let at = board[mark].at;
        let hits = chance(self[unit].kind.shoot + u8::from(self.terrain.cover.has(at)));
        let bunched = (self.living(board, target).count() as f32).min(2.0);
        let weapons = self
            .living(board, unit)
            .filter_map(|figure| self.bearing_on(board, figure, target));
        let worth = |weapon: &Weapon| {
            let hits = match weapon.kind {
                WeaponKind::Sustained => 3.0 * hits,
                WeaponKind::Flame => bunched,
                WeaponKind::Blast => bunched * hits,
                _ => hits,
            };
            hits * self.hit_value(board, weapon, target)
        };
        weapons
            .filter(|weapon| within(from, at, weapon.range) && !(weapon.heavy && has_moved))
            .map(worth)
            .sum()
    }

    /// The harm that a round of duels would do, less the harm that it would bring.
    fn charge_value(&self, board: &Board, unit: PieceId, target: PieceId) -> f32 {
        let charger = Fighter {
            charged: true,
            ..Fighter::plain(self[unit].first())
        };
        let defender = Fighter::plain(self[target].first());
        let edge = self.edge(charger, defender);
        let harm = |winner: PieceId, loser: PieceId, edge: i8| {
            let (victor, victim) = (&self[winner].kind, &self[loser].kind);
            let wounds = victim.wound_chance(victor.might, victor.pierce());
            let given = |luck: i8| {
                let hits = f32::from((luck + edge).max(0));
                margin_chance(luck) * (hits * wounds).min(victim.wounds.into())
            };
            (-5..=5).map(given).sum::<f32>() * self.wound_value(board, loser)
        };
        let [ours, theirs] = [unit, target].map(|unit| self.living(board, unit).count() as f32);
        ours.min(2.0 * theirs) * harm(unit, target, edge)
            - ours.max(theirs.min(3.0)) * harm(target, unit, -edge)
    }
}
