//! The computer player, and guesses and random orders for simulations.

mod strategy;

use sandtable_core::{Chance, Rng};
use sandtable_opponent::{Candidate, Opponent};

use crate::{
    Campaign,
    rules::{
        order::Order,
        state::{Faction, Phase, Stance, State, Wish},
        view::View,
    },
};

impl Opponent for Campaign {
    type Weights = ();

    const TEMPERATURE: Option<f32> = Some(0.4);

    fn rate(&self, view: &View, _: &(), rng: &mut Rng) -> Vec<Candidate<Order>> {
        match view.command() {
            Ok((side, own)) if view.common.phase == Phase::Marches => {
                strategy::Staff::new(self, view, side, own).candidates(rng)
            }
            _ => Candidate::only(self.arrangement(view), "it keeps the campaign moving"),
        }
    }

    fn greedy(&self, view: &View, rng: &mut Rng) -> Order {
        self.best_candidate(view, rng).order
    }
}

impl Campaign {
    /// CA-21: the computer fights its own battles, unless the lobby has it trust a real table.
    fn arrangement(&self, view: &View) -> Order {
        match view.own_battles().first() {
            Some((battle, _)) if self.trusts_results && battle.claim.is_some() => {
                Order::Agree(battle.number)
            }
            Some(&(battle, role))
                if self.trusts_results
                    && battle.parties[role.enemy()].wish == Some(Wish::Table) =>
            {
                let table = Order::Choose(battle.number, Wish::Table);
                self.plan(view, &table)
                    .map_or_else(|_| view.default_order(), |_| table)
            }
            _ => view.default_order(),
        }
    }
}

/// The factions that the viewer does not know have nothing.
pub fn imagine(rules: &Campaign, view: &View) -> State {
    let mut factions = vec![Faction::default(); rules.houses.len()];
    for (side, faction) in &view.factions {
        factions[side.index()] = faction.clone();
    }
    State {
        common: view.common.clone(),
        factions,
        battles: view.battles.clone(),
        meetings: Vec::new(),
        trails: Vec::new(),
        refusals: Vec::new(),
    }
}

pub fn random(rules: &Campaign, view: &View, rng: &mut Rng) -> Order {
    let any = |rng: &mut Rng| {
        let (_, own) = view.command().ok()?;
        let place = rng.below(rules.places.len() as u32) as usize;
        let side = *rng.pick(&Vec::from_iter(rules.sides()))?;
        let (army, other) = (rng.pick(&own.armies)?, rng.pick(&own.armies)?.number);
        let piece = vec![rng.pick(&army.pieces)?.name.clone()];
        let stance = *rng.pick(&[
            Stance::Engage,
            Stance::Engage,
            Stance::Withdraw,
            Stance::Garrison,
        ])?;
        Some(match rng.below(24) {
            0..=3 => view.default_order(),
            4 => Order::Halt(army.number),
            5 | 6 => Order::Stand(army.number, stance),
            7 => Order::Split(piece, (other != army.number).then_some(other)),
            8 => Order::Leave(piece),
            9 => Order::Merge(army.number, other),
            10 => Order::Ally(side),
            11 => Order::Break(side),
            12..=17 => Order::Recruit(rng.below(rules.troops.len() as u32) as u8, place),
            _ => Order::March(army.number, vec![rules.places[place].at]),
        })
    };
    let mut tries = (0..8).filter_map(|_| any(rng));
    (tries.find(|order| rules.plan(view, order).is_ok())).unwrap_or_else(|| view.default_order())
}
