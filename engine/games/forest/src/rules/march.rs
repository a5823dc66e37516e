//! A party's steps, and what it learns by them.

use sandtable_core::{
    Deck, Dir, Refusal, Seat,
    refusal::{Ruled, require},
};

use crate::{
    Forest,
    rules::{
        duel::{blacks, lowest_first},
        event::{Crossing, Event},
        notes::{Bearing, Subject},
        order::Way,
        play::Play,
        state::{Layout, Mover},
        view::Own,
        wood::{Edge, Spot},
    },
};

impl Forest {
    /// FO-20: the black cards that it costs to leave a spot.
    pub(crate) fn toll_at(&self, layout: &Layout, spot: Spot) -> usize {
        if self.has_toll {
            layout.enemies_at(spot)
        } else {
            0
        }
    }
}

/// Steps that can be planned at once, since only the last may try an edge (FO-19).
#[derive(Clone, Debug, PartialEq)]
pub struct Walk {
    /// The spots of this tile that it passes, starting with its own.
    pub path: Vec<Spot>,
    pub crosses: Option<Dir>,
    pub toll: usize,
    pub cards: Deck,
}

impl Walk {
    pub fn steps(&self) -> usize {
        self.path.len() - 1 + usize::from(self.crosses.is_some())
    }

    pub fn end(&self) -> Spot {
        self.path[self.path.len() - 1]
    }

    /// Whether a party can take any step at all.
    pub fn may_start(rules: &Forest, layout: &Layout, own: Own) -> Ruled<()> {
        let (hand, toll) = (own.secrets.hand, rules.toll_at(layout, own.at));
        let acted = "you have acted, and steps come first. Move next turn.";
        require(!own.go.has_acted, "FO-15", acted)?;
        let spent = "you have used this turn's steps. Act, or say done.";
        require(own.go.steps > 0, "FO-17", spent)?;
        let broke = "each step costs a card, and you have none. Say done.";
        require(!hand.is_empty(), "FO-17", broke)?;
        let held = "the enemy holds you, and you lack a black card for each of them and one more card for the step. Fight, or say done.";
        require(fare(hand, toll, 1).is_some(), "FO-20", held)
    }

    /// As much of a way as the party has steps for, and as the `offered` cards or its hand pay for.
    /// It ends early on reaching the spot `halt`.
    pub fn plan(
        rules: &Forest,
        layout: &Layout,
        own: Own,
        way: Way,
        offered: Deck,
        halt: Option<Spot>,
    ) -> Result<Walk, Refusal> {
        Walk::may_start(rules, layout, own)?;
        if way == Way::To(own.at.side) {
            return Err(Refusal::under(
                "FO-3",
                "You are already there. Try go north, or another direction.",
            ));
        }
        if let Some(card) = offered.minus(own.secrets.hand).iter().next() {
            return Err(Refusal::new(format!(
                "{card} is not in your hand. Leave the cards out to pay the lowest."
            )));
        }

        let purse = if offered.is_empty() {
            own.secrets.hand
        } else {
            offered
        };
        let mut walk = Walk {
            path: vec![own.at],
            crosses: None,
            toll: 0,
            cards: Deck::EMPTY,
        };
        while walk.steps() < own.go.steps.into() && walk.crosses.is_none() {
            let toll = walk.toll + rules.toll_at(layout, walk.end());
            let Some(cards) = fare(purse, toll, walk.steps() + 1) else {
                break;
            };
            match (walk.end().toward(way.side()), way) {
                (Some(next), _) => walk.path.push(next),
                (None, Way::Across(dir)) => walk.crosses = Some(dir),
                (None, Way::To(_)) => break,
            }
            (walk.toll, walk.cards) = (toll, cards);
            if halt == Some(walk.end()) {
                break;
            }
        }

        match walk.steps() {
            0 => Err(Refusal::under(
                "FO-20",
                format!(
                    "The enemy holds you. Leaving costs a black card for each of them ({}) and a card for the step. Offer those.",
                    rules.toll_at(layout, own.at)
                ),
            )),
            _ if !offered.is_empty() && offered != walk.cards => Err(Refusal::under(
                "FO-17",
                format!(
                    "That move takes only {} of those cards. Offer fewer.",
                    walk.cards.len()
                ),
            )),
            _ => Ok(walk),
        }
    }
}

/// FO-20, FO-53: the lowest black cards for the toll, then the lowest cards for the steps.
fn fare(purse: Deck, toll: usize, steps: usize) -> Option<Deck> {
    let lowest = |cards: Deck, count: usize| match count {
        0 => Some(Deck::EMPTY),
        _ => Some(
            lowest_first(cards)
                .get(..count)?
                .iter()
                .copied()
                .collect::<Deck>(),
        ),
    };
    let toll = lowest(blacks(purse), toll)?;
    Some(toll.union(lowest(purse.minus(toll), steps)?))
}

impl Play<'_, '_> {
    pub fn walk(&mut self, seat: Seat, walk: &Walk) {
        let party = &mut self.state[seat];
        party.secrets.hand = party.secrets.hand.minus(walk.cards);
        party.go.steps -= walk.steps() as u8;

        let tile = walk.end().tile;
        let tried = walk
            .crosses
            .map(|dir| (dir, self.state.wood.edge(tile, dir)));
        let crossing = match tried {
            None => Crossing::Stayed,
            Some((dir, Edge::Open(beyond))) => Crossing::Crossed(
                dir,
                (!self.rules.dark).then_some(beyond.side(dir.opposite())),
            ),
            Some((dir, _)) => Crossing::Failed(dir),
        };
        if self.step.is_heard() {
            let (party, path) = (self.state.layout.members(seat), walk.path.clone());
            self.show(
                tile,
                Event::Walked {
                    seat,
                    party,
                    path,
                    toll: walk.toll,
                    crossing,
                },
            );
            self.whisper(
                seat,
                Event::Paid {
                    seat,
                    cards: walk.cards,
                },
            );
        }
        for &spot in &walk.path[1..] {
            self.place_party(seat, spot);
            self.board();
            self.pool(seat);
        }

        let Some((dir, edge)) = tried else {
            return;
        };
        let is_new = self.state[seat].secrets.notes.record(tile, dir, edge);
        if let Edge::Open(beyond) = edge {
            let at = beyond.side(dir.opposite());
            self.place_party(seat, at);
            if self.rules.dark {
                self.show(beyond, Event::Entered { seat, at });
            }
            self.look_around(seat);
            if self.state.layout.bands_on(beyond).next().is_some() {
                self.step.surprise();
            }
        } else {
            // FO-18: the card is spent all the same. FO-19 says what was in the way.
            self.whisper(seat, Event::Barred { tile, dir, edge });
            self.step.surprise();
        }
        if is_new {
            self.step.surprise();
        }
        self.pool(seat);
    }

    /// Puts a party on a spot, with its fallen heroes (FO-38) and led wards.
    pub fn place_party(&mut self, seat: Seat, at: Spot) {
        self.state[seat].at = at;
        self.tread(Mover::Party(seat), at);
        for hero in self.rules.parties[seat.index()].iter() {
            self.state.layout[hero].at = Some(at);
        }
        for ward in self
            .state
            .layout
            .members(seat)
            .among(self.rules.wards)
            .iter()
        {
            self.place_ward(ward, at);
        }
    }

    /// FO-43: a keen hero learns the edges of the tile.
    pub fn look_around(&mut self, seat: Seat) {
        let mut members = self.state.layout.members(seat).iter();
        if members.any(|who| self.rules.abilities(who).keen) {
            self.survey(seat);
        }
    }

    /// Tells a party all four edges of its tile, unless it knows them.
    pub fn survey(&mut self, seat: Seat) {
        let tile = self.state[seat].at.tile;
        let edges = Dir::SQUARE.map(|dir| self.state.wood.edge(tile, dir));
        let mut is_new = false;
        for (dir, edge) in Dir::SQUARE.into_iter().zip(edges) {
            is_new |= self.state[seat].secrets.notes.record(tile, dir, edge);
        }
        if is_new {
            self.whisper(seat, Event::Surveyed { seat, tile, edges });
        }
    }

    /// FO-51: the parties on the tile of one that has stepped pool their edges.
    fn pool(&mut self, seat: Seat) {
        let tile = self.state[seat].at.tile;
        let met = self.state.parties_on(tile);
        if !self.rules.notes || met.len() < 2 {
            return;
        }
        let mut all = self.state[seat].secrets.notes.clone();
        for other in met.iter() {
            all.pool(&self.state[other].secrets.notes);
        }
        for seat in met.iter() {
            if self.state[seat].secrets.notes.pool(&all) > 0 {
                self.whisper(seat, Event::Pooled { seat, tile });
            }
        }
    }

    /// FO-49: tells a party a bearing, and notes it.
    pub fn give_bearing(&mut self, seat: Seat, of: Subject) {
        let (state, from) = (&*self.state, self.state[seat].at.tile);
        let to = match of {
            Subject::Haven => state.landmarks[self.rules.haven],
            Subject::Ward(who) | Subject::Horn(who) => state.layout.spot(who).tile,
        };
        let bearing = Bearing {
            turn: state.turn,
            from,
            of,
            dir: state.wood.bearing(from, to),
            seen_on: (!self.rules.dark).then_some(to),
        };
        self.state[seat].secrets.notes.record_bearing(bearing);
        self.whisper(seat, Event::Bearing { seat, bearing });
    }
}
