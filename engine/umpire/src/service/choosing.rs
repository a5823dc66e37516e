//! Helps a host to choose a game: two questions, and then the scenarios that suit the answers.

use sandtable_core::{Options, Scene, prose, words::suggests};

use super::suggest::suggestion;
use crate::{
    Caller, Fault, NewGame, Pace, Problem, Screen, ServerId, Suggestion, Umpire, UploadKind,
    model::{
        choosing::{Choice, Length, OFFERS, Offer, Wish},
        game::Source,
        summary::keywords,
    },
    screens::chooser,
};

/// The most characters of a search, which has to travel in buttons.
const WORDS_LIMIT: usize = 60;

impl Umpire {
    /// `/game new`, with a scenario's name, with words that describe some, or with nothing.
    pub(crate) async fn new_game(&self, caller: &Caller, new: NewGame) -> Result<Screen, Problem> {
        let words = prose::join(keywords(&new.scenario), " ");
        let number = keywords(&words).find_map(|word| word.parse().ok());
        let wish = Wish {
            players: number.or(new.against.as_ref().map(|_| 2)),
            length: match new.pace {
                Some(Pace::Post { .. }) => Some(Length::Post),
                _ => None,
            },
            words,
            against: new.against.clone(),
        };
        if !new.scenario.trim().is_empty() {
            let named = self
                .find_file(caller.server, UploadKind::Scenario, &new.scenario)
                .await;
            let may_be_search = matches!(named, Err(Problem::Refused(_)))
                && (1..=WORDS_LIMIT).contains(&wish.words.len());
            if !may_be_search || wish.rank(self.offers(caller).await?).is_empty() {
                return self.open_lobby(caller, new, false).await;
            }
        }
        self.choose(caller, Choice::Ask(wish, 0)).await
    }

    pub(crate) async fn choose(&self, caller: &Caller, choice: Choice) -> Result<Screen, Problem> {
        let settings = self.settings_for(caller).await?;
        if !settings.allows(caller) {
            return Ok(settings.elsewhere());
        }
        match choice {
            Choice::Ask(wish, page) => self.next_question(caller, wish, page).await,
            Choice::AskLength(wish) => Ok(chooser::how_long(&wish)),
            Choice::Play(wish, id) => self.open_chosen(caller, wish, id).await,
            Choice::Poll(wish, page) => {
                let offers = page_of(&wish.rank(self.offers(caller).await?), page).to_vec();
                self.call_vote(caller, wish, offers).await
            }
            Choice::Vote(vote, offer) => self.cast_vote(caller, vote, offer).await,
            Choice::Close(vote) => self.close_vote(caller, vote).await,
        }
    }

    async fn next_question(
        &self,
        caller: &Caller,
        mut wish: Wish,
        page: u16,
    ) -> Result<Screen, Problem> {
        match (wish.players, wish.length) {
            _ if !wish.words.is_empty() => {}
            (None, _) => return Ok(chooser::how_many(&wish)),
            (Some(1), None) if self.is_newcomer(caller).await? => wish.length = Some(Length::First),
            (_, None) => return Ok(chooser::how_long(&wish)),
            (_, Some(_)) => {}
        }
        let ranked = wish.rank(self.offers(caller).await?);
        let page = page.min((ranked.len().saturating_sub(1) / OFFERS) as u16);
        let shown = page_of(&ranked, page);
        if shown.is_empty() {
            return Ok(chooser::nothing_suits());
        }
        let covers = self.covers(caller.server, shown).await?;
        Ok(chooser::offers(&wish, shown, covers, page, ranked.len()))
    }

    /// Someone who is in no game, has had no DM and has changed no setting.
    async fn is_newcomer(&self, caller: &Caller) -> Result<bool, Fault> {
        let (store, user) = (self.store(), caller.person.id);
        Ok(!store.knows(user).await? && store.games_of(user).await?.is_empty())
    }

    /// Opens the lobby with its host seated, at the server's pace if that is of the kind wanted.
    pub(super) async fn open_chosen(
        &self,
        host: &Caller,
        wish: Wish,
        scenario: String,
    ) -> Result<Screen, Problem> {
        let usual = self.settings_for(host).await?.pace;
        let pace = match (wish.length == Some(Length::Post), usual.is_live()) {
            (true, true) => Pace::POST,
            (false, false) => Pace::LIVE,
            _ => usual,
        };
        let new = NewGame {
            scenario,
            pace: Some(pace),
            against: wish.against,
        };
        self.open_lobby(host, new, true).await
    }

    /// The scenarios that the caller could open: the server's own, and then the built-in ones.
    async fn offers(&self, caller: &Caller) -> Result<Vec<Offer>, Problem> {
        let mut summaries = match caller.server {
            Some(server) => self.store().summaries(server).await?,
            None => Default::default(),
        };
        let uploads = self.uploads(caller.server, UploadKind::Scenario).await?;
        let open = (uploads.into_iter()).filter(|it| it.shared || it.author.id == caller.person.id);
        let uploaded = open.filter_map(|it| {
            Some(Offer {
                summary: summaries.remove(&it.id)?,
                id: it.id,
                title: it.title,
                ruleset: it.ruleset,
            })
        });
        let built_in = self.library().scenarios().iter().map(|it| Offer {
            id: it.id.clone(),
            title: it.title.clone(),
            ruleset: it.ruleset.clone(),
            summary: it.summary.clone(),
        });
        Ok(uploaded.chain(built_in).collect())
    }

    /// The picture that each offer's lobby would have, unless its file has gone.
    pub(super) async fn covers(
        &self,
        server: Option<ServerId>,
        offers: &[Offer],
    ) -> Result<Vec<Option<Scene>>, Fault> {
        let mut covers = Vec::new();
        for offer in offers {
            covers.push(match self.cover(server, &offer.id).await {
                Ok(cover) => cover,
                Err(Problem::Refused(_)) => None,
                Err(Problem::Fault(fault)) => return Err(fault),
            });
        }
        Ok(covers)
    }

    async fn cover(&self, server: Option<ServerId>, id: &str) -> Result<Option<Scene>, Problem> {
        let found = self.find_file(server, UploadKind::Scenario, id).await?;
        let (_, rules) = self
            .rules(Source::new(found.text), &Options::default())
            .await?;
        let cover = tokio::task::spawn_blocking(move || rules.cover()).await;
        Ok(Some(cover.map_err(Fault::from)?).filter(|_| found.id == id))
    }

    /// The scenarios whose names have what is typed, and then those that it describes.
    pub(super) async fn scenario_suggestions(
        &self,
        caller: &Caller,
        typed: &str,
    ) -> Result<Vec<Suggestion>, Problem> {
        let offers = self.offers(caller).await?;
        let (mut named, mut described) = (Vec::new(), Vec::new());
        for bare in self.on_uploads(caller, UploadKind::Scenario).await? {
            let summary = offers
                .iter()
                .find(|it| it.id == bare.value)
                .map(|it| &it.summary);
            let label = match summary.and_then(|it| it.estimate) {
                Some(it) => format!("{} · {}, {} min", bare.label, it.headcount(), it.minutes),
                None => bare.label.clone(),
            };
            // The figures are left off a label that has no room for them.
            let found = Some(suggestion(&label, &bare.value)).filter(|it| it.label == label);
            let found = found.unwrap_or_else(|| bare.clone());
            let is_apt =
                |word| suggests(word, &bare.label) || summary.is_some_and(|it| it.answers_to(word));
            if typed == found.label || suggests(typed, &bare.label) {
                named.push(found);
            } else if keywords(typed).all(is_apt) {
                described.push(found);
            }
        }
        named.extend(described);
        Ok(named)
    }
}

fn page_of(ranked: &[Offer], page: u16) -> &[Offer] {
    ranked.chunks(OFFERS).nth(page.into()).unwrap_or_default()
}
