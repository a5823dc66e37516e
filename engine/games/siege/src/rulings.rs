//! A human umpire's rulings.

use sandtable_core::{Point, Refusal, Ruling, Words, words};

use crate::{
    board::Play,
    event::{Event, Fate},
    unit::{Activity, MAX_NUMBER, MAX_UNITS, Unit, UnitId},
};

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        if self.board.is_over() {
            return Err(Refusal::new("The game is over. Rewind it first."));
        }
        match ruling {
            Ruling::Move { piece, to } => {
                let (unit, to) = (self.on_board(piece)?, self.empty_cell(to)?);
                self.put(unit.id, to);
            }
            Ruling::Add { piece, at } => {
                let at = self.empty_cell(at)?;
                let id = self.bring_on(self.named(piece, self.board.units.iter())?)?;
                self.put(id, at);
            }
            Ruling::Remove { piece } => self.remove(self.on_board(piece)?.id, Fate::Ruling),
            Ruling::Wound { piece, amount } => self.wound(self.on_board(piece)?, *amount),
            Ruling::Hide { .. } | Ruling::Reveal { .. } => {
                return Err(Refusal::under(
                    "SI-74",
                    "No unit is ever hidden in a siege, even in Full Cover.",
                ));
            }
            Ruling::Give { .. } | Ruling::Take { .. } => {
                return Err(Refusal::new(
                    "A siege has no cards. You can move, add, remove, wound or heal a unit.",
                ));
            }
        }
        self.settle();
        self.run_on();
        Ok(())
    }

    fn named<'u>(
        &self,
        text: &str,
        units: impl Iterator<Item = &'u Unit>,
    ) -> Result<Unit, Refusal> {
        words::find(
            text,
            "a unit",
            units.map(|unit| (*unit, self.siege.title(unit))),
        )
    }

    fn on_board(&self, text: &str) -> Result<Unit, Refusal> {
        self.named(text, self.board.living())
    }

    fn empty_cell(&self, text: &str) -> Result<Point, Refusal> {
        let mut words = Words::new(text);
        let at = words.point(self.survey().grid())?;
        words.end()?;
        match self.board.unit_at(at) {
            Some(unit) => Err(Refusal::under(
                "SI-1",
                format!(
                    "{} are in {at}. Choose an empty cell.",
                    self.siege.name(unit)
                ),
            )),
            None => Ok(at),
        }
    }

    /// A unit that the umpire moves takes back whatever it had declared from its old cell.
    fn put(&mut self, id: UnitId, at: Point) {
        let (unit, why) = (self.board[id], "the umpire has moved them");
        for (_, declaration) in self
            .board
            .declared
            .extract_if(.., |(declarer, _)| *declarer == id)
        {
            self.step.announce(Event::Lapsed {
                unit,
                declaration,
                why,
            });
        }
        if self.board[id].turn == Activity::Declared {
            self.board[id].turn = Activity::Moved;
        }
        self.step.announce(Event::Adjusted(Unit {
            at,
            ..self.board[id]
        }));
        self.come_to_rest(id, at);
    }

    /// Restores a lost unit, or raises another like one that is on the board.
    fn bring_on(&mut self, like: Unit) -> Result<UnitId, Refusal> {
        let models = self.siege.troop(&like).models;
        let fresh = |id| Unit::new(id, like.side, like.troop, models, like.at);
        if !like.is_alive() {
            self.board[like.id] = fresh(like.id);
            return Ok(like.id);
        }

        let units = &mut self.board.units;
        let has_room = units.iter().filter(|unit| unit.side == like.side).count() < MAX_UNITS;
        let numbers = (like.id.0..=MAX_NUMBER).chain(1..like.id.0).map(UnitId);
        let mut free = numbers.filter(|&id| units.iter().all(|unit| unit.id != id));
        let Some(id) = free.next().filter(|_| has_room) else {
            return Err(Refusal::new(format!(
                "A side has at most {MAX_UNITS} units. Bring back a lost one instead."
            )));
        };
        units.push(fresh(id));
        units.sort_by_key(|unit| unit.id);
        Ok(id)
    }

    /// Takes models away without a test, or gives them back up to the unit's full strength.
    fn wound(&mut self, unit: Unit, amount: i8) {
        let full = self.siege.troop(&unit).models;
        match (i16::from(unit.models) - i16::from(amount)).clamp(0, full.into()) {
            0 => self.remove(unit.id, Fate::Ruling),
            models => {
                self.board[unit.id].models = models as u8;
                self.step.announce(Event::Adjusted(self.board[unit.id]));
            }
        }
    }
}
