//! What Discord's documentation demands of messages, suggestions and command definitions.

use std::collections::BTreeSet;

use serde_json::Value;

use super::message::{Message, items, text};

pub type Verdict = Result<(), String>;

pub fn demand(holds: bool, rule: &str) -> Verdict {
    holds.then_some(()).ok_or_else(|| rule.to_owned())
}

fn length(value: &Value) -> usize {
    text(value).encode_utf16().count()
}

fn sized(object: &Value, key: &str, least: usize, most: usize) -> Verdict {
    demand(
        (least..=most).contains(&length(&object[key])),
        &format!("{key} has {least} to {most} characters: {object}"),
    )
}

fn distinct<'a>(objects: impl Iterator<Item = &'a Value>, key: &str) -> Verdict {
    let mut seen = BTreeSet::new();
    objects
        .map(|object| text(&object[key]))
        .try_for_each(|value| demand(seen.insert(value), &format!("{key} {value} is unique")))
}

pub fn message(message: &Message) -> Verdict {
    let body = &message.body;
    demand(
        !message.text().is_empty() || !message.files.is_empty(),
        "a message is not empty",
    )?;
    sized(body, "content", 0, 2000)?;

    let mut total = 0;
    for embed in items(&body["embeds"]) {
        sized(embed, "title", 0, 256)?;
        sized(embed, "description", 0, 4096)?;
        sized(&embed["footer"], "text", 0, 2048)?;
        total += length(&embed["title"])
            + length(&embed["description"])
            + length(&embed["footer"]["text"]);
        if embed.get("image").is_some() {
            demand(
                message.picture().is_some_and(|file| {
                    file.starts_with(b"\x89PNG") || file.starts_with(b"GIF89a")
                }),
                "a picture is an attached PNG or GIF",
            )?;
            sized(&body["attachments"][0], "description", 1, 1024)?;
            sized(&embed["image"], "description", 0, 4096)?;
        }
    }
    demand(
        total <= 6000 && items(&body["embeds"]).len() <= 10,
        "ten embeds hold 6,000 characters",
    )?;
    demand(
        message.files.len() <= 10 && message.files.values().all(|file| file.len() <= 10 << 20),
        "ten files of 10 MiB",
    )?;

    let rows = items(&body["components"]);
    let fits = |row: &Value| (1..=5).contains(&items(&row["components"]).len());
    demand(
        rows.len() <= 5 && rows.iter().all(fits),
        "five rows hold one to five controls each",
    )?;
    distinct(message.controls(), "custom_id")?;
    message.controls().try_for_each(control)
}

fn control(control: &Value) -> Verdict {
    sized(control, "custom_id", 1, 100)?;
    let Some(options) = control["options"].as_array() else {
        return sized(control, "label", 1, 80);
    };
    sized(control, "placeholder", 0, 150)?;
    demand(
        (1..=25).contains(&options.len()),
        "a list has 1 to 25 options",
    )?;
    distinct(options.iter(), "value")?;
    options.iter().try_for_each(|option| {
        sized(option, "label", 1, 100)
            .and(sized(option, "value", 1, 100))
            .and(sized(option, "description", 0, 100))
    })
}

pub fn modal(modal: &Value) -> Verdict {
    sized(modal, "custom_id", 1, 100).and(sized(modal, "title", 1, 45))?;
    let rows = items(&modal["components"]);
    demand(
        (1..=5).contains(&rows.len()),
        "a modal has one to five rows",
    )?;
    let inputs = || rows.iter().map(|row| &row["components"][0]);
    distinct(inputs(), "custom_id")?;
    inputs().try_for_each(|input| {
        sized(input, "label", 1, 45).and(sized(input, "placeholder", 0, 100))?;
        let most = input["max_length"].as_u64().unwrap_or(4000);
        demand(input["type"] == 4 && most <= 4000, "a row is a text input")
    })
}

pub fn choices(choices: &[Value]) -> Verdict {
    demand(choices.len() <= 25, "there are at most 25 choices")?;
    choices
        .iter()
        .try_for_each(|choice| sized(choice, "name", 1, 100).and(sized(choice, "value", 0, 100)))
}

pub fn commands(commands: &[Value]) -> Verdict {
    demand(commands.len() <= 100, "there are at most 100 commands")?;
    distinct(commands.iter(), "name")?;
    commands.iter().try_for_each(|command| {
        demand(
            definition(command)? <= 8000,
            "a command has 8,000 characters",
        )
    })
}

/// Checks a command or an option, and counts its characters.
fn definition(part: &Value) -> Result<usize, String> {
    let name = text(&part["name"]);
    sized(part, "name", 1, 32)?;
    sized(part, "description", 1, 100)?;
    demand(
        name.chars()
            .all(|c| c.is_ascii_lowercase() || "-_".contains(c)),
        &format!("{name} is in lower case"),
    )?;

    let (options, fixed) = (items(&part["options"]), items(&part["choices"]));
    choices(fixed)?;
    demand(
        fixed.is_empty() || part["autocomplete"] != true,
        &format!("{name} has choices or suggestions"),
    )?;
    demand(
        options.len() <= 25,
        &format!("{name} has at most 25 options"),
    )?;
    demand(
        options.is_sorted_by_key(|option| option["required"] != true),
        &format!("{name} has required options first"),
    )?;
    distinct(options.iter(), "name")?;

    let in_choices: usize = fixed
        .iter()
        .map(|choice| length(&choice["name"]) + choice["value"].to_string().len())
        .sum();
    let in_options: usize = options.iter().map(definition).sum::<Result<_, _>>()?;
    Ok(name.len() + length(&part["description"]) + in_choices + in_options)
}
