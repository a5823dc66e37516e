//! CA-32: how the computer runs a faction, from that faction's view.

use sandtable_core::{Point, Rng, Side};
use sandtable_opponent::Candidate;

use crate::{
    Campaign,
    rules::{
        check::MAX_ROUTE,
        order::Order,
        state::{Army, Faction, Sighting, Stance, WHOLE},
        view::View,
    },
};

/// The most pieces that it merges into one army, which is as many as a usual field takes.
const FULL_ARMY: usize = 6;
/// What a coin of income is worth, against a point.
const COIN: f32 = 0.4;
/// How many pieces in the open one behind walls is reckoned as.
const WALLS: f32 = 1.3;
/// How far away an enemy is a threat to a place.
const ALARM: i16 = 4;

pub struct Staff<'a> {
    rules: &'a Campaign,
    view: &'a View,
    side: Side,
    own: &'a Faction,
    /// The rounds that are left, with this one.
    left: f32,
}

/// An army's strength, in whole pieces.
fn might(army: &Army) -> f32 {
    let strengths = army.pieces.iter().map(|piece| f32::from(piece.strength));
    strengths.sum::<f32>() / f32::from(WHOLE)
}

/// The chance of beating an enemy, roughly.
fn odds(own: f32, enemy: f32) -> f32 {
    if enemy == 0.0 {
        1.0
    } else {
        own.powi(3) / (own.powi(3) + enemy.powi(3))
    }
}

impl<'a> Staff<'a> {
    pub fn new(rules: &'a Campaign, view: &'a View, side: Side, own: &'a Faction) -> Staff<'a> {
        Staff {
            rules,
            view,
            side,
            own,
            left: f32::from(rules.rounds - view.common.round + 1),
        }
    }

    /// One step at a time: alliances, recruits, splits, mergers, and then each army's march.
    pub fn candidates(&self, rng: &mut Rng) -> Vec<Candidate<Order>> {
        let mut idle = self.own.armies.iter().filter(|army| !army.is_ordered);
        (self.diplomacy())
            .or_else(|| self.recruits(rng))
            .or_else(|| self.detachment())
            .or_else(|| self.merger())
            .or_else(|| {
                idle.next()
                    .map(|army| self.stance(army).unwrap_or_else(|| self.marches(army, rng)))
            })
            .unwrap_or_else(|| Candidate::only(Order::Ready, "every army has its orders"))
    }

    fn is_legal(&self, order: &Order) -> bool {
        self.rules.plan(self.view, order).is_ok()
    }

    fn foes(&self) -> impl Iterator<Item = &Sighting> {
        (self.own.sightings.iter()).filter(|it| self.view.common.are_foes(self.side, it.side))
    }

    /// How many enemy pieces are known within some distance of a cell.
    fn enemies_near(&self, at: Point, gap: i16) -> f32 {
        let near = self
            .foes()
            .filter(|it| self.rules.theatre.grid().distance(it.at, at) <= gap);
        near.map(|it| f32::from(it.size)).sum()
    }

    /// It takes one ally, who is not the leader, and drops one who has become that.
    fn diplomacy(&self) -> Option<Vec<Candidate<Order>>> {
        let common = &self.view.common;
        let leads = |side: Side| {
            let points = |side: Side| common.points[side.index()];
            self.rules
                .sides()
                .all(|it| it == side || points(it) < points(side))
        };
        let bound = common.allies[self.side.index()].union(self.own.offers);
        if let Some(seat) = bound
            .iter()
            .find(|&it| leads(it.side()) && !self.own.breaks.contains(it))
        {
            return Some(Candidate::only(
                Order::Break(seat.side()),
                "that ally is winning",
            ));
        }
        let suitors = self
            .own
            .suitors
            .iter()
            .filter(|it| bound.is_empty() && !leads(it.side()));
        let order = suitors
            .map(|it| Order::Ally(it.side()))
            .find(|it| self.is_legal(it))?;
        Some(Candidate::only(order, "an ally makes one border safe"))
    }

    /// It recruits where the enemy or a prize is nearest, and whatever it has least of.
    fn recruits(&self, rng: &mut Rng) -> Option<Vec<Candidate<Order>>> {
        let (rules, common, mut candidates) = (self.rules, &self.view.common, Vec::new());
        for place in common.holdings(self.side) {
            let at = rules.places[place].at;
            let others = rules.places.iter().zip(&common.owners);
            let prizes = others.filter(|(_, owner)| **owner != Some(self.side));
            let gap = prizes
                .map(|(it, _)| rules.theatre.grid().distance(it.at, at))
                .min();
            let has_army = self.own.armies.iter().any(|army| army.at == at);
            let need = self.enemies_near(at, ALARM).min(4.0) + 2.0 * f32::from(u8::from(has_army))
                - f32::from(gap.unwrap_or(0));
            for (troop, number) in rules.troops.iter().zip(0..) {
                let order = Order::Recruit(number, place);
                if u16::from(troop.cost) <= self.own.treasury && self.is_legal(&order) {
                    let have = self.own.pieces().filter(|it| it.troop == number).count();
                    let score = need + rng.fraction() + 0.3 * (f32::from(troop.cost) - have as f32);
                    candidates.push(Candidate::new(order, score, "coin wins nothing in a chest"));
                }
            }
        }
        (!candidates.is_empty()).then_some(candidates)
    }

    /// Pieces that no field would have room for are better as an army of their own.
    fn detachment(&self) -> Option<Vec<Candidate<Order>>> {
        let large = self.own.armies.iter();
        let large = large.filter(|it| !it.is_ordered && it.pieces.len() > FULL_ARMY + 1);
        let mut orders = large.map(|it| Order::Split(it.piece_names().split_off(FULL_ARMY), None));
        let order = orders.find(|order| self.is_legal(order))?;
        Some(Candidate::only(order, "a field has no room for so many"))
    }

    fn merger(&self) -> Option<Vec<Candidate<Order>>> {
        let armies = || self.own.armies.iter().filter(|army| !army.is_ordered);
        let mut pairs = armies().flat_map(|one| armies().map(move |other| (one, other)));
        let (one, other) = pairs.find(|(one, other)| {
            one.number > other.number
                && one.at == other.at
                && one.pieces.len() + other.pieces.len() <= FULL_ARMY
                && self.enemies_near(one.at, ALARM) > 0.0
        })?;
        let order = Order::Merge(one.number, other.number);
        Some(Candidate::only(
            order,
            "the enemy is near, and numbers tell",
        ))
    }

    /// An army in the open that is badly outnumbered avoids battle.
    fn stance(&self, army: &Army) -> Option<Vec<Candidate<Order>>> {
        let is_open = self.rules.place_at(army.at).is_none();
        let (stance, why) = match is_open && odds(might(army), self.enemies_near(army.at, 2)) < 0.2
        {
            true => (Stance::Withdraw, "it is badly outnumbered"),
            false => (Stance::Engage, "it is strong enough to fight"),
        };
        let is_change = (stance == Stance::Withdraw) != (army.stance == Stance::Withdraw);
        is_change.then(|| Candidate::only(Order::Stand(army.number, stance), why))
    }

    /// The strength of the other armies that have been sent to a cell in this round, or kept there.
    fn sent_to(&self, at: Point) -> f32 {
        let ordered = self.own.armies.iter().filter(|army| army.is_ordered);
        let bound = ordered.filter(|army| *army.route.last().unwrap_or(&army.at) == at);
        bound.map(might).sum()
    }

    /// What an army would add by being at a place after so many rounds, and why.
    fn prize(&self, army: &Army, number: usize, rounds: f32) -> (f32, &'static str) {
        let (place, owner) = (&self.rules.places[number], self.view.common.owners[number]);
        let (own, sent) = (might(army), self.sent_to(place.at));
        let held = (self.left - rounds + 1.0).clamp(0.0, 5.0);
        let worth = (f32::from(place.points) + COIN * f32::from(place.income)) * held / rounds;
        if owner.is_none_or(|owner| self.view.common.are_foes(self.side, owner)) {
            // An enemy's place may hide a garrison.
            let hidden = if owner.is_some() { 0.7 } else { 0.1 };
            let enemy = (WALLS * self.enemies_near(place.at, 1)).max(hidden);
            let chance = odds(own + sent, enemy);
            let gain =
                (chance - odds(sent, enemy)) * worth * if owner.is_some() { 1.3 } else { 1.0 };
            return (
                gain - (1.0 - chance) * own * 0.5,
                "that place is the best prize within reach",
            );
        }
        let threat = self.enemies_near(place.at, ALARM).min(FULL_ARMY as f32);
        let gain = odds(WALLS * (own + sent), threat) - odds(WALLS * sent, threat);
        let is_own = owner == Some(self.side);
        (
            if is_own { 0.7 * gain * worth } else { 0.0 },
            "that place is threatened",
        )
    }

    fn marches(&self, army: &Army, rng: &mut Rng) -> Vec<Candidate<Order>> {
        let (rules, own) = (self.rules, might(army));
        let reach = rules.theatre.ways(army.at, rules.pace(army));
        let rounds = |at: Point| {
            let route = reach.path(at).filter(|it| it.len() <= MAX_ROUTE)?;
            Some(f32::from(rules.rounds_of(army, &route).max(1)))
        };
        let hurt = (army.pieces.len() as f32 - own) * (self.left - 1.0).min(2.0);
        let go = |at: Point| match at == army.at {
            true => (Order::Halt(army.number), hurt),
            false => (Order::March(army.number, vec![at]), 0.0),
        };

        let mut candidates = vec![Candidate::new(
            go(army.at).0,
            hurt,
            "it can do no better than rest",
        )];
        for (number, place) in rules.places.iter().enumerate() {
            if let Some(rounds) = rounds(place.at) {
                let ((score, why), (order, rest)) =
                    (self.prize(army, number, rounds), go(place.at));
                candidates.push(Candidate::new(order, score + rest, why));
            }
        }
        for foe in self.foes().filter(|it| it.in_sight && it.at != army.at) {
            if rounds(foe.at) == Some(1.0) && rules.place_at(foe.at).is_none() {
                let chance = odds(own + self.sent_to(foe.at), foe.size.into());
                let stakes = f32::from(rules.victory_points) + f32::from(foe.size);
                let score = chance * stakes - (1.0 - chance) * (own + 1.0);
                candidates.push(Candidate::new(
                    go(foe.at).0,
                    score,
                    "that enemy can be caught in the open",
                ));
            }
        }
        // An enemy who could foresee each march would never lose a place.
        (candidates.iter_mut()).for_each(|it| it.score *= 0.8 + 0.4 * rng.fraction());
        candidates
    }
}
