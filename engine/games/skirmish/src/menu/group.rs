//! The menus of group orders (SK-101): who goes, and at what.

use sandtable_core::{PieceId, Point};

use super::{Choice, Menu, Page, Panel};
use crate::rules::{
    board::Place,
    order::{Order, Pick, Task},
    terrain::Terrain,
};

/// The most enemies that a group is offered to make for.
const ENEMIES: usize = 3;
const LESSON: &str = "They act in turn at the usual cost, until the AP run out or an enemy is revealed. Any odds are for the 1st attack alone. You see their moves, and can leave figures out, before anyone stirs.";

impl Panel<'_> {
    /// The groups that have two or more figures yet to act, of whom one can move.
    fn groups(&self) -> Vec<(Pick, String)> {
        let kinds = self.rules.kinds_of(self.side);
        let kinds = kinds.filter(|(_, kind)| kind.count > 1);
        let kinds =
            kinds.map(|(number, kind)| (Pick::Kind(number), format!("Every {}", kind.name)));
        let mut groups = vec![(Pick::All, "Everyone".to_owned())];
        groups.extend(kinds);
        groups.retain(|&(pick, _)| {
            self.board.purse.ap > 1 && self.members(pick).len() > 1 && self.can_move(pick)
        });
        groups
    }

    /// Those of a group who may act, or in the whole army will once those ahead have entered.
    fn members(&self, pick: Pick) -> Vec<PieceId> {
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
        let moves = |&id: &PieceId| {
            self.board.may_act(id).is_ok()
                && self
                    .rules
                    .mover(self.board, id)
                    .is_ok_and(|mover| mover.can_move())
        };
        self.members(pick).iter().any(moves)
    }

    /// How many of these figures can attack a target in turn before the AP run out.
    fn attackers(&self, members: &[PieceId], target: PieceId) -> usize {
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

    fn tasks(&self, pick: Pick) -> Vec<Choice> {
        let (rules, members) = (self.rules, self.members(pick));
        let mut choices = Vec::new();
        for (target, _) in self.board.targets(self.side) {
            let able = self.attackers(&members, target);
            if able > 1 {
                let order = Order::Group(vec![pick], Task::Attack(target));
                let choice = Choice::order("Attack", order).on(&self.piece(target));
                choices.push(choice.detail(format!("with {able}")).main());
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

        let approachable = self.approachable(pick);
        let toward =
            |words: String, at| Choice::order(words, Order::Group(vec![pick], Task::Approach(at)));
        let places = goals
            .take(1)
            .chain(objective)
            .chain([(landmark.0.to_owned(), landmark.1)]);
        for (name, at) in places.filter(|&(_, at)| approachable(at)) {
            let choice = toward(format!("Toward {name}, {at}"), at);
            choices.push(choice.or(format!("Toward {at}")).at(at));
        }

        let mut enemies: Vec<_> = self.board.targets(self.side).collect();
        enemies.retain(|&(_, at)| approachable(at));
        let stands = || members.iter().filter_map(|&id| self.board[id].at());
        enemies.sort_by_key(|&(_, at)| stands().map(|own| own.d2(at)).min());
        for (enemy, at) in enemies.into_iter().take(ENEMIES) {
            choices.push(toward("Toward".to_owned(), at).on(&self.piece(enemy)));
        }
        choices.push(Choice::page("Toward another point…", Page::Approach(pick)));
        choices
    }

    pub(super) fn group(&self, page: Page) -> Option<Menu> {
        let groups = self.groups();
        let find = |pick: Pick| groups.iter().find(|group| group.0 == pick);
        let orders = |(pick, name): &(Pick, String)| {
            let prompt = format!(
                "{name}: what is the order? You have {} AP.",
                self.board.purse.ap
            );
            Menu::new(prompt, self.tasks(*pick)).teaching(LESSON)
        };

        match (page, &groups[..]) {
            (_, []) => None,
            (Page::Groups, [only]) => Some(orders(only)),
            (Page::Groups, _) => {
                let choices = (groups.iter()).map(|(pick, name)| {
                    Choice::page(name, Page::Group(*pick))
                        .detail(format!("({})", self.members(*pick).len()))
                });
                Some(Menu::new("Who is the order for?", choices.collect()))
            }
            (Page::Group(pick), _) => find(pick).map(orders),
            (Page::Approach(pick), _) => {
                let approachable = self.approachable(find(pick)?.0);
                let points = self.rules.field.grid().points();
                let mut menu = Menu::points(
                    "Where do they make for?",
                    points.filter(|&at| approachable(at)),
                    |at| {
                        Choice::order(self.place(at), Order::Group(vec![pick], Task::Approach(at)))
                    },
                );
                // Nearly the whole table would be tinted.
                menu.marks.clear();
                Some(menu)
            }
            _ => None,
        }
    }
}
