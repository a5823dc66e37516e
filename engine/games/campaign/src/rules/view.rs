//! What each viewer knows.

use sandtable_core::{Refusal, Side, Viewer, fixture::Venue};

use crate::rules::{
    order::Order,
    state::{Battle, Common, Faction, Party, State, Tally, Wish},
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub common: Common,
    /// Those whose secrets the viewer knows.
    pub factions: Vec<(Side, Faction)>,
    pub battles: Vec<Battle>,
}

/// CA-19: a battle's forces are public, but not the armies that they are from, nor a waiting result.
pub fn battle_known_to(battle: &Battle, viewer: Viewer) -> Battle {
    let is_there = battle.parties.iter().any(|it| viewer.knows(it.side.seat()));
    let party = |party: &Party| {
        let is_own = viewer.knows(party.side.seat());
        Party {
            side: party.side,
            armies: party.armies.iter().copied().filter(|_| is_own).collect(),
            fielded: party.fielded.clone(),
            wish: party.wish,
            requests: if is_there { party.requests } else { 0 },
        }
    };
    let claim = |(by, tally): &(Side, Tally)| match is_there {
        true => (*by, tally.clone()),
        false => (*by, Tally::default()),
    };
    Battle {
        number: battle.number,
        at: battle.at,
        field: battle.field,
        parties: sandtable_core::BySide::from_fn(|role| party(&battle.parties[role])),
        venue: battle.venue,
        claim: battle.claim.as_ref().map(claim),
    }
}

impl View {
    /// CA-12: a faction knows its own armies, coin and sightings, and spectators know none.
    pub fn new(state: &State, viewer: Viewer) -> View {
        let factions = (0..).map(Side).zip(&state.factions);
        let known = factions.filter(|(side, _)| viewer.knows(side.seat()));
        View {
            viewer,
            common: state.common.clone(),
            factions: known.map(|(side, it)| (side, it.clone())).collect(),
            battles: (state.battles.iter())
                .map(|battle| battle_known_to(battle, viewer))
                .collect(),
        }
    }

    /// The faction that the viewer gives orders for.
    pub fn command(&self) -> Result<(Side, &Faction), Refusal> {
        let side = self.viewer.seat().map(|seat| seat.side());
        let own = self.factions.iter().find(|(it, _)| Some(*it) == side);
        own.map(|(side, faction)| (*side, faction))
            .ok_or_else(|| Refusal::new("Only a faction's players give orders."))
    }

    /// The viewer's open battles, each with their role in it, those that wait for them first.
    pub fn own_battles(&self) -> Vec<(&Battle, Side)> {
        let Some(seat) = self.viewer.seat() else {
            return Vec::new();
        };
        let battles = self.battles.iter();
        let mut own: Vec<_> =
            (battles.filter_map(|it| Some((it, it.role_of(seat.side())?)))).collect();
        own.sort_by_key(|(battle, _)| !battle.awaited().contains(seat));
        own
    }

    /// CA-8, CA-22: what has been ordered stands, and a battle is left to the computer.
    pub fn default_order(&self) -> Order {
        match self.own_battles().first() {
            None => Order::Ready,
            Some((battle, _)) if battle.claim.is_none() => {
                Order::Choose(battle.number, Wish::Computer)
            }
            Some((battle, _)) if battle.venue == Some(Venue::Table) => Order::Agree(battle.number),
            Some((battle, _)) => Order::Dispute(battle.number),
        }
    }
}
