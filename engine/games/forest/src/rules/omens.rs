//! What jokers and vanishing wards bring (FO-45).

use sandtable_core::{Audience, Chance, PieceId, Seat, Seats};

use crate::{
    Forest,
    rules::{
        event::Event,
        figures::{Effect, Group, Kind},
        notes::Subject,
        play::{Play, Stream},
        state::{Band, Label, Mover, Stage, Standing, State, Trail},
        wards::EARSHOT,
        wood::{Spot, Tile},
    },
};

/// The most bands that the wood holds at once.
pub const MAX_BANDS: usize = 24;

impl Forest {
    /// Puts a fresh band on a spot, and gives its label.
    pub(crate) fn raise(&self, state: &mut State, kind: Kind, at: Spot) -> Label {
        let foe = self.foe(kind);
        let is_taken = |label: Label| {
            state
                .trails
                .iter()
                .any(|trail| trail.mover == Mover::Band(label))
        };
        let is_in_use = |label: Label| state.layout.bands.iter().any(|band| band.label == label);
        let numbers = if foe.unique { 0..=0 } else { 1..=u8::MAX };
        let labels = numbers.map(|number| Label { kind, number });
        let label = (labels.clone().find(|&label| !is_taken(label)))
            .or_else(|| labels.clone().find(|&label| !is_in_use(label)))
            .expect("a band is raised only when there is room for it");

        state.layout.bands.push(Band {
            label,
            at,
            size: foe.count,
            life: foe.profile.wounds,
            captives: Group::default(),
            // FO-35: a band that arrives during stage 6 does not attack in it.
            quiet: state.stage == Stage::Assault,
            struck: Vec::new(),
            facing: Seats::NONE,
        });
        state.trails.push(Trail::new(Mover::Band(label), at.tile));
        label
    }

    /// The band of a unique type that is already in the wood.
    pub(crate) fn incumbent<'s>(&self, state: &'s State, kind: Kind) -> Option<&'s Band> {
        (state.layout.bands.iter()).find(|band| band.label.kind == kind && self.foe(kind).unique)
    }
}

impl Play<'_, '_> {
    /// FO-13: a party has been dealt a joker.
    pub fn omen(&mut self, seat: Seat) {
        let die = Stream::Omens.of(self.step).for_nobody().d6();
        self.step.show_luck(self.omen_audience(seat));
        self.tell_of_omen(seat, Event::Omen { seat, die });
        let (_, effect) = self.rules.omens[usize::from(die) - 1];
        self.befall(effect, self.state[seat].at.tile, Some(seat));
    }

    /// FO-50: in the dark, an event is told only to its own party.
    fn omen_audience(&self, seat: Seat) -> Audience {
        if self.rules.dark {
            Audience::only(seat)
        } else {
            Audience::Everyone
        }
    }

    fn tell_of_omen(&mut self, seat: Seat, event: Event) {
        self.step.tell(self.omen_audience(seat), event);
    }

    fn befall(&mut self, effect: Effect, tile: Tile, party: Option<Seat>) {
        match (effect, party) {
            (Effect::Arrive(kind), _) => self.arrive(kind, tile),
            (Effect::Cry, _) => self.cry(tile),
            (Effect::Heal, Some(seat)) => {
                let is_hurt =
                    |&who: &PieceId| self.state.layout[who].life < self.rules.profile(who).wounds;
                let hurt: Group = self
                    .state
                    .layout
                    .members(seat)
                    .iter()
                    .filter(is_hurt)
                    .collect();
                hurt.iter().for_each(|who| self.state.layout[who].life += 1);
                if !hurt.is_empty() {
                    self.tell_of_omen(seat, Event::Healed(hurt));
                }
            }
            (Effect::View, Some(seat)) => {
                self.survey(seat);
                self.give_bearing(seat, Subject::Haven);
                for ward in self.state.layout.all(Standing::Stray).iter() {
                    self.give_bearing(seat, Subject::Ward(ward));
                }
            }
            (Effect::Heal | Effect::View, None) => {}
        }
    }

    fn any_neighbour(&mut self, tile: Tile) -> Spot {
        let neighbours = self.state.wood.neighbours(tile);
        Stream::Omens
            .of(self.step)
            .pick(&neighbours)
            .expect("no tile is cut off")
            .centre()
    }

    fn arrive(&mut self, kind: Kind, tile: Tile) {
        if let Some(band) = self.rules.incumbent(self.state, kind) {
            return self.set_mark(Mover::Band(band.label), band.at.tile, tile);
        }
        if self.state.layout.bands.len() >= MAX_BANDS {
            return;
        }
        let at = self.any_neighbour(tile);
        let label = self.rules.raise(self.state, kind, at);
        self.set_mark(Mover::Band(label), at.tile, tile);

        // FO-48: the table is shown after stage 6, but not after the deal.
        if self.state.stage == Stage::Assault {
            self.show(at.tile, Event::Arrived { kind, at: Some(at) });
        } else if !self.rules.dark {
            self.step.announce(Event::Arrived { kind, at: None });
        }
    }

    fn cry(&mut self, tile: Tile) {
        let state = &*self.state;
        let strays = (state.layout.all(Standing::Stray).iter())
            .map(|ward| (ward, state.layout.spot(ward).tile));
        if let Some((ward, there)) = strays.min_by_key(|&(_, there)| state.wood.range(tile, there))
        {
            self.rules
                .seats()
                .for_each(|seat| self.give_bearing(seat, Subject::Ward(ward)));
            self.rouse_bands(there, EARSHOT);
        }
    }

    /// FO-43: a wounded ward that can vanish does so.
    pub fn vanish(&mut self, ward: PieceId) {
        let Some((_, effect)) = self.rules.abilities(ward).vanish else {
            return;
        };
        let tile = self.state.layout.spot(ward).tile;
        let party = self
            .rules
            .seats()
            .find(|&seat| self.state.layout.members(seat).contains(ward));
        let to = self.any_neighbour(tile);
        self.state.layout[ward].standing = Standing::Stray;
        self.state.trail(Mover::Ward(ward)).mark = None;
        self.place_ward(ward, to);

        self.show(
            tile,
            Event::Vanished {
                ward,
                to: (!self.rules.dark).then_some(to),
            },
        );
        if self.rules.dark {
            self.show(to.tile, Event::Stirred(vec![(Mover::Ward(ward), to)]));
        }
        if let Some(effect) = effect {
            self.befall(effect, tile, party);
        }
    }
}
