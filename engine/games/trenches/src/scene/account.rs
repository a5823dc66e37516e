//! The position in words.

use sandtable_core::{BySide, Side, prose};

use crate::{
    Trenches,
    rules::{
        cards::Pile,
        front::{SECTORS, Secrets, Sector, Spot, Stage},
        view::View,
    },
};

/// "+2", "0" or "−1".
pub fn signed(number: impl Into<i32>) -> String {
    match number.into() {
        0 => "0".to_owned(),
        number => prose::term(number).replace(' ', ""),
    }
}

/// "counter-attack in A and C; save Aces in B".
pub fn standing(saving: [bool; SECTORS]) -> String {
    let clause = |(save, verb): (bool, &str)| {
        let sectors = prose::list(
            Sector::ALL.iter().filter(|sector| saving[sector.0] == save),
            "and",
        );
        (!sectors.is_empty()).then(|| format!("{verb} in {sectors}"))
    };
    prose::join(
        [(false, "counter-attack"), (true, "save Aces")]
            .into_iter()
            .filter_map(clause),
        "; ",
    )
}

impl Trenches {
    /// "B (The Ridge)".
    pub(crate) fn place(&self, sector: Sector) -> String {
        format!("{sector} ({})", self.sectors[sector.0].name)
    }

    pub(crate) fn turn_name(&self, day: u8, side: Side) -> String {
        let time = BySide(["morning", "evening"])[side];
        format!("Day {day} of {} · {} {time}", self.days, self.name(side))
    }

    pub(crate) fn caption(&self, view: &View) -> String {
        match view.front.stage {
            Stage::SetUp(_) => "Set-up".to_owned(),
            Stage::Turn(side) => self.turn_name(view.front.day, side),
            Stage::Over(_) => format!("Day {} · the guns fall silent", view.front.day),
        }
    }

    /// The score and par, and what is left of a turn.
    pub(crate) fn tally(&self, view: &View) -> String {
        let front = &view.front;
        let mut text = format!(
            "Score {}, par {}",
            signed(self.score(front)),
            signed(self.par)
        );
        if let Stage::Turn(_) = front.stage {
            let hate = if front.hate_fired { "fired" } else { "ready" };
            text += &format!(
                " · {} left · hate {hate}",
                prose::count(front.orders, "order", "orders")
            );
        }
        text
    }

    pub(crate) fn strength_return(&self, view: &View, side: Side) -> String {
        let (hand, deck) = (view.hands[side], view.decks[side]);
        let hand = view.secrets[side].map_or(hand, |own| own.hand.len());
        format!(
            "Losses {} · hand {hand} · deck {deck}",
            self.losses(&view.front, side)
        )
    }

    /// "9", "face down, <7" or, to its owner, "5, face down, fresh".
    pub(crate) fn post_in_words(&self, view: &View, side: Side, spot: Spot) -> String {
        let post = view.front.posts(side)[spot].unwrap_or_default();
        let notes = [
            view.card(side, spot)
                .map(|card| self.kind(card).rank.clone()),
            post.shown.is_none().then(|| "face down".to_owned()),
            post.mark.map(|mark| format!("<{mark}")),
            post.fresh.then(|| "fresh".to_owned()),
            post.fired.then(|| "fired".to_owned()),
        ];
        prose::join(notes.into_iter().flatten(), ", ")
    }

    pub(crate) fn trench_in_words(&self, view: &View, side: Side, sector: Sector) -> String {
        let filled = sector.spots().filter(|&spot| view.is_filled(side, spot));
        let posts = prose::join(
            filled.map(|spot| format!("{spot}: {}", self.post_in_words(view, side, spot))),
            "; ",
        );
        if posts.is_empty() {
            "empty".to_owned()
        } else {
            posts
        }
    }

    /// "7, 9×2, K".
    pub(crate) fn census(&self, pile: Pile) -> String {
        let entry = |card| match pile.count(card) {
            1 => self.kind(card).rank.clone(),
            count => format!("{}×{count}", self.kind(card).rank),
        };
        if pile.is_empty() {
            "none".to_owned()
        } else {
            prose::join(pile.kinds().map(entry), ", ")
        }
    }

    pub(crate) fn hand_in_words(&self, side: Side, own: &Secrets) -> String {
        format!(
            "{} hand: {}. Standing orders: {}.",
            self.name(side),
            self.spell(own.hand.cards()),
            standing(own.saving)
        )
    }

    pub(crate) fn account(&self, view: &View) -> Vec<String> {
        let front = &view.front;
        let mut lines = vec![format!("{}. {}.", self.caption(view), self.tally(view))];
        for sector in Sector::ALL {
            let trench = |side| {
                format!(
                    "{}, wire {}: {}.",
                    self.name(side),
                    self.wire(front, side, sector),
                    self.trench_in_words(view, side, sector)
                )
            };
            let (value, line) = (self.sectors[sector.0].value, signed(front.lines[sector.0]));
            lines.push(format!(
                "{}, value {value}, line {line}. {} {}",
                self.place(sector),
                trench(Side(1)),
                trench(Side(0))
            ));
        }
        for (side, own) in view.known() {
            lines.push(self.hand_in_words(side, own));
            lines.extend(own.spied.map(|hand| {
                format!(
                    "The {} flight saw: {}.",
                    self.name(side),
                    self.spell(hand.cards())
                )
            }));
        }
        for side in Side::BOTH {
            let corps = &front.corps[side];
            lines.push(format!(
                "{}: {}. Discards: {}. Not yet shown: {}.",
                self.name(side),
                self.strength_return(view, side),
                self.census(corps.played.plus(corps.destroyed)),
                self.census(self.unseen(front, side))
            ));
        }
        lines
    }

    /// TR-42: what is shown to all when the game ends.
    pub(crate) fn disclosures(&self, view: &View) -> Vec<String> {
        let mut lines = Vec::new();
        for (side, own) in view.known() {
            let hidden = own.cards.filled().filter(|&(spot, _)| {
                view.front.posts(side)[spot].is_none_or(|post| post.shown.is_none())
            });
            let cards = prose::join(
                hidden.map(|(spot, card)| format!("{} in {spot}", self.kind(card).rank)),
                ", ",
            );
            lines.extend(
                (!cards.is_empty())
                    .then(|| format!("{} cards face down: {cards}.", self.name(side))),
            );
            lines.push(self.hand_in_words(side, own));
        }
        lines
    }
}
