//! The menus of the secret set-up.

use sandtable_core::{Choice, Menu, Point, prose};

use super::{Panel, any_point, standing_orders_button};
use crate::{
    board::Id,
    order::{Order, Setup},
    scene::extent,
};

/// The most patches of cover that are offered by name.
const PATCHES: usize = 10;

impl Panel<'_> {
    pub(super) fn setup(&self, word: &str, numbers: &[u8]) -> Option<Menu<Order>> {
        let marches = !self.board.march(self.side).is_empty();
        match (word, numbers) {
            ("", _) => Some(self.first_setup(marches)),
            ("adjust", []) => Some(self.adjust(marches)),
            ("adjust", &[id]) if marches => self.rank(self.own(id)?),
            ("adjust", &[id]) => self.hiding_place(self.own(id)?),
            ("hide", &[id, ref column @ ..]) if !marches => {
                let id = self.own(id)?;
                let drafts = (format!("adjust {}", id.0), format!("hide {}", id.0));
                let choice =
                    |point| Choice::order(self.place(point), Order::Setup(Setup::Place(id, point)));
                any_point(
                    &format!("Where does {} hide?", self.name(id)),
                    self.rules.lairs(self.board, id),
                    drafts,
                    column,
                    choice,
                )
            }
            _ => None,
        }
    }

    fn set_up_words(&self) -> String {
        prose::clip(
            &self.rules.set_up_words(&self.board.set_up_of(self.side)),
            400,
        )
    }

    fn first_setup(&self, marches: bool) -> Menu<Order> {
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
        if !marches || self.rules.kinds_of(self.side).count() > 1 {
            choices.insert(1, Choice::draft(change, "adjust"));
        }
        Menu::new(
            format!("{story} {set_up} Tap Ready to keep this, or change it first. {aims}"),
            choices,
        )
    }

    fn adjust(&self, marches: bool) -> Menu<Order> {
        let ids = if marches {
            self.board.march(self.side)
        } else {
            self.board.ids(self.side)
        };
        let choices = ids.into_iter().map(|id| {
            let (name, draft) = (self.name(id), format!("adjust {}", id.0));
            match self.board[id].at() {
                Some(at) => Choice::draft(format!("{name}, {at}"), draft).at(at),
                None => Choice::draft(format!("{}. {name}", self.board[id].rank), draft),
            }
        });
        Menu::new("Which figure do you want to move?", choices.collect())
    }

    fn rank(&self, id: Id) -> Option<Menu<Order>> {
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
        (!choices.is_empty()).then(|| Menu {
            back: "adjust".to_owned(),
            ..Menu::new(prompt, choices)
        })
    }

    /// The point of each patch of cover that is nearest to the middle of the table.
    fn hiding_place(&self, id: Id) -> Option<Menu<Order>> {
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
        let choices = choices.chain([Choice::draft("Another point…", format!("hide {}", id.0))]);
        let prompt = format!(
            "Where does {} hide? It has: {}.",
            self.name(id),
            self.rules.profile(&self.board[id])
        );
        Some(Menu {
            back: "adjust".to_owned(),
            focus: vec![self.board[id].at()?.into()],
            ..Menu::new(prompt, choices.collect())
        })
    }
}
