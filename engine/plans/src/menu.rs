//! The pages of buttons by which a plan is changed.

use sandtable_core::{
    Choice, Dir, Menu, Point, Sighting,
    menu::{self, draft},
    missions::{Task, Verb},
    prose,
};
use sandtable_games::Perspective;
use serde::{Deserialize, Serialize};

use crate::{Alarms, Edit, Plan, alarms::MOST_PHASES, edit::grid, find};

/// The most objectives that get a button of their own.
const SHORTCUTS: usize = 4;
/// The least points for which a player can choose by button to be woken.
const THRESHOLDS: [u8; 5] = [3, 5, 7, 9, 11];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Page {
    #[default]
    First,
    List,
    Of(String),
    For(String, Verb),
    Then(String),
    Wake,
    After,
    Points,
}

type Choices = Vec<Choice<Edit, Page>>;

/// The draft to return to after a change, so that several can be made in a row.
pub fn page_after(edit: &Edit) -> String {
    match edit {
        Edit::Set(..) | Edit::Then(..) => draft("", &Page::List),
        Edit::Wake(_) => draft("", &Page::Wake),
        _ => String::new(),
    }
}

/// The choices after a draft, as [`sandtable_core::Ruleset::menu`] gives those of an order.
pub fn menu(
    view: &dyn Perspective,
    plan: &Plan,
    alarms: Alarms,
    draft: &str,
) -> Option<Menu<Edit>> {
    let (pieces, drill) = (view.pieces(), view.drill());
    let own = |tag: &str| find(&pieces, tag).filter(|piece| piece.is_own);
    let wake = |label: String, choice: String| Choice::order(label, Edit::Wake(choice));
    menu::open(draft, |page| {
        Some(match page {
            Page::First => {
                let pages = [("Missions…", Page::List), ("Wake me…", Page::Wake)];
                let pages = pages.into_iter().skip(drill.verbs.is_empty().into());
                Menu::new("", pages.map(|(it, page)| Choice::page(it, page)).collect())
            }
            Page::List => {
                let pick = |it: &Sighting| Choice::page(&it.name, Page::Of(it.tag.clone())).on(it);
                let choices = pieces.iter().filter(|piece| piece.is_own).map(pick);
                Menu::new("Give which piece a mission?", choices.collect())
            }
            Page::Of(tag) => {
                let prompt = format!("What is {} to do?", own(&tag)?.name);
                Menu::new(prompt, tasks(view, plan, own(&tag)?, &pieces)).about(tag)
            }
            Page::For(tag, verb @ (Verb::Go | Verb::Assault)) => {
                let task = |at| match verb {
                    Verb::Go => Task::Go(vec![at]),
                    _ => Task::Assault(at),
                };
                places(view, own(&tag)?, |at| {
                    Edit::Set(tag.clone(), Some(task(at)))
                })
            }
            Page::Then(tag) => places(view, own(&tag)?, |at| Edit::Then(tag.clone(), at)),
            Page::For(tag, verb) => {
                Menu::new("Which piece?", others(own(&tag)?, verb, &pieces)).about(tag)
            }
            Page::Wake => Menu::new("Tap one to change it.", switches(alarms, drill.points)),
            Page::After => {
                let after = |n| wake(prose::count(n, "phase", "phases"), format!("after {n}"));
                let choices = (1..=MOST_PHASES).map(after).collect();
                Menu::new(
                    "The most phases that it plays before it wakes you.",
                    choices,
                )
            }
            Page::Points => {
                let least = THRESHOLDS.map(|n| wake(format!("{n} or more"), format!("points {n}")));
                let never = wake("Never".to_owned(), "points off".to_owned());
                let prompt = format!("Wake you for a phase with how many {}?", drill.points?);
                Menu::new(prompt, least.into_iter().chain([never]).collect())
            }
        })
    })
}

fn switches(mut alarms: Alarms, points: Option<&str>) -> Choices {
    let after = format!("After {}…", prose::count(alarms.phases, "phase", "phases"));
    let labels = ["Enemy seen", "Piece lost", "Hand to hand", "Mission ended"];
    let switch = |((word, _, is_on), label): ((&str, &str, &mut bool), &str)| {
        let (now, other) = if *is_on { ("on", "off") } else { ("off", "on") };
        Choice::order(
            format!("{label}: {now}"),
            Edit::Wake(format!("{word} {other}")),
        )
    };
    let points = points.map(|it| Choice::page(prose::capitalised(it) + "…", Page::Points));
    (alarms.switches().into_iter().zip(labels).map(switch))
        .chain([Choice::page(after, Page::After)])
        .chain(points)
        .collect()
}

fn tasks(view: &dyn Perspective, plan: &Plan, piece: &Sighting, pieces: &[Sighting]) -> Choices {
    let tag = || piece.tag.clone();
    let set = |label: String, task| Choice::order(label, Edit::Set(tag(), Some(task)));
    let mission = plan.mission(&piece.tag);
    let mut choices = Vec::new();
    for &verb in view.drill().verbs {
        let ask = |label| Choice::page(label, Page::For(tag(), verb));
        match verb {
            Verb::Go => {
                choices.push(ask("Go to…"));
                let is_going = mission.is_some_and(|it| it.task.verb() == Verb::Go);
                choices.extend(is_going.then(|| Choice::page("Then on to…", Page::Then(tag()))));
                let shortcut = |at| set(format!("Go to {at}"), Task::Go(vec![at])).at(at);
                choices.extend(landmarks(view).into_iter().map(shortcut));
            }
            Verb::Hold => choices.push(set("Hold and shoot".to_owned(), Task::Hold)),
            Verb::Attack | Verb::Follow if others(piece, verb, pieces).is_empty() => {}
            Verb::Attack => choices.push(ask("Attack…")),
            Verb::Follow => choices.push(ask("Follow…")),
            Verb::Assault => choices.push(ask("Keep assaulting…")),
            Verb::Walk => choices.extend(
                Dir::SQUARE.map(|dir| set(format!("Walk on {}", dir.name()), Task::Walk(dir))),
            ),
        }
    }
    choices.extend(mission.map(|_| Choice::order("No mission", Edit::Set(tag(), None))));
    choices
}

/// One point of each objective.
fn landmarks(view: &dyn Perspective) -> Vec<Point> {
    let mut points: Vec<Point> = Vec::new();
    for point in view.objectives() {
        if points.len() < SHORTCUTS && points.iter().all(|other| other.d2(point) > 2) {
            points.push(point);
        }
    }
    points
}

/// The pieces that one could attack, or else follow.
fn others(piece: &Sighting, verb: Verb, pieces: &[Sighting]) -> Choices {
    let choice = |other: &Sighting| {
        let (word, task) = match (verb, other.side == piece.side) {
            (Verb::Attack, false) => (
                "Attack",
                Task::Attack(other.at.and(Some(other.tag.clone()))?),
            ),
            (Verb::Follow, true) if other != piece => ("Follow", Task::Follow(other.tag.clone())),
            _ => return None,
        };
        let edit = Edit::Set(piece.tag.clone(), Some(task));
        Some(Choice::order(format!("{word} {}", other.name), edit).on(other))
    };
    pieces.iter().filter_map(choice).collect()
}

/// Any point of the board, which is too many to tint or to letter.
fn places(
    view: &dyn Perspective,
    piece: &Sighting,
    edit: impl Fn(Point) -> Edit,
) -> Menu<Edit, Page> {
    let prompt = format!("Which place, for {}?", piece.name);
    let choice = |at: Point| Choice::order(at.to_string(), edit(at));
    let mut menu = Menu::points(prompt, grid(view).points(), choice).about(&piece.tag);
    menu.marks.clear();
    (menu.choices.iter_mut()).for_each(|choice| choice.spot = None);
    menu
}
