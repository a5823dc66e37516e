//! A seat's missions, and how they are told to its players.

use std::collections::BTreeSet;

use sandtable_core::{
    Sighting,
    missions::{Deed, Task},
    prose,
    scene::{Ink, Mark},
};
use sandtable_games::Perspective;
use serde::{Deserialize, Serialize};

use crate::{find, is_at};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mission {
    /// Its piece's tag.
    pub piece: String,
    pub task: Task,
    /// Carry on guessed it. Such a mission takes fewer risks, and its end wakes nobody.
    pub is_carried: bool,
    /// Why it has stopped. That may be a secret, so a [`crate::Watch`] never reads it.
    pub halt: Option<String>,
}

/// What a seat's pieces have been left to do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    /// The piece that has waited longest for a move is first.
    pub(crate) missions: Vec<Mission>,
    /// What each of the players' own orders did in the latest decision that had any.
    pub(crate) deeds: Vec<Vec<(String, Deed)>>,
    /// That decision is not the one in hand.
    pub(crate) deeds_are_old: bool,
    /// The pieces whose deeds are their latest word, since no mission has been given to them since.
    pub(crate) unplanned: BTreeSet<String>,
    /// The enemies whose places the seat knew when it last looked.
    pub(crate) known: BTreeSet<String>,
}

/// The pieces of other sides whose places are known.
pub(crate) fn enemies(pieces: &[Sighting]) -> impl Iterator<Item = &Sighting> + Clone {
    let own = pieces.iter().find(|piece| piece.is_own);
    let side = own.and_then(|piece| piece.side);
    (pieces.iter()).filter(move |piece| piece.side != side && piece.at.is_some())
}

impl Mission {
    /// How it has come to its end among these pieces, if it has.
    pub(crate) fn ending(&self, pieces: &[Sighting], spread: f32) -> Option<String> {
        let piece = find(pieces, &self.piece)?;
        let is_gone = |tag: &str| find(pieces, tag).is_none();
        let how = match &self.task {
            Task::Go(stops) => match stops[..] {
                [last] if is_at(piece, last, spread) => format!("has reached {last}"),
                _ => return None,
            },
            &Task::Assault(at) if is_at(piece, at, spread) => format!("has taken {at}"),
            Task::Attack(target) if is_gone(target) => "has no target left".to_owned(),
            Task::Follow(leader) if is_gone(leader) => "has nobody left to follow".to_owned(),
            _ => return None,
        };
        Some(format!("{} {how}.", piece.name))
    }

    /// What follows the name of one piece, or of several.
    fn predicate(&self, pieces: &[Sighting], count: usize) -> String {
        let name = |tag: &String| find(pieces, tag).map_or(tag.clone(), |it| it.name.clone());
        let verb = |one, many| if count == 1 { one } else { many };
        match &self.task {
            Task::Go(stops) => {
                format!(
                    "{} to {}",
                    verb("goes", "go"),
                    prose::join(stops, ", then ")
                )
            }
            Task::Hold => verb("holds and shoots", "hold and shoot").to_owned(),
            Task::Attack(target) if self.is_carried => {
                let attacks = verb("attacks", "attack");
                format!("{attacks} {} while it is near", name(target))
            }
            Task::Attack(target) => format!("{} {}", verb("attacks", "attack"), name(target)),
            Task::Follow(leader) => format!("{} {}", verb("follows", "follow"), name(leader)),
            Task::Assault(at) => format!("{} assaulting {at}", verb("keeps", "keep")),
            Task::Walk(dir) => format!("{} on {}", verb("walks", "walk"), dir.name()),
        }
    }
}

impl Plan {
    pub fn is_blank(&self) -> bool {
        *self == Plan::default()
    }

    pub fn missions(&self) -> &[Mission] {
        &self.missions
    }

    pub(crate) fn mission(&self, tag: &str) -> Option<&Mission> {
        self.missions.iter().find(|mission| mission.piece == tag)
    }

    /// Gives a piece a mission in place of any that it had.
    pub(crate) fn assign(&mut self, tag: &str, task: Option<Task>, is_carried: bool) {
        self.unplanned.remove(tag);
        self.missions.retain(|mission| mission.piece != tag);
        self.missions.extend(task.map(|task| Mission {
            piece: tag.to_owned(),
            task,
            is_carried,
            halt: None,
        }));
    }

    /// The seat has a new decision.
    pub fn open_decision(&mut self) {
        self.deeds_are_old = !self.deeds.is_empty();
    }

    pub fn forget_orders(&mut self) {
        self.deeds.clear();
        self.unplanned.clear();
    }

    /// Notes what a player's order does, for Carry on.
    pub fn note_order(&mut self, deeds: Vec<(String, Deed)>) {
        if std::mem::take(&mut self.deeds_are_old) {
            self.forget_orders();
        }
        (self.unplanned).extend(deeds.iter().map(|(piece, _)| piece.clone()));
        self.deeds.push(deeds);
    }

    /// Whether players have given orders that Carry on has not yet taken up.
    pub fn has_orders(&self) -> bool {
        !self.unplanned.is_empty()
    }

    pub fn take_order_back(&mut self) {
        self.deeds.pop();
    }

    /// A player has looked over the plan: the missions that are over go, and what is in sight is no
    /// longer news.
    pub fn review(&mut self, view: &dyn Perspective) {
        let (pieces, spread) = (view.pieces(), view.drill().spread);
        self.missions.retain(|mission| {
            find(&pieces, &mission.piece).is_some() && mission.ending(&pieces, spread).is_none()
        });
        self.known = enemies(&pieces).map(|enemy| enemy.tag.clone()).collect();
    }

    /// The same, and the missions that had halted go on.
    pub fn resume(&mut self, view: &dyn Perspective) {
        self.review(view);
        (self.missions.iter_mut()).for_each(|mission| mission.halt = None);
    }

    /// A sentence for each mission. Pieces that do the same share one.
    pub fn sentences(&self, view: &dyn Perspective) -> Vec<String> {
        let (pieces, spread) = (view.pieces(), view.drill().spread);
        let mut groups: Vec<(&Mission, Vec<&str>)> = Vec::new();
        let mut stopped = Vec::new();
        for piece in &pieces {
            let Some(mission) = self.mission(&piece.tag) else {
                continue;
            };
            let is_alike =
                |other: &Mission| other.predicate(&pieces, 1) == mission.predicate(&pieces, 1);
            if let Some(why) = mission.ending(&pieces, spread).or(mission.halt.clone()) {
                stopped.push(why);
            } else if let Some((_, names)) = groups.iter_mut().find(|(it, _)| is_alike(it)) {
                names.push(&piece.name);
            } else {
                groups.push((mission, vec![&piece.name]));
            }
        }
        let sentence = |(mission, names): (&Mission, Vec<&str>)| {
            let predicate = mission.predicate(&pieces, names.len());
            format!("{} {predicate}.", prose::list(names, "and"))
        };
        groups.into_iter().map(sentence).chain(stopped).collect()
    }

    /// An arrow for each piece that is going somewhere, and a ring round each that holds.
    pub fn marks(&self, view: &dyn Perspective) -> Vec<Mark> {
        let pieces = view.pieces();
        let place = |tag: &str| find(&pieces, tag)?.at;
        let mark = |mission: &Mission| {
            let at = place(&mission.piece).filter(|_| mission.halt.is_none())?;
            let (onward, ink) = match &mission.task {
                Task::Go(stops) => (stops.iter().map(|&it| it.into()).collect(), Ink::Choice),
                Task::Follow(leader) => (vec![place(leader)?], Ink::Choice),
                Task::Attack(target) => (vec![place(target)?], Ink::Harm),
                Task::Assault(cell) => (vec![(*cell).into()], Ink::Harm),
                Task::Walk(dir) => {
                    let ahead = crate::cell(find(&pieces, &mission.piece)?)?.step(*dir);
                    (vec![ahead.into()], Ink::Choice)
                }
                Task::Hold => {
                    let (radius, ink) = (0.8, Ink::Choice);
                    return Some(Mark::Ring { at, radius, ink });
                }
            };
            let path = [vec![at], onward].concat();
            Some(Mark::Move { path, ink })
        };
        self.missions.iter().filter_map(mark).collect()
    }
}
