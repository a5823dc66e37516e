//! The board as one viewer sees it, as a picture and in words.

use sandtable_core::{
    Cells, Icon, Point, Scene, Side, prose,
    scene::{self, At, Banner, Counter, Ground, Ink, Lines, Look, Map, Mark, Theme},
};

use crate::{
    Siege,
    narration::tally::strength_words,
    rules::{
        ATTACKER, DEFENDER,
        board::{Position, Stage},
        fortress::{Kind, SIGNS},
        order::Declaration,
        unit::{Activity, Stance, Unit},
        view::View,
    },
};

pub fn draw(siege: &Siege, view: &View) -> Scene {
    let position = siege.position(&view.board);
    let mut board = scene::Board::new(Map::new(
        Cells::from_fn(position.grid(), |at| ground(position.kind(at))),
        Lines::Cells,
        Theme::Meadow,
    ));
    board.counters = view
        .board
        .living()
        .map(|unit| position.counter(unit))
        .collect();
    board.marks = position.marks(view.rally());

    let mut words = position.words();
    words.extend(secrets(siege, view));
    Scene {
        subtitle: siege.caption(view.board.stage, view.board.round),
        banners: Side::BOTH.map(|side| position.banner(side)).into(),
        boards: vec![board],
        words,
        ..Scene::default()
    }
}

/// The picks, rally point and preferred targets, as far as this viewer knows them.
pub fn secrets(siege: &Siege, view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for side in Side::BOTH {
        let whose = prose::possessive(siege.side_name(side));
        let known = view.secrets(side).cloned().unwrap_or_default();
        if let Some(option) = known.pick.or(view.board.picks.map(|picks| picks[side])) {
            let pick = siege.pick_words(side, option, &known.breaches);
            lines.push(format!("{whose} pick: {pick}."));
        }
        if let (DEFENDER, Some(at)) = (side, view.rally()) {
            lines.push(format!("{whose} rally point: {at}."));
        }

        let aims: Vec<String> = (known.targets.iter())
            .filter(|(unit, target)| view.board[*unit].is_alive() && view.board[*target].is_alive())
            .map(|(unit, target)| format!("{unit} at {target}"))
            .collect();
        if !aims.is_empty() {
            lines.push(format!("{whose} preferred targets: {}.", aims.join(", ")));
        }
    }
    lines
}

fn ground(kind: Kind) -> Ground {
    match kind {
        Kind::Field => Ground::Open,
        Kind::Courtyard => Ground::Courtyard,
        Kind::Breach => Ground::Rubble,
        Kind::OpenGate => Ground::OpenGate,
        Kind::Wall => Ground::Wall,
        Kind::PlainWall => Ground::PlainWall,
        Kind::Tower => Ground::Tower,
        Kind::Gate => Ground::Gate,
        Kind::Keep => Ground::Keep,
    }
}

/// A small sign off the centre of a cell, where a counter leaves it in sight.
fn offset_sign(cell: Point, (east, south): (f32, f32), icon: Icon, ink: Ink) -> Mark {
    let At(x, y) = cell.into();
    Mark::Sign {
        at: At(x + east, y + south),
        icon,
        ink,
        size: 0.6,
    }
}

impl Position<'_> {
    fn counter(self, unit: &Unit) -> Counter {
        let (troop, name) = (self.siege.troop(unit), self.siege.name(unit));
        let tag = self.siege.tag(unit);
        let mut counter = Counter::new(unit.at, unit.side, troop.icon, name, tag);
        counter.strength = Some((unit.models, troop.models));
        let gear = [unit.gear, self.board.placed_at(unit.at)]
            .into_iter()
            .flatten();
        counter.badges.extend(gear.map(|gear| gear.icon()));
        counter
            .badges
            .extend((unit.stance == Stance::FullCover).then_some(Icon::Shield));
        counter.states.extend(unit.routed.then_some(Look::Fleeing));
        counter
            .states
            .extend((unit.turn != Activity::Fresh).then_some(Look::Spent));
        counter
    }

    fn banner(self, side: Side) -> Banner {
        let army = self.board.army(side);
        let models: u32 = army.clone().map(|unit| u32::from(unit.models)).sum();
        let units = prose::count(army.count(), "unit", "units");
        Banner {
            ink: side.into(),
            name: self.siege.side_name(side).to_owned(),
            note: format!("{units} · {}", prose::count(models, "model", "models")),
            active: self.board.due().contains(side.seat()),
        }
    }

    /// The closed gates and the damaged masonry that still stands, with what each has left.
    fn worn(self) -> impl Iterator<Item = (Point, String)> {
        let shows = move |&at: &Point| {
            let full = self.siege.fortress.strengths[at];
            self.kind(at) == Kind::Gate || (1..full).contains(&self.strength(at))
        };
        let cells = self.grid().points().filter(shows);
        cells.map(move |at| (at, strength_words(self.kind(at), self.strength(at))))
    }

    fn marks(self, rally: Option<Point>) -> Vec<Mark> {
        let mut marks = Vec::new();
        if let Stage::Deploying(side) = self.board.stage
            && !self.siege.zones.cells[side].is_empty()
        {
            marks.push(Mark::Zone {
                cells: self.zone(side),
                ink: side.into(),
            });
        }
        marks.push(Mark::Zone {
            cells: self.siege.objectives.clone(),
            ink: Ink::Gold,
        });

        for &(at, gear) in &self.board.placed {
            let wall = self
                .grid()
                .neighbours(at)
                .find(|&next| self.kind(next).is_wall());
            let lean = wall.map_or((0, 0), |wall| (wall.x - at.x, wall.y - at.y));
            let lean = (f32::from(lean.0) * 0.4, f32::from(lean.1) * 0.4);
            marks.push(offset_sign(at, lean, gear.icon(), ATTACKER.into()));
        }
        marks.extend(rally.map(|at| {
            let aside = self.board.unit_at(at).map_or(0.0, |_| 0.4);
            offset_sign(at, (aside, -aside), Icon::FlyingFlag, DEFENDER.into())
        }));
        marks.extend(self.notes());

        for &(id, declaration) in &self.board.declared {
            let unit = &self.board[id];
            marks.extend(unit.is_alive().then(|| Mark::Move {
                path: vec![unit.at.into(), declaration.at().into()],
                ink: Ink::Harm,
            }));
        }
        marks
    }

    /// A counter hides most of its cell, so what matters about a cell is written beneath it, in
    /// lines short enough not to run into a neighbour's.
    fn notes(self) -> Vec<Mark> {
        let mut notes: Vec<(Point, String)> = self.worn().collect();
        for (at, text) in &mut notes {
            if self.kind(*at) != Kind::Gate {
                *text = format!(
                    "{}/{}",
                    self.strength(*at),
                    self.siege.fortress.strengths[*at]
                );
            }
        }
        notes.extend(
            self.siege
                .objectives
                .iter()
                .map(|&at| (at, "Objective".to_owned())),
        );

        let label = |(place, (at, text)): (usize, &(Point, String))| {
            let line = notes[..place]
                .iter()
                .filter(|(other, _)| other == at)
                .count();
            Mark::Label {
                at: At(at.x.into(), f32::from(at.y) + 0.75 + 0.33 * line as f32),
                text: text.clone(),
                ink: Ink::Plain,
                size: 0.28,
                of: Some(*at),
            }
        };
        notes.iter().enumerate().map(label).collect()
    }

    fn words(self) -> Vec<String> {
        let mut words = vec![format!("Objective: {}.", self.siege.objective_names())];
        for side in Side::BOTH {
            let units = self.board.army(side).map(|unit| self.describe(unit));
            let units = Some(prose::join(units, "; ")).filter(|units| !units.is_empty());
            let units = units.as_deref().unwrap_or("no units");
            words.push(format!("{}: {units}.", self.siege.side_name(side)));
        }

        words.push(format!("The board runs from A1 to {}.", self.grid().last()));
        for (_, kind) in SIGNS.into_iter().filter(|&(_, kind)| kind.is_within()) {
            let blocks = self.blocks(kind);
            if !blocks.is_empty() {
                words.push(format!(
                    "{}: {}.",
                    prose::capitalised(kind.name()),
                    blocks.join(", ")
                ));
            }
        }
        words.extend(
            self.worn()
                .map(|(at, left)| format!("{at} has {left} left.")),
        );
        let placed = self.board.placed.iter();
        words.extend(placed.map(|(at, gear)| format!("A {} stands at {at}.", gear.name())));
        words
    }

    /// The cells of one kind, as rectangles: "C5-E5".
    fn blocks(self, kind: Kind) -> Vec<String> {
        let mut open = Cells::from_fn(self.grid(), |at| self.kind(at) == kind);
        let mut blocks = Vec::new();
        for start in self.grid().points() {
            if !open[start] {
                continue;
            }
            let mut end = start;
            for (east, south) in [(1, 0), (0, 1)] {
                let fills = |end| start.rectangle(end).all(|at| open.get(at) == Some(&true));
                while fills(end.offset(east, south)) {
                    end = end.offset(east, south);
                }
            }
            start.rectangle(end).for_each(|at| open[at] = false);
            blocks.push(if end == start {
                start.to_string()
            } else {
                format!("{start}-{end}")
            });
        }
        blocks
    }

    /// "Spearmen 1 at D4 (11/15, ladder)".
    pub fn describe(self, unit: &Unit) -> String {
        let mut notes = vec![format!("{}/{}", unit.models, self.siege.troop(unit).models)];
        notes.extend(unit.gear.map(|gear| gear.name().to_owned()));
        notes.extend((unit.stance == Stance::FullCover).then(|| "Full Cover".to_owned()));
        notes.extend(unit.routed.then(|| "routed".to_owned()));

        let declared = self.board.declared.iter().find(|(id, _)| *id == unit.id);
        match (declared, unit.turn) {
            (Some((_, Declaration::Assault { at, .. })), _) => {
                notes.push(format!("assaulting {at}"))
            }
            (Some((_, Declaration::Batter { at })), _) => notes.push(format!("battering {at}")),
            (None, Activity::Fresh) => {}
            (None, Activity::Idle) => notes.push("idle".to_owned()),
            (None, _) => notes.push("ordered".to_owned()),
        }
        format!(
            "{} at {} ({})",
            self.siege.name(unit),
            unit.at,
            notes.join(", ")
        )
    }
}
