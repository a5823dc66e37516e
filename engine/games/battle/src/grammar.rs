//! Reads and writes typed orders.

use sandtable_core::{Dir, Point, Refusal, Side, Words, prose, words};

use crate::{
    board::Id,
    order::{Action, Aim, Deploy, Order},
    position::Position,
};

/// Words that stand beside names in orders, and so cannot be names.
pub const RESERVED: [&str; 8] = ["all", "and", "at", "face", "none", "on", "to", "toward"];

pub const GRAMMAR: &[(&str, &str)] = &[
    (
        "place Cavalry at R6 face S",
        "Deploys a unit in secret. The facing is optional.",
    ),
    (
        "deploy random",
        "Deploys the whole army, for you to adjust. `deploy line` is a plain line.",
    ),
    ("ready", "Deploys any units that are left, and finishes."),
    (
        "charge Knights at Levy",
        "Rolls the movement die and charges, or gets as near as it can.",
    ),
    (
        "advance Knights on Levy",
        "Closes on an enemy without charging.",
    ),
    (
        "move Rangers to J17 face N",
        "Moves to a point, or as near as the die allows.",
    ),
    (
        "move all toward R18",
        "Moves a group: `all`, or names joined by `and`.",
    ),
    ("wheel Rangers NE", "Pivots on the spot."),
    (
        "roll Knights",
        "Rolls first. Then move, charge (perhaps `to R16`) or `stay`.",
    ),
    (
        "enter Knights at J34",
        "Brings on a reinforcement, and rolls for its move.",
    ),
    ("rally General on Levy", "A General removes d3 damage."),
    (
        "order General",
        "A General offers extra moves. Then `pick Levy and Knights`.",
    ),
    (
        "shoot Rangers at Warband 1",
        "Shoots, or casts the attack spell. It ends your moves.",
    ),
    (
        "heal Caster on Levy",
        "Casts the healing spell. It ends your moves.",
    ),
    (
        "turn Levy to Knights",
        "Chooses which attacker a surrounded unit faces.",
    ),
    (
        "strike Levy at Knights",
        "Makes one melee strike. It ends your moves and shots.",
    ),
    ("end", "Makes the remaining strikes, and ends your turn."),
];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Place,
    Deploy,
    Ready,
    Move,
    Advance,
    Charge,
    Wheel,
    Roll,
    Stay,
    Turn,
    Rally,
    Order,
    Pick,
    Shoot,
    Heal,
    Strike,
    End,
}

const VERBS: &[(&str, Verb)] = &[
    ("move", Verb::Move),
    ("charge", Verb::Charge),
    ("advance", Verb::Advance),
    ("wheel", Verb::Wheel),
    ("shoot", Verb::Shoot),
    ("heal", Verb::Heal),
    ("rally", Verb::Rally),
    ("order", Verb::Order),
    ("strike", Verb::Strike),
    ("end", Verb::End),
    ("place", Verb::Place),
    ("ready", Verb::Ready),
    ("deploy", Verb::Deploy),
    ("roll", Verb::Roll),
    ("enter", Verb::Roll),
    ("stay", Verb::Stay),
    ("turn", Verb::Turn),
    ("pick", Verb::Pick),
    ("face", Verb::Wheel),
    ("cast", Verb::Shoot),
    ("pass", Verb::End),
];

/// One side's order, being read.
struct Reader<'a, 'w> {
    position: Position<'a>,
    side: Side,
    words: &'a mut Words<'w>,
}

impl Reader<'_, '_> {
    fn unit(&mut self, side: Side, what: &str) -> Result<Id, Refusal> {
        let Position { rules, board } = self.position;
        let names = board.roster(side).map(|id| (id, self.position.name(id)));
        let tags = board
            .roster(side)
            .map(|id| (id, rules.tag(board[id].label)));
        let titles = board
            .roster(side)
            .map(|id| (id, rules.title(board[id].label)));
        self.words.name(what, names.chain(tags).chain(titles))
    }

    fn own(&mut self) -> Result<Id, Refusal> {
        self.unit(self.side, "one of your units")
    }

    fn friend(&mut self) -> Result<Id, Refusal> {
        self.words.take(&["on", "at"]);
        self.own()
    }

    fn enemy(&mut self) -> Result<Id, Refusal> {
        self.words.take(&["at", "on", "to"]);
        self.unit(self.side.enemy(), "an enemy unit")
    }

    /// Takes a word such as "all", unless it only begins a unit's name.
    fn stands_in(&mut self, word: &str) -> bool {
        let (position, side, mut ahead) = (self.position, self.side, *self.words);
        let own = |words: &mut Words| {
            Reader {
                position,
                side,
                words,
            }
            .own()
        };
        ahead.word_or(&[word], own) == Ok(None) && self.words.take(&[word])
    }

    /// Names joined by "and", or no names for the word that is given.
    fn group(&mut self, instead: &str) -> Result<Vec<Id>, Refusal> {
        let mut units = Vec::new();
        if self.stands_in(instead) {
            return Ok(units);
        }
        loop {
            let unit = self.own()?;
            if units.contains(&unit) {
                return Err(Refusal::new(format!(
                    "Name {} only once.",
                    self.position.name(unit)
                )));
            }
            units.push(unit);
            if !self.words.take(&["and"]) {
                return Ok(units);
            }
        }
    }

    fn point(&mut self) -> Result<Point, Refusal> {
        self.words.take(&["at", "to"]);
        self.words.point(self.position.rules.field.grid)
    }

    /// Reads a last part that may be left out.
    fn optional<T>(
        &mut self,
        read: fn(&mut Self) -> Result<T, Refusal>,
    ) -> Result<Option<T>, Refusal> {
        (!self.words.is_empty()).then(|| read(self)).transpose()
    }

    fn facing(&mut self) -> Result<Dir, Refusal> {
        self.words.take(&["face", "facing", "to"]);
        self.words.dir()
    }

    fn march(&mut self, verb: Verb) -> Result<Action, Refusal> {
        let units = self.group("all")?;
        if verb == Verb::Charge {
            let aim = Aim::Charge(self.enemy()?, self.optional(Self::point)?);
            return Ok(Action::Move {
                units,
                aim,
                facing: None,
            });
        }
        if verb == Verb::Wheel {
            let facing = Some(self.facing()?);
            return Ok(Action::Move {
                units,
                aim: Aim::Here,
                facing,
            });
        }

        let is_loose = self.words.take(&["toward", "towards"]);
        let before = *self.words;
        let aim = match verb {
            Verb::Advance => self.enemy().map(Aim::Near),
            _ => self
                .point()
                .map(if is_loose { Aim::Toward } else { Aim::To }),
        };
        // Either verb will do for either kind of goal.
        let aim = aim.or_else(|refusal| {
            *self.words = before;
            let other = match verb {
                Verb::Advance => self.point().map(Aim::Toward),
                _ => self.enemy().map(Aim::Near),
            };
            other.or(Err(refusal))
        })?;
        let facing = self.optional(Self::facing)?;
        Ok(Action::Move { units, aim, facing })
    }

    fn order(&mut self) -> Result<Order, Refusal> {
        let action = match self.words.keyword("an order", VERBS)? {
            Verb::Ready => return Ok(Order::Deploy(Deploy::Ready)),
            Verb::Deploy => {
                let ways = [("random", Deploy::Random), ("line", Deploy::Line)];
                return self
                    .words
                    .keyword("a way to deploy", &ways)
                    .map(Order::Deploy);
            }
            Verb::Place => {
                let (unit, at, facing) = (self.own()?, self.point()?, self.optional(Self::facing)?);
                return Ok(Order::Deploy(Deploy::Place { unit, at, facing }));
            }
            verb @ (Verb::Move | Verb::Advance | Verb::Charge | Verb::Wheel) => self.march(verb)?,
            Verb::Roll => Action::Roll {
                unit: self.own()?,
                entry: self.optional(Self::point)?,
            },
            Verb::Stay => Action::Stay,
            Verb::Turn => Action::Turn {
                unit: self.own()?,
                enemy: self.enemy()?,
            },
            Verb::Rally => {
                let general = self.own()?;
                let target = self.optional(Self::friend)?.unwrap_or(general);
                Action::Rally { general, target }
            }
            Verb::Order => Action::Command {
                general: self.own()?,
            },
            Verb::Pick => Action::Pick(self.group("none")?),
            Verb::Shoot => Action::Shoot {
                units: self.group("all")?,
                target: self.enemy()?,
            },
            Verb::Heal => Action::Heal {
                caster: self.own()?,
                target: self.friend()?,
            },
            Verb::Strike => Action::Strike {
                unit: self.own()?,
                target: self.enemy()?,
            },
            Verb::End => {
                self.words.take(&["turn"]);
                Action::End
            }
        };
        Ok(Order::Act(action))
    }
}

impl Position<'_> {
    pub fn parse(self, side: Side, text: &str) -> Result<Order, Refusal> {
        words::read(text, |words| {
            Reader {
                position: self,
                side,
                words,
            }
            .order()
        })
    }

    pub fn print(self, order: &Order) -> String {
        let name = |id: &Id| words::quoted(&self.name(*id));
        let group = |units: &[Id], instead: &str| match units {
            [] => instead.to_owned(),
            _ => prose::join(units.iter().map(name), " and "),
        };
        let face =
            |facing: &Option<Dir>| facing.map_or(String::new(), |dir| format!(" face {dir}"));

        let action = match order {
            Order::Deploy(Deploy::Place { unit, at, facing }) => {
                return format!("place {} at {at}{}", name(unit), face(facing));
            }
            Order::Deploy(Deploy::Random) => return "deploy random".into(),
            Order::Deploy(Deploy::Line) => return "deploy line".into(),
            Order::Deploy(Deploy::Ready) => return "ready".into(),
            Order::Act(action) => action,
        };
        match action {
            Action::Move { units, aim, facing } => {
                let (units, face) = (group(units, "all"), face(facing));
                match aim {
                    Aim::Here => format!("wheel {units}{face}"),
                    Aim::To(point) => format!("move {units} to {point}{face}"),
                    Aim::Toward(point) => format!("move {units} toward {point}{face}"),
                    Aim::Near(enemy) => format!("advance {units} on {}{face}", name(enemy)),
                    Aim::Charge(enemy, None) => format!("charge {units} at {}", name(enemy)),
                    Aim::Charge(enemy, Some(end)) => {
                        format!("charge {units} at {} to {end}", name(enemy))
                    }
                }
            }
            Action::Roll { unit, entry: None } => format!("roll {}", name(unit)),
            Action::Roll {
                unit,
                entry: Some(at),
            } => format!("enter {} at {at}", name(unit)),
            Action::Stay => "stay".into(),
            Action::Turn { unit, enemy } => format!("turn {} to {}", name(unit), name(enemy)),
            Action::Rally { general, target } => {
                format!("rally {} on {}", name(general), name(target))
            }
            Action::Command { general } => format!("order {}", name(general)),
            Action::Pick(units) => format!("pick {}", group(units, "none")),
            Action::Shoot { units, target } => {
                format!("shoot {} at {}", group(units, "all"), name(target))
            }
            Action::Heal { caster, target } => format!("heal {} on {}", name(caster), name(target)),
            Action::Strike { unit, target } => format!("strike {} at {}", name(unit), name(target)),
            Action::End => "end".into(),
        }
    }
}
