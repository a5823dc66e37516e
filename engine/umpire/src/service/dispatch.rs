//! Takes each request to the code that answers it, and makes sure that it is answered.

use super::{chronicle::Reader, rates::Cost};
use crate::{
    Act, Caller, Fault, GameId, ID_LIMIT, Preferences, Problem, Realm, Request, Screen, Umpire,
    UploadAct, WarbandAct,
    model::{choosing::Choice, fault::refuse, screen::read_control},
    own, screens,
    store::Batch,
};

impl Umpire {
    /// Answers a request, for the caller's eyes only. It never fails, and is safe to cancel.
    pub async fn handle(&self, caller: &Caller, request: Request) -> Screen {
        // A task of its own is never cancelled in the middle of a commit, and contains a panic.
        let answer = tokio::spawn(self.clone().answer(caller.clone(), request)).await;
        match answer.unwrap_or_else(|panic| Err(Fault::from(panic).into())) {
            Ok(screen) => screen,
            Err(Problem::Refused(refusal)) => refusal.into(),
            Err(Problem::Fault(fault)) => {
                tracing::error!(interaction = caller.interaction, %fault, "a request faulted");
                Screen::refusing(own(fault.apology()))
            }
        }
    }

    async fn answer(self, caller: Caller, mut request: Request) -> Result<Screen, Problem> {
        let (user, limiter) = (caller.person.id, &self.0.limiter);
        if let Request::Control { id, .. } = &mut request
            && let Some(whole) = self.store().control(id).await?
        {
            *id = whole;
        }

        // It is charged first, since many can come at once.
        let cost = Cost::of(&request).filter(|_| self.0.realm == Realm::Chat);
        if let Some(cost) = cost {
            limiter.charge(user, cost, self.now().moment)?;
        }
        let answer = self.route(&caller, request).await;
        let did_nothing = |screen: &Screen| screen.refused || screen.form.is_some();
        if let Some(cost) = cost.filter(|_| answer.as_ref().map_or(true, did_nothing)) {
            limiter.refund(user, cost);
        }
        let mut screen = answer?;

        // The request has been carried out, so no fault from here on may say that it has not.
        screen.text_only = self.profile(user).await.is_ok_and(|own| own.text_only);
        if let Err(fault) = self.shorten_controls(&mut screen).await {
            tracing::error!(%fault, "an answer goes without its buttons");
            screen.rows.clear();
            screen.text.paragraph(
                own("I could not make this message's buttons. /game play brings them back, and /order works without."),
            );
        }
        Ok(screen)
    }

    async fn route(&self, caller: &Caller, request: Request) -> Result<Screen, Problem> {
        let user = caller.person.id;
        Ok(match request {
            Request::New(new) => self.new_game(caller, new).await?,
            Request::List => self.list(caller).await?,
            Request::Game { code, act } => {
                match self.games_meant(caller, code.as_deref()).await?.as_slice() {
                    [] if act == Act::Report => refuse!(
                        "Ask in the game's thread, or give its code as the game option. The code is at the foot of its messages."
                    ),
                    [] => refuse!("You are in no game just now. /game new opens one."),
                    &[game] => self.act(caller, game, act).await?,
                    several => screens::which_game(&self.games(several.to_vec()).await, user, &act),
                }
            }
            Request::NewCampaign(new) => self.open_campaign(caller, new).await?,
            Request::Campaign { code, act } => match self.map_meant(caller, code.as_deref()).await?
            {
                Some(id) => self.map_act(caller, id, act).await?,
                None => {
                    let id = self.campaign_meant(caller, code.as_deref()).await?;
                    self.campaign_act(caller, id, act).await?
                }
            },
            Request::Control { id, picked } => match read_control(&id) {
                Some((game, act)) => self.act(caller, game, act.filled(picked)).await?,
                None if let Some(choice) = Choice::of_control(&id) => {
                    self.choose(caller, choice).await?
                }
                None => match (WarbandAct::of_control(&id), UploadAct::of_control(&id)) {
                    (Some(act), _) => self.recruit(caller, act).await?,
                    (_, Some((kind, act))) => self.manage_uploads(caller, kind, act).await?,
                    _ => refuse!("That button no longer works. /game list has fresh ones."),
                },
            },
            Request::Rules { ruleset, topic } => {
                let playing = self.ruleset_in_play(caller).await?;
                let games = self.games(self.games_meant(caller, None).await?).await;
                let game = games.first().filter(|_| games.len() == 1);
                screens::rules(
                    self.library(),
                    ruleset.as_deref(),
                    playing,
                    game.map(|game| &**game),
                    topic.as_deref(),
                )?
            }
            Request::Help => screens::help(self.ruleset_in_play(caller).await?),
            Request::Me(preferences) => self.prefer(caller, &preferences).await?,
            Request::Server(act) => self.manage(caller, act).await?,
            Request::Roll(roll) => self.roll(caller, roll).await?,
            Request::Deck(act) => self.deck(caller, act).await?,
            Request::Uploads(kind, act) => self.manage_uploads(caller, kind, act).await?,
            Request::Warband(act) => self.recruit(caller, act).await?,
        })
    }

    /// The games that a command could be meant for.
    pub(crate) async fn games_meant(
        &self,
        caller: &Caller,
        code: Option<&str>,
    ) -> Result<Vec<GameId>, Problem> {
        if let Some(code) = code {
            return Ok(vec![self.game_coded(caller, code).await?]);
        }
        if caller.parent.is_some()
            && let Some(game) = self.store().game_in_thread(caller.channel).await?
        {
            return Ok(vec![game]);
        }
        Ok(self.store().games_of(caller.person.id).await?)
    }

    /// The game with this code, if the caller may see it.
    pub(crate) async fn game_coded(&self, caller: &Caller, code: &str) -> Result<GameId, Problem> {
        let game = self.game(GameId::named(code)?).await?;
        if !game.record.is_visible_to(caller) {
            refuse!(
                "There is no game {} here. Ask in its channel; /game list shows yours.",
                game.id
            );
        }
        Ok(game.id)
    }

    pub(crate) async fn ruleset_in_play(
        &self,
        caller: &Caller,
    ) -> Result<Option<&'static str>, Problem> {
        let games = self.games(self.games_meant(caller, None).await?).await;
        let mut rulesets = games.iter().map(|game| game.rules.about().id);
        Ok(rulesets
            .next()
            .filter(|&first| rulesets.all(|other| other == first)))
    }

    pub(crate) async fn act(
        &self,
        caller: &Caller,
        id: GameId,
        act: Act,
    ) -> Result<Screen, Problem> {
        let user = caller.person.id;
        // These are slow or reach beyond this game, so they run before it is locked.
        if matches!(act, Act::Report | Act::Hint(_) | Act::Dms(_)) {
            self.game(id).await?.permit(caller, &act)?;
        }
        let act = match act {
            Act::Discard => return self.discard_damaged(caller, id).await,
            Act::Rematch => return self.rematch(caller, id).await,
            Act::Campaign(act) if self.game(id).await.is_ok_and(|it| it.record.is_map()) => {
                return self.map_act(caller, id, act).await;
            }
            Act::Campaign(act) => return self.campaign_act(caller, id, act).await,
            Act::Report => {
                let game = self.game(id).await?;
                let chronicle = self.chronicle_for(id, Reader::User(user)).await?;
                return Ok(screens::report(&game, chronicle));
            }
            Act::Hint(seat) => match self.hint(user, id, seat).await? {
                Some(hint) => return Ok(hint),
                None => Act::Play,
            },
            Act::Dms(on) => {
                self.prefer(
                    caller,
                    &Preferences {
                        dms: Some(on),
                        ..Preferences::default()
                    },
                )
                .await?;
                Act::More
            }
            act => act,
        };

        self.change(id, |change| change.act(caller, act.clone()))
            .await
    }

    async fn prefer(&self, caller: &Caller, preferences: &Preferences) -> Result<Screen, Problem> {
        let (user, now) = (caller.person.id, self.now().unix);
        let profile = crate::model::profile::Profile::clone(&*self.profile(user).await?)
            .changed(preferences, now)?;
        if *preferences == Preferences::default() {
            return Ok(profile.screen(now));
        }
        self.store().save_profile(user, &profile).await?;
        self.0.profiles.insert(user, profile.clone().into());

        // Pings that were waiting for the old quiet hours or away dates are timed again.
        for game in self.games(self.store().games_of(user).await?).await {
            let mut change = self.begin(game.id).await?;
            change
                .record()
                .member_mut(user)
                .into_iter()
                .for_each(|member| member.dms_closed &= preferences.dms != Some(true));
            self.commit(change).await?;
        }
        Ok(profile.screen(now))
    }

    async fn list(&self, caller: &Caller) -> Result<Screen, Problem> {
        let mut listed = Vec::new();
        for game in self
            .games(self.store().games_of(caller.person.id).await?)
            .await
        {
            let room = self
                .store()
                .place(game.id)
                .await?
                .thread
                .unwrap_or(game.record.channel);
            listed.push((game, room));
        }
        Ok(screens::list(listed, caller.person.id, self.now()))
    }

    /// Swaps each id that is too long for a button with the key of a row that holds it.
    pub(crate) async fn shorten_controls(&self, screen: &mut Screen) -> Result<(), Fault> {
        let mut batch = Batch::default();
        for button in screen
            .rows
            .iter_mut()
            .flatten()
            .filter(|button| button.id.len() > ID_LIMIT)
        {
            let game = read_control(&button.id).map(|(game, _)| game);
            button.id = batch.keep_control(game, &button.id);
        }
        self.write(batch, Vec::new()).await
    }
}
