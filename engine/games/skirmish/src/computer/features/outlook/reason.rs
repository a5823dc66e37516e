//! Which feature does most to make a move worth while.

use sandtable_opponent::Reason;

use super::{Footing, Lure, Outlook, Situation};

impl Outlook<'_> {
    pub fn reason(&self, from: Footing, to: Footing) -> Reason {
        let (situation, id) = (self.situation, self.id);
        let Situation {
            rules,
            board,
            weights,
            ..
        } = *situation;
        if self.homes.contains(&to.at) {
            return Reason::about("{} wins the game there", id);
        }
        if board[id].at().is_none() {
            return Reason::about("it brings {} onto the table", id);
        }

        let pull = |lure: Lure| -> f32 {
            let pulls = self.pulls.iter().filter(|pull| pull.lure == lure);
            let away = |pull: &super::Pull, it: Footing| pull.way.inches(it.at).max(pull.slack);
            pulls
                .map(|pull| pull.strength * (away(pull, from) - away(pull, to)))
                .sum()
        };
        let is_nearer = |lure: Lure| to.inches[lure as usize] < from.inches[lure as usize];
        let either =
            |lure, nearer, farther| (pull(lure), if is_nearer(lure) { nearer } else { farther });
        let change = |has: &dyn Fn(Footing) -> bool| f32::from(has(to)) - f32::from(has(from));
        let is_in_bowshot = |it: Footing| {
            situation
                .foes
                .iter()
                .any(|foe| situation.has_shot(foe, it.at))
        };
        let safety = match to.threats < from.threats && change(&is_in_bowshot) < 0.0 {
            true => "it puts {} out of bowshot",
            false => "it leaves {} less open to attack",
        };
        let errand = match () {
            () if !situation.kind(id).goal.is_empty() => "it takes {} toward the goal",
            () if rules.objective.is_some() => "it takes {} toward the objective",
            () => "it takes {} toward the enemy's goal, to guard it",
        };
        let gains = [
            (from.threats - to.threats, safety),
            (
                weights.opening * (to.opening - from.opening),
                "it lines {} up for an attack in the next phase",
            ),
            (
                self.hold * change(&|it| rules.is_on_objective(it.at)),
                "it puts {} on the objective",
            ),
            (
                self.gap.1 * change(&|it| self.closes_gap(it.at)),
                "{} bars the enemy's goal from there",
            ),
            either(
                Lure::Enemy,
                "it takes {} toward the enemy",
                "it keeps {} away from the enemy",
            ),
            either(Lure::Errand, errand, "it holds {} back for now"),
            either(
                Lure::Friends,
                "it keeps {} near friends",
                "it gives {} more room",
            ),
        ];
        Reason::strongest(&gains, id)
    }
}
