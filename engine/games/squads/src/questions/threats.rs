//! Where the enemy could attack a unit before its owner next gives it an order. SQ-78: every watcher
//! is taken to be watching for anything, since its standing order is secret.

use sandtable_core::{PieceId, Point, Side, questions::Threat};

use crate::{
    Squads,
    rules::{
        area::Area,
        board::{Board, Phase, Stance},
        order::Pace,
        placement::{Allowance, JUMP, touching},
        troops::FigureId,
        view::View,
    },
};

/// The worst first.
#[derive(Clone, Copy, PartialEq)]
enum Attack {
    Overwatch,
    Charge,
    Fire,
    Lob,
    MoveAndFire,
}

const ATTACKS: [(Attack, &str); 5] = [
    (Attack::Overwatch, "fire on overwatch at"),
    (Attack::Charge, "charge"),
    (Attack::Fire, "fire at"),
    (Attack::Lob, "lob at"),
    (Attack::MoveAndFire, "move and fire at"),
];

/// The most figures that are placed for one answer. Past it, a squad counts as its first figure.
const PLACEMENTS: usize = 5000;

/// A cell, and the points on which a unit that was sent there would stand.
type Stand = (Point, Vec<Point>);

impl Squads {
    pub(super) fn dangers(&self, view: &View, unit: PieceId, cells: &[Point]) -> Vec<Threat> {
        let (board, side) = (&view.board, self[unit].side);
        let mut stands = self.stands(board, unit, cells);
        // Wherever the unit goes, it is no longer in the way where it is.
        let mut vacated = board.clone();
        (self[unit].figures()).for_each(|figure| vacated[figure].wounds = 0);

        let mut enemies = self[side.enemy()].units.clone();
        enemies.retain(|&enemy| self.is_alive(board, enemy));
        enemies.sort_by_key(|&enemy| self.lead(board, enemy).d2(self.lead(board, unit)));
        // SQ-8: East's turn ends the last round.
        let is_last_turn = board.round == self.rounds
            && board.active == Side(1)
            && side == Side(1)
            && board.phase != Phase::Deployment;

        let taken = |stands: &[Stand]| stands.iter().flat_map(|it| &it.1).copied().collect();
        let (mut threats, mut points): (_, Area) = (Vec::new(), taken(&stands));
        for (attack, verb) in ATTACKS {
            for &enemy in &enemies {
                let board = match attack {
                    _ if stands.is_empty() => return threats,
                    Attack::Overwatch if board[enemy].watching => vacated.clone(),
                    Attack::Overwatch => continue,
                    _ if is_last_turn => return threats,
                    _ => self.next_turn(&vacated, enemy),
                };
                let open_to = self.open_to(board, attack, enemy, unit, &points);
                if open_to != Area::EMPTY {
                    let is_hit = |it: &mut Stand| it.1.iter().any(|&at| open_to.has(at));
                    let cells = stands.extract_if(.., is_hit).map(|it| it.0).collect();
                    let by = self.sighting(view, enemy);
                    threats.push(Threat { by, verb, cells });
                    points = taken(&stands);
                }
            }
        }
        threats
    }

    /// SQ-11: a squad spreads around its point, as placed by the slowest pace that gets it there.
    fn stands(&self, board: &Board, unit: PieceId, cells: &[Point]) -> Vec<Stand> {
        let allowances: Vec<Allowance> = match board.phase {
            Phase::Deployment => vec![Allowance::Zone],
            _ => (self.useful_paces(board, unit).into_iter())
                .map(|pace| self.allowance(unit, pace))
                .collect(),
        };
        let reach = |allowance| {
            let area = self.destinations(board, unit, allowance);
            (area, self.footprints(board, unit, allowance))
        };
        let allowances = allowances.into_iter().chain([Allowance::Board]);
        let reaches: Vec<_> = allowances.map(reach).collect();
        let here: Vec<Point> = self.living(board, unit).map(|it| board[it].at).collect();
        let is_spread = (2..=PLACEMENTS / cells.len().max(1)).contains(&here.len());
        let stand = |&cell: &Point| match reaches.iter().find(|(area, _)| area.has(cell)) {
            Some((_, footprint)) if is_spread => (cell, footprint(cell)),
            None if cell == here[0] => (cell, here.clone()),
            _ => (cell, vec![cell]),
        };
        cells.iter().map(stand).collect()
    }

    /// Those of some points at which a figure of a unit would be open to one attack of an enemy's.
    fn open_to(
        &self,
        mut board: Board,
        attack: Attack,
        enemy: PieceId,
        unit: PieceId,
        points: &Area,
    ) -> Area {
        let paces: Vec<Pace> = match attack {
            Attack::Charge | Attack::MoveAndFire => self.paces(&board, enemy).collect(),
            _ if attack == Attack::Overwatch || self.may_shoot(&board, enemy).is_ok() => Vec::new(),
            _ => return Area::EMPTY,
        };
        if attack == Attack::MoveAndFire && !self[enemy].is_vehicle() {
            board[enemy].turn.stance = Some(Stance::Advance);
        }
        let board = &board;
        let figures = self.living(board, enemy);
        let guns = figures.clone().filter_map(|figure| {
            let weapon = self.bearing_on(board, figure, unit)?;
            Some((figure, weapon.range))
        });

        match attack {
            Attack::Overwatch | Attack::Fire => {
                self.under_fire(board, guns.map(|(it, range)| (board[it].at, range)), points)
            }
            Attack::Lob if self.lobber(board, enemy).is_none() => Area::EMPTY,
            Attack::Lob => {
                let is_legal = |&to: &Point| self.may_lob(board, enemy, to).is_ok();
                points.points().filter(is_legal).collect()
            }
            // SQ-17: some figure must reach an empty point that touches the target.
            Attack::Charge if paces.contains(&Pace::Run) && !self[unit].is_vehicle() => {
                let paces = [Pace::Run, Pace::Jump].map(|it| paces.contains(&it).then_some(it));
                let ends = self.ends(board, enemy, figures, paces.into_iter().flatten());
                touching(ends.points()).and(points)
            }
            Attack::Charge => Area::EMPTY,
            Attack::MoveAndFire => {
                let mut guns: Vec<_> = guns.collect();
                guns.sort_by_key(|&(_, range)| range);
                let mut covered = Area::EMPTY;
                for alike in guns.chunk_by(|one, other| one.1 == other.1) {
                    let paces = paces.iter().copied().filter(|&pace| pace != Pace::Run);
                    let ends = self.ends(board, enemy, alike.iter().map(|gun| gun.0), paces);
                    // What is seen from within an area is seen from its rim too, and is nearer.
                    let rim = ends.rim();
                    let posts = rim.points().map(|from| (from, alike[0].1));
                    covered = covered.or(&self.under_fire(board, posts, points));
                }
                covered
            }
        }
    }

    /// The empty points that any of some figures of a unit could reach at any of some paces.
    fn ends(
        &self,
        board: &Board,
        unit: PieceId,
        figures: impl Iterator<Item = FigureId>,
        paces: impl Iterator<Item = Pace>,
    ) -> Area {
        let starts: Vec<Point> = figures.map(|figure| board[figure].at).collect();
        let around = self.surroundings(board, unit);
        let reach = |pace| match self.allowance(unit, pace) {
            Allowance::Path(inches) => around.footing.flood(&starts, inches).reached(),
            _ => (starts.iter()).fold(Area::EMPTY, |all, &at| all.or(&Area::disc(at, JUMP))),
        };
        let reached = paces.fold(Area::EMPTY, |all, pace| all.or(&reach(pace)));
        reached.and(&around.footing.open).without(&around.occupied)
    }
}
