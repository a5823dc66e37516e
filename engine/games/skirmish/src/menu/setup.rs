//! The menus of the secret set-up.

use sandtable_core::{PieceId, Point, prose};

use super::{Choice, Menu, Page, Panel, standing_orders_button};
use crate::{
    rules::order::{Order, Setup},
    scene::extent,
};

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

    fn first_setup(&self, marches: bool) -> Menu {
        let (story, change) = if marches {
            (
                "Your figures enter one by one, in an order that the enemy cannot see.",
                "Change the order…",
            )
        } else {
            (
                "Your figures start hidden in cover, where the enemy cannot see them.",
                "Move a figure…",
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
        Menu::new(
            format!("{story} {set_up} Tap Ready to keep this, or change it first. {aims}"),
            choices,
        )
    }

    fn adjust(&self, marches: bool) -> Menu {
        let mut ids = if marches {
            self.board.march(self.side)
        } else {
            self.board.ids(self.side)
        };
        ids.retain(|&id| marches || self.board[id].is_hidden());
        let choices = ids.into_iter().map(|id| {
            let (name, page) = (self.name(id), Page::Deploy(id));
            match self.board[id].at() {
                Some(at) => Choice::page(format!("{name}, {at}"), page).at(at),
                None => Choice::page(format!("{}. {name}", self.board[id].rank), page),
            }
        });
        Menu::new("Which figure do you want to move?", choices.collect())
    }

    fn rank(&self, id: PieceId) -> Option<Menu> {
        let (march, own) = (self.board.march(self.side), self.board[id].rank);
        let others = (1..).zip(march).filter(|&(rank, _)| rank != own);
        let choices: Vec<_> = others
            .map(|(rank, other)| {
                let side = if rank < own { "before" } else { "after" };
                Choice::order(
                    format!("Place {rank}, {side} {}", self.name(other)),
                    Order::Setup(Setup::Rank(id, rank)),
                )
            })
            .collect();
        let prompt = format!(
            "When does {} enter? Figures of one kind always enter in number order. {}",
            self.name(id),
            self.set_up_words()
        );
        (!choices.is_empty()).then(|| Menu::new(prompt, choices))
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

        let choices = patches.into_iter().take(PATCHES).map(|patch| {
            let label = format!(
                "{} in the {} ({})",
                patch[0],
                field.terrain[patch[0]].name(),
                extent(patch)
            );
            Choice::order(label, Order::Setup(Setup::Place(id, patch[0]))).at(patch[0])
        });
        let choices = choices.chain([Choice::page("Another point…", Page::Hide(id))]);
        let prompt = format!(
            "Where does {} hide? It has: {}.",
            self.name(id),
            self.rules.profile(&self.board[id])
        );
        Some(Menu {
            focus: vec![self.board[id].at()?.into()],
            ..Menu::new(prompt, choices.collect())
        })
    }
}
