//! The buttons by which an order is built.

mod figure;
mod group;
mod setup;

use sandtable_core::{PieceId, Point, Side, Sighting, menu, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Skirmish, View,
    rules::{
        board::{Board, Place, Stage},
        order::{Order, Pick},
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Standing,
    /// In set-up: which figure to change, and then how.
    Adjust,
    Deploy(PieceId),
    Hide(PieceId),
    Figure(PieceId),
    Attacks(PieceId),
    Move(PieceId),
    Groups,
    Group(Pick),
    Approach(Pick),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

/// One side's menus for one position.
struct Panel<'a> {
    rules: &'a Skirmish,
    view: &'a View,
    board: &'a Board,
    side: Side,
}

pub fn open(rules: &Skirmish, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let (board, side) = (&view.board, view.side()?);
    menu::open(draft, |page| {
        Panel {
            rules,
            view,
            board,
            side,
        }
        .page(page)
    })
}

fn standing_orders_button() -> Choice {
    Choice::page("Standing orders…", Page::Standing)
}

impl Panel<'_> {
    fn page(&self, page: Page) -> Option<Menu> {
        let is_due = self.board.due().contains(self.side.seat());
        match (self.board.stage, page) {
            (Stage::Over(_), Page::First) => Some(Menu::new("The game is over.", Vec::new())),
            (Stage::Over(_), _) => None,
            (_, Page::Standing) => Some(self.standing_orders()),
            (_, Page::First) if !is_due => Some(self.waiting()),
            _ if !is_due => None,
            (Stage::Deploying(_), _) => self.setup(page),
            (_, Page::First) => Some(self.phase()),
            _ => self.deeds(page),
        }
    }

    /// A page whose orders spend AP. SK-83: with hidden figures, the phase waits even at 0 AP.
    fn deeds(&self, page: Page) -> Option<Menu> {
        let menu = match page {
            Page::Figure(id) => self.figure(self.actor(id)?),
            Page::Attacks(id) => self.every_attack(self.actor(id)?),
            Page::Move(id) => self.any_move(self.actor(id)?),
            _ => self.group(page),
        };
        let closing = self.board.has_hidden(self.side).then_some(Order::Pass);
        Some(Menu { closing, ..menu? })
    }

    /// Whether an order of this price would leave nothing to do.
    fn is_last(&self, price: u8) -> bool {
        price == self.board.purse.ap
    }

    fn name(&self, id: PieceId) -> String {
        self.rules.name(self.board[id].who)
    }

    fn piece(&self, id: PieceId) -> Sighting {
        self.rules.sighting(self.view, id)
    }

    /// A page's figure, if it is one of the side's own.
    fn own(&self, id: PieceId) -> Option<PieceId> {
        self.board.ids(self.side).contains(&id).then_some(id)
    }

    fn actor(&self, id: PieceId) -> Option<PieceId> {
        self.own(id).filter(|&id| self.board.may_act(id).is_ok())
    }

    /// A point with its terrain, where that matters: "J17, thick woods".
    fn place(&self, point: Point) -> String {
        match self.rules.field.terrain[point] {
            terrain if terrain.is_cover() || terrain.has_rocks() => {
                format!("{point}, {}", terrain.name())
            }
            _ => point.to_string(),
        }
    }

    /// The figures that have something to do, the active one first.
    fn able(&self) -> Vec<PieceId> {
        let actors = self.board.actors(self.side);
        let mut able: Vec<PieceId> = actors
            .filter(|&id| self.rules.has_options(self.board, id))
            .collect();
        able.sort_by_key(|&id| {
            self.board
                .purse
                .active
                .is_none_or(|active| active.figure != id)
        });
        able
    }

    fn phase(&self) -> Menu {
        let (purse, able) = (self.board.purse, self.able());
        let mut choices = Vec::new();
        for &id in &able {
            let pick = |words| Choice::page(words, Page::Figure(id)).on(&self.piece(id));
            choices.push(match self.board[id].at() {
                None => pick("Bring on").main(),
                Some(_) if purse.activation(id).moves > 0 => pick("Go on with").main(),
                Some(_) => pick(""),
            });
        }
        if self.group(Page::Groups).is_some() {
            choices.push(Choice::page("Several figures…", Page::Groups));
        }
        choices.extend([
            standing_orders_button(),
            Choice::order("End phase", Order::Pass).finish(),
        ]);

        let (ask, lesson) = if able.is_empty() {
            (
                "Nobody else can act.",
                "While you have hidden figures the phase waits for you to end it, so that its length tells the enemy nothing.",
            )
        } else {
            (
                "Pick a figure.",
                "AP are action points. A move costs 1 AP (a second 3, a third 5) and an attack 1. A figure is done once it attacks or another acts. The sides take phases in turn until a joker ends the turn.",
            )
        };
        let aims = self.rules.war_aims(self.side);
        Menu::new(format!("You have {} AP. {ask}", purse.ap), choices)
            .teaching(format!("{lesson} {aims}"))
    }

    fn waiting(&self) -> Menu {
        let prompt = self.rules.war_aims(self.side);
        Menu::new(prompt, vec![standing_orders_button()])
    }

    fn standing_orders(&self) -> Menu {
        let living = || {
            self.board
                .of(self.side)
                .filter(|(_, figure)| figure.place != Place::Casualty)
        };
        let verb = |stands| if stands { "Stand firm:" } else { "Seek cover:" };
        let mut choices = Vec::new();
        for stands in [true, false] {
            if living().any(|(_, figure)| figure.stands != stands) {
                choices.push(Choice::order(
                    format!("{} everyone", verb(stands)),
                    Order::Stand(Pick::All, stands),
                ));
            }
        }
        choices.extend(living().map(|(id, figure)| {
            let order = Order::Stand(Pick::One(id), !figure.stands);
            Choice::order(verb(!figure.stands), order).on(&self.piece(id))
        }));

        let firm = prose::list(
            living()
                .filter(|(_, figure)| figure.stands)
                .map(|(id, _)| self.name(id)),
            "and",
        );
        let now = if firm.is_empty() {
            "Everyone seeks cover now".to_owned()
        } else {
            format!("Standing firm now: {}", prose::clip(&firm, 500))
        };
        Menu::new(format!("What do your figures do after a near miss? {now}."), choices).teaching(
            "A figure in the open that seeks cover flinches up to 2 inches toward it. One that stands firm stays put. The enemy is not told which.",
        )
    }
}
