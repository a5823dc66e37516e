//! The orders worth considering for a party: the sensible one, and the others that a novice may give.

use sandtable_core::{Card, Deck, PieceId, Rng, Seat};
use sandtable_opponent::{Candidate, Reason};

use crate::{
    Forest,
    computer::{
        features::route::{Guide, Quarry},
        weights::Weights,
    },
    rules::{
        check::Deed,
        duel::{Contest, lowest_first},
        order::{Order, Way},
        state::{Band, Shown, Standing},
        view::{Own, View},
    },
};

impl Forest {
    /// Searches by bearings, convinces, leads home, and fights when held.
    pub(crate) fn sensible(
        &self,
        view: &View,
        weights: &Weights,
        rng: &mut Rng,
    ) -> (Order, Reason) {
        let Some(own) = view.own() else {
            return (Order::Done, Reason::NOTHING_BETTER);
        };
        if let Some(shown) = own.go.shown {
            let reason = Reason::plain("it spends no better card than the contest is worth");
            return (self.sensible_card(view, own, shown), reason);
        }
        let allowed = |order: &Order| self.allows(view, *order);
        let mut pleas = (view.layout.strays_at(own.at).iter()).map(Order::Convince);
        if let Some(order) = pleas.find(allowed) {
            return (
                order,
                Reason::plain("a ward must be convinced before it can be led home"),
            );
        }

        let notes = self.knowledge(view);
        let guide = Guide::new(self, view, own, &notes, weights);
        let quarry = self.quarry(view, own, &guide, weights);
        let route = guide.route(quarry, rng);
        let track = Order::Track(match quarry {
            Quarry::Ward(ward) => Some(ward),
            Quarry::Haven => None,
        });
        let is_lost = !route.is_known;
        let attacks = self.attacks(view, own);

        let members = view.layout.members(own.seat);
        let (leads, attackers) = (
            members.meets(self.wards),
            view.layout.enemies_at(own.at) as f32,
        );
        let stands = !leads && attackers >= weights.toll.max(1.0);
        let step = (route.way.filter(|_| !stands)).map(|way| self.pay_for(view, own, way, weights));
        let is_pressed = leads && attackers >= weights.pressed.max(1.0);
        let can_track = members.iter().any(|who| self.abilities(who).tracker);
        let is_searching = is_lost && quarry != Quarry::Haven && !can_track;

        let order = (is_lost.then_some(track).into_iter())
            .chain(step)
            .chain(attacks)
            .chain((is_pressed || is_searching).then_some(Order::Horn))
            .chain(is_searching.then_some(Order::Call))
            .find(allowed)
            .unwrap_or(Order::Done);
        let reason = match (order, quarry) {
            (Order::Go(..), Quarry::Ward(ward)) => {
                Reason::about("it is the likeliest way to {}", ward)
            }
            (Order::Go(..), Quarry::Haven) => Reason::plain("it is the likeliest way to the haven"),
            (Order::Attack(..), _) => {
                Reason::plain("the party does better to fight than to move on")
            }
            (Order::Horn, _) if is_pressed => Reason::plain("the wards are under attack"),
            (Order::Track(_) | Order::Horn | Order::Call, _) => {
                Reason::plain("the party does not know the way")
            }
            _ => Reason::NOTHING_BETTER,
        };
        (order, reason)
    }

    /// A walk, paid for with the cards that will be least missed.
    fn pay_for(&self, view: &View, own: Own, way: Way, weights: &Weights) -> Order {
        let usual = Order::Go(way, Deck::EMPTY);
        match self.plan(view, usual).map(|plan| plan.deed) {
            Ok(Deed::Walk(walk)) if walk.toll == 0 => {
                let worth = |card: &Card| {
                    f32::from(card.value()) + weights.black * f32::from(card.is_black())
                };
                let mut hand = lowest_first(own.secrets.hand);
                hand.sort_by(|a, b| worth(a).total_cmp(&worth(b)));
                let cards: Deck = hand.into_iter().take(walk.steps()).collect();
                if cards == walk.cards {
                    usual
                } else {
                    Order::Go(way, cards)
                }
            }
            _ => usual,
        }
    }

    /// An attack on each band in reach, by the best figure for it.
    fn attacks(&self, view: &View, own: Own) -> impl Iterator<Item = Order> {
        let attack = move |band: &Band| {
            Some(Order::Attack(
                self.best_attacker(view, own, band)?,
                band.label,
            ))
        };
        view.layout.bands_on(own.at.tile).filter_map(attack)
    }

    /// The thrifty card, unless a higher one kills two.
    fn sensible_card(&self, view: &View, own: Own, shown: Shown) -> Order {
        let duel = self.duel(shown.contest);
        let is_tough = (view.layout.bands.iter())
            .any(|band| band.facing.contains(own.seat) && band.size + band.life > 2);
        let cleaving = lowest_first(duel.allowed(own.secrets.hand))
            .into_iter()
            .find(|&card| duel.wounds(shown.card, card) == 2);
        Order::Play(cleaving.filter(|_| is_tough && matches!(shown.contest, Contest::Attack(_))))
    }

    /// The haven for a party that leads wards, or else the most promising ward.
    fn quarry(&self, view: &View, own: Own, guide: &Guide, weights: &Weights) -> Quarry {
        let (layout, members) = (&view.layout, view.layout.members(own.seat));
        let is_at_large = |&ward: &PieceId| match layout[ward].standing {
            Standing::Stray | Standing::Unseen => !members.meets(self.abilities(ward).shuns),
            Standing::Captive => true,
            _ => false,
        };
        let is_secured =
            |&ward: &PieceId| matches!(layout[ward].standing, Standing::With(_) | Standing::Aboard);
        let counts = |ward: &PieceId| self.goal.named.contains(*ward) || is_secured(ward);
        let has_enough = self.wards.iter().filter(counts).count() >= self.goal.count;

        let cost = |ward: PieceId| {
            let is_with = |seat: Seat| {
                let tiles = view.parties[seat.index()].seen.zip(layout[ward].at);
                tiles.is_some_and(|((party, _), ward)| party.tile == ward.tile)
            };
            let (is_led, is_named) = (is_secured(&ward), self.goal.named.contains(ward));
            let is_claimed = !is_led && !is_with(own.seat) && self.seats().any(is_with);
            let terms = [
                (is_named, -weights.named),
                (is_claimed, weights.claimed),
                (layout[ward].standing == Standing::Captive, -weights.captive),
                (has_enough && !is_named && !is_led, weights.surplus),
                (is_led, weights.escort),
            ];
            let terms = terms.into_iter().filter(|&(applies, _)| applies);
            terms.fold(guide.estimate(Quarry::Ward(ward)), |cost, (_, term)| {
                cost + term
            })
        };
        let cheapest = |wards: &mut dyn Iterator<Item = PieceId>, most: f32| {
            let costs = wards
                .filter(|_| most > f32::NEG_INFINITY)
                .map(|ward| (cost(ward), ward));
            let best = costs
                .filter(|&(cost, _)| cost < most)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            best.map(|(_, ward)| ward)
        };

        let mut at_large = self.wards.iter().filter(is_at_large);
        let ward = if members.meets(self.wards) {
            let is_near =
                |&ward: &PieceId| layout[ward].at.is_some_and(|at| at.tile == own.at.tile);
            (at_large.clone().find(is_near)).or_else(|| cheapest(&mut at_large, weights.gather))
        } else {
            let is_led = |&ward: &PieceId| matches!(layout[ward].standing, Standing::With(_));
            let led = self
                .wards
                .iter()
                .filter(|ward| weights.escort.is_finite() && is_led(ward));
            cheapest(&mut at_large.chain(led), f32::INFINITY)
        };
        ward.map_or(Quarry::Haven, Quarry::Ward)
    }

    /// Every answer to a shown card, or else every deed, with the best attacker for each band.
    pub(super) fn deeds(&self, view: &View, own: Own) -> Vec<Order> {
        if let Some(shown) = own.go.shown {
            let cards = self.duel(shown.contest).allowed(own.secrets.hand).iter();
            let last = if let Contest::Convincing(_) = shown.contest {
                Some(Order::GiveUp)
            } else {
                None
            };
            return [Order::Play(None)]
                .into_iter()
                .chain(cards.map(|card| Order::Play(Some(card))))
                .chain(last)
                .collect();
        }
        let attacks = self.attacks(view, own);
        let pleas = view.layout.strays_at(own.at).iter().map(Order::Convince);
        pleas.chain(attacks).collect()
    }

    /// The sensible order scores 1, and the others 0.
    pub(super) fn candidates(
        &self,
        view: &View,
        weights: &Weights,
        rng: &mut Rng,
    ) -> Vec<Candidate<Order>> {
        let (best, reason) = self.sensible(view, weights, rng);
        let mut orders = vec![Candidate::new(best, 1.0, reason)];
        let Some(own) = view.own() else {
            return orders;
        };
        let is_useful = |way: &Way| match *way {
            Way::Across(dir) => !self.is_known_barred(view, own.at.tile, dir),
            Way::To(side) => {
                side.is_none()
                    || view.layout.figures.iter().any(|figure| {
                        figure
                            .at
                            .is_some_and(|at| at.tile == own.at.tile && at.side == side)
                    })
            }
        };
        let walks = Way::ALL
            .into_iter()
            .filter(is_useful)
            .map(|way| Order::Go(way, Deck::EMPTY));
        for order in self.deeds(view, own).into_iter().chain(walks).chain([
            Order::Call,
            Order::Horn,
            Order::Done,
        ]) {
            if order != best && self.allows(view, order) {
                orders.push(Candidate::new(order, 0.0, "the rules allow it"));
            }
        }
        orders
    }
}
