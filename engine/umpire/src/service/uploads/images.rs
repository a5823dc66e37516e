//! The images that come with uploads: taking one in, finding it, and deleting it when it is not needed.

use sandtable_core::{Refusal, Scene};
use sandtable_image::Reduced;

use crate::{
    Caller, Fault, File, Problem, ServerId, Umpire, UploadKind, in_background,
    model::{
        clock::DAY,
        fault::refuse,
        image::{self, Image},
        upload::Upload,
    },
    store::Batch,
};

/// The most images, for a server and for one of its members.
const SERVER_IMAGES: usize = 60;
const AUTHOR_IMAGES: usize = 20;
/// How long a finished game keeps an image that no upload names, for its report and a rematch.
const AFTER_THE_END: i64 = 30 * DAY;

/// What the author of a file is told of how its grid fits its image.
pub(super) fn review(image: &Image, cover: Option<&Scene>) -> Result<String, Refusal> {
    let mut maps = cover.iter().flat_map(|it| &it.boards).map(|it| &it.map);
    let review = maps.find_map(|map| {
        let underlay = map.underlay.as_ref()?;
        Some(sandtable_image::review(underlay, map.grid(), image.size))
    });
    Ok(review.transpose()?.unwrap_or_default())
}

impl Umpire {
    /// The file of the image that a scene names, unless it has been deleted.
    pub async fn image(&self, name: &str) -> Result<Option<Vec<u8>>, Fault> {
        Ok(self.store().image(name).await?.map(|it| it.file.bytes))
    }

    /// Keeps the image of a file on this machine, and gives the text to start a game with.
    pub async fn keep_image(&self, text: &str, file: Vec<u8>) -> Result<String, Problem> {
        let reduced = in_background(move || Reduced::of(&file)).await??;
        let (image, mut batch) = (Image::new(reduced, None), Batch::default());
        let text = image.named_in(text);
        batch.save_image(image, None);
        self.store().write(batch).await?;
        Ok(text)
    }

    /// The image that a kept file names.
    pub(super) async fn image_of(&self, text: &str) -> Result<Option<Image>, Fault> {
        match image::name_in(text) {
            Some(name) => self.store().image(&name).await,
            None => Ok(None),
        }
    }

    /// The image for a sound file, if it wants one. If none came with it, that is the one of the
    /// file that it replaces, or another of its author's that it names. The caller holds the turn to
    /// save files only afterwards, so the image is saved again with the file.
    pub(super) async fn image_for(
        &self,
        caller: &Caller,
        (server, kind): (ServerId, UploadKind),
        (upload, text): (&Upload, &str),
        attached: Option<File>,
    ) -> Result<Option<Image>, Problem> {
        let Some(name) = image::name_in(text) else {
            return Ok(None);
        };
        let author = upload.author.id;
        if let Some(file) = attached {
            let reduced = self.vet(caller, move || Reduced::of(&file.bytes)).await??;
            return Ok(Some(Image::new(reduced, Some((server, author)))));
        }

        let kept = self.store().images_in(server).await?;
        let mut own = kept.iter().filter(|image| image.1 == Some(author));
        let earlier = self.earlier_text(server, kind, upload).await?;
        let named = own.clone().find(|image| image.0 == name);
        let found = match named.or_else(|| own.find(|image| earlier.contains(&image.0))) {
            Some((name, _)) => self.store().image(name).await?,
            None => None,
        };
        if found.is_none() {
            refuse!(
                "That {kind} has an image for its map. Upload it again, with the image attached as image."
            );
        }
        Ok(found)
    }

    /// The text of its author's own file that an upload replaces, or nothing.
    async fn earlier_text(
        &self,
        server: ServerId,
        kind: UploadKind,
        new: &Upload,
    ) -> Result<String, Fault> {
        let uploads = self.store().uploads(server, kind).await?;
        let is_replaced = |old: &&Upload| old.id == new.id && old.author.id == new.author.id;
        let text = match uploads.iter().find(is_replaced) {
            Some(old) => self.store().upload_text(server, kind, old).await?,
            None => None,
        };
        Ok(text.unwrap_or_default())
    }

    /// One that is being replaced takes no room, unless a game still needs it.
    pub(super) async fn find_room_for_image(
        &self,
        (server, kind): (ServerId, UploadKind),
        upload: &Upload,
        image: &Image,
    ) -> Result<(), Problem> {
        let mut kept = self.store().images_in(server).await?;
        if kept.iter().any(|(name, _)| *name == image.file.name) {
            return Ok(());
        }
        let earlier = self.earlier_text(server, kind, upload).await?;
        if let Some(old) = kept.iter().position(|(name, _)| earlier.contains(name))
            && !self.is_image_needed(&kept[old].0, server, false).await?
        {
            kept.swap_remove(old);
        }
        let own = kept.iter().filter(|it| it.1 == Some(upload.author.id));
        let (who, most) = match (own.count() >= AUTHOR_IMAGES, kept.len() >= SERVER_IMAGES) {
            (true, _) => ("You have", AUTHOR_IMAGES),
            (_, true) => ("This server has", SERVER_IMAGES),
            _ => return Ok(()),
        };
        refuse!(
            "{who} {most} images of maps here, which is the most. /{kind} delete makes room, once the games on that map have been over for 30 days."
        )
    }

    async fn is_image_needed(
        &self,
        name: &str,
        server: ServerId,
        is_forgotten: bool,
    ) -> Result<bool, Fault> {
        let since = self.now().unix - if is_forgotten { 0 } else { AFTER_THE_END };
        self.store().is_image_in_play(name, server, since).await
    }

    /// Deletes the images that nothing needs, and leaves the other spare ones for a day. The caller
    /// holds the turn to save files.
    pub(crate) async fn delete_spare_images(&self) -> Result<(), Fault> {
        let now = self.now().unix;
        for (name, server, is_forgotten) in self.store().spare_images(now).await? {
            match self.is_image_needed(&name, server, is_forgotten).await? {
                true => self.store().put_off_image(&name, now + DAY).await?,
                false => self.store().delete_image(&name).await?,
            }
        }
        Ok(())
    }
}
