//! Stages 2 and 3: how strays and bands move (FO-21).

use std::cmp::Reverse;

use sandtable_core::{Audience, Chance, Dir, PieceId};

use crate::rules::{
    event::{Event, Urge},
    figures::{Group, Profile},
    play::{Play, Stream},
    state::{Layout, Mover, Standing},
    wood::{Spot, Tile},
};

const WANDERING_STEPS: usize = 2;
pub const RUNNING_STEPS: usize = 3;

/// A stray or band that is about to move.
#[derive(Clone, Copy)]
struct Roamer<'r> {
    mover: Mover,
    at: Spot,
    profile: &'r Profile,
    /// Those whose presence makes it stay.
    company: Group,
}

impl<'a> Play<'a, '_> {
    /// Adds a spot to a mover's trail. FO-26: a mark is dropped on reaching its tile.
    pub fn tread(&mut self, mover: Mover, at: Spot) {
        let trail = self.state.trail(mover);
        if trail.tiles.last() != Some(&at.tile) {
            trail.tiles.push(at.tile);
        }
        trail.mark.take_if(|mark| *mark == at.tile);
    }

    /// FO-26: draws a mover to a tile, in place of any earlier mark.
    pub fn set_mark(&mut self, mover: Mover, from: Tile, to: Tile) {
        self.state.trail(mover).mark = (from != to).then_some(to);
    }

    /// Draws the bands without captives that are within range of a tile to it.
    pub fn rouse_bands(&mut self, tile: Tile, range: i16) {
        for index in 0..self.state.layout.bands.len() {
            let band = &self.state.layout.bands[index];
            if band.captives.is_empty() && self.state.wood.range(band.at.tile, tile) <= range {
                self.set_mark(Mover::Band(band.label), band.at.tile, tile);
            }
        }
    }

    pub fn place_ward(&mut self, ward: PieceId, at: Spot) {
        self.state.layout[ward].at = Some(at);
        self.tread(Mover::Ward(ward), at);
    }

    pub fn place_band(&mut self, index: usize, at: Spot) {
        let band = &mut self.state.layout.bands[index];
        band.at = at;
        let (label, captives) = (band.label, band.captives);
        self.tread(Mover::Band(label), at);
        captives.iter().for_each(|ward| self.place_ward(ward, at));
    }

    /// Both stages. `before` is the table as the players last saw it.
    pub fn roam(&mut self, before: Option<&Layout>) {
        for ward in self.state.layout.all(Standing::Stray).iter() {
            let (at, profile) = (self.state.layout.spot(ward), self.rules.profile(ward));
            let stray = Roamer {
                mover: Mover::Ward(ward),
                at,
                profile,
                company: self.rules.heroes,
            };
            let (urge, path) = self.wander(stray);
            path.iter().for_each(|&spot| self.place_ward(ward, spot));
            self.log(stray.mover, urge, path);
        }

        let mut urges = Vec::new();
        for index in 0..self.state.layout.bands.len() {
            if !self.state.layout.bands[index].captives.is_empty() {
                urges.push(Urge::Exit);
                continue;
            }
            let (urge, path) = self.wander(self.roamer(index));
            self.move_band(index, urge, path);
            urges.push(urge);
        }

        let mut index = 0;
        for urge in urges {
            if self.state.is_over() {
                break;
            }
            let stays = match urge {
                Urge::Exit => self.haul(index),
                Urge::Flight => true,
                _ => {
                    self.rush(
                        index,
                        if urge == Urge::Company {
                            RUNNING_STEPS
                        } else {
                            1
                        },
                    );
                    true
                }
            };
            index += usize::from(stays);
        }
        if self.step.is_heard() {
            self.report_moves(before);
        }
    }

    fn roamer(&self, index: usize) -> Roamer<'a> {
        let band = &self.state.layout.bands[index];
        let foe = self.rules.foe(band.label.kind);
        Roamer {
            mover: Mover::Band(band.label),
            at: band.at,
            profile: &foe.profile,
            company: foe.prey,
        }
    }

    fn move_band(&mut self, index: usize, urge: Urge, path: Vec<Spot>) {
        path.iter().for_each(|&spot| self.place_band(index, spot));
        self.log(
            Mover::Band(self.state.layout.bands[index].label),
            urge,
            path,
        );
        self.board();
    }

    fn log(&mut self, mover: Mover, urge: Urge, path: Vec<Spot>) {
        self.step
            .tell(Audience::UMPIRE, Event::Roamed { mover, urge, path });
    }

    /// FO-22: the first row that fits, and the spots that it takes the mover through.
    fn wander(&mut self, roamer: Roamer) -> (Urge, Vec<Spot>) {
        let (layout, tile) = (&self.state.layout, roamer.at.tile);
        let others = |group: Group| match roamer.mover {
            Mover::Ward(ward) => group.without(ward),
            _ => group,
        };
        let present = others(layout.afoot(|spot| spot.tile == tile));
        let lures = others(layout.afoot(|_| true)).among(roamer.profile.lure);
        let shunned = present.among(roamer.profile.abilities.shuns);
        let mut threats: Vec<Spot> = shunned.iter().map(|who| layout.spot(who)).collect();
        if let Mover::Ward(_) = roamer.mover {
            threats.extend(layout.bands_on(tile).map(|band| band.at));
        }

        if !threats.is_empty() {
            self.state.trail(roamer.mover).mark = None;
            return (Urge::Flight, self.flee(roamer, &threats));
        }
        if present.meets(roamer.company) {
            self.state.trail(roamer.mover).mark = None;
            return (Urge::Company, vec![roamer.at]);
        }
        if let Some(mark) = self.state.trail(roamer.mover).mark {
            return (
                Urge::Mark(mark),
                self.approach(roamer, mark.centre(), WANDERING_STEPS),
            );
        }
        let die = Stream::Wandering.of(self.step).for_nobody().d6();
        let path = match Dir::SQUARE.get(usize::from(die) - 1) {
            Some(&heading) => self.head(roamer, heading, WANDERING_STEPS),
            None => self.approach(roamer, self.nearest(roamer, lures), WANDERING_STEPS),
        };
        (Urge::Die(die), path)
    }

    /// FO-24: the spot of the nearest of these figures, or the mover's own if there is none.
    fn nearest(&self, roamer: Roamer, figures: Group) -> Spot {
        let mut spots = figures.iter().map(|who| self.state.layout.spot(who));
        if figures.len() < 2 {
            return spots.next().unwrap_or(roamer.at);
        }
        let routes = self
            .state
            .wood
            .routes(roamer.at, roamer.profile.abilities.flier);
        spots
            .min_by_key(|&spot| routes.steps(spot))
            .unwrap_or(roamer.at)
    }

    fn head(&self, roamer: Roamer, heading: Dir, steps: usize) -> Vec<Spot> {
        let flier = roamer.profile.abilities.flier;
        trace(roamer.at, steps, |spot| {
            self.state.wood.step_on(spot, heading, flier)
        })
    }

    fn approach(&self, roamer: Roamer, goal: Spot, steps: usize) -> Vec<Spot> {
        if goal.tile == roamer.at.tile {
            return trace(roamer.at, steps, |spot| {
                spot.toward(goal.side).unwrap_or(spot)
            });
        }
        let routes = self.state.wood.routes(goal, roamer.profile.abilities.flier);
        trace(roamer.at, steps, |spot| routes.next(spot))
    }

    /// FO-25.
    fn flee(&self, roamer: Roamer, threats: &[Spot]) -> Vec<Spot> {
        let flier = roamer.profile.abilities.flier;
        let is_open = |&dir: &Dir| self.state.wood.across(roamer.at.tile, dir, flier).is_some();
        let heading = Dir::SQUARE.into_iter().filter(is_open).min_by_key(|&dir| {
            let safety = threats
                .iter()
                .map(|threat| threat.steps_to(Some(dir)))
                .min();
            (Reverse(safety), roamer.at.steps_to(Some(dir)))
        });
        self.head(roamer, heading.expect("no tile is cut off"), RUNNING_STEPS)
    }

    /// FO-27.
    fn rush(&mut self, index: usize, steps: usize) {
        let (band, layout) = (self.roamer(index), &self.state.layout);
        let prey = layout
            .afoot(|spot| spot.tile == band.at.tile)
            .among(band.company);
        let spots = prey.iter().map(|who| layout.spot(who));
        if let Some(goal) = spots.min_by_key(|spot| band.at.steps_to(spot.side)) {
            self.move_band(index, Urge::Rush, self.approach(band, goal, steps));
        }
    }

    /// FO-28, FO-29: a band carries its captives a step. Says whether it is still in the wood.
    fn haul(&mut self, index: usize) -> bool {
        let kind = self.state.layout.bands[index].label.kind;
        let exit = self
            .rules
            .foe(kind)
            .exit
            .expect("only a band with an exit keeps captives");
        let exit = self.state.landmarks[exit].centre();
        self.move_band(
            index,
            Urge::Exit,
            self.approach(self.roamer(index), exit, 1),
        );

        let stays = self.state.layout.bands[index].at != exit || self.state.is_over();
        if !stays {
            let band = self.state.layout.bands.remove(index);
            self.lose(band.captives, Some(kind));
            self.board();
        }
        stays
    }

    /// FO-47, FO-48: tells where figures now stand, and nothing of the way they came.
    fn report_moves(&mut self, before: Option<&Layout>) {
        let (rules, layout) = (self.rules, self.state.layout.clone());
        let (mut quiet, mut news) = (Vec::new(), Vec::new());
        for ward in layout.all(Standing::Stray).iter() {
            let at = layout.spot(ward);
            let by = layout
                .afoot(|spot| spot.tile == at.tile)
                .among(rules.heroes);
            match before.and_then(|before| before[ward].at) {
                Some(was) if was == at => {}
                was if was.is_none_or(|was| was.tile != at.tile) && !by.is_empty() => {
                    news.push((at.tile, Event::Glimpsed { ward, at, by }))
                }
                _ => quiet.push((Mover::Ward(ward), at)),
            }
        }
        for (index, band) in layout.bands.iter().enumerate() {
            let (at, kind, label) = (band.at, band.label.kind, rules.label(self.state, index));
            let mut earlier = before.iter().flat_map(|before| &before.bands);
            if earlier.any(|was| was.label == band.label && was.at == at) {
                continue;
            }
            let close = layout.afoot(|spot| spot == at).among(rules.foe(kind).prey);
            let near = layout
                .afoot(|spot| spot.tile == at.tile)
                .among(rules.foe(kind).prey);
            if !band.captives.is_empty() {
                news.push((
                    at.tile,
                    Event::Hauled {
                        band: label,
                        captives: band.captives,
                        at,
                    },
                ));
            } else if !near.is_empty() {
                let (is_close, size) = (!close.is_empty(), band.size);
                news.push((
                    at.tile,
                    Event::Menaced {
                        kind,
                        size,
                        at,
                        prey: if is_close { close } else { near },
                        is_close,
                    },
                ));
            } else {
                quiet.push((Mover::Band(label), at));
            }
        }

        if rules.dark {
            news.extend(
                quiet
                    .into_iter()
                    .map(|seen| (seen.1.tile, Event::Stirred(vec![seen]))),
            );
        } else if !quiet.is_empty() {
            self.step.announce(Event::Stirred(quiet));
        }
        news.into_iter()
            .for_each(|(tile, event)| self.show(tile, event));
    }
}

/// A spot and those that so many steps lead to, leaving out the steps that are wasted.
fn trace(from: Spot, steps: usize, next: impl Fn(Spot) -> Spot) -> Vec<Spot> {
    let mut path: Vec<Spot> = std::iter::successors(Some(from), |&spot| Some(next(spot)))
        .take(steps + 1)
        .collect();
    path.dedup();
    path
}
