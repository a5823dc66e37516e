//! The menus of the secret set-up.

use sandtable_core::{
    PieceId, Point, prose,
    scene::{Ink, Mark, ReachKind},
};

use super::{Choice, Menu, Page, Panel, standing_orders_button};
use crate::rules::order::{Order, Setup};

/// The most patches of cover that are offered by name.
const PATCHES: usize = 10;

impl Panel<'_> {
    pub(super) fn setup(&self, page: Page) -> Option<Menu> {
        let marches = !self.board.march(self.side).is_empty();
        match page {
            Page::First => Some(self.first_setup(marches)),
            Page::Adjust => Some(self.adjust(marches)),
            Page::Deploy(id) if marches => self.rank(self.own(id)?),
            Page::Deploy(id) => self.hiding_place(self.own(id)?),
            Page::Hide(id) if !marches => Some(Menu::points(
                format!("Where does {} hide?", self.name(self.own(id)?)),
                self.rules.lairs(self.board, id),
                |at| Choice::order(self.place(at), Order::Setup(Setup::Place(id, at))),
            )),
            _ => None,
        }
    }

    fn set_up_words(&self) -> String {
        prose::clip(
            &self.rules.set_up_words(&self.board.set_up_of(self.side)),
            400,
        )
    }

    fn sight_mark(&self, from: Point) -> Mark {
        Mark::Reach {
            cells: self.rules.sight_from(from),
            kind: ReachKind::Sight,
        }
    }

    fn first_setup(&self, marches: bool) -> Menu {
        let (story, change) = if marches {
            (
                "Your figures enter one by one, in an order that the enemy cannot see.",
                "Change the order…",
            )
        } else {
            (
                "Your figures start hidden in cover, where the enemy cannot see them.",
                "Move a figure, or check its view…",
            )
        };
        let (set_up, aims) = (self.set_up_words(), self.rules.war_aims(self.side));
        let mut choices = vec![
            Choice::order("Ready", Order::Ready).finish(),
            Choice::order("Another random set-up", Order::Setup(Setup::Shuffle)),
            Choice::order("The listed set-up (no secret)", Order::Setup(Setup::Listed)),
            standing_orders_button(),
        ];
        let can_change = match marches {
            true => self.rules.kinds_of(self.side).count() > 1,
            false => self.board.has_hidden(self.side),
        };
        if can_change {
            choices.insert(1, Choice::page(change, Page::Adjust));
        }
        let entry = self.rules.army(self.side).entries().first().copied();
        let sight = entry.map_or(String::new(), |at| {
            format!(" The map shows what can be seen from {at}, where they enter.")
        });
        let prompt = format!("{set_up}{sight} Tap Ready to keep this, or change it first.");
        Menu {
            marks: entry.map(|at| self.sight_mark(at)).into_iter().collect(),
            ..Menu::new(prompt, choices).teaching(format!("{story} {aims}"))
        }
    }

    fn adjust(&self, marches: bool) -> Menu {
        let mut ids = if marches {
            self.board.march(self.side)
        } else {
            self.board.ids(self.side)
        };
        ids.retain(|&id| self.board[id].is_hidden() || marches && !self.board[id].is_casualty());
        let choices = ids.into_iter().map(|id| {
            let pick = |words: String| Choice::page(words, Page::Deploy(id)).on(&self.piece(id));
            match self.board[id].at() {
                Some(at) => pick(String::new()).detail(format!("at {at}")),
                None => pick(format!("{}.", self.board[id].rank)),
            }
        });
        Menu::new("Which figure do you want to move?", choices.collect())
    }

    fn rank(&self, id: PieceId) -> Option<Menu> {
        let (march, own) = (self.board.march(self.side), self.board[id].rank);
        let others = (1..)
            .zip(march)
            .filter(|&(rank, other)| rank != own && !self.board[other].is_casualty());
        let choices: Vec<_> = others
            .map(|(rank, other)| {
                let words = if rank < own { "Before" } else { "After" };
                let choice = Choice::order(words, Order::Setup(Setup::Rank(id, rank)));
                choice
                    .on(&self.piece(other))
                    .detail(format!("(place {rank})"))
            })
            .collect();
        let prompt = format!("When does {} enter? It now has place {own}.", self.name(id));
        let lesson = "Figures of one kind always enter in number order.";
        (!choices.is_empty()).then(|| Menu::new(prompt, choices).teaching(lesson))
    }

    /// The point of each patch of cover that is nearest to the middle of the table.
    fn hiding_place(&self, id: PieceId) -> Option<Menu> {
        let field = &self.rules.field;
        let mut lairs = self.rules.lairs(self.board, id);
        lairs.sort_by_key(|lair| (field.patches[*lair], lair.d2(field.centre())));
        let mut patches: Vec<&[Point]> = lairs
            .chunk_by(|a, b| field.patches[*a] == field.patches[*b])
            .collect();
        patches.sort_by_key(|patch| patch[0].d2(field.centre()));

        let view_from = |at| 100 * self.rules.sight_from(at).len() / field.grid().area();
        let choices = patches.into_iter().take(PATCHES).map(|patch| {
            let (at, order) = (patch[0], Order::Setup(Setup::Place(id, patch[0])));
            let choice = Choice::order(self.place(at), order);
            choice.detail(format!("(sees {}%)", view_from(at))).at(at)
        });
        let choices = choices.chain([Choice::page("Another point…", Page::Hide(id))]);

        // It is not about the figure, since a close-up would leave out most of its view.
        let at = self.board[id].at()?;
        let prompt = format!(
            "Where does {} hide? The map shows the {}% of the table that it sees from {at}.",
            self.name(id),
            view_from(at)
        );
        let ring = Mark::Ring {
            at: at.into(),
            radius: 0.9,
            ink: Ink::Choice,
        };
        let lesson =
            "Sight works both ways: a figure can shoot at what it sees, and be spotted from there.";
        Some(Menu {
            marks: vec![self.sight_mark(at), ring],
            ..Menu::new(prompt, choices.collect()).teaching(lesson)
        })
    }
}
