//! The battle as a picture and in words.

use sandtable_core::{
    Icon, PieceId, Point, Scene, Side,
    prose::{self, join},
    scene::{self, Banner, Counter, Ink, Look, Mark},
};

use crate::{
    Squads,
    rules::{
        area::Area,
        board::{Board, Driver, Gun, Phase},
        targeting::SMOKE_RADIUS,
        troops::FigureId,
        victory::OBJECTIVE_RANGE,
        view::View,
    },
};

/// The characters that the units, and each kind of terrain, may take of a message.
const UNIT_WORDS: usize = 2300;
const TERRAIN_WORDS: usize = 230;

/// An area as a few rectangles: "G2-I4, M4".
fn rectangles(mut area: Area) -> String {
    let mut names = Vec::new();
    loop {
        let Some(corner) = area.points().next() else {
            return names.join(", ");
        };
        let mut far = corner;
        for (dx, dy) in [(1, 0), (0, 1)] {
            while corner
                .rectangle(far.offset(dx, dy))
                .all(|point| area.has(point))
            {
                far = far.offset(dx, dy);
            }
        }
        corner.rectangle(far).for_each(|point| area.remove(point));
        names.push(if far == corner {
            corner.to_string()
        } else {
            format!("{corner}-{far}")
        });
    }
}

fn sign(at: Point, icon: Icon, ink: Ink) -> Mark {
    Mark::Sign {
        at: at.into(),
        icon,
        ink,
        size: 1.0,
    }
}

impl Squads {
    pub(crate) fn caption(&self, board: &Board) -> String {
        let side = prose::possessive(&self[board.active].name);
        let round = format!("Round {} of {}", board.round, self.rounds);
        match board.phase {
            Phase::Deployment => format!("{side} set-up"),
            Phase::Movement => format!("{round} · {side} movement"),
            Phase::Shooting => format!("{round} · {side} shooting"),
            Phase::Over => format!("{round} · The battle is over"),
        }
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let board = &view.board;
        let scores = self.scores(board);
        let banner = |side: Side| Banner {
            ink: side.into(),
            name: self[side].name.clone(),
            note: prose::count(scores[side.index()], "point", "points"),
            active: side == board.active && board.phase != Phase::Over,
        };
        Scene {
            subtitle: self.caption(board),
            banners: Side::BOTH.map(banner).into(),
            boards: vec![scene::Board {
                counters: self
                    .standing(board)
                    .map(|figure| self.counter(board, figure))
                    .collect(),
                marks: self.marks(board),
                ..scene::Board::new(self.map.clone())
            }],
            words: self.words(view),
            ..Scene::default()
        }
    }

    fn marks(&self, board: &Board) -> Vec<Mark> {
        let mut marks = Vec::new();
        if board.phase == Phase::Deployment {
            marks.push(Mark::Zone {
                cells: self[board.active].zone.points().collect(),
                ink: board.active.into(),
            });
        }
        for &objective in &self.terrain.objectives {
            let ink = self.holder(board, objective).map_or(Ink::Gold, Ink::Side);
            // Tinted ground, since a ring would be taken for a burst and would cross the arrows.
            let ground = Area::in_range(objective, OBJECTIVE_RANGE).and(&self.terrain.open);
            marks.push(Mark::Zone {
                cells: ground.points().collect(),
                ink,
            });
            marks.push(sign(objective, Icon::FlyingFlag, Ink::Gold));
        }
        marks.extend(
            board
                .wrecks
                .iter()
                .map(|&wreck| sign(wreck, Icon::Fire, Ink::Harm)),
        );
        for &(_, centre) in &board.smoke {
            marks.push(Mark::Cloud {
                at: centre.into(),
                radius: SMOKE_RADIUS,
            });
        }
        marks
    }

    /// SQ-77: the points that a side's watchers see within range.
    pub(crate) fn watched(&self, board: &Board, side: Side) -> Vec<Point> {
        let watchers = self
            .fielded(board, side)
            .filter(|&unit| board[unit].watching);
        let armed = |figure| {
            let weapon = self
                .usable(board, figure)
                .filter(|weapon| !weapon.is_guess())?;
            Some((board[figure].at, weapon.range))
        };
        let guns = watchers
            .flat_map(|unit| self[unit].figures())
            .filter_map(armed);
        let covered = self.under_fire(board, guns, &self.terrain.open);
        covered.points().collect()
    }

    fn counter(&self, board: &Board, figure: FigureId) -> Counter {
        let id = self[figure].unit;
        let (unit, state) = (&self[id], &board[id]);
        let is_lead = self.living(board, id).next() == Some(figure);
        let special = self[figure]
            .weapon
            .as_ref()
            .filter(|_| self[figure].specialist);
        let has_acted = match board.phase {
            Phase::Movement => state.turn.stance.is_some(),
            _ => state.turn.acted,
        };
        let looks = [
            (board.commanders.0.contains(&Some(id)), Look::Leader),
            (state.broken, Look::Fleeing),
            (has_acted && board.phase != Phase::Over, Look::Spent),
            (!is_lead, Look::Unlabelled),
        ];
        let badges = [
            (is_lead && state.watching, Icon::EyeTarget),
            (self.passengers(board, id).is_some(), Icon::Person),
            (board[figure].gun != Gun::Ready, Icon::Cancel),
            (state.hull.trackless, Icon::BrokenShield),
            (state.hull.adrift, Icon::KnockedOutStars),
        ];
        let strength = match unit.kind.chassis {
            Some(chassis) => (state.hull.crew, chassis.crew),
            None => (board[figure].wounds, unit.kind.wounds),
        };
        Counter {
            size: if unit.is_vehicle() { 1.5 } else { 1.1 },
            group: (unit.figures.len() > 1).then(|| unit.tag.clone()),
            strength: (strength.1 > 1).then_some(strength),
            states: looks
                .into_iter()
                .filter_map(|(shows, look)| shows.then_some(look))
                .collect(),
            badges: badges
                .into_iter()
                .filter_map(|(shows, icon)| shows.then_some(icon))
                .collect(),
            ..Counter::new(
                board[figure].at,
                unit.side,
                special
                    .and_then(|weapon| weapon.icon)
                    .unwrap_or(unit.kind.icon),
                if is_lead {
                    unit.name.clone()
                } else {
                    self.figure_name(figure)
                },
                &unit.tag,
            )
        }
    }

    fn words(&self, view: &View) -> Vec<String> {
        let (board, terrain) = (&view.board, &self.terrain);
        let mut words = vec![format!(
            "The board runs from A1 to {}, a point to an inch.",
            terrain.grid.last()
        )];

        let objective = |&at: &Point| match self.holder(board, at) {
            Some(side) => format!("{at} (held by {})", self[side].name),
            None => at.to_string(),
        };
        let solid = terrain
            .grid
            .points()
            .filter(|&point| !terrain.open.has(point));
        let features = [
            (
                "Objectives",
                join(terrain.objectives.iter().map(objective), ", "),
            ),
            ("Cover", rectangles(terrain.cover.clone())),
            (
                "Solid",
                rectangles(solid.chain(board.wrecks.iter().copied()).collect()),
            ),
            (
                "Smoke around",
                join(board.smoke.iter().map(|(_, centre)| centre), ", "),
            ),
        ];
        for (what, places) in features
            .into_iter()
            .filter(|(_, places)| !places.is_empty())
        {
            words.push(format!("{what}: {}.", prose::clip(&places, TERRAIN_WORDS)));
        }

        let scores = self.scores(board);
        for side in Side::BOTH {
            let points = prose::count(scores[side.index()], "point", "points");
            words.push(format!("{}, with {points}:", self[side].name));
            for &unit in self[side]
                .units
                .iter()
                .filter(|&&unit| self.is_alive(board, unit))
            {
                words.push(prose::clip(
                    &self.describe(view, unit),
                    UNIT_WORDS / self.all_units().len(),
                ));
            }
        }
        words
    }

    /// "Troopers 3: C4 B3 D3; rifle 16", machine gun 24" on D3; has smoke."
    pub(crate) fn describe(&self, view: &View, unit: PieceId) -> String {
        let (board, kind) = (&view.board, &self[unit].kind);
        let (state, figures) = (&board[unit], self.living(board, unit));
        let mut notes = vec![match state.aboard {
            true => format!(
                "{} aboard on {}",
                figures.clone().count(),
                self.lead(board, unit)
            ),
            false => join(figures.clone().map(|figure| board[figure].at), " "),
        }];

        let flags = [
            (board.commanders.0.contains(&Some(unit)), "commander"),
            (state.broken, "broken"),
            (self.is_engaged(board, unit), "engaged"),
            (state.turn.rallied, "just rallied"),
            (state.hull.trackless, "tracks destroyed"),
            (state.hull.driver != Driver::Seated, "no driver"),
            (state.hull.adrift, "out of control"),
            (state.hull.under_way, "under way"),
            (self[unit].packs.is_some(), "packs"),
            (state.smoke, "has smoke"),
        ];
        if state.watching {
            notes.push(match view.watches.iter().find(|watch| watch.unit == unit) {
                Some(watch) => format!("on overwatch for {}", watch.trigger.describe()),
                None => "on overwatch".to_owned(),
            });
        }
        notes.extend(
            flags
                .into_iter()
                .filter(|(holds, _)| *holds)
                .map(|(_, flag)| flag.to_owned()),
        );
        if self[unit].is_vehicle() {
            notes.push(format!("crew {}", state.hull.crew));
        } else if kind.wounds > 1 {
            notes.push(format!(
                "Wounds {}",
                join(figures.clone().map(|figure| board[figure].wounds), " ")
            ));
        }

        let mut weapons: Vec<_> = figures
            .filter_map(|figure| self.describe_weapon(board, figure))
            .collect();
        weapons.dedup();
        notes.extend(weapons);
        format!("{}: {}.", self[unit].name, notes.join(", "))
    }

    fn describe_weapon(&self, board: &Board, figure: FigureId) -> Option<String> {
        let weapon = self[figure].weapon.as_ref()?;
        let heavy = if weapon.heavy && !self.unit_of(figure).is_vehicle() {
            "heavy "
        } else {
            ""
        };
        let state = match board[figure].gun {
            Gun::Jammed(_) => " jammed".to_owned(),
            Gun::Gone => " out of action".to_owned(),
            Gun::Ready if weapon.range == u8::MAX => String::new(),
            Gun::Ready => format!(" {}\"", weapon.range),
        };
        let place = self[figure]
            .specialist
            .then(|| format!(" on {}", board[figure].at));
        Some(format!(
            "{heavy}{}{state}{}",
            weapon.name.to_lowercase(),
            place.unwrap_or_default()
        ))
    }
}
