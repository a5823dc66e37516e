//! The exact odds of strikes and shots, from the cards that are left.

use sandtable_core::{
    Deck, Refusal, Side,
    odds::{self, Odds},
    words,
};

use crate::{
    Skirmish,
    board::{Board, Figure, Id, Place, Who},
    combat::Contest,
    melee::{Loss, Melee},
    order::{Attack, Task},
    plan::Deed,
    shooting::Shot,
};

const JOKER: &str = "A joker ends the turn";

/// What can come of a contest, as `judge` reads its margin. `Err` is a joker, which sorts last.
fn spread<T: Ord>(
    contest: Contest,
    decks: [Deck; 2],
    judge: fn(i8) -> T,
) -> odds::Spread<Result<T, ()>> {
    odds::enumerate(|chance| {
        contest
            .draw(chance, &mut { decks })
            .margin()
            .map(judge)
            .ok_or(())
    })
}

fn melee_odds(contest: Contest, decks: [Deck; 2]) -> Odds {
    let label = |result: &Result<Melee, ()>| {
        let Ok((role, loss)) = result.map(Melee::loser) else {
            return JOKER.to_owned();
        };
        let fate = match loss {
            Loss::Casualty => "is a casualty",
            Loss::RetreatsAndFalls => "retreats and is Downed",
            Loss::Retreats => "retreats",
        };
        format!("{} {fate}", ["Attacker", "Defender"][role])
    };
    spread(contest, decks, Melee::of).odds(
        "to win",
        |result| matches!(result, Ok(Melee::Won(_))),
        label,
    )
}

fn shot_odds(contest: Contest, decks: [Deck; 2]) -> Odds {
    let label = |result: &Result<Shot, ()>| {
        let label = match result {
            Ok(Shot::Downs) => "Target is Downed",
            Ok(Shot::Flinches) => "Target may flinch",
            Ok(Shot::Misses) => "Miss",
            Err(()) => JOKER,
        };
        label.to_owned()
    };
    spread(contest, decks, Shot::of).odds("to down", |result| *result == Ok(Shot::Downs), label)
}

impl Skirmish {
    /// The contest that a deed's attack would be. A strike on a Downed figure is none.
    pub(crate) fn contest(&self, board: &Board, deed: &Deed) -> Option<Contest> {
        let ((attack, target), from) = (deed.attack?, deed.end(board)?);
        match attack {
            Attack::Strike => self.melee(board, deed.figure, from, target),
            _ => self.shot(board, deed.figure, from, attack, target),
        }
    }

    /// The odds of a deed's attack, supposing that its approach goes to plan.
    pub(crate) fn odds_of(&self, board: &Board, deed: &Deed) -> Option<Odds> {
        Some(match (deed.attack?, self.contest(board, deed)) {
            ((Attack::Strike, _), Some(contest)) => melee_odds(contest, board.decks),
            (_, Some(contest)) => shot_odds(contest, board.decks),
            (_, None) => Odds::certain("to kill", true, "Defender is a casualty"),
        })
    }

    /// The odds of a group's first attack. Those that follow have none yet, since it may move, Down
    /// or kill their target.
    pub(crate) fn opening_odds(&self, board: &Board, ids: &[Id], task: Task) -> Option<Odds> {
        let first = ids
            .iter()
            .find_map(|&id| self.plan_task(board, id, task).ok())?;
        let mut odds = self.odds_of(board, &first)?;
        odds.aim = format!("1st {}s", odds.aim.trim_start_matches("to "));
        for (label, _) in &mut odds.outcomes {
            label.insert_str(0, "First attack: ");
        }
        Some(odds)
    }

    /// A fresh figure of the kind that a text names, among those of these sides.
    fn specimen(&self, text: &str, sides: &[Side]) -> Result<Figure, Refusal> {
        let kinds = sides.iter().flat_map(|&side| self.kinds_of(side));
        let names = kinds.flat_map(|(kind, entry)| {
            let who = Who {
                side: entry.side,
                kind,
                number: 1,
            };
            let army = &self.army(entry.side).name;
            [
                self.full_name(who),
                format!("{army} {}s", entry.name),
                format!("{army} {}", entry.name),
            ]
            .map(|name| (who, name))
        });
        let kind = text.trim_end_matches(|c: char| c.is_ascii_digit());
        Ok(Figure::new(
            words::find(kind, "a figure of this scenario", names)?,
            Place::Waiting,
        ))
    }

    pub(crate) fn odds_between(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        // A name that both sides use is settled by the other figure's side.
        let opposite = |text, other| {
            self.specimen(text, &Side::BOTH).or_else(|refusal| {
                match self.specimen(other, &Side::BOTH) {
                    Ok(other) => self.specimen(text, &[other.who.side.enemy()]),
                    Err(_) => Err(refusal),
                }
            })
        };
        let (attacker, target) = (opposite(attacker, target)?, opposite(target, attacker)?);
        let pair = [
            (&attacker, self.field.centre()),
            (&target, self.field.centre()),
        ];
        let decks = [Deck::WITH_JOKERS; 2];
        if !ranged {
            return Ok(melee_odds(self.duel(pair), decks));
        }

        let missile = self.missile(&attacker).ok_or_else(|| {
            let name = &self.kind(attacker.who).name;
            Refusal::under(
                "SK-24",
                format!("{name} has no missile weapon. Ask for the odds of a melee."),
            )
        })?;
        Ok(shot_odds(self.volley(pair, missile, 0), decks))
    }
}
