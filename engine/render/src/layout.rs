//! Where everything in a picture lies, in pixels of that picture shown 400 wide, without drawing it.

use sandtable_core::{Scene, scene::Counter};

use crate::{
    Error, canvas::kurbo::Rect, key::Key, labels::Label, limits, page::Page, plan::Plan,
    signposts::Sign, site::overlap, style::PIXEL,
};

/// A picture, measured as a phone shows it.
#[derive(Clone, Debug)]
pub struct Layout {
    pub height: f64,
    /// In the order of the scene's.
    pub boards: Vec<BoardLayout>,
}

#[derive(Clone, Debug)]
pub struct BoardLayout {
    /// The box around the cells that show.
    pub frame: Rect,
    pub is_cropped: bool,
    /// How each of the board's counters shows, in their order.
    pub counters: Vec<Showing>,
    /// All that nothing may cover. Arrows, rings, zones and other marks lie beneath these.
    pub things: Vec<Thing>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Showing {
    /// The width of the counter, or of the pile that it is in, if it is in the frame.
    pub width: Option<f64>,
    /// The size of the type of its tag, or its group's, in the frame or in the key below it.
    pub tag: Option<f64>,
    /// Whether it is outside the frame and named or counted at the edge.
    pub at_edge: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub kind: Kind,
    pub text: String,
    pub place: Rect,
    /// The index of the counter that it is or is part of.
    pub counter: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Counter,
    Tag,
    Name,
    Badge,
    PlaceName,
    /// On its place or, if that is outside the frame, at the edge.
    Letter,
    Signpost,
}

/// Measures a scene's picture, in a small part of the time that drawing it takes.
pub fn layout(scene: &Scene) -> Result<Layout, Error> {
    limits::check(scene)?;
    let page = Page::new(scene);
    let boards = page.plans.iter().zip(&page.keys);
    Ok(Layout {
        height: page.height / PIXEL,
        boards: boards.map(|(plan, key)| measure(plan, key)).collect(),
    })
}

impl BoardLayout {
    /// Each two things of which one covers some of the other, unless they are parts of one counter.
    pub fn overlaps(&self) -> Vec<[&Thing; 2]> {
        let on_page = |thing: &Thing| thing.place.scale_from_origin(PIXEL).inset(-0.01);
        let mut pairs = Vec::new();
        for (index, one) in self.things.iter().enumerate() {
            for other in &self.things[..index] {
                let are_one = one.counter.is_some() && one.counter == other.counter;
                if !are_one && overlap(on_page(one), on_page(other)) {
                    pairs.push([other, one]);
                }
            }
        }
        pairs
    }
}

fn measure(plan: &Plan, key: &Key) -> BoardLayout {
    let all = &plan.board.counters;
    let index = |counter: &Counter| all.iter().position(|one| std::ptr::eq(one, counter));
    let mut counters = vec![Showing::default(); all.len()];
    let mut show = |counter: &Counter, whole_group: bool, change: &dyn Fn(&mut Showing)| {
        for (one, showing) in all.iter().zip(&mut counters) {
            let is_with = whole_group && crate::pieces::in_one_group(one, counter);
            if is_with || std::ptr::eq(one, counter) {
                change(showing);
            }
        }
    };
    let mut things = Vec::new();
    let mut add = |kind, text: &str, place: Rect, counter: Option<&Counter>| {
        things.push(Thing {
            kind,
            text: text.to_owned(),
            place: place.scale_from_origin(1.0 / PIXEL),
            counter: counter.and_then(index),
        });
    };
    let size = |tag: &Label| tag.caption.is_whole().then_some(tag.caption.size / PIXEL);

    for ((piece, tag), name) in plan.pieces.iter().zip(&plan.tags).zip(&plan.names) {
        let (top, width) = (piece.counter, Some(piece.radius * 2.0 / PIXEL));
        add(Kind::Counter, &top.name, piece.bounds(), Some(top));
        for counter in piece.beneath.iter().chain([&top]) {
            show(counter, false, &|showing| showing.width = width);
        }
        if let Some(tag) = tag {
            add(Kind::Tag, &tag.text, tag.plate, Some(top));
            show(top, true, &|showing| showing.tag = size(tag));
        }
        if let Some(name) = name {
            add(Kind::Name, &name.text, name.plate, Some(top));
        }
    }
    for (counter, tag) in key.counters() {
        show(counter, true, &|showing| showing.tag = size(tag));
    }
    for badge in &plan.badges {
        let owner = plan.pieces[badge.piece].counter;
        add(Kind::Badge, &owner.name, badge.place, Some(owner));
    }
    for name in &plan.places {
        add(Kind::PlaceName, name.text, name.place, None);
    }
    for letter in &plan.letters {
        add(Kind::Letter, &letter.letter.to_string(), letter.place, None);
    }
    for post in &plan.signposts {
        match &post.sign {
            Sign::Letter(letter) => add(Kind::Letter, &letter.letter.to_string(), post.place, None),
            Sign::Counters(label, counters) => {
                add(Kind::Signpost, &label.text, post.place, None);
                for counter in counters {
                    show(counter, true, &|showing| showing.at_edge = true);
                }
            }
        }
    }

    BoardLayout {
        frame: plan.inset.frame().scale_from_origin(1.0 / PIXEL),
        is_cropped: plan.inset.is_cropped(),
        counters,
        things,
    }
}
