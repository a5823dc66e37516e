//! The schema that the manual offers to editors.

use crate::TOP;

#[test]
fn the_manual_names_every_icon() {
    let page = std::fs::read_to_string(format!("{TOP}/docs/scenarios.md")).unwrap();
    let schema = sandtable_games::schema().to_value();
    for icon in schema["definitions"]["Icon"]["enum"].as_array().unwrap() {
        let name = icon.as_str().unwrap();
        assert!(page.contains(&format!("`{name}`")), "{name} is not listed");
    }
}

#[test]
fn the_manuals_schema_is_current() {
    let stored = std::fs::read_to_string(format!("{TOP}/docs/scenario.schema.json")).unwrap();
    assert!(
        serde_json::from_str(&stored).ok() == Some(sandtable_games::schema()),
        "Run: cargo run -- schema > docs/scenario.schema.json"
    );
}
