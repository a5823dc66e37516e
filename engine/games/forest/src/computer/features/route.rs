//! Finds a party's way by its notes: along known links, or else over the likeliest untried edge.

use sandtable_core::{Dir, PieceId, Point, Rng};

use crate::{
    Forest,
    computer::{
        constraints::{Constraints, Region, Relation, cells},
        weights::Weights,
    },
    rules::{
        notes::{Bearing, Fragment, Notes, Subject},
        order::Way,
        view::{Own, View},
        wood::{Edge, Spot, Tile, nth_cell},
    },
};

/// The steps from the centre of a tile to the centre of the next.
const TILE_STEPS: f32 = 3.0;
/// For how many turns a bearing of a ward is trusted.
const FRESH: u8 = 3;
/// How many tiles past the last bearing that points that way a quarry is taken to be.
const OVERSHOOT: f32 = 1.7;

#[derive(Clone, Copy, PartialEq)]
pub enum Quarry {
    Haven,
    Ward(PieceId),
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
    weights: &'a Weights,
    constraints: Constraints<'a>,
    /// Where the linked tiles lie among themselves.
    fragment: Fragment,
    /// The tiles that known links lead to, with the steps to their centres and the first edge.
    reached: Vec<(Tile, f32, Option<Dir>)>,
}

impl<'a> Guide<'a> {
    pub fn new(
        rules: &'a Forest,
        view: &'a View,
        own: Own,
        notes: &'a Notes,
        weights: &'a Weights,
    ) -> Guide<'a> {
        let mut guide = Guide {
            rules,
            view,
            at: own.at,
            notes,
            weights,
            fragment: notes.fragment(own.at.tile),
            constraints: Constraints::new(rules, view, notes),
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
                    self.constraints.haven(),
                );
            }
            Quarry::Ward(ward) => ward,
        };
        let spot = self.view.layout[ward].at;
        let possible = spot.map_or(compass.all(), |spot| self.constraints.tile(spot.tile));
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
                    self.constraints.tile(bearing.from),
                    Relation::Bearing(bearing.dir),
                );
            likely = if narrower == 0 { likely } else { narrower };
        }
        (spot, likely)
    }

    fn place(&self, tile: Tile) -> Option<Point> {
        let mut places = self.fragment.iter();
        places
            .find(|&&(other, _)| other == tile)
            .map(|&(_, place)| place)
    }

    /// Where the bearings taken from linked tiles put the quarry among them, across and down. The
    /// constraints lose this when they cannot place the tiles themselves.
    fn fix(&self, quarry: Quarry, spot: Option<Spot>) -> Option<[f32; 2]> {
        let is_apt = |bearing: &&Bearing| match quarry {
            Quarry::Haven => bearing.of == Subject::Haven,
            Quarry::Ward(_) if spot.is_some() => bearing.seen_on == spot.map(|spot| spot.tile),
            Quarry::Ward(ward) => {
                bearing.of == Subject::Ward(ward) && bearing.turn + FRESH > self.view.turn
            }
        };
        let mut bounds = [(f32::NEG_INFINITY, f32::INFINITY); 2];
        for bearing in self.notes.bearings.iter().filter(is_apt) {
            let Some(from) = self.place(bearing.from) else {
                continue;
            };
            let (dx, dy) = bearing.dir.map_or((0, 0), Dir::vector);
            for ((least, most), (from, sign)) in bounds.iter_mut().zip([(from.x, dx), (from.y, dy)])
            {
                if sign >= 0 {
                    *least = least.max(f32::from(from + sign));
                }
                if sign <= 0 {
                    *most = most.min(f32::from(from + sign));
                }
            }
        }
        let [x, y] = bounds.map(
            |(least, most)| match (least.is_finite(), most.is_finite()) {
                (true, true) => Some(f32::midpoint(least, most)),
                (true, false) => Some(least + OVERSHOOT - 1.0),
                (false, true) => Some(most - OVERSHOOT + 1.0),
                (false, false) => None,
            },
        );
        Some([x?, y?])
    }

    /// Roughly how many steps away the quarry is.
    pub fn estimate(&self, quarry: Quarry) -> f32 {
        self.best(quarry, || 0.0).steps
    }

    pub fn route(&self, quarry: Quarry, rng: &mut Rng) -> Route {
        self.best(quarry, || rng.fraction() * 0.2)
    }

    fn best(&self, quarry: Quarry, noise: impl FnMut() -> f32) -> Route {
        let (spot, target) = self.locate(quarry);
        let known = spot.and_then(|spot| {
            let &(_, steps, first) = self.reached.iter().find(|(tile, ..)| *tile == spot.tile)?;
            let way = first.map_or(Way::To(spot.side), Way::Across);
            Some(Route {
                way: (spot != self.at).then_some(way),
                is_known: true,
                steps,
            })
        });
        let explore = || self.explore(quarry, spot, target, noise);
        match known {
            None => explore(),
            Some(known) if known.steps <= TILE_STEPS + self.weights.trust.max(0.0) => known,
            Some(known) => Some(explore())
                .filter(|short| short.steps + self.weights.trust < known.steps)
                .unwrap_or(known),
        }
    }

    /// The way over the likeliest untried edge.
    fn explore(
        &self,
        quarry: Quarry,
        spot: Option<Spot>,
        target: Region,
        mut noise: impl FnMut() -> f32,
    ) -> Route {
        let fix = self.fix(quarry, spot);
        let range_to_fix = |place: Option<Point>| {
            let range = |(place, [x, y]): (Point, [f32; 2])| {
                (f32::from(place.x) - x).abs() + (f32::from(place.y) - y).abs()
            };
            place.zip(fix).map_or(0.0, range)
        };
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
            let here = self.constraints.tile(from.0);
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
            let astray = range_to_fix(self.place(from.0).map(|place| place.step(dir)))
                - range_to_fix(self.place(self.at.tile));
            let tiles = onward * self.weights.onward + rim * self.weights.rim;
            let steps = steps + TILE_STEPS * tiles + self.weights.bearing * astray + noise();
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
