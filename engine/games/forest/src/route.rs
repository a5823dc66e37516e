//! Finds a party's way by its notes: along known links, or else over the likeliest untried edge.

use sandtable_core::{Dir, Rng};

use crate::{
    cast::{Forest, Who},
    notes::{Notes, Subject},
    order::Way,
    survey::{Region, Relation, Survey, cells},
    view::{Own, View},
    wood::{Edge, Spot, Tile, nth_cell},
};

/// The steps from the centre of a tile to the centre of the next.
const TILE_STEPS: f32 = 3.0;
/// For how many turns a bearing of a ward is trusted.
const FRESH: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Quarry {
    Haven,
    Ward(Who),
}

pub struct Route {
    /// `None` when the party has arrived.
    pub way: Option<Way>,
    /// Whether the notes show the whole of it.
    pub is_known: bool,
    steps: f32,
}

pub struct Guide<'a> {
    rules: &'a Forest,
    view: &'a View,
    at: Spot,
    notes: &'a Notes,
    survey: Survey<'a>,
    /// The tiles that known links lead to, with the steps to their centres and the first edge.
    reached: Vec<(Tile, f32, Option<Dir>)>,
}

impl<'a> Guide<'a> {
    pub fn new(rules: &'a Forest, view: &'a View, own: Own, notes: &'a Notes) -> Guide<'a> {
        let mut guide = Guide {
            rules,
            view,
            at: own.at,
            notes,
            survey: Survey::new(rules, view, notes),
            reached: vec![(own.at.tile, 0.0, None)],
        };
        let mut exits = Dir::SQUARE;
        exits.sort_by_key(|&dir| own.at.steps_to(Some(dir)));
        let mut next = 0;
        while let Some(&from) = guide.reached.get(next) {
            for dir in exits {
                if let Some(Edge::Open(beyond)) = notes.edge(from.0, dir)
                    && guide.reached.iter().all(|&(tile, ..)| tile != beyond)
                {
                    let (steps, first) = guide.leave(from, dir);
                    guide.reached.push((beyond, steps, Some(first)));
                }
            }
            next += 1;
        }
        guide
    }

    /// The steps to the centre beyond an edge of a reached tile, and the first edge on the way.
    fn leave(&self, (_, steps, first): (Tile, f32, Option<Dir>), dir: Dir) -> (f32, Dir) {
        match first {
            Some(first) => (steps + TILE_STEPS, first),
            None => (f32::from(self.at.steps_to(Some(dir)) + 2), dir),
        }
    }

    /// The quarry's spot if it is in sight, and the true cells where it may be.
    fn locate(&self, quarry: Quarry) -> (Option<Spot>, Region) {
        let compass = &self.rules.compass;
        let ward = match quarry {
            Quarry::Haven => {
                return (
                    self.view.landmarks[self.rules.haven].map(Tile::centre),
                    self.survey.haven(),
                );
            }
            Quarry::Ward(ward) => ward,
        };
        let spot = self.view.layout[ward].at;
        let possible = spot.map_or(compass.all(), |spot| self.survey.tile(spot.tile));
        let mut likely = possible;
        let is_fresh = |turn: u8| turn + FRESH > self.view.turn;
        for bearing in self
            .notes
            .bearings
            .iter()
            .rev()
            .filter(|bearing| bearing.of == Subject::Ward(ward) && is_fresh(bearing.turn))
        {
            let narrower = likely
                & compass.spread(
                    self.survey.tile(bearing.from),
                    Relation::Bearing(bearing.dir),
                );
            likely = if narrower == 0 { likely } else { narrower };
        }
        (spot, likely)
    }

    /// Roughly how many steps away the quarry is.
    pub fn estimate(&self, quarry: Quarry) -> f32 {
        self.best(quarry, || 0.0).steps
    }

    pub fn route(&self, quarry: Quarry, rng: &mut Rng) -> Route {
        self.best(quarry, || rng.fraction() * 0.2)
    }

    fn best(&self, quarry: Quarry, mut whim: impl FnMut() -> f32) -> Route {
        let (spot, target) = self.locate(quarry);
        if let Some(spot) = spot
            && let Some(&(_, steps, first)) =
                self.reached.iter().find(|(tile, ..)| *tile == spot.tile)
        {
            let way = first.map_or(Way::To(spot.side), Way::Across);
            return Route {
                way: (spot != self.at).then_some(way),
                is_known: true,
                steps,
            };
        }

        let (grid, compass) = (self.rules.grid, &self.rules.compass);
        let targets: Vec<_> = cells(target).map(|cell| nth_cell(grid, cell)).collect();
        let mean_range = |from| {
            targets
                .iter()
                .map(|&to| f32::from(grid.distance(from, to)))
                .sum::<f32>()
                / targets.len().max(1) as f32
        };
        let ranges: Vec<f32> = grid.points().map(mean_range).collect();

        let mut best = Route {
            way: None,
            is_known: false,
            steps: f32::MAX,
        };
        for (&from, dir) in self
            .reached
            .iter()
            .flat_map(|from| Dir::SQUARE.map(|dir| (from, dir)))
        {
            let here = self.survey.tile(from.0);
            let beyond = compass.spread(here, Relation::Next(dir));
            // With the quarry out of sight, a tile already mapped is as worth a visit as any.
            let is_worth_trying = self
                .notes
                .edge(from.0, dir)
                .is_none_or(|edge| spot.is_none() && edge.beyond().is_some());
            if beyond == 0 || !is_worth_trying {
                continue;
            }
            let count = beyond.count_ones() as f32;
            let onward = cells(beyond).map(|cell| ranges[cell]).sum::<f32>() / count;
            let rim = 1.0 - count / here.count_ones() as f32;
            let (steps, first) = self.leave(from, dir);
            let steps = steps + TILE_STEPS * (onward * 1.5 + rim * 2.0) + whim();
            if steps < best.steps {
                best = Route {
                    way: Some(Way::Across(first)),
                    is_known: false,
                    steps,
                };
            }
        }
        best
    }
}
