//! Turns a ruleset's typed pages into menus: their drafts, Back and the point picker.
//!
//! A draft is the pages that were opened on the way to one, each after a "/". So Back is always the
//! page that the player came from.

use serde::{Serialize, de::DeserializeOwned};

use super::{Choice, Menu, PROMPT_LIMIT};
use crate::{
    Point,
    grid::column_name,
    prose,
    scene::{At, Ink, Mark},
};

/// A picker of more points than this asks for the column first.
const MOST_POINTS: usize = 14;

/// A value of ids and numbers, for a button. Its id is JSON too, in which a double quote would take
/// twice the room.
pub fn encode(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("it is plain data");
    json.replace('"', "'")
}

pub fn decode<T: DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(&text.replace('\'', "\"")).ok()
}

/// The draft of a page that is opened from another draft.
pub fn draft(from: &str, page: &impl Serialize) -> String {
    format!("{from}/{}", encode(page))
}

/// The menu of a draft. `P` is an enum of ids and numbers whose default is the first page, and
/// `page` gives `None` for one that no longer makes sense.
pub fn open<O: PartialEq, P: Default + Serialize + DeserializeOwned>(
    draft: &str,
    page: impl FnOnce(P) -> Option<Menu<O, P>>,
) -> Option<Menu<O>> {
    let (back, last) = draft.rsplit_once('/').unwrap_or(("", draft));
    let column: Option<i16> = last.parse().ok();
    let path = if column.is_some() { back } else { draft };
    let typed = page(match path {
        "" => P::default(),
        _ => decode(path.rsplit_once('/')?.1)?,
    })?;

    let mut menu = typed.convert(|order| order, |page| self::draft(draft, &page));
    match column {
        Some(x) => menu.keep_column(x),
        None => menu.ask_column(draft),
    }
    menu.back = back.to_owned();
    menu.fit();
    (draft.is_empty() || !menu.choices.is_empty()).then_some(menu)
}

impl<O, P> Menu<O, P> {
    /// A choice of any one of some points, which are tinted on the board. Choices that are added
    /// afterwards are shown beside the columns.
    pub fn points(
        prompt: impl Into<String>,
        points: impl IntoIterator<Item = Point>,
        choice: impl Fn(Point) -> Choice<O, P>,
    ) -> Menu<O, P> {
        let points: Vec<Point> = points.into_iter().collect();
        Menu {
            focus: points.iter().map(|&point| point.into()).collect(),
            marks: vec![Mark::Zone {
                cells: points.clone(),
                ink: Ink::Choice,
            }],
            points: points.clone(),
            ..Menu::new(prompt, points.iter().map(|&at| choice(at).at(at)).collect())
        }
    }
}

impl<O: PartialEq> Menu<O> {
    /// Puts one button for each column in the place of its points, if there are many.
    fn ask_column(&mut self, draft: &str) {
        let points = &self.points;
        if points.len() <= MOST_POINTS || points.iter().all(|point| point.x == points[0].x) {
            return;
        }
        let mut choices: Vec<_> = points
            .iter()
            .zip(self.choices.drain(..points.len()))
            .collect();
        choices.sort_by_key(|(point, _)| point.x);
        choices.dedup_by_key(|(point, _)| point.x);
        let button = |(&Point { x, .. }, only): (&Point, _)| match points
            .iter()
            .filter(|point| point.x == x)
            .count()
        {
            1 => only,
            _ => Choice::draft(format!("Column {}", column_name(x)), format!("{draft}/{x}")),
        };
        self.choices.splice(..0, choices.into_iter().map(button));
    }

    /// Leaves only the points of one column.
    fn keep_column(&mut self, x: i16) {
        let choices = self.points.iter().zip(std::mem::take(&mut self.choices));
        self.choices = (choices.filter_map(|(at, choice)| (at.x == x).then_some(choice))).collect();

        let others = self.points.iter().filter(|point| point.x != x);
        let others: Vec<At> = others.map(|&point| point.into()).collect();
        self.focus.retain(|at| !others.contains(at));
        for mark in &mut self.marks {
            if let Mark::Zone { cells, .. } = mark {
                cells.retain(|cell| cell.x == x);
            }
        }
    }

    /// Cuts a long prompt, and drops any choice that is offered twice.
    fn fit(&mut self) {
        self.prompt = prose::clip(&self.prompt, PROMPT_LIMIT);
        for choice in std::mem::take(&mut self.choices) {
            if !self.choices.contains(&choice) {
                self.choices.push(choice);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::{Action, Grid};

    #[derive(Default, Serialize, Deserialize)]
    enum Page {
        #[default]
        First,
        Anywhere(i16),
    }

    /// Pickers of 3 by 3 and 4 by 4 points.
    fn menu(draft: &str) -> Option<Menu<Point>> {
        open(draft, |page| {
            let lead = |size| Choice::page("Far", Page::Anywhere(size));
            Some(match page {
                Page::First => Menu::new("How far?", vec![lead(3), lead(4)]),
                Page::Anywhere(size) => {
                    let points = Grid::squares(size, size).points();
                    Menu::points("Where?", points, |at| Choice::order(at.to_string(), at))
                }
            })
        })
    }

    fn tap(draft: &str, place: usize) -> String {
        match menu(draft).unwrap().choices.remove(place).action {
            Action::Draft(draft) => draft,
            Action::Order(point) => point.to_string(),
        }
    }

    #[test]
    fn many_points_are_picked_by_column_and_back_retraces_the_way() {
        assert_eq!(tap(&tap("", 0), 4), "B2");
        let picker = tap("", 1);
        let column = tap(&picker, 2);
        assert_eq!(tap(&column, 1), "C2");
        assert_eq!(menu(&column).unwrap().focus.len(), 4);
        assert_eq!(menu(&column).unwrap().back, picker);
        assert_eq!(menu(&picker).unwrap().back, "");
        for stale in ["figure 3", "7", "/7", &format!("{picker}/9")] {
            assert_eq!(menu(stale), None, "{stale}");
        }
    }
}
