//! The reader, on a small type of its own.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{read, text};
use crate::Icon;

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Army {
    name: String,
    /// The last turn.
    turns: u8,
    map: String,
    units: Vec<Unit>,
}

#[derive(Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Unit {
    icon: Option<Icon>,
    dead_shot: i8,
    #[serde(default)]
    vital: bool,
    #[serde(default)]
    at: Vec<String>,
}

const CLEAN: &str = r#"name = "Ulf’s “Wolves”, Ærø" # Don't touch.
turns = 5
map = '''
..
.T
'''
[[units]]
icon = "battle-axe"
dead_shot = -1
vital = true
at = ["A1", "B2"]
"#;

fn army(bytes: &[u8]) -> Army {
    let text = text(bytes).unwrap();
    read(&text).unwrap_or_else(|problems| panic!("{}", problems.explain("army", &text)))
}

fn faults(file: &str) -> String {
    let text = text(file.as_bytes()).unwrap();
    read::<Army>(&text).unwrap_err().explain("army", &text)
}

#[test]
fn notepad_and_phones_give_the_same_file() {
    let clean = army(CLEAN.as_bytes());
    assert_eq!(clean.name, "Ulf’s “Wolves”, Ærø");
    for (plain, typed) in [
        ("name", "\u{feff}NAME"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", " \t\n"),
        (" = ", "\u{a0}=\u{a0} "),
        ("[[units]]", "  [[ Units ]]"),
        ("dead_shot", "Dead Shot"),
        ("dead_shot", "dead-shot"),
        ("\"battle-axe\"", "“ Battle Axe ”"),
        ("\"battle-axe\"", "\"BATTLE_AXE”"),
        ("[\"A1\", \"B2\"]", "[“A1”, ‘B2’]"),
        ("[\"A1\", \"B2\"]", "[\"A1”, \"B2\"]"),
        ("'''", "‘’’"),
        ("true", "True"),
        ("-1", "−1"),
        ("-1", "\"-1\""),
        ("name", "```toml\nname"),
    ] {
        let file = CLEAN.replace(plain, typed);
        assert_eq!(army(file.as_bytes()), clean, "{typed}");
    }

    let marked = format!("\u{feff}{CLEAN}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(army(&wide), clean);
}

#[test]
fn every_fault_comes_at_once_with_its_line_and_fix() {
    let told = faults(
        "nmae = \"Ulf\"\nmap = 3\n[[units]]\nicon = \"battle-ax\"\nvital = \"yes\"\nat = \"A1\"\nturns = 5\n\
         [[units]]\ndead_shot = 900\nDead-Shot = 1\nwings = 2",
    );
    let expected = [
        (
            "\"nmae\" is not a key of this file. Did you mean \"name\"?",
            1,
        ),
        ("The file needs \"turns\". The last turn.", 1),
        ("\"map\" takes text in quotes, not a whole number.", 2),
        ("This entry of \"units\" needs \"dead_shot\".", 3),
        ("Did you mean \"battle-axe\"?", 4),
        ("takes true or false, not text in quotes.", 5),
        ("Put it in [brackets].", 6),
        ("Move it to the top of the file", 7),
        ("\"dead_shot\" must be from -128 to 127, and is 900.", 9),
        ("\"dead_shot\" is given twice here.", 9),
        ("Write \"at\", \"dead_shot\", \"icon\" or \"vital\".", 11),
    ];
    let errors: Vec<&str> = told.split("error: ").skip(1).collect();
    assert_eq!(errors.len(), expected.len(), "{told}");
    for (message, line) in expected {
        let place = format!("army:{line}:");
        let is_it = |error: &&str| error.contains(message) && error.contains(&place);
        assert!(errors.iter().any(is_it), "{message} in {told}");
    }
}

#[test]
fn each_line_that_is_not_toml_is_named_once() {
    let told = faults("name = Ulf\nturns = 5\nmap = \"..\n");
    assert_eq!(told.matches("error: ").count(), 2, "{told}");
    assert!(
        told.contains("army:1:") && told.contains("army:3:"),
        "{told}"
    );
}

#[test]
fn what_is_not_text_or_is_too_big_is_refused() {
    let reason = |bytes: &[u8]| text(bytes).unwrap_err().reason;
    assert!(reason(b"name = \"\xc6r\xf8\"").contains("UTF-8"));
    assert!(reason(b"n\0a\0").contains("UTF-8"));
    assert!(reason(&vec![b' '; 256 * 1024 + 1]).contains("256 KiB"));
}
