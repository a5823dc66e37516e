//! A human umpire's overruling of the game, in one form for all rulesets.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{
    Refusal, Ruleset, Side, Viewer,
    forms::Slot,
    prose,
    roster::{Known, Pieces},
    words,
};

/// A change to the truth. Pieces, places, sides and cards are as the umpire typed them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    Move {
        piece: String,
        to: String,
    },
    /// Brings on another piece like one in the scenario, or brings a lost one back.
    Add {
        piece: String,
        at: String,
    },
    Remove {
        piece: String,
    },
    /// Takes strength away, or gives it back if `amount` is negative.
    Wound {
        piece: String,
        amount: i32,
    },
    Hide {
        piece: String,
    },
    Reveal {
        piece: String,
    },
    /// Puts a card in a seat's hand or, in a game without hands, back in its deck.
    Give {
        seat: String,
        card: String,
    },
    /// Discards a card from a seat's hand or, in a game without hands, from its deck.
    Take {
        seat: String,
        card: String,
    },
    /// Settles one of [`Ruleset::fights`] by the entries of its form or, with none, as proposed.
    Settle(u32, Vec<String>),
    /// One of [`Ruleset::RULINGS`], as it was typed.
    Other(String),
}

/// A ruling whose piece, place and side have been found. Only `Restore` and `Add` have lost pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resolved<'r, Id, At> {
    Put(Id, At),
    Restore(Id, At),
    /// Another piece like this one, which may be lost.
    Add(Id, At),
    Remove(Id),
    Wound(Id, i8),
    Hide(Id),
    Reveal(Id),
    Give(Side, &'r str),
    Take(Side, &'r str),
}

impl Ruling {
    /// Reads a ruling as it is displayed. Whatever is none of the common ones is left to the rules.
    pub fn read(text: &str) -> Ruling {
        let text = prose::join(text.split_whitespace(), " ");
        Ruling::common(&text).unwrap_or(Ruling::Other(text))
    }

    fn common(text: &str) -> Option<Ruling> {
        let (verb, rest) = text.split_once(' ')?;
        let around = |joiner| {
            let (first, second) = split_at_word(rest, joiner)?;
            Some((first.to_owned(), second.to_owned()))
        };
        let wound = |sign: i32| {
            let (piece, amount) = around("by").unwrap_or((rest.to_owned(), "1".to_owned()));
            let amount: i32 = amount.replace(',', "").trim_end_matches('.').parse().ok()?;
            let amount = amount.checked_mul(sign)?;
            Some(Ruling::Wound { piece, amount })
        };
        let piece = rest.to_owned();
        match verb.to_lowercase().as_str() {
            "move" => around("to").map(|(piece, to)| Ruling::Move { piece, to }),
            "add" => around("at").map(|(piece, at)| Ruling::Add { piece, at }),
            "remove" => Some(Ruling::Remove { piece }),
            "wound" => wound(1),
            "heal" => wound(-1),
            "hide" => Some(Ruling::Hide { piece }),
            "reveal" => Some(Ruling::Reveal { piece }),
            "give" => around("to").map(|(card, seat)| Ruling::Give { seat, card }),
            "take" => around("from").map(|(card, seat)| Ruling::Take { seat, card }),
            "settle" => Some(Ruling::Settle(rest.parse().ok()?, Vec::new())),
            _ => None,
        }
    }

    /// The name of the piece that it is about, for a ruleset whose pieces have parts with names.
    pub fn piece_mut(&mut self) -> Option<&mut String> {
        match self {
            Ruling::Move { piece, .. }
            | Ruling::Add { piece, .. }
            | Ruling::Remove { piece }
            | Ruling::Wound { piece, .. }
            | Ruling::Hide { piece }
            | Ruling::Reveal { piece } => Some(piece),
            Ruling::Give { .. } | Ruling::Take { .. } | Ruling::Settle(..) | Ruling::Other(_) => {
                None
            }
        }
    }

    /// Finds what a ruling names, or says why it cannot be made in any ruleset. `place` reads where
    /// a piece is to go.
    pub fn resolve<R: Pieces, S: Slot<R>>(
        &self,
        rules: &R,
        state: &R::State,
        place: S,
    ) -> Result<Resolved<'_, R::Id, S::Value>, Refusal> {
        in_play(rules, state)?;
        let (roster, view) = (rules.roster(), rules.view(state, Viewer::Umpire));
        let (pieces, what) = (rules.known(&view), format!("a {}", R::NOUN));
        let place = |text| words::read(text, |words| place.read(rules, &view, words));
        let living = |text| match roster.find(text, &what, &pieces)? {
            Known {
                id, lost: false, ..
            } => Ok(id),
            Known { label, .. } => Err(Refusal::new(format!(
                "{} is out of the game. Add it to bring it back.",
                roster.title(label)
            ))),
        };
        let like = |text| {
            let sides: Vec<Side> = roster.sides().collect();
            let first = roster[roster.find_entry(text, &sides).ok()?].label;
            // Numbered units of one name need not be alike.
            let is_typical = !roster.entry(first).is_numbered;
            pieces.iter().find(|it| it.label == first && is_typical)
        };

        Ok(match self {
            Ruling::Move { piece, to } => Resolved::Put(living(piece)?, place(to)?),
            Ruling::Add { piece, at } => match roster.find(piece, &what, &pieces) {
                Ok(found) if found.lost => Resolved::Restore(found.id, place(at)?),
                Ok(found) => Resolved::Add(found.id, place(at)?),
                Err(refusal) => Resolved::Add(like(piece).ok_or(refusal)?.id, place(at)?),
            },
            Ruling::Remove { piece } => Resolved::Remove(living(piece)?),
            Ruling::Wound { piece, amount } => Resolved::Wound(living(piece)?, wounds(*amount)),
            Ruling::Hide { piece } => Resolved::Hide(living(piece)?),
            Ruling::Reveal { piece } => Resolved::Reveal(living(piece)?),
            Ruling::Give { seat, card } => Resolved::Give(roster.find_side(seat)?, card),
            Ruling::Take { seat, card } => Resolved::Take(roster.find_side(seat)?, card),
            Ruling::Settle(..) | Ruling::Other(_) => return Err(unknown()),
        })
    }
}

/// The words before and after the last "to", or other such word, of a text with single spaces.
pub fn split_at_word<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let place = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((&text[..place], &text[place + word.len() + 2..]))
}

/// A ruling's amount, for rules in which no piece has a strength of more than 127.
pub fn wounds(amount: i32) -> i8 {
    amount.clamp(i8::MIN.into(), i8::MAX.into()) as i8
}

/// The refusal of `Settle` and `Other` in rules that have only the common rulings.
pub fn unknown() -> Refusal {
    Refusal::new(
        "That is not a ruling in these rules. Write move … to …, add … at …, remove …, wound … by …, heal … by …, hide …, reveal …, give … to … or take … from ….",
    )
}

/// Refuses to rule on a game that is over. A ruleset without a roster starts with this.
pub fn in_play<R: Ruleset>(rules: &R, state: &R::State) -> Result<(), Refusal> {
    match rules.outcome(state) {
        Some(_) => Err(Refusal::new("The game is over. Rewind it to rule on it.")),
        None => Ok(()),
    }
}

/// The refusal of `Give` and `Take` in a game that is played without cards.
pub fn no_cards() -> Refusal {
    Refusal::new("This game has no cards. You can move, add, remove, wound or heal a piece.")
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ruling::Move { piece, to } => write!(f, "move {piece} to {to}"),
            Ruling::Add { piece, at } => write!(f, "add {piece} at {at}"),
            Ruling::Remove { piece } => write!(f, "remove {piece}"),
            Ruling::Wound {
                piece,
                amount: amount @ 0..,
            } => write!(f, "wound {piece} by {amount}"),
            Ruling::Wound { piece, amount } => {
                write!(f, "heal {piece} by {}", amount.unsigned_abs())
            }
            Ruling::Hide { piece } => write!(f, "hide {piece}"),
            Ruling::Reveal { piece } => write!(f, "reveal {piece}"),
            Ruling::Give { seat, card } => write!(f, "give {card} to {seat}"),
            Ruling::Take { seat, card } => write!(f, "take {card} from {seat}"),
            Ruling::Settle(fight, _) => write!(f, "settle {fight}"),
            Ruling::Other(text) => f.write_str(text),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ruling_is_read_as_it_is_displayed() {
        for text in [
            "move Road to Hell to C7",
            "add Archer at Old Mill",
            "remove Archer 2",
            "wound Archer by 1200",
            "heal Archer 2 by 3",
            "hide Archer",
            "reveal Archer",
            "give 9S to Red",
            "take 9S from Red",
            "settle 4",
        ] {
            let ruling = Ruling::read(text);
            assert!(!matches!(ruling, Ruling::Other(_)), "{text}");
            assert_eq!(ruling.to_string(), text);
        }
        let loose = Ruling::read(" Wound  Archer BY 1,200.");
        assert_eq!(loose.to_string(), "wound Archer by 1200");
        for odd in ["move Archer", "wound Archer by lots", "split Archer", ""] {
            assert_eq!(Ruling::read(odd), Ruling::Other(odd.to_owned()));
        }
    }
}
