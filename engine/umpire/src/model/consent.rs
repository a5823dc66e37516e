//! What waits for other people's agreement in a game, and whose it needs.

use sandtable_core::{Seat, Side};
use serde::{Deserialize, Serialize};

use super::{
    clock::Moment,
    game::Game,
    record::{Member, Record, Stage},
};
use crate::{Pace, Person, UserId};

/// Something that one user cannot decide alone. A button names it by what it is and not by a
/// number, which would count the motions that its reader was not told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    /// A place on a kept side, or a seat in a running game.
    Join(UserId, Side),
    Umpire(UserId),
    /// A campaign takes this player out of its running battle.
    Replace(UserId),
    Concede(Side),
    /// A quicker pace.
    Pace(Pace),
    /// The others accept that a [public seat](Game::public_seat) is holding the game up.
    Delay(Seat),
    /// A restored game that has been played on ends with no result.
    Void,
    Draw,
    /// A place at the desk, beside its umpire.
    Assist(UserId),
}

impl Motion {
    pub(crate) fn user(self) -> Option<UserId> {
        match self {
            Motion::Join(user, _)
            | Motion::Umpire(user)
            | Motion::Assist(user)
            | Motion::Replace(user) => Some(user),
            Motion::Concede(_)
            | Motion::Pace(_)
            | Motion::Delay(_)
            | Motion::Void
            | Motion::Draw => None,
        }
    }
}

/// A motion that has been made and not yet carried.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Proposal {
    pub motion: Motion,
    /// Whoever would get a place by it, which they must accept.
    pub nominee: Option<Person>,
    /// Whoever made it comes first.
    pub agreed: Vec<UserId>,
    pub lapses: Moment,
}

impl Proposal {
    /// Whether its nominee asked for the place, and was not offered it.
    pub fn is_request(&self) -> bool {
        (self.nominee.as_ref()).is_some_and(|nominee| self.agreed.first() == Some(&nominee.id))
    }
}

/// So many of these users must agree.
struct Quorum {
    of: Vec<UserId>,
    needed: usize,
}

impl Quorum {
    /// With nobody to ask, nobody is affected.
    fn one(of: impl IntoIterator<Item = UserId>) -> Quorum {
        let of: Vec<UserId> = of.into_iter().collect();
        let needed = of.len().min(1);
        Quorum { of, needed }
    }

    fn most(of: Vec<UserId>) -> Quorum {
        let needed = of.len().min(of.len() / 2 + 1);
        Quorum { of, needed }
    }

    fn is_met(&self, agreed: &[UserId]) -> bool {
        self.of.iter().filter(|user| agreed.contains(user)).count() >= self.needed
    }
}

fn ids<'a>(members: impl IntoIterator<Item = &'a Member>) -> Vec<UserId> {
    members.into_iter().map(|member| member.person.id).collect()
}

impl Record {
    pub fn proposal(&self, motion: Motion) -> Option<&Proposal> {
        self.proposals.iter().find(|open| open.motion == motion)
    }
}

impl Game {
    /// Those of whom any one can let a user on to a side.
    pub fn admitters(&self, user: UserId, side: Side) -> Vec<UserId> {
        let record = &self.record;
        let mut admitters = ids(record.team(side));
        if record.stage == Stage::Lobby {
            admitters.extend(record.kept_for(side).map(|guest| guest.id));
            return admitters;
        }
        if admitters.is_empty() && record.witnesses.contains(&(user, Some(side))) {
            // They are coming back to a seat that the computer has kept for them.
            return admitters;
        }

        let is_present = |member: &Member| {
            let mut seats = member.seats.iter();
            seats.any(|seat| !record.seats[seat.index()].offered)
        };
        if !record.team(side).any(is_present) {
            admitters = ids(&record.members);
        }
        admitters.extend(record.desk.umpires().map(|umpire| umpire.id));
        admitters
    }

    /// Whether people play every side that is still in the game, and there are two at least.
    pub fn can_be_drawn(&self) -> bool {
        let standing = || {
            self.sides()
                .filter(|side| !self.record.conceded.contains(side))
        };
        standing().count() > 1 && standing().all(|side| self.record.team(side).next().is_some())
    }

    /// The other players whom anyone can tell the game is waiting for.
    pub fn awaited_by(&self, member: &Member) -> Vec<&Member> {
        let waiting = self.publicly_waiting();
        let others = self.record.members.iter();
        let others = others.filter(|other| other.person.id != member.person.id);
        others.filter(|other| other.seats.meets(waiting)).collect()
    }

    fn quorums(&self, motion: Motion) -> Vec<Quorum> {
        let record = &self.record;
        let each_side = |members: Vec<&Member>| {
            let team = |side| members.iter().copied().filter(move |it| it.side == side);
            self.sides()
                .map(|side| Quorum::one(ids(team(side))))
                .collect()
        };
        match motion {
            Motion::Join(user, side) => vec![Quorum::one(self.admitters(user, side))],
            Motion::Umpire(_) if record.stage == Stage::Lobby => {
                vec![Quorum::one([record.opener.id])]
            }
            Motion::Assist(_) => {
                let opener = (record.stage == Stage::Lobby).then_some(record.opener.id);
                let umpires = record.desk.umpires().map(|umpire| umpire.id);
                vec![Quorum::one(opener), Quorum::one(umpires)]
            }
            Motion::Umpire(_) | Motion::Void => each_side(record.members.iter().collect()),
            Motion::Replace(leaver) => {
                let team = record.member(leaver).into_iter();
                vec![Quorum::one(ids(team.flat_map(|it| record.team(it.side))))]
            }
            Motion::Concede(side) => vec![Quorum::most(ids(record.team(side)))],
            Motion::Draw => (self
                .sides()
                .map(|side| Quorum::most(ids(record.team(side)))))
            .collect(),
            Motion::Pace(_) => {
                let of = ids(&record.members);
                let needed = of.len();
                vec![Quorum { of, needed }]
            }
            Motion::Delay(public) => {
                let seat = self.seats_behind(public).first().into_iter();
                each_side(seat.flat_map(|it| self.kept_waiting_by(it)).collect())
            }
        }
    }

    /// A running game's umpires answer for all its players, in anything but their result.
    fn is_proxy(&self, user: UserId, motion: Motion) -> bool {
        self.record.stage == Stage::Running
            && self.record.is_umpire(user)
            && !matches!(motion, Motion::Concede(_) | Motion::Draw)
    }

    pub fn has_say(&self, user: UserId, proposal: &Proposal) -> bool {
        let mut quorums = self.quorums(proposal.motion).into_iter();
        (proposal.nominee.as_ref()).is_some_and(|nominee| nominee.id == user)
            || self.is_proxy(user, proposal.motion)
            || quorums.any(|quorum| quorum.of.contains(&user))
    }

    /// Those whose agreement would bring a proposal nearer. With none, it is carried.
    pub fn awaited(&self, proposal: &Proposal) -> Vec<UserId> {
        let agreed = &proposal.agreed;
        let mut quorums = match agreed.iter().any(|&it| self.is_proxy(it, proposal.motion)) {
            true => Vec::new(),
            false => self.quorums(proposal.motion),
        };
        quorums.push(Quorum::one(proposal.nominee.iter().map(|it| it.id)));
        let unmet = quorums.into_iter().filter(|quorum| !quorum.is_met(agreed));
        (unmet.flat_map(|quorum| quorum.of))
            .filter(|user| !agreed.contains(user))
            .collect()
    }
}
