//! Sees to a map campaign's battles: opens their games, has the computer fight them, and takes in
//! their results. What is still to do is always in a stored record, so no crash can lose a battle.

use sandtable_core::{
    Chance,
    fixture::{Aftermath, Fixture, Venue},
};
use sandtable_games::Player;

use crate::{
    Caller, Fault, GameId, Problem, Umpire,
    model::{
        game::{Game, Source},
        record::Stage,
    },
    play::{change::Change, opening::NewLobby},
    service::transaction::Transaction,
};

impl Umpire {
    /// Does the next thing that a campaign's battles need, and says whether there was one.
    pub(crate) async fn attend_battles(&self, map: &Game) -> Result<bool, Problem> {
        let now = self.now().moment;
        let Some((fixture, _)) = map.battles_due().into_iter().find(|(_, due)| *due <= now) else {
            return Ok(false);
        };
        let hosted = map.record.hosted(&fixture);
        let battle = match hosted.and_then(|it| it.game) {
            // One that has been deleted or damaged is left to the computer.
            Some(id) => match self.game(id).await {
                Err(Problem::Refused(_) | Problem::Fault(Fault::Unreadable(_))) => None,
                loaded => Some(loaded?),
            },
            None => None,
        };

        // A game that its players have voided is opened again.
        let is_void = battle.as_ref().is_some_and(|it| it.record.void);
        let result = match (hosted, battle.as_deref().map(|it| (it, &it.record.stage))) {
            _ if hosted.is_none() || is_void => match map.venue_of(&fixture) {
                Venue::Computer => Some(self.fight(map, &fixture).await?),
                Venue::Game(_) | Venue::Table => None,
            },
            (_, Some((battle, Stage::Over(outcome)))) => Some(Aftermath {
                verdict: outcome.verdict,
                muster: battle.truth.muster(),
            }),
            (Some(hosted), Some((battle, _))) if !hosted.is_overdue => {
                let (mut map, mut battle) =
                    (self.begin(map.id).await?, self.begin(battle.id).await?);
                // If it has ended meanwhile, its report is still to come or has set an earlier time.
                let is_open = battle.game.record.is_open();
                let give_up = |it: &mut Change| {
                    it.run_out_of_time();
                    Ok(())
                };
                battle.run(give_up).await?;
                map.look_again(battle.game.id, is_open);
                self.commit_together(vec![map, battle]).await?;
                return Ok(true);
            }
            _ => Some(self.fight(map, &fixture).await?),
        };
        match result {
            Some(result) => {
                self.change(map.id, |it| Ok(it.settle(&fixture, &result)?))
                    .await?
            }
            None => self.open_fixture(map.id, &fixture).await?,
        }
        Ok(true)
    }

    /// The computer plays both sides. No game is locked meanwhile, and nothing is stored.
    async fn fight(&self, map: &Game, fixture: &Fixture) -> Result<Aftermath, Problem> {
        let source = Source::new(fixture.scenario.clone());
        let (_, rules) = self.rules(source, &map.battle_options(fixture)).await?;
        let seed = self.generator(fixture.number.into())?.below(u32::MAX);
        let _place = self.0.computers.acquire().await;
        let play = move || rules.simulate(&[Player::Computer; 2], seed.into());
        let played = tokio::task::spawn_blocking(play)
            .await
            .map_err(Fault::from)?;
        Ok(Aftermath {
            verdict: played.outcome.verdict,
            muster: played.muster,
        })
    }

    /// A battle's game is stored together with the campaign's note of it.
    async fn open_fixture(&self, id: GameId, fixture: &Fixture) -> Result<(), Problem> {
        let mut map = self.begin(id).await?;
        if map
            .game
            .battles_due()
            .iter()
            .all(|(open, _)| open != fixture)
        {
            return Ok(());
        }
        let battle = match map.game.venue_of(fixture) {
            Venue::Game(_) => Some(self.start_battle(&map.game, fixture).await?),
            Venue::Table | Venue::Computer => None,
        };
        map.host(fixture, battle.as_ref().map(|it| it.game.id));
        Ok(self
            .commit_together(battle.into_iter().chain([map]).collect())
            .await?)
    }

    /// The campaign had room, so no limit on games holds up its battles.
    async fn start_battle(&self, map: &Game, fixture: &Fixture) -> Result<Transaction, Problem> {
        let (record, options) = (&map.record, map.battle_options(fixture));
        let (source, rules) = self
            .rules(Source::new(fixture.scenario.clone()), &options)
            .await?;
        let lobby = NewLobby {
            id: self.fresh_code().await?,
            source,
            rules,
            options,
            pace: record.pace,
            seed: self.seed(0)?,
        };
        let opener = Caller {
            server: record.server,
            channel: record.channel,
            parent: (!record.threaded).then_some(record.channel),
            ..Caller::local(record.opener.clone(), fixture.number.into())
        };
        let turn = self.turn(lobby.id).await;
        let mut battle = Transaction::new(self, lobby.open(&opener, self.inputs())?, turn);
        battle
            .run(|it| it.join_battle(map, fixture, &opener))
            .await?;
        Ok(battle)
    }

    /// Tells a campaign that a battle's game has ended. Telling it twice does no harm.
    pub(crate) async fn report_battle(&self, battle: GameId, map: GameId) -> Result<(), Problem> {
        match self.begin(map).await {
            Ok(mut map) => {
                map.look_again(battle, false);
                self.commit(map).await?;
            }
            Err(Problem::Refused(_) | Problem::Fault(Fault::Unreadable(_))) => {}
            Err(problem) => return Err(problem),
        }
        let mut battle = self.begin(battle).await?;
        (battle.record().battle_of.iter_mut()).for_each(|it| it.is_reported = true);
        Ok(self.commit(battle).await?)
    }
}
