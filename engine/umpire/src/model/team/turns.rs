//! Whose order goes next in a shared seat, and whom the others wait for.

use sandtable_core::{
    Seat, Sighting,
    questions::{Demand, Pool},
};

use super::{Kind, Pending};
use crate::{
    Pace,
    model::{clock::Moment, game::Game, record::Member},
};

impl Pace {
    /// For how many seconds after an order its piece's activation holds up the team. Whoever is in
    /// the middle of one is at their screen, whatever the pace.
    pub(crate) fn activation_wait(self) -> i64 {
        if self.is_live() { 20 } else { 300 }
    }

    /// The seconds from a nudge until the team may go on.
    pub(crate) fn team_wait(self) -> i64 {
        if self.is_live() {
            45
        } else {
            self.seconds() / 4
        }
    }
}

/// Why an order waits for a team-mate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Need {
    /// It would end the activation of their piece with this name.
    Activation(String),
    /// It would spend points of theirs.
    Points,
    /// It would close a step that their pieces have yet to take.
    Step,
    Ready,
}

/// A shared seat that is due.
pub(crate) struct Team<'g> {
    game: &'g Game,
    seat: Seat,
    now: Moment,
    pieces: Vec<Sighting>,
    pub pool: Pool,
    is_phase: bool,
    /// The decision is only an answer in the middle of another's turn, which anyone may give.
    is_moment: bool,
}

impl Game {
    pub fn team_at(&self, seat: Seat, now: Moment) -> Option<Team<'_>> {
        let decision = self.record.seats[seat.index()].decision.as_ref();
        // An order can be left waiting for a team-mate who has since gone.
        let has_waiting = || (self.record.holders(seat)).any(|it| it.turn(seat).pending.is_some());
        let is_team = self.is_shared(seat) || has_waiting();
        let decision = decision.filter(|_| is_team && self.record.is_moving())?;
        let view = self.seen_by(self.viewer_at(seat));
        Some(Team {
            game: self,
            seat,
            now,
            pieces: view.pieces(),
            pool: view.pool(),
            is_phase: self.is_in_phase(seat),
            is_moment: decision.moment.is_some(),
        })
    }

    /// The ticket of the latest order that any of a seat's players has given.
    pub fn last_ticket(&self, seat: Seat) -> u32 {
        let holders = self.record.holders(seat);
        holders.map(|member| member.command(seat).revision).sum()
    }

    /// When an order may next stop waiting, by the clock alone.
    pub fn next_release(&self, now: Moment) -> Option<Moment> {
        let turns = |seat| self.record.holders(seat).map(move |it| it.turn(seat));
        let seats = self.record.deciding().iter();
        let seats = seats.filter(|&seat| turns(seat).any(|turn| turn.pending.is_some()));
        let ends = seats.flat_map(turns).filter_map(|turn| turn.busy_until);
        ends.map(|end| end.max(now)).min()
    }
}

impl<'g> Team<'g> {
    fn players(&self) -> impl Iterator<Item = &'g Member> + use<'g> {
        self.game.record.holders(self.seat)
    }

    fn is_awaited(&self, member: &Member) -> bool {
        member.command(self.seat).is_awaited && !member.turn(self.seat).is_skipped
    }

    /// Where no pieces are dealt, everyone can act.
    fn can_act(&self, member: &Member) -> bool {
        let tags = &member.command(self.seat).pieces;
        let is_theirs = |piece: &Sighting| piece.can_act && tags.contains(&piece.tag);
        self.pieces.iter().any(is_theirs)
            || (self.players()).all(|it| it.command(self.seat).pieces.is_empty())
    }

    /// Whether the decision is not over until they say so.
    pub fn has_part(&self, member: &Member) -> bool {
        let has_begun = member.turn(self.seat).ordered.is_some();
        self.is_awaited(member)
            && !self.is_moment
            && (has_begun || !self.is_phase || self.can_act(member))
    }

    /// Their piece whose activation holds up the others.
    pub fn acting(&self, member: &Member) -> Option<&Sighting> {
        let tag = self.pool.acting.as_ref()?;
        let is_busy = member.turn(self.seat).busy_until > Some(self.now)
            && member.command(self.seat).pieces.contains(tag);
        self.pieces.iter().find(|it| is_busy && it.tag == *tag)
    }

    /// What is left of their share of the points. The odd ones go round from decision to decision.
    pub fn share(&self, member: &Member) -> u8 {
        let left = self.pool.points.map_or(0, |(left, _)| u32::from(left));
        let spent = |it: &Member| {
            it.turn(self.seat)
                .prices
                .iter()
                .map(|&it| u32::from(it))
                .sum()
        };
        let shares = |it: &&Member| self.is_awaited(it) && (self.can_act(it) || spent(it) > 0);
        let sharers: Vec<&Member> = self.players().filter(shares).collect();
        let Some(place) = (sharers.iter()).position(|it| it.person.id == member.person.id) else {
            return 0;
        };
        let (all, count) = (
            left + self.players().map(spent).sum::<u32>(),
            sharers.len() as u32,
        );
        let round = self.game.record.seats[self.seat.index()].sharing.decisions;
        let whole = all / count + u32::from((place as u32 + round) % count < all % count);
        whole.saturating_sub(spent(member)).min(left) as u8
    }

    fn demand(&self, member: &Member, pending: &Pending) -> Demand {
        let view = || self.game.command_view(member, self.seat);
        match pending.kind {
            Kind::Order(_) if self.pool.is_exclusive && view().check(&pending.order).is_err() => {
                Demand {
                    interrupts: true,
                    ..Demand::default()
                }
            }
            Kind::Order(_) => view().demand(&pending.order),
            Kind::Ready | Kind::Plan => Demand::FINISH,
        }
    }

    /// Waiting orders go in this order: those that take least from the others, and then the earliest.
    fn rank(&self, member: &Member) -> Option<(u8, bool, u32)> {
        let pending = member.turn(self.seat).pending.as_ref()?;
        let demand = self.demand(member, pending);
        let overspends = self.pool.points.is_some() && demand.price > self.share(member);
        Some((demand.closes, overspends, pending.ticket))
    }

    /// Whom a member's waiting order waits for.
    pub fn needs(&self, member: &'g Member) -> Vec<(&'g Member, Need)> {
        let Some(pending) = &member.turn(self.seat).pending else {
            return Vec::new();
        };
        let (demand, rank) = (self.demand(member, pending), self.rank(member));
        let mates = || {
            self.game
                .mates(member, self.seat)
                .filter(|it| self.is_awaited(it))
        };
        let stands_in_way = |mate: &Member| {
            let is_allowed =
                demand != Demand::FINISH && mate.turn(self.seat).allows >= pending.ticket;
            !is_allowed && self.rank(mate) < rank
        };
        let kept = |mate: &Member| match stands_in_way(mate) && self.can_act(mate) {
            true => self.share(mate),
            false => 0,
        };
        let spare =
            (self.pool.points).map(|(left, _)| mates().map(kept).fold(left, u8::saturating_sub));

        let need = |mate: &Member| match self.acting(mate) {
            _ if demand == Demand::FINISH => {
                (stands_in_way(mate) && self.has_part(mate)).then_some(Need::Ready)
            }
            Some(piece) if demand.interrupts => Some(Need::Activation(piece.name.clone())),
            _ if demand.closes > 0 && stands_in_way(mate) && self.can_act(mate) => Some(Need::Step),
            _ => (spare.is_some_and(|it| demand.price > it) && kept(mate) > 0)
                .then_some(Need::Points),
        };
        mates()
            .filter_map(|mate| Some((mate, need(mate)?)))
            .collect()
    }

    /// Those of them who have still to choose.
    pub fn laggards(&self, member: &'g Member) -> Vec<&'g Member> {
        let mates = self.needs(member).into_iter().map(|(mate, _)| mate);
        mates
            .filter(|it| it.turn(self.seat).pending.is_none())
            .collect()
    }

    /// When the team may go on without these players, if they have all been nudged.
    pub fn patience(&self, laggards: &[&Member]) -> Option<Moment> {
        let since = |member: &&Member| {
            let turn = member.turn(self.seat);
            turn.nudged.and(turn.nudged.max(turn.ordered))
        };
        let all: Vec<Moment> = laggards.iter().map(since).collect::<Option<_>>()?;
        Some(
            all.into_iter()
                .max()?
                .plus(self.game.record.pace.team_wait()),
        )
    }

    /// The player whose waiting order can now be given.
    pub fn next_free(&self) -> Option<&'g Member> {
        let waiting = self.players().filter_map(|it| Some((self.rank(it)?, it)));
        let free = waiting.filter(|(_, member)| self.needs(member).is_empty());
        free.min_by_key(|&(rank, _)| rank).map(|(_, member)| member)
    }
}
