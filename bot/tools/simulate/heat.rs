//! Where the fighting happened, counted by cell and drawn over the scenario's map.

use std::collections::BTreeMap;

use sandtable_core::{
    Point, Rng, Scene, Viewer,
    scene::{At, Banner, Ink, Mark},
};
use sandtable_games::Rules;

/// The attacks on each cell, by column and row.
#[derive(Default)]
pub(super) struct Heat(BTreeMap<(i16, i16), u64>);

impl Heat {
    pub fn add(&mut self, mark: &Mark) {
        if let Mark::Clash { to: At(x, y), .. } | Mark::Shot { to: At(x, y), .. } = mark {
            let cell = (x.round() as i16, y.round() as i16);
            *self.0.entry(cell).or_default() += 1;
        }
    }

    pub fn merge(mut self, other: Heat) -> Heat {
        for (cell, attacks) in other.0 {
            *self.0.entry(cell).or_default() += attacks;
        }
        self
    }

    pub fn scene(&self, rules: &dyn Rules, games: u32) -> Scene {
        let opening = rules.start(&mut Rng::new(0)).position;
        let mut scene = opening.seen_by(Viewer::Umpire).scene();
        let (total, most) = (self.0.values().sum::<u64>(), self.0.values().max());
        let most = most.copied().unwrap_or(0);

        scene.subtitle = format!("Where attacks fell · games played: {games}");
        scene.strips.clear();
        scene.banners = vec![Banner {
            ink: Ink::Harm,
            name: format!("{total} attacks"),
            note: format!("{most} on the darkest place"),
            active: false,
        }];
        scene.boards.truncate(1);
        for board in &mut scene.boards {
            board.counters.clear();
            board.focus.clear();
            board
                .marks
                .retain(|mark| matches!(mark, Mark::Sign { .. } | Mark::Label { .. }));
            let cells = (self.0.iter())
                .map(|(&(x, y), &attacks)| (Point::new(x, y), attacks as f32 / most as f32))
                .filter(|&(cell, _)| board.map.grid().contains(cell));
            board.marks.push(Mark::Heat {
                cells: cells.collect(),
            });
        }
        scene
    }
}
