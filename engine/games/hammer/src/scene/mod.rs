//! A view as a picture.

mod account;

use sandtable_core::{
    Cells, Icon, PieceId, Point, Scene, Side, prose,
    scene::{self, At, Banner, Counter, Ink, Lines, Look, Map, Mark},
};

use crate::{
    Hammer,
    rules::{
        fog::Sighting,
        state::{Flag, Place, Stage},
        troops::Kind,
        view::View,
    },
};

impl Hammer {
    pub(crate) fn caption(&self, view: &View) -> String {
        match &view.sequence.stage {
            Stage::Deploying { .. } => "Deployment".to_owned(),
            Stage::Acting(side) => format!(
                "Turn {} of {} · {} move",
                view.field.turn,
                self.turns,
                prose::possessive(&self.army(*side).name)
            ),
            Stage::Over(_) => format!("Turn {} · The battle is over", view.field.turn),
        }
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let board = self.on(&view.field);
        let ground = Cells::from_fn(self.grid, |area| board.terrain(area).ground());
        let mut drawn = scene::Board::new(Map::new(ground, Lines::Cells, self.theme));
        drawn.marks = self.marks(view);

        drawn.counters = self.last_seen(view);
        for airborne in [false, true] {
            for id in board
                .ids()
                .filter(|&id| view.field[id].is(Flag::Airborne) == airborne)
            {
                drawn.counters.extend(self.counters(view, id));
            }
        }

        let banners = Side::BOTH.map(|side| Banner {
            ink: side.into(),
            name: self.army(side).name.clone(),
            note: self.note(view, side),
            active: view.sequence.is_due(side),
        });
        Scene {
            subtitle: self.caption(view),
            banners: banners.into(),
            boards: vec![drawn],
            words: self.account(view),
            ..Scene::default()
        }
    }

    fn token(&self, id: PieceId, at: Point, sp: u8) -> Counter {
        let profile = &self[id];
        Counter {
            strength: Some((sp, profile.sp)),
            ..Counter::new(at, profile.side, profile.icon, &profile.name, &profile.tag)
        }
    }

    /// HA-133: the markers of unseen units. A character who was seen with troops is their badge.
    fn last_seen(&self, view: &View) -> Vec<Counter> {
        let markers = (view.markers.iter()).filter(|(id, _)| self[*id].mount.is_none());
        let counter = |&(id, marker): &(PieceId, Sighting)| {
            let company = (markers.clone())
                .filter(|(_, other)| (other.at, other.turn) == (marker.at, marker.turn))
                .map(|&(other, _)| &self[other]);
            let kind = self[id].kind;
            let is_badge = kind.is_character() && company.clone().any(|it| it.kind.is_troops());
            let characters = company.filter(|it| kind.is_troops() && it.kind.is_character());
            (!is_badge).then(|| Counter {
                states: vec![Look::LastSeen(marker.turn.into())],
                badges: characters.map(|it| it.icon).collect(),
                ..self.token(id, marker.at, marker.sp)
            })
        };
        markers.clone().filter_map(counter).collect()
    }

    /// A unit's counter, with the characters in it as badges.
    fn counters(&self, view: &View, id: PieceId) -> Vec<Counter> {
        let (board, unit, kind) = (self.on(&view.field), &view.field[id], self[id].kind);
        let Some(at) = unit.at().filter(|&at| {
            !kind.is_character()
                || board
                    .occupant(at)
                    .is_none_or(|host| self[host].kind.is_character())
        }) else {
            return Vec::new();
        };
        let is_acting = view
            .sequence
            .activation
            .as_ref()
            .is_some_and(|open| open.unit == id);
        let looks = [
            (kind.is_character(), Look::Leader),
            (unit.is(Flag::Petrified), Look::Petrified),
            (unit.is_bolting(), Look::Fleeing),
            (unit.is(Flag::Airborne), Look::Airborne),
            (
                unit.is(Flag::Burning) || unit.ground().is_some_and(|area| board.is_burning(area)),
                Look::Burning,
            ),
            (is_acting, Look::Selected),
            (
                !is_acting
                    && unit.is(Flag::Activated)
                    && view.sequence.active() == Some(self[id].side),
                Look::Spent,
            ),
        ];
        let company = board
            .companions(id)
            .iter()
            .filter(|_| kind.is_troops())
            .chain(board.passenger(id));
        let signs = [
            (
                unit.ground().is_some_and(|area| board.is_misty(area)),
                Icon::Fog,
            ),
            (unit.is(Flag::Broken), Icon::Cancel),
            (view.bearers.has(id), Icon::ScrollUnfurled),
        ];
        let counter = Counter {
            facing: Some(scene::bearing(self.grid.shape, unit.facing)),
            states: looks
                .into_iter()
                .filter_map(|(shows, look)| shows.then_some(look))
                .collect(),
            badges: company
                .map(|character| self[character].icon)
                .chain(
                    signs
                        .into_iter()
                        .filter_map(|(shows, icon)| shows.then_some(icon)),
                )
                .collect(),
            ..self.token(id, at, unit.sp)
        };
        let is_group = kind.is_troops()
            && !kind.is_creature()
            && !kind.is_artillery()
            && kind != Kind::Chariots;
        if self.skirmish_scale && is_group {
            figures(counter, unit.sp)
        } else {
            vec![counter]
        }
    }

    fn marks(&self, view: &View) -> Vec<Mark> {
        let (board, mut marks) = (self.on(&view.field), Vec::new());
        if view.sequence.is_deploying() {
            marks.extend(Side::BOTH.map(|side| Mark::Zone {
                cells: self.army(side).zone.clone(),
                ink: side.into(),
            }));
        } else if let Some(side) = view
            .side()
            .filter(|_| self.fog && view.sequence.active().is_some())
        {
            let is_dark =
                |&area: &Point| !board.is_watched(side, area) && board.occupant(area).is_none();
            marks.push(Mark::Fog {
                cells: self.grid.points().filter(is_dark).collect(),
            });
        }
        for &area in &self.objectives {
            marks.push(Mark::Zone {
                cells: vec![area],
                ink: Ink::Gold,
            });
            if board.occupant(area).is_none() {
                marks.push(Mark::Sign {
                    at: area.into(),
                    icon: Icon::FlyingFlag,
                    ink: Ink::Gold,
                    size: 0.5,
                });
            }
        }
        for (&area, &lost) in view
            .field
            .damage
            .iter()
            .filter(|&(&area, _)| board.terrain(area).is_fortification())
        {
            let whole = self.terrain[area].structure();
            // The count moves out from under a counter, to the side that it does not face.
            let aside = board.occupant(area).map_or(0.0, |id| {
                if view.field[id].facing.vector().0 > 0 {
                    -0.66
                } else {
                    0.66
                }
            });
            let At(x, y) = area.into();
            marks.push(Mark::Label {
                at: At(x + aside, y),
                text: format!("{}/{whole}", whole - lost),
                ink: Ink::Harm,
                size: 0.35,
                of: Some(area),
            });
        }
        marks.extend(
            view.field
                .fires
                .iter()
                .filter(|fire| fire.fuel > 0)
                .map(|fire| Mark::Fire { at: fire.at.into() }),
        );
        marks.extend(view.field.clouds.iter().map(|cloud| Mark::Cloud {
            at: cloud.at.into(),
            radius: 0.62,
        }));
        marks
    }

    /// How a side stands. HA-133: in fog, its losses are its own secret.
    fn note(&self, view: &View, side: Side) -> String {
        let (board, army) = (self.on(&view.field), self.army(side));
        if let Stage::Deploying { ready } = view.sequence.stage {
            return if ready[side] { "ready" } else { "deploying" }.to_owned();
        }
        let is_known =
            !self.fog || view.viewer.knows(side.seat()) || view.sequence.active().is_none();
        let reserves = board
            .army(side)
            .iter()
            .filter(|&id| view.field[id].place == Place::Reserve)
            .count();
        let notes = [
            (
                is_known && !self.objectives.is_empty(),
                format!("holds {}", board.held(side)),
            ),
            (
                is_known,
                format!("lost {}/{} SP", board.sp_lost(side), army.exhausted_at),
            ),
            (view.field.exhausted[side], "exhausted".to_owned()),
            (reserves > 0, format!("{reserves} in reserve")),
        ];
        prose::join(
            notes
                .into_iter()
                .filter_map(|(shows, note)| shows.then_some(note)),
            " · ",
        )
    }
}

/// HA-13: a group as one figure for each SP, with the rank and file beside its named leader, clear of his pointer.
fn figures(leader: Counter, sp: u8) -> Vec<Counter> {
    let At(x, y) = leader.at;
    let is_sideways = leader.facing.is_some_and(|degrees| degrees % 180.0 == 90.0);
    let place = |along: f32, aside: f32| match is_sideways {
        true => At(x + along, y + aside),
        false => At(x + aside, y + along * 0.7),
    };
    let followers = f32::from(sp - 1);
    let size = (0.96 / followers.max(1.0)).min(0.36);
    let follower = |rank: u8| Counter {
        at: place((f32::from(rank) - (followers - 1.0) / 2.0) * size, -0.32),
        size,
        states: leader
            .states
            .iter()
            .copied()
            .filter(|&look| look == Look::Petrified)
            .chain([Look::Unlabelled])
            .collect(),
        group: Some(leader.tag.clone()),
        ..Counter::new(leader.at, leader.ink, leader.icon, &leader.name, "")
    };
    let mut figures: Vec<Counter> = (0..sp - 1).map(follower).collect();
    figures.push(Counter {
        at: place(0.0, 0.12),
        size: 0.72,
        group: Some(leader.tag.clone()),
        ..leader
    });
    figures
}
