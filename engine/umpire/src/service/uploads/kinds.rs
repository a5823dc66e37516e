//! The kinds of file that can be uploaded, and all that differs between them.

use std::time::Duration;

use sandtable_core::{Options, Refusal, file::Problems, prose, scene::Ink};
use sandtable_games::Trial;

use crate::{
    CampaignPlan, Fault, FileKind, Library, Listed, Problem, Screen, Summary, Text, Umpire,
    UploadKind,
    model::{
        game::Source,
        screen::{bold, code, text},
    },
    service::estimates::summarise,
};

/// How long an upload is played for.
const TRIAL: Duration = Duration::from_secs(3);

/// A file that has passed its checks.
pub(super) struct Vetted {
    pub title: String,
    pub ruleset: String,
    /// A sentence on what was tried.
    pub finding: String,
    /// A scenario has one.
    pub summary: Option<Summary>,
}

impl UploadKind {
    pub(in crate::service) fn built_in(self, library: &Library) -> &[Listed] {
        match self {
            UploadKind::Scenario => library.scenarios(),
            UploadKind::Campaign => library.campaigns(),
        }
    }

    /// How to play the file with this id.
    pub(super) fn invitation(self, id: &str) -> Text {
        match self {
            UploadKind::Scenario => text![code(format!("/game new scenario:{id}")), " plays it."],
            UploadKind::Campaign => {
                text![code(format!("/campaign new campaign:{id}")), " starts it."]
            }
        }
    }

    /// Checks an untrusted file, with the scenarios that it names. It may take seconds, or panic.
    pub(super) fn examine(
        self,
        text: &str,
        scenarios: Vec<Result<String, Refusal>>,
        is_shared: bool,
    ) -> Result<Vetted, Problems> {
        match self {
            UploadKind::Campaign if !FileKind::is_map(text) => {
                let plan = CampaignPlan::read_new(text)?;
                let battles = prose::count(plan.check(scenarios)?.len(), "battle", "battles");
                Ok(Vetted {
                    title: prose::join(plan.title.split_whitespace(), " "),
                    ruleset: CampaignPlan::KIND.to_owned(),
                    finding: format!("I tried its rosters and traits in {battles}."),
                    summary: None,
                })
            }
            UploadKind::Scenario if FileKind::is_map(text) => Err(Problems::default()),
            UploadKind::Scenario | UploadKind::Campaign => {
                let trial = Trial::of(text, TRIAL)?;
                let rules = sandtable_games::load(text, &Options::default())?;
                Ok(Vetted {
                    title: prose::join(rules.heading().title.split_whitespace(), " "),
                    ruleset: rules.about().id.to_owned(),
                    summary: (self == UploadKind::Scenario)
                        .then(|| summarise(&*rules, text, is_shared))
                        .transpose()?,
                    finding: format!(
                        "I played {} at random, and finished {}.",
                        prose::count(trial.orders, "order", "orders"),
                        prose::count(trial.finished, "game", "games")
                    ),
                })
            }
        }
    }
}

impl Umpire {
    /// What anyone may see of a valid file.
    pub(super) async fn preview(&self, kind: UploadKind, text: String) -> Result<Screen, Problem> {
        match kind {
            UploadKind::Campaign if !FileKind::is_map(&text) => {
                let plan = CampaignPlan::read(&text).map_err(|_| Fault::Unreadable("campaign"))?;
                Ok(crate::screens::campaign::preview(&plan))
            }
            UploadKind::Scenario | UploadKind::Campaign => self.preview_scenario(text).await,
        }
    }

    async fn preview_scenario(&self, text: String) -> Result<Screen, Problem> {
        let (_, rules) = self.rules(Source::new(text), &Options::default()).await?;
        let heading = rules.heading();
        let mut text = Text::from(heading.briefing.trim());
        text.paragraph(text![bold("Rules"), ": ", rules.about().title]);
        text.line(text![
            bold("Sides"),
            ": ",
            prose::list(&rules.lineup().sides, "and")
        ]);
        let screen = Screen {
            title: heading.title.trim().to_owned(),
            footer: heading
                .credit
                .as_ref()
                .map_or("", |it| it.trim())
                .to_owned(),
            accent: Ink::Gold,
            ..Screen::saying(text)
        };

        let draw = move || rules.cover();
        let scene = tokio::task::spawn_blocking(draw)
            .await
            .map_err(Fault::from)?;
        Ok(Screen {
            picture: Some(scene),
            ..screen
        })
    }
}
