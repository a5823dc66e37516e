//! Prints the JSON Schema of a scenario, warband or campaign file, for editors.

use anyhow::Result;

use super::Output;

#[derive(clap::Args)]
pub(crate) struct Schema {
    /// Print the schema of this ruleset's warbands instead
    #[arg(long, value_name = "RULESET")]
    warband: Option<String>,
    /// Print the schema of campaign files instead
    #[arg(long, conflicts_with = "warband")]
    campaign: bool,
    /// Print the schema of map campaigns instead
    #[arg(long, conflicts_with_all = ["warband", "campaign"])]
    map_campaign: bool,
}

impl Schema {
    pub fn run(self) -> Result<Output> {
        let schema = match self.warband {
            None if self.campaign => sandtable_umpire::CampaignPlan::schema(),
            None if self.map_campaign => sandtable_games::campaign_schema(),
            None => sandtable_games::schema(),
            Some(ruleset) => (sandtable_games::recruiter(Some(&ruleset))?.schema)(),
        };
        Ok(Output {
            text: serde_json::to_string_pretty(&schema)?,
            json: schema.to_value(),
        })
    }
}
