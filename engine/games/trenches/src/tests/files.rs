//! Scenario files, good and bad.

use sandtable_suite::{Contract, problems, project_file};

use super::*;

#[test]
fn the_documented_example_and_extreme_files_play() {
    let page = project_file("docs/scenarios/trenches.md");
    let example = page
        .split("```")
        .nth(1)
        .unwrap()
        .strip_prefix("toml")
        .unwrap();
    let bare = example
        .replace("4 = 7, K = 1", "K = 1")
        .replace("muster = 6", "muster = 0");
    let vast = scenario("push")
        .replace("days = 5", "days = 2")
        .replace("10 = 4", "10 = 144")
        .replace("muster = 10", "muster = 20")
        .replace("set_up_limit = 4", "set_up_limit = 12")
        .replace("\"Battalion\"", "\"Royal Loamshire Fusiliers II\"")
        .replace("\"The Road\"", "\"Bois de Saint-Pierre-Vaast N\"")
        .replace("\"German\"", "\"Austro-Hungarian Common Army\"");
    for text in [example, &bare, &vast] {
        let rules = &load::<Trenches>(text, &Options::default());
        Contract {
            id: "edited",
            rules,
            invariant: &contract::invariant,
        }
        .run(0..5);
    }
}

#[test]
fn each_fault_is_explained() {
    for (good, bad, message) in [
        ("days = 6", "days = 0", "from 1 to 30"),
        ("days = 6", "days = 6\ntanks = 2", "is not a key"),
        (
            "  { name = \"The Wood\", value = 2 },\n",
            "",
            "three sectors",
        ),
        ("\"German\"", "\"british\"", "used twice"),
        ("rank = \"3\"", "rank = \"2\"", "used twice"),
        ("rank = \"K\"", "rank = \"King\"", "one or two letters"),
        ("size = 10", "size = 11", "from 1 to 10"),
        (", size = 10", "", "needs both"),
        (
            "role = \"recon\"",
            "role = \"recon\", size = 1",
            "Leave them out",
        ),
        ("X = 4", "Z = 4", "No card has this rank"),
        ("X = 4", "X = 255", "has 311 cards"),
        ("hand = 6", "hand = 13", "from 1 to 12"),
    ] {
        let told = problems::<Trenches>(&scenario("salient").replace(good, bad));
        assert!(told.contains(message), "{bad}: {told}");
    }
}
