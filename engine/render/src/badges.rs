//! The small discs on a counter's rim: its strength, its player, the depth of its pile, and second icons.

use std::f64::consts::TAU;

use sandtable_core::{
    Icon,
    scene::{Ink, Look},
};

use crate::{
    art,
    canvas::{
        Canvas,
        kurbo::{Arc, Circle, Rect, Vec2},
    },
    caption::{Caption, SANS},
    pieces::{Piece, ROOMY, square},
    site::{Site, overlap},
    style::{self, CREAM, GOLD, SEPIA, heading},
};

/// A counter of a lesser radius has no badges, or none but numbers.
const LEAST: f64 = 17.0;
const LEAST_FOR_ICONS: f64 = 21.0;

#[derive(Clone, Copy)]
enum Sign {
    Strength(u8, u8),
    /// How many more lie beneath.
    Pile(usize),
    Icon(Icon),
    /// Its player's initial, and whether that is the viewer.
    Player(char, bool),
}

pub struct Badge {
    /// Which of the board's pieces it is on.
    pub piece: usize,
    pub place: Rect,
    sign: Sign,
    ink: Ink,
}

fn signs(piece: &Piece) -> Vec<Sign> {
    let strength = piece.counter.strength.filter(|&both| both != (1, 1));
    let looks = [(Look::Fleeing, Icon::Run), (Look::Spent, Icon::CheckMark)];
    let looks = (looks.into_iter())
        .filter(|look| piece.is(look.0) && !piece.follows())
        .map(|look| look.1);
    let icons = piece.counter.badges.iter().copied().chain(looks);
    let icons = icons.filter(|_| piece.radius >= LEAST_FOR_ICONS);
    let player = piece.counter.states.iter().find_map(|look| match *look {
        Look::Commanded { by, is_viewer } => Some(Sign::Player(by, is_viewer)),
        _ => None,
    });
    (strength.map(|(left, full)| Sign::Strength(left, full)))
        .into_iter()
        .chain(player)
        .chain((!piece.beneath.is_empty()).then_some(Sign::Pile(piece.beneath.len())))
        .chain(icons.map(Sign::Icon))
        .collect()
}

/// Puts each badge on its counter's rim where that is free, or else within a roomy counter's own box.
pub fn place(pieces: &[Piece], site: &mut Site) -> Vec<Badge> {
    let mut badges = Vec::new();
    let large = |(_, piece): &(usize, &Piece)| piece.radius >= LEAST;
    for (index, piece) in pieces.iter().enumerate().filter(large) {
        let (own, size) = (piece.bounds(), (piece.radius * 0.36).clamp(12.0, 21.0));
        let leaves_pointer = |degrees: &f64| {
            let facing = piece.facing().map(heading);
            facing.is_none_or(|facing| facing.dot(heading(*degrees)) < 0.8)
        };
        let mut ways: Vec<f64> = [48.0, 312.0, 268.0, 92.0].into();
        ways.retain(leaves_pointer);

        let first = badges.len();
        for sign in signs(piece) {
            let size = match sign {
                Sign::Icon(_) => size,
                _ => (size * 1.2).max(15.0),
            };
            let spots = |degrees: f64| {
                let (out, most) = (heading(degrees) * piece.radius * 1.1, piece.radius - size);
                let tucked = Vec2::new(out.x.clamp(-most, most), out.y.clamp(-most, most));
                [out, out.lerp(tucked, 0.5), tucked].map(|to| square(piece.centre + to, size))
            };
            let fits = |&place: &Rect| {
                let is_tucked = own.inset(0.1).contains_rect(place);
                let crowds = |other: &Badge| overlap(other.place.inset(-size * 0.3), place);
                match is_tucked {
                    true => piece.radius >= ROOMY && !badges[first..].iter().any(crowds),
                    false => site.is_free_beside(place, own),
                }
            };
            let found = (0..ways.len())
                .filter(|_| size < piece.radius)
                .find_map(|way| Some((way, spots(ways[way]).into_iter().find(fits)?)));
            if let Some((way, place)) = found {
                ways.remove(way);
                badges.push(Badge {
                    piece: index,
                    place,
                    sign,
                    ink: piece.counter.ink,
                });
            }
        }
        badges[first..].iter().for_each(|one| site.take(one.place));
    }
    badges
}

impl Badge {
    pub fn draw(&self, canvas: &mut Canvas) {
        let (at, size) = (self.place.center(), self.place.width() / 2.0);
        let disc = Circle::new(at, size * 0.95);
        let number = |text: String| Caption::fitted(&SANS, &text, size * 1.6, size * 1.7);
        match self.sign {
            Sign::Strength(left, full) => {
                canvas.edged(&disc, CREAM, SEPIA, size * 0.1);
                if left < full {
                    let lost = (f64::from(left) / f64::from(full) - 1.0) * TAU;
                    let arc = Arc::new(at, Vec2::splat(size * 0.86), -TAU / 4.0, lost, 0.0);
                    canvas.stroke(&arc, style::colour(Ink::Harm), size * 0.2);
                }
                number(left.to_string()).centred(canvas, at, SEPIA);
            }
            Sign::Pile(more) => {
                canvas.edged(&self.place.to_rounded_rect(6.0), SEPIA, CREAM, 2.0);
                number(format!("+{more}")).centred(canvas, at, CREAM);
            }
            Sign::Player(initial, is_viewer) => {
                let [fill, letter] = if is_viewer {
                    [GOLD.lighter(0.3), SEPIA]
                } else {
                    [SEPIA, CREAM]
                };
                canvas.edged(&disc, fill, letter, size * 0.1);
                number(initial.to_string()).centred(canvas, at, letter);
            }
            Sign::Icon(icon) => {
                let [fill, figure] = match icon {
                    Icon::Run => [style::colour(Ink::Harm), CREAM],
                    Icon::CheckMark => [CREAM, style::writing(self.ink)],
                    _ => [GOLD.lighter(0.45), SEPIA],
                };
                canvas.edged(&disc, fill, SEPIA, size * 0.1);
                art::icon(canvas, icon, at, size * 1.45, figure);
            }
        }
    }
}
