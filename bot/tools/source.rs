//! Finds the scenario that a command names: a built-in one, or a file.

use std::{
    fs::File,
    io::Read,
    path::{Component, Path},
};

use anyhow::{Context, Result, anyhow, ensure};
use sandtable_core::{
    Options, Scene,
    file::image::{ImageKeys, MAX_IMAGE},
    reader,
    scenario::MAX_FILE,
    words,
};
use sandtable_games::Rules;
use sandtable_image::Pixels;
use sandtable_render::Renderer;
use sandtable_umpire::FileKind;

use crate::embedded;

/// A scenario's text, and what to call it in an error.
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The file of the image that it names.
    pub image: Option<Vec<u8>>,
}

/// Stops just past the limit.
fn bytes_of(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let reading =
        File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    reading.with_context(|| format!("Cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Reads a file that a user wrote.
pub(crate) fn read(path: &Path) -> Result<String> {
    reader::text(&bytes_of(path, MAX_FILE)?)
        .map_err(|refusal| anyhow!("{}: {refusal}", path.display()))
}

/// Reads the image that a file names. The file may be a stranger's, so it cannot reach out of its folder.
fn image_beside(path: &Path, text: &str) -> Result<Option<Vec<u8>>> {
    let Some(name) = ImageKeys::of(text).image else {
        return Ok(None);
    };
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    let image = path.with_file_name(name.trim());
    ensure!(
        Path::new(name.trim()).components().all(is_inside) && image.is_file(),
        "{}: There is no image {:?} beside this file. Put it in the same folder, or one inside it.",
        path.display(),
        *name
    );
    let bytes = bytes_of(&image, MAX_IMAGE)?;
    sandtable_image::check(&bytes).map_err(|refusal| anyhow!("{}: {refusal}", image.display()))?;
    Ok(Some(bytes))
}

impl Source {
    pub fn find(name: &str) -> Result<Source> {
        let path = Path::new(name);
        let text = if path.is_file() || path.extension().is_some() || path.components().count() > 1
        {
            read(path)?
        } else {
            let library = embedded::library();
            let mut maps = library
                .campaigns()
                .iter()
                .filter(|it| FileKind::is_map(&it.text));
            match maps.find(|it| words::same(&it.id, name)) {
                Some(map) => map.text.clone(),
                None => library.scenario(name)?.text.clone(),
            }
        };
        Ok(Source {
            name: name.to_owned(),
            image: image_beside(path, &text)?,
            text,
        })
    }

    /// How the grid of a scene of it fits its image, if it has one, which must be sound throughout.
    pub fn review_image(&self, scene: &Scene) -> Result<Option<String>> {
        let mut maps = scene.boards.iter().map(|board| &board.map);
        let laid = maps.find_map(|map| Some((map.underlay.as_ref()?, map.grid())));
        let Some(((underlay, grid), file)) = laid.zip(self.image.as_ref()) else {
            return Ok(None);
        };
        let review = Pixels::decode(file)
            .and_then(|it| sandtable_image::review(underlay, grid, it.original));
        review
            .map(Some)
            .map_err(|refusal| anyhow!("{}: {refusal}", self.name))
    }

    pub fn renderer(&self) -> Renderer {
        let image = self.image.clone();
        Renderer::with_images(move |_| image.clone())
    }

    pub fn rules(&self, options: &Options) -> Result<Box<dyn Rules>> {
        sandtable_games::load_new(&self.text, options).map_err(|problems| {
            let kind = match FileKind::is_map(&self.text) {
                true => FileKind::Campaign,
                false => FileKind::Scenario,
            };
            anyhow!(kind.explain(&problems, &self.name, &self.text))
        })
    }
}

/// The choices that a lobby would make.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub(crate) struct Setting {
    /// Turn on these of the scenario's options
    #[arg(long, value_delimiter = ',', value_name = "OPTION")]
    with: Vec<String>,
    /// Turn off these of the scenario's options
    #[arg(long, value_delimiter = ',', value_name = "OPTION")]
    without: Vec<String>,
}

impl Setting {
    /// The options for a scenario. `seats` is how many were named, which sizes a co-operative game.
    pub fn options(&self, source: &Source, seats: usize) -> Result<Options> {
        let rules = source.rules(&Options::default())?;
        let lineup = rules.lineup();
        let mut options = Options {
            players: 1,
            ..Options::default()
        };
        if lineup.sides.len() == 1 {
            let most = *lineup.players.end();
            options.players = u8::try_from(seats.max(1))
                .ok()
                .filter(|&players| players <= most)
                .with_context(|| format!("This scenario is for up to {most} players."))?;
        }
        for (names, on) in [(&self.with, true), (&self.without, false)] {
            for name in names {
                let id = words::find(
                    name,
                    "an option of this scenario",
                    lineup.switches.iter().map(|switch| (switch.id, switch.id)),
                )?;
                options.switches.insert(id.to_owned(), on);
            }
        }
        Ok(options)
    }
}
