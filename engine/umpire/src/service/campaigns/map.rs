//! Opens a map campaign, which is a game, and takes `/campaign`'s commands to that game.

use sandtable_core::{Options, Ruling, words};

use crate::{
    Act, Caller, CampaignAct, Desk, GameId, NewCampaign, Pace, Problem, Screen, Umpire,
    model::{
        fault::refuse,
        game::Source,
        record::{Record, Stage},
    },
    screens,
    service::uploads::FoundFile,
};

impl Umpire {
    pub(super) async fn open_map(
        &self,
        caller: &Caller,
        new: &NewCampaign,
        file: FoundFile,
        pace: Pace,
    ) -> Result<Screen, Problem> {
        let opened = Screen::saying(
            "The campaign's lobby is open in this channel. Join a faction there, and press Start when everyone is in.",
        );
        let own = self
            .games(self.store().games_of(caller.person.id).await?)
            .await;
        if own.iter().any(|it| it.record.opening == caller.interaction) {
            return Ok(opened);
        }
        let options = Options {
            hosted: true,
            ..Options::default()
        };
        let mut change = self
            .found(caller, Source::new(file.text), options, pace)
            .await?;
        change.record().unshared = file.upload.is_some_and(|upload| !upload.shared);
        if new.umpire {
            change.seat_umpire(&caller.person)?;
        }
        self.commit(change).await?;
        Ok(opened)
    }

    /// The map campaigns that a caller may see, the unfinished and the newest first.
    pub(super) async fn maps_for(&self, caller: &Caller) -> Result<Vec<(GameId, Record)>, Problem> {
        let mut all = match caller.server {
            Some(server) => self.store().maps_in(server).await?,
            None => {
                let own = self
                    .games(self.store().games_of(caller.person.id).await?)
                    .await;
                own.iter().map(|it| (it.id, it.record.clone())).collect()
            }
        };
        all.retain(|(_, it)| {
            it.is_map() && !matches!(it.stage, Stage::Closed(_)) && it.is_visible_to(caller)
        });
        Ok(all)
    }

    /// The map campaign that a command is meant for, unless a story campaign has the better claim:
    /// that of this thread, and then as among story campaigns.
    pub(crate) async fn map_meant(
        &self,
        caller: &Caller,
        code: Option<&str>,
    ) -> Result<Option<GameId>, Problem> {
        if code.is_none()
            && let Some(id) = self.store().game_in_thread(caller.channel).await?
        {
            let record = &self.game(id).await?.record;
            let map = record.battle_of.map(|it| it.campaign);
            if record.is_map() || map.is_some() || record.campaign.is_some() {
                return Ok(map.or(record.is_map().then_some(id)));
            }
        }

        let (user, mut ranked) = (caller.person.id, Vec::new());
        for (id, record) in self.maps_for(caller).await? {
            let last = code.and_then(|code| code.split_whitespace().last()?.parse().ok());
            match code {
                _ if last == Some(id) => return Ok(Some(id)),
                Some(code) if !words::suggests(code, self.game(id).await?.title()) => continue,
                _ => {}
            }
            let has_part = record.parties().contains(&user);
            ranked.push((
                (caller.is_in(record.channel), record.is_open(), has_part),
                id,
            ));
        }
        let Some(best) = ranked.iter().map(|&(rank, _)| rank).max() else {
            return Ok(None);
        };
        if let Ok(story) = self.campaign_meant(caller, code).await
            && let Some(it) = self.store().ledger(story).await?
            && (caller.is_in(it.channel), !it.over, it.has_part(user)) >= best
        {
            return Ok(None);
        }
        ranked.retain(|&(rank, _)| rank == best);
        if ranked.len() > 1 && best.1 {
            let codes = sandtable_core::prose::list(ranked.iter().map(|(_, id)| id), "or");
            refuse!("Say which campaign, with the campaign option: {codes}.");
        }
        Ok(Some(ranked[0].1))
    }

    /// Each command is one of the game's own acts, and is permitted as that is.
    pub(crate) async fn map_act(
        &self,
        caller: &Caller,
        id: GameId,
        act: CampaignAct,
    ) -> Result<Screen, Problem> {
        let (game, user) = (self.game(id).await?, caller.person.id);
        let (in_lobby, is_umpire) = (
            game.record.stage == Stage::Lobby,
            game.record.is_umpire(user),
        );
        let act = match act {
            CampaignAct::Status | CampaignAct::Roster(_) | CampaignAct::Chronicle(_)
                if in_lobby =>
            {
                Act::Play
            }
            CampaignAct::Status => return Ok(screens::war::status(&game, user)),
            CampaignAct::Roster(page) => return Ok(screens::war::roster(&game, user, page)),
            CampaignAct::Chronicle(page) => {
                let stories = self.store().stories(id, 0..=game.record.published).await?;
                return Ok(screens::war::chronicle(&game, &stories, page));
            }
            CampaignAct::Join(side) => Act::Join(game.side_named(&side)?),
            CampaignAct::Leave | CampaignAct::LeaveForGood => Act::Leave,
            CampaignAct::Next if in_lobby => Act::Start,
            CampaignAct::Next => Act::Play,
            CampaignAct::Record { story: Some(_), .. } => refuse!(
                "A map campaign writes its own gazette. Give the result again without story, and tell the tale in its thread."
            ),
            CampaignAct::Record {
                battle,
                winner,
                lost,
                ..
            } => {
                let battle = battle.map_or(String::new(), |number| number.to_string());
                let (winner, lost) = (words::quoted(&winner), lost.unwrap_or_default());
                let order =
                    format!("result {battle} {winner} lost {lost}").replace([';', '\n'], ",");
                match is_umpire {
                    true => Act::Desk(Desk::Rule(Ruling::Other(order))),
                    false => Act::Orders(order),
                }
            }
            CampaignAct::End { .. } if in_lobby => Act::Cancel,
            CampaignAct::End { .. } if is_umpire => Act::Desk(Desk::End { winner: None }),
            CampaignAct::End { .. } if game.record.member(user).is_some() => Act::Draw,
            CampaignAct::End { .. } => Act::Abandon,
            CampaignAct::Correct { .. } | CampaignAct::Refight | CampaignAct::StrikeOut(_) => {
                refuse!(
                    "In a map campaign a result stands, since armies have marched on it. Its umpire can go back with /umpire rewind."
                )
            }
            CampaignAct::Replace { .. } | CampaignAct::Accept(_) | CampaignAct::Decline(_) => {
                refuse!(
                    "A map campaign's seats change hands as a game's do, with /game invite and /game leave."
                )
            }
        };
        self.change(id, |change| change.act(caller, act.clone()))
            .await
    }
}
