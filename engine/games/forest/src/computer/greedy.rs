//! The computer's ways of playing a party, all from its view alone.

use sandtable_core::{Card, Chance, Deck, PieceId, Rng, Seat, weights::Weights};

use crate::{
    Forest,
    computer::{
        route::{Guide, Quarry},
        taste::Taste,
    },
    rules::{
        check::Deed,
        duel::{Contest, lowest_first},
        order::{Order, Way},
        state::{Band, Defence, Ending, Shown, Stage, Standing, State},
        view::{Own, View},
        wood::Spot,
    },
};

impl Forest {
    /// Searches by bearings, convinces, leads home, and fights when held.
    pub(crate) fn sensible(&self, view: &View, taste: &Taste, rng: &mut Rng) -> Order {
        let Some(own) = view.own() else {
            return Order::Done;
        };
        if let Some(shown) = own.go.shown {
            return self.sensible_card(view, own, shown);
        }
        let allowed = |order: &Order| self.allows(view, *order);
        let mut pleas = (view.layout.strays_at(own.at).iter()).map(Order::Convince);
        if let Some(order) = pleas.find(allowed) {
            return order;
        }

        let notes = self.knowledge(view);
        let guide = Guide::new(self, view, own, &notes, taste);
        let quarry = self.quarry(view, own, &guide, taste);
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
        let stands = !leads && attackers >= taste.toll.max(1.0);
        let step = (route.way.filter(|_| !stands)).map(|way| self.pay_for(view, own, way, taste));
        let is_pressed = leads && attackers >= taste.pressed.max(1.0);
        let can_track = members.iter().any(|who| self.abilities(who).tracker);
        let is_searching = is_lost && quarry != Quarry::Haven && !can_track;

        (is_lost.then_some(track).into_iter())
            .chain(step)
            .chain(attacks)
            .chain((is_pressed || is_searching).then_some(Order::Horn))
            .chain(is_searching.then_some(Order::Call))
            .find(allowed)
            .unwrap_or(Order::Done)
    }

    /// A walk, paid for with the cards that will be least missed.
    fn pay_for(&self, view: &View, own: Own, way: Way, taste: &Taste) -> Order {
        let usual = Order::Go(way, Deck::EMPTY);
        match self.plan(view, usual).map(|plan| plan.deed) {
            Ok(Deed::Walk(walk)) if walk.toll == 0 => {
                let worth = |card: &Card| {
                    f32::from(card.value()) + taste.black * f32::from(card.is_black())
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
    fn quarry(&self, view: &View, own: Own, guide: &Guide, taste: &Taste) -> Quarry {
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
                (is_named, -taste.named),
                (is_claimed, taste.claimed),
                (layout[ward].standing == Standing::Captive, -taste.captive),
                (has_enough && !is_named && !is_led, taste.surplus),
                (is_led, taste.escort),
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
            (at_large.clone().find(is_near)).or_else(|| cheapest(&mut at_large, taste.gather))
        } else {
            let is_led = |&ward: &PieceId| matches!(layout[ward].standing, Standing::With(_));
            let led = self
                .wards
                .iter()
                .filter(|ward| taste.escort.is_finite() && is_led(ward));
            cheapest(&mut at_large.chain(led), f32::INFINITY)
        };
        ward.map_or(Quarry::Haven, Quarry::Ward)
    }

    /// Every answer to a shown card, or else every deed, with the best attacker for each band.
    fn deeds(&self, view: &View, own: Own) -> Vec<Order> {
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

    pub(crate) fn worth_trying(&self, view: &View, rng: &mut Rng) -> Vec<Order> {
        let mut orders = vec![self.sensible(view, &Taste::TUNED, rng)];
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
            if !orders.contains(&order) && self.allows(view, order) {
                orders.push(order);
            }
        }
        orders
    }

    pub(crate) fn haphazard(&self, view: &View, rng: &mut Rng) -> Order {
        let Some(own) = view.own() else {
            return Order::Done;
        };
        let deeds = self.deeds(view, own);
        if let Some(&deed) = rng.pick(&deeds)
            && (own.go.shown.is_some() || rng.below(4) > 0 && self.allows(view, deed))
        {
            return deed;
        }
        let order = match rng.below(40) {
            0..28 => Order::Go(Way::ALL[rng.below(4) as usize], Deck::EMPTY),
            28..34 => Order::Go(Way::ALL[4 + rng.below(5) as usize], Deck::EMPTY),
            34 | 35 => Order::Track(
                self.wards
                    .iter()
                    .nth(rng.below(self.wards.len() as u32 + 1) as usize),
            ),
            36 => Order::Call,
            37 => Order::Horn,
            38 => Order::Defence([Defence::Thrifty, Defence::Ask][rng.below(2) as usize]),
            _ => Order::Done,
        };
        if self.allows(view, order) {
            order
        } else {
            Order::Done
        }
    }

    /// How far the wards that the goal needs have come toward the haven, and the heroes' health.
    pub(crate) fn prospects(&self, state: &State) -> f32 {
        match state.stage {
            Stage::Over(Ending::Saved) => return 1.0,
            Stage::Over(_) => return 0.0,
            Stage::Window | Stage::Assault => {}
        }
        let (layout, haven) = (&state.layout, state.landmarks[self.haven].centre());
        let span = f32::from(self.grid.width) * 6.0;
        let place = |spot: Spot| spot.within(state.wood.cell(spot.tile));
        let nearness = |a, b| 1.0 - f32::from(self.grid.distance(place(a), place(b))) / span;
        let progress = |ward: PieceId| {
            let Some(at) = layout[ward].at else {
                return f32::from(layout[ward].standing == Standing::Aboard);
            };
            let seekers = self
                .seats()
                .filter(|&seat| !layout.members(seat).meets(self.abilities(ward).shuns));
            let sought = seekers
                .map(|seat| nearness(state[seat].at, at))
                .fold(0.0, f32::max);
            match layout[ward].standing {
                Standing::With(_) => 0.5 + 0.4 * nearness(at, haven),
                Standing::Captive => 0.15 * sought,
                _ => 0.1 + 0.3 * sought,
            }
        };

        let mut wards: Vec<(bool, f32)> = (self.wards.iter())
            .map(|ward| (self.goal.named.contains(ward), progress(ward)))
            .collect();
        wards.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let needed = &wards[..self.goal.count];
        let saved = needed.iter().map(|(_, progress)| progress).sum::<f32>() / needed.len() as f32;
        let health = (self.heroes.iter())
            .map(|hero| f32::from(layout[hero].life) / f32::from(self.profile(hero).wounds));
        0.02 + 0.88 * saved + 0.08 * health.sum::<f32>() / self.heroes.len() as f32
    }
}
