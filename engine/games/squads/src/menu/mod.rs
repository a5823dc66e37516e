//! The buttons: a unit, and then what it is to do.

mod points;
mod questions;

use sandtable_core::{
    PieceId, Side, menu, prose,
    scene::{Ink, Mark},
};
use serde::{Deserialize, Serialize};

use self::points::Pointed;
use crate::{
    Squads,
    rules::{
        area::within,
        board::{Board, Phase},
        intents::{Intent, Purpose},
        order::{Action, Class, Manoeuvre, Order, Trigger},
        placement::JUMP,
        victory::OBJECTIVE_RANGE,
        view::View,
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Standing,
    Commander,
    Unit(PieceId),
    Watch(PieceId),
    Points(PieceId, Pointed),
    /// Which unit to measure from, and then to what.
    Measurers,
    Measure(PieceId),
    /// Whose chances in a duel, and then against whom.
    Duellists,
    Duel(PieceId),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

/// The trigger distances that are offered. Others can be typed.
const TRIGGERS: [Option<u8>; 4] = [None, Some(12), Some(8), Some(4)];

/// One player's menus.
struct Panel<'a> {
    rules: &'a Squads,
    view: &'a View,
    board: &'a Board,
    side: Side,
}

pub fn open(rules: &Squads, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let panel = Panel {
        rules,
        view,
        board: &view.board,
        side: view.viewer.seat()?.side(),
    };
    menu::open(draft, |page| panel.page(page))
}

impl Panel<'_> {
    fn page(&self, page: Page) -> Option<Menu> {
        let living = |id| self.units().find(|&unit| unit == id);
        let awaited = |id| self.rules.awaited(self.board).find(|&unit| unit == id);
        let is_due = self.board.active == self.side;
        match page {
            _ if self.board.phase == Phase::Over => None,
            Page::First if !is_due => {
                let mut menu = self.standing_orders("It is the enemy's turn.");
                menu.choices.extend(self.questions());
                Some(menu)
            }
            Page::Standing => Some(self.standing_orders("Standing orders.")),
            Page::Measurers => Some(self.measurers()),
            Page::Measure(unit) => Some(self.measurements(living(unit)?)),
            Page::Points(unit, Pointed::Measure) => Some(self.tape(living(unit)?)),
            Page::Duellists => self.duellists(),
            Page::Duel(unit) => self.duels(unit),
            _ if !is_due => None,
            Page::First => Some(self.first()),
            Page::Commander => self.commanders(),
            Page::Unit(unit) => Some(self.unit(awaited(unit)?)),
            Page::Watch(unit) => self.triggers(awaited(unit)?),
            Page::Points(unit, pointed) => {
                let mut orders = self.pointed(awaited(unit)?).into_iter();
                let (_, area) = orders.find(|&(known, _)| known == pointed)?;
                Some(self.points(unit, pointed, &area))
            }
        }
    }

    fn allows(&self, order: Order) -> bool {
        self.rules.accept(self.view, order).is_ok()
    }

    fn first(&self) -> Menu {
        let (rules, board) = (self.rules, self.board);
        let units: Vec<PieceId> = rules.awaited(board).collect();
        let pick = |&unit: &PieceId| {
            let aboard = if board[unit].aboard { " (aboard)" } else { "" };
            Choice::page(format!("{}{aboard}", rules[unit].name), Page::Unit(unit))
                .at(rules.lead(board, unit))
        };
        let task = match board.phase {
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
                .push(Choice::page("Change commander…", Page::Commander));
        }
        let could_shoot = |&unit: &PieceId| rules.awaits_action(board, unit);
        if board.phase == Phase::Movement && rules[self.side].units.iter().any(could_shoot) {
            menu.choices
                .push(Choice::order("Go on to shooting", Order::Shoot));
        }
        if self.faces_lobs() {
            menu.choices
                .push(Choice::page("Standing orders…", Page::Standing));
        }
        menu.choices.extend(self.questions());
        menu.choices.push(match board.phase {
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
        let cells = self.rules.watched(self.board, self.side.enemy());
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

    fn standing_orders(&self, opening: &str) -> Menu {
        if !self.faces_lobs() {
            let prompt =
                format!("{opening} Your watchers fire and your figures fight by themselves.");
            return Menu::new(prompt, Vec::new());
        }
        let shifts = self.board.shifts[self.side];
        let (now, label) = match shifts {
            true => ("shifts", "Stop shifting enemy lobs"),
            false => ("does not shift", "Shift enemy lobs"),
        };
        Menu::new(
            format!("{opening} The umpire {now} enemy lobs off your characters and specialists."),
            vec![Choice::order(label, Order::Shift(!shifts))],
        )
    }

    fn commanders(&self) -> Option<Menu> {
        let rules = self.rules;
        let choice = |unit: PieceId| {
            let label = format!("{}, Nerve {}", rules[unit].name, rules[unit].kind.nerve);
            Choice::order(label, Order::Appoint(unit)).at(rules.lead(self.board, unit))
        };
        let able = rules
            .characters(self.side)
            .filter(|&unit| self.allows(Order::Appoint(unit)));
        let choices: Vec<_> = able.map(choice).collect();
        let prompt = "Who commands? Units within 8\" may use their commander's Nerve.";
        (choices.len() > 1).then(|| Menu::new(prompt, choices))
    }

    fn unit(&self, unit: PieceId) -> Menu {
        let (rules, board) = (self.rules, self.board);
        let intents = rules.intents(board, unit);
        let mut choices: Vec<_> = intents.iter().map(|&intent| self.choice(intent)).collect();

        if intents
            .iter()
            .any(|(order, _)| matches!(order, Order::Move(_, Manoeuvre::Overwatch(_))))
        {
            choices.push(Choice::page(
                "Overwatch, with a secret trigger…",
                Page::Watch(unit),
            ));
        }
        for (pointed, _) in self.pointed(unit) {
            choices.push(pointed.button(unit));
        }
        choices.push(Choice::page("Measure from here…", Page::Measure(unit)));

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
                .living(board, unit)
                .map(|figure| board[figure].at.into())
                .collect(),
            ..Menu::new(prompt, choices)
        }
    }

    /// What a newcomer needs to know of a unit's options.
    fn advice(&self, unit: PieceId) -> String {
        let (rules, board) = (self.rules, self.board);
        let (walk, run) = (rules[unit].kind.movement, 2 * rules[unit].kind.movement);
        match board.phase {
            Phase::Deployment => "Where should it start?".to_owned(),
            Phase::Shooting if rules.lobber(board, unit).is_some() => {
                "It can Lob at a point, which may scatter, in place of firing. \
                 It never does so by itself."
                    .to_owned()
            }
            Phase::Shooting => "It fires at its nearest infantry or nearest vehicle.".to_owned(),
            _ if rules.is_engaged(board, unit) => {
                "Press brings the rest in. Withdraw takes free strikes and breaks it.".to_owned()
            }
            _ if rules[unit].is_vehicle() => format!("A Drive is {walk}\", and it can still fire."),
            _ if board[unit].turn.carried => {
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

    fn choice(&self, (order, purpose): Intent) -> Choice {
        let rules = self.rules;
        let (about, lead) = match purpose {
            Purpose::Enemy(enemy) => (
                rules[enemy].name.as_str(),
                Some(rules.lead(self.board, enemy)),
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
                    Some(rules.lead(self.board, target)),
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
            ..Choice::order(label, order)
        };
        match order {
            Order::Move(_, Manoeuvre::Charge { .. } | Manoeuvre::Press)
            | Order::Act(_, Action::Fire(_) | Action::Lob(_)) => choice.main(),
            _ => choice,
        }
    }

    fn triggers(&self, unit: PieceId) -> Option<Menu> {
        let watch = |trigger| Order::Move(unit, Manoeuvre::Overwatch(trigger));
        let triggers = Class::ALL
            .into_iter()
            .flat_map(|class| TRIGGERS.map(|within| Trigger { class, within }));
        let choice = |trigger: Trigger| {
            Choice::order(format!("Watch for {}", trigger.describe()), watch(trigger))
        };
        let prompt =
            "When should it fire? The enemy will see that it is watching, but not for what.";
        self.allows(watch(Trigger::default()))
            .then(|| Menu::new(prompt, triggers.map(choice).collect()))
    }
}
