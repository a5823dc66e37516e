//! What an order would do, and whatever it does that its button does not say.

use sandtable_core::{
    PieceId, Point, prose,
    questions::{Part, Preview},
};

use crate::rules::{
    board::{Board, Spot},
    options::Staff,
    order::{Act, Action, Barrage, Deed, Order, Plan, Target},
    state::Flag,
    troops::Units,
};

impl Board<'_> {
    /// Whether an attack fails however its dice fall. It is far quicker than working out the odds.
    pub fn is_hopeless(self, action: &Action) -> bool {
        let id = action.activation.unit;
        match action.deed {
            Some(Deed::Shoot(_, modifiers)) => modifiers.chance() == 0.0,
            Some(Deed::Fireball {
                mage, modifiers, ..
            }) => modifiers.chance() == 0.0 || self.energy_faces(mage) == 0,
            Some(Deed::Melee(target)) => self.course(action).last().is_some_and(|&from| {
                let [ours, _] = self.melee_modifiers(id, Spot::ground(from), target, false);
                ours.chance() == 0.0
            }),
            Some(Deed::Terrify(target)) => {
                let need = self.rules[target].quality.steady_on();
                self.nerve_modifiers(target).chance_of(need) == 1.0
            }
            _ => false,
        }
    }

    /// HA-67 and HA-79: how many faces of the die would pass a Mage's next energy roll.
    pub fn energy_faces(self, mage: PieceId) -> u8 {
        let unit = &self.field[mage];
        unit.sp.saturating_sub(1 + unit.tries).min(6)
    }

    /// The areas that an action's unit is in or over, from the first to the last.
    fn course(self, action: &Action) -> Vec<Point> {
        let id = action.activation.unit;
        let mut course: Vec<Point> = self.field[id].at().into_iter().collect();
        course.extend(action.march.iter().flat_map(|march| &march.path));
        if let Some(Deed::Advance(area)) = action.deed {
            course.push(area);
        }
        let mut flight = action.activation.flight;
        for &manoeuvre in &action.flight {
            flight = flight.and_then(|flight| self.manoeuvre(id, flight, manoeuvre));
            course.extend(flight.map(|flight| flight.at));
        }
        course.dedup();
        course
    }
}

impl Staff<'_> {
    fn part(self, id: PieceId, path: &[Point], target: Option<PieceId>) -> Part {
        Part {
            piece: self.rules[id].tag.clone(),
            path: if path.len() > 1 { path } else { &[] }.to_vec(),
            target: target.map(|target| self.rules[target].tag.clone()),
        }
    }

    fn commanding(self, units: impl Iterator<Item = PieceId>) -> Preview {
        let units = units.filter(|&id| !self.view.field[id].is_gone());
        Preview {
            parts: units.map(|id| self.part(id, &[], None)).collect(),
            ..Preview::default()
        }
    }

    pub(super) fn preview(self, order: &Order, plan: Plan) -> Preview {
        match plan {
            Plan::Deploy { side, .. } => self.commanding(self.board.deployers(side)),
            Plan::Stand { units, .. } => self.commanding(units.iter()),
            Plan::Place { unit, at, .. } => self.placement(unit, at),
            Plan::Act(action) => self.activity(order, &action),
            Plan::Lodge(id, barrage) => {
                let target = match barrage {
                    Barrage::Shot(target) | Barrage::GreekFire(target) => Some(target),
                    Barrage::Cast(_, targets) => targets.first().copied(),
                    Barrage::Unordered | Barrage::HoldFire => None,
                };
                let target = target.and_then(|target| match target {
                    Target::Unit(unit) => Some(unit),
                    Target::Area(_) => None,
                });
                Preview {
                    parts: vec![self.part(id, &[], target)],
                    ..Preview::default()
                }
            }
            // HA-93 and HA-130.
            Plan::End => Preview {
                warnings: (self.neglected().skip(self.view.sequence.left().into()))
                    .map(|id| {
                        let name = &self.rules[id].name;
                        format!("{name} will flee for good, with no activation to keep it flying.")
                    })
                    .collect(),
                ..Preview::default()
            },
            Plan::Ready(_) => Preview::default(),
        }
    }

    fn placement(self, id: PieceId, to: Point) -> Preview {
        let Some(from) = self.view.field[id].at().filter(|&from| from != to) else {
            return self.commanding([id].into_iter());
        };
        let displaced = self.board.displaced(id, to);
        let swap = displaced.map(|other| self.part(other, &[to, from], None));
        let is_host = self.rules[id].kind.is_troops() && displaced.is_none();
        let left = self.board.companions(id).iter().filter(|_| is_host);
        let stays = |other: PieceId| {
            let name = &self.rules[other].name;
            format!("{name} stays at {from} with no troops, unless you place him too.")
        };
        Preview {
            parts: [self.part(id, &[from, to], None)]
                .into_iter()
                .chain(swap)
                .collect(),
            cost: String::new(),
            warnings: left.map(stays).collect(),
        }
    }

    fn activity(self, order: &Order, action: &Action) -> Preview {
        let (id, board) = (action.activation.unit, self.board);
        let course = board.course(action);
        let (target, without) = match order {
            Order::Act(_, Act::Move { without, .. }) => (None, *without),
            Order::Act(_, act) => (act.target(), Units::default()),
            _ => (None, Units::default()),
        };
        // A Fireball is the Mage's own, in whoever's activation he throws it.
        let actor = order.unit().unwrap_or(id);
        let mut parts = vec![self.part(actor, &course, target)];
        if actor != id {
            parts.push(self.part(id, &course, None));
        }
        let mut warnings = Vec::new();
        if let [from, .., to] = course[..] {
            let company = board.companions(id);
            let escort = company.and(action.activation.escort);
            parts.extend(escort.iter().map(|other| self.part(other, &course, None)));
            if self.rules[id].kind.is_troops() {
                let left = company.minus(escort).minus(without);
                warnings.extend(left.iter().map(|other| self.left_behind(other, from)));
            }
            if action.flight.is_empty() {
                warnings.extend(self.hazard(id, to));
            }
        }
        if board.is_hopeless(action) {
            warnings.push("This cannot succeed, however the dice fall.".to_owned());
        }

        let (left, is_new) = (self.view.sequence.left(), self.acting() != Some(id));
        let is_spare =
            self.view.field[id].is(Flag::Airborne) || usize::from(left) > self.neglected().count();
        if is_new && !is_spare {
            let fliers = prose::list(self.neglected().map(|it| &self.rules[it].name), "and");
            warnings.push(format!(
                "This takes an activation that is needed for {fliers}. A flier left in the air without one flees for good."
            ));
        }
        let cost = match left {
            _ if !is_new => String::new(),
            1 => "your last activation".to_owned(),
            _ => format!("1 of your {left} activations"),
        };
        Preview {
            parts,
            cost,
            warnings,
        }
    }

    /// HA-20: only a character who has not been activated goes along.
    fn left_behind(self, character: PieceId, at: Point) -> String {
        let why = match self.view.field[character].is(Flag::Activated) {
            true => "he has had his activation this turn",
            false => "he was not with the unit when its activation began",
        };
        let name = &self.rules[character].name;
        format!("{name} is left behind at {at}, since {why}.")
    }

    /// HA-49 and HA-74: what will befall a ground unit that ends a move in an area.
    fn hazard(self, id: PieceId, area: Point) -> Option<String> {
        let name = &self.rules[id].name;
        if self.board.is_misty(area) {
            return Some(format!(
                "{name} enters the mist, and will wander at random."
            ));
        }
        let mut creatures = self.board.ids();
        let creature = creatures.find(|&it| self.board.stampede_path(it).contains(&area))?;
        Some(format!(
            "{} is stampeding towards {area}, and will destroy whatever is there.",
            self.rules[creature].name
        ))
    }
}
