//! The buttons by which an order is built.

mod flier;
mod secrets;
mod unit;

use sandtable_core::{
    PieceId, Point, menu, prose,
    scene::{Ink, Mark},
};
use serde::{Deserialize, Serialize};

use crate::rules::{
    options::Staff,
    order::Order,
    state::{Flag, Place},
    troops::Spell,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Page {
    #[default]
    First,
    Standing,
    /// Which unit to give a standing order of its own.
    Whose,
    Barrage,
    Unit(PieceId, Topic),
}

/// A page about one unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Topic {
    Standing,
    Place,
    Face,
    Aim,
    /// Any enemy as the target of a shot, a spell or one more Fireball.
    Shot,
    Cast(Spell),
    Again,
    /// Any area as the target of a shot, or of Greek fire.
    Area,
    Fire,
    /// What it does when activated.
    Act,
    Go,
    Alone,
    Search,
    Attacks,
    Steer,
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;
type Choices = Vec<Choice>;

impl Staff<'_> {
    pub fn page(self, page: Page) -> Option<Menu> {
        let is_due = self.view.sequence.is_due(self.side);
        match page {
            Page::First => Some(self.first()),
            Page::Standing => Some(self.standing(None)),
            Page::Whose => Some(self.whose()),
            Page::Barrage => is_due.then(|| self.gunners()),
            Page::Unit(id, topic) => {
                let is_own = self.board.army(self.side).iter().any(|own| own == id);
                (is_own && (is_due || topic == Topic::Standing)).then(|| self.topic(id, topic))?
            }
        }
    }

    fn topic(self, id: PieceId, topic: Topic) -> Option<Menu> {
        let mut menu = match topic {
            Topic::Standing => self.standing(Some(id)),
            Topic::Place => self.placing(id),
            Topic::Face => self.facings(id),
            Topic::Aim => self.aims(id),
            Topic::Shot | Topic::Cast(_) | Topic::Again | Topic::Area | Topic::Fire => {
                self.more_aims(id, topic)?
            }
            _ if self.view.sequence.is_deploying() => return None,
            _ => self.unit_page(id, topic)?,
        };
        if let Some(spot) = self.board.spot(id) {
            menu.focus.push(spot.at.into());
            menu.marks.push(Mark::Ring {
                at: spot.at.into(),
                radius: 0.55,
                ink: Ink::Choice,
            });
        }
        Some(menu)
    }

    /// A button for an order, if it is legal.
    fn offer(self, label: impl Into<String>, order: Order) -> Option<Choice> {
        self.allows(&order).then(|| Choice::order(label, order))
    }

    /// A button for a further page, if there is anything on it.
    fn lead(self, label: impl Into<String>, page: Page) -> Option<Choice> {
        let menu = self.page(page)?;
        (!menu.choices.is_empty()).then(|| Choice::page(label, page))
    }

    /// "C4, woods, with Rabble".
    fn area_label(self, area: Point) -> String {
        let terrain = self.board.terrain(area);
        let terrain =
            (terrain != crate::rules::terrain::Terrain::Open).then(|| terrain.name().to_owned());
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

    /// A choice of any one of some areas.
    fn areas(self, prompt: String, areas: Vec<Point>, order: impl Fn(Point) -> Order) -> Menu {
        Menu::points(prompt, areas, |area| {
            Choice::order(self.area_label(area), order(area))
        })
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

    fn unit_button(self, id: PieceId, topic: Topic) -> Choice {
        let (unit, name) = (&self.view.field[id], &self.rules[id].name);
        let state = match unit.place {
            Place::Reserve => " (in reserve)",
            _ if unit.is(Flag::Airborne) => " (in the air)",
            _ if unit.is(Flag::Petrified) => " (petrified)",
            _ => "",
        };
        let choice = Choice::page(format!("{name}{state}"), Page::Unit(id, topic));
        unit.at().into_iter().fold(choice, Choice::at)
    }

    fn first(self) -> Menu {
        let standing = self.lead("Standing orders", Page::Standing);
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
            _ => choices.push(Choice::page("Orders for the next barrage", Page::Barrage)),
        }
        choices.extend(standing);
        choices.push(Choice::order(finish, Order::End).finish());
        Menu::new(format!("{prompt} {}", self.goal()), choices)
    }

    fn deploying(self) -> (String, Choices, &'static str) {
        let mut choices: Choices = self
            .board
            .deployers(self.side)
            .map(|id| self.unit_button(id, Topic::Place))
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
                [only] if only.action == menu::Action::Draft(Page::Unit(id, Topic::Face)) => {
                    choices.push(Choice::page(
                        format!("Turn {name}"),
                        Page::Unit(id, Topic::Face),
                    ))
                }
                _ => choices.push(Choice::page(
                    format!("Go on with {name}"),
                    Page::Unit(id, Topic::Act),
                )),
            }
        }
        choices.extend(
            self.fresh()
                .filter(|&id| self.has_options(id))
                .map(|id| self.unit_button(id, Topic::Act)),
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

    fn placing(self, unit: PieceId) -> Menu {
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
        let mut menu = self.areas(prompt, areas, place);
        menu.choices
            .extend(self.lead("Change its facing", Page::Unit(unit, Topic::Face)));
        menu
    }
}
