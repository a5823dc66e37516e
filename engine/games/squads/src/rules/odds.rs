//! Exact odds, from the stages that resolve a shot or a duel in play.

use std::{cmp::Ordering, sync::OnceLock};

use sandtable_core::{
    Grid, PieceId, Point, Refusal,
    chain::Chain,
    odds::{self, Fraction, Odds, Spread},
    prose, words,
};

use crate::{
    Squads,
    file::armoury::{MAX_ATTACKS, MAX_PARRIES},
    rules::{
        Method, Terrain,
        area::{Area, MAX_COLUMNS, MAX_ROWS},
        board::{Board, Stance},
        duel::{Fighter, Footwork, Hand, MAX_SUPPORT},
        event::Tally,
        order::{Action, Class, Manoeuvre, Order},
        placement::Aim,
        shooting::{Hits, Quarry},
    },
};

/// The most positions that are followed at once. Past it, a unit's shooting is sampled.
const POSITION_LIMIT: usize = 600;
/// How many points apart two units stand when they are compared in the open.
const OPEN_GAP: i16 = 5;

/// Two counts of what shooting has done, each of which adds up from hit to hit.
type Toll = (u8, u8);

/// What each size of classic hand is worth against each number of Parries, kept once worked out.
#[derive(Clone, Debug, Default)]
pub struct HandOdds(
    [[OnceLock<Spread<i8>>; MAX_PARRIES as usize + 1]; (MAX_ATTACKS + MAX_SUPPORT) as usize + 1],
);

impl HandOdds {
    /// How much a hand adds to its owner's margin. Neither hand depends on the other.
    fn worth(&self, footwork: Footwork) -> &Spread<i8> {
        self.0[usize::from(footwork.dice)][usize::from(footwork.parried)].get_or_init(|| {
            let mut chain = Chain::new(Hand::default());
            (0..footwork.dice).for_each(|_| chain.then(|hand, dice| hand.roll_one(dice)));
            (0..footwork.parried).for_each(|_| chain.then(|hand, dice| hand.parry(dice)));
            chain.spread(|hand| hand.best() - hand.fumbles(Method::Classic))
        })
    }
}

impl Squads {
    /// SQ-56: the chances that the starter's score is higher, equal and lower.
    pub(crate) fn duel_chances(&self, method: Method, fighters: [Fighter; 2]) -> [Fraction; 3] {
        let results = [Ordering::Greater, Ordering::Equal, Ordering::Less];
        if method == Method::Accelerated {
            let margins = odds::enumerate(|dice| {
                let [own, other] = self.duel(method, fighters, dice).scores;
                own.cmp(&other)
            });
            return results.map(|result| margins.of(|&found| found == result));
        }

        let [own, other] =
            [0, 1].map(|own| self.footwork(method, fighters[own], fighters[1 - own]));
        let (own_hands, other_hands) = (self.hand_odds.worth(own), self.hand_odds.worth(other));
        results.map(|result| {
            let given = |(worth, chance): &(i8, Fraction)| {
                let score = worth + own.modifier;
                chance * other_hands.of(|worth| score.cmp(&(worth + other.modifier)) == result)
            };
            own_hands.results.iter().map(given).sum()
        })
    }

    /// The starter's chance of winning. SQ-52: on equal scores the higher Reflex wins.
    fn duel_odds(&self, fighters: [Fighter; 2]) -> Odds {
        let chances = self.duel_chances(self.method, fighters);
        let [own, other] = fighters.map(|fighter| self.kind(fighter.figure));
        let name = &own.name;
        let (tie, winning, losing) = match own.reflex.cmp(&other.reflex) {
            Ordering::Greater => (format!("{name} wins on Reflex"), ..2, 2..),
            Ordering::Equal => ("Equal scores".to_owned(), ..1, 2..),
            Ordering::Less => (format!("{name} loses on Reflex"), ..1, 1..),
        };
        let labels = [
            format!("{name} scores higher"),
            tie,
            format!("{name} scores lower"),
        ];
        Odds {
            aim: "to win".to_owned(),
            success: chances[winning].iter().sum(),
            risk: chances[losing].iter().sum(),
            outcomes: labels.into_iter().zip(chances).collect(),
            exact: true,
        }
    }

    /// The first duel that a charge would bring, if nothing stops it.
    fn charge_odds(
        &self,
        board: &Board,
        unit: PieceId,
        target: PieceId,
        on_foot: bool,
    ) -> Option<Odds> {
        let allowance = self.charge_allowance(board, unit, on_foot);
        let strides = self.place(board, unit, allowance, Aim::Contact(&[target]), &[]);
        let mut after = board.clone();
        after[unit].aboard = false;
        after[unit].turn.stance = Some(Stance::Charge);
        self.finish(&mut after, &strides);

        let pair = self[unit].figures().find_map(|figure| {
            let enemy = self
                .touching(&after, figure)
                .find(|&enemy| self[enemy].unit == target)?;
            Some([figure, enemy])
        })?;
        Some(self.duel_odds(pair.map(|figure| self.fighter(&after, figure))))
    }

    /// How likely each toll of a unit's Fire or Lob is, given how to count one.
    fn volley(
        &self,
        board: &Board,
        unit: PieceId,
        quarry: Quarry,
        toll: impl Fn(&Board, &Board) -> Toll,
    ) -> Spread<Toll> {
        // What befalls the passengers of a wreck is left out of the count.
        let mut start = board.clone();
        for rider in self.all_units().filter(|&unit| board[unit].aboard) {
            self[rider]
                .figures()
                .for_each(|figure| start[figure].wounds = 0);
        }
        let sum = |a: Toll, b: Toll| (a.0 + b.0, a.1 + b.1);

        let mut chain = Chain::new((Hits::default(), (0, 0), start.clone()));
        let mut shots = self.shots(unit, quarry).peekable();
        while let Some(shot) = shots.next() {
            let is_last = shots.peek().is_none();
            chain.then(|(hits, _, board), dice| {
                *hits = shot.aim(board, dice, &mut Tally::default())
            });
            while chain.states().any(|(hits, ..)| hits.are_left()) {
                if chain.states().len() > POSITION_LIMIT {
                    return odds::enumerate(|dice| {
                        let mut after = start.clone();
                        self.shoot(&mut after, unit, quarry, dice);
                        toll(&start, &after)
                    });
                }
                chain.then(|(hits, counted, board), dice| {
                    // Nothing depends on who falls to the last template, so its victims are counted
                    // and put back, which merges most of the positions.
                    let before = (is_last && hits.are_from_template()).then(|| board.clone());
                    shot.land(board, hits, dice, &mut Tally::default());
                    if let Some(before) = before {
                        *counted = sum(*counted, toll(&before, board));
                        *board = before;
                    }
                });
            }
        }
        chain.spread(|(_, counted, after)| sum(*counted, toll(&start, after)))
    }

    fn fire_odds(&self, board: &Board, unit: PieceId, target: PieceId) -> Odds {
        let quarry = Quarry::Unit(target);
        if self[target].is_vehicle() {
            let figure = self[target].first();
            let spread = self.volley(board, unit, quarry, |before, after| {
                let is_damaged = after[figure] != before[figure] || after[target] != before[target];
                (
                    before[figure].wounds - after[figure].wounds,
                    is_damaged.into(),
                )
            });
            let label = |toll: &Toll| match toll {
                (0, 0) => "No lasting damage".to_owned(),
                (0, _) => "Damaged".to_owned(),
                _ => "Wrecked".to_owned(),
            };
            return spread.odds("to damage", |&(_, damage)| damage > 0, label);
        }

        let (aim, one, many) = match self[target].kind.wounds {
            1 => ("to kill", "figure lost", "figures lost"),
            _ => ("to wound", "Wound lost", "Wounds lost"),
        };
        let spread = self.volley(board, unit, quarry, |before, after| {
            let figures = self[target].figures();
            (
                figures
                    .map(|figure| before[figure].wounds - after[figure].wounds)
                    .sum(),
                0,
            )
        });
        spread.odds(
            aim,
            |&(lost, _)| lost > 0,
            |&(lost, _)| prose::count(lost, one, many),
        )
    }

    fn lob_odds(&self, board: &Board, unit: PieceId, aim: Point) -> Odds {
        let quarry = Quarry::Point(self.shifted(board, unit, aim));
        let spread = self.volley(board, unit, quarry, |before, after| {
            let harmed = self
                .all_figures()
                .filter(|&figure| after[figure].wounds < before[figure].wounds);
            harmed.fold((0, 0), |(enemies, friends), figure| {
                let is_friend = self.unit_of(figure).side == self[unit].side;
                (
                    enemies + u8::from(!is_friend),
                    friends + u8::from(is_friend),
                )
            })
        });
        let label = |&(enemies, friends): &Toll| {
            let enemies = prose::count(enemies, "enemy wounded or lost", "enemies wounded or lost");
            format!(
                "{enemies}{}",
                if friends > 0 { ", and friends too" } else { "" }
            )
        };
        let odds = spread.odds("to wound", |&(enemies, _)| enemies > 0, label);
        odds.risking(spread.of(|&(_, friends)| friends > 0))
    }

    /// The odds of a legal order.
    pub(crate) fn order_odds(&self, board: &Board, order: Order) -> Option<Odds> {
        match order {
            Order::Move(unit, Manoeuvre::Charge { target, on_foot }) => {
                self.charge_odds(board, unit, target, on_foot)
            }
            Order::Act(unit, Action::Fire(class)) => {
                Some(self.fire_odds(board, unit, self.target(board, unit, class)?.unit))
            }
            Order::Act(unit, Action::Lob(aim)) => Some(self.lob_odds(board, unit, aim)),
            Order::Ask(question) => Some(self.duel_odds(question.fighters())),
            _ => None,
        }
    }

    /// One figure's charge at another, or a whole unit's shooting at close range.
    pub(crate) fn odds_in_the_open(
        &self,
        attacker: &str,
        target: &str,
        ranged: bool,
    ) -> Result<Odds, Refusal> {
        // A kind of figure stands for its first unit.
        let [attacker, target] = [attacker, target].map(|text| {
            let unit = words::find(text, "a kind of figure", self.kinds());
            unit.map_or(text, |unit| &self[unit].name)
        });
        let [attacker, target] = self.roster.find_opponents(attacker, target)?;
        if ranged {
            return self.shooting_in_the_open(attacker, target);
        }
        if self[attacker].is_vehicle() || self[target].is_vehicle() {
            let reason = "A vehicle never fights in close combat. Ask for the ranged odds.";
            return Err(Refusal::under("SQ-62", reason));
        }
        let [starter, opponent] = [attacker, target].map(|unit| Fighter::plain(self[unit].first()));
        Ok(self.duel_odds([
            Fighter {
                charged: true,
                ..starter
            },
            opponent,
        ]))
    }

    fn shooting_in_the_open(&self, attacker: PieceId, target: PieceId) -> Result<Odds, Refusal> {
        let names = [attacker, target].map(|unit| &self[unit].name);
        if self[attacker].side == self[target].side {
            let reason = format!(
                "{} and {} are on one side. Name an enemy.",
                names[0], names[1]
            );
            return Err(Refusal::new(reason));
        }
        let grid = Grid::squares(MAX_COLUMNS, MAX_ROWS);
        let plain = Squads {
            terrain: Terrain {
                grid,
                open: grid.points().collect(),
                cover: Area::EMPTY,
                objectives: Vec::new(),
            },
            ..self.clone()
        };

        // Two lines face each other, two points to a figure, with their last figures opposite.
        let mut board = self.fresh_board();
        board
            .figures
            .iter_mut()
            .for_each(|figure| figure.wounds = 0);
        board.units.iter_mut().for_each(|unit| unit.aboard = false);
        let corner = Point::new(MAX_COLUMNS / 2, MAX_ROWS - 10);
        for (unit, across) in [(attacker, 0), (target, OPEN_GAP)] {
            for figure in self[unit].figures() {
                let from_last = i16::from(self[unit].figures.end - 1 - figure.0);
                board[figure].at = corner.offset(across, -2 * from_last);
                board[figure].wounds = self[unit].kind.wounds;
            }
        }

        let actions = [
            Action::Fire(Class::Any),
            Action::Lob(self.lead(&board, target)),
        ];
        let mut legal = actions
            .into_iter()
            .filter(|&action| plain.may_act(&board, attacker, action).is_ok());
        legal
            .find_map(|action| plain.order_odds(&board, Order::Act(attacker, action)))
            .ok_or_else(|| {
                let reason = format!(
                    "No weapon of {} can harm {}. Try another pair.",
                    names[0], names[1]
                );
                Refusal::under("SQ-21", reason)
            })
    }
}
