//! Playing cards and dice, drawn 100 units wide about the origin.

use sandtable_core::{
    Card, Icon,
    cards::Suit,
    scene::{Face, Ink},
};

use crate::{
    art,
    canvas::{
        Canvas, Colour,
        kurbo::{Affine, Circle, Line, Point, Rect, RoundedRect, Vec2},
        polygon,
    },
    caption::{Caption, SANS, SERIF},
    style::{self, CREAM, GOLD, PAPER, SEPIA, SHADOW, put},
};

/// A card's height over its width.
pub const ASPECT: f64 = 1.4;
const CARD: Rect = Rect::new(-50.0, -70.0, 50.0, 70.0);
const RED: Colour = Colour::rgb(0xc4202a);
const BLACK: Colour = Colour::rgb(0x1c1b20);

/// Draws a face `width` wide. One that does not count is smaller and dimmed.
pub fn draw(canvas: &mut Canvas, face: &Face, at: Point, width: f64, counts: bool) {
    let scale = width / 100.0 * if counts { 1.0 } else { 0.86 };
    let blank = match face {
        Face::Die(_) => RoundedRect::new(-48.0, -48.0, 48.0, 48.0, 19.0),
        _ => CARD.to_rounded_rect(8.0),
    };
    canvas.transformed(put(at, scale), |canvas| {
        if *face != Face::Slot {
            canvas.fill(&(blank + Vec2::new(2.5, 4.0)), SHADOW);
            canvas.edged(&blank, CREAM.lighter(0.5), SEPIA.lighter(0.3), 1.2);
        }
        match face {
            Face::Card(card) => playing_card(canvas, *card),
            Face::Die(value) => die(canvas, *value),
            Face::Back(ink) => back(canvas, *ink),
            Face::Special {
                ink,
                rank,
                icon,
                name,
                note,
                concealed,
            } => {
                special(canvas, *ink, *icon, [rank, name, note], *concealed);
            }
            Face::Slot => {
                canvas.fill(&blank, SHADOW.alpha(0.14));
                canvas.dash(&blank, CREAM.alpha(0.75), 2.2, [9.0, 6.0]);
            }
        }
        if !counts {
            canvas.fill(&blank, Colour::rgb(0x55605a).alpha(0.5));
        }
    });
}

fn pip(canvas: &mut Canvas, suit: Suit, at: (f64, f64), size: f64, colour: Colour) {
    let turn = Affine::scale(if at.1 > 1.0 { -1.0 } else { 1.0 });
    canvas.transformed(put(at, 1.0) * turn, |canvas| {
        Caption::new(&SANS, &suit.symbol().to_string(), size).centred(canvas, Point::ZERO, colour);
    });
}

fn playing_card(canvas: &mut Canvas, card: Card) {
    let Some(suit) = card.suit() else {
        let purple = style::colour(Ink::Magic).darker(0.2);
        jester(canvas, purple);
        Caption::new(&SERIF, "JOKER", 25.0).centred(canvas, (0.0, 47.0), purple);
        return;
    };

    // The indices are outsize, as on cards for poor light, so that a phone shows them.
    let colour = if card.is_red() { RED } else { BLACK };
    for turn in [1.0, -1.0] {
        canvas.transformed(Affine::scale(turn), |canvas| {
            let size = if card.value() == 10 { 30.0 } else { 35.0 };
            Caption::new(&SANS, card.rank(), size).centred(
                canvas,
                (if card.value() == 10 { -31.0 } else { -35.0 }, -52.0),
                colour,
            );
            pip(canvas, suit, (-38.0, -26.0), 17.0, colour);
        });
    }

    let court = [Icon::VisoredHelm, Icon::WomanElfFace, Icon::Crown];
    match card.value() {
        1 => pip(canvas, suit, (0.0, 0.0), 66.0, colour),
        value @ 11.. => {
            let panel = Rect::new(-26.0, -34.0, 26.0, 34.0).to_rounded_rect(3.0);
            canvas.edged(&panel, GOLD.lighter(0.55), colour, 1.2);
            art::icon(
                canvas,
                court[usize::from(value - 11)],
                (0.0, -11.0),
                40.0,
                colour,
            );
            canvas.transformed(Affine::translate((0.0, 21.0)), |canvas| {
                pip(canvas, suit, (0.0, 0.0), 24.0, colour);
            });
        }
        value => {
            let (pairs, singles): (&[f64], &[f64]) = match value {
                2 => (&[], &[-26.0, 26.0]),
                3 => (&[], &[-30.0, 0.0, 30.0]),
                4 => (&[-21.0, 21.0], &[]),
                5 => (&[-26.0, 26.0], &[0.0]),
                6 => (&[-28.0, 0.0, 28.0], &[]),
                7 => (&[-29.0, 0.0, 29.0], &[-14.5]),
                8 => (&[-29.0, 0.0, 29.0], &[-14.5, 14.5]),
                9 => (&[-31.0, -11.0, 11.0, 31.0], &[0.0]),
                _ => (&[-31.0, -11.0, 11.0, 31.0], &[-21.0, 21.0]),
            };
            let size = [38.0, 30.0, 22.0][usize::from(value > 3) + usize::from(value > 6)];
            let pairs = pairs.iter().flat_map(|&y| [(-15.0, y), (15.0, y)]);
            for at in pairs.chain(singles.iter().map(|&y| (0.0, y))) {
                pip(canvas, suit, at, size, colour);
            }
        }
    }
}

/// A three-pointed cap with bells.
fn jester(canvas: &mut Canvas, colour: Colour) {
    for (tip, fill) in [
        ((-36.0, -26.0), RED),
        ((36.0, -26.0), RED),
        ((0.0, -48.0), colour),
    ] {
        let middle = tip.0 * 0.3;
        canvas.edged(
            &polygon([(middle - 16.0, 14.0), tip, (middle + 16.0, 14.0)]),
            fill,
            SEPIA,
            1.2,
        );
        canvas.edged(&Circle::new(tip, 6.0), GOLD, SEPIA, 1.2);
    }
    canvas.edged(
        &RoundedRect::new(-29.0, 11.0, 29.0, 23.0, 4.0),
        GOLD,
        SEPIA,
        1.2,
    );
}

fn die(canvas: &mut Canvas, value: u8) {
    canvas.fill(
        &RoundedRect::new(-46.5, -46.5, 46.5, 46.5, 18.0),
        PAPER.darker(0.06),
    );
    canvas.fill(&RoundedRect::new(-45.0, -45.0, 41.0, 40.0, 20.0), CREAM);
    if !(1..=6).contains(&value) {
        Caption::fitted(&SANS, &value.to_string(), 64.0, 76.0).centred(canvas, (-1.0, -1.0), BLACK);
        return;
    }

    let pairs = [(2, (23.0, -23.0)), (4, (23.0, 23.0)), (6, (23.0, 0.0))];
    let pairs = pairs.into_iter().filter(|pair| value >= pair.0);
    let spots = pairs.flat_map(|(_, (x, y))| [(x, y), (-x, -y)]);
    for (x, y) in spots.chain((value % 2 == 1).then_some((0.0, 0.0))) {
        let (radius, colour) = if value == 1 {
            (13.0, RED)
        } else {
            (9.5, BLACK)
        };
        canvas.fill(&Circle::new((x - 1.5, y - 2.0), radius), colour);
    }
}

fn back(canvas: &mut Canvas, ink: Ink) {
    let (colour, panel) = (style::colour(ink), CARD.inset(-6.0));
    canvas.fill(&panel.to_rounded_rect(4.0), colour);
    canvas.clipped(&panel.inset(-4.0), |canvas| {
        for (step, lean) in (-7..=7).flat_map(|step| [(step, -70.0), (step, 70.0)]) {
            let x = f64::from(step) * 16.0;
            canvas.stroke(
                &Line::new((x - lean, -70.0), (x + lean, 70.0)),
                colour.lighter(0.3),
                1.4,
            );
        }
    });
    canvas.stroke(&panel.inset(-4.0), colour.lighter(0.6), 1.2);
    canvas.edged(
        &(Affine::scale(22.0) * style::outline(ink)),
        colour.darker(0.25),
        CREAM,
        2.5,
    );
    canvas.fill(&style::star(4, 15.0, 5.0), CREAM);
}

fn special(canvas: &mut Canvas, ink: Ink, icon: Icon, words: [&str; 3], concealed: bool) {
    let [rank, name, note] = words;
    let (colour, writing) = (style::colour(ink), style::writing(ink));
    let panel = RoundedRect::from_rect(Rect::new(-46.0, -66.0, 46.0, 8.0), (5.0, 5.0, 0.0, 0.0));
    let [fill, figure] = if concealed {
        [colour.lighter(0.75), writing]
    } else {
        [colour, style::upon(ink)]
    };
    canvas.fill(&panel, fill);
    if concealed {
        canvas.dash(
            &CARD.inset(-2.0).to_rounded_rect(7.0),
            colour,
            4.0,
            [10.0, 6.0],
        );
        art::icon(canvas, Icon::SightDisabled, (-32.0, -6.0), 20.0, writing);
    }

    let shift = if rank.is_empty() && !concealed {
        0.0
    } else {
        12.0
    };
    art::icon(canvas, icon, (shift, -27.0), 64.0 - shift * 0.5, figure);
    Caption::fitted(&SANS, rank, 32.0, 27.0).centred(canvas, (-31.0, -49.0), figure);

    let middle = if note.is_empty() { 38.0 } else { 26.0 };
    let mut lines = Caption::wrapped(&SANS, name, 21.0, 88.0, 2);
    if lines.len() > 1 {
        lines = Caption::wrapped(&SANS, name, 17.0, 88.0, 2);
    }
    for (i, line) in lines.iter().enumerate() {
        let y = middle + (i as f64 - (lines.len() - 1) as f64 / 2.0) * 16.5;
        line.centred(canvas, (0.0, y), SEPIA);
    }
    Caption::fitted(&SANS, note, 24.0, 88.0).centred(canvas, (0.0, 54.0), writing);
}
