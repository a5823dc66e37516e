//! One guess at the secrets and at the luck to come, in which rival orders are played out.
//!
//! Few playouts can be afforded, so orders must differ by their merit and not by their dice. In one
//! world, the same order in the same turn always meets the same luck, whatever came before it.

use std::time::Instant;

use sandtable_core::{Lineup, Rng, Ruleset, Seat, Side, Step, ruleset::Horizon, weights::Weights};

use crate::playout::team_view;

pub(crate) struct World<'a, R: Ruleset> {
    rules: &'a R,
    lineup: &'a Lineup,
    state: R::State,
    turns: Vec<Turn<R::Order>>,
    rng: Rng,
}

/// What is fated in one side's run of orders.
struct Turn<O> {
    /// Breaks the players' ties.
    whims: Rng,
    /// The luck of each order that any playout has given. An order given twice is here twice.
    fates: Vec<Fate<O>>,
}

struct Fate<O> {
    order: O,
    luck: Rng,
    /// The playout in hand has used it.
    spent: bool,
}

impl<'a, R: Ruleset> World<'a, R> {
    pub fn imagine(rules: &'a R, lineup: &'a Lineup, view: &R::View, rng: &mut Rng) -> Self {
        World {
            rules,
            lineup,
            state: rules.imagine(view, rng),
            turns: Vec::new(),
            rng: rng.fork(),
        }
    }

    /// A seat's prospects after it gives an order and everyone then plays by judgement to the
    /// horizon, unless the deadline comes first.
    pub fn play(
        &mut self,
        view: &R::View,
        seat: Seat,
        order: &R::Order,
        horizon: Horizon,
        deadline: Option<Instant>,
    ) -> Option<f32> {
        let (rules, side) = (self.rules, self.lineup.side_of(seat));
        let mut state = self.state.clone();
        let (mut turn, mut mover) = (0, side);
        let mut whims = self.begin(turn);
        self.give(&mut state, view, order.clone(), turn);

        for _ in 1..horizon.orders {
            let Some(seat) = self.next_seat(&state, mover) else {
                break;
            };
            if self.lineup.side_of(seat) != mover {
                (turn, mover) = (turn + 1, self.lineup.side_of(seat));
                if turn >= usize::from(horizon.turns) {
                    break;
                }
                whims = self.begin(turn);
            }
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return None;
            }
            let view = team_view(rules, self.lineup, &state, seat);
            let order = rules.judge(&view, &R::Weights::TUNED, &mut whims.fork());
            self.give(&mut state, &view, order, turn);
        }
        Some(rules.evaluate(&state, side))
    }

    /// When several sides are due, the one that is giving orders finishes first.
    fn next_seat(&self, state: &R::State, mover: Side) -> Option<Seat> {
        let due = self.rules.due(state);
        due.iter()
            .find(|&seat| self.lineup.side_of(seat) == mover)
            .or(due.first())
    }

    /// Makes a turn's luck available again, and gives its whims.
    fn begin(&mut self, turn: usize) -> Rng {
        if turn == self.turns.len() {
            self.turns.push(Turn {
                whims: self.rng.fork(),
                fates: Vec::new(),
            });
        }
        let turn = &mut self.turns[turn];
        turn.fates.iter_mut().for_each(|fate| fate.spent = false);
        turn.whims.clone()
    }

    fn give(&mut self, state: &mut R::State, view: &R::View, order: R::Order, turn: usize) {
        let plan = (self.rules.check(view, &order))
            .unwrap_or_else(|refusal| panic!("the computer's {order:?} was refused: {refusal}"));

        let fates = &mut self.turns[turn].fates;
        let known = fates
            .iter()
            .position(|fate| !fate.spent && fate.order == order);
        let index = known.unwrap_or_else(|| {
            fates.push(Fate {
                order,
                luck: self.rng.fork(),
                spent: false,
            });
            fates.len() - 1
        });
        fates[index].spent = true;
        let mut luck = fates[index].luck.clone();
        self.rules.apply(state, plan, &mut Step::silent(&mut luck));
    }
}
