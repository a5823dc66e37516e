//! Puts the marks of reports on a scene, whose boards may be laid out for one viewer.

use super::{At, Board, Lines, Mark, Scene};
use crate::Point;

impl Scene {
    /// Draws reports' marks on the main board, and on any other that says where its tiles lie.
    pub fn add_news(&mut self, marks: &[Mark]) {
        for (index, board) in self.boards.iter_mut().enumerate() {
            if !board.tiles.is_empty() {
                let moved: Vec<Mark> = marks.iter().filter_map(|it| board.moved(it)).collect();
                board.marks.extend(moved);
            } else if index == 0 {
                board.marks.extend_from_slice(marks);
            }
        }
    }
}

impl Board {
    /// A mark in this board's own places, if all of it lies on tiles that the board has.
    fn moved(&self, mark: &Mark) -> Option<Mark> {
        let Lines::Tiles(span) = self.map.ruling else {
            return None;
        };
        let (mut mark, span) = (mark.clone(), f32::from(span));
        let places = match &mut mark {
            Mark::Move { path, .. } | Mark::Trail { path, .. } => path.iter_mut().collect(),
            Mark::Shot { from, to, .. } | Mark::Clash { from, to } => vec![from, to],
            Mark::Loss { at, .. } | Mark::Ring { at, .. } | Mark::Sign { at, .. } => vec![at],
            _ => return None,
        };
        for At(x, y) in places {
            let nth = |cells: f32| ((cells + 0.5) / span).floor() as i16;
            let tile = Point::new(nth(*x), nth(*y));
            let (_, here) = self.tiles.iter().find(|(there, _)| *there == tile)?;
            *x += f32::from(here.x - tile.x) * span;
            *y += f32::from(here.y - tile.y) * span;
        }
        Some(mark)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Cells, Grid,
        scene::{Ground, Map, Theme},
    };

    #[test]
    fn news_follows_its_tile_and_is_left_off_a_board_that_lacks_it() {
        let plain = Board::new(Map::new(
            Cells::filled(Grid::squares(6, 6), Ground::Open),
            Lines::Tiles(3),
            Theme::Meadow,
        ));
        let shuffled = Board {
            tiles: vec![(Point::new(1, 0), Point::new(0, 1))],
            ..plain.clone()
        };
        let clash = |x, y| Mark::Clash {
            from: At(x, y),
            to: At(x + 1.0, y),
        };
        let mut scene = Scene {
            boards: vec![plain.clone(), shuffled, plain],
            ..Scene::default()
        };
        let news = [clash(3.0, 1.0), clash(0.0, 1.0)];
        scene.add_news(&news);
        assert_eq!(scene.boards[0].marks, news);
        assert_eq!(scene.boards[1].marks, [clash(0.0, 4.0)]);
        assert_eq!(scene.boards[2].marks, []);
    }
}
