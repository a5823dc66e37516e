//! What is drawn: figures on the maps, hands of cards, and the final disclosure.

pub mod account;
pub mod chart;

use sandtable_core::{
    Dir, Icon, PieceId, Reveal, Scene, Seat, Side, Viewer, prose,
    scene::{At, Banner, Counter, Face, Ink, Item, Look, Mark, Row, Strip},
};

use crate::{
    Forest,
    rules::{
        duel::{Contest, lowest_first},
        notes::Notes,
        state::{Band, Mover, Standing, State},
        view::{Own, View},
        wood::{Spot, Tile},
    },
    scene::chart::Chart,
};

/// A counter's width in spots.
const COUNTER: f32 = 1.3;
/// How far out a side spot is drawn, so that a counter there stays clear of the next tile.
const SIDE: f32 = 0.88;

/// A counter on a spot, if its tile is on the chart.
fn counter(
    chart: &Chart,
    spot: Spot,
    ink: Ink,
    icon: Icon,
    name: &str,
    tag: String,
) -> Option<Counter> {
    let At(x, y) = chart.places.point(spot.tile.centre())?.into();
    let (dx, dy) = spot.side.map_or((0, 0), Dir::vector);
    let at = At(x + f32::from(dx) * SIDE, y + f32::from(dy) * SIDE);
    Some(Counter {
        size: COUNTER,
        ..Counter::new(at, ink, icon, name, tag)
    })
}

impl Forest {
    /// Red is left to the enemy, and green, which the trees have, comes last.
    pub(crate) fn party_ink(&self, seat: Seat) -> Ink {
        Ink::Side(Side([0, 3, 4, 5, 7, 2][seat.index()]))
    }

    pub(crate) fn figure_ink(&self, who: PieceId) -> Ink {
        self.party_of(who)
            .map_or(Ink::Gold, |seat| self.party_ink(seat))
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let mut table = self.table_chart();
        let unseen: Vec<_> = (self.tiles().filter(|&tile| !view.sees(tile)))
            .flat_map(|tile| table.places.square(tile))
            .collect();
        if !unseen.is_empty() {
            table.board.marks.insert(0, Mark::Fog { cells: unseen });
        }
        if let Some(own) = view.own() {
            let cells = table.places.square(own.at.tile).collect();
            table.board.marks.insert(
                0,
                Mark::Zone {
                    cells,
                    ink: self.party_ink(own.seat),
                },
            );
        }
        let mut charts = vec![table];

        let notes = self.knowledge(view);
        let mut words = self.position_words(view, &notes);
        if let Some(truth) = &view.truth {
            charts.push(self.true_chart(&truth.wood));
            words.retain(|line| !line.starts_with("Notes") && !line.starts_with("Bearings"));
            words.extend(self.secrets(truth).into_iter().take(1));
        } else if self.steers_by_notes(view) {
            charts.insert(0, self.notes_chart(view, &notes));
        }
        charts
            .iter_mut()
            .for_each(|chart| self.populate(chart, view));
        // A third board also gives the notes a row to themselves, which they need on a phone.
        if let Some(own) = view.own().filter(|_| self.notes) {
            charts.push(self.close_up(view, own.at.tile, &notes));
        }

        Scene {
            subtitle: self.caption(view),
            banners: self.seats().map(|seat| self.banner(view, seat)).collect(),
            boards: charts.into_iter().map(|chart| chart.board).collect(),
            strips: self.hands(view).into_iter().collect(),
            words,
            ..Scene::default()
        }
    }

    /// FO-1: the table with nothing on it, since where anything starts is drawn with the game.
    pub(crate) fn bare_table(&self) -> Scene {
        let words = format!(
            "A wood of {} tiles, shuffled in secret. Goal: {}.",
            self.grid.area(),
            self.goal_words()
        );
        Scene {
            subtitle: "The tiles in number order: the true wood is shuffled at the start"
                .to_owned(),
            boards: vec![self.table_chart().board],
            words: vec![words],
            ..Scene::default()
        }
    }

    fn banner(&self, view: &View, seat: Seat) -> Banner {
        let cards = (view.parties[seat.index()].seen).map_or(String::new(), |(_, cards)| {
            format!(" · {}", prose::count(cards, "card", "cards"))
        });
        Banner {
            ink: self.party_ink(seat),
            name: self.party_name(seat),
            note: format!("{}{cards}", self.readiness(view, seat)),
            active: view.waiting.contains(seat),
        }
    }

    /// Puts on a chart the landmarks and figures that stand on its tiles.
    fn populate(&self, chart: &mut Chart, view: &View) {
        for (index, (landmark, tile)) in self.landmarks.iter().zip(&view.landmarks).enumerate() {
            let Some(centre) = tile.and_then(|tile| chart.places.point(tile.centre())) else {
                continue;
            };
            // The haven is in the middle, where wards must go. An exit keeps out of the way.
            let (shift, size) = if index == self.haven {
                let cells = tile
                    .iter()
                    .flat_map(|&tile| chart.places.square(tile))
                    .collect();
                chart.board.marks.insert(
                    0,
                    Mark::Zone {
                        cells,
                        ink: Ink::Gold,
                    },
                );
                (0.0, 1.7)
            } else {
                (0.9, 1.1)
            };
            let at = At(f32::from(centre.x) + shift, f32::from(centre.y) + shift);
            chart.board.marks.push(Mark::Sign {
                at,
                icon: landmark.icon,
                ink: Ink::Foe,
                size,
            });
        }

        let bands = view
            .layout
            .bands
            .iter()
            .filter_map(|band| self.band_counter(chart, view, band));
        let strays = view
            .layout
            .all(Standing::Stray)
            .iter()
            .filter_map(|ward| self.figure_counter(chart, view, ward));
        let parties = self
            .seats()
            .filter_map(|seat| self.party_counter(chart, view, seat));
        chart.board.counters = bands.chain(strays).chain(parties).collect();
    }

    /// One tile, with a counter for each figure on it.
    fn close_up(&self, view: &View, tile: Tile, notes: &Notes) -> Chart {
        let mut chart = self.tile_chart(tile, notes);
        self.populate(&mut chart, view);
        let bands =
            (view.layout.bands.iter()).filter_map(|band| self.band_counter(&chart, view, band));
        let figures = view
            .layout
            .those(|figure| figure.standing != Standing::Captive)
            .iter();
        let counters =
            bands.chain(figures.filter_map(|who| self.figure_counter(&chart, view, who)));
        chart.board.counters = counters
            .map(|counter| Counter {
                size: 0.62,
                ..counter
            })
            .collect();
        chart
    }

    fn figure_counter(&self, chart: &Chart, view: &View, who: PieceId) -> Option<Counter> {
        let (figure, profile) = (view.layout[who], self.profile(who));
        let mut counter = counter(
            chart,
            figure.at?,
            self.figure_ink(who),
            profile.icon,
            &profile.name,
            self.tag(who),
        )?;
        counter.strength = Some((figure.life, profile.wounds));
        match figure.standing {
            Standing::With(seat) => counter.ink = self.party_ink(seat),
            Standing::Fallen(_) => counter.states.push(Look::Down),
            _ => {}
        }
        Some(counter)
    }

    /// A party is one counter, since four would spill over the next tile.
    fn party_counter(&self, chart: &Chart, view: &View, seat: Seat) -> Option<Counter> {
        let (at, _) = view.parties[seat.index()].seen?;
        let (heroes, members) = (self.parties[seat.index()], view.layout.members(seat));
        let leader = self.leader(view, seat);
        let mut counter = counter(
            chart,
            at,
            self.party_ink(seat),
            self.profile(leader).icon,
            self.name(leader),
            self.tag(leader),
        )?;
        counter.strength = Some((
            heroes.iter().map(|hero| view.layout[hero].life).sum(),
            heroes.iter().map(|hero| self.profile(hero).wounds).sum(),
        ));
        counter.badges = members
            .without(leader)
            .iter()
            .map(|who| self.profile(who).icon)
            .collect();
        if members.is_empty() {
            counter.states.push(Look::Down);
        }
        Some(counter)
    }

    fn band_counter(&self, chart: &Chart, view: &View, band: &Band) -> Option<Counter> {
        let foe = self.foe(band.label.kind);
        let (name, tag) = (self.band_name(band.label), self.seen_tag(view, band));
        let mut counter = counter(chart, band.at, Ink::Foe, foe.profile.icon, &name, tag)?;
        counter.strength = Some(if foe.count == 1 {
            (band.life, foe.profile.wounds)
        } else {
            (band.size, foe.count)
        });
        counter.badges = band
            .captives
            .iter()
            .map(|ward| self.profile(ward).icon)
            .collect();
        Some(counter)
    }

    /// The viewer's hands, with the one in use first.
    fn hands(&self, view: &View) -> Option<Strip> {
        let mut held: Vec<Own> = view.held().collect();
        held.sort_by_key(|party| Some(party.seat) != view.viewer.seat());
        let row = |party: &Own| {
            let hand = party.secrets.hand;
            let allowed = party
                .go
                .shown
                .map_or(hand, |shown| self.duel(shown.contest).allowed(hand));
            let item = |card| Item {
                face: Face::Card(card),
                counts: allowed.contains(card),
            };
            Row {
                ink: self.party_ink(party.seat),
                icon: self.parties[party.seat.index()]
                    .iter()
                    .next()
                    .map(|hero| self.profile(hero).icon),
                label: self.party_name(party.seat),
                items: lowest_first(hand).into_iter().map(item).collect(),
                note: format!("{} in the deck", party.secrets.deck.len()),
            }
        };
        let mut rows: Vec<Row> = held.iter().map(row).collect();
        let mut footer = "Red attacks · black defends · any card takes a step".to_owned();
        if let Some(shown) = view.own().and_then(|own| own.go.shown) {
            let items = vec![Item {
                face: Face::Card(shown.card),
                counts: true,
            }];
            rows.insert(
                0,
                Row {
                    ink: Ink::Foe,
                    label: match shown.contest {
                        Contest::Attack(bout) | Contest::Defence(bout) => {
                            self.foe(bout.kind).one.clone()
                        }
                        Contest::Convincing(ward) => self.name(ward).to_owned(),
                    },
                    note: "the umpire's draw".to_owned(),
                    items,
                    ..Row::default()
                },
            );
            footer = self.challenge_words(shown);
        }
        (!held.is_empty()).then(|| Strip {
            title: if held.len() == 1 {
                "Your hand"
            } else {
                "Hands"
            }
            .to_owned(),
            rows,
            footer,
        })
    }

    /// FO-47: the true wood with everyone's wanderings, beside the table.
    pub(crate) fn disclose(&self, state: &State) -> Reveal {
        let view = self.look(state, Viewer::Umpire);
        let mut scene = self.picture(&view);
        let chart = self.true_chart(&state.wood);
        let mut trails = Vec::new();
        // The parties come first in the list and are drawn last, nearest the middle of the paths.
        for (trail, lane) in state
            .trails
            .iter()
            .zip(0u8..)
            .filter(|(trail, _)| trail.tiles.len() > 1)
        {
            let ink = match trail.mover {
                Mover::Party(seat) => self.party_ink(seat),
                Mover::Ward(_) => Ink::Gold,
                Mover::Band(_) => Ink::Foe,
            };
            let shift =
                f32::from((lane % 11).div_ceil(2)) * if lane % 2 == 0 { 0.11 } else { -0.11 };
            let centres = trail
                .tiles
                .iter()
                .filter_map(|tile| chart.places.point(tile.centre()));
            let path: Vec<At> = centres
                .map(|point| At(f32::from(point.x) + shift, f32::from(point.y) + shift))
                .collect();
            trails.push(Mark::Ring {
                at: path[0],
                radius: 0.15,
                ink,
            });
            trails.push(Mark::Trail { path, ink });
        }

        let true_board = &mut scene.boards[1];
        true_board.caption = "The true wood, with all trails".to_owned();
        true_board.marks.splice(0..0, trails.into_iter().rev());
        true_board
            .counters
            .iter_mut()
            .for_each(|counter| counter.size = 1.0);
        scene.strips.clear();
        Reveal {
            scene,
            secrets: self.secrets(state),
        }
    }
}
