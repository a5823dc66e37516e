//! Keeps one player of a team to their own pieces.

use sandtable_core::{Action, Choice, Menu, Questions, Refusal, Sighting, menu::Tone};

/// How many pages deep a button is followed, to see whether it leads to any order.
const DEPTH: u8 = 3;

/// The pieces of a seat that the viewer's team-mates command.
#[derive(Clone, Debug, Default)]
pub struct Others {
    /// Each one's tag, and its player's name.
    pub pieces: Vec<(String, String)>,
    /// Nobody has set them up yet, so an order that sets up the whole side may include them.
    pub are_unarranged: bool,
}

impl Others {
    fn player_of(&self, tag: &str) -> Option<&str> {
        let found = self.pieces.iter().find(|(known, _)| known == tag);
        found.map(|(_, player)| player.as_str())
    }

    fn has(&self, tag: &Option<String>) -> bool {
        tag.as_ref().is_some_and(|it| self.player_of(it).is_some())
    }

    pub(crate) fn disown(&self, mut pieces: Vec<Sighting>) -> Vec<Sighting> {
        for piece in &mut pieces {
            if self.player_of(&piece.tag).is_some() {
                (piece.is_own, piece.can_act) = (false, false);
            }
        }
        pieces
    }

    /// The viewer's own part of an accepted order.
    pub(crate) fn trim<R: Questions>(
        &self,
        rules: &R,
        view: &R::View,
        order: R::Order,
    ) -> Result<R::Order, Refusal> {
        if self.pieces.is_empty() {
            return Ok(order);
        }
        let parts = rules.preview(view, &order).parts;
        let theirs = |order: &R::Order| {
            let mut parts = rules.preview(view, order).parts.into_iter();
            parts.find_map(|part| Some((self.player_of(&part.piece)?, part.piece)))
        };
        let is_shared = parts.iter().any(|it| self.player_of(&it.piece).is_none());
        if self.are_unarranged && is_shared {
            return Ok(order);
        }

        let tags: Vec<&str> = self.pieces.iter().map(|(tag, _)| tag.as_str()).collect();
        let rest = rules.apart_from(view, &order, &tags);
        let rest = rest.filter(|it| rules.check(view, it).is_ok() && theirs(it).is_none());
        match (rest, theirs(&order)) {
            (Some(rest), _) => Ok(rest),
            (None, None) => Ok(order),
            (None, Some((player, tag))) => {
                let piece = rules.pieces(view).into_iter().find(|it| it.tag == tag);
                let name = piece.map_or(tag, |it| it.name);
                Err(Refusal::new(format!(
                    "{player} commands {name}, and can hand it over under Team."
                )))
            }
        }
    }

    /// A draft's menu with the viewer's own choices alone.
    pub(crate) fn menu<R: Questions>(
        &self,
        rules: &R,
        view: &R::View,
        draft: &str,
    ) -> Option<Menu<R::Order>> {
        let mut menu = rules.menu(view, draft)?;
        if self.pieces.is_empty() {
            return Some(menu);
        }
        // A first menu may be all about the one piece that is left to act.
        let is_theirs = self.has(&menu.piece);
        let has_pieces = |menu: &Menu<_>| menu.choices.iter().any(|it| it.piece.is_some());
        let had_pieces = draft.is_empty() && has_pieces(&menu);
        (menu.choices).retain(|choice| {
            !(is_theirs && choice.piece.is_some()) && self.is_open(rules, view, choice, DEPTH)
        });
        if is_theirs || had_pieces && !has_pieces(&menu) {
            menu = Menu::new(
                "None of your pieces has an order to give now.",
                menu.choices,
            );
        }
        Some(menu)
    }

    fn is_open<R: Questions>(
        &self,
        rules: &R,
        view: &R::View,
        choice: &Choice<R::Order>,
        depth: u8,
    ) -> bool {
        match &choice.action {
            _ if choice.tone == Tone::Finish => true,
            // A team-mate's piece may be the object of an order, as in a rally.
            Action::Order(order) => {
                self.trim(rules, view, order.clone()).is_ok()
                    && !(self.has(&choice.piece) && rules.preview(view, order).parts.is_empty())
            }
            Action::Draft(_) if choice.piece.is_some() || depth == 0 => !self.has(&choice.piece),
            Action::Draft(draft) => rules.menu(view, draft).is_some_and(|page| {
                let mut choices = page.choices.iter();
                !self.has(&page.piece) && choices.any(|it| self.is_open(rules, view, it, depth - 1))
            }),
        }
    }
}
