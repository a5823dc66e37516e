//! The exact odds of strikes and shots, from the cards that are left.

use sandtable_core::{
    Deck, PieceId, Refusal,
    odds::{self, Odds},
};

use crate::{
    Skirmish,
    rules::{
        board::Board,
        check::Deed,
        combat::Contest,
        melee::{Loss, Melee},
        order::{Attack, Task},
        shooting::Shot,
    },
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
    let spread = spread(contest, decks, Melee::of);
    let is_felled = |result: &Result<Melee, ()>| {
        result.is_ok_and(|melee| {
            matches!(melee.loser(), (0, Loss::Casualty | Loss::RetreatsAndFalls))
        })
    };
    spread
        .odds(
            "to win",
            |result| matches!(result, Ok(Melee::Won(_))),
            label,
        )
        .risking(spread.of(is_felled))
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
            ((Attack::Strike, _), Some(contest)) => melee_odds(contest, board.decks.0),
            (_, Some(contest)) => shot_odds(contest, board.decks.0),
            (_, None) => Odds::certain("to kill", true, "Defender is a casualty"),
        })
    }

    /// The odds of a group's first attack. Those that follow have none yet, since it may move, Down
    /// or kill their target.
    pub(crate) fn opening_odds(&self, board: &Board, ids: &[PieceId], task: Task) -> Option<Odds> {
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

    pub(crate) fn odds_between(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        let [attacker, target] =
            (self.roster.find_opponents(attacker, target)?).map(|id| self.fresh(id));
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
