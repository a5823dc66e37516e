use crate::table::Table;

#[test]
fn missions_are_typed_with_the_verb_first_or_last() {
    for (text, sentence) in [
        ("go lad to c3", "Lad goes to C3."),
        ("Lad go C3 via D4 E5", "Lad goes to D4, then E5, then C3."),
        ("move lad and hunter c3", "Lad and Hunter go to C3."),
        ("hunter hold", "Hunter holds and shoots."),
        ("attack headman at rider", "Headman attacks Rider."),
        (
            "follow all behind lad",
            "Headman, Slinger and Hunter follow Lad.",
        ),
        (
            "hold lad; hold hunter; drop lad",
            "Hunter holds and shoots.",
        ),
    ] {
        let mut table = Table::new("sheepfold", 0, &[]);
        table.edit(text).unwrap();
        assert_eq!(table.sentences(), [sentence], "{text}");
    }
}

#[test]
fn a_mistake_is_explained() {
    let mut table = Table::new("sheepfold", 0, &[]);
    for (text, reason) in [
        ("go rider to c3", "is not one of your pieces"),
        ("go lad to z99", "is off the board"),
        (&format!("go lad {}", "c3 ".repeat(9)), "at most 8 places"),
        ("attack lad on hunter", "is not an enemy in sight"),
        ("follow lad behind lad", "cannot follow itself"),
        ("walk north", "no such mission"),
        ("wake after 9", "from 1 to 8"),
        ("wake after 0", "from 1 to 8"),
        ("wake sometimes", "is not something to wake for"),
        ("queue frolic", "frolic"),
        (
            &format!("queue {}", "pass;".repeat(21)),
            "at most 20 orders",
        ),
        (&"x".repeat(1001), "more than 1000 characters"),
    ] {
        let refusal = table.edit(text).unwrap_err().reason;
        assert!(refusal.contains(reason), "{text}: {refusal}");
    }
    assert_eq!(table.sentences(), [""; 0]);
}
