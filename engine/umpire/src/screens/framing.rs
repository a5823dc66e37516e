//! Which part of the board a picture shows.

use sandtable_core::{
    Scene, Side,
    scene::{At, Board, Ink, Mark},
};

use crate::Zoom;

/// About how many counters fit across a close-up. A board no wider is always shown whole.
const CLOSE_UP: f32 = 12.0;
/// Counters that are so many widths apart fit one close-up on any board.
const GROUP: f32 = 7.0;

/// What a picture is about. An empty one is the whole board.
#[derive(Default)]
pub(super) struct Frame {
    pub subject: Option<At>,
    pub focus: Vec<At>,
    /// Nothing has been chosen yet, so lesser boards are worth more than a crop.
    pub is_general: bool,
}

pub(super) fn seen_by(scene: &mut Scene, side: Option<Side>) {
    scene
        .boards
        .iter_mut()
        .for_each(|board| board.viewer = side);
}

/// Makes a picture a close-up of one place.
pub(super) fn close_up(scene: &mut Scene, subject: At, focus: Vec<At>) {
    scene.boards.truncate(1);
    if let Some(board) = scene.boards.first_mut() {
        (board.subject, board.focus) = (Some(subject), focus);
    }
}

/// Groups of counters that each fit a close-up, those that bear on the action first. Every counter
/// is in one.
fn groups(board: &Board, first: &[At], reach: f32) -> Vec<Vec<At>> {
    let mut places: Vec<At> = board.counters.iter().map(|counter| counter.at).collect();
    places.sort_by_key(|at| first.iter().position(|it| it == at).unwrap_or(usize::MAX));
    let mut groups: Vec<Vec<At>> = Vec::new();
    for at in places {
        let is_near = |other: &At| (at.0 - other.0).abs().max((at.1 - other.1).abs()) <= reach;
        match groups.iter_mut().find(|group| group.iter().all(is_near)) {
            Some(group) => group.push(at),
            None => groups.push(vec![at]),
        }
    }
    groups
}

/// Where a move that is ordered, but not yet made, will end.
fn end_of_order(mark: &Mark) -> Option<At> {
    match mark {
        Mark::Move { path, ink } if *ink == Ink::Choice => path.last().copied(),
        _ => None,
    }
}

/// Frames a picture, and gives the labels of the other ways to see it.
pub(super) fn frame(scene: &mut Scene, action: Frame, zoom: Zoom) -> Vec<(String, Zoom)> {
    let Some(board) = scene.boards.first() else {
        return Vec::new();
    };
    let size = board.counters.iter().map(|it| it.size).fold(1.0, f32::max);
    let grid = board.map.grid();
    let is_small = f32::from(grid.width.max(grid.height)) <= CLOSE_UP * size;
    let groups = match is_small {
        true => Vec::new(),
        false => groups(board, &action.focus, GROUP * size),
    };
    let is_whole =
        action.focus.is_empty() || action.is_general && (is_small || scene.boards.len() > 1);

    let whole = ("Whole map".to_owned(), Zoom::Whole);
    let closer = match action.subject {
        Some(_) => Some(("Zoom".to_owned(), Zoom::Action)),
        None => (!groups.is_empty()).then(|| ("Zoom".to_owned(), Zoom::Group(0))),
    };
    match (zoom, action.subject) {
        (Zoom::Group(number), _) if !groups.is_empty() => {
            let (count, number) = (groups.len(), usize::from(number) % groups.len());
            let group = groups[number].clone();
            close_up(scene, group[0], group);
            let label = format!("Zoom elsewhere ({} of {count})", number + 1);
            let next = (label, Zoom::Group(((number + 1) % count) as u8));
            (count > 1)
                .then_some(next)
                .into_iter()
                .chain([whole])
                .collect()
        }
        (Zoom::Action, Some(subject)) => {
            close_up(scene, subject, action.focus);
            vec![whole]
        }
        (Zoom::Action, None) if !is_whole => {
            scene.boards.truncate(1);
            let board = &mut scene.boards[0];
            let ordered = board.marks.iter().filter_map(end_of_order);
            board.focus = action.focus.into_iter().chain(ordered).collect();
            closer.into_iter().chain([whole]).collect()
        }
        _ => closer.into_iter().collect(),
    }
}
