//! The buttons: an army and then what it does, recruits, alliances, and each battle.

mod army;
mod battle;

use sandtable_core::{Side, menu, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Campaign,
    rules::{
        order::Order,
        state::{Faction, Phase},
        view::View,
    },
    scene::Known,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Army(u8),
    Places(u8),
    Cells(u8),
    Pieces(u8),
    /// An army, and a piece's place in it.
    Piece(u8, usize),
    Holdings,
    Troops(usize),
    Alliances,
    Battle(u16),
    /// A battle, and a page of its pieces.
    Forces(u16, usize),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

/// One player's menus.
struct Panel<'a> {
    rules: &'a Campaign,
    view: &'a View,
    side: Side,
    own: &'a Faction,
}

pub fn open(rules: &Campaign, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let (side, own) = view.command().ok()?;
    let panel = Panel {
        rules,
        view,
        side,
        own,
    };
    menu::open(draft, |page| {
        let mut menu = match (view.common.phase, page) {
            (Phase::Over, _) => return None,
            (Phase::Battles, Page::First) => panel.battles(None)?,
            (Phase::Battles, Page::Battle(number)) => panel.battles(Some(number))?,
            (Phase::Battles, Page::Forces(number, page)) => panel.forces(number, page)?,
            (Phase::Battles, _) | (_, Page::Battle(_) | Page::Forces(..)) => return None,
            (_, Page::First) => panel.first(),
            (_, Page::Army(number)) => panel.army(own.army(number)?),
            (_, Page::Places(number)) => panel.places(own.army(number)?),
            (_, Page::Cells(number)) => panel.cells(own.army(number)?),
            (_, Page::Pieces(number)) => panel.pieces(own.army(number)?),
            (_, Page::Piece(number, place)) => panel.piece(own.army(number)?, place)?,
            (_, Page::Holdings) => panel.holdings(),
            (_, Page::Troops(place)) if place < rules.places.len() => panel.troops(place),
            (_, Page::Troops(_)) => return None,
            (_, Page::Alliances) => panel.alliances(),
        };
        // A prompt's list of pieces, troops or battles comes last.
        menu.prompt = prose::clip(&menu.prompt, menu::PROMPT_LIMIT);
        Some(menu)
    })
}

impl Panel<'_> {
    /// A button for an order, if it would be accepted.
    fn offer(&self, label: impl Into<String>, order: Order) -> Option<Choice> {
        let is_accepted = self.rules.plan(self.view, &order).is_ok();
        is_accepted.then(|| Choice::order(label, order))
    }

    fn first(&self) -> Menu {
        let (rules, common) = (self.rules, &self.view.common);
        if common.out.contains(self.side.seat()) {
            return Menu::new(
                "You have neither a place nor an army, and are out.",
                Vec::new(),
            );
        }
        let mut choices = Vec::new();
        for army in &self.own.armies {
            let (tag, known) = (
                rules.tag(self.side, army.number),
                Known::Army(self.side, army),
            );
            let bound =
                (army.route.last()).map_or(String::new(), |&it| format!("→ {}", rules.spot(it)));
            let choice = Choice::page("", Page::Army(army.number));
            choices.push(
                choice
                    .on(&rules.sighting(self.view, tag, known))
                    .detail(bound),
            );
        }
        let leads = [
            ("Recruit…", Page::Holdings, self.holdings()),
            ("Alliances…", Page::Alliances, self.alliances()),
        ];
        let leads = leads
            .into_iter()
            .filter(|(.., menu)| !menu.choices.is_empty());
        choices.extend(leads.map(|(label, page, _)| Choice::page(label, page)));
        choices.extend(self.offer("Ready", Order::Ready).map(Choice::finish));

        let mut prompt = format!(
            "You have {} coin. Each round your places pay {} and score {}.",
            self.own.treasury,
            rules.income(common, self.side),
            rules.worth(common, self.side)
        );
        let suitors = self
            .own
            .suitors
            .iter()
            .filter(|&it| !self.own.offers.contains(it));
        let suitors = prose::list(suitors.map(|seat| rules.name(seat.side())), "and");
        if !suitors.is_empty() {
            prompt += &format!(" An alliance is on offer from {suitors}.");
        }
        prompt += match common.ready.contains(self.side.seat()) {
            true => {
                "\nYour orders are sealed. You can change them until the last faction is ready."
            }
            false => "\nTap each army that is to march, and then Ready.",
        };
        Menu::new(prompt, choices).teaching(
            "All armies march at once, in secret, and stop on meeting an enemy. An army that ends \
             a round in a place takes it, and one that stands still rests.",
        )
    }

    fn holdings(&self) -> Menu {
        let places = self.view.common.holdings(self.side);
        let open = places.filter(|&place| !self.troops(place).choices.is_empty());
        let choices = open.map(|number| {
            let place = &self.rules.places[number];
            Choice::page(&place.name, Page::Troops(number)).at(place.at)
        });
        Menu::new("Where do you recruit?", choices.collect())
    }

    fn troops(&self, place: usize) -> Menu {
        let (rules, mut choices, mut lines) = (self.rules, Vec::new(), Vec::new());
        for (troop, number) in rules.troops.iter().zip(0..) {
            let label = format!("{}, {} coin", troop.name, troop.cost);
            if let Some(choice) = self.offer(label, Order::Recruit(number, place)) {
                choices.push(choice);
                lines.push(format!(
                    "{}: move {}, sight {}.",
                    troop.name, troop.pace, troop.sight
                ));
            }
        }
        let (name, coin) = (&rules.places[place].name, self.own.treasury);
        let prompt = format!(
            "What do you raise at {name}? You have {coin} coin.\n{}",
            lines.join("\n")
        );
        Menu::new(prompt, choices)
            .teaching("A recruit joins your army there, and can march at once.")
    }

    fn alliances(&self) -> Menu {
        let mut choices = Vec::new();
        for other in self.rules.sides() {
            let name = self.rules.name(other);
            let verb = if self.own.suitors.contains(other.seat()) {
                "Accept"
            } else {
                "Offer to"
            };
            choices.extend(self.offer(format!("{verb} {name}"), Order::Ally(other)));
            if !self.own.breaks.contains(other.seat()) {
                choices.extend(self.offer(format!("Break with {name}"), Order::Break(other)));
            }
        }
        let prompt = "Allies pass through each other and share what they see, but only one faction \
                      wins. An alliance begins when the armies next march, and a break counts from \
                      the round after.";
        Menu::new(prompt, choices)
    }
}
