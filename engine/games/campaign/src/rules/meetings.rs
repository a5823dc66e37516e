//! Who attacks whom after the marches, and who gets away.

use sandtable_core::{Audience, BySide, Chance, Point, Seats, Side, Step, paths::Reach};

use crate::{
    Campaign,
    rules::{
        event::{Event, Manner},
        field::{ATTACKER, DEFENDER},
        march::Stride,
        state::{Meeting, Stance, State, Toil},
    },
};

/// CA-16: the least that gets away.
pub const ESCAPE: i8 = 3;
/// The most refused battles that the end of a campaign tells of.
const MAX_REFUSALS: usize = 40;

/// A faction's armies in one cell.
type Host = (Side, Point);

impl Campaign {
    /// CA-14: the armies of a host that would attack another, with how hard each is pressing.
    fn assailants(
        &self,
        state: &State,
        strides: &[Stride],
        (side, at): Host,
        target: Point,
    ) -> Vec<(u8, (bool, usize))> {
        let is_open = at == target || [at, target].iter().all(|&it| self.place_at(it).is_none());
        let keen = strides
            .iter()
            .filter(|it| it.side == side)
            .filter_map(|stride| {
                let army = state[side].army(stride.army)?;
                let aims = stride.aim.contains(&target);
                let is_fit = army.pieces.iter().any(|piece| piece.strength > 0);
                (army.at == at && army.stance == Stance::Engage && is_fit && (aims || is_open))
                    .then_some((army.number, (aims, stride.steps)))
            });
        keen.collect()
    }

    /// Lists this round's meetings, and lets those who would withdraw try.
    pub(super) fn meet(&self, state: &mut State, strides: &[Stride], step: &mut Step<Event>) {
        let mut hosts: Vec<Host> = state.armies().map(|(side, army)| (side, army.at)).collect();
        hosts.sort_by_key(|&(side, at)| (at, side));
        hosts.dedup();

        let mut meetings: Vec<(Point, Meeting)> = Vec::new();
        for &(side, at) in &hosts {
            let there = state[side].armies.iter().filter(|army| army.at == at);
            let defenders: Vec<u8> = there.map(|army| army.number).collect();
            for foe in self.sides().filter(|&it| state.common.are_foes(side, it)) {
                let mut attackers = Vec::new();
                for &host in hosts
                    .iter()
                    .filter(|it| it.0 == foe && self.theatre.touches(it.1, at))
                {
                    let theirs = self.assailants(state, strides, host, at);
                    let ours = self.assailants(state, strides, (side, at), host.1);
                    let press = |armies: &[(u8, _)]| armies.iter().map(|it| it.1).max();
                    // CA-15: of equals, the first in the file attacks in odd rounds.
                    let has_turn = (foe < side) == (state.common.round % 2 == 1);
                    if (press(&theirs), has_turn) > (press(&ours), !has_turn) {
                        attackers.extend(theirs.into_iter().map(|(number, _)| number));
                    }
                }
                if !attackers.is_empty() {
                    meetings.push((at, BySide([(foe, attackers), (side, defenders.clone())])));
                }
            }
        }

        state.meetings = meetings.iter().map(|(_, it)| it.clone()).collect();
        let mut tried = Vec::new();
        for (at, meeting) in &meetings {
            let (side, armies) = &meeting[DEFENDER];
            for &number in armies {
                let stance = state[*side].army(number).map(|army| army.stance);
                if stance == Some(Stance::Withdraw) && !tried.contains(&(*side, number)) {
                    tried.push((*side, number));
                    self.withdraw(state, (*side, number), &meeting[ATTACKER], step);
                }
            }
            if self.place_at(*at).is_some() {
                self.advance(state, *at, meeting, step);
            }
        }
    }

    /// CA-16: only the two factions learn of a withdrawal.
    fn withdraw(
        &self,
        state: &mut State,
        (side, number): (Side, u8),
        (from, pursuers): &(Side, Vec<u8>),
        step: &mut Step<Event>,
    ) {
        let army = state[side].army(number).expect("it was met just now");
        let pursuers = pursuers.iter().filter_map(|&it| state[*from].army(it));
        let chase = pursuers.map(|army| self.pace(army)).max().unwrap_or(0);
        let (at, edge) = (army.at, self.pace(army).cmp(&chase) as i8);

        let both = Audience::Only(Seats::from(side.seat()).with(from.seat()));
        let die = step.secret(side.0 + 1).high_for(side).d6();
        step.show_luck(both);
        let way = self.way_back(state, side, number, at);
        let way = way.filter(|_| die as i8 + edge >= ESCAPE);
        let event = Event::Withdrew {
            side,
            from: *from,
            at,
            roll: (die, edge),
            has_escaped: way.is_some(),
        };
        step.tell(both, event);
        if let Some(cells) = way {
            self.note_refusal(state, side, *from, at);
            self.shift(state, (side, number), cells, Manner::FellBack, step);
        }
    }

    pub(super) fn note_refusal(&self, state: &mut State, side: Side, to: Side, at: Point) {
        if state.refusals.len() < MAX_REFUSALS {
            let (round, name, enemy) = (state.common.round, self.name(side), self.name(to));
            let spot = self.spot(at);
            (state.refusals).push(format!(
                "Round {round}: {name} refused battle with {enemy} at {spot}."
            ));
        }
    }

    /// CA-24: the way to the nearest cell that is clear of the enemy and of the battlefield, and of
    /// those the nearest to home.
    pub(super) fn way_back(
        &self,
        state: &State,
        side: Side,
        number: u8,
        field: Point,
    ) -> Option<Vec<Point>> {
        let (army, grid) = (state[side].army(number)?, self.theatre.grid());
        let (pace, enemies) = (self.pace(army), state.enemies_of(side).collect::<Vec<_>>());
        let cost = |from, to| {
            self.theatre
                .cost(from, to, pace)
                .filter(|_| !enemies.contains(&to))
        };
        let reach = Reach::explore(grid, [army.at], grid.edges(), 2 * u16::from(pace), cost);
        let end = reach.points()[1..].iter().min_by_key(|&&at| {
            let homes = state.common.holdings(side).map(|it| self.places[it].at);
            let mut dangers = enemies.iter().chain([&field]);
            let is_touched = dangers.any(|&enemy| self.theatre.touches(at, enemy));
            let home = homes.map(|home| grid.distance(at, home)).min();
            (is_touched, grid.distance(army.at, at), home)
        })?;
        Some([vec![army.at], reach.path(*end)?].concat())
    }

    /// CA-15: a meeting without the armies that have fallen back or are out of contact, and where it
    /// is, if both sides still have some.
    pub(super) fn still_met(&self, state: &State, meeting: &Meeting) -> Option<(Point, Meeting)> {
        let standing = |role: Side, is_near: &dyn Fn(Point) -> bool| {
            let (side, numbers) = &meeting[role];
            let armies = numbers.iter().filter_map(|&it| state[*side].army(it));
            let armies = armies.filter(|army| army.toil != Toil::FellBack && is_near(army.at));
            (*side, armies.map(|army| army.number).collect::<Vec<u8>>())
        };
        let (side, defenders) = standing(DEFENDER, &|_| true);
        let at = state[side].army(*defenders.first()?)?.at;
        let attackers = standing(ATTACKER, &|from| self.theatre.touches(from, at));
        let defenders = standing(DEFENDER, &|other| other == at);
        (!attackers.1.is_empty()).then_some((at, BySide([attackers, defenders])))
    }
}
