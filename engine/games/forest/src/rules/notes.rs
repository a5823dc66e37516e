//! FO-51: what a party has learned of the wood.

use sandtable_core::{Dir, PieceId, Point, Seat};
use serde::{Deserialize, Serialize};

use crate::rules::wood::{Edge, Tile};

/// What a bearing points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Haven,
    Ward(PieceId),
    /// The horn of this hero.
    Horn(PieceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bearing {
    pub turn: u8,
    pub from: Tile,
    pub of: Subject,
    /// `None` is "here".
    pub dir: Option<Dir>,
    /// The tile on which the open table then showed the subject. The computer reasons from it as a
    /// watchful player would, and the notes do not show it.
    pub seen_on: Option<Tile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// Each tile's four edges, in direction order.
    edges: Vec<[Option<Edge>; 4]>,
    pub bearings: Vec<Bearing>,
    /// FO-61: the bearings that other parties took, and have shared, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heard: Vec<(Seat, Bearing)>,
    /// FO-61: sharing them again would tell nobody anything.
    #[serde(default)]
    pub is_shared: bool,
}

/// Tiles that are linked, each with its place in a picture that is cropped to them.
pub type Fragment = Vec<(Tile, Point)>;

impl Notes {
    pub fn blank(tiles: usize) -> Notes {
        Notes {
            edges: vec![[None; 4]; tiles],
            bearings: Vec::new(),
            heard: Vec::new(),
            is_shared: false,
        }
    }

    pub fn edge(&self, tile: Tile, dir: Dir) -> Option<Edge> {
        self.edges[tile.index()][dir as usize / 2]
    }

    /// Every noted edge, by tile and then direction.
    pub fn edges(&self) -> impl Iterator<Item = (Tile, Dir, Edge)> {
        (0..).zip(&self.edges).flat_map(|(tile, edges)| {
            let sides = Dir::SQUARE.into_iter().zip(edges);
            sides.filter_map(move |(dir, &edge)| Some((Tile(tile), dir, edge?)))
        })
    }

    /// Notes an edge, from both sides if it is a link, and says whether it was new.
    pub fn record(&mut self, tile: Tile, dir: Dir, edge: Edge) -> bool {
        if let Edge::Open(beyond) = edge {
            self.edges[beyond.index()][dir.opposite() as usize / 2] = Some(Edge::Open(tile));
        }
        let was = self.edges[tile.index()][dir as usize / 2].replace(edge);
        self.is_shared &= was.is_some();
        was.is_none()
    }

    pub fn record_bearing(&mut self, bearing: Bearing) {
        self.bearings.push(bearing);
        self.is_shared = false;
    }

    /// Copies into a party's notes the bearings in another's, and gives those that were new.
    pub fn hear(&mut self, seat: Seat, from: Seat, other: &Notes) -> Vec<Bearing> {
        let taken = other.bearings.iter().map(|&bearing| (from, bearing));
        let mut new = Vec::new();
        for (taker, bearing) in other.heard.iter().copied().chain(taken) {
            let is_known = taker == seat
                || self.bearings.contains(&bearing)
                || self.heard.iter().any(|&(_, known)| known == bearing);
            if !is_known {
                self.heard.push((taker, bearing));
                new.push(bearing);
            }
        }
        self.heard.sort_by_key(|(_, bearing)| bearing.turn);
        new.sort_by_key(|bearing| bearing.turn);
        new
    }

    /// Copies in another party's edges, and says how many were new. A link counts once.
    pub fn pool(&mut self, other: &Notes) -> usize {
        let is_new = |&(tile, dir, edge): &(Tile, Dir, Edge)| {
            self.edge(tile, dir).is_none() && edge.beyond().is_none_or(|beyond| tile < beyond)
        };
        let learned = other.edges().filter(is_new).count();
        self.is_shared &= learned == 0;
        for (own, theirs) in self
            .edges
            .iter_mut()
            .flatten()
            .zip(other.edges.iter().flatten())
        {
            *own = own.or(*theirs);
        }
        learned
    }

    /// The linked groups of noted tiles and of the tiles in `also`, by lowest tile number.
    pub fn fragments(&self, also: &[Tile]) -> Vec<Fragment> {
        let mut fragments: Vec<Fragment> = Vec::new();
        for (first, edges) in (0..).map(Tile).zip(&self.edges) {
            let is_wanted = also.contains(&first) || edges.iter().any(Option::is_some);
            if is_wanted && !fragments.iter().flatten().any(|&(tile, _)| tile == first) {
                fragments.push(self.fragment(first));
            }
        }
        fragments
    }

    /// The tiles that known links join to one.
    pub fn fragment(&self, first: Tile) -> Fragment {
        let mut tiles = vec![(first, Point::new(0, 0))];
        let mut next = 0;
        while let Some(&(tile, place)) = tiles.get(next) {
            for dir in Dir::SQUARE {
                if let Some(Edge::Open(beyond)) = self.edge(tile, dir)
                    && tiles.iter().all(|&(known, _)| known != beyond)
                {
                    tiles.push((beyond, place.step(dir)));
                }
            }
            next += 1;
        }

        let (west, north) = (tiles.iter()).fold((0, 0), |(x, y), (_, place)| {
            (place.x.min(x), place.y.min(y))
        });
        tiles
            .into_iter()
            .map(|(tile, place)| (tile, place.offset(-west, -north)))
            .collect()
    }
}
