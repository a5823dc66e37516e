//! Prints the JSON Schema of a scenario file or a warband's, for editors.

use anyhow::Result;

use super::Output;

#[derive(clap::Args)]
pub(crate) struct Schema {
    /// Print the schema of this ruleset's warbands instead
    #[arg(long, value_name = "RULESET")]
    warband: Option<String>,
}

impl Schema {
    pub fn run(self) -> Result<Output> {
        let schema = match self.warband {
            None => sandtable_games::schema(),
            Some(ruleset) => (sandtable_games::recruiter(Some(&ruleset))?.schema)(),
        };
        Ok(Output {
            text: serde_json::to_string_pretty(&schema)?,
            json: schema.to_value(),
        })
    }
}
