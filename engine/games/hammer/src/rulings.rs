//! A human umpire's rulings.

use sandtable_core::{Point, Refusal, Ruling, Side, Words, words};

use crate::{
    Hammer,
    battle::Battle,
    event::{Event, Fate},
    file::Method,
    state::{FULL_DECK, Flag, Place, Stage, Unit},
    troops::Id,
};

impl Hammer {
    /// A unit of either side, named with its side if need be.
    pub(crate) fn find_unit(&self, text: &str) -> Result<Id, Refusal> {
        let titles = self.ids().map(|id| (id, self.title(id)));
        words::find(
            text,
            "a unit",
            titles.chain(self.ids().map(|id| (id, self[id].name.clone()))),
        )
    }
}

fn refuse<T>(reason: &str) -> Result<T, Refusal> {
    Err(Refusal::new(reason))
}

impl Battle<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        if matches!(self.state.sequence.stage, Stage::Over(_)) {
            return refuse("The battle is over. Rewind it to change anything.");
        }
        match ruling {
            Ruling::Give { seat, card } => self.rule_card(seat, card, true)?,
            Ruling::Take { seat, card } => self.rule_card(seat, card, false)?,
            Ruling::Move { piece, .. }
            | Ruling::Add { piece, .. }
            | Ruling::Remove { piece }
            | Ruling::Wound { piece, .. }
            | Ruling::Hide { piece }
            | Ruling::Reveal { piece } => self.rule_unit(self.rules.find_unit(piece)?, ruling)?,
        }
        self.run_on();
        Ok(())
    }

    fn rule_unit(&mut self, id: Id, ruling: &Ruling) -> Result<(), Refusal> {
        let (unit, title) = (self.unit(id), self.rules.title(id));
        if self.state.sequence.is_deploying() {
            return refuse(
                "Both sides are still deploying. Make the ruling once the battle has begun.",
            );
        }
        match (matches!(ruling, Ruling::Add { .. }), unit.is_gone()) {
            (true, false) => {
                return refuse(
                    "That unit is still in the battle. The rosters are fixed, so only a lost unit can be added.",
                );
            }
            (false, true) => {
                return refuse("That unit is out of the battle. Add it to bring it back.");
            }
            _ => {}
        }

        let text = match ruling {
            Ruling::Move { to: area, .. } | Ruling::Add { at: area, .. } => {
                format!("{title} is now at {}.", self.rule_place(id, area)?)
            }
            Ruling::Wound { amount, .. } if i16::from(*amount) < i16::from(unit.sp) => {
                let sp =
                    (i16::from(unit.sp) - i16::from(*amount)).min(self.rules[id].sp.into()) as u8;
                self.state.field[id].sp = sp;
                format!("{title} now has {sp} SP.")
            }
            Ruling::Hide { .. } | Ruling::Reveal { .. }
                if !self.rules.fog || unit.ground().is_none() =>
            {
                return refuse(
                    "Only a ground unit in a battle with fog can be hidden or revealed.",
                );
            }
            Ruling::Reveal { .. } => {
                self.expose(id);
                format!("{title} is seen until the end of the next turn.")
            }
            Ruling::Hide { .. } => {
                for id in self.board().companions(id).with(id, true).iter() {
                    self.state.field[id].exposed = 0;
                    self.state
                        .memories
                        .iter_mut()
                        .for_each(|memory| memory.revealed.put(id, false));
                }
                format!("{title} is now seen only by enemies that have it in sight.")
            }
            _ => {
                self.remove(id, Fate::Overruled);
                return Ok(());
            }
        };
        self.look();
        self.tell(id, Event::Ruled(text));
        Ok(())
    }

    /// Puts a unit in an area, at full strength if it was lost.
    fn rule_place(&mut self, id: Id, text: &str) -> Result<Point, Refusal> {
        let mut words = Words::new(text);
        let area = words.point(self.rules.grid)?;
        words.end()?;
        let (profile, unit, board) = (&self.rules[id], self.unit(id), self.board());
        if profile.mount.is_some() {
            return refuse("A rider never dismounts. Make the ruling about his mount.");
        }
        let is_airborne = profile.kind.is_flier() && unit.ground().is_none();
        let fits = match profile.kind.is_flier() {
            true if is_airborne => board.has_airspace(id, area),
            true => board.may_land(id, area),
            false => board.may_enter(id, area, true) && board.has_room(id, area),
        };
        if !fits {
            return refuse(
                "That unit cannot be in that area, because of the terrain or another unit. Pick another.",
            );
        }

        if unit.is_gone() {
            self.state.field[id] = Unit::new(Place::Lost, unit.facing, profile.sp);
            for rider in self
                .rules
                .ids()
                .filter(|&rider| self.rules[rider].mount == Some(id))
            {
                self.state.field[rider] =
                    Unit::new(Place::Aboard(id), unit.facing, self.rules[rider].sp);
            }
        }
        if profile.kind.is_flier() && unit.at().is_none() {
            self.state.field[id].entered = self.state.field.turn;
        }
        self.state.field[id].place = Place::At(area);
        self.flag(id, Flag::Airborne, is_airborne);
        self.shed_mist(id);
        self.state
            .sequence
            .activation
            .take_if(|open| open.unit == id);
        Ok(area)
    }

    /// Puts one of a side's activation cards back in the deck, or takes it out (HA-18).
    fn rule_card(&mut self, seat: &str, card: &str, gives: bool) -> Result<(), Refusal> {
        if self.rules.method != Method::Cards {
            return refuse("This battle is played with dice, and has no cards.");
        }
        let side = words::find(
            seat,
            "a side",
            Side::BOTH.map(|side| (side, &self.rules.army(side).name)),
        )?;
        let cards = [0, 1, 2].map(|third| {
            (
                usize::from(3 * side.0 + third),
                self.board().allowance(side, third).to_string(),
            )
        });
        let place = words::find(card, "one of that side's cards", cards.clone())?;
        let left = &mut self.state.sequence.deck[place];
        match gives {
            true if *left < FULL_DECK[place] => *left += 1,
            false if *left > 0 => *left -= 1,
            true => return refuse("Both of those cards are in the deck already."),
            false => return refuse("Neither of those cards is in the deck."),
        }
        let whither = if gives {
            "goes back into"
        } else {
            "is taken out of"
        };
        self.step.announce(Event::Ruled(format!(
            "A {} card of {} {whither} the deck.",
            self.rules.army(side).name,
            cards[place % 3].1
        )));
        Ok(())
    }
}
