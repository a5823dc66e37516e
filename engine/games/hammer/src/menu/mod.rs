//! The buttons by which an order is built.

mod attacks;
mod deployment;
mod flier;
mod secrets;
mod unit;

use sandtable_core::{PieceId, Point, Sighting, menu, prose};
use serde::{Deserialize, Serialize};

use crate::rules::{
    options::Staff,
    order::Order,
    state::{Flag, Place},
    terrain::Terrain,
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

const ACTIVATING: &str = "Each unit that you pick uses one activation, for all its moving, shooting and fighting. It is finished once you give an order to another.";
const BARRAGE: &str = "Guns and Mages also act in the barrage that opens each turn, for no activation: give their secret orders before you end yours.";
const FIRST_BARRAGE: &str = "A barrage of guns and spells opens each turn, on secret orders given beforehand. You can give those for the first one now.";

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
        let menu = match topic {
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
        Some(menu.about(&self.rules[id].tag))
    }

    fn piece(self, id: PieceId) -> Sighting {
        self.rules.sighting(self.view, id)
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

    /// "C4, woods".
    fn area_name(self, area: Point) -> String {
        match self.board.terrain(area) {
            Terrain::Open => area.to_string(),
            terrain => format!("{area}, {}", terrain.name()),
        }
    }

    /// A button for an area, which says who is there: "C4, woods, your 1Ra".
    fn area_button(self, area: Point, order: Order) -> Choice {
        let occupant = self.board.occupant(area).map(|id| {
            let is_own = self.rules[id].side == self.side;
            let whose = if is_own { "your" } else { "enemy" };
            format!(", {whose} {}", self.rules[id].tag)
        });
        Choice::order(self.area_name(area), order).detail(occupant.unwrap_or_default())
    }

    /// A choice of any one of some areas.
    fn areas(self, prompt: String, areas: Vec<Point>, order: impl Fn(Point) -> Order) -> Menu {
        Menu::points(prompt, areas, |area| self.area_button(area, order(area)))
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
        let unit = &self.view.field[id];
        // A character in a unit has no counter of his own to be found by.
        let host = unit.ground().and_then(|at| self.board.body(at));
        let host = host.filter(|_| self.rules[id].kind.is_character());
        let button = Choice::page("", Page::Unit(id, topic)).on(&self.piece(id));
        let state = match (unit.place, host) {
            (_, Some(host)) => return self.escorting(button, host),
            (Place::Reserve, _) => "(in reserve)",
            _ if unit.is(Flag::Airborne) => "(in the air)",
            _ if unit.is(Flag::Petrified) => "(petrified)",
            _ => "",
        };
        button.detail(state)
    }

    /// A character's button, with the name of his unit or else its tag.
    fn escorting(self, button: Choice, host: PieceId) -> Choice {
        let named = format!("{}, with {}", button.label, self.piece(host).label());
        let mut tagged = button.detail(format!(", with [{}]", self.rules[host].tag));
        let label = std::mem::replace(&mut tagged.label, named);
        tagged.shorter.insert(0, label);
        tagged
    }

    fn first(self) -> Menu {
        let (sequence, standing) = (
            &self.view.sequence,
            self.lead("Standing orders", Page::Standing),
        );
        if !sequence.is_due(self.side) {
            return Menu::new(self.goal(), standing.into_iter().collect()).teaching(
                "Standing orders settle your choices while you are away, and you can change them now.",
            );
        }
        let (mut menu, finish) = match sequence.is_deploying() {
            true => (self.deploying(), "Ready"),
            false => (self.activating(), "End turn"),
        };
        let gunners: Vec<PieceId> = self.board.gunners(self.side).collect();
        if gunners.len() > 1 && (sequence.left() > 0 || sequence.is_deploying()) {
            let barrage = Choice::page("Orders for the next barrage", Page::Barrage);
            menu.choices.push(barrage);
        } else {
            menu.choices.extend(self.gunners().choices);
        }
        if !gunners.is_empty() {
            menu.lesson = match sequence.is_deploying() {
                true => FIRST_BARRAGE.to_owned(),
                false => format!("{} {BARRAGE}", menu.lesson),
            };
        }
        menu.choices.extend(standing);
        menu.choices
            .push(Choice::order(finish, Order::End).finish());
        // The goal is given as the battle begins, and again while there is just time to reach it.
        if sequence.is_deploying() || self.view.field.turn + 2 >= self.rules.turns {
            menu.prompt = format!("{} {}", menu.prompt, self.goal());
        }
        menu
    }

    /// The buttons that go on with the activation under way.
    fn going_on(self, id: PieceId) -> Choices {
        let mut choices = self.hopeful_deeds(id, 4);
        let (words, topic) = match self.unit_menu(id).choices.as_slice() {
            all if all.iter().all(|choice| choices.contains(choice)) => return choices,
            [only] if only.action == menu::Action::Draft(Page::Unit(id, Topic::Face)) => {
                ("New facing for", Topic::Face)
            }
            _ => ("Go on with", Topic::Act),
        };
        choices.push(Choice::page(words, Page::Unit(id, topic)).on(&self.piece(id)));
        choices
    }

    fn activating(self) -> Menu {
        let name = |id: PieceId| &self.rules[id].name;
        let mut choices = self.acting().map_or(Vec::new(), |id| self.going_on(id));
        let can_strike = choices
            .iter()
            .any(|it| matches!(it.action, menu::Action::Order(_)));
        let acting = self.acting().filter(|_| can_strike);
        let (able, stuck): (Vec<_>, Vec<_>) = self.fresh().partition(|&id| self.has_options(id));
        choices.extend(able.iter().map(|&id| self.unit_button(id, Topic::Act)));

        let left = self.view.sequence.left();
        let or = if acting.is_some() { "Or pick" } else { "Pick" };
        let neglected = prose::list(self.neglected().map(name), "and");
        let stuck = prose::list(stuck.into_iter().map(name), "and");
        // HA-67: before any order has been given, a unit that is missing needs explaining.
        let is_fresh = self.view.sequence.activation.is_none() && left > 0;
        let is_spent = |&id: &PieceId| {
            let unit = &self.view.field[id];
            is_fresh && !unit.is_gone() && unit.is(Flag::Activated)
        };
        let spent = self.board.army(self.side).iter().filter(is_spent);
        let spent = prose::list(spent.map(name), "and");
        let sentences = [
            acting.map(|id| format!("{} can go on.", name(id))),
            Some(match left {
                0 => "You can activate no more units.".to_owned(),
                _ if able.is_empty() => "No other unit can act.".to_owned(),
                _ => format!(
                    "{or} a unit: you have {} left.",
                    prose::count(left, "activation", "activations")
                ),
            }),
            (!spent.is_empty()).then(|| {
                format!("{spent} cannot be picked: this turn's activation is used, or lost to magic or mist.")
            }),
            (!stuck.is_empty()).then(|| format!("{stuck} can neither move, attack nor recover.")),
            (!neglected.is_empty() && left > 0).then(|| {
                format!(
                    "Keep an activation for {neglected}: a flier left in the air without one flees."
                )
            }),
        ];
        Menu::new(prose::join(sentences.into_iter().flatten(), " "), choices).teaching(ACTIVATING)
    }
}
