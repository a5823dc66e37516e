//! The table as one viewer knows it, as a picture and in words.

use sandtable_core::{
    Icon, Point, Scene, Seat, Side, Viewer, prose,
    scene::{At, Banner, Board, Counter, Ink, Look, Mark},
};

use crate::{
    Free,
    narration::set_off,
    rules::{
        army::Id,
        state::{Cover, Piece, State},
        tags::{Knowledge, Tagged},
        terrain::{Country, Place, Terrain},
        view::View,
    },
};

/// The most characters in a scene's words, with their line breaks.
const WORDS_LIMIT: usize = 3400;

impl Free {
    pub fn picture(&self, view: &View) -> Scene {
        let land = self.land_in(view);
        let mut board = Board::new(land.map());
        if view.viewer.seat().is_some() {
            let unseen =
                |&cell: &Point| !view.standing().any(|own| self.overlooks(land, own, cell));
            let cells = self.country.grid().points().filter(unseen).collect();
            board.marks.push(Mark::Fog { cells });
        }
        board
            .marks
            .extend(self.country.places.iter().flat_map(place_marks));

        let table = self.tagged(view);
        board.counters = table.iter().map(|it| self.counter(it)).collect();
        for piece in view.standing() {
            if let Some(route) = view.route_of(piece.id) {
                let cells = std::iter::once(&piece.at).chain(route);
                board.marks.push(Mark::Move {
                    path: cells.map(|&cell| cell.into()).collect(),
                    ink: Ink::Choice,
                });
                let goal = view
                    .destination(piece.id)
                    .filter(|it| Some(it) != route.last());
                let ring = goal.map(|goal| Mark::Ring {
                    at: goal.into(),
                    radius: 0.6,
                    ink: Ink::Choice,
                });
                let ring = ring.filter(|it| !board.marks.contains(it));
                board.marks.extend(ring);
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
        let guise = &it.guise;
        let mut counter = Counter::new(it.at, guise.side, guise.icon, &guise.name, &it.tag);
        match it.knowledge {
            Knowledge::Full(piece) => {
                counter.strength = badge(piece.strength, self.profile(piece).strength);
                counter
                    .badges
                    .extend(piece.condition.as_ref().map(|_| Icon::KnockedOutStars));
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
        let active = self.waiting(view).meets(self.seats_of(side));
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
        let is_known = |&seat: &Seat| match view.viewer {
            Viewer::Player { seat: own, .. } => self.circle(own).contains(seat),
            viewer => viewer == Viewer::Umpire,
        };
        let mut lines = Vec::new();
        for seat in self.seats().filter(is_known) {
            let own = view.standing().filter(|it| self.seat_of(it) == seat);
            let own: Vec<String> = own.map(|it| self.describe(view, it, profiles)).collect();
            let list = if own.is_empty() {
                "no pieces".to_owned()
            } else {
                own.join(", ")
            };
            lines.push(format!("{}: {list}.", self.commander(seat).name));
        }
        lines.extend(self.timetable(view));
        for it in &view.sightings {
            let when = match it.in_sight {
                true => "In sight".to_owned(),
                false => format!("Last seen in turn {}", it.turn),
            };
            let title = set_off(&self.guise_title(&it.guise));
            lines.push(format!("{when}: {title} at {}.", it.at));
        }
        if view.viewer == Viewer::Spectator {
            lines.push("Each side sees only its own pieces and what they can see.".to_owned());
        }
        if view.viewer == Viewer::Umpire {
            lines.extend(self.contact_lines(view));
        }
        for (seat, staff) in &view.staffs {
            let quoted = |note| format!("Note from {}: “{note}”", self.commander(*seat).name);
            lines.extend(staff.notes.iter().map(quoted));
        }
        let name = |side| self.roster.side_name(side);
        let allies = view.alliances.0.iter();
        lines.extend(allies.map(|&(a, b)| format!("Allies: {} and {}.", name(a), name(b))));

        if !self.country.places.is_empty() {
            let places = self.country.places.iter().map(describe_place);
            lines.push(format!("Places: {}.", prose::join(places, ", ")));
        }
        lines.push(self.country.legend());
        lines
    }

    /// FR-28: "Due in turn 5: Ames and Osborn.", for each turn in which some of the viewer's are.
    pub(crate) fn timetable(&self, view: &View) -> Vec<String> {
        let turn = |&id: &Id| self.entry(id).arrives.max(view.turn + 1);
        let mut awaited = view.awaited.clone();
        awaited.sort_by_key(turn);
        let line = |ids: &[Id]| {
            let names = ids.iter().map(|id| self.roster.name(id.label()));
            format!(
                "Due in turn {}: {}.",
                turn(&ids[0]),
                prose::list(names, "and")
            )
        };
        awaited
            .chunk_by(|a, b| turn(a) == turn(b))
            .map(line)
            .collect()
    }

    fn contact_lines(&self, view: &View) -> Vec<String> {
        let mut lines = Vec::new();
        for piece in view.standing() {
            for enemy in view.standing() {
                if piece.id < enemy.id && self.in_contact(&view.alliances, piece, enemy) {
                    let (one, other) = (self.title(piece), self.title(enemy));
                    lines.push(format!("Contact: {one} with {other}."));
                }
            }
        }
        lines
    }

    fn describe(&self, view: &View, piece: &Piece, profile: bool) -> String {
        let mut text = format!("{} at {}", self.name(piece), piece.at);
        if piece.cover == Cover::Hidden {
            text += " in hiding";
        }
        if let Some(end) = view.destination(piece.id) {
            text += &format!(" bound for {end}");
        }
        if profile {
            text += &format!(" ({})", self.ratings(piece));
        }
        text
    }

    /// Each side's briefings and losses, for the end of the game.
    pub fn secrets(&self, state: &State) -> Vec<String> {
        let mut secrets = Vec::new();
        for (side, army) in self.roster.sides().zip(&self.armies) {
            let name = self.roster.side_name(side);
            let commanders = self.commanders.iter().filter(|it| it.side == side);
            let briefings = commanders.map(|it| (it.name.as_str(), &it.briefing));
            for (name, briefing) in std::iter::once((name, &army.briefing)).chain(briefings) {
                secrets.extend(
                    briefing
                        .iter()
                        .map(|it| format!("{name} had been told: {it}")),
                );
            }

            let own = state.pieces.iter().filter(|p| self.side_of(p) == side);
            let lost: Vec<String> = own.filter(|p| p.lost).map(|p| self.name(p)).collect();
            if !lost.is_empty() {
                secrets.push(format!("{name} lost {}.", prose::list(lost, "and")));
            }
        }
        secrets
    }
}

/// FR-3: a counter has room for two digits, so a larger piece shows what it has left in per cent,
/// once it has had losses.
fn badge(left: u32, full: u32) -> Option<(u8, u8)> {
    match full {
        ..=1 => None,
        2..=99 => Some((left as u8, full as u8)),
        _ => (left < full).then(|| ((left * 100 / full).max(1) as u8, 100)),
    }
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

impl Country {
    /// What each terrain does, which the picture cannot show.
    pub(crate) fn legend(&self) -> String {
        let terrains = self.terrains.iter().map(describe_terrain);
        let mut legend = format!("Cost to enter: {}.", prose::join(terrains, ", "));

        let tolls = self.roads.iter().filter_map(|road| road.cost);
        if let (Some(least), Some(most)) = (tolls.clone().min(), tolls.max()) {
            let range = (most > least).then(|| format!(" to {most}"));
            legend += &format!(" Along a road: {least}{}.", range.unwrap_or_default());
        }
        for river in &self.rivers {
            legend += &match river.cost {
                Some(cost) => format!(" {} adds {cost}.", river.name),
                None => format!(" {} is crossed only by road.", river.name),
            };
        }
        if self.map.heights.is_some() {
            legend += " High ground sees farther, and hides what is behind it.";
        }
        legend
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
