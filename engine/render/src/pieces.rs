//! Where each counter stands and how large it is, so that none covers another.

use sandtable_core::scene::{At, Board, Counter, Lines, Look, Mark};

use crate::{
    canvas::kurbo::{Point, Rect, Vec2},
    cells::{self, bounded},
    inset::Inset,
    style::{CLOSE_UP, heading},
};

/// From this radius a counter has room for both its icon and its tag.
pub const ROOMY: f64 = 33.0;
/// On a huge map a counter grows to this radius, if its neighbours let it.
const VISIBLE: f64 = 20.0;
/// The most sides whose counters stand side by side at one place.
const MOST_PILES: usize = 4;

/// A counter, or the top one of a pile, and where it is drawn on the page.
pub struct Piece<'a> {
    pub counter: &'a Counter,
    /// The rest of its pile.
    pub beneath: Vec<&'a Counter>,
    /// What it is called: nothing for the rank and file, and a group's tag for one of the group.
    pub tag: &'a str,
    pub centre: Point,
    pub radius: f64,
    /// Half the side of the square that is its own, which is no less than its radius.
    pub room: f64,
    /// The radius of a round base that takes up several cells.
    pub base: Option<f64>,
    /// Whether it is the subject of the picture, or selected.
    pub chosen: bool,
}

impl Piece<'_> {
    pub fn is(&self, look: Look) -> bool {
        self.counter.states.contains(&look)
    }

    /// Whether it is in a group for which another shows the tag and the states that they share.
    pub fn follows(&self) -> bool {
        self.counter.group.is_some() && self.tag.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        square(self.centre, self.radius)
    }

    pub fn facing(&self) -> Option<f64> {
        let degrees = self.counter.facing?;
        Some(bounded(degrees, -720.0, 720.0))
    }

    pub fn faces_down(&self) -> bool {
        self.facing().is_some_and(|facing| heading(facing).y > 0.5)
    }

    /// The place of the pointer that shows its facing.
    pub fn pointer(&self) -> Option<Rect> {
        let middle = self.centre + heading(self.facing()?) * self.radius * 1.25;
        Some(square(middle, self.radius * 0.22))
    }
}

pub fn square(centre: Point, half: f64) -> Rect {
    Rect::from_center_size(centre, (half * 2.0, half * 2.0))
}

/// The turn in which a counter was seen, if it is only a memory.
pub fn last_seen(counter: &Counter) -> Option<u16> {
    counter.states.iter().find_map(|look| match look {
        Look::LastSeen(turn) => Some(*turn),
        _ => None,
    })
}

/// What a counter is called on the board. For one of a group, that is the group's tag.
pub fn tag(counter: &Counter) -> &str {
    match &counter.group {
        Some(group) => group,
        None if counter.states.contains(&Look::Unlabelled) => "",
        None if counter.tag.is_empty() => &counter.name,
        None => &counter.tag,
    }
}

pub fn in_one_group(one: &Counter, other: &Counter) -> bool {
    one.group.is_some() && one.group == other.group && one.ink == other.ink
}

/// The width in cells of the smallest counter that a close-up must make readable.
pub fn narrowest(board: &Board) -> f64 {
    // At this scale no counter is enlarged, and none is fanned out.
    const CELL: f64 = 1000.0;
    let grid = board.map.grid();
    let place = |at| (cells::centre(grid, at).to_vec2() * CELL).to_point();
    let pieces = spread(board, place, CELL, f64::INFINITY);
    let shares = |piece: &Piece| {
        let here = |other: &&Piece| other.counter.at == piece.counter.at;
        pieces.iter().filter(here).count() > 1
    };
    let counts = |piece: &&Piece| {
        let is_subject = board.subject == Some(piece.counter.at);
        !piece.is(Look::Unlabelled) && (is_subject || !shares(piece))
    };
    let widths = pieces.iter().filter(counts).map(|piece| piece.radius * 2.0);
    let cards = board.marks.iter().filter_map(|mark| match mark {
        Mark::Card { size, .. } => Some(bounded(*size, 0.0, 10.0)),
        _ => None,
    });
    let least = widths.map(|width| width / CELL).chain(cards);
    least.reduce(f64::min).unwrap_or(1.0).clamp(0.3, 4.0)
}

/// The counters that show in an inset.
pub fn arrange<'a>(board: &'a Board, inset: &Inset) -> Vec<Piece<'a>> {
    let fanned = board.subject.map_or(ROOMY, |_| CLOSE_UP / 2.0);
    let mut pieces = spread(board, |at| inset.point(at), inset.cell(), fanned);
    pieces.retain(|piece| inset.shows(piece.counter.at));

    // A group's tag goes on one figure: its own if that shows, and otherwise the first that does.
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|&index| pieces[index].is(Look::Unlabelled));
    let mut speakers: Vec<&Counter> = Vec::new();
    for index in order {
        let counter = pieces[index].counter;
        if !speakers.iter().any(|other| in_one_group(counter, other)) {
            pieces[index].tag = tag(counter);
            speakers.extend(counter.group.is_some().then_some(counter));
        }
    }
    pieces
}

/// The counters at one place.
struct Stack<'a> {
    counters: Vec<&'a Counter>,
    centre: Point,
    /// Half the side of the square that it would take if it stood alone.
    wanted: f64,
}

/// Sizes every counter. Those at one place lie side by side if each then has the `fanned` radius,
/// and otherwise in a pile for each side.
fn spread<'a>(
    board: &'a Board,
    place: impl Fn(At) -> Point,
    cell: f64,
    fanned: f64,
) -> Vec<Piece<'a>> {
    let faces = board.counters.iter().any(|one| one.facing.is_some());
    let natural = |counter: &Counter| {
        let size = bounded(counter.size, 0.05, 12.0);
        let radius = match board.map.ruling {
            Lines::Lattice if size >= 2.0 => size * 0.39,
            Lines::Lattice if size < 1.25 => size.min(1.0) * 0.5,
            Lines::Lattice => size * 0.5,
            _ if faces => size * 0.38,
            _ => size * 0.43,
        };
        (radius * cell).max(VISIBLE * size.min(1.0))
    };

    let mut stacks: Vec<Stack> = Vec::new();
    for counter in &board.counters {
        let (centre, wanted) = (place(counter.at), natural(counter));
        match stacks.iter_mut().find(|stack| stack.centre == centre) {
            Some(stack) => {
                stack.counters.push(counter);
                stack.wanted = stack.wanted.max(wanted * 1.5).max(cell / 2.0);
            }
            None => stacks.push(Stack {
                counters: vec![counter],
                centre,
                wanted,
            }),
        }
    }

    let is_selected = |counter: &&Counter| counter.states.contains(&Look::Selected);
    let mut pieces = Vec::new();
    for stack in &stacks {
        // Neighbours share the room between them, but one that needs less than half leaves the rest.
        let others = stacks.iter().filter(|other| other.centre != stack.centre);
        let limits = others.map(|other| {
            let apart = other.centre - stack.centre;
            let apart = apart.x.abs().max(apart.y.abs());
            (apart / 2.0, (apart / 2.0).max(apart - other.wanted))
        });
        let (half, most) = limits.fold((f64::MAX, f64::MAX), |least, limit| {
            (least.0.min(limit.0), least.1.min(limit.1))
        });
        let room = stack.wanted.min(most);

        let columns = |count: usize| (count as f64).sqrt().ceil();
        let piles = piles(stack, room / columns(stack.counters.len()) >= fanned);
        let (count, across) = (piles.len(), columns(piles.len()));
        for (number, mut pile) in piles.into_iter().enumerate() {
            let Some(counter) = pile.pop() else {
                continue;
            };
            let radius = natural(counter).min(room / across);
            let (row, rows) = (number / across as usize, count.div_ceil(across as usize));
            let in_row = (count - row * across as usize).min(across as usize);
            let offset = |index: usize, of: usize| (2 * index + 1) as f64 - of as f64;
            let offset = Vec2::new(offset(number % across as usize, in_row), offset(row, rows));

            let mut centre = stack.centre + offset * (room / across);
            let mut room = match count {
                1 => half.min(cell / 2.0).min(radius * 1.3).max(radius),
                _ => radius,
            };
            if counter.states.contains(&Look::Airborne) {
                (centre.y, room) = (centre.y - (room - radius), radius);
            }
            let is_based = counter.size >= 2.0 && board.map.ruling == Lines::Lattice;
            pieces.push(Piece {
                counter,
                beneath: pile,
                tag: "",
                centre,
                radius,
                room,
                base: is_based.then(|| bounded(counter.size, 2.0, 12.0) * cell / 2.0),
                chosen: is_selected(&counter)
                    || board.subject == Some(counter.at) && !stack.counters.iter().any(is_selected),
            });
        }
    }
    pieces
}

/// A stack's piles, each with its top counter last.
fn piles<'a>(stack: &Stack<'a>, fan: bool) -> Vec<Vec<&'a Counter>> {
    let mut piles: Vec<Vec<&Counter>> = Vec::new();
    for &counter in &stack.counters {
        let own = (piles.iter_mut()).find(|pile| !fan && pile[0].ink == counter.ink);
        match own {
            Some(pile) => pile.push(counter),
            None => piles.push(vec![counter]),
        }
    }
    if !fan && piles.len() > MOST_PILES {
        piles = vec![stack.counters.clone()];
    }
    for pile in &mut piles {
        pile.sort_by_key(|counter| {
            let is = |look| counter.states.contains(&look);
            let is_there = last_seen(counter).is_none();
            (is(Look::Selected), is_there, !is(Look::Unlabelled))
        });
    }
    piles
}
