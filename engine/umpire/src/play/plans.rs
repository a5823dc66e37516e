//! Lets plans play the phases that fall to them, and wakes their players.

use sandtable_core::{Audience, Report, Seat, Seats, Viewer, report::Airing};
use sandtable_plans::{Phase, Wake};

use super::change::Change;
use crate::model::{
    record::Member,
    story::{Cause, Hand, Story},
    team::Kind,
};

/// More orders than any phase needs.
const PHASE_ORDERS: usize = 500;

/// Where plans have got to, within one change.
#[derive(Clone, Default)]
pub(crate) struct Planning {
    /// The seats whose decisions have opened, and have not been offered to their plans.
    opened: Seats,
    /// A plan is giving orders. Any others wait their turn, and so does the recap.
    pub is_busy: bool,
}

impl Change {
    /// A seat has a new decision.
    pub(super) fn open_for_plan(&mut self, seat: Seat) {
        self.planning.opened = self.planning.opened.with(seat);
        self.record().seats[seat.index()].plan.open_decision();
    }

    /// Notes what a person's order is about to do, for Carry on.
    pub(super) fn note_for_plan(&mut self, story: &Story) {
        if let Cause::Order {
            seat,
            held,
            by: Hand::Player | Hand::Umpire,
            ref text,
        } = story.cause
        {
            let view = || self.game.seen_by(Viewer::Player { seat, held });
            let deeds = self.game.is_in_phase(seat).then(|| view().deeds(text));
            (self.record().seats[seat.index()].plan).note_order(deeds.unwrap_or_default());
        }
    }

    /// Shows every watch the public news from a step on, and then lets plans play.
    pub(super) fn follow_plans(&mut self, first: u32) {
        let members = &self.game.record.members;
        if members.iter().any(|member| !member.watches.is_empty()) {
            let public = self.game.seen_by(Viewer::Spectator);
            let news = self.game.news(Viewer::Spectator, first);
            let news: Vec<Report> = news.into_iter().cloned().collect();
            for Member { watches, seats, .. } in &mut self.record().members {
                watches.retain(|(seat, _)| seats.contains(*seat));
                (watches.iter_mut()).for_each(|(_, watch)| watch.hear(&*public, &news));
            }
        }
        if !self.planning.is_busy {
            self.play_plans(None);
        }
    }

    /// Plays the rest of a player's phase, if there is one, and then each phase that opens for a
    /// plan. Every watch counts its phases, so this ends.
    pub(super) fn play_plans(&mut self, rest: Option<(Seat, Phase)>) {
        self.planning.is_busy = true;
        if let Some((seat, phase)) = rest {
            self.play_phase(seat, phase);
        }
        while let Some(seat) = self.planning.opened.first() {
            self.planning.opened = self.planning.opened.without(seat);
            match self.begin_phase(seat) {
                Some(Ok(phase)) => self.play_phase(seat, phase),
                Some(Err(wake)) => self.wake_from_plan(seat, wake),
                None => {}
            }
        }
        self.planning.is_busy = false;
    }

    fn begin_phase(&mut self, seat: Seat) -> Option<Result<Phase, Wake>> {
        let is_any_on = (self.game.record.holders(seat)).any(|it| it.watch(seat).is_some());
        if !is_any_on || !self.game.is_in_phase(seat) {
            return None;
        }
        if self.game.is_shared(seat) {
            return self.begin_shared_phase(seat).map(Ok);
        }
        let public = self.game.seen_by(Viewer::Spectator);
        let record = self.record();
        let watches = record.members.iter_mut().flat_map(|it| &mut it.watches);
        let watches = watches.filter(|(it, _)| *it == seat).map(|(_, it)| it);
        Some(Phase::begin(
            &record.seats[seat.index()].plan,
            watches,
            &*public,
        ))
    }

    /// Each player is woken by their own watch. Those who sleep on are Ready, and their pieces act
    /// once the others have finished.
    fn begin_shared_phase(&mut self, seat: Seat) -> Option<Phase> {
        let public = self.game.seen_by(Viewer::Spectator);
        let end = self.game.seen_by(self.game.viewer_at(seat)).default_order();
        let holders = self.game.record.holders(seat);
        let watches = holders.filter_map(|it| Some((it.person.id, it.watch(seat)?.clone())));
        for (user, mut watch) in Vec::from_iter(watches) {
            let queue = watch.queue.clone();
            let begun = Phase::begin(self.game.plan(seat), [&mut watch], &*public);
            let member = self.record().member_mut(user)?;
            member.take_watch(seat);
            match begun {
                Ok(_) => {
                    watch.queue = queue;
                    member.watches.push((seat, watch));
                    self.hold_order(user, seat, end.clone(), Kind::Plan);
                }
                Err(Wake(why)) => {
                    let outcome = format!("Your plan has stopped. {why}");
                    self.command(user, seat).turn.outcome = Some(outcome);
                }
            }
        }
        self.game.team_at(seat, self.now.moment)?.next_free()?;
        self.planned_finish(seat)
    }

    fn play_phase(&mut self, seat: Seat, mut phase: Phase) {
        for _ in 0..PHASE_ORDERS {
            let record = &self.game.record;
            let is_open = record.is_moving() && record.deciding().contains(seat);
            if !is_open || self.planning.opened.contains(seat) {
                return;
            }
            if let Err(wake) = self.give_planned(seat, &mut phase) {
                return self.wake_from_plan(seat, wake);
            }
        }
        self.wake_from_plan(seat, Wake::stuck());
    }

    fn give_planned(&mut self, seat: Seat, phase: &mut Phase) -> Result<(), Wake> {
        let watches = self.game.record.holders(seat).flat_map(|it| it.watch(seat));
        if let Some(wake) = watches.filter_map(|watch| watch.woken()).next() {
            return Err(phase.cut_short(wake));
        }
        let view = self.game.seen_by(self.game.viewer_at(seat));
        let holders = self.game.record.holders(seat);
        let awake = holders.filter(|it| it.watch(seat).is_none() || it.is_ready(seat));
        let view = self.game.view_leaving(view, seat, awake);
        let public = self.game.seen_by(Viewer::Spectator);
        let plan = &mut self.record().seats[seat.index()].plan;
        let order = phase.next(plan, &*view, &*public);
        for note in std::mem::take(&mut phase.notes) {
            self.tell_of_plan(seat, Report::new(note));
        }

        let taken = self.take_order(seat, self.game.held_with(seat), Hand::Plan, &order?);
        let mut taken = taken.map_err(|_| Wake::stuck())?;
        taken.undoable = false;
        self.advance(taken);
        Ok(())
    }

    fn wake_from_plan(&mut self, seat: Seat, Wake(why): Wake) {
        for member in &mut self.record().members {
            member.take_watch(seat);
        }
        self.tell_of_plan(seat, Report::major(format!("Your plan has stopped. {why}")));
    }

    fn tell_of_plan(&mut self, seat: Seat, report: Report) {
        let airing = Airing::Always;
        self.note(Audience::only(seat), Report { airing, ..report });
    }

    /// Switches every plan off, since what it was left for has been undone.
    pub(super) fn stop_plans(&mut self) {
        let record = self.record();
        (record.members.iter_mut()).for_each(|member| member.watches.clear());
        (record.seats.iter_mut()).for_each(|state| state.plan.forget_orders());
    }
}
