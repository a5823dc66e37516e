//! A human umpire's rulings.

use sandtable_core::{
    Bar, Dir, PieceId, Point, Refusal, Side,
    refusal::require,
    ruling::{Resolved, no_cards},
    words,
};

use crate::{
    file::Method,
    rules::{
        event::{Event, Fate},
        play::Play,
        state::{FULL_DECK, Flag, Place, Unit},
    },
};

const RIDER: &str = "A rider never dismounts. Make the ruling about his mount.";

/// An area, and perhaps a facing.
type Post = (Point, Option<Dir>);

fn refuse<T>(reason: &str) -> Result<T, Refusal> {
    Err(Refusal::new(reason))
}

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: Resolved<PieceId, Post>) -> Result<(), Refusal> {
        match ruling {
            Resolved::Give(side, card) => self.rule_card(side, card, true)?,
            Resolved::Take(side, card) => self.rule_card(side, card, false)?,
            Resolved::Put(id, post) | Resolved::Restore(id, post) => {
                self.rule_place(id, self.unit(id), post)?
            }
            Resolved::Add(like, post) => self.rule_addition(like, post)?,
            Resolved::Wound(id, amount) if i16::from(amount) < self.unit(id).sp.into() => {
                self.rule_wound(id, amount)
            }
            Resolved::Wound(id, _) | Resolved::Remove(id) => self.remove(id, Fate::Overruled),
            Resolved::Hide(id) => self.rule_sight(id, false)?,
            Resolved::Reveal(id) => self.rule_sight(id, true)?,
        }
        self.run_on();
        Ok(())
    }

    /// Tells those who now see a unit what has become of it.
    fn proclaim(&mut self, id: PieceId, what: &str) {
        self.look();
        self.tell(
            id,
            Event::Ruled(format!("{} {what}.", self.rules.title(id))),
        );
    }

    fn rule_wound(&mut self, id: PieceId, amount: i8) {
        let sp = i16::from(self.unit(id).sp) - i16::from(amount);
        let sp = sp.min(self.rules[id].sp.into()) as u8;
        self.state.field[id].sp = sp;
        self.proclaim(id, &format!("now has {sp} SP"));
    }

    fn rule_sight(&mut self, id: PieceId, is_shown: bool) -> Result<(), Refusal> {
        if !self.rules.fog || self.unit(id).ground().is_none() {
            return refuse("Only a ground unit in a battle with fog can be hidden or revealed.");
        }
        if is_shown {
            self.expose(id);
            self.proclaim(id, "is seen until the end of the next turn");
            return Ok(());
        }
        for id in self.board().companions(id).with(id, true).iter() {
            self.state.field[id].exposed = 0;
            for memory in &mut self.state.memories {
                memory.revealed.put(id, false);
            }
        }
        self.proclaim(id, "is now seen only by enemies that have it in sight");
        Ok(())
    }

    fn rule_addition(&mut self, like: PieceId, post: Post) -> Result<(), Refusal> {
        if self.rules[like].mount.is_some() {
            return refuse(RIDER);
        }
        let Some(spare) = self.spare(like) else {
            return refuse(
                "No more of those can be added. Add another kind, or bring back a lost unit.",
            );
        };
        self.rule_place(spare, Unit::absent(), post)
    }

    /// Puts a unit that stands so in an area, at full strength if it was out of the battle.
    fn rule_place(&mut self, id: PieceId, unit: Unit, (area, facing): Post) -> Result<(), Refusal> {
        let (profile, board) = (&self.rules[id], self.board());
        let about = |bar: Bar| bar.after(format!("{}:", profile.name));
        facing
            .map_or(Ok(()), |dir| board.is_edge(dir))
            .map_err(about)?;
        // A set-up is secret, so no unit may stand in the way of the enemy's.
        if self.state.sequence.is_deploying() {
            require(
                !profile.kind.is_flier(),
                "HA-94",
                "fliers start in reserve. Place it once the battle has begun.",
            )
            .and(board.may_deploy(id, area))
            .map_err(about)?;
        }
        if profile.mount.is_some() {
            return refuse(RIDER);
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
        self.proclaim(id, &format!("is now at {area}"));
        Ok(())
    }

    /// Puts one of a side's activation cards back in the deck, or takes it out (HA-18).
    fn rule_card(&mut self, side: Side, card: &str, gives: bool) -> Result<(), Refusal> {
        if self.rules.method != Method::Cards {
            return Err(no_cards());
        }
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
