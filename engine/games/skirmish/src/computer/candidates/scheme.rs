//! The things that one figure might do in this phase: its best attacks, and moves to suit each temper.

use sandtable_core::Point;
use sandtable_opponent::Reason;

use crate::{
    computer::{
        features::{
            outlook::{Footing, LURES, Lure, Outlook},
            situation::Situation,
        },
        way::Way,
    },
    rules::{
        movement::{Mover, within_reach},
        order::{Attack, Order},
        route::{Risk, closing_cost, open_cost},
    },
};

/// Winning at once is worth so many times the stakes.
const VICTORY: f32 = 3.0;
/// What it is worth to come onto the table, and let those behind come on.
const ENTRY: f32 = 1.5;
/// What a rock in the hand is worth.
const ROCK: f32 = 0.35;
/// The share of a figure's worth that a creek test risks.
const WADING: f32 = 0.2;
/// The most targets that are thought about from where a figure stands, and as many after moving.
const TARGETS: usize = 4;
const TEMPERS: usize = 6 + LURES;

/// All that a figure means to do in this phase.
#[derive(Clone)]
pub struct Scheme {
    pub first: Order,
    pub price: u8,
    /// What it gains over doing nothing.
    pub gain: f32,
    pub reason: Reason,
}

/// Where a move could end.
#[derive(Clone, Copy)]
struct End {
    footing: Footing,
    risk: Risk,
    /// What its creek tests cost.
    toll: f32,
}

impl End {
    /// What each temper adds to its worth: none, timid, bold, shy, poised, stealthy, and keen on
    /// each [`Lure`].
    fn appeals(&self) -> [f32; TEMPERS] {
        let Footing {
            threats,
            opening,
            inches,
            ..
        } = self.footing;
        let [enemy, errand, friends, ward] = inches.map(|inches| -0.6 * inches);
        [
            0.0,
            -2.0 * threats,
            0.5 * threats + enemy / 3.0,
            0.3 * inches[Lure::Enemy as usize],
            0.7 * opening,
            -9.0 * f32::from(self.risk.seen) + enemy / 3.0,
            enemy,
            2.0 * errand,
            friends,
            2.0 * ward,
        ]
    }
}

/// Gathers a figure's schemes.
struct Survey<'a> {
    outlook: &'a Outlook<'a>,
    start: Footing,
    /// The value of doing nothing.
    par: f32,
    schemes: Vec<Scheme>,
}

impl Outlook<'_> {
    pub fn schemes(&self) -> Vec<Scheme> {
        let Situation { rules, board, .. } = *self.situation;
        let (id, figure) = (self.id, &board[self.id]);
        let here = End {
            footing: self.footing(self.here()),
            risk: Risk {
                seen: !figure.is_hidden(),
                creek_tests: 0,
            },
            toll: 0.0,
        };
        let par = self.value(here.footing, here.risk.seen);
        let mut survey = Survey {
            outlook: self,
            start: here.footing,
            par: par - ENTRY * f32::from(figure.at().is_none()),
            schemes: Vec::new(),
        };

        if figure.at().is_some() {
            survey.attacks(&[here], 1);
        }
        if self.situation.shot(id).is_none() && rules.may_pick_up_rock(board, id).is_ok() {
            let reason = Reason::about("{} has nothing else to throw", id);
            survey.offer(Order::PickUpRock(id), 1, par + ROCK, &here, reason);
        }
        if let Ok(mover) = rules.mover(board, id) {
            let ends = survey.ends(&mover);
            if mover.price < board.purse.ap {
                survey.attacks(&ends, mover.price + 1);
            }
            survey.dashes(&mover, &ends);
            survey.moves(&ends, mover.price);
        }
        survey.schemes
    }
}

impl Survey<'_> {
    /// Of schemes that begin alike, the best stands for all.
    fn offer(&mut self, first: Order, price: u8, value: f32, end: &End, reason: Reason) {
        let scheme = Scheme {
            first,
            price,
            gain: value - end.toll - self.par,
            reason,
        };
        match self.schemes.iter_mut().find(|it| it.first == scheme.first) {
            Some(twin) if twin.gain < scheme.gain => *twin = scheme,
            Some(_) => {}
            None => self.schemes.push(scheme),
        }
    }

    /// For a figure that could shoot, the best places come first.
    fn ends(&self, mover: &Mover) -> Vec<End> {
        let outlook = self.outlook;
        let worth = outlook.situation.worth(outlook.id);
        let routes = mover.routes().filter(|it| outlook.is_notable(it.end));
        let ends = routes.map(|route| End {
            footing: outlook.footing(route.end),
            risk: route.risk,
            toll: f32::from(route.risk.creek_tests) * WADING * worth,
        });
        let mut ends: Vec<End> = ends.collect();
        if outlook.quarries.iter().any(|it| outlook.can_shoot(it)) {
            let drawback = |end: &End| end.toll - outlook.value(end.footing, true);
            ends.sort_by_cached_key(|end| (1000.0 * drawback(end)) as i32);
        }
        ends
    }

    fn victory(&self) -> f32 {
        self.par + VICTORY * self.outlook.situation.stakes.iter().sum::<f32>()
    }

    /// The best attacks from any of some ends, each on a different enemy.
    fn attacks(&mut self, ends: &[End], price: u8) {
        let outlook = self.outlook;
        let mut attacks = Vec::new();
        for quarry in &outlook.quarries {
            let near = ends
                .iter()
                .filter(|end| outlook.reaches(end.footing.at, quarry));
            let strikes =
                near.map(|end| (outlook.strike(end.footing, quarry), Attack::Strike, end));
            let shot = outlook.can_shoot(quarry).then(|| {
                ends.iter().find_map(|end| {
                    let (value, attack) = outlook.shoot(end.footing, quarry)?;
                    Some((value, attack, end))
                })
            });
            let ways = strikes.chain(shot.flatten());
            let best = ways.max_by(|a, b| (a.0 - a.2.toll).total_cmp(&(b.0 - b.2.toll)));
            attacks.extend(best.map(|(value, attack, end)| (value, end, attack, quarry.id)));
        }
        attacks.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (value, end, attack, target) in attacks.into_iter().take(TARGETS) {
            let first = match price {
                1 => Order::Attack(outlook.id, attack, target),
                _ => Order::Move(outlook.id, end.footing.at),
            };
            let words = match (price, attack) {
                _ if outlook.situation.board[target].is_downed() => "{} can finish off {}",
                (1, Attack::Strike) => "{} gains most by striking {}",
                (1, _) => "{} gains most by a shot at {}",
                (_, Attack::Strike) => "it brings {} in to strike {}",
                _ => "it gives {} a shot at {}",
            };
            self.offer(
                first,
                price,
                value,
                end,
                Reason::between(words, outlook.id, target),
            );
        }
    }

    /// The best single move for each temper.
    fn moves(&mut self, ends: &[End], price: u8) {
        let outlook = self.outlook;
        let mut best = [(f32::MIN, None); TEMPERS];
        for end in ends {
            let value = match outlook.homes.contains(&end.footing.at) {
                true => self.victory(),
                false => outlook.value(end.footing, end.risk.seen),
            };
            for (best, appeal) in best.iter_mut().zip(end.appeals()) {
                if value - end.toll + appeal > best.0 {
                    *best = (value - end.toll + appeal, Some((value, end)));
                }
            }
        }
        for (value, end) in best.into_iter().filter_map(|(_, best)| best) {
            let first = Order::Move(outlook.id, end.footing.at);
            self.offer(
                first,
                price,
                value,
                end,
                outlook.reason(self.start, end.footing),
            );
        }
    }

    /// Two or three moves, to strike or to win.
    fn dashes(&mut self, mover: &Mover, ends: &[End]) {
        let (outlook, here) = (self.outlook, self.outlook.here());
        let reach = outlook.sweep.reach;
        if let Some(&home) = outlook.homes.first()
            && let Some((first, price, end)) = self.dash(mover, ends, home, 0)
        {
            let reason = Reason::about("{} can run on to the goal in this phase", outlook.id);
            self.offer(first, price, self.victory(), &end, reason);
        }
        if mover.is_engaged() {
            return;
        }

        for quarry in outlook.quarries.iter().filter(|it| it.strike > 0.0) {
            let cost = closing_cost(here, quarry.at, reach);
            let spots = within_reach(quarry.at, reach).filter(|&spot| !mover.is_blocked(spot));
            if cost > outlook.sweep.stride
                && outlook.situation.price_of(outlook.id, cost, 1).is_some()
                && let Some(spot) = spots.min_by_key(|&spot| open_cost(here, spot))
                && let Some((first, price, end)) = self.dash(mover, ends, spot, 1)
            {
                let value = outlook.strike(end.footing, quarry);
                let reason = Reason::between("{} can run on and strike {}", outlook.id, quarry.id);
                self.offer(first, price, value, &end, reason);
            }
        }
    }

    /// The first of several moves to a point, and their price with `more` AP to be spent there.
    fn dash(&self, mover: &Mover, ends: &[End], to: Point, more: u8) -> Option<(Order, u8, End)> {
        let Outlook { situation, id, .. } = *self.outlook;
        let way = Way::new(
            &situation.rules.field,
            to,
            situation.kind(id).armour.cavalry,
        );
        let stages = ends.iter().filter(|end| end.risk.creek_tests == 0);
        let stages = stages.filter(|end| end.footing.at != to);
        let stages = stages.filter(|end| !mover.is_engaged_at(end.footing.at));
        let &stage = stages.min_by_key(|end| way.cost(end.footing.at))?;

        let cost = self.outlook.sweep.stride + way.cost(stage.footing.at);
        let price = situation.price_of(id, cost, more)?;
        let footing = self.outlook.footing(to);
        let first = Order::Move(id, stage.footing.at);
        Some((first, price, End { footing, ..stage }))
    }
}
