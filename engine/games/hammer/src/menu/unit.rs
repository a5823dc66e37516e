//! The pages of one unit's activation: by intent first, and with full control one step further.

use sandtable_core::{PieceId, Point, prose};

use super::{Choice, Choices, Menu, Page, Topic};
use crate::rules::{
    options::Staff,
    order::{Act, Action, Deed, Order},
    sortie::SEARCH_RANGE,
    state::Flag,
    troops::{Quality, Units},
};

/// How many attacks are on a unit's first page.
const MOST_DEEDS: usize = 7;

impl Staff<'_> {
    pub(super) fn unit_page(self, id: PieceId, topic: Topic) -> Option<Menu> {
        let name = &self.rules[id].name;
        let menu = match topic {
            Topic::Act => return Some(self.unit_menu(id)),
            Topic::Go => self.areas(
                format!("Where does {name} go?"),
                self.destinations(id),
                |to| Order::Act(id, Act::go(to)),
            ),
            Topic::Alone => {
                let without = self
                    .activation(id)
                    .map(|open| open.escort)
                    .filter(|escort| !escort.is_empty())?;
                let order = |to| {
                    Order::Act(
                        id,
                        Act::Move {
                            to,
                            via: Vec::new(),
                            facing: None,
                            without,
                        },
                    )
                };
                self.areas(
                    format!(
                        "Where does {name} go, leaving {} behind?",
                        self.names(without)
                    ),
                    self.destinations(id),
                    order,
                )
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
            ),
            Topic::Steer => self.steering(id)?,
            _ => return None,
        };
        // Back must lead to a page that still exists.
        self.activation(id).map(|_| menu)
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

    fn deed_button(self, order: Order, action: &Action) -> Option<Choice> {
        let (id, name) = (action.activation.unit, |id: PieceId| &self.rules[id].name);
        let is_aloft = |id: PieceId| self.view.field[id].is(Flag::Airborne);
        let (label, target) = match action.deed? {
            Deed::Advance(area) => {
                return Some(
                    Choice::order(format!("Advance to {area}"), order)
                        .main()
                        .at(area),
                );
            }
            Deed::Recover => return Some(Choice::order("Try to recover", order).main()),
            Deed::Search(_) | Deed::Rescue(_) => return None,
            Deed::Shoot(target, _) => (
                if self.rules[id].kind.is_flier() {
                    "Rider shoots at"
                } else {
                    "Shoot at"
                },
                target,
            ),
            Deed::Melee(target) if action.march.is_some() => ("Charge", target),
            Deed::Melee(target) if !action.flight.is_empty() && !is_aloft(target) => {
                ("Land and attack", target)
            }
            Deed::Melee(target) => ("Attack", target),
            Deed::Fireball { mage, target, .. } if mage != id => {
                return self.spotted(
                    format!("{}: Fireball at {}", name(mage), name(target)),
                    order,
                    target,
                );
            }
            Deed::Fireball { target, .. } => ("Fireball at", target),
            Deed::Swoop(target) => ("Swoop on", target),
            Deed::Breathe(target) => ("Breathe fire at", target),
            Deed::Terrify(target) => ("Terrify", target),
        };
        self.spotted(format!("{label} {}", name(target)), order, target)
    }

    fn spotted(self, label: String, order: Order, target: PieceId) -> Option<Choice> {
        Some(
            Choice::order(label, order)
                .main()
                .at(self.view.field[target].at()?),
        )
    }

    /// A unit's attacks, spells and the like, the most promising first.
    pub(super) fn deed_buttons(self, id: PieceId) -> Choices {
        let mut deeds: Vec<_> = self
            .deeds(id)
            .into_iter()
            .map(|(order, action)| (self.deed_value(&action), order, action))
            .collect();
        deeds.sort_by(|a, b| b.0.total_cmp(&a.0));
        deeds
            .into_iter()
            .filter_map(|(_, order, action)| self.deed_button(order, &action))
            .collect()
    }

    /// The attacks that did not fit on the first page, charges from a chosen area, and shots before a move.
    fn other_attacks(self, id: PieceId) -> Choices {
        let mut choices: Choices = self.deed_buttons(id).into_iter().skip(MOST_DEEDS).collect();
        let can_march = self
            .activation(id)
            .is_some_and(|open| open.flight.is_none() && self.board.may_march(&open).is_ok());
        for (target, spot) in self.board.targets(self.side).filter(|_| can_march) {
            let name = &self.rules[target].name;
            let shot = self.offer(
                format!("Shoot at {name}, then move"),
                Order::Act(
                    id,
                    Act::Shoot {
                        target,
                        moving: true,
                    },
                ),
            );
            choices.extend(shot.map(|choice| choice.at(spot.at)));

            let charge = |from: Point| {
                Some(
                    self.offer(
                        format!("Charge {name} from {from}"),
                        Order::Act(
                            id,
                            Act::Attack {
                                target,
                                from: Some(from),
                            },
                        ),
                    )?
                    .at(from),
                )
            };
            let charges: Choices = self
                .rules
                .grid
                .neighbours(spot.at)
                .filter(|&from| Some(from) != self.view.field[id].at())
                .filter_map(charge)
                .collect();
            if charges.len() > 1 {
                choices.extend(charges);
            }
        }
        choices
    }

    /// A few destinations, each with its reason.
    fn intents(self, id: PieceId, areas: &[Point]) -> Vec<(String, Point)> {
        let (rules, board, kind) = (self.rules, self.board, self.rules[id].kind);
        let here = self.view.field[id].at();
        let mut intents: Vec<(String, Point)> = Vec::new();
        let mut add = |why: String, area: Option<Point>| {
            if let Some(area) = area.filter(|&area| intents.iter().all(|&(_, other)| other != area))
            {
                intents.push((
                    if why.ends_with(&area.to_string()) {
                        why
                    } else {
                        format!("{why} ({area})")
                    },
                    area,
                ));
            }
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
            let hosts = areas
                .iter()
                .filter_map(|&area| Some((board.body(area)?, area)));
            hosts
                .take(4)
                .for_each(|(host, area)| add(format!("Join {}", rules[host].name), Some(area)));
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
        let (is_flier, areas) = (self.rules[id].kind.is_flier(), self.destinations(id));
        let mut choices: Choices = self.deed_buttons(id).into_iter().take(MOST_DEEDS).collect();
        if is_flier {
            choices.extend(self.errands(id));
        }
        let intents = self.intents(id, &areas);
        let has_others = areas.len() > intents.len();
        choices.extend(
            intents
                .into_iter()
                .map(|(label, area)| Choice::order(label, Order::Act(id, Act::go(area))).at(area)),
        );

        choices.extend(has_others.then(|| {
            Choice::page(
                if is_flier {
                    "Fly elsewhere"
                } else {
                    "Move elsewhere"
                },
                Page::Unit(id, Topic::Go),
            )
        }));
        let escort = self
            .activation(id)
            .map(|open| open.escort)
            .unwrap_or_default();
        choices.extend(self.lead(
            format!("Move without {}", self.names(escort)),
            Page::Unit(id, Topic::Alone),
        ));
        choices.extend(self.lead("Other attacks", Page::Unit(id, Topic::Attacks)));
        choices.extend(if is_flier {
            self.lead("Step by step", Page::Unit(id, Topic::Steer))
        } else {
            self.lead("Turn on the spot", Page::Unit(id, Topic::Face))
        });
        Menu::new(self.introduce(id), choices)
    }

    fn introduce(self, id: PieceId) -> String {
        let (profile, unit) = (&self.rules[id], &self.view.field[id]);
        let reach = match self.flight(id) {
            Some(flight) => prose::count(flight.points, "point of flight", "points of flight"),
            None => format!("move {}", self.board.pace(id)),
        };
        let facts = [
            (profile.quality != Quality::Average).then(|| format!("{:?}", profile.quality)),
            Some(format!("{} of {} SP", unit.sp, profile.sp)),
            Some(reach),
            (profile.range > 0).then(|| format!("range {}", profile.range)),
            unit.at()
                .map(|at| format!("at {at} facing {}", unit.facing.name())),
        ];
        let exhausted = if self.board.is_exhausted(id) {
            " Your army is exhausted, so it cannot attack or close with the enemy."
        } else {
            ""
        };
        format!(
            "{}: {}.{exhausted} What are its orders?",
            profile.name,
            prose::join(facts.into_iter().flatten(), ", ")
        )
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
            "{} faces {}. Which way now? An attack from the flank or rear has +1.",
            self.rules[id].name,
            unit.facing.name()
        );
        Menu::new(
            prompt,
            self.rules.grid.edges().iter().filter_map(button).collect(),
        )
    }
}
