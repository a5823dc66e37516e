//! The pages for what outlasts a turn: long marches, and transfers.

use sandtable_core::{Point, Seat, scene::At};

use super::{Choice, Menu, Page, Panel};
use crate::rules::{order::Order, state::Piece};

const LESSON: &str =
    "A march goes on turn after turn until it arrives, meets the enemy or is given another order.";

impl Panel<'_> {
    /// A cell to which one piece, or else some piece of the command, would have to move.
    fn is_goal(&self, who: Option<&Piece>, at: Point) -> bool {
        let is_meant = |piece: &&Piece| who.is_none_or(|it| it.id == piece.id);
        let mut marchers = self.rules.movers(self.view).filter(is_meant);
        self.land.is_passable(at) && marchers.any(|piece| piece.at != at)
    }

    fn march_page(&self, who: Option<&Piece>, is_anywhere: bool, mut menu: Menu) -> Menu {
        let name = who.map_or("your whole command".to_owned(), |it| self.rules.name(it));
        menu.prompt = format!("Where does {name} march to?");
        menu.piece = who.map(|piece| self.rules.tag(piece));
        // The goal may be anywhere, so the picture is not a close-up.
        menu.focus = Vec::from_iter(self.rules.country.places.iter().map(|it| it.at.into()));
        if menu.focus.is_empty() || is_anywhere {
            let grid = self.rules.country.grid();
            let corners = [
                Point::new(0, 0),
                Point::new(grid.width - 1, grid.height - 1),
            ];
            menu.focus = corners.map(Into::into).into();
        }
        let marchers = self.rules.movers(self.view).filter(|_| who.is_none());
        (menu.focus).extend(marchers.map(|piece| At::from(piece.at)));
        if is_anywhere {
            let name = who.map_or("all".to_owned(), |it| self.rules.tag(it));
            menu.prompt += &format!(" It can be quicker to type /order march {name} and a cell.");
        }
        menu.teaching(LESSON)
    }

    /// FR-39.
    pub(super) fn march(&self, who: Option<&Piece>) -> Menu {
        let mut places = Vec::from_iter(&self.rules.country.places);
        places.retain(|place| self.is_goal(who, place.at));
        let go = |at| Order::March(who.map(|it| it.id), at);
        let choices = places
            .iter()
            .map(|it| Choice::order(format!("To {}", it.name), go(it.at)));
        let mut choices: Vec<Choice> = choices.collect();
        if self
            .rules
            .country
            .grid()
            .points()
            .any(|at| self.is_goal(who, at))
        {
            let far = Page::Far(who.map(|piece| self.rules.tag(piece)));
            choices.push(Choice::page("Another cell…", far));
        }
        if who.is_none() && !self.staff.routes.is_empty() {
            choices.push(Choice::order("All hold instead", Order::Hold(None)));
        }
        self.march_page(who, false, Menu::new("", choices))
    }

    /// The whole board, which is too much to tint or to letter.
    pub(super) fn any_march(&self, who: Option<&Piece>) -> Menu {
        let cells = self.rules.country.grid().points();
        let go = |at: Point| {
            let label = format!("{at}, {}", self.land.terrain(at).name);
            Choice::order(label, Order::March(who.map(|it| it.id), at))
        };
        let mut menu = Menu::points("", cells.filter(|&at| self.is_goal(who, at)), go);
        menu.marks.clear();
        (menu.choices.iter_mut()).for_each(|choice| choice.spot = None);
        self.march_page(who, true, menu)
    }

    /// FR-29.
    pub(super) fn transfer(&self, piece: &Piece) -> Menu {
        let rules = self.rules;
        let give = |to: Seat| {
            let label = format!("To {}", rules.commander(to).name);
            Choice::order(label, Order::Transfer(piece.id, to))
        };
        let mut choices: Vec<Choice> = rules.peers(self.view).into_iter().map(give).collect();
        if self.staff.transfers.contains_key(&piece.id) {
            let keep = Order::Transfer(piece.id, rules.seat_of(piece));
            choices.push(Choice::order("Keep it", keep));
        }
        let prompt = format!("Who commands {} from the next turn?", rules.name(piece));
        Menu::new(prompt, choices).about(rules.tag(piece))
    }
}
