//! A campaign's results: taken from a game, typed in, corrected or struck out.

use sandtable_core::{Refusal, Verdict, prose, words};

use super::{CampaignChange, CampaignEffect};
use crate::{
    Caller, Text,
    campaign::{
        Progress, cast,
        plan::{Battle, MAX_STORY},
    },
    model::{fault::refuse, game::Game, ledger::Fought, record::Stage, screen::text},
    own, screens,
};

/// Reads a typed winner of a battle.
fn verdict(progress: &Progress, battle: &Battle, winner: &str) -> Result<Verdict, Refusal> {
    let sides =
        (battle.sides.iter()).map(|&side| (Verdict::Won(side), progress.plan.side_name(side)));
    let nobody = if battle.sides.len() == 1 {
        Verdict::Lost
    } else {
        Verdict::Drawn
    };
    let known = sides.chain([(nobody, "nobody"), (Verdict::Drawn, "draw")]);
    words::find(
        winner,
        &format!("a side that fought at {}, or \"draw\"", battle.name),
        known,
    )
}

/// Reads a typed list of those who fell in a battle.
fn casualties(
    progress: &Progress,
    battle: &Battle,
    fielded: &[String],
    typed: &str,
) -> Result<Vec<String>, Refusal> {
    let living = || {
        let there = battle.sides.iter().flat_map(|&side| progress.roster(side));
        there
            .filter(|soldier| soldier.is_alive())
            .map(|soldier| (soldier.name, soldier.name))
    };
    let names = (typed.split([',', ';']))
        .filter(|name| !name.trim().is_empty() && !words::same(name, "none"));
    names
        .map(|name| {
            let name = words::find(name, "among the living of this battle's rosters", living())?;
            if fielded.iter().all(|other| other != name) {
                refuse!(
                    "{name} did not fight at {}, and so cannot have fallen there.",
                    battle.name
                );
            }
            Ok(name.to_owned())
        })
        .collect()
}

/// A battle's story, without what it said of those who turn out not to have fallen. A game's own
/// account of its end may mean them without naming them, so all of that goes.
fn retold(old: &Fought, lost: &[String]) -> String {
    let revived: Vec<&String> = old
        .lost
        .iter()
        .filter(|name| !lost.contains(name))
        .collect();
    let is_true = |sentence: &&str| {
        let named = revived
            .iter()
            .any(|name| sentence.to_lowercase().contains(&name.to_lowercase()));
        revived.is_empty() || old.game.is_none() && !named
    };
    let sentences = old.reason.split_inclusive(['.', '!', '?']);
    sentences
        .filter(is_true)
        .collect::<String>()
        .trim()
        .to_owned()
}

impl CampaignChange {
    /// Takes the result of the battle's game, which is no longer open.
    pub fn take_in(&mut self, game: &Game) {
        let ledger = &mut self.campaign.ledger;
        let (keeper, (_, fielded)) = (ledger.keeper.id, ledger.battle.take().unzip());
        // A new keeper whom every side has accepted as umpire stays one.
        ledger.umpired |= game.record.is_umpire(keeper) && ledger.side_of(keeper).is_none();
        let fielded = fielded.filter(|_| !game.record.void);
        let progress = self.campaign.progress();
        let (Stage::Over(outcome), Some(battle), Some(fielded)) =
            (&game.record.stage, progress.next_battle(), fielded)
        else {
            // A lobby that closed, or a void game, leaves the battle to be opened again.
            return;
        };

        let muster = game.truth.muster();
        let fallen = progress.soldiers.iter().filter(|soldier| {
            fielded.iter().any(|name| name == soldier.name)
                && (battle.seat_of(soldier.side))
                    .is_some_and(|side| cast::fell(soldier.name, side, &muster))
        });
        let result = Fought {
            verdict: match outcome.verdict {
                Verdict::Won(side) => Verdict::Won(battle.sides[side.index()]),
                other => other,
            },
            reason: outcome.reason.clone(),
            lost: fallen.map(|soldier| soldier.name.to_owned()).collect(),
            fielded,
            game: Some(game.id),
            corrected: false,
        };
        let named = (game.record.cited.iter()).filter(|it| outcome.reason.contains(&it.name));
        self.campaign.ledger.cited.extend(named.cloned());
        self.campaign.ledger.results.push(result);
        self.campaign.ledger.turned_away.clear();
        self.proclaim(Text::default(), self.campaign.ledger.results.len());
    }

    /// Posts the map, with the chronicle of the battle that has this number.
    fn proclaim(&mut self, news: Text, number: usize) {
        self.announce(screens::campaign::bulletin(&self.campaign, news, number));
    }

    /// Closes the lobby of a battle that is no longer the one to fight.
    fn call_off(&mut self) -> Result<(), Refusal> {
        if self.battle == Some(Stage::Running) {
            refuse!(
                "A battle of this campaign is being fought. Finish it first, or end it by /game concede or /umpire end."
            );
        }
        self.effects.push(CampaignEffect::CloseLobby);
        self.campaign.ledger.battle = None;
        Ok(())
    }

    /// Adds the result of a battle that was fought elsewhere, by those who were `fielded`.
    pub fn record(
        &mut self,
        caller: &Caller,
        fielded: Vec<String>,
        winner: &str,
        lost: Option<&str>,
        story: Option<&str>,
    ) -> Result<Text, Refusal> {
        let story = story.unwrap_or("It was fought on a real table.").trim();
        if prose::width(story) > MAX_STORY {
            refuse!("A battle's story has up to {MAX_STORY} characters.");
        }

        let progress = self.campaign.progress();
        let battle = progress.next_battle().expect("it was cast just now");
        let result = Fought {
            verdict: verdict(&progress, battle, winner)?,
            reason: story.to_owned(),
            lost: casualties(&progress, battle, &fielded, lost.unwrap_or_default())?,
            fielded,
            game: None,
            corrected: false,
        };
        let answer = text![
            format!("{} is in the chronicle. ", battle.name),
            own("/campaign correct mends a slip.")
        ];
        self.call_off()?;
        self.campaign.ledger.results.push(result);
        self.campaign.ledger.turned_away.clear();
        self.proclaim(
            text![&caller.person, " has recorded a battle."],
            self.campaign.ledger.results.len(),
        );
        Ok(answer)
    }

    /// The number of a battle that can be changed: by default the latest.
    pub fn amendable(&self, number: Option<u16>) -> Result<usize, Refusal> {
        let ledger = &self.campaign.ledger;
        let fought = ledger.results.len();
        if ledger.ended_by.is_some() {
            self.require_unfinished()?;
        }
        match number.map_or(fought, usize::from) {
            _ if fought == 0 => refuse!("No battle has been fought yet."),
            number if (1..=fought).contains(&number) => Ok(number),
            _ => refuse!("The chronicle numbers its battles from 1 to {fought}."),
        }
    }

    pub fn correct(
        &mut self,
        caller: &Caller,
        number: Option<u16>,
        winner: Option<&str>,
        lost: Option<&str>,
    ) -> Result<Text, Refusal> {
        let number = self.amendable(number)?;
        if winner.is_none() && lost.is_none() {
            refuse!("Give the true winner, the true list of the fallen, or both.");
        }
        let results = &self.campaign.ledger.results;
        let before = Progress::after(&self.campaign.plan, &results[..number - 1]);
        let battle = before.next_battle().expect("it has a result");

        let old = &results[number - 1];
        let mut new = Fought {
            corrected: true,
            ..old.clone()
        };
        if let Some(lost) = lost {
            new.lost = casualties(&before, battle, &old.fielded, lost)?;
            new.reason = retold(old, &new.lost);
        }
        if let Some(winner) = winner {
            new.verdict = verdict(&before, battle, winner)?;
        }
        if new.verdict != old.verdict {
            new.reason = String::new();
        }
        let leads_to = |result: &Fought| {
            battle
                .sequel(result.winner())
                .and_then(|sequel| sequel.next)
        };
        if number < results.len() && leads_to(old) != leads_to(&new) {
            refuse!(
                "That result would have led to another battle than the one that was fought next. Strike out the later ones first, with /campaign refight."
            );
        }

        let answer = format!("The result of {} is corrected.", battle.name);
        self.call_off()?;
        self.campaign.ledger.results[number - 1] = new;
        self.proclaim(text![&caller.person, " has corrected a result."], number);
        Ok(answer.into())
    }

    pub fn refight(&mut self, caller: &Caller, number: u16) -> Result<Text, Refusal> {
        if self.amendable(None)? != usize::from(number) {
            refuse!("Battle {number} is no longer the latest, so nothing was struck out.");
        }
        self.call_off()?;
        self.campaign.ledger.results.pop();
        let news = text![
            &caller.person,
            format!(" has struck out battle {number}, which will be fought again.")
        ];
        self.proclaim(news.clone(), 0);
        Ok(news)
    }

    pub fn end(&mut self, caller: &Caller) -> Result<Text, Refusal> {
        self.require_unfinished()?;
        if self.call_off().is_err() {
            // Its players may as well finish the battle, as a game like any other.
            self.campaign.ledger.battle = None;
        }
        self.effects.push(CampaignEffect::LetGo);
        self.campaign.ledger.ended_by = Some(caller.person.clone());
        self.proclaim(Text::default(), 0);
        Ok("The campaign has ended.".into())
    }
}
