//! How many can play a scenario and how long it takes, from simulated games.

use std::{
    fmt,
    time::{Duration, Instant},
};

use sandtable_core::{
    Options, Refusal, Rng, Seat, Seats, Side, Viewer, file::Problems, missions::Verb, prose,
    report::Weight,
};
use serde::{Deserialize, Serialize};

use crate::{Moved, Player, Position, Rules};

const GAMES: u64 = 16;
/// What a live player is taken to need: to see that it is their move and read the board, and then
/// for each order.
const DECISION_SECONDS: f64 = 40.0;
const ORDER_SECONDS: f64 = 25.0;
/// With a day for each move, a player is taken to answer in half of it.
const DECISION_DAYS: f64 = 0.5;
/// The orders in a decision, where the computer cannot show how many there would be.
const USUAL_ORDERS: f64 = 8.0;
/// The players for a side of whose pieces nothing is public.
const UNSEEN_TEAM: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate {
    /// The least and the most, on all sides together.
    pub players: [u8; 2],
    pub cooperative: bool,
    /// Played live.
    pub minutes: u32,
    /// Played by post, at a day a move.
    pub days: u32,
    /// No game reached its end in the time allowed, so one takes longer than this.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_least: bool,
}

/// Which pieces may be counted to say how many can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forces {
    /// All, since anyone can read the file.
    Open,
    /// Those that a spectator knows of at the start.
    Secret,
}

/// How far a seat has come along the longest chain of decisions that waited for each other.
#[derive(Clone, Copy, Default)]
struct Elapsed {
    decisions: f64,
    orders: f64,
}

impl Elapsed {
    fn max(self, other: Elapsed) -> Elapsed {
        Elapsed {
            decisions: self.decisions.max(other.decisions),
            orders: self.orders.max(other.orders),
        }
    }
}

impl Estimate {
    /// Plays a valid scenario between `greedy` players. With no `budget`, the result is always the
    /// same. With one, it gives no new order once that is spent.
    ///
    /// # Panics
    /// If the rules do, which is what a caller with an untrusted file must contain.
    pub fn of(text: &str, forces: Forces, budget: Option<Duration>) -> Result<Estimate, Problems> {
        let rules = crate::load(text, &Options::default())?;
        let start = Instant::now();
        let spent = || budget.map_or(0.0, |budget| start.elapsed().div_duration_f64(budget));

        let mut games = Vec::new();
        for seed in (0..GAMES).take_while(|&seed| seed == 0 || spent() < 0.5) {
            let mut game = Game::start(&*rules, seed);
            if let Err(cause) = game.play(spent) {
                let mut problems = Problems::default();
                problems.add(0..0, format!("A trial game went wrong. {cause}"));
                return Err(problems);
            }
            games.push(game);
        }
        // The last may have been cut short, and counts only if there is no other.
        if games.len() > 1 {
            games.retain(|game| game.hurried_from.is_none() && game.is_over());
        }

        let mean = |of: fn(Elapsed) -> f64| {
            games.iter().map(|game| of(game.length())).sum::<f64>() / games.len() as f64
        };
        let seconds = mean(|it| it.decisions * DECISION_SECONDS + it.orders * ORDER_SECONDS);
        let minutes = seconds / 60.0;
        let days = mean(|it| it.decisions * DECISION_DAYS);
        Ok(Estimate {
            players: players(text, &*rules, forces),
            cooperative: rules.lineup().sides.len() == 1,
            minutes: rounded(minutes, if minutes < 60.0 { 5 } else { 15 }),
            days: rounded(days, if days < 20.0 { 1 } else { 5 }),
            at_least: games.iter().any(|game| !game.is_over()),
        })
    }

    pub fn suits(&self, players: u8) -> bool {
        (self.players[0]..=self.players[1]).contains(&players)
    }

    /// "1 to 6 players".
    pub fn headcount(&self) -> String {
        match self.players {
            [least, most] if least == most => prose::count(most, "player", "players"),
            [least, most] => format!("{least} to {most} players"),
        }
    }

    /// "about 45 minutes live or 9 days by post".
    pub fn length(&self) -> String {
        let (roughly, days) = (
            if self.at_least { "over" } else { "about" },
            prose::count(self.days, "day", "days"),
        );
        format!("{roughly} {} minutes live or {days} by post", self.minutes)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.headcount(), self.length())
    }
}

/// The nearest multiple of a step, and never nothing.
fn rounded(value: f64, step: u32) -> u32 {
    ((value / f64::from(step)).round() as u32).max(1) * step
}

/// A side takes a player for each seat or, if that is more, as many as it can give about that many
/// pieces each: two for 2 pieces, three for 5 and four for 10. Cards are not dealt among players.
fn players(text: &str, rules: &dyn Rules, forces: Forces) -> [u8; 2] {
    let (lineup, limit) = (rules.lineup(), *rules.lineup().players.end());
    if lineup.sides.len() == 1 {
        // A co-operative game sizes itself by its lobby, and each player has a seat.
        let full = Options {
            players: limit,
            ..Options::default()
        };
        let seats =
            crate::load(text, &full).map_or(lineup.seats.len(), |it| it.lineup().seats.len());
        return [1, limit.min(seats as u8)];
    }

    let opening = rules.start(&mut Rng::new(0)).position;
    let public = opening.seen_by(Viewer::Spectator);
    let (muster, known) = (opening.muster(), public.pieces());
    let team = |side: Side| {
        let pieces = match forces {
            Forces::Open => muster.iter().filter(|it| it.side == side).count(),
            Forces::Secret => known.iter().filter(|it| it.side == Some(side)).count(),
        };
        let sharers = match pieces {
            _ if !public.drill().verbs.contains(&Verb::Go) => 1,
            0 if forces == Forces::Secret && !muster.is_empty() => UNSEEN_TEAM,
            _ => (pieces as f64).sqrt().ceil() as usize,
        };
        sharers.max(lineup.seats_of(side).len()).min(limit.into()) as u8
    };
    let sides = lineup.sides.len() as u8;
    // A computer that only holds still is no opponent.
    let least = if rules.has_opponent() { 1 } else { sides };
    [least, (0..sides).map(Side).map(team).sum()]
}

/// A simulated game, with a clock for each seat. Seats that decide at once share their time.
struct Game<'r> {
    rules: &'r dyn Rules,
    luck: Rng,
    position: Box<dyn Position>,
    clocks: Vec<Elapsed>,
    /// From here on it was played by default orders, which are quick and show only how many
    /// decisions there are.
    hurried_from: Option<Elapsed>,
}

impl<'r> Game<'r> {
    fn start(rules: &'r dyn Rules, seed: u64) -> Game<'r> {
        let mut luck = Rng::new(seed);
        let first = Elapsed {
            decisions: 1.0,
            orders: 0.0,
        };
        Game {
            rules,
            position: rules.start(&mut luck).position,
            luck,
            clocks: vec![first; rules.lineup().seats.len()],
            hurried_from: None,
        }
    }

    fn is_over(&self) -> bool {
        self.position.due().is_empty()
    }

    fn latest(&self) -> Elapsed {
        (self.clocks.iter().copied()).fold(Elapsed::default(), Elapsed::max)
    }

    /// Plays to the end or until the budget is all `spent`, and hurries through its second half.
    fn play(&mut self, spent: impl Fn() -> f64) -> Result<(), Refusal> {
        let (lineup, mut rng) = (self.rules.lineup(), self.luck.fork());
        while let Some(seat) = self.position.due().first().filter(|_| spent() < 1.0) {
            if self.hurried_from.is_none() && spent() >= 0.5 {
                self.hurried_from = Some(self.latest());
            }
            let held = lineup.seats_of(lineup.side_of(seat));
            let view = self.position.seen_by(Viewer::Player { seat, held });
            let order = match self.hurried_from {
                Some(_) => view.default_order(),
                None => view.decide(Player::Greedy, &mut rng),
            };
            let moved = self.position.order(seat, held, &order, &mut self.luck)?;
            self.count(seat, &moved, self.position.due());
            self.position = moved.position;
        }
        Ok(())
    }

    /// A seat has a new decision when it becomes due, or hears a heading while it is.
    fn count(&mut self, by: Seat, moved: &Moved, was_due: Seats) {
        self.clocks[by.index()].orders += 1.0;
        let mut next = self.latest();
        next.decisions += 1.0;
        for seat in moved.position.due().iter() {
            let hears_heading = (moved.reports.iter()).any(|(audience, report)| {
                report.weight == Weight::Heading && Viewer::at(seat).hears(*audience)
            });
            if hears_heading || !was_due.contains(seat) {
                self.clocks[seat.index()] = next;
            }
        }
    }

    /// Decisions that were not really played count as many orders as those that were.
    fn length(&self) -> Elapsed {
        let Elapsed { decisions, orders } = self.latest();
        let orders = match self.hurried_from {
            _ if !self.rules.has_opponent() => decisions * USUAL_ORDERS,
            Some(played) => decisions * played.orders / played.decisions,
            None => orders,
        };
        Elapsed { decisions, orders }
    }
}
