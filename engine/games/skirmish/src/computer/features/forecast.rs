//! Quick odds from the cards that are left, taking each card as an independent draw.

use std::{array, cell::OnceCell};

use sandtable_core::{Deck, Side};

use crate::rules::{
    combat::Contest,
    melee::{Loss, Melee},
    shooting::Shot,
};

const VALUES: usize = 13;
/// Hands of more cards than this are all much alike.
const MOST_CARDS: usize = 6;
/// A deck with few cards is soon shuffled, so each value counts as this many cards more.
const RESHUFFLE: f32 = 0.15;

/// The chance that the attacker's card leads by at least -12, -11 and so on, to 13.
type Leads = [f32; 2 * VALUES];

/// The chances that a figure is made a casualty, and that it is Downed.
#[derive(Clone, Copy, Default)]
pub struct Harm {
    pub dies: f32,
    pub falls: f32,
}

impl Harm {
    /// The chance that it will not act in its next phase.
    pub fn stops(self) -> f32 {
        self.dies + self.falls
    }
}

pub struct Forecast {
    /// For each side, the chance that a card is worth at most 0, 1 and so on.
    at_most: [[f32; VALUES + 1]; 2],
    /// By the attacking side, its number of cards and the defender's.
    leads: [[[OnceCell<Leads>; MOST_CARDS]; MOST_CARDS]; 2],
    /// The least margins at which a strike kills, Downs, is no worse than a retreat, and is
    /// survived.
    strikes: [i8; 4],
    /// The least margin at which a shot Downs.
    shot: i8,
}

fn least_margin(is_enough: impl Fn(i8) -> bool) -> i8 {
    let kings = VALUES as i8;
    (-kings..kings).find(|&it| is_enough(it)).unwrap_or(kings)
}

impl Forecast {
    pub fn new(decks: [Deck; 2]) -> Forecast {
        let at_most = decks.map(|deck| {
            let mut counts = [0.0; VALUES + 1];
            for card in deck.iter().filter(|card| !card.is_joker()) {
                counts[usize::from(card.value())] += 1.0;
            }
            for value in 1..=VALUES {
                counts[value] += counts[value - 1] + RESHUFFLE;
            }
            counts.map(|count| count / counts[VALUES])
        });
        let lost = |loss| Melee::Lost(std::cmp::Reverse(loss));
        let results = [
            Melee::Won(Loss::Casualty),
            Melee::Won(Loss::RetreatsAndFalls),
            lost(Loss::Retreats),
            lost(Loss::RetreatsAndFalls),
        ];
        Forecast {
            at_most,
            leads: Default::default(),
            strikes: results.map(|result| least_margin(|margin| Melee::of(margin) <= result)),
            shot: least_margin(|margin| Shot::of(margin) == Shot::Downs),
        }
    }

    /// The chance that a side's next phase has at least so many AP.
    pub fn affords(&self, side: Side, ap: u8) -> f32 {
        1.0 - self.at_most[side.index()][usize::from(ap.saturating_sub(1)).min(VALUES)]
    }

    /// The chance that a contest's margin is at least this.
    fn reaches(&self, contest: Contest, margin: i8) -> f32 {
        let side = contest.0[0].who.side;
        let [attack, defence] = (contest.0).map(|it| usize::from(it.cards).min(MOST_CARDS));
        let leads = self.leads[side.index()][attack - 1][defence - 1].get_or_init(|| {
            let best = |side: Side, cards: usize| {
                let card = self.at_most[side.index()];
                (1..cards).fold(card, |best, _| array::from_fn(|at| best[at] * card[at]))
            };
            let (own, other) = (best(side, attack), best(side.enemy(), defence));
            // The defender's card must be at most the attacker's less the lead.
            let beaten: [f32; 3 * VALUES] =
                array::from_fn(|place| other[(2 * VALUES - 1).saturating_sub(place).min(VALUES)]);
            let mut leads = [0.0; 2 * VALUES];
            for value in 1..=VALUES {
                for (lead, beaten) in leads.iter_mut().zip(&beaten[VALUES - value..]) {
                    *lead += (own[value] - own[value - 1]) * beaten;
                }
            }
            leads
        });
        let lead = margin - contest.margin(0, 0);
        leads[(lead + VALUES as i8 - 1).clamp(0, 2 * VALUES as i8 - 1) as usize]
    }

    /// What a strike does to the attacker, and to the defender.
    pub fn strike(&self, contest: Contest) -> [Harm; 2] {
        let [kills, downs, stands, lives] = self.strikes.map(|it| self.reaches(contest, it));
        [(1.0 - lives, lives - stands), (kills, downs - kills)]
            .map(|(dies, falls)| Harm { dies, falls })
    }

    /// What a shot does to its target.
    pub fn shot(&self, contest: Contest) -> Harm {
        Harm {
            dies: 0.0,
            falls: self.reaches(contest, self.shot),
        }
    }
}
