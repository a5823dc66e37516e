//! Tries a campaign against the scenarios that it names.

use sandtable_core::{
    Refusal, Side,
    file::{Field, Problems},
    prose,
    traits::{Effect, Trait},
    words,
};
use sandtable_games::Rules;

use super::{
    CampaignPlan, Progress,
    cast::{load, postings},
    plan::Battle,
};

/// How many pieces an effect is tried on before it is taken to suit none.
const TRIALS: usize = 6;

/// A battle whose scenario loads.
struct Staged<'a> {
    battle: &'a Battle,
    scenario: String,
    rules: Box<dyn Rules>,
}

fn first_fault(problems: &Problems) -> &str {
    problems
        .list()
        .first()
        .map_or("", |problem| &problem.message)
}

impl CampaignPlan {
    /// Takes the text of each of [`CampaignPlan::scenarios`], or why there is none, and gives the
    /// texts back if the campaign can be played with them.
    pub fn check(&self, found: Vec<Result<String, Refusal>>) -> Result<Vec<String>, Problems> {
        let mut problems = Problems::default();
        let (mut texts, mut staged) = (Vec::new(), Vec::new());
        for (battle, text) in self.battles.iter().zip(found) {
            if let Some(text) = problems.check(battle.scenario.span(), text) {
                staged.extend(self.stage(battle, &text, &mut problems));
                texts.push(text);
            }
        }

        // With a battle missing, these would blame the wrong lines.
        if staged.len() == self.battles.len() {
            self.check_roles(&staged, &mut problems);
            for earned in &self.traits {
                for effect in &earned.effects {
                    self.check_effect(earned, effect, &staged, &mut problems);
                }
            }
        }
        if problems.is_empty() {
            Ok(texts)
        } else {
            Err(problems)
        }
    }

    fn stage<'a>(
        &self,
        battle: &'a Battle,
        text: &str,
        problems: &mut Problems,
    ) -> Option<Staged<'a>> {
        let span = battle.scenario.span();
        let rules = load(text, &[])
            .map_err(|faults| format!("That scenario has a fault. {}", first_fault(&faults)));
        let rules = problems.check(span.clone(), rules)?;
        let sides = &rules.lineup().sides;
        if sides.len() != battle.sides.len() {
            let names = prose::list(sides, "and");
            problems.add(span, format!("That scenario is for {names}. Give this battle sides = […], with one of the campaign's for each."));
            return None;
        }

        // Recruits are tried too, since any of them may come to fight here.
        let mut progress = Progress::after(self, &[]);
        let roles = self.hosts.iter().flat_map(|host| &host.roles);
        let waves = roles
            .map(|role| role.recruits.len().div_ceil(role.names.len()))
            .max();
        for wave in 0..=waves.unwrap_or(0) {
            for soldier in progress.soldiers.iter_mut().filter(|_| wave > 0) {
                let (names, recruits) = (&soldier.role.names, &soldier.role.recruits);
                let place = names
                    .iter()
                    .chain(recruits)
                    .position(|name| name == soldier.name);
                soldier.name = recruits
                    .get(place.unwrap_or(0))
                    .map_or(soldier.name, String::as_str);
            }
            if let Err(faults) = load(text, &postings(&progress, battle, &*rules)) {
                problems.add(
                    span,
                    format!(
                        "The rosters' names do not suit that scenario. {}",
                        first_fault(&faults)
                    ),
                );
                break;
            }
        }
        Some(Staged {
            battle,
            scenario: text.to_owned(),
            rules,
        })
    }

    /// Every role has somewhere to fight, and every piece that it plays exists.
    fn check_roles(&self, staged: &[Staged], problems: &mut Problems) {
        for (side, host) in self.all_sides().zip(&self.hosts) {
            let labels = labels(side, staged);
            let exists =
                |piece: &Field<String>| labels.iter().any(|label| words::same(label, piece));
            for role in &host.roles {
                let named = role.plays.is_empty().then_some(&role.name);
                for piece in role
                    .plays
                    .iter()
                    .chain(named)
                    .filter(|piece| !exists(piece))
                {
                    let what = format!(
                        "a piece in any of {} battles",
                        prose::possessive(&host.name)
                    );
                    problems.one_of(piece, &what, labels.iter().map(|label| (label, ())));
                }
            }
        }
    }

    fn check_effect(
        &self,
        earned: &Trait,
        effect: &Effect,
        staged: &[Staged],
        problems: &mut Problems,
    ) {
        let progress = Progress::after(self, &[]);
        let battles = staged
            .iter()
            .filter(|staged| staged.rules.about().id == effect.ruleset);
        let trials = battles.flat_map(|staged| {
            let all = postings(&progress, staged.battle, &*staged.rules).into_iter();
            let suited = all.filter(|posting| earned.suits(&posting.soldier.role.name));
            suited.map(|mut posting| {
                posting.effects.push(effect);
                load(&staged.scenario, &[posting])
            })
        });

        let mut fault = format!(
            "Nobody who can earn {} fights a battle of {}.",
            earned.name, effect.ruleset
        );
        for trial in trials.take(TRIALS) {
            match trial {
                Ok(_) => return,
                Err(faults) => {
                    fault = format!("The rules refuse this effect. {}", first_fault(&faults))
                }
            }
        }
        problems.add(effect.span.clone(), fault);
    }
}

/// What the scenarios call the pieces that a side commands.
fn labels(side: Side, staged: &[Staged]) -> Vec<String> {
    let rosters =
        (staged.iter()).filter_map(|staged| Some(staged.rules.roles(staged.battle.seat_of(side)?)));
    let mut labels: Vec<String> = rosters.flatten().map(|role| role.name).collect();
    labels.sort();
    labels.dedup();
    labels
}
