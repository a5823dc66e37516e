//! Strikes, and the retreats that follow them.

use std::cmp::Reverse;

use sandtable_core::{PieceId, Point};

use crate::{
    Skirmish,
    rules::{
        board::{Board, Figure, Place},
        combat::{Contest, Fighter},
        event::{Event, Gait},
        movement::Obstacles,
        play::Play,
        route::{INCH, MAX_STEPS, Risk, Route, Search},
    },
};

/// What a melee costs its loser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    Casualty,
    RetreatsAndFalls,
    Retreats,
}

/// How a melee ends, from the best for the attacker to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Melee {
    Won(Loss),
    Lost(Reverse<Loss>),
}

impl Melee {
    /// SK-57: on equal scores it is the attacker who retreats.
    pub fn of(margin: i8) -> Melee {
        let loss = match margin.unsigned_abs() {
            0..=3 => Loss::Retreats,
            4..=5 => Loss::RetreatsAndFalls,
            _ => Loss::Casualty,
        };
        if margin > 0 {
            Melee::Won(loss)
        } else {
            Melee::Lost(Reverse(loss))
        }
    }

    /// The loser, as 0 for the attacker or 1 for the defender, and its loss.
    pub fn loser(self) -> (usize, Loss) {
        match self {
            Melee::Won(loss) => (1, loss),
            Melee::Lost(Reverse(loss)) => (0, loss),
        }
    }
}

impl Skirmish {
    /// SK-53: the attacker draws 2 cards and the defender 1, and each more for being a Bruiser.
    /// Cover and Tough do not count (SK-56).
    pub(crate) fn duel(&self, pair: [(&Figure, Point); 2]) -> Contest {
        Contest([(0, 2), (1, 1)].map(|(role, cards)| {
            let ((figure, at), (other, _)) = (pair[role], pair[1 - role]);
            Fighter {
                who: figure.who,
                at,
                cards: cards + self.kind(figure.who).bruiser,
                bonus: self.blade(figure).modifier,
                penalty: self.kind(other.who).melee_defence(),
            }
        }))
    }

    /// A strike from a point on a standing enemy.
    pub(crate) fn melee(
        &self,
        board: &Board,
        id: PieceId,
        from: Point,
        target: PieceId,
    ) -> Option<Contest> {
        let at = board[target].standing_at()?;
        let Contest(mut fighters) = self.duel([(&board[id], from), (&board[target], at)]);

        // SK-54: 1 more card if any friend has the opponent in its ZOC.
        for (fighter, (own, opponent)) in fighters.iter_mut().zip([(id, at), (target, from)]) {
            let mut friends = self.zones(board, fighter.who.side);
            fighter.cards +=
                u8::from(friends.any(|friend| friend.id != own && friend.holds(opponent)));
        }
        Some(Contest(fighters))
    }

    /// SK-59: the path of a retreat, which ends beyond the winner's reach (SK-58).
    fn retreat(
        &self,
        obstacles: &Obstacles,
        start: Point,
        winner: Point,
        reach: i32,
    ) -> Option<Route> {
        let is_clear = |point: Point| point != start && point.d2(winner) > reach;
        let step = |from: Point, to: Point, risk| {
            let is_away = to.d2(winner) > from.d2(winner);
            (is_away && !is_clear(from) && obstacles.allow(from, to)).then_some(risk)
        };
        // Each step leads away, so a path is clear of any weapon long before this budget is spent.
        let starts = [Route::standing_at(start, Risk::default())];
        let mut ends = Search::new(self.field.grid(), starts, MAX_STEPS * INCH, None, step)
            .filter(|route| is_clear(route.end))
            .peekable();
        let cheapest = ends.peek()?.cost;
        ends.take_while(|route| route.cost == cheapest)
            .min_by_key(|route| (Reverse(route.end.d2(winner)), route.end))
    }
}

impl Play<'_, '_> {
    pub fn strike(&mut self, id: PieceId, target: PieceId) {
        let (Some(from), Some(at)) = (self.board[id].at(), self.board[target].at()) else {
            return;
        };
        let Some(contest) = self.rules.melee(self.board, id, from, target) else {
            // SK-61: a strike on a Downed figure draws no cards.
            self.board[target].place = Place::Casualty;
            let (who, target) = (self.board[id].who, self.board[target].who);
            return self.step.announce(Event::Dispatched {
                who,
                from,
                target,
                at,
            });
        };

        let showdown = self.settle_contest(contest);
        let margin = showdown.margin();
        self.step.announce(Event::Struck(showdown));
        let Some((role, loss)) = margin.map(|margin| Melee::of(margin).loser()) else {
            return;
        };

        let (loser, winner) = ([id, target][role], [target, id][role]);
        if loss == Loss::Casualty {
            self.board[loser].place = Place::Casualty;
            return;
        }
        let (start, threat) = (contest.0[role].at, contest.0[1 - role].at);
        let reach = self.rules.blade(&self.board[winner]).reach;
        // SK-60: a figure that is about to be Downed anyway takes no creek test.
        self.give_ground(
            loser,
            Gait::Retreat,
            loss == Loss::Retreats,
            |play, obstacles| play.rules.retreat(obstacles, start, threat, reach),
        );
        if loss == Loss::RetreatsAndFalls {
            self.down(loser);
        }
    }
}
