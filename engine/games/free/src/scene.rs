//! The table as one viewer knows it, as a picture and in words.

use sandtable_core::{
    Icon, Point, Scene, Side, Viewer, prose,
    scene::{At, Banner, Board, Counter, Ink, Look, Mark},
};

use crate::{
    Free,
    rules::{
        army::Id,
        state::{Cover, Piece, State},
        tags::{Knowledge, Tagged},
        terrain::{Place, Terrain},
        view::View,
    },
};

/// The most characters in a scene's words, with their line breaks.
const WORDS_LIMIT: usize = 3400;

impl Free {
    pub(crate) fn picture(&self, view: &View) -> Scene {
        let mut board = Board::new(self.country.map.clone());
        if view.viewer.seat().is_some() {
            let unseen = |&cell: &Point| !view.standing().any(|own| self.overlooks(own, cell));
            let cells = self.country.grid().points().filter(unseen).collect();
            board.marks.push(Mark::Fog { cells });
        }
        board
            .marks
            .extend(self.country.places.iter().flat_map(place_marks));

        let table = self.tagged(view);
        board.counters = table.iter().map(|it| self.counter(it)).collect();
        for piece in view.standing() {
            if let Some(route) = route_of(view, piece.id) {
                let cells = std::iter::once(&piece.at).chain(route);
                board.marks.push(Mark::Move {
                    path: cells.map(|&cell| cell.into()).collect(),
                    ink: Ink::Choice,
                });
            }
        }

        Scene {
            subtitle: self.caption(view.turn),
            banners: self
                .roster
                .sides()
                .map(|side| self.banner(view, side))
                .collect(),
            boards: vec![board],
            words: self.words(view),
            ..Scene::default()
        }
    }

    fn counter(&self, it: &Tagged) -> Counter {
        let entry = self.entry(it.id);
        let mut counter = Counter::new(it.at, entry.side, entry.icon, self.name(it.id), &it.tag);
        match it.knowledge {
            Knowledge::Full(piece) => {
                counter.strength = (entry.strength > 1).then_some((piece.strength, entry.strength));
                if piece.cover == Cover::Hidden {
                    counter.states.push(Look::Hidden);
                }
            }
            Knowledge::InSight => {}
            Knowledge::LastSeen(turn) => counter.states.push(Look::LastSeen(turn)),
        }
        counter
    }

    fn banner(&self, view: &View, side: Side) -> Banner {
        let active = self.awaited(view).contains(side.seat());
        let note = match (active, self.is_over(view.turn)) {
            (true, _) => "writing orders",
            (false, false) => "ready",
            (false, true) => "",
        };
        Banner {
            ink: side.into(),
            name: self.roster.side_name(side).to_owned(),
            note: note.to_owned(),
            active,
        }
    }

    /// The position, leaving out the pieces' profiles if there is no room for them.
    fn words(&self, view: &View) -> Vec<String> {
        let mut lines = self.lines(view, true);
        if prose::width(&lines.join("\n")) > WORDS_LIMIT {
            lines = self.lines(view, false);
        }
        let words = prose::clip(&lines.join("\n"), WORDS_LIMIT);
        words.lines().map(str::to_owned).collect()
    }

    fn lines(&self, view: &View, profiles: bool) -> Vec<String> {
        let mut lines = Vec::new();
        for (side, _) in &view.staffs {
            let own = view.standing().filter(|p| self.side_of(p.id) == *side);
            let own: Vec<String> = own.map(|p| self.describe(view, p, profiles)).collect();
            let list = if own.is_empty() {
                "no pieces".to_owned()
            } else {
                own.join(", ")
            };
            lines.push(format!("{}: {list}.", self.roster.side_name(*side)));
        }
        for it in self.tagged(view) {
            let when = match it.knowledge {
                Knowledge::Full(_) => continue,
                Knowledge::InSight => "In sight".to_owned(),
                Knowledge::LastSeen(turn) => format!("Last seen in turn {turn}"),
            };
            lines.push(format!("{when}: {} at {}.", self.title(it.id), it.at));
        }
        if view.viewer == Viewer::Spectator {
            lines.push("Each side sees only its own pieces and what they can see.".to_owned());
        }
        if view.viewer == Viewer::Umpire {
            lines.extend(self.contact_lines(view));
        }
        for (side, staff) in &view.staffs {
            let quoted = |note| format!("Note from {}: “{note}”", self.roster.side_name(*side));
            lines.extend(staff.notes.iter().map(quoted));
        }

        if !self.country.places.is_empty() {
            let places = self.country.places.iter().map(describe_place);
            lines.push(format!("Places: {}.", prose::join(places, ", ")));
        }
        lines.push(self.legend());
        lines
    }

    fn contact_lines(&self, view: &View) -> Vec<String> {
        let mut lines = Vec::new();
        for piece in view.standing() {
            for enemy in view.standing() {
                if piece.id < enemy.id && self.in_contact(piece, enemy) {
                    let (one, other) = (self.title(piece.id), self.title(enemy.id));
                    lines.push(format!("Contact: {one} with {other}."));
                }
            }
        }
        lines
    }

    fn describe(&self, view: &View, piece: &Piece, profile: bool) -> String {
        let mut text = format!("{} at {}", self.name(piece.id), piece.at);
        if piece.cover == Cover::Hidden {
            text += " in hiding";
        }
        if let Some(end) = route_of(view, piece.id).and_then(|route| route.last()) {
            text += &format!(" bound for {end}");
        }
        if profile {
            text += &format!(" ({})", self.ratings(piece));
        }
        text
    }

    /// What each terrain does, which the picture cannot show.
    pub(crate) fn legend(&self) -> String {
        let terrains = self.country.terrains.iter().map(describe_terrain);
        format!("Cost to enter: {}.", prose::join(terrains, ", "))
    }

    /// Each side's briefing and losses, for the end of the game.
    pub(crate) fn secrets(&self, state: &State) -> Vec<String> {
        let mut secrets = Vec::new();
        for (side, army) in self.roster.sides().zip(&self.armies) {
            let name = self.roster.side_name(side);
            let told = |briefing| format!("{name} had been told: {briefing}");
            secrets.extend(army.briefing.iter().map(told));

            let own = state.pieces.iter().filter(|p| self.side_of(p.id) == side);
            let lost: Vec<String> = own.filter(|p| p.lost).map(|p| self.name(p.id)).collect();
            if !lost.is_empty() {
                secrets.push(format!("{name} lost {}.", prose::list(lost, "and")));
            }
        }
        secrets
    }
}

pub fn route_of(view: &View, id: Id) -> Option<&Vec<Point>> {
    view.staffs
        .iter()
        .find_map(|(_, staff)| staff.routes.get(&id))
}

fn place_marks(place: &Place) -> Vec<Mark> {
    let At(x, y) = place.at.into();
    let mut marks = Vec::new();
    if place.points > 0 {
        marks.push(Mark::Zone {
            cells: vec![place.at],
            ink: Ink::Gold,
        });
        marks.push(Mark::Sign {
            at: place.at.into(),
            icon: Icon::FlyingFlag,
            ink: Ink::Gold,
            size: 0.6,
        });
    }
    marks.push(Mark::Label {
        at: At(x, y + 0.75),
        text: place.name.clone(),
        ink: Ink::Plain,
        size: 0.42,
        of: Some(place.at),
    });
    marks
}

fn describe_place(Place { name, at, points }: &Place) -> String {
    match points {
        0 => format!("{name} at {at}"),
        _ => format!(
            "{name} at {at} ({})",
            prose::count(*points, "point", "points")
        ),
    }
}

fn describe_terrain(terrain: &Terrain) -> String {
    let cost = terrain
        .cost
        .map_or("impassable".to_owned(), |cost| cost.to_string());
    let effects = match (terrain.blocks_sight, terrain.conceals) {
        (true, true) => " (blocks sight, conceals)",
        (true, false) => " (blocks sight)",
        (false, true) => " (conceals)",
        (false, false) => "",
    };
    format!("{} {cost}{effects}", terrain.name)
}
