//! What a run of games adds up to: who won, how long they took and what was lost.

use std::{collections::BTreeMap, time::Duration};

use sandtable_core::{Lineup, Side, Verdict};
use sandtable_games::{Player, Simulated};
use serde_json::json;

use crate::tools::Output;

/// The normal distribution's bounds for 95% confidence, in standard deviations.
const Z: f64 = 1.96;

#[derive(Default)]
pub(super) struct Summary {
    games: u32,
    /// By seat.
    wins: Vec<u32>,
    /// By player, as first seated.
    player_wins: Vec<u32>,
    draws: u32,
    orders: u64,
    /// In campaigns.
    battles: Option<u64>,
    /// By seat.
    visits: Vec<u32>,
    shortest: u64,
    longest: u64,
    slowest: Duration,
    /// For each side's kinds of piece, how many were fielded and how many lost.
    pieces: BTreeMap<(Side, String), (u64, u64)>,
    /// The ruleset's milestones, and in how many games each was reached.
    milestones: (Vec<String>, Vec<u32>),
}

/// Wilson's score interval, which stays sound for few games and for rates near 0 or 1.
fn interval(wins: u32, games: u32) -> [f64; 2] {
    let (wins, games) = (f64::from(wins), f64::from(games));
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

/// Lines of a name and its figures, with the figures in a column.
fn table(heading: &str, rows: Vec<(String, String)>) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max();
    let line = |(name, figures)| format!("  {name:<0$}  {figures}\n", width.unwrap_or(0));
    let lines: String = rows.into_iter().map(line).collect();
    format!("{heading}\n{lines}\n")
}

impl Summary {
    pub fn of(lineup: &Lineup, game: &Simulated, is_swapped: bool) -> Summary {
        let verdict = game.outcome.verdict;
        let wins: Vec<u32> = (lineup.seats.iter())
            .map(|&(_, side)| u32::from(verdict == Verdict::Won(side)))
            .collect();
        let mut summary = Summary {
            games: 1,
            player_wins: wins.clone(),
            wins,
            draws: u32::from(verdict == Verdict::Drawn),
            orders: game.orders,
            battles: game.battles.map(u64::from),
            visits: game.visits.clone(),
            shortest: game.orders,
            longest: game.orders,
            slowest: game.slowest,
            milestones: (game.milestones.iter())
                .map(|(name, is_reached)| (name.clone(), u32::from(*is_reached)))
                .unzip(),
            ..Summary::default()
        };
        if is_swapped {
            summary.player_wins.reverse();
        }
        for piece in &game.muster {
            summary.count((piece.side, piece.kind.clone()), (1, piece.lost.into()));
        }
        summary
    }

    fn count(&mut self, kind: (Side, String), (fielded, lost): (u64, u64)) {
        let counts = self.pieces.entry(kind).or_default();
        *counts = (counts.0 + fielded, counts.1 + lost);
    }

    pub fn merge(mut self, other: Summary) -> Summary {
        let sums = |one: &[u32], two: &[u32]| one.iter().zip(two).map(|(a, b)| a + b).collect();
        for (kind, counts) in other.pieces {
            self.count(kind, counts);
        }
        Summary {
            games: self.games + other.games,
            wins: sums(&self.wins, &other.wins),
            player_wins: sums(&self.player_wins, &other.player_wins),
            draws: self.draws + other.draws,
            orders: self.orders + other.orders,
            battles: self.battles.zip(other.battles).map(|(a, b)| a + b),
            visits: sums(&self.visits, &other.visits),
            shortest: self.shortest.min(other.shortest),
            longest: self.longest.max(other.longest),
            slowest: self.slowest.max(other.slowest),
            pieces: self.pieces,
            milestones: (
                other.milestones.0,
                sums(&self.milestones.1, &other.milestones.1),
            ),
        }
    }

    fn per_game(&self, count: u64) -> f64 {
        count as f64 / f64::from(self.games)
    }

    fn mean_visits(&self) -> impl Iterator<Item = f64> {
        self.visits.iter().map(|&sum| self.per_game(sum.into()))
    }

    fn rates(&self, names: impl Iterator<Item = String>, wins: &[u32]) -> Vec<(String, String)> {
        let rate = |&wins: &u32| {
            let [low, high] = interval(wins, self.games).map(|bound| 100.0 * bound);
            let percent = 100.0 * self.per_game(wins.into());
            let digits = self.games.to_string().len();
            format!("{wins:>digits$}  {percent:5.1}%  ({low:.1} to {high:.1})")
        };
        names.zip(wins.iter().map(rate)).collect()
    }

    fn text(&self, lineup: &Lineup, players: &[Player], swap: bool) -> String {
        let seats = lineup.seats.iter().zip(players).map(|((name, _), player)| {
            if swap {
                name.clone()
            } else {
                format!("{name} ({player})")
            }
        });
        let mut rates = self.rates(seats, &self.wins);
        rates.extend(self.rates(["Draws".to_owned()].into_iter(), &[self.draws]));
        let mut text = table("Wins, with 95% confidence intervals", rates);
        if swap {
            let names = players.iter().map(Player::to_string);
            text += &table("Wins by player", self.rates(names, &self.player_wins));
        }

        let (names, reached) = &self.milestones;
        if !names.is_empty() {
            text += &table("Games in which", self.rates(names.iter().cloned(), reached));
        }

        let visits = (lineup.seats.iter().zip(self.mean_visits()))
            .map(|((name, _), visits)| (name.clone(), format!("{visits:4.1}")));
        text += &table("Visits to an average game", visits.collect());

        let losses = self.pieces.iter().map(|((side, kind), &(fielded, lost))| {
            let (lost, fielded) = (self.per_game(lost), self.per_game(fielded));
            (
                format!("{}: {kind}", lineup.sides[side.index()]),
                format!("{lost:4.1} of {fielded:4.1}"),
            )
        });
        if !self.pieces.is_empty() {
            text += &table("Losses in an average game", losses.collect());
        }
        if let Some(battles) = self.battles {
            text += &format!(
                "A campaign has {:.1} battles on average.\n",
                self.per_game(battles)
            );
        }
        text
    }

    pub fn report(
        &self,
        lineup: &Lineup,
        players: &[Player],
        swap: bool,
        took: Duration,
    ) -> Output {
        let (seconds, slowest) = (took.as_secs_f64(), self.slowest.as_secs_f64() * 1000.0);
        let length = self.per_game(self.orders);
        let text = format!(
            "{}A game takes {length:.0} orders on average ({} to {}).\n\
             Played {} in {seconds:.2} s. The slowest decision took {slowest:.1} ms.",
            self.text(lineup, players, swap),
            self.shortest,
            self.longest,
            self.games,
        );

        let intervals = |wins: &[u32]| -> Vec<[f64; 2]> {
            wins.iter()
                .map(|&wins| interval(wins, self.games))
                .collect()
        };
        let losses = self.pieces.iter().map(|((side, kind), (fielded, lost))| {
            json!({ "side": lineup.sides[side.index()], "kind": kind, "fielded": fielded, "lost": lost })
        });
        let milestones = (self.milestones.0.iter().zip(&self.milestones.1))
            .map(|(name, games)| json!({ "name": name, "games": games }));
        let mut json = json!({
            "games": self.games,
            "wins": self.wins,
            "intervals": intervals(&self.wins),
            "player_wins": self.player_wins,
            "player_intervals": intervals(&self.player_wins),
            "draws": self.draws,
            "orders": self.orders,
            "visits": self.mean_visits().collect::<Vec<_>>(),
            "length": { "mean": length, "shortest": self.shortest, "longest": self.longest },
            "losses": losses.collect::<Vec<_>>(),
            "milestones": milestones.collect::<Vec<_>>(),
            "seconds": seconds,
            "slowest_decision_ms": slowest,
        });
        if let Some(battles) = self.battles {
            json["battles"] = self.per_game(battles).into();
        }
        Output { text, json }
    }
}

#[cfg(test)]
mod tests {
    use super::interval;

    #[test]
    fn intervals_are_wilsons() {
        let rounded = |wins, games| interval(wins, games).map(|bound| (bound * 1e3).round());
        assert_eq!(rounded(50, 100), [404.0, 596.0]);
        assert_eq!(rounded(0, 10), [0.0, 278.0]);
        assert_eq!(rounded(10, 10), [722.0, 1000.0]);
    }
}
