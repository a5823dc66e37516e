//! A human umpire's rulings.

use sandtable_core::{
    Point, Refusal,
    ruling::{self, Resolved},
};

use crate::rules::{
    event::{Event, Fate},
    play::Play,
    unit::{Activity, MAX_NUMBER, MAX_UNITS, Unit, UnitId},
};

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: Resolved<UnitId, Point>) -> Result<(), Refusal> {
        match ruling {
            Resolved::Put(id, at) => self.put(id, self.empty(at)?),
            Resolved::Restore(id, at) => {
                let at = self.empty(at)?;
                self.board[id] = self.fresh(id, self.board[id]);
                self.put(id, at);
            }
            Resolved::Add(like, at) => {
                let at = self.empty(at)?;
                let id = self.add(self.board[like])?;
                self.put(id, at);
            }
            Resolved::Remove(id) => self.remove(id, Fate::Ruling),
            Resolved::Wound(id, amount) => self.wound(self.board[id], amount),
            Resolved::Hide(_) | Resolved::Reveal(_) => {
                return Err(Refusal::under(
                    "SI-74",
                    "No unit is ever hidden in a siege, even in Full Cover.",
                ));
            }
            Resolved::Give(..) | Resolved::Take(..) => return Err(ruling::no_cards()),
        }
        self.settle();
        self.run_on();
        Ok(())
    }

    fn empty(&self, at: Point) -> Result<Point, Refusal> {
        let Some(unit) = self.board.unit_at(at) else {
            return Ok(at);
        };
        let name = self.siege.name(unit);
        let reason = format!("{name} are in {at}. Choose an empty cell.");
        Err(Refusal::under("SI-1", reason))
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

    /// A unit like another, at full strength and with no gear.
    fn fresh(&self, id: UnitId, like: Unit) -> Unit {
        let models = self.siege.troop(&like).models;
        Unit::new(id, like.side, like.troop, models, like.at)
    }

    /// Raises another unit like this one, with the next number that neither side has.
    fn add(&mut self, like: Unit) -> Result<UnitId, Refusal> {
        let units = &self.board.units;
        let has_room = units.iter().filter(|unit| unit.side == like.side).count() < MAX_UNITS;
        let numbers = (like.id.0..=MAX_NUMBER).chain(1..like.id.0).map(UnitId);
        let mut free = numbers.filter(|&id| units.iter().all(|unit| unit.id != id));
        let Some(id) = free.next().filter(|_| has_room) else {
            return Err(Refusal::new(format!(
                "A side has at most {MAX_UNITS} units. Bring back a lost one instead."
            )));
        };
        let unit = self.fresh(id, like);
        self.board.units.push(unit);
        self.board.units.sort_by_key(|unit| unit.id);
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
