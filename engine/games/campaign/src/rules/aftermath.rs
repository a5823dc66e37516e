//! What a battle leaves: losses, traits, points and ground.

use sandtable_core::{Audience, BySide, Point, Side, Step, Verdict, fixture::Aftermath};

use crate::{
    Campaign,
    rules::{
        battles::scaled,
        event::{Event, Manner},
        field::{ATTACKER, DEFENDER},
        state::{Faction, Fielded, Harm, Meeting, State, Tally, Toil, WHOLE},
        systems::strength,
    },
};

impl Campaign {
    /// Reads a battle's result from its game. One that is not open is ignored.
    pub(crate) fn take_in(
        &self,
        state: &mut State,
        number: u16,
        result: &Aftermath,
        step: &mut Step<Event>,
    ) {
        let Some(battle) = state.battles.iter().find(|it| it.number == number) else {
            return;
        };
        let mut tally = Tally::default();
        for role in Side::BOTH {
            let party = &battle.parties[role];
            if result.verdict == Verdict::Won(role) {
                tally.winner = Some(party.side);
            }
            for it in &party.fielded {
                let left = strength(&result.muster, role, &it.piece.name).unwrap_or(it.left);
                tally.harms.extend((left < it.left).then(|| Harm {
                    side: party.side,
                    piece: it.piece.name.clone(),
                    amount: (left > 0).then(|| it.left - left),
                }));
            }
        }
        self.conclude(state, number, &tally, step);
    }

    pub(crate) fn conclude(
        &self,
        state: &mut State,
        number: u16,
        tally: &Tally,
        step: &mut Step<Event>,
    ) {
        let place = state.battles.iter().position(|it| it.number == number);
        let battle = state.battles.remove(place.expect("the battle is open"));
        let (mut lost, mut counts) = (Vec::new(), Vec::new());
        for party in battle.parties.iter() {
            let (side, faction) = (party.side, &mut state[party.side]);
            for &number in &party.armies {
                let army = faction.army_mut(number);
                (army.toil, army.route) = (Toil::Fought, Vec::new());
            }
            let fates = party.fielded.iter();
            let fates = fates.filter_map(|it| self.count_cost(faction, side, it, tally));
            counts.push(Event::Counted(side, battle.at, fates.collect()));
            let gone = party
                .fielded
                .iter()
                .filter(|it| faction.army_of(&it.piece.name).is_none());
            lost.extend(gone.map(|it| (side, it.piece.name.clone())));
        }
        if let Some(winner) = tally.winner {
            // CA-27.
            state.common.points[winner.index()] += u32::from(self.victory_points);
        }

        let sides = Side::BOTH.map(|role| battle.parties[role].side);
        step.announce(Event::Fought {
            number,
            at: battle.at,
            sides,
            winner: tally.winner,
            lost,
        });
        for (side, count) in sides.into_iter().zip(counts) {
            step.tell(Audience::only(side.seat()), count);
        }
        let meeting =
            BySide::from_fn(|role| (sides[role.index()], battle.parties[role].armies.clone()));
        let loser = if tally.winner == Some(sides[0]) {
            DEFENDER
        } else {
            ATTACKER
        };
        self.give_ground(state, battle.at, &meeting, loser, step);
    }

    /// CA-23: carries a piece's losses and deeds to its roster, and says what has become of it.
    fn count_cost(
        &self,
        faction: &mut Faction,
        side: Side,
        it: &Fielded,
        tally: &Tally,
    ) -> Option<String> {
        let name = &it.piece.name;
        let harm = tally
            .harms
            .iter()
            .find(|harm| harm.side == side && harm.piece == *name);
        let is_beaten = tally.winner.is_some_and(|winner| winner != side);
        let mut news = Vec::new();
        match harm.map(|harm| harm.amount) {
            Some(None) if is_beaten => {
                faction.bury(name);
                return Some(format!("{name} lost"));
            }
            Some(None) => {
                faction.piece_mut(name).strength = 0;
                return Some(format!("{name} wounded"));
            }
            Some(Some(amount)) => {
                let strength = scaled(it.left - amount, WHOLE, it.full).max(1);
                faction.piece_mut(name).strength = strength;
                news.push(format!("at {strength}%"));
            }
            None => {}
        }

        let piece = faction.piece_mut(name);
        piece.battles = piece.battles.saturating_add(1);
        piece.victories = (piece.victories).saturating_add(u8::from(tally.winner == Some(side)));
        let had: Vec<&String> = self.traits_of(&it.piece).map(|it| &it.name).collect();
        let earned = self.traits_of(piece).filter(|it| !had.contains(&&it.name));
        news.extend(earned.map(|it| format!("now {}", it.name)));
        (!news.is_empty()).then(|| format!("{name} {}", news.join(" and ")))
    }

    /// CA-24: the loser falls back, or surrenders if it cannot, and an attacker takes the ground.
    pub(super) fn give_ground(
        &self,
        state: &mut State,
        at: Point,
        meeting: &Meeting,
        loser: Side,
        step: &mut Step<Event>,
    ) {
        let winner = meeting[loser.enemy()].0;
        let (side, beaten) = &meeting[loser];
        for &number in beaten {
            let Some(army) = state[*side].army(number).cloned() else {
                continue;
            };
            match self.way_back(state, *side, number, at) {
                Some(cells) => self.shift(state, (*side, number), cells, Manner::FellBack, step),
                None => {
                    army.pieces
                        .iter()
                        .for_each(|it| state[*side].bury(&it.name));
                    let both = [side.seat(), winner.seat()].into_iter().collect();
                    step.tell(
                        Audience::Only(both),
                        Event::Surrendered(*side, army.name, army.at),
                    );
                }
            }
        }
        if loser == DEFENDER {
            self.advance(state, at, meeting, step);
        }
    }

    /// CA-24: the attackers enter a cell that no enemy is left in. CA-15: whoever was still to attack
    /// its defenders then has them to fight.
    pub(super) fn advance(
        &self,
        state: &mut State,
        at: Point,
        meeting: &Meeting,
        step: &mut Step<Event>,
    ) {
        let ((side, armies), (beaten, defenders)) = (&meeting[ATTACKER], &meeting[DEFENDER]);
        if state.enemies_of(*side).any(|other| other == at) {
            return;
        }
        for &number in armies {
            let from = state[*side].army(number).map(|army| army.at);
            if let Some(from) = from.filter(|&from| from != at) {
                self.shift(
                    state,
                    (*side, number),
                    vec![from, at],
                    Manner::Advanced,
                    step,
                );
            }
        }
        for next in &mut state.meetings {
            let (own, those) = &next[DEFENDER];
            let is_theirs = own == beaten && those.iter().any(|it| defenders.contains(it));
            if is_theirs && state.common.are_foes(next[ATTACKER].0, *side) {
                next[DEFENDER] = meeting[ATTACKER].clone();
            }
        }
    }
}
