//! Reads and writes typed orders.

use sandtable_core::{Point, Refusal, Words, words};

use crate::{
    battle::View,
    duel::MAX_SUPPORT,
    order::{Action, Class, Manoeuvre, Order, Pace, Question, Spot, Trigger},
    roster::{FigureId, Squads, UnitId},
};

pub const FORMS: &[(&str, &str)] = &[
    ("deploy 3 at C4", "Sets a unit up around a point."),
    ("commander 2", "Chooses your commander."),
    ("ready", "Ends your set-up."),
    (
        "advance 3 to F8",
        "Moves a unit toward a point. Also run, jump and drive.",
    ),
    (
        "charge 6 at 12",
        "Charges enemy infantry. Add \"on foot\" to leave packs unused.",
    ),
    (
        "overwatch 3 infantry within 8",
        "Fires in the enemy's move. The class and distance are optional, and secret.",
    ),
    ("hold 3", "Stays put, as does any unit without an order."),
    (
        "press 6",
        "Brings the rest of an engaged unit into the fight.",
    ),
    (
        "withdraw 6",
        "Leaves a fight, taking free strikes and breaking.",
    ),
    ("shoot", "Closes your Movement Phase."),
    (
        "fire 3 vehicle",
        "Fires at the nearest target. The class is optional.",
    ),
    ("lob 4 at M8", "Aims a mortar or comlink at a point."),
    ("smoke 3 at H6", "Lays smoke, once in a game."),
    ("pass 3", "Keeps a unit from firing as the turn ends."),
    ("end", "Ends your turn. Units that still can fire do."),
    (
        "shift off",
        "Stops the umpire shifting enemy lobs off your leaders and specialists.",
    ),
    (
        "measure 3 to M8",
        "Gives the distance and sight between units or points.",
    ),
    (
        "duel Stalker charging Lancer",
        "Gives a duel's chances under both methods.",
    ),
];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Deploy,
    Commander,
    Ready,
    Go(Pace),
    Move,
    Charge,
    Overwatch,
    Hold,
    Press,
    Withdraw,
    Shoot,
    Fire,
    Lob,
    Smoke,
    Pass,
    End,
    Shift,
    Measure,
    Duel,
}

const VERBS: &[(&str, Verb)] = &[
    ("advance", Verb::Go(Pace::Advance)),
    ("run", Verb::Go(Pace::Run)),
    ("jump", Verb::Go(Pace::Jump)),
    ("drive", Verb::Go(Pace::Drive)),
    ("charge", Verb::Charge),
    ("overwatch", Verb::Overwatch),
    ("hold", Verb::Hold),
    ("fire", Verb::Fire),
    ("lob", Verb::Lob),
    ("end", Verb::End),
    ("deploy", Verb::Deploy),
    ("ready", Verb::Ready),
    ("commander", Verb::Commander),
    ("move", Verb::Move),
    ("press", Verb::Press),
    ("withdraw", Verb::Withdraw),
    ("shoot", Verb::Shoot),
    ("smoke", Verb::Smoke),
    ("pass", Verb::Pass),
    ("shift", Verb::Shift),
    ("measure", Verb::Measure),
    ("duel", Verb::Duel),
    ("watch", Verb::Overwatch),
    ("done", Verb::End),
];

const CLASSES: &[(&str, Class)] = &[
    ("any", Class::Any),
    ("infantry", Class::Infantry),
    ("vehicles", Class::Vehicle),
];

const FILLERS: &[&str] = &["to", "toward", "towards", "at", "on", "for", "against"];

fn class(words: &mut Words) -> Result<Class, Refusal> {
    words.keyword("a class of target", CLASSES)
}

fn trigger(words: &mut Words) -> Result<Trigger, Refusal> {
    words.take(FILLERS);
    let class = words.attempt(class).unwrap_or_default();
    if !words.take(&["within"]) && words.is_empty() {
        return Ok(Trigger {
            class,
            within: None,
        });
    }
    let inches = words
        .word()
        .and_then(|word| word.trim_end_matches(['"', '”']).parse().ok());
    let advice = "Give a class, a distance up to 255 or both, as in \"infantry within 8\".";
    words.take(&["inch", "inches"]);
    Ok(Trigger {
        class,
        within: Some(inches.ok_or_else(|| Refusal::under("SQ-76", advice))?),
    })
}

impl Squads {
    pub(crate) fn read_unit(&self, words: &mut Words) -> Result<UnitId, Refusal> {
        words.take(&["unit"]);
        words.name(
            "a unit",
            self.all_units().map(|unit| (unit, &self[unit].name)),
        )
    }

    /// Reads a kind of figure, with or without its side, or else a unit. It gives the first unit
    /// of that kind.
    pub(crate) fn read_kind(&self, words: &mut Words) -> Result<UnitId, Refusal> {
        let first_alike = |unit: UnitId, is_named: bool| {
            let alike = |&other: &UnitId| {
                self[other].profile.name == self[unit].profile.name
                    && (!is_named || self[other].side == self[unit].side)
            };
            self.all_units().find(alike).unwrap_or(unit)
        };
        let sided = |unit: UnitId, name: &str| format!("{} {name}", self[self[unit].side].name);
        let kinds = self.all_units().flat_map(|unit| {
            let kind = &self[unit].profile.name;
            [
                (first_alike(unit, false), kind.clone()),
                (first_alike(unit, true), sided(unit, kind)),
            ]
        });
        let units = self
            .all_units()
            .map(|unit| (unit, sided(unit, &self[unit].name)));

        // "Officer 12" is a unit, though it begins with a kind.
        let mut after_kind = *words;
        let kind = after_kind.name("a figure", kinds);
        let unit = words.name("a figure or unit", units);
        let left = |mut rest: Words| rest.rest().len();
        if kind.is_ok() && (unit.is_err() || left(after_kind) <= left(*words)) {
            *words = after_kind;
            return kind;
        }
        unit
    }

    fn read_point(&self, words: &mut Words) -> Result<Point, Refusal> {
        words.take(FILLERS);
        words.point(self.terrain.grid)
    }

    fn read_spot(&self, words: &mut Words) -> Result<Spot, Refusal> {
        words.take(&["from", "to", "and"]);
        if { *words }.parsed::<Point>("a place").is_ok() {
            return self.read_point(words).map(Spot::Point);
        }
        self.read_unit(words).map(Spot::Unit)
    }

    pub(crate) fn read_order(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        words::read(text, |words| self.read_words(view, words))
    }

    fn read_words(&self, view: &View, words: &mut Words) -> Result<Order, Refusal> {
        let verb = |words: &mut Words| words.keyword("an order", VERBS);
        // "3 advance F8" is as good as "advance 3 F8".
        let (named, verb) = match verb(words) {
            Ok(verb) => (None, verb),
            Err(refusal) => {
                let reversed =
                    words.attempt(|words| Ok((Some(self.read_unit(words)?), verb(words)?)));
                reversed.ok_or(refusal)?
            }
        };
        let unit = |words: &mut Words| named.map_or_else(|| self.read_unit(words), Ok);

        Ok(match verb {
            Verb::Deploy => Order::Deploy(unit(words)?, self.read_point(words)?),
            Verb::Commander => Order::Appoint(unit(words)?),
            Verb::Ready => Order::Ready,
            Verb::Go(pace) => {
                Order::Move(unit(words)?, Manoeuvre::Go(pace, self.read_point(words)?))
            }
            Verb::Move => {
                let unit = unit(words)?;
                let pace = if self[unit].is_vehicle() {
                    Pace::Drive
                } else {
                    Pace::Advance
                };
                Order::Move(unit, Manoeuvre::Go(pace, self.read_point(words)?))
            }
            Verb::Charge => Order::Move(unit(words)?, self.read_charge(words)?),
            Verb::Overwatch => Order::Move(unit(words)?, Manoeuvre::Overwatch(trigger(words)?)),
            Verb::Hold => Order::Move(unit(words)?, Manoeuvre::Hold),
            Verb::Press => Order::Move(unit(words)?, Manoeuvre::Press),
            Verb::Withdraw => Order::Move(unit(words)?, Manoeuvre::Withdraw),
            Verb::Shoot if named.is_none() && words.is_empty() => Order::Shoot,
            Verb::Shoot | Verb::Fire => {
                let unit = unit(words)?;
                Order::Act(unit, Action::Fire(self.read_target(view, unit, words)?))
            }
            Verb::Lob => Order::Act(unit(words)?, Action::Lob(self.read_point(words)?)),
            Verb::Smoke => Order::Act(unit(words)?, Action::Smoke(self.read_point(words)?)),
            Verb::Pass => Order::Act(unit(words)?, Action::Pass),
            Verb::End => {
                words.take(&["turn"]);
                Order::End
            }
            Verb::Shift => {
                Order::Shift(words.keyword("on or off", &[("on", true), ("off", false)])?)
            }
            Verb::Measure => {
                let from =
                    named.map_or_else(|| self.read_spot(words), |unit| Ok(Spot::Unit(unit)))?;
                Order::Measure(from, self.read_spot(words)?)
            }
            Verb::Duel => Order::Ask(self.read_question(named, words)?),
        })
    }

    fn read_charge(&self, words: &mut Words) -> Result<Manoeuvre, Refusal> {
        words.take(FILLERS);
        let target = self.read_unit(words)?;
        words.take(&["on"]);
        Ok(Manoeuvre::Charge {
            target,
            on_foot: words.take(&["foot"]),
        })
    }

    /// Reads a class, or a unit that is the target of one.
    fn read_target(&self, view: &View, unit: UnitId, words: &mut Words) -> Result<Class, Refusal> {
        words.take(FILLERS);
        if words.is_empty() {
            return Ok(Class::Any);
        }
        if let Some(class) = words.attempt(class) {
            return Ok(class);
        }
        let wanted = self.read_unit(words)?;
        let class = if self[wanted].is_vehicle() {
            Class::Vehicle
        } else {
            Class::Infantry
        };
        match self.target(&view.battle, unit, class) {
            Some(target) if target.unit != wanted => {
                let (name, nearest) = (&self[unit].name, &self[target.unit].name);
                Err(Refusal::under(
                    "SQ-20",
                    format!("{name} must fire at the nearest target, {nearest}."),
                ))
            }
            _ => Ok(class),
        }
    }

    /// "Stalker charging Lancer in cover support 1", or "Lancer charged by Stalker".
    fn read_question(&self, named: Option<UnitId>, words: &mut Words) -> Result<Question, Refusal> {
        let starter = self[named.map_or_else(|| self.read_kind(words), Ok)?].first();
        let charged = [words.take(&["charging"]), words.take(&["charged"])];
        words.take(&["by", "against", "v", "vs", "and"]);
        let opponent = self[self.read_kind(words)?].first();
        words.take(&["in"]);
        let cover = words.take(&["cover"]);
        words.take(&["with"]);
        let support = if words.take(&["support"]) {
            words.number()?
        } else {
            0
        };
        if support > MAX_SUPPORT.into() {
            return Err(Refusal::under(
                "SQ-45",
                format!("Support is at most {MAX_SUPPORT}."),
            ));
        }
        Ok(Question {
            starter,
            opponent,
            charged,
            cover,
            support: support as u8,
        })
    }

    pub(crate) fn spot_name(&self, spot: Spot) -> String {
        match spot {
            Spot::Point(point) => point.to_string(),
            Spot::Unit(unit) => self[unit].name.clone(),
        }
    }

    /// A duel's figures and circumstances, as they are typed.
    pub(crate) fn write_question(&self, question: Question, spell: fn(&str) -> String) -> String {
        let name = |figure: FigureId| spell(&self.unit_of(figure).name);
        let link = match question.charged {
            [true, _] => "charging",
            [_, true] => "charged by",
            _ => "against",
        };
        let cover = if question.cover { " in cover" } else { "" };
        let support = match question.support {
            0 => String::new(),
            support => format!(" with support {support}"),
        };
        format!(
            "{} {link} {}{cover}{support}",
            name(question.starter),
            name(question.opponent)
        )
    }

    pub(crate) fn write_order(&self, order: Order) -> String {
        let (verb, unit, rest) = match order {
            Order::Ready => return "ready".to_owned(),
            Order::Shoot => return "shoot".to_owned(),
            Order::End => return "end".to_owned(),
            Order::Shift(on) => return format!("shift {}", if on { "on" } else { "off" }),
            Order::Measure(from, to) => {
                let [from, to] = [from, to].map(|spot| match spot {
                    Spot::Point(point) => point.to_string(),
                    Spot::Unit(unit) => words::quoted(&self[unit].name),
                });
                return format!("measure {from} to {to}");
            }
            Order::Ask(question) => {
                return format!("duel {}", self.write_question(question, words::quoted));
            }
            Order::Deploy(unit, anchor) => ("deploy", unit, format!(" at {anchor}")),
            Order::Appoint(unit) => ("commander", unit, String::new()),
            Order::Move(unit, Manoeuvre::Overwatch(Trigger { class, within })) => {
                let within = within.map_or(String::new(), |inches| format!(" within {inches}"));
                ("overwatch", unit, format!(" {}{within}", class.word()))
            }
            Order::Move(unit, manoeuvre) => {
                let rest = match manoeuvre {
                    Manoeuvre::Go(_, goal) => format!(" to {goal}"),
                    Manoeuvre::Charge { target, on_foot } => {
                        format!(
                            " at {}{}",
                            words::quoted(&self[target].name),
                            if on_foot { " on foot" } else { "" }
                        )
                    }
                    _ => String::new(),
                };
                (manoeuvre.stance().verb(), unit, rest)
            }
            Order::Act(unit, Action::Fire(class)) => {
                ("fire", unit, format!(" at {}", class.word()))
            }
            Order::Act(unit, Action::Lob(aim)) => ("lob", unit, format!(" at {aim}")),
            Order::Act(unit, Action::Smoke(centre)) => ("smoke", unit, format!(" at {centre}")),
            Order::Act(unit, Action::Pass) => ("pass", unit, String::new()),
        };
        format!("{verb} {}{rest}", words::quoted(&self[unit].name))
    }
}
