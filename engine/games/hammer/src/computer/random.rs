//! Legal orders at random, found cheaply and between them reaching every rule.

use sandtable_core::{Chance, PieceId, Point, Rng};

use crate::{
    orders::SETTINGS,
    rules::{
        options::Staff,
        order::{Act, Barrage, Order, Target},
        state::Flag,
        troops::{Kind, Spell},
    },
};

/// How many orders are tried before the turn is ended instead.
const TRIES: usize = 16;

fn any<T>(items: impl Iterator<Item = T>, rng: &mut Rng) -> Option<T> {
    (1..).zip(items).fold(
        None,
        |kept, (n, item)| if rng.below(n) == 0 { Some(item) } else { kept },
    )
}

impl Staff<'_> {
    pub fn random(self, rng: &mut Rng) -> Order {
        let is_idle = self.view.sequence.left() == 0;
        let tries = if is_idle { TRIES / 4 } else { TRIES };
        (0..tries)
            .find_map(|_| self.any_order(rng).filter(|order| self.allows(order)))
            .unwrap_or(Order::End)
    }

    fn any_order(self, rng: &mut Rng) -> Option<Order> {
        let is_deploying = self.view.sequence.is_deploying();
        let is_idle = self.view.sequence.left() == 0;
        Some(match rng.below(100) {
            0 => Order::End,
            1 | 2 => Order::Stand(None, rng.pick(&SETTINGS)?.0),
            3 if is_deploying => Order::Deploy {
                standard: rng.below(2) == 0,
            },
            4..20 if is_deploying => {
                let (unit, at) = (
                    any(self.board.deployers(self.side), rng)?,
                    *rng.pick(&self.rules.army(self.side).zone)?,
                );
                Order::Place {
                    unit,
                    at,
                    facing: None,
                }
            }
            50.. if is_idle => self.any_salvo(rng)?,
            roll => {
                let going_on = self.acting().filter(|_| is_idle || roll % 4 == 0);
                let id = going_on.or_else(|| any(self.fresh(), rng))?;
                match any(self.throwers(id), rng).filter(|_| rng.below(2) == 0) {
                    Some(mage) => Order::Act(mage, Act::Fireball(self.any_enemy(mage, rng)?)),
                    None => Order::Act(id, self.any_act(id, rng)?),
                }
            }
        })
    }

    /// An enemy, more likely a near one.
    fn any_enemy(self, id: PieceId, rng: &mut Rng) -> Option<PieceId> {
        let from = self.board.spot(id).map(|spot| spot.at);
        let gap = |at| from.map_or(0, |from| u32::from(self.rules.distance(from, at)));
        let enemies = self
            .board
            .army(self.side.enemy())
            .iter()
            .filter_map(|enemy| Some((enemy, self.view.field[enemy].at()?)));
        enemies
            .min_by_key(|&(_, at)| gap(at) + rng.below(4))
            .map(|(enemy, _)| enemy)
    }

    /// An area within so many steps of a unit, more likely towards the enemy's edge.
    fn any_area(self, id: PieceId, steps: u8, rng: &mut Rng) -> Option<Point> {
        let (grid, army) = (self.rules.grid, self.rules.army(self.side));
        let mut at = self.view.field[id]
            .at()
            .or_else(|| rng.pick(&army.zone).copied())?;
        let mut dir = *rng.pick(grid.edges())?;
        for _ in 0..=rng.below(steps.max(1).into()) {
            dir = match rng.below(4) {
                0 | 1 => army.home.opposite(),
                2 => *rng.pick(grid.edges())?,
                _ => dir,
            };
            at = Some(grid.neighbour(at, dir))
                .filter(|&next| grid.contains(next))
                .unwrap_or(at);
        }
        Some(at)
    }

    fn any_salvo(self, rng: &mut Rng) -> Option<Order> {
        let id = any(
            self.board
                .gunners(self.side)
                .filter(|id| self.view.orders[id.index()].barrage == Barrage::Unordered),
            rng,
        )?;
        let target = match rng.below(3) {
            0 => Target::Area(self.any_area(id, 8, rng)?),
            _ => Target::Unit(self.any_enemy(id, rng)?),
        };
        let barrage = match (rng.pick(&self.rules[id].spells), rng.below(12)) {
            (_, 0) => Barrage::HoldFire,
            (Some(&Spell::Fireball), 1..4) => Barrage::Cast(Spell::Fireball, vec![target; 2]),
            (Some(&spell), _) => Barrage::Cast(spell, vec![target]),
            (None, 1..7) => Barrage::GreekFire(target),
            (None, _) => Barrage::Shot(target),
        };
        Some(Order::Lodge(id, barrage))
    }

    fn any_act(self, id: PieceId, rng: &mut Rng) -> Option<Act> {
        let (profile, grid) = (&self.rules[id], self.rules.grid);
        let may_advance = self
            .view
            .sequence
            .activation
            .as_ref()
            .is_some_and(|open| open.unit == id && open.vacated.is_some());
        Some(match rng.below(40) {
            _ if may_advance => Act::Advance,
            0..24 if self.view.field[id].is(Flag::Petrified) => Act::Recover,
            0 => Act::Face(*rng.pick(grid.edges())?),
            1..12 if profile.kind.is_flier() => self.any_errand(id, rng)?,
            24.. => Act::go(self.any_area(id, profile.pace, rng)?),
            _ => match any(self.ways_to_strike(id, self.any_enemy(id, rng)?), rng)? {
                Act::Shoot { target, .. } => Act::Shoot {
                    target,
                    moving: rng.below(3) == 0,
                },
                act => act,
            },
        })
    }

    fn any_errand(self, id: PieceId, rng: &mut Rng) -> Option<Act> {
        Some(match rng.below(16) {
            0 if rng.below(3) == 0 => Act::Withdraw,
            1 => Act::Hold,
            2 => Act::TakeOff,
            3 => Act::Ahead(1 + rng.below(3) as u8),
            4..8 => Act::Land(Some(self.any_area(id, 8, rng)?)),
            _ if self.view.bearers.has(id) => Act::Report,
            _ if self.board.is_laden(id) => Act::Land(None),
            _ if self.rules[id].kind == Kind::GiantEagles => Act::Rescue(
                any(
                    self.board
                        .grounded(self.side)
                        .filter(|&(other, _)| self.rules[other].kind.is_character()),
                    rng,
                )?
                .0,
            ),
            _ => Act::Search(self.any_area(id, 8, rng)?),
        })
    }
}
