//! A card against a fate card: the sums of a fight or a convincing, and their odds.

use sandtable_core::{
    Card, Chance, Deck, PieceId, Refusal,
    cards::Suit,
    odds::{self, Odds},
    words,
};
use serde::{Deserialize, Serialize};

use crate::{
    Forest,
    rules::figures::{Kind, Profile},
};

/// FO-33: what the trees add to the defence against a shot.
pub const COVER: i8 = 2;
/// FO-43: the margin at which Cleave inflicts two wounds.
pub const CLEAVING_MARGIN: i8 = 4;

const MISS: &str = "A miss";

/// A hero or ward against one enemy figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bout {
    pub who: PieceId,
    pub kind: Kind,
    pub ranged: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contest {
    Attack(Bout),
    Defence(Bout),
    Convincing(PieceId),
}

/// A contest with its modifiers. "Ours" is the players' card, and "theirs" the fate card.
#[derive(Clone, Copy, Debug)]
pub struct Duel {
    pub contest: Contest,
    pub ours: i8,
    pub theirs: i8,
    cleaves: bool,
}

/// FO-11: the cards by value, then ♦, ♥, ♣, ♠.
pub fn lowest_first(cards: Deck) -> Vec<Card> {
    let mut cards: Vec<Card> = cards.iter().collect();
    cards.sort_by_key(|card| (card.value(), card.is_black(), card.number()));
    cards
}

pub fn reds(cards: Deck) -> Deck {
    cards.iter().filter(|card| card.is_red()).collect()
}

pub fn blacks(cards: Deck) -> Deck {
    cards.minus(reds(cards))
}

pub fn total(card: Card, modifier: i8) -> i8 {
    card.value() as i8 + modifier
}

impl Duel {
    /// FO-30, FO-40: the cards of a hand that may be played.
    pub fn allowed(self, hand: Deck) -> Deck {
        match self.contest {
            Contest::Attack(_) => reds(hand),
            Contest::Defence(_) => blacks(hand),
            Contest::Convincing(_) => hand,
        }
    }

    /// FO-33: the wounds that the attacker inflicts. A convincing that succeeds gives 1.
    pub fn wounds(self, theirs: Card, ours: Card) -> u8 {
        let lead = total(ours, self.ours) - total(theirs, self.theirs);
        let margin = if matches!(self.contest, Contest::Defence(_)) {
            -lead
        } else {
            lead
        };
        match margin {
            ..=0 => 0,
            CLEAVING_MARGIN.. if self.cleaves => 2,
            _ => 1,
        }
    }

    /// Whether our card hits, holds or convinces.
    pub fn succeeds(self, theirs: Card, ours: Card) -> bool {
        (self.wounds(theirs, ours) == 0) == matches!(self.contest, Contest::Defence(_))
    }

    /// FO-53: the lowest card that succeeds, or else the lowest that must be played.
    pub fn thrifty(self, theirs: Card, hand: Deck) -> Option<Card> {
        let cards = lowest_first(self.allowed(hand));
        let winner = cards.iter().find(|&&ours| self.succeeds(theirs, ours));
        let forced = cards
            .first()
            .filter(|_| !matches!(self.contest, Contest::Convincing(_)));
        winner.or(forced).copied()
    }

    /// FO-31: our card and the wounds. A fight with no card played draws one from the fate deck.
    pub fn resolve(
        self,
        theirs: Card,
        played: Option<Card>,
        draw: impl FnOnce() -> Card,
    ) -> (Option<Card>, u8) {
        let ours = match self.contest {
            Contest::Convincing(_) => played,
            _ => Some(played.unwrap_or_else(draw)),
        };
        (ours, ours.map_or(0, |ours| self.wounds(theirs, ours)))
    }

    /// The odds when the fate card is `shown` or yet to be drawn, and `choose` answers it.
    pub fn odds(
        self,
        fate: Deck,
        shown: Option<Card>,
        choose: impl Fn(Card) -> Option<Card>,
    ) -> Odds {
        let spread = odds::enumerate(|chance| {
            let mut fate = fate;
            let theirs = shown.unwrap_or_else(|| draw_by_value(chance, &mut fate, None));
            self.resolve(theirs, choose(theirs), || {
                draw_by_value(chance, &mut fate, Some(theirs))
            })
            .1
        });
        let fight =
            |&wounds: &u8| [MISS, "One wound", "Two wounds"][usize::from(wounds)].to_owned();
        let talk = |&won: &u8| ["Not convinced", "Convinced"][usize::from(won)].to_owned();
        match self.contest {
            Contest::Attack(_) => spread.odds("to hit", |&wounds| wounds > 0, fight),
            Contest::Defence(_) => spread.odds("to hold", |&wounds| wounds == 0, fight),
            Contest::Convincing(_) => spread.odds("to succeed", |&won| won > 0, talk),
        }
    }
}

/// A fate card's suit never matters, so odds branch on its value alone.
fn draw_by_value(chance: &mut dyn Chance, fate: &mut Deck, shown: Option<Card>) -> Card {
    if fate.is_empty() {
        *fate = Deck::PLAIN.minus(shown.into_iter().collect());
    }
    let mut counts = [0; 14];
    fate.iter()
        .for_each(|card| counts[usize::from(card.value())] += 1);
    let value = chance.weighted(&counts) as u8;
    let of_value = Suit::ALL.map(|suit| Card::new(value, suit));
    of_value
        .into_iter()
        .find(|&card| fate.remove(card))
        .expect("a card of that value was counted")
}

/// FO-33: the attacker's modifier, the defender's, and whether the blow can cleave.
fn modifiers(attacker: &Profile, defender: &Profile, ranged: bool) -> (i8, i8, bool) {
    match attacker.shoot.filter(|_| ranged) {
        Some(shoot) => (shoot, defender.guard + COVER, false),
        None => (attacker.fight, defender.guard, attacker.abilities.cleave),
    }
}

impl Forest {
    pub(crate) fn duel(&self, contest: Contest) -> Duel {
        let (ours, theirs, cleaves) = match contest {
            Contest::Attack(bout) => modifiers(
                self.profile(bout.who),
                &self.foe(bout.kind).profile,
                bout.ranged,
            ),
            Contest::Defence(bout) => {
                let (theirs, ours, cleaves) = modifiers(
                    &self.foe(bout.kind).profile,
                    self.profile(bout.who),
                    bout.ranged,
                );
                (ours, theirs, cleaves)
            }
            Contest::Convincing(ward) => (0, self.roster[ward.index()].will, false),
        };
        Duel {
            contest,
            ours,
            theirs,
            cleaves,
        }
    }

    /// The odds of one attack in which both cards come from a full fate deck.
    pub(crate) fn bare_odds(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        #[derive(Clone, Copy, PartialEq)]
        enum Fighter {
            Friend(PieceId),
            Enemy(Kind),
        }
        let find = |text: &str| {
            let friends =
                (self.aliases(self.everyone())).map(|(who, name)| (Fighter::Friend(who), name));
            let enemies = (self.kinds())
                .map(|kind| (Fighter::Enemy(kind), self.foe(kind).profile.name.clone()));
            words::find(text, "a hero, ward or enemy", friends.chain(enemies))
        };
        let (contest, striker) = match (find(attacker)?, find(target)?) {
            (Fighter::Friend(who), Fighter::Enemy(kind)) => (
                Contest::Attack(Bout { who, kind, ranged }),
                self.profile(who),
            ),
            (Fighter::Enemy(kind), Fighter::Friend(who)) => (
                Contest::Defence(Bout { who, kind, ranged }),
                &self.foe(kind).profile,
            ),
            _ => {
                return Err(Refusal::under(
                    "FO-7",
                    "Those two are on the same side. Name one enemy and one hero or ward.",
                ));
            }
        };
        if ranged && striker.shoot.is_none() {
            return Err(Refusal::under(
                "FO-33",
                format!("{} cannot shoot. Ask for close combat.", striker.name),
            ));
        }

        let mut odds = self.duel(contest).odds(Deck::PLAIN, None, |_| None);
        if let Contest::Defence(_) = contest {
            let hits = odds.outcomes.iter().filter(|(label, _)| label != MISS);
            odds.success = hits.map(|(_, chance)| chance).sum();
            odds.aim = "to hit".to_owned();
        }
        Ok(odds)
    }
}
