//! A player's changes to their plan.

use sandtable_core::{Refusal, Seat, Viewer};
use sandtable_plans::{Alarms, Edit, Phase, Watch, page_after};

use crate::{
    PlanAct, Screen, UserId,
    model::{fault::refuse, record::Stage, team::Kind},
    play::change::Change,
    screens::PlanPage,
};

const STALE: &str = "That button was out of date, so nothing was done.";

impl Change {
    pub(super) fn plan(&mut self, user: UserId, act: PlanAct) -> Result<Screen, Refusal> {
        let (seat, text) = match &act {
            PlanAct::Typed(text) => self.addressed(user, text)?,
            PlanAct::Menu(seat, ..) | PlanAct::Edit(seat, _) | PlanAct::Run(seat, ..) => {
                (*seat, "")
            }
            PlanAct::Queue(seat, text) => (*seat, text.as_str()),
        };
        let member = self.game.player(user)?;
        if !member.seats.iter().any(|held| held == seat) {
            refuse!("That seat is no longer yours. /plan shows the plan of one that is.");
        }
        let view = self.game.command_view(member, seat);
        let page = PlanPage::of(&self.game, member, seat);
        let revision = self.game.revision_for(member, seat);

        let (edits, draft) = match &act {
            PlanAct::Menu(_, draft, number) => return Ok(page.screen(draft, *number)),
            PlanAct::Queue(..) if text.is_empty() => return Ok(page.queue_form()),
            PlanAct::Run(_, then, _) if *then != revision => {
                return Ok(self.panel(user, |panel| panel.notice(Some(STALE.to_owned()))));
            }
            PlanAct::Typed(_) => (Edit::read(&*view, text)?, String::new()),
            PlanAct::Queue(..) => (Edit::read(&*view, &format!("queue {text}"))?, String::new()),
            PlanAct::Edit(_, edit) | PlanAct::Run(_, _, edit) => {
                (vec![edit.clone()], page_after(edit))
            }
        };

        let runs = edits
            .iter()
            .any(|it| matches!(it, Edit::CarryOn | Edit::Start));
        for edit in edits {
            self.edit_plan(user, seat, edit)?;
        }
        let plays = runs && self.play_rest(user, seat)?;
        let record = &self.game.record;
        let member = record.member(user).filter(|member| {
            record.stage == Stage::Running && !(plays && member.seats.meets(record.deciding()))
        });
        Ok(match member {
            Some(member) => PlanPage::of(&self.game, member, seat).screen(&draft, 0),
            None => self.panel(user, |panel| panel.after(seat)),
        })
    }

    /// Whatever gives a plan something to do also switches it on, from the seat's next phase.
    fn edit_plan(&mut self, user: UserId, seat: Seat, edit: Edit) -> Result<(), Refusal> {
        let member = self.game.player(user)?;
        let (side, old) = (member.side, member.watch(seat).cloned());
        let view = self.game.command_view(member, seat);
        let public = self.game.seen_by(Viewer::Spectator);
        let (view, mut plan) = (&*view, self.game.plan(seat).clone());
        let mut queue = old.iter().flat_map(|it| it.queue.clone()).collect();
        let mut alarms = member.alarms.unwrap_or(match edit {
            Edit::CarryOn => Alarms::carrying_on(view.drill()),
            _ => old.as_ref().map(|it| it.alarms).unwrap_or_default(),
        });

        plan.review(view);
        match &edit {
            Edit::Set(tag, task) => plan.set(view, tag, task.clone())?,
            Edit::Then(tag, at) => plan.extend(view, tag, *at)?,
            Edit::Queue(orders) => queue = orders.clone(),
            Edit::Wake(choice) => alarms.choose(choice)?,
            Edit::CarryOn => plan.carry_on(view),
            Edit::Start => plan.resume(view),
            Edit::Stop => {}
            Edit::Clear if self.game.is_shared(seat) => {
                let mut own = view.pieces().into_iter().filter(|piece| piece.is_own);
                own.try_for_each(|piece| plan.set(view, &piece.tag, None))?
            }
            Edit::Clear => plan.clear(),
        }
        let has_work = !plan.missions().is_empty() || !queue.is_empty();
        let is_on = match edit {
            Edit::CarryOn if view.drill().verbs.is_empty() => {
                refuse!("These rules have no missions to carry on with. Queue orders instead.")
            }
            Edit::Start if !has_work => refuse!("Give a piece a mission first, or queue orders."),
            Edit::CarryOn => true,
            Edit::Stop | Edit::Clear => false,
            Edit::Wake(_) => old.is_some(),
            Edit::Set(_, None) => old.is_some() && has_work,
            _ => has_work,
        };
        let watch = is_on.then(|| Watch::new(side, alarms, &*public).queuing(queue, &plan));

        let record = self.record();
        record.seats[seat.index()].plan = plan;
        if let Some(member) = record.member_mut(user) {
            if matches!(edit, Edit::Wake(_)) {
                member.alarms = Some(alarms);
            }
            member.take_watch(seat);
            member.watches.extend(watch.map(|watch| (seat, watch)));
        }
        Ok(())
    }

    /// Has a plan that is on play the rest of the phase in hand. Returns whether there was one.
    fn play_rest(&mut self, user: UserId, seat: Seat) -> Result<bool, Refusal> {
        if !self.game.is_in_phase(seat) || self.game.player(user)?.watch(seat).is_none() {
            return Ok(false);
        }
        let held = self.attend_to(user, seat)?;
        let view = self.game.seen_by(Viewer::Player { seat, held });
        if self.game.is_shared(seat) {
            self.hold_order(user, seat, view.default_order(), Kind::Plan);
            self.command(user, seat).turn.busy_until = None;
            self.release_orders(seat);
            return Ok(true);
        }
        let record = self.record();
        let watches = record.members.iter_mut().filter(|it| it.person.id == user);
        let watches = watches.flat_map(|member| &mut member.watches);
        let watches = watches.filter(|(it, _)| *it == seat).map(|(_, it)| it);
        let phase = Phase::rest(&record.seats[seat.index()].plan, watches, &*view);
        self.play_plans(Some((seat, phase)));
        self.recap();
        Ok(true)
    }
}
