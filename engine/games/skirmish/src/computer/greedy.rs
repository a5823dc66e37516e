//! The greedy player's tactics: what an attack is worth, and where a figure should go.

use sandtable_core::{PieceId, Point, Rng, Side};

use crate::{
    Skirmish,
    rules::{
        board::{Board, Figure, Who},
        check::Deed,
        melee::{Loss, Melee},
        movement::Zone,
        order::{Attack, Order},
        route::Route,
        shooting::Shot,
        terrain::{Terrain, within},
    },
};

/// What a figure whose loss ends the game is worth beyond its cost, in points.
const VITAL: f32 = 30.0;
/// The share of a figure's worth that is lost when it is Downed: half die, and the rest lose time.
const DOWNED: f32 = 0.6;
/// An attack must gain this many points for each AP to be worth making.
const WORTHWHILE: f32 = 0.1;
/// What hiding is worth in points.
const HIDDEN: f32 = 0.5;

fn distance(a: Point, b: Point) -> f32 {
    (a.d2(b) as f32).sqrt()
}

fn nearest(points: impl IntoIterator<Item = Point>, to: Point) -> Option<Point> {
    points.into_iter().min_by_key(|point| point.d2(to))
}

/// How likely each value from 1 to 13 is to be the best of some cards from an endless deck.
fn best_values(cards: u8) -> [f32; 13] {
    let at_most = |value: usize| (value as f32 / 13.0).powi(cards.into());
    std::array::from_fn(|below| at_most(below + 1) - at_most(below))
}

impl Skirmish {
    fn worth(&self, who: Who) -> f32 {
        f32::from(self.points(who)) + if self.kind(who).vital { VITAL } else { 0.0 }
    }

    /// The points that a deed's attack gains on average.
    fn gain(&self, board: &Board, deed: &Deed) -> f32 {
        let Some((attack, target)) = deed.attack else {
            return 0.0;
        };
        let (own, other) = (
            self.worth(board[deed.figure].who),
            self.worth(board[target].who),
        );
        let Some(contest) = self.contest(board, deed) else {
            return other * (1.0 - DOWNED / 2.0);
        };

        let result = |margin| match (attack, Melee::of(margin).loser()) {
            (Attack::Strike, (role, loss)) => {
                let share = match loss {
                    Loss::Casualty => 1.0,
                    Loss::RetreatsAndFalls => DOWNED,
                    Loss::Retreats => 0.02,
                };
                share * [-own, other][role]
            }
            _ if Shot::of(margin) == Shot::Downs => other * DOWNED,
            _ => 0.0,
        };
        let [attacks, defences] = contest.0.map(|fighter| best_values(fighter.cards));
        let pairs = (1..)
            .zip(attacks)
            .flat_map(|attack| (1..).zip(defences).map(move |defence| (attack, defence)));
        pairs
            .map(|((a, p), (d, q))| p * q * result(contest.margin(a, d)))
            .sum()
    }

    /// Every attack that a figure can make, with one move if need be, the best first.
    pub(crate) fn attacks(&self, board: &Board, id: PieceId) -> Vec<(f32, Deed)> {
        let targets = board.targets(board[id].who.side);
        let deeds = targets.flat_map(|(target, _)| {
            Attack::ALL.map(|attack| self.plan_attack(board, id, attack, target))
        });
        let mut attacks: Vec<_> = deeds
            .flatten()
            .map(|deed| (self.gain(board, &deed), deed))
            .collect();
        attacks.sort_by(|a, b| b.0.total_cmp(&a.0));
        attacks
    }

    /// A side's attacks as orders, by what they gain for each AP, the best first.
    fn ranked_attacks(&self, board: &Board, side: Side) -> Vec<(f32, Order)> {
        let mut ranked = Vec::new();
        for id in board.actors(side) {
            let figure = &board[id];
            for (gain, deed) in self.attacks(board, id) {
                let exposure = if figure.is_hidden() {
                    HIDDEN + self.worth(figure.who) / 20.0
                } else {
                    0.0
                };
                let strays = deed.movement.is_some() && !self.kind(figure.who).goal.is_empty();
                let tests = deed
                    .movement
                    .map_or(0, |movement| movement.route.risk.creek_tests);
                let drowning = f32::from(tests) * self.worth(figure.who) * DOWNED / 4.0;
                let cover = |at: Option<Point>| {
                    at.map_or(0.0, |at| f32::from(self.field.terrain[at].cover_cards()))
                };
                let shelter = (cover(deed.end(board)) - cover(figure.at())).min(0.0)
                    * self.worth(figure.who)
                    / 20.0;
                let value = (gain + shelter - exposure - drowning) / f32::from(deed.price());
                ranked.extend(
                    deed.attack
                        .filter(|_| !strays)
                        .map(|(attack, target)| (value, Order::Attack(id, attack, target))),
                );
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked
    }

    /// The point that a figure has reason to go to, whether or not it is wise.
    pub(crate) fn destination(&self, board: &Board, id: PieceId) -> Point {
        let (who, centre) = (board[id].who, self.field.centre());
        let (side, at) = (who.side, board[id].at().unwrap_or(centre));
        let is_open = |&point: &Point| board.holder(point).is_none_or(|holder| holder == id);
        let goal = &self.kind(who).goal;
        let goal = nearest(goal.iter().copied().filter(is_open), at).or(goal.first().copied());
        let objective = self.objective.iter().flat_map(|objective| &objective.area);
        let may_enter =
            |&point: &Point| self.field.terrain[point].admits(self.kind(who).armour.cavalry);

        let quarry = board
            .targets(side)
            .filter(|&(enemy, _)| self.kind(board[enemy].who).vital);
        let own_goal = self
            .kinds_of(side)
            .find_map(|(_, kind)| kind.goal.first().copied());
        // With nobody in view, each figure searches a different part of the enemy's cover each turn.
        let zone = self.army(side.enemy()).zone();
        let search = zone
            .get((usize::from(board.turn) * 37 + usize::from(id.0 / 3) * 53) % zone.len().max(1));

        goal.or_else(|| nearest(objective.copied().filter(is_open).filter(may_enter), at))
            .or_else(|| nearest(quarry.map(|(_, point)| point), at))
            .or_else(|| nearest(board.targets(side).map(|(_, point)| point), at))
            .or(own_goal)
            .or(search.copied())
            .unwrap_or(centre)
    }

    /// Whether a figure does best to stay where it is and let the enemy come.
    fn bides(&self, board: &Board, id: PieceId, destination: Point) -> bool {
        let (figure, side) = (&board[id], board[id].who.side);
        let (kind, Some(at)) = (self.kind(figure.who), figure.at()) else {
            return false;
        };
        // A figure with a goal lets its friends flush out an ambush in the first turn.
        if !kind.goal.is_empty() && board.turn == 1 && board.has_hidden(side.enemy()) {
            return true;
        }
        let has_errand = !kind.goal.is_empty() || self.objective.is_some();
        let must_intercept = self
            .kinds_of(side.enemy())
            .any(|(_, kind)| !kind.goal.is_empty());
        let is_close = at.d2(destination) <= within(kind.armour.pace * 2);
        self.army(side).wins_on_time
            && !has_errand
            && !(must_intercept && (is_close || !figure.is_hidden()))
    }

    /// How many inches a figure that its side cannot lose would go to avoid a point: some for each
    /// enemy that could charge it there. It grows bolder as time runs out.
    fn peril(&self, board: &Board, figure: &Figure, point: Point) -> f32 {
        let kind = self.kind(figure.who);
        if !kind.vital || kind.goal.contains(&point) {
            return 0.0;
        }
        let charges = |enemy: &Zone| {
            enemy.at.d2(point) <= within(self.kind(board[enemy.id].who).armour.pace + 1)
        };
        let chargers = self
            .zones(board, figure.who.side.enemy())
            .filter(charges)
            .count();
        let lateness = f32::from(board.turn) / f32::from(self.turns);
        chargers as f32 * 8.0 * (1.0 - lateness) / f32::from(1 + 2 * kind.bruiser)
    }

    /// The move that best takes a figure toward a point, with the inches that it gains for each AP.
    fn advance(&self, board: &Board, id: PieceId, destination: Point) -> Option<(f32, Order)> {
        let (mover, figure) = (self.mover(board, id).ok()?, &board[id]);
        let caution = self.worth(figure.who) / 6.0;
        let drawback = |point: Point| {
            let terrain = self.field.terrain[point];
            distance(point, destination) + self.peril(board, figure, point)
                - 0.4 * f32::from(terrain.cover_cards())
                + if terrain == Terrain::Creek { 0.5 } else { 0.0 }
                + if mover.is_engaged_at(point) {
                    caution
                } else {
                    0.0
                }
        };
        let cost =
            |route: &Route| drawback(route.end) + 2.5 * caution * f32::from(route.risk.creek_tests);
        let (cost, end) = mover
            .routes()
            .map(|route| (cost(&route), route.end))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;

        let progress = figure
            .at()
            .map_or(f32::from(self.kind(figure.who).armour.pace), |at| {
                drawback(at) - cost
            });
        let kind = self.kind(figure.who);
        let urgency = match () {
            () if kind.goal.contains(&end) => 10.0,
            () if !kind.goal.is_empty() => 2.0,
            () => 1.0,
        };
        Some((
            urgency * progress / f32::from(mover.price),
            Order::Move(id, end),
        ))
    }

    pub(crate) fn best_order(&self, board: &Board, side: Side, rng: &mut Rng) -> Order {
        let attack = self.ranked_attacks(board, side).into_iter().next();
        if let Some((_, order)) = attack.filter(|&(value, _)| value > WORTHWHILE) {
            return order;
        }

        let advances = board.actors(side).filter_map(|id| {
            let destination = self.destination(board, id);
            if self.bides(board, id, destination) {
                return None;
            }
            let (progress, order) = self.advance(board, id, destination)?;
            (progress > 0.3).then(|| (progress + rng.fraction(), order))
        });
        let advance = advances
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, order)| order);
        let needs_rock = |&id: &PieceId| {
            self.missile(&board[id]).is_none() && self.may_pick_up_rock(board, id).is_ok()
        };
        advance
            .or_else(|| board.actors(side).find(needs_rock).map(Order::PickUpRock))
            .unwrap_or(Order::Pass)
    }
}
