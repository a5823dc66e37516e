//! A whole game that could lie behind a view.

use sandtable_core::{Card, Chance, Deck, PieceId, Rng, Seat, cards::Suit};

use crate::{
    Forest,
    computer::constraints::Constraints,
    rules::{
        duel::{Bout, Contest},
        notes::{Notes, Subject},
        omens::MAX_BANDS,
        play::HAND,
        state::{Go, Party, Secrets, Shown, Stage, Standing, State},
        view::View,
        wood::{Tile, Wood},
    },
};

/// Places what is out of sight.
struct Darkness<'a> {
    wood: &'a Wood,
    tiles: Vec<Tile>,
}

impl Darkness<'_> {
    /// A tile out of sight, and one that passes the test if any does.
    fn pick(&self, rng: &mut Rng, fits: impl Fn(Tile) -> bool) -> Tile {
        let likely: Vec<Tile> = self
            .tiles
            .iter()
            .copied()
            .filter(|&tile| fits(tile))
            .collect();
        *rng.pick(if likely.is_empty() {
            &self.tiles
        } else {
            &likely
        })
        .expect("what is unseen is on a tile out of sight")
    }

    /// Where the latest bearing of a ward points.
    fn pick_for(&self, ward: PieceId, notes: &Notes, rng: &mut Rng) -> Tile {
        let latest = notes
            .bearings
            .iter()
            .rfind(|bearing| bearing.of == Subject::Ward(ward));
        self.pick(rng, |tile| {
            latest.is_none_or(|bearing| self.wood.bearing(bearing.from, tile) == bearing.dir)
        })
    }
}

impl Forest {
    pub(crate) fn suppose(&self, view: &View, rng: &mut Rng) -> State {
        if let Some(truth) = &view.truth {
            return State::clone(truth);
        }
        let notes = self.knowledge(view);
        let (wood, haven) = Constraints::new(self, view, &notes).sample(rng);
        let dark = Darkness {
            wood: &wood,
            tiles: self.tiles().filter(|&tile| !view.sees(tile)).collect(),
        };

        let landmark = |(index, seen): (usize, &Option<Tile>)| {
            let fits = |tile| {
                if index == self.haven {
                    tile == haven
                } else {
                    self.landmarks[index].zone.contains(&wood.cell(tile))
                }
            };
            seen.unwrap_or_else(|| dark.pick(rng, fits))
        };
        let landmarks = view.landmarks.iter().enumerate().map(landmark).collect();
        let parties: Vec<Party> = self
            .seats()
            .map(|seat| self.suppose_party(view, seat, &dark, rng))
            .collect();

        let mut layout = view.layout.clone();
        for who in self.everyone() {
            let figure = &mut layout[who];
            if figure.standing == Standing::Unseen {
                (figure.standing, figure.at) = (
                    Standing::Stray,
                    Some(dark.pick_for(who, &notes, rng).centre()),
                );
                figure.life = self.profile(who).wounds;
            } else if let Some(seat) = self.party_of(who).filter(|_| figure.at.is_none()) {
                figure.at = Some(parties[seat.index()].at);
                figure.life = if figure.standing == Standing::With(seat) {
                    self.profile(who).wounds
                } else {
                    0
                };
            }
        }

        // In the dark, labels are not the bands' own, and the first bands are thought to be at large.
        let mut unseen = Vec::new();
        if self.dark {
            unseen.extend(self.first_bands.iter().map(|(kind, _)| *kind));
            for (band, number) in layout.bands.iter_mut().zip(1..) {
                let kind = band.label.kind;
                band.label.number = if self.foe(kind).unique { 0 } else { number };
                if let Some(index) = unseen.iter().position(|&other| other == kind) {
                    unseen.remove(index);
                }
            }
            unseen.truncate(if dark.tiles.is_empty() {
                0
            } else {
                MAX_BANDS - layout.bands.len()
            });
        }
        let unseen: Vec<_> = unseen
            .into_iter()
            .map(|kind| (kind, dark.pick(rng, |_| true)))
            .collect();

        let trails = self.fresh_trails(&parties, &layout);
        let mut state = State {
            wood,
            turn: view.turn,
            stage: view.stage,
            fate: view.fate,
            landmarks,
            layout,
            parties,
            trails,
        };
        for (kind, tile) in unseen {
            self.raise(&mut state, kind, tile.centre());
        }
        if view.stage == Stage::Assault && view.waiting.is_empty() {
            self.suppose_asked(view, &mut state);
        }
        state
    }

    fn suppose_party(&self, view: &View, seat: Seat, dark: &Darkness, rng: &mut Rng) -> Party {
        let glimpse = &view.parties[seat.index()];
        let (at, cards) = glimpse
            .seen
            .unwrap_or_else(|| (dark.pick(rng, |_| true).centre(), HAND));
        let secrets = glimpse.secrets.clone().unwrap_or_else(|| {
            let (mut secrets, mut pack) = (Secrets::new(self.grid.area()), Deck::PLAIN);
            secrets.hand = (0..cards).map(|_| rng.card(&mut pack)).collect();
            secrets.deck = secrets.deck.minus(secrets.hand);
            secrets
        });
        Party {
            at,
            done: glimpse.done,
            go: glimpse.go.unwrap_or(Go {
                steps: 2,
                ..Go::default()
            }),
            secrets,
            has_had_a_part: false,
        }
    }

    /// FO-50: the enemy's attack is waiting for someone else. A card that no band drew holds the
    /// game until it is answered, and then does nothing.
    fn suppose_asked(&self, view: &View, state: &mut State) {
        let mut others = self.seats().filter(|&seat| !view.viewer.knows(seat));
        let asked = others.find_map(|seat| Some((seat, state.layout.members(seat).iter().next()?)));
        if let (Some((seat, who)), Some(kind)) = (asked, self.kinds().next()) {
            let contest = Contest::Defence(Bout {
                who,
                kind,
                ranged: false,
            });
            state[seat].go.shown = Some(Shown {
                contest,
                card: Card::new(1, Suit::Clubs),
            });
        }
    }
}
