//! Events in an umpire's words.

mod fighting;

use sandtable_core::{
    Bar, Icon, PieceId, Point, Report, Ruleset, Side, Viewer, prose,
    report::{Actor, Airing, Upshot},
    scene::{At, Face, Ink, Item, Mark, Row, Strip},
};

use crate::{
    Hammer,
    orders::SETTINGS,
    rules::{
        event::{Event, Gait},
        flight::Manoeuvre,
        fog::Record,
        order::{Barrage, Order, Target},
        state::State,
        troops::Units,
    },
};

impl Hammer {
    /// A unit's name with its side: "Blue Heavy Infantry 1".
    pub(crate) fn title(&self, id: PieceId) -> String {
        self.roster.title(self[id].label)
    }

    /// "Red's Chariots", or just "Chariots" if only one side has anything so called.
    fn who(&self, id: PieceId) -> String {
        let is_shared = self
            .roster
            .entries_of(self[id].side.enemy())
            .any(|(_, other)| other.name == self.entry_name(id));
        match is_shared {
            true => format!(
                "{} {}",
                prose::possessive(&self.army(self[id].side).name),
                self[id].name
            ),
            false => self[id].name.clone(),
        }
    }

    fn actor(&self, id: PieceId) -> Actor {
        Actor::new(self[id].side, self.who(id)).key(self[id].kind.is_character())
    }

    /// A barrage order, as the end of a sentence or on a button.
    pub(crate) fn barrage_in_words(&self, barrage: &Barrage) -> String {
        let place = |target: &Target| match *target {
            Target::Unit(id) => self[id].name.clone(),
            Target::Area(area) if self.terrain[area].is_close() => {
                format!("{area} ({})", self.terrain[area].name())
            }
            Target::Area(area) => area.to_string(),
        };
        match barrage {
            Barrage::Unordered => "No order".to_owned(),
            Barrage::HoldFire => "Hold fire".to_owned(),
            Barrage::Shot(target) => format!("Shoot at {}", place(target)),
            Barrage::GreekFire(target) => format!("Greek fire at {}", place(target)),
            Barrage::Cast(spell, targets) => format!(
                "{} at {}",
                spell.name(),
                prose::list(targets.iter().map(place), "and")
            ),
        }
    }

    /// HA-135: what was still hidden when the battle ended.
    pub(crate) fn secrets(&self, state: &State) -> Vec<String> {
        let mut secrets: Vec<String> = state
            .records
            .iter()
            .map(|record| format!("Never delivered. {}", self.record(record)))
            .collect();
        let view = self.view_for(state, Viewer::Umpire);
        for side in Side::BOTH {
            let mut orders = Vec::new();
            for id in self.on(&state.field).army(side).iter() {
                let (own, usual) = (
                    &state.orders[id.index()],
                    crate::rules::order::Orders::usual(self[id].kind),
                );
                let changed = SETTINGS
                    .iter()
                    .filter(|(setting, ..)| own.has(*setting) && !usual.has(*setting));
                let mut words: Vec<String> =
                    changed.map(|(_, words, _)| (*words).to_owned()).collect();
                words.extend((own.barrage != Barrage::Unordered).then(|| {
                    self.print_quoted(&view, &Order::Lodge(id, own.barrage.clone()))
                        .replace('"', "")
                }));
                orders.extend(
                    (!words.is_empty())
                        .then(|| format!("{} ({})", self[id].name, words.join(", "))),
                );
            }
            secrets.extend((!orders.is_empty()).then(|| {
                prose::clip(
                    &format!(
                        "{} secret orders: {}.",
                        prose::possessive(&self.army(side).name),
                        orders.join("; ")
                    ),
                    900,
                )
            }));
        }
        secrets
    }

    fn record(&self, record: &Record) -> String {
        let units = record.units.iter().map(|(id, sighting)| {
            format!(
                "{} at {} with {} SP",
                self[*id].name, sighting.at, sighting.sp
            )
        });
        let damage = record
            .damage
            .iter()
            .map(|(area, lost)| format!("{lost} damage at {area}"));
        let finds = prose::list(units.chain(damage), "and");
        let finds = if finds.is_empty() { "nothing" } else { &finds };
        prose::clip(
            &format!(
                "In turn {}, {} found {finds}.",
                record.turn,
                self.who(record.bearer)
            ),
            550,
        )
    }

    fn arrow(&self, id: PieceId, path: &[Point], report: Report) -> Report {
        match path {
            [_, _, ..] => report.mark(Mark::Move {
                path: path.iter().copied().map(At::from).collect(),
                ink: self[id].side.into(),
            }),
            _ => report,
        }
    }

    fn journey(
        &self,
        unit: PieceId,
        with: Units,
        gait: Gait,
        path: &[Point],
        vanished: bool,
    ) -> Report {
        let (verb, clause) = match gait {
            Gait::March => ("moved", "HA-19"),
            Gait::Advance => ("advanced", "HA-35"),
            Gait::Retreat => ("retreated", "HA-38"),
            Gait::Retire => ("retired from the flames", "HA-83"),
            Gait::Wander => ("wandered", "HA-75"),
            Gait::Stampede => ("stampeded", "HA-49"),
            Gait::Rout => ("ran from the fire", "HA-51"),
        };
        let company = if with.is_empty() {
            String::new()
        } else {
            format!(
                ", with {},",
                prose::list(with.iter().map(|id| &self[id].name), "and")
            )
        };
        let whither = if vanished { "out of sight past" } else { "to" };
        let text = format!(
            "{}{company} {verb} {whither} {}.",
            self.who(unit),
            prose::join(path.last(), "")
        );
        let report = if gait == Gait::March {
            Report::minor(text)
        } else {
            Report::new(text)
        };
        let upshot = match gait {
            Gait::Stampede | Gait::Rout => Upshot::Shaken,
            _ => Upshot::Moved,
        };
        self.arrow(
            unit,
            path,
            report.under(clause).fact(self.actor(unit), upshot),
        )
    }

    fn flight(&self, unit: PieceId, path: &[Point], entered: bool, last: Manoeuvre) -> Report {
        let (start, end) = (prose::join(path.first(), ""), prose::join(path.last(), ""));
        let place = |word: &str| {
            if entered || path.len() > 1 {
                String::new()
            } else {
                format!(" {word} {end}")
            }
        };
        let legs = [
            entered.then(|| format!("flew in at {start}")),
            (path.len() > 1)
                .then(|| format!("{} to {end}", if entered { "went on" } else { "flew" })),
            match last {
                Manoeuvre::Hold => Some(format!(
                    "{}{}",
                    if self[unit].kind.hovers() {
                        "hovered"
                    } else {
                        "circled"
                    },
                    place("over")
                )),
                Manoeuvre::Land => Some(format!("landed{}", place("at"))),
                Manoeuvre::TakeOff => Some(format!("took off from {end}")),
                Manoeuvre::Turn(dir) => Some(format!("turned {}", dir.name())),
                Manoeuvre::Ahead if path.len() == 1 => Some("flew on".to_owned()),
                Manoeuvre::Ahead | Manoeuvre::Enter(_) => None,
            },
        ];
        self.arrow(
            unit,
            path,
            Report::minor(format!(
                "{} {}.",
                self.who(unit),
                prose::list(legs.into_iter().flatten(), "and")
            ))
            .under("HA-90")
            .fact(self.actor(unit), Upshot::Moved),
        )
    }

    fn cards(&self, drawn: &[Option<(Side, u8)>]) -> Report {
        let words = drawn.iter().map(|card| {
            card.map_or("the joker (reshuffle)".to_owned(), |(side, count)| {
                format!("{} {count}", self.army(side).name)
            })
        });
        let item = |(place, card): (usize, &Option<(Side, u8)>)| {
            let (ink, rank, icon, name) = match *card {
                Some((side, count)) => (
                    side.into(),
                    count.to_string(),
                    Icon::FlyingFlag,
                    self.army(side).name.clone(),
                ),
                None => (
                    Ink::Plain,
                    String::new(),
                    Icon::Uncertainty,
                    "Joker".to_owned(),
                ),
            };
            let counts = card.is_some_and(|(side, _)| {
                drawn[..place]
                    .iter()
                    .flatten()
                    .all(|&(other, _)| other != side)
            });
            Item {
                face: Face::Special {
                    ink,
                    rank,
                    icon,
                    name,
                    note: String::new(),
                    concealed: false,
                },
                counts,
            }
        };
        let row = Row {
            items: drawn.iter().enumerate().map(item).collect(),
            ..Row::default()
        };
        let text = prose::clip(&format!("Cards drawn: {}.", prose::list(words, "and")), 550);
        Report::minor(text).under("HA-18").strip(Strip {
            title: "Activation cards".to_owned(),
            rows: vec![row],
            footer: String::new(),
        })
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let name = |side: &Side| &self.army(*side).name;
        let who = |id: &PieceId| self.who(*id);
        match event {
            Event::Deployment => {
                Report::heading("Deployment: both armies form up in secret.").gist("Deployment")
            }
            Event::Deployed(_) => Report::minor("Your army is drawn up.").under("HA-132"),
            Event::Placed { unit, at, facing } => Report::minor(format!(
                "{} will start at {at}, facing {}.",
                self[*unit].name,
                facing.name()
            )),
            Event::Ready(side) => Report::minor(format!("{} finished deploying.", name(side))),
            Event::Lodged(unit, barrage) => Report::minor(format!(
                "{}, in the next barrage: {}.",
                self[*unit].name,
                self.barrage_in_words(barrage)
            ))
            .under("HA-129"),
            Event::Lapsed(unit, barrage, Bar(clause, why)) => {
                let order = barrage.as_ref().map_or("order".to_owned(), |barrage| {
                    format!("order ({})", self.barrage_in_words(barrage))
                });
                let whose = prose::possessive(&self[*unit].name);
                Report::new(format!("{whose} {order} lapsed: {why}"))
                    .under(clause)
                    .aired(Airing::Always)
            }
            Event::Stood(units, setting) => {
                let whom = units
                    .iter()
                    .next()
                    .filter(|_| units.iter().count() == 1)
                    .map_or("all your units", |id| &self[id].name);
                Report::minor(format!(
                    "Standing order for {whom}: {}.",
                    setting.phrases().1
                ))
                .under("HA-130")
            }

            Event::Turn(turn) => Report::major(format!("Turn {turn} begins."))
                .under("HA-14")
                .aired(Airing::Never),
            Event::Initiative {
                dice: [one, two],
                first,
            } => Report::minor(format!(
                "Initiative: {} {one}, {} {two}. {} will act first.",
                name(&Side(0)),
                name(&Side(1)),
                name(first)
            ))
            .under("HA-15"),
            Event::Cards(drawn) => self.cards(drawn),
            Event::Step {
                turn,
                side,
                die,
                allowance,
            } => {
                let roll = die
                    .map(|die| format!(" (rolled {die})"))
                    .unwrap_or_default();
                let allowance = prose::count(*allowance, "activation", "activations");
                let (turns, whose) = (self.turns, prose::possessive(name(side)));
                Report::heading(format!(
                    "Turn {turn} of {turns}: {whose} move, with {allowance}{roll}."
                ))
                .under("HA-17")
                .gist(format!("Turn {turn} of {turns} · {whose} move"))
            }
            Event::Exhausted(side) => Report::major(format!(
                "{} army is exhausted, and can no longer close with the enemy.",
                prose::possessive(name(side))
            ))
            .under("HA-123"),
            Event::Over(_) => Report::major("The battle is over.")
                .under("HA-127")
                .aired(Airing::Never),

            Event::Moved {
                unit,
                with,
                gait,
                path,
                vanished,
            } => self.journey(*unit, *with, *gait, path, *vanished),
            Event::Turned(unit, dir) => {
                Report::minor(format!("{} turned to face {}.", who(unit), dir.name()))
            }
            Event::Flew {
                unit,
                path,
                entered,
                last,
            } => self.flight(*unit, path, *entered, *last),
            Event::Blocked { unit, by, at } => Report::major(format!(
                "{} stopped short on finding {} at {at}.",
                who(unit),
                who(by)
            ))
            .under("HA-118")
            .gist(format!("{} at {at}, in the way of {}", who(by), who(unit)))
            .fact(self.actor(*by), Upshot::Seen),
            Event::Spotted { unit, at } => {
                Report::new(format!("You sighted {} at {at}.", who(unit)))
                    .under("HA-117")
                    .gist(format!("{} at {at}", who(unit)))
                    .fact(self.actor(*unit), Upshot::Seen)
                    .sighting(who(unit))
            }
            Event::Searched { unit, at } => {
                let ground = if self.wide_search {
                    "the ground around "
                } else {
                    ""
                };
                Report::new(format!("{} searched {ground}{at}. You will learn what was there when the record is delivered.", who(unit))).under("HA-119")
            }
            Event::Delivered(record) => {
                Report::major(format!("A record is delivered. {}", self.record(record)))
                    .under("HA-120")
                    .aired(Airing::Always)
            }
            Event::SetDown { character, at } => {
                Report::new(format!("The Eagles set {} down at {at}.", who(character)))
                    .under("HA-115")
            }
            Event::Ruled(text) => {
                Report::major(format!("By the umpire's ruling: {text}")).aired(Airing::Always)
            }
            Event::Fight(fight) => self.fight(fight),
        }
    }
}
