//! Cards and previews, and (FR-16) what they keep from an enemy.

use sandtable_core::{Action, Point, Questions, Ruleset, prose};

use super::*;

fn card(game: &Table<Free>, viewer: Viewer, tag: &str) -> String {
    let details = game.rules.details(&game.view(viewer), tag);
    details.unwrap().lines.join("\n")
}

fn tags(game: &Table<Free>, viewer: Viewer) -> Vec<String> {
    let pieces = game.rules.pieces(&game.view(viewer)).into_iter();
    pieces.map(|it| format!("{} {}", it.tag, it.name)).collect()
}

#[test]
fn a_card_has_all_of_ones_own_piece_and_only_the_cell_of_an_enemy() {
    let sides: [(&str, &[&str]); 2] = [
        ("Blue", &["Foot B1 2 3", "Guns B1 0 0"]),
        ("Red", &["Horse C1 6 4"]),
    ];
    let rules = table(".b.h.....\n#########", &sides);
    let mut game = Table::seeded(&rules, 0);
    game.order(BLUE, "move Foot A1", "");
    assert_eq!(
        card(&game, Viewer::at(BLUE), "Fo"),
        "At B1 (Old Mill), in Brush, where only a piece next to it can see it.\n\
         Shares the cell with Guns.\n\
         In contact with Red Horse. It may move away.\n\
         Ordered to A1.\n\
         Strength 4 of 4. Only the umpire takes any away, and at 0 it is lost.\n\
         Move 2: each cell that it enters spends that ground's cost.\n\
         Sees 3 cells, unless ground blocks or conceals.\n\
         For the umpire's rules: pluck 7"
    );
    let view = game.view_of(BLUE);
    let foot = rules.details(&view, "Fo").unwrap();
    let names = |cells: &[Point]| prose::join(cells, " ");
    assert_eq!(names(&foot.sees[..5]), "A1 B1 C1 D1 A2");
    assert_eq!(foot.moves.len(), 3);
    assert_eq!(rules.hindrances(&view, "Gu"), ["No move: its move is 0"]);
    let order = rules.parse(&view, "move Foot D1").unwrap();
    assert_eq!(
        names(&rules.preview(&view, &order).parts[0].path),
        "B1 C1 D1"
    );
    assert_eq!(rules.details(&view, "Ho"), None);

    turn(&mut game, &["", "move Horse I1"]);
    assert!(card(&game, Viewer::at(BLUE), "?1").starts_with("Last seen in turn 1 at"));
}

#[test]
fn no_answer_depends_on_what_the_scenario_says_of_the_enemy() {
    let red: (&str, &[&str]) = ("Red", &["Hulans I2 6 3"]);
    let one = text("squares", FIELD, &[("Blue", &["Hussars G2 1 0"]), red]);
    // An unseen piece takes the Hussars' tag, and all their ratings differ.
    let blue: &[&str] = &["Hunters A1 0 0", "Hussars G2 9 7"];
    let two = text("squares", FIELD, &[("Blue", blue), red]).replacen(
        "strength = 4\nstats = \"pluck 7\"",
        "strength = 9\nstats = \"shaky\"",
        2,
    );
    let rules = [one, two].map(|text| load::<Free>(&text, &Options::default()));
    let mut games = rules.each_ref().map(|rules| Table::seeded(rules, 0));
    for game in &mut games {
        let piece = "Hussars".into();
        game.rule(&Ruling::Reveal { piece }).unwrap();
    }

    let answers = |game: &Table<Free>, viewer| {
        let (rules, view) = (game.rules, game.view(viewer));
        let cells: Vec<_> = rules.country.grid().points().collect();
        let about = ["?1", "?2", "Hu", "Hs", "#1"].map(|tag| {
            let threats = rules.threats(&view, tag, &cells);
            (
                rules.details(&view, tag),
                rules.hindrances(&view, tag),
                threats,
            )
        });
        (rules.pieces(&view), about, rules.scene(&view))
    };
    for viewer in [Viewer::at(RED), Viewer::Spectator] {
        assert_eq!(answers(&games[0], viewer), answers(&games[1], viewer));
        assert!(card(&games[1], viewer, "?1").starts_with("In sight at G2"));
    }
    assert_eq!(
        tags(&games[1], Viewer::at(RED)),
        ["Hu Hulans", "?1 Blue Hussars"]
    );
    assert!(card(&games[1], Viewer::at(BLUE), "Hs").contains("shaky"));
}

#[test]
fn the_umpire_tells_apart_pieces_whose_sides_tag_them_alike() {
    let rules = table(
        FIELD,
        &[
            ("Blue", &["Foot A1 1 1", "Guns A2 1 1"]),
            ("Red", &["Foot I1 1 1"]),
        ],
    );
    let mut game = Table::seeded(&rules, 0);
    assert_eq!(
        tags(&game, Viewer::Umpire),
        ["#1 Blue Foot", "Gu Blue Guns", "#3 Red Foot"]
    );
    let piece = "#3".into();
    game.rule(&Ruling::Remove { piece }).unwrap();
    assert_eq!(
        tags(&game, Viewer::Umpire),
        ["#1 Blue Foot", "Gu Blue Guns"]
    );
}

#[test]
fn a_destination_says_when_an_enemy_in_sight_would_stop_the_move() {
    let rules = table(
        ".......\n.......",
        &[("Blue", &["Foot A1 4 9"]), ("Red", &["Horse D2 1 1"])],
    );
    let view = Table::seeded(&rules, 0).view_of(BLUE);
    let Action::Draft(draft) = rules.menu(&view, "").unwrap().choices.remove(0).action else {
        panic!("the first button picks a piece");
    };
    let choices = rules.menu(&view, &draft).unwrap().choices;
    assert_eq!(
        choices.iter().map(|it| &it.label).collect::<Vec<_>>(),
        [
            "Close with Red Horse [?1]",
            "To Old Mill, B1",
            "Go east, E1 (stops at D1)",
            "Go south, A2",
            "Another cell…",
            "Long march…"
        ]
    );
}
