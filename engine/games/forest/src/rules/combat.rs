//! Attacks by both sides, and what their wounds do.

use sandtable_core::{
    Audience, Card, Chance, Deck, PieceId, Seat,
    favour::{Favour, Owner, Want},
};

use crate::{
    Forest,
    rules::{
        duel::{Bout, Contest},
        event::{Blow, Event},
        figures::Group,
        play::{Play, Stream},
        state::{Band, Defence, Label, Layout, Mover, Shown, Standing},
        wood::Tile,
    },
};

const FOR_THE_FOE: Favour = Favour::For(Owner::Foe, Want::High);

impl Forest {
    /// FO-35: those whom a band may attack from where it stands, and whether it would shoot.
    pub(crate) fn prey_in_reach(&self, layout: &Layout, band: &Band) -> (Group, bool) {
        let foe = self.foe(band.label.kind);
        let close = layout.afoot(|spot| spot == band.at).among(foe.prey);
        let near = layout.afoot(|spot| spot.tile == band.at.tile);
        match close.is_empty() && foe.profile.shoot.is_some() {
            _ if band.quiet => (Group::default(), false),
            true => (near.among(foe.prey), true),
            false => (close, false),
        }
    }
}

impl Play<'_, '_> {
    /// FO-12: an empty fate deck takes back all but the cards that lie face up.
    fn draw_fate(&mut self, in_use: Option<Card>, favour: Favour, seen_by: Audience) -> Card {
        if self.state.fate.is_empty() {
            let shown = self.state.parties.iter().filter_map(|party| party.go.shown);
            self.state.fate =
                Deck::PLAIN.minus(shown.map(|shown| shown.card).chain(in_use).collect());
        }
        let chance = if self.rules.dark {
            Stream::Fate.of(self.step)
        } else {
            self.step.public()
        };
        let card = chance.favouring(favour).card(&mut self.state.fate);
        self.step.show_luck(seen_by);
        card
    }

    /// FO-31: shows a party the fate card that it must answer. Everyone knows that an empty hand
    /// leaves no choice, but any other shortcut would tell what the hand holds.
    pub fn challenge(&mut self, seat: Seat, contest: Contest) {
        let shown = Shown {
            contest,
            card: self.draw_fate(None, FOR_THE_FOE, Audience::only(seat)),
        };
        let party = &mut self.state[seat];
        party.go.shown = Some(shown);
        party.secrets.seen.insert(shown.card);
        if party.secrets.hand.is_empty() {
            self.answer(seat, None);
        } else {
            self.whisper(seat, Event::Shown(shown));
        }
    }

    /// Picks up a party's unanswered card, and gives it with the place of the band that drew it.
    pub fn take_shown(&mut self, seat: Seat) -> (Option<Shown>, Option<usize>) {
        let index = self.state.faced_by(seat);
        for band in &mut self.state.layout.bands {
            band.facing = band.facing.without(seat);
        }
        (self.state[seat].go.shown.take(), index)
    }

    fn face(&mut self, seat: Seat, index: usize, contest: Contest) {
        let band = &mut self.state.layout.bands[index];
        band.facing = band.facing.with(seat);
        self.challenge(seat, contest);
    }

    /// FO-34.
    pub fn attack(&mut self, seat: Seat, bout: Bout, label: Label) {
        let (state, tile) = (&*self.state, self.state[seat].at.tile);
        let is_target = |&index: &usize| {
            state.layout.bands[index].at.tile == tile && self.rules.label(state, index) == label
        };
        let index = (0..state.layout.bands.len()).find(is_target);
        self.face(
            seat,
            index.expect("the order was checked"),
            Contest::Attack(bout),
        );
    }

    pub fn answer(&mut self, seat: Seat, played: Option<Card>) {
        let (Some(Shown { contest, card }), band) = self.take_shown(seat) else {
            return;
        };
        let party = &mut self.state[seat];
        party.go.has_acted = true;
        party.secrets.hand = party.secrets.hand.minus(played.into_iter().collect());
        if let Contest::Attack(bout) = contest {
            party.go.attacked = party.go.attacked.with(bout.who);
        }
        match (contest, band) {
            (Contest::Convincing(ward), _) => self.plead(seat, ward, card, played),
            (Contest::Attack(bout) | Contest::Defence(bout), Some(band)) => {
                self.fight(contest, bout.who, band, card, played)
            }
            (_, None) => {}
        }
    }

    /// FO-32, FO-35: stage 6, from the band at `first` until it is over or a player is asked.
    pub fn assault(&mut self, first: usize) {
        let mut index = first;
        while index < self.state.layout.bands.len()
            && !self.state.is_over()
            && self.state.due().is_empty()
        {
            match self.next_victim(index) {
                Some(bout) => self.defend(index, bout),
                None => index += 1,
            }
        }
    }

    fn next_victim(&self, index: usize) -> Option<Bout> {
        let (layout, band) = (&self.state.layout, &self.state.layout.bands[index]);
        if band.struck.len() >= band.size.into() {
            return None;
        }
        let (kind, (prey, ranged)) = (band.label.kind, self.rules.prey_in_reach(layout, band));
        let attacks_on = |who: &PieceId| band.struck.iter().filter(|&struck| struck == who).count();
        prey.iter()
            .min_by_key(attacks_on)
            .map(|who| Bout { who, kind, ranged })
    }

    fn defend(&mut self, index: usize, bout: Bout) {
        let contest = Contest::Defence(bout);
        let seat = match self.state.layout[bout.who].standing {
            Standing::With(seat) => Some(seat),
            _ => None,
        };
        if let Some(seat) = seat.filter(|&seat| self.state[seat].secrets.defence == Defence::Ask) {
            return self.face(seat, index, contest);
        }

        let witnesses = self.witnesses(self.state.layout.bands[index].at.tile);
        let theirs = self.draw_fate(None, FOR_THE_FOE, witnesses);
        let played = seat.and_then(|seat| {
            let hand = &mut self.state[seat].secrets.hand;
            self.rules
                .duel(contest)
                .thrifty(theirs, *hand)
                .filter(|&card| hand.remove(card))
        });
        self.fight(contest, bout.who, index, theirs, played);
    }

    fn fight(
        &mut self,
        contest: Contest,
        who: PieceId,
        index: usize,
        theirs: Card,
        played: Option<Card>,
    ) {
        self.note_fight(who);
        let witnesses = self.witnesses(self.state.layout.bands[index].at.tile);
        let favour = match self.state.layout[who].standing {
            Standing::With(seat) => Favour::For(Owner::Seat(seat), Want::High),
            // A stray ward is in no party, so its bad luck counts as the enemy's good luck.
            _ => Favour::For(Owner::Foe, Want::Low),
        };
        let (ours, wounds) = self.rules.duel(contest).resolve(theirs, played, || {
            self.draw_fate(Some(theirs), favour, witnesses)
        });
        let ours = ours.expect("a fight always has two cards");
        let (band_at, friend_at) = (
            self.state.layout.bands[index].at,
            self.state.layout.spot(who),
        );
        self.witness_card(band_at.tile, theirs);
        if played.is_none() {
            self.witness_card(band_at.tile, ours);
        }

        let band = self.rules.label(self.state, index);
        let mut blow = Blow {
            contest,
            band,
            band_at,
            friend_at,
            theirs,
            ours,
            drawn: played.is_none(),
            wounds,
            killed: 0,
        };
        if let Contest::Attack(_) = contest {
            blow.killed = self.wound_band(index, wounds);
            self.show(band_at.tile, Event::Fought(blow));
            self.bury(index);
        } else {
            self.state.layout.bands[index].struck.push(who);
            self.show(band_at.tile, Event::Fought(blow));
            self.wound(who, wounds, Some(index));
        }
    }

    /// FO-50: in the dark, a party's odds count only the fate cards that it has seen.
    pub fn witness_card(&mut self, tile: Tile, card: Card) {
        for seat in self.state.parties_on(tile).iter() {
            self.state[seat].secrets.seen.insert(card);
        }
    }

    /// FO-36: wounds fall on one figure until it dies. Gives how many died.
    pub fn wound_band(&mut self, index: usize, wounds: u8) -> u8 {
        let band = &mut self.state.layout.bands[index];
        let (before, each) = (band.size, self.rules.foe(band.label.kind).profile.wounds);
        let left = ((band.size - 1) * each + band.life).saturating_sub(wounds);
        band.size = left.div_ceil(each);
        band.life = left - band.size.saturating_sub(1) * each;
        before - band.size
    }

    /// FO-36: takes a band off if its last figure is dead, and frees its captives.
    pub fn bury(&mut self, index: usize) {
        if self.state.layout.bands[index].size > 0 {
            return;
        }
        let label = self.rules.label(self.state, index);
        let band = self.state.layout.bands.remove(index);
        self.show(
            band.at.tile,
            Event::Destroyed {
                band: label,
                at: band.at,
            },
        );
        for ward in band.captives.iter() {
            let figure = &mut self.state.layout[ward];
            (figure.standing, figure.life) = (Standing::Stray, 1);
        }
        if !band.captives.is_empty() {
            self.show(
                band.at.tile,
                Event::Freed {
                    wards: band.captives,
                    at: band.at,
                },
            );
        }
        self.step.surprise();
    }

    /// Wounds a standing hero or free ward. `by` is the place of the band that did it.
    pub fn wound(&mut self, who: PieceId, wounds: u8, by: Option<usize>) {
        if wounds == 0 {
            return;
        }
        let life = &mut self.state.layout[who].life;
        *life = life.saturating_sub(wounds);
        match (*life, self.rules.party_of(who)) {
            (0, Some(seat)) => self.fall(who, seat),
            (0, None) => self.capture(who, by),
            (_, None) if by.is_some() => self.vanish(who),
            _ => {}
        }
    }

    /// FO-37.
    fn capture(&mut self, ward: PieceId, by: Option<usize>) {
        let kind = by.map(|index| self.state.layout.bands[index].label.kind);
        let Some(index) =
            by.filter(|_| kind.is_some_and(|kind| self.rules.foe(kind).exit.is_some()))
        else {
            return self.lose(Group::default().with(ward), kind);
        };
        let band = &mut self.state.layout.bands[index];
        band.captives = band.captives.with(ward);
        let (label, at) = (band.label, band.at);
        self.state.layout[ward].standing = Standing::Captive;
        self.place_ward(ward, at);
        for mover in [Mover::Ward(ward), Mover::Band(label)] {
            self.state.trail(mover).mark = None;
        }
        self.show(
            at.tile,
            Event::Captured {
                ward,
                band: self.rules.label(self.state, index),
                at,
            },
        );
    }

    /// FO-38.
    fn fall(&mut self, hero: PieceId, seat: Seat) {
        let until = self.state.turn + 2;
        self.state.layout[hero].standing = Standing::Fallen(until);
        self.step.announce(Event::Fell { hero, until });

        let left = self.state.layout.members(seat);
        if left.meets(self.rules.heroes) {
            return;
        }
        self.state[seat].done = true;
        for ward in left.iter() {
            self.state.layout[ward].standing = Standing::Stray;
        }
        if !left.is_empty() {
            self.show(self.state[seat].at.tile, Event::Scattered(left));
        }
    }

    pub fn stand(&mut self, hero: PieceId, life: u8) {
        let seat = self.rules.party_of(hero).expect("a hero has a party");
        let figure = &mut self.state.layout[hero];
        (figure.standing, figure.life) = (Standing::With(seat), life);
        self.step.announce(Event::Rose(hero));
        self.look_around(seat);
    }
}
