//! Carrying out orders, and the passing of the days.

use sandtable_core::{Audience, BySide, Outcome, Side, Step, Verdict};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank},
        event::Event,
        front::{Corps, Ending, Post, SECTORS, Secrets, Sector, Spot, Stage, State},
        order::Order,
        shell::Gun,
    },
};

/// The truth while it is being changed.
pub struct Play<'a, 'luck> {
    pub rules: &'a Trenches,
    pub state: &'a mut State,
    pub step: &'a mut Step<'luck, Event>,
}

impl Play<'_, '_> {
    pub fn own(&mut self, side: Side) -> &mut Secrets {
        &mut self.state.secrets[side]
    }

    pub fn corps(&mut self, side: Side) -> &mut Corps {
        &mut self.state.front.corps[side]
    }

    pub fn whisper(&mut self, side: Side, event: Event) {
        self.step.tell(Audience::only(side.seat()), event);
    }

    /// TR-17: each action is paid for and resolved at once.
    pub fn carry_out(&mut self, side: Side, order: Order) {
        let setting_up = self.state.front.is_setting_up();
        if order.is_costly() && !setting_up {
            self.state.front.orders -= 1;
        }
        if let Some(card) = order.played() {
            self.spend(side, card);
        }

        match order {
            Order::Deploy(card, spot) if setting_up => {
                self.own(side).place(card, spot);
                self.show_set_up(side);
            }
            Order::Lift(spot) => {
                self.own(side).lift(spot);
                self.show_set_up(side);
            }
            Order::Listed => {
                self.rules.listed_set_up(side, self.own(side));
                self.show_set_up(side);
            }
            Order::Shuffle => self.shuffle(side),
            Order::Ready { empty } => self.ready(side, empty),
            Order::Deploy(card, spot) => self.deploy(side, card, spot),
            Order::Discard(cards) => {
                cards.cards().for_each(|card| self.spend(side, card));
                self.step.announce(Event::Discarded(side, cards));
            }
            Order::Barrage(card, sector) => {
                self.shell(side, Gun::Barrage(card), sector, |_| true);
            }
            Order::Hate(target) => {
                self.state.front.hate_fired = true;
                self.shell(side, Gun::Hate, target.sector, |slot| slot == target.slot);
            }
            Order::Mortar { from, target } => self.fire_mortar(side, from, target),
            Order::Assault { sector, wave, gas } => self.assault(side, sector, wave, gas),
            Order::Patrol(card, sector) => self.patrol(side, card, sector),
            Order::Flight(card) => self.fly(side, card),
            Order::Standing { sector, save } => self.stand(side, sector, save),
            Order::End => self.end_turn(side),
        }
    }

    /// TR-11: a card goes from the hand to the discards, where all can see it.
    pub fn spend(&mut self, side: Side, card: Rank) {
        self.own(side).hand.take(card);
        self.corps(side).played.add(card);
        if let Some(spied) = &mut self.own(side.enemy()).spied {
            spied.take(card);
        }
    }

    /// Takes a card out of a trench.
    pub fn vacate(&mut self, side: Side, spot: Spot) -> Option<Rank> {
        self.corps(side).posts[spot] = None;
        self.own(side).cards[spot].take()
    }

    /// TR-11.
    pub fn destroy(&mut self, side: Side, spot: Spot) {
        if let Some(card) = self.vacate(side, spot) {
            self.corps(side).destroyed.add(card);
        }
    }

    /// Turns up the card in a slot, if there is one. TR-23: it loses its mark.
    pub fn turn_up(&mut self, side: Side, spot: Spot) -> Option<Rank> {
        let card = self.own(side).cards[spot];
        let post = self.corps(side).posts[spot].as_mut()?;
        (post.shown, post.mark) = (card, None);
        card
    }

    /// TR-20. TR-15: the card enters face down and fresh.
    fn deploy(&mut self, side: Side, card: Rank, spot: Spot) {
        let relieved = self.own(side).place(card, spot);
        let old = self.corps(side).posts[spot].replace(Post {
            fresh: true,
            ..Post::default()
        });
        let deployed = |card, relieved| Event::Deployed {
            side,
            spot,
            card,
            relieved,
        };
        self.step.confide(
            side.seat(),
            deployed(Some(card), relieved.map(Some)),
            deployed(None, old.map(|post| post.shown)),
        );
    }

    /// TR-41.
    fn stand(&mut self, side: Side, sector: Option<Sector>, save: bool) {
        let saving = &mut self.own(side).saving;
        match sector {
            Some(sector) => saving[sector.0] = save,
            None => *saving = [save; SECTORS],
        }
        let event = Event::Standing(side, *saving);
        self.whisper(side, event);
    }

    /// TR-18: a larger hand is kept whole. Each deck has a secret stream of its own.
    pub fn draw_up_to(&mut self, side: Side, size: u8) {
        let (own, chance) = (&mut self.state.secrets[side], self.step.secret(side.0));
        let cards: Pile = (own.hand.len()..size)
            .map_while(|_| own.deck.draw(&mut chance.for_nobody()))
            .collect();
        self.step.show_luck(Audience::only(side.seat()));
        own.hand = own.hand.plus(cards);

        let count = cards.len();
        if count > 0 {
            let drew = |cards| Event::Drew { side, count, cards };
            self.step
                .confide(side.seat(), drew(Some(cards)), drew(None));
        }
    }

    pub fn begin_turn(&mut self, side: Side) {
        let (army, front) = (self.rules.army(side), &mut self.state.front);
        front.stage = Stage::Turn(side);
        front.orders = if front.day == 1 {
            army.first_day_orders
        } else {
            army.orders
        };
        front.hate_fired = false;
        front.assaulted = [false; SECTORS];
        self.step.announce(Event::Began {
            day: front.day,
            side,
        });
    }

    /// TR-18. TR-39: no cards are drawn after the last evening.
    fn end_turn(&mut self, side: Side) {
        self.own(side).spied = None;
        for post in self.corps(side).posts.0.iter_mut().flatten().flatten() {
            (post.fresh, post.fired) = (false, false);
        }

        let (rules, front) = (self.rules, &self.state.front);
        let is_evening = side == Side(1);
        if is_evening && front.day == rules.days {
            return self.finish(Ending::Nightfall {
                score: rules.score(front),
                losses: BySide::from_fn(|side| rules.losses(front, side)),
            });
        }
        self.draw_up_to(side, rules.army(side).hand);
        self.state.front.day += u8::from(is_evening);
        self.begin_turn(side.enemy());
    }

    pub fn finish(&mut self, ending: Ending) {
        self.state.front.stage = Stage::Over(ending);
        self.step.announce(Event::Ended(ending));
    }
}

impl Trenches {
    /// TR-38, TR-39. TR-8: ground decides a game, and losses only break a tie.
    pub(crate) fn verdict(&self, ending: Ending) -> Outcome {
        match ending {
            Ending::Breakthrough(side, sector) => Outcome {
                verdict: Verdict::Won(side),
                reason: format!(
                    "The {} side has broken through at {}.",
                    self.name(side),
                    self.place(sector)
                ),
            },
            Ending::Nightfall {
                score,
                losses: BySide([first, second]),
            } => {
                let verdict = match score.cmp(&self.par).then(second.cmp(&first)) {
                    std::cmp::Ordering::Greater => Verdict::Won(Side(0)),
                    std::cmp::Ordering::Less => Verdict::Won(Side(1)),
                    std::cmp::Ordering::Equal => Verdict::Drawn,
                };
                let [one, two] = Side::BOTH.map(|side| self.name(side));
                let standing = if score == self.par {
                    format!(
                        "which is par, with {one} losses of {first} and {two} losses of {second}"
                    )
                } else {
                    format!(
                        "{} the par of {}",
                        if score > self.par { "above" } else { "below" },
                        self.par
                    )
                };
                Outcome {
                    verdict,
                    reason: format!("The last day ends on a score of {score}, {standing}."),
                }
            }
        }
    }
}
