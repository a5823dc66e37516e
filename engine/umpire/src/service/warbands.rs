//! The warbands that a user keeps. What is in one, and how it is built, is its ruleset's business.

use sandtable_core::{Action, Refusal, menu::Tone, reader, scene::Ink, words};

use super::uploads::{id_for, rejection, require_in_full, toml_file};
use crate::{
    Caller, Problem, Screen, Style, Text, Umpire, UserId, WarbandAct,
    model::{
        fault::refuse,
        screen::{bold, text},
        warband::{Kept, Reviewed},
    },
    own,
};

/// The most that one user keeps, which leaves a row of their list for other buttons.
const KEPT: usize = 20;
/// How many choices are on one page of a menu.
const PAGE: usize = 20;

impl Kept {
    fn reviewed(&self) -> Result<Reviewed, Refusal> {
        Reviewed::of(&self.text).map_err(|problems| problems.summary().into())
    }

    fn screen(&self, draft: &str, page: u16) -> Result<Screen, Refusal> {
        let Reviewed {
            recruiting, review, ..
        } = self.reviewed()?;
        let Some(menu) = (recruiting.menu)(&self.text, draft) else {
            if draft.is_empty() {
                refuse!(
                    "That warband cannot be changed by buttons. /warband export gives its file."
                );
            }
            // The warband has changed since the button was made.
            return self.screen("", 0);
        };
        let mut text = text![bold(format!(
            "{} of {} points",
            review.points, review.limit
        ))];
        text.line(Text::joined(review.roster, "\n"));
        text.paragraph(menu.prompt);

        let open = |draft: &str, page| WarbandAct::Open(self.id.clone(), draft.to_owned(), page);
        let pages = menu.choices.len().div_ceil(PAGE).max(1) as u16;
        let page = page % pages;
        let choices = menu.choices.into_iter().skip(usize::from(page) * PAGE);
        let choices = choices.take(PAGE).map(|choice| {
            let style = if choice.tone == Tone::Plain {
                Style::Plain
            } else {
                Style::Main
            };
            match choice.action {
                Action::Order(change) => WarbandAct::Change(self.id.clone(), change),
                Action::Draft(draft) => open(&draft, 0),
            }
            .button(choice.label, style)
        });
        let more = (pages > 1).then(|| open(draft, page + 1).button("More", Style::Plain));
        let back = match draft {
            "" => WarbandAct::List.button("My warbands", Style::Plain),
            _ => open(&menu.back, 0).button("Back", Style::Plain),
        };
        let screen = Screen {
            title: review.name,
            footer: "Every change is saved. To field it, join a side in a lobby and press Warband."
                .to_owned(),
            accent: Ink::Gold,
            ..Screen::saying(text)
        };
        Ok(screen.with(choices).with(more.into_iter().chain([back])))
    }
}

impl Umpire {
    pub(crate) async fn recruit(
        &self,
        caller: &Caller,
        act: WarbandAct,
    ) -> Result<Screen, Problem> {
        let user = caller.person.id;
        match act {
            WarbandAct::List => self.warband_list(user).await,
            WarbandAct::New {
                name,
                limit,
                ruleset,
            } => {
                let text = (sandtable_games::recruiter(ruleset.as_deref())?.found)(&name, limit);
                self.keep(user, text, false).await
            }
            WarbandAct::Upload(file) => {
                let text = reader::text(&file.bytes)?;
                let check = move || match Reviewed::of(&text) {
                    Ok(_) => Ok(text),
                    Err(problems) => {
                        Err(crate::FileKind::Warband.explain(&problems, &file.name, &text))
                    }
                };
                match self.vet(caller, check).await? {
                    Ok(text) => self.keep(user, text, true).await,
                    Err(explanation) => Ok(rejection(explanation)),
                }
            }
            WarbandAct::Open(name, draft, page) => {
                Ok(self.warband(user, &name).await?.screen(&draft, page)?)
            }
            WarbandAct::Change(id, change) => {
                let _turn = self.0.saving_files.lock().await;
                let mut kept = Kept::with_id(self.store().warbands(user).await?, &id)?;
                let changed = (kept.reviewed()?.recruiting.change)(&kept.text, &change)?;
                kept.text = changed.file;
                self.store().save_warband(user, kept.clone()).await?;
                Ok(kept.screen(&changed.draft, 0)?)
            }
            WarbandAct::Export(name) => {
                let kept = self.warband(user, &name).await?;
                Ok(Screen {
                    files: vec![toml_file(&kept.id, &kept.text)],
                    ..Screen::saying(text![
                        "Here is the file. ",
                        own("/warband upload"),
                        " brings it back."
                    ])
                })
            }
            WarbandAct::Delete(name) => {
                let kept = self.warband(user, &name).await?;
                require_in_full(&name, &kept.id)?;
                self.store().delete_warband(user, &kept.id).await?;
                Ok(Screen {
                    files: vec![toml_file(&kept.id, &kept.text)],
                    ..Screen::saying(
                        "It is deleted, and any game that it is in goes on. Here is its file, should you want it back.",
                    )
                })
            }
        }
    }

    async fn warband(&self, user: UserId, name: &str) -> Result<Kept, Problem> {
        let mut all = self.store().warbands(user).await?;
        let exact = all.iter().position(|kept| kept.id == name);
        let names = all
            .iter()
            .enumerate()
            .map(|(index, kept)| (index, &kept.id));
        let index = exact.map_or_else(|| words::find(name, "one of your warbands", names), Ok)?;
        Ok(all.swap_remove(index))
    }

    /// Stores a warband and opens it. One that has its name already is replaced, or else opened instead.
    async fn keep(&self, user: UserId, text: String, replaces: bool) -> Result<Screen, Problem> {
        let mut kept = Kept {
            id: String::new(),
            text,
        };
        kept.id = id_for(&kept.reviewed()?.review.name);

        let _turn = self.0.saving_files.lock().await;
        let all = self.store().warbands(user).await?;
        let note = match all.iter().find(|old| old.id == kept.id) {
            Some(old) if !replaces => {
                let mut screen = old.screen("", 0)?;
                screen
                    .text
                    .paragraph("You had a warband of this name already, and this is it.");
                return Ok(screen);
            }
            Some(_) => "It has replaced your warband of the same name.",
            None if all.len() >= KEPT => {
                refuse!("You have {KEPT} warbands, which is the most. /warband delete makes room.")
            }
            None => "",
        };
        let mut screen = kept.screen("", 0)?;
        if !note.is_empty() {
            screen.text.paragraph(note);
        }
        self.store().save_warband(user, kept).await?;
        Ok(screen)
    }

    async fn warband_list(&self, user: UserId) -> Result<Screen, Problem> {
        let all = self.store().warbands(user).await?;
        let buttons = all.iter().map(|kept| {
            let label = kept.reviewed().map_or(kept.id.clone(), |it| it.label());
            WarbandAct::Open(kept.id.clone(), String::new(), 0).button(label, Style::Plain)
        });
        let opening = if all.is_empty() {
            "You have none yet. "
        } else {
            "Choose one to see or change it. "
        };
        let text = text![
            opening,
            own("/warband new"),
            " builds one by buttons, and ",
            own("/warband upload"),
            " takes a file."
        ];
        let screen = Screen {
            title: "Your warbands".to_owned(),
            ..Screen::saying(text)
        };
        Ok(screen.with(buttons))
    }
}
