//! What each viewer knows.

use sandtable_core::{Point, Refusal, Seat, Seats, Viewer};

use crate::{
    Free,
    rules::{
        army::Id,
        state::{Alliances, Cover, Piece, Staff, State},
        terrain::{Alterations, Land},
        tracks::{Sighted, Tracks},
    },
};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub viewer: Viewer,
    pub turn: u16,
    /// The seats of the sides that are ready, and the viewer's own if it is.
    pub ready: Seats,
    /// Only the viewer's own.
    pub excused: Seats,
    /// The pieces that the viewer knows in full: their own, and those of their circle.
    pub pieces: Vec<Piece>,
    /// The viewer's own that are still to arrive.
    pub awaited: Vec<Id>,
    /// The viewer's own orders. They have no tracks, which say what is really there.
    pub staffs: Vec<(Seat, Staff)>,
    /// Those of a spectator are the pieces that the umpire has shown to everyone.
    pub sightings: Vec<Sighted>,
    pub alterations: Alterations,
    pub alliances: Alliances,
}

impl View {
    pub fn standing(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| !piece.lost)
    }

    /// The seat that the viewer gives orders for, and its staff.
    pub fn command(&self) -> Result<(Seat, &Staff), Refusal> {
        let mut staffs = self.staffs.iter();
        let own = staffs.find(|(seat, _)| Some(*seat) == self.viewer.seat());
        own.map(|(seat, staff)| (*seat, staff))
            .ok_or_else(|| Refusal::new("Only a side's players give orders."))
    }

    pub fn route_of(&self, id: Id) -> Option<&Vec<Point>> {
        let mut staffs = self.staffs.iter();
        staffs.find_map(|(_, staff)| staff.routes.get(&id))
    }

    /// Where a piece's march or move is to end.
    pub fn destination(&self, id: Id) -> Option<Point> {
        let mut staffs = self.staffs.iter();
        let goal = staffs.find_map(|(_, staff)| staff.goals.get(&id));
        goal.or_else(|| self.route_of(id)?.last()).copied()
    }
}

impl Free {
    /// FR-16 and FR-27: a commander knows their own orders, and their circle's pieces and sightings.
    /// A player who holds several has the view of each in turn.
    pub fn known_to(&self, state: &State, viewer: Viewer) -> View {
        let (own, circle): (Seats, Seats) = match viewer {
            Viewer::Spectator => Default::default(),
            Viewer::Player { seat, .. } => (seat.into(), self.circle(seat)),
            Viewer::Umpire => (self.seats().collect(), self.seats().collect()),
        };
        let orders = |seat: Seat| {
            let staff = &state.staffs[seat.index()];
            let orders = Staff {
                routes: staff.routes.clone(),
                goals: staff.goals.clone(),
                notes: staff.notes.clone(),
                transfers: staff.transfers.clone(),
                tracks: Tracks::default(),
            };
            (seat, orders)
        };
        let among_own = |seats: Seats| seats.minus(seats.minus(own));
        let is_known = |piece: &&Piece| circle.contains(self.seat_of(piece));
        let is_due = |&id: &Id| own.contains(self.entry(id).ratings.seat);
        View {
            viewer,
            turn: state.turn,
            ready: self.whole_sides(state.ready).union(among_own(state.ready)),
            excused: among_own(state.excused),
            pieces: state.pieces.iter().filter(is_known).cloned().collect(),
            awaited: self.awaited(state).filter(is_due).collect(),
            staffs: own.iter().map(orders).collect(),
            sightings: match viewer {
                Viewer::Spectator => self.shown(state),
                Viewer::Player { seat, .. } => {
                    let tracks = state.staffs[self.keeper(seat).index()].tracks.known();
                    tracks.map(|track| self.sighted(track)).collect()
                }
                Viewer::Umpire => Vec::new(),
            },
            alterations: state.alterations.clone(),
            alliances: state.alliances.clone(),
        }
    }

    fn shown(&self, state: &State) -> Vec<Sighted> {
        let shown = state.standing().filter(|piece| piece.cover == Cover::Shown);
        let mut shown: Vec<&Piece> = shown.collect();
        shown.sort_by_cached_key(|piece| self.title(piece));
        let sighted = |(number, piece): (u8, &Piece)| Sighted {
            number,
            guise: self.guise(piece, true),
            at: piece.at,
            turn: state.turn,
            in_sight: true,
        };
        (1..).zip(shown).map(sighted).collect()
    }

    pub fn land_in<'a>(&'a self, view: &'a View) -> Land<'a> {
        self.country.with(&view.alterations)
    }

    /// The pieces on the table that take the viewer's orders.
    pub fn commanded<'v>(&self, view: &'v View) -> impl Iterator<Item = &'v Piece> + Clone {
        (view.standing()).filter(|piece| view.viewer.seat() == Some(self.seat_of(piece)))
    }

    /// The seats that a viewer believes the turn to be waiting for.
    pub fn waiting(&self, view: &View) -> Seats {
        self.unready(view.turn, view.ready.union(view.excused))
    }
}
