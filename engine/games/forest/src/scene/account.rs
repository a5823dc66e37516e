//! A position and a result in words.

use sandtable_core::{Deck, Dir, Outcome, PieceId, Seat, Verdict, prose};

use crate::{
    Forest, PLAYERS,
    narration::agree,
    rules::{
        duel::lowest_first,
        figures::Group,
        notes::{Bearing, Notes, Subject},
        state::{Band, Ending, Stage, Standing, State},
        view::{Own, View},
        wood::Edge,
    },
};

/// The most characters that a scene's words may have.
const WORDS_LIMIT: usize = 3400;

pub fn card_list(cards: Deck) -> String {
    if cards.is_empty() {
        "no cards".to_owned()
    } else {
        prose::join(lowest_first(cards), " ")
    }
}

impl Forest {
    pub(crate) fn caption(&self, view: &View) -> String {
        let stage = match view.stage {
            Stage::Window => format!(
                "{} of {} ready",
                self.parties.len() - view.waiting.len(),
                self.parties.len()
            ),
            Stage::Assault => "the enemy attacks".to_owned(),
            Stage::Over(_) => "game over".to_owned(),
        };
        let saved = view.layout.all(Standing::Aboard).len();
        format!(
            "Turn {} of {} · {saved}/{} {} · {stage}",
            view.turn, self.turns, self.goal.count, self.aboard
        )
    }

    /// FO-46. An umpire or the players may also end a game early, which is not the rules' business.
    pub(crate) fn result(&self, state: &State) -> Option<Outcome> {
        let Stage::Over(ending) = state.stage else {
            return None;
        };
        let (aboard, lost) = (
            state.layout.all(Standing::Aboard),
            state.layout.all(Standing::Lost),
        );
        let are =
            |group: Group| format!("{} {}", self.names(group), agree(group.len(), "is", "are"));
        let (verdict, reason) = match ending {
            Ending::Saved => (
                Verdict::Won(PLAYERS),
                format!(
                    "{} safely {} at {}.",
                    are(aboard),
                    self.aboard,
                    self.the_haven()
                ),
            ),
            Ending::TooManyLost => (
                Verdict::Lost,
                format!("{} lost, and the search has failed.", are(lost)),
            ),
            Ending::OutOfTime if aboard.is_empty() => (
                Verdict::Lost,
                format!("Night has fallen, and nobody is {}.", self.aboard),
            ),
            Ending::OutOfTime => (
                Verdict::Lost,
                format!(
                    "Night has fallen, and only {} {}.",
                    are(aboard),
                    self.aboard
                ),
            ),
        };
        Some(Outcome { verdict, reason })
    }

    /// "Frodo: north-west of tile 15".
    pub(crate) fn bearing_words(&self, bearing: Bearing) -> String {
        let subject = match bearing.of {
            Subject::Haven => format!("the way to {}", self.the_haven()),
            Subject::Ward(ward) => self.name(ward).to_owned(),
            Subject::Horn(hero) => format!("{} signal", prose::possessive(self.name(hero))),
        };
        match bearing.dir {
            Some(dir) => format!("{subject} is {} of tile {}", dir.name(), bearing.from),
            None => format!("{subject} is here, on tile {}", bearing.from),
        }
    }

    /// "N 15, E thicket, S rim".
    pub(crate) fn edge_words(&self, edges: impl Iterator<Item = (Dir, Edge)>) -> String {
        let words = edges.map(|(dir, edge)| match edge {
            Edge::Open(tile) => format!("{dir} {tile}"),
            Edge::Thicket => format!("{dir} thicket"),
            Edge::Rim => format!("{dir} rim"),
        });
        prose::join(words, ", ")
    }

    /// A line for each of the viewer's parties, the one that is being ordered first, and one for
    /// what other players have shared.
    pub(crate) fn bearing_lines(&self, view: &View, most: usize) -> Vec<String> {
        let mut parties: Vec<Own> = view.held().collect();
        parties.sort_by_key(|party| Some(party.seat) != view.viewer.seat());
        let line = |title: String, bearings: &[Bearing]| {
            let words = prose::join(self.latest_bearings(view, bearings).iter().take(most), "; ");
            (!words.is_empty()).then(|| format!("{title}: {words}."))
        };
        let own = parties.into_iter().map(|party| {
            let title = format!("Bearings for {}", self.party_name(party.seat));
            line(title, &party.secrets.notes.bearings)
        });
        let heard: Vec<Bearing> = self
            .heard_bearings(view)
            .into_iter()
            .map(|it| it.1)
            .collect();
        own.chain([line("Shared with you".to_owned(), &heard)])
            .flatten()
            .collect()
    }

    /// FO-61: the bearings that the viewer has from other players' parties, the oldest first.
    pub(crate) fn heard_bearings(&self, view: &View) -> Vec<(Seat, Bearing)> {
        let mut heard = Vec::new();
        for &(taker, bearing) in view.held().flat_map(|party| &party.secrets.notes.heard) {
            if view.party(taker).is_none() && !heard.contains(&(taker, bearing)) {
                heard.push((taker, bearing));
            }
        }
        heard.sort_by_key(|(_, bearing)| bearing.turn);
        heard
    }

    /// The latest bearing of each thing that is still in the wood: the haven's, then the newest.
    fn latest_bearings(&self, view: &View, bearings: &[Bearing]) -> Vec<String> {
        let mut latest: Vec<Bearing> = Vec::new();
        for &bearing in bearings.iter().rev().filter(|_| self.notes) {
            let matters = match bearing.of {
                Subject::Haven => true,
                Subject::Ward(ward) => matches!(
                    view.layout[ward].standing,
                    Standing::Stray | Standing::Captive | Standing::Unseen
                ),
                Subject::Horn(_) => bearing.turn + 2 > view.turn,
            };
            if matters && latest.iter().all(|later| later.of != bearing.of) {
                latest.push(bearing);
            }
        }
        latest.sort_by_key(|bearing| bearing.of != Subject::Haven);
        latest
            .into_iter()
            .map(|bearing| self.dated(bearing))
            .collect()
    }

    pub(crate) fn dated(&self, bearing: Bearing) -> String {
        format!("{} (turn {})", self.bearing_words(bearing), bearing.turn)
    }

    fn health(&self, view: &View, who: PieceId) -> String {
        let (name, figure) = (self.name(who), view.layout[who]);
        match (figure.standing, figure.at) {
            (Standing::Fallen(turn), _) => format!("{name} (fallen until turn {turn})"),
            (_, Some(_)) => format!("{name} ({}/{})", figure.life, self.profile(who).wounds),
            (_, None) => name.to_owned(),
        }
    }

    /// "ready", "deciding" and so on.
    pub(crate) fn readiness(&self, view: &View, seat: Seat) -> &'static str {
        match view.stage {
            _ if view.layout.members(seat).is_empty() => "fallen",
            Stage::Window if view.waiting.contains(seat) => "deciding",
            Stage::Assault if view.waiting.contains(seat) => "defending",
            Stage::Over(_) => "finished",
            _ => "ready",
        }
    }

    fn party_words(&self, view: &View, seat: Seat) -> String {
        let heroes = prose::list(
            self.parties[seat.index()]
                .iter()
                .map(|hero| self.health(view, hero)),
            "and",
        );
        let Some((at, cards)) = view.parties[seat.index()].seen else {
            return format!("{heroes}: out of sight, {}.", self.readiness(view, seat));
        };
        let wards = view.layout.members(seat).among(self.wards);
        let led = prose::list(wards.iter().map(|ward| self.health(view, ward)), "and");
        let led = if wards.is_empty() {
            led
        } else {
            format!(", leading {led}")
        };
        let hand = match view.party(seat) {
            Some(own) => format!(
                "holding {} ({} in the deck)",
                card_list(own.secrets.hand),
                own.secrets.deck.len()
            ),
            None => prose::count(cards, "card", "cards"),
        };
        let shown = view.parties[seat.index()].go.and_then(|go| go.shown);
        let shown = shown.map_or(String::new(), |shown| {
            format!(" {}", self.challenge_words(shown))
        });
        format!(
            "{heroes} at {at}{led}: {hand}, {}.{shown}",
            self.readiness(view, seat)
        )
    }

    fn band_words(&self, band: &Band) -> String {
        let foe = self.foe(band.label.kind);
        let size = if foe.count > 1 {
            format!(" (×{})", band.size)
        } else {
            String::new()
        };
        let hurt = if foe.profile.wounds > 1 {
            format!(" ({}/{})", band.life, foe.profile.wounds)
        } else {
            String::new()
        };
        let captives = if band.captives.is_empty() {
            String::new()
        } else {
            format!(" holding {}", self.names(band.captives))
        };
        format!(
            "{}{size}{hurt} at {}{captives}",
            self.band_name(band.label),
            band.at
        )
    }

    pub(crate) fn position_words(&self, view: &View, notes: &Notes) -> Vec<String> {
        let mut lines = vec![format!("Goal: {}.", self.goal_words())];
        lines.extend(self.seats().map(|seat| self.party_words(view, seat)));
        let mut list = |title: &str, items: Vec<String>| {
            if !items.is_empty() {
                lines.push(format!("{title}: {}.", items.join("; ")));
            }
        };

        let ward = |ward: PieceId| match view.layout[ward].standing {
            Standing::Stray => Some(format!(
                "{} astray at {}",
                self.health(view, ward),
                view.layout.spot(ward)
            )),
            Standing::Aboard => Some(format!("{} {}", self.name(ward), self.aboard)),
            Standing::Lost => Some(format!("{} lost", self.name(ward))),
            Standing::Unseen => Some(format!("{} out of sight", self.name(ward))),
            _ => None,
        };
        list("Sought", self.wards.iter().filter_map(ward).collect());
        list(
            "Enemies",
            view.layout
                .bands
                .iter()
                .map(|band| self.band_words(band))
                .collect(),
        );
        let landmarks = self.landmarks.iter().zip(&view.landmarks);
        list(
            "Landmarks",
            landmarks
                .filter_map(|(landmark, tile)| {
                    Some(format!("{} at {}", landmark.name, (*tile)?.centre()))
                })
                .collect(),
        );

        let noted = self.tiles().filter(|_| self.notes).filter_map(|tile| {
            let edges = self.edge_words(
                Dir::SQUARE
                    .into_iter()
                    .filter_map(|dir| Some((dir, notes.edge(tile, dir)?))),
            );
            (!edges.is_empty()).then(|| format!("tile {tile} has {edges}"))
        });
        let noted = prose::join(noted, "; ");
        lines.extend(self.bearing_lines(view, usize::MAX));
        lines.extend((!noted.is_empty()).then(|| format!("Notes: {noted}.")));

        let text = prose::clip(&lines.join("\n"), WORDS_LIMIT);
        text.lines().map(str::to_owned).collect()
    }

    /// FO-47: the true map and every trail.
    pub(crate) fn secrets(&self, state: &State) -> Vec<String> {
        let wood = &state.wood;
        let tiles: Vec<_> = self.grid.points().map(|cell| wood.tile(cell)).collect();
        let rows = tiles
            .chunks(self.grid.width as usize)
            .map(|row| prose::join(row, " "));
        let mut lines = vec![format!(
            "The true wood, row by row from the north: {}.",
            prose::join(rows, " / ")
        )];

        let edges = tiles
            .iter()
            .flat_map(|&tile| [(tile, Dir::E), (tile, Dir::S)]);
        let thickets: Vec<String> = (edges
            .filter(|&(tile, dir)| wood.edge(tile, dir) == Edge::Thicket))
        .filter_map(|(tile, dir)| Some(format!("{tile} and {}", wood.across(tile, dir, true)?)))
        .collect();
        if !thickets.is_empty() {
            lines.push(format!("Thickets stood between {}.", thickets.join("; ")));
        }
        let landmarks = (self.landmarks.iter().zip(&state.landmarks))
            .map(|(landmark, tile)| format!("{} on {tile}", landmark.name));
        lines.push(format!("Landmarks: {}.", prose::join(landmarks, ", ")));
        lines.extend(state.trails.iter().map(|trail| {
            let mark = trail
                .mark
                .map_or(String::new(), |mark| format!(", making for {mark}"));
            format!(
                "{}: {}{mark}.",
                self.mover_name(trail.mover),
                prose::join(&trail.tiles, " → ")
            )
        }));
        lines
    }
}
