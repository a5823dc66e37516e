//! A shipped scenario gives the same game however it is typed and saved.

use sandtable_core::{Options, Rng, Scene, Viewer, reader};

use crate::scenarios;

fn opening(id: &str, file: &str) -> (Vec<u8>, Scene, String) {
    let text = reader::text(file.as_bytes()).unwrap();
    let rules = sandtable_games::load(&text, &Options::default())
        .unwrap_or_else(|problems| panic!("{}", problems.explain(id, &text)));
    let position = rules.start(&mut Rng::new(1)).position;
    let scene = position.seen_by(Viewer::Umpire).scene();
    (
        position.snapshot(),
        scene,
        rules.heading().briefing.to_string(),
    )
}

/// A line with its key or heading in capitals and spaced, and its quotes curled.
fn retyped(line: &str) -> String {
    let is_key = |key: &str| key.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    let shout = |key: &str| key.to_uppercase().replace('_', " ");
    match line.split_once(" = ") {
        Some((key, value)) if is_key(key) => {
            let value = value.replace("true", "True").replace("false", "FALSE");
            let value = if value.contains('"') {
                line[key.len() + 3..].replace('"', "”")
            } else {
                value
            };
            format!("  {}\u{a0}=  {value} ", shout(key))
        }
        _ if line.starts_with('[') && line.ends_with(']') => shout(line),
        _ => line.to_owned(),
    }
}

#[test]
fn notepad_and_a_phone_change_no_game() {
    for (id, text) in scenarios() {
        let lines: Vec<String> = text.lines().map(retyped).collect();
        let typed = format!("\u{feff}{}", lines.join("\r\n"));
        assert!(opening(&id, &typed) == opening(&id, &text), "{id}");
    }
}
