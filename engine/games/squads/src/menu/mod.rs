//! The buttons: a unit, and then what it is to do.

mod points;
mod questions;
mod unit;

use sandtable_core::{
    PieceId, Side, Sighting, menu,
    scene::{Mark, ReachKind},
};
use serde::{Deserialize, Serialize};

use self::points::Pointed;
use crate::{
    Squads,
    rules::{
        board::{Board, Phase, Stance},
        order::{Action, Class, Order},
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

    fn piece(&self, unit: PieceId) -> Sighting {
        self.rules.sighting(self.view, unit)
    }

    /// A choice among the units that have an order to be given.
    fn roll(&self, units: &[PieceId]) -> Menu {
        let board = self.board;
        let pick = |&unit: &PieceId| {
            let aboard = if board[unit].aboard { "(aboard)" } else { "" };
            self.pick(unit, Page::Unit(unit)).detail(aboard)
        };
        let menu = Menu::new("", units.iter().map(pick).collect());
        let (prompt, lesson, mark) = match board.phase {
            Phase::Deployment => (
                "Your units are set up as shown. Pick one to put it elsewhere, or tap Ready."
                    .to_owned(),
                self.aim(),
                None,
            ),
            Phase::Movement => {
                let danger = self.danger();
                let warning = danger
                    .as_ref()
                    .map(|_| " Enemy overwatch covers the marked ground.");
                let lesson =
                    "Each unit takes one order. Those that you leave hold, and can still fire.";
                (
                    format!("Which unit moves?{}", warning.unwrap_or_default()),
                    format!("{lesson} {}", self.aim()),
                    danger,
                )
            }
            _ => (
                "Which unit shoots?".to_owned(),
                "When you end the turn the rest fire by themselves, but never Lob or lay smoke."
                    .to_owned(),
                None,
            ),
        };
        Menu {
            prompt,
            marks: mark.into_iter().collect(),
            ..menu.teaching(lesson)
        }
    }

    /// Why each armed unit that has yet to shoot is not among those that can.
    fn silent(&self) -> String {
        let (rules, board) = (self.rules, self.board);
        let line = |unit: PieceId| {
            let is_idle = !board[unit].turn.acted && !rules.is_awaited(board, unit);
            rules.weapons(unit).next().filter(|_| is_idle)?;
            let why = rules.why_no_shot(board, unit)?;
            Some(format!("\nNo shot for {}: {why}.", rules[unit].name))
        };
        rules.fielded(board, self.side).filter_map(line).collect()
    }

    /// The units that take no order this turn through no choice of their player's.
    fn unready(&self) -> String {
        let line = |unit: PieceId| {
            let state = &self.board[unit];
            let why = match () {
                () if state.broken => "broken, and must rally first",
                () if state.turn.rallied => "just rallied, and must stay put this turn",
                () if state.turn.stance == Some(Stance::Lurch) => "out of control this turn",
                () => return None,
            };
            Some(format!("\n{}: {why}.", self.rules[unit].name))
        };
        let units = self.rules.fielded(self.board, self.side);
        units.filter_map(line).collect()
    }

    fn first(&self) -> Menu {
        let (rules, board) = (self.rules, self.board);
        let units: Vec<PieceId> = rules.awaited(board).collect();
        let mut menu = match units[..] {
            [only] => self.unit(only),
            _ => self.roll(&units),
        };
        menu.prompt += &match board.phase {
            Phase::Shooting => self.silent(),
            _ => self.unready(),
        };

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
        let fires = |&unit: &PieceId| rules.may_act(board, unit, Action::Fire(Class::Any)).is_ok();
        menu.choices.push(match board.phase {
            Phase::Deployment => Choice::order("Ready", Order::Ready).finish(),
            _ if rules[self.side].units.iter().any(fires) => {
                Choice::order("End turn, firing at will", Order::End).finish()
            }
            _ => Choice::order("End turn", Order::End).finish(),
        });
        menu
    }

    /// How to win.
    fn aim(&self) -> String {
        let (rules, scoring) = (self.rules, self.rules.scoring);
        let objectives = (!rules.terrain.objectives.is_empty()).then(|| {
            format!(
                ", and {} for each flag with only your infantry on its tinted ground",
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
        (!cells.is_empty()).then_some(Mark::Reach {
            cells,
            kind: ReachKind::Danger,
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
            let choice = Choice::order("", Order::Appoint(unit)).on(&self.piece(unit));
            choice.detail(format!(", Nerve {}", rules[unit].kind.nerve))
        };
        let able = rules
            .characters(self.side)
            .filter(|&unit| self.allows(Order::Appoint(unit)));
        let choices: Vec<_> = able.map(choice).collect();
        let lesson = "Units within 8\" may use their commander's Nerve. The higher it is, the less \
                      often they break and run.";
        (choices.len() > 1).then(|| Menu::new("Who commands?", choices).teaching(lesson))
    }
}
