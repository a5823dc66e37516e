//! The yardstick, which weighs orders by their immediate expected result or the ground that they gain.

use sandtable_core::{PieceId, Point, Rng};

use crate::rules::{
    board::Spot,
    flight::Manoeuvre,
    options::Staff,
    order::{Act, Action, Barrage, Deed, Order, Target},
    state::Flag,
    troops::{Kind, Spell},
};

/// An order must be worth more than this to be given.
const WORTHWHILE: f32 = 0.03;

type Weighed = Vec<(f32, Order)>;

impl Staff<'_> {
    /// How good a place an area is for a unit.
    pub fn ground_value(self, id: PieceId, area: Point) -> f32 {
        let (rules, board, profile) = (self.rules, self.board, &self.rules[id]);
        let gap = f32::from(rules.distance(area, self.front(area)));
        if profile.kind.is_flier() {
            return -0.04 * (gap - 3.0).abs();
        }
        if profile.kind.is_character() {
            let is_host = |&(other, _): &(PieceId, Point)| {
                rules[other].kind.is_troops()
                    && rules[other].pace > 0
                    && rules[other].sp > 1
                    && !rules[other].kind.is_creature()
            };
            let apart = board
                .grounded(self.side)
                .filter(is_host)
                .map(|(_, at)| rules.distance(at, area))
                .min()
                .unwrap_or(0);
            return 0.2 * f32::from(apart == 0) - 0.08 * f32::from(apart) - 0.02 * gap;
        }

        let shelter = 0.05 * f32::from(board.terrain(area).is_cover())
            - 0.5 * f32::from(board.is_misty(area))
            - f32::from(board.is_burning(area));
        let is_wanted = |objective: Point| {
            board.holder(objective) != Some(self.side) || board.occupant(objective) == Some(id)
        };
        let objectives = rules.objectives.iter().zip(&rules.approaches);
        let open = objectives
            .clone()
            .filter(|&(&objective, _)| is_wanted(objective))
            .map(|(_, approach)| approach[area])
            .min();
        shelter
            + match open.filter(|_| !profile.kind.is_artillery()) {
                Some(0) => 0.5,
                Some(steps) => -0.12 * f32::from(steps),
                // A defender whose objectives are held keeps near them, and behind his walls.
                None if rules.attacker == Some(self.side.enemy()) => {
                    let steps = objectives
                        .map(|(_, approach)| approach[area])
                        .min()
                        .unwrap_or(0);
                    0.1 * f32::from(board.terrain(area).is_fortification())
                        - 0.1 * f32::from(steps.max(3))
                }
                None => -0.07 * (gap - f32::from(profile.range.saturating_sub(1).max(1))).abs(),
            }
    }

    /// The chance that a Mage's next energy roll is good.
    pub(super) fn energy(self, mage: PieceId, thrown: u8) -> f32 {
        f32::from(self.view.field[mage].sp.saturating_sub(thrown + 1).min(6)) / 6.0
    }

    fn prize(self, target: PieceId) -> f32 {
        let unit = &self.view.field[target];
        let holds = unit
            .ground()
            .is_some_and(|area| self.rules.objectives.contains(&area));
        let is_sure = unit.is(Flag::Petrified) || self.rules[target].kind.is_flier();
        1.0 + 0.5 * f32::from(holds) + 0.3 * f32::from(is_sure)
            - 0.6 * f32::from(self.rules[target].kind == Kind::Spies)
    }

    /// What a worked-out act is expected to gain.
    pub fn deed_value(self, action: &Action) -> f32 {
        let (id, board) = (action.activation.unit, self.board);
        let flown = action
            .activation
            .flight
            .and_then(|flight| board.fly(id, flight, &action.flight));
        let start = self.view.field[id].ground();
        let gain = |to: Point| {
            start.map_or(0.0, |from| {
                self.ground_value(id, to) - self.ground_value(id, from)
            })
        };
        let end = action
            .march
            .as_ref()
            .and_then(|march| march.path.last().copied());
        let exchange = |target: PieceId, swoop: bool| {
            let from = flown
                .map(|flight| Spot {
                    at: flight.at,
                    airborne: flight.is_airborne(),
                })
                .or(end.or(start).map(Spot::ground));
            let [ours, theirs] = from
                .map(|from| board.melee_modifiers(id, from, target, swoop))
                .unwrap_or_default();
            0.1 + ours.chance() * self.prize(target)
                - 0.8 * theirs.chance() * f32::from(board.fights_back(target))
        };

        end.map_or(0.0, gain)
            + match action.deed {
                Some(Deed::Shoot(target, modifiers)) => modifiers.chance() * self.prize(target),
                // A flier that lands to fight can be set upon by everyone.
                Some(Deed::Melee(target)) => {
                    exchange(target, false)
                        - 0.25 * f32::from(action.flight.contains(&Manoeuvre::Land))
                }
                Some(Deed::Swoop(target)) => exchange(target, true),
                Some(Deed::Breathe(target)) => 0.15 + self.prize(target) / 3.0,
                Some(Deed::Terrify(target)) => 0.4 * self.prize(target),
                Some(Deed::Advance(area)) => gain(area) + 0.05,
                Some(Deed::Recover) => {
                    0.3 + 0.5
                        * f32::from(start.is_some_and(|area| self.rules.objectives.contains(&area)))
                }
                Some(Deed::Fireball {
                    mage,
                    target,
                    modifiers,
                }) => {
                    let energy = self.energy(mage, self.view.field[mage].tries);
                    2.0 * energy * modifiers.chance() * self.prize(target) - 1.5 * (1.0 - energy)
                }
                _ => 0.0,
            }
    }

    /// A unit's deeds, its best move, and a flier's errands.
    fn weigh_unit(self, id: PieceId) -> Weighed {
        let mut orders: Weighed = self
            .deeds(id)
            .into_iter()
            .map(|(order, action)| (self.deed_value(&action), order))
            .collect();
        let mut consider = |value: f32, act: Act| {
            self.work_out(id, act)
                .map(|(act, _)| orders.push((value, Order::Act(id, act))))
                .is_some()
        };
        let (unit, kind) = (&self.view.field[id], self.rules[id].kind);

        if self.view.bearers.has(id) {
            consider(0.2, Act::Report);
        } else if self.board.may_search(id) && self.acting() != Some(id) {
            self.unknowns()
                .any(|area| consider(0.15, Act::Search(area)));
        }
        if let Some(at) = unit.at().filter(|_| kind.is_artillery()) {
            if self.board.usual_aim(id).is_some() || unit.is(Flag::Broken) {
                return orders;
            }
            let front = Spot::ground(self.front(at));
            if !self.rules.in_arc(id, at, unit.facing, front) {
                consider(
                    0.1,
                    Act::Face(self.rules.towards(at, front.at, unit.facing)),
                );
            }
        }

        // A flier costs an activation every turn, so it stays in reserve until it has work.
        if !kind.is_flier() || unit.is(Flag::Airborne) {
            let here = unit.at().map_or(0.0, |at| self.ground_value(id, at));
            let moves = self
                .destinations(id)
                .into_iter()
                .map(|area| (self.ground_value(id, area) - here, area));
            if let Some((value, area)) = moves.max_by(|a, b| a.0.total_cmp(&b.0)) {
                consider(value, Act::go(area));
            }
        }
        orders
    }

    /// The best order for each gun and Mage that has none, where it beats the standing order.
    fn weigh_salvos(self) -> Weighed {
        let best = |id: PieceId| {
            let value = |order: &Barrage, at: Point, is_clear: bool| {
                let prize = self
                    .board
                    .victim(Target::Area(at))
                    .filter(|&victim| self.rules[victim].side != self.side)
                    .map(|victim| self.prize(victim));
                let is_objective = self.rules.objectives.contains(&at);
                let worth = match order {
                    Barrage::Cast(Spell::Fireball, _) => {
                        1.5 * prize.unwrap_or(0.0) * self.energy(id, 0)
                    }
                    Barrage::Cast(..) => prize.unwrap_or(0.0),
                    Barrage::GreekFire(_) => {
                        prize.map_or(0.0, |prize| 2.0 * prize) + f32::from(is_objective)
                    }
                    _ => {
                        prize.unwrap_or(0.0)
                            + 0.3 * f32::from(self.board.terrain(at).is_fortification())
                    }
                };
                if is_clear { worth } else { 0.2 * worth }
            };
            let salvos = self.salvos(id).into_iter().map(|(order, at, is_clear)| {
                (value(&order, at, is_clear), Order::Lodge(id, order))
            });
            salvos.rev().max_by(|a, b| a.0.total_cmp(&b.0))
        };
        self.board
            .gunners(self.side)
            .filter(|id| self.view.orders[id.index()].barrage == Barrage::Unordered)
            .filter_map(best)
            .collect()
    }

    /// The orders for units not yet activated, keeping activations back for airborne fliers.
    fn weigh_fresh(self) -> Weighed {
        let is_pressing = self.neglected().count() >= self.view.sequence.left().into();
        self.fresh()
            .filter(|&id| !is_pressing || self.view.field[id].is(Flag::Airborne))
            .flat_map(|id| self.weigh_unit(id))
            .collect()
    }

    pub fn greedy(self, rng: &mut Rng) -> Order {
        let mut best = |orders: Weighed| {
            let worthwhile = orders.into_iter().filter(|&(value, _)| value > WORTHWHILE);
            worthwhile
                .map(|(value, order)| (value + 0.02 * rng.fraction(), order))
                .max_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, order)| order)
        };
        (self.acting().and_then(|id| best(self.weigh_unit(id))))
            .or_else(|| best(self.weigh_fresh()))
            .or_else(|| best(self.weigh_salvos()))
            .unwrap_or(Order::End)
    }
}
