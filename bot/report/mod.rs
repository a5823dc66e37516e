//! Makes a chronicle into files: the battle report, the luck record and the replay.

mod page;

use anyhow::{Result, bail};
use sandtable_core::Scene;
use sandtable_render::Renderer;
use sandtable_umpire::{Chronicle, File};

/// Discord's limit on an upload is 10 MiB.
const MOST_BYTES: usize = 10_000_000;
const REPLAY_WIDTH: u16 = 800;

/// One web page that needs nothing else.
pub fn html(renderer: &Renderer, chronicle: &Chronicle) -> Result<File> {
    Ok(File {
        name: format!("report-{}.html", chronicle.game),
        bytes: fitted(chronicle, &|told| page::write(renderer, told, MOST_BYTES))?,
    })
}

/// Only a finished game has one.
pub fn luck_record(chronicle: &Chronicle) -> Option<File> {
    Some(File {
        name: format!("luck-{}.json", chronicle.game),
        bytes: chronicle.epilogue.as_ref()?.luck.to_json(),
    })
}

/// The first account as an animated GIF.
pub fn replay(renderer: &Renderer, chronicle: &Chronicle) -> Result<File> {
    let draw = |told: &Chronicle| {
        let frames = told.accounts[0].frames.iter();
        let scenes: Vec<Scene> = frames.map(|frame| boards_only(&frame.scene)).collect();
        let gif = renderer.gif(&scenes, REPLAY_WIDTH)?;
        Ok((gif.len() <= MOST_BYTES).then_some(gif))
    };
    Ok(File {
        name: "replay.gif".to_owned(),
        bytes: fitted(chronicle, &draw)?,
    })
}

/// Trays of cards come and go, and would leave most frames with an empty foot.
fn boards_only(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    if !scene.boards.is_empty() {
        scene.strips.clear();
    }
    scene
}

/// Halves the frames until `make`, which gives `None` for a file that is too large, gives a file.
fn fitted(
    chronicle: &Chronicle,
    make: &dyn Fn(&Chronicle) -> Result<Option<Vec<u8>>>,
) -> Result<Vec<u8>> {
    if let Some(bytes) = make(chronicle)? {
        return Ok(bytes);
    }
    match chronicle.abridged() {
        Some(shorter) => fitted(&shorter, make),
        None => bail!("This game's story is too long for one file. /game history has all of it."),
    }
}

#[cfg(test)]
mod tests {
    use sandtable_core::{Report, scene::Ink};
    use sandtable_umpire::{Account, Frame};

    use super::*;

    #[test]
    fn a_report_sheds_pictures_until_it_fits_and_keeps_every_line() {
        let frame = |number: usize| Frame {
            caption: String::new(),
            scene: Scene {
                title: number.to_string().repeat(20),
                ..Scene::default()
            },
            reports: vec![Report::new(format!("Line {number}."))],
        };
        let chronicle = Chronicle {
            game: "000000".parse().unwrap(),
            title: String::new(),
            rules: String::new(),
            briefing: String::new(),
            sides: Vec::new(),
            accounts: vec![Account {
                name: String::new(),
                ink: Ink::Plain,
                frames: (0..9).map(frame).collect(),
            }],
            fortunes: Default::default(),
            epilogue: None,
        };
        let renderer = Renderer::new();
        let within = |most| fitted(&chronicle, &|told| page::write(&renderer, told, most));

        let most = within(MOST_BYTES).unwrap().len() - 1;
        let page = String::from_utf8(within(most).unwrap()).unwrap();
        assert!(page.len() <= most);
        assert!((0..9).all(|number| page.contains(&format!("Line {number}."))));
        assert!(within(1000).unwrap_err().to_string().contains("too long"));
    }
}
