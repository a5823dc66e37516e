//! Whether a player is woken. Nothing here is shown more than a spectator knows.

use std::collections::{BTreeMap, BTreeSet};

use sandtable_core::{
    Report, Side,
    missions::{Task, Verb},
    prose,
    scene::{At, Mark},
};
use sandtable_games::Perspective;
use serde::{Deserialize, Serialize};

use crate::{Alarms, Mission, Plan, distance, find};

/// The phases for which a piece stands still before its march counts as blocked.
const STILL_PHASES: u8 = 2;

/// Why a plan has stopped and called its player, as a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wake(pub String);

impl Wake {
    /// For a fault of ours, which must not hold up the game.
    pub fn stuck() -> Wake {
        Wake("It could not finish the phase.".to_owned())
    }

    /// Hands back the queued orders that end with the plan, so that they need not be written again.
    pub(crate) fn leaving<'q>(self, queue: impl IntoIterator<Item = &'q String>) -> Wake {
        match prose::join(queue, "; ").as_str() {
            "" => self,
            orders => Wake(format!("{} Not given: {orders}", self.0)),
        }
    }
}

/// One player's leave for a plan to play their seat. It lasts until they are woken.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Watch {
    pub alarms: Alarms,
    /// Typed orders for the next phase.
    pub queue: Vec<String>,
    ends_with_queue: bool,
    side: Side,
    /// The phases that it has played.
    played: u8,
    /// Every piece whose place has been public since it began.
    seen: BTreeSet<String>,
    /// The places of the side's pieces, and for how many phases each has begun there.
    places: BTreeMap<String, (At, u8)>,
    woken: Option<Wake>,
}

impl Watch {
    pub fn new(side: Side, alarms: Alarms, public: &dyn Perspective) -> Watch {
        let mut watch = Watch {
            alarms,
            queue: Vec::new(),
            ends_with_queue: false,
            side,
            played: 0,
            seen: BTreeSet::new(),
            places: BTreeMap::new(),
            woken: None,
        };
        watch.hear(public, []);
        Watch {
            woken: None,
            ..watch
        }
    }

    /// With orders for the next phase. A plan that has no missions ends with them.
    pub fn queuing(self, queue: Vec<String>, plan: &Plan) -> Watch {
        Watch {
            ends_with_queue: !queue.is_empty() && plan.missions.is_empty(),
            queue,
            ..self
        }
    }

    pub(crate) fn take_queue(&mut self) -> Vec<String> {
        std::mem::take(&mut self.queue)
    }

    /// The alarms as they bear on this plan.
    pub fn alarms_in_force(&self) -> Alarms {
        let phases = if self.ends_with_queue {
            1
        } else {
            self.alarms.phases
        };
        Alarms {
            phases,
            ..self.alarms
        }
    }

    /// Why its player will be called at their next phase, if that is settled.
    pub fn woken(&self) -> Option<&Wake> {
        self.woken.as_ref()
    }

    /// Takes in what everyone has been told of a step, and how things then stand.
    pub fn hear<'r>(
        &mut self,
        public: &dyn Perspective,
        reports: impl IntoIterator<Item = &'r Report>,
    ) {
        let before = std::mem::take(&mut self.places);
        let mut found = Vec::new();
        for piece in public.pieces() {
            let Some(at) = piece.at else { continue };
            let is_new = self.seen.insert(piece.tag.clone());
            if piece.side == Some(self.side) {
                let stayed = before.get(&piece.tag).filter(|(was, _)| *was == at);
                self.places.insert(piece.tag, *stayed.unwrap_or(&(at, 0)));
            } else if is_new && self.alarms.seen {
                found.push(piece.name);
            }
        }

        let spread = public.drill().spread + 0.5;
        let is_own = |place: At| {
            let mut places = before.values().chain(self.places.values());
            places.any(|&(at, _)| distance(at, place) <= spread)
        };
        let (mut loss, mut melee) = (None, None);
        for report in reports {
            for mark in &report.marks {
                match *mark {
                    Mark::Loss { ink, .. } if self.alarms.lost && ink.side() == Some(self.side) => {
                        loss = loss.or(Some("You have had a loss."));
                    }
                    Mark::Clash { to, .. } if self.alarms.melee && is_own(to) => {
                        melee = melee.or(Some("You have been attacked hand to hand."));
                    }
                    _ => {}
                }
            }
        }
        let sighting =
            (!found.is_empty()).then(|| format!("{} came into sight.", prose::list(found, "and")));
        let reason = loss.or(melee).map(str::to_owned).or(sighting);
        self.woken = self.woken.take().or(reason.map(Wake));
    }

    /// Decides whether the plan plays the phase that has just begun.
    pub(crate) fn begin(&mut self, plan: &Plan, public: &dyn Perspective) -> Result<(), Wake> {
        let dealt = (public.footing().points.zip(public.drill().points))
            .filter(|&(dealt, _)| self.alarms.points.is_some_and(|least| dealt >= least))
            .map(|(dealt, points)| format!("You have {dealt} {points}."));
        let spent = match self.ends_with_queue {
            true => {
                (self.queue.is_empty()).then(|| "Your queued orders have been given.".to_owned())
            }
            false => (self.played >= self.alarms.phases).then(|| {
                format!(
                    "It has played {}.",
                    prose::count(self.played, "phase", "phases")
                )
            }),
        };
        let reason = self.mission_ended(plan, public).or(dealt).or(spent);
        if let Some(wake) = self.woken.clone().or(reason.map(Wake)) {
            return Err(wake.leaving(&self.queue));
        }

        self.played += 1;
        (self.places.values_mut()).for_each(|(_, phases)| *phases += 1);
        Ok(())
    }

    /// A mission that anyone who knew of it could tell to be done or blocked.
    fn mission_ended(&self, plan: &Plan, public: &dyn Perspective) -> Option<String> {
        let (pieces, spread) = (public.pieces(), public.drill().spread);
        let chosen = |it: &&Mission| self.alarms.done && !it.is_carried;
        plan.missions.iter().filter(chosen).find_map(|mission| {
            if matches!(&mission.task, Task::Attack(tag) | Task::Follow(tag) if !self.seen.contains(tag)) {
                return None;
            }
            mission.ending(&pieces, spread).or_else(|| {
                let (_, phases) = self.places.get(&mission.piece)?;
                let marches = matches!(mission.task.verb(), Verb::Go | Verb::Walk);
                let name = &find(&pieces, &mission.piece)?.name;
                (marches && *phases >= STILL_PHASES)
                    .then(|| format!("{name} has not moved for {STILL_PHASES} phases."))
            })
        })
    }
}
