//! The orders that a plan gives in one phase: the queue, then the missions, then the phase's end.

use std::collections::{BTreeSet, VecDeque};

use sandtable_core::{
    Point, Sighting,
    missions::{Errand, Task, Verb},
};
use sandtable_games::Perspective;

use crate::{Mission, Plan, Wake, Watch, cell, distance, find, is_at, plan::enemies};

/// How near a follower keeps, in cells.
const HEEL: f32 = 2.0;

/// The sorts of order that missions give. All of one sort come before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Shoot,
    Engage,
    March,
    Follow,
}

/// A phase that a plan is playing.
#[derive(Debug, Default)]
pub struct Phase {
    queue: VecDeque<String>,
    halts_on_sight: bool,
    wakes_if_blocked: bool,
    /// The pieces that have made their one move, and those that have nothing left to do.
    moved: BTreeSet<String>,
    finished: BTreeSet<String>,
    /// What has been found impossible. It is all tried once more, since friends may have made way.
    tried: BTreeSet<(String, Stage)>,
    has_retried: bool,
    is_ending: bool,
    /// What its seat alone is to be told.
    pub notes: Vec<String>,
}

impl Phase {
    /// Begins a seat's phase, unless any of its players is to be woken.
    pub fn begin<'w>(
        plan: &Plan,
        watches: impl IntoIterator<Item = &'w mut Watch>,
        public: &dyn Perspective,
    ) -> Result<Phase, Wake> {
        let mut phase = Phase::default();
        for watch in watches {
            watch.begin(plan, public)?;
            phase.take_from(watch);
        }
        Ok(phase)
    }

    /// The rest of a phase that a player began, for the pieces that they gave no order.
    pub fn rest<'w>(
        plan: &Plan,
        watches: impl IntoIterator<Item = &'w mut Watch>,
        view: &dyn Perspective,
    ) -> Phase {
        // The player has just seen any obstacle, so it wakes nobody until the next phase.
        let is_held_up = |it: &&Mission| view.obstacle(&it.piece, &it.task).is_some();
        let held_up = plan.missions.iter().filter(is_held_up).map(|it| &it.piece);
        let ordered = plan.deeds.iter().flatten().filter(|_| !plan.deeds_are_old);
        let ordered = ordered.map(|(piece, _)| piece);
        let mut phase = Phase {
            finished: ordered.chain(held_up).cloned().collect(),
            ..Phase::default()
        };
        watches.into_iter().for_each(|watch| phase.take_from(watch));
        phase
    }

    /// Why it stops short, with any queued orders that it had not come to.
    pub fn cut_short(&self, wake: &Wake) -> Wake {
        wake.clone().leaving(&self.queue)
    }

    fn take_from(&mut self, watch: &mut Watch) {
        self.halts_on_sight |= watch.alarms.seen;
        self.wakes_if_blocked |= watch.alarms.done;
        self.queue.extend(watch.take_queue());
    }

    /// The next order, which `view` accepts. It is asked for until the seat's decision is over.
    pub fn next(
        &mut self,
        plan: &mut Plan,
        view: &dyn Perspective,
        public: &dyn Perspective,
    ) -> Result<String, Wake> {
        while let Some(order) = self.queue.pop_front() {
            let Err(refusal) = view.check(&order) else {
                let commanded = view.deeds(&order).into_iter();
                self.finished.extend(commanded.map(|(piece, _)| piece));
                return Ok(order);
            };
            let why = format!("Your queued \"{order}\" could not be given. {refusal}");
            if !public.footing().has_secrets {
                return Err(Wake(why).leaving(&self.queue));
            }
            self.notes.push(why);
        }

        if !self.is_ending {
            let pieces = view.pieces();
            self.take_stock(plan, view, public, &pieces);
            self.heed_obstacles(plan, view, public, &pieces)?;
            let order = (view.chore(false))
                .or_else(|| self.errand(plan, view, &pieces))
                .or_else(|| view.chore(true));
            if let Some(order) = order {
                return Ok(order);
            }
            self.note_the_stuck(plan, &pieces);
            self.is_ending = true;
        }
        Ok(view.default_order())
    }

    /// Halts the missions that are over, or whose pieces have seen something new.
    fn take_stock(
        &mut self,
        plan: &mut Plan,
        view: &dyn Perspective,
        public: &dyn Perspective,
        pieces: &[Sighting],
    ) {
        let known = enemies(pieces).map(|enemy| enemy.tag.clone()).collect();
        let before = std::mem::replace(&mut plan.known, known);
        let mut found: Vec<_> = enemies(pieces).collect();
        found.retain(|enemy| self.halts_on_sight && !before.contains(&enemy.tag));
        if !found.is_empty() {
            let common = public.pieces();
            found.retain(|enemy| find(&common, &enemy.tag).is_none_or(|it| it.at.is_none()));
        }

        let spread = view.drill().spread;
        for mission in plan.missions.iter_mut().filter(|it| it.halt.is_none()) {
            let Some(piece) = find(pieces, &mission.piece) else {
                continue;
            };
            if let Task::Go(stops) = &mut mission.task {
                // A friend may be standing on a point that is only on the way.
                while stops.len() > 1 && is_at(piece, stops[0], spread + 1.0) {
                    stops.remove(0);
                }
            }
            let ending = mission.ending(pieces, spread);
            if ending.is_some() && mission.is_carried && view.drill().verbs.contains(&Verb::Hold) {
                mission.task = Task::Hold;
                continue;
            }
            let marches = matches!(mission.task, Task::Go(_) | Task::Follow(_) | Task::Walk(_));
            let mut seen = found
                .iter()
                .filter(|enemy| marches && sees(view, piece, enemy));
            let sighting =
                |enemy: &&Sighting| format!("{} halted on seeing {}.", piece.name, enemy.name);
            mission.halt = ending.or_else(|| seen.next().map(sighting));
            self.notes.extend(mission.halt.clone());
        }
    }

    /// An obstacle wakes the player where that tells no secret, and otherwise halts its piece.
    fn heed_obstacles(
        &mut self,
        plan: &mut Plan,
        view: &dyn Perspective,
        public: &dyn Perspective,
        pieces: &[Sighting],
    ) -> Result<(), Wake> {
        for mission in plan.missions.iter_mut().filter(|it| it.halt.is_none()) {
            let piece = find(pieces, &mission.piece).filter(|it| !self.finished.contains(&it.tag));
            let Some((piece, why)) = piece.zip(view.obstacle(&mission.piece, &mission.task)) else {
                continue;
            };
            let why = format!("{} {why}.", piece.name);
            if public.footing().has_secrets || !self.wakes_if_blocked {
                self.notes.push(why.clone());
                mission.halt = Some(why);
            } else {
                return Err(Wake(why));
            }
        }
        Ok(())
    }

    fn errand(
        &mut self,
        plan: &mut Plan,
        view: &dyn Perspective,
        pieces: &[Sighting],
    ) -> Option<String> {
        let stages = match view.drill().shoots_last {
            true => [Stage::Engage, Stage::March, Stage::Follow, Stage::Shoot],
            false => [Stage::Shoot, Stage::Engage, Stage::March, Stage::Follow],
        };
        for stage in stages {
            // Shots would end the moves, so those have their second try first.
            if stage == Stage::Shoot && view.drill().shoots_last && self.retry() {
                return self.errand(plan, view, pieces);
            }
            for index in 0..plan.missions.len() {
                let mission = &plan.missions[index];
                let (tag, is_move) = (&mission.piece, stage >= Stage::March);
                let is_free = mission.halt.is_none()
                    && !self.finished.contains(tag)
                    && !(is_move && self.moved.contains(tag) && mission.task.verb() != Verb::Walk);
                let Some(piece) = find(pieces, tag).filter(|it| is_free && it.can_act) else {
                    continue;
                };
                if !self.tried.insert((tag.clone(), stage)) {
                    continue;
                }
                let Some(order) = order_for(mission, piece, stage, view, pieces) else {
                    continue;
                };
                if is_move {
                    self.moved.insert(tag.clone());
                    self.tried.retain(|(other, _)| other != tag);
                    plan.missions[index..].rotate_left(1);
                } else {
                    self.finished.insert(tag.clone());
                }
                return Some(order);
            }
        }
        (self.retry()).then(|| self.errand(plan, view, pieces))?
    }

    fn retry(&mut self) -> bool {
        let is_worth_it = !self.has_retried && !self.moved.is_empty();
        if is_worth_it {
            self.has_retried = true;
            self.tried.clear();
        }
        is_worth_it
    }

    fn note_the_stuck(&mut self, plan: &Plan, pieces: &[Sighting]) {
        for mission in plan.missions.iter().filter(|it| it.halt.is_none()) {
            let tag = &mission.piece;
            let is_stuck = self.tried.contains(&(tag.clone(), Stage::March))
                && !self.moved.contains(tag)
                && !self.finished.contains(tag)
                && !mission.is_carried
                && mission.task.verb() == Verb::Go;
            let stuck = find(pieces, tag).filter(|_| is_stuck);
            (self.notes).extend(stuck.map(|piece| format!("{} could get no farther.", piece.name)));
        }
    }
}

fn sees(view: &dyn Perspective, piece: &Sighting, enemy: &Sighting) -> bool {
    let sight = view.details(&piece.tag).unwrap_or_default().sees;
    cell(enemy).is_some_and(|at| sight.contains(&at))
}

/// A mission's order of one sort, if it has one.
fn order_for(
    mission: &Mission,
    piece: &Sighting,
    stage: Stage,
    view: &dyn Perspective,
    pieces: &[Sighting],
) -> Option<String> {
    let run = |errand: Errand| view.errand(&piece.tag, errand);
    let gap = |other: &Sighting| Some(distance(piece.at?, other.at?));
    let place = |tag: &str| -> Option<Point> { cell(find(pieces, tag)?) };
    let shot = || {
        let mut targets: Vec<_> = enemies(pieces)
            .filter_map(|it| Some((gap(it)?, it)))
            .collect();
        targets.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut nearest = targets.into_iter().map(|(_, enemy)| &enemy.tag);
        let at_will = mission.is_carried || mission.task == Task::Hold;
        let chosen = match &mission.task {
            Task::Attack(target) => run(Errand::Shoot(target)),
            _ => None,
        };
        chosen.or_else(|| at_will.then(|| nearest.find_map(|it| run(Errand::Shoot(it))))?)
    };

    match (stage, &mission.task) {
        (Stage::Shoot, _) => shot(),
        (_, Task::Hold) => None,
        // A piece that has a shot is waiting for the others to move.
        _ if view.drill().shoots_last && shot().is_some() => None,
        (Stage::Engage, Task::Attack(target)) => run(Errand::Engage(target)),
        (Stage::Engage, &Task::Assault(at)) => run(Errand::Assault(at)),
        (Stage::March, Task::Attack(target)) if !mission.is_carried => {
            run(Errand::Step(place(target)?))
        }
        (Stage::March, &Task::Assault(at)) => run(Errand::Step(at)),
        (Stage::March, Task::Go(stops)) => run(Errand::Step(*stops.first()?)),
        (Stage::March, &Task::Walk(dir)) => run(Errand::Walk(dir)),
        (Stage::Follow, Task::Follow(leader)) => {
            let heel = HEEL + 2.0 * view.drill().spread;
            let lags = gap(find(pieces, leader)?).is_none_or(|gap| gap > heel);
            run(Errand::Step(place(leader).filter(|_| lags)?))
        }
        _ => None,
    }
}
