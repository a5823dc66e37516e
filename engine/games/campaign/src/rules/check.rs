//! Whether an order can be given.

use sandtable_core::{Point, Refusal, Side, fixture::Venue};

use crate::{
    Campaign,
    rules::{
        MAX_ARMIES, MAX_PIECES,
        order::Order,
        state::{Army, Battle, Faction, Phase, Stance, Tally, Wish},
        view::View,
    },
};

/// How often a faction may ask for a real table or type in a result, in one battle.
const MAX_REQUESTS: u8 = 4;
const SPENT: &str =
    "You have asked for a real table, or typed in a result, as often as one battle allows.";
/// The most cells in a march.
pub const MAX_ROUTE: usize = 400;

pub struct Plan {
    pub side: Side,
    pub order: Order,
    /// Each cell that a march is to enter.
    pub route: Vec<Point>,
}

fn require(condition: bool, clause: &'static str, why: impl Into<String>) -> Result<(), Refusal> {
    match condition {
        true => Ok(()),
        false => Err(Refusal::under(clause, why)),
    }
}

fn army(faction: &Faction, number: u8) -> Result<&Army, Refusal> {
    (faction.army(number)).ok_or_else(|| Refusal::new("That army is no longer on the map."))
}

/// The one army that some pieces are in.
fn army_of<'f>(faction: &'f Faction, pieces: &[String]) -> Result<&'f Army, Refusal> {
    let army = pieces.first().and_then(|first| faction.army_of(first));
    let army = army.ok_or_else(|| Refusal::new("That piece is in none of your armies."))?;
    let named = army.pieces.iter().filter(|it| pieces.contains(&it.name));
    let why = "Name pieces of one army, each once.";
    require(named.count() == pieces.len(), "CA-5", why).map(|()| army)
}

fn require_room(faction: &Faction) -> Result<(), Refusal> {
    let why = format!("You have {MAX_ARMIES} armies, which is the most. Merge two first.");
    require(faction.armies.len() < MAX_ARMIES, "CA-3", why)
}

fn require_together(one: &Army, other: &Army) -> Result<(), Refusal> {
    require(
        one.number != other.number,
        "CA-5",
        "Name another army to join.",
    )?;
    let why = format!(
        "{} is at {}, and {} at {}. March them to one cell first.",
        one.name, one.at, other.name, other.at
    );
    require(one.at == other.at, "CA-5", why)
}

impl Campaign {
    pub(crate) fn plan(&self, view: &View, order: &Order) -> Result<Plan, Refusal> {
        let (side, faction) = view.command()?;
        let (common, mut route) = (&view.common, Vec::new());
        require(
            common.phase != Phase::Over,
            "CA-29",
            "The campaign is over.",
        )?;
        let why = "You have neither a place nor an army, and are out of the campaign.";
        require(!common.out.contains(side.seat()), "CA-28", why)?;

        if let Some(number) = order.battle() {
            let mut own = view.own_battles().into_iter();
            let found = own.find(|(battle, _)| battle.number == number);
            let why = || Refusal::new(format!("Battle {number} is not an open battle of yours."));
            let (battle, role) = found.ok_or_else(why)?;
            self.check_battle(battle, role, order)?;
        } else {
            let why =
                "This round's battles come first. Armies take orders again once all are over.";
            require(common.phase == Phase::Marches, "CA-7", why)?;
            match order {
                Order::March(number, stops) => {
                    route = self.route(army(faction, *number)?, stops)?
                }
                _ => self.check_sealed(view, side, faction, order)?,
            }
        }
        let order = order.clone();
        Ok(Plan { side, order, route })
    }

    /// CA-9: the cheapest route by way of each stop, however many rounds it takes.
    pub(crate) fn route(&self, army: &Army, stops: &[Point]) -> Result<Vec<Point>, Refusal> {
        let mut route = Vec::new();
        for &stop in stops {
            let from = *route.last().unwrap_or(&army.at);
            let leg = self.theatre.ways(from, self.pace(army)).path(stop);
            let why = || format!("There is no way from {from} to {stop}. Name another cell.");
            route.extend(leg.ok_or_else(|| Refusal::under("CA-9", why()))?);
        }
        let name = &army.name;
        let why = format!("{name} is there already. To keep it there, type: halt {name}");
        require(!route.is_empty(), "CA-9", why)?;
        let why = format!("A march is at most {MAX_ROUTE} cells long. Name fewer stops.");
        require(route.len() <= MAX_ROUTE, "CA-9", why).map(|()| route)
    }

    fn require_own_place(&self, view: &View, side: Side, army: &Army) -> Result<(), Refusal> {
        let owner = self.place_at(army.at).and_then(|it| view.common.owners[it]);
        let why = format!(
            "A garrison holds a place of yours, and {} is in none.",
            army.name
        );
        require(owner == Some(side), "CA-5", why)
    }

    fn check_sealed(
        &self,
        view: &View,
        side: Side,
        faction: &Faction,
        order: &Order,
    ) -> Result<(), Refusal> {
        let common = &view.common;
        match *order {
            Order::Stand(number, Stance::Garrison) => {
                self.require_own_place(view, side, army(faction, number)?)
            }
            Order::Halt(number) | Order::Stand(number, _) => army(faction, number).map(drop),
            Order::Split(ref pieces, Some(other)) => {
                require_together(army_of(faction, pieces)?, army(faction, other)?)
            }
            Order::Split(ref pieces, None) => {
                let from = army_of(faction, pieces)?;
                let why = format!("That is all of {}. Leave a piece in it.", from.name);
                require(pieces.len() < from.pieces.len(), "CA-5", why)?;
                require_room(faction)
            }
            Order::Leave(ref pieces) => {
                let from = army_of(faction, pieces)?;
                self.require_own_place(view, side, from)?;
                let why = format!("{} is the garrison already.", from.name);
                require(from.stance != Stance::Garrison, "CA-5", why)?;
                let is_whole = pieces.len() == from.pieces.len();
                match is_whole || faction.garrison(from.at).is_some() {
                    true => Ok(()),
                    false => require_room(faction),
                }
            }
            Order::Merge(one, other) => {
                require_together(army(faction, one)?, army(faction, other)?)
            }
            Order::Recruit(troop, place) => self.check_recruit(view, troop, place),
            Order::Ally(other) => {
                let name = self.name(other);
                let why = "An alliance needs a third faction to be against.";
                require(self.houses.len() > 2, "CA-13", why)?;
                let is_foe = common.are_foes(side, other) && !common.out.contains(other.seat());
                require(is_foe, "CA-13", "Name a faction that you are at war with.")?;
                let why = format!("Your offer to {name} stands already.");
                require(!faction.offers.contains(other.seat()), "CA-13", why)
            }
            Order::Break(other) => {
                let bound = common.allies[side.index()].union(faction.offers);
                let why = format!("You have no alliance or offer to {}.", self.name(other));
                require(bound.contains(other.seat()), "CA-13", why)
            }
            Order::Ready => {
                let why = "You are ready already, and wait for the others.";
                require(!common.ready.contains(side.seat()), "CA-7", why)
            }
            _ => Ok(()),
        }
    }

    /// CA-6.
    fn check_recruit(&self, view: &View, troop: u8, number: usize) -> Result<(), Refusal> {
        let (side, faction) = view.command()?;
        let (kind, place) = (&self.troops[usize::from(troop)], &self.places[number]);
        let why = format!("{} cannot recruit {}.", self.name(side), kind.name);
        require(
            self.houses[side.index()].recruits.contains(&troop),
            "CA-6",
            why,
        )?;
        let why = format!("{} is not yours. Recruit in a place that is.", place.name);
        require(view.common.owners[number] == Some(side), "CA-6", why)?;
        let (cost, coin) = (kind.cost, faction.treasury);
        let why = format!(
            "Recruiting {} takes {cost} coin, and you have {coin}.",
            kind.name
        );
        require(u16::from(cost) <= coin, "CA-6", why)?;
        let why = format!("You have {MAX_PIECES} pieces, which is the most.");
        require(faction.pieces().count() < MAX_PIECES, "CA-3", why)?;
        match faction.armies.iter().any(|army| army.at == place.at) {
            true => Ok(()),
            false => require_room(faction),
        }
    }

    /// CA-20, CA-21.
    fn check_battle(&self, battle: &Battle, role: Side, order: &Order) -> Result<(), Refusal> {
        let (own, other) = (&battle.parties[role], &battle.parties[role.enemy()]);
        let enemy = self.name(other.side);
        let why = match battle.venue {
            Some(Venue::Game(_)) => "That battle is being played, and its own game decides it.",
            _ => "The computer is fighting that battle.",
        };
        require(battle.takes_results(), "CA-20", why)?;
        let may_ask = own.requests < MAX_REQUESTS;
        let is_asked = battle.claim.as_ref().is_some_and(|it| it.0 == other.side);
        match order {
            Order::Choose(_, wish) => {
                let why = format!("First agree to the result from {enemy}, or dispute it.");
                require(!is_asked, "CA-21", why)?;
                require(*wish != Wish::Table || may_ask, "CA-21", SPENT)?;
                require(
                    own.wish != Some(*wish),
                    "CA-20",
                    "You have chosen that already.",
                )
            }
            Order::Claim(_, tally) => {
                require(may_ask, "CA-21", SPENT)?;
                self.check_tally(battle, tally)
            }
            _ => {
                let why = format!("There is no result from {enemy} to answer.");
                require(is_asked, "CA-21", why)
            }
        }
    }

    pub(crate) fn check_tally(&self, battle: &Battle, tally: &Tally) -> Result<(), Refusal> {
        let is_there = |winner| battle.role_of(winner).is_some();
        let why = "The winner is one of the two who fought, or draw.";
        require(tally.winner.is_none_or(is_there), "CA-21", why)?;
        for (place, harm) in tally.harms.iter().enumerate() {
            let party = battle.role_of(harm.side).map(|role| &battle.parties[role]);
            let mut fielded = party.iter().flat_map(|party| &party.fielded);
            let why = || Refusal::under("CA-21", format!("{} did not fight there.", harm.piece));
            let left = fielded
                .find(|it| it.piece.name == harm.piece)
                .ok_or_else(why)?
                .left;
            let mut earlier = tally.harms[..place].iter();
            let is_twice = earlier.any(|it| (it.side, &it.piece) == (harm.side, &harm.piece));
            require(
                !is_twice,
                "CA-21",
                format!("{} is named twice.", harm.piece),
            )?;
            let why = format!(
                "{} began with a strength of {left}. Give a smaller loss, or no number if it fell.",
                harm.piece
            );
            require(
                harm.amount.is_none_or(|it| (1..left).contains(&it)),
                "CA-21",
                why,
            )?;
        }
        Ok(())
    }
}
