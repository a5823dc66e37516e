//! The menus of group orders (SK-101): who goes, and at what.

use sandtable_core::{Choice, Menu, Point};

use super::{Panel, any_point};
use crate::{
    board::{Id, Place},
    order::{Order, Pick, Task},
    terrain::Terrain,
};

impl Panel<'_> {
    /// The groups that have two or more figures yet to act, each with its number in a draft.
    fn groups(&self) -> Vec<(u8, Pick, String)> {
        let kinds = self
            .rules
            .kinds_of(self.side)
            .filter(|(_, kind)| kind.count > 1);
        let kinds = kinds.map(|(number, kind)| {
            (
                number + 1,
                Pick::Kind(number),
                format!("Every {}", kind.name),
            )
        });
        let groups = [(0, Pick::All, "Everyone".to_owned())]
            .into_iter()
            .chain(kinds);
        groups
            .filter(|&(_, pick, _)| self.members(pick).len() > 1 && self.board.purse.ap > 1)
            .collect()
    }

    /// Those of a group who may act, or in the whole army will once those ahead have entered.
    fn members(&self, pick: Pick) -> Vec<Id> {
        let mut ids = pick.figures(self.board, self.side);
        ids.retain(|&id| {
            self.board.may_act(id).is_ok()
                || pick == Pick::All && self.board[id].place == Place::Waiting
        });
        ids
    }

    /// The points that some member can get nearer to.
    fn approachable(&self, pick: Pick) -> impl Fn(Point) -> bool {
        let members = self
            .members(pick)
            .into_iter()
            .filter(|&id| self.board.may_act(id).is_ok());
        let reaches: Vec<(Option<Point>, Vec<Point>)> = members
            .filter_map(|id| {
                let mover = self.rules.mover(self.board, id).ok()?;
                Some((
                    self.board[id].at(),
                    mover.routes().map(|route| route.end).collect(),
                ))
            })
            .collect();
        move |point| {
            reaches.iter().any(|(at, ends)| {
                ends.iter()
                    .any(|end| at.is_none_or(|at| end.d2(point) < at.d2(point)))
            })
        }
    }

    fn can_move(&self, pick: Pick) -> bool {
        let moves = |&id: &Id| {
            self.board.may_act(id).is_ok()
                && self
                    .rules
                    .mover(self.board, id)
                    .is_ok_and(|mover| mover.can_move())
        };
        self.members(pick).iter().any(moves)
    }

    /// How many of these figures can attack a target in turn before the AP run out.
    fn attackers(&self, members: &[Id], target: Id) -> usize {
        let (mut ap, mut count) = (self.board.purse.ap, 0);
        for &id in members {
            if let Ok(deed) = self.rules.plan_task(self.board, id, Task::Attack(target))
                && deed.price() <= ap
            {
                ap -= deed.price();
                count += 1;
            }
        }
        count
    }

    fn tasks(&self, number: u8, pick: Pick) -> Vec<Choice<Order>> {
        let (rules, members) = (self.rules, self.members(pick));
        let mut choices = Vec::new();
        for (target, at) in self.board.targets(self.side) {
            let able = self.attackers(&members, target);
            if able > 1 {
                let label = format!("Attack {} ({able} can)", self.name(target));
                choices.push(
                    Choice::order(label, Order::Group(vec![pick], Task::Attack(target)))
                        .main()
                        .at(at),
                );
            }
        }

        let goals = rules
            .kinds_of(self.side)
            .filter_map(|(_, kind)| Some(("the goal".to_owned(), *kind.goal.first()?)));
        let objective = rules
            .objective
            .iter()
            .filter_map(|objective| Some((objective.name.clone(), *objective.area.first()?)));
        let bridge = rules
            .field
            .terrain
            .iter()
            .find(|&(_, &terrain)| terrain == Terrain::Bridge);
        let landmark = bridge.map_or(("the middle", rules.field.centre()), |(at, _)| {
            ("the bridge", at)
        });
        let enemies = self
            .board
            .targets(self.side)
            .take(3)
            .map(|(enemy, at)| (self.name(enemy), at));

        let approachable = self.approachable(pick);
        let places = goals
            .take(1)
            .chain(objective)
            .chain([(landmark.0.to_owned(), landmark.1)])
            .chain(enemies);
        for (name, at) in places.filter(|&(_, at)| approachable(at)) {
            choices.push(
                Choice::order(
                    format!("Toward {name}, {at}"),
                    Order::Group(vec![pick], Task::Approach(at)),
                )
                .at(at),
            );
        }
        choices.push(Choice::draft(
            "Toward another point…",
            format!("rally {number}"),
        ));
        choices
    }

    pub(super) fn group(&self, word: &str, numbers: &[u8]) -> Option<Menu<Order>> {
        let mut groups = self.groups();
        groups.retain(|&(_, pick, _)| self.can_move(pick));
        let find = |number: u8| groups.iter().find(|group| group.0 == number);
        let orders = |(number, pick, name): &(u8, Pick, String), back: &str| {
            let prompt = format!(
                "{name} acts in turn at the usual cost, until the AP run out or an enemy is revealed. Any odds are for the 1st attack alone. What is the order?"
            );
            Menu {
                back: back.to_owned(),
                ..Menu::new(prompt, self.tasks(*number, *pick))
            }
        };

        match (word, numbers, &groups[..]) {
            (_, _, []) => None,
            ("group", [], [only]) => Some(orders(only, "")),
            ("group", [], _) => {
                let choices = groups
                    .iter()
                    .map(|(number, _, name)| Choice::draft(name, format!("group {number}")));
                Some(Menu::new("Who is the order for?", choices.collect()))
            }
            ("group", &[number], [_]) => Some(orders(find(number)?, "")),
            ("group", &[number], _) => Some(orders(find(number)?, "group")),
            ("rally", &[number, ref column @ ..], _) => {
                let pick = find(number)?.1;
                let approachable = self.approachable(pick);
                let points = self
                    .rules
                    .field
                    .grid()
                    .points()
                    .filter(|&point| approachable(point))
                    .collect();
                let choice = |point| {
                    Choice::order(
                        self.place(point),
                        Order::Group(vec![pick], Task::Approach(point)),
                    )
                };
                let drafts = (format!("group {number}"), format!("rally {number}"));
                let mut menu =
                    any_point("Where do they make for?", points, drafts, column, choice)?;
                // Nearly the whole table would be tinted.
                menu.marks.clear();
                Some(menu)
            }
            _ => None,
        }
    }
}
