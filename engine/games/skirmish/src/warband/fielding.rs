//! Puts a warband in the place of a side's own roster. It rewrites the scenario's file, so that the
//! result passes the same checks as any other.

use sandtable_core::{Point, Side, file::Problems, reader};

use super::Warband;
use crate::{
    Skirmish,
    army::{Arrival, Kind},
    file::File,
};

/// `rules` are those of `file` as it stands. An error is in words for the lobby.
pub fn field(file: &mut File, rules: &Skirmish, side: Side, warband: &str) -> Result<(), String> {
    let band: Warband = reader::read(warband).map_err(|problems| problems.summary())?;
    let review = band.review().map_err(|problems| problems.summary())?;
    let (name, points) = (review.name, review.points);
    match rules
        .armies
        .get(side.index())
        .and_then(|army| army.allowance)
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

    let (kinds, mut figures) = (band.kinds(&mut Problems::default()), band.entries());
    let posts = rules.posts(side, &kinds).ok_or_else(|| {
        format!("This side's ground has no room for {name}. Try fewer figures, or fewer horses.")
    })?;
    for (figure, posts) in figures.iter_mut().zip(posts) {
        figure.at = posts.iter().map(|post| post.to_string().into()).collect();
    }

    let mut sides = std::mem::replace(&mut file.sides, Vec::new().into()).into_inner();
    let entry = &mut sides[side.index()];
    let vital = entry.figures.iter().any(|figure| figure.vital);
    let goal = entry.figures.iter().find_map(|figure| figure.goal.clone());
    if vital || goal.is_some() {
        let chief = chief(&kinds).ok_or_else(|| {
            format!("This side needs a chief, so {name} needs an entry of just one figure.")
        })?;
        (figures[chief].vital, figures[chief].goal) = (vital, goal);
    }

    // The side breaks at the same share of its strength.
    let before = strength(rules.kinds_of(side).map(|(_, kind)| kind));
    entry.breaks_at = entry.breaks_at.map(|casualties| {
        let share = (u16::from(casualties).min(before) * strength(&kinds)).div_ceil(before);
        share as u8
    });
    entry.motivation = band.motivation;
    entry.figures = figures;
    entry.march.clear();
    file.sides = sides.into();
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

    /// Where each kind's figures start: on the points of the side's own, and then as near as may be.
    fn posts(&self, side: Side, kinds: &[Kind]) -> Option<Vec<Vec<Point>>> {
        let (own, enemy) = (self.listed(side), self.army(side.enemy()));
        let mut free: Vec<Point> = match &self.army(side).arrival {
            Arrival::Marching { .. } => return Some(vec![Vec::new(); kinds.len()]),
            Arrival::Hidden { zone } => zone.clone(),
            Arrival::Placed => {
                // A whole hiding zone is avoided, so that the posts say nothing of who is in it.
                let taken = [&self.listed(side.enemy()), enemy.zone(), enemy.edge()].concat();
                let is_clear = |point: &Point| taken.iter().all(|other| other.d2(*point) > 2);
                let points = self.field.grid().points();
                points
                    .filter(|at| own.contains(at) || is_clear(at))
                    .collect()
            }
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
