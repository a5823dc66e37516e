//! The secret set-up before turn 1: where hidden figures lie, and the order of march.

use sandtable_core::{
    Audience, BySide, Chance, Deck, PieceId, Point, Refusal, Seats, Side, Step, roster::Piece,
};
use serde::{Deserialize, Serialize};

use crate::{
    Skirmish, State,
    rules::{
        army::Arrival,
        board::{Board, Figure, Place, Purse, Stage, Who},
        event::Event,
        order::Setup,
        play::Play,
    },
};

/// A random set-up takes each figure's best point of so many, which keeps it sensible yet varied.
const LOOKS: usize = 4;

/// How a side came by its set-up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    #[default]
    Random,
    Listed,
    Chosen,
}

/// Puts figures in an order of march. Those of one kind enter in number order (SK-89), so it is
/// only their kinds that count.
pub fn set_march(board: &mut Board, march: &[PieceId]) {
    let mut unranked = march.to_vec();
    unranked.sort_by_key(|id| id.0);
    for (rank, &id) in (1..).zip(march) {
        let kind = board[id].who.kind;
        if let Some(first) = unranked
            .iter()
            .position(|&other| board[other].who.kind == kind)
        {
            board[unranked.remove(first)].rank = rank;
        }
    }
}

/// A side's march with these kinds brought to its head, if it has enough of each.
fn led_by(board: &Board, side: Side, kinds: &[u8]) -> Option<Vec<PieceId>> {
    let mut rest = board.march(side);
    let mut march = Vec::new();
    for &kind in kinds {
        march.push(rest.remove(rest.iter().position(|&id| board[id].who.kind == kind)?));
    }
    march.extend(rest);
    Some(march)
}

pub fn hide_at(figure: &mut Figure, at: Point) {
    figure.place = Place::Hidden(at);
    figure.began = Some(at);
}

impl Skirmish {
    /// A figure of the roster, before it is on the table.
    pub(crate) fn fresh(&self, id: PieceId) -> Figure {
        let Piece { side, label, .. } = self.roster[id];
        let who = Who {
            side,
            kind: label.entry,
            number: label.number,
        };
        Figure::new(who, Place::Waiting)
    }

    /// The board with each side as the scenario lists it.
    pub(crate) fn listed_board(&self) -> Board {
        let figures = self.roster.pieces().map(|(id, _)| self.fresh(id));
        let has_choice = |side: &Side| !matches!(self.army(*side).arrival, Arrival::Placed);
        let mut board = Board {
            figures: figures.collect(),
            decks: BySide([Deck::WITH_JOKERS; 2]),
            turn: 0,
            stage: Stage::Deploying(
                Side::BOTH
                    .into_iter()
                    .filter(has_choice)
                    .map(Side::seat)
                    .collect(),
            ),
            purse: Purse::default(),
        };
        for side in Side::BOTH {
            self.set_listed(&mut board, side);
        }
        board
    }

    fn set_listed(&self, board: &mut Board, side: Side) {
        let (mut ids, arrival) = (board.ids(side), &self.army(side).arrival);
        if let Arrival::Marching { listed, .. } = arrival {
            set_march(board, &ids);
            let march = led_by(board, side, listed).unwrap_or(ids);
            return set_march(board, &march);
        }
        let before = board.clone();
        ids.retain(|&id| board[id].is_deploying());
        ids.iter().for_each(|&id| board[id].place = Place::Waiting);
        for id in ids {
            let who = board[id].who;
            let listed = &self.kind(who).listed;
            let at = listed[usize::from(who.number - 1) % listed.len()];
            if matches!(arrival, Arrival::Placed) {
                board[id].place = Place::Standing(at);
                continue;
            }
            // A ruling may have taken the listed point, or added a figure that shares it.
            let nearest = || self.lairs(board, id).into_iter().min_by_key(|it| it.d2(at));
            let Some(at) = board.holder(at).map_or(Some(at), |_| nearest()) else {
                *board = before;
                return;
            };
            hide_at(&mut board[id], at);
        }
    }

    /// The points where a figure may deploy that no other figure holds.
    pub(crate) fn lairs(&self, board: &Board, id: PieceId) -> Vec<Point> {
        let who = board[id].who;
        if !board[id].is_deploying() {
            return Vec::new();
        }
        let obstacles = self.obstacles(board, id, |other| other.who.side == who.side);
        let zone = self.army(who.side).zone().iter().copied();
        zone.filter(|&point| !obstacles.blocks(point)).collect()
    }

    /// Where a side's enemy enters, or else where the first of them stands.
    pub(crate) fn enemy_origin(&self, board: &Board, side: Side) -> Option<Point> {
        let entry = self.army(side.enemy()).entries().first().copied();
        entry.or_else(|| board.targets(side).map(|(_, at)| at).next())
    }

    /// SK-84: a sensible set-up at random. The figure that a side cannot lose keeps back, and the
    /// rest lie near the middle of the table, with a view of the enemy's approach if they can
    /// shoot, and out of its sight if they cannot.
    fn set_random(&self, board: &mut Board, side: Side, chance: &mut dyn Chance) {
        let mut ids = board.ids(side);
        if matches!(self.army(side).arrival, Arrival::Marching { .. }) {
            chance.shuffle(&mut ids);
            let escort = ids.iter().position(|&id| !self.kind(board[id].who).vital);
            ids.swap(0, escort.unwrap_or(0));
            return set_march(board, &ids);
        }

        ids.retain(|&id| board[id].is_deploying());
        // Cavalry have fewer points to choose from, so they choose first.
        ids.sort_by_key(|&id| !self.kind(board[id].who).armour.cavalry);
        ids.iter().for_each(|&id| board[id].place = Place::Waiting);
        let centre = self.field.centre();
        let approach = self.enemy_origin(board, side).map_or(centre, |from| {
            Point::new((from.x + centre.x) / 2, (from.y + centre.y) / 2)
        });
        for id in ids {
            let kind = self.kind(board[id].who);
            let merit = |&point: &Point| {
                let is_overlooked = [centre, approach]
                    .iter()
                    .any(|&from| self.field.has_sight(from, point));
                let wants_view = kind.missile.is_some() && !kind.vital;
                (
                    is_overlooked == wants_view,
                    if kind.vital {
                        point.d2(approach)
                    } else {
                        -point.d2(centre)
                    },
                )
            };
            let lairs = self.lairs(board, id);
            let best = (0..LOOKS)
                .filter_map(|_| chance.pick(&lairs).copied())
                .max_by_key(merit);
            hide_at(
                &mut board[id],
                best.expect("a scenario has room for every figure"),
            );
        }
    }

    pub(crate) fn open(&self, step: &mut Step<Event>) -> State {
        let mut board = self.listed_board();
        let deploying = board.due();
        let mut play = Play::new(self, &mut board, step);
        if deploying.is_empty() {
            play.begin_battle();
        } else {
            play.step.announce(Event::Deploying);
            for seat in deploying.iter() {
                play.set_up(seat.side(), &Setup::Shuffle);
            }
        }
        State {
            board,
            sources: Default::default(),
        }
    }

    pub(crate) fn check_setup(
        &self,
        board: &Board,
        side: Side,
        setup: &Setup,
    ) -> Result<(), Refusal> {
        let marching = board.march(side).len();
        let (clause, reason) = match *setup {
            Setup::Place(..) if marching > 0 => (
                "SK-88",
                "Your figures wait off the table. Set their order with \"march\".".to_owned(),
            ),
            Setup::Place(id, _) if !board[id].is_deploying() => (
                "SK-87",
                format!(
                    "{} stays as the umpire has ruled. Place another figure.",
                    self.name(board[id].who)
                ),
            ),
            Setup::Place(id, at) if !self.lairs(board, id).contains(&at) => {
                let nearest = self
                    .lairs(board, id)
                    .into_iter()
                    .min_by_key(|lair| lair.d2(at));
                let reason = format!(
                    "{} needs a free point of cover that it may enter, in your deployment area. The nearest to {at} is {}.",
                    self.name(board[id].who),
                    nearest.unwrap_or(at)
                );
                ("SK-87", reason)
            }
            Setup::Lead(_) | Setup::Rank(..) if marching == 0 => (
                "SK-87",
                "Your figures start on the table. Move them with \"place\".".to_owned(),
            ),
            Setup::Lead(ref kinds) if led_by(board, side, kinds).is_none() => (
                "SK-88",
                "That march has more figures of one kind than you do. Name each figure once."
                    .to_owned(),
            ),
            Setup::Rank(_, rank) if !(1..=marching).contains(&rank.into()) => (
                "SK-88",
                format!("Give a place in the march from 1 to {marching}."),
            ),
            _ => return Ok(()),
        };
        Err(Refusal::under(clause, reason))
    }
}

impl Play<'_, '_> {
    /// Changes a side's set-up, and tells nobody else (SK-76).
    pub fn set_up(&mut self, side: Side, setup: &Setup) -> Source {
        let mut source = Source::Chosen;
        match *setup {
            Setup::Place(id, at) => hide_at(&mut self.board[id], at),
            Setup::Lead(ref kinds) => {
                let march = led_by(self.board, side, kinds).unwrap_or_default();
                set_march(self.board, &march);
            }
            Setup::Rank(id, rank) => {
                let mut march = self.board.march(side);
                march.retain(|&other| other != id);
                march.insert(usize::from(rank - 1), id);
                set_march(self.board, &march);
            }
            Setup::Shuffle => {
                self.rules
                    .set_random(self.board, side, self.step.secret(side.0));
                source = Source::Random;
            }
            Setup::Listed => {
                self.rules.set_listed(self.board, side);
                source = Source::Listed;
            }
        }

        if self.step.is_heard() {
            let mut figures = self.board.set_up_of(side);
            if let Setup::Place(id, _) = *setup {
                figures.retain(|&(who, _)| who == self.board[id].who);
            }
            self.step
                .tell(Audience::only(side.seat()), Event::SetUp(figures));
        }
        source
    }

    pub fn ready(&mut self, side: Side) {
        let left = self.board.due().without(side.seat());
        self.board.stage = Stage::Deploying(left);
        self.step.announce(Event::Ready(side));
        if left == Seats::NONE {
            self.begin_battle();
        }
    }
}

impl Board {
    /// A side's secret set-up: its figures in their order of march, or with the points where they hid.
    pub fn set_up_of(&self, side: Side) -> Vec<(Who, Option<Point>)> {
        let marching = self.march(side).into_iter().map(|id| (self[id].who, None));
        let hiding = self
            .of(side)
            .filter_map(|(_, figure)| Some((figure.who, Some(figure.began?))));
        marching.chain(hiding).collect()
    }
}
