//! FR-23: the computer's marches on the scored places.

use std::cmp::Reverse;

use sandtable_core::Point;

use crate::{
    Free,
    rules::{order::Order, state::Piece, view::View},
};

impl Free {
    /// Each place in turn, the richest first, takes the nearest piece that is left, until none is.
    fn postings<'v>(&self, view: &'v View) -> Vec<(&'v Piece, Point)> {
        let mut places: Vec<_> = self.country.places.iter().collect();
        places.retain(|place| place.points > 0);
        places.sort_by_key(|place| Reverse(place.points));

        // A piece that holds a place keeps it.
        let mut spare: Vec<&Piece> = self.commanded(view).collect();
        let mut open = places.clone();
        open.retain(|place| {
            let holder = spare.iter().position(|piece| piece.at == place.at);
            holder.map(|index| spare.remove(index)).is_none()
        });
        spare.retain(|piece| self.profile(piece).pace > 0);

        let post = |place: Point| {
            let gap = |&index: &usize| self.country.grid().distance(spare[index].at, place);
            let nearest = (0..spare.len()).min_by_key(gap)?;
            Some((spare.remove(nearest), place))
        };
        let wanted = if open.is_empty() { places } else { open };
        (wanted.iter().map(|place| place.at).cycle().map_while(post)).collect()
    }

    /// The move of the next piece that has none lodged.
    pub(super) fn next_march(&self, view: &View) -> Option<Order> {
        let (_, staff) = view.command().ok()?;
        let postings = self.postings(view).into_iter();
        let mut unordered = postings.filter(|(piece, _)| !staff.routes.contains_key(&piece.id));
        unordered.find_map(|(piece, place)| self.step_toward(view, piece, place))
    }
}
