//! What a campaign's results have led to: points, rosters, the chronicle and the next battle.

use sandtable_core::{Side, Verdict, prose, traits::Trait};

use super::plan::{Battle, CampaignPlan, Role};
use crate::model::ledger::Fought;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Health {
    Fit,
    /// Out for the next battle.
    Wounded,
    Dead,
    /// Dead, with a recruit in their place.
    Replaced,
}

/// A figure or unit on a roster.
pub(crate) struct Soldier<'a> {
    pub name: &'a str,
    pub side: Side,
    pub role: &'a Role,
    pub health: Health,
    /// The battles come through without falling, and how many of them were won.
    pub battles: u8,
    pub victories: u8,
    pub traits: Vec<&'a Trait>,
}

impl<'a> Soldier<'a> {
    fn new(name: &'a str, side: Side, role: &'a Role) -> Soldier<'a> {
        Soldier {
            name,
            side,
            role,
            health: Health::Fit,
            battles: 0,
            victories: 0,
            traits: Vec::new(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health <= Health::Wounded
    }
}

/// One battle in the chronicle.
pub(crate) struct Chapter<'a> {
    pub battle: &'a Battle,
    pub result: &'a Fought,
    pub story: Option<&'a str>,
    /// What became of the rosters, in sentences.
    pub fates: Vec<String>,
}

pub(crate) struct Progress<'a> {
    pub plan: &'a CampaignPlan,
    pub soldiers: Vec<Soldier<'a>>,
    pub chapters: Vec<Chapter<'a>>,
    /// The battle to be fought, or `None` at the end.
    pub next: Option<usize>,
}

impl<'a> Progress<'a> {
    pub fn after(plan: &'a CampaignPlan, results: &'a [Fought]) -> Progress<'a> {
        let mut soldiers = Vec::new();
        for (side, host) in plan.all_sides().zip(&plan.hosts) {
            for role in &host.roles {
                soldiers.extend(role.names.iter().map(|name| Soldier::new(name, side, role)));
            }
        }
        let mut progress = Progress {
            plan,
            soldiers,
            chapters: Vec::new(),
            next: Some(0),
        };
        results.iter().for_each(|result| progress.take_in(result));
        progress
    }

    pub fn next_battle(&self) -> Option<&'a Battle> {
        self.next.map(|index| &self.plan.battles[index])
    }

    pub fn roster(&self, side: Side) -> impl Iterator<Item = &Soldier<'a>> {
        self.soldiers
            .iter()
            .filter(move |soldier| soldier.side == side)
    }

    pub fn points(&self, side: Side) -> u32 {
        let won = (self.chapters.iter()).filter(|chapter| chapter.result.winner() == Some(side));
        won.map(|chapter| u32::from(chapter.battle.points)).sum()
    }

    /// The side with most points. Of several, it is the one that won most recently; a lone side
    /// must have won its last battle.
    pub fn victor(&self) -> Option<Side> {
        let most = self.plan.all_sides().map(|side| self.points(side)).max()?;
        let mut winners = self
            .chapters
            .iter()
            .rev()
            .map(|chapter| chapter.result.winner());
        if self.plan.hosts.len() == 1 {
            return winners.next()?;
        }
        winners.flatten().find(|&side| self.points(side) == most)
    }

    fn take_in(&mut self, result: &'a Fought) {
        let Some(battle) = self.next_battle() else {
            return;
        };
        let sequel = battle.sequel(result.winner());
        self.next = sequel.and_then(|sequel| sequel.next);

        let mut fates = Vec::new();
        for &side in &battle.sides {
            let mut news = self.count_cost(side, result);
            if self.next.is_some() {
                news.extend(self.award_traits(side));
                news.extend(self.recruit(side));
            }
            if !news.is_empty() {
                fates.push(format!(
                    "{}: {}.",
                    self.plan.side_name(side),
                    news.join("; ")
                ));
            }
        }
        let story = sequel.and_then(|sequel| sequel.story.as_deref());
        self.chapters.push(Chapter {
            battle,
            result,
            story,
            fates,
        });
    }

    /// A beaten side leaves its fallen on the field. Any other carries them off, wounded.
    fn count_cost(&mut self, side: Side, result: &Fought) -> Vec<String> {
        let won = result.winner() == Some(side);
        let (fate, word) = if won || result.verdict == Verdict::Drawn {
            (Health::Wounded, "wounded")
        } else {
            (Health::Dead, "lost")
        };

        let (mut fallen, mut healed) = (Vec::new(), Vec::new());
        for soldier in &mut self.soldiers {
            if soldier.side != side || !soldier.is_alive() {
                continue;
            }
            let is_among = |names: &[String]| names.iter().any(|name| name == soldier.name);
            if is_among(&result.lost) {
                soldier.health = fate;
                fallen.push(soldier.name);
                continue;
            }
            if is_among(&result.fielded) {
                soldier.battles += 1;
                soldier.victories += u8::from(won);
            }
            if std::mem::replace(&mut soldier.health, Health::Fit) == Health::Wounded {
                healed.push(soldier.name);
            }
        }
        clause(&fallen, word)
            .into_iter()
            .chain(clause(&healed, "fit again"))
            .collect()
    }

    fn award_traits(&mut self, side: Side) -> Vec<String> {
        let mut news = Vec::new();
        for earned in &self.plan.traits {
            let mut names = Vec::new();
            for soldier in self
                .soldiers
                .iter_mut()
                .filter(|soldier| soldier.side == side)
            {
                let deserves =
                    earned.is_earned(&soldier.role.name, soldier.battles, soldier.victories);
                if deserves
                    && !soldier
                        .traits
                        .iter()
                        .any(|&held| std::ptr::eq(held, earned))
                {
                    soldier.traits.push(earned);
                    names.push(soldier.name);
                }
            }
            news.extend(clause(&names, &format!("now {}", earned.name)));
        }
        news
    }

    fn recruit(&mut self, side: Side) -> Option<String> {
        let (host, mut joined) = (&self.plan.hosts[side.index()], Vec::new());
        for role in &host.roles {
            for name in &role.recruits {
                let has_joined = self.soldiers.iter().any(|soldier| soldier.name == name);
                let gap = self.soldiers.iter().position(|soldier| {
                    std::ptr::eq(soldier.role, role) && soldier.health == Health::Dead
                });
                if let Some(gap) = gap
                    && !has_joined
                    && joined.len() < host.replacements.into()
                {
                    joined.push(format!("{name} in place of {}", self.soldiers[gap].name));
                    self.soldiers[gap].health = Health::Replaced;
                    self.soldiers.insert(gap, Soldier::new(name, side, role));
                }
            }
        }
        (!joined.is_empty()).then(|| format!("joined by {}", prose::list(joined, "and")))
    }
}

/// "Ulf and Orm wounded", unless there is nobody.
fn clause(names: &[&str], what: &str) -> Option<String> {
    (!names.is_empty()).then(|| format!("{} {what}", prose::list(names, "and")))
}
