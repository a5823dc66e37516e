//! Suggestions for what is being typed, from the typist's own view.

use sandtable_core::{Action, Viewer, prose, words};
use sandtable_games::{Perspective, kinds};

use crate::{
    Caller, Problem, Suggestion, Typing, Umpire, UploadKind,
    model::{game::Game, profile::zone_names, record::Stage},
};

const MOST: usize = 25;
const WIDTH: usize = 100;
/// The most menus that are opened to find orders.
const MENUS: usize = 24;

/// A label can come back in place of its value, so it is given as a chat would return it. One that
/// is cut short keeps its value in sight, and so stays unlike any other.
pub(crate) fn suggestion(label: impl AsRef<str>, value: impl Into<String>) -> Suggestion {
    let (whole, value) = (
        prose::join(label.as_ref().split_whitespace(), " "),
        value.into(),
    );
    let mut label = prose::clip(&whole, WIDTH);
    if label != whole && !label.starts_with(&format!("{value} ")) {
        let room = WIDTH.saturating_sub(prose::width(&value) + 1);
        label = format!("{} {value}", prose::clip(&whole, room));
    }
    Suggestion { label, value }
}

pub(crate) fn plain(name: impl AsRef<str>) -> Suggestion {
    suggestion(&name, name.as_ref())
}

impl Umpire {
    /// It never fails: with nothing to suggest, the user simply types.
    pub async fn suggest(&self, caller: &Caller, typing: Typing, typed: &str) -> Vec<Suggestion> {
        let (umpire, caller, typed) = (self.clone(), caller.clone(), prose::clip(typed, 1000));
        let found = tokio::spawn(async move {
            let mut found = umpire.suggestions(&caller, typing, &typed).await?;
            found.sort_by_key(|suggestion| suggestion.label != typed);
            Ok::<_, Problem>(found)
        })
        .await;
        let mut kept: Vec<Suggestion> = Vec::new();
        for suggestion in found.ok().and_then(Result::ok).unwrap_or_default() {
            let fits = (1..=WIDTH).contains(&prose::width(&suggestion.value));
            if kept.len() < MOST && fits && kept.iter().all(|other| other.value != suggestion.value)
            {
                kept.push(suggestion);
            }
        }
        kept
    }

    /// The server's own files, and then the built-in ones.
    pub(crate) async fn on_uploads(
        &self,
        caller: &Caller,
        kind: UploadKind,
    ) -> Result<Vec<Suggestion>, Problem> {
        let uploads = self.uploads(caller.server, kind).await?;
        let uploads = uploads.iter().map(|it| {
            suggestion(
                format!("{} ({}, by {})", it.title, it.ruleset, it.author.name),
                &it.id,
            )
        });
        let built_in = kind.built_in(self.library()).iter();
        let built_in = built_in
            .map(|it| suggestion(format!("{} ({}, {})", it.title, it.id, it.ruleset), &it.id));
        Ok(uploads.chain(built_in).collect())
    }

    async fn suggestions(
        &self,
        caller: &Caller,
        typing: Typing,
        typed: &str,
    ) -> Result<Vec<Suggestion>, Problem> {
        let user = caller.person.id;
        let games = async |ids| {
            self.games(ids)
                .await
                .iter()
                .map(|game| suggestion(game.name(), game.id.to_string()))
                .collect()
        };
        let meant = async |code: Option<String>| {
            Ok::<_, Problem>(
                self.games(self.games_meant(caller, code.as_deref()).await?)
                    .await,
            )
        };

        let all: Vec<Suggestion> = match typing {
            Typing::Scenario => return self.scenario_suggestions(caller, typed).await,
            Typing::OwnUpload(kind) => {
                let uploads = self.uploads(caller.server, kind).await?;
                let own = uploads
                    .iter()
                    .filter(|it| it.author.id == user || caller.moderator);
                own.map(|it| suggestion(&it.title, &it.id)).collect()
            }
            Typing::Warband => {
                let warbands = self.store().warbands(user).await?;
                warbands.iter().map(|kept| plain(&kept.id)).collect()
            }
            Typing::WarbandRuleset => sandtable_games::recruiters()
                .map(|(id, _)| plain(id))
                .collect(),
            Typing::Campaign(typing) => {
                return self.campaign_suggestions(caller, typing, typed).await;
            }
            Typing::Game => games(self.store().games_of(user).await?).await,
            Typing::ServerGame => match caller.server.filter(|_| caller.moderator) {
                Some(server) => games(self.store().open_games_in(server).await?).await,
                None => Vec::new(),
            },
            Typing::Order { code, seat } => {
                let games = meant(code).await?;
                let [game] = games.as_slice() else {
                    return Ok(Vec::new());
                };
                game.require_moving()?;
                let viewer = match seat {
                    Some(seat) if game.record.is_umpire(user) => {
                        game.viewer_at(game.seat_named(&seat)?)
                    }
                    _ => game.viewer_for(user),
                };
                return Ok(if viewer.seat().is_some() {
                    orders(&*game.seen_by(viewer), typed)
                } else {
                    Vec::new()
                });
            }
            Typing::Side { code } => meant(code)
                .await?
                .iter()
                .flat_map(|game| &game.lineup().sides)
                .map(plain)
                .collect(),
            Typing::Seat { code } => {
                let games = meant(code).await?;
                let seats = games.iter().flat_map(|game| {
                    let known = game.seats_known_to(user).iter();
                    known.map(|seat| game.seat_name(seat))
                });
                seats.map(plain).collect()
            }
            Typing::Party { code } => {
                let games = meant(code).await?;
                let parties = games.iter().flat_map(|game| {
                    let known = game.parties_among(game.seats_known_to(user));
                    known.map(|party| game.party_name(party))
                });
                parties.map(plain).collect()
            }
            Typing::Piece { code } => {
                let games = meant(code).await?;
                let umpired = games.iter().filter(|game| {
                    game.record.is_umpire(user) && game.record.stage == Stage::Running
                });
                umpired.flat_map(|game| pieces(game)).map(plain).collect()
            }
            Typing::Sight { code, with_places } => {
                let games = meant(code).await?;
                let sights = (games.iter().filter(|_| games.len() == 1)).flat_map(|game| {
                    crate::screens::sights(game, game.viewer_for(user), with_places)
                });
                sights
                    .map(|(label, value)| suggestion(label, value))
                    .collect()
            }
            Typing::Ruleset => kinds()
                .map(|kind| {
                    suggestion(
                        format!("{} ({})", kind.about.title, kind.about.id),
                        kind.about.id,
                    )
                })
                .collect(),
            Typing::Topic { ruleset } => {
                let playing = self.ruleset_in_play(caller).await?;
                let meant = |playing, topic| {
                    crate::screens::ruleset_meant(
                        ruleset.as_deref(),
                        playing,
                        topic,
                        self.library(),
                    )
                };
                // A clause's label is its name and then its words.
                let about = meant(None, typed.split(' ').next())?.or(meant(playing, Some(typed))?);
                let book = self.library().rulebook(about.map_or("", |about| about.id));
                let clauses = book.clauses().map(|clause| {
                    suggestion(format!("{} {}", clause.name, clause.text), clause.name)
                });
                book.topics()
                    .map(|topic| plain(topic.name))
                    .chain(clauses)
                    .collect()
            }
            Typing::TimeZone => zone_names().into_iter().map(plain).collect(),
        };
        Ok(all
            .into_iter()
            .filter(|suggestion| words::suggests(typed, &suggestion.label))
            .collect())
    }
}

/// Every piece, with its side's name where the name alone would not do.
fn pieces(game: &Game) -> Vec<String> {
    let muster = game.truth.muster();
    let is_shared = |name: &str| muster.iter().filter(|piece| piece.name == name).count() > 1;
    let mustered = muster
        .iter()
        .map(|piece| piece.address(&muster, game.lineup()));
    let scene = game.seen_by(Viewer::Umpire).scene();
    let drawn = scene
        .boards
        .into_iter()
        .flat_map(|board| board.counters)
        .map(|counter| counter.name);
    mustered
        .chain(drawn.filter(|name| !is_shared(name)))
        .collect()
}

/// The orders in a view's menus that go on from what has been typed, nearest the first menu first.
fn orders(view: &dyn Perspective, typed: &str) -> Vec<Suggestion> {
    let (earlier, last) = typed
        .rsplit_once(';')
        .map_or((String::new(), typed), |(earlier, last)| {
            (format!("{earlier}; "), last)
        });
    let mut found: Vec<String> = view.check(last).into_iter().collect();
    let mut drafts = vec![String::new()];
    for next in 0..MENUS {
        let Some(draft) = drafts.get(next).filter(|_| found.len() < MOST) else {
            break;
        };
        for choice in view.menu(draft).into_iter().flat_map(|menu| menu.choices) {
            match choice.action {
                Action::Order(order) if words::suggests(last, &order) => found.push(order),
                Action::Order(_) => {}
                Action::Draft(draft) => drafts.push(draft),
            }
        }
    }
    if found.is_empty() {
        found = view.complete(last);
    }
    found
        .into_iter()
        .map(|order| plain(format!("{earlier}{order}")))
        .collect()
}
