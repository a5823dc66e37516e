//! Fields a warband, or any other force, in the place of a side's own figures.

use sandtable_core::{
    Point, Side,
    casting::{Force, Recruit},
    file::Problems,
    reader,
};

use super::Warband;
use crate::{
    Skirmish,
    file::{FigureFile, File, figures::Armoury},
    rules::army::{Arrival, Kind},
};

/// A warband as a force, if the side may field it. The side takes its Motivation. An error is in
/// words for the lobby.
pub fn force(
    file: &mut File,
    rules: &Skirmish,
    side: Side,
    warband: &str,
) -> Result<Force, String> {
    let band: Warband = reader::read(warband).map_err(|problems| problems.summary())?;
    let review = band.review().map_err(|problems| problems.summary())?;
    let (name, points) = (review.name, review.points);
    match rules
        .armies
        .0
        .get(side.index())
        .and_then(|army| army.warband_points)
    {
        None => return Err("This scenario lets no warband take that side.".to_owned()),
        Some(most) if points > most => {
            return Err(format!(
                "{name} costs {points} points, and this side may have {most}."
            ));
        }
        Some(_) if band.figures.is_empty() => {
            return Err(format!("{name} has no figures yet. Add some first."));
        }
        Some(_) => {}
    }

    file.sides[side.index()].motivation = band.motivation;
    let recruit = |figure| Recruit {
        listing: reader::write(figure),
        losses: 0,
        ..Recruit::default()
    };
    Ok(Force {
        recruits: band.entries().iter().map(recruit).collect(),
        zone: None,
    })
}

/// Gives a force its points and its chief, and the side its new breaking point. `rules` are those
/// before it is fielded. A figure has no strength to have lost, so losses change nothing.
pub fn field(
    file: &mut File,
    rules: &Skirmish,
    side: Side,
    force: &mut Force,
) -> Result<(), String> {
    let figures = force.recruits.iter().map(|it| reader::read(&it.listing));
    let mut figures: Vec<FigureFile> = figures
        .collect::<Result<_, _>>()
        .map_err(|it| it.summary())?;
    let mut problems = Problems::default();
    let roster = Armoury::load(file, &mut problems).roster(
        &file.sides[side.index()].name,
        &figures,
        &mut problems,
    );
    if !problems.is_empty() {
        return Err(problems.summary());
    }

    let kinds = roster.entries();
    let posts = rules.posts(side, kinds, force.zone.as_deref());
    let posts = posts.ok_or(
        "This side's ground has no room for them all. Try fewer figures, or fewer horses.",
    )?;
    for (figure, posts) in figures.iter_mut().zip(posts) {
        figure.at = posts.iter().map(|post| post.to_string().into()).collect();
    }

    let entry = &mut file.sides[side.index()];
    let vital = entry.figures.iter().any(|figure| figure.vital);
    let goal = entry.figures.iter().find_map(|figure| figure.goal.clone());
    if vital || goal.is_some() {
        let chief = chief(kinds)
            .ok_or("This side needs a chief, who must be an entry of just one figure.")?;
        (figures[chief].vital, figures[chief].goal) = (vital, goal);
    }

    // The side breaks at the same share of its strength.
    let before = strength(rules.kinds_of(side).map(|(_, kind)| kind));
    entry.breaks_at = entry.breaks_at.map(|casualties| {
        let share = (u16::from(casualties).min(before) * strength(kinds)).div_ceil(before);
        share as u8
    });
    entry.march.clear();
    if force.zone.is_some() {
        (entry.hides_in, entry.enters_at) = (None, None);
    }
    for (recruit, figure) in force.recruits.iter_mut().zip(&figures) {
        recruit.listing = reader::write(figure);
    }
    Ok(())
}

fn strength<'k>(kinds: impl IntoIterator<Item = &'k Kind>) -> u16 {
    kinds.into_iter().map(|kind| u16::from(kind.count)).sum()
}

/// The entry of one figure with the best Leader rating, and then the highest cost.
fn chief(kinds: &[Kind]) -> Option<usize> {
    let singles = (0..kinds.len()).rev().filter(|&at| kinds[at].count == 1);
    singles.max_by_key(|&at| (kinds[at].leader, kinds[at].points(0)))
}

impl Skirmish {
    fn listed(&self, side: Side) -> Vec<Point> {
        let kinds = self.kinds_of(side);
        kinds.flat_map(|(_, kind)| kind.listed.clone()).collect()
    }

    /// Where each kind's figures start: on the points of the side's own, or in the middle of a
    /// zone, and then as near as may be.
    fn posts(&self, side: Side, kinds: &[Kind], zone: Option<&[Point]>) -> Option<Vec<Vec<Point>>> {
        let (mut own, enemy) = (self.listed(side), self.army(side.enemy()));
        // A whole hiding zone is avoided, so that the posts say nothing of who is in it.
        let taken = [&self.listed(side.enemy()), enemy.zone(), enemy.edge()].concat();
        let is_clear = |point: &Point| taken.iter().all(|other| other.d2(*point) > 2);
        let points = self.field.grid().points();
        let mut free: Vec<Point> = match (zone, &self.army(side).arrival) {
            (Some(zone), _) => {
                own = vec![*zone.get(zone.len() / 2)?];
                points
                    .filter(|at| zone.contains(at) && is_clear(at))
                    .collect()
            }
            (None, Arrival::Marching { .. }) => return Some(vec![Vec::new(); kinds.len()]),
            (None, Arrival::Hidden { zone }) => zone.clone(),
            (None, Arrival::Placed) => points
                .filter(|at| own.contains(at) || is_clear(at))
                .collect(),
        };

        let mut anchors = own.iter().cycle();
        let mut post = |kind: &Kind| {
            let anchor = anchors.next()?;
            let open = (0..free.len())
                .filter(|&at| self.field.terrain[free[at]].admits(kind.armour.cavalry));
            let nearest = open.min_by_key(|&at| free[at].d2(*anchor))?;
            Some(free.remove(nearest))
        };
        let posts = |kind: &Kind| (0..kind.count).map(|_| post(kind)).collect();
        kinds.iter().map(posts).collect()
    }
}
