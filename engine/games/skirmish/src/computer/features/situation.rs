//! What all of a side's figures have to reckon with: what each is worth, and what each enemy
//! threatens.

use sandtable_core::{PieceId, Point, Side};

use super::forecast::{Forecast, Harm};
use crate::{
    Skirmish,
    computer::Weights,
    rules::{
        armoury::Missile,
        army::Kind,
        board::{Board, Figure},
        combat::Contest,
        movement::{MOVE_PRICES, Zone, within_reach},
        order::Attack,
        route::{INCH, closing_cost, open_cost},
    },
};

/// The share of a shot's threat that is left when the shooter would have to move for it.
const UNSIGHTED: f32 = 0.35;
/// How much nearer to an enemy a friend must be to stand in its way.
const SCREEN: i32 = 2 * INCH as i32;

/// How far a figure can go to strike, and how likely it is to have the AP.
#[derive(Clone, Copy)]
pub struct Sweep {
    pub reach: i32,
    /// What one move may cost.
    pub stride: i32,
    /// How much a strike counts after no move, one, two and three.
    shares: [f32; 4],
}

impl Sweep {
    /// How much a strike counts that is this far off.
    pub fn weight(&self, cost: i32) -> f32 {
        let moves = (0..4).filter(|moves| cost > moves * self.stride).count();
        self.shares.get(moves).copied().unwrap_or(0.0)
    }
}

/// A standing enemy that can be seen.
pub struct Foe {
    pub zone: Zone,
    pub sweep: Sweep,
    /// The greatest D2 at which it can shoot, or 0.
    range: i32,
    /// The two of our figures that it would gain most by attacking, with those gains.
    prey: [(f32, Option<PieceId>); 2],
    /// The two of our figures that are nearest to it, each with the negated cost of its charge.
    nearest: [(f32, Option<PieceId>); 2],
}

/// What one enemy could do to one of our figures.
#[derive(Clone, Copy)]
pub struct Menace<'a> {
    pub foe: &'a Foe,
    prey: PieceId,
    /// What its strike gains, and what it does when a friend has it within reach (SK-54).
    strikes: [f32; 2],
    /// By the cover cards of the target's point.
    shots: [f32; 3],
    is_pinned: bool,
    /// A charge that costs more than this has to get past another figure.
    screen: i32,
    /// What it would gain by attacking someone else.
    pub otherwise: f32,
}

pub struct Situation<'a> {
    pub rules: &'a Skirmish,
    pub board: &'a Board,
    pub side: Side,
    pub weights: &'a Weights,
    pub forecast: Forecast,
    /// What it is worth to knock each side out. The stronger has more to lose.
    pub stakes: [f32; 2],
    /// From -1 for a side with nothing left to 1 for one with no enemy left.
    pub advantage: f32,
    worths: Vec<f32>,
    /// For each point, a bit for each of our figures that has it within reach.
    reached_by: Vec<u64>,
    pub foes: Vec<Foe>,
}

/// About where a figure stands to strike a point, when it comes straight at it.
pub fn striking_point(from: Point, target: Point, reach: i32) -> Point {
    let share = (reach as f32 / from.d2(target).max(reach) as f32).sqrt();
    let part = |gap: i16| (f32::from(gap) * share * 1.1) as i16;
    if share < 1.0 {
        target.offset(part(from.x - target.x), part(from.y - target.y))
    } else {
        from
    }
}

/// Keeps the two greatest values.
fn rank(top: &mut [(f32, Option<PieceId>); 2], value: f32, id: PieceId) {
    if value > top[0].0 {
        *top = [(value, Some(id)), top[0]];
    } else if value > top[1].0 {
        top[1] = (value, Some(id));
    }
}

fn best_without(top: [(f32, Option<PieceId>); 2], id: PieceId) -> f32 {
    top[usize::from(top[0].1 == Some(id))].0
}

impl<'a> Situation<'a> {
    pub fn new(rules: &'a Skirmish, board: &'a Board, side: Side, weights: &'a Weights) -> Self {
        let mut situation = Situation::at_a_glance(rules, board, side, weights);
        let grid = rules.field.grid();
        situation.reached_by = vec![0; grid.index(grid.last()) + 1];
        for zone in rules.zones(board, side) {
            for point in within_reach(zone.at, zone.reach).filter(|&it| grid.contains(it)) {
                situation.reached_by[grid.index(point)] |= 1 << zone.id.0;
            }
        }
        let zones = rules.zones(board, side.enemy());
        situation.foes = zones.map(|zone| situation.size_up(zone)).collect();
        situation
    }

    /// Only the worths and the odds, with no foes sized up.
    fn at_a_glance(
        rules: &'a Skirmish,
        board: &'a Board,
        side: Side,
        weights: &'a Weights,
    ) -> Self {
        let points = |(_, figure): (PieceId, &Figure)| f32::from(rules.points(figure.who));
        let living = |side| board.of(side).filter(|(_, figure)| !figure.is_casualty());
        let [own, other] = [side, side.enemy()].map(|it| living(it).map(points).sum::<f32>());
        let advantage = (own * own - other * other) / (own * own + other * other).max(1.0);

        let stake = weights.stake * board.all().map(points).sum::<f32>();
        let lean = advantage.clamp(-0.6, 0.6);
        let stakes = Side::BOTH.map(|it| stake / (1.0 - if it == side { lean } else { -lean }));
        let spare = Side::BOTH.map(|side| {
            let limit = rules.army(side).breaks_at.unwrap_or(u8::MAX);
            let spare = limit.saturating_sub(board.casualties(side));
            spare.min(living(side).count() as u8).max(1)
        });
        let own_side = side;
        let worth = |(id, figure): (PieceId, &Figure)| {
            let (kind, side) = (rules.kind(figure.who), figure.who.side.index());
            let share = if kind.vital { 1 } else { spare[side] };
            let keenness = if figure.who.side == own_side {
                1.0
            } else {
                weights.prize
            };
            points((id, figure))
                + weights.body
                + keenness * stakes[side] / f32::from(share).powi(2)
                + weights.bow * f32::from(kind.has_bow_or_sling())
        };

        Situation {
            rules,
            board,
            side,
            weights,
            forecast: Forecast::new(board.decks.0),
            stakes,
            advantage,
            worths: board.all().map(worth).collect(),
            reached_by: Vec::new(),
            foes: Vec::new(),
        }
    }

    /// Whether any of our figures but one has a point within reach.
    pub fn is_reached(&self, point: Point, without: PieceId) -> bool {
        self.reached_by[self.rules.field.grid().index(point)] & !(1 << without.0) != 0
    }

    pub fn worth(&self, id: PieceId) -> f32 {
        self.worths[usize::from(id.0)]
    }

    pub fn kind(&self, id: PieceId) -> &'a Kind {
        self.rules.kind(self.board[id].who)
    }

    pub fn loss(&self, id: PieceId, harm: Harm) -> f32 {
        self.worth(id) * (harm.dies + self.weights.downed * harm.falls)
    }

    /// What a strike gains for the attacker, and its chance of stopping the defender.
    pub fn exchange(&self, contest: Contest, attacker: PieceId, defender: PieceId) -> (f32, f32) {
        let [own, other] = self.forecast.strike(contest);
        let gain = self.loss(defender, other) - self.loss(attacker, own);
        (gain, other.stops())
    }

    /// What a strike would gain when the attacker, the defender or both have a friend's help.
    pub fn duel(&self, attacker: PieceId, defender: PieceId, help: [bool; 2]) -> f32 {
        if self.board[defender].is_downed() {
            return self.weights.finish * self.worth(defender);
        }
        let mut contest = self.rules.duel(self.pair(attacker, defender));
        (contest.0.iter_mut().zip(help)).for_each(|(it, help)| it.cards += u8::from(help));
        self.exchange(contest, attacker, defender).0.max(0.0)
    }

    /// Two figures, for a contest in which it does not matter where they stand.
    fn pair(&self, attacker: PieceId, defender: PieceId) -> [(&'a Figure, Point); 2] {
        [attacker, defender].map(|id| (&self.board[id], self.rules.field.centre()))
    }

    /// The missile that a figure would choose.
    pub fn shot(&self, shooter: PieceId) -> Option<(Attack, Missile)> {
        [Attack::Shoot, Attack::ThrowRock]
            .into_iter()
            .find_map(|attack| {
                let missile = self.rules.ammunition(&self.board[shooter], attack).ok()?;
                Some((attack, missile))
            })
    }

    /// What that missile would do to a target with so many cover cards.
    pub fn volley(&self, shooter: PieceId, target: PieceId, cover: u8) -> Harm {
        match self.shot(shooter) {
            Some((_, missile)) if !self.board[target].is_downed() => {
                let pair = self.pair(shooter, target);
                self.forecast.shot(self.rules.volley(pair, missile, cover))
            }
            _ => Harm::default(),
        }
    }

    /// The chance that a figure's next phase pays for so many moves, and for some AP more.
    pub fn affords(&self, id: PieceId, moves: usize, more: u8) -> f32 {
        if moves > self.kind(id).moves.into() {
            return 0.0;
        }
        let price: u8 = MOVE_PRICES.iter().take(moves).sum();
        self.forecast.affords(self.board[id].who.side, price + more)
    }

    /// How many moves a figure needs to cover so much ground.
    fn moves_for(&self, id: PieceId, cost: i32) -> usize {
        let stride = self.kind(id).armour.pace * INCH;
        cost.unsigned_abs().div_ceil(stride.into()) as usize
    }

    /// The AP for the moves that cover so much ground and for some more, if the figure has them now.
    pub fn price_of(&self, id: PieceId, cost: i32, more: u8) -> Option<u8> {
        let (kind, purse) = (self.kind(id), self.board.purse);
        let left = &MOVE_PRICES[purse.activation(id).moves.into()..kind.moves.into()];
        let price = left.get(..self.moves_for(id, cost))?.iter().sum::<u8>() + more;
        (price <= purse.ap).then_some(price)
    }

    /// The chance that a figure can cover so much ground in its next phase.
    pub fn run_chance(&self, id: PieceId, cost: i32) -> f32 {
        self.affords(id, self.moves_for(id, cost), 0)
    }

    /// Of a side's figures that have a goal, the one nearest to it: its cost, itself and where it ends.
    pub fn shortest_run(&self, side: Side) -> Option<(i32, PieceId, Point)> {
        let runs = self.board.of(side).filter_map(|(id, figure)| {
            let (goal, at) = (self.kind(id).goal.iter(), figure.at()?);
            let end = *goal.min_by_key(|point| point.d2(at))?;
            Some((open_cost(at, end), id, end))
        });
        runs.min_by_key(|&(cost, ..)| cost)
    }

    pub fn sweep(&self, id: PieceId) -> Sweep {
        let Weights { charge, dash, .. } = *self.weights;
        let shares = [charge, charge, dash, dash / 2.0];
        Sweep {
            reach: self.rules.blade(&self.board[id]).reach,
            stride: i32::from(self.kind(id).armour.pace * INCH),
            shares: std::array::from_fn(|moves| shares[moves] * self.affords(id, moves, 1)),
        }
    }

    fn size_up(&self, zone: Zone) -> Foe {
        let mut foe = Foe {
            zone,
            sweep: self.sweep(zone.id),
            range: self.shot(zone.id).map_or(0, |(_, missile)| missile.limit()),
            prey: [(0.0, None); 2],
            nearest: [(-1e6, None); 2],
        };
        let seen = || self.board.targets(self.side.enemy());
        for (id, at) in seen().filter(|&(id, _)| self.board[id].is_fit()) {
            let cost = closing_cost(zone.at, at, foe.sweep.reach);
            rank(&mut foe.nearest, -cost as f32, id);
        }
        let mut prey = foe.prey;
        for (id, at) in seen() {
            rank(&mut prey, self.threat(&self.menace(&foe, id), at), id);
        }
        Foe { prey, ..foe }
    }

    pub fn menace<'f>(&self, foe: &'f Foe, id: PieceId) -> Menace<'f> {
        let shot = |cover| self.weights.fire * self.loss(id, self.volley(foe.zone.id, id, cover));
        Menace {
            foe,
            prey: id,
            strikes: [false, true].map(|help| self.duel(foe.zone.id, id, [false, help])),
            shots: if foe.range > 0 {
                [0, 1, 2].map(shot)
            } else {
                [0.0; 3]
            },
            is_pinned: self.is_reached(foe.zone.at, id),
            screen: SCREEN - best_without(foe.nearest, id) as i32,
            otherwise: best_without(foe.prey, id),
        }
    }

    /// What an enemy can be expected to gain from one of our figures that stands on a point.
    pub fn threat(&self, menace: &Menace, point: Point) -> f32 {
        let Foe { zone, sweep, .. } = menace.foe;
        let cost = closing_cost(zone.at, point, sweep.reach);
        let mut strike = sweep.weight(cost);
        if strike > 0.0 {
            let from = striking_point(zone.at, point, sweep.reach);
            strike *= menace.strikes[usize::from(self.is_reached(from, menace.prey))];
        }
        if cost > 0 && menace.is_pinned {
            strike *= self.weights.screened / 2.0;
        } else if cost > menace.screen {
            strike *= self.weights.screened;
        }
        if menace.foe.range == 0 {
            return strike.max(0.0);
        }

        let shot = menace.shots[usize::from(self.rules.field.terrain[point].cover_cards())];
        let is_easy = self.has_shot(menace.foe, point);
        strike.max(if is_easy { shot } else { shot * UNSIGHTED })
    }

    /// Whether an enemy could shoot at a point without moving.
    pub fn has_shot(&self, foe: &Foe, point: Point) -> bool {
        foe.zone.at.d2(point) <= foe.range && self.rules.field.has_sight(foe.zone.at, point)
    }
}
