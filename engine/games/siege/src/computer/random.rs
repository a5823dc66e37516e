//! Legal orders at random.

use sandtable_core::{Chance, Dir, Rng, Side};

use crate::{
    Siege,
    rules::{
        ATTACKER,
        board::{Position, Stage},
        order::{Command, Declaration, Order},
        unit::{Gear, Unit},
        view::View,
    },
};

pub fn any_of<T>(mut items: impl Iterator<Item = T> + Clone, rng: &mut Rng) -> Option<T> {
    let count = items.clone().count() as u32;
    items.nth(rng.below(count.max(1)) as usize)
}

/// Each of a side's picks, with a likely list of breaches where one is needed.
fn picks(siege: &Siege, side: Side, rng: &mut Rng) -> Vec<Order> {
    let Some(grid) = &siege.picks else {
        return vec![Order::Ready];
    };
    let pick = |option| Order::Pick {
        option,
        breaches: siege.any_breaches(grid.list_length(side, option), rng),
    };
    (0..grid.options[side].len() as u8).map(pick).collect()
}

pub fn random(siege: &Siege, view: &View, rng: &mut Rng) -> Order {
    let (position, side) = (siege.position(&view.board), view.side().unwrap_or(ATTACKER));
    match (view.board.stage, rng.below(40)) {
        (Stage::Planning { .. }, _) => {
            let picks = picks(siege, side, rng);
            rng.pick(&picks).cloned().unwrap_or(Order::Ready)
        }
        (Stage::Deploying(_), 0..10) => Order::Ready,
        (Stage::Deploying(_), _) => position.any_arrangement(side, rng).unwrap_or(Order::Ready),
        (_, 0) => Order::End,
        (_, 1) => any_of(view.board.army(side), rng).map_or(Order::End, |unit| Order::Target {
            unit: unit.id,
            target: any_of(view.board.army(side.enemy()), rng).map(|target| target.id),
        }),
        _ => any_of(view.board.awaiting(side), rng).map_or(Order::End, |unit| {
            Order::Command(position.any_command(unit, rng))
        }),
    }
}

impl Position<'_> {
    /// A random walk and whatever can be done at its end. Attackers drift toward the fortress.
    fn any_command(self, unit: &Unit, rng: &mut Rng) -> Command {
        let mut command = Command::hold(unit.id);
        command.discard = unit.gear.is_some() && rng.below(25) == 0;

        let mut at = unit.at;
        for _ in 0..rng
            .below(u32::from(unit.pace()) + 2)
            .min(unit.pace().into())
        {
            let dir = match rng.below(8) {
                4.. if unit.side == ATTACKER => Dir::S,
                any => Dir::SQUARE[any as usize % 4],
            };
            let next = at.step(dir);
            if self.grid().contains(next) && self.can_step(unit.side, at, next) {
                at = next;
                command.to = self.board.unit_at(at).map_or(Some(at), |_| command.to);
            }
        }

        let arrived = self.after(&command);
        if self.footing(&arrived).is_battlemented() && rng.below(3) == 0 {
            command.stance = Some(arrived.stance.other());
        }
        if rng.below(5) > 0 {
            let declarations: Vec<Declaration> = self.declarations(arrived).collect();
            command.declare = rng.pick(&declarations).copied();
        }
        if let Some(Declaration::Assault { advance, .. }) = &mut command.declare {
            *advance ^= rng.below(8) == 0;
        }
        command
    }

    fn any_arrangement(self, side: Side, rng: &mut Rng) -> Option<Order> {
        let unit = any_of(self.board.army(side), rng)?;
        let place = rng
            .pick(&self.placings(unit))
            .map(|&to| Order::Place { unit: unit.id, to });
        let other = if side == ATTACKER {
            Order::Equip {
                unit: unit.id,
                gear: rng.pick(&Gear::ALL).copied(),
                from: None,
            }
        } else {
            Order::Command(Command::stance(unit.id, unit.stance.other()))
        };
        let order = place.filter(|_| rng.below(2) == 0).unwrap_or(other);
        self.check(side, &order).is_ok().then_some(order)
    }
}
