//! `sandtable check` on each kind of file.

use std::{fs, process::Command};

/// What the program says of a file, whether it accepts it or not.
fn check(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.toml");
    fs::write(&file, text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_sandtable"));
    let output = command.arg("check").arg(file).current_dir(&folder).output();
    let output = output.unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_warband_is_checked_as_a_warband() {
    let page = fs::read_to_string("docs/warbands.md").unwrap();
    let (_, rest) = page.split_once("```toml\n").unwrap();
    let (warband, _) = rest.split_once("```").unwrap();
    let told = check(warband);
    assert!(
        told.starts_with("valid: skirmish warband Ulf's Wolves"),
        "{told}"
    );
    let told = check(&warband.replace("limit = 40", "limit = 10"));
    assert!(told.contains("its limit is 10"), "{told}");
}

#[test]
fn a_misnumbered_map_is_refused() {
    for path in ["scenarios/sheepfold.toml", "campaigns/raid.toml"] {
        let told = check(&fs::read_to_string(path).unwrap().replace("\n 3 ", "\n 9 "));
        assert!(told.contains("is numbered 9"), "{told}");
    }
}
