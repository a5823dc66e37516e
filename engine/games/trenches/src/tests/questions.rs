//! Cards as pieces, and attacks that cannot succeed.

use sandtable_core::{Action, Menu, Questions};

use super::*;
use crate::rules::order::Order;

fn lines(game: &Game, tag: &str) -> Vec<String> {
    SALIENT.details(&game.view_of(BRITISH), tag).unwrap().lines
}

fn tags(game: &Game, viewer: Viewer) -> String {
    let pieces = SALIENT.pieces(&game.view(viewer));
    prose::join(pieces.into_iter().map(|piece| piece.tag), " ")
}

fn menu(game: &Game, draft: &str) -> Menu<Order> {
    SALIENT.menu(&game.view_of(BRITISH), draft).unwrap()
}

fn labels(menu: &Menu<Order>) -> Vec<&str> {
    menu.choices.iter().map(|it| it.label.as_str()).collect()
}

fn warnings(game: &Game, text: &str) -> Vec<String> {
    let view = game.view_of(BRITISH);
    let order = SALIENT.parse(&view, text).unwrap();
    SALIENT.preview(&view, &order).warnings
}

#[test]
fn a_viewer_can_ask_about_the_line_and_any_hand_that_it_knows() {
    let mut game = position("9 ||| J 2 2", "7^ | 4 || K");
    assert_eq!(tags(&game, Viewer::Spectator), "▼A1 ▲A1 ▲B1");
    assert_eq!(tags(&game, Viewer::at(BRITISH)), "▼A1 ▽2 ▽J ▲A1 ▲B1");
    game.order(BRITISH, "flight", "");
    assert_eq!(tags(&game, Viewer::at(BRITISH)), "▼A1 ▽2 ▲A1 ▲B1 △K");
    assert_eq!(
        lines(&game, "▲A1"),
        [
            "Strength 7: it adds that to an assault, or to its trench's defence.",
            "Size 9, with 2 for lying face up: a shell that rolls no more than that destroys it.",
            "The hate destroys it 38% of the time, and a mortar or barrage 83%.",
            "Its trench in A (The Wood) has wire 2, which adds to the defence."
        ]
    );
}

#[test]
fn a_face_down_card_is_told_only_by_what_is_public() {
    let games = ["2 ||| 9 A", "X ||| 8 K"].map(|german| {
        let mut game = position("5", german);
        game.order(BRITISH, "hate A1", "1 1 2");
        game
    });
    assert_eq!(
        lines(&games[0], "▲A1")[0],
        "Face down. It is one of the cards not yet seen: 2×4, 3×4, X×4."
    );
    for viewer in [Viewer::at(BRITISH), Viewer::Spectator] {
        let [one, two] = games.each_ref().map(|game| {
            let view = game.view(viewer);
            let pieces = SALIENT.pieces(&view).into_iter();
            let answers = pieces.map(|it| (SALIENT.details(&view, &it.tag), it));
            answers.collect::<Vec<_>>()
        });
        assert_eq!(one, two);
    }
    let [one, two] = games.each_ref().map(|game| warnings(game, "assault A"));
    assert_eq!(one, two);
}

#[test]
fn an_attack_that_cannot_succeed_is_neither_first_nor_one_tap() {
    let mut game = position("2 | 9", "10^ | 2^");
    let first = menu(&game, "");
    assert_eq!(
        labels(&first),
        [
            "Fire the hate (a free shell)",
            "Assault B (The Ridge): up to 100%",
            "Standing orders",
            "Assault A (The Wood): cannot win",
            "End turn"
        ]
    );
    assert!(matches!(first.choices[3].action, Action::Draft(_)));
    assert_eq!(
        warnings(&game, "assault A"),
        ["This assault cannot win. You lose Battalion 2, and the enemy trench is turned face up."]
    );
    assert_eq!(warnings(&game, "assault B"), [""; 0]);

    // Three dice never roll under 3.
    game = position("", "2 9^");
    let marked = &mut game.state.front.corps[Side(1)].posts[Sector(0).spot(0)];
    marked.as_mut().unwrap().mark = Some(3);
    let hates = menu(&game, "/'Hate'");
    assert_eq!(
        labels(&hates),
        ["Hate on A2 (the 9)", "Hate on A1 (Size <3)"]
    );
    assert_eq!(warnings(&game, "hate A1").len(), 1);
}

#[test]
fn a_card_says_why_it_cannot_attack() {
    let mut game = position("9 Q ||| 5", "");
    game.order(BRITISH, "deploy 5 A3", "");
    let view = game.view_of(BRITISH);
    assert_eq!(
        ["▼A1", "▼A2", "▼A3"].map(|tag| SALIENT.hindrances(&view, tag).concat()),
        [
            "",
            "No shell: their trench is empty",
            "No assault: it was deployed in this turn"
        ]
    );
    assert!(menu(&game, "").prompt.contains("A3 cannot attack until"));
}
