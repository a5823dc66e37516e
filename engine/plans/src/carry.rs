//! Carry on: missions guessed from what a player has just been doing.

use sandtable_core::{
    Grid, Point, Sighting,
    missions::{Deed, Task, Verb},
    scene::Look,
};
use sandtable_games::Perspective;

use crate::{Plan, distance};

/// Where a piece that made this move is bound: the nearest objective that the move was mostly
/// toward, or else the same way for twice as far. It stays if it has come to an objective.
fn destination(from: Point, to: Point, objectives: &[Point], grid: Grid) -> Option<Point> {
    let gap = |a: Point, b: Point| distance(a.into(), b.into());
    let is_ahead = |&place: &Point| gap(from, place) - gap(to, place) >= gap(from, to) / 2.0;
    let ahead = objectives.iter().copied().filter(is_ahead);
    let (dx, dy) = (to.x - from.x, to.y - from.y);
    let beyond = |eighths: i16| to.offset(dx * eighths / 8, dy * eighths / 8);
    let farthest = (0..=16).rev().map(beyond).find(|&it| grid.contains(it));
    match objectives.contains(&to) {
        true => Some(to),
        false => ahead.min_by_key(|place| place.d2(to)).or(farthest),
    }
    .filter(|_| from != to)
}

impl Plan {
    /// All that a piece was ordered to do in the latest decision, as one deed.
    fn deed_of(&self, tag: &str) -> Option<Deed> {
        let own = self.deeds.iter().flatten().filter(|(it, _)| it == tag);
        let deeds = own.map(|(_, deed)| deed.clone());
        deeds.reduce(|earlier, later| match (earlier, later) {
            (Deed::Moved { from, .. }, Deed::Moved { to, .. }) => Deed::Moved { from, to },
            (attack @ Deed::Began(Task::Attack(_)), Deed::Moved { .. }) => attack,
            (earlier, Deed::Began(Task::Hold)) => earlier,
            (_, later) => later,
        })
    }

    /// Gives each piece that had an order a mission to go on with it. The rest keep theirs, or hold.
    pub fn carry_on(&mut self, view: &dyn Perspective) {
        let (pieces, drill, scene) = (view.pieces(), view.drill(), view.scene());
        let Some(board) = scene.boards.first() else {
            return;
        };
        let objectives = view.objectives();
        // Whether to spring an ambush is never guessed.
        let is_lurking = |piece: &Sighting| {
            let mut counters = board.counters.iter();
            drill.verbs.contains(&Verb::Hold)
                && counters.any(|it| it.tag == piece.tag && it.states.contains(&Look::Hidden))
        };
        let allowed = |task: Task| drill.verbs.contains(&task.verb()).then_some(task);

        let mut lead = None;
        let own = || pieces.iter().filter(|piece| piece.is_own);
        for piece in own() {
            let task = match self.deed_of(&piece.tag) {
                None => continue,
                Some(_) if !self.unplanned.contains(&piece.tag) => continue,
                Some(_) if is_lurking(piece) => None,
                Some(Deed::Began(task)) => Some(task),
                Some(Deed::Moved { from, to }) => {
                    let place = destination(from, to, &objectives, board.map.grid());
                    lead = lead.or(place);
                    place.map(|place| Task::Go(vec![place]))
                }
            };
            self.assign(&piece.tag, task.and_then(allowed), true);
        }

        self.unplanned.clear();
        self.resume(view);
        for piece in own().filter(|piece| !is_lurking(piece)) {
            let task = match piece.at {
                Some(_) => Some(Task::Hold),
                None => (lead.filter(|_| drill.brings_on)).map(|place| Task::Go(vec![place])),
            };
            if self.mission(&piece.tag).is_none() {
                self.assign(&piece.tag, task.and_then(allowed), true);
            }
        }
    }
}
