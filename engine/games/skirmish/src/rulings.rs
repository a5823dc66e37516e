//! A human umpire's rulings.

use sandtable_core::{
    Audience, Card, Deck, PieceId, Point, Refusal, Side, prose, ruling::Resolved,
};

use crate::rules::{
    board::{Figure, MAX_FIGURES, Place, Who},
    deployment::hide_at,
    event::{Discovery, Event},
    play::Play,
    terrain::ADJACENT,
};

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: Resolved<PieceId, Point>) -> Result<(), Refusal> {
        match ruling {
            Resolved::Give(side, card) => return self.restack(side, card, true),
            Resolved::Take(side, card) => return self.restack(side, card, false),
            Resolved::Put(id, to) => self.put(id, to)?,
            Resolved::Restore(id, at) => self.restore(id, at)?,
            Resolved::Add(like, at) => {
                let id = self.enlist(self.board[like].who)?;
                self.restore(id, at)?;
            }
            Resolved::Remove(id) => self.wound(id, 2)?,
            Resolved::Wound(id, amount) => self.wound(id, amount)?,
            Resolved::Hide(id) => self.hide(id)?,
            Resolved::Reveal(id) if self.board[id].is_hidden() => self.reveal(id, Discovery::Ruled),
            Resolved::Reveal(id) => return Err(self.objection(id, "is not hidden.")),
        }

        // Nobody may be able to step onto a hidden figure (SK-80).
        for side in Side::BOTH {
            for id in self.lurkers(side, |at| self.rules.is_underfoot(self.board, side, at)) {
                self.reveal(id, Discovery::Ruled);
            }
        }
        self.check_victory();
        self.carry_on();
        Ok(())
    }

    fn objection(&self, id: PieceId, why: &str) -> Refusal {
        Refusal::new(format!("{} {why}", self.rules.title(self.board[id].who)))
    }

    fn proclaim(&mut self, audience: Audience, id: PieceId, what: &str) {
        let name = self.rules.title(self.board[id].who);
        self.step.tell(
            audience,
            Event::Ruled(format!("By the umpire's ruling, {name} {what}.")),
        );
    }

    /// Whether a figure could stand on a point. In set-up, no figure is put where it would break into
    /// or out of a secret deployment.
    fn has_room(&self, id: PieceId, point: Point) -> Result<(), Refusal> {
        let (who, terrain) = (self.board[id].who, self.rules.field.terrain[point]);
        let [own, enemy] = [who.side, who.side.enemy()].map(|side| self.rules.army(side).zone());
        let strays = !own.is_empty() && !own.contains(&point)
            || enemy.iter().any(|lair| lair.d2(point) <= ADJACENT);
        let (id, why) = if let Some(holder) = self.board.holder(point) {
            (holder, format!("is on {point}. Choose a free point."))
        } else if !terrain.admits(self.rules.kind(who).armour.cavalry) {
            let terrain = terrain.name();
            (
                id,
                format!("may not enter the {terrain} at {point}. Choose another point."),
            )
        } else if strays && self.board.phasing().is_none() {
            (
                id,
                format!(
                    "cannot start at {point}. In set-up, a side that hides keeps to its cover, and the other keeps clear of it."
                ),
            )
        } else {
            return Ok(());
        };
        Err(self.objection(id, &why))
    }

    fn put(&mut self, id: PieceId, to: Point) -> Result<(), Refusal> {
        self.has_room(id, to)?;
        let is_set_up = self.board.phasing().is_none();
        let figure = &mut self.board[id];
        match figure.place {
            Place::Hidden(_) if is_set_up => hide_at(figure, to),
            Place::Hidden(_) => figure.place = Place::Hidden(to),
            Place::Downed(_) => figure.place = Place::Downed(to),
            _ => figure.place = Place::Standing(to),
        }
        self.proclaim(self.witnesses(id), id, &format!("is now at {to}"));
        Ok(())
    }

    /// Lists another figure like this one, which has yet to be placed.
    fn enlist(&mut self, like: Who) -> Result<PieceId, Refusal> {
        let figures = &mut self.board.figures;
        if figures.len() >= MAX_FIGURES {
            return Err(Refusal::new(format!(
                "A game holds at most {MAX_FIGURES} figures. Bring back a casualty instead."
            )));
        }
        let present = figures.iter().map(|figure| figure.who.label());
        let number = self.rules.roster.another(like.label(), present).number;
        figures.push(Figure::new(Who { number, ..like }, Place::Waiting));
        Ok(PieceId(figures.len() as u8 - 1))
    }

    /// Brings a figure on. In set-up it hides, if its side does.
    fn restore(&mut self, id: PieceId, at: Point) -> Result<(), Refusal> {
        self.has_room(id, at)?;
        let hides = self
            .rules
            .army(self.board[id].who.side)
            .zone()
            .contains(&at);
        if hides && self.board.phasing().is_none() {
            hide_at(&mut self.board[id], at);
            self.proclaim(
                Audience::except(self.board[id].who.side.seat()),
                id,
                "joins the fight",
            );
        } else {
            self.board[id].place = Place::Standing(at);
        }
        self.proclaim(self.witnesses(id), id, &format!("joins the fight at {at}"));
        Ok(())
    }

    /// One wound Downs a standing figure, any more make a casualty, and healing stands it up.
    fn wound(&mut self, id: PieceId, amount: i8) -> Result<(), Refusal> {
        let (place, what) = match (self.board[id].place, amount) {
            (Place::Downed(at), ..0) => (Place::Standing(at), "stands up".to_owned()),
            (_, ..=0) => {
                return Err(self.objection(
                    id,
                    "would not change. Wound it by 1 to Down it, or heal it when it is Downed.",
                ));
            }
            (Place::Standing(at) | Place::Hidden(at), 1) => {
                (Place::Downed(at), format!("is Downed at {at}"))
            }
            (Place::Waiting, 1) => {
                return Err(self.objection(
                    id,
                    "is off the table, and cannot be Downed. Move it on, or remove it.",
                ));
            }
            _ => (Place::Casualty, "is a casualty".to_owned()),
        };
        self.down(id);
        self.board[id].place = place;
        self.proclaim(Audience::Everyone, id, &what);
        Ok(())
    }

    fn hide(&mut self, id: PieceId) -> Result<(), Refusal> {
        let side = self.board[id].who.side;
        let Some(at) = self.board[id].standing_at() else {
            return Err(
                self.objection(id, "is not standing in plain view, so it cannot be hidden.")
            );
        };
        let is_set_up = self.board.phasing().is_none();
        if self.board.has_hidden(side.enemy())
            || is_set_up && !self.rules.army(side.enemy()).zone().is_empty()
        {
            return Err(self.objection(
                id,
                "is of the seeking side, and only one side hides. Reveal the enemy first.",
            ));
        }
        if self.rules.is_underfoot(self.board, side, at) {
            return Err(self.objection(
                id,
                "is beside an enemy, or on their entry edge. Move it away first.",
            ));
        }
        self.board[id].place = Place::Hidden(at);
        self.proclaim(Audience::Everyone, id, "is hidden");
        Ok(())
    }

    /// Puts a card back in a side's deck, or discards one from it.
    fn restack(&mut self, side: Side, card: &str, returns: bool) -> Result<(), Refusal> {
        let named: Card = card.trim().parse()?;
        let (deck, army) = (
            &mut self.board.decks[side],
            prose::definite(&self.rules.army(side).name),
        );

        let (pile, from, to) = if returns {
            (Deck::WITH_JOKERS.minus(*deck), "discards", "deck")
        } else {
            (*deck, "deck", "discards")
        };
        let card = pile.find(named).ok_or_else(|| {
            format!("{named} is not in the {from} of {army}. Name a card that is.")
        })?;
        if !deck.remove(card) {
            deck.insert(card);
        }
        self.step.announce(Event::Ruled(format!(
            "By the umpire's ruling, {card} goes into the {to} of {army}."
        )));
        Ok(())
    }
}
