//! The set-up and the sequence of play (FO-14).

use sandtable_core::{Audience, Chance, Deck, Point, Seat, Step, favour::Owner};

use crate::{
    Forest,
    rules::{
        check::{Deed, Plan},
        duel::Contest,
        event::Event,
        notes::Subject,
        state::{Ending, Figure, Go, Layout, Mover, Party, Secrets, Stage, Standing, State, Trail},
        wood::{Spot, Tile, Wood},
    },
};

/// FO-10.
pub const HAND: usize = 6;
/// FO-17: the steps of a party alone, and of one that leads wards.
pub fn steps_of(leads_wards: bool) -> u8 {
    if leads_wards { 2 } else { 3 }
}

/// The secret streams of luck.
#[derive(Clone, Copy)]
pub enum Stream {
    Setup,
    Wandering,
    Omens,
    Fate,
    Deck(Seat),
}

/// A game while one step of it is carried out.
pub struct Play<'a, 's> {
    pub rules: &'a Forest,
    pub state: &'a mut State,
    pub step: &'a mut Step<'s, Event>,
}

impl Stream {
    fn number(self) -> u8 {
        match self {
            Stream::Setup => 0,
            Stream::Wandering => 1,
            Stream::Omens => 2,
            Stream::Fate => 3,
            Stream::Deck(seat) => 4 + seat.0,
        }
    }

    pub fn of<'c>(self, step: &'c mut Step<Event>) -> &'c mut dyn Chance {
        step.secret(self.number())
    }
}

impl Forest {
    /// FO-6: shuffles the wood, places everything and begins the first turn.
    pub(crate) fn set_up(&self, step: &mut Step<Event>) -> State {
        let chance = Stream::Setup.of(step);
        let mut tiles: Vec<Tile> = self.tiles().collect();
        chance.shuffle(&mut tiles);
        let mut wood = Wood::new(tiles);
        wood.overgrow(self.thickets, |_, _| true, chance);

        let mut taken: Vec<Point> = Vec::new();
        let mut place = |zone: &[Point]| {
            let empty: Vec<Point> = zone
                .iter()
                .copied()
                .filter(|cell| !taken.contains(cell))
                .collect();
            let cell = *chance
                .pick(if empty.is_empty() { zone } else { &empty })
                .expect("a zone has a cell");
            taken.push(cell);
            wood.tile(cell)
        };
        let landmarks = self
            .landmarks
            .iter()
            .map(|landmark| place(&landmark.zone))
            .collect();
        let party = |_| Party {
            at: place(&self.party_zone).centre(),
            done: false,
            go: Go::default(),
            secrets: Secrets::new(self.grid.area()),
            has_had_a_part: false,
        };
        let parties: Vec<Party> = self.seats().map(party).collect();
        let figure = |who| {
            let (standing, at) = match self.party_of(who) {
                Some(seat) => (Standing::With(seat), parties[seat.index()].at),
                None => (
                    Standing::Stray,
                    place(&self.roster[who.index()].zone).centre(),
                ),
            };
            Figure {
                standing,
                at: Some(at),
                life: self.profile(who).wounds,
                blasts: 0,
            }
        };
        let layout = Layout {
            figures: self.everyone().map(figure).collect(),
            bands: Vec::new(),
        };
        let bands: Vec<_> = self
            .first_bands
            .iter()
            .map(|(kind, zone)| (*kind, place(zone)))
            .collect();

        let trails = self.fresh_trails(&parties, &layout);
        let mut state = State {
            wood,
            turn: 1,
            stage: Stage::Window,
            fate: Deck::PLAIN,
            landmarks,
            layout,
            parties,
            trails,
        };
        for (kind, tile) in bands {
            self.raise(&mut state, kind, tile.centre());
        }
        let mut play = Play {
            rules: self,
            state: &mut state,
            step,
        };
        for seat in self.seats() {
            play.give_bearing(seat, Subject::Haven);
            play.look_around(seat);
        }
        play.begin_turn();
        // FO-47: the table was not shown before the first moves, so nobody saw where a ward began.
        let bearings =
            (state.parties.iter_mut()).flat_map(|party| &mut party.secrets.notes.bearings);
        for bearing in bearings.filter(|bearing| bearing.of != Subject::Haven) {
            bearing.seen_on = None;
        }
        state
    }

    /// A trail for each mover, starting where it stands.
    pub(crate) fn fresh_trails(&self, parties: &[Party], layout: &Layout) -> Vec<Trail> {
        let parties =
            (self.seats().zip(parties)).map(|(seat, party)| (Mover::Party(seat), Some(party.at)));
        let wards = self
            .wards
            .iter()
            .map(|ward| (Mover::Ward(ward), layout[ward].at));
        let bands = layout
            .bands
            .iter()
            .map(|band| (Mover::Band(band.label), Some(band.at)));
        let trail = |(mover, at): (_, Option<Spot>)| Trail {
            mover,
            mark: None,
            tiles: at.iter().map(|spot| spot.tile).collect(),
        };
        parties.chain(wards).chain(bands).map(trail).collect()
    }
}

impl Play<'_, '_> {
    /// Who sees what happens on a tile: everyone (FO-48), or in the dark those on it (FO-50).
    pub fn witnesses(&self, tile: Tile) -> Audience {
        if self.rules.dark {
            Audience::Only(self.state.parties_on(tile))
        } else {
            Audience::Everyone
        }
    }

    pub fn show(&mut self, tile: Tile, event: Event) {
        self.step.tell(self.witnesses(tile), event);
    }

    pub fn whisper(&mut self, seat: Seat, event: Event) {
        self.step.tell(Audience::only(seat), event);
    }

    /// FO-15: actions are resolved singly, as they arrive.
    pub fn carry_out(&mut self, Plan { seat, deed }: Plan) {
        let mut next_band = 0;
        match deed {
            Deed::Walk(walk) => self.walk(seat, &walk),
            Deed::Attack(bout, label) => self.attack(seat, bout, label),
            Deed::Convince(ward) => self.convince(seat, ward),
            Deed::Answer(card) => {
                if self.state.stage == Stage::Assault {
                    next_band = self.state.faced_by(seat).unwrap_or_default();
                }
                self.answer(seat, card);
            }
            Deed::Call => self.call(seat),
            Deed::Horn(hero) => self.blow(seat, hero),
            Deed::Track(subject) => {
                self.state[seat].secrets.tracked = true;
                self.give_bearing(seat, subject);
            }
            Deed::Share(sharers) => return self.share(seat, sharers),
            Deed::Done => self.state[seat].done = true,
            Deed::Instruct(defence) => {
                self.state[seat].secrets.defence = defence;
                return self.whisper(seat, Event::Instructed { seat, defence });
            }
        }
        self.run_on(next_band);
    }

    /// Plays until someone must decide. The enemy's attacks go on from the band at `next_band`.
    pub fn run_on(&mut self, mut next_band: usize) {
        loop {
            self.note_finds();
            self.board();
            self.withdraw_stale_cards();
            if self.state.is_over() || !self.state.due().is_empty() {
                return;
            }
            self.state.stage = Stage::Assault;
            self.assault(std::mem::take(&mut next_band));
            if self.state.is_over() || !self.state.due().is_empty() {
                return;
            }

            if self.state.turn == self.rules.turns {
                self.state.stage = Stage::Over(Ending::OutOfTime);
            } else {
                self.state.turn += 1;
                self.begin_turn();
            }
        }
    }

    /// Stages 1 to 3, and the opening of the window.
    fn begin_turn(&mut self) {
        let (rules, turn) = (self.rules, self.state.turn);
        self.state.stage = Stage::Window;
        self.state.fate = Deck::PLAIN;
        for party in &mut self.state.parties {
            party.secrets.seen = Deck::EMPTY;
            party.secrets.tracked = false;
            // FO-61: in the dark, others may have come within earshot.
            party.secrets.notes.is_shared &= !rules.dark;
        }
        for band in &mut self.state.layout.bands {
            band.struck.clear();
        }
        for hero in self.state.layout.all(Standing::Fallen(turn)).iter() {
            self.stand(hero, rules.profile(hero).wounds.div_ceil(2));
        }

        // Before the first window, nobody has seen the table.
        let before = (turn > 1 && self.step.is_heard()).then(|| self.state.layout.clone());
        for seat in rules.seats() {
            if !self.state.layout.members(seat).is_empty() {
                self.deal(seat);
            }
        }
        self.roam(before.as_ref());
        if self.state.is_over() {
            return;
        }

        self.state
            .layout
            .bands
            .iter_mut()
            .for_each(|band| band.quiet = false);
        for seat in rules.seats() {
            let members = self.state.layout.members(seat);
            // FO-19: the limit is fixed now, whoever joins or leaves later.
            let steps = steps_of(members.meets(rules.wards));
            self.state[seat].go = Go {
                steps,
                ..Go::default()
            };
            self.state[seat].done = members.is_empty();
        }
        self.note_finds();
        self.step.announce(Event::Turn(turn));
    }

    /// FO-10, FO-12, FO-13.
    fn deal(&mut self, seat: Seat) {
        let kept = self.state[seat].secrets.hand;
        while self.state[seat].secrets.hand.len() < HAND {
            let Secrets { hand, deck, .. } = &mut self.state[seat].secrets;
            if deck.is_empty() {
                *deck = Deck::WITH_JOKERS.minus(*hand);
            }
            let chance = Stream::Deck(seat).of(self.step);
            let card = chance.high_for(Owner::Seat(seat)).card(deck);
            self.step.show_luck(Audience::only(seat));
            if card.is_joker() {
                self.omen(seat);
            } else {
                hand.insert(card);
            }
        }

        let cards = self.state[seat].secrets.hand.minus(kept);
        if !cards.is_empty() {
            self.whisper(seat, Event::Dealt { seat, cards });
        }
    }

    /// FO-16: a deed whose target has gone counts as never begun.
    fn withdraw_stale_cards(&mut self) {
        for seat in self.rules.seats() {
            let (party, layout) = (&self.state[seat], &self.state.layout);
            let Some(shown) = party.go.shown else {
                continue;
            };
            let (members, band) = (layout.members(seat), self.state.faced_by(seat));
            let stands = match shown.contest {
                Contest::Convincing(ward) => {
                    !members.is_empty() && layout.strays_at(party.at).contains(ward)
                }
                Contest::Attack(bout) | Contest::Defence(bout) => {
                    let in_reach =
                        |at: Spot| at.tile == party.at.tile && (at != party.at) == bout.ranged;
                    members.contains(bout.who)
                        && band.is_some_and(|band| in_reach(layout.bands[band].at))
                }
            };
            if !stands || self.state.is_over() {
                self.take_shown(seat);
                self.whisper(seat, Event::Withdrawn(seat));
            }
        }
    }

    /// FO-46.
    pub fn judge(&mut self) {
        let (rules, layout) = (self.rules, &self.state.layout);
        let (aboard, lost) = (layout.all(Standing::Aboard), layout.all(Standing::Lost));
        let goal = rules.goal;
        if aboard.len() >= goal.count && aboard.among(goal.named) == goal.named {
            self.state.stage = Stage::Over(Ending::Saved);
        } else if lost.meets(goal.named) || rules.wards.len() - lost.len() < goal.count {
            self.state.stage = Stage::Over(Ending::TooManyLost);
        }
    }
}
