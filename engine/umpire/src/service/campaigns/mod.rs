//! Finds, locks and stores campaigns, and takes each act to the code that answers it.

mod battle;
mod fixtures;
mod map;
mod suggest;

use std::time::Duration;

use sandtable_core::Refusal;
use tokio::{sync::OwnedMutexGuard, task::JoinHandle};

use super::{transaction::Transaction, umpire::lock, uploads::unshared};
use crate::{
    Caller, Fault, FileKind, GameId, Problem, Queue, Screen, ServerId, Umpire, UploadKind, UserId,
    campaign::{Campaign, CampaignPlan},
    model::{
        fault::refuse,
        ledger::{Ledger, Papers},
        outbox::OutboxRow,
        record::Stage,
        request::campaign::{CampaignAct, NewCampaign},
    },
    play::campaign::{Bulletin, CampaignChange},
    screens,
    store::Batch,
};

/// The most unfinished campaigns in a server, which is as many as can be suggested.
const SERVER_CAMPAIGNS: usize = 25;
/// The most of those that one member may run, so that they cannot take every place.
const KEEPER_CAMPAIGNS: usize = 5;
/// How many interactions a campaign remembers, to know one that comes twice.
const REMEMBERED: usize = 8;
/// How long a campaign whose result could not be taken in is left alone.
const RETRY: Duration = Duration::from_secs(60);

/// A change to a campaign that holds its lock. Nothing is kept unless it is committed.
struct CampaignTransaction {
    umpire: Umpire,
    change: CampaignChange,
    /// A change to its battle's game, which is written in the same transaction.
    game: Option<Transaction>,

    batch: Batch,
    _turn: OwnedMutexGuard<()>,
}

impl CampaignTransaction {
    fn new(umpire: &Umpire, campaign: Campaign, turn: OwnedMutexGuard<()>) -> CampaignTransaction {
        CampaignTransaction {
            umpire: umpire.clone(),
            change: CampaignChange::new(campaign),
            game: None,
            batch: Batch::default(),
            _turn: turn,
        }
    }

    async fn commit(&mut self) -> Result<(), Fault> {
        self.change.campaign.ledger.over = self.change.campaign.progress().next.is_none();
        let (ledger, mut batch) = (
            &self.change.campaign.ledger,
            std::mem::take(&mut self.batch),
        );
        let (queue, author) = (Queue::Channel(ledger.channel), ledger.keeper.id);
        let mut change = self.game.take();

        let writes = change.as_mut().map_or(&mut batch, Transaction::batch);
        writes.save_campaign(ledger);
        for Bulletin {
            mut screen,
            by,
            users,
        } in std::mem::take(&mut self.change.bulletins)
        {
            let ping = self.umpire.pings(by, users);
            self.umpire.shorten_controls(&mut screen).await?;
            writes.enqueue(
                queue,
                None,
                &OutboxRow::Aside {
                    screen,
                    author,
                    ping,
                },
            );
        }
        if let Some(change) = change {
            self.umpire.commit(change).await?;
        }
        self.umpire.write(batch, vec![queue]).await
    }
}

impl Umpire {
    pub(crate) async fn open_campaign(
        &self,
        caller: &Caller,
        new: NewCampaign,
    ) -> Result<Screen, Problem> {
        let Some(server) = caller.server else {
            refuse!("Start a campaign in a server's channel, where others can join and watch.");
        };
        let settings = self.store().settings(server).await?;
        if !settings.allows(caller) {
            return Ok(settings.elsewhere());
        }
        let file = self
            .find_file(Some(server), UploadKind::Campaign, &new.campaign)
            .await?;
        file.require_open_to(caller, UploadKind::Campaign)?;
        let pace = new.pace.unwrap_or(settings.pace).checked()?;
        if FileKind::is_map(&file.text) {
            return self.open_map(caller, &new, file, pace).await;
        }

        let opened = Screen::saying(
            "The campaign is open in this channel. Join a side there, and press Next battle when everyone is in.",
        );
        let others = self.store().campaigns_in(server).await?;
        if others
            .iter()
            .any(|other| other.interactions.contains(&caller.interaction))
        {
            return Ok(opened);
        }
        if others.iter().filter(|other| !other.over).count() >= SERVER_CAMPAIGNS {
            refuse!(
                "This server has {SERVER_CAMPAIGNS} unfinished campaigns, which is the most. /campaign end finishes one."
            );
        }
        self.require_room_to_keep(server, caller.person.id).await?;

        let (plan, papers) = self.gather_papers(caller, server, file.text).await?;
        let ledger = Ledger {
            id: self.fresh_code().await?,
            title: plan.title.clone(),
            server,
            channel: caller.channel,
            threaded: caller.parent.is_none(),
            pace,
            keeper: caller.person.clone(),
            umpired: new.umpire,
            players: Vec::new(),
            offers: Vec::new(),
            removed: Vec::new(),
            turned_away: Vec::new(),
            results: Vec::new(),
            cited: Vec::new(),
            battle: None,
            ended_by: None,
            over: false,
            interactions: vec![caller.interaction],
        };
        let turn = self.turn(ledger.id).await;
        let mut transaction = CampaignTransaction::new(
            self,
            Campaign {
                ledger,
                papers,
                plan,
            },
            turn,
        );
        transaction
            .batch
            .new_campaign(&transaction.change.campaign, self.now().unix);
        transaction
            .change
            .announce(screens::campaign::opening(&transaction.change.campaign));
        transaction.commit().await?;
        Ok(opened)
    }

    /// Refuses a user who runs as many of a server's campaigns as anyone may.
    pub(super) async fn require_room_to_keep(
        &self,
        server: ServerId,
        user: UserId,
    ) -> Result<(), Problem> {
        let all = self.store().campaigns_in(server).await?;
        let own = all.iter().filter(|it| !it.over && it.keeper.id == user);
        if own.count() >= KEEPER_CAMPAIGNS {
            refuse!(
                "You run {KEEPER_CAMPAIGNS} unfinished campaigns here, which is the most. /campaign end finishes one."
            );
        }
        Ok(())
    }

    /// The text of each battle's scenario, or why this reader cannot have it.
    pub(crate) async fn scenarios_of(
        &self,
        plan: &CampaignPlan,
        server: ServerId,
        reader: &Caller,
    ) -> Result<Vec<Result<String, Refusal>>, Fault> {
        let mut found = Vec::new();
        for battle in &plan.battles {
            found.push(
                match self
                    .find_file(Some(server), UploadKind::Scenario, battle.scenario.trim())
                    .await
                {
                    Ok(file) => file
                        .require_open_to(reader, UploadKind::Scenario)
                        .map(|()| file.text),
                    Err(Problem::Refused(refusal)) => Err(refusal),
                    Err(Problem::Fault(fault)) => return Err(fault),
                },
            );
        }
        Ok(found)
    }

    /// Reads a campaign's file and copies its scenarios, which may have changed since it was uploaded.
    async fn gather_papers(
        &self,
        caller: &Caller,
        server: ServerId,
        text: String,
    ) -> Result<(CampaignPlan, Papers), Problem> {
        let plan = CampaignPlan::read(&text).map_err(|_| Fault::Unreadable("campaign"))?;
        let found = self.scenarios_of(&plan, server, caller).await?;
        if found.contains(&Err(unshared(UploadKind::Scenario))) {
            refuse!(
                "A scenario of that campaign is not shared, so only its author can start the campaign."
            );
        }
        let check = move || {
            plan.check(found)
                .map(|scenarios| (plan, Papers { text, scenarios }))
        };
        match self.vet(caller, check).await? {
            Ok(gathered) => Ok(gathered),
            Err(_) => refuse!(
                "A scenario of that campaign has been changed or deleted, and no longer fits it. Its author can upload the campaign again to see why."
            ),
        }
    }

    pub(crate) async fn campaign(&self, id: GameId) -> Result<Campaign, Problem> {
        let Some((ledger, papers)) = self.store().campaign(id).await? else {
            refuse!("There is no campaign {id} here.");
        };
        let plan = CampaignPlan::read(&papers.text).map_err(|_| Fault::Unreadable("campaign"))?;
        Ok(Campaign {
            ledger,
            papers,
            plan,
        })
    }

    /// The campaigns that a caller may see.
    pub(super) async fn campaigns_for(
        &self,
        caller: &Caller,
        server: ServerId,
    ) -> Result<Vec<Ledger>, Fault> {
        let mut all = self.store().campaigns_in(server).await?;
        all.retain(|ledger| ledger.is_visible_to(caller));
        Ok(all)
    }

    /// The campaign that a command is meant for: of those, that of this channel, then the
    /// caller's own, then an unfinished one.
    pub(crate) async fn campaign_meant(
        &self,
        caller: &Caller,
        code: Option<&str>,
    ) -> Result<GameId, Problem> {
        let Some(server) = caller.server else {
            refuse!("Use /campaign in the server where the campaign is played.");
        };
        let mut all = self.campaigns_for(caller, server).await?;
        if let Some(code) = code {
            let last = code
                .split_whitespace()
                .last()
                .unwrap_or_default()
                .parse()
                .ok();
            let by_code = all.iter().any(|ledger| Some(ledger.id) == last);
            all.retain(|ledger| {
                if by_code {
                    Some(ledger.id) == last
                } else {
                    sandtable_core::words::suggests(code, &ledger.title)
                }
            });
        }
        let mut prefer = |is_better: &dyn Fn(&Ledger) -> bool| {
            if all.iter().any(is_better) {
                all.retain(is_better);
            }
        };
        prefer(&|ledger| caller.is_in(ledger.channel));
        prefer(&|ledger| !ledger.over);
        prefer(&|ledger| ledger.has_part(caller.person.id));

        match all.as_slice() {
            [] if code.is_some() => {
                refuse!("There is no such campaign here. Pick one from the list as you type.")
            }
            [] => refuse!("There is no campaign here. /campaign new starts one."),
            [first, rest @ ..] if rest.is_empty() || first.over => Ok(first.id),
            several => refuse!(
                "Say which campaign, with the campaign option: {}.",
                sandtable_core::prose::list(several.iter().map(Ledger::name), "or")
            ),
        }
    }

    /// Locks a campaign, and first takes in its battle if that has ended.
    async fn begin_campaign(&self, id: GameId) -> Result<CampaignTransaction, Problem> {
        let turn = self.turn(id).await;
        let mut transaction = CampaignTransaction::new(self, self.campaign(id).await?, turn);
        if let Some((game, _)) = transaction.change.campaign.ledger.battle {
            let change = self.begin(game).await?;
            if change.game.record.is_open() {
                transaction.change.battle = Some(change.game.record.stage.clone());
                transaction.game = Some(change);
            } else {
                transaction.change.take_in(&change.game);
                transaction.commit().await?;
            }
        }
        Ok(transaction)
    }

    pub(crate) async fn campaign_act(
        &self,
        caller: &Caller,
        id: GameId,
        act: CampaignAct,
    ) -> Result<Screen, Problem> {
        let mut transaction = self.begin_campaign(id).await?;
        let campaign = &transaction.change.campaign;
        campaign.ledger.permit(caller, &act)?;

        let is_repeat = campaign.ledger.interactions.contains(&caller.interaction);
        let done = match if is_repeat { CampaignAct::Status } else { act } {
            CampaignAct::Status => return transaction.status().await,
            CampaignAct::Roster(page) => return Ok(screens::campaign::roster(campaign, page)),
            CampaignAct::Chronicle(page) => {
                return Ok(screens::campaign::chronicle(campaign, page));
            }
            CampaignAct::End { sure: false } => {
                transaction.change.require_unfinished()?;
                return Ok(screens::campaign::are_you_sure(campaign));
            }
            CampaignAct::Join(side) => transaction.change.join(caller, &side)?,
            CampaignAct::Refight => {
                let number = transaction.change.amendable(None)?;
                return Ok(screens::campaign::sure_of_refight(campaign, number));
            }
            CampaignAct::Leave if transaction.change.has_begun() => {
                transaction.change.require_unfinished()?;
                return Ok(screens::campaign::sure_of_leaving(campaign));
            }
            CampaignAct::Leave | CampaignAct::LeaveForGood => {
                transaction
                    .change
                    .release(caller, caller.person.clone(), None)?
            }
            CampaignAct::Replace { leaver, successor } => {
                transaction.change.release(caller, leaver, successor)?
            }
            CampaignAct::Accept(newcomer) => transaction.change.accept(caller, newcomer)?,
            CampaignAct::Decline(newcomer) => transaction.change.decline(caller, newcomer)?,
            CampaignAct::Next => transaction.open_battle(caller).await?,
            CampaignAct::Record {
                winner,
                lost,
                story,
                ..
            } => {
                let fielded = transaction.order_of_battle().await?.fielded();
                transaction.change.record(
                    caller,
                    fielded,
                    &winner,
                    lost.as_deref(),
                    story.as_deref(),
                )?
            }
            CampaignAct::Correct {
                battle,
                winner,
                lost,
            } => transaction
                .change
                .correct(caller, battle, winner.as_deref(), lost.as_deref())?,
            CampaignAct::StrikeOut(number) => transaction.change.refight(caller, number)?,
            CampaignAct::End { sure: true } => transaction.change.end(caller)?,
        };

        transaction.carry_out(caller).await?;
        let ledger = &mut transaction.change.campaign.ledger;
        ledger.interactions.insert(0, caller.interaction);
        ledger.interactions.truncate(REMEMBERED);
        transaction.commit().await?;
        Ok(screens::campaign::about(&transaction.change.campaign, done))
    }

    /// Takes in every battle that has ended. A game's end is the only note of this that is needed,
    /// so no crash can lose a result.
    pub(crate) async fn wake_campaigns(&self) -> Result<Vec<JoinHandle<()>>, Fault> {
        let due = self.store().campaigns_with_news().await?.into_iter();
        let idle = due.filter(|&id| lock(&self.0.attending).insert(id));
        Ok(idle
            .map(|id| tokio::spawn(self.clone().attend_campaign(id)))
            .collect())
    }

    async fn attend_campaign(self, id: GameId) {
        let Err(problem) = self.begin_campaign(id).await.map(drop) else {
            lock(&self.0.attending).remove(&id);
            return;
        };
        tracing::error!(campaign = %id, %problem, "a battle's result cannot be taken in");
        tokio::spawn(async move {
            tokio::time::sleep(RETRY).await;
            lock(&self.0.attending).remove(&id);
        });
    }
}

impl CampaignTransaction {
    /// Where the battle in hand is, if there is one, and whether it has started.
    pub async fn whereabouts(&self) -> Result<Option<(crate::ChannelId, bool)>, Fault> {
        let Some(game) = self.game.as_ref().map(|change| &change.game) else {
            return Ok(None);
        };
        let thread = self.umpire.store().place(game.id).await?.thread;
        Ok(Some((
            thread.unwrap_or(game.record.channel),
            game.record.stage == Stage::Running,
        )))
    }

    async fn status(&self) -> Result<Screen, Problem> {
        Ok(screens::campaign::status(
            &self.change.campaign,
            self.whereabouts().await?,
        ))
    }
}
