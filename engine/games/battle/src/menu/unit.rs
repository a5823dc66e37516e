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
        geometry::{Arc, BASE, Stance, around, distance},
        order::{Action, Aim, Order},
        position::Position,
        troops::RANGE,
    },
};

const ARC: &str = "A unit shoots and charges only to its front, between the two lines.";
const DIE: &str = "The shading and the letters are for an average die.";

impl Position<'_> {
    pub(super) fn unit_page(self, id: PieceId) -> Option<Menu> {
        let (name, errand) = (self.name(id), self.errand(id));
        if !self.is_on_table(id) {
            errand.ok()?;
            let enter = |at| {
                let entry = Some(at);
                act(format!("Enter at {at}"), Action::Roll { unit: id, entry })
            };
            let prompt = format!("Where will {name} come on? It then moves, but cannot charge.");
            return Some(Menu::points(prompt, self.entries(id), enter).about(self.tag(id)));
        }

        let mut choices = self.options(id);
        if self.board.pending.is_some() {
            choices.push(act("Stay put", Action::Stay).finish());
        }
        let (reach, lesson) = match (errand, self.known_mover(id)) {
            (Err(_), _) => (String::new(), ARC.to_owned()),
            (Ok(_), Some(mover)) => (
                format!(" It can go {}.", inches(mover.movement)),
                ARC.to_owned(),
            ),
            // BA-100.
            (Ok(_), None) => {
                let reaches = [1, 2, 3, 5, 6].map(|die| inches(self.mover(id, Some(die)).movement));
                let reaches = prose::list(reaches, "or");
                (
                    format!(" A die decides if it goes {reaches}."),
                    format!("{ARC} {DIE}"),
                )
            }
        };
        let ordered = match errand {
            Ok(Errand::Ordered) => " with the General's extra move",
            _ => "",
        };
        let prompt = format!("What does {name} do{ordered}?{reach}");
        let mut menu = Menu::new(prompt, choices)
            .teaching(lesson)
            .about(self.tag(id));
        menu.marks.extend(errand.ok().map(|_| Mark::Zone {
            cells: self.usual_mover(id).destinations().collect(),
            ink: Ink::Choice,
        }));
        menu.marks.push(self.front_arc(id));
        Some(menu)
    }

    /// BA-9: the edges of a unit's front arc, as far out as the centre of an enemy that it could attack.
    fn front_arc(self, id: PieceId) -> Mark {
        let (from, grid) = (self.stance(id), self.rules.field.grid);
        let range = self.troop(id).shooting.map(|_| self.rules.on.scaled(RANGE));
        let reach = BASE + range.unwrap_or(0).max(self.hopeful_mover(id).movement / 6);
        let edge = |eighths| {
            let facing = from.facing.turned(eighths);
            let points = (0..).map(|steps| Stance { facing, ..from }.ahead(steps));
            let is_in = |&at: &Point| grid.contains(at) && distance(from.at, at) <= reach.into();
            points.take_while(is_in).last().unwrap_or(from.at)
        };
        Mark::Trail {
            path: [edge(-1), from.at, edge(1)].map(Into::into).into(),
            ink: self.side(id).into(),
        }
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
        let verb = if self.troop(id).is_caster() {
            "Cast at"
        } else {
            "Shoot"
        };
        let button = |verb, target, action| self.on(act(verb, action), target);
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
            let end = self.hopeful_mover(id).charge_end(enemy)?;
            let side = match self.stance(enemy).arc_of(end) {
                Arc::Front => "",
                Arc::Rear => "(rear)",
                Arc::Left | Arc::Right => "(flank)",
            };
            let charge = act("Charge", Action::charge(id, enemy)).main();
            Some(self.on(charge, enemy).detail(side))
        })
    }

    pub(super) fn rally_page(self, general: PieceId) -> Menu {
        let hurt = (self.board.on_table(self.side(general)))
            .filter(|&target| self.can_rally(general, target).is_ok());
        let button =
            |target| self.with_strength(act("Rally", Action::Rally { general, target }), target);
        let prompt = format!("Whom does {} rally?", self.name(general));
        Menu::new(prompt, hurt.map(button).collect())
            .teaching("A rally removes 1 to 3 damage, and comes on top of the General's own move or shot.")
            .about(self.tag(general))
    }

    pub(super) fn wheel_page(self, id: PieceId) -> Option<Menu> {
        self.can_march(id, Aim::Here, false).ok()?;
        let from = self.stance(id);
        let wheel = |facing| Order::Act(Action::march(id, Aim::Here, Some(facing)));
        let facings = Dir::ALL.into_iter().filter(|&facing| facing != from.facing);
        let prompt = format!(
            "{} faces {}. A wheel counts as its move.",
            self.name(id),
            from.facing.name()
        );
        let choices = self.facing_buttons(id, from.at, facings, wheel);
        Some(Menu::new(prompt, choices).about(self.tag(id)))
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
                choices.push(
                    self.naming(act(format!("{end}, on"), charge), enemy)
                        .at(end),
                );
            }
        }
        let prompt = format!(
            "Where will {} charge end?",
            prose::possessive(&self.name(id))
        );
        Some(Menu::new(prompt, choices).about(self.tag(id)))
    }

    /// Where a page's unit can go, once its move is known.
    pub(super) fn open_points(self, id: PieceId) -> Option<Vec<Point>> {
        self.can_march(self.own(id)?, Aim::Here, false).ok()?;
        Some(self.known_mover(id)?.destinations().collect())
    }
}
