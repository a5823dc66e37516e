//! Reads a typed order.

use sandtable_core::{Dir, Point, Refusal, Side, Words, words};

use super::{SETTINGS, SPELLS};
use crate::{
    Hammer,
    board::Board,
    order::{Act, Barrage, Order, Target},
    troops::{Id, Units},
    view::View,
};

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    End,
    Deploy,
    Place,
    Move,
    Face,
    Shoot,
    Attack,
    Advance,
    Recover,
    Fireball,
    Aim,
    Cast,
    Standing,
    Ahead,
    Hold,
    Land,
    TakeOff,
    Withdraw,
    Swoop,
    Breathe,
    Terrify,
    Search,
    Report,
    Rescue,
}

const VERBS: &[(&str, Verb)] = &[
    ("move", Verb::Move),
    ("attack", Verb::Attack),
    ("shoot", Verb::Shoot),
    ("face", Verb::Face),
    ("end", Verb::End),
    ("advance", Verb::Advance),
    ("recover", Verb::Recover),
    ("aim", Verb::Aim),
    ("cast", Verb::Cast),
    ("fireball", Verb::Fireball),
    ("swoop", Verb::Swoop),
    ("standing", Verb::Standing),
    ("place", Verb::Place),
    ("deploy", Verb::Deploy),
    ("ahead", Verb::Ahead),
    ("hover", Verb::Hold),
    ("land", Verb::Land),
    ("takeoff", Verb::TakeOff),
    ("withdraw", Verb::Withdraw),
    ("breathe", Verb::Breathe),
    ("terrify", Verb::Terrify),
    ("search", Verb::Search),
    ("report", Verb::Report),
    ("rescue", Verb::Rescue),
    ("ready", Verb::End),
    ("pass", Verb::End),
    ("done", Verb::End),
    ("fly", Verb::Move),
    ("enter", Verb::Move),
    ("turn", Verb::Face),
    ("charge", Verb::Attack),
    ("claw", Verb::Attack),
    ("circle", Verb::Hold),
];

struct Reader<'a, 'w> {
    rules: &'a Hammer,
    board: Board<'a>,
    side: Side,
    words: &'a mut Words<'w>,
}

impl Reader<'_, '_> {
    fn unit(&mut self, side: Side, what: &str) -> Result<Id, Refusal> {
        let (rules, army) = (self.rules, self.board.army(side));
        let names = army.iter().map(|id| (id, rules[id].name.as_str()));
        let tags = army.iter().map(|id| (id, rules[id].tag.as_str()));
        self.words.name(what, names.chain(tags))
    }

    fn own(&mut self) -> Result<Id, Refusal> {
        self.unit(self.side, "one of your units")
    }

    fn enemy(&mut self) -> Result<Id, Refusal> {
        self.words.take(&["at", "on"]);
        self.unit(self.side.enemy(), "an enemy unit")
    }

    fn area(&mut self) -> Result<Point, Refusal> {
        self.words.take(&["to", "at", "in"]);
        self.words.point(self.rules.grid)
    }

    fn any_area(&mut self) -> Option<Point> {
        self.words.attempt(|words| words.point(self.rules.grid))
    }

    fn target(&mut self) -> Result<Target, Refusal> {
        self.words.take(&["at", "on", "and"]);
        self.any_area().map_or_else(
            || {
                self.unit(self.side.enemy(), "an area or an enemy unit")
                    .map(Target::Unit)
            },
            |area| Ok(Target::Area(area)),
        )
    }

    fn facing(&mut self) -> Result<Option<Dir>, Refusal> {
        match self.words.take(&["facing", "face"]) {
            true => self.words.dir().map(Some),
            false => Ok(self.words.attempt(Words::dir)),
        }
    }

    fn movement(&mut self) -> Result<Act, Refusal> {
        let (to, mut via, mut facing, mut without) =
            (self.area()?, Vec::new(), None, Units::default());
        loop {
            if self.words.take(&["via"]) {
                via.push(self.area()?);
                via.extend(std::iter::from_fn(|| self.any_area()));
            } else if self.words.take(&["without", "and"]) {
                without.add(self.own()?);
            } else if let Some(dir) = self.facing()? {
                facing = Some(dir);
            } else {
                return Ok(Act::Move {
                    to,
                    via,
                    facing,
                    without,
                });
            }
        }
    }

    fn aim(&mut self) -> Result<Barrage, Refusal> {
        if self.words.take(&["hold"]) {
            self.words.take(&["fire"]);
            return Ok(Barrage::HoldFire);
        }
        if self.words.take(&["cancel"]) {
            return Ok(Barrage::Unordered);
        }
        let target = self.target()?;
        self.words.take(&["with"]);
        self.words.take(&["greek"]);
        Ok(if self.words.take(&["fire"]) {
            Barrage::GreekFire(target)
        } else {
            Barrage::Shot(target)
        })
    }

    fn spell(&mut self) -> Result<Barrage, Refusal> {
        let (spell, mut targets) = (
            self.words.keyword("a spell", &SPELLS)?,
            vec![self.target()?],
        );
        while !self.words.is_empty() {
            targets.push(self.target()?);
        }
        Ok(Barrage::Cast(spell, targets))
    }

    fn order(&mut self, view: &View) -> Result<Order, Refusal> {
        let verb = self.words.keyword("an order", VERBS)?;
        let unit = match verb {
            Verb::End => {
                self.words.take(&["turn"]);
                return Ok(Order::End);
            }
            Verb::Deploy => {
                let standard = !self.words.is_empty()
                    && self
                        .words
                        .keyword("a way to deploy", &[("random", false), ("standard", true)])?;
                return Ok(Order::Deploy { standard });
            }
            Verb::Standing => {
                let unit = {
                    let (rules, board, side) = (self.rules, self.board, self.side);
                    self.words.word_or(&["all"], |words| {
                        Reader {
                            rules,
                            board,
                            side,
                            words,
                        }
                        .own()
                    })?
                };
                return Ok(Order::Stand(
                    unit,
                    self.words.keyword(
                        "a standing order",
                        &SETTINGS.map(|(setting, words, _)| (words, setting)),
                    )?,
                ));
            }
            _ => self.own()?,
        };

        let act = match (
            verb,
            view.field[unit]
                .at()
                .filter(|_| view.sequence.is_deploying()),
        ) {
            (Verb::Place, _) | (Verb::Move, Some(_)) => {
                return Ok(Order::Place {
                    unit,
                    at: self.area()?,
                    facing: self.facing()?,
                });
            }
            (Verb::Face, Some(at)) => {
                return Ok(Order::Place {
                    unit,
                    at,
                    facing: Some(self.words.dir()?),
                });
            }
            (Verb::Aim, _) => return Ok(Order::Lodge(unit, self.aim()?)),
            (Verb::Cast, _) => return Ok(Order::Lodge(unit, self.spell()?)),
            (Verb::Rescue, _) => {
                self.words.take(&["with", "by"]);
                return Ok(Order::Act(self.own()?, Act::Rescue(unit)));
            }
            _ => self.act(verb)?,
        };
        Ok(Order::Act(unit, act))
    }

    fn act(&mut self, verb: Verb) -> Result<Act, Refusal> {
        Ok(match verb {
            Verb::Face => Act::Face(self.words.dir()?),
            Verb::Shoot => {
                let target = self.enemy()?;
                self.words.take(&["and", "then"]);
                Act::Shoot {
                    target,
                    moving: self.words.take(&["move"]),
                }
            }
            Verb::Attack => Act::Attack {
                target: self.enemy()?,
                from: self
                    .words
                    .take(&["from"])
                    .then(|| self.area())
                    .transpose()?,
            },
            Verb::Advance => Act::Advance,
            Verb::Recover => Act::Recover,
            Verb::Fireball => Act::Fireball(self.enemy()?),
            Verb::Ahead if self.words.is_empty() => Act::Ahead(1),
            Verb::Ahead => Act::Ahead(self.words.parsed("a number of areas")?),
            Verb::Hold => Act::Hold,
            Verb::Land => Act::Land((!self.words.is_empty()).then(|| self.area()).transpose()?),
            Verb::TakeOff => Act::TakeOff,
            Verb::Withdraw => Act::Withdraw,
            Verb::Swoop => Act::Swoop(self.enemy()?),
            Verb::Breathe => Act::Breathe(self.enemy()?),
            Verb::Terrify => Act::Terrify(self.enemy()?),
            Verb::Search => Act::Search(self.area()?),
            Verb::Report => Act::Report,
            _ => self.movement()?,
        })
    }
}

pub fn read(rules: &Hammer, view: &View, text: &str) -> Result<Order, Refusal> {
    let side = view
        .side()
        .ok_or_else(|| Refusal::new("Only a player can give orders. Join a side first."))?;
    let board = rules.on(&view.field);
    words::read(text, |words| {
        Reader {
            rules,
            board,
            side,
            words,
        }
        .order(view)
    })
}
