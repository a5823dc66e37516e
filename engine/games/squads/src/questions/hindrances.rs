//! Why a unit cannot do what its player might expect of it.

use sandtable_core::PieceId;

use crate::{
    Squads,
    rules::{
        area::{inches, within},
        board::{Board, Gun, Phase, Stance},
        order::{Class, Manoeuvre, Pace, Spot},
        placement::{Allowance, JUMP},
        troops::FigureId,
    },
};

impl Squads {
    pub(super) fn obstacles(&self, board: &Board, unit: PieceId) -> Vec<String> {
        let shot = || Some(format!("No shot: {}", self.why_no_shot(board, unit)?));
        let is_armed = self.weapons(unit).next().is_some();
        let lines = match board.phase {
            Phase::Movement if self.is_awaited(board, unit) => [
                self.why_no_move(board, unit),
                (self.why_no_shot(board, unit))
                    .filter(|_| is_armed && self.may_shoot(board, unit).is_ok())
                    .map(|why| format!("No shot from here: {why}")),
            ],
            Phase::Movement => {
                let bar = self.may_move(board, unit, Manoeuvre::Hold).err();
                [bar.map(|bar| format!("No move: {}", bar.why())), None]
            }
            Phase::Shooting => [shot(), None],
            Phase::Deployment | Phase::Over => [None, None],
        };
        lines.into_iter().flatten().collect()
    }

    /// How far it is between the nearest figures of two units.
    fn gap(&self, board: &Board, unit: PieceId, other: PieceId) -> f32 {
        let ([from, to], _) = self.measure(board, [unit, other].map(Spot::Unit));
        inches(from, to)
    }

    /// The enemy's units on the board, the nearest first.
    fn enemies_by_distance(&self, board: &Board, unit: PieceId) -> Vec<PieceId> {
        let mut enemies: Vec<_> = self.fielded(board, self[unit].side.enemy()).collect();
        enemies.sort_by_cached_key(|&enemy| self.gap(board, unit, enemy).to_bits());
        enemies
    }

    /// What keeps a vehicle from driving, or infantry from charging.
    fn why_no_move(&self, board: &Board, unit: PieceId) -> Option<String> {
        if self[unit].is_vehicle() {
            let drive = Manoeuvre::Go(Pace::Drive, self.lead(board, unit));
            let bar = self.may_move(board, unit, drive).err()?;
            return Some(format!("No drive: {}", bar.why()));
        }
        let mut targets = self.enemies_by_distance(board, unit);
        targets.retain(|&enemy| !self[enemy].is_vehicle());
        let charge = |&target| {
            let on_foot = false;
            self.may_move(board, unit, Manoeuvre::Charge { target, on_foot })
                .err()
        };
        let bar = *targets
            .iter()
            .map(charge)
            .collect::<Option<Vec<_>>>()?
            .first()?;
        if bar.0 != "SQ-17" {
            return Some(format!("No charge: {}", bar.why()));
        }
        let reach = match self.charge_allowance(board, unit, false) {
            Allowance::Path(inches) => inches,
            _ => JUMP,
        };
        let gap = self.gap(board, unit, targets[0]);
        Some(match gap > f32::from(reach) {
            true => format!(
                "No charge: {} {}\" away, and it charges {reach}\"",
                self.does(targets[0], "are"),
                gap.ceil()
            ),
            false => format!(
                "No charge: its {reach}\" do not reach a free point beside {}",
                self[targets[0]].name
            ),
        })
    }

    /// Why a unit can neither Fire nor Lob.
    pub(crate) fn why_no_shot(&self, board: &Board, unit: PieceId) -> Option<String> {
        let state = &board[unit];
        let why = match (self.may_shoot(board, unit), state.turn.stance) {
            (Ok(()), _) if self.lobber(board, unit).is_some() => return None,
            (Ok(()), _) => return self.why_no_target(board, unit, Class::Any),
            _ if state.broken => "it is broken",
            _ if state.turn.acted => "it has had its turn to shoot",
            _ if self.is_engaged(board, unit) => "it is in close combat",
            (_, Some(Stance::Run)) => "it ran",
            (_, Some(Stance::Charge)) => "it charged",
            (_, Some(Stance::Overwatch)) => "it waits on overwatch",
            _ if state.aboard => "it is aboard its transport",
            (Err(bar), _) => bar.why(),
        };
        Some(why.to_owned())
    }

    /// SQ-20, SQ-21: why a unit that may shoot has no target of a class.
    pub(crate) fn why_no_target(
        &self,
        board: &Board,
        unit: PieceId,
        class: Class,
    ) -> Option<String> {
        if self.target(board, unit, class).is_some() {
            return None;
        }
        let figures = self.living(board, unit);
        let direct = |&figure: &_| self.usable(board, figure).is_some_and(|it| !it.is_guess());
        let firers: Vec<_> = figures.clone().filter(direct).collect();
        let Some(range) = (firers.iter().flat_map(|&it| &self[it].weapon))
            .map(|weapon| weapon.range)
            .max()
        else {
            let armed = figures.filter_map(|it| Some((board[it].gun, self[it].weapon.as_ref()?)));
            let Some((gun, weapon)) = armed.min_by_key(|(_, weapon)| weapon.is_guess()) else {
                return Some("it has no guns".to_owned());
            };
            let state = match gun {
                _ if board[unit].hull.crew == 1 => "has nobody to fire it",
                Gun::Jammed(_) => "is jammed",
                Gun::Gone => "is out of action",
                Gun::Ready if self.lobber(board, unit).is_some() => "can only Lob",
                Gun::Ready => "is too heavy to use after a move",
            };
            return Some(format!("its {} {state}", weapon.name.to_lowercase()));
        };

        let mut enemies = self.enemies_by_distance(board, unit).into_iter();
        let seen = enemies.find_map(|enemy| {
            let line = |&firer: &FigureId| {
                let from = board[firer].at;
                Some((
                    from,
                    board[self.nearest_seen(board, from, u8::MAX, enemy)?].at,
                ))
            };
            let lines = firers
                .iter()
                .filter(|_| self.is_of(enemy, class))
                .filter_map(line);
            Some((enemy, lines.min_by_key(|(from, to)| from.d2(*to))?))
        });
        let Some((enemy, (from, to))) = seen else {
            let what = match class {
                Class::Any => "enemy",
                Class::Infantry => "enemy infantry",
                Class::Vehicle => "enemy vehicle",
            };
            return Some(format!("it sees no {what}"));
        };
        let (is, gap) = (self.does(enemy, "are"), inches(from, to).ceil());
        let can_harm = |&firer| self.bearing_on(board, firer, enemy).is_some();
        Some(if self.is_engaged(board, enemy) {
            format!("{is} in close combat")
        } else if !firers.iter().any(can_harm) {
            format!("{is} too well armoured for its guns")
        } else if within(from, to, range) {
            format!(
                "no gun that could harm {} has it in range and sight",
                self[enemy].name
            )
        } else {
            format!("{is} {gap}\" away, and it shoots {range}\"")
        })
    }
}
