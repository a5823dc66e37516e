//! What a player can ask about a piece: what it is, what it can do, what threatens it, and what an
//! order would do with it. Every answer comes from a view, and names pieces by their tags.

use crate::{Action, Point, Ruleset, Side, menu::Tone, scene::At};

/// A piece in play, as one viewer knows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    /// What its counter says. No other piece in this view has it, and it tells no secret.
    pub tag: String,
    /// What this viewer calls it: "Archer 2".
    pub name: String,
    /// `None` for one that the umpire runs, or whose side is not known.
    pub side: Option<Side>,
    /// Its place on the main board, if it is known to be there.
    pub at: Option<At>,
    /// The viewer's seat gives it its orders.
    pub is_own: bool,
    /// It is the viewer's own, and could be given an order now.
    pub can_act: bool,
}

impl Sighting {
    /// Its name, and its tag unless the name begins with that or has it as a word: "Brute",
    /// "Militia 2", "Archer 2 [2Ar]".
    pub fn label(&self) -> String {
        let (name, tag) = (&self.name, &self.tag);
        let is_stem = tag.starts_with(char::is_alphabetic) && name.starts_with(tag);
        match is_stem || name.split(' ').any(|word| word == tag) {
            true => name.clone(),
            false => format!("{name} [{tag}]"),
        }
    }
}

/// All that a viewer may know of one piece. Its cells are those of the main board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// Its ratings and states, each a sentence that says what it means in play.
    pub lines: Vec<String>,
    /// Where its next move could end. That of a piece which has acted is its next turn's.
    pub moves: Vec<Point>,
    /// Where it could attack an enemy from where it stands.
    pub strikes: Vec<Point>,
    /// What it can see. It is empty in rules where sight does not matter.
    pub sees: Vec<Point>,
}

/// What one known enemy could do in its next turn, with one order.
#[derive(Clone, Debug, PartialEq)]
pub struct Threat {
    pub by: Sighting,
    /// A verb that takes a place: "charge", "shoot at".
    pub verb: &'static str,
    pub cells: Vec<Point>,
}

/// One piece's part in an order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    pub piece: String,
    /// From where it stands to where it would end. It is empty if the piece stays.
    pub path: Vec<Point>,
    /// The tag of the piece that it would attack.
    pub target: Option<String>,
}

/// What an order would do if it met no secret and no bad luck.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// One for each of the viewer's pieces that it commands, in the order in which they act.
    pub parts: Vec<Part>,
    /// "4 of your 6 AP", or nothing in rules with no such price.
    pub cost: String,
    /// Whatever it does that its button does not say, in sentences: "Wizard is left behind."
    pub warnings: Vec<String>,
}

impl Preview {
    /// Whether a tapped order is shown to its player before it is given. Pieces that keep together,
    /// as a leader does with his unit, make one move.
    pub fn is_needed(&self) -> bool {
        let diverge = |pair: &[Part]| pair[0].path != pair[1].path;
        !self.warnings.is_empty() || self.parts.windows(2).any(diverge)
    }
}

/// What a seat's pieces have in common while it is due, which team-mates must share.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pool {
    /// What is left to act with, and its name: "AP".
    pub points: Option<(u8, &'static str)>,
    /// The tag of the piece whose activation is under way.
    pub acting: Option<String>,
    /// No other piece can act until that one has finished.
    pub is_exclusive: bool,
}

/// What an order takes from the pieces that it does not command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Demand {
    /// In the [`Pool`]'s points.
    pub price: u8,
    /// It ends any activation that is under way.
    pub interrupts: bool,
    /// How many steps of the turn it leaves behind, for pieces that have yet to take them.
    pub closes: u8,
}

impl Demand {
    /// That of an order which ends the seat's decision.
    pub const FINISH: Demand = Demand {
        price: 0,
        interrupts: true,
        closes: u8::MAX,
    };
}

/// A ruleset's answers. A tag that the view does not hold gets an empty one.
pub trait Questions: Ruleset {
    /// Every piece that the viewer knows to be in play, on the board or waiting to come on.
    fn pieces(&self, view: &Self::View) -> Vec<Sighting>;

    fn details(&self, view: &Self::View, tag: &str) -> Option<Details>;

    /// The known enemies that could attack one of the viewer's pieces if it stood on some of these
    /// cells, the worst first. A cell that one verb already covers may be left out of later ones.
    fn threats(&self, _view: &Self::View, _tag: &str, _cells: &[Point]) -> Vec<Threat> {
        Vec::new()
    }

    /// What one of the viewer's pieces cannot do now that a player might expect of it, and why, in
    /// a few words each: "No shot: the Rangers are behind it".
    fn hindrances(&self, _view: &Self::View, _tag: &str) -> Vec<String> {
        Vec::new()
    }

    /// The workings of an order that `check` accepts.
    fn preview(&self, _view: &Self::View, _order: &Self::Order) -> Preview {
        Preview::default()
    }

    /// An order for several pieces with one of them left out, if it can be given so.
    fn without(&self, _view: &Self::View, _order: &Self::Order, _tag: &str) -> Option<Self::Order> {
        None
    }

    /// An order for several pieces with all of some left out, if any would still obey it.
    fn apart_from(
        &self,
        view: &Self::View,
        order: &Self::Order,
        tags: &[&str],
    ) -> Option<Self::Order> {
        let mut rest = order.clone();
        // Leaving one piece out may let another in.
        for _ in tags {
            let mut parts = self.preview(view, &rest).parts.into_iter();
            match parts.find(|part| tags.contains(&&*part.piece)) {
                Some(part) => rest = self.without(view, &rest, &part.piece)?,
                None => break,
            }
        }
        Some(rest)
    }

    fn pool(&self, _view: &Self::View) -> Pool {
        Pool::default()
    }

    /// The demand of an order that `check` accepts. By default there is none, unless the first
    /// menu offers the order as a way to finish.
    fn demand(&self, view: &Self::View, order: &Self::Order) -> Demand {
        let mut choices = self.menu(view, "").into_iter().flat_map(|it| it.choices);
        let action = Action::Order(order.clone());
        match choices.any(|it| it.tone == Tone::Finish && it.action == action) {
            true => Demand::FINISH,
            false => Demand::default(),
        }
    }
}
