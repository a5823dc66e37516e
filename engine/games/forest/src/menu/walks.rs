//! The buttons that move a party, and choose the cards that pay.

use sandtable_core::{Action, Card, Deck, Dir, prose};

use super::{Choice, Menu, Page, Panel};
use crate::{
    questions::Piece,
    rules::{
        check::Deed,
        duel::{blacks, lowest_first},
        march::Walk,
        order::{Order, Way},
        play::HAND,
        wood::{Edge, Spot, Tile},
    },
    scene::account::card_list,
};

impl Panel<'_> {
    /// A walk to a spot, if there is something there to walk to.
    pub(super) fn sight_at(&self, spot: Spot) -> Option<Choice> {
        let (rules, layout) = (self.rules, &self.view.layout);
        let go = |words: &str| Choice::order(words, Order::Go(Way::To(spot.side), Deck::EMPTY));
        let stray = layout.strays_at(spot).iter().next();
        let stray = stray.map(|ward| go("Reach").on(&self.piece(Piece::Figure(ward))));
        let band = layout.bands.iter().find(|band| band.at == spot);
        let band = || band.map(|band| go("Close on").on(&self.piece(Piece::Band(band))));
        let is_haven = self.view.landmarks[rules.haven].map(Tile::centre) == Some(spot);
        let haven = is_haven.then(|| go(&format!("To {}", rules.the_haven())));
        stray.or_else(band).or(haven)
    }

    fn plan(&self, way: Way, cards: Deck) -> Option<Walk> {
        match self.rules.plan(self.view, Order::Go(way, cards)).ok()?.deed {
            Deed::Walk(walk) => Some(walk),
            _ => None,
        }
    }

    /// A walk's button and its plan, unless the notes say that it is barred.
    fn describe(&self, way: Way) -> Option<(Choice, Walk)> {
        let (walk, tile) = (self.plan(way, Deck::EMPTY)?, self.own.at.tile);
        let go = |words: String| Choice::order(words, Order::Go(way, Deck::EMPTY));
        let choice = match way {
            Way::Across(dir) => {
                let heading = prose::capitalised(dir.name());
                match (self.rules.noted_edge(self.view, tile, dir), walk.crosses) {
                    (Some(Edge::Thicket | Edge::Rim), _) => return None,
                    (Some(Edge::Open(beyond)), Some(_)) => {
                        go(format!("{heading} to tile {beyond}"))
                            .or(format!("{heading} to {beyond}"))
                    }
                    // Nobody can say where it ends.
                    (None, Some(_)) => {
                        return Some((go(format!("{heading}, into the trees")).or(heading), walk));
                    }
                    // From a side, one step toward any other side is the same step.
                    (_, None) if walk.end().side.is_none() => return None,
                    (_, None) => {
                        go(format!("{heading}, as far as the edge")).or(format!("{heading} side"))
                    }
                }
            }
            Way::To(side) if walk.end().side == side => {
                let name = side.map_or("centre".to_owned(), |dir| format!("{} side", dir.name()));
                let plain = go(format!("To the {name}")).or(prose::capitalised(&name));
                self.sight_at(walk.end()).unwrap_or(plain)
            }
            Way::To(_) => return None,
        };
        let end = self.rules.landing(self.view, &walk).unwrap_or(walk.end());
        Some(match self.places.point(end) {
            Some(point) => (choice.to(point), walk),
            None => (choice, walk),
        })
    }

    pub(super) fn walk(&self, way: Way) -> Option<Choice> {
        // A party that can reach only the centre is offered that, once, in place of three edges.
        let opposite = self.own.at.side.map(Dir::opposite);
        let centre = self.own.at.tile.centre();
        if opposite.map(Way::Across) == Some(way)
            && self.sight_at(centre).is_none()
            && self.plan(way, Deck::EMPTY)?.end() == centre
        {
            return self.walk(Way::To(None));
        }
        let (choice, walk) = self.describe(way)?;
        Some(choice.detail(match walk.toll {
            0 => format!("· {}", card_list(walk.cards)),
            _ => format!("· {} cards with toll", walk.cards.len()),
        }))
    }

    pub(super) fn steps(&self) -> Menu {
        let spots = Way::ALL.into_iter().filter(|way| matches!(way, Way::To(_)));
        let mut choices: Vec<_> = spots.filter_map(|way| self.walk(way)).collect();
        if !self.paying_ways().choices.is_empty() {
            choices.push(Choice::page("Choose which cards pay…", Page::Pay));
        }
        self.close_up(
            "Walk to a spot of this tile and stop there. Your lowest cards pay.",
            choices,
        )
    }

    /// The ways that are a single step, with a choice of cards to pay for it.
    pub(super) fn paying_ways(&self) -> Menu {
        let is_single = |way: &Way| match *way {
            Way::To(side) => self.own.at.steps_to(side) == 1,
            Way::Across(dir) => self.own.at.side == Some(dir),
        };
        let choice = |way| {
            let (choice, walk) = self.describe(way)?;
            let is_choice = walk.cards.len() < self.own.secrets.hand.len().min(HAND);
            let action = Action::Draft(Page::Cards(way, Deck::EMPTY));
            is_choice.then_some(Choice { action, ..choice })
        };
        let choices = Way::ALL
            .into_iter()
            .filter(is_single)
            .filter_map(choice)
            .collect();
        self.close_up(
            "Take one step with cards of your choice. Which step?",
            choices,
        )
    }

    /// The next card for a step: black ones until the toll is met, and then any.
    pub(super) fn payment(&self, way: Way, chosen: Deck) -> Option<Menu> {
        if !Way::ALL.contains(&way) || !chosen.minus(self.own.secrets.hand).is_empty() {
            return None;
        }
        let (toll, left) = (
            self.plan(way, Deck::EMPTY)?.toll,
            self.own.secrets.hand.minus(chosen),
        );
        let with = |card: Card| chosen.union([card].into_iter().collect());
        if chosen.len() < toll {
            let choices = lowest_first(blacks(left))
                .into_iter()
                .map(|card| Choice::page(card.to_string(), Page::Cards(way, with(card))));
            return Some(self.close_up(
                format!("Which is black card {} of {toll}? The toll for getting away is one for each enemy here.", chosen.len() + 1),
                choices.collect(),
            ));
        }
        let choices = lowest_first(left)
            .into_iter()
            .filter_map(|card| self.offer(card.to_string(), Order::Go(way, with(card))));
        Some(self.close_up("Which card pays for the step?", choices.collect()))
    }
}
