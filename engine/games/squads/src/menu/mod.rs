//! The buttons: a unit, and then what it is to do.
//!
//! A draft is a unit's number, then a verb if it is to choose a point, then a column: "3 Run K".

mod points;
mod questions;

use sandtable_core::{
    Choice, Menu, Side,
    menu::LABEL_LIMIT,
    prose,
    scene::{Ink, Mark},
};

use self::{
    points::Pointed,
    questions::{DUEL, MEASURE},
};
use crate::{
    area::within,
    battle::{Battle, Phase, View},
    intents::{Intent, Purpose},
    order::{Action, Class, Manoeuvre, Order, Trigger},
    placement::JUMP,
    roster::{Squads, UnitId},
    victory::OBJECTIVE_RANGE,
};

/// The drafts that are about no unit, and the verb for a watcher's standing order.
const COMMANDER: &str = "commander";
const STANDING: &str = "standing";
const WATCH: &str = "watch";

/// The trigger distances that are offered. Others can be typed.
const TRIGGERS: [Option<u8>; 4] = [None, Some(12), Some(8), Some(4)];

/// One player's menus.
pub struct Panel<'a> {
    rules: &'a Squads,
    view: &'a View,
    battle: &'a Battle,
    side: Side,
}

impl<'a> Panel<'a> {
    pub fn of(rules: &'a Squads, view: &'a View) -> Option<Panel<'a>> {
        let (battle, side) = (&view.battle, view.viewer.seat()?.side());
        (battle.phase != Phase::Over).then_some(Panel {
            rules,
            view,
            battle,
            side,
        })
    }

    pub fn menu(&self, draft: &str) -> Option<Menu<Order>> {
        match draft.split_whitespace().collect::<Vec<_>>()[..] {
            [] if self.battle.active != self.side => {
                let mut menu = self.standing_orders("It is the enemy's turn.");
                menu.choices.extend(self.questions());
                Some(menu)
            }
            [MEASURE] => Some(self.measurers()),
            [MEASURE, number] => Some(self.measurements(self.numbered(number)?)),
            [DUEL] => self.duellists(),
            [DUEL, number] => self.duels(self.numbered(number)?),
            [number, verb, ref column @ ..] if verb == Pointed::Measure.verb() => {
                let everywhere = self.rules.terrain.grid.points().collect();
                self.points(self.numbered(number)?, Pointed::Measure, everywhere, column)
            }
            [STANDING] if self.faces_lobs() => Some(self.standing_orders("Standing orders.")),
            _ if self.battle.active != self.side => None,
            [] => Some(self.first()),
            [COMMANDER] => self.commanders(),
            [number, ref rest @ ..] => {
                let unit = self.numbered(number)?;
                (self.rules.awaited(self.battle)).find(|&awaited| awaited == unit)?;
                match *rest {
                    [] => Some(self.unit(unit)),
                    [WATCH] => self.triggers(unit),
                    [verb, ref column @ ..] => {
                        let mut orders = self.pointed(unit).into_iter();
                        let (pointed, area) = orders.find(|(known, _)| known.verb() == verb)?;
                        self.points(unit, pointed, area, column)
                    }
                }
            }
        }
    }

    fn allows(&self, order: Order) -> bool {
        self.rules.accept(self.view, order).is_ok()
    }

    fn first(&self) -> Menu<Order> {
        let (rules, battle) = (self.rules, self.battle);
        let units: Vec<UnitId> = rules.awaited(battle).collect();
        let pick = |&unit: &UnitId| {
            let aboard = if battle[unit].aboard { " (aboard)" } else { "" };
            Choice::draft(
                format!("{}{aboard}", rules[unit].name),
                rules[unit].number.to_string(),
            )
            .at(rules.lead(battle, unit))
        };
        let task = match battle.phase {
            Phase::Deployment => {
                "Your units are set up as shown. Pick one to put it elsewhere, or tap Ready."
            }
            Phase::Movement => {
                "Pick a unit and give it one order. Those you leave will hold, and can still fire."
            }
            _ => {
                "Pick a unit to shoot with. The rest fire by themselves when you end the turn, \
                 but never Lob or lay smoke."
            }
        };
        let mut menu = match units[..] {
            [only] => self.unit(only),
            _ => Menu::new(task, units.iter().map(pick).collect()),
        };
        menu.prompt = format!("{} {}", menu.prompt, self.aim());
        if units.len() > 1 {
            menu.marks.extend(self.danger());
        }

        if self.commanders().is_some() {
            menu.choices
                .push(Choice::draft("Change commander…", COMMANDER));
        }
        let could_shoot = |&unit: &UnitId| rules.awaits_action(battle, unit);
        if battle.phase == Phase::Movement && rules[self.side].units.iter().any(could_shoot) {
            menu.choices
                .push(Choice::order("Go on to shooting", Order::Shoot));
        }
        if self.faces_lobs() {
            menu.choices
                .push(Choice::draft("Standing orders…", STANDING));
        }
        menu.choices.extend(self.questions());
        menu.choices.push(match battle.phase {
            Phase::Deployment => Choice::order("Ready", Order::Ready).finish(),
            _ => Choice::order("End turn", Order::End).finish(),
        });
        menu
    }

    /// How to win.
    fn aim(&self) -> String {
        let (rules, scoring) = (self.rules, self.rules.scoring);
        let objectives = (!rules.terrain.objectives.is_empty()).then(|| {
            format!(
                ", and {} for each flag with only your infantry in its ring",
                scoring.objective
            )
        });
        format!(
            "The higher score after round {} wins: {} for each unit destroyed, \
             {} more for the commander{}.",
            rules.rounds,
            scoring.unit,
            scoring.commander,
            objectives.unwrap_or_default()
        )
    }

    /// SQ-77: the ground that enemy watchers cover.
    fn danger(&self) -> Option<Mark> {
        let cells = self.rules.watched(self.battle, self.side.enemy());
        (!cells.is_empty()).then_some(Mark::Zone {
            cells,
            ink: Ink::Harm,
        })
    }

    fn faces_lobs(&self) -> bool {
        let enemies = &self.rules[self.side.enemy()].units;
        enemies
            .iter()
            .flat_map(|&unit| self.rules.weapons(unit))
            .any(|weapon| weapon.is_guess())
    }

    fn standing_orders(&self, opening: &str) -> Menu<Order> {
        if !self.faces_lobs() {
            let prompt =
                format!("{opening} Your watchers fire and your figures fight by themselves.");
            return Menu::new(prompt, Vec::new());
        }
        let shifts = self.battle.shifts[self.side.index()];
        let (now, label) = match shifts {
            true => ("shifts", "Stop shifting enemy lobs"),
            false => ("does not shift", "Shift enemy lobs"),
        };
        Menu::new(
            format!("{opening} The umpire {now} enemy lobs off your characters and specialists."),
            vec![Choice::order(label, Order::Shift(!shifts))],
        )
    }

    fn commanders(&self) -> Option<Menu<Order>> {
        let rules = self.rules;
        let choice = |unit: UnitId| {
            let label = format!("{}, Nerve {}", rules[unit].name, rules[unit].profile.nerve);
            Choice::order(label, Order::Appoint(unit)).at(rules.lead(self.battle, unit))
        };
        let able = rules
            .characters(self.side)
            .filter(|&unit| self.allows(Order::Appoint(unit)));
        let choices: Vec<_> = able.map(choice).collect();
        let prompt = "Who commands? Units within 8\" may use their commander's Nerve.";
        (choices.len() > 1).then(|| Menu::new(prompt, choices))
    }

    fn unit(&self, unit: UnitId) -> Menu<Order> {
        let (rules, battle) = (self.rules, self.battle);
        let (number, intents) = (rules[unit].number, rules.intents(battle, unit));
        let mut choices: Vec<_> = intents.iter().map(|&intent| self.choice(intent)).collect();

        if intents
            .iter()
            .any(|(order, _)| matches!(order, Order::Move(_, Manoeuvre::Overwatch(_))))
        {
            choices.push(Choice::draft(
                "Overwatch, with a secret trigger…",
                format!("{number} {WATCH}"),
            ));
        }
        for (pointed, _) in self.pointed(unit) {
            choices.push(self.any_point(unit, pointed));
        }
        choices.push(Choice::draft(
            "Measure from here…",
            format!("{MEASURE} {number}"),
        ));

        let advice = self.advice(unit);
        let danger = self.danger();
        let warning = if danger.is_some() {
            " Enemy overwatch covers the red ground."
        } else {
            ""
        };
        let prompt = format!(
            "{} {advice}{warning}",
            prose::clip(&rules.describe(self.view, unit), 400)
        );
        Menu {
            marks: danger.into_iter().collect(),
            focus: rules
                .living(battle, unit)
                .map(|figure| battle[figure].at.into())
                .collect(),
            ..Menu::new(prompt, choices)
        }
    }

    /// What a newcomer needs to know of a unit's options.
    fn advice(&self, unit: UnitId) -> String {
        let (rules, battle) = (self.rules, self.battle);
        let (walk, run) = (
            rules[unit].profile.movement,
            2 * rules[unit].profile.movement,
        );
        match battle.phase {
            Phase::Deployment => "Where should it start?".to_owned(),
            Phase::Shooting if rules.lobber(battle, unit).is_some() => {
                "It can Lob at a point, which may scatter, in place of firing. \
                 It never does so by itself."
                    .to_owned()
            }
            Phase::Shooting => "It fires at its nearest infantry or nearest vehicle.".to_owned(),
            _ if rules.is_engaged(battle, unit) => {
                "Press brings the rest in. Withdraw takes free strikes and breaks it.".to_owned()
            }
            _ if rules[unit].is_vehicle() => format!("A Drive is {walk}\", and it can still fire."),
            _ if battle[unit].turn.carried => {
                format!("Its transport has moved, so it can only Advance {walk}\".")
            }
            _ if rules.weapons(unit).next().is_none() => format!("It can Run or Charge {run}\"."),
            _ => {
                let jump = rules[unit].packs.map(|_| format!(" or Jump {JUMP}\""));
                format!(
                    "It can Advance {walk}\"{} and fire all but heavy weapons, \
                     or Run or Charge {run}\".",
                    jump.unwrap_or_default()
                )
            }
        }
    }

    fn choice(&self, (order, purpose): Intent) -> Choice<Order> {
        let rules = self.rules;
        let (about, lead) = match purpose {
            Purpose::Enemy(enemy) => (
                rules[enemy].name.as_str(),
                Some(rules.lead(self.battle, enemy)),
            ),
            _ => ("", None),
        };
        let (label, spot) = match order {
            Order::Deploy(_, at) if purpose == Purpose::Cover => {
                (format!("In cover, {at}"), Some(at))
            }
            Order::Deploy(_, at) => (format!("At the front, {at}"), Some(at)),
            Order::Move(_, Manoeuvre::Go(pace, to)) => {
                let why = match purpose {
                    Purpose::Objective(flag) if within(to, flag, OBJECTIVE_RANGE) => {
                        format!("to the {flag} flag")
                    }
                    Purpose::Objective(flag) => format!("toward the {flag} flag"),
                    Purpose::Cover => "into cover".to_owned(),
                    Purpose::Enemy(_) => format!("toward {about}"),
                    Purpose::Retire | Purpose::Plain => "back".to_owned(),
                };
                (format!("{} {why}, {to}", pace.name()), Some(to))
            }
            Order::Move(_, Manoeuvre::Charge { target, on_foot }) => {
                let feet = if on_foot { " on foot" } else { "" };
                (
                    format!("Charge {}{feet}", rules[target].name),
                    Some(rules.lead(self.battle, target)),
                )
            }
            Order::Move(_, Manoeuvre::Overwatch(_)) => ("Overwatch".to_owned(), None),
            Order::Move(_, Manoeuvre::Press) => ("Press the fight".to_owned(), None),
            Order::Move(_, Manoeuvre::Withdraw) => ("Withdraw and break".to_owned(), None),
            Order::Act(_, Action::Fire(_)) => (format!("Fire at {about}"), lead),
            Order::Act(_, Action::Lob(aim)) => (format!("Lob at {about}, {aim}"), Some(aim)),
            Order::Act(_, Action::Smoke(at)) => (format!("Smoke toward {about}, {at}"), Some(at)),
            Order::Act(_, Action::Pass) => ("Hold fire".to_owned(), None),
            _ => ("Hold".to_owned(), None),
        };
        let choice = Choice {
            spot: spot.map(Into::into),
            ..Choice::order(prose::clip(&label, LABEL_LIMIT), order)
        };
        match order {
            Order::Move(_, Manoeuvre::Charge { .. } | Manoeuvre::Press)
            | Order::Act(_, Action::Fire(_) | Action::Lob(_)) => choice.main(),
            _ => choice,
        }
    }

    fn triggers(&self, unit: UnitId) -> Option<Menu<Order>> {
        let watch = |trigger| Order::Move(unit, Manoeuvre::Overwatch(trigger));
        let triggers = Class::ALL
            .into_iter()
            .flat_map(|class| TRIGGERS.map(|within| Trigger { class, within }));
        let choice = |trigger: Trigger| {
            Choice::order(format!("Watch for {}", trigger.describe()), watch(trigger))
        };
        let prompt =
            "When should it fire? The enemy will see that it is watching, but not for what.";
        self.allows(watch(Trigger::default())).then(|| Menu {
            back: self.rules[unit].number.to_string(),
            ..Menu::new(prompt, triggers.map(choice).collect())
        })
    }
}
