//! The menus of the secret deployment.

use sandtable_core::{Choice, Menu, Point};

use super::{Button, draft, spots::Spots};
use crate::{
    Battle,
    board::{Id, View},
    geometry::Stance,
    order::{Deploy, Order},
};

pub fn menu(rules: &Battle, view: &View, page: &str, numbers: &[u8]) -> Option<Menu<Order>> {
    let position = rules.read(&view.board);
    let starter = |number: u8| position.starters(view.side()).find(|id| id.0 == number);
    match (page, numbers) {
        ("", []) => Some(first_page(rules, view)),
        ("unit", &[id]) => unit_page(rules, view, starter(id)?),
        ("spot", &[id, ref chosen @ ..]) => {
            let unit = starter(id)?;
            let spots = Spots {
                field: &rules.field,
                unit,
                name: position.name(unit),
                points: legal_points(rules, view, unit),
                back: draft("unit", unit),
            };
            spots.page(chosen, |Stance { at, facing }| {
                let facing = Some(facing);
                Order::Deploy(Deploy::Place { unit, at, facing })
            })
        }
        _ => None,
    }
}

fn place(unit: Id, at: Point) -> Deploy {
    Deploy::Place {
        unit,
        at,
        facing: None,
    }
}

fn is_legal(rules: &Battle, view: &View, unit: Id, at: Point) -> bool {
    rules.check_deployment(view, place(unit, at)).is_ok()
}

fn legal_points(rules: &Battle, view: &View, unit: Id) -> Vec<Point> {
    let free = rules.read(&view.board).spots(unit, &view.layout().placed);
    let mut points: Vec<Point> = free.filter(|&at| is_legal(rules, view, unit, at)).collect();
    points.sort();
    points
}

fn first_page(rules: &Battle, view: &View) -> Menu<Order> {
    let (position, placed) = (rules.read(&view.board), &view.layout().placed);
    let order = |label, deploy| Choice::order(label, Order::Deploy(deploy));
    let mut choices = vec![
        order("Suggest a battle line", Deploy::Random).main(),
        order("Plain line on the base edge", Deploy::Line),
    ];
    for id in position.starters(view.side()) {
        if !position
            .spots(id, placed)
            .any(|at| is_legal(rules, view, id, at))
        {
            continue;
        }
        let name = position.name(id);
        choices.push(match placed.iter().find(|(other, _)| *other == id) {
            Some((_, stance)) => {
                Choice::draft(format!("Shift {name}"), draft("unit", id)).at(stance.at)
            }
            None => Choice::draft(format!("Place {name}"), draft("unit", id)),
        });
    }
    let is_complete = placed.len() == position.starters(view.side()).count();
    let ready = if is_complete {
        "Ready"
    } else {
        "Ready: deploy for me"
    };
    choices.push(order(ready, Deploy::Ready).finish());

    let prompt = format!(
        "Deploy in your shaded zone, unseen by the enemy. Ready places any units that are left. {}",
        rules.aim_of(view.side())
    );
    Menu::new(prompt, choices)
}

fn unit_page(rules: &Battle, view: &View, unit: Id) -> Option<Menu<Order>> {
    let (position, army) = (rules.read(&view.board), rules.army(view.side()));
    let points = legal_points(rules, view, unit);
    let (back, front, width) = (
        army.zone.first()?.y,
        army.zone.last()?.y,
        rules.field.grid.width,
    );
    let posts = [
        ("West wing", 1, front),
        ("West of centre", 2, front),
        ("Centre", 3, front),
        ("East of centre", 4, front),
        ("East wing", 5, front),
        ("In the rear", 3, back),
    ];

    let mut choices: Vec<Button> = Vec::new();
    for (post, sixths, row) in posts {
        let wanted = Point::new(width * sixths / 6, row);
        let at = *points.iter().min_by_key(|at| at.d2(wanted))?;
        if choices.iter().all(|choice| choice.spot != Some(at.into())) {
            choices.push(
                Choice::order(format!("{post}, {at}"), Order::Deploy(place(unit, at))).at(at),
            );
        }
    }
    choices.push(Choice::draft("Elsewhere…", draft("spot", unit)));

    let prompt = format!(
        "Where will {} stand? It has {}.",
        position.name(unit),
        position.values(unit)
    );
    Some(Menu {
        focus: army.zone.iter().map(|&point| point.into()).collect(),
        ..Menu::new(prompt, choices)
    })
}
