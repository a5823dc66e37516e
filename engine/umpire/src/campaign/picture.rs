//! The campaign map: where the war has been, where it can still go, and how the sides stand.

use sandtable_core::{
    Icon, Scene, Side, prose,
    scene::{At, Banner, Board, Counter, Ink, Look, Mark},
};

use super::{CampaignPlan, Health, Progress, plan::Battle};

/// How many counters would fit across the map, whatever its scale.
const COUNTERS_ACROSS: f32 = 11.0;

impl CampaignPlan {
    /// The map before the first battle.
    pub fn picture(&self) -> Scene {
        Progress::after(self, &[]).picture()
    }
}

impl Progress<'_> {
    /// "Battle 2 · The Minster", or the result.
    pub fn caption(&self) -> String {
        match (self.next_battle(), self.victor()) {
            (Some(battle), _) => format!("Battle {} · {}", self.chapters.len() + 1, battle.name),
            (None, Some(side)) => format!("Victory for {}", self.plan.side_name(side)),
            (None, None) => "Nobody has won".to_owned(),
        }
    }

    /// "2 points · 7 of 9 fit".
    pub fn standing(&self, side: Side) -> String {
        let points = prose::count(self.points(side), "point", "points");
        let places = self
            .roster(side)
            .filter(|soldier| soldier.health != Health::Replaced);
        let fit = self
            .roster(side)
            .filter(|soldier| soldier.health == Health::Fit);
        match places.count() {
            0 => points,
            places => format!("{points} · {} of {places} fit", fit.count()),
        }
    }

    pub fn picture(&self) -> Scene {
        let plan = self.plan;
        let mut board = Board::new(plan.map.clone());
        let grid = plan.map.grid();
        let size = (f32::from(grid.width.max(grid.height)) / COUNTERS_ACROSS).max(1.0);

        // Battles lead only to later ones, so one pass finds all that can still be fought.
        let (mut ahead, mut roads) = (Vec::from_iter(self.next), Vec::new());
        for (index, battle) in plan.battles.iter().enumerate() {
            for next in battle.sequels.iter().filter_map(|sequel| sequel.next) {
                if ahead.contains(&index) && !roads.contains(&(index, next)) {
                    ahead.push(next);
                    roads.push((index, next));
                    let path = road(battle, &plan.battles[next]);
                    board.marks.push(Mark::Trail {
                        path,
                        ink: Ink::Plain,
                    });
                }
            }
        }
        let route = self.chapters.iter().map(|chapter| chapter.battle);
        for (chapter, next) in self
            .chapters
            .iter()
            .zip(route.skip(1).chain(self.next_battle()))
        {
            let ink = chapter.result.winner().map_or(Ink::Plain, Ink::Side);
            board.marks.push(Mark::Move {
                path: road(chapter.battle, next),
                ink,
            });
        }

        let mut words = Vec::new();
        for (index, battle) in plan.battles.iter().enumerate() {
            let fought =
                (self.chapters.iter()).find(|chapter| std::ptr::eq(chapter.battle, battle));
            let (ink, icon, look, state) = match fought.map(|chapter| chapter.result.winner()) {
                Some(Some(side)) => {
                    let host = &plan.hosts[side.index()];
                    (
                        Ink::Side(side),
                        host.icon,
                        None,
                        format!("won by {}", host.name),
                    )
                }
                Some(None) => (
                    Ink::Plain,
                    Icon::BrokenShield,
                    None,
                    "won by nobody".to_owned(),
                ),
                None if self.next == Some(index) => (
                    Ink::Gold,
                    Icon::CrossedSwords,
                    Some(Look::Selected),
                    "next".to_owned(),
                ),
                None if ahead.contains(&index) => (
                    Ink::Plain,
                    Icon::CrossedSwords,
                    None,
                    "may lie ahead".to_owned(),
                ),
                None => (Ink::Plain, Icon::WoodenSign, None, "passed by".to_owned()),
            };
            board.counters.push(Counter {
                size,
                states: Vec::from_iter(look),
                ..Counter::new(battle.at, ink, icon, &battle.name, (index + 1).to_string())
            });
            words.push(format!("{}: {state}.", battle.name));
        }

        let banner = |side: Side| Banner {
            ink: side.into(),
            name: plan.side_name(side).to_owned(),
            note: self.standing(side),
            active: self.next.is_none() && self.victor() == Some(side),
        };
        Scene {
            title: plan.title.clone(),
            subtitle: self.caption(),
            banners: plan.all_sides().map(banner).collect(),
            boards: vec![board],
            strips: Vec::new(),
            words,
            colours: plan.colours,
        }
    }
}

fn road(from: &Battle, to: &Battle) -> Vec<At> {
    vec![from.at.into(), to.at.into()]
}
