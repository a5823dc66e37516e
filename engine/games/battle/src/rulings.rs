//! A human umpire's changes to the table.

use sandtable_core::{Refusal, Ruling, Words, words};

use crate::{
    board::{Id, Label, Pending, Place, Stage},
    event::Event,
    geometry::overlaps,
    hitch::{Hitch, require},
    roster::MAX_UNITS,
    turn::Play,
};

/// How many units an umpire may bring a side up to.
const MOST_UNITS: usize = MAX_UNITS as usize + 4;

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        if self.board.ending.is_some() {
            return Err(Refusal::under("BA-26", "The battle is over."));
        }
        if self.board.stage == Stage::Deployment {
            return Err(Refusal::under(
                "BA-99",
                "The armies are still deploying. Rule once they are on the table.",
            ));
        }

        let id = match ruling {
            Ruling::Move { piece, to } => {
                let id = self.living(piece)?;
                self.set_down(id, to)?
            }
            Ruling::Add { piece, at } => {
                let id = self.recruit(piece)?;
                self.set_down(id, at)?
            }
            Ruling::Remove { piece } => {
                let id = self.living(piece)?;
                self.lose(id);
                id
            }
            Ruling::Wound { piece, amount } => {
                let id = self.living(piece)?;
                self.board[id].damage = self.board[id].damage.saturating_add_signed(*amount);
                if self.position().strength_left(id) == 0 {
                    self.lose(id);
                }
                id
            }
            Ruling::Hide { .. } | Ruling::Reveal { .. } => {
                return Err(Refusal::under(
                    "BA-98",
                    "Nothing is hidden once a battle has begun. Move, add, remove or wound a unit.",
                ));
            }
            Ruling::Give { .. } | Ruling::Take { .. } => {
                return Err(Refusal::new(
                    "This game has no cards. Move, add, remove or wound a unit.",
                ));
            }
        };
        self.step.announce(Event::Overruled(self.board[id]));
        self.drop_stale_actions();
        self.run_on();
        Ok(())
    }

    fn named(&self, text: &str) -> Result<Id, Refusal> {
        let titles = self.board.ids().flat_map(|id| {
            let label = self.board[id].label;
            [(id, self.rules.title(label)), (id, self.rules.name(label))]
        });
        words::find(text, "a unit", titles)
    }

    fn living(&self, text: &str) -> Result<Id, Refusal> {
        let id = self.named(text)?;
        if self.board[id].place == Place::Lost {
            let name = self.rules.title(self.board[id].label);
            return Err(Refusal::new(format!(
                "{name} has been eliminated. Add it to bring it back."
            )));
        }
        Ok(id)
    }

    /// A lost unit made fresh, or else a new one like a line of the roster.
    fn recruit(&mut self, text: &str) -> Result<Id, Refusal> {
        if let Ok(id) = self.named(text)
            && self.board[id].place == Place::Lost
        {
            self.board[id] = self.rules.raise(self.board[id].label);
            return Ok(id);
        }

        let line = self.rules.line_named(text)?;
        if self.board.roster(self.rules.entry(line).side).count() >= MOST_UNITS {
            return Err(Refusal::new(format!(
                "A side has at most {MOST_UNITS} units. Bring back a lost one instead."
            )));
        }
        let alike = self
            .board
            .units
            .iter()
            .filter(|unit| unit.label.entry == line.entry);
        let number = alike
            .map(|unit| unit.label.number.max(1) + 1)
            .max()
            .unwrap_or(0);
        self.board
            .units
            .push(self.rules.raise(Label { number, ..line }));
        Ok(Id(self.board.units.len() as u8 - 1))
    }

    /// BA-6: not even an umpire can make two units overlap.
    fn set_down(&mut self, id: Id, place: &str) -> Result<Id, Refusal> {
        let mut words = Words::new(place);
        let at = words.point(self.rules.field.grid)?;
        let facing = (!words.is_empty()).then(|| words.dir()).transpose()?;
        words.end()?;

        let position = self.position();
        let is_clear = |other| require(!overlaps(at, position.at(other)), Hitch::Overlap(other));
        position
            .can_enter(id, at)
            .and_then(|()| position.others(id).try_for_each(is_clear))
            .map_err(|hitch| position.refusal(id, "go there", hitch))?;

        let unit = &mut self.board[id];
        unit.place = Place::Table;
        unit.stance.at = at;
        unit.stance.facing = facing.unwrap_or(unit.stance.facing);
        self.check_escape(id);
        Ok(id)
    }

    /// Calls off the unfinished actions of units that are now engaged or gone.
    fn drop_stale_actions(&mut self) {
        let position = self.position();
        let is_free = |id: &Id| position.is_free(*id).is_ok();
        let ordered = self.board.ordered.iter().copied().filter(is_free).collect();
        self.board.pending = self.board.pending.filter(|pending| match pending {
            Pending::Move(commitment) => is_free(&commitment.unit),
            Pending::Picks { general: id, .. } | Pending::Offer(id) => is_free(id),
        });
        self.board.ordered = ordered;
    }
}
