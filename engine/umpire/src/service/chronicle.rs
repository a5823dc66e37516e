//! Makes a game's chronicle from its stored history.

use std::sync::Arc;

use sandtable_core::{Report, Seats, Verdict, Viewer, favour::Owner, report::Weight, scene::Ink};
use sandtable_games::Position;

use crate::{
    Account, Chronicle, Epilogue, Fault, Fortunes, Frame, GameId, Laurels, LuckRecord, Problem,
    Umpire, UserId,
    model::{
        fault::refuse,
        game::{Game, Source},
        record::Stage,
        story::Story,
    },
    screens,
    store::Page,
};

/// The most frames in one account, and in all of a chronicle's accounts together.
const MOST_FRAMES: usize = 160;

const MOST_SCENES: usize = 300;

/// Whom a chronicle is made for.
#[derive(Clone, Copy)]
pub(crate) enum Reader {
    User(UserId),
    /// Someone with no part in the game.
    Anyone,
    /// The same, who wants only one account in so many frames.
    Glance(usize),
}

impl Umpire {
    /// A game of either realm as anyone may know it: all of it if it is over, and otherwise what is
    /// public.
    pub async fn chronicle(&self, id: GameId) -> Result<Chronicle, Problem> {
        self.chronicle_for(id, Reader::Anyone).await
    }

    /// It reads one consistent copy of the game from the database, and never takes the game's lock.
    pub(crate) async fn chronicle_for(
        &self,
        id: GameId,
        reader: Reader,
    ) -> Result<Chronicle, Problem> {
        let _desk = self.0.chroniclers.acquire().await;
        let Some((record, text, pages)) = self.store().history(id).await? else {
            refuse!("There is no game {id}. A game's code is at the foot of its messages.");
        };
        if matches!(record.stage, Stage::Lobby | Stage::Closed(_)) {
            refuse!("This game has not started, so there is nothing to report.");
        }
        let (source, rules) = self.stored_rules(Source::new(text), &record).await?;

        let write = move || {
            let resume = |step: u32| {
                let page = pages.get(step as usize);
                page.ok_or(Fault::Unreadable("history"))?.position(&*rules)
            };
            let game = Game {
                id,
                version: 0,
                truth: resume(record.step)?,
                shown: resume(record.published)?,
                recent: Vec::new(),
                table_waits: Default::default(),
                record,
                source,
                rules,
            };
            let stories = pages.iter().map(Page::story).collect::<Result<_, _>>()?;
            History {
                game,
                pages,
                stories,
            }
            .chronicle(reader)
        };
        Ok(crate::in_background(write).await??)
    }
}

/// A game with every step of it, numbered from 0.
struct History {
    game: Game,
    pages: Vec<Page>,
    stories: Vec<Story>,
}

impl History {
    fn chronicle(&self, reader: Reader) -> Result<Chronicle, Fault> {
        let game = &self.game;
        let own = match reader {
            Reader::User(user) => game.viewer_for(user),
            _ if game.record.is_open() => Viewer::Spectator,
            _ => Viewer::Umpire,
        };
        let (viewers, most) = match reader {
            Reader::Glance(most) => (vec![own], most),
            _ => {
                let viewers = self.viewers_open_to(own);
                let most = MOST_FRAMES.min(MOST_SCENES / viewers.len());
                (viewers, most)
            }
        };

        let moments = thinned(&self.noticed_by(own)?, most);
        let accounts = viewers.iter().map(|&viewer| self.account(viewer, &moments));
        let players = |side| {
            let members = game.record.members.iter();
            let team = members.filter(|member| member.side == side);
            team.map(|member| member.person.name.clone()).collect()
        };
        Ok(Chronicle {
            game: game.id,
            title: game.title().to_owned(),
            rules: game.rules.about().title.to_owned(),
            briefing: game.rules.heading().briefing.trim().to_owned(),
            sides: game
                .sides()
                .map(|side| (game.side_name(side).to_owned(), players(side)))
                .collect(),
            accounts: accounts.collect::<Result<_, _>>()?,
            fortunes: self.fortunes(own),
            epilogue: self.epilogue(),
        })
    }

    /// Whoever knows the truth may also see what each player believed.
    fn viewers_open_to(&self, own: Viewer) -> Vec<Viewer> {
        let (mut viewers, mut covered) = (vec![own], Seats::NONE);
        for seat in self.game.lineup().all_seats().iter() {
            if own == Viewer::Umpire && !covered.contains(seat) {
                viewers.push(self.game.viewer_at(seat));
                covered = covered.union(self.game.held_with(seat));
            }
        }
        viewers
    }

    fn position(&self, step: usize) -> Result<Arc<dyn Position>, Fault> {
        self.pages[step].position(&*self.game.rules)
    }

    /// Whether a viewer was ever shown the position after a step, and not only a later one.
    fn was_shown(&self, viewer: Viewer, step: usize) -> bool {
        viewer == Viewer::Umpire || !self.stories.get(step + 1).is_some_and(|it| it.follows_held)
    }

    /// The steps that a viewer could tell had been taken, each with how much it deserves a frame.
    /// Nothing else may shape a chronicle, or it would count the secret steps of others.
    fn noticed_by(&self, viewer: Viewer) -> Result<Vec<(usize, usize)>, Fault> {
        let (mut noticed, mut before, mut told) = (Vec::new(), self.position(0)?, 0);
        for step in 1..=self.game.horizon(viewer) as usize {
            told += self.stories[step]
                .heard_by(viewer)
                .map(interest)
                .sum::<usize>();
            if !self.was_shown(viewer, step) {
                continue;
            }
            let position = self.position(step)?;
            if told > 0 || position.differs_for(&*before, viewer) {
                noticed.push((step, told.max(1)));
            }
            (before, told) = (position, 0);
        }
        Ok(noticed)
    }

    fn account(&self, viewer: Viewer, moments: &[usize]) -> Result<Account, Fault> {
        let game = &self.game;
        let (mut frames, mut untold) = (Vec::new(), 0);
        for &moment in moments {
            let mut steps = 0..=moment.min(game.horizon(viewer) as usize);
            let step = steps
                .rfind(|&step| self.was_shown(viewer, step))
                .unwrap_or(0);
            let stories = self.stories[untold..=step].iter();
            let reports: Vec<&Report> = stories.flat_map(|story| story.heard_by(viewer)).collect();
            untold = step + 1;

            let view = self.position(step)?.seen_by(viewer);
            let mut scene = view.scene();
            screens::mark(&mut scene, &reports);
            frames.push(Frame {
                caption: view.status().caption,
                scene,
                reports: reports.into_iter().cloned().collect(),
            });
        }

        if let (Stage::Over(outcome), Some(last)) = (&game.record.stage, frames.last_mut()) {
            last.scene.subtitle = screens::verdict(game, outcome);
        }

        let (name, ink) = match viewer {
            Viewer::Umpire => ("The truth".to_owned(), Ink::Gold),
            Viewer::Spectator => ("Spectators".to_owned(), Ink::Plain),
            Viewer::Player { seat, held } => {
                let side = game.lineup().side_of(seat);
                match held == game.lineup().seats_of(side) {
                    true => (game.side_name(side).to_owned(), side.into()),
                    false => (screens::seat_names(game, held), side.into()),
                }
            }
        };
        Ok(Account { name, ink, frames })
    }

    fn fortunes(&self, viewer: Viewer) -> Fortunes {
        let game = &self.game;
        let stories = &self.stories[..=game.horizon(viewer) as usize];
        let draws = stories.iter().flat_map(|story| story.luck_seen_by(viewer));
        // Only the banners know the colour of a party.
        let banners = game.shown.seen_by(Viewer::Spectator).scene().banners;
        Fortunes::of(draws, stories[0].counted.is_none(), |owner| match owner {
            Owner::Side(side) => (game.side_name(side).to_owned(), side.into()),
            Owner::Seat(seat) => {
                let name = game.lineup().seat_name(seat);
                let banner = banners.iter().find(|banner| banner.name == name);
                let ink = banner.map_or(Ink::Plain, |banner| banner.ink);
                (name.to_owned(), ink)
            }
            Owner::Foe => ("The enemy".to_owned(), Ink::Foe),
        })
    }

    fn epilogue(&self) -> Option<Epilogue> {
        let game = &self.game;
        let Stage::Over(outcome) = &game.record.stage else {
            return None;
        };
        Some(Epilogue {
            verdict: screens::verdict(game, outcome),
            winner: match outcome.verdict {
                Verdict::Won(side) => Some(side),
                Verdict::Drawn | Verdict::Lost => None,
            },
            reason: outcome.reason.clone(),
            laurels: Laurels::of(game, outcome, self.stories.iter()),
            secrets: game.truth.reveal().secrets,
            rulings: game.record.desk.rulings.clone(),
            luck: LuckRecord::of(game, &self.stories),
        })
    }
}

fn interest(report: &Report) -> usize {
    match report.weight {
        Weight::Minor if report.strip.is_none() => 1,
        Weight::Minor | Weight::Normal => 2,
        Weight::Major | Weight::Heading => 6,
    }
}

/// The steps that get a frame: the start, the last, and others at even intervals of interest.
fn thinned(noticed: &[(usize, usize)], most: usize) -> Vec<usize> {
    let total: usize = noticed.iter().map(|&(_, interest)| interest).sum();
    let share = |so_far: usize| so_far * (most - 1) / total;
    let (mut moments, mut so_far) = (vec![0], 0);
    for &(step, interest) in noticed {
        if noticed.len() < most || share(so_far + interest) > share(so_far) {
            moments.push(step);
        }
        so_far += interest;
    }
    moments
}
