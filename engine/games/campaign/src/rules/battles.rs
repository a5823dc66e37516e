//! Opens battles with the armies that are there, and settles where each is to be fought.

use std::cmp::Reverse;

use sandtable_core::{
    Audience, BySide, Point, Seats, Side, Step, Viewer,
    fixture::{Fixture, Venue},
    prose,
};

use crate::{
    Campaign,
    rules::{
        event::Event,
        field::{ATTACKER, Battlefield, DEFENDER, Entrant},
        order::Order,
        state::{Battle, Fielded, Meeting, Party, Phase, Piece, State, WHOLE, Wish},
        systems::strength,
        view::battle_known_to,
    },
};

impl Campaign {
    pub(crate) fn field(&self, battle: &Battle) -> &Battlefield {
        &self.fields[usize::from(battle.field)]
    }

    /// CA-15: opens every meeting that has no army in an earlier one, and says whether any opened.
    pub(super) fn open_battles(&self, state: &mut State, step: &mut Step<Event>) -> bool {
        for meeting in std::mem::take(&mut state.meetings) {
            let Some((at, meeting)) = self.still_met(state, &meeting) else {
                continue;
            };
            let is_busy = |(side, armies): &(Side, Vec<u8>)| {
                let mut parties = state.battles.iter().flat_map(|it| it.parties.iter());
                parties.any(|it| it.side == *side && it.armies.iter().any(|n| armies.contains(n)))
            };
            if meeting.iter().any(is_busy) {
                state.meetings.push(meeting);
            } else {
                self.open_battle(state, at, meeting, step);
            }
        }
        if state.battles.is_empty() {
            return false;
        }
        self.scout(state, step);
        if self.is_hosted {
            step.announce(Event::Began(state.common.round, Phase::Battles));
        }
        for battle in &state.battles {
            step.announce(Event::Opened(battle_known_to(battle, Viewer::Spectator)));
        }
        true
    }

    fn open_battle(&self, state: &mut State, at: Point, meeting: Meeting, step: &mut Step<Event>) {
        let number = self.field_at(at).expect("all ground has a field");
        let field = &self.fields[usize::from(number)];
        let forces = self.draw_up(
            field,
            BySide::from_fn(|role| {
                let (side, armies) = &meeting[role];
                let armies = armies.iter().filter_map(|&it| state[*side].army(it));
                self.candidates(field, armies.flat_map(|army| &army.pieces))
            }),
        );

        // CA-18: a side that can field nobody does not attack, or gives way.
        if let Some(role) = Side::BOTH.into_iter().find(|&role| forces[role].is_empty()) {
            let (side, other) = (meeting[role].0, meeting[role.enemy()].0);
            let both = Seats::from(side.seat()).with(other.seat());
            step.tell(Audience::Only(both), Event::Unfit(side, at));
            self.note_refusal(state, side, other, at);
            if role == DEFENDER {
                self.give_ground(state, at, &meeting, DEFENDER, step);
            }
            return;
        }

        state.common.battlefields.push(at);
        state.battles.push(Battle {
            number: state.common.battlefields.len() as u16,
            at,
            field: number,
            parties: BySide::from_fn(|role| Party {
                side: meeting[role].0,
                armies: meeting[role].1.clone(),
                fielded: forces[role].clone(),
                wish: None,
                requests: 0,
            }),
            venue: None,
            claim: None,
        });
    }

    /// CA-18: the best pieces that can fight on a field. The wounded fight only if no other can.
    fn candidates<'p>(
        &self,
        field: &Battlefield,
        pieces: impl Iterator<Item = &'p Piece>,
    ) -> Vec<Fielded> {
        let able = pieces.filter(|piece| field.listings[usize::from(piece.troop)].is_some());
        let mut able: Vec<&Piece> = able.collect();
        if able.iter().any(|piece| piece.strength > 0) {
            able.retain(|piece| piece.strength > 0);
        }
        able.sort_by_key(|it| Reverse(u16::from(self.troop(it).cost) * u16::from(it.strength)));
        let fielded = |piece: &Piece| Fielded {
            piece: piece.clone(),
            full: 1,
            left: 1,
            has_traits: true,
        };
        able.into_iter().take(field.most).map(fielded).collect()
    }

    fn entrants(&self, field: &Battlefield, force: &[Fielded]) -> Vec<Entrant> {
        let entrant = |it: &Fielded| {
            let effects = self.traits_of(&it.piece).flat_map(|earned| &earned.effects);
            let effects =
                effects.filter(|effect| it.has_traits && effect.ruleset == field.system.about.id);
            Entrant {
                name: it.piece.name.clone(),
                troop: it.piece.troop,
                losses: it.full - it.left,
                effects: effects.map(|effect| effect.change.clone()).collect(),
            }
        };
        force.iter().map(entrant).collect()
    }

    /// As much of two forces as the field's rules take, each piece with its strength as they count it.
    fn draw_up(&self, field: &Battlefield, wished: BySide<Vec<Fielded>>) -> BySide<Vec<Fielded>> {
        let parade = |forces: &BySide<Vec<Fielded>>| {
            let [one, two] = Side::BOTH.map(|role| self.entrants(field, &forces[role]));
            (!one.is_empty() && !two.is_empty()).then(|| field.parade(BySide([&one, &two])).ok())?
        };
        let (mut forces, parade) = match parade(&wished) {
            Some(parade) => (wished, parade),
            None => {
                let granted = BySide::from_fn(|role| self.grant(field, role, &wished[role]));
                match parade(&granted) {
                    Some(parade) => (granted, parade),
                    None if granted.iter().any(Vec::is_empty) => return granted,
                    None => return BySide::default(),
                }
            }
        };
        for role in Side::BOTH {
            for it in &mut forces[role] {
                it.full = strength(&parade, role, &it.piece.name).unwrap_or(1).max(1);
                it.left = scaled(it.piece.strength, it.full, WHOLE).max(1);
            }
        }
        forces
    }

    /// The pieces of a force that the field's rules take, tried one at a time, with their traits if
    /// those are taken too. One that is refused alone is tried again beside the others.
    fn grant(&self, field: &Battlefield, role: Side, wished: &[Fielded]) -> Vec<Fielded> {
        let (mut granted, foe) = (Vec::<Fielded>::new(), [Entrant::trial(field.stand_in, 0)]);
        let tries = wished
            .iter()
            .chain(wished)
            .flat_map(|it| [(it, true), (it, false)]);
        for (wish, has_traits) in tries {
            if granted.iter().any(|it| it.piece.name == wish.piece.name) {
                continue;
            }
            granted.push(Fielded {
                has_traits,
                ..wish.clone()
            });
            let own = self.entrants(field, &granted);
            let forces = BySide::from_fn(|it| if it == role { &own[..] } else { &foe[..] });
            if field.parade(forces).is_err() {
                granted.pop();
            }
        }
        granted
    }

    /// "The Battle of Kelso", or "The Battle near Kelso".
    pub(crate) fn battle_name(&self, at: Point) -> String {
        let gap = |place: &&super::Place| self.theatre.grid().distance(place.at, at);
        let place = self
            .places
            .iter()
            .min_by_key(gap)
            .expect("there is a place");
        let word = if place.at == at { "of" } else { "near" };
        format!("The Battle {word} {}", place.name)
    }

    pub(crate) fn fixture(&self, battle: &Battle, venue: Venue) -> Fixture {
        let (field, title) = (self.field(battle), self.battle_name(battle.at));
        let sides = BySide::from_fn(|role| battle.parties[role].side);
        let names = BySide::from_fn(|role| self.name(sides[role]));
        let [one, two] = Side::BOTH.map(|role| self.entrants(field, &battle.parties[role].fielded));
        let briefing = format!(
            "Attacking: {}. Defending: {}.\n\n{}",
            names[ATTACKER], names[DEFENDER], field.briefing
        );
        let (scenario, casting) = field.cast(&title, &briefing, names, BySide([&one, &two]));
        Fixture {
            number: battle.number,
            title: prose::clip(&title, 80),
            sides,
            scenario,
            casting,
            venue,
        }
    }

    /// Has the computer fight every open battle.
    pub(super) fn fight_all(&self, state: &mut State, step: &mut Step<Event>) {
        for battle in state.battles.clone() {
            let fixture = self.fixture(&battle, Venue::Computer);
            let seed = step.secret(0).below(u32::MAX).into();
            let result =
                (self.field(&battle).system.fight)(&fixture.scenario, &fixture.options(), seed);
            let result = result.expect("its forces loaded when it opened");
            self.take_in(state, battle.number, &result, step);
        }
    }

    /// CA-20, CA-21: carries out a party's order about its battle.
    pub(super) fn arrange(
        &self,
        state: &mut State,
        side: Side,
        order: Order,
        step: &mut Step<Event>,
    ) {
        let mut battles = state.battles.iter_mut();
        let battle = battles.find(|it| Some(it.number) == order.battle());
        let battle = battle.expect("it was checked");
        let role = battle.role_of(side).expect("it was checked");
        let both: Seats = battle.parties.iter().map(|it| it.side.seat()).collect();
        let claim = battle.claim.take();
        match order {
            Order::Choose(number, wish) => {
                battle.parties[role].wish = Some(wish);
                battle.parties[role].requests += u8::from(wish == Wish::Table);
                step.announce(Event::Chose(side, number, wish));
            }
            Order::Claim(number, tally) => {
                battle.parties[role].requests += 1;
                battle.claim = Some((side, tally.clone()));
                step.tell(Audience::Only(both), Event::Claimed(side, number, tally));
                return;
            }
            Order::Agree(number) => {
                let (_, tally) = claim.expect("it was checked");
                return self.conclude(state, number, &tally, step);
            }
            _ => step.tell(Audience::Only(both), Event::Disputed(side, battle.number)),
        }

        let wishes = BySide::from_fn(|role| battle.parties[role].wish);
        battle.venue = match wishes.0 {
            [None, _] | [_, None] => None,
            [Some(Wish::Table), Some(Wish::Table)] => Some(Venue::Table),
            [Some(Wish::Computer), Some(Wish::Computer)] => Some(Venue::Computer),
            [Some(Wish::Play), _] | [_, Some(Wish::Play)] => {
                Some(Venue::Game(BySide::from_fn(|it| {
                    wishes[it] != Some(Wish::Computer)
                })))
            }
            _ => {
                // A real table needs both, so the other is asked again.
                battle.parties[role.enemy()].wish = None;
                if wishes[role] == Some(Wish::Computer) {
                    step.tell(Audience::Only(both), Event::Declined(side, battle.number));
                }
                None
            }
        };
    }
}

/// `amount` times `by` over `per`, to the nearest.
pub(super) fn scaled(amount: u8, by: u8, per: u8) -> u8 {
    let (product, per) = (u32::from(amount) * u32::from(by), u32::from(per));
    ((product + per / 2) / per) as u8
}
