//! Orders built by taps. Choices carry no letters, which would be mistaken for the sectors', and the
//! picture names every slot.

mod labels;

use sandtable_core::{Action, Side, menu, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank},
        check::Command,
        front::{SLOTS, Sector},
        order::{MOST_DISCARDS, Order, Wave},
        view::View,
    },
    scene::account,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Standing,
    Lift,
    Hate,
    Mortar,
    Barrage,
    Recon,
    /// Which sector a card goes to, or which of all the slots.
    Deploy(Rank),
    Slot(Rank),
    Assault(Sector),
    /// With a bit for the slot of each battalion chosen so far.
    Wave(Sector, u8),
    /// With the cards chosen so far.
    Discard(Vec<Rank>),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

const HATE: &str = "The hate is one free shell of three dice. It destroys a card if the total is no more than its Size, so big battalions and face-up cards are the best targets.";
const MORTAR: &str = "A mortar fires two dice at a card in its own sector, and turns face up. The total must be no more than the card's Size.";
const BARRAGE: &str =
    "A barrage costs an order and the card. Every card in the trench takes a shell of two dice.";
const RECON: &str = "A patrol turns a whole trench face up, which also makes it easier to hit. A flight shows you the enemy's hand. Either costs the card, but no order.";

pub fn open(rules: &Trenches, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let command = Command::new(rules, view).ok()?;
    menu::open(draft, |page| command.page(&page))
}

impl Command<'_> {
    fn page(&self, page: &Page) -> Option<Menu> {
        let held = |card: Rank| self.own.hand.kinds().find(|&held| held == card);
        let real = |sector: Sector| Sector::ALL.get(sector.0).copied();
        Some(match *page {
            Page::First => self.first_menu(),
            Page::Standing => self.standing_menu(),
            Page::Lift => self.list("Which card goes back to your hand?", self.lifts()),
            Page::Hate => self.list(HATE, self.hates()),
            Page::Mortar => self.list(MORTAR, self.mortar_shots()),
            Page::Barrage => self.list(BARRAGE, self.barrages()),
            Page::Recon => self.list(RECON, self.reconnaissance()),
            Page::Deploy(card) => self.deploy_menu(held(card)?),
            Page::Slot(card) => self.slot_menu(held(card)?),
            Page::Assault(sector) => self.assault_menu(real(sector)?),
            Page::Wave(sector, slots) => self.wave_menu(real(sector)?, slots)?,
            Page::Discard(ref cards) => {
                let cards = cards.iter().take(MOST_DISCARDS.into());
                self.discard_menu(cards.map(|&card| held(card)).collect::<Option<_>>()?)?
            }
        })
    }

    fn list(&self, prompt: impl Into<String>, orders: Vec<Order>) -> Menu {
        Menu::new(
            prompt,
            orders.into_iter().map(|order| self.button(order)).collect(),
        )
    }

    /// A button to a menu that has something in it, or that menu's only order.
    fn door(&self, label: &str, page: Page) -> Option<Choice> {
        let mut choices = self.page(&page)?.choices;
        match choices.as_slice() {
            [] => None,
            [
                Choice {
                    action: Action::Order(_),
                    ..
                },
            ] => choices.pop(),
            _ => Some(Choice::page(label, page)),
        }
    }

    fn first_menu(&self) -> Menu {
        if !self.front.due().contains(self.side.seat()) {
            return self.standing_menu();
        }
        let rules = self.rules;
        let mut choices = Vec::new();
        choices.extend(
            self.door("Fire the hate (free)", Page::Hate)
                .map(Choice::main),
        );
        choices.extend(
            self.door("Fire a mortar (free)", Page::Mortar)
                .map(Choice::main),
        );
        choices.extend(self.door("Patrol or fly (free)", Page::Recon));
        choices.extend(self.door("Barrage", Page::Barrage));
        for sector in Sector::ALL {
            choices.extend(self.door(
                &format!("Assault {}", rules.place(sector)),
                Page::Assault(sector),
            ));
        }
        for card in self.own.hand.kinds() {
            choices.extend(self.door(&format!("Deploy {}", rules.title(card)), Page::Deploy(card)));
        }
        choices.extend(self.door("Discard", Page::Discard(Vec::new())));
        choices.extend(self.door("Take a card back", Page::Lift));
        choices.extend(
            self.allows(Order::Listed)
                .then(|| self.button(Order::Listed)),
        );
        choices.extend(self.door("Standing orders", Page::Standing));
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

    fn standing_menu(&self) -> Menu {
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

    fn deploy_menu(&self, card: Rank) -> Menu {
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
            menu.choices.push(Choice::page(label, Page::Slot(card)));
        }
        menu
    }

    fn slot_menu(&self, card: Rank) -> Menu {
        let prompt = if self.front.is_setting_up() {
            "Which empty slot?"
        } else {
            "Which slot? A card that is already there returns to your hand."
        };
        self.list(prompt, self.deployments(card))
    }

    fn assault_prompt(&self, sector: Sector) -> String {
        let enemy = self.side.enemy();
        format!(
            "You must beat the Strength of their trench ({}) plus {} for wire, or lose every attacker. Their mortars fire first, and an Ace may add 5. Gas cancels wire and mortars. The odds count any unseen card as equally likely.",
            self.rules.trench_in_words(self.view, enemy, sector),
            self.rules.wire(self.front, enemy, sector)
        )
    }

    fn assault_menu(&self, sector: Sector) -> Menu {
        let mut menu = self.list(self.assault_prompt(sector), self.assaults(sector));
        let able = self
            .full_wave(sector)
            .into_iter()
            .filter(|&able| able)
            .count();
        if able > 1 && !menu.choices.is_empty() {
            menu.choices
                .push(Choice::page("Choose who goes", Page::Wave(sector, 0)));
        }
        menu
    }

    fn wave_menu(&self, sector: Sector, slots: u8) -> Option<Menu> {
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
            menu.choices.push(Choice::page(
                format!("Add {} from {spot}", self.rules.title(card)),
                Page::Wave(sector, slots | 1 << spot.slot),
            ));
        }
        Some(menu)
    }

    fn discard_menu(&self, chosen: Pile) -> Option<Menu> {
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
                    Choice::page(
                        format!("Add {}", self.rules.title(card)),
                        Page::Discard(more.cards().collect()),
                    )
                });
        }
        Some(menu)
    }
}
