//! Legal orders at random.

use sandtable_core::{Chance, Dir, PieceId, Point, Rng};

use crate::{
    Battle,
    rules::{
        board::Pending,
        order::{Action, Aim, Deploy},
        position::Position,
        view::View,
    },
};

/// How often the random player looks for a legal order before it gives up and ends the turn.
const TRIES: usize = 12;

fn any<T: Copy>(items: impl Iterator<Item = T>, rng: &mut Rng) -> Option<T> {
    rng.pick(&items.collect::<Vec<_>>()).copied()
}

pub fn any_deployment(rules: &Battle, view: &View, rng: &mut Rng) -> Deploy {
    let unit = any(rules.read(&view.board).starters(view.side()), rng);
    let at = rng.pick(&rules.army(view.side()).zone);
    let deploy = match (rng.d6(), unit, at) {
        (1, ..) => Deploy::Line,
        (2, ..) => Deploy::Random,
        (3 | 4, Some(unit), Some(&at)) => Deploy::Place {
            unit,
            at,
            facing: None,
        },
        _ => Deploy::Ready,
    };
    rules
        .check_deployment(view, deploy)
        .map_or(Deploy::Ready, |()| deploy)
}

impl Position<'_> {
    pub fn any_action(self, rng: &mut Rng) -> Action {
        let unit = match self.board.pending {
            Some(Pending::Picks { general, most }) => {
                let mut units: Vec<PieceId> = self.pickable(general).collect();
                rng.shuffle(&mut units);
                units.truncate(most.into());
                return Action::Pick(units);
            }
            Some(Pending::Move(commitment)) => Some(commitment.unit),
            Some(Pending::Offer(unit)) => Some(unit),
            None => None,
        };
        let roster: Vec<PieceId> = self.board.roster(self.board.active).collect();
        (0..TRIES)
            .find_map(|_| {
                let id = unit.or_else(|| rng.pick(&roster).copied())?;
                self.any_action_of(id, rng)
            })
            .unwrap_or(Action::End)
    }

    fn any_action_of(self, id: PieceId, rng: &mut Rng) -> Option<Action> {
        let enemy = self.nearest_enemy(id, self.at(id));
        let friend = |rng: &mut Rng| any(self.board.on_table(self.side(id)), rng);
        let march = |aim, facing| {
            self.can_march(id, aim, false)
                .ok()
                .map(|_| Action::march(id, aim, facing))
        };
        match rng.below(16) {
            _ if self.is_turning(id) => Some(Action::Turn {
                unit: id,
                enemy: any(self.opponents(id), rng)?,
            }),
            0 => any(self.strikeable(id), rng).map(|target| Action::Strike { unit: id, target }),
            1..=3 => enemy
                .filter(|&enemy| self.shot(id, enemy).is_ok())
                .map(|enemy| Action::shoot(id, enemy)),
            4 => friend(rng)
                .filter(|&target| self.can_heal(id, target).is_ok())
                .map(|target| Action::Heal { caster: id, target }),
            5 => friend(rng)
                .filter(|&target| self.can_rally(id, target).is_ok())
                .map(|target| Action::Rally {
                    general: id,
                    target,
                }),
            6 => self
                .can_order(id)
                .ok()
                .map(|()| Action::Command { general: id }),
            7 => self.can_roll(id, None).ok().map(|()| Action::Roll {
                unit: id,
                entry: None,
            }),
            8 => march(Aim::Here, rng.pick(&Dir::ALL).copied()),
            9 | 10 => {
                let mut coordinate = || rng.below(self.rules.field.grid.width as u32) as i16;
                march(Aim::Toward(Point::new(coordinate(), coordinate())), None)
            }
            11 => {
                let aim = Aim::Near(enemy?);
                let other = friend(rng).filter(|&other| other != id && self.is_on_table(id));
                let units = [id].into_iter().chain(other).collect();
                march(aim, None).map(|_| Action::Move {
                    units,
                    aim,
                    facing: None,
                })
            }
            _ => march(Aim::Charge(enemy?, None), None),
        }
    }
}
