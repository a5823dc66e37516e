//! The position in words.

use sandtable_core::{PieceId, Point, Side, prose};

use crate::{
    Hammer,
    rules::{
        board::Board,
        state::{Flag, Place},
        terrain::Terrain,
        view::View,
    },
};

/// The longest that one army's line of the words may be, and all the other lines together.
const ARMY_WORDS: usize = 1150;
const GROUND_WORDS: usize = 1100;

impl Hammer {
    pub(super) fn account(&self, view: &View) -> Vec<String> {
        let board = self.on(&view.field);
        let mut words: Vec<String> = Side::BOTH
            .map(|side| prose::clip(&self.army_in_words(view, side), ARMY_WORDS))
            .into();
        words.extend(
            prose::clip(&self.ground_in_words(board).join("\n"), GROUND_WORDS)
                .lines()
                .map(str::to_owned),
        );
        words
    }

    fn army_in_words(&self, view: &View, side: Side) -> String {
        let entry = |id: PieceId| {
            let (unit, name) = (&view.field[id], &self[id].name);
            let states = [
                (Flag::Airborne, " flying"),
                (Flag::Petrified, " petrified"),
                (Flag::Burning, " burning"),
                (Flag::Stampeding, " stampeding"),
                (Flag::Routed, " routed"),
                (Flag::Broken, " broken"),
            ];
            let states: String = states
                .into_iter()
                .filter_map(|(flag, word)| unit.is(flag).then_some(word))
                .collect();
            let marker = view.markers.iter().find(|(marked, _)| *marked == id);
            match (unit.place, marker) {
                (Place::At(area), _) => Some(format!(
                    "{name} {area} facing {}, {} SP{states}",
                    unit.facing, unit.sp
                )),
                (Place::Aboard(flier), _) => {
                    Some(format!("{name} on {}, {} SP", self[flier].name, unit.sp))
                }
                (Place::Reserve, _) => Some(format!("{name} in reserve")),
                (Place::Unknown, Some((_, marker))) => Some(format!(
                    "{name} last seen at {} in turn {}",
                    marker.at, marker.turn
                )),
                (Place::Unknown, None) => Some(format!("{name} unseen")),
                (Place::Lost | Place::Left, _) => None,
            }
        };
        let army = self.army(side);
        let notes = [format!("home {}", army.home.name()), self.note(view, side)]
            .into_iter()
            .filter(|note| !note.is_empty());
        format!(
            "{} ({}): {}.",
            army.name,
            prose::join(notes, " · "),
            prose::join(
                self.on(&view.field).army(side).iter().filter_map(entry),
                "; "
            )
        )
    }

    fn ground_in_words(&self, board: Board) -> Vec<String> {
        let layout = if self.is_hexed() {
            "hexes, even rows shifted east"
        } else {
            "squares"
        };
        let mut lines = vec![format!(
            "The board is A1 to {}, in {layout}.",
            self.grid.last()
        )];
        let mut list = |what: &str, test: &dyn Fn(Point) -> bool| {
            let areas = prose::join(self.grid.points().filter(|&area| test(area)), " ");
            if !areas.is_empty() {
                lines.push(format!(
                    "{}{}: {areas}.",
                    what[..1].to_uppercase(),
                    &what[1..]
                ));
            }
        };
        list("objectives", &|area| self.objectives.contains(&area));
        list("mist", &|area| board.is_misty(area));
        list("fire", &|area| board.is_burning(area));
        for left in 1..3 {
            let has_left = |area| {
                board
                    .field
                    .damage
                    .get(&area)
                    .is_some_and(|lost| self.terrain[area].structure() - lost == left)
            };
            list(&format!("damaged, with {left} structure left"), &has_left);
        }
        for (_, terrain) in Terrain::SIGNS.into_iter().skip(1).rev() {
            list(terrain.name(), &|area| board.terrain(area) == terrain);
        }
        lines
    }
}
