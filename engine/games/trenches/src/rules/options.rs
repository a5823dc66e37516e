//! The legal orders of each kind, from which both menus and the computer choose.

use crate::rules::{
    cards::{Rank, Role},
    check::Command,
    front::{Sector, Spot, Trench},
    order::{Order, Wave},
};

impl Command<'_> {
    fn legal(&self, orders: impl IntoIterator<Item = Order>) -> Vec<Order> {
        orders
            .into_iter()
            .filter(|&order| self.allows(order))
            .collect()
    }

    fn payments(&self, role: Role) -> impl Iterator<Item = Rank> {
        let own = self
            .own
            .hand
            .kinds()
            .filter(move |&card| self.rules.role(card) == role);
        own.chain(self.gas())
    }

    /// A wild card in the hand.
    pub fn gas(&self) -> Option<Rank> {
        self.rules.held(self.own.hand, Role::Wild)
    }

    pub fn hates(&self) -> Vec<Order> {
        self.legal(Spot::all().map(Order::Hate))
    }

    pub fn mortar_shots(&self) -> Vec<Order> {
        let mortars = Spot::all().filter(|&spot| self.is_loaded(spot));
        self.legal(mortars.flat_map(|from| {
            from.sector
                .spots()
                .map(move |target| Order::Mortar { from, target })
        }))
    }

    pub fn barrages(&self) -> Vec<Order> {
        self.legal(
            self.payments(Role::Barrage)
                .flat_map(|card| Sector::ALL.map(|sector| Order::Barrage(card, sector))),
        )
    }

    pub fn reconnaissance(&self) -> Vec<Order> {
        self.legal(self.payments(Role::Recon).flat_map(|card| {
            Sector::ALL
                .map(|sector| Order::Patrol(card, sector))
                .into_iter()
                .chain([Order::Flight(card)])
        }))
    }

    /// A card into the lowest empty slot of each sector.
    pub fn reinforcements(&self, card: Rank) -> Vec<Order> {
        let spots = Sector::ALL
            .into_iter()
            .filter_map(|sector| self.own.cards.vacancy(sector));
        self.legal(spots.map(|spot| Order::Deploy(card, spot)))
    }

    /// A card into every slot that can take it.
    pub fn deployments(&self, card: Rank) -> Vec<Order> {
        self.legal(Spot::all().map(|spot| Order::Deploy(card, spot)))
    }

    /// A card into the lowest empty slot of each sector, or into every slot of a full one.
    pub fn useful_deployments(&self, card: Rank) -> Vec<Order> {
        let is_useful = |&spot: &Spot| {
            let lowest = self.own.cards.vacancy(spot.sector);
            lowest.is_none_or(|lowest| lowest == spot)
        };
        self.legal(
            Spot::all()
                .filter(is_useful)
                .map(|spot| Order::Deploy(card, spot)),
        )
    }

    pub fn lifts(&self) -> Vec<Order> {
        self.legal(Spot::all().map(Order::Lift))
    }

    /// An assault by one wave, without gas and with it.
    pub fn charges(&self, sector: Sector, wave: Wave) -> Vec<Order> {
        let gases = [None].into_iter().chain(self.gas().map(Some));
        self.legal(gases.map(|gas| Order::Assault { sector, wave, gas }))
    }

    /// The usual assaults in a sector: by every battalion, and a raid by the weakest of several.
    pub fn assaults(&self, sector: Sector) -> Vec<Order> {
        let all = self.full_wave(sector);
        let able = self
            .own
            .cards
            .in_sector(sector)
            .filter(|(spot, _)| all[spot.slot]);
        let weakest = able.min_by_key(|&(_, card)| self.rules.kind(card).strength);
        let raid = weakest.map(|(spot, _)| std::array::from_fn(|slot| slot == spot.slot));

        let mut orders = self.charges(sector, all);
        orders.extend(
            self.legal(raid.filter(|&wave| wave != all).map(|wave| Order::Assault {
                sector,
                wave,
                gas: None,
            })),
        );
        orders
    }

    /// The player's cards in a wave.
    pub fn attackers(&self, sector: Sector, wave: Wave) -> Trench {
        std::array::from_fn(|slot| self.own.cards[sector.spot(slot)].filter(|_| wave[slot]))
    }
}
