//! Exact odds from one player's knowledge. A face-down card is taken to be any unseen trench card
//! that fits its mark, and a defender who holds an Ace is taken to counter-attack.

use std::{collections::BTreeMap, sync::LazyLock};

use sandtable_core::{
    Chance, Refusal, Side, Words,
    odds::{self, Fraction, Odds, Spread},
    prose,
};

use crate::{
    Trenches,
    rules::{
        assault::{Decision, decide},
        cards::{Pile, Rank, Role},
        check::Command,
        front::{Post, SLOTS, Sector, Trench},
        order::Order,
        shell::{EXPOSURE, HATE_DICE, LARGEST, SHELL_DICE, Shell},
    },
};

/// The ways for three dice to fall, which the ways for two divide.
pub const ROLLS: u32 = 216;

/// In how many of [`ROLLS`] a shell destroys a card of this Size.
pub fn hits(dice: usize, size: u8) -> u32 {
    static TABLE: LazyLock<[Vec<u32>; 2]> = LazyLock::new(|| {
        [SHELL_DICE, HATE_DICE].map(|dice| {
            let ways = |size| {
                let spread = odds::enumerate(|chance| Shell::roll(chance, dice).destroys(size));
                (odds::decimal(&spread.of(|&hit| hit)) * f64::from(ROLLS)).round() as u32
            };
            (0..=LARGEST + EXPOSURE).map(ways).collect()
        })
    });
    TABLE[dice - SHELL_DICE][usize::from(size)]
}

pub fn hit_chance(dice: usize, size: u8) -> f32 {
    hits(dice, size) as f32 / ROLLS as f32
}

/// All that matters of a defending trench.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Garrison {
    strength: u16,
    mortars: u8,
    /// Those face down, which therefore are not in the hand.
    aces: u8,
}

/// Where a defender's Aces could be: `hand` cards out of `cards`, of which `aces` are wild.
#[derive(Clone, Copy, Default)]
struct Reserve {
    hand: u8,
    cards: u8,
    aces: u8,
}

impl Reserve {
    fn holds_ace(self, chance: &mut dyn Chance) -> bool {
        self.aces > 0
            && (0..self.hand).any(|drawn| {
                chance.weighted(&[self.aces.into(), (self.cards - drawn - self.aces).into()]) == 0
            })
    }
}

impl Trenches {
    /// Visits each way to tell which cards these posts are, folding `add` over its cards, with the
    /// number of deals that give it.
    fn each_deal<T: Copy>(
        &self,
        posts: &[Post],
        mut unseen: Pile,
        (sum, ways): (T, u32),
        add: &impl Fn(T, Post, Rank) -> T,
        visit: &mut impl FnMut(T, u32),
    ) {
        let Some((&post, rest)) = posts.split_first() else {
            return visit(sum, ways);
        };
        let suspects = self.suspects(post, unseen);
        for card in suspects.kinds() {
            let taken = post.shown.is_none() && unseen.take(card);
            let next = (add(sum, post, card), ways * u32::from(suspects.count(card)));
            self.each_deal(rest, unseen, next, add, visit);
            if taken {
                unseen.add(card);
            }
        }
    }

    /// How many cards are destroyed by one shell at each of these posts.
    fn shelling(&self, posts: &[Post], unseen: Pile, dice: usize) -> Odds {
        // Entry n counts the rolls that destroy n of the cards so far.
        let add = |rolls: [u32; SLOTS + 1], post: Post, card| {
            let hit = hits(dice, self.size(card, post.shown.is_some()));
            std::array::from_fn(|n| {
                rolls[n] * (ROLLS - hit) + n.checked_sub(1).map_or(0, |fewer| rolls[fewer] * hit)
            })
        };
        // Cards of one Size are alike to a shell, so the first of them stands for all.
        let unseen = unseen.only(|card| self.role(card).digs_in());
        let first_like = |card| {
            let is_like = |&other: &Rank| self.size(other, false) == self.size(card, false);
            unseen.kinds().find(is_like)
        };
        let unseen = unseen.cards().filter_map(first_like).collect();

        let mut counts = [0_u64; SLOTS + 1];
        self.each_deal(
            posts,
            unseen,
            ([1, 0, 0, 0, 0], 1),
            &add,
            &mut |rolls, ways| {
                for (count, rolls) in counts.iter_mut().zip(rolls) {
                    *count += u64::from(rolls) * u64::from(ways);
                }
            },
        );

        let total: u64 = counts.iter().sum();
        let possible = (0_u8..).zip(counts).filter(|&(_, count)| count > 0);
        let results = possible
            .map(|(destroyed, count)| (destroyed, Fraction::new(count.into(), total.into())));
        let spread = Spread {
            results: results.collect(),
            exact: true,
        };
        let label = |&destroyed: &u8| match destroyed {
            0 => "Nothing is destroyed".to_owned(),
            _ => prose::count(destroyed, "card is destroyed", "cards are destroyed"),
        };
        spread.odds(
            if posts.len() > 1 {
                "to hit any"
            } else {
                "to destroy"
            },
            |&destroyed| destroyed > 0,
            label,
        )
    }

    /// An assault on these posts. `wire` is `None` under gas, and `reserve` tells where the Aces
    /// could be when so many of them are face down here.
    fn storming(
        &self,
        attackers: Trench,
        posts: &[Post],
        unseen: Pile,
        wire: Option<u8>,
        reserve: impl Fn(u8) -> Reserve,
    ) -> Odds {
        let add = |sum: Garrison, post: Post, card| Garrison {
            strength: sum.strength + self.strength([card]),
            mortars: sum.mortars + u8::from(wire.is_some() && self.role(card) == Role::Mortar),
            aces: sum.aces + u8::from(post.shown.is_none() && self.role(card) == Role::Wild),
        };
        let mut tally: BTreeMap<Garrison, u32> = BTreeMap::new();
        let full = self.total(attackers);
        self.each_deal(
            posts,
            unseen,
            (Garrison::default(), 1),
            &add,
            &mut |mut garrison, ways| {
                // Trenches too strong to take are alike but for their mortars, and are counted together.
                if garrison.strength >= full {
                    (garrison.strength, garrison.aces) = (full, 0);
                }
                *tally.entry(garrison).or_default() += ways;
            },
        );
        let (garrisons, ways): (Vec<Garrison>, Vec<u32>) = tally.into_iter().unzip();

        let spread = odds::enumerate(|chance| {
            let (garrison, mut attackers) = (garrisons[chance.weighted(&ways)], attackers);
            for _ in 0..garrison.mortars {
                if let Some((slot, card)) = self.strongest(&attackers) {
                    let hit = hits(SHELL_DICE, self.size(card, true));
                    attackers[slot].take_if(|_| chance.weighted(&[hit, ROLLS - hit]) == 0);
                }
            }
            let defence = garrison.strength + u16::from(wire.unwrap_or(0));
            decide(self.total(attackers), defence, || {
                reserve(garrison.aces).holds_ace(chance)
            })
        });
        // TR-35: a beaten assault loses every attacker.
        let risk = spread.of(|&decision| decision != Decision::Taken);
        let odds = spread.odds(
            "to win",
            |&decision| decision == Decision::Taken,
            |decision| {
                match decision {
                    Decision::Taken => "The trench is taken",
                    Decision::Held => "The assault fails",
                    Decision::Retaken => "A counter-attack holds the trench",
                }
                .to_owned()
            },
        );
        odds.risking(risk)
    }

    /// One card against another that is face down and alone, with the line at 0 and no Aces held.
    /// The attacker may also be "hate".
    pub(crate) fn duel(&self, attacker: &str, target: &str, ranged: bool) -> Result<Odds, Refusal> {
        let piece = |text| {
            let mut words = Words::new(text);
            let side = words.attempt(|words| {
                self.read_side(words)
                    .and_then(|side| self.read_card(&mut { *words }).map(|_| side))
            });
            let card = self.read_card(&mut words)?;
            words.end().map(|()| (side, card))
        };
        let (side, target) = piece(target)?;
        if !self.role(target).digs_in() {
            return Err(Refusal::under(
                "TR-9",
                "Only a trench card can be a target. Try a battalion.",
            ));
        }
        let (posts, unseen) = ([Post::default()], Pile::from_iter([target]));
        if sandtable_core::words::parts(attacker)
            .last()
            .is_some_and(|word| word == "hate")
        {
            return Ok(self.shelling(&posts, unseen, HATE_DICE));
        }

        let (enemy, card) = piece(attacker)?;
        match (self.role(card), ranged) {
            (Role::Mortar | Role::Barrage, _) | (Role::Wild, true) => {
                Ok(self.shelling(&posts, unseen, SHELL_DICE))
            }
            (Role::Battalion | Role::Wild, false) => {
                let side = side.or(enemy.map(Side::enemy)).unwrap_or(Side(1));
                let wire = self.wire(&self.blank().front, side, Sector(0));
                Ok(self.storming(
                    [Some(card), None, None, None],
                    &posts,
                    unseen,
                    Some(wire),
                    |_| Reserve::default(),
                ))
            }
            _ => Err(Refusal::under(
                "TR-9",
                "That card cannot attack so. Battalions assault, and mortars, barrages and \"hate\" shell.",
            )),
        }
    }
}

impl Command<'_> {
    /// Whether an order is an attack that cannot succeed.
    pub fn is_hopeless(&self, order: Order) -> bool {
        self.odds(order).is_some_and(|odds| odds.is_hopeless())
    }

    pub fn odds(&self, order: Order) -> Option<Odds> {
        self.check(order).ok()?;
        let (rules, unseen) = (self.rules, self.unseen());
        let trench = |sector| {
            self.enemy()
                .in_sector(sector)
                .map(|(_, post)| post)
                .collect::<Vec<_>>()
        };
        Some(match order {
            Order::Hate(target) => rules.shelling(&[self.enemy()[target]?], unseen, HATE_DICE),
            Order::Mortar { target, .. } => {
                rules.shelling(&[self.enemy()[target]?], unseen, SHELL_DICE)
            }
            Order::Barrage(_, sector) => rules.shelling(&trench(sector), unseen, SHELL_DICE),
            Order::Assault { sector, wave, gas } => {
                let (posts, enemy) = (trench(sector), self.side.enemy());
                let wire = gas.is_none().then(|| rules.wire(self.front, enemy, sector));
                let hidden = posts.iter().filter(|post| post.shown.is_none()).count() as u8;
                let aces = |pile: Pile| pile.only(|card| rules.role(card) == Role::Wild).len();
                let hand = self.view.hands[enemy];
                let reserve = |dug_in: u8| match self.own.spied {
                    Some(seen) => Reserve {
                        hand,
                        cards: hand,
                        aces: aces(seen),
                    },
                    None => Reserve {
                        hand,
                        cards: unseen.len() - hidden,
                        aces: aces(unseen) - dug_in,
                    },
                };
                rules.storming(self.attackers(sector, wave), &posts, unseen, wire, reserve)
            }
            _ => return None,
        })
    }
}
