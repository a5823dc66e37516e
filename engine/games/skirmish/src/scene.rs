//! The position as a picture and in words.

use sandtable_core::{
    Icon, PieceId, Point, Reveal, Scene, Side, Viewer, prose,
    scene::{self, At, Banner, Counter, Ink, Look, Mark},
};

use crate::{
    Skirmish, State, View,
    rules::{
        army::Arrival,
        board::{Board, Figure, Place, Stage},
        deployment::Source,
        terrain::Terrain,
    },
};

/// The most characters for one side's figures, and for the terrain, in the position's words.
const ROLL_LIMIT: usize = 1050;
const TERRAIN_LIMIT: usize = 700;

/// The rectangle that holds some points: "C3–E5".
pub fn extent(points: &[Point]) -> String {
    let corner = |pick: fn(i16, i16) -> i16| {
        points
            .iter()
            .copied()
            .reduce(|a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
    };
    match (corner(i16::min), corner(i16::max)) {
        (Some(from), Some(to)) if from != to => format!("{from}–{to}"),
        (only, _) => prose::join(only, ""),
    }
}

/// An area's name, written beneath it.
fn name_plate(name: &str, area: &[Point]) -> Option<Mark> {
    let foot = area.iter().map(|at| at.y).max()?;
    let across = area.iter().map(|at| f32::from(at.x)).sum::<f32>() / area.len() as f32;
    Some(Mark::Label {
        at: At(across, f32::from(foot) + 0.9),
        text: prose::capitalised(name),
        ink: Ink::Plain,
        size: 0.5,
        of: Some(area[area.len() / 2]),
    })
}

impl Skirmish {
    pub(crate) fn caption(&self, board: &Board) -> String {
        match board.stage {
            Stage::Deploying(_) => "Secret set-up".to_owned(),
            Stage::Phase { side, .. } => {
                format!(
                    "Turn {} of {} · {} phase",
                    board.turn,
                    self.turns,
                    prose::possessive(&self.army(side).name)
                )
            }
            Stage::Over(_) => format!("Turn {} · Game over", board.turn),
        }
    }

    fn counter(&self, board: &Board, id: PieceId) -> Option<Counter> {
        let figure = &board[id];
        let (who, kind) = (figure.who, self.kind(figure.who));
        let mut counter = Counter::new(
            figure.at()?,
            who.side,
            kind.icon,
            self.name(who),
            self.roster.tag(who.label()),
        );
        let looks = [
            (Look::Leader, kind.leader > 0 || kind.vital),
            (Look::Hidden, figure.is_hidden()),
            (Look::Down, figure.is_downed()),
            (Look::Spent, figure.is_fit() && board.purse.is_done(id)),
            (
                Look::Selected,
                board.purse.active.is_some_and(|active| active.figure == id),
            ),
        ];
        counter.states = looks
            .into_iter()
            .filter_map(|(look, has)| has.then_some(look))
            .collect();
        let badges = [
            (Icon::Rock, figure.rock),
            (Icon::ThrownSpear, self.throws_left(figure) > 0),
        ];
        counter.badges = badges
            .into_iter()
            .filter_map(|(icon, has)| has.then_some(icon))
            .collect();
        Some(counter)
    }

    fn throws_left(&self, figure: &Figure) -> u8 {
        let shots = self.missile(figure).and_then(|missile| missile.shots);
        shots.map_or(0, |shots| shots - figure.thrown)
    }

    /// The ground that matters, each piece with its name.
    fn landmarks(&self, board: &Board) -> Vec<(String, Vec<Point>, Ink)> {
        let mut landmarks = Vec::new();
        for side in Side::BOTH {
            let army = self.army(side);
            match &army.arrival {
                Arrival::Hidden { zone } if matches!(board.stage, Stage::Deploying(_)) => {
                    landmarks.push((
                        format!("{} hide in cover within", self.subject(side)),
                        zone.clone(),
                        side.into(),
                    ));
                }
                Arrival::Marching { entries, .. } if board.next_to_enter(side).is_some() => {
                    landmarks.push((
                        format!("{} enter at", self.subject(side)),
                        entries.clone(),
                        side.into(),
                    ));
                }
                _ => {}
            }
        }
        if let Some(kind) = self
            .roster
            .entries()
            .iter()
            .find(|kind| !kind.goal.is_empty())
        {
            landmarks.push((
                format!("{} must reach", kind.name),
                kind.goal.clone(),
                Ink::Gold,
            ));
        }
        if let Some(objective) = &self.objective {
            landmarks.push((
                format!("The objective is {},", objective.name),
                objective.area.clone(),
                Ink::Gold,
            ));
        }
        landmarks
    }

    fn banner(&self, view: &View, side: Side) -> Banner {
        let board = &view.board;
        let count =
            |test: fn(&Figure) -> bool| board.of(side).filter(|(_, figure)| test(figure)).count();
        let tallies = [
            (count(Figure::is_hidden), "hidden"),
            (count(|figure| figure.place == Place::Waiting), "to enter"),
            (count(Figure::is_casualty), "lost"),
        ];
        let ap = view
            .ap()
            .filter(|_| board.phasing() == Some(side))
            .map(|ap| format!("{ap} AP"));
        let tallies = tallies
            .into_iter()
            .filter(|&(n, _)| n > 0)
            .map(|(n, what)| format!("{n} {what}"));
        let cards = prose::count(board.decks[side].len(), "card", "cards");
        Banner {
            ink: side.into(),
            name: self.army(side).name.clone(),
            note: prose::join(ap.into_iter().chain(tallies).chain([cards]), " · "),
            active: board.due().contains(side.seat()),
        }
    }

    /// A figure that is on the table, in words.
    fn whereabouts(&self, board: &Board, id: PieceId) -> Option<String> {
        let (figure, at) = (&board[id], board[id].at()?);
        let (terrain, throws) = (self.field.terrain[at], self.throws_left(figure));
        let notes = [
            figure.is_hidden().then(|| "hidden".to_owned()),
            figure.is_downed().then(|| "Downed".to_owned()),
            (terrain.is_cover() || terrain == Terrain::Creek).then(|| terrain.name().to_owned()),
            (throws > 0).then(|| format!("{throws} to throw")),
            figure.rock.then(|| "rock".to_owned()),
            (figure.is_fit() && board.purse.is_done(id)).then(|| "acted".to_owned()),
        ];
        let notes = prose::join(notes.into_iter().flatten(), ", ");
        let name = self.name(figure.who);
        Some(if notes.is_empty() {
            format!("{name} {at}")
        } else {
            format!("{name} {at} ({notes})")
        })
    }

    fn roll_call(&self, view: &View, side: Side) -> String {
        let board = &view.board;
        let mut ids = board.ids(side);
        let placed = prose::join(
            ids.iter().filter_map(|&id| self.whereabouts(board, id)),
            ", ",
        );
        let mut sentences = Vec::from_iter((!placed.is_empty()).then_some(placed));

        // An enemy's ranks are all 0, which leaves its figures in roster order.
        ids.sort_by_key(|&id| board[id].rank);
        let waiting = if view.viewer.knows(side.seat()) {
            "To enter, in order"
        } else {
            "To enter"
        };
        for (place, heading) in [
            (Place::Unseen, "Hidden somewhere"),
            (Place::Waiting, waiting),
            (Place::Casualty, "Lost"),
        ] {
            let there = ids.iter().filter(|&&id| board[id].place == place);
            let names = prose::join(there.map(|&id| self.name(board[id].who)), ", ");
            sentences.extend((!names.is_empty()).then(|| format!("{heading}: {names}")));
        }
        let Banner { name, note, .. } = self.banner(view, side);
        prose::clip(
            &format!("{name} ({note}). {}.", sentences.join(". ")),
            ROLL_LIMIT,
        )
    }

    fn terrain_words(&self) -> String {
        let mut patches = std::collections::BTreeMap::<_, Vec<Point>>::new();
        for (point, &terrain) in self
            .field
            .terrain
            .iter()
            .filter(|&(_, &terrain)| terrain != Terrain::Open)
        {
            patches
                .entry((terrain.name(), self.field.patches[point]))
                .or_default()
                .push(point);
        }
        let patches: Vec<_> = patches
            .iter()
            .map(|(&(name, _), points)| (name, extent(points)))
            .collect();
        let sorts = patches.chunk_by(|a, b| a.0 == b.0);
        let sorts = sorts.map(|sort| {
            format!(
                "; {} {}",
                sort[0].0,
                prose::join(sort.iter().map(|patch| &patch.1), ", ")
            )
        });
        let text = format!(
            "The table runs from A1 to {}{}.",
            self.field.grid().last(),
            sorts.collect::<String>()
        );
        prose::clip(&text, TERRAIN_LIMIT)
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let board = &view.board;
        let mut table = scene::Board::new(self.field.map.clone());
        table.counters = board
            .all()
            .filter_map(|(id, _)| self.counter(board, id))
            .collect();

        let mut words = Vec::from(Side::BOTH.map(|side| self.roll_call(view, side)));
        for (name, cells, ink) in self.landmarks(board) {
            words.push(format!("{name} {}.", extent(&cells)));
            table.marks.push(Mark::Zone { cells, ink });
        }
        let objectives = self.objective.iter();
        (table.marks).extend(objectives.filter_map(|it| name_plate(&it.name, &it.area)));
        words.push(self.terrain_words());

        Scene {
            subtitle: self.caption(board),
            banners: Side::BOTH.map(|side| self.banner(view, side)).into(),
            boards: vec![table],
            words,
            ..Scene::default()
        }
    }

    /// SK-76: everything is disclosed when the game ends.
    pub(crate) fn disclose(&self, state: &State) -> Reveal {
        let (board, mut secrets) = (&state.board, Vec::new());
        for side in Side::BOTH {
            let (army, set_up) = (self.subject(side), board.set_up_of(side));
            if !set_up.is_empty() {
                let source = match state.sources[side] {
                    Source::Random => "took a random set-up",
                    Source::Listed => "took the listed set-up",
                    Source::Chosen => "chose their own set-up",
                };
                secrets.push(format!("{army} {source}. {}", self.set_up_words(&set_up)));
            }

            let hidden = board.of(side).filter_map(|(_, figure)| match figure.place {
                Place::Hidden(at) => Some(format!("{} at {at}", self.title(figure.who))),
                _ => None,
            });
            let firm = board
                .of(side)
                .filter(|(_, figure)| figure.stands)
                .map(|(_, figure)| self.title(figure.who));
            for (heading, list) in [
                ("Never found", prose::list(hidden, "and")),
                ("Ordered to stand when shot at", prose::list(firm, "and")),
            ] {
                secrets.extend((!list.is_empty()).then(|| format!("{heading}: {list}.")));
            }
        }
        Reveal {
            scene: self.picture(&View::new(board, Viewer::Umpire)),
            secrets,
        }
    }
}
