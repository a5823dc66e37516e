//! The questions and offers by which a host chooses a game, and the vote on them.

use sandtable_core::{Scene, prose, scene::Ink};
use sandtable_games::RULESETS;

use crate::{
    Button, Poster, Screen, Style, Text,
    model::{
        choosing::{Choice, Length, OFFERS, Offer, Wish},
        screen::{bold, text},
        vote::Vote,
    },
    own,
};

const MOST_PLAYERS: u8 = 10;

fn titled(title: impl Into<String>, text: impl Into<Text>) -> Screen {
    Screen {
        title: title.into(),
        accent: Ink::Gold,
        ..Screen::saying(text)
    }
}

fn start_again() -> Button {
    Choice::Ask(Wish::default(), 0).button("Start again", Style::Plain)
}

pub(crate) fn how_many(wish: &Wish) -> Screen {
    let answer = |players: u8| {
        let label = match players {
            1 => "Just me".to_owned(),
            _ => players.to_string(),
        };
        let wish = Wish {
            players: Some(players),
            ..wish.clone()
        };
        Choice::Ask(wish, 0).button(label, Style::Main)
    };
    let text = text![
        "Count yourself. If you already know what to play, give its name to ",
        own("/game new"),
        "."
    ];
    titled("How many are playing?", text).with((1..=MOST_PLAYERS).map(answer))
}

pub(crate) fn how_long(wish: &Wish) -> Screen {
    let answers = [
        ("Half an hour", Length::Quick),
        ("An hour or so", Length::Hour),
        ("An evening", Length::Evening),
        ("Days, by post", Length::Post),
    ];
    let answers = answers.map(|(label, length)| {
        let wish = Wish {
            length: Some(length),
            ..wish.clone()
        };
        Choice::Ask(wish, 0).button(label, Style::Main)
    });
    let text = "A live game is played in one sitting. By post, you each move when it suits you.";
    titled("How long do you have?", text)
        .with(answers)
        .with([start_again()])
}

fn poster(offer: &Offer, picture: Option<Scene>) -> Poster {
    let rules = RULESETS.iter().find(|kind| kind.about.id == offer.ruleset);
    let facts = offer.summary.estimate.map(|estimate| {
        let kind = match rules {
            _ if estimate.cooperative => "All on one side",
            Some(kind) => kind.about.title,
            None => &offer.ruleset,
        };
        format!("{kind}: {estimate}.")
    });
    Poster {
        title: offer.title.clone(),
        text: prose::join([offer.summary.line.clone()].into_iter().chain(facts), "\n"),
        picture,
    }
}

fn posters(offers: &[Offer], covers: Vec<Option<Scene>>) -> Vec<Poster> {
    (offers.iter().zip(covers))
        .map(|(offer, cover)| poster(offer, cover))
        .collect()
}

fn label(verb: &str, offer: &Offer) -> String {
    format!("{verb} {}", prose::clip(&offer.title, 60))
}

/// One page of offers, out of so many in all.
pub(crate) fn offers(
    wish: &Wish,
    shown: &[Offer],
    covers: Vec<Option<Scene>>,
    page: u16,
    all: usize,
) -> Screen {
    let (is_first, is_alone) = (wish.length == Some(Length::First), wish.players == Some(1));
    let title = match wish.players {
        _ if is_first => "A short first game".to_owned(),
        Some(1) => "Games for one".to_owned(),
        Some(players) => format!("Games for {players}"),
        None => "Games to choose from".to_owned(),
    };
    let text = match (is_first, is_alone) {
        (true, _) => "The computer plays the enemy, and your panel teaches the rules as you go.",
        (false, true) => "The computer plays the enemy. Tap one to open its lobby.",
        (false, false) => "Tap one to open its lobby, or let the channel choose.",
    };
    let play = |offer: &Offer| {
        Choice::Play(wish.clone(), offer.id.clone()).button(label("Open", offer), Style::Main)
    };
    let pages = all.div_ceil(OFFERS) as u16;
    let others = [
        (!is_alone && shown.len() > 1)
            .then(|| Choice::Poll(wish.clone(), page).button("Let the channel vote", Style::Plain)),
        (is_first)
            .then(|| Choice::AskLength(wish.clone()).button("Something longer", Style::Plain)),
        (!is_first && pages > 1).then(|| {
            Choice::Ask(wish.clone(), (page + 1) % pages).button("Other games", Style::Plain)
        }),
        Some(start_again()),
    ];
    Screen {
        posters: posters(shown, covers),
        ..titled(title, text)
    }
    .with(shown.iter().map(play))
    .with(others.into_iter().flatten())
}

pub(crate) fn nothing_suits() -> Screen {
    let text = text![
        "No scenario here gives so many a part each. Split into two games, or pick one from ",
        own("/scenario list"),
        " and share its pieces thinly."
    ];
    titled("Nothing suits", text).with([start_again()])
}

/// "Defend the Ford 2, The Stockade 1".
fn tally(vote: &Vote) -> Text {
    let line = |(place, offer): (usize, &Offer)| {
        let votes = prose::count(vote.count(place), "vote", "votes");
        text![bold(&offer.title), format!(": {votes}")]
    };
    Text::joined(vote.offers.iter().enumerate().map(line), "\n")
}

/// A vote's public message. Once it has closed, it needs no `covers`.
pub(crate) fn vote(vote: &Vote, covers: Vec<Option<Scene>>) -> Screen {
    if let Some(winner) = vote.winner {
        let mut text = tally(vote);
        text.paragraph("Its lobby is open in this channel. Press Join there to play.");
        return titled(
            format!("The channel chose {}", vote.offers[winner].title),
            text,
        );
    }
    let close = match vote.wish.players {
        Some(players) => format!(
            " asks. The lobby opens when {players} have voted, or when they close the vote."
        ),
        None => " asks. The lobby opens when they close the vote.".to_owned(),
    };
    let mut text = text![&vote.host, close];
    text.paragraph(tally(vote));
    let ballot =
        |(place, offer)| Choice::Vote(vote.id, place).button(label("Vote for", offer), Style::Main);
    Screen {
        posters: posters(&vote.offers, covers),
        ..titled("What shall we play?", text)
    }
    .with(vote.offers.iter().enumerate().map(ballot))
    .with([Choice::Close(vote.id).button("Close the vote", Style::Danger)])
}
