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
        let map = match &typing {
            CampaignTyping::Side(code)
            | CampaignTyping::Winner(code)
            | CampaignTyping::Fallen(code) => self.map_meant(caller, code.as_deref()).await?,
            CampaignTyping::File | CampaignTyping::Campaign => None,
        };
        let mut found: Vec<Suggestion> = match (typing, caller.server) {
            (CampaignTyping::Fallen(_), _) if let Some(id) = map => {
                let names = self.game(id).await?.pieces_in_battle(caller.person.id);
                return Ok(one_more(typed, names));
            }
            (typing, _) if let Some(id) = map => {
                let draw = matches!(typing, CampaignTyping::Winner(_)).then_some("draw");
                let game = self.game(id).await?;
                (game.lineup().sides.iter().map(String::as_str).chain(draw))
                    .map(plain)
                    .collect()
            }
            (_, None) => Vec::new(),
            (CampaignTyping::File, Some(_)) => {
                self.on_uploads(caller, UploadKind::Campaign).await?
            }
            (CampaignTyping::Campaign, Some(server)) => {
                let maps = self.maps_for(caller).await?.into_iter().take(25);
                let maps = self.games(maps.map(|(id, _)| id).collect()).await;
                (self.campaigns_for(caller, server).await?.iter())
                    .map(|ledger| suggestion(ledger.name(), ledger.id.to_string()))
                    .chain(
                        maps.iter()
                            .map(|it| suggestion(it.name(), it.id.to_string())),
                    )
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
                let soldiers = campaign.progress().soldiers.into_iter();
                return Ok(one_more(typed, soldiers.map(|soldier| soldier.name)));
            }
        };
        found.retain(|suggestion| words::suggests(typed, &suggestion.label));
        Ok(found)
    }
}

/// A list that is being typed, with each name that could end it.
fn one_more(typed: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Suggestion> {
    let (earlier, last) = typed.split_at(typed.rfind(',').map_or(0, |comma| comma + 1));
    let is_new = |name: &str| !earlier.split(',').any(|listed| words::same(listed, name));
    let names = names.into_iter();
    (names.filter(|name| is_new(name.as_ref()) && words::suggests(last, name.as_ref())))
        .map(|name| plain(format!("{earlier} {}", name.as_ref()).trim()))
        .collect()
}
