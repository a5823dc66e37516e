//! One board with a place found for everything on it, the most important first, and its drawing.

use sandtable_core::scene::{Board, Ground, Mark};

use crate::{
    badges::{self, Badge},
    canvas::{Canvas, kurbo::Rect},
    counter, history,
    inset::Inset,
    labels::{self, Label},
    marks::{self, Layer, Marker},
    pieces::{self, Piece, square},
    places::{self, Letter, Name},
    reach,
    signposts::{self, Signpost},
    site::Site,
};

pub struct Plan<'a> {
    pub board: &'a Board,
    pub inset: Inset,
    pub pieces: Vec<Piece<'a>>,
    /// The tag and the name of each piece.
    pub tags: Vec<Option<Label>>,
    pub names: Vec<Option<Label>>,
    pub badges: Vec<Badge>,
    pub places: Vec<Name<'a>>,
    pub letters: Vec<Letter>,
    pub signposts: Vec<Signpost<'a>>,
    /// Each mark with its strength, and its place if it is a sign that can move out from under a counter.
    marks: Vec<(&'a Mark, f64, Option<Rect>)>,
}

impl<'a> Plan<'a> {
    pub fn new(board: &'a Board, inset: Inset) -> Plan<'a> {
        let mut site = Site::new(inset.frame().inset(10.0));
        let pieces = pieces::arrange(board, &inset);
        let mut tags: Vec<Option<Label>> = pieces.iter().map(labels::on_foot).collect();
        pieces.iter().for_each(|piece| site.take(piece.bounds()));
        tags.iter().flatten().for_each(|tag| site.take(tag.plate));

        let mut places = places::names(board, &inset, &mut site, false);
        let (mut letters, mut distant) = (Vec::new(), Vec::new());
        for (letter, shows) in places::letters(board, &inset) {
            if shows { &mut letters } else { &mut distant }.push(letter);
        }
        places::settle(&mut letters, &mut site);
        let signposts = match inset.is_cropped() {
            true => signposts::place(board, &inset, &distant, &mut site),
            false => Vec::new(),
        };

        // A counter's own tag is no obstacle to its badges, which keep to its upper half.
        tags.iter()
            .flatten()
            .for_each(|tag| site.release(tag.plate));
        tags.iter().zip(&pieces).for_each(|(tag, piece)| {
            if let Some(Label { plate, .. }) = tag {
                site.take(Rect {
                    y0: piece.bounds().y1 - 2.0,
                    ..*plate
                });
            }
        });
        let badges = badges::place(&pieces, &mut site);
        (pieces.iter().filter_map(Piece::pointer)).for_each(|pointer| site.take(pointer));
        places.extend(places::names(board, &inset, &mut site, true));

        let current = history::current(board);
        let marker = Marker::new(board, &inset, &pieces);
        let mut spare = gates(&inset);
        spare.extend(current.iter().filter_map(|mark| marker.landmark(mark.0)));
        let heads = current.iter().filter(|mark| mark.1 == 1.0);
        spare.extend(heads.filter_map(|mark| marker.arrowhead(mark.0)));
        for (tag, piece) in tags.iter_mut().zip(&pieces).filter(|pair| pair.0.is_none()) {
            *tag = labels::beside(piece, &pieces, &mut site, &spare);
        }

        let sited = |(mark, strength)| {
            let place = marker.sign(mark).map(|wanted| {
                let free = site.claim(wanted, inset.unit() * 0.8);
                free.unwrap_or(wanted)
            });
            (mark, strength, place)
        };
        let marks = current.into_iter().map(sited).collect();
        let name = |(piece, tag): (&Piece, &Option<Label>)| {
            labels::name(piece, tag.as_ref()?, inset.cell(), &mut site, &spare)
        };
        let names = pieces.iter().zip(&tags).map(name).collect();

        Plan {
            board,
            inset,
            pieces,
            tags,
            names,
            badges,
            places,
            letters,
            signposts,
            marks,
        }
    }

    /// Draws everything but the terrain. Whatever has no place of its own goes beneath what has.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (inset, pieces) = (&self.inset, &self.pieces);
        let marker = Marker::new(self.board, inset, pieces);
        let draw_marks = |canvas: &mut Canvas, layer: Layer| {
            for (mark, strength, place) in &self.marks {
                if marks::layer(mark) == layer {
                    marker.draw(canvas, mark, *strength, *place);
                }
            }
        };

        let ground = |canvas: &mut Canvas| {
            draw_marks(canvas, Layer::Ground);
            reach::draw(canvas, self.board, inset);
        };
        canvas.clipped(&inset.frame().inset(2.0), ground);
        let limit = match inset.is_cropped() {
            true => inset.frame().inset(2.0),
            false => inset.bounds(),
        };
        canvas.clipped(&limit, |canvas| {
            counter::draw_mats(canvas, pieces);
            draw_marks(canvas, Layer::Things);
            draw_marks(canvas, Layer::Arrows);
            marker.sights(canvas);
        });
        if inset.is_cropped() {
            let posts = self.signposts.iter().map(|post| post.place);
            let covered: Vec<Rect> = posts.chain(pieces.iter().map(Piece::bounds)).collect();
            inset.draw_coordinates(canvas, &covered);
        }

        // A large piece at the edge would otherwise cover the heading.
        canvas.clipped(&inset.bounds(), |canvas| {
            self.places.iter().for_each(|name| name.draw_tether(canvas));
            self.letters.iter().for_each(|one| one.draw_tether(canvas));
            pieces.iter().for_each(|piece| piece.draw_footing(canvas));
            draw_marks(canvas, Layer::Signs);
            for (piece, tag) in pieces.iter().zip(&self.tags) {
                let on_it = tag
                    .as_ref()
                    .filter(|tag| piece.bounds().contains(tag.plate.center()));
                piece.draw(canvas, on_it.map_or(f64::MAX, |tag| tag.plate.y0));
            }
            marker.veil(canvas);
        });
        self.badges.iter().for_each(|badge| badge.draw(canvas));
        (self.names.iter().flatten()).for_each(|name| name.draw_as_name(canvas));
        (self.tags.iter().flatten()).for_each(|tag| tag.draw_as_tag(canvas));
        self.places.iter().for_each(|name| name.draw(canvas));
        self.letters.iter().for_each(|letter| letter.draw(canvas));
        self.signposts.iter().for_each(|post| post.draw(canvas));
    }
}

/// A label on a gate would seem to fill it.
fn gates(inset: &Inset) -> Vec<Rect> {
    let shown = inset.window[0].rectangle(inset.window[1]);
    shown
        .filter(|&at| matches!(inset.map.ground[at], Ground::Gate | Ground::OpenGate))
        .map(|at| square(inset.point(at), inset.cell() * 0.36))
        .collect()
}
