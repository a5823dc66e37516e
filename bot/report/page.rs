//! The battle report as a web page. All that comes from a game is in one block of JSON, which the
//! page's script shows as text.

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use sandtable_render::{HEADING_FONT, Renderer};
use sandtable_umpire::{Chronicle, Epilogue, Frame};
use serde_json::{Value, json};

const WIDTH: u16 = 1024;

/// The page, or `None` if it would have more than `most` bytes.
pub fn write(renderer: &Renderer, chronicle: &Chronicle, most: usize) -> Result<Option<Vec<u8>>> {
    let (mut album, mut words, mut accounts) = (renderer.album(WIDTH), Vec::new(), Vec::new());
    for account in &chronicle.accounts {
        let mut frames = Vec::new();
        for frame in &account.frames {
            let plate = album.add(&frame.scene)?;
            words.resize(album.plates().len(), &frame.scene.words);
            frames.push(frame_data(frame, plate));

            let drawn: usize = album.plates().iter().map(|plate| plate.png.len()).sum();
            if drawn / 3 * 4 > most {
                return Ok(None);
            }
        }
        accounts.push(json!({ "name": account.name, "ink": account.ink, "frames": frames }));
    }

    let plates = album.plates().iter().zip(words).map(|(plate, words)| {
        json!({
            "over": plate.over,
            "left": plate.left,
            "top": plate.top,
            "height": plate.height,
            "png": BASE64_STANDARD.encode(&plate.png),
            "words": words,
        })
    });
    let data = json!({
        "title": chronicle.title,
        "rules": chronicle.rules,
        "briefing": chronicle.briefing,
        "sides": chronicle.sides,
        "colours": chronicle.accounts[0].frames[0].scene.colours,
        "epilogue": chronicle.epilogue.as_ref().map(epilogue_data),
        "fortunes": chronicle.fortunes,
        "accounts": accounts,
        "width": WIDTH,
        "plates": plates.collect::<Value>(),
    });

    // With no "<" in it, no text can close its element. It goes in last, so it is never searched.
    let page = include_str!("report.html")
        .replace("/*STYLE*/", include_str!("report.css"))
        .replace("/*SCRIPT*/", include_str!("report.js"))
        .replace("{FONT}", &BASE64_STANDARD.encode(HEADING_FONT))
        .replace("{DATA}", &data.to_string().replace('<', "\\u003c"));
    Ok((page.len() <= most).then(|| page.into_bytes()))
}

fn frame_data(frame: &Frame, plate: usize) -> Value {
    let reports = frame.reports.iter().map(|report| {
        json!({
            "text": report.text,
            "weight": report.weight,
            "clause": report.clause,
            "strip": report.strip,
        })
    });
    json!({ "caption": frame.caption, "plate": plate, "reports": reports.collect::<Value>() })
}

fn epilogue_data(epilogue: &Epilogue) -> Value {
    json!({
        "verdict": epilogue.verdict,
        "reason": epilogue.reason,
        "secrets": epilogue.secrets,
        "rulings": epilogue.rulings,
        "given": epilogue.luck.given,
    })
}
