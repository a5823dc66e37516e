//! Orders built by taps. Choices carry no letters, which would be mistaken for the sectors', and the
//! picture names every slot.

use sandtable_core::{Action, Choice, Menu, Side, menu::LABEL_LIMIT, prose};

use crate::{
    account,
    cards::{Pile, Rank},
    front::{SLOTS, Sector, Spot},
    order::{Command, MOST_DISCARDS, Order, Wave},
};

impl Command<'_> {
    /// A draft is a word, and then the numbers of any card, sector or slots chosen so far.
    pub fn menu(&self, draft: &str) -> Option<Menu<Order>> {
        let mut words = draft.split(' ');
        let topic = words.next()?;
        let numbers: Vec<u8> = words
            .take(8)
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?;
        let held = |card: u8| self.own.hand.kinds().find(|held| held.0 == card);
        let sector = |sector: u8| Sector::ALL.get(usize::from(sector)).copied();

        let menu = match (topic, numbers.as_slice()) {
            ("", []) => return Some(self.first_menu()),
            ("standing", []) => self.standing_menu(),
            ("lift", []) => self.list("Which card goes back to your hand?", self.lifts()),
            ("hate", []) => self.list("The hate is one free shell of three dice. It destroys a card if the total is no more than its Size, so big battalions and face-up cards are the best targets.", self.hates()),
            ("mortar", []) => self.list("A mortar fires two dice at a card in its own sector, and turns face up. The total must be no more than the card's Size.", self.mortar_shots()),
            ("barrage", []) => self.list("A barrage costs an order and the card. Every card in the trench takes a shell of two dice.", self.barrages()),
            ("recon", []) => self.list("A patrol turns a whole trench face up, which also makes it easier to hit. A flight shows you the enemy's hand. Either costs the card, but no order.", self.reconnaissance()),
            ("deploy", &[card]) => self.deploy_menu(held(card)?),
            ("slot", &[card]) if self.front.is_setting_up() => self.list("Which empty slot?", self.deployments(held(card)?)),
            ("slot", &[card]) => self.list("Which slot? A card that is already there returns to your hand.", self.deployments(held(card)?)),
            ("assault", &[place]) => self.assault_menu(sector(place)?),
            ("wave", &[place, slots]) => self.wave_menu(sector(place)?, slots)?,
            ("discard", cards) => self.discard_menu(draft, cards.iter().map(|&card| held(card)).collect::<Option<_>>()?)?,
            _ => return None,
        };
        (!menu.choices.is_empty()).then_some(menu)
    }

    fn list(&self, prompt: impl Into<String>, orders: Vec<Order>) -> Menu<Order> {
        Menu::new(
            prompt,
            orders.into_iter().map(|order| self.button(order)).collect(),
        )
    }

    /// A button to a menu that has something in it, or that menu's only order.
    fn door(&self, label: &str, draft: &str) -> Option<Choice<Order>> {
        let mut choices = self.menu(draft)?.choices;
        match choices.as_slice() {
            [
                Choice {
                    action: Action::Order(_),
                    ..
                },
            ] => choices.pop(),
            _ => Some(Choice::draft(prose::clip(label, LABEL_LIMIT), draft)),
        }
    }

    fn first_menu(&self) -> Menu<Order> {
        if !self.front.due().contains(self.side.seat()) {
            return self.standing_menu();
        }
        let rules = self.rules;
        let mut choices = Vec::new();
        choices.extend(self.door("Fire the hate (free)", "hate").map(Choice::main));
        choices.extend(
            self.door("Fire a mortar (free)", "mortar")
                .map(Choice::main),
        );
        choices.extend(self.door("Patrol or fly (free)", "recon"));
        choices.extend(self.door("Barrage", "barrage"));
        for sector in Sector::ALL {
            choices.extend(self.door(
                &format!("Assault {}", rules.place(sector)),
                &format!("assault {}", sector.0),
            ));
        }
        for card in self.own.hand.kinds() {
            choices.extend(self.door(
                &format!("Deploy {}", rules.title(card)),
                &format!("deploy {}", card.0),
            ));
        }
        choices.extend(self.door("Discard", "discard"));
        choices.extend(self.door("Take a card back", "lift"));
        choices.extend(
            self.allows(Order::Listed)
                .then(|| self.button(Order::Listed)),
        );
        choices.extend(self.door("Standing orders", "standing"));
        choices.push(self.button(self.view.finishing_order()).finish());

        let task = if self.front.is_setting_up() {
            let (placed, limit) = (
                self.own.cards.contents().count(),
                rules.army(self.side).set_up_limit,
            );
            format!(
                "Place up to {limit} cards face down in your trenches ({placed} so far), or just tap Ready to have it done for you. The rest stay in your hand."
            )
        } else if self.front.orders == 0 {
            "You have no orders left. Take any free actions, then end your turn to draw.".to_owned()
        } else {
            let orders = prose::count(self.front.orders, "order", "orders");
            format!(
                "You have {orders} left. Deploying, a barrage, an assault and discarding cost one each. Shell first, then assault where your Strength beats theirs plus their wire."
            )
        };
        let goal = if self.side == Side(0) {
            "above"
        } else {
            "below"
        };
        let score = account::signed(rules.score(self.front));
        let prompt = format!(
            "{task} Each assault that you win moves a line. Push one 3 steps, or end day {} with the score {goal} {}; it is now {score}.",
            rules.days,
            account::signed(rules.par)
        );
        Menu::new(prompt, choices)
    }

    fn standing_menu(&self) -> Menu<Order> {
        let switch = |sector: Sector| Order::Standing {
            sector: Some(sector),
            save: !self.own.saving[sector.0],
        };
        let prompt = format!(
            "If an assault would beat you by 5 or less, an Ace from your hand counter-attacks and holds the trench, unless you save Aces there. Your secret standing orders: {}.",
            account::standing(self.own.saving)
        );
        self.list(
            prompt,
            Sector::ALL
                .map(switch)
                .into_iter()
                .filter(|&order| self.allows(order))
                .collect(),
        )
    }

    fn deploy_menu(&self, card: Rank) -> Menu<Order> {
        let setting_up = self.front.is_setting_up();
        let delay = if setting_up {
            ""
        } else {
            " It defends at once, but cannot assault or fire until your next turn."
        };
        let mut menu = self.list(
            format!(
                "Where does {} go? It enters face down.{delay}",
                self.rules.title(card)
            ),
            self.reinforcements(card),
        );
        if self.deployments(card).len() > menu.choices.len() {
            let label = if setting_up {
                "Choose the slot"
            } else {
                "Relieve a card, or choose the slot"
            };
            menu.choices
                .push(Choice::draft(label, format!("slot {}", card.0)));
        }
        menu
    }

    fn assault_prompt(&self, sector: Sector) -> String {
        let enemy = self.side.enemy();
        format!(
            "You must beat the Strength of their trench ({}) plus {} for wire, or lose every attacker. Their mortars fire first, and an Ace may add 5. Gas cancels wire and mortars. The odds count any unseen card as equally likely.",
            self.rules.trench_in_words(self.view, enemy, sector),
            self.rules.wire(self.front, enemy, sector)
        )
    }

    fn assault_menu(&self, sector: Sector) -> Menu<Order> {
        let mut menu = self.list(self.assault_prompt(sector), self.assaults(sector));
        let able = self
            .full_wave(sector)
            .into_iter()
            .filter(|&able| able)
            .count();
        if able > 1 && !menu.choices.is_empty() {
            menu.choices.push(Choice::draft(
                "Choose who goes",
                format!("wave {} 0", sector.0),
            ));
        }
        menu
    }

    /// `slots` has a bit for each battalion chosen so far.
    fn wave_menu(&self, sector: Sector, slots: u8) -> Option<Menu<Order>> {
        let wave: Wave = std::array::from_fn(|slot| slots >> slot & 1 == 1);
        let mut menu = self.list(self.assault_prompt(sector), self.charges(sector, wave));
        if self.assaults(sector).is_empty()
            || slots >> SLOTS > 0
            || slots > 0 && menu.choices.is_empty()
        {
            return None;
        }
        let able = self.full_wave(sector);
        for (spot, card) in self
            .own
            .cards
            .in_sector(sector)
            .filter(|(spot, _)| able[spot.slot] && !wave[spot.slot])
        {
            let draft = format!("wave {} {}", sector.0, slots | 1 << spot.slot);
            menu.choices.push(Choice::draft(
                format!("Add {} from {spot}", self.rules.title(card)),
                draft,
            ));
        }
        menu.back = format!("assault {}", sector.0);
        Some(menu)
    }

    fn discard_menu(&self, draft: &str, chosen: Pile) -> Option<Menu<Order>> {
        let mut menu = Menu::new(
            "Discard up to three cards for one order. You draw again when your turn ends.",
            Vec::new(),
        );
        if !chosen.is_empty() {
            self.check(Order::Discard(chosen)).ok()?;
            menu.choices
                .push(self.button(Order::Discard(chosen)).main());
        }
        for card in self.own.hand.kinds() {
            let more = chosen.plus(Pile::from_iter([card]));
            if !self.allows(Order::Discard(more)) {
                continue;
            }
            menu.choices
                .push(if more.len() == MOST_DISCARDS || more == self.own.hand {
                    self.button(Order::Discard(more))
                } else {
                    Choice::draft(
                        format!("Add {}", self.rules.title(card)),
                        format!("{draft} {}", card.0),
                    )
                });
        }
        menu.back = draft
            .rsplit_once(' ')
            .map_or("", |(before, _)| before)
            .to_owned();
        Some(menu)
    }

    fn button(&self, order: Order) -> Choice<Order> {
        let rules = self.rules;
        let rank = |card| &rules.kind(card).rank;
        let target = |spot: Spot| {
            format!(
                "{spot} ({})",
                rules.post_in_words(self.view, self.side.enemy(), spot)
            )
        };
        let label = match order {
            Order::Deploy(card, spot) => match self.own.cards[spot] {
                Some(old) => format!("{} to {spot}, relieving the {}", rank(card), rank(old)),
                None => format!(
                    "{} to {spot}, {}",
                    rank(card),
                    rules.sectors[spot.sector.0].name
                ),
            },
            Order::Lift(spot) => format!(
                "Take back the {} from {spot}",
                rules.spell(self.own.cards[spot])
            ),
            Order::Listed => "Place my weakest battalions".to_owned(),
            Order::Ready { .. } if self.own.cards.contents().next().is_none() => {
                "Ready: set up for me".to_owned()
            }
            Order::Ready { .. } => "Ready".to_owned(),
            Order::Discard(cards) => format!("Discard {}", rules.spell(cards.cards())),
            Order::Barrage(card, sector) => {
                format!("Barrage {} with the {}", rules.place(sector), rank(card))
            }
            Order::Assault { sector, wave, gas } => {
                let attackers = self.attackers(sector, wave);
                let cards = prose::join(attackers.into_iter().flatten().map(rank), " + ");
                let gas = if gas.is_some() { " and gas" } else { "" };
                format!(
                    "Assault {sector} with {cards}{gas} (Strength {})",
                    rules.total(attackers)
                )
            }
            Order::Hate(spot) => format!("Hate on {}", target(spot)),
            Order::Mortar { from, target: spot } => format!("Mortar {from} on {}", target(spot)),
            Order::Patrol(card, sector) => {
                format!("Patrol {} with the {}", rules.place(sector), rank(card))
            }
            Order::Flight(card) => format!("See their hand with the {}", rank(card)),
            Order::Standing { sector, save } => {
                let place = sector.map_or("every sector".to_owned(), |sector| rules.place(sector));
                format!(
                    "{} in {place}",
                    if save { "Save Aces" } else { "Counter-attack" }
                )
            }
            Order::End => "End turn".to_owned(),
        };
        Choice::order(prose::clip(&label, LABEL_LIMIT), order)
    }
}
