//! Carries out a flier's flight, its attacks and its rescues.

use sandtable_core::{PieceId, Side, favour::Want};

use crate::rules::{
    board::Spot,
    dice::Modifier,
    event::{Event, Fate, Feat, Fight, Harm, Missile},
    flight::{Flight, Height, Manoeuvre},
    hits::Blow,
    order::Action,
    play::Play,
    state::{Done, Flag, Place},
    troops::Kind,
};

/// HA-96.
pub const EVADES_ON: u8 = 4;

impl Play<'_, '_> {
    /// Makes an activated flier's manoeuvres. Says whether it made them all.
    pub fn fly(&mut self, id: PieceId, manoeuvres: &[Manoeuvre]) -> bool {
        let Some(mut flight) = self
            .activation()
            .and_then(|open| open.flight)
            .filter(|_| !manoeuvres.is_empty())
        else {
            return true;
        };
        let entered = flight.height == Height::Reserve;
        let mut path: Vec<_> = self.unit(id).at().into_iter().collect();
        let mut made = 0;
        while let Some(next) = manoeuvres
            .get(made)
            .and_then(|&next| self.board().manoeuvre(id, flight, next))
        {
            (flight, made) = (next, made + 1);
            if path.last() != Some(&flight.at) {
                path.push(flight.at);
            }
            // Those who watch it land know where it came down.
            if made == manoeuvres.len() - 1 && manoeuvres[made] == Manoeuvre::Land {
                self.follow(id, flight, false);
            }
        }

        if entered {
            self.state.field[id].entered = self.state.field.turn;
        }
        let has_left_ground = manoeuvres[..made].contains(&Manoeuvre::TakeOff);
        if let Some(open) = self.activation() {
            open.path.extend(&path);
        }
        if let Some(&last) = manoeuvres[..made].last() {
            let event = Event::Flew {
                unit: id,
                path,
                entered,
                last,
            };
            match flight.height == Height::Ground && last != Manoeuvre::Land {
                true => self.tell(id, event),
                false => self.step.announce(event),
            }
            self.follow(id, flight, has_left_ground);
        }

        match manoeuvres.get(made) {
            // HA-118: only an unseen enemy on its landing place can have stopped it.
            Some(_) => {
                self.state.sequence.activation = None;
                if let Some(by) = self.board().occupant(flight.at) {
                    self.run_into(id, by, flight.at);
                }
            }
            None => self.arrive(id, flight, manoeuvres[made - 1]),
        }
        made == manoeuvres.len()
    }

    /// Puts a flier where its flight now is.
    fn follow(&mut self, id: PieceId, flight: Flight, has_left_ground: bool) {
        if has_left_ground {
            self.shed_mist(id);
            self.state.field[id].grappled = None;
        }
        let unit = &mut self.state.field[id];
        (unit.place, unit.facing) = (Place::At(flight.at), flight.facing);
        unit.flags
            .put(Flag::Airborne, flight.height != Height::Ground);
        // HA-92: it is hovering if that was the last thing that it paid for.
        unit.flags
            .put(Flag::Hovering, flight.held && self.rules[id].kind.hovers());
        if let Some(open) = self.activation() {
            open.flight = Some(flight);
        }
        self.look();
    }

    /// What follows from the last manoeuvre of a flight.
    fn arrive(&mut self, id: PieceId, flight: Flight, last: Manoeuvre) {
        if flight.height == Height::Away {
            return self.remove(id, Fate::Withdrew);
        }
        if matches!(last, Manoeuvre::Hold | Manoeuvre::Land) && self.board().delivers(id, &flight) {
            self.deliver(id);
        }
        // HA-115: he is set down, and acts from the next turn.
        if let Some(character) = self
            .board()
            .passenger(id)
            .filter(|_| last == Manoeuvre::Land && self.board().is_laden(id))
        {
            self.state.field[character].place = Place::At(flight.at);
            self.flag(character, Flag::Activated, true);
            self.flag(character, Flag::Drained, true);
            self.look();
            self.tell(
                character,
                Event::SetDown {
                    character,
                    at: flight.at,
                },
            );
        }
    }

    /// HA-130: spare activations keep airborne fliers in place. HA-93: the rest flee.
    pub fn settle_fliers(&mut self, side: Side) {
        for id in self.board().army(side).iter() {
            if !self.unit(id).is(Flag::Airborne) || self.unit(id).is(Flag::Activated) {
                continue;
            }
            match self.board().activation(&self.state.sequence, id) {
                Ok(activation) => {
                    self.act(Action::of(activation));
                    self.close_activation();
                }
                Err(_) => self.remove(id, Fate::Neglected),
            }
        }
    }

    /// HA-96, and HA-115 for laden Eagles.
    pub fn hit_flier(&mut self, id: PieceId, blow: Blow) {
        if self.rules[id].kind == Kind::Spies {
            let die = self.die(id, Some(Want::High), &[EVADES_ON as i8]);
            self.tell(
                id,
                Fight::Evasion {
                    unit: id,
                    die,
                    evaded: die >= EVADES_ON,
                },
            );
            if die >= EVADES_ON {
                return;
            }
        }
        match self
            .board()
            .passenger(id)
            .filter(|_| blow.is_shot && self.board().is_laden(id))
        {
            Some(character) => self.tested_loss(id, [character].into_iter().collect(), blow),
            None => self.wound(id, 1, Harm::Hit, false),
        }
    }

    /// HA-103 and HA-104: a ground unit shoots first at a flier that comes from this place.
    fn react(&mut self, id: PieceId, flier: PieceId, from: Spot) {
        let (unit, profile, board) = (self.unit(id), &self.rules[id], self.board());
        let (Some(at), Some(spot)) = (unit.ground(), board.spot(flier)) else {
            return;
        };
        let can_shoot = profile.shoots_upwards() && !unit.is(Flag::Shot) && !unit.is_bolting();
        if can_shoot
            && self.orders(id).react
            && self.rules.in_arc(id, at, unit.facing, from)
            && board
                .has_shot(Spot::ground(at), from, profile.range)
                .is_ok()
        {
            let modifiers = board.shot_modifiers(id, at, flier, spot, self.orders(id).steady);
            self.spend_shot(id, modifiers.has(Modifier::Still));
            self.shoot(id, flier, Missile::Reaction, modifiers);
        }
    }

    /// HA-99 and HA-100. HA-98: it ends the activation.
    pub fn swoop(&mut self, id: PieceId, target: PieceId) {
        if let Some(flight) = self
            .state
            .sequence
            .activation
            .take()
            .and_then(|open| open.flight)
        {
            let is_overhead = self.unit(target).at() == Some(flight.at);
            self.react(
                target,
                id,
                Spot::air(flight.wake[0].filter(|_| is_overhead).unwrap_or(flight.at)),
            );
            self.melee(id, target, true);
        }
    }

    /// HA-101 and HA-102.
    pub fn breathe(&mut self, id: PieceId, target: PieceId) {
        self.note(Done::Breathed);
        if let (Some(from), Some(to)) = (self.board().spot(id), self.board().spot(target)) {
            self.react(target, id, from);
            self.shoot(
                id,
                target,
                Missile::Breath,
                self.board().air_shot_modifiers(to),
            );
        }
    }

    /// HA-107 and HA-108.
    pub fn terrify(&mut self, id: PieceId, target: PieceId) {
        self.note(Done::Terrified);
        if let Some(at) = self.unit(target).at() {
            self.announce(Fight::Terror {
                unit: id,
                target,
                at,
            });
            let cowed = self.cow(target);
            self.scored.put(id, cowed);
        }
    }

    /// HA-114.
    pub fn rescue(&mut self, id: PieceId, character: PieceId) {
        self.note(Done::Snatched);
        if self.effort(id, Feat::Snatch, 0) && self.effort(character, Feat::Cling, 0) {
            self.state.field[character].place = Place::Aboard(id);
            self.shed_mist(character);
            self.scored.add(id);
            self.look();
        }
    }
}
