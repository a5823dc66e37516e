//! A server's uploads: the files that its members upload, beside the built-in ones.
//!
//! A file can hold secrets anywhere, even in a comment. So nobody but its author is given any of
//! its text or can open a game of it, unless the author shares it. What others are shown is what a lobby would show.

mod images;
mod kinds;
mod vetting;

use sandtable_core::{Refusal, prose, reader, words};

use crate::{
    Caller, CampaignPlan, File, Problem, Screen, ServerId, Span, TEXT_LIMIT, Text, Umpire,
    UploadAct, UploadKind,
    model::{
        fault::refuse,
        image,
        screen::{bold, code, text},
        upload::Upload,
    },
    screens,
};

/// The most uploads of one kind, for a server and for one of its members.
const SERVER_UPLOADS: usize = 200;
const AUTHOR_UPLOADS: usize = 50;
const ID_LENGTH: usize = 60;

/// A file that a name was found to mean.
pub(crate) struct FoundFile {
    pub id: String,
    pub text: String,
    /// `None` for a built-in file.
    pub upload: Option<Upload>,
}

impl FoundFile {
    pub fn is_open_to(&self, caller: &Caller) -> bool {
        let is_open = |upload: &Upload| upload.shared || upload.author.id == caller.person.id;
        self.upload.as_ref().is_none_or(is_open)
    }

    pub fn require_open_to(&self, caller: &Caller, kind: UploadKind) -> Result<(), Refusal> {
        self.is_open_to(caller)
            .then_some(())
            .ok_or_else(|| unshared(kind))
    }
}

/// Whoever could open a game of their own could read any side's secrets in it.
pub(crate) fn unshared(kind: UploadKind) -> Refusal {
    Refusal::new(format!(
        "That {kind} may hold secrets, so only its author can open or export it. They can upload it again with share set to True."
    ))
}

/// "The Toll Bridge" is kept as "the-toll-bridge".
pub(crate) fn id_for(title: &str) -> String {
    let mut id = words::parts(title).join("-");
    id.truncate(ID_LENGTH);
    id
}

pub(crate) fn toml_file(id: &str, text: &str) -> File {
    File {
        name: format!("{id}.toml"),
        bytes: text.into(),
    }
}

/// The answer to a file with faults. What does not fit on the screen is attached.
pub(crate) fn rejection(explanation: String) -> Screen {
    let shown = prose::clip(&explanation, TEXT_LIMIT - 200);
    let whole = (shown != explanation).then(|| File {
        name: "faults.txt".to_owned(),
        bytes: explanation.into_bytes(),
    });
    Screen {
        files: whole.into_iter().collect(),
        ..Screen::refusing(text![
            "Nothing was saved. Put this right, and upload the file again.\n",
            Span::Block(shown)
        ])
    }
}

impl Umpire {
    pub(crate) async fn manage_uploads(
        &self,
        caller: &Caller,
        kind: UploadKind,
        act: UploadAct,
    ) -> Result<Screen, Problem> {
        match act {
            UploadAct::Upload {
                file,
                image,
                shared,
            } => self.upload(caller, kind, file, image, shared).await,
            UploadAct::List(page) => self.catalogue(caller, kind, page).await,
            UploadAct::Show(name) => {
                let found = self.find_file(caller.server, kind, &name).await?;
                let is_open = found.is_open_to(caller);
                let estimate = self.known_estimate(caller.server, &found.id, &found.text);
                let estimate = estimate.await?;
                let mut screen = self.preview(kind, found.text).await?;
                if estimate.is_some() {
                    screen.text.line(screens::estimate(estimate));
                }
                if let Some(upload) = &found.upload {
                    screen
                        .text
                        .line(text![bold("Uploaded by"), ": ", &upload.author]);
                }
                screen.text.paragraph(match is_open {
                    true => kind.invitation(&found.id),
                    false => "It is not shared, so ask its author to open it for you.".into(),
                });
                Ok(screen)
            }
            UploadAct::Export(name) => {
                let found = self.find_file(caller.server, kind, &name).await?;
                found.require_open_to(caller, kind)?;
                Ok(Screen {
                    files: self.files_of(&found).await?,
                    ..Screen::saying(text![
                        "Here is the file. Change it in any text editor, give it a title of its own, and bring it back with ",
                        Span::Own(format!("/{kind} upload")),
                        "."
                    ])
                })
            }
            UploadAct::Delete(name) => self.delete(caller, kind, &name, false).await,
            UploadAct::Destroy(id) => self.delete(caller, kind, &id, true).await,
        }
    }

    /// A file and its image.
    async fn files_of(&self, found: &FoundFile) -> Result<Vec<File>, Problem> {
        let mut files = vec![toml_file(&found.id, &found.text)];
        files.extend(self.image_of(&found.text).await?.map(|image| image.file));
        Ok(files)
    }

    /// The uploads that can be used here. A DM has none.
    pub(crate) async fn uploads(
        &self,
        server: Option<ServerId>,
        kind: UploadKind,
    ) -> Result<Vec<Upload>, Problem> {
        Ok(match server {
            Some(server) => self.store().uploads(server, kind).await?,
            None => Vec::new(),
        })
    }

    /// The upload or built-in file with this id or title.
    pub(crate) async fn find_file(
        &self,
        server: Option<ServerId>,
        kind: UploadKind,
        name: &str,
    ) -> Result<FoundFile, Problem> {
        let built_in = kind.built_in(self.library());
        let mut uploads = self.uploads(server, kind).await?;
        let own = built_in.iter().map(|it| (&it.id, &it.title));
        let all: Vec<_> = own
            .chain(uploads.iter().map(|it| (&it.id, &it.title)))
            .collect();

        // An upload may have a built-in file's title, and must not take its place.
        let exact = all.iter().position(|(id, _)| *id == name.trim());
        let titled = || all.iter().position(|(_, title)| words::same(title, name));
        let index = match exact.or_else(titled) {
            Some(index) => index,
            None => {
                let names = all.iter().enumerate();
                let names = names.flat_map(|(index, &(id, title))| [(index, id), (index, title)]);
                words::find(name, &format!("a {kind}"), names)?
            }
        };

        let Some((index, server)) = index.checked_sub(built_in.len()).zip(server) else {
            return Ok(FoundFile {
                id: built_in[index].id.clone(),
                text: built_in[index].text.clone(),
                upload: None,
            });
        };
        let upload = uploads.swap_remove(index);
        let Some(text) = self.store().upload_text(server, kind, &upload).await? else {
            refuse!("That {kind} has just been changed. Try again.");
        };
        Ok(FoundFile {
            id: upload.id.clone(),
            text,
            upload: Some(upload),
        })
    }

    /// The upload that a game's scenario came from, perhaps before it was changed.
    pub(crate) async fn upload_behind(
        &self,
        server: Option<ServerId>,
        title: &str,
        text: &str,
    ) -> Result<Option<Upload>, Problem> {
        let (id, uploads) = (
            id_for(title),
            self.uploads(server, UploadKind::Scenario).await?,
        );
        if uploads.iter().all(|upload| upload.id != id) {
            return Ok(None);
        }
        let found = self.find_file(server, UploadKind::Scenario, &id).await?;
        let mut built_in = self.library().scenarios().iter();
        let may_be_built_in = found.text != text && built_in.any(|it| it.title == title);
        Ok(found.upload.filter(|_| !may_be_built_in))
    }

    async fn upload(
        &self,
        caller: &Caller,
        kind: UploadKind,
        file: File,
        attached: Option<File>,
        shared: bool,
    ) -> Result<Screen, Problem> {
        let Some(server) = caller.server else {
            refuse!("A {kind} is kept by a server, so upload it in one of that server's channels.");
        };
        if !self
            .store()
            .settings(server)
            .await?
            .takes_uploads_from(caller)
        {
            refuse!(
                "This server limits who may upload. Ask someone who manages it, who can change that with /server uploads."
            );
        }
        let written = reader::text(&file.bytes)?;
        let text = match &attached {
            Some(image) => {
                sandtable_image::check(&image.bytes).map(|()| image::with_image(&written))?
            }
            None => written.clone(),
        };
        let scenarios = match (kind, CampaignPlan::read(&text)) {
            // A campaign's faults quote its scenarios, so its author must be free to read them.
            (UploadKind::Campaign, Ok(plan)) => self.scenarios_of(&plan, server, caller).await?,
            _ => Vec::new(),
        };
        let copy = text.clone();
        let examine = move || kind.examine(&copy, scenarios, shared);
        let vetted = match self.vet(caller, examine).await? {
            Ok(vetted) => vetted,
            Err(problems) => {
                let problems = image::as_written(problems, text.len() - written.len());
                return Ok(rejection(
                    kind.file_kind().explain(&problems, &file.name, &written),
                ));
            }
        };
        let upload = Upload {
            id: id_for(&vetted.title),
            title: vetted.title,
            ruleset: vetted.ruleset,
            author: caller.person.clone(),
            shared,
        };

        let image = self
            .image_for(caller, (server, kind), (&upload, &text), attached)
            .await?;
        let text = image.as_ref().map_or(text.clone(), |it| it.named_in(&text));
        let mut screen = self.preview(kind, text.clone()).await?;
        if let Some(summary) = &vetted.summary {
            screen.text.line(screens::estimate(summary.estimate));
        }

        let _turn = self.0.saving_files.lock().await;
        let replaces = self.find_room(server, kind, &upload).await?;
        if let Some(image) = &image {
            self.find_room_for_image((server, kind), &upload, image)
                .await?;
            screen
                .text
                .paragraph(images::review(image, screen.picture.as_ref())?);
        }
        let done = if replaces { "Replaced" } else { "Accepted" };
        let readers = if shared { "Anyone here" } else { "Only you" };
        screen.text.paragraph(text![
            bold(format!("{done}.")),
            format!(" {} {readers} can open or export it.", vetted.finding)
        ]);
        screen.text.line(kind.invitation(&upload.id));
        let id = upload.id.clone();
        self.store()
            .save_upload(server, kind, upload, text.clone(), image)
            .await?;
        self.delete_spare_images().await?;
        // Without its summary an upload is as one from format 1, so it is saved all the same.
        if let Some(summary) = &vetted.summary
            && let Err(fault) = self.store().save_summary(server, &id, &text, summary).await
        {
            tracing::error!(%fault, "an upload goes without its summary");
        }
        Ok(screen)
    }

    /// Refuses an upload that there is no room for, or says whether it replaces another.
    async fn find_room(
        &self,
        server: ServerId,
        kind: UploadKind,
        new: &Upload,
    ) -> Result<bool, Problem> {
        let uploads = self.store().uploads(server, kind).await?;
        let is_own = |upload: &&Upload| upload.author.id == new.author.id;
        if new.id.is_empty() {
            refuse!("Give the {kind} a title with a letter or digit in it.");
        }
        if kind
            .built_in(self.library())
            .iter()
            .any(|it| it.id == new.id)
        {
            refuse!(
                "\"{}\" is the id of a built-in {kind}. Give yours another title.",
                new.id
            );
        }
        match uploads.iter().find(|upload| upload.id == new.id) {
            Some(old) if is_own(&old) => Ok(true),
            Some(old) => refuse!(
                "{} has a {kind} of that title here. Give yours another.",
                old.author.name
            ),
            None if uploads.len() >= SERVER_UPLOADS => refuse!(
                "This server has {SERVER_UPLOADS} of these, which is the most. /{kind} delete makes room."
            ),
            None if uploads.iter().filter(is_own).count() >= AUTHOR_UPLOADS => refuse!(
                "You have {AUTHOR_UPLOADS} of these here, which is the most. /{kind} delete makes room."
            ),
            None => Ok(false),
        }
    }

    async fn delete(
        &self,
        caller: &Caller,
        kind: UploadKind,
        name: &str,
        is_sure: bool,
    ) -> Result<Screen, Problem> {
        let _turn = self.0.saving_files.lock().await;
        let found = self.find_file(caller.server, kind, name).await?;
        let Some((upload, server)) = found.upload.as_ref().zip(caller.server) else {
            refuse!("That {kind} is built in, and cannot be deleted.");
        };
        if upload.author.id != caller.person.id && !caller.moderator {
            refuse!(
                "Only {}, who uploaded it, or someone who manages the server can delete it.",
                upload.author.name
            );
        }
        require_in_full(name, &upload.id)?;
        if !is_sure && !found.is_open_to(caller) {
            let question = Screen {
                title: "Are you sure?".to_owned(),
                ..Screen::saying(text![
                    bold(&upload.title),
                    " is not shared, so you are given no copy and cannot bring it back."
                ])
            };
            return Ok(question.with([UploadAct::destroy_button(kind, &upload.id)]));
        }
        let files = self.files_of(&found).await?;
        self.store().delete_upload(server, kind, &found.id).await?;
        self.delete_spare_images().await?;

        let mut screen = Screen::saying(text![
            bold(&upload.title),
            " is deleted. Games of it go on as they were."
        ]);
        if found.is_open_to(caller) {
            screen
                .text
                .push(" Here is its file, should you want it back.");
            screen.files = files;
        }
        Ok(screen)
    }

    async fn catalogue(
        &self,
        caller: &Caller,
        kind: UploadKind,
        page: u16,
    ) -> Result<Screen, Problem> {
        let uploads = self.uploads(caller.server, kind).await?;
        let line =
            |id: &str, title: &str, ruleset: &str| text![code(id), format!(" {title} ({ruleset})")];
        let uploaded = uploads.iter().map(|it| {
            let mut line = line(&it.id, &it.title, &it.ruleset);
            line.push(text![", by ", &it.author]);
            line
        });
        let built_in = kind.built_in(self.library()).iter();
        let built_in = built_in.map(|it| line(&it.id, &it.title, &it.ruleset));
        let opening: Text = match uploads.is_empty() {
            true => text![
                Span::Own(format!("/{kind} upload")),
                " adds your own to a server."
            ],
            false => bold("This server's").into(),
        };
        let lines = [opening].into_iter().chain(uploaded);
        let lines = lines.chain([bold("Built in").into()]).chain(built_in);

        let mut pages = screens::pages(lines, TEXT_LIMIT);
        let page = usize::from(page).min(pages.len() - 1);
        Ok(Screen {
            title: format!("Every {kind}"),
            footer: format!("Page {} of {}", page + 1, pages.len()),
            ..Screen::saying(pages.swap_remove(page))
        })
    }
}

/// Nothing is deleted on an abbreviation.
pub(crate) fn require_in_full(typed: &str, id: &str) -> Result<(), Refusal> {
    if !words::same(&id_for(typed), id) {
        refuse!("To delete {id}, give its name in full.");
    }
    Ok(())
}
