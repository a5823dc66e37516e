//! Counters' names and tags, placed where they hide the least.

use sandtable_core::scene::{Ground, Lines, Look};

use crate::{
    canvas::{
        Canvas,
        kurbo::{Line, Point, Rect, Size, Vec2},
    },
    caption::{Caption, SANS},
    counter::Piece,
    inset::Inset,
    style::{self, CREAM},
};

struct Label<'a> {
    piece: &'a Piece<'a>,
    caption: Caption,
    plate: Rect,
}

impl Label<'_> {
    /// The line from its counter's rim, if it stands away from it.
    fn tether(&self) -> Option<Line> {
        let Piece { centre, radius, .. } = *self.piece;
        let plate = self.plate;
        let nearest = Point::new(
            centre.x.clamp(plate.x0, plate.x1),
            centre.y.clamp(plate.y0, plate.y1),
        );
        let distance = centre.distance(nearest);
        (distance > radius * 1.5)
            .then(|| Line::new(centre.lerp(nearest, radius * 0.8 / distance), nearest))
    }
}

/// The middles of the empty cells that a label would seem to fill: every gate, and any large cell.
pub fn open_cells(inset: &Inset, pieces: &[Piece]) -> Vec<Rect> {
    let (map, cell) = (&inset.map, inset.cell());
    let is_large = map.ruling == Lines::Cells && cell > 70.0;
    let shown = inset.window[0].rectangle(inset.window[1]);
    shown
        .filter(|&at| is_large || matches!(map.ground[at], Ground::Gate | Ground::OpenGate))
        .map(|at| inset.point(at))
        .filter(|&middle| {
            pieces
                .iter()
                .all(|piece| piece.centre.distance(middle) > cell / 2.0)
        })
        .map(|middle| {
            Rect::from_center_size(
                middle,
                Size::new(cell, cell) * if is_large { 0.4 } else { 0.8 },
            )
        })
        .collect()
}

/// Gives every counter its tag, and then its name instead wherever that covers nothing.
pub fn draw(
    canvas: &mut Canvas,
    pieces: &[Piece],
    obstacles: &[Rect],
    arrowheads: &[Rect],
    bounds: Rect,
) {
    let site = Site {
        pieces,
        obstacles,
        arrowheads,
        bounds,
    };
    let mut labels: Vec<Label> = Vec::new();
    for piece in pieces.iter().filter(|piece| !piece.is(Look::Unlabelled)) {
        let counter = piece.counter;
        let tag = if counter.tag.is_empty() {
            &counter.name
        } else {
            &counter.tag
        };
        if !tag.is_empty() {
            let size = type_size(piece);
            let caption = Caption::fitted(&SANS, &dated(piece, tag), size, size * 4.0);
            labels.push(site.best(piece, caption, &labels).0);
        }
    }

    // A second round lets early tags make way for those that came after them.
    for naming in [false, true] {
        for _ in 0..labels.len() {
            let label = labels.remove(0);
            let better = if naming {
                site.named(label.piece, &labels)
            } else {
                Some(site.best(label.piece, label.caption.clone(), &labels).0)
            };
            labels.push(better.unwrap_or(label));
        }
    }

    for label in &labels {
        if let Some(line) = label.tether() {
            canvas.stroke(&line, CREAM, 6.0);
            canvas.stroke(&line, style::writing(label.piece.counter.ink), 2.5);
        }
    }
    for Label {
        piece,
        caption,
        plate,
    } in labels
    {
        let colour = style::writing(piece.counter.ink);
        canvas.fill(&plate.to_rounded_rect(7.0), colour);
        canvas.fill(&plate.inset(-2.0).to_rounded_rect(5.0), CREAM);
        caption.centred(
            canvas,
            plate.center() - Vec2::new(0.0, caption.size * 0.03),
            colour,
        );
    }
}

fn type_size(piece: &Piece) -> f64 {
    (piece.radius * 0.98)
        .clamp(20.0, 26.0)
        .max(piece.radius * 0.55)
        .min(34.0)
        .round()
}

/// A label with the turn in which its counter was last seen.
fn dated(piece: &Piece, text: &str) -> String {
    match piece.last_seen() {
        Some(turn) => format!("{text} · turn {turn}"),
        None => text.to_owned(),
    }
}

/// What labels must keep clear of.
struct Site<'a> {
    pieces: &'a [Piece<'a>],
    obstacles: &'a [Rect],
    /// A label covers these only if it must.
    arrowheads: &'a [Rect],
    bounds: Rect,
}

impl<'a> Site<'a> {
    fn named(&self, piece: &'a Piece<'a>, others: &[Label]) -> Option<Label<'a>> {
        let name = &piece.counter.name;
        if name.is_empty() || !SANS.covers(name) {
            return None;
        }
        let size = type_size(piece);
        let room = (piece.radius * 2.9).max(size * 6.5);
        let caption = Caption::new(&SANS, &dated(piece, name), size);

        // A large counter keeps its name underneath, in smaller type if need be, before trying its sides.
        let shrinkable = [1.0, 0.88, 0.76].map(|share| (share, piece.radius < 32.0));
        let tries = shrinkable.into_iter().chain([(0.88, true)]);
        tries
            .map(|(share, anywhere)| {
                let mut caption = caption.clone();
                caption.size *= share;
                (caption, anywhere)
            })
            .filter(|(caption, _)| caption.width() <= room * 1.2 && caption.size >= size.min(19.5))
            .find_map(|(caption, anywhere)| {
                let (label, hidden) = self.best(piece, caption, others);
                let centred = (label.plate.center().x - piece.centre.x).abs() < 1.0;
                (hidden < 60.0 && (anywhere || centred) && label.tether().is_none())
                    .then_some(label)
            })
    }

    /// The label at its best place around a counter, and the area that it hides there.
    fn best(&self, piece: &'a Piece<'a>, caption: Caption, others: &[Label]) -> (Label<'a>, f64) {
        let size = Size::new(caption.width() + caption.size * 0.42, caption.size * 1.16);
        let across = piece.radius * 0.92 + size.width / 2.0;
        let down = piece.radius * 0.74 + size.height / 2.0;
        let slide = (size.width / 2.0 - piece.radius).max(0.0);
        let crown = if piece.is(Look::Leader) {
            piece.radius * 0.55
        } else {
            piece.radius * 0.1
        };
        let (usual, other) = match piece.name_side() > 0.0 {
            true => (down, -down - crown),
            false => (-down - crown, down + piece.radius * 0.8),
        };
        let mut places = vec![(0.0, usual)];
        if piece.radius < 42.0 {
            places.extend([(across, 0.0), (-across, 0.0), (0.0, other)]);
        }
        places.extend([(slide, usual), (-slide, usual)]);
        if piece.counter.facing.is_some() {
            places.extend([(0.0, other), (0.0, down + piece.radius * 0.7)]);
        }
        if size.width < piece.radius * 2.6 {
            places.extend([
                (0.0, piece.radius - size.height * 0.3),
                (0.0, -down - crown),
            ]);
        }

        // In a crowd a label stands off, on a line to its counter.
        let near_places = places.len();
        for gap in [2.0, 4.0].map(|radii| radii * piece.radius.min(30.0)) {
            let (across, down) = (across + gap, down + gap);
            places.extend([(0.0, down), (0.0, -down), (across, 0.0), (-across, 0.0)]);
        }

        let reach = size.width + size.height + 120.0;
        let near = piece.bounds().inset(reach);
        let bodies = self
            .pieces
            .iter()
            .filter(|other| !std::ptr::eq(*other, piece));
        let blockers: Vec<Rect> = bodies
            .map(|other| other.bounds().inset(-other.radius * 0.14))
            .chain(others.iter().map(|other| other.plate.inset(1.0)))
            .chain(self.obstacles.iter().copied())
            .filter(|blocker| blocker.overlaps(near))
            .collect();

        let face = piece.bounds().inset(-piece.radius * 0.35);
        let judge = |(rank, offset): (usize, (f64, f64))| {
            let plate = Rect::from_center_size(piece.centre + Vec2::from(offset), size).round();
            let covered: f64 = blockers
                .iter()
                .map(|rect| rect.intersect(plate).area())
                .sum();
            let hidden = covered + plate.area() - plate.intersect(self.bounds).area();
            let obscured: f64 = self
                .arrowheads
                .iter()
                .chain([&face])
                .map(|rect| rect.intersect(plate).area())
                .sum();
            let distant = if rank < near_places {
                0.0
            } else {
                plate.area() * 0.6
            };
            let cost = hidden * 3.0 + obscured + distant + rank as f64 * piece.radius;
            (plate, hidden, cost)
        };
        let judged = places.into_iter().enumerate().map(judge);
        let (plate, hidden, _) = judged
            .min_by(|a, b| a.2.total_cmp(&b.2))
            .unwrap_or_default();
        (
            Label {
                piece,
                caption,
                plate,
            },
            hidden,
        )
    }
}
