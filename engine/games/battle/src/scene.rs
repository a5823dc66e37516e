//! The table as a picture, and in words.

use sandtable_core::{
    Icon, PieceId, Scene, Shape, Side, prose,
    scene::{self, At, Banner, Counter, Ink, Look, Mark, bearing},
};

use crate::{
    Battle,
    rules::{
        board::{Deed, Pending, Place, Stage},
        geometry::{BASE, Stance},
        position::Position,
        terrain::{Battlefield, Terrain},
        victory::Condition,
        view::View,
    },
};

/// The characters that the lines for units share, so that the words fit one message.
const UNIT_WORDS: usize = 2300;

/// The terrain in words.
pub fn legend(field: &Battlefield) -> String {
    let kinds = Terrain::SIGNS.iter().skip(1).filter_map(|&(_, kind)| {
        let outline = field.outline(
            field
                .grid
                .points()
                .filter(|&point| field.terrain[point] == kind),
        );
        (!outline.is_empty()).then(|| format!("; {} {outline}", kind.name()))
    });
    let (first, last) = field.centres();
    let legend = format!(
        "Bases are 4″ wide, centred in {first}–{last}{}.",
        kinds.collect::<String>()
    );
    prose::clip(&legend, 600)
}

impl Battle {
    pub(crate) fn caption(&self, turn: u8, active: Side) -> String {
        let whose = prose::possessive(self.roster.side_name(active));
        format!("Turn {turn} of {} · {whose} turn", self.turns)
    }

    pub(crate) fn subtitle(&self, view: &View) -> String {
        let board = &view.board;
        match board.stage {
            _ if board.ending.is_some() => format!("The battle ended in turn {}", board.turn),
            Stage::Deployment => "Deployment".to_owned(),
            _ => self.caption(board.turn, board.active),
        }
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let board = view.laid_out();
        let position = self.read(&board);

        let mut table = scene::Board::new(self.field.map.clone());
        table.marks = position.zones();
        let standing = board.ids().filter(|&id| position.is_on_table(id));
        table
            .marks
            .extend(standing.clone().map(|id| position.frontage(id)));
        table.counters = standing.map(|id| position.counter(id)).collect();

        let subtitle = self.subtitle(view);
        Scene {
            words: position.words(&subtitle),
            subtitle,
            banners: Side::BOTH.map(|side| position.banner(side)).into(),
            boards: vec![table],
            ..Scene::default()
        }
    }
}

impl Position<'_> {
    fn is_acting(self, side: Side) -> bool {
        let board = self.board;
        board.ending.is_none() && (board.stage == Stage::Deployment || board.active == side)
    }

    fn zones(self) -> Vec<Mark> {
        let mut marks = Vec::new();
        if let Some(objective) = &self.rules.objective {
            marks.push(Mark::Zone {
                cells: objective.area.clone(),
                ink: Ink::Gold,
            });
            marks.push(Mark::Sign {
                at: objective.middle.into(),
                icon: Icon::FlyingFlag,
                ink: Ink::Gold,
                size: 2.5,
            });
        }
        for side in Side::BOTH {
            let waiting = self
                .board
                .roster(side)
                .filter(|&id| self.board[id].place == Place::Waiting);
            let arrivals = waiting.filter_map(|id| self.entry(id).arrival.as_ref());
            for arrival in arrivals.clone() {
                let middle = arrival.points[arrival.points.len() / 2];
                let label = Mark::Label {
                    at: middle.into(),
                    text: format!("Turn {}", arrival.turn),
                    ink: side.into(),
                    size: 1.2,
                    of: None,
                };
                let is_there =
                    |mark: &Mark| matches!(mark, Mark::Label { at, .. } if *at == middle.into());
                if !marks.iter().any(is_there) {
                    marks.push(label);
                }
            }
            let mut cells: Vec<_> = arrivals
                .flat_map(|arrival| arrival.points.clone())
                .collect();
            if self.board.stage == Stage::Deployment {
                cells.extend(&self.rules.army(side).zone);
            }
            cells.sort();
            cells.dedup();
            if !cells.is_empty() {
                marks.push(Mark::Zone {
                    cells,
                    ink: side.into(),
                });
            }
        }
        marks
    }

    /// BA-9: the front arc, as a wedge that stands out beyond a unit's base and its label.
    fn frontage(self, id: PieceId) -> Mark {
        let Stance { at, facing } = self.stance(id);
        let corner = |(eighths, radius): (i8, f32)| {
            let angle = bearing(Shape::Squares, facing.turned(eighths)).to_radians();
            At(
                f32::from(at.x) + radius * angle.sin(),
                f32::from(at.y) - radius * angle.cos(),
            )
        };
        Mark::Trail {
            path: [(-1, 2.0), (0, 3.2), (1, 2.0)].map(corner).into(),
            ink: self.side(id).into(),
        }
    }

    pub fn is_spent(self, id: PieceId) -> bool {
        [Deed::Moved, Deed::Shot, Deed::Struck]
            .into_iter()
            .any(|deed| self.has(id, deed))
    }

    fn counter(self, id: PieceId) -> Counter {
        let (unit, entry) = (self.board[id], self.entry(id));
        let is_moving =
            self.commitment(id).is_some() || self.board.pending == Some(Pending::Offer(id));
        let is_live = self.board.ending.is_none();
        let states = [
            (self.board.stage == Stage::Deployment, Look::Hidden),
            (is_live && is_moving, Look::Selected),
            (is_live && self.is_spent(id) && !is_moving, Look::Spent),
            (self.strength_left(id) == 0, Look::Down),
        ];
        let badges = [
            (entry.general, Icon::Crown),
            (entry.hero, Icon::WingedSword),
        ];
        let (name, tag) = (self.name(id), self.rules.roster.tag(unit.label));
        Counter {
            size: BASE.into(),
            strength: Some((self.strength_left(id), entry.troop.strength)),
            facing: Some(bearing(Shape::Squares, unit.stance.facing)),
            states: those(states).collect(),
            badges: those(badges).collect(),
            ..Counter::new(unit.stance.at, unit.side, entry.troop.icon, name, tag)
        }
    }

    fn banner(self, side: Side) -> Banner {
        let (board, active) = (self.board, self.is_acting(side));
        let condition = self
            .rules
            .objective
            .as_ref()
            .map(|objective| objective.condition);
        let notes = [
            Some(format!(
                "{} of {} units",
                board.left(side),
                board.roster(side).count()
            )),
            matches!(condition, Some(Condition::Score { .. }))
                .then(|| prose::count(board.scores[side], "point", "points")),
            board
                .activations
                .filter(|_| active)
                .map(|left| format!("{left} to activate")),
        ];
        Banner {
            ink: side.into(),
            name: self.rules.roster.side_name(side).to_owned(),
            note: prose::join(notes.into_iter().flatten(), " · "),
            active,
        }
    }

    fn words(self, subtitle: &str) -> Vec<String> {
        let rules = self.rules;
        let mut lines = vec![format!("{subtitle}."), rules.legend.clone()];
        if let Some(objective) = &rules.objective {
            let area = prose::clip(&rules.field.outline(objective.area.clone()), 60);
            lines.push(format!("The objective is {}, {area}.", objective.name));
        }
        for side in Side::BOTH {
            let Banner { name, mut note, .. } = self.banner(side);
            if self.board.stage == Stage::Deployment {
                let zone = rules.field.outline(rules.army(side).zone.clone());
                note += &format!(" · deploys in {}", prose::clip(&zone, 60));
            }
            lines.push(format!("{name}: {note}."));

            let share = UNIT_WORDS / self.board.units.len();
            let left = self
                .board
                .roster(side)
                .filter(|&id| self.board[id].place != Place::Lost);
            lines.extend(left.map(|id| prose::clip(&self.standing(id), share)));
        }
        lines
    }

    /// "Levy: 9/15 at R12 facing S, hill, fighting Warband 1 (move 6″, melee +0)."
    fn standing(self, id: PieceId) -> String {
        let unit = &self.board[id];
        let place = match (unit.place, &self.entry(id).arrival) {
            (Place::Table, _) => {
                let opponents = self.opponents(id).map(|enemy| self.name(enemy));
                let parts = [
                    (
                        true,
                        format!("at {} facing {}", unit.stance.at, unit.stance.facing),
                    ),
                    (
                        self.terrain(id) != Terrain::Open,
                        self.terrain(id).name().to_owned(),
                    ),
                    (
                        self.is_engaged(id),
                        format!("fighting {}", prose::list(opponents, "and")),
                    ),
                    (self.is_spent(id), "has acted".to_owned()),
                ];
                prose::join(those(parts), ", ")
            }
            (_, Some(arrival)) => {
                let points = self.rules.field.outline(arrival.points.clone());
                format!("arrives from turn {} at {points}", arrival.turn)
            }
            (_, None) => "to be deployed".to_owned(),
        };
        format!(
            "{}: {} {place} ({}).",
            self.name(id),
            self.rules.left(unit),
            self.values(id)
        )
    }

    /// "move 6″, melee +2, armoured, Heavy".
    pub fn values(self, id: PieceId) -> String {
        let (entry, troop) = (self.entry(id), self.troop(id));
        let weapon = if troop.is_caster() {
            "spell"
        } else {
            "shooting"
        };
        let shooting = troop
            .shooting
            .map_or(String::new(), |modifier| format!(", {weapon} {modifier:+}"));
        let traits = [
            (troop.armoured, ", armoured"),
            (troop.heavy, ", Heavy"),
            (entry.hero, ", Hero"),
            (entry.general, ", General"),
        ];
        let traits: String = those(traits).collect();
        format!(
            "move {}″, melee {:+}{shooting}{traits}",
            troop.pace, troop.melee
        )
    }
}

/// The items that apply.
fn those<T>(items: impl IntoIterator<Item = (bool, T)>) -> impl Iterator<Item = T> {
    items
        .into_iter()
        .filter_map(|(applies, item)| applies.then_some(item))
}
