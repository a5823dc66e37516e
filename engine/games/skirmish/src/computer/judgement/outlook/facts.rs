//! What the instinct is told about a figure, and about each of its schemes.

use sandtable_core::{PieceId, Point};
use sandtable_opponent::instinct::squash;

use super::{Footing, LURES, Outlook, Situation};
use crate::{
    computer::judgement::{forecast::Harm, scheme::Scheme, standing::Standing},
    rules::{
        order::{Attack, Order},
        route::{INCH, closing_cost, open_cost},
    },
};

pub const PLACE_FACTS: usize = 18 + LURES;
pub const SCHEME_FACTS: usize = 9;
pub const ATTACK_FACTS: usize = 18;

fn points(value: f32) -> f32 {
    squash(value, 4.0)
}

fn distance(cost: i32) -> f32 {
    squash(cost as f32, 8.0 * f32::from(INCH))
}

impl Outlook<'_> {
    pub fn place_facts(&self, footing: Footing) -> [f32; PLACE_FACTS] {
        let (situation, at) = (self.situation, footing.at);
        let Situation {
            rules, board, side, ..
        } = *situation;
        let (mut strikes, mut worst, mut shots, mut nearest) = (0.0, 0.0_f32, 0.0, i32::MAX / 2);
        // The foes that have the point in reach, or would after one move or two, and those in its own.
        let (mut chargers, mut pinned) = ([0.0; 3], 0.0);
        for menace in self.quarries.iter().filter_map(|it| it.menace.as_ref()) {
            let (foe, [strike, shot]) = (menace.foe, situation.threats(menace, at));
            let cost = closing_cost(foe.zone.at, at, foe.sweep.reach);
            (strikes, worst, shots) = (strikes + strike, worst.max(strike), shots + shot);
            nearest = nearest.min(cost);
            let moves = (cost + foe.sweep.stride - 1) / foe.sweep.stride;
            if let Some(count) = chargers.get_mut(moves as usize) {
                *count += 1.0;
            }
            pinned += f32::from(at.d2(foe.zone.at) <= self.sweep.reach);
        }

        let (mut neighbours, mut avengers) = (0.0, 0.0);
        for (id, friend) in board.of(side).filter(|&(id, _)| id != self.id) {
            if let Some(from) = friend.at().filter(|_| friend.is_fit()) {
                let (cost, kind) = (open_cost(from, at), situation.kind(id));
                neighbours += f32::from(cost <= 3 * i32::from(INCH));
                let is_near = cost <= i32::from(kind.armour.pace * INCH);
                avengers += f32::from(is_near && !kind.has_bow_or_sling());
            }
        }
        let home = self.homes.iter().map(|&home| open_cost(at, home)).min();
        let [enemy, errand, friends, ward] = footing.inches.map(|inches| squash(inches, 8.0));
        [
            points(strikes / 2.0),
            points(worst),
            points(shots),
            points(footing.threats),
            points(footing.opening),
            distance(nearest),
            squash(chargers[0], 1.0),
            squash(chargers[1], 1.0),
            squash(chargers[2], 2.0),
            squash(pinned, 1.0),
            squash(neighbours, 2.0),
            squash(avengers, 2.0),
            rules.field.terrain[at].cover_cards().into(),
            rules.is_on_objective(at).into(),
            self.closes_gap(at).into(),
            home.map_or(0.0, |cost| situation.run_chance(self.id, cost)),
            (self.lurkers).map_or(1.0, |(lair, _)| distance(open_cost(at, lair))),
            distance(open_cost(at, rules.field.centre())),
            enemy,
            errand,
            friends,
            ward,
        ]
    }

    pub fn scheme_facts(&self, scheme: &Scheme, start: Footing) -> [f32; SCHEME_FACTS] {
        let is_revealed = scheme.risk.seen || scheme.attack.is_some();
        let nearer = |lure: usize| squash(start.inches[lure] - scheme.footing.inches[lure], 6.0);
        [
            matches!(scheme.first, Order::Move(..)).into(),
            f32::from(scheme.price) / 4.0,
            points(scheme.gain),
            squash(scheme.gain / f32::from(scheme.price), 1.0),
            (is_revealed && self.situation.board[self.id].is_hidden()).into(),
            scheme.risk.creek_tests.into(),
            points(scheme.footing.threats - start.threats),
            nearer(0),
            nearer(1),
        ]
    }

    pub fn attack_facts(
        &self,
        scheme: &Scheme,
        standings: &[Standing],
    ) -> Option<[f32; ATTACK_FACTS]> {
        let (situation, (attack, target)) = (self.situation, scheme.attack?);
        let Situation { rules, board, .. } = *situation;
        let quarry = self.quarries.iter().find(|it| it.id == target)?;
        let [own, other] = match attack {
            Attack::Strike => match rules.melee(board, self.id, scheme.footing.at, target) {
                Some(contest) => situation.forecast.strike(contest),
                None => [Harm::default(), Harm::CERTAIN],
            },
            _ => {
                let cover = rules.field.terrain[quarry.at].cover_cards();
                [Harm::default(), situation.volley(self.id, target, cover)]
            }
        };
        let (kind, standing) = (situation.kind(target), &standings[usize::from(target.0)]);
        Some([
            (attack == Attack::Strike).into(),
            (attack != Attack::Strike).into(),
            other.dies,
            other.falls,
            own.stops(),
            points(situation.loss(target, other)),
            points(situation.loss(self.id, own)),
            board[target].is_downed().into(),
            f32::from(kind.vital) * other.stops(),
            kind.has_bow_or_sling().into(),
            squash(situation.worth(target), 12.0),
            points(quarry.menace.map_or(0.0, |menace| menace.otherwise)),
            rules.is_on_objective(quarry.at).into(),
            self.can_follow_up(quarry.at, scheme.price).into(),
            points(standing.made.next.best),
            points(standing.suffered.now.best),
            points(standing.suffered.now.sum / 2.0),
            kind.leader.into(),
        ])
    }

    /// Whether a friend could still strike at a point in this phase, after so many AP are spent.
    fn can_follow_up(&self, target: Point, spent: u8) -> bool {
        let Situation {
            rules, board, side, ..
        } = *self.situation;
        let active = board.purse.active.map(|it| it.figure);
        let can = |id: PieceId| {
            let cost = closing_cost(board[id].at()?, target, rules.blade(&board[id]).reach);
            self.situation.price_of(id, cost, spent + 1)
        };
        let mut friends = board.actors(side);
        friends.any(|id| id != self.id && Some(id) != active && can(id).is_some())
    }
}
