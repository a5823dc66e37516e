//! How a game is won, lost or drawn.

use std::cmp::Ordering;

use sandtable_core::{Outcome, Point, Side, Verdict, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Skirmish,
    rules::{
        board::{Board, Purse, Stage, Who},
        event::Event,
        play::Play,
    },
};

/// What has decided a game in one side's favour, or left it undecided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    /// A figure that its side could not afford to lose is a casualty.
    Fallen(Who),
    Arrived(Who),
    /// A side has as many casualties as the scenario lets it bear.
    Broken(Side),
    WipedOut(Side),
    Fled(Side),
    BothFled,
    /// Both sides won, or both lost, at one check.
    Mutual,
    /// Time ran out, with so many of each side's figures standing on the objective.
    Held([u8; 2]),
    Time,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ending {
    pub winner: Option<Side>,
    pub cause: Cause,
}

impl Skirmish {
    /// Why a side has won on this board, if it has.
    fn triumph(&self, board: &Board, side: Side) -> Option<Cause> {
        let enemy = side.enemy();
        let (mut casualties, mut survivors) = (0, 0);
        for (_, figure) in board.of(enemy) {
            // SK-91.
            if figure.is_casualty() && self.kind(figure.who).vital {
                return Some(Cause::Fallen(figure.who));
            }
            *(if figure.is_casualty() {
                &mut casualties
            } else {
                &mut survivors
            }) += 1;
        }
        if survivors == 0 {
            return Some(Cause::WipedOut(enemy));
        }
        // SK-95.
        if self
            .army(enemy)
            .breaks_at
            .is_some_and(|limit| casualties >= limit)
        {
            return Some(Cause::Broken(enemy));
        }

        // SK-99: standing on its goal, outside every enemy ZOC.
        board.of(side).find_map(|(_, figure)| {
            let at = figure
                .at()
                .filter(|at| self.kind(figure.who).goal.contains(at))?;
            (figure.is_fit() && !self.is_in_enemy_zone(board, side, at))
                .then_some(Cause::Arrived(figure.who))
        })
    }

    pub(crate) fn is_on_objective(&self, at: Point) -> bool {
        self.objective.as_ref().is_some_and(|it| it.holds(at))
    }

    /// How many of a side's figures are standing on the objective.
    pub(crate) fn holders(&self, board: &Board, side: Side) -> u8 {
        let is_inside = |at| self.is_on_objective(at);
        let holds = board
            .of(side)
            .filter(|(_, figure)| figure.is_fit() && figure.at().is_some_and(is_inside));
        holds.count() as u8
    }

    pub(crate) fn announce_ending(&self, Ending { winner, cause }: Ending) -> Outcome {
        let army = |side: Side| prose::definite(&self.army(side).name);
        let reason = match cause {
            Cause::Fallen(who) => format!("{} has fallen.", self.title(who)),
            Cause::Arrived(who) => format!("{} has got through.", self.title(who)),
            Cause::Broken(side) => {
                format!("{} have lost too many to fight on.", self.subject(side))
            }
            Cause::WipedOut(side) => format!("{} have nobody left.", self.subject(side)),
            Cause::Fled(side) => format!("{} have lost heart and fled.", self.subject(side)),
            Cause::BothFled => "Both sides have lost heart and fled.".to_owned(),
            Cause::Mutual => "The game was decided both ways at once.".to_owned(),
            Cause::Held([first, second]) => format!(
                "After turn {} {} have {first} standing in {}, and {} have {second}.",
                self.turns,
                army(Side(0)),
                self.objective
                    .as_ref()
                    .map_or("the objective", |objective| &objective.name),
                army(Side(1)),
            ),
            Cause::Time => match winner {
                Some(side) => format!(
                    "{} have held out to the end of turn {}.",
                    self.subject(side),
                    self.turns
                ),
                None => format!("Nobody has won by the end of turn {}.", self.turns),
            },
        };
        Outcome {
            verdict: winner.map_or(Verdict::Drawn, Verdict::Won),
            reason,
        }
    }

    /// How a side wins, in a sentence.
    pub(crate) fn war_aims(&self, side: Side) -> String {
        let named = |kind, side| {
            self.title(Who {
                side,
                kind,
                number: 1,
            })
        };
        let mut ways = Vec::new();
        if let Some((number, kind)) = self.kinds_of(side).find(|(_, kind)| !kind.goal.is_empty()) {
            ways.push(format!(
                "getting {} to {}",
                named(number, side),
                crate::scene::extent(&kind.goal)
            ));
        }
        if let Some((number, _)) = self.kinds_of(side.enemy()).find(|(_, kind)| kind.vital) {
            ways.push(format!("killing {}", named(number, side.enemy())));
        }
        ways.push(match self.army(side.enemy()).breaks_at {
            Some(limit) => format!("causing {}", prose::count(limit, "casualty", "casualties")),
            None => "breaking the enemy's morale".to_owned(),
        });
        if let Some(objective) = &self.objective {
            ways.push(format!(
                "having more figures in {} after turn {}",
                objective.name, self.turns
            ));
        } else if self.army(side).wins_on_time {
            ways.push(format!("holding out to the end of turn {}", self.turns));
        }
        format!("You win by {}.", prose::list(ways, "or"))
    }
}

impl Play<'_, '_> {
    fn end_game(&mut self, winner: Option<Side>, cause: Cause) {
        let ending = Ending { winner, cause };
        self.board.stage = Stage::Over(ending);
        self.board.purse = Purse::default();
        self.step.announce(Event::Ended(ending));
        self.step.surprise();
    }

    /// SK-74: if both sides win or both lose at one check, the game is drawn.
    pub fn check_victory(&mut self) {
        match Side::BOTH.map(|side| self.rules.triumph(self.board, side)) {
            [None, None] => {}
            [Some(cause), None] => self.end_game(Some(Side(0)), cause),
            [None, Some(cause)] => self.end_game(Some(Side(1)), cause),
            [Some(_), Some(_)] => self.end_game(None, Cause::Mutual),
        }
    }

    /// SK-73: a side that fails morale while the other passes loses.
    pub fn check_morale(&mut self, failed: [bool; 2]) {
        match failed {
            [false, false] => {}
            [true, true] => self.end_game(None, Cause::BothFled),
            [first_fled, _] => {
                let winner = Side(first_fled.into());
                self.end_game(Some(winner), Cause::Fled(winner.enemy()));
            }
        }
    }

    /// SK-92 and SK-95: who has won a game that is undecided after its last turn.
    pub fn call_time(&mut self) {
        let defender = Side::BOTH
            .into_iter()
            .find(|&side| self.rules.army(side).wins_on_time);
        if self.rules.objective.is_none() {
            return self.end_game(defender, Cause::Time);
        }
        let held = Side::BOTH.map(|side| self.rules.holders(self.board, side));
        let winner = match held[0].cmp(&held[1]) {
            Ordering::Greater => Some(Side(0)),
            Ordering::Less => Some(Side(1)),
            Ordering::Equal => defender,
        };
        self.end_game(winner, Cause::Held(held));
    }
}
