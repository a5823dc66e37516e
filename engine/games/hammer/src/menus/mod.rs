//! The buttons. A draft is a page's name, then perhaps a unit's number and one more word.

mod flier;
mod secrets;
mod unit;

use sandtable_core::{
    Choice, Menu, Point,
    grid::column_name,
    menu::LABEL_LIMIT,
    prose,
    scene::{Ink, Mark},
};

use crate::{
    options::Staff,
    order::Order,
    state::{Flag, Place},
    troops::Id,
};

/// A longer list of areas is split by column.
const MOST_AREAS: usize = 14;

type Choices = Vec<Choice<Order>>;

pub fn menu(staff: Staff, draft: &str) -> Option<Menu<Order>> {
    let mut words = draft.split(' ');
    let page = words.next()?;
    let unit = match words.next() {
        Some(number) => Some(number.parse().ok().map(Id).filter(|&id| {
            staff.board.ids().any(|known| known == id) && staff.rules[id].side == staff.side
        })?),
        None => None,
    };
    let detail = words.next();

    let mut menu = match (page, unit) {
        ("", None) => return Some(tidy(staff.first())),
        ("standing", _) => staff.standing(unit),
        ("whose", None) => staff.whose(),
        _ if !staff.view.sequence.is_due(staff.side) => return None,
        ("barrage", None) => staff.gunners(),
        ("aim", Some(id)) => staff.aims(id),
        (_, Some(id)) if page.starts_with("aim-") => staff.more_aims(page, id, detail)?,
        ("place", Some(id)) => staff.placing(id, detail),
        ("face", Some(id)) => staff.facings(id),
        (_, Some(id)) if !staff.view.sequence.is_deploying() => {
            staff.unit_page(page, id, detail)?
        }
        _ => return None,
    };
    if let Some(spot) = unit.and_then(|id| staff.board.spot(id)) {
        menu.focus.push(spot.at.into());
        menu.marks.push(Mark::Ring {
            at: spot.at.into(),
            radius: 0.55,
            ink: Ink::Choice,
        });
    }
    (!menu.choices.is_empty()).then(|| tidy(menu))
}

/// Makes long names fit, and drops a button that would say the same as an earlier one.
fn tidy(mut menu: Menu<Order>) -> Menu<Order> {
    let mut labels = std::collections::BTreeSet::new();
    menu.choices.retain_mut(|choice| {
        choice.label = prose::clip(&choice.label, LABEL_LIMIT);
        labels.insert(choice.label.clone())
    });
    menu.prompt = prose::clip(&menu.prompt, 900);
    menu
}

fn draft(page: &str, id: Id) -> String {
    format!("{page} {}", id.0)
}

fn beneath(back: String, menu: Menu<Order>) -> Menu<Order> {
    Menu { back, ..menu }
}

impl Staff<'_> {
    /// A button for an order, if it is legal.
    fn offer(self, label: impl Into<String>, order: Order) -> Option<Choice<Order>> {
        self.allows(&order).then(|| Choice::order(label, order))
    }

    /// A button for a further page, if there is anything on it.
    fn lead(self, label: impl Into<String>, draft: String) -> Option<Choice<Order>> {
        menu(self, &draft).map(|_| Choice::draft(label, draft))
    }

    /// "C4, woods, with Rabble".
    fn area_label(self, area: Point) -> String {
        let terrain = self.board.terrain(area);
        let terrain = (terrain != crate::terrain::Terrain::Open).then(|| terrain.name().to_owned());
        let occupant = self
            .board
            .occupant(area)
            .map(|id| self.rules[id].name.clone());
        prose::join(
            [area.to_string()]
                .into_iter()
                .chain(terrain)
                .chain(occupant),
            ", ",
        )
    }

    /// A page of areas, asking first for the column if there are many.
    fn areas(
        self,
        prompt: String,
        [here, back]: [String; 2],
        column: Option<&str>,
        mut areas: Vec<Point>,
        order: impl Fn(Point) -> Order,
    ) -> Menu<Order> {
        areas.retain(|area| column.is_none_or(|column| column == column_name(area.x)));
        let mut columns: Vec<i16> = areas.iter().map(|area| area.x).collect();
        columns.sort_unstable();
        columns.dedup();

        let button = |&area: &Point| Choice::order(self.area_label(area), order(area)).at(area);
        let by_column =
            |&x: &i16| match areas.iter().filter(|area| area.x == x).collect::<Vec<_>>()[..] {
                [only] => button(only),
                _ => Choice::draft(
                    format!("Column {}", column_name(x)),
                    format!("{here} {}", column_name(x)),
                ),
            };
        let choices = match areas.len() > MOST_AREAS && columns.len() > 1 {
            true => columns.iter().map(by_column).collect(),
            false => areas.iter().map(button).collect(),
        };
        Menu {
            back: if column.is_some() { here } else { back },
            focus: areas.iter().map(|&area| area.into()).collect(),
            marks: vec![Mark::Zone {
                cells: areas,
                ink: Ink::Choice,
            }],
            ..Menu::new(prompt, choices)
        }
    }

    fn goal(self) -> String {
        let (rules, areas) = (self.rules, prose::list(&self.rules.objectives, "and"));
        match rules.attacker {
            Some(side) if side == self.side => format!(
                "You win by holding {areas} with troops at the end of any turn, up to turn {}.",
                rules.turns
            ),
            Some(_) => format!(
                "You win by keeping the enemy from holding {areas} until turn {} is over.",
                rules.turns
            ),
            None if areas.is_empty() => format!(
                "You win by having lost fewer Strength Points (SP) after turn {}.",
                rules.turns
            ),
            None => format!(
                "You win by holding more of {areas} with troops after turn {}.",
                rules.turns
            ),
        }
    }

    fn unit_button(self, id: Id, page: &str) -> Choice<Order> {
        let (unit, name) = (&self.view.field[id], &self.rules[id].name);
        let state = match unit.place {
            Place::Reserve => " (in reserve)",
            _ if unit.is(Flag::Airborne) => " (in the air)",
            _ if unit.is(Flag::Petrified) => " (petrified)",
            _ => "",
        };
        let choice = Choice::draft(format!("{name}{state}"), draft(page, id));
        unit.at().into_iter().fold(choice, Choice::at)
    }

    fn first(self) -> Menu<Order> {
        let standing = self.lead("Standing orders", "standing".to_owned());
        if !self.view.sequence.is_due(self.side) {
            let prompt = "It is not your move. Standing orders settle your choices while you are away, and you can change them now.";
            return Menu::new(prompt, standing.into_iter().collect());
        }
        let (prompt, mut choices, finish) = if self.view.sequence.is_deploying() {
            self.deploying()
        } else {
            self.activating()
        };
        match self.board.gunners(self.side).collect::<Vec<_>>()[..] {
            [] => {}
            [only] => choices.push(self.gunner_button(only)),
            _ if self.view.sequence.left() == 0 && !self.view.sequence.is_deploying() => {
                choices.extend(self.gunners().choices)
            }
            _ => choices.push(Choice::draft("Orders for the next barrage", "barrage")),
        }
        choices.extend(standing);
        choices.push(Choice::order(finish, Order::End).finish());
        Menu::new(format!("{prompt} {}", self.goal()), choices)
    }

    fn deploying(self) -> (String, Choices, &'static str) {
        let mut choices: Choices = self
            .rules
            .deployers(self.side)
            .map(|id| self.unit_button(id, "place"))
            .collect();
        choices.push(Choice::order(
            "Draw up afresh at random",
            Order::Deploy { standard: false },
        ));
        choices.push(Choice::order(
            "Use the standard set-up",
            Order::Deploy { standard: true },
        ));
        (
            "Tap Ready to fight as your army stands, or pick a unit to move it first.".to_owned(),
            choices,
            "Ready",
        )
    }

    fn activating(self) -> (String, Choices, &'static str) {
        let mut choices = Choices::new();
        if let Some(id) = self.acting() {
            let name = &self.rules[id].name;
            choices.extend(self.deed_buttons(id).into_iter().take(4));
            match self.unit_menu(id).choices.as_slice() {
                all if all.iter().all(|choice| choices.contains(choice)) => {}
                [only] if only.action == sandtable_core::Action::Draft(draft("face", id)) => {
                    choices.push(Choice::draft(format!("Turn {name}"), draft("face", id)))
                }
                _ => choices.push(Choice::draft(
                    format!("Go on with {name}"),
                    draft("unit", id),
                )),
            }
        }
        choices.extend(
            self.fresh()
                .filter(|&id| self.has_options(id))
                .map(|id| self.unit_button(id, "unit")),
        );

        let left = self.view.sequence.left();
        let mut prompt = match left {
            0 => "Your activations are used up.".to_owned(),
            _ => format!(
                "Pick a unit to move, shoot or attack with. You have {} left.",
                prose::count(left, "activation", "activations")
            ),
        };
        let neglected = prose::list(self.neglected().map(|id| &self.rules[id].name), "and");
        if !neglected.is_empty() {
            prompt += &format!(
                " Keep an activation for {neglected}: a flier left in the air without one flees."
            );
        }
        if self.board.gunners(self.side).next().is_some() {
            prompt += " Before you end your turn, give any secret orders for the next barrage.";
        }
        (prompt, choices, "End turn")
    }

    fn placing(self, unit: Id, column: Option<&str>) -> Menu<Order> {
        let (name, place) = (&self.rules[unit].name, |at| Order::Place {
            unit,
            at,
            facing: None,
        });
        let zone = self.rules.army(self.side).zone.iter().copied();
        let areas = zone
            .filter(|&at| Some(at) != self.view.field[unit].at() && self.allows(&place(at)))
            .collect();
        let prompt = format!(
            "Where does {name} start? Troops change places with any that are there, and a character joins them."
        );
        let mut menu = self.areas(
            prompt,
            [draft("place", unit), String::new()],
            column,
            areas,
            place,
        );
        menu.choices.extend(
            self.lead("Change its facing", draft("face", unit))
                .filter(|_| column.is_none()),
        );
        menu
    }
}
