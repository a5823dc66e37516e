//! What the instinct is told about the whole table.

use sandtable_core::{Deck, Point, Side};
use sandtable_opponent::instinct::{Portents, squash};

use super::{
    situation::Situation,
    standing::{Standing, distance},
};
use crate::rules::{
    board::{Figure, Place},
    route::{INCH, open_cost},
};

/// The three greatest of some gains.
#[derive(Default)]
struct Podium([f32; 3]);

impl Podium {
    fn add(&mut self, mut gain: f32) {
        for place in &mut self.0 {
            (*place, gain) = (place.max(gain), place.min(gain));
        }
    }

    fn facts(&self) -> [f32; 2] {
        [self.0[0], self.0[1] + self.0[2]].map(|gain| squash(gain, 6.0))
    }
}

impl Situation<'_> {
    pub fn portents(&self) -> Portents {
        let standings = self.standings();
        let mut portents = Portents::new(self.table_facts(&standings));
        for ((id, figure), standing) in self.board.all().zip(&standings) {
            if !figure.is_casualty() {
                let facts = [
                    &self.figure_facts(id)[..],
                    &self.standing_facts(id, standing),
                ];
                portents.add_piece(figure.who.side != self.side, &facts);
            }
        }
        portents
    }

    pub fn table_facts(&self, standings: &[Standing]) -> Vec<f32> {
        let Situation { rules, board, .. } = *self;
        let left = f32::from(rules.turns.saturating_sub(board.turn));
        let mut facts = Vec::with_capacity(96);
        facts.extend([
            f32::from(board.turn) / f32::from(rules.turns),
            1.0 / (1.0 + left),
            1.0 / (1.0 + left / 4.0),
            rules.objective.is_some().into(),
            self.advantage,
        ]);
        for side in [self.side, self.side.enemy()] {
            facts.extend(self.cards(side));
            facts.extend(self.strength(side));
            facts.extend(self.aims(side));
            facts.extend(self.attacks(side, standings));
        }
        facts.extend(self.reckoning(standings));
        facts
    }

    /// How the game would go if time were called, and what the AP in hand could gain.
    fn reckoning(&self, standings: &[Standing]) -> [f32; 7] {
        let Situation {
            rules, board, side, ..
        } = *self;
        let [own, other] = [side, side.enemy()].map(|side| {
            f32::from(rules.holders(board, side)) + 0.5 * f32::from(rules.army(side).wins_on_time)
        });
        let (lead, is_last) = (own - other, f32::from(board.turn == rules.turns));
        let verdict = (2.0 * lead).clamp(-1.0, 1.0);

        let mut attacks: Vec<(f32, f32)> = (standings.iter().filter(|it| it.price > 0))
            .map(|it| (it.made.now.best / f32::from(it.price), it.price.into()))
            .collect();
        attacks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (mut gain, mut ap) = (0.0, f32::from(board.purse.ap));
        for (rate, price) in attacks {
            if price <= ap {
                (gain, ap) = (gain + rate * price, ap - price);
            }
        }
        let sign = if board.phasing() == Some(side) {
            1.0
        } else {
            -1.0
        };
        [
            verdict,
            squash(lead, 2.0),
            is_last,
            is_last * verdict,
            is_last * squash(lead, 2.0),
            sign * squash(gain, 10.0),
            sign * squash(ap, 4.0),
        ]
    }

    fn cards(&self, side: Side) -> [f32; 5] {
        let deck = self.board.decks[side];
        let deck = if deck.is_empty() {
            Deck::WITH_JOKERS
        } else {
            deck
        };
        let jokers = deck.iter().filter(|card| card.is_joker()).count();
        let is_phasing = f32::from(self.board.phasing() == Some(side));
        [
            is_phasing,
            is_phasing * squash(self.board.purse.ap.into(), 5.0),
            squash(jokers as f32 / deck.len() as f32, 0.06),
            self.forecast.affords(side, 5),
            self.forecast.affords(side, 10),
        ]
    }

    fn strength(&self, side: Side) -> [f32; 10] {
        let Situation { rules, board, .. } = *self;
        let (mut all, mut fit, mut downed) = ([0.0; 2], [0.0; 2], [0.0; 2]);
        let [mut hidden, mut waiting, mut bows, mut leader] = [0.0_f32; 4];
        for (id, figure) in board.of(side) {
            let (kind, points) = (self.kind(id), f32::from(rules.points(figure.who)));
            let add = |[count, sum]: [f32; 2]| [count + 1.0, sum + points];
            all = add(all);
            if figure.is_downed() {
                downed = add(downed);
            } else if figure.is_fit() {
                fit = add(fit);
                hidden += f32::from(figure.is_hidden());
                waiting += f32::from(figure.place == Place::Waiting);
                bows += f32::from(kind.has_bow_or_sling());
                leader = leader.max(kind.leader.into());
            }
        }

        let (army, lost) = (rules.army(side), all[0] - fit[0] - downed[0]);
        let shaken = (lost - f32::from(army.motivation)).clamp(0.0, 12.0) / 13.0;
        let spare = army.breaks_at.map_or(all[0], f32::from).min(all[0]) - lost;
        [
            fit[1] / all[1],
            downed[1] / all[1],
            squash(fit[0], 5.0),
            squash(downed[0], 2.0),
            hidden / all[0],
            waiting / all[0],
            squash(bows, 2.0),
            4.0 * shaken.powf(1.0 + leader),
            1.0 / spare.max(1.0),
            1.0 / (1.0 + (spare - downed[0]).max(0.0)),
        ]
    }

    /// How near a side is to each way of winning or losing at a stroke.
    fn aims(&self, side: Side) -> [f32; 12] {
        let Situation { rules, board, .. } = *self;
        let afoot = |side| {
            let fit = board.of(side).filter(|(_, it)| it.is_fit());
            fit.filter_map(|(_, it)| it.at())
        };
        let nearest = |side, to: Point| afoot(side).map(|at| open_cost(at, to)).min();

        let vitals = board.of(side).filter(|&(id, _)| self.kind(id).vital);
        let vital = vitals.map(|(_, it)| it).min_by_key(|it| it.is_fit());
        let is = |test: fn(&Figure) -> bool| f32::from(vital.is_some_and(test));
        let at = vital.and_then(Figure::at);

        let run = self.shortest_run(side);

        let middle = (rules.objective.as_ref()).and_then(|it| it.area.get(it.area.len() / 2));
        let is_near =
            |&at: &Point| middle.is_some_and(|&it| open_cost(at, it) <= 7 * i32::from(INCH));
        [
            rules.army(side).wins_on_time.into(),
            is(|_| true),
            is(Figure::is_downed),
            is(|it| it.is_hidden() || it.place == Place::Waiting),
            distance(at.and_then(|at| nearest(side.enemy(), at))),
            run.is_some().into(),
            distance(run.map(|(cost, ..)| cost)),
            run.map_or(0.0, |(cost, id, _)| self.run_chance(id, cost)),
            distance(run.and_then(|(.., end)| nearest(side.enemy(), end))),
            f32::from(run.is_some_and(|(.., end)| rules.is_in_enemy_zone(board, side, end))),
            squash(rules.holders(board, side).into(), 3.0),
            squash(afoot(side).filter(is_near).count() as f32, 3.0),
        ]
    }

    /// What a side's figures could gain in the rest of this phase and in its next, in all and
    /// against an enemy whose loss ends the game, and how near they are.
    fn attacks(&self, side: Side, standings: &[Standing]) -> [f32; 8] {
        let Situation { rules, board, .. } = *self;
        let mut podiums = [Podium::default(), Podium::default()];
        let (mut mortal, mut gaps, mut covered, mut count) = ([0.0; 2], 0.0, 0.0, 0.0_f32);
        for ((id, figure), standing) in board.all().zip(standings) {
            let Standing { made, suffered, .. } = standing;
            if figure.who.side != side && self.kind(id).vital {
                mortal = [mortal[0] + suffered.now.sum, mortal[1] + suffered.next.sum];
            }
            if let Some(at) = figure
                .at()
                .filter(|_| figure.who.side == side && figure.is_fit())
            {
                podiums[0].add(made.now.best);
                podiums[1].add(made.next.best);
                gaps += distance(standing.gap);
                covered += f32::from(rules.field.terrain[at].is_cover());
                count += 1.0;
            }
        }
        let [[now, more_now], [next, more_next]] = podiums.map(|it| it.facts());
        let [mortal_now, mortal_next] = mortal.map(|gain| squash(gain, 20.0));
        let [gaps, covered] = [gaps, covered].map(|sum| sum / count.max(1.0));
        [
            now,
            more_now,
            mortal_now,
            next,
            more_next,
            mortal_next,
            gaps,
            covered,
        ]
    }
}
