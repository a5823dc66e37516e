//! The picture of the front (TR-44), and what a player's own adds to it (TR-45).

pub mod account;

use sandtable_core::{
    Cells, Grid, Point, Scene, Side, prose,
    scene::{At, Banner, Board, Face, Ground, Ink, Item, Lines, Map, Mark, Row, Strip, Theme},
};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank},
        front::{BREAKTHROUGH, SECTORS, Sector, Spot, forward},
        view::View,
    },
    scene::account::{signed, standing},
};

// Each trench is two rows of two cards, which keeps them large enough for a phone. Distances are in
// cells, and depths are counted from the middle of no man's land.
const SECTOR_WIDTH: i16 = 11;
/// From one sector to the next, over the column that parts them.
const PITCH: i16 = SECTOR_WIDTH + 1;
const MIDDLE: i16 = 17;
const WIRE_DEPTH: i16 = 3;
const TRENCH_DEPTH: i16 = 4;
const CARD_DEPTHS: [f32; 2] = [7.9, 14.2];
const CARD_WIDTH: f32 = 4.35;

/// A place so far right of a sector's middle, and so deep in a side's half.
pub fn at(side: Side, sector: Sector, across: f32, depth: f32) -> At {
    let middle = sector.0 as i16 * PITCH + SECTOR_WIDTH / 2;
    At(
        f32::from(middle) + across,
        f32::from(MIDDLE) + depth * f32::from(forward(side)),
    )
}

pub fn slot_at(side: Side, spot: Spot) -> At {
    at(
        side,
        spot.sector,
        [-2.5, 2.5][spot.slot % 2],
        CARD_DEPTHS[spot.slot / 2],
    )
}

fn label(at: At, text: impl Into<String>, ink: impl Into<Ink>, size: f32) -> Mark {
    Mark::Label {
        at,
        text: text.into(),
        ink: ink.into(),
        size,
        of: None,
    }
}

impl Trenches {
    /// A card with its Strength and Size, to which lying face up adds 2.
    pub(crate) fn face(&self, side: Side, card: Rank, face_up: bool, concealed: bool) -> Face {
        let kind = self.kind(card);
        let figures = kind
            .role
            .digs_in()
            .then(|| format!("{} / {}", kind.strength, self.size(card, face_up)));
        Face::Special {
            ink: side.into(),
            rank: kind.rank.clone(),
            icon: kind.icon,
            name: kind.name.clone(),
            note: figures.unwrap_or_default(),
            concealed,
        }
    }

    pub(crate) fn hand_row(&self, side: Side, hand: Pile) -> Row {
        let item = |card| Item {
            face: self.face(side, card, false, false),
            counts: true,
        };
        Row {
            items: hand.cards().map(item).collect(),
            ..Row::default()
        }
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let mut board = Board::new(self.map(view));
        for sector in Sector::ALL {
            self.draw_sector(view, sector, &mut board.marks);
        }
        for side in Side::BOTH {
            Spot::all().for_each(|spot| self.draw_slot(view, side, spot, &mut board.marks));
        }

        let mut strips = Vec::new();
        for (side, own) in view.known() {
            let mut orders = standing(own.saving);
            orders[..1].make_ascii_uppercase();
            strips.push(Strip {
                title: format!("{} hand · figures are Strength / Size", self.name(side)),
                rows: vec![self.hand_row(side, own.hand)],
                footer: orders,
            });
            strips.extend(own.spied.map(|hand| Strip {
                title: format!("{} hand, as seen from the air", self.name(side.enemy())),
                rows: vec![self.hand_row(side.enemy(), hand)],
                footer: String::new(),
            }));
        }

        let banner = |side: Side| Banner {
            ink: side.into(),
            name: self.name(side).to_owned(),
            note: self.strength_return(view, side),
            active: view.front.due().contains(side.seat()),
        };
        Scene {
            subtitle: format!("{} · {}", self.caption(view), self.tally(view)),
            banners: Side::BOTH.map(banner).into(),
            boards: vec![board],
            strips,
            words: self.account(view),
            ..Scene::default()
        }
    }

    fn map(&self, view: &View) -> Map {
        let ground = |point: Point| {
            let (sector, across) = (Sector((point.x / PITCH) as usize), point.x % PITCH);
            let (side, depth) = (Side(u8::from(point.y < MIDDLE)), (point.y - MIDDLE).abs());
            let is_wired = self.wire(&view.front, side, sector) > 0 && !(4..=6).contains(&across);
            let scatter = point.x * point.x * 7 + point.y * point.y * 13 + point.x * point.y;
            match depth {
                WIRE_DEPTH if is_wired && across < SECTOR_WIDTH => Ground::Wire,
                TRENCH_DEPTH => Ground::Trench,
                // Communication trenches run back between the sectors.
                _ if depth > TRENCH_DEPTH && across == SECTOR_WIDTH => Ground::Trench,
                _ if depth > 1 && scatter % 7 == 0 => Ground::Craters,
                _ => Ground::Open,
            }
        };
        let grid = Grid::squares(PITCH * SECTORS as i16 - 1, MIDDLE * 2 + 1);
        Map::new(Cells::from_fn(grid, ground), Lines::Bare, Theme::Mud)
    }

    /// A sector's name and value, its track and both wire figures.
    fn draw_sector(&self, view: &View, sector: Sector, marks: &mut Vec<Mark>) {
        let place = |across, down| at(Side(0), sector, across, down);
        if sector.0 > 0 {
            let (edge, depth) = (f32::from(PITCH) / -2.0, f32::from(WIRE_DEPTH));
            marks.push(Mark::Trail {
                path: vec![place(edge, -depth), place(edge, depth)],
                ink: Ink::Plain,
            });
        }

        let ground = &self.sectors[sector.0];
        let name = format!("{sector} · {} ×{}", ground.name, ground.value);
        let size = (21.0 / prose::width(&name) as f32).min(1.2);
        marks.push(label(place(0.0, -1.2), name, Ink::Plain, size));

        let line = view.front.lines[sector.0];
        for step in -BREAKTHROUGH..=BREAKTHROUGH {
            let spot = place(f32::from(step) * 1.55, 1.0);
            let ink = match step.signum() {
                1 => Side(0).into(),
                -1 => Side(1).into(),
                _ => Ink::Plain,
            };
            if step == line {
                marks.push(Mark::Ring {
                    at: spot,
                    radius: 0.88,
                    ink,
                });
            }
            marks.push(label(
                spot,
                signed(step),
                ink,
                if step == line { 1.35 } else { 0.9 },
            ));
        }

        for side in Side::BOTH {
            let wire = format!("wire {}", self.wire(&view.front, side, sector));
            marks.push(label(
                at(side, sector, 0.0, f32::from(WIRE_DEPTH) - 0.1),
                wire,
                side,
                1.05,
            ));
        }
    }

    fn draw_slot(&self, view: &View, side: Side, spot: Spot, marks: &mut Vec<Mark>) {
        let (post, at) = (view.front.posts(side)[spot], slot_at(side, spot));
        let face_up = post.is_some_and(|post| post.shown.is_some());
        let face = match (view.card(side, spot), post) {
            (Some(card), _) => self.face(side, card, face_up, !face_up),
            (None, Some(_)) => Face::Back(side.into()),
            (None, None) => Face::Slot,
        };
        let is_back = matches!(face, Face::Back(_));
        marks.push(Mark::Card {
            at,
            face,
            size: CARD_WIDTH,
        });

        let near = |across, down| At(at.0 + across, at.1 + down);
        marks.push(label(near(1.65, -2.65), spot.to_string(), Ink::Plain, 1.05));

        let post = post.unwrap_or_default();
        if let Some(mark) = post.mark {
            let (place, size) = if is_back {
                (near(0.0, 1.9), 1.8)
            } else {
                (near(1.3, -0.1), 1.3)
            };
            marks.push(label(place, format!("<{mark}"), Ink::Plain, size));
        }
        if post.fresh || post.fired {
            let flag = if post.fresh { "fresh" } else { "fired" };
            marks.push(label(
                near(0.0, if is_back { -1.4 } else { -0.2 }),
                flag,
                Ink::Plain,
                1.2,
            ));
        }
    }
}
