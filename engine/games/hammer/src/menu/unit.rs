//! The pages of one unit's activation: by intent first, and with full control one step further.

use sandtable_core::{
    PieceId, Point,
    odds::{self, Fraction},
    prose,
    scene::{Ink, Mark},
};

use super::{Choice, Choices, Menu, Page, Topic, attacks::MOST_DEEDS};
use crate::rules::{
    options::Staff,
    order::{Act, Order},
    sortie::SEARCH_RANGE,
    state::Flag,
    troops::Units,
};

impl Staff<'_> {
    pub(super) fn unit_page(self, id: PieceId, topic: Topic) -> Option<Menu> {
        let name = &self.rules[id].name;
        let menu = match topic {
            Topic::Act => return Some(self.unit_menu(id)),
            Topic::Go => self.moves(format!("Where does {name} go?"), id, Units::default()),
            Topic::Alone => {
                let escort = self.activation(id).map(|open| open.escort);
                let without = escort.filter(|escort| !escort.is_empty())?;
                let left = self.names(without);
                let prompt = format!("Where does {name} go, leaving {left} behind?");
                self.moves(prompt, id, without)
            }
            Topic::Search => {
                let (flight, order) = (
                    self.flight(id).filter(|flight| flight.is_airborne())?,
                    |area| Order::Act(id, Act::Search(area)),
                );
                let near = self.rules.grid.points().filter(|&area| {
                    self.rules.distance(flight.at, area)
                        <= SEARCH_RANGE * u8::from(!self.rules.wide_search)
                });
                self.areas(
                    format!("Which area does {name} search?"),
                    near.filter(|&area| self.allows(&order(area))).collect(),
                    order,
                )
            }
            Topic::Attacks => Menu::new(
                format!("Other ways for {name} to attack."),
                self.other_attacks(id),
            )
            .teaching("A charge from the flank or rear has +1. A shot before a move gives up the +1 for standing still."),
            Topic::Steer => self.steering(id)?,
            _ => return None,
        };
        // Back must lead to a page that still exists.
        self.activation(id).map(|_| menu)
    }

    fn moves(self, prompt: String, id: PieceId, without: Units) -> Menu {
        Menu::points(prompt, self.destinations(id), |to| {
            let act = Act::Move {
                to,
                via: Vec::new(),
                facing: None,
                without,
            };
            self.area_button(to, Order::Act(id, act)).to(to)
        })
    }

    fn names(self, units: Units) -> String {
        prose::list(units.iter().map(|id| &self.rules[id].name), "and")
    }

    /// Whether a unit that has not been activated has anything that it could do.
    pub(super) fn has_options(self, id: PieceId) -> bool {
        let unit = &self.view.field[id];
        match () {
            () if unit.is(Flag::Petrified) => !self.deeds(id).is_empty(),
            () if self.rules[id].kind.is_flier() && !unit.is(Flag::Airborne) => {
                !self.destinations(id).is_empty()
            }
            () => true,
        }
    }

    /// A few destinations, each with its reason.
    fn intents(self, id: PieceId, areas: &[Point]) -> Choices {
        let (rules, board, kind) = (self.rules, self.board, self.rules[id].kind);
        let here = self.view.field[id].at();
        let mut intents = Choices::new();
        let mut add = |why: String, area: Option<Point>| {
            let is_new = |&area: &Point| intents.iter().all(|it| it.destination != Some(area));
            let Some(area) = area.filter(is_new) else {
                return;
            };
            let order = Order::Act(id, Act::go(area));
            intents.push(match board.body(area).filter(|_| kind.is_character()) {
                Some(host) => (Choice::order("Join", order).to(area))
                    .on(&self.piece(host))
                    .detail(format!("at {area}")),
                None if why.ends_with(&area.to_string()) => Choice::order(why, order).to(area),
                None => Choice::order(format!("{why} ({area})"), order).to(area),
            });
        };
        // The area with the least of some measure, if that is less than here.
        let least = |measure: &dyn Fn(Point) -> i16| {
            let best = areas.iter().copied().min_by_key(|&area| {
                (
                    measure(area),
                    !board.terrain(area).is_cover(),
                    here.map(|here| rules.distance(here, area)),
                )
            });
            best.filter(|&area| here.is_none_or(|here| measure(area) < measure(here)))
        };

        let mut objectives: Vec<_> = rules.objectives.iter().zip(&rules.approaches).collect();
        objectives.sort_by_key(|&(&objective, approach)| {
            (!areas.contains(&objective), here.map(|here| approach[here]))
        });
        for (&objective, approach) in objectives.into_iter().take(3) {
            let area = least(&|area| approach[area].into());
            let verb = match area == Some(objective) {
                true if kind.is_troops() => "Take",
                true => "Go to",
                false => "Towards",
            };
            add(format!("{verb} {objective}"), area);
        }
        add(
            "Towards the enemy".to_owned(),
            least(&|area| {
                (i16::from(rules.distance(area, self.front(area)))
                    - i16::from(rules[id].range.clamp(1, 3)))
                .abs()
            }),
        );
        if kind.is_character() {
            let hosts = areas.iter().filter(|&&area| board.body(area).is_some());
            hosts
                .take(4)
                .for_each(|&area| add(String::new(), Some(area)));
        } else if !kind.is_flier() {
            let is_strong =
                |&area: &Point| board.terrain(area).is_cover() || board.terrain(area).is_high();
            let strong = areas.iter().copied().filter(is_strong).max_by(|&a, &b| {
                self.ground_value(id, a)
                    .total_cmp(&self.ground_value(id, b))
            });
            add(
                strong
                    .map(|area| format!("To the {}", board.terrain(area).name()))
                    .unwrap_or_default(),
                strong,
            );
        }
        add(
            "Fall back".to_owned(),
            least(&|area| rules.depth(self.side, area)).filter(|_| here.is_some()),
        );
        intents
    }

    pub(super) fn unit_menu(self, id: PieceId) -> Menu {
        let (is_flier, cells) = (self.rules[id].kind.is_flier(), self.destinations(id));
        let mut choices = self.hopeful_deeds(id, MOST_DEEDS);
        if is_flier {
            choices.extend(self.errands(id));
        }
        let intents = self.intents(id, &cells);
        let has_others = cells.len() > intents.len();
        choices.extend(intents);

        let (elsewhere, finer, topic) = match is_flier {
            true => ("Fly elsewhere", "Step by step", Topic::Steer),
            false => ("Move elsewhere", "Turn on the spot", Topic::Face),
        };
        choices.extend(has_others.then(|| Choice::page(elsewhere, Page::Unit(id, Topic::Go))));
        let escort = self.activation(id).map(|open| open.escort);
        let alone = format!("Move without {}", self.names(escort.unwrap_or_default()));
        let alone = self.lead(alone, Page::Unit(id, Topic::Alone));
        choices.extend(alone.map(|choice| choice.or("Move without its characters")));
        choices.extend(self.lead("Other attacks", Page::Unit(id, Topic::Attacks)));
        choices.extend(self.lead(finer, Page::Unit(id, topic)));

        let mut menu = Menu::new(self.introduce(id), choices).teaching(self.lesson(id));
        // A flier can reach most of the board, and tinting it all would say nothing.
        if !is_flier && !cells.is_empty() {
            let ink = Ink::Choice;
            menu.marks.push(Mark::Zone { cells, ink });
        }
        menu
    }

    fn lesson(self, id: PieceId) -> &'static str {
        let profile = &self.rules[id];
        match profile.kind {
            kind if kind.is_flier() => {
                "Pick a target or an area, and the flight is worked out for you. A flier left in the air needs an activation every turn."
            }
            kind if kind.is_character() => {
                "A character goes along free with his unit, but not in a turn in which he has acted by himself."
            }
            kind if kind.is_artillery() => {
                "A gun shoots only in the barrage, at what is in front of it. Activate it to change its position or facing."
            }
            _ if profile.shoots() => {
                "\"Shoot at\" takes +1 for standing still, so the unit then stays. It can instead move first, if it keeps 1 of its move for the shot."
            }
            _ => {
                "In close combat both sides roll: the risk is the chance of being hit back. A move ends beside an enemy, or in woods, a ford or rubble."
            }
        }
    }

    fn introduce(self, id: PieceId) -> String {
        let (profile, unit) = (&self.rules[id], &self.view.field[id]);
        let open = self.activation(id);
        let reach = match &open {
            Some(open) if open.flight.is_some() => (open.flight)
                .map(|flight| prose::count(flight.points, "point of flight", "points of flight")),
            Some(open) if self.board.may_march(open).is_ok() => {
                Some(format!("a move of {}", self.board.pace(id)))
            }
            _ => None,
        };
        let strength = format!("{} of {} Strength Points (SP)", unit.sp, profile.sp);
        let facts = prose::list([strength].into_iter().chain(reach), "and");
        let mut prompt = format!("What is the order for {}? It has {facts}.", profile.name);
        if self.board.is_exhausted(id) {
            prompt += " Your army is exhausted, so it cannot charge or close with the enemy.";
        }
        let escort = open.map(|open| open.escort).unwrap_or_default();
        if !escort.is_empty() && self.board.may_move(id).is_ok() {
            prompt += &format!(" {} will go along.", self.names(escort));
        }
        // HA-80.
        let is_aimed = |&mage: &PieceId| {
            let mut targets = self.board.targets(self.side);
            targets.any(|(target, _)| self.work_out(mage, Act::Fireball(target)).is_some())
        };
        for mage in self.throwers(id).filter(is_aimed) {
            let fails = Fraction::new((6 - self.board.energy_faces(mage)).into(), 6_u8.into());
            prompt += &format!(
                " If {} throws a Fireball, the chance that it fails and is his last is {}.",
                self.rules[mage].name,
                odds::percent(&fails)
            );
        }
        prompt
    }

    pub(super) fn facings(self, id: PieceId) -> Menu {
        let (unit, is_deploying) = (&self.view.field[id], self.view.sequence.is_deploying());
        let button = |&dir: &sandtable_core::Dir| {
            let at = unit.at().filter(|_| dir != unit.facing)?;
            let order = if is_deploying {
                Order::Place {
                    unit: id,
                    at,
                    facing: Some(dir),
                }
            } else {
                Order::Act(id, Act::Face(dir))
            };
            let ahead = Some(self.rules.grid.neighbour(at, dir))
                .filter(|&ahead| self.rules.grid.contains(ahead));
            Some(ahead.into_iter().fold(
                self.offer(format!("Face {}", dir.name()), order)?,
                Choice::at,
            ))
        };
        let prompt = format!(
            "{} faces {}. Which way now?",
            self.rules[id].name,
            unit.facing.name()
        );
        Menu::new(
            prompt,
            self.rules.grid.edges().iter().filter_map(button).collect(),
        )
        .teaching("A unit shoots to its front, and an attack on its flank or rear has +1.")
    }
}
