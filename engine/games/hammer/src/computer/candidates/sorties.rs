//! Weighs what a flier could do: strike, scout, get out of reach or leave.

use sandtable_core::{PieceId, Point};
use sandtable_opponent::Reason;

use super::shortlist::Shortlist;
use crate::{
    computer::features::outlook::Outlook,
    rules::{
        board::{Board, Spot},
        flight::{Flight, Height},
        order::{Act, Order},
        state::{Field, Flag, Place},
        troops::Kind,
    },
};

/// How far from the enemy a flier waits, and what it costs to be an area nearer or farther.
const STAND_OFF: f32 = 6.0;
const STRAYING: f32 = 0.015;
/// The points that a flier spends in turning away after a strike.
const TURNING: u8 = 2;

impl Outlook<'_> {
    pub fn weigh_sorties(&self, id: PieceId, start: Flight, shortlist: &mut Shortlist) {
        let (staff, board) = (self.staff, self.staff.board);
        let mut field = self.field.clone();
        let exposure = self.danger(self.board(), id, 0);
        let upkeep =
            self.weights.upkeep * self.turns_left * f32::from(start.height == Height::Reserve);

        // A flight is dear to work out, so it is left until its best case is in the running.
        let mut ideas = self.errands(id);
        for (target, spot) in board.targets(staff.side) {
            let strikes = staff.ways_to_strike(id, target);
            ideas.extend(strikes.map(|act| (self.strike(id, &act, target, spot), act)));
        }
        ideas.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (gain, act) in ideas {
            let value = gain - upkeep + exposure;
            if gain <= 0.0 || !shortlist.wants(value) {
                break;
            }
            let Some((act, action)) = staff.work_out(id, act) else {
                continue;
            };
            if let Some(end) = board.fly(id, start, &action.flight) {
                let is_last = matches!(act, Act::Swoop(_) | Act::Attack { .. });
                let slack = if is_last {
                    0
                } else {
                    end.points.saturating_sub(TURNING)
                };
                let danger = self.danger(self.flown(&mut field, id, end), id, slack);
                let reason = match (act.target(), &act) {
                    (Some(target), _) => {
                        Reason::between("{} gains most by going for {}", id, target)
                    }
                    (None, Act::Report) => Reason::about("{} has news of the enemy", id),
                    (None, _) => Reason::about("{} may find an unseen enemy there", id),
                };
                shortlist.add(value - danger, Order::Act(id, act), reason);
            }
        }

        if start.height != Height::Reserve {
            self.weigh_escapes(id, start, exposure, &mut field, shortlist);
        }
    }

    /// Flights to a safer or handier place, or off the board.
    fn weigh_escapes(
        &self,
        id: PieceId,
        start: Flight,
        exposure: f32,
        field: &mut Field,
        shortlist: &mut Shortlist,
    ) {
        let straying = |area: Point| {
            let gap = f32::from(self.rules.distance(area, self.staff.front(area)));
            STRAYING * self.future * (gap - STAND_OFF).abs()
        };
        let best = exposure + straying(start.at);
        if !shortlist.wants(best) {
            return;
        }
        let areas = self.staff.destinations(id).into_iter();
        let mut areas: Vec<(f32, Point)> =
            areas.map(|area| (best - straying(area), area)).collect();
        areas.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (value, at) in areas {
            if !shortlist.wants(value) {
                break;
            }
            let end = Flight {
                at,
                height: Height::Air,
                held: false,
                ..start
            };
            let danger = self.danger(self.flown(field, id, end), id, 0);
            let gains = [
                (exposure - danger, "it leaves {} less open to attack"),
                (
                    value - exposure,
                    "it keeps {} at a handy distance from the enemy",
                ),
            ];
            shortlist.add(
                value - danger,
                Order::Act(id, Act::go(at)),
                Reason::strongest(&gains, id),
            );
        }

        let service = self.weights.kill.max(0.0) * self.might(id) * self.future;
        shortlist.offer(
            exposure - service - STRAYING * STAND_OFF,
            Order::Act(id, Act::Withdraw),
            Reason::about("{} is in too much danger to stay", id),
        );
    }

    /// The position with a flier at the end of a flight.
    fn flown<'f>(&'f self, field: &'f mut Field, id: PieceId, end: Flight) -> Board<'f> {
        let unit = &mut field[id];
        (unit.place, unit.facing) = (Place::At(end.at), end.facing);
        unit.flags.put(Flag::Airborne, end.is_airborne());
        unit.flags
            .put(Flag::Hovering, end.held && self.rules[id].kind.hovers());
        self.rules.on(field)
    }

    /// What an attack would gain, if the flier can get into position for it.
    fn strike(&self, id: PieceId, act: &Act, target: PieceId, spot: Spot) -> f32 {
        let board = self.board();
        let source = board.field[id].at().unwrap_or(spot.at);
        let hit = || self.hit(board, target, source);
        // HA-103: archers shoot first at a flier that breathes or swoops.
        let reaction = match self.rules[target].shoots_upwards() {
            true => self.loss(board, id) / 4.0,
            false => 0.0,
        };
        match *act {
            _ if self.rules[id].kind == Kind::Spies => 0.0,
            Act::Terrify(_) => self.fright(board, target),
            Act::Shoot { .. } => board.air_shot_modifiers(spot).chance() * hit(),
            Act::Breathe(_) => board.air_shot_modifiers(spot).chance() * hit() - reaction,
            _ => {
                let is_swoop = matches!(act, Act::Swoop(_));
                let from = Spot {
                    at: self
                        .rules
                        .grid
                        .neighbour(spot.at, board.field[target].facing),
                    airborne: is_swoop || spot.airborne,
                };
                let from = if self.rules.grid.contains(from.at) {
                    from
                } else {
                    spot
                };
                let [ours, his] = board.melee_modifiers(id, from, target, is_swoop);
                let risk =
                    his.chance() * f32::from(board.fights_back(target)) * self.loss(board, id);
                ours.chance() * hit() - self.weights.risk * self.caution * (risk + reaction)
            }
        }
    }

    /// Searching and reporting, which are worth more the more of the enemy is unseen.
    fn errands(&self, id: PieceId) -> Vec<(f32, Act)> {
        let (staff, board) = (self.staff, self.board());
        if !board.may_search(id) {
            return Vec::new();
        }
        let enemies = board.army(staff.side.enemy()).iter();
        let unseen = enemies
            .clone()
            .filter(|&enemy| board.field[enemy].place == Place::Unknown);
        let worth =
            self.weights.scouting * self.future * unseen.count() as f32 / enemies.count() as f32;
        match staff.view.bearers.has(id) {
            true => vec![(worth, Act::Report)],
            false => staff
                .unknowns()
                .map(|area| (worth, Act::Search(area)))
                .collect(),
        }
    }
}
