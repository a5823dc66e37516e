//! Gives the orders of players who share a seat, each as soon as it would cut no team-mate off.

use sandtable_core::{Refusal, Seat, prose, questions::Demand};
use sandtable_plans::Phase;

use super::change::Change;
use crate::{
    Act, Style, UserId,
    model::{
        fault::refuse,
        record::{Call, Member, Stage},
        story::Hand,
        team::{Command, Kind, Pending, Sharing, Turn, gist},
    },
    screens::{self, Panel},
};

/// After so many decisions in a row without a player, their team stops waiting for them.
const MISSES: u8 = 2;

impl Change {
    /// A player's part in a seat, for a change that must be stored.
    pub(super) fn command(&mut self, user: UserId, seat: Seat) -> &mut Command {
        let member = self.record().member_mut(user).expect("they hold the seat");
        member.commands.entry(seat).or_default()
    }

    fn turns(&mut self, seat: Seat) -> impl Iterator<Item = &mut Turn> {
        let members = self.record().members.iter_mut();
        members.filter_map(move |it| Some(&mut it.commands.get_mut(&seat)?.turn))
    }

    /// A seat has a new decision, in which none of its players' old buttons work.
    pub(super) fn open_for_team(&mut self, seat: Seat) {
        self.turns(seat).for_each(|turn| *turn = Turn::default());
        if self.game.is_shared(seat) {
            let sharing = &mut self.record().seats[seat.index()].sharing;
            *sharing = Sharing {
                revisions: 0,
                decisions: sharing.decisions + 1,
            };
        }
    }

    /// Gives a player who shares a seat some of its pieces, and a say in when it is done.
    pub(super) fn give_share(&mut self, user: UserId, seat: Seat) {
        let share = self.game.share_for(user, seat);
        self.transfer(user, seat, share);
    }

    pub(super) fn transfer(
        &mut self,
        to: UserId,
        seat: Seat,
        tags: impl IntoIterator<Item = String>,
    ) {
        for tag in tags {
            let members = self.record().members.iter_mut();
            (members.filter_map(|it| it.commands.get_mut(&seat)))
                .for_each(|it| _ = it.pieces.remove(&tag));
            self.command(to, seat).pieces.insert(tag);
        }
        let command = self.command(to, seat);
        (command.is_awaited, command.misses) = (true, 0);
    }

    /// Deals a shared seat among those of its players who have had no part in it.
    pub(super) fn deal_pieces(&mut self, seat: Seat) {
        let holders = self
            .game
            .record
            .holders(seat)
            .filter(|_| self.game.is_shared(seat));
        let new = holders.filter(|member| !member.commands.contains_key(&seat));
        for user in Vec::from_iter(new.map(|member| member.person.id)) {
            self.give_share(user, seat);
        }
    }

    /// Takes a player's order, with the gist that it had on their button. Returns whether it has
    /// been given, and has left things calm enough for another to follow.
    pub(super) fn submit(
        &mut self,
        user: UserId,
        seat: Seat,
        order: &str,
        chosen: Option<u16>,
    ) -> Result<bool, Refusal> {
        let member = self.game.player(user)?;
        let view = self.game.command_view(member, seat);
        let team = self.game.team_at(seat, self.now.moment);
        let is_barred = team.as_ref().is_some_and(|team| {
            let mut mates = self.game.mates(member, seat);
            team.pool.is_exclusive && mates.any(|mate| team.acting(mate).is_some())
        });
        let (order, demand) = (
            view.check(order).map_err(|it| (it, order)),
            view.demand(order),
        );
        let (order, kind) = match (order, chosen) {
            (Ok(order), _) if demand == Demand::FINISH => (order, Kind::Ready),
            (Ok(order), _) => {
                let gist = gist(&*view, &order);
                if chosen.is_some_and(|chosen| chosen != gist) {
                    refuse!("A team-mate's order has changed what it would do.");
                }
                (order, Kind::Order(gist))
            }
            (Err((_, order)), Some(gist)) if is_barred => (order.to_owned(), Kind::Order(gist)),
            (Err((refusal, _)), _) => return Err(refusal),
        };

        let is_due = team.is_some();
        self.attend_to(user, seat)?;
        self.hold_order(user, seat, order, kind);
        let command = self.command(user, seat);
        (command.misses, command.turn.is_skipped) = (0, false);
        command.turn.busy_until.take_if(|_| demand.interrupts);
        Ok(match is_due {
            true => self.release_orders(seat) && self.pending(user, seat).is_none(),
            false => self.give_pending(user, seat),
        })
    }

    fn pending(&self, user: UserId, seat: Seat) -> Option<&Pending> {
        self.game.record.member(user)?.turn(seat).pending.as_ref()
    }

    /// Puts an order at the back of the line, in place of any that the player had in it.
    pub(super) fn hold_order(&mut self, user: UserId, seat: Seat, order: String, kind: Kind) {
        self.command(user, seat).revision += 1;
        let ticket = self.game.last_ticket(seat);
        let turn = &mut self.command(user, seat).turn;
        turn.outcome = None;
        turn.pending = Some(Pending {
            order,
            kind,
            ticket,
        });
    }

    /// Gives every order that need wait no longer. Returns whether none was a surprise.
    pub(super) fn release_orders(&mut self, seat: Seat) -> bool {
        let (mut is_calm, mut absent) = (true, Vec::new());
        let now = self.now.moment;
        while let Some(member) = (self.game.team_at(seat, now)).and_then(|team| team.next_free()) {
            let user = member.person.id;
            if member.is_ready(seat) {
                self.finish_together(user, seat);
                is_calm = false;
            } else {
                is_calm &= self.give_pending(user, seat);
                absent.push(user);
            }
        }
        for user in absent {
            let member = self.game.record.member(user);
            let running = member.filter(|_| self.game.record.stage == Stage::Running);
            if let Some(member) = running.filter(|it| it.turn(seat).outcome.is_some()) {
                self.dm(
                    user,
                    Panel::of(&self.game, member, self.now).at(seat).screen(),
                );
            }
        }
        is_calm
    }

    /// The same for every seat, once time has passed or a player has left.
    pub(super) fn release_all(&mut self) {
        let now = self.now.moment;
        for seat in self.game.record.deciding().iter() {
            let is_over = |turn: &Turn| turn.busy_until.is_some_and(|end| end <= now);
            if self
                .game
                .record
                .holders(seat)
                .any(|it| is_over(it.turn(seat)))
            {
                (self.turns(seat).filter(|turn| is_over(turn))).for_each(|it| it.busy_until = None);
            }
            self.release_orders(seat);
        }
    }

    /// Gives a player's waiting order, unless it is no longer what they chose.
    fn give_pending(&mut self, user: UserId, seat: Seat) -> bool {
        let Some(Pending { order, kind, .. }) = self.command(user, seat).turn.pending.take() else {
            return false;
        };
        let member = self.game.record.member(user).expect("they hold the seat");
        let (view, held) = (self.game.command_view(member, seat), member.seats);
        let (is_same, demand) = (
            kind == Kind::Order(gist(&*view, &order)),
            view.demand(&order),
        );
        let taken = (is_same && view.check(&order).is_ok())
            .then(|| self.take_order(seat, held, Hand::Player, &order).ok())
            .flatten();

        let (name, was_kept) = (prose::clip(&order, 80), self.present != Some(user));
        let Some(taken) = taken else {
            self.command(user, seat).turn.outcome = Some(format!(
                "Things changed while your order \"{name}\" waited, so it was not given."
            ));
            return false;
        };
        // Two players who both asked to go on to the next step meant to do so once.
        for turn in self.turns(seat) {
            turn.pending
                .take_if(|it| demand.closes > 0 && it.order == order);
        }
        let (now, wait) = (self.now.moment, self.game.record.pace.activation_wait());
        let state = &mut self.record().seats[seat.index()];
        state.sharing.revisions += 1;
        let revision = state.revision;
        let turn = &mut self.command(user, seat).turn;
        let streak = if turn.streak.0 == revision {
            turn.streak.1
        } else {
            0
        };
        turn.streak = (revision + 1, streak.saturating_add(1));
        turn.prices.push(demand.price);
        (turn.ordered, turn.busy_until) = (Some(now), Some(now.plus(wait)));
        turn.outcome = was_kept.then(|| format!("Your order \"{name}\" has been given."));

        let is_calm = !taken.changes_things_for(seat);
        self.advance(taken);
        is_calm
    }

    /// A player has taken back their last order, which was the seat's.
    pub(super) fn note_undo(&mut self, user: UserId, seat: Seat) {
        if self.game.is_shared(seat) {
            self.record().seats[seat.index()].sharing.revisions += 1;
            let command = self.command(user, seat);
            let (revision, streak) = command.turn.streak;
            command.turn.streak = (revision + 1, streak.saturating_sub(1));
            command.turn.prices.pop();
            (command.turn.pending, command.turn.outcome) = (None, None);
            command.revision += 1;
        }
    }

    /// Ends the decision by this player's order, after the plans of those who left one.
    fn finish_together(&mut self, user: UserId, seat: Seat) {
        if let Some(phase) = self.planned_finish(seat) {
            self.play_plans(Some((seat, phase)));
            return self.recap();
        }
        let (viewer, held) = (self.game.viewer_at(seat), self.game.held_with(seat));
        let view = self.game.seen_by(viewer);
        let order = self
            .pending(user, seat)
            .and_then(|it| view.check(&it.order).ok());
        self.turns(seat).for_each(|turn| turn.pending = None);
        let order = order.unwrap_or_else(|| view.default_order());
        if let Ok(mut taken) = self.take_order(seat, held, Hand::Player, &order) {
            taken.undoable = false;
            self.advance(taken);
        }
    }

    /// The rest of a phase, for those who are Ready by a plan. They are called if it wakes them.
    pub(super) fn planned_finish(&mut self, seat: Seat) -> Option<Phase> {
        let is_planned = |member: &Member| {
            let pending = member.turn(seat).pending.as_ref();
            pending.is_some_and(|it| it.kind == Kind::Plan) && member.watch(seat).is_some()
        };
        if !self.game.record.holders(seat).any(is_planned) {
            return None;
        }
        let view = self.game.seen_by(self.game.viewer_at(seat));
        let record = self.record();
        let mut watches = Vec::new();
        for member in record.members.iter_mut().filter(|it| is_planned(it)) {
            member.commands.entry(seat).or_default().turn.pending = None;
            member.call = Some(Call::MOVE);
            let own = member.watches.iter_mut().filter(|(it, _)| *it == seat);
            watches.extend(own.map(|(_, watch)| watch));
        }
        Some(Phase::rest(
            &record.seats[seat.index()].plan,
            watches,
            &*view,
        ))
    }

    /// Stops waiting for some players in this decision.
    pub(super) fn go_on_without(&mut self, seat: Seat, users: Vec<UserId>) {
        for user in users {
            let command = self.command(user, seat);
            command.turn.is_skipped = true;
            command.misses += 1;
            let mut words = "Your team has gone on without you for this turn.".to_owned();
            if command.misses >= MISSES {
                (command.is_awaited, command.misses) = (false, 0);
                command.pieces.clear();
                words += " They no longer wait for you. To come back, take a share under Team.";
            }
            let play = self.game.id.button("Play", Style::Main, Act::Play);
            self.dm(user, screens::about(&self.game, words).with([play]));
        }
        self.release_orders(seat);
    }

    /// Time has run out, so what some players have chosen no longer waits for the rest.
    pub(super) fn stop_waiting(&mut self, seat: Seat) {
        let team = self.game.team_at(seat, self.now.moment);
        let holders = self.game.record.holders(seat);
        let late = team
            .iter()
            .zip([holders])
            .flat_map(|(team, holders)| holders.flat_map(|it| team.laggards(it)));
        let late = std::collections::BTreeSet::from_iter(late.map(|it| it.person.id));
        self.go_on_without(seat, Vec::from_iter(late));
    }
}
