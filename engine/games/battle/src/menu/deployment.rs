//! The menus of the secret deployment.

use sandtable_core::{
    PieceId, Point,
    scene::{At, Mark, ReachKind},
};

use super::{Choice, Menu, Page};
use crate::{
    Battle,
    rules::{
        order::{Deploy, Order},
        view::View,
    },
};

pub(super) fn page(rules: &Battle, view: &View, page: Page) -> Option<Menu> {
    let position = rules.read(&view.board);
    let starter = |unit| position.starters(view.side()).find(|&id| id == unit);
    match page {
        Page::First => Some(first_page(rules, view)),
        Page::Unit(unit) => unit_page(rules, view, starter(unit)?),
        Page::Move(unit) => {
            Some(position.points_page(unit, legal_points(rules, view, starter(unit)?)))
        }
        Page::Face(unit, at) if is_legal(rules, view, starter(unit)?, at) => {
            let mut menu = position.facings_page(unit, at, |facing| {
                let facing = Some(facing);
                Order::Deploy(Deploy::Place { unit, at, facing })
            });
            menu.marks.push(sight(rules, at));
            Some(menu)
        }
        _ => None,
    }
}

fn place(unit: PieceId, at: Point) -> Deploy {
    Deploy::Place {
        unit,
        at,
        facing: None,
    }
}

fn sight(rules: &Battle, from: Point) -> Mark {
    Mark::Reach {
        cells: rules.field.seen_from(from),
        kind: ReachKind::Sight,
    }
}

fn is_legal(rules: &Battle, view: &View, unit: PieceId, at: Point) -> bool {
    rules.check_deployment(view, place(unit, at)).is_ok()
}

fn legal_points(rules: &Battle, view: &View, unit: PieceId) -> Vec<Point> {
    let free = rules.read(&view.board).spots(unit, &view.layout().placed);
    let mut points: Vec<Point> = free.filter(|&at| is_legal(rules, view, unit, at)).collect();
    points.sort();
    points
}

fn first_page(rules: &Battle, view: &View) -> Menu {
    let (position, placed) = (rules.read(&view.board), &view.layout().placed);
    let board = view.laid_out();
    let table = rules.read(&board);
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
        let unit = table.sighting_to(view.side(), id);
        let verb = if unit.at.is_some() { "Shift" } else { "Place" };
        choices.push(Choice::page(verb, Page::Unit(id)).on(&unit));
    }
    let is_complete = placed.len() == position.starters(view.side()).count();
    let ready = if is_complete {
        "Ready"
    } else {
        "Ready: deploy for me"
    };
    choices.push(order(ready, Deploy::Ready).finish());

    let prompt = format!("Deploy in your shaded zone. {}", rules.aim_of(view.side()));
    Menu::new(prompt, choices).teaching(
        "The enemy sees nothing until you are both ready. Ready places any units that are left.",
    )
}

fn unit_page(rules: &Battle, view: &View, unit: PieceId) -> Option<Menu> {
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

    let mut choices: Vec<Choice> = Vec::new();
    for (post, sixths, row) in posts {
        let wanted = Point::new(width * sixths / 6, row);
        let at = *points.iter().min_by_key(|at| at.d2(wanted))?;
        if choices.iter().all(|choice| choice.spot != Some(at.into())) {
            choices.push(
                Choice::order(format!("{post}, {at}"), Order::Deploy(place(unit, at))).at(at),
            );
        }
    }
    choices.push(Choice::page("Elsewhere…", Page::Move(unit)));

    let mut menu = Menu::new(
        format!("Where will {} stand?", position.name(unit)),
        choices,
    );
    menu.focus.extend(army.zone.iter().map(|&at| At::from(at)));
    if let Some((_, stance)) = (view.layout().placed.iter()).find(|(id, _)| *id == unit) {
        menu.prompt += &format!(" The picture shows what it sees from {}.", stance.at);
        menu.focus.push(rules.focus().into());
        menu.marks.push(sight(rules, stance.at));
    }
    Some(menu)
}
