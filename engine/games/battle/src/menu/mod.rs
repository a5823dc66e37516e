//! The buttons of a battle: the first menu, and the pages that lead on from it.

mod deployment;
mod posts;
mod stance;
mod unit;

use sandtable_core::{PieceId, Point, menu, prose};
use serde::{Deserialize, Serialize};

use crate::{
    Battle,
    rules::{
        board::{Pending, Stage},
        order::{Action, Aim, Order},
        position::Position,
        view::{View, awaited},
    },
};

/// How many of the nearest enemies the whole army is offered a move against.
const GROUP_TARGETS: usize = 4;

const TURN: &str = "Each unit moves or shoots. Make all your moves before you shoot.";
const MELEE: &str = "Every unit in melee strikes when you end the turn, at its most damaged enemy. \
                     The enemy strikes back in its own turn.";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    Melee,
    Group,
    /// The units that a General has picked so far.
    Picks(Vec<PieceId>),
    Unit(PieceId),
    Rally(PieceId),
    Wheel(PieceId),
    Charge(PieceId),
    /// Any point for a unit, and then its facing there.
    Move(PieceId),
    Face(PieceId, Point),
}

type Menu = menu::Menu<Order, Page>;
type Choice = menu::Choice<Order, Page>;

fn act(label: impl Into<String>, action: Action) -> Choice {
    Choice::order(label, Order::Act(action))
}

pub fn open(rules: &Battle, view: &View, draft: &str) -> Option<menu::Menu<Order>> {
    let is_due =
        (view.viewer.seat()).is_some_and(|seat| awaited(&view.board, &view.layouts).contains(seat));
    menu::open(draft, |page| match view.board.stage {
        _ if !is_due => (page == Page::First).then(|| waiting(rules, view)),
        Stage::Deployment => deployment::page(rules, view, page),
        _ => rules.read(&view.board).page(page),
    })
}

/// BA-101: no choice falls in the enemy's turn, so there are no standing orders to offer.
fn waiting(rules: &Battle, view: &View) -> Menu {
    let state = match view.board.stage {
        _ if view.board.ending.is_some() => return Menu::new("The battle is over.", Vec::new()),
        Stage::Deployment => "The battle starts once both armies have deployed.",
        _ => "There is nothing to decide until your turn.",
    };
    Menu::new(format!("{state} {}", rules.aim_of(view.side())), Vec::new())
}

impl Position<'_> {
    /// A page's unit, if it is one of the active side's.
    fn own(self, id: PieceId) -> Option<PieceId> {
        self.board.roster(self.board.active).find(|&own| own == id)
    }

    /// A button that picks or attacks a unit.
    fn on(self, choice: Choice, id: PieceId) -> Choice {
        choice.on(&self.sighting_to(self.board.active, id))
    }

    /// A button that names a unit, but stands for a place.
    fn naming(self, choice: Choice, id: PieceId) -> Choice {
        Choice {
            piece: None,
            spot: None,
            ..self.on(choice, id)
        }
    }

    /// A button that says which unit acts: "Levy: Strike Knights".
    fn by(self, id: PieceId, choice: Choice) -> Choice {
        let wordings = || std::iter::once(&choice.label).chain(&choice.shorter);
        let led = |lead: String| wordings().map(move |words| format!("{lead}: {words}"));
        let mut shorter: Vec<String> = led(self.name(id)).chain(led(self.tag(id))).collect();
        Choice {
            label: shorter.remove(0),
            shorter,
            ..choice
        }
    }

    fn page(self, page: Page) -> Option<Menu> {
        match (page, self.board.pending) {
            (Page::First, None) => Some(self.first_page()),
            (Page::First, Some(Pending::Move(commitment))) => self.unit_page(commitment.unit),
            (Page::First, Some(Pending::Offer(id))) => self.unit_page(id),
            (Page::First, Some(Pending::Picks { general, most })) => {
                self.picks_page(general, most, &[])
            }
            (Page::Picks(picked), Some(Pending::Picks { general, most })) => {
                self.picks_page(general, most, &picked)
            }
            (Page::Melee, None) => Some(self.melee_page()),
            (Page::Group, None) => Some(self.group_page()),
            (Page::Unit(id), None) => self.unit_page(self.own(id)?),
            (Page::Rally(id), None) => Some(self.rally_page(self.own(id)?)),
            (Page::Wheel(id), _) => self.wheel_page(self.own(id)?),
            (Page::Charge(id), _) => self.charge_page(self.own(id)?),
            (Page::Move(id), _) => Some(self.points_page(id, self.open_points(id)?)),
            (Page::Face(id, at), _) if self.open_points(id)?.contains(&at) => {
                let march = |facing| Order::Act(Action::march(id, Aim::To(at), Some(facing)));
                Some(self.facings_page(id, at, march))
            }
            _ => None,
        }
    }

    fn first_page(self) -> Menu {
        let (board, side) = (self.board, self.board.active);
        let mut choices = Vec::new();
        for unit in board.on_table(side).filter(|&unit| self.is_turning(unit)) {
            for enemy in self.opponents(unit) {
                let turn = act("Turn to", Action::Turn { unit, enemy }).main();
                choices.push(self.by(unit, self.on(turn, enemy)));
            }
        }
        let ready: Vec<PieceId> = board.roster(side).filter(|&id| self.can_act(id)).collect();
        choices.extend(ready.iter().map(|&id| self.unit_button(id)));

        if board
            .on_table(side)
            .filter(|&id| self.errand(id).is_ok())
            .count()
            > 1
            && !self.group_page().choices.is_empty()
        {
            choices.push(Choice::page("Move everyone…", Page::Group));
        }
        let strikes = self.melee_page().choices;
        let ending = match strikes.len() {
            0 => "End turn",
            _ => "Fight the melees and end turn",
        };
        if ready.is_empty() {
            choices.extend(strikes);
        } else if !strikes.is_empty() {
            choices.push(Choice::page("Melee odds and targets…", Page::Melee));
        }
        choices.push(act(ending, Action::End).finish());

        let (task, lesson) = match board.stage {
            _ if ready.is_empty() => ("Choose how your melees are fought, or end the turn.", MELEE),
            Stage::Shooting => ("The moves are over. Who else shoots or casts?", ""),
            _ => ("Pick a unit.", TURN),
        };
        let left = board.activations.filter(|_| !ready.is_empty());
        let left = left.map_or(String::new(), |left| {
            format!(
                " You have {} left.",
                prose::count(left, "activation", "activations")
            )
        });
        // The goal is given at deployment, and again while there is just time to reach it.
        let aim = (board.turn + 2 >= self.rules.turns).then(|| self.rules.aim_of(side));
        let prompt = prose::join([format!("{task}{left}")].into_iter().chain(aim), " ");
        Menu::new(prompt, choices).teaching(lesson)
    }

    fn unit_button(self, id: PieceId) -> Choice {
        if !self.is_on_table(id) {
            return self.on(Choice::page("Bring on", Page::Unit(id)).main(), id);
        }
        // A unit that can move always has several options.
        if self.errand(id).is_err()
            && let Ok([only]) = <[Choice; 1]>::try_from(self.options(id))
        {
            return self.by(id, only);
        }
        self.with_strength(Choice::page("", Page::Unit(id)), id)
    }

    fn with_strength(self, choice: Choice, id: PieceId) -> Choice {
        let left = self.rules.left(&self.board[id]);
        self.on(choice, id).detail(format!("· {left}"))
    }

    fn melee_page(self) -> Menu {
        let mut choices = Vec::new();
        for unit in self.board.on_table(self.board.active) {
            for target in self.strikeable(unit) {
                let strike = act("Strike", Action::Strike { unit, target }).main();
                choices.push(self.by(unit, self.on(strike, target)));
            }
        }
        Menu::new("Which unit strikes now?", choices).teaching(MELEE)
    }

    /// The enemy's units, with its runner first and then the nearest.
    fn foremost(self, d2: impl Fn(PieceId) -> i32) -> std::vec::IntoIter<PieceId> {
        let mut enemies: Vec<PieceId> = self.board.on_table(self.board.active.enemy()).collect();
        enemies.sort_by_key(|&enemy| (!self.is_runner(enemy), d2(enemy)));
        enemies.into_iter()
    }

    /// BA-113.
    fn group_page(self) -> Menu {
        let everyone = |label: &str, aim| {
            let (units, facing) = (Vec::new(), None);
            let action = Action::Move { units, aim, facing };
            self.check(&action).is_ok().then(|| act(label, action))
        };
        let objective = self.rules.objective.iter().filter_map(|objective| {
            let (label, middle) = (format!("Toward {}", objective.name), objective.middle);
            Some(
                everyone(&label, Aim::Toward(middle))?
                    .or("Toward the objective")
                    .at(middle),
            )
        });
        let gap = |enemy| {
            let nearest = self.nearest_enemy(enemy, self.at(enemy));
            nearest.map_or(0, |unit| self.at(unit).d2(self.at(enemy)))
        };
        let attacks = (self.foremost(gap).take(GROUP_TARGETS)).filter_map(|enemy| {
            let charge = everyone("Charge", Aim::Charge(enemy, None));
            Some(self.on(
                charge.or_else(|| everyone("Advance on", Aim::Near(enemy)))?,
                enemy,
            ))
        });
        Menu::new(
            "Where does everyone go?",
            objective.chain(attacks).collect(),
        )
        .teaching(
            "You will see each unit's move before it is made, and can leave any out. Dice may \
             make a move longer or shorter. Those that cannot join in a charge get as near as they can.",
        )
    }

    /// BA-76: the units are picked one tap at a time, and the order goes with the last.
    fn picks_page(self, general: PieceId, most: u8, picked: &[PieceId]) -> Option<Menu> {
        let mut open: Vec<PieceId> = self.pickable(general).collect();
        for id in picked {
            open.remove(open.iter().position(|open| open == id)?);
        }
        let more = usize::from(most)
            .checked_sub(picked.len())
            .filter(|&more| more > 0)?;

        let button = |&id: &PieceId| {
            let units = [picked, &[id]].concat();
            let button = match more.min(open.len()) {
                1 => act("", Action::Pick(units)),
                _ => Choice::page("", Page::Picks(units)),
            };
            self.on(button, id)
        };
        let mut choices: Vec<Choice> = open.iter().map(button).collect();
        choices.push(act("Pick no more", Action::Pick(picked.to_vec())).finish());

        let prompt = format!(
            "{} order can reach {}.",
            prose::possessive(&self.name(general)),
            prose::count(more as u8, "more unit", "more units"),
        );
        let lesson =
            "Each that passes a morale test may make an extra move, and then cannot shoot.";
        Some(Menu::new(prompt, choices).teaching(lesson))
    }
}
