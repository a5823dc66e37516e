//! The computer's ways of playing a party, all from its view alone.

use sandtable_core::{Chance, Deck, Rng, Seat};

use crate::{
    cast::{Forest, Who},
    duel::{Contest, lowest_first},
    order::{Order, Way},
    route::{Guide, Quarry},
    state::{Band, Defence, Ending, Shown, Stage, Standing, State},
    view::{Own, View},
    wood::Spot,
};

/// How many steps out of its way a party will go for a ward that the goal names.
const NAMED_PULL: f32 = 4.0;
/// How many it will go to leave a ward to a party that is already on its tile.
const CLAIMED: f32 = 9.0;

impl Forest {
    /// Searches by bearings, convinces, leads home, and fights when held.
    pub(crate) fn sensible(&self, view: &View, rng: &mut Rng) -> Order {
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
        let guide = Guide::new(self, view, own, &notes);
        let quarry = self.quarry(view, own, &guide);
        let route = guide.route(quarry, rng);
        let track = Order::Track(match quarry {
            Quarry::Ward(ward) => Some(ward),
            Quarry::Haven => None,
        });
        let is_lost = !route.is_known;
        let step = route.way.map(|way| Order::Go(way, Deck::EMPTY));
        let attacks = self.attacks(view, own);

        let members = view.layout.members(own.seat);
        let attackers = view.layout.enemies_at(own.at);
        let is_pressed = attackers >= 2 && members.meets(self.wards);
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

    /// The haven for a party that leads wards, or else the most promising ward at large.
    fn quarry(&self, view: &View, own: Own, guide: &Guide) -> Quarry {
        let members = view.layout.members(own.seat);
        let is_at_large = |ward: Who| match view.layout[ward].standing {
            Standing::Stray | Standing::Unseen => !members.meets(self.abilities(ward).shuns),
            Standing::Captive => true,
            _ => false,
        };
        let mut at_large = self.wards.iter().filter(|&ward| is_at_large(ward));
        if members.meets(self.wards) {
            let is_near = |&ward: &Who| {
                view.layout[ward]
                    .at
                    .is_some_and(|at| at.tile == own.at.tile)
            };
            return at_large.find(is_near).map_or(Quarry::Haven, Quarry::Ward);
        }

        let cost = |ward: Who| {
            let urgency = if self.goal.named.contains(ward) {
                NAMED_PULL
            } else {
                0.0
            };
            let is_with = |seat: Seat| {
                let tiles = view.parties[seat.index()].seen.zip(view.layout[ward].at);
                tiles.is_some_and(|((party, _), ward)| party.tile == ward.tile)
            };
            let is_claimed = !is_with(own.seat) && self.seats().any(is_with);
            guide.estimate(Quarry::Ward(ward)) - urgency + if is_claimed { CLAIMED } else { 0.0 }
        };
        let best = at_large
            .map(|ward| (cost(ward), ward))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(Quarry::Haven, |(_, ward)| Quarry::Ward(ward))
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
        let mut orders = vec![self.sensible(view, rng)];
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
        let progress = |ward: Who| {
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
