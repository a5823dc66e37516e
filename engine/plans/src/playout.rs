//! Plays a whole game in which some players leave the Carry on plan at each visit.

use std::time::{Duration, Instant};

use sandtable_core::{Report, Rng, Seats, Viewer, report::Weight, scene::Mark};
use sandtable_games::{Player, Rules, Simulated};

use crate::{Alarms, Phase, Plan, Watch};

#[derive(Default)]
struct Chair {
    plan: Plan,
    watch: Option<Watch>,
    /// Its decision has begun, and this is the plan's part in it, if it has one.
    decision: Option<Option<Phase>>,
}

/// A visit is counted whenever a player gives an order and was not the last player to give one. Plans
/// play at once, so whoever set them going is still there if the move comes back, and gets no call.
///
/// # Panics
/// If the ruleset refuses an order of its own.
pub fn play_out(
    rules: &dyn Rules,
    players: &[Player],
    planners: Seats,
    alarms: Alarms,
    seed: u64,
    mut watcher: Option<&mut dyn FnMut(&Mark)>,
) -> Simulated {
    let (lineup, mut luck) = (rules.lineup(), Rng::new(seed));
    let mut rng = luck.fork();
    let mut position = rules.start(&mut luck).position;
    let mut chairs: Vec<Chair> = lineup.seats.iter().map(|_| Chair::default()).collect();
    let (mut visits, mut present) = (vec![0; chairs.len()], None);
    let (mut orders, mut slowest) = (0, Duration::ZERO);

    while let Some(seat) = position.due().first() {
        let (side, chair) = (lineup.side_of(seat), &mut chairs[seat.index()]);
        let held = lineup.seats_of(side);
        let view = position.seen_by(Viewer::Player { seat, held });
        let public = position.seen_by(Viewer::Spectator);
        let (view, public, start) = (&*view, &*public, Instant::now());
        let is_phase = public.footing().is_phase;
        let leaves_plan = is_phase && planners.contains(seat) && !view.drill().verbs.is_empty();

        let phase = chair.decision.get_or_insert_with(|| {
            chair.plan.open_decision();
            let watch = chair.watch.as_mut().filter(|_| is_phase)?;
            Phase::begin(&chair.plan, [watch], public).ok()
        });
        let is_awake = chair.watch.as_ref().is_none_or(|it| it.woken().is_some());
        let planned = (phase.as_mut().filter(|_| !is_awake))
            .and_then(|phase| phase.next(&mut chair.plan, view, public).ok());
        let is_by_hand = planned.is_none();
        let order = planned.unwrap_or_else(|| {
            visits[seat.index()] += u32::from(present.replace(seat) != Some(seat));
            *phase = None;
            chair.watch.take_if(|_| is_phase);
            view.decide(players[seat.index()], &mut rng)
        });
        slowest = slowest.max(start.elapsed());

        if is_by_hand && leaves_plan {
            if order == view.default_order() {
                chair.plan.carry_on(view);
                chair.watch = Some(Watch::new(side, alarms, public));
                *phase = Some(Phase::rest(&chair.plan, &mut chair.watch, view));
                continue;
            }
            chair.plan.note_order(view.deeds(&order));
        }
        let moved = (position.order(seat, held, &order, &mut luck))
            .unwrap_or_else(|refusal| panic!("seed {seed}: \"{order}\" was refused: {refusal}"));
        (position, orders) = (moved.position, orders + 1);

        let heard = |viewer: Viewer| {
            let reports = moved.reports.iter();
            let reports = reports.filter(move |(audience, _)| viewer.hears(*audience));
            reports.map(|(_, report)| report)
        };
        if let Some(watcher) = &mut watcher {
            (heard(Viewer::Umpire).flat_map(|it| &it.marks)).for_each(&mut **watcher);
        }
        let public = position.seen_by(Viewer::Spectator);
        for (other, chair) in lineup.all_seats().iter().zip(&mut chairs) {
            if let Some(watch) = &mut chair.watch {
                watch.hear(&*public, heard(Viewer::Spectator));
            }
            let is_heading = |report: &Report| report.weight == Weight::Heading;
            if position.due().contains(other) && !heard(Viewer::at(other)).any(is_heading) {
                continue;
            }
            chair.decision = None;
            // The phase ended by itself, and its player taps Carry on afterwards.
            if other == seat && is_by_hand && leaves_plan {
                let view = position.seen_by(Viewer::Player { seat, held });
                chair.plan.carry_on(&*view);
                chair.watch = Some(Watch::new(side, alarms, &*public));
            }
        }
    }

    Simulated {
        outcome: (position.outcome()).expect("a game that waits for nobody is over"),
        orders,
        visits,
        slowest,
        muster: position.muster(),
        battles: position.battles(),
        milestones: position.milestones(),
    }
}
