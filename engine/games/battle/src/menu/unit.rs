//! What one unit can do, offered by intent: shoot, charge, advance, take cover, fall back or wheel.

use sandtable_core::{
    Dir, PieceId, Point, prose,
    scene::{Ink, Mark},
};

use super::{Choice, Menu, Page, act};
use crate::{
    narration::inches,
    rules::{
        board::Errand,
        geometry::{Arc, Stance, around, distance},
        order::{Action, Aim},
        position::Position,
        terrain::Terrain,
    },
};

/// How many of the nearest enemies a unit is offered an advance on.
const ADVANCES: usize = 2;

impl Position<'_> {
    pub(super) fn unit_page(self, id: PieceId) -> Option<Menu> {
        let (name, left) = (self.name(id), self.rules.left(&self.board[id]));
        if !self.is_on_table(id) {
            self.errand(id).ok()?;
            let enter = |at| {
                act(
                    format!("Enter at {at}"),
                    Action::Roll {
                        unit: id,
                        entry: Some(at),
                    },
                )
            };
            let prompt = format!("Where will {name} come on? It then moves, but cannot charge.");
            return Some(Menu::points(prompt, self.entries(id), enter));
        }

        let mut choices = self.options(id);
        let reach = match (self.errand(id), self.known_mover(id)) {
            (Err(_), _) => String::new(),
            (Ok(_), Some(mover)) => format!(" It can go {}.", inches(mover.movement)),
            // BA-100.
            (Ok(_), None) => {
                let reaches =
                    [1, 2, 3, 4, 5, 6].map(|die| inches(self.mover(id, Some(die)).movement));
                format!(
                    " A die decides if it goes {}, so it may stop short.",
                    prose::list(reaches, "or")
                )
            }
        };
        let ordered = if self.errand(id) == Ok(Errand::Ordered) {
            " This is the General's extra move."
        } else {
            ""
        };
        if self.board.pending.is_some() {
            choices.push(act("Stay put", Action::Stay).finish());
        }
        let prompt = format!("{name}, {left}: {}.{ordered}{reach}", self.values(id));
        Some(self.framed(id, prompt, choices))
    }

    /// A menu whose picture is cropped to a unit, and shows how far it can go.
    fn framed(self, id: PieceId, prompt: String, choices: Vec<Choice>) -> Menu {
        let mut menu = Menu::new(prompt, choices);
        let at = self.at(id).into();
        menu.focus.push(at);
        match (self.errand(id), self.known_mover(id)) {
            (Err(_), _) => {}
            (Ok(_), Some(mover)) => menu.marks.push(Mark::Zone {
                cells: mover.destinations().collect(),
                ink: Ink::Choice,
            }),
            // BA-100: the shortest, the usual and the longest move.
            (Ok(_), None) => menu.marks.extend([1, 3, 6].map(|die| Mark::Ring {
                at,
                radius: f32::from(self.mover(id, Some(die)).movement) / 6.0,
                ink: Ink::Choice,
            })),
        }
        menu
    }

    pub(super) fn options(self, id: PieceId) -> Vec<Choice> {
        let errand = self.errand(id).ok();
        let mut choices = Vec::new();
        if self.board.pending.is_none() {
            choices.extend(self.shots(id));
        }
        if errand.is_some_and(|errand| errand != Errand::Arrival) {
            choices.extend(self.charge_buttons(id));
        }

        let mut rallies = self.rally_page(id).choices;
        if rallies.len() > 1 {
            rallies = vec![Choice::page("Rally a unit…", Page::Rally(id))];
        }
        choices.extend(rallies);
        if self.can_order(id).is_ok() {
            choices.push(act("Order extra moves", Action::Command { general: id }));
        }

        if errand.is_some() {
            choices.extend(self.advances(id));
            choices.extend(self.postings(id));
            choices.push(Choice::page("Wheel on the spot…", Page::Wheel(id)));
            choices.push(match self.known_mover(id) {
                Some(_) => Choice::page("Elsewhere…", Page::Move(id)),
                None => act(
                    "Roll first, then choose any point",
                    Action::Roll {
                        unit: id,
                        entry: None,
                    },
                ),
            });
            if self
                .charge_page(id)
                .is_some_and(|page| page.choices.len() > 1)
            {
                choices.push(Choice::page(
                    "Choose where a charge ends…",
                    Page::Charge(id),
                ));
            }
        }
        choices
    }

    fn shots(self, id: PieceId) -> Vec<Choice> {
        // BA-23: a newcomer should not lose the rest of their moves unawares.
        let spare = self.board.activations.is_none_or(|left| left > 1);
        let mut others = self
            .board
            .roster(self.side(id))
            .filter(|&other| other != id);
        let warning = if spare && others.any(|other| self.errand(other).is_ok()) {
            " (ends all moves)"
        } else {
            ""
        };

        let verb = if self.troop(id).is_caster() {
            "Cast at"
        } else {
            "Shoot"
        };
        let button = |verb, target, action| {
            act(format!("{verb} {}{warning}", self.name(target)), action).at(self.at(target))
        };
        let attacks = (self
            .enemies(id)
            .filter(|&enemy| self.shot(id, enemy).is_ok()))
        .map(|enemy| button(verb, enemy, Action::shoot(id, enemy)).main());
        let cures = (self
            .friends(id)
            .filter(|&target| self.can_heal(id, target).is_ok()))
        .map(|target| button("Heal", target, Action::Heal { caster: id, target }));
        attacks.chain(cures).collect()
    }

    fn charge_buttons(self, id: PieceId) -> impl Iterator<Item = Choice> {
        self.enemies(id).filter_map(move |enemy| {
            let end = self.hopeful_mover(id).shortest_charge(enemy).ok()?;
            let side = match self.stance(enemy).arc_of(end) {
                Arc::Front => "",
                Arc::Rear => " in the rear",
                Arc::Left | Arc::Right => " in the flank",
            };
            let label = format!("Charge {}{side}", self.name(enemy));
            Some(
                act(label, Action::charge(id, enemy))
                    .main()
                    .at(self.at(enemy)),
            )
        })
    }

    fn advances(self, id: PieceId) -> impl Iterator<Item = Choice> {
        let enemies = self.foremost(|enemy| self.at(id).d2(self.at(enemy)));
        enemies.take(ADVANCES).filter_map(move |enemy| {
            let end = self.hopeful_mover(id).approach(self.at(enemy));
            let advance = Action::march(id, Aim::Near(enemy), None);
            (end != self.at(id))
                .then(|| act(format!("Advance on {}", self.name(enemy)), advance).at(end))
        })
    }

    /// Places worth going to, each reached facing the enemy.
    fn postings(self, id: PieceId) -> Vec<Choice> {
        let (mover, field, from) = (self.hopeful_mover(id), &self.rules.field, self.stance(id));
        let mut posts: Vec<(String, Point)> = Vec::new();
        if let Some(objective) = &self.rules.objective {
            let at = self.way_to(id, objective).at;
            let way = if objective.contains(at) {
                "To"
            } else {
                "Toward"
            };
            posts.push((format!("{way} {}", objective.name), at));
        }

        if let Some((enemy, at)) = self.way_round(id) {
            posts.push((format!("Round the flank of {}", self.name(enemy)), at));
        }

        let shelter = |terrain: Terrain| terrain.is_cover() || terrain == Terrain::Hill;
        let cover = mover.cheapest(|end| i32::from(!shelter(field.terrain[end])));
        let way = if field.terrain[cover] == Terrain::Hill {
            "Onto"
        } else {
            "Into"
        };
        posts.push((format!("{way} the {}", field.terrain[cover].name()), cover));

        let along = |eighths: i8| {
            let way = Stance {
                facing: from.facing.turned(eighths),
                ..from
            };
            let steps = f32::from(mover.movement) / 6.0 / distance(from.at, way.ahead(1));
            mover.approach(field.nearest_centre(way.ahead(steps as i16)))
        };
        let ways = [
            ("Straight ahead", 0),
            ("Swing left", -1),
            ("Swing right", 1),
            ("Fall back", 4),
        ];
        posts.extend(ways.map(|(label, eighths)| (label.to_owned(), along(eighths))));

        let mut taken = vec![from.at];
        let mut choices = Vec::new();
        for (label, at) in posts {
            if !taken.contains(&at) {
                taken.push(at);
                let march = Action::march(id, Aim::To(at), Some(self.on_guard(id, at).facing));
                choices.push(act(format!("{label}, {at}"), march).at(at));
            }
        }
        choices
    }

    pub(super) fn rally_page(self, general: PieceId) -> Menu {
        let hurt = self
            .board
            .on_table(self.side(general))
            .filter(|&target| self.can_rally(general, target).is_ok());
        let button = |target| {
            let label = format!(
                "Rally {} · {}",
                self.name(target),
                self.rules.left(&self.board[target])
            );
            act(label, Action::Rally { general, target }).at(self.at(target))
        };
        let prompt =
            "A rally removes d3 damage, and comes on top of the General's own move or shot.";
        Menu::new(prompt, hurt.map(button).collect())
    }

    pub(super) fn wheel_page(self, id: PieceId) -> Option<Menu> {
        self.can_march(id, Aim::Here, false).ok()?;
        let from = self.stance(id);
        let button = |facing: Dir| {
            let faced = self
                .enemies(id)
                .filter(|&enemy| from.facing_toward(self.at(enemy)).facing == facing);
            let label = match faced.min_by_key(|&enemy| from.at.d2(self.at(enemy))) {
                Some(enemy) => format!("Face {}, at {}", facing.name(), self.name(enemy)),
                None => format!("Face {}", facing.name()),
            };
            let spot = self
                .rules
                .field
                .nearest_centre(Stance { facing, ..from }.ahead(4));
            act(label, Action::march(id, Aim::Here, Some(facing))).at(spot)
        };
        let choices = Dir::ALL
            .into_iter()
            .filter(|&facing| facing != from.facing)
            .map(button);
        let prompt = format!(
            "{} faces {}. A wheel counts as its move.",
            self.name(id),
            from.facing.name()
        );
        Some(self.framed(id, prompt, choices.collect()))
    }

    /// BA-35: every point at which a charge may end.
    pub(super) fn charge_page(self, id: PieceId) -> Option<Menu> {
        self.errand(id)
            .ok()
            .filter(|&errand| errand != Errand::Arrival)?;
        let mover = self.known_mover(id)?;
        let mut choices = Vec::new();
        for enemy in self.enemies(id) {
            for end in around(self.at(enemy)).filter(|&end| mover.can_charge(enemy, end).is_ok()) {
                let charge = Action::march(id, Aim::Charge(enemy, Some(end)), None);
                choices.push(act(format!("{end}, against {}", self.name(enemy)), charge).at(end));
            }
        }
        let prompt = format!(
            "Where will {} charge end?",
            prose::possessive(&self.name(id))
        );
        Some(Menu {
            focus: vec![self.at(id).into()],
            ..Menu::new(prompt, choices)
        })
    }

    /// Where a page's unit can go, once its move is known.
    pub(super) fn open_points(self, id: PieceId) -> Option<Vec<Point>> {
        self.can_march(self.own(id)?, Aim::Here, false).ok()?;
        Some(self.known_mover(id)?.destinations().collect())
    }
}
