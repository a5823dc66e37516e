//! A human umpire's rulings.

use sandtable_core::{Audience, Card, PieceId, Refusal, Ruling, Seat, Words, words};

use crate::rules::{
    event::Event,
    figures::{Group, Kind},
    omens::MAX_BANDS,
    play::Play,
    state::{Mover, Standing},
    wood::{Spot, Tile},
};

/// The most cards that rulings may put in a hand.
const MAX_HAND: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    Figure(PieceId),
    Band(usize),
}

impl Play<'_, '_> {
    pub fn overrule(&mut self, ruling: &Ruling) -> Result<(), Refusal> {
        match ruling {
            Ruling::Move { piece, to } => {
                self.shift(self.piece(piece)?, self.rules.read_spot(to)?)?
            }
            Ruling::Add { piece, at } => self.add(piece, self.rules.read_spot(at)?)?,
            Ruling::Remove { piece } => self.remove(self.piece(piece)?)?,
            Ruling::Wound { piece, amount } => {
                self.adjust(self.piece(piece)?, sandtable_core::ruling::wounds(*amount))?
            }
            Ruling::Settle(..) | Ruling::Other(_) => return Err(sandtable_core::ruling::unknown()),
            Ruling::Give { seat, card } => self.give(self.seat(seat)?, Words::new(card).card()?)?,
            Ruling::Take { seat, card } => self.take(self.seat(seat)?, Words::new(card).card()?)?,
            Ruling::Hide { .. } | Ruling::Reveal { .. } => {
                return Err(Refusal::under(
                    "FO-48",
                    "No figure hides in this game: the map is the secret. Move the figure instead.",
                ));
            }
        }
        self.run_on(0);
        Ok(())
    }

    fn piece(&self, text: &str) -> Result<Piece, Refusal> {
        let rules = self.rules;
        let figures =
            (rules.aliases(rules.everyone())).map(|(who, name)| (Piece::Figure(who), name));
        let bands = self.state.layout.bands.iter().enumerate();
        let bands = bands.flat_map(|(index, band)| {
            (rules.band_aliases(band.label)).map(|name| (Piece::Band(index), name))
        });
        words::find(text, "a hero, ward or band", figures.chain(bands))
    }

    fn seat(&self, text: &str) -> Result<Seat, Refusal> {
        words::find(
            text,
            "a party",
            self.rules
                .seats()
                .map(|seat| (seat, self.rules.party_name(seat))),
        )
    }

    /// What players call a piece, and its tile.
    fn sight_of(&self, piece: Piece) -> Result<(String, Tile), Refusal> {
        match piece {
            Piece::Band(index) => Ok((
                self.rules.band_name(self.rules.label(self.state, index)),
                self.state.layout.bands[index].at.tile,
            )),
            Piece::Figure(who) => {
                let name = self.rules.name(who);
                let at = self.state.layout[who].at.ok_or_else(|| {
                    format!("{name} has left the wood. Add the figure to bring it back.")
                })?;
                Ok((name.to_owned(), at.tile))
            }
        }
    }

    fn release(&mut self, ward: PieceId) {
        for band in &mut self.state.layout.bands {
            band.captives = band.captives.without(ward);
        }
        let figure = &mut self.state.layout[ward];
        (figure.standing, figure.life) = (Standing::Stray, figure.life.max(1));
    }

    /// A hero takes the whole party along, and a ward that is moved becomes a stray.
    fn shift(&mut self, piece: Piece, to: Spot) -> Result<(), Refusal> {
        let (name, from) = self.sight_of(piece)?;
        if self.rules.dark && from != to.tile {
            self.show(from, Event::Ruled(format!("The umpire moves {name} away.")));
        }
        match piece {
            Piece::Band(index) => self.place_band(index, to),
            Piece::Figure(who) => match self.rules.party_of(who) {
                Some(seat) => {
                    self.place_party(seat, to);
                    self.look_around(seat);
                }
                None => {
                    self.release(who);
                    self.place_ward(who, to);
                }
            },
        }
        let (name, _) = self.sight_of(piece)?;
        self.show(
            to.tile,
            Event::Ruled(format!("The umpire moves {name} to {to}.")),
        );
        Ok(())
    }

    fn add(&mut self, text: &str, at: Spot) -> Result<(), Refusal> {
        let rules = self.rules;
        let wards = (rules.aliases(rules.wards.iter())).map(|(ward, name)| (Ok(ward), name));
        let kinds = rules
            .kinds()
            .map(|kind| (Err(kind), rules.foe(kind).profile.name.clone()));
        let name = match words::find::<Result<PieceId, Kind>, _>(
            text,
            "a ward or a type of enemy",
            wards.chain(kinds),
        )? {
            Ok(ward) if self.state.layout[ward].at.is_some() => {
                return Err(Refusal::new("That ward is in the wood. Move it instead."));
            }
            Ok(ward) => {
                self.release(ward);
                self.state.layout[ward].life = rules.profile(ward).wounds;
                self.state.trail(Mover::Ward(ward)).mark = None;
                self.place_ward(ward, at);
                self.step.announce(Event::Ruled(format!(
                    "{} is back in the wood.",
                    rules.name(ward)
                )));
                rules.name(ward).to_owned()
            }
            Err(kind) if rules.incumbent(self.state, kind).is_some() => {
                return Err(Refusal::under(
                    "FO-45",
                    "That enemy is unique, and is in the wood. Move it instead.",
                ));
            }
            Err(_) if self.state.layout.bands.len() >= MAX_BANDS => {
                return Err(Refusal::new(format!(
                    "The wood holds at most {MAX_BANDS} bands. Remove one first."
                )));
            }
            Err(kind) => {
                rules.raise(self.state, kind, at);
                rules.headcount(kind, rules.foe(kind).count)
            }
        };
        self.show(
            at.tile,
            Event::Ruled(format!("The umpire puts {name} at {at}.")),
        );
        Ok(())
    }

    /// A hero falls, a ward is lost and a band is destroyed.
    fn remove(&mut self, piece: Piece) -> Result<(), Refusal> {
        match piece {
            Piece::Figure(ward) if self.rules.wards.contains(ward) => {
                self.sight_of(piece)?;
                self.release(ward);
                self.lose(Group::default().with(ward), None);
                Ok(())
            }
            _ => self.adjust(piece, i8::MAX),
        }
    }

    fn adjust(&mut self, piece: Piece, amount: i8) -> Result<(), Refusal> {
        let (name, tile) = self.sight_of(piece)?;
        let (wounds, verb) = (
            amount.unsigned_abs(),
            if amount < 0 { "heals" } else { "wounds" },
        );
        if amount == 0 {
            return Err(Refusal::new(
                "Give a number of wounds, or a negative one to heal.",
            ));
        }
        self.show(tile, Event::Ruled(format!("The umpire {verb} {name}.")));

        match piece {
            Piece::Band(index) if amount > 0 => {
                self.wound_band(index, wounds);
                self.bury(index);
            }
            Piece::Band(index) => {
                let band = &mut self.state.layout.bands[index];
                let foe = self.rules.foe(band.label.kind);
                let missing = (foe.count - band.size + 1) * foe.profile.wounds - band.life;
                (band.size, band.life) = (foe.count, foe.profile.wounds);
                self.wound_band(index, missing.saturating_sub(wounds));
            }
            Piece::Figure(who) => {
                let healed =
                    (self.state.layout[who].life + wounds).min(self.rules.profile(who).wounds);
                match self.state.layout[who].standing {
                    Standing::Captive => {
                        return Err(Refusal::under(
                            "FO-36",
                            "A captive can be neither hurt nor healed. Move it to free it.",
                        ));
                    }
                    Standing::Fallen(_) if amount > 0 => {
                        return Err(Refusal::under("FO-38", "That hero has already fallen."));
                    }
                    Standing::Fallen(_) => self.stand(who, healed),
                    _ if amount > 0 => self.wound(who, wounds, None),
                    _ => self.state.layout[who].life = healed,
                }
            }
        }
        Ok(())
    }

    fn give(&mut self, seat: Seat, card: Card) -> Result<(), Refusal> {
        let secrets = &mut self.state[seat].secrets;
        if card.is_joker() || secrets.hand.contains(card) || secrets.hand.len() >= MAX_HAND {
            return Err(Refusal::new(format!(
                "A hand holds up to {MAX_HAND} different cards, and no joker. Give another, or take one first."
            )));
        }
        secrets.deck.remove(card);
        secrets.hand.insert(card);
        let text = format!(
            "The umpire gives {card} to {}.",
            self.rules.party_name(seat)
        );
        self.step.tell(Audience::only(seat), Event::Ruled(text));
        Ok(())
    }

    fn take(&mut self, seat: Seat, card: Card) -> Result<(), Refusal> {
        if !self.state[seat].secrets.hand.remove(card) {
            return Err(Refusal::new(format!(
                "{card} is not in that hand. Name a card that is."
            )));
        }
        self.whisper(
            seat,
            Event::Ruled(format!(
                "The umpire takes {card} from {}.",
                self.rules.party_name(seat)
            )),
        );
        Ok(())
    }
}
