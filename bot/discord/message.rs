//! Lays a screen out as a Discord message, within every limit. Lengths are in UTF-16 units.

use std::hash::{DefaultHasher, Hasher};

use reqwest::Method;
use sandtable_core::{
    Scene,
    prose::{clip, width},
    scene::Ink,
    seat::MAX_SIDES,
};
use sandtable_umpire::{Button, File, List, Poster, ROW_LIMIT, Screen, Style};
use serde_json::{Value, json};
use serenity::all::{
    ButtonStyle, CreateActionRow, CreateButton, CreateEmbed, CreateEmbedFooter, CreateSelectMenu,
    CreateSelectMenuKind, CreateSelectMenuOption,
};

use super::{api::Call, links, markup, shown::Shown};
use crate::bidi;

pub const FILE_BYTES: usize = 10 << 20;
const ALL_FILE_BYTES: usize = 24 << 20;
const FILES: usize = 10;
const ALT_TEXT: usize = 1024;
const TITLE: usize = 256;
const DESCRIPTION: usize = 4096;
/// Discord allows 2,048, which would crowd out the text.
const FOOTER: usize = 512;
const ALL_EMBEDS: usize = 6000;
/// Three of these, escaped, leave room for the rest of their message.
const POSTER_TEXT: usize = 400;
const LABEL: usize = 80;
const PLACEHOLDER: usize = 150;
/// Of a list, or of the suggestions for an option.
pub const ENTRIES: usize = 25;
pub const ENTRY: usize = 100;

const OVERFLOW_NAME: &str = "message.txt";
const OVERFLOW_NOTE: &str = "\n… The whole of this is in the attached file.";

/// A whole message. As an edit it replaces every part of the old one.
pub struct Message {
    pub body: Value,
    pub(super) files: Vec<File>,
}

impl Message {
    /// `png` is the screen's picture, if that is to be shown.
    pub fn new(screen: Screen, png: Option<Vec<u8>>) -> Message {
        let picture = png.zip(screen.picture.as_ref()).map(|(bytes, scene)| {
            // By its name, a later edit can tell that a message has this picture already.
            let mut hasher = DefaultHasher::new();
            hasher.write(&bytes);
            let name = format!("board-{:016x}.png", hasher.finish());
            (File { name, bytes }, alt_text(scene))
        });
        Message::showing(screen, picture)
    }

    /// The screen with any picture, and that picture's alt text.
    pub fn showing(screen: Screen, picture: Option<(File, String)>) -> Message {
        let (picture, alt_text) = picture.unzip();
        let title = fitted_title(&screen.title);
        let footer = clip(&bidi::in_sentence(&screen.footer), FOOTER);
        let (pages, overflowed) = paginate(
            markup::pieces(&screen.text, links::registered()),
            ALL_EMBEDS - width(&title) - width(&footer),
        );

        let colour = colour(screen.accent);
        let last = pages.len() - 1;
        let embeds = pages.into_iter().enumerate().map(|(index, page)| {
            let mut embed = CreateEmbed::new().colour(colour);
            if !page.is_empty() || title.is_empty() {
                // An embed may not be empty, and a zero-width space counts as something.
                embed = embed.description(if page.is_empty() {
                    "\u{200b}".into()
                } else {
                    page
                });
            }
            if index == 0 && !title.is_empty() {
                embed = embed.title(&title);
            }
            if index == last && !footer.is_empty() {
                embed = embed.footer(CreateEmbedFooter::new(&footer));
            }
            json!(embed)
        });
        let mut embeds: Vec<Value> = embeds.collect();
        if let Some(picture) = &picture {
            let url = format!("attachment://{}", picture.name);
            embeds[last]["image"] = json!({ "url": url, "description": alt_text });
        }

        let list = screen.list.iter().map(list_row);
        let buttons = screen
            .rows
            .iter()
            .filter(|row| !row.is_empty())
            .map(|row| button_row(row));
        let components: Vec<CreateActionRow> = list.chain(buttons).take(ROW_LIMIT).collect();

        let overflow = overflowed.then(|| File {
            name: OVERFLOW_NAME.into(),
            bytes: screen.text.to_string().into_bytes(),
        });
        let files = fitted_files(picture.into_iter().chain(overflow).chain(screen.files));
        let mut attachments: Vec<Value> = files
            .iter()
            .enumerate()
            .map(|(id, file)| json!({ "id": id.to_string(), "filename": file.name }))
            .collect();
        if let (Some(picture), Some(alt_text)) = (attachments.first_mut(), alt_text) {
            picture["description"] = json!(alt_text);
        }

        let body = json!({
            "content": "",
            "embeds": embeds,
            "components": components,
            "attachments": attachments,
            "allowed_mentions": { "parse": [] },
        });
        Message { body, files }
    }

    /// The same edit without an upload, if its one file is the picture that is shown already. An
    /// attachment is kept by listing its id, and its alt text can still be changed.
    pub fn keeping(&self, shown: &Shown) -> Option<Message> {
        let [picture] = &self.files[..] else {
            return None;
        };
        let is_shown = picture.name.starts_with("board-") && shown.path.ends_with(&picture.name);
        is_shown.then(|| {
            let mut body = self.body.clone();
            body["attachments"][0]["id"] = json!(shown.id.to_string());
            Message {
                body,
                files: Vec::new(),
            }
        })
    }

    /// Adds posters beneath a short message, each with its picture if that is to be shown.
    pub fn with_posters(mut self, posters: Vec<(Poster, Option<Vec<u8>>)>) -> Message {
        let colour = self.body["embeds"][0]["color"].clone();
        for (poster, png) in posters {
            let text = markup::escape(&bidi::in_sentence(&clip(&poster.text, POSTER_TEXT)));
            let mut embed = json!({ "title": fitted_title(&poster.title), "description": text, "color": colour });
            if let Some(bytes) = png {
                let id = self.files.len();
                let (name, alt_text) = (
                    format!("poster{id}.png"),
                    format!("The map of {}.", poster.title),
                );
                embed["image"] =
                    json!({ "url": format!("attachment://{name}"), "description": alt_text });
                self.append(
                    "attachments",
                    json!({ "id": id.to_string(), "filename": name, "description": alt_text }),
                );
                self.files.push(File { name, bytes });
            }
            self.append("embeds", embed);
        }
        self
    }

    fn append(&mut self, list: &str, item: Value) {
        let list = self.body[list].as_array_mut();
        list.expect("a message has all of its lists").push(item);
    }

    /// A call that carries this message's files, with a body made from its own.
    pub fn call(&self, method: Method, path: String, body: Value) -> Call<'_> {
        Call {
            method,
            path,
            body,
            files: &self.files,
        }
    }
}

fn fitted_title(title: &str) -> String {
    let title = bidi::in_sentence(&title.trim().replace('\n', " "));
    let escaped = markup::escape(&title);
    match width(&escaped) <= TITLE {
        true => escaped,
        // Escaping at most doubles it.
        false => markup::escape(&clip(&title, TITLE / 2)),
    }
}

/// Packs pieces of markup into one or more descriptions, and says whether any were left over.
fn paginate(pieces: Vec<String>, room: usize) -> (Vec<String>, bool) {
    let note = width(OVERFLOW_NOTE);
    let (mut pages, mut page) = (Vec::new(), String::new());
    let (mut on_page, mut in_all, mut overflowed) = (0, 0, false);
    for piece in pieces {
        let length = width(&piece);
        if in_all + length + note > room {
            page.push_str(OVERFLOW_NOTE);
            overflowed = true;
            break;
        }
        if on_page + length + note > DESCRIPTION {
            pages.push(std::mem::take(&mut page));
            on_page = 0;
        }
        page.push_str(&piece);
        on_page += length;
        in_all += length;
    }
    pages.push(page);
    (
        pages.iter().map(|page| page.trim().to_owned()).collect(),
        overflowed,
    )
}

fn fitted_files(files: impl Iterator<Item = File>) -> Vec<File> {
    let mut room = ALL_FILE_BYTES;
    let fits = |file: &File| {
        let fits = file.bytes.len() <= room.min(FILE_BYTES);
        if fits {
            room -= file.bytes.len();
        } else {
            tracing::warn!(
                "A file of {} bytes is too big for Discord, and was left out.",
                file.bytes.len()
            );
        }
        fits
    };
    files.filter(fits).take(FILES).collect()
}

fn alt_text(scene: &Scene) -> String {
    let parts = [&scene.title, &scene.subtitle]
        .into_iter()
        .chain(&scene.words);
    let lines: Vec<&str> = parts
        .map(|line| line.trim())
        .filter(|line| !line.is_empty())
        .collect();
    match lines.is_empty() {
        true => "The board.".into(),
        false => clip(&lines.join("\n"), ALT_TEXT),
    }
}

fn button_row(buttons: &[Button]) -> CreateActionRow {
    let button = |button: &Button| {
        let style = match button.style {
            Style::Plain => ButtonStyle::Secondary,
            Style::Main => ButtonStyle::Primary,
            Style::Go => ButtonStyle::Success,
            Style::Danger => ButtonStyle::Danger,
        };
        CreateButton::new(&button.id)
            .label(clip(&bidi::in_sentence(&button.label), LABEL))
            .style(style)
    };
    CreateActionRow::Buttons(buttons.iter().take(ROW_LIMIT).map(button).collect())
}

fn list_row(list: &List) -> CreateActionRow {
    let options = list.entries.iter().take(ENTRIES).map(|entry| {
        let option = CreateSelectMenuOption::new(clip(&entry.label, ENTRY), &entry.value)
            .default_selection(entry.picked);
        match entry.about.is_empty() {
            true => option,
            false => option.description(clip(&entry.about, ENTRY)),
        }
    });
    let options: Vec<_> = options.collect();
    let most = options.len() as u8;
    let menu = CreateSelectMenu::new(&list.id, CreateSelectMenuKind::String { options });
    CreateActionRow::SelectMenu(
        menu.placeholder(clip(&list.placeholder, PLACEHOLDER))
            .min_values(0)
            .max_values(most),
    )
}

/// The stripe down a message's edge, in colours that show on Discord's light and dark themes.
fn colour(ink: Ink) -> u32 {
    /// In the order of [`sandtable_core::Colour`].
    const SIDES: [u32; 12] = [
        0x3A72C4, 0xC8423B, 0x3F9A55, 0x8A5BC0, 0xE0832F, 0x2A9D9B, 0x94673F, 0xD9669F, 0xE8C21A,
        0x8A949E, 0x111114, 0xE4E4E0,
    ];
    match ink {
        Ink::Side(side) => SIDES[side.index() % MAX_SIDES],
        Ink::Painted(_, colour) => SIDES[colour as usize],
        Ink::Plain => 0xC9B282,
        Ink::Foe => 0x6B7078,
        Ink::Gold => 0xE3B22E,
        Ink::Harm => 0xE5533D,
        Ink::Magic => 0xA66BE8,
        Ink::Choice => 0xF2D05A,
    }
}

#[cfg(test)]
mod tests {
    use sandtable_umpire::{Span, TEXT_LIMIT};

    use super::*;

    #[test]
    fn every_limit_holds_after_escaping_and_nothing_is_lost() {
        let spans: [fn(String) -> Span; 5] = [
            Span::Plain,
            Span::Bold,
            Span::Code,
            Span::Block,
            Span::Markdown,
        ];
        for (span, unit) in spans
            .into_iter()
            .flat_map(|span| ["*", "😀", "a\n", "é_"].map(|unit| (span, unit)))
        {
            for count in [1, TEXT_LIMIT / 2, TEXT_LIMIT, 3 * TEXT_LIMIT] {
                let words = unit.repeat(count);
                let screen = Screen {
                    title: words.clone(),
                    footer: words.clone(),
                    ..Screen::saying(span(words.clone()))
                };
                let message = Message::new(screen, None);

                let mut all = 0;
                for embed in message.body["embeds"].as_array().unwrap() {
                    let length = |part: &Value| width(part.as_str().unwrap_or_default());
                    assert!(
                        length(&embed["title"]) <= 256 && length(&embed["description"]) <= 4096
                    );
                    assert!(
                        embed["description"]
                            .as_str()
                            .unwrap()
                            .matches("```")
                            .count()
                            .is_multiple_of(2)
                    );
                    all += length(&embed["title"])
                        + length(&embed["description"])
                        + length(&embed["footer"]["text"]);
                }
                assert!(all <= 6000, "{all} units for {count} of {unit:?}");

                let was_cut = message.body["embeds"].to_string().contains("attached file");
                let attached: Vec<&[u8]> =
                    message.files.iter().map(|file| &file.bytes[..]).collect();
                assert_eq!(
                    attached,
                    Vec::from_iter(was_cut.then_some(words.as_bytes()))
                );
                assert!(was_cut || count < 3 * TEXT_LIMIT);
            }
        }
    }
}
