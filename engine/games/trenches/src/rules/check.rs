//! Which orders a player may give, judged from their view alone.

use sandtable_core::{
    Bar, Refusal, Side,
    refusal::{Ruled, require},
};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank, Role},
        front::{Front, Post, SLOTS, Secrets, Sector, Spot, Stage, Works},
        order::{MOST_DISCARDS, Order, Wave},
        view::View,
    },
};

/// A player's view, with that player's own secrets to hand.
#[derive(Clone, Copy)]
pub struct Command<'a> {
    pub rules: &'a Trenches,
    pub view: &'a View,
    pub front: &'a Front,
    pub side: Side,
    pub own: &'a Secrets,
}

impl<'a> Command<'a> {
    pub fn new(rules: &'a Trenches, view: &'a View) -> Result<Command<'a>, Refusal> {
        let seated = view
            .side
            .and_then(|side| Some((side, view.secrets[side].as_ref()?)));
        let (side, own) = seated.ok_or_else(|| Refusal::new("Only a player can give orders."))?;
        Ok(Command {
            rules,
            view,
            front: &view.front,
            side,
            own,
        })
    }

    pub fn enemy(&self) -> &'a Works<Option<Post>> {
        self.front.posts(self.side.enemy())
    }

    /// The enemy's cards that could be face down: those unseen, less a hand seen by a flight.
    pub fn unseen(&self) -> Pile {
        self.rules
            .unseen(self.front, self.side.enemy())
            .minus(self.own.spied.unwrap_or_default())
    }

    /// Whether a slot holds a card of the player's that is not fresh and passes a test.
    fn stands_to(&self, spot: Spot, test: impl Fn(Role) -> bool) -> bool {
        self.front.posts(self.side)[spot].is_some_and(|post| !post.fresh)
            && self.own.cards[spot].is_some_and(|card| test(self.rules.role(card)))
    }

    /// TR-30: every battalion of a sector that is not fresh.
    pub fn full_wave(&self, sector: Sector) -> Wave {
        std::array::from_fn(|slot| self.stands_to(sector.spot(slot), Role::is_battalion))
    }

    /// TR-25.
    pub fn is_loaded(&self, spot: Spot) -> bool {
        self.stands_to(spot, |role| role == Role::Mortar)
            && self.front.posts(self.side)[spot].is_some_and(|post| !post.fired)
    }

    pub fn allows(&self, order: Order) -> bool {
        self.check(order).is_ok()
    }

    /// TR-19: an order is judged whole, before anything is spent or rolled.
    pub fn check(&self, order: Order) -> Ruled<()> {
        match (self.front.stage, order) {
            (Stage::Over(_), _) => Err(Bar("TR-39", "The game is over.")),
            (_, Order::Standing { .. }) => Ok(()),
            (Stage::SetUp(due), _) => {
                require(
                    due.contains(self.side.seat()),
                    "TR-16",
                    "Your set-up is in. Wait for the enemy's.",
                )?;
                self.check_set_up(order)
            }
            (Stage::Turn(side), _) => {
                require(
                    side == self.side,
                    "TR-41",
                    "It is the enemy's turn. You can only change your standing orders.",
                )?;
                require(
                    self.front.orders > 0 || !order.is_costly(),
                    "TR-17",
                    "You have no orders left. Take a free action, or end your turn.",
                )?;
                self.check_action(order)
            }
        }
    }

    fn check_set_up(&self, order: Order) -> Ruled<()> {
        let placed = self.own.cards.contents().count();
        match order {
            Order::Deploy(card, spot) => {
                self.check_trench_card(card)?;
                require(
                    self.own.cards[spot].is_none(),
                    "TR-16",
                    "That slot is taken. Choose another, or lift its card.",
                )?;
                let limit = self.rules.army(self.side).set_up_limit;
                require(
                    placed < limit.into(),
                    "TR-16",
                    "You have placed all the cards you may. Lift one, or say ready.",
                )
            }
            Order::Lift(spot) => require(
                self.own.cards[spot].is_some(),
                "TR-16",
                "That slot is empty. Name one where you placed a card.",
            ),
            Order::Ready { empty } => require(
                !empty || placed == 0,
                "TR-16",
                "You have placed cards. Lift them first, or just say ready.",
            ),
            Order::Listed | Order::Shuffle => Ok(()),
            _ => Err(Bar(
                "TR-16",
                "The battle has not begun. Deploy your cards, then say ready.",
            )),
        }
    }

    fn check_held(&self, card: Rank) -> Ruled<()> {
        require(
            self.own.hand.holds(card),
            "TR-17",
            "That card is not in your hand. Choose one that is.",
        )
    }

    fn check_trench_card(&self, card: Rank) -> Ruled<()> {
        self.check_held(card)?;
        require(
            self.rules.role(card).digs_in(),
            "TR-20",
            "That card cannot go in a trench. Play it from your hand.",
        )
    }

    fn check_payment(&self, card: Rank, role: Role) -> Ruled<()> {
        self.check_held(card)?;
        require(
            self.rules.role(card).serves_as(role),
            "TR-29",
            "That card cannot be played for this. Leave it out, and the right one is chosen.",
        )
    }

    fn check_action(&self, order: Order) -> Ruled<()> {
        const NO_TARGET: &str = "That enemy slot is empty. Aim at a card.";
        match order {
            Order::Deploy(card, _) => self.check_trench_card(card),
            Order::Discard(cards) => {
                require(
                    (1..=MOST_DISCARDS).contains(&cards.len()),
                    "TR-21",
                    "Discard one, two or three cards.",
                )?;
                require(
                    cards.minus(self.own.hand).is_empty(),
                    "TR-21",
                    "You do not hold all of those. Name cards in your hand.",
                )
            }
            Order::Barrage(card, sector) => {
                self.check_payment(card, Role::Barrage)?;
                require(
                    self.enemy().in_sector(sector).next().is_some(),
                    "TR-26",
                    "That enemy trench is empty. Shell another, or assault it.",
                )
            }
            Order::Assault { sector, wave, gas } => {
                require(
                    !self.front.assaulted[sector.0],
                    "TR-17",
                    "You have assaulted there in this turn. Try another sector.",
                )?;
                let able = self.full_wave(sector);
                let fit = wave.contains(&true) && (0..SLOTS).all(|slot| able[slot] || !wave[slot]);
                require(
                    fit,
                    "TR-30",
                    "An assault needs battalions that are not fresh. Mortars, machine guns and cards deployed in this turn cannot go.",
                )?;
                gas.map_or(Ok(()), |card| self.check_payment(card, Role::Wild))
            }
            Order::Hate(target) => {
                require(
                    !self.front.hate_fired,
                    "TR-17",
                    "You have fired the hate. It comes again in your next turn.",
                )?;
                require(self.enemy()[target].is_some(), "TR-24", NO_TARGET)
            }
            Order::Mortar { from, target } => {
                require(
                    from.sector == target.sector,
                    "TR-25",
                    "A mortar reaches only its own sector. Aim there.",
                )?;
                require(
                    self.is_loaded(from),
                    "TR-25",
                    "You have no mortar there that can fire. Each fires once a turn, and not while fresh.",
                )?;
                require(self.enemy()[target].is_some(), "TR-25", NO_TARGET)
            }
            Order::Patrol(card, sector) => {
                self.check_payment(card, Role::Recon)?;
                let hidden = self
                    .enemy()
                    .in_sector(sector)
                    .any(|(_, post)| post.shown.is_none());
                require(
                    hidden,
                    "TR-27",
                    "That enemy trench has no face-down card. Patrol another.",
                )
            }
            Order::Flight(card) => self.check_payment(card, Role::Recon),
            Order::Standing { .. } | Order::End => Ok(()),
            Order::Lift(_) | Order::Listed | Order::Shuffle | Order::Ready { .. } => Err(Bar(
                "TR-20",
                "Set-up is over. Deploy onto a card to take it back, or say end to finish your turn.",
            )),
        }
    }
}
