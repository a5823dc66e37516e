//! A human umpire's rulings.

use sandtable_core::{Audience, Card, Deck, Point, Refusal, Ruling, Side, Words, words};

use crate::{
    board::{Figure, Id, MAX_FIGURES, Place, Who},
    event::{Discovery, Event},
    play::Play,
};

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::new("The game is over. Rewind it to rule on it."));
        }
        match ruling {
            Ruling::Give { seat, card } => return self.restack(seat, card, true),
            Ruling::Take { seat, card } => return self.restack(seat, card, false),
            _ if self.board.phasing().is_none() => {
                return Err(Refusal::new(
                    "The sides are still setting up. Rule on figures once the fight has begun.",
                ));
            }
            Ruling::Move { piece, to } => self.shift(self.living(piece)?, to)?,
            Ruling::Add { piece, at } => self.add(self.figure(piece)?, at)?,
            Ruling::Remove { piece } => self.wound(self.living(piece)?, 2)?,
            Ruling::Wound { piece, amount } => self.wound(self.living(piece)?, *amount)?,
            Ruling::Hide { piece } => self.hide(self.living(piece)?)?,
            Ruling::Reveal { piece } => {
                let id = self.living(piece)?;
                if !self.board[id].is_hidden() {
                    return Err(self.objection(id, "is not hidden."));
                }
                self.reveal(id, Discovery::Ruled);
            }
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

    fn objection(&self, id: Id, why: &str) -> Refusal {
        Refusal::new(format!("{} {why}", self.rules.title(self.board[id].who)))
    }

    fn proclaim(&mut self, audience: Audience, id: Id, what: &str) {
        let name = self.rules.title(self.board[id].who);
        self.step.tell(
            audience,
            Event::Ruled(format!("By the umpire's ruling, {name} {what}.")),
        );
    }

    fn figure(&self, text: &str) -> Result<Id, Refusal> {
        let names = self.board.all().flat_map(|(id, figure)| {
            [
                self.rules.full_name(figure.who),
                self.rules.name(figure.who),
                format!(
                    "{} {}",
                    self.rules.army(figure.who.side).name,
                    self.rules.name(figure.who)
                ),
            ]
            .map(|name| (id, name))
        });
        words::find(text, "a figure", names)
    }

    fn living(&self, text: &str) -> Result<Id, Refusal> {
        let id = self.figure(text)?;
        if self.board[id].is_casualty() {
            return Err(self.objection(id, "is a casualty. Add it to bring it back."));
        }
        Ok(id)
    }

    /// A point that a figure like this one could stand on.
    fn room_for(&self, id: Id, text: &str) -> Result<Point, Refusal> {
        let mut words = Words::new(text);
        let point = words.point(self.rules.field.grid())?;
        words.end()?;

        let terrain = self.rules.field.terrain[point];
        if let Some(holder) = self.board.holder(point) {
            Err(self.objection(holder, &format!("is on {point}. Choose a free point.")))
        } else if !terrain.admits(self.rules.kind(self.board[id].who).armour.cavalry) {
            Err(self.objection(
                id,
                &format!(
                    "may not enter the {} at {point}. Choose another point.",
                    terrain.name()
                ),
            ))
        } else {
            Ok(point)
        }
    }

    fn shift(&mut self, id: Id, to: &str) -> Result<(), Refusal> {
        let to = self.room_for(id, to)?;
        self.board[id].place = match self.board[id].place {
            Place::Hidden(_) => Place::Hidden(to),
            Place::Downed(_) => Place::Downed(to),
            _ => Place::Standing(to),
        };
        self.proclaim(self.witnesses(id), id, &format!("is now at {to}"));
        Ok(())
    }

    /// Brings a casualty back, or brings on another figure like a living one.
    fn add(&mut self, mut id: Id, at: &str) -> Result<(), Refusal> {
        let (at, like) = (self.room_for(id, at)?, self.board[id].who);
        if !self.board[id].is_casualty() {
            if self.board.figures.len() >= MAX_FIGURES {
                return Err(Refusal::new(format!(
                    "A game holds at most {MAX_FIGURES} figures. Bring back a casualty instead."
                )));
            }
            let number = self
                .board
                .all()
                .filter(|(_, figure)| figure.who.kind == like.kind)
                .count() as u8
                + 1;
            id = Id(self.board.figures.len() as u8);
            self.board
                .figures
                .push(Figure::new(Who { number, ..like }, Place::Waiting));
        }
        self.board[id].place = Place::Standing(at);
        self.proclaim(Audience::Everyone, id, &format!("joins the fight at {at}"));
        Ok(())
    }

    /// One wound Downs a standing figure, any more make a casualty, and healing stands it up.
    fn wound(&mut self, id: Id, amount: i8) -> Result<(), Refusal> {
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

    fn hide(&mut self, id: Id) -> Result<(), Refusal> {
        let side = self.board[id].who.side;
        let Some(at) = self.board[id].standing_at() else {
            return Err(
                self.objection(id, "is not standing in plain view, so it cannot be hidden.")
            );
        };
        if self.board.has_hidden(side.enemy()) {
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
    fn restack(&mut self, side: &str, card: &str, returns: bool) -> Result<(), Refusal> {
        let side = words::find(
            side,
            "a side",
            Side::BOTH.map(|side| (side, &self.rules.army(side).name)),
        )?;
        let named: Card = card.trim().parse()?;
        let (deck, army) = (
            &mut self.board.decks[side.index()],
            sandtable_core::prose::definite(&self.rules.army(side).name),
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
