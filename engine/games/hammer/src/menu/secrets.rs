//! The pages for secret orders: the next barrage, and standing orders.

use sandtable_core::{
    PieceId, prose,
    scene::{Mark, ReachKind},
};

use super::{Choice, Choices, Menu, Page, Topic};
use crate::{
    orders::SETTINGS,
    rules::{
        options::Staff,
        order::{Barrage, Order, Setting, Target},
        troops::{Kind, Spell},
    },
};

/// How many targets are on a gun's or Mage's first page.
const MOST_SALVOS: usize = 9;
/// The longest run of Fireballs that buttons offer.
const MOST_FIREBALLS: usize = 4;

impl Staff<'_> {
    fn lodged(self, id: PieceId) -> String {
        let orders = &self.view.orders[id.index()];
        match orders.barrage {
            Barrage::Unordered if orders.at_will => "Fires at will".to_owned(),
            ref barrage => self.rules.barrage_in_words(barrage),
        }
    }

    fn gunner_button(self, id: PieceId) -> Choice {
        let orders = &self.view.orders[id.index()];
        let place = |target: &Target| match *target {
            Target::Unit(unit) => self.rules[unit].tag.clone(),
            Target::Area(area) => area.to_string(),
        };
        let order = match &orders.barrage {
            Barrage::Unordered if orders.at_will => "at will".to_owned(),
            Barrage::Unordered => "no order".to_owned(),
            Barrage::HoldFire => "holds fire".to_owned(),
            Barrage::Shot(target) | Barrage::GreekFire(target) => format!("at {}", place(target)),
            Barrage::Cast(_, targets) => {
                format!("at {}", prose::join(targets.iter().map(place), ", "))
            }
        };
        Choice::page("Barrage:", Page::Unit(id, Topic::Aim))
            .on(&self.piece(id))
            .detail(format!("({order})"))
    }

    pub(super) fn gunners(self) -> Menu {
        let gunners = self.board.gunners(self.side);
        let choices = gunners.map(|id| self.gunner_button(id)).collect();
        Menu::new("Whose order for the next barrage?", choices).teaching(
            "These orders stay secret until the barrage opens the next turn. A gun with none picks its own target, and a Mage casts nothing.",
        )
    }

    /// The button for a shot or spell at one target.
    fn salvo_button(self, id: PieceId, barrage: Barrage) -> Option<Choice> {
        let (verb, target) = match &barrage {
            Barrage::Shot(target) => ("Shoot at", *target),
            Barrage::GreekFire(target) => ("Set fire to", *target),
            Barrage::Cast(Spell::Fireball, targets) => ("Fireball at", *targets.last()?),
            Barrage::Cast(Spell::Petrify, targets) => ("Petrify", *targets.last()?),
            Barrage::Cast(Spell::Mist, targets) => ("Mist on", *targets.last()?),
            Barrage::Unordered | Barrage::HoldFire => return None,
        };
        Some(match target {
            Target::Unit(enemy) => {
                (self.lodge(id, verb.to_owned(), barrage)?).on(&self.piece(enemy))
            }
            Target::Area(area) => (self.lodge(id, format!("{verb} {area}"), barrage)?)
                .detail(format!("({})", self.board.terrain(area).name()))
                .at(area),
        })
    }

    fn lodge(self, id: PieceId, label: String, barrage: Barrage) -> Option<Choice> {
        self.offer(label, Order::Lodge(id, barrage))
    }

    pub(super) fn aims(self, id: PieceId) -> Menu {
        let now = &self.view.orders[id.index()].barrage;
        let mut choices = Choices::new();
        for (barrage, _, is_clear) in self
            .salvos(id)
            .into_iter()
            .filter(|(barrage, ..)| barrage != now)
            .take(MOST_SALVOS)
        {
            // HA-79: no Fireball is thrown with an enemy beside him.
            let is_hindered =
                matches!(barrage, Barrage::Cast(Spell::Fireball, _)) && self.board.is_beset(id);
            let choice = self.salvo_button(id, barrage);
            choices.extend(match is_clear && !is_hindered {
                true => choice.map(Choice::main),
                false => choice,
            });
        }
        choices.extend(self.lead("Add another Fireball", Page::Unit(id, Topic::Again)));
        for (label, topic) in [
            ("Shoot at any enemy…", Topic::Shot),
            ("Fireball at any enemy…", Topic::Cast(Spell::Fireball)),
            ("Petrify any enemy…", Topic::Cast(Spell::Petrify)),
            ("Mist on any enemy…", Topic::Cast(Spell::Mist)),
        ] {
            choices.extend(self.lead(label, Page::Unit(id, topic)));
        }
        choices.extend(self.lead("Shoot at an area", Page::Unit(id, Topic::Area)));
        choices.extend(self.lead("Greek fire at an area", Page::Unit(id, Topic::Fire)));
        for (label, barrage) in [
            ("Hold fire", Barrage::HoldFire),
            ("Cancel the order", Barrage::Unordered),
        ] {
            choices.extend(
                self.lodge(id, label.to_owned(), barrage.clone())
                    .filter(|_| barrage != *now),
            );
        }
        let (name, order) = (&self.rules[id].name, self.lodged(id));
        let mut menu = Menu::new(format!("{name}, in the next barrage: {order}."), choices);
        menu.marks.push(Mark::Reach {
            cells: self.board.field_of_fire(id),
            kind: ReachKind::Strike,
        });
        menu.teaching(
            "The order is secret, and is carried out as the next turn opens. It follows its target, and lapses if that is then out of range or sight. The odds are for where everyone stands now.",
        )
    }

    /// Any enemy or any area as the target of one kind of shot or spell.
    pub(super) fn more_aims(self, id: PieceId, topic: Topic) -> Option<Menu> {
        self.board.may_lodge(id, &Barrage::HoldFire).ok()?;
        let name = &self.rules[id].name;
        let (spell, earlier) = match (topic, &self.view.orders[id.index()].barrage) {
            (Topic::Area | Topic::Fire, _) => {
                let fire = topic == Topic::Fire;
                let order = |area| {
                    Order::Lodge(
                        id,
                        if fire {
                            Barrage::GreekFire
                        } else {
                            Barrage::Shot
                        }(Target::Area(area)),
                    )
                };
                let areas = self.rules.grid.points();
                let areas = areas.filter(|&area| self.allows(&order(area))).collect();
                return Some(self.areas(format!("Which area does {name} shoot at?"), areas, order));
            }
            (Topic::Shot, _) => (None, &[][..]),
            (Topic::Cast(spell), _) => (Some(spell), &[][..]),
            (Topic::Again, Barrage::Cast(Spell::Fireball, targets))
                if targets.len() < MOST_FIREBALLS =>
            {
                (Some(Spell::Fireball), &targets[..])
            }
            _ => return None,
        };
        let button = |enemy: PieceId| {
            let target = Target::Unit(enemy);
            let barrage = spell.map_or(Barrage::Shot(target), |spell| {
                Barrage::Cast(spell, [earlier, &[target]].concat())
            });
            self.salvo_button(id, barrage)
        };
        let risk = if earlier.is_empty() {
            ""
        } else {
            " Each Fireball adds 1 to the next energy roll, and one failure ends them for the battle."
        };
        let choices = self
            .board
            .army(self.side.enemy())
            .iter()
            .filter_map(button)
            .collect();
        Some(Menu::new(
            format!("Which enemy does {name} aim at?{risk}"),
            choices,
        ))
    }

    /// Whether a standing order could ever matter to a unit.
    fn concerns(self, id: PieceId, setting: Setting) -> bool {
        let (profile, kind) = (&self.rules[id], self.rules[id].kind);
        !self.view.field[id].is_gone()
            && match setting {
                Setting::Stance(_) | Setting::Refuge(_) => {
                    !kind.is_flier()
                        && !kind.is_creature()
                        && !kind.is_fixed()
                        && profile.mount.is_none()
                }
                Setting::Test(_) => kind != Kind::Spies,
                Setting::Save(_) => kind == Kind::Mage,
                Setting::Control(_) => kind == Kind::WarBeast,
                Setting::React(_) => profile.shoots_upwards() && self.faces_fliers(),
                Setting::Steady(_) => {
                    (profile.shoots_upwards() || kind == Kind::WarMachine) && self.faces_fliers()
                }
                Setting::AtWill(_) => kind.is_artillery() || !profile.spells.is_empty(),
            }
    }

    fn faces_fliers(self) -> bool {
        self.board
            .army(self.side.enemy())
            .iter()
            .any(|id| self.rules[id].kind.is_flier())
    }

    pub(super) fn standing(self, unit: Option<PieceId>) -> Menu {
        let units = || {
            self.board
                .army(self.side)
                .iter()
                .filter(move |&id| unit.is_none_or(|unit| unit == id))
        };
        let (mut choices, mut in_force) = (Choices::new(), Vec::new());
        for (setting, _, meaning) in SETTINGS
            .into_iter()
            .filter(|&(setting, ..)| units().any(|id| self.concerns(id, setting)))
        {
            match units()
                .filter(|&id| self.concerns(id, setting))
                .all(|id| self.view.orders[id.index()].has(setting))
            {
                true => in_force.push(meaning),
                false => choices.extend(self.offer(meaning, Order::Stand(unit, setting))),
            }
        }
        let whom = unit.map_or("the whole army", |id| &self.rules[id].name);
        let test = "A casualty test stakes a loss that you inflict on a 1 in 6 chance of killing a character with the unit.";
        let in_force: String = in_force.iter().map(|order| format!(" {order}.")).collect();
        let prompt = format!("Standing orders for {whom}:{in_force} Tap another to change one.");
        if unit.is_none() && !choices.is_empty() {
            choices.push(Choice::page("For one unit only", Page::Whose));
        }
        Menu::new(prompt, choices).teaching(test)
    }

    pub(super) fn whose(self) -> Menu {
        let units = self
            .board
            .army(self.side)
            .iter()
            .filter(|&id| self.concerns(id, Setting::Test(None)));
        let choices = units.map(|id| self.unit_button(id, Topic::Standing));
        Menu::new("Whose standing orders?", choices.collect())
    }
}
