//! The buttons by which an order is built. A draft is a word, followed by the numbers chosen so far.

mod figure;
mod group;
mod setup;

use sandtable_core::{
    Choice, Menu, Point, Side, grid,
    menu::LABEL_LIMIT,
    prose,
    scene::{Ink, Mark},
};

use crate::{
    Skirmish, View,
    board::{Board, Id, Place, Stage},
    order::{Order, Pick},
};

/// One side's menus for one position.
struct Panel<'a> {
    rules: &'a Skirmish,
    board: &'a Board,
    side: Side,
}

pub fn open(rules: &Skirmish, view: &View, draft: &str) -> Option<Menu<Order>> {
    let (board, side) = (&view.board, view.side()?);
    let panel = Panel { rules, board, side };
    let mut words = draft.split_whitespace();
    let word = words.next().unwrap_or_default();
    let numbers: Vec<u8> = words
        .map(|number| number.parse().ok())
        .collect::<Option<_>>()?;
    let is_due = board.due().contains(side.seat());

    let mut menu = match (board.stage, word, &numbers[..]) {
        (Stage::Over(_), "", _) => Menu::new("The game is over.", Vec::new()),
        (Stage::Over(_), ..) => return None,
        (_, "standing", []) => panel.standing_orders(),
        (_, "", _) if !is_due => panel.waiting(),
        _ if !is_due => return None,
        (Stage::Deploying(_), ..) => panel.setup(word, &numbers)?,
        (_, "", _) => panel.phase(),
        (_, "figure", &[id]) => panel.figure(panel.actor(id)?)?,
        (_, "attacks", &[id]) => panel.every_attack(panel.actor(id)?)?,
        (_, "move", &[id, ref column @ ..]) => panel.any_move(panel.actor(id)?, column)?,
        _ => panel.group(word, &numbers)?,
    };

    // Long names are cut to fit, which may leave two labels alike.
    for place in 0..menu.choices.len() {
        let mut label = prose::clip(&menu.choices[place].label, LABEL_LIMIT);
        if menu.choices[..place]
            .iter()
            .any(|other| other.label == label)
        {
            label = format!("{} ({})", prose::clip(&label, LABEL_LIMIT - 6), place + 1);
        }
        menu.choices[place].label = label;
    }
    Some(menu)
}

/// A choice among many points in two short steps, a column and then a row. `column` is empty at the
/// first step, and `draft` is that step's own.
fn any_point(
    prompt: &str,
    points: Vec<Point>,
    (back, draft): (String, String),
    column: &[u8],
    choice: impl Fn(Point) -> Choice<Order>,
) -> Option<Menu<Order>> {
    let in_column = |x: i16| points.iter().copied().filter(move |point| point.x == x);
    let mut menu = match *column {
        [] => {
            let mut columns: Vec<i16> = points.iter().map(|point| point.x).collect();
            columns.sort_unstable();
            columns.dedup();
            let choices = columns
                .into_iter()
                .map(|x| match in_column(x).collect::<Vec<_>>()[..] {
                    [only] => choice(only),
                    _ => Choice::draft(
                        format!("Column {}", grid::column_name(x)),
                        format!("{draft} {x}"),
                    ),
                });
            Menu {
                back,
                ..Menu::new(format!("{prompt} Pick the column."), choices.collect())
            }
        }
        [x] => {
            let mut rows: Vec<Point> = in_column(x.into()).collect();
            rows.sort_unstable();
            let choices = rows.into_iter().map(|point| choice(point).at(point));
            Menu {
                back: draft,
                ..Menu::new(format!("{prompt} Pick the point."), choices.collect())
            }
        }
        _ => return None,
    };
    menu.focus = points.iter().map(|&point| point.into()).collect();
    menu.marks.push(Mark::Zone {
        cells: points,
        ink: Ink::Choice,
    });
    (!menu.choices.is_empty()).then_some(menu)
}

fn standing_orders_button() -> Choice<Order> {
    Choice::draft("Standing orders…", "standing")
}

impl Panel<'_> {
    fn name(&self, id: Id) -> String {
        self.rules.name(self.board[id].who)
    }

    /// The side's own figure of this number.
    fn own(&self, number: u8) -> Option<Id> {
        self.board
            .of(self.side)
            .map(|(id, _)| id)
            .find(|id| id.0 == number)
    }

    fn actor(&self, number: u8) -> Option<Id> {
        self.own(number)
            .filter(|&id| self.board.may_act(id).is_ok())
    }

    /// A point with its terrain, where that matters: "J17, thick woods".
    fn place(&self, point: Point) -> String {
        match self.rules.field.terrain[point] {
            terrain if terrain.is_cover() || terrain.has_rocks() => {
                format!("{point}, {}", terrain.name())
            }
            _ => point.to_string(),
        }
    }

    /// The figures that have something to do, the active one first.
    fn able(&self) -> Vec<Id> {
        let actors = self.board.actors(self.side);
        let mut able: Vec<Id> = actors
            .filter(|&id| self.rules.has_options(self.board, id))
            .collect();
        able.sort_by_key(|&id| {
            self.board
                .purse
                .active
                .is_none_or(|active| active.figure != id)
        });
        able
    }

    fn phase(&self) -> Menu<Order> {
        let (purse, able) = (self.board.purse, self.able());
        let mut choices = Vec::new();
        for &id in &able {
            let (name, draft) = (self.name(id), format!("figure {}", id.0));
            choices.push(match self.board[id].at() {
                None => Choice::draft(format!("Bring on {name}"), draft).main(),
                Some(at) if purse.activation(id).moves > 0 => {
                    Choice::draft(format!("Carry on with {name}, {at}"), draft)
                        .main()
                        .at(at)
                }
                Some(at) => Choice::draft(format!("{name}, {at}"), draft).at(at),
            });
        }
        if self.group("group", &[]).is_some() {
            choices.push(Choice::draft("Several figures…", "group"));
        }
        choices.extend([
            standing_orders_button(),
            Choice::order("End phase", Order::Pass).finish(),
        ]);

        let advice = if able.is_empty() {
            "Nobody else can act. While you have hidden figures the phase waits for you to end it, so that its length tells the enemy nothing."
        } else {
            "Pick a figure. A move costs 1 AP (a second 3, a third 5) and an attack 1. A figure is done once it attacks or another acts."
        };
        Menu::new(
            format!(
                "You have {} AP. {advice} {}",
                purse.ap,
                self.rules.war_aims(self.side)
            ),
            choices,
        )
    }

    fn waiting(&self) -> Menu<Order> {
        let prompt = self.rules.war_aims(self.side);
        Menu::new(prompt, vec![standing_orders_button()])
    }

    fn standing_orders(&self) -> Menu<Order> {
        let living = || {
            self.board
                .of(self.side)
                .filter(|(_, figure)| figure.place != Place::Casualty)
        };
        let verb = |stands| if stands { "stand firm" } else { "seek cover" };
        let mut choices = Vec::new();
        for stands in [true, false] {
            if living().any(|(_, figure)| figure.stands != stands) {
                choices.push(Choice::order(
                    format!("Everyone: {}", verb(stands)),
                    Order::Stand(Pick::All, stands),
                ));
            }
        }
        choices.extend(living().map(|(id, figure)| {
            let label = format!("{}: {}", self.name(id), verb(!figure.stands));
            Choice::order(label, Order::Stand(Pick::One(id), !figure.stands))
        }));

        let firm = prose::list(
            living()
                .filter(|(_, figure)| figure.stands)
                .map(|(id, _)| self.name(id)),
            "and",
        );
        let now = if firm.is_empty() {
            "Everyone seeks cover now".to_owned()
        } else {
            format!("Standing firm now: {}", prose::clip(&firm, 500))
        };
        Menu::new(
            format!(
                "After a near miss, a figure in the open flinches up to 2 inches toward cover, unless you tell it to stand firm. The enemy is not told. {now}."
            ),
            choices,
        )
    }
}
