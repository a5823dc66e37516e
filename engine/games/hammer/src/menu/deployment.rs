//! The pages on which an army is drawn up, which show what can be seen from where.

use sandtable_core::{
    PieceId, Point,
    scene::{Mark, ReachKind},
};

use super::{Choice, Menu, Page, Topic};
use crate::rules::{
    options::Staff,
    order::Order,
    state::{Field, Place},
};

impl Staff<'_> {
    /// The areas that a unit watches in fog, or else those that it could shoot at.
    fn outlook_of(self, field: &Field, id: PieceId) -> Vec<Point> {
        match self.rules.fog {
            true => self.rules.on(field).watched_by(id),
            false => self.rules.on(field).field_of_fire(id),
        }
    }

    /// Marks what some units can see from where they stand, and says so.
    fn with_sight(self, mut menu: Menu, units: impl Iterator<Item = PieceId>, whose: &str) -> Menu {
        let sights = units.flat_map(|id| self.outlook_of(&self.view.field, id));
        let mut cells: Vec<Point> = sights.collect();
        cells.sort_unstable();
        cells.dedup();
        if !cells.is_empty() {
            let (verb, kind) = match self.rules.fog {
                true => ("see", ReachKind::Sight),
                false => ("shoot at", ReachKind::Strike),
            };
            menu.prompt += &format!(" The picture shows what {whose} can {verb} now.");
            menu.marks.push(Mark::Reach { cells, kind });
        }
        menu
    }

    pub(super) fn deploying(self) -> Menu {
        let units = self.board.deployers(self.side);
        let afresh = [
            ("Draw up afresh at random", false),
            ("Use the standard set-up", true),
        ];
        let afresh =
            afresh.map(|(label, standard)| Choice::order(label, Order::Deploy { standard }));
        let picks = units.clone().map(|id| self.unit_button(id, Topic::Place));
        let menu = Menu::new(
            "Tap Ready to fight as your army stands, or pick a unit to move it first.",
            picks.chain(afresh).collect(),
        );
        self.with_sight(menu, units.filter(|_| self.rules.fog), "your army")
    }

    pub(super) fn placing(self, unit: PieceId) -> Menu {
        let (name, here) = (&self.rules[unit].name, self.view.field[unit].at());
        let place = |at| Order::Place {
            unit,
            at,
            facing: None,
        };
        let zone = self.rules.army(self.side).zone.iter().copied();
        let areas = zone.filter(|&at| Some(at) != here && self.allows(&place(at)));
        let button = |at: Point| {
            let choice = match self.board.body(at) {
                Some(other) if self.rules[unit].kind.is_character() => {
                    Choice::order(format!("{at}: join"), place(at)).on(&self.piece(other))
                }
                Some(other) => {
                    Choice::order(format!("{at}: swap with"), place(at)).on(&self.piece(other))
                }
                None => Choice::order(self.area_name(at), place(at)),
            };
            choice.detail(self.prospect(unit, at)).to(at)
        };
        let mut menu = Menu::points(format!("Where does {name} start?"), areas, button);
        let turn = self.lead("Change its facing", Page::Unit(unit, Topic::Face));
        menu.choices.extend(turn);
        self.with_sight(menu, [unit].into_iter(), "it")
    }

    /// How much a gun, which stays where it is put, could shoot at from an area.
    fn prospect(self, id: PieceId, at: Point) -> String {
        if !self.rules[id].kind.is_artillery() {
            return String::new();
        }
        let mut field = self.view.field.clone();
        if let Some(other) = self.board.displaced(id, at) {
            field[other].place = field[id].place;
        }
        field[id].place = Place::At(at);
        format!("(covers {})", self.rules.on(&field).field_of_fire(id).len())
    }
}
