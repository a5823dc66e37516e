//! Events as reports. The public ones are the gazette.

use std::cmp::Reverse;

use sandtable_core::{
    Point, Report, Side, prose,
    report::{Actor, Airing, Upshot},
    scene::{Ink, Mark},
};

use crate::{
    Campaign,
    rules::{
        event::{Event, Manner, Note},
        field::{ATTACKER, DEFENDER},
        state::{Battle, Fielded, Harm, Phase, Sighting, Stance, Tally, Wish},
    },
};

/// The most characters in a report.
const LIMIT: usize = 600;

impl Campaign {
    pub(crate) fn caption(&self, round: u16, phase: Phase) -> String {
        match phase {
            Phase::Marches => format!("Round {round} of {}", self.rounds),
            Phase::Battles => format!("Round {round} of {} · Battles", self.rounds),
            Phase::Over => "The end".to_owned(),
        }
    }

    /// "Kerrs 12, Elliots 9", the leader first.
    pub(crate) fn standings(&self, points: &[u32]) -> String {
        let mut sides: Vec<Side> = self.sides().collect();
        sides.sort_by_key(|side| Reverse(points[side.index()]));
        let score = |side: Side| format!("{} {}", self.name(side), points[side.index()]);
        prose::join(sides.into_iter().map(score), ", ")
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let mut report = self.unclipped(event);
        report.text = prose::clip(&report.text, LIMIT);
        report
    }

    fn unclipped(&self, event: &Event) -> Report {
        let name = |side: &Side| self.name(*side);
        let always = |report: Report| report.aired(Airing::Always);
        match event {
            Event::Briefed(side) => {
                let briefing = self.houses[side.index()].briefing.as_deref();
                always(Report::new(format!(
                    "For {} alone: {}",
                    name(side),
                    briefing.unwrap_or("")
                )))
            }
            Event::Began(round, phase) => Report::heading(self.caption(*round, *phase)),
            Event::Noted(_, note) => self.note(note),
            Event::Offered(side, other) => always(Report::new(format!(
                "An offer of alliance from {} to {}.",
                name(side),
                name(other)
            ))),
            Event::Allied(one, other) => {
                Report::major(format!("{} and {} are allies.", name(one), name(other)))
            }
            Event::Broke(one, other) => Report::major(format!(
                "The alliance of {} with {} is broken, by {}.",
                name(one),
                name(other),
                name(one)
            )),
            Event::Marched {
                side,
                army,
                cells,
                manner,
            } => self.marched(*side, army, cells, *manner),
            Event::Sighted(_, sighting) => {
                let (what, spot) = (self.seen(sighting), self.spot(sighting.at));
                let lead = if sighting.in_sight {
                    "In sight"
                } else {
                    "Seen on the march"
                };
                let actor = Actor::new(sighting.side, format!("{what} at {spot}"));
                let report = Report::new(format!("{lead}: {}.", actor.name));
                report.gist(&actor.name).fact(actor, Upshot::Seen)
            }
            Event::Withdrew {
                side,
                from,
                at,
                roll: (die, edge),
                has_escaped,
            } => {
                let (side, from, spot) = (name(side), name(from), self.spot(*at));
                let what = match has_escaped {
                    true => format!("An army of {side} slips away from {from} at {spot}"),
                    false => format!("An army of {side} is caught by {from} at {spot}"),
                };
                let sum = format!("die {die}{}", prose::term(*edge));
                always(Report::new(format!("{what} ({sum}).")).under("CA-16"))
            }
            Event::Unfit(side, at) => always(Report::new(format!(
                "There is no battle at {}, where no piece of {} can fight.",
                self.spot(*at),
                name(side)
            ))),
            Event::Opened(battle) => self.opened(battle),
            Event::Chose(side, number, wish) => {
                let how = match wish {
                    Wish::Play => "played here",
                    Wish::Table => "fought on a real table",
                    Wish::Computer => "left to the computer",
                };
                let text = format!("{} would have battle {number} {how}.", name(side));
                Report::minor(text).aired(Airing::Never)
            }
            Event::Declined(side, number) => always(Report::new(format!(
                "A real table for battle {number} is declined by {}.",
                name(side)
            ))),
            Event::Claimed(side, number, tally) => Report::new(format!(
                "A result for battle {number}, from {}: {}",
                name(side),
                self.tally(tally)
            )),
            Event::Disputed(side, number) => always(Report::new(format!(
                "The result for battle {number} is disputed by {}.",
                name(side)
            ))),
            Event::Fought {
                at,
                sides,
                winner,
                lost,
                ..
            } => self.fought(*at, *sides, *winner, lost),
            Event::Counted(_, at, fates) => {
                let fates = match fates.is_empty() {
                    true => "no losses".to_owned(),
                    false => fates.join(", "),
                };
                always(Report::new(format!(
                    "Your roll after {}: {fates}.",
                    self.spot(*at)
                )))
            }
            Event::Surrendered(side, army, at) => Report::major(format!(
                "{army}, of {}, has nowhere to go from {}, and surrenders.",
                name(side),
                self.spot(*at)
            ))
            .under("CA-24"),
            Event::Taken(places) => {
                let taken = |&(place, to, from): &(usize, Side, Option<Side>)| {
                    let from = from.map_or(String::new(), |it| format!(" from {}", self.name(it)));
                    format!("{} to {}{from}", self.places[place].name, self.name(to))
                };
                let list = prose::join(places.iter().map(taken), "; ");
                always(Report::new(format!("Places change hands: {list}.")))
            }
            Event::Paid(_, income, treasury) => Report::minor(format!(
                "Your places pay {income} coin, and you have {treasury}."
            ))
            .aired(Airing::Never),
            Event::Out(side) => Report::major(format!(
                "Nothing is left of {}, in land or in arms.",
                name(side)
            )),
            Event::Scored(round, points) => always(Report::new(format!(
                "Points after round {round}: {}.",
                self.standings(points)
            ))),
            Event::Granted(place, side) => Report::major(format!(
                "The umpire gives {} to {}.",
                self.places[*place].name,
                side.as_ref().map_or("nobody", name)
            )),
        }
    }

    fn note(&self, note: &Note) -> Report {
        Report::minor(match note {
            Note::Bound(army, goal, rounds) => {
                let takes = prose::count(*rounds, "round", "rounds");
                format!("{army} will march to {}, in {takes}.", self.spot(*goal))
            }
            Note::Halts(army) => format!("{army} will stay and rest."),
            Note::Stands(army, stance) => format!("{army} {}.", stance_words(*stance)),
            Note::Joined(pieces, army) => format!("Now in {army}: {}.", prose::list(pieces, "and")),
            Note::Recruited(piece, army, coin) => {
                format!("Recruited for {army}: {piece}. You have {coin} coin left.")
            }
            Note::Breaks(side) => {
                format!(
                    "You will break with {} at the end of this round.",
                    self.name(*side)
                )
            }
            Note::Ruled(words) => {
                return Report::new(format!("By the umpire's ruling, {words}."))
                    .aired(Airing::Always);
            }
        })
    }

    fn marched(&self, side: Side, army: &str, cells: &[Point], manner: Manner) -> Report {
        let spot = self.spot(*cells.last().expect("a march begins somewhere"));
        let text = match manner {
            Manner::Arrived => format!("{army} arrives at {spot}."),
            Manner::Onward => format!("{army} reaches {spot}, and will march on."),
            Manner::Halted => format!("{army} halts at {spot}, in contact with the enemy."),
            Manner::FellBack => format!("{army} falls back to {spot}."),
            Manner::Advanced => format!("{army} advances to {spot}."),
        };
        let report = Report::new(text);
        match cells.len() {
            1 => report,
            _ => report.mark(Mark::Move {
                path: cells.iter().map(|&cell| cell.into()).collect(),
                ink: side.into(),
            }),
        }
    }

    /// "4 pieces of Kerrs".
    pub(crate) fn seen(&self, sighting: &Sighting) -> String {
        let size = prose::count(sighting.size, "piece", "pieces");
        format!("{size} of {}", self.name(sighting.side))
    }

    /// A side of a battle and its pieces. `each` words one.
    pub(crate) fn force(
        &self,
        battle: &Battle,
        role: Side,
        each: impl Fn(&Fielded) -> String,
    ) -> String {
        let party = &battle.parties[role];
        let pieces = prose::join(party.fielded.iter().map(each), ", ");
        let verb = if role == ATTACKER {
            "attacking"
        } else {
            "defending"
        };
        format!("{}, {verb}: {pieces}.", self.name(party.side))
    }

    /// "Battle 3, the Battle of Kelso: Elliots against Kerrs".
    pub(crate) fn billing(&self, battle: &Battle) -> String {
        let [one, two] = Side::BOTH.map(|role| self.name(battle.parties[role].side));
        format!(
            "{} (battle {}): {one} against {two}",
            self.battle_name(battle.at),
            battle.number
        )
    }

    fn opened(&self, battle: &Battle) -> Report {
        let forces =
            [ATTACKER, DEFENDER].map(|role| self.force(battle, role, |it| it.piece.name.clone()));
        let (title, number, at) = (self.battle_name(battle.at), battle.number, battle.at);
        let text = format!(
            "{title} (battle {number}) opens at {at}. {}",
            forces.join(" ")
        );
        Report::new(text).gist(self.billing(battle))
    }

    fn fought(
        &self,
        at: Point,
        sides: [Side; 2],
        winner: Option<Side>,
        lost: &[(Side, String)],
    ) -> Report {
        let (title, [one, two]) = (self.battle_name(at), sides.map(|it| self.name(it)));
        let gist = match winner {
            None => format!("{title} is drawn between {one} and {two}"),
            Some(side) if side == sides[0] => format!("{title} goes to {one}, over {two}"),
            Some(_) => format!("{title} goes to {two}, over {one}"),
        };
        let toll = match lost.is_empty() {
            true => String::new(),
            false => format!(
                " Lost: {}.",
                prose::list(lost.iter().map(|it| &it.1), "and")
            ),
        };
        Report::major(format!("{gist}.{toll}"))
            .gist(gist)
            .mark(Mark::Sign {
                at: at.into(),
                icon: sandtable_core::Icon::CrossedSwords,
                ink: winner.map_or(Ink::Plain, Ink::from),
                size: 0.8,
            })
    }

    /// "Victory for Kerrs. Losses: Red Cloaks (Elliots) fell, Hobblers (Kerrs) lost 2."
    pub(crate) fn tally(&self, tally: &Tally) -> String {
        let harm = |it: &Harm| format!("{} ({}) {}", it.piece, self.name(it.side), it.fate());
        let verdict = (tally.winner).map_or("a draw".to_owned(), |it| {
            format!("victory for {}", self.name(it))
        });
        match tally.harms.is_empty() {
            true => format!("{verdict}, with no losses."),
            false => format!(
                "{verdict}. {}.",
                prose::join(tally.harms.iter().map(harm), ", ")
            ),
        }
    }
}

impl Harm {
    pub fn fate(&self) -> String {
        (self.amount).map_or("fell".to_owned(), |it| format!("lost {it}"))
    }
}

/// Words that follow an army's name.
pub fn stance_words(stance: Stance) -> &'static str {
    match stance {
        Stance::Engage => "will fight whoever it meets",
        Stance::Withdraw => "will try to withdraw if it is attacked",
        Stance::Garrison => "is a garrison, and holds its place",
    }
}
