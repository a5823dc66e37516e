//! How hidden figures are spotted, and how they give themselves away.

use sandtable_core::{PieceId, Point, Side, favour::Want};

use crate::{
    Skirmish,
    rules::{
        board::{Board, Place},
        event::{Discovery, Event},
        play::Play,
        terrain::{ADJACENT, within},
    },
};

impl Skirmish {
    /// Whether an enemy could step onto a point with no warning: it is beside one, or on their
    /// entry edge. No figure is ever hidden there.
    pub(crate) fn is_underfoot(&self, board: &Board, side: Side, point: Point) -> bool {
        board.targets(side).any(|(_, at)| at.d2(point) <= ADJACENT)
            || self.army(side.enemy()).edge().contains(&point)
    }

    /// SK-81: whether a hidden figure is revealed by stepping to a point.
    pub(crate) fn exposes(&self, board: &Board, side: Side, point: Point) -> bool {
        let in_the_open = !self.field.terrain[point].is_cover();
        let mut enemies = self.zones(board, side.enemy());
        enemies
            .any(|enemy| enemy.holds(point) || in_the_open && self.field.has_sight(enemy.at, point))
            || self.is_underfoot(board, side, point)
    }
}

impl Play<'_, '_> {
    /// A side's hidden figures whose points pass a test.
    pub fn lurkers(&self, side: Side, test: impl Fn(Point) -> bool) -> Vec<PieceId> {
        let found = self
            .board
            .of(side)
            .filter(|(_, figure)| matches!(figure.place, Place::Hidden(at) if test(at)));
        found.map(|(id, _)| id).collect()
    }

    /// Shows a figure to everyone, if it is hidden. It never hides again (SK-77).
    pub fn reveal(&mut self, id: PieceId, how: Discovery) {
        let (who, Place::Hidden(at)) = (self.board[id].who, self.board[id].place) else {
            return;
        };
        self.board[id].place = Place::Standing(at);
        self.step.announce(Event::Revealed { who, at, how });
        if self.board.phasing() == Some(who.side.enemy()) {
            self.discoveries += 1;
            self.step.surprise();
        }
    }

    /// SK-81: a hidden figure is revealed when it attacks, even if a joker follows.
    pub fn break_cover(&mut self, id: PieceId) {
        self.reveal(id, Discovery::Attacking);
    }

    /// SK-77: after a move by the seeking side, a card says how far the mover can spot.
    pub fn spot(&mut self, id: PieceId) {
        let who = self.board[id].who;
        // SK-78: no card is drawn for a Downed mover, or when no enemy is still hidden.
        let Some(from) = self.board[id]
            .standing_at()
            .filter(|_| self.board.has_hidden(who.side.enemy()))
        else {
            return;
        };
        let card = self.draw(who.side, Want::High);
        let is_spotted = |at| {
            !card.is_joker()
                && from.d2(at) <= within(card.value())
                && self.rules.field.has_sight(from, at)
        };
        let spotted = self.lurkers(who.side.enemy(), is_spotted);

        self.step.announce(Event::Looked {
            who,
            card,
            found: !spotted.is_empty(),
        });
        for enemy in spotted {
            self.reveal(enemy, Discovery::Spotted);
        }
    }
}
