//! Shots, and the flinches that follow them.

use std::cmp::Reverse;

use sandtable_core::{Bar, PieceId, Point, sight};

use crate::{
    Skirmish,
    rules::{
        armoury::{Missile, ROCK},
        board::{Board, Figure},
        combat::{Contest, Fighter},
        event::{Event, Gait},
        movement::Obstacles,
        order::Attack,
        play::Play,
        route::{INCH, Risk, Route, Search},
        terrain::Spots,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shot {
    Downs,
    Flinches,
    Misses,
}

impl Shot {
    /// SK-65.
    pub fn of(margin: i8) -> Shot {
        match margin {
            ..=0 => Shot::Misses,
            1..=3 => Shot::Flinches,
            4.. => Shot::Downs,
        }
    }
}

/// SK-9: the points of the standing, unhidden figures that could be in one shooter's way.
pub struct Screens(Spots);

impl Screens {
    fn block(&self, from: Point, target: Point) -> bool {
        sight::crossed(from, target).any(|point| self.0.contains(point))
    }
}

impl Board {
    pub fn screens(&self, shooter: PieceId) -> Screens {
        let others = self.all().filter(|&(id, _)| id != shooter);
        Screens(others.filter_map(|(_, it)| it.standing_at()).collect())
    }
}

impl Skirmish {
    /// SK-9.
    pub(crate) fn has_line_of_fire(&self, screens: &Screens, from: Point, target: Point) -> bool {
        self.field.has_sight(from, target) && !screens.block(from, target)
    }

    pub(crate) fn ammunition(&self, figure: &Figure, attack: Attack) -> Result<Missile, Bar> {
        if attack == Attack::ThrowRock {
            figure
                .rock
                .then_some(ROCK)
                .ok_or(Bar("SK-39", "holds no rock. Pick one up first."))
        } else {
            self.missile(figure).ok_or(Bar(
                "SK-24",
                "has nothing to shoot with. Strike instead, or pick up a rock.",
            ))
        }
    }

    /// SK-62 and SK-63: whether a figure on a point would be free to shoot, with a line of fire.
    pub(crate) fn may_shoot_from(
        &self,
        board: &Board,
        id: PieceId,
        from: Point,
        target: Point,
    ) -> Result<(), Bar> {
        if !self.field.has_sight(target, from) {
            Err(Bar(
                "SK-8",
                "cannot see that enemy for woods or a building, and no one move gives it a shot. Pick another target.",
            ))
        } else if self.is_in_enemy_zone(board, board[id].who.side, from) {
            Err(Bar(
                "SK-62",
                "cannot shoot from inside an enemy's reach, and cannot withdraw to a clear shot. Strike instead.",
            ))
        } else if board.screens(id).block(from, target) {
            Err(Bar(
                "SK-9",
                "has another figure in its line of fire, and no one move gives it a shot. Pick another target.",
            ))
        } else {
            Ok(())
        }
    }

    /// SK-64: each draws 1 card, the shooter more for Dead Shot and the target for Tough and cover.
    /// The target's defence comes off the shooter's card (SK-65).
    pub(crate) fn volley(
        &self,
        pair: [(&Figure, Point); 2],
        missile: Missile,
        cover: u8,
    ) -> Contest {
        let [(shooter, from), (target, at)] = pair;
        let (own, other) = (self.kind(shooter.who), self.kind(target.who));
        Contest([
            Fighter {
                who: shooter.who,
                at: from,
                cards: 1 + own.dead_shot,
                bonus: missile.modifier,
                penalty: other.armour.defence,
            },
            Fighter {
                who: target.who,
                at,
                cards: 1 + other.tough + cover,
                bonus: 0,
                penalty: 0,
            },
        ])
    }

    /// A shot from a point at a standing enemy.
    pub(crate) fn shot(
        &self,
        board: &Board,
        id: PieceId,
        from: Point,
        attack: Attack,
        target: PieceId,
    ) -> Option<Contest> {
        let (at, missile) = (
            board[target].standing_at()?,
            self.ammunition(&board[id], attack).ok()?,
        );
        let cover = self.field.terrain[at].cover_cards();
        Some(self.volley([(&board[id], from), (&board[target], at)], missile, cover))
    }

    /// SK-66: the path of a flinch, for a figure that wants to and is not in cover.
    fn flinch(
        &self,
        board: &Board,
        obstacles: &Obstacles,
        id: PieceId,
        shooter: Point,
    ) -> Option<Route> {
        let (figure, start) = (&board[id], board[id].at()?);
        let is_engaged = |point| self.is_in_enemy_zone(board, figure.who.side, point);
        if figure.stands || self.field.terrain[start].is_cover() || is_engaged(start) {
            return None;
        }

        // SK-67.
        let step = |from, to: Point, risk| {
            let is_legal = obstacles.allow(from, to)
                && to.d2(shooter) >= start.d2(shooter)
                && !self.field.enters_creek(Some(from), to)
                && !is_engaged(to);
            is_legal.then_some(risk)
        };
        let starts = [Route::standing_at(start, Risk::default())];
        let routes = Search::new(self.field.grid(), starts, 2 * INCH, None, step);

        // SK-68.
        let to_cover = |point| {
            self.field
                .d2_to_cover(point, self.kind(figure.who).armour.cavalry)
        };
        routes
            .min_by_key(|route| {
                (
                    to_cover(route.end),
                    Reverse(route.end.d2(shooter)),
                    route.end,
                )
            })
            .filter(|route| to_cover(route.end) < to_cover(start))
    }
}

impl Play<'_, '_> {
    pub fn shoot(&mut self, id: PieceId, attack: Attack, target: PieceId) {
        let from = self.board[id].at();
        let Some(contest) =
            from.and_then(|from| self.rules.shot(self.board, id, from, attack, target))
        else {
            return;
        };
        let showdown = self.settle_contest(contest);
        let margin = showdown.margin();
        self.step.announce(Event::Shot(attack, showdown));
        // SK-15: a joker spends no missile.
        let Some(margin) = margin else {
            return;
        };

        // SK-63: a resolved shot spends one missile, hit or miss.
        let shooter = &mut self.board[id];
        if attack == Attack::ThrowRock {
            shooter.rock = false;
        } else if !self.rules.kind(shooter.who).has_bow_or_sling() {
            shooter.thrown += 1;
        }

        match Shot::of(margin) {
            Shot::Misses => {}
            Shot::Flinches => self.give_ground(target, Gait::Flinch, false, |play, obstacles| {
                play.rules
                    .flinch(play.board, obstacles, target, contest.0[0].at)
            }),
            Shot::Downs => self.down(target),
        }
    }
}
