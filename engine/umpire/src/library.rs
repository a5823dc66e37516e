//! The built-in scenarios and campaigns, and the pages of rules.

use std::collections::HashMap;

use sandtable_core::{Refusal, rulebook::Rulebook, scenario::Heading, words};
use sandtable_games::{Estimate, RULESETS};

use crate::{CampaignPlan, FileKind, Summary};

#[derive(Clone, Debug)]
pub struct Listed {
    pub id: String,
    pub ruleset: String,
    pub title: String,
    pub text: String,
    /// It is blank for a campaign.
    pub summary: Summary,
}

#[derive(Clone, Debug, Default)]
pub struct Library {
    scenarios: Vec<Listed>,
    campaigns: Vec<Listed>,
    pages: Vec<(String, String)>,
}

impl Library {
    /// Takes scenario files by their ids, and pages by their rulesets' ids.
    ///
    /// # Panics
    /// If a scenario's heading cannot be read: these are the program's own files.
    pub fn new(
        scenarios: impl IntoIterator<Item = (String, String)>,
        pages: impl IntoIterator<Item = (String, String)>,
    ) -> Library {
        let listed = scenarios.into_iter().map(|(id, text)| {
            let heading = Heading::read(&text)
                .unwrap_or_else(|problems| panic!("{}", problems.explain(&id, &text)));
            Listed {
                id,
                summary: Summary::of(&heading, None),
                ruleset: heading.ruleset.into_inner(),
                title: heading.title.into_inner(),
                text,
            }
        });
        let mut scenarios: Vec<Listed> = listed.collect();
        scenarios.sort_by_key(|listed| {
            (
                RULESETS
                    .iter()
                    .position(|kind| kind.about.id == listed.ruleset),
                listed.id.clone(),
            )
        });
        Library {
            scenarios,
            campaigns: Vec::new(),
            pages: pages.into_iter().collect(),
        }
    }

    /// Adds the scenarios' estimates, from a JSON object that has them by id.
    ///
    /// # Panics
    /// If it cannot be read.
    pub fn with_estimates(mut self, json: &str) -> Library {
        let estimates: HashMap<String, Estimate> =
            serde_json::from_str(json).expect("the program wrote its own estimates");
        for listed in &mut self.scenarios {
            listed.summary.estimate = estimates.get(&listed.id).copied();
        }
        self
    }

    /// In the order of their rulesets.
    pub fn scenarios(&self) -> &[Listed] {
        &self.scenarios
    }

    /// The scenario with this id or title.
    pub fn scenario(&self, name: &str) -> Result<&Listed, Refusal> {
        let names = self
            .scenarios
            .iter()
            .enumerate()
            .flat_map(|(index, listed)| [(index, &listed.id), (index, &listed.title)]);
        Ok(&self.scenarios[words::find(name, "a scenario", names)?])
    }

    /// Adds campaign files by their ids.
    ///
    /// # Panics
    /// If one cannot be read.
    pub fn with_campaigns(mut self, files: impl IntoIterator<Item = (String, String)>) -> Library {
        self.campaigns.extend(files.into_iter().map(|(id, text)| {
            let title = match FileKind::is_map(&text) {
                true => Heading::read(&text).map(|heading| heading.title.into_inner()),
                false => CampaignPlan::read(&text).map(|plan| plan.title),
            };
            let title = title.unwrap_or_else(|problems| panic!("{}", problems.explain(&id, &text)));
            Listed {
                id,
                ruleset: CampaignPlan::KIND.to_owned(),
                summary: Summary::default(),
                title,
                text,
            }
        }));
        self.campaigns.sort_by(|a, b| a.id.cmp(&b.id));
        self
    }

    pub fn campaigns(&self) -> &[Listed] {
        &self.campaigns
    }

    pub fn rulebook(&self, ruleset: &str) -> Rulebook<'_> {
        Rulebook::new(
            self.pages
                .iter()
                .find(|(id, _)| id == ruleset)
                .map_or("", |(_, page)| page),
        )
    }
}
