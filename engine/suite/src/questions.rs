//! What every ruleset promises of its pieces' tags, its answers about them and its buttons' labels.

use sandtable_core::{
    Action, Choice, Menu, Questions, Rng,
    menu::{self, Badge, LABEL_LIMIT, PROMPT_LIMIT},
    prose::{self, width},
    scene::Look,
};

const CARD_LIMIT: usize = 1500;
const HINDRANCE_LIMIT: usize = 160;
/// How many of a page's choices have their odds worked out, to keep the suite quick.
const SAMPLE: f32 = 4.0;

/// Tags are unique and are those on the board, and one piece's card can be shown.
pub(crate) fn pieces_are_known<R: Questions>(rules: &R, view: &R::View, rng: &mut Rng) {
    let pieces = rules.pieces(view);
    for (index, piece) in pieces.iter().enumerate() {
        let is_unique = pieces[..index].iter().all(|other| other.tag != piece.tag);
        assert!(is_unique, "two pieces are tagged {}", piece.tag);
        assert!(piece.is_own || !piece.can_act, "{piece:?} is not ours");
    }
    let scene = rules.scene(view);
    for counter in scene.boards.iter().take(1).flat_map(|it| &it.counters) {
        let tag = counter.group.as_ref().unwrap_or(&counter.tag);
        let is_bare = counter.group.is_none() && counter.states.contains(&Look::Unlabelled);
        assert!(
            is_bare || tag.is_empty() || pieces.iter().any(|piece| piece.tag == *tag),
            "the counter {tag}, {}, cannot be inspected",
            counter.name
        );
    }

    assert_eq!(rules.details(view, "no such tag"), None);
    if let Some(piece) = rng.pick(&pieces).cloned().filter(|_| rng.fraction() < 0.2) {
        let details = rules.details(view, &piece.tag);
        let card = prose::join(details.into_iter().flat_map(|it| it.lines), "\n");
        assert!(
            (1..=CARD_LIMIT).contains(&width(&card)),
            "the card of {piece:?} does not fit: {card}"
        );
    }
}

/// A preview names known pieces, and one that is left out of an order has no part in the rest.
pub(crate) fn preview_holds<R: Questions>(rules: &R, view: &R::View, order: &R::Order) {
    let (pieces, preview) = (rules.pieces(view), rules.preview(view, order));
    let find = |tag: &String| pieces.iter().find(|piece| piece.tag == *tag);
    for part in &preview.parts {
        let is_own = find(&part.piece).is_some_and(|piece| piece.is_own);
        let has_target = part.target.iter().all(|tag| find(tag).is_some());
        assert!(is_own && has_target, "{order:?} has the part {part:?}");
    }
    if let Some(part) = preview.parts.last()
        && let Some(rest) = rules.without(view, order, &part.piece)
        && rules.check(view, &rest).is_ok()
    {
        let parts = rules.preview(view, &rest).parts;
        assert!(
            parts.iter().all(|other| other.piece != part.piece),
            "{rest:?} still commands {}",
            part.piece
        );
    }
}

/// Everything fits, and a button that names a piece has its tag. The labels of a shipped scenario
/// must fit without being cut.
pub(crate) fn menu_fits<R: Questions>(
    rules: &R,
    view: &R::View,
    menu: &Menu<R::Order>,
    is_shipped: bool,
    rng: &mut Rng,
) {
    assert!(
        (1..=PROMPT_LIMIT).contains(&width(&menu.prompt)) && width(&menu.lesson) <= PROMPT_LIMIT,
        "a prompt has 1 to {PROMPT_LIMIT} characters: {}",
        menu.prompt
    );
    let pieces = rules.pieces(view);
    let is_known = |tag: &String| pieces.iter().any(|piece| piece.tag == *tag);
    if let Some(tag) = &menu.piece {
        assert!(is_known(tag), "a menu is about the unknown piece {tag}");
        for line in rules.hindrances(view, tag) {
            assert!(!is_shipped || width(&line) <= HINDRANCE_LIMIT, "{line}");
        }
        let cells = menu.choices.iter().filter_map(|choice| choice.destination);
        let cells: Vec<_> = cells.take(2).collect();
        for threat in rules.threats(view, tag, &cells) {
            assert!(is_known(&threat.by.tag) && !threat.by.is_own, "{threat:?}");
            assert!(threat.cells.iter().all(|cell| cells.contains(cell)));
        }
    }

    let badge = |choice: &Choice<R::Order>| Badge {
        letter: choice.is_lettered().then_some('A'),
        is_threatened: choice.destination.is_some(),
        closes: menu.closing.is_some() && matches!(choice.action, Action::Order(_)),
        odds: match &choice.action {
            Action::Order(order) if rng.fraction() * menu.choices.len() as f32 <= SAMPLE => {
                rules.odds(view, order)
            }
            _ => None,
        },
    };
    let badges: Vec<Badge> = menu.choices.iter().map(badge).collect();
    let labels = menu::labels(menu.choices.iter().zip(&badges));
    for (choice, label) in menu.choices.iter().zip(labels) {
        assert!((1..=LABEL_LIMIT).contains(&width(&label)), "\"{label}\"");
        assert!(choice.piece.iter().all(is_known), "\"{label}\"");
        assert!(
            choice.destination.is_none() || menu.piece.is_some(),
            "\"{label}\" moves a piece that its menu is not about"
        );
        if !is_shipped {
            continue;
        }
        let mut wordings = choice.shorter.iter().chain([&choice.label]);
        assert!(
            wordings.any(|words| label.contains(words)),
            "\"{}\" is cut to \"{label}\"",
            choice.label
        );
        assert!(
            choice.piece.iter().all(|tag| label.contains(tag)),
            "\"{label}\" has lost its tag"
        );
        let mut there = pieces.iter().filter(|piece| piece.at == choice.spot);
        let words = format!(" {} ", label.replace(',', ""));
        assert!(
            !choice.is_lettered() || !there.any(|it| words.contains(&format!(" {} ", it.name))),
            "\"{label}\" gives a piece a letter, and letters are for places"
        );
    }
}
