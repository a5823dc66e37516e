//! Carries out moves: commits a unit, rolls its die and takes it where it was sent.

use sandtable_core::{Chance, Dir, PieceId, Point};

use crate::rules::{
    board::{Commitment, Deed, Errand, Pending, Place, Stage},
    event::Event,
    geometry::Stance,
    order::Aim,
    play::Play,
};

impl Play<'_, '_> {
    /// BA-79: pays for a move and rolls its die. A reinforcement first comes on, at the free entry
    /// point that is nearest to `goal`.
    fn commit(&mut self, id: PieceId, errand: Errand, goal: Point) -> Commitment {
        self.open(Stage::Moves);
        match errand {
            // BA-77.
            Errand::Ordered => self.board[id].deeds.add(Deed::Marched),
            // BA-69, BA-70.
            Errand::Own | Errand::Arrival => self.activate(id, Deed::Moved),
        }

        let entry = (errand == Errand::Arrival).then(|| self.position().entry_toward(id, goal));
        if let Some(at) = entry.flatten() {
            self.board[id].stance.at = at;
            self.board[id].place = Place::Table;
            self.step.announce(Event::Arrived(self.board[id]));
        }
        let mut dice = self.step.public().high_for(self.board[id].side);
        Commitment {
            unit: id,
            errand,
            die: self.rules.on.variable_move.then(|| dice.d6()),
        }
    }

    /// BA-79: commits a unit, and leaves the player to choose where it goes.
    pub fn roll(&mut self, id: PieceId, errand: Errand, entry: Option<Point>) {
        let middle = self.rules.field.grid.width / 2;
        let commitment = self.commit(id, errand, entry.unwrap_or(Point::new(middle, middle)));
        self.board.pending = Some(Pending::Move(commitment));
        self.step.announce(Event::Rolled {
            unit: self.board[id],
            die: commitment.die,
        });
    }

    /// BA-112: makes or finishes a unit's move, getting as near to its aim as the die allows.
    pub fn march(&mut self, id: PieceId, errand: Errand, aim: Aim, facing: Option<Dir>) {
        let position = self.position();
        let goal = position.goal_of(id, aim);
        let committed = position.commitment(id);
        let Commitment { die, .. } = committed.unwrap_or_else(|| self.commit(id, errand, goal));
        self.board.pending = None;

        let (mover, from) = (self.position().mover(id, die), self.board[id].stance);
        let charge = match aim {
            Aim::Charge(enemy, end) => end
                .or_else(|| mover.shortest_charge(enemy).ok())
                .map(|end| (enemy, end)),
            _ => None,
        };
        let at = charge.map_or_else(|| mover.approach(goal), |(_, end)| end);

        // BA-27, BA-34, BA-101: only a move that is not a charge may end in a free pivot.
        self.board[id].stance = match (facing, aim) {
            (Some(facing), _) => Stance { at, facing },
            (None, Aim::Near(_) | Aim::Charge(..)) => Stance { at, ..from }.facing_toward(goal),
            (None, _) => Stance {
                at,
                ..from.facing_toward(at)
            },
        };

        let (unit, from, die) = (self.board[id], from.at, die.filter(|_| committed.is_none()));
        let event = match (charge, aim) {
            (Some((enemy, _)), _) => Event::Charged {
                unit,
                from,
                die,
                target: self.board[enemy],
            },
            (None, Aim::Charge(enemy, _)) => {
                self.step.surprise();
                Event::FellShort {
                    unit,
                    from,
                    die,
                    target: self.board[enemy],
                }
            }
            (None, _) => Event::Moved { unit, from, die },
        };
        self.step.announce(event);
        self.check_escape(id);
    }

    /// BA-101: the default for an unfinished action. A committed unit stays where it is, and an
    /// offer of a move or of picks lapses.
    pub fn stay(&mut self) {
        match self.board.pending {
            Some(Pending::Move(Commitment { unit, errand, .. })) => {
                self.march(unit, errand, Aim::Here, None)
            }
            _ => self.board.pending = None,
        }
    }
}
