//! Old arrows give way to new: marks come oldest first, and the older ones fade or go.

use sandtable_core::scene::{At, Board, Ink, Mark};

use crate::marks::card_at;

/// So many of the latest moves, and of the latest shots, are drawn at full strength.
const FRESH: usize = 3;
/// The most shots, and the most clashes, that are drawn at all.
const MOST_BLOWS: usize = 6;
const FAINTEST: f64 = 0.4;

/// The marks that are still worth drawing, in their order, each with its strength from 0 to 1.
pub fn current(board: &Board) -> Vec<(&Mark, f64)> {
    // While a place is being chosen or a piece inspected, all that is past is in the background.
    let is_choice = |mark: &Mark| matches!(mark, Mark::Letter { .. } | Mark::Reach { .. });
    let is_choosing = board.subject.is_some() && board.marks.iter().any(is_choice);

    let (mut kept, mut news) = (Vec::new(), Vec::<&Mark>::new());
    for mark in board.marks.iter().rev() {
        let most = match mark {
            // These inks are for what is planned or threatened, which is not history.
            Mark::Move { ink, .. } | Mark::Shot { ink, .. }
                if matches!(ink, Ink::Choice | Ink::Harm) =>
            {
                kept.push((mark, 1.0));
                continue;
            }
            Mark::Shot { .. } | Mark::Clash { .. } => MOST_BLOWS,
            Mark::Move { .. } | Mark::Loss { .. } | Mark::Ring { .. } => usize::MAX,
            _ => {
                kept.push((mark, 1.0));
                continue;
            }
        };
        let is_buried = matches!(*mark, Mark::Loss { at, .. } if card_at(board, at).is_some());
        if is_buried || news.iter().any(|newer| supersedes(newer, mark, board)) {
            news.push(mark);
            continue;
        }
        let kind = std::mem::discriminant(mark);
        let alike = |(newer, _): &&(&Mark, f64)| std::mem::discriminant(*newer) == kind;
        let age = kept.iter().filter(alike).count();
        let strength = match mark {
            Mark::Loss { .. } | Mark::Ring { .. } => 1.0,
            _ if is_choosing => FAINTEST,
            _ if age < FRESH => 1.0,
            _ => (0.7 - (age - FRESH) as f64 * 0.06).max(FAINTEST),
        };
        news.push(mark);
        // An old clash says nothing once those who fought have parted.
        let is_held = |at: &At| board.counters.iter().any(|counter| counter.at == *at);
        let is_over = matches!(mark, Mark::Clash { from, to } if !is_held(from) || !is_held(to));
        kept.extend((age < if is_over { 2 } else { most }).then_some((mark, strength)));
    }
    kept.reverse();
    kept
}

fn supersedes(newer: &Mark, older: &Mark, board: &Board) -> bool {
    match (newer, older) {
        // The same piece has moved on.
        (Mark::Move { path: on, ink }, Mark::Move { path, ink: own }) => {
            let is_left = |end| board.counters.iter().all(|counter| counter.at != end);
            let goes_on = on.first() == path.last() && on.first().copied().is_some_and(is_left);
            ink == own && (goes_on || on == path)
        }
        (Mark::Shot { from, to, .. }, Mark::Shot { from: a, to: b, .. }) => (from, to) == (a, b),
        (Mark::Clash { from, to }, Mark::Clash { from: a, to: b }) => {
            (from, to) == (a, b) || (from, to) == (b, a)
        }
        _ => newer == older,
    }
}
