//! What the objective asks of one unit: the worth of each point to it, the fighting aside.

use sandtable_core::{PieceId, Point};

use crate::{
    computer::weights::Weights,
    rules::{
        board::Deed,
        geometry::distance,
        movement::Mover,
        position::Position,
        routes::Route,
        terrain::Terrain,
        troops::RANGE,
        victory::{Condition, Objective},
    },
};

/// The worth of a move that wins the game.
const VICTORY: f32 = 1000.0;
/// How many turns' scoring the one count at the end of a game is worth.
const FINAL_COUNT: f32 = 5.0;

pub struct Mission<'a> {
    position: Position<'a>,
    weights: &'a Weights,
    id: PieceId,
    /// Its way to the objective, if it is bound there.
    route: Option<&'a Route>,
    /// For each inch along that way.
    pull: f32,
    /// For standing in it.
    prize: f32,
    /// Whether it must be there when time runs out.
    has_deadline: bool,
    /// For each inch toward the nearest of `prey`.
    pursuit: f32,
    prey: Vec<Point>,
    /// Places in the enemy's way, each with its worth and how well a friend already holds it.
    posts: Vec<(Point, f32, f32)>,
}

/// How well a unit at a point holds a post, from 1 on it down toward 0.
fn grip(at: Point, post: Point) -> f32 {
    1.0 / (1.0 + distance(at, post) / 4.0)
}

impl Position<'_> {
    /// The active side's turns after this one.
    fn turns_left(self) -> f32 {
        f32::from(self.rules.turns - self.board.turn)
    }

    /// Whether the active side wins if nothing is decided.
    pub fn can_wait(self) -> bool {
        self.rules.undecided == Some(self.board.active)
    }

    /// How much it matters to be in the objective's area, where 1 is one turn's scoring.
    pub fn stake(self) -> f32 {
        match self.rules.objective.as_ref().map(|it| it.condition) {
            Some(Condition::Score { .. }) => 1.0,
            Some(Condition::Occupy { .. }) => FINAL_COUNT / (1.0 + self.turns_left()).powf(1.5),
            _ => 0.0,
        }
    }

    /// How likely one unit is to tip the count in the area, from 0 to 1.
    fn swing(self, id: PieceId, objective: &Objective) -> f32 {
        let presence = |other: PieceId| {
            let inches = objective.inches_from(self.at(other));
            let may_move = !self.is_engaged(other) && !self.has(other, Deed::Moved);
            match inches {
                0.0 => 1.0,
                _ => 0.6 * f32::from(may_move && inches <= self.troop(other).pace.into()),
            }
        };
        let friends: f32 = self.friends(id).map(presence).sum();
        let enemies: f32 = self.enemies(id).map(presence).sum();
        1.0 / (1.0 + 0.5 * (friends - enemies + 0.5).powi(2))
    }
}

impl<'a> Mission<'a> {
    pub fn new(position: Position<'a>, weights: &'a Weights, id: PieceId) -> Mission<'a> {
        let mut mission = Mission {
            position,
            weights,
            id,
            route: None,
            pull: 0.0,
            prize: 0.0,
            has_deadline: false,
            pursuit: weights.hunt,
            prey: position.enemies(id).map(|it| position.at(it)).collect(),
            posts: Vec::new(),
        };
        let Some(objective) = &position.rules.objective else {
            // Two armies that wait for each other's charge would only draw.
            mission.pursuit *= 1.0 + 12.0 / (1.0 + position.turns_left());
            return mission;
        };

        match (objective.condition, position.runner()) {
            (_, Some(runner)) => mission.attend(runner, objective),
            (Condition::Occupy { only }, _) => {
                let defends = only == Some(position.side(id).enemy());
                mission.has_deadline = true;
                mission.contest(
                    objective,
                    [weights.storm, weights.garrison][usize::from(defends)],
                );
            }
            _ => mission.contest(objective, weights.race),
        }
        mission
    }

    /// The unit is the runner, its escort or its hunter.
    fn attend(&mut self, runner: PieceId, objective: &'a Objective) {
        let (position, weights) = (self.position, self.weights);
        if runner == self.id {
            (self.pull, self.prize, self.pursuit) = (weights.flight, VICTORY, 0.0);
            self.has_deadline = true;
            self.route = Some(&objective.route);
        } else if position.side(runner) == position.side(self.id) {
            self.pursuit = weights.escort;
        } else {
            if position.is_on_table(runner) {
                self.prey = vec![position.at(runner)];
            }
            self.add_post(objective.middle, weights.gate);
        }
    }

    /// The unit fights for an area, and would meet each enemy at a river or else at its edge.
    fn contest(&mut self, objective: &'a Objective, pull: f32) {
        let (position, weights) = (self.position, self.weights);
        (self.pull, self.pursuit) = (pull, weights.chase);
        self.route = self.queue_up(objective);
        self.prize = position.stake()
            * (weights.presence + weights.swing * position.swing(self.id, objective));

        let terrain = &position.rules.field.terrain;
        let coming = (position.enemies(self.id)).filter(|&enemy| !position.is_engaged(enemy));
        for enemy in coming {
            let route: Vec<Point> = objective.route.steps(position.at(enemy)).collect();
            let crossing = route.iter().rposition(|&at| terrain[at].is_crossing());
            match (crossing.and_then(|step| route.get(step + 1)), &route[..]) {
                (Some(&bank), _) => self.add_post(bank, weights.bank),
                (None, &[_, .., entrance]) => self.add_post(entrance, weights.brink),
                _ => {}
            }
        }
    }

    /// The unit's route, once each friend that is further on has joined the queue for a crossing.
    fn queue_up(&self, objective: &'a Objective) -> Option<&'a Route> {
        let (position, detours) = (self.position, &objective.detours);
        let inches = |id: PieceId| objective.inches_from(position.at(id));
        let needs_crossing = |id: PieceId| {
            let lengths = detours.iter().map(|it| it.inches_from(position.at(id)));
            lengths.clone().any(|length| length > inches(id))
                && lengths.clone().any(|length| length == inches(id))
        };
        if !needs_crossing(self.id) {
            return Some(&objective.route);
        }

        let is_ahead = |&id: &PieceId| inches(id) < inches(self.id) && needs_crossing(id);
        let mut column: Vec<PieceId> = position.friends(self.id).filter(is_ahead).collect();
        column.sort_by(|&a, &b| inches(a).total_cmp(&inches(b)));

        let mut delays = vec![0.0; detours.len()];
        let join = |id: PieceId| {
            let length = |way: usize| detours[way].inches_from(position.at(id)) + delays[way];
            let way = (0..detours.len()).min_by(|&a, &b| length(a).total_cmp(&length(b)))?;
            delays[way] += self.weights.queue;
            Some(&detours[way])
        };
        column
            .into_iter()
            .chain([self.id])
            .map(join)
            .fold(None, |_, way| way)
    }

    /// Where the unit would get furthest along its route.
    pub fn onward(&self, mover: Mover) -> Option<Point> {
        Some(mover.toward(self.position.rules.objective.as_ref()?, self.route?))
    }

    fn add_post(&mut self, post: Point, worth: f32) {
        let position = self.position;
        let grips = (position.friends(self.id)).map(|friend| grip(position.at(friend), post));
        self.posts.push((post, worth, grips.fold(0.0, f32::max)));
    }

    pub fn worth(&self, at: Point) -> f32 {
        let (position, troop) = (self.position, self.position.troop(self.id));
        let terrain = position.rules.field.terrain[at];
        let is_sheltered = terrain.is_cover() || terrain == Terrain::Hill;
        let shelter = match position.can_wait() {
            true => self.weights.fortress,
            false => self.weights.shelter,
        };
        let mut worth = shelter * f32::from(is_sheltered);

        if let Some(route) = self.route {
            let inches = route.inches_from(at);
            worth += self.prize * f32::from(inches == 0.0) - self.pull * inches;
            if self.has_deadline {
                // Dice and enemies slow a march, so it needs time in hand.
                let turns_needed = 1.0 + 1.5 * inches / f32::from(troop.pace);
                worth -= self.weights.overdue * (turns_needed - position.turns_left()).max(0.0);
            }
        }

        if let Some(nearest) = self.prey.iter().min_by_key(|prey| prey.d2(at)) {
            let near_enough = troop
                .shooting
                .map_or(0, |_| position.rules.on.scaled(RANGE));
            worth -= self.pursuit * distance(at, *nearest).max(near_enough.into());
        }

        if troop.shooting.is_none() {
            let gain = |&(post, worth, held): &(Point, f32, f32)| worth * grip(at, post).max(held);
            worth += self.posts.iter().map(gain).sum::<f32>();
        }
        worth
    }
}
