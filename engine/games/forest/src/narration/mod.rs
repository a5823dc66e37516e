//! Events in an umpire's words.

mod commentary;
mod sharing;

use sandtable_core::{
    Dir, PieceId, Report, Seat, Side, prose,
    report::{Actor, Airing, Upshot, Weight},
    scene::{Ink, Mark},
};

use crate::{
    Forest,
    rules::{
        duel::Contest,
        event::{Crossing, Event, Urge},
        figures::Group,
        state::{Defence, Label, Mover},
        wood::{Edge, Spot},
    },
    scene::account::card_list,
};

/// A verb that agrees with so many figures.
pub fn agree<'w>(count: usize, one: &'w str, many: &'w str) -> &'w str {
    if count == 1 { one } else { many }
}

impl Forest {
    pub(crate) fn report(&self, event: &Event) -> Report {
        let report = self.wording(event);
        Report {
            text: prose::clip(&report.text, 600),
            ..report
        }
    }

    /// A hero or a ward. They are all on the one side.
    fn friend(&self, who: PieceId) -> Actor {
        Actor::new(Side(0), self.name(who))
    }

    fn enemy(&self, band: Label) -> Actor {
        Actor::new(None, self.band_name(band))
    }

    /// Notes what has become of wards, on whom the game turns.
    fn befell(&self, wards: Group, upshot: Upshot, report: Report) -> Report {
        let note = |report: Report, ward| report.fact(self.friend(ward).key(true), upshot);
        wards.iter().fold(report, note)
    }

    /// Some figures' names, with a verb that agrees.
    fn they(&self, group: Group, one: &str, many: &str) -> String {
        format!("{} {}", self.names(group), agree(group.len(), one, many))
    }

    pub(crate) fn party_does(&self, seat: Seat, one: &str, many: &str) -> String {
        self.they(self.parties[seat.index()], one, many)
    }

    pub(crate) fn mover_name(&self, mover: Mover) -> String {
        match mover {
            Mover::Party(seat) => self.party_name(seat),
            Mover::Ward(ward) => self.name(ward).to_owned(),
            Mover::Band(label) => self.band_name(label),
        }
    }

    fn ring(&self, at: Spot, ink: Ink) -> Mark {
        Mark::Ring {
            at: self.on_table(at),
            radius: 1.0,
            ink,
        }
    }

    fn wording(&self, event: &Event) -> Report {
        match *event {
            Event::Turn(turn) if turn == self.turns => {
                Report::heading(format!("Turn {turn}: the last of the light"))
            }
            Event::Turn(turn) => Report::heading(format!("Turn {turn} of {}", self.turns)),
            Event::Dealt { seat, cards } => Report::minor(format!(
                "{} dealt {}.",
                self.party_does(seat, "is", "are"),
                card_list(cards)
            ))
            .under("FO-10"),
            Event::Omen { seat, die } => {
                let (text, _) = &self.omens[usize::from(die) - 1];
                Report::major(format!(
                    "A joker for {}, and the die shows {die}. {text}",
                    self.party_name(seat)
                ))
                .under("FO-13")
            }
            Event::Arrived { kind, at } => {
                let (who, count) = (
                    self.headcount(kind, self.foe(kind).count),
                    self.foe(kind).count.into(),
                );
                let place = at.map_or("the wood".to_owned(), |at| format!("the wood at {at}"));
                Report::new(format!(
                    "{who} {} {place}.",
                    agree(count, "enters", "enter")
                ))
                .under("FO-45")
            }
            Event::Healed(group) => Report::new(format!(
                "{} a wound.",
                self.they(group, "regains", "each regain")
            ))
            .under("FO-45"),
            Event::Bearing { seat, bearing } => Report::new(format!(
                "For {}: {}.",
                self.party_name(seat),
                self.bearing_words(bearing)
            ))
            .under("FO-5").gist(self.bearing_words(bearing)).aired(Airing::Always),
            Event::Surveyed { seat, tile, edges } => {
                let edges = self.edge_words(Dir::SQUARE.into_iter().zip(edges));
                Report::new(format!(
                    "{} the ways from tile {tile}: {edges}.",
                    self.party_does(seat, "sees", "see")
                ))
                .under("FO-43")
            }
            Event::Pooled { seat, tile } => Report::new(format!(
                "{} notes with the others on tile {tile}, and the map grows.",
                self.party_does(seat, "compares", "compare")
            ))
            .under("FO-51"),
            Event::Shared(seat) => self.shared(seat),
            Event::Heard {
                seat,
                from,
                edges,
                ref bearings,
            } => self.heard(seat, from, edges, bearings),
            Event::Roamed {
                mover,
                urge,
                ref path,
            } => self.roamed(mover, urge, path),
            Event::Stirred(ref moves) => {
                let places = moves
                    .iter()
                    .map(|&(mover, at)| format!("{} at {at}", self.mover_name(mover)));
                Report::minor(format!(
                    "Rustling in the trees: {}.",
                    prose::join(places, ", ")
                ))
                .under("FO-22")
            }
            Event::Menaced {
                kind,
                size,
                at,
                prey,
                is_close,
            } => {
                let (who, size, prey) = (self.headcount(kind, size), size.into(), self.names(prey));
                let verb = if is_close {
                    agree(size, "is upon", "are upon")
                } else {
                    agree(size, "closes in on", "close in on")
                };
                Report::new(format!("{who} {verb} {prey}, at {at}!"))
                    .under("FO-27").weighing(if is_close { Weight::Major } else { Weight::Normal })
                    .mark(self.ring(at, Ink::Harm))
            }
            Event::Glimpsed { ward, at, by } => Report::new(format!(
                "{} a glimpse of {} at {at}.",
                self.they(by, "catches", "catch"),
                self.name(ward)
            ))
            .under("FO-22")
            .sighting(self.name(ward)).gist(format!("{} at {at}", self.name(ward))).fact(self.friend(ward), Upshot::Seen),
            Event::Hauled { band, captives, at } => {
                let exit = self
                    .foe(band.kind)
                    .exit
                    .map_or("trees", |exit| &self.landmarks[exit].name);
                Report::new(format!(
                    "{} dragged to {at} by {}, toward {}.", self.they(captives, "is", "are"), self.band_name(band), prose::definite(exit)
                ))
                .under("FO-29")
            }
            Event::Walked {
                seat,
                party,
                ref path,
                toll,
                crossing,
            } => self.walked(seat, party, path, toll, crossing),
            Event::Entered { seat, at } => Report::minor(format!("{} out at {at}.",
                self.party_does(seat, "comes", "come")
            ))
            .under("FO-2"),
            Event::Paid { seat, cards } => Report::minor(format!(
                "{} {}.",
                self.party_does(seat, "pays", "pay"),
                card_list(cards)
            ))
            .under("FO-17"),
            Event::Barred { tile, dir, edge } => {
                let what = if edge == Edge::Rim {
                    "the rim of the wood"
                } else {
                    "a thicket"
                };
                Report::new(format!("To the {} of tile {tile} is {what}.", dir.name()))
                    .under("FO-19")
            }
            Event::Shown(shown) => {
                // Being asked to defend is a decision of its own, with its own deadline (FO-53).
                let weight = if let Contest::Defence(_) = shown.contest {
                    Weight::Heading
                } else {
                    Weight::Minor
                };
                Report::new(self.challenge_words(shown))
                    .weighing(weight)
                    .under("FO-31").aired(Airing::Never)
            }
            Event::Withdrawn(seat) => Report::new(format!(
                "The card shown to {} needs no answer, since the two are no longer face to face. Nothing is spent.",
                self.party_name(seat)
            ))
            .under("FO-16"),
            Event::Fought(blow) => self.fought(blow),
            Event::Destroyed { band, at } => {
                let (name, foe) = (self.band_name(band), self.foe(band.kind));
                let text = if foe.count == 1 {
                    format!("{name} is {}!", foe.slain)
                } else {
                    format!("That was the last of {name}!")
                };
                Report::major(text).under("FO-36")
    .gist(format!("{name} {}", foe.slain)).fact(self.enemy(band), Upshot::Lost).mark(Mark::Loss {
                    at: self.on_table(at),
                    ink: Ink::Foe,
                })
            }
            Event::Freed { wards, at } => Report::major(format!(
                "{} free at {at}, hurt and still to be convinced.",
                self.they(wards, "wriggles", "wriggle")
            ))
            .under("FO-36"),
            Event::Fell { hero, until } if until > self.turns => Report::major(format!(
                "{} falls, too late to stand again.",
                self.name(hero))).under("FO-38").fact(self.friend(hero).key(true), Upshot::Shaken),
            Event::Fell { hero, until } => Report::major(format!(
                "{} falls, and will not stand until turn {until}.",
                self.name(hero))).under("FO-38").fact(self.friend(hero).key(true), Upshot::Shaken),
            Event::Rose(hero) => {
                Report::new(format!("{} stands again.", self.name(hero))).under("FO-38")
            }
            Event::Scattered(wards) => Report::major(format!(
                "With nobody to follow, {} again.",
                self.they(wards, "strays", "stray")
            ))
            .under("FO-38"),
            Event::Captured { ward, band, at } => {
                let text = format!(
                    "{} is seized by {} at {at}!",
                    self.name(ward),
                    self.band_name(band)
                );
                Report::major(text)
                    .under("FO-37").deed(self.enemy(band), Upshot::Shaken, self.friend(ward).key(true))
                    .mark(self.ring(at, Ink::Gold))
            }
            Event::Vanished { ward, to } => {
                let means = self
                    .abilities(ward)
                    .vanish
                    .as_ref()
                    .and_then(|(name, _)| name.as_ref());
                let means = means.map_or(String::new(), |name| format!(" uses {name} and"));
                let place = to.map_or(String::new(), |to| format!(", to turn up alone at {to}"));
                Report::major(format!("{}{means} vanishes{place}.", self.name(ward))).under("FO-43")
            }
            Event::Lost { wards, to } => {
                let taker = to.map_or(String::new(), |kind| {
                    format!(", taken by {}", self.foe(kind).profile.name)
                });
                let text = format!("{} lost{taker}.", self.they(wards, "is", "are"));
    self.befell(wards, Upshot::Lost, Report::major(text).under("FO-8"))
            }
            Event::Aboard(wards) => {
                let (who, haven) = (self.they(wards, "is", "are"), self.the_haven());
                let text = format!("{who} safely {} at {haven}!", self.aboard);
                self.befell(wards, Upshot::Gained, Report::major(text).under("FO-41"))
            }
            Event::Pleaded {
                seat,
                ward,
                theirs,
                ours,
            } => self.pleaded(seat, ward, theirs, ours),
            Event::Befriended { ward, friend } => Report::major(format!(
                "At the sight of {}, {} comes at once.",
                self.name(friend),
                self.name(ward)
            ))
            .under("FO-43"),
            Event::Called(seat) => Report::new(format!(
                "{} into the trees. Anything near has heard.",
                self.party_does(seat, "calls", "call")
            ))
            .under("FO-42"),
            Event::Unanswered(seat) => Report::new(format!(
                "No stray is near enough to answer {}.",
                self.party_name(seat)
            ))
            .under("FO-42"),
            Event::Horn { hero, tile } => {
                let horn = self
                    .abilities(hero)
                    .horn
                    .as_ref()
                    .map_or("", |(name, _)| name);
                let place = tile.map_or(String::new(), |tile| format!(" on tile {tile}"));
                Report::major(format!(
                    "{} sounds {horn}{place}! The nearest enemies cower, and others come running.",
                    self.name(hero)
                ))
                .under("FO-43")
            }
            Event::Instructed { seat, defence } => {
                let how = if defence == Defence::Ask {
                    "you will be asked for each one"
                } else {
                    "the lowest that holds is played for you"
                };
                Report::new(format!(
                    "Defence cards for {}: {how}.",
                    self.party_name(seat)
                ))
                .under("FO-53")
            }
            Event::Ruled(ref text) => Report::new(text).aired(Airing::Always),
        }
    }

    fn roamed(&self, mover: Mover, urge: Urge, path: &[Spot]) -> Report {
        let (why, clause) = match urge {
            Urge::Flight => ("fleeing".to_owned(), "FO-25"),
            Urge::Company => ("staying".to_owned(), "FO-22"),
            Urge::Mark(tile) => (format!("drawn to tile {tile}"), "FO-26"),
            Urge::Die(die) => (format!("rolling {die}"), "FO-22"),
            Urge::Rush => ("rushing".to_owned(), "FO-27"),
            Urge::Exit => ("with captives".to_owned(), "FO-29"),
        };
        Report::minor(format!(
            "{}, {why}: {}.",
            self.mover_name(mover),
            prose::join(path, " → ")
        ))
        .under(clause)
    }

    fn walked(
        &self,
        seat: Seat,
        party: Group,
        path: &[Spot],
        toll: usize,
        crossing: Crossing,
    ) -> Report {
        let (from, end) = (path[0], path[path.len() - 1]);
        let who = match toll {
            0 => self.they(party, "goes", "go"),
            _ => format!(
                "{} free and {}",
                self.they(party, "breaks", "break"),
                agree(party.len(), "goes", "go")
            ),
        };
        let (text, clause) = match crossing {
            Crossing::Stayed => (format!("{who} from {from} to {end}."), "FO-17"),
            Crossing::Failed(dir) => (
                format!(
                    "{who} {} from {from}, but there is no way through.",
                    dir.name()
                ),
                "FO-18",
            ),
            Crossing::Crossed(dir, Some(to)) => {
                (format!("{who} {} from {from} to {to}.", dir.name()), "FO-2")
            }
            Crossing::Crossed(dir, None) => (
                format!("{who} {} out of tile {}.", dir.name(), from.tile),
                "FO-2",
            ),
        };
        let mut report = Report::new(text).under(if toll > 0 { "FO-20" } else { clause });
        if !matches!(crossing, Crossing::Failed(_)) {
            report = party.iter().fold(report, |report, who| {
                report.fact(self.friend(who), Upshot::Moved)
            });
        }

        // FO-48: the picture marks no link, so the arrow stops at the tile's edge.
        let path: Vec<_> = path.iter().map(|&spot| self.on_table(spot)).collect();
        if path.len() < 2 {
            report
        } else {
            report.mark(Mark::Move {
                path,
                ink: self.party_ink(seat),
            })
        }
    }
}
