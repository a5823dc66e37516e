//! The computer's choices, from one side's view: random, greedy, and by its own judgement.

use sandtable_core::{BySide, Chance, Dir, Rng, Side};

use crate::{
    Siege,
    computer::{forecast::Forecast, weights::Judgement},
    rules::{
        ATTACKER, DEFENDER,
        board::{Position, Stage},
        fortress::Kind,
        order::{Command, Declaration, Order},
        unit::{Gear, Stance, Unit},
        view::{Secrets, State, View},
    },
};

/// The public board, with a guess at each secret that the viewer does not know.
pub fn imagine(siege: &Siege, view: &View, rng: &mut Rng) -> State {
    let board = &view.board;
    let mut guess = |side: Side| {
        let has_chosen = match board.stage {
            Stage::Planning { done } => done[side],
            Stage::Deploying(DEFENDER) | Stage::Over(_) => board.picks.is_some(),
            _ => true,
        };
        let mut secrets = Secrets::default();
        if has_chosen && side == DEFENDER {
            secrets.rally = board.rally.or_else(|| Some(siege.any_rally(rng)));
        }
        match (&siege.picks, board.picks) {
            (_, Some(picks)) => secrets.pick = Some(picks[side]),
            (Some(grid), None) if has_chosen => {
                let option = grid.any_option(side, rng);
                secrets.pick = Some(option);
                secrets.breaches = siege.any_breaches(grid.list_length(side, option), rng);
            }
            _ => {}
        }
        secrets
    };
    State {
        board: board.clone(),
        secrets: BySide::from_fn(|side| view.secrets(side).cloned().unwrap_or_else(|| guess(side))),
    }
}

fn any_of<T>(mut items: impl Iterator<Item = T> + Clone, rng: &mut Rng) -> Option<T> {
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

pub fn greedy(siege: &Siege, view: &View, rng: &mut Rng) -> Order {
    let (position, side) = (siege.position(&view.board), view.side().unwrap_or(ATTACKER));
    match view.board.stage {
        Stage::Planning { .. } => Order::Ready,
        Stage::Deploying(_) => position.sensible_arrangement(side, rng),
        _ => {
            let mut best = position.prospective(side).map(|commands| commands[0]);
            best.find(|command| !command.is_hold())
                .map_or(Order::End, Order::Command)
        }
    }
}

/// The orders that the computer thinks best, from the best down. There is at least one.
pub fn shortlist(siege: &Siege, view: &View, weights: &Judgement, rng: &mut Rng) -> Vec<Order> {
    let (position, side) = (siege.position(&view.board), view.side().unwrap_or(ATTACKER));
    let forecast = Forecast {
        position,
        weights,
        side,
    };
    match (view.board.stage, view.secrets(side)) {
        (Stage::Planning { .. }, _) => forecast.picks(rng),
        (Stage::Deploying(_), _) => forecast.arrangements(rng),
        (_, Some(known)) => forecast.orders(known),
        (_, None) => vec![Order::End],
    }
}

impl Position<'_> {
    /// The orders of each unit that awaits one, best first. Units in front are taken first, so that
    /// they make room for those behind.
    fn prospective(self, side: Side) -> impl Iterator<Item = Vec<Command>> {
        let mut units: Vec<Unit> = self.board.awaiting(side).copied().collect();
        units.sort_by_key(|unit| {
            let steps = self
                .siege
                .objectives
                .iter()
                .map(|&at| self.grid().distance(unit.at, at));
            (
                self.kind(unit.at) == Kind::Field,
                unit.gear.is_none(),
                steps.min(),
            )
        });
        units.into_iter().map(move |unit| {
            let mut ranked = self.ranked(&unit, false);
            if unit.gear.is_some() {
                // Gear is thrown away only for a clear gain.
                let lighter = self.ranked(&unit, true).into_iter().take(1);
                ranked.extend(lighter.map(|(worth, command)| (worth - 1.5, command)));
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
            }
            let commands = ranked.into_iter().map(|(_, command)| command);
            commands
                .map(|command| self.with_prudent_advance(command))
                .collect()
        })
    }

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

    /// Defenders stand up. Then a few units change places or shift along, for variety.
    fn sensible_arrangement(self, side: Side, rng: &mut Rng) -> Order {
        if !self.could_take(side, Stance::Up).is_empty() {
            return Order::All(Stance::Up);
        }
        let is_free = |unit: &&Unit| !self.siege.objectives.contains(&unit.at);
        let free = self.board.army(side).filter(is_free);
        let Some(unit) = any_of(free, rng).filter(|_| rng.below(4) > 0) else {
            return Order::Ready;
        };

        let mut cells = self.placings(unit);
        cells.retain(|at| {
            let is_near = at.y == unit.at.y && (at.x - unit.at.x).abs() <= 2;
            let keeps_post = side == ATTACKER || self.board.holds(*at, side);
            is_near && keeps_post && !self.siege.objectives.contains(at)
        });
        rng.pick(&cells)
            .map_or(Order::Ready, |&to| Order::Place { unit: unit.id, to })
    }
}
