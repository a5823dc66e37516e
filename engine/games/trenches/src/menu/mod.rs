//! Orders built by taps. Choices carry no letters, which would be mistaken for the sectors', and the
//! picture names every slot.

mod labels;

use std::cmp::Reverse;

use sandtable_core::{
    Action, Side,
    menu::{self, Tone},
    odds, prose,
};
use serde::{Deserialize, Serialize};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank, Role},
        check::Command,
        front::{BREAKTHROUGH, SLOTS, Sector, forward},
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
const ASSAULT: &str = "Their mortars fire first, and an Ace may add 5. Gas costs an Ace, and cancels wire and mortars. The risk is that of losing every attacker, and even a win usually costs your weakest. The odds count any unseen card as equally likely.";
const SET_UP: &str = "Place cards face down in your trenches, or just tap Ready to have it done for you. The rest stay in your hand.";
const TURN: &str = "Deploying, a barrage, an assault and discarding cost one order each. Shell first, then assault where your Strength beats theirs plus their wire. Each assault that you win moves that sector's line one step. The score adds up the lines, each times the × beside its name, and par is the score to beat.";
const STANDING: &str = "If an assault would beat you by 5 or less, an Ace from your hand counter-attacks and holds the trench, unless you save Aces there.";

pub fn open(rules: &Trenches, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let command = Command::new(rules, view).ok()?;
    menu::open(draft, |page| {
        let mut menu = command.page(&page)?;
        if page != Page::First {
            command.rank(&mut menu.choices);
        }
        Some(menu)
    })
}

impl Command<'_> {
    fn page(&self, page: &Page) -> Option<Menu> {
        let held = |card: Rank| self.own.hand.kinds().find(|&held| held == card);
        let real = |sector: Sector| Sector::ALL.get(sector.0).copied();
        Some(match *page {
            Page::First => self.first_menu(),
            Page::Standing => self.standing_menu(),
            Page::Lift => self.list("Which card goes back to your hand?", self.lifts()),
            Page::Hate => self
                .list("Where does the hate fall?", self.hates())
                .teaching(HATE),
            Page::Mortar => self
                .list("Which mortar fires, and at what?", self.mortar_shots())
                .teaching(MORTAR),
            Page::Barrage => self
                .list("Which trench do you shell?", self.barrages())
                .teaching(BARRAGE),
            Page::Recon => self
                .list("What do you want to see?", self.reconnaissance())
                .teaching(RECON),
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

    /// Puts the likeliest attacks first, and last those that cannot succeed.
    fn rank(&self, choices: &mut [Choice]) {
        choices.sort_by_cached_key(|choice| {
            let odds = match choice.action {
                Action::Order(order) => self.odds(order),
                Action::Draft(_) => None,
            };
            let is_hopeless = odds.as_ref().is_some_and(|odds| odds.is_hopeless());
            (is_hopeless, Reverse(odds.map(|odds| odds.success)))
        });
    }

    /// A button to a menu that has something in it, or that menu's only order if it can succeed.
    fn door(&self, label: &str, page: Page) -> Option<Choice> {
        let mut choices = self.page(&page)?.choices;
        match choices.as_slice() {
            [] => None,
            [
                Choice {
                    action: Action::Order(order),
                    ..
                },
            ] if !self.is_hopeless(*order) => choices.pop(),
            _ => Some(Choice::page(label, page)),
        }
    }

    /// The buttons that lead to attacks, each with whether any of its attacks can succeed.
    fn attack_doors(&self) -> Vec<(Choice, bool)> {
        let shells = [
            ("Fire the hate (a free shell)", Page::Hate, self.hates()),
            ("Fire a mortar (free)", Page::Mortar, self.mortar_shots()),
            ("Barrage", Page::Barrage, self.barrages()),
        ];
        let shells = shells.into_iter().filter_map(|(label, page, orders)| {
            let has_hope = orders.iter().any(|&order| !self.is_hopeless(order));
            let is_main = has_hope && page != Page::Barrage;
            let tone = if is_main { Tone::Main } else { Tone::Plain };
            Some((
                Choice {
                    tone,
                    ..self.door(label, page)?
                },
                has_hope,
            ))
        });
        // An assault always has its page, which says what it is up against.
        let assaults = Sector::ALL.into_iter().filter_map(|sector| {
            let strongest = self.charges(sector, self.full_wave(sector)).pop()?;
            let odds = self.odds(strongest)?;
            let hope = match odds.is_hopeless() {
                true => ": cannot win".to_owned(),
                false => format!(": up to {}", odds::percent(&odds.success)),
            };
            let label = format!("Assault {}", self.rules.place(sector));
            let door = Choice::page(label, Page::Assault(sector)).or(format!("Assault {sector}"));
            Some((door.detail(hope), !odds.is_hopeless()))
        });
        shells.chain(assaults).collect()
    }

    fn first_menu(&self) -> Menu {
        if !self.front.due().contains(self.side.seat()) {
            return self.standing_menu();
        }
        let (hopeful, hopeless): (Vec<_>, Vec<_>) =
            (self.attack_doors().into_iter()).partition(|&(_, has_hope)| has_hope);
        let mut choices: Vec<Choice> = hopeful.into_iter().map(|(door, _)| door).collect();
        choices.extend(self.door("Patrol or fly (free)", Page::Recon));
        for card in self.own.hand.kinds() {
            let label = format!("Deploy {}", self.rules.title(card));
            choices.extend(self.door(&label, Page::Deploy(card)));
        }
        choices.extend(self.door("Discard", Page::Discard(Vec::new())));
        choices.extend(self.door("Take a card back", Page::Lift));
        choices.extend(
            self.allows(Order::Listed)
                .then(|| self.button(Order::Listed)),
        );
        choices.extend(self.door("Standing orders", Page::Standing));
        choices.extend(hopeless.into_iter().map(|(door, _)| door));
        choices.push(self.button(self.view.finishing_order()).finish());

        let lesson = match self.front.orders {
            _ if self.front.is_setting_up() => SET_UP,
            0 => "",
            _ => TURN,
        };
        // The goal is given on the first day, and again while there is just time to reach it.
        let day = self.front.day;
        let goal = (day <= 1 || day + 2 > self.rules.days).then(|| self.goal());
        Menu::new(
            prose::join([self.task()].into_iter().chain(goal), " "),
            choices,
        )
        .teaching(lesson)
    }

    fn task(&self) -> String {
        if self.front.is_setting_up() {
            let placed = self.own.cards.contents().count();
            let limit = self.rules.army(self.side).set_up_limit;
            return format!("You have placed {placed} of up to {limit} cards.");
        }
        let task = match self.front.orders {
            0 => return "You have no orders left, but free actions need none.".to_owned(),
            orders => format!("You have {} left.", prose::count(orders, "order", "orders")),
        };
        let posts = self.front.posts(self.side).filled();
        let fresh = posts.filter(|(_, post)| post.fresh).map(|(spot, _)| spot);
        match prose::list(fresh, "and").as_str() {
            "" => task,
            fresh => format!("{task} {fresh} cannot attack until your next turn."),
        }
    }

    /// TR-38 and TR-39.
    fn goal(&self) -> String {
        let (rules, is_first) = (self.rules, self.side == Side(0));
        format!(
            "To win, push a line to {}, or end day {} with the score {} {}.",
            account::signed(BREAKTHROUGH * forward(self.side)),
            rules.days,
            if is_first { "above" } else { "below" },
            account::signed(rules.par)
        )
    }

    fn standing_menu(&self) -> Menu {
        let switch = |sector: Sector| Order::Standing {
            sector: Some(sector),
            save: !self.own.saving[sector.0],
        };
        let prompt = format!(
            "Your secret standing orders: {}.",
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
        .teaching(STANDING)
    }

    fn deploy_menu(&self, card: Rank) -> Menu {
        let setting_up = self.front.is_setting_up();
        let lesson = match setting_up {
            true => "",
            false => {
                "A card enters face down. It defends at once, but cannot assault or fire until your next turn."
            }
        };
        let prompt = format!("Where does {} go?", self.rules.title(card));
        let mut menu = self
            .list(prompt, self.reinforcements(card))
            .teaching(lesson);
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

    /// Some assaults, with what is known of the defence that they must beat.
    fn assault_list(&self, sector: Sector, orders: Vec<Order>) -> Menu {
        let (rules, posts) = (self.rules, self.enemy().in_sector(sector));
        let shown = posts.clone().filter_map(|(_, post)| post.shown);
        let hidden = posts.filter(|(_, post)| post.shown.is_none()).count();
        let (strength, wire) = (
            rules.strength(shown.clone()),
            rules.wire(self.front, self.side.enemy(), sector),
        );
        let mortars = shown
            .filter(|&card| rules.role(card) == Role::Mortar)
            .count();
        let parts = [
            (strength > 0).then(|| format!("Strength {strength} face up")),
            (hidden > 0).then(|| prose::count(hidden, "card face down", "cards face down")),
            (mortars > 0).then(|| prose::count(mortars, "mortar", "mortars")),
            Some(format!("{wire} for wire")),
        ];
        let defence = prose::list(parts.into_iter().flatten(), "and");
        let prompt = format!("To take {} you must beat {defence}.", rules.place(sector));
        self.list(prompt, orders).teaching(ASSAULT)
    }

    fn assault_menu(&self, sector: Sector) -> Menu {
        let mut menu = self.assault_list(sector, self.assaults(sector));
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
        let mut menu = self.assault_list(sector, self.charges(sector, wave));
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
        let mut menu = Menu::new("Which cards do you discard?", Vec::new())
            .teaching("One order discards up to three cards. You draw again when your turn ends.");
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
