//! What the benchmarks upload.

use std::io::Cursor;

use anyhow::{Context, Result, anyhow, ensure};
use image::{ImageFormat, Rgb, RgbImage};
use sandtable_core::{Chance, Options, Rng};

use crate::{script, stand_in::Discord, times::Times};

fn read(path: &str) -> Result<String> {
    let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
    Ok(std::fs::read_to_string(path)?)
}

/// A file at the limits of this ruleset.
pub fn largest(ruleset: &str) -> Result<String> {
    read(&format!("benches/largest/{ruleset}.toml"))
}

/// The first example of a page of the manual.
pub fn example(page: &str) -> Result<String> {
    let page = read(&format!("docs/{page}"))?;
    let example = page
        .split("```toml\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next());
    Ok(example.context("the page has no example")?.to_owned())
}

/// A JPEG like a scanned survey sheet, with contours and woods on grainy paper.
pub fn scan(width: u32) -> Result<Vec<u8>> {
    let rng = &mut Rng::new(1);
    let image = RgbImage::from_fn(width, width * 3 / 4, |x, y| {
        let [x, y] = [x, y].map(|at| at as f32 * 14.0 / width as f32);
        let height = x.sin() + (y * 1.3).cos() + (x * 0.6 + y).sin();
        let ink = match (height * 3.0).rem_euclid(1.0) {
            ..0.08 => [150, 105, 60],
            _ if height > 1.5 => [170, 195, 140],
            _ => [230, 220, 195],
        };
        let grain = rng.below(12) as u8;
        Rgb(ink.map(|channel| channel + grain))
    });
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Jpeg)?;
    Ok(bytes.into_inner())
}

/// Uploads a scenario or a map campaign, with any picture. Gives its title.
pub fn upload(
    discord: &Discord,
    text: &str,
    image: Option<Vec<u8>>,
    times: &mut Times,
) -> Result<String> {
    let rules = sandtable_games::load(text, &Options::default());
    let rules = rules.map_err(|problems| anyhow!(problems.explain("scenario", text)))?;
    let title = rules.heading().title.trim();
    // An upload may not take a built-in scenario's title.
    let own = format!("Our {title}");
    let text = text.replacen(&format!("\"{title}\""), &format!("\"{own}\""), 1);
    discord.world().attach("file.toml", text);

    let mut line = match rules.about().id {
        "campaign" => "/campaign upload file:file.toml share:true".to_owned(),
        _ => "/scenario upload file:file.toml share:true".to_owned(),
    };
    if let Some(image) = image {
        discord.world().attach("map.jpg", image);
        line += " image:map.jpg";
    }
    let answer = script::run(discord.user("author"), &line, times);
    ensure!(answer.says("Accepted"), "{answer}");
    Ok(own)
}
