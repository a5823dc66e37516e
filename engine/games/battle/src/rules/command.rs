//! A General's commands: rallies, and orders that give extra moves.

use sandtable_core::PieceId;

use crate::rules::{
    board::{Deed, Pending, Stage},
    combat::d3,
    event::Event,
    hitch::{Hitch, Ruled, require},
    play::Play,
    position::Position,
};

impl Position<'_> {
    /// BA-71, BA-72: one command in step 3, whether or not the General moves.
    fn can_command(self, general: PieceId) -> Ruled {
        if let Some(pending) = self.board.pending {
            return Err(Hitch::Busy(pending));
        }
        self.is_open(Stage::Moves)?;
        self.is_free(general)?;
        require(!self.has(general, Deed::Commanded), Hitch::HasCommanded)?;
        self.can_activate(general)
    }

    /// BA-61, BA-73, BA-74: the target may be engaged, or the General itself.
    pub fn can_rally(self, general: PieceId, target: PieceId) -> Ruled {
        require(
            self.rules.on.general_rally && self.entry(general).general,
            Hitch::NoRally,
        )?;
        self.can_command(general)?;
        require(self.is_on_table(target), Hitch::Absent(target))?;
        require(self.board[target].damage > 0, Hitch::Unhurt(target))?;
        require(self.in_range(general, target), Hitch::OutOfRange(target))
    }

    /// BA-75.
    pub fn can_order(self, general: PieceId) -> Ruled {
        require(
            self.rules.on.general_orders && self.entry(general).general,
            Hitch::NoOrders,
        )?;
        self.can_command(general)?;
        require(
            self.pickable(general).next().is_some(),
            Hitch::NobodyToOrder,
        )
    }

    /// BA-75, BA-76.
    pub fn can_pick(self, general: PieceId, unit: PieceId) -> Ruled {
        require(self.is_on_table(unit), Hitch::Absent(unit))?;
        let is_fresh = unit != general && !self.has(unit, Deed::Picked);
        require(is_fresh && !self.is_engaged(unit), Hitch::Unpickable(unit))?;
        require(self.in_range(general, unit), Hitch::OutOfRange(unit))
    }

    pub fn pickable(self, general: PieceId) -> impl Iterator<Item = PieceId> {
        self.friends(general)
            .filter(move |&unit| self.can_pick(general, unit).is_ok())
    }
}

impl Play<'_, '_> {
    pub fn rally(&mut self, general: PieceId, target: PieceId) {
        self.open(Stage::Moves);
        self.activate(general, Deed::Commanded);

        let rolled = d3(&mut self.step.public().high_for(self.board[general].side));
        self.board[target].damage = self.board[target].damage.saturating_sub(rolled);
        self.step.announce(Event::Rallied {
            general: self.board[general],
            target: self.board[target],
            rolled,
        });
    }

    pub fn give_order(&mut self, general: PieceId) {
        self.open(Stage::Moves);
        self.activate(general, Deed::Commanded);

        let most = d3(&mut self.step.public().high_for(self.board[general].side));
        self.board.pending = Some(Pending::Picks { general, most });
        self.step.announce(Event::Ordered {
            general: self.board[general],
            most,
        });
    }

    pub fn pick(&mut self, units: Vec<PieceId>) {
        for &unit in &units {
            self.board[unit].deeds.add(Deed::Picked);
        }
        self.board.ordered = units;
        self.board.pending = None;
    }

    /// BA-76: tests the ordered units one at a time, until one passes and must be moved. A failure
    /// never causes a rout.
    pub fn test_ordered(&mut self) {
        while self.board.pending.is_none() && !self.board.ordered.is_empty() {
            let id = self.board.ordered.remove(0);
            let test = self.test_morale(id);
            self.step.announce(Event::OrderTested {
                unit: self.board[id],
                test,
            });
            if test.passes() {
                self.board.pending = Some(Pending::Offer(id));
            } else {
                self.step.surprise();
            }
        }
    }
}
