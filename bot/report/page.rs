//! The battle report as a web page. All that comes from a game is in one block of JSON, which the
//! page's script shows as text.

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use sandtable_core::Report;
use sandtable_render::{HEADING_FONT, Renderer};
use sandtable_umpire::{Chronicle, Epilogue, Frame, Highlight};
use serde_json::{Value, json};

use crate::bidi;

const WIDTH: u16 = 1024;

/// The page, or `None` if it would have more than `most` bytes.
pub fn write(renderer: &Renderer, chronicle: &Chronicle, most: usize) -> Result<Option<Vec<u8>>> {
    let (mut album, mut words, mut accounts) = (renderer.album(WIDTH), Vec::new(), Vec::new());
    let reason = chronicle.epilogue.as_ref().map(|it| it.reason.as_str());
    for account in &chronicle.accounts {
        let mut frames = Vec::new();
        for frame in &account.frames {
            let plate = album.add(&frame.scene)?;
            words.resize(album.plates().len(), &frame.scene.words);
            frames.push(frame_data(frame, plate, reason));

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
    let epilogue = chronicle.epilogue.as_ref();
    let mut data = json!({
        "title": chronicle.title,
        "rules": chronicle.rules,
        "briefing": chronicle.briefing,
        "sides": chronicle.sides,
        "colours": chronicle.accounts[0].frames[0].scene.colours,
        "epilogue": epilogue.map(|it| epilogue_data(it, &chronicle.accounts[0].frames)),
        "fortunes": chronicle.fortunes,
        "accounts": accounts,
        "width": WIDTH,
        "plates": plates.collect::<Value>(),
    });

    isolate_names(&mut data);

    // With no "<" in it, no text can close its element. It goes in last, so it is never searched.
    let page = include_str!("report.html")
        .replace("/*STYLE*/", include_str!("report.css"))
        .replace("/*SCRIPT*/", include_str!("report.js"))
        .replace("{FONT}", &BASE64_STANDARD.encode(HEADING_FONT))
        .replace("{DATA}", &data.to_string().replace('<', "\\u003c"));
    Ok((page.len() <= most).then(|| page.into_bytes()))
}

fn isolate_names(value: &mut Value) {
    match value {
        Value::String(text) if !text.is_ascii() => {
            *text = sandtable_core::prose::join(text.split('\n').map(bidi::in_sentence), "\n");
        }
        Value::Array(items) => items.iter_mut().for_each(isolate_names),
        Value::Object(fields) => fields.values_mut().for_each(isolate_names),
        _ => {}
    }
}

fn report_data(report: &Report) -> Value {
    json!({
        "text": report.text,
        "weight": report.weight,
        "clause": report.clause,
        "strip": report.strip,
    })
}

/// `reason` is how the game ended, which the last moment says by itself.
fn frame_data(frame: &Frame, plate: usize, reason: Option<&str>) -> Value {
    let lines = |reports: &[Report]| -> Value {
        let unsaid = reports.iter().filter(|it| Some(it.text.as_str()) != reason);
        unsaid.map(report_data).collect()
    };
    json!({
        "caption": frame.caption,
        "plate": plate,
        "reports": lines(&frame.reports),
        "summary": frame.summary().as_deref().map(lines),
    })
}

/// `frames` are the truth's.
fn epilogue_data(epilogue: &Epilogue, frames: &[Frame]) -> Value {
    let highlight = |it: &Highlight| {
        let tells = |frame: &Frame| frame.reports.iter().any(|report| report.text == it.text);
        json!({ "phase": it.phase, "words": it.words, "moment": frames.iter().position(tells) })
    };
    json!({
        "verdict": epilogue.verdict,
        "winner": epilogue.winner,
        "reason": epilogue.reason,
        "turningPoint": epilogue.laurels.turning_point.as_ref().map(highlight),
        "honours": epilogue.laurels.honours,
        "secrets": epilogue.secrets,
        "rulings": epilogue.rulings,
        "given": epilogue.luck.given,
    })
}
