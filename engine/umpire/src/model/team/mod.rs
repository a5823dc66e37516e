//! Players who share a seat: which pieces each commands, and what each has done in this decision.

mod deal;
mod turns;

use std::collections::BTreeSet;

use sandtable_core::{Seat, scene::At};
use sandtable_games::{Others, Perspective};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

pub(crate) use self::turns::{Need, Team};
use super::{clock::Moment, game::Game, record::Member};
use crate::{Person, UserId};

/// The most characters of a message to a team.
pub(crate) const MESSAGE_LIMIT: usize = 300;

/// What a player does about their team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeamAct {
    /// Who commands what, at this seat or else the one that their panel opens at.
    Show(Option<Seat>),
    /// Words, and a piece or place to mark. With neither, it opens a form.
    Tell {
        text: String,
        mark: String,
    },
    /// Hands the pieces with these tags to a team-mate. With none, it lists them.
    Give(Seat, UserId, Vec<String>),
    /// Takes pieces that are nobody's, or else some from whoever has most.
    TakeShare(Seat),
    /// Ends their piece's activation, and lets the orders up to this ticket go ahead.
    Allow(Seat, u32),
    /// Takes back their Ready, or their waiting order.
    Withdraw(Seat),
    Nudge(Seat),
    /// Stops waiting for those who were nudged.
    GoOn(Seat),
}

/// One player's part in a seat that they share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Command {
    /// By their tags. A piece that is in nobody's command is anyone's.
    pub pieces: BTreeSet<String>,
    /// The others wait for them. They do not in a game of format 1, or once they stay away.
    pub is_awaited: bool,
    /// The decisions in a row that have gone on without them.
    pub misses: u8,
    /// Raised by all that they order or take back, so that each of their buttons works once.
    pub revision: u32,
    pub turn: Turn,
}

/// What one player has done in their seat's latest decision.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Turn {
    /// What each of their orders cost.
    pub prices: Vec<u8>,
    /// The seat's revision after their last order, and how many in a row were then theirs.
    pub streak: (u32, u8),
    pub ordered: Option<Moment>,
    /// Until when the activation of their piece holds up the others.
    pub busy_until: Option<Moment>,
    pub pending: Option<Pending>,
    /// The latest ticket that they have let go ahead.
    pub allows: u32,
    pub nudged: Option<Moment>,
    /// The others have gone on without them, and may order their pieces.
    pub is_skipped: bool,
    /// What became of their order that waited.
    pub outcome: Option<String>,
}

/// An order that waits for team-mates. Being Ready is having one that finishes the decision.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pending {
    pub order: String,
    pub kind: Kind,
    /// Lower ones were given earlier.
    pub ticket: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Kind {
    /// With the [`gist`] that it had when it was chosen.
    Order(u16),
    Ready,
    /// Ready, but their plan plays their pieces first.
    Plan,
}

/// What a team has done with a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sharing {
    /// How much of the seat's revision is owed to its players' orders in this decision.
    pub revisions: u32,
    pub decisions: u32,
}

impl Sharing {
    pub fn is_none(&self) -> bool {
        *self == Sharing::default()
    }
}

/// What a team-mate has said.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TeamMessage {
    pub from: Person,
    pub text: String,
    /// A place on the board, and what it was called.
    pub mark: Option<(At, String)>,
    /// It has been on a panel, and goes with the next order.
    pub is_shown: bool,
}

static NO_COMMAND: std::sync::LazyLock<Command> = std::sync::LazyLock::new(Command::default);

impl Member {
    pub fn command(&self, seat: Seat) -> &Command {
        self.commands.get(&seat).unwrap_or(&NO_COMMAND)
    }

    pub fn turn(&self, seat: Seat) -> &Turn {
        &self.command(seat).turn
    }

    /// Whether they have finished with this seat's decision.
    pub fn is_ready(&self, seat: Seat) -> bool {
        let pending = self.turn(seat).pending.as_ref();
        pending.is_some_and(|it| matches!(it.kind, Kind::Ready | Kind::Plan))
    }
}

/// A digest of what an order would do: who goes where, at whom and with what odds.
pub(crate) fn gist(view: &dyn Perspective, order: &str) -> u16 {
    let parts = view.preview(order).unwrap_or_default().parts;
    // An attack is the same choice from whichever side it comes.
    let parts = parts.iter().map(|it| {
        let end = it.path.last().filter(|_| it.target.is_none());
        (&it.piece, end, &it.target)
    });
    let odds = view.odds(order).ok().flatten().map(|odds| odds.brief());
    let hash = Sha256::digest(format!("{:?} {odds:?}", Vec::from_iter(parts)));
    u16::from_be_bytes([hash[0], hash[1]])
}

impl Game {
    pub fn is_shared(&self, seat: Seat) -> bool {
        self.record.holders(seat).nth(1).is_some()
    }

    pub fn mates<'g>(&'g self, member: &'g Member, seat: Seat) -> impl Iterator<Item = &'g Member> {
        (self.record.holders(seat)).filter(|it| it.person.id != member.person.id)
    }

    /// Those who hear a member's words to their team. Other seats of a side that has enemies are
    /// commanders of their own, and are reached by dispatch.
    pub fn listeners<'g>(&'g self, member: &'g Member) -> impl Iterator<Item = &'g Member> {
        let is_cooperative = self.sides().count() == 1;
        self.record.team(member.side).filter(move |it| {
            it.person.id != member.person.id && (is_cooperative || it.seats.meets(member.seats))
        })
    }

    /// A seat's view, without the pieces of these players.
    pub fn view_leaving<'g>(
        &self,
        view: Box<dyn Perspective>,
        seat: Seat,
        players: impl Iterator<Item = &'g Member>,
    ) -> Box<dyn Perspective> {
        let players: Vec<&Member> = players.collect();
        let pieces = players.iter().flat_map(|it| {
            let tags = it.command(seat).pieces.iter();
            tags.map(|tag| (tag.clone(), it.person.name.clone()))
        });
        view.leaving(Others {
            pieces: pieces.collect(),
            are_unarranged: players.iter().all(|it| it.turn(seat).prices.is_empty())
                && !players.is_empty()
                && self.record.deciding().contains(seat)
                && !self.is_in_phase(seat),
        })
    }

    /// The view from which a member gives a seat's orders.
    pub fn command_view(&self, member: &Member, seat: Seat) -> Box<dyn Perspective> {
        let is_due = self.record.deciding().contains(seat);
        let mates = self.mates(member, seat);
        let present = mates.filter(|it| !(is_due && it.turn(seat).is_skipped));
        self.view_leaving(self.seen_by(member.viewer(seat)), seat, present)
    }

    /// What a member's buttons carry, to know one that is out of date. In a team, another's order
    /// leaves it alone: the low half is left for the [`gist`] of the button's own order.
    pub fn revision_for(&self, member: &Member, seat: Seat) -> u32 {
        let state = &self.record.seats[seat.index()];
        match self.is_shared(seat) {
            true => {
                (state.revision - state.sharing.revisions + member.command(seat).revision) << 16
            }
            false => state.revision,
        }
    }

    /// The same for a button that gives this order, and perhaps others after it.
    pub fn stamp(&self, member: &Member, seat: Seat, orders: &str) -> u32 {
        let first = orders.split(';').next().unwrap_or_default();
        let gist = (self.is_shared(seat)).then(|| gist(&*self.command_view(member, seat), first));
        self.revision_for(member, seat) | u32::from(gist.unwrap_or(0))
    }

    /// Whether a button with this revision or stamp was made for the seat as it now is.
    pub fn is_current(&self, member: &Member, seat: Seat, stamp: u32) -> bool {
        let revision = match self.is_shared(seat) {
            true => stamp & !u32::from(u16::MAX),
            false => stamp,
        };
        revision == self.revision_for(member, seat)
    }

    /// In a team, only the player who gave the seat's last order can take it back.
    pub fn can_undo(&self, member: &Member, seat: Seat) -> bool {
        let (revision, streak) = member.turn(seat).streak;
        let is_last = streak > 0 && revision == self.record.seats[seat.index()].revision;
        self.record.undo.iter().any(|&(open, _)| open == seat) && (is_last || !self.is_shared(seat))
    }
}
