//! Finding wards, convincing them and bringing them to the haven (FO-39).

use sandtable_core::{Card, PieceId, Seat};

use crate::{
    Forest,
    rules::{
        duel::Contest,
        event::Event,
        figures::{Group, Kind},
        notes::Subject,
        play::Play,
        state::{Layout, Mover, Standing},
    },
};

/// FO-42, FO-45: how far a voice carries.
pub const EARSHOT: i16 = 2;
/// FO-43.
const HORN_RANGE: i16 = 3;

impl Forest {
    /// FO-43: a ward in the party whose word this stray takes.
    pub(crate) fn friend_of(&self, layout: &Layout, seat: Seat, ward: PieceId) -> Option<PieceId> {
        layout
            .members(seat)
            .iter()
            .find(|&who| self.abilities(who).friends.contains(ward))
    }
}

impl Play<'_, '_> {
    /// FO-40.
    pub fn convince(&mut self, seat: Seat, ward: PieceId) {
        let Some(friend) = self.rules.friend_of(&self.state.layout, seat, ward) else {
            return self.challenge(seat, Contest::Convincing(ward));
        };
        self.state[seat].go.has_acted = true;
        self.show(self.state[seat].at.tile, Event::Befriended { ward, friend });
        self.join(seat, ward);
    }

    pub fn plead(&mut self, seat: Seat, ward: PieceId, theirs: Card, ours: Option<Card>) {
        let party = &mut self.state[seat];
        party.go.tried = party.go.tried.with(ward);
        let tile = party.at.tile;
        self.witness_card(tile, theirs);
        self.show(
            tile,
            Event::Pleaded {
                seat,
                ward,
                theirs,
                ours,
            },
        );

        let duel = self.rules.duel(Contest::Convincing(ward));
        if ours.is_some_and(|ours| duel.succeeds(theirs, ours)) {
            self.join(seat, ward);
        }
    }

    fn join(&mut self, seat: Seat, ward: PieceId) {
        self.state.layout[ward].standing = Standing::With(seat);
        self.state.trail(Mover::Ward(ward)).mark = None;
    }

    /// Notes each standing party that leads a ward, or has a stray on its tile.
    pub fn note_finds(&mut self) {
        for seat in self.rules.seats() {
            let (layout, tile) = (&self.state.layout, self.state[seat].at.tile);
            let (members, near) = (layout.members(seat), layout.afoot(|spot| spot.tile == tile));
            let has_found = !members.is_empty() && near.meets(layout.all(Standing::Stray));
            self.state[seat].has_had_a_part |= has_found || members.meets(self.rules.wards);
        }
    }

    /// Notes the party of one who fights, if there is a ward on the tile.
    pub fn note_fight(&mut self, who: PieceId) {
        let layout = &self.state.layout;
        let tile = layout.spot(who).tile;
        let near = layout.those(|figure| figure.at.is_some_and(|at| at.tile == tile));
        if let Standing::With(seat) = layout[who].standing {
            self.state[seat].has_had_a_part |= near.meets(self.rules.wards);
        }
    }

    /// FO-41.
    pub fn board(&mut self) {
        let (layout, haven) = (
            &self.state.layout,
            self.state.landmarks[self.rules.haven].centre(),
        );
        let there = layout.those(|figure| {
            matches!(figure.standing, Standing::With(_)) && figure.at == Some(haven)
        });
        let wards = there.among(self.rules.wards);
        if !wards.is_empty() && layout.enemies_at(haven) == 0 && !self.state.is_over() {
            self.step.announce(Event::Aboard(wards));
            self.retire(wards, Standing::Aboard);
        }
    }

    pub fn lose(&mut self, wards: Group, to: Option<Kind>) {
        // FO-50: in the dark, nobody learns who did it.
        self.step.announce(Event::Lost {
            wards,
            to: to.filter(|_| !self.rules.dark),
        });
        self.retire(wards, Standing::Lost);
    }

    fn retire(&mut self, wards: Group, standing: Standing) {
        for ward in wards.iter() {
            let figure = &mut self.state.layout[ward];
            (figure.standing, figure.at, figure.life) = (standing, None, 0);
            self.state.trail(Mover::Ward(ward)).mark = None;
        }
        self.judge();
    }

    fn strays_within(&self, seat: Seat, range: i16) -> Group {
        let (state, tile) = (&*self.state, self.state[seat].at.tile);
        let is_near =
            |&ward: &PieceId| state.wood.range(tile, state.layout.spot(ward).tile) <= range;
        state
            .layout
            .all(Standing::Stray)
            .iter()
            .filter(is_near)
            .collect()
    }

    /// FO-42.
    pub fn call(&mut self, seat: Seat) {
        let party = &mut self.state[seat];
        (party.go.called, party.go.has_acted) = (true, true);
        let tile = party.at.tile;
        self.show(tile, Event::Called(seat));

        let heard = self.strays_within(seat, EARSHOT);
        heard
            .iter()
            .for_each(|ward| self.give_bearing(seat, Subject::Ward(ward)));
        if heard.is_empty() {
            self.whisper(seat, Event::Unanswered(seat));
        }
        self.rouse_bands(tile, EARSHOT);
    }

    /// FO-43: the horn.
    pub fn blow(&mut self, seat: Seat, hero: PieceId) {
        let party = &mut self.state[seat];
        (party.go.blown, party.go.has_acted) = (true, true);
        let tile = party.at.tile;
        self.state.layout[hero].blasts += 1;
        self.step.announce(Event::Horn {
            hero,
            tile: (!self.rules.dark).then_some(tile),
        });
        for other in self.rules.seats().filter(|&other| other != seat) {
            self.give_bearing(other, Subject::Horn(hero));
        }

        for ward in self.strays_within(seat, HORN_RANGE).iter() {
            if !self.rules.abilities(ward).shuns.contains(hero) {
                self.set_mark(Mover::Ward(ward), self.state.layout.spot(ward).tile, tile);
            }
        }
        self.rouse_bands(tile, HORN_RANGE);
        for band in &mut self.state.layout.bands {
            band.quiet |= band.at.tile == tile;
        }
    }
}
