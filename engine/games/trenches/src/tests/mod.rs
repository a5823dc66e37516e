//! The tests, and a short way of writing down a position.

mod clauses;
mod computer;
mod contract;
mod examples;
mod files;
mod names;
mod odds;
mod questions;
mod rulings;
mod secrets;

use std::sync::LazyLock;

use sandtable_core::{Options, Ruleset, Seat, Side, Verdict, Viewer, Words, prose};
use sandtable_suite::{Table, load, scenario};

use crate::{
    Trenches,
    rules::{
        cards::{Pile, Rank},
        front::{Post, Sector, Stage},
    },
};

const BRITISH: Seat = Seat(0);
const GERMAN: Seat = Seat(1);

static SALIENT: LazyLock<Trenches> =
    LazyLock::new(|| load(&scenario("salient"), &Options::default()));
static PUSH: LazyLock<Trenches> = LazyLock::new(|| load(&scenario("push"), &Options::default()));

type Game = Table<'static, Trenches>;

fn card(rank: &str) -> Rank {
    SALIENT.read_card(&mut Words::new(rank)).unwrap()
}

fn pile(ranks: &str) -> Pile {
    ranks.split_whitespace().map(card).collect()
}

/// The luck that draws these cards.
fn draws(ranks: &str) -> String {
    prose::join(
        ranks
            .split_whitespace()
            .map(|rank| format!("#{}", card(rank).0)),
        " ",
    )
}

/// The British turn of day 2 in The Salient. Each side is "A | B | C | hand", and "9^" is face up.
fn position(british: &str, german: &str) -> Game {
    let mut game = Table::seeded(&*SALIENT, 0);
    let mut state = SALIENT.blank();
    (state.front.stage, state.front.day, state.front.orders) = (Stage::Turn(Side(0)), 2, 3);
    for (side, text) in Side::BOTH.into_iter().zip([british, german]) {
        let own = &mut state.secrets[side];
        for (place, ranks) in text.split('|').enumerate() {
            for (slot, rank) in ranks.split_whitespace().enumerate() {
                let card = card(rank.trim_end_matches('^'));
                assert!(own.deck.take(card));
                own.hand.add(card);
                if let Some(sector) = Sector::ALL.get(place) {
                    own.place(card, sector.spot(slot));
                    let shown = rank.ends_with('^').then_some(card);
                    state.front.corps[side].posts[sector.spot(slot)] = Some(Post {
                        shown,
                        ..Post::default()
                    });
                }
            }
        }
    }
    (game.state, game.events) = (state, Vec::new());
    game
}

/// A trench as the channel sees it.
fn seen(game: &Game, seat: Seat, sector: usize) -> String {
    game.rules
        .trench_in_words(&game.view(Viewer::Spectator), seat.side(), Sector(sector))
}

fn hand(game: &Game, seat: Seat) -> Pile {
    game.state.secrets[seat.side()].hand
}

fn losses(game: &Game) -> [u16; 2] {
    Side::BOTH.map(|side| game.rules.losses(&game.state.front, side))
}

fn verdict(game: &Game) -> Option<Verdict> {
    game.rules
        .outcome(&game.state)
        .map(|outcome| outcome.verdict)
}
