//! The buttons of a battle: the first menu, and the drafts that lead on from it.

mod deployment;
mod spots;
mod unit;

use sandtable_core::{Choice, Menu, Point, menu::LABEL_LIMIT, prose};

use crate::{
    Battle,
    board::{Id, Pending, Stage, View, awaited},
    order::{Action, Aim, Order},
    position::Position,
};

type Button = Choice<Order>;

/// How many of the nearest enemies the whole army is offered a move against.
const GROUP_TARGETS: usize = 4;

/// A draft is the page's word and then its numbers: "spot 3 17".
fn draft(page: &str, id: Id) -> String {
    format!("{page} {}", id.0)
}

fn act(label: impl Into<String>, action: Action) -> Button {
    Choice::order(label, Order::Act(action))
}

pub fn menu(rules: &Battle, view: &View, draft: &str) -> Option<Menu<Order>> {
    let mut parts = draft.split(' ');
    let page = parts.next()?;
    let numbers: Vec<u8> = parts.map(|part| part.parse().ok()).collect::<Option<_>>()?;

    let is_due =
        (view.viewer.seat()).is_some_and(|seat| awaited(&view.board, &view.layouts).contains(seat));
    let mut menu = match view.board.stage {
        _ if !is_due => draft.is_empty().then(|| waiting(rules, view))?,
        Stage::Deployment => deployment::menu(rules, view, page, &numbers)?,
        _ => rules.read(&view.board).page(page, &numbers)?,
    };

    let mut seen = Vec::new();
    menu.choices.retain_mut(|choice| {
        choice.label = prose::clip(&choice.label, LABEL_LIMIT);
        seen.push(choice.label.clone());
        !seen[..seen.len() - 1].contains(&choice.label)
    });
    (draft.is_empty() || !menu.choices.is_empty()).then_some(menu)
}

/// BA-101: no choice falls in the enemy's turn, so there are no standing orders to offer.
fn waiting(rules: &Battle, view: &View) -> Menu<Order> {
    let state = match view.board.stage {
        _ if view.board.ending.is_some() => return Menu::new("The battle is over.", Vec::new()),
        Stage::Deployment => "The battle starts once both armies have deployed.",
        _ => "There is nothing to decide until your turn.",
    };
    Menu::new(format!("{state} {}", rules.aim_of(view.side())), Vec::new())
}

impl Position<'_> {
    /// The active side's unit with this number.
    fn own(self, number: u8) -> Option<Id> {
        self.board
            .roster(self.board.active)
            .find(|id| id.0 == number)
    }

    fn page(self, page: &str, numbers: &[u8]) -> Option<Menu<Order>> {
        match (page, numbers, self.board.pending) {
            ("", [], None) => Some(self.first_page()),
            ("", [], Some(Pending::Move(commitment))) => self.unit_page(commitment.unit),
            ("", [], Some(Pending::Offer(id))) => self.unit_page(id),
            ("", [], Some(Pending::Picks { general, most })) => self.picks_page(general, most, &[]),
            ("pick", [_, ..], Some(Pending::Picks { general, most })) => {
                self.picks_page(general, most, numbers)
            }
            ("melee", [], None) => Some(self.melee_page()),
            ("group", [], None) => Some(self.group_page()),
            ("unit", &[id], None) => self.unit_page(self.own(id)?),
            ("rally", &[id], None) => Some(self.rally_page(self.own(id)?)),
            ("wheel", &[id], _) => self.wheel_page(self.own(id)?),
            ("charge", &[id], _) => self.charge_page(self.own(id)?),
            ("spot", &[id, ref place @ ..], _) => self.spot_page(self.own(id)?, place),
            _ => None,
        }
    }

    fn first_page(self) -> Menu<Order> {
        let (board, side) = (self.board, self.board.active);
        let mut choices = Vec::new();
        for unit in board.on_table(side).filter(|&unit| self.is_turning(unit)) {
            for enemy in self.opponents(unit) {
                let label = self.pairing(unit, "turn to", enemy);
                choices.push(
                    act(label, Action::Turn { unit, enemy })
                        .main()
                        .at(self.at(enemy)),
                );
            }
        }
        let ready: Vec<Id> = board.roster(side).filter(|&id| self.can_act(id)).collect();
        choices.extend(ready.iter().map(|&id| self.unit_button(id)));

        if board
            .on_table(side)
            .filter(|&id| self.errand(id).is_ok())
            .count()
            > 1
            && !self.group_page().choices.is_empty()
        {
            choices.push(Choice::draft("Move everyone…", "group"));
        }
        let strikes = self.melee_page().choices;
        let ending = match strikes.len() {
            0 => "End turn",
            _ => "Fight the melees and end turn",
        };
        if ready.is_empty() {
            choices.extend(strikes);
        } else if !strikes.is_empty() {
            choices.push(Choice::draft("Melee odds and targets…", "melee"));
        }
        choices.push(act(ending, Action::End).finish());

        let task = match board.stage {
            _ if ready.is_empty() => {
                "Choose how your melees are fought, or leave them to the umpire."
            }
            Stage::Shooting => {
                "The moves are over. Pick a unit that has not acted to shoot or cast."
            }
            _ => "Pick a unit to move, charge or shoot. Make all your moves before you shoot.",
        };
        let left = board.activations.filter(|_| !ready.is_empty());
        let left = left.map_or(String::new(), |left| {
            format!(
                " You have {} left.",
                prose::count(left, "activation", "activations")
            )
        });
        Menu::new(format!("{task}{left} {}", self.rules.aim_of(side)), choices)
    }

    /// "Levy: strike Knights", with the first unit's tag if both names will not fit.
    fn pairing(self, id: Id, verb: &str, other: Id) -> String {
        let label = |first| format!("{first}: {verb} {}", self.name(other));
        Some(label(self.name(id)))
            .filter(|label| prose::width(label) <= LABEL_LIMIT)
            .unwrap_or_else(|| label(self.rules.tag(self.board[id].label)))
    }

    fn unit_button(self, id: Id) -> Button {
        let name = self.name(id);
        if let Some(entry) = self.entries(id).next().filter(|_| !self.is_on_table(id)) {
            return Choice::draft(format!("Bring on {name}"), draft("unit", id))
                .main()
                .at(entry);
        }
        let mut options = self.options(id);
        if let [only] = options.as_mut_slice() {
            only.label = format!("{name}: {}", only.label);
            return options.remove(0).at(self.at(id));
        }
        Choice::draft(
            format!("{name} · {}", self.rules.left(&self.board[id])),
            draft("unit", id),
        )
        .at(self.at(id))
    }

    fn melee_page(self) -> Menu<Order> {
        let mut choices = Vec::new();
        for unit in self.board.on_table(self.board.active) {
            for target in self.strikeable(unit) {
                let label = self.pairing(unit, "strike", target);
                choices.push(
                    act(label, Action::Strike { unit, target })
                        .main()
                        .at(self.at(target)),
                );
            }
        }
        let prompt = "Every unit in melee strikes when you end the turn, at its most damaged enemy. \
                      Striking now ends your moves and shots.";
        Menu::new(prompt, choices)
    }

    /// The enemy's units, with its runner first and then the nearest.
    fn foremost(self, d2: impl Fn(Id) -> i32) -> std::vec::IntoIter<Id> {
        let mut enemies: Vec<Id> = self.board.on_table(self.board.active.enemy()).collect();
        enemies.sort_by_key(|&enemy| (!self.is_runner(enemy), d2(enemy)));
        enemies.into_iter()
    }

    /// BA-113.
    fn group_page(self) -> Menu<Order> {
        let everyone = |label: String, aim, spot: Point| {
            let action = Action::Move {
                units: Vec::new(),
                aim,
                facing: None,
            };
            self.check(&action)
                .is_ok()
                .then(|| act(label, action).at(spot))
        };
        let objective = self.rules.objective.iter().filter_map(|objective| {
            everyone(
                format!("Toward {}", objective.name),
                Aim::Toward(objective.middle),
                objective.middle,
            )
        });
        let gap = |enemy| {
            let nearest = self.nearest_enemy(enemy, self.at(enemy));
            nearest.map_or(0, |unit| self.at(unit).d2(self.at(enemy)))
        };
        let attacks = (self.foremost(gap).take(GROUP_TARGETS)).filter_map(|enemy| {
            let (name, at) = (self.name(enemy), self.at(enemy));
            everyone(format!("Against {name}"), Aim::Charge(enemy, None), at)
                .or_else(|| everyone(format!("Advance on {name}"), Aim::Near(enemy), at))
        });
        let prompt = "Where to? Your units go in roster order while the activations last. \
                      Against an enemy, those that can reach it charge.";
        Menu::new(prompt, objective.chain(attacks).collect())
    }

    /// BA-76: the units are picked one tap at a time, and the order goes with the last.
    fn picks_page(self, general: Id, most: u8, numbers: &[u8]) -> Option<Menu<Order>> {
        let mut open: Vec<Id> = self.pickable(general).collect();
        let mut take = |&number: &u8| Some(open.remove(open.iter().position(|id| id.0 == number)?));
        let picked: Vec<Id> = numbers.iter().map(&mut take).collect::<Option<_>>()?;
        let more = usize::from(most)
            .checked_sub(picked.len())
            .filter(|&more| more > 0)?;

        let draft_of = |units: &[Id]| match units {
            [] => String::new(),
            _ => format!("pick {}", prose::join(units.iter().map(|id| id.0), " ")),
        };
        let button = |&id: &Id| {
            let units = [picked.as_slice(), &[id]].concat();
            let button = match more.min(open.len()) {
                1 => act(self.name(id), Action::Pick(units)),
                _ => Choice::draft(self.name(id), draft_of(&units)),
            };
            button.at(self.at(id))
        };
        let mut choices: Vec<Button> = open.iter().map(button).collect();
        choices.push(act("Pick no more", Action::Pick(picked.clone())).finish());

        let prompt = format!(
            "{} order can reach {}. Each that passes a morale test may make an extra move, and then cannot shoot.",
            prose::possessive(&self.name(general)),
            prose::count(more as u8, "more unit", "more units"),
        );
        Some(Menu {
            back: draft_of(&picked[..picked.len().saturating_sub(1)]),
            ..Menu::new(prompt, choices)
        })
    }
}
