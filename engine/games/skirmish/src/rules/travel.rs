//! Takes a figure along a path, through the creek and into whatever is hiding on the way.

use sandtable_core::{Audience, Card, PieceId, Point, favour::Want};

use crate::rules::{
    board::Place,
    check::Move,
    event::{Discovery, Event, Gait},
    movement::{Obstacles, corners},
    play::Play,
    route::Route,
    terrain::ADJACENT,
};

/// SK-50: how a figure fares on entering the creek.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wading {
    CarriesOn,
    Stops,
    Falls,
    /// SK-51: the first card was a joker, which cancels the step.
    Cancelled,
}

impl Wading {
    pub fn of(first: Card, second: Option<Card>) -> Wading {
        match second {
            _ if first.is_joker() => Wading::Cancelled,
            None => Wading::CarriesOn,
            Some(second) if second.is_red() => Wading::Falls,
            Some(_) => Wading::Stops,
        }
    }
}

/// What happened on the way along a path.
#[derive(Default)]
struct Journey {
    /// How many steps were taken.
    steps: usize,
    /// Where a hidden traveller was revealed.
    revealed_at: Option<Point>,
    tests: Vec<(Card, Option<Card>)>,
    /// The hidden enemies that it ran into.
    ambushers: Vec<PieceId>,
}

impl Play<'_, '_> {
    /// A move in a figure's own activation. It costs its full AP even if it is cut short (SK-40).
    pub fn make_move(&mut self, id: PieceId, movement: Move) {
        let activation = self.board.purse.spend(id, movement.price);
        activation.moves += 1;
        activation.withdrew |= movement.withdraws;

        let gait = if movement.withdraws {
            Gait::Withdrawal
        } else {
            Gait::Move
        };
        self.travel(id, movement.route, gait, true);
        if !self.joker {
            self.spot(id);
        }
    }

    /// SK-82: a retreat or flinch is planned as if no hidden figure existed. Hidden friends that
    /// would block it are revealed, and it is planned again.
    pub fn give_ground(
        &mut self,
        id: PieceId,
        gait: Gait,
        tests_creek: bool,
        plan: impl Fn(&Self, &Obstacles) -> Option<Route>,
    ) {
        let (who, Some(start)) = (self.board[id].who, self.board[id].at()) else {
            return;
        };
        loop {
            let seen = self
                .rules
                .obstacles(self.board, id, |other| !other.is_hidden());
            let Some(route) = plan(self, &seen) else {
                return self.step.announce(Event::Stayed(who, gait));
            };

            let known = self.rules.obstacles(self.board, id, |other| {
                other.who.side == who.side || !other.is_hidden()
            });
            let mut in_the_way = Vec::new();
            for (from, to) in [start].into_iter().chain(route.steps()).zip(route.steps()) {
                let squeeze = corners(from, to)
                    .filter(|pair| pair.iter().all(|&corner| known.blocks(corner)));
                let points = squeeze.into_iter().flatten().chain([to]);
                in_the_way.extend(points.filter_map(|point| self.board.holder(point)));
            }
            in_the_way.retain(|&other| {
                self.board[other].is_hidden() && self.board[other].who.side == who.side
            });

            if in_the_way.is_empty() {
                return self.travel(id, route, gait, tests_creek);
            }
            for friend in in_the_way {
                self.reveal(friend, Discovery::InTheWay);
            }
        }
    }

    fn travel(&mut self, id: PieceId, route: Route, gait: Gait, tests_creek: bool) {
        let before = self.board[id];
        let who = before.who;
        let has_secrets = self.board.has_hidden(who.side);
        let journey = self.walk(id, route, tests_creek);

        if self.step.is_heard() {
            let path: Vec<Point> = route.steps().take(journey.steps).collect();
            let (owner, end) = (who.side.seat(), path.last().copied());
            // SK-83: others see where the move starts, or where the mover was revealed, and its end.
            let is_veiled = has_secrets && matches!(gait, Gait::Move | Gait::Withdrawal);
            let shown_from = if before.is_hidden() {
                journey.revealed_at
            } else {
                before.at()
            };

            if end.is_some() {
                let audience = if is_veiled {
                    Audience::only(owner)
                } else {
                    Audience::Everyone
                };
                let unseen = self.board[id].is_hidden();
                self.step.tell(
                    audience,
                    Event::Moved {
                        who,
                        from: before.at(),
                        path,
                        gait,
                        unseen,
                    },
                );
            }
            if let Some(at) = journey.revealed_at {
                self.step.announce(Event::Revealed {
                    who,
                    at,
                    how: Discovery::Moving,
                });
            }
            if let Some(end) = end
                .filter(|&end| is_veiled && !self.board[id].is_hidden() && Some(end) != shown_from)
            {
                let gait = if before.is_hidden() { Gait::Move } else { gait };
                let lesser = Event::Moved {
                    who,
                    from: shown_from,
                    path: vec![end],
                    gait,
                    unseen: false,
                };
                self.step.tell(Audience::except(owner), lesser);
            }
            for (first, second) in journey.tests {
                self.step.announce(Event::CreekTest { who, first, second });
            }
        }
        for enemy in journey.ambushers {
            self.reveal(enemy, Discovery::Bumped);
        }
    }

    /// Takes the steps of a path one by one, until something stops the figure. Steps that were
    /// taken before a joker stay taken (SK-15).
    fn walk(&mut self, id: PieceId, route: Route, tests_creek: bool) -> Journey {
        let side = self.board[id].who.side;
        let is_seeking = self.board.has_hidden(side.enemy());
        let mut journey = Journey::default();

        for to in route.steps() {
            let from = self.board[id].at();
            let is_tested = tests_creek && self.rules.field.enters_creek(from, to);
            let mut wading = Wading::CarriesOn;
            if is_tested {
                let first = self.draw(side, Want::Black);
                let second = first.is_red().then(|| self.draw(side, Want::Black));
                journey.tests.push((first, second));
                wading = Wading::of(first, second);
            }

            // SK-81: a creek test reveals a hidden figure even if its step is cancelled.
            let Some(at) = (if wading == Wading::Cancelled {
                from
            } else {
                Some(to)
            }) else {
                break;
            };
            let was_hidden = self.board[id].is_hidden();
            let stays_hidden =
                was_hidden && !is_tested && !self.rules.exposes(self.board, side, at);
            self.board[id].place = if stays_hidden {
                Place::Hidden(at)
            } else {
                Place::Standing(at)
            };
            if was_hidden && !stays_hidden {
                journey.revealed_at = Some(at);
            }
            if wading == Wading::Cancelled {
                break;
            }
            journey.steps += 1;

            // SK-80: a step that ends beside hidden enemies reveals them, and ends the move.
            if is_seeking {
                journey.ambushers = self.lurkers(side.enemy(), |lair| lair.d2(to) <= ADJACENT);
            }
            if wading != Wading::CarriesOn {
                self.founder(id, wading);
                break;
            }
            if !journey.ambushers.is_empty() {
                break;
            }
        }
        journey
    }

    /// SK-51: a figure stopped by a red card makes no more moves this phase.
    fn founder(&mut self, id: PieceId, wading: Wading) {
        if let Some(active) = self
            .board
            .purse
            .active
            .as_mut()
            .filter(|active| active.figure == id)
        {
            active.stopped = true;
        }
        if wading == Wading::Falls {
            self.down(id);
        }
        self.step.surprise();
    }
}
