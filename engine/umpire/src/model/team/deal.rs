//! Deals a seat's pieces among its players.

use std::collections::BTreeSet;

use sandtable_core::{Seat, Sighting, missions::Verb};

use crate::{
    UserId,
    model::{game::Game, record::Member},
};

/// A piece with any that stand in the same place, as a leader does with his unit.
type Stack<'p> = Vec<&'p Sighting>;

/// "Archer" for "Archer 2".
fn kind(piece: &Sighting) -> &str {
    piece
        .name
        .trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ')
}

/// Splits a group across the way in which it is most spread out.
fn halve<'p>(group: &mut Vec<Stack<'p>>) -> Vec<Stack<'p>> {
    let place = |stack: &Stack| stack[0].at.map_or([0.0; 2], |at| [at.0, at.1]);
    let spread = |axis: usize| {
        let places = group.iter().map(|stack| place(stack)[axis]);
        places.clone().fold(f32::MIN, f32::max) - places.fold(f32::MAX, f32::min)
    };
    let axis = usize::from(spread(1) > spread(0));
    group.sort_by(|a, b| place(a)[axis].total_cmp(&place(b)[axis]));
    group.split_off(group.len() / 2)
}

/// Hands of about equal size, in which stacks stay together, and kinds too where they can.
fn hands(pieces: &[&Sighting], players: usize) -> Vec<BTreeSet<String>> {
    let mut stacks: Vec<Stack> = Vec::new();
    for &piece in pieces {
        let is_there = |stack: &&mut Stack| piece.at.is_some() && stack[0].at == piece.at;
        match stacks.iter_mut().find(is_there) {
            Some(stack) => stack.push(piece),
            None => stacks.push(vec![piece]),
        }
    }
    let most = stacks.len().div_ceil(players);
    let mut groups: Vec<Vec<Stack>> = Vec::new();
    for stack in stacks {
        let is_alike = |group: &&mut Vec<Stack>| kind(group[0][0]) == kind(stack[0]);
        match groups.iter_mut().find(is_alike) {
            Some(group) => group.push(stack),
            None => groups.push(vec![stack]),
        }
    }
    loop {
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        let are_few = groups.len() < players;
        let largest = groups.first_mut();
        let Some(group) = largest.filter(|it| it.len() > most || are_few && it.len() > 1) else {
            break;
        };
        let half = halve(group);
        groups.push(half);
    }

    let mut hands = vec![BTreeSet::new(); players];
    for group in groups {
        let smallest = hands.iter_mut().min_by_key(|hand| hand.len());
        let tags = group.into_iter().flatten().map(|piece| piece.tag.clone());
        smallest.expect("there is a player").extend(tags);
    }
    hands
}

impl Game {
    /// A seat's pieces that are in play. There are none where they cannot be told apart in play, as
    /// cards and a party that walks together cannot.
    pub fn pieces_to_deal(&self, seat: Seat) -> Vec<Sighting> {
        let view = self.seen_by(self.viewer_at(seat));
        let mut pieces = view.pieces();
        pieces.retain(|piece| piece.is_own && view.drill().verbs.contains(&Verb::Go));
        pieces
    }

    /// Those that are a player's own, or nobody's.
    pub fn pieces_to_hand_over(&self, member: &Member, seat: Seat) -> Vec<Sighting> {
        let mut pieces = self.pieces_to_deal(seat);
        let is_mates =
            |tag| (self.mates(member, seat)).any(|it| it.command(seat).pieces.contains(&tag));
        pieces.retain(|piece| !is_mates(piece.tag.clone()));
        pieces
    }

    /// Whether a player has a say in a seat, and one of its pieces if it has any.
    pub fn has_share(&self, member: &Member, seat: Seat) -> bool {
        let (command, pieces) = (member.command(seat), self.pieces_to_deal(seat));
        let is_theirs = |piece: &Sighting| command.pieces.contains(&piece.tag);
        command.is_awaited && (pieces.is_empty() || pieces.iter().any(is_theirs))
    }

    /// What a player who has no pieces would be given: a share of those that are nobody's, or else
    /// half of the most that anyone has.
    pub fn share_for(&self, user: UserId, seat: Seat) -> BTreeSet<String> {
        let pieces = self.pieces_to_deal(seat);
        let of = |member: &Member| -> Vec<&Sighting> {
            let tags = &member.command(seat).pieces;
            pieces.iter().filter(|it| tags.contains(&it.tag)).collect()
        };
        let holders = || self.record.holders(seat);
        let is_free =
            |it: &&Sighting| holders().all(|by| !by.command(seat).pieces.contains(&it.tag));
        let free: Vec<&Sighting> = pieces.iter().filter(is_free).collect();
        if !free.is_empty() {
            let others = holders().filter(|it| it.person.id != user && of(it).is_empty());
            return hands(&free, 1 + others.count()).swap_remove(0);
        }
        let most = holders().map(of).max_by_key(Vec::len).unwrap_or_default();
        hands(&most, 2).swap_remove(1)
    }
}

#[cfg(test)]
mod tests {
    use sandtable_core::scene::At;

    use super::*;

    /// The hands that these pieces, each in a column, are dealt into.
    fn dealt(pieces: &[(&str, u8)], players: usize) -> Vec<String> {
        let piece = |&(name, x): &(&str, u8)| Sighting {
            tag: name.to_owned(),
            name: name.to_owned(),
            side: None,
            at: Some(At(x.into(), 0.0)),
            is_own: true,
            can_act: true,
        };
        let pieces: Vec<Sighting> = pieces.iter().map(piece).collect();
        let hands = hands(&Vec::from_iter(&pieces), players).into_iter();
        hands.map(|hand| Vec::from_iter(hand).join(",")).collect()
    }

    #[test]
    fn kinds_and_stacks_stay_together() {
        let army = [
            ("Bow 1", 1),
            ("Axe 1", 2),
            ("Bow 2", 3),
            ("Axe 2", 4),
            ("Jarl", 4),
        ];
        assert_eq!(dealt(&army, 2), ["Bow 1,Bow 2", "Axe 1,Axe 2,Jarl"]);
    }

    #[test]
    fn one_kind_is_split_into_wings() {
        let army = [("Bow 1", 1), ("Bow 2", 9), ("Bow 3", 2), ("Bow 4", 8)];
        assert_eq!(dealt(&army, 2), ["Bow 1,Bow 3", "Bow 2,Bow 4"]);
        assert_eq!(dealt(&army[..2], 3), ["Bow 1", "Bow 2", ""]);
    }
}
