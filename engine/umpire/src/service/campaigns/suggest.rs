//! Suggestions for the options of a campaign's commands.

use sandtable_core::words;

use crate::{
    Caller, CampaignTyping, Problem, Suggestion, Umpire, UploadKind,
    service::suggest::{plain, suggestion},
};

impl Umpire {
    pub(crate) async fn campaign_suggestions(
        &self,
        caller: &Caller,
        typing: CampaignTyping,
        typed: &str,
    ) -> Result<Vec<Suggestion>, Problem> {
        let meant = async |code: Option<String>| {
            self.campaign(self.campaign_meant(caller, code.as_deref()).await?)
                .await
        };
        let mut found: Vec<Suggestion> = match (typing, caller.server) {
            (_, None) => Vec::new(),
            (CampaignTyping::File, Some(_)) => {
                self.on_uploads(caller, UploadKind::Campaign).await?
            }
            (CampaignTyping::Campaign, Some(server)) => {
                (self.campaigns_for(caller, server).await?.iter())
                    .map(|ledger| suggestion(ledger.name(), ledger.id.to_string()))
                    .collect()
            }
            (CampaignTyping::Side(code), _) => meant(code).await?.plan.sides().map(plain).collect(),
            (CampaignTyping::Winner(code), _) => meant(code)
                .await?
                .plan
                .sides()
                .chain(["draw"])
                .map(plain)
                .collect(),
            (CampaignTyping::Fallen(code), _) => {
                let campaign = meant(code).await?;
                let (earlier, last) = typed.split_at(typed.rfind(',').map_or(0, |comma| comma + 1));
                let is_new =
                    |name: &str| !earlier.split(',').any(|listed| words::same(listed, name));
                let names = campaign
                    .progress()
                    .soldiers
                    .into_iter()
                    .map(|soldier| soldier.name);
                let names = names.filter(|name| is_new(name) && words::suggests(last, name));
                return Ok(names
                    .map(|name| plain(format!("{earlier} {name}").trim()))
                    .collect());
            }
        };
        found.retain(|suggestion| words::suggests(typed, &suggestion.label));
        Ok(found)
    }
}
