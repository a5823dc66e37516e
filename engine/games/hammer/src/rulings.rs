//! A human umpire's rulings.

use sandtable_core::{Refusal, Ruling, Side, Words, words};

use crate::{
    Hammer,
    battle::Battle,
    event::{Event, Fate},
    file::Method,
    order::Bar,
    state::{FULL_DECK, Flag, Place, Stage, Unit},
    troops::Id,
};

impl Hammer {
    /// A unit of either side, named with its side if need be.
    pub(crate) fn find_unit(
        &self,
        ids: impl Iterator<Item = Id> + Clone,
        text: &str,
    ) -> Result<Id, Refusal> {
        let titles = ids.clone().map(|id| (id, self.title(id)));
        words::find(
            text,
            "a unit",
            titles.chain(ids.map(|id| (id, self[id].name.clone()))),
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
            _ if self.state.sequence.is_deploying() => {
                return refuse(
                    "Both sides are still deploying. Make the ruling once the battle has begun.",
                );
            }
            Ruling::Add { piece, at } => self.rule_addition(piece, at)?,
            Ruling::Move { piece, .. }
            | Ruling::Remove { piece }
            | Ruling::Wound { piece, .. }
            | Ruling::Hide { piece }
            | Ruling::Reveal { piece } => {
                self.rule_unit(self.rules.find_unit(self.board().ids(), piece)?, ruling)?
            }
        }
        self.run_on();
        Ok(())
    }

    fn rule_unit(&mut self, id: Id, ruling: &Ruling) -> Result<(), Refusal> {
        let (unit, title) = (self.unit(id), self.rules.title(id));
        if unit.is_gone() {
            return refuse("That unit is out of the battle. Add it to bring it back.");
        }

        let text = match ruling {
            Ruling::Move { to, .. } => return self.rule_place(id, unit, to),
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

    /// Brings back a lost unit, or else adds a new one like the unit or entry that is named.
    fn rule_addition(&mut self, piece: &str, at: &str) -> Result<(), Refusal> {
        let (rules, board) = (self.rules, self.board());
        let model = match rules.find_unit(board.ids(), piece) {
            Ok(id) if self.unit(id).is_gone() || rules[id].mount.is_some() => {
                return self.rule_place(id, self.unit(id), at);
            }
            Ok(id) => id,
            Err(refusal) => rules.find_entry(piece, None).map_err(|_| refusal)?,
        };
        let Some(spare) = self.spare(model) else {
            return refuse(
                "No more of those can be added. Add another kind, or bring back a lost unit.",
            );
        };
        self.rule_place(spare, Unit::absent(), at)
    }

    /// Puts a unit that stands so in an area, at full strength if it was out of the battle.
    fn rule_place(&mut self, id: Id, unit: Unit, text: &str) -> Result<(), Refusal> {
        let mut words = Words::new(text);
        let area = words.point(self.rules.grid)?;
        words.take(&["facing"]);
        let facing = (!words.is_empty()).then(|| words.dir()).transpose()?;
        words.end()?;
        let (profile, board) = (&self.rules[id], self.board());
        if let Some(Err(Bar(clause, reason))) = facing.map(|dir| board.is_edge(dir)) {
            return Err(Refusal::under(
                clause,
                format!("{}: {reason}", profile.name),
            ));
        }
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

        if self.rules.army(profile.side).spares.has(id) {
            self.recruit(id);
        }
        if unit.is_gone() {
            let forward = self.rules.army(profile.side).home.opposite();
            self.state.field[id] = Unit::new(Place::Lost, forward, profile.sp);
            for rider in self
                .board()
                .ids()
                .filter(|&rider| self.rules[rider].mount == Some(id))
            {
                self.state.field[rider] =
                    Unit::new(Place::Aboard(id), forward, self.rules[rider].sp);
            }
        }
        if profile.kind.is_flier() && unit.at().is_none() {
            self.state.field[id].entered = self.state.field.turn;
        }
        self.state.field[id].place = Place::At(area);
        self.state.field[id].facing = facing.unwrap_or(self.unit(id).facing);
        self.flag(id, Flag::Airborne, is_airborne);
        self.shed_mist(id);
        self.state
            .sequence
            .activation
            .take_if(|open| open.unit == id);
        self.look();
        let title = self.rules.title(id);
        self.tell(id, Event::Ruled(format!("{title} is now at {area}.")));
        Ok(())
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
