//! What one viewer knows (FO-47 to FO-50).

use sandtable_core::{Deck, Refusal, Seat, Seats, Viewer};

use crate::{
    Forest,
    rules::{
        notes::Notes,
        state::{Band, Figure, Go, Label, Layout, Secrets, Stage, Standing, State},
        wood::{Spot, Tile},
    },
};

/// What is known of a party.
#[derive(Clone, Debug, PartialEq)]
pub struct Glimpse {
    pub done: bool,
    /// Its spot and the size of its hand.
    pub seen: Option<(Spot, usize)>,
    pub go: Option<Go>,
    pub secrets: Option<Secrets>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub(crate) viewer: Viewer,
    pub(crate) turn: u8,
    pub(crate) stage: Stage,
    pub(crate) waiting: Seats,
    /// The fate cards that the viewer has not seen drawn.
    pub(crate) fate: Deck,
    /// A bit for each tile in sight.
    sight: u64,
    pub(crate) landmarks: Vec<Option<Tile>>,
    pub(crate) layout: Layout,
    pub(crate) parties: Vec<Glimpse>,
    /// Only the umpire has it.
    pub(crate) truth: Option<Box<State>>,
}

/// The party that a viewer gives orders for.
#[derive(Clone, Copy)]
pub struct Own<'v> {
    pub seat: Seat,
    pub at: Spot,
    pub go: Go,
    pub secrets: &'v Secrets,
}

impl View {
    pub(crate) fn sees(&self, tile: Tile) -> bool {
        self.sight >> tile.0 & 1 == 1
    }

    pub(crate) fn party(&self, seat: Seat) -> Option<Own<'_>> {
        let party = self.parties.get(seat.index())?;
        Some(Own {
            seat,
            at: party.seen?.0,
            go: party.go?,
            secrets: party.secrets.as_ref()?,
        })
    }

    pub(crate) fn own(&self) -> Option<Own<'_>> {
        self.party(self.viewer.seat()?)
    }

    /// The same, or the refusal of someone who has no party.
    pub(crate) fn commanded(&self) -> Result<Own<'_>, Refusal> {
        let refusal = || Refusal::new("Only a player can give orders. Join the game first.");
        self.own().ok_or_else(refusal)
    }

    /// Every party whose secrets the viewer knows.
    pub(crate) fn held(&self) -> impl Iterator<Item = Own<'_>> + Clone {
        (0..self.parties.len() as u8).filter_map(|seat| self.party(Seat(seat)))
    }
}

impl Forest {
    pub(crate) fn look(&self, state: &State, viewer: Viewer) -> View {
        let known: Seats = self.seats().filter(|&seat| viewer.knows(seat)).collect();
        // FO-48 shows the whole table, and FO-50 only the tiles of the viewer's own parties.
        let is_open = !self.dark || viewer == Viewer::Umpire;
        let followed = if is_open {
            self.seats().collect()
        } else {
            known
        };
        let own_tiles = || {
            known
                .iter()
                .fold(0, |bits, seat| bits | 1 << state[seat].at.tile.0)
        };
        let sight = if is_open { u64::MAX } else { own_tiles() };
        let sees = |tile: Tile| sight >> tile.0 & 1 == 1;
        let among_followed = |seats: Seats| {
            seats
                .iter()
                .filter(|&seat| followed.contains(seat))
                .collect()
        };

        let figure = |(who, figure): (_, &Figure)| {
            let in_sight = figure.at.is_some_and(|spot| sees(spot.tile));
            let is_public = in_sight || figure.at.is_none() || self.heroes.contains(who);
            Figure {
                standing: if is_public {
                    figure.standing
                } else {
                    Standing::Unseen
                },
                at: figure.at.filter(|_| in_sight),
                life: if in_sight { figure.life } else { 0 },
                blasts: figure.blasts,
            }
        };
        let band = |(index, band): (usize, &Band)| Band {
            label: if is_open {
                band.label
            } else {
                self.label(state, index)
            },
            at: band.at,
            size: band.size,
            life: band.life,
            captives: band.captives,
            quiet: band.quiet,
            struck: band.struck.clone(),
            facing: among_followed(band.facing),
        };
        let mut bands: Vec<Band> = (state.layout.bands.iter().enumerate())
            .filter(|(_, band)| sees(band.at.tile))
            .map(band)
            .collect();
        if !is_open {
            // The order of placement would tell which band is the older.
            bands.sort_by_key(|band| (band.at.tile, band.label.kind));
        }

        let glimpse = |seat: Seat| {
            let party = &state[seat];
            Glimpse {
                done: party.done,
                seen: sees(party.at.tile).then(|| (party.at, party.secrets.hand.len())),
                go: followed.contains(seat).then_some(party.go),
                secrets: known.contains(seat).then(|| party.secrets.clone()),
            }
        };
        let unseen = |deck: Deck, seat: Seat| deck.minus(state[seat].secrets.seen);
        View {
            viewer,
            turn: state.turn,
            stage: state.stage,
            waiting: match state.stage {
                Stage::Assault => among_followed(state.due()),
                _ => state.due(),
            },
            fate: if is_open {
                state.fate
            } else {
                known.iter().fold(Deck::PLAIN, unseen)
            },
            sight,
            landmarks: state
                .landmarks
                .iter()
                .map(|&tile| sees(tile).then_some(tile))
                .collect(),
            layout: Layout {
                figures: self
                    .everyone()
                    .zip(&state.layout.figures)
                    .map(figure)
                    .collect(),
                bands,
            },
            parties: self.seats().map(glimpse).collect(),
            truth: (viewer == Viewer::Umpire).then(|| Box::new(state.clone())),
        }
    }

    /// What players call a band. FO-50: in the dark, a number only tells apart those on one tile.
    pub(crate) fn label(&self, state: &State, index: usize) -> Label {
        let bands = &state.layout.bands;
        let Band { label, at, .. } = bands[index];
        if !self.dark {
            return label;
        }
        let alike = |bands: &[Band]| {
            let is_alike =
                |other: &&Band| other.label.kind == label.kind && other.at.tile == at.tile;
            bands.iter().filter(is_alike).count() as u8
        };
        let number = if alike(bands) == 1 {
            0
        } else {
            alike(&bands[..=index])
        };
        Label { number, ..label }
    }

    /// FO-51: the notes of all the viewer's parties together.
    pub(crate) fn knowledge(&self, view: &View) -> Notes {
        let mut notes = Notes::blank(self.grid.area());
        for party in view.held() {
            notes.pool(&party.secrets.notes);
            let Notes {
                bearings, heard, ..
            } = &party.secrets.notes;
            notes.bearings.extend(bearings);
            notes
                .bearings
                .extend(heard.iter().map(|(_, bearing)| bearing));
        }
        notes.bearings.sort_by_key(|bearing| bearing.turn);
        notes
    }
}
