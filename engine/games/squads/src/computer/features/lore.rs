//! What the computer works out once about a scenario.

use sandtable_core::{Cells, PieceId, Point};

use crate::{
    Squads,
    rules::{
        area::{Area, Footing},
        duel::Fighter,
        troops::FigureId,
        victory::OBJECTIVE_RANGE,
    },
};

/// The Wounds that a duel takes from the opponent and from the starter: by whether the starter has
/// the bonus for charging, and then by whether it has support.
type Duels = [[[f32; 2]; 2]; 2];

#[derive(Clone, Debug)]
pub struct Lore {
    /// The board with nobody on it.
    pub footing: Footing,
    /// For each objective, the inches of path from each point to one that claims it.
    pub approaches: Vec<Cells<f32>>,
    /// The Wounds that each figure takes from an average enemy in a turn of fire, and in a duel.
    pub menace: Vec<[f32; 2]>,
    duels: Vec<Vec<Duels>>,
}

impl Lore {
    pub fn duels(&self, unit: PieceId, target: PieceId) -> &Duels {
        &self.duels[usize::from(unit.0)][usize::from(target.0)]
    }
}

impl Squads {
    pub(super) fn lore(&self) -> &Lore {
        self.lore.get_or_init(|| {
            let footing = Footing {
                rows: self.terrain.grid.height as usize,
                open: self.terrain.open.clone(),
                passable: self.terrain.open.clone(),
            };
            let approach = |&objective: &Point| {
                let ring = Area::disc(objective, OBJECTIVE_RANGE + 1).and(&footing.open);
                footing.distances(self.terrain.grid, &ring)
            };
            let duels = |unit| self.all_units().map(move |foe| self.duel_table(unit, foe));
            Lore {
                approaches: self.terrain.objectives.iter().map(approach).collect(),
                menace: self.all_figures().map(|one| self.menace(one)).collect(),
                duels: self.all_units().map(|unit| duels(unit).collect()).collect(),
                footing,
            }
        })
    }

    fn duel_table(&self, unit: PieceId, target: PieceId) -> Duels {
        if self[unit].is_vehicle() || self[target].is_vehicle() {
            return Duels::default();
        }
        [false, true].map(|charged| {
            [0, 1].map(|support| {
                let starter = Fighter {
                    charged,
                    support,
                    ..Fighter::plain(self[unit].first())
                };
                self.duel_wounds([starter, Fighter::plain(self[target].first())])
            })
        })
    }

    fn menace(&self, figure: FigureId) -> [f32; 2] {
        let unit = self[figure].unit;
        let enemies = &self[self[unit].side.enemy()].units;
        let shot = |&enemy: &PieceId| {
            self[figure].weapon.as_ref().map_or(0.0, |weapon| {
                // A short weapon is seldom in range.
                let reach = (f32::from(weapon.range) / 16.0).min(1.0);
                let figures = self[enemy].figures.len() as u8;
                reach * self.shot_wounds(figure, weapon, enemy, figures)[0]
            })
        };
        let blow = |&enemy: &PieceId| self.duel_table(unit, enemy)[1][0][0];
        [
            enemies.iter().map(shot).sum::<f32>(),
            enemies.iter().map(blow).sum(),
        ]
        .map(|sum| sum / enemies.len() as f32)
    }
}
