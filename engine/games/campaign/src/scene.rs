//! The country as one viewer knows it, as a picture and in words.

use sandtable_core::{
    Icon, Point, Reveal, Scene, Side, Viewer,
    fixture::Venue,
    prose,
    roster::sighting_tag,
    scene::{At, Banner, Board, Counter, Ink, Look, Mark},
};

use crate::{
    Campaign,
    rules::{
        state::{Army, Battle, Phase, Sighting, Stance, State},
        view::View,
    },
};

/// The most characters in a scene's words, with their line breaks.
const WORDS_LIMIT: usize = 3400;

/// What a counter stands for.
#[derive(Clone, Copy)]
pub enum Known<'v> {
    Army(Side, &'v Army),
    Seen(&'v Sighting),
}

impl Campaign {
    /// The armies that a viewer knows in full and then their sightings, each with its tag.
    pub(crate) fn known<'v>(&self, view: &'v View) -> Vec<(String, Known<'v>)> {
        let mut all = Vec::new();
        for &(side, ref faction) in &view.factions {
            let armies = faction.armies.iter();
            all.extend(armies.map(|it| (self.tag(side, it.number), Known::Army(side, it))));
        }
        let sightings = view
            .command()
            .into_iter()
            .flat_map(|(_, own)| &own.sightings);
        all.extend(
            sightings
                .zip(1..)
                .map(|(it, nth)| (sighting_tag(nth), Known::Seen(it))),
        );
        all
    }

    pub(crate) fn picture(&self, view: &View) -> Scene {
        let mut board = Board::new(self.theatre.map());
        if let Ok((side, own)) = view.command() {
            let cells = self.theatre.grid().points();
            let unseen = cells.filter(|&at| !self.overlooks(&view.common, side, own, at));
            let cells = unseen.collect();
            board.marks.push(Mark::Fog { cells });
        }
        board.marks.extend(self.land(view));
        board
            .marks
            .extend(view.battles.iter().map(|battle| Mark::Sign {
                at: battle.at.into(),
                icon: Icon::CrossedSwords,
                ink: Ink::Harm,
                size: 0.9,
            }));
        for (tag, known) in self.known(view) {
            board.counters.push(self.counter(view, tag, known));
            if let Known::Army(_, army) = known
                && !army.route.is_empty()
            {
                let cells = std::iter::once(&army.at).chain(&army.route);
                board.marks.push(Mark::Move {
                    path: cells.map(|&cell| cell.into()).collect(),
                    ink: Ink::Choice,
                });
            }
        }
        Scene {
            subtitle: self.caption(view.common.round, view.common.phase),
            banners: self.sides().map(|side| self.banner(view, side)).collect(),
            boards: vec![board],
            words: self.words(view),
            ..Scene::default()
        }
    }

    /// Each faction's land in its colour, and each place's flag and name.
    fn land(&self, view: &View) -> Vec<Mark> {
        let mut marks = Vec::new();
        for side in self.sides() {
            let cells = view
                .common
                .holdings(side)
                .flat_map(|it| &self.provinces[it]);
            let (cells, ink): (Vec<Point>, _) = (cells.copied().collect(), side.into());
            marks.extend((!cells.is_empty()).then_some(Mark::Zone { cells, ink }));
        }
        for (place, owner) in self.places.iter().zip(&view.common.owners) {
            let At(x, y) = place.at.into();
            if view.battles.iter().all(|battle| battle.at != place.at) {
                marks.push(Mark::Sign {
                    at: place.at.into(),
                    icon: Icon::FlyingFlag,
                    ink: owner.map_or(Ink::Gold, Ink::from),
                    size: 0.6,
                });
            }
            marks.push(Mark::Label {
                at: At(x, y + 0.75),
                text: place.name.clone(),
                ink: Ink::Plain,
                size: 0.42,
                of: Some(place.at),
            });
        }
        marks
    }

    fn counter(&self, view: &View, tag: String, known: Known) -> Counter {
        match known {
            Known::Army(side, army) => {
                let troops = army.pieces.iter().map(|piece| self.troop(piece));
                let icon = troops
                    .rev()
                    .max_by_key(|it| it.cost)
                    .map_or(Icon::FlyingFlag, |it| it.icon);
                let fit = army.pieces.iter().filter(|piece| piece.strength > 0);
                Counter {
                    strength: Some((fit.count() as u8, army.pieces.len() as u8)),
                    badges: Vec::from_iter(match army.stance {
                        Stance::Engage => None,
                        Stance::Withdraw => Some(Icon::Run),
                        Stance::Garrison => Some(Icon::Castle),
                    }),
                    ..Counter::new(army.at, side, icon, &army.name, tag)
                }
            }
            Known::Seen(it) => Counter {
                strength: it.in_sight.then_some((it.size, it.size)),
                states: Vec::from_iter((!it.in_sight).then_some(Look::LastSeen(seen_in(view)))),
                ..Counter::new(it.at, it.side, Icon::Spears, self.seen(it), tag)
            },
        }
    }

    fn banner(&self, view: &View, side: Side) -> Banner {
        let common = &view.common;
        Banner {
            ink: side.into(),
            name: self.name(side).to_owned(),
            note: match common.out.contains(side.seat()) {
                true => "out".to_owned(),
                false => prose::count(common.points[side.index()], "point", "points"),
            },
            active: self.awaited(common, &view.battles).contains(side.seat()),
        }
    }

    /// "Riders at D4, bound for Kelso".
    pub(crate) fn whereabouts(&self, army: &Army) -> String {
        let mut words = format!("{} at {}", army.name, self.spot(army.at));
        if let Some(&goal) = army.route.last() {
            words += &format!(", bound for {}", self.spot(goal));
        }
        words
            + match army.stance {
                Stance::Engage => "",
                Stance::Withdraw => ", avoiding battle",
                Stance::Garrison => ", in garrison",
            }
    }

    /// Where a battle is being fought, in words that follow its name.
    pub(crate) fn venue(&self, battle: &Battle) -> &'static str {
        match battle.venue {
            _ if battle.claim.is_some() => "A result is waiting to be agreed",
            None => "Its sides are choosing how to fight it",
            Some(Venue::Game(_)) => "It is being played in a game of its own",
            Some(Venue::Table) => "It is being fought on a real table",
            Some(Venue::Computer) => "The computer is fighting it",
        }
    }

    fn words(&self, view: &View) -> Vec<String> {
        let (common, mut lines) = (&view.common, Vec::new());
        for battle in &view.battles {
            lines.push(format!(
                "{}, at {}. {}.",
                self.billing(battle),
                battle.at,
                self.venue(battle)
            ));
        }
        for (tag, known) in self.known(view) {
            lines.push(match known {
                Known::Army(_, army) => {
                    format!(
                        "{tag} {}: {}.",
                        self.whereabouts(army),
                        army.piece_names().join(", ")
                    )
                }
                Known::Seen(it) => {
                    let when = if it.in_sight { "in sight" } else { "last seen" };
                    format!("{tag} {}, {when} at {}.", self.seen(it), self.spot(it.at))
                }
            });
        }
        for (side, faction) in &view.factions {
            lines.push(format!(
                "Treasury of {}: {} coin.",
                self.name(*side),
                faction.treasury
            ));
        }
        for owner in self.sides().map(Some).chain([None]) {
            let places = self.places.iter().zip(&common.owners);
            let places = places.filter(|(_, it)| **it == owner);
            let places = prose::join(places.map(|(it, _)| format!("{} {}", it.name, it.at)), ", ");
            let name = owner.map_or("nobody", |side| self.name(side));
            lines.extend((!places.is_empty()).then(|| format!("Held by {name}: {places}.")));
        }
        for side in self.sides() {
            let allies = common.allies[side.index()].iter().map(|seat| seat.side());
            let later = allies.filter(|&other| other > side);
            lines.extend(
                later.map(|it| format!("Allies: {} and {}.", self.name(side), self.name(it))),
            );
        }
        lines.push(format!("Points: {}.", self.standings(&common.points)));
        lines.push(self.theatre.legend());
        let words = prose::clip(&lines.join("\n"), WORDS_LIMIT);
        words.lines().map(str::to_owned).collect()
    }

    /// CA-30: every march and battle on one map, with the battles that were refused.
    pub(crate) fn disclose(&self, state: &State) -> Reveal {
        let mut scene = self.picture(&View::new(state, Viewer::Umpire));
        let trails = state.trails.iter().map(|(side, cells)| Mark::Trail {
            path: cells.iter().map(|&cell| cell.into()).collect(),
            ink: (*side).into(),
        });
        let battles = state.common.battlefields.iter().map(|&at| Mark::Sign {
            at: at.into(),
            icon: Icon::CrossedSwords,
            ink: Ink::Harm,
            size: 0.6,
        });
        scene.boards[0].marks.extend(trails.chain(battles));

        let briefings = self.houses.iter().filter_map(|house| {
            Some(format!(
                "For {} alone: {}",
                house.name,
                house.briefing.as_ref()?
            ))
        });
        let secrets = briefings.chain(state.refusals.iter().cloned()).collect();
        Reveal { scene, secrets }
    }
}

/// The round of the latest marches.
fn seen_in(view: &View) -> u16 {
    view.common.round - u16::from(view.common.phase == Phase::Marches)
}
