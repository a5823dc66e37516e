//! What a ruleset says so that its pieces can be left on missions: how one of them takes a step or
//! makes an attack. Which piece does what, and when a player is woken, is for `sandtable-plans`.

use serde::{Deserialize, Serialize};

use crate::{Dir, Grid, Point, Questions, paths::Reach};

/// What a piece has been left to do. Other pieces are named by their tags.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// To each of these places in turn.
    Go(Vec<Point>),
    /// Stay, and shoot at the nearest enemy that can be shot.
    Hold,
    Attack(String),
    Follow(String),
    /// Assault whatever is at a place, again and again.
    Assault(Point),
    /// On in one direction, where the map does not show what lies there. A seat's pieces walk
    /// together, and for as long as they have steps.
    Walk(Dir),
}

/// A kind of [`Task`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verb {
    Go,
    Hold,
    Attack,
    Follow,
    Assault,
    Walk,
}

impl Task {
    pub fn verb(&self) -> Verb {
        match self {
            Task::Go(_) => Verb::Go,
            Task::Hold => Verb::Hold,
            Task::Attack(_) => Verb::Attack,
            Task::Follow(_) => Verb::Follow,
            Task::Assault(_) => Verb::Assault,
            Task::Walk(_) => Verb::Walk,
        }
    }
}

/// One order's worth of a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand<'a> {
    /// One move along the shortest way to a place, which starts no fight.
    Step(Point),
    /// An attack from where the piece stands, which the target cannot answer.
    Shoot(&'a str),
    /// The piece's usual attack, with whatever move one order allows before it.
    Engage(&'a str),
    Assault(Point),
    Walk(Dir),
}

/// What an order had one piece do, as far as Carry on cares.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    Moved {
        from: Point,
        to: Point,
    },
    /// Something that is simply done again.
    Began(Task),
}

/// How missions work in one ruleset.
#[derive(Clone, Copy, Debug)]
pub struct Drill {
    /// The tasks that its pieces can be given. With none, a plan is only queued orders.
    pub verbs: &'static [Verb],
    /// A side's first shot ends its moves, so shots come last. Otherwise attacks come first.
    pub shoots_last: bool,
    /// Carry on sends the pieces that are off the board after those that moved.
    pub brings_on: bool,
    /// How far a piece may be from a place, in cells, and count as being there.
    pub spread: f32,
    /// What a phase deals a side to act with, if anything: "action points".
    pub points: Option<&'static str>,
    /// So many of those are more than Carry on can put to good use, so they wake its player.
    pub ample: Option<u8>,
}

impl Drill {
    /// Pieces that move, shoot and fight hand to hand, each on one cell.
    pub const USUAL: Drill = Drill {
        verbs: &[Verb::Go, Verb::Hold, Verb::Attack, Verb::Follow],
        shoots_last: false,
        brings_on: true,
        spread: 0.0,
        points: None,
        ample: None,
    };
}

/// What everyone knows of the decision in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Footing {
    /// It is an ordinary phase, and not set-up or an answer in the middle of another's.
    pub is_phase: bool,
    /// Whether an order is refused may turn on something that an enemy does not know.
    pub has_secrets: bool,
    /// The [`Drill::points`] that the phase was dealt.
    pub points: Option<u8>,
}

pub trait Missions: Questions {
    const DRILL: Drill;

    /// It is asked of a spectator's view.
    fn footing(&self, public: &Self::View) -> Footing;

    /// The orders by which one of the viewer's pieces might run an errand. The first that `check`
    /// accepts is given. They follow fixed rules, and never the computer's judgement.
    fn errand(&self, _view: &Self::View, _piece: &str, _errand: Errand) -> Vec<Self::Order> {
        Vec::new()
    }

    /// Orders of which one must be given now, or else a piece would be stranded or lost. It is asked
    /// before each errand, and for the last time when none is left.
    fn chore(&self, _view: &Self::View, _is_last: bool) -> Vec<Self::Order> {
        Vec::new()
    }

    /// Why a piece should not go on with its task unless a player says so, in words that follow its
    /// name: "is in contact".
    fn obstacle(&self, _view: &Self::View, _piece: &str, _task: &Task) -> Option<&'static str> {
        None
    }

    /// The places that the viewer's side scores by.
    fn objectives(&self, _view: &Self::View) -> Vec<Point> {
        Vec::new()
    }

    /// What an accepted order has each piece do, by its tag.
    fn deeds(&self, view: &Self::View, order: &Self::Order) -> Vec<(String, Deed)> {
        previewed_deeds(self, view, order)
    }
}

/// The moves and attacks in an order's [`Questions::preview`].
pub fn previewed_deeds<R: Questions>(
    rules: &R,
    view: &R::View,
    order: &R::Order,
) -> Vec<(String, Deed)> {
    let parts = rules.preview(view, order).parts.into_iter();
    let deeds = parts.map(|part| {
        let deed = match (part.target, &part.path[..]) {
            (Some(target), _) => Deed::Began(Task::Attack(target)),
            (None, &[from, .., to]) => Deed::Moved { from, to },
            (None, _) => Deed::Began(Task::Hold),
        };
        (part.piece, deed)
    });
    deeds.collect()
}

/// How far every point is from a goal, going round whatever cannot be crossed.
pub struct Way {
    goal: Point,
    reach: Reach,
}

impl Way {
    /// `cost(from, to)` prices a piece's step, or forbids it. A goal that cannot be entered is
    /// approached as if it could.
    pub fn to(
        goal: Point,
        grid: Grid,
        directions: &[Dir],
        cost: impl Fn(Point, Point) -> Option<u16>,
    ) -> Way {
        let backward = |to: Point, from: Point| cost(from, to).or((to == goal).then_some(1));
        let starts = grid.contains(goal).then_some(goal);
        let reach = Reach::explore(grid, starts, directions, u16::MAX - 1, backward);
        Way { goal, reach }
    }

    /// What is still to go from a point. The straight distance settles ties, and is all that counts
    /// where there is no way at all.
    pub fn left(&self, from: Point) -> (u16, i32) {
        let cost = self.reach.cost(from);
        (cost.unwrap_or(u16::MAX), from.d2(self.goal))
    }

    /// Those of some points that are nearer than where a piece stands, the nearest first.
    pub fn nearer(&self, at: Option<Point>, ends: impl IntoIterator<Item = Point>) -> Vec<Point> {
        let gains = |end: &Point| at.is_none_or(|at| self.left(*end) < self.left(at));
        let mut ends: Vec<Point> = ends.into_iter().filter(gains).collect();
        ends.sort_by_key(|&end| (self.left(end), end));
        ends.dedup();
        ends
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_way_leads_away_from_the_goal_to_get_round_a_wall() {
        let at = |name: &str| name.parse::<Point>().unwrap();
        let is_wall = |point: Point| point.x == 1 && point.y < 2;
        let cost = |_, to| (!is_wall(to)).then_some(1);
        let way = Way::to(at("C1"), Grid::squares(3, 3), &Dir::SQUARE, cost);

        assert_eq!(way.nearer(Some(at("A2")), ["A1", "A3"].map(at)), [at("A3")]);
        assert_eq!(way.left(at("A1")), (6, 4));
    }
}
