//! Orders, and how they are typed.

use sandtable_core::{Point, Refusal, Side, Words, prose, words};

use crate::{
    Skirmish, View,
    board::{Board, Id, MAX_FIGURES, Place},
    route::MAX_STEPS,
};

pub const GRAMMAR: &[(&str, &str)] = &[
    (
        "move Thrall 1 to Q12",
        "Move by the best path. A waiting figure enters this way.",
    ),
    ("move Huscarl via K12 L12", "Move by exactly these steps."),
    (
        "strike Huscarl at Thrall 1",
        "Strike, moving into reach first if need be.",
    ),
    (
        "shoot Archer 1 at Bondi 2",
        "Shoot, moving first if need be. Add \"with rock\" to throw one.",
    ),
    ("rock Lad", "Pick up a rock."),
    (
        "group Archers, Fyrd 1 at Bondi 2",
        "Several figures attack one target in turn.",
    ),
    (
        "group all to M12",
        "Several figures each make one move toward a point.",
    ),
    ("pass", "End your phase."),
    (
        "stand Huscarl",
        "Standing order: do not flinch when shot at. \"stand all\" works too.",
    ),
    (
        "cover Huscarl",
        "Standing order: flinch toward cover when shot at.",
    ),
    ("place Huscarl at K11", "Deployment: hide a figure there."),
    (
        "march Thrall, Bondi, Warlord",
        "Deployment: these enter first, in this order.",
    ),
    (
        "march Warlord at 3",
        "Deployment: this figure enters third.",
    ),
    ("shuffle", "Deployment: draw another random set-up."),
    ("listed", "Deployment: take the scenario's listed set-up."),
    ("ready", "Deployment: finish."),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Strike,
    /// With the figure's own missile weapon.
    Shoot,
    ThrowRock,
}

impl Attack {
    pub const ALL: [Attack; 3] = [Attack::Strike, Attack::Shoot, Attack::ThrowRock];
}

/// One or more figures of the ordering side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    One(Id),
    Kind(u8),
    All,
}

/// What a group is sent at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Attack(Id),
    Approach(Point),
}

/// A change to a secret set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setup {
    Place(Id, Point),
    /// These kinds enter first, and the rest keep their order.
    Lead(Vec<u8>),
    /// This figure takes this place in the march, counting from 1.
    Rank(Id, u8),
    Shuffle,
    Listed,
}

/// SK-84: every choice in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    Setup(Setup),
    Ready,
    Move(Id, Point),
    Walk(Id, Vec<Point>),
    Attack(Id, Attack, Id),
    PickUpRock(Id),
    Group(Vec<Pick>, Task),
    Pass,
    /// Whether these figures stand when shot at.
    Stand(Pick, bool),
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Move,
    Strike,
    Shoot,
    Attack,
    Rock,
    Group,
    Pass,
    Stand,
    Cover,
    Place,
    March,
    Shuffle,
    Listed,
    Ready,
}

const VERBS: &[(&str, Verb)] = &[
    ("move", Verb::Move),
    ("strike", Verb::Strike),
    ("shoot", Verb::Shoot),
    ("attack", Verb::Attack),
    ("rock", Verb::Rock),
    ("group", Verb::Group),
    ("pass", Verb::Pass),
    ("stand", Verb::Stand),
    ("cover", Verb::Cover),
    ("place", Verb::Place),
    ("march", Verb::March),
    ("shuffle", Verb::Shuffle),
    ("listed", Verb::Listed),
    ("ready", Verb::Ready),
    ("enter", Verb::Move),
    ("withdraw", Verb::Move),
    ("charge", Verb::Strike),
    ("throw", Verb::Shoot),
    ("end", Verb::Pass),
    ("deploy", Verb::Place),
];

impl Pick {
    /// The living figures meant, with those that are waiting last and in their order of march.
    pub fn figures(self, board: &Board, side: Side) -> Vec<Id> {
        let mut ids = board.ids(side);
        ids.retain(|&id| match self {
            Pick::One(one) => id == one,
            Pick::Kind(kind) => board[id].who.kind == kind,
            Pick::All => true,
        });
        ids.retain(|&id| !board[id].is_casualty());
        ids.sort_by_key(|&id| (board[id].place == Place::Waiting).then_some(board[id].rank));
        ids
    }
}

/// Reads one side's order.
struct Reader<'a, 'w> {
    rules: &'a Skirmish,
    board: &'a Board,
    side: Side,
    words: &'a mut Words<'w>,
}

impl Reader<'_, '_> {
    fn figure_of(&mut self, side: Side, what: &str) -> Result<Id, Refusal> {
        self.words.take(&["the"]);
        let rules = self.rules;
        let names = self
            .board
            .of(side)
            .map(|(id, figure)| (id, rules.name(figure.who)));
        self.words.name(what, names).or_else(|refusal| {
            let names = self
                .board
                .of(side)
                .map(|(id, figure)| (id, rules.full_name(figure.who)));
            self.words.name(what, names).or(Err(refusal))
        })
    }

    fn own(&mut self) -> Result<Id, Refusal> {
        match self.board.next_to_enter(self.side) {
            Some(next) if self.words.take(&["next"]) => Ok(next),
            _ => self.figure_of(self.side, "one of your figures"),
        }
    }

    fn enemy(&mut self) -> Result<Id, Refusal> {
        self.words.take(&["at", "on"]);
        self.figure_of(self.side.enemy(), "an enemy figure")
    }

    fn point(&mut self) -> Result<Point, Refusal> {
        self.words.take(&["to", "at", "on", "toward", "towards"]);
        self.words.point(self.rules.field.grid())
    }

    fn pick(&mut self) -> Result<Pick, Refusal> {
        if self.words.take(&["all", "everyone"]) {
            return Ok(Pick::All);
        }
        let figures = self
            .board
            .of(self.side)
            .map(|(id, figure)| (Pick::One(id), self.rules.name(figure.who)));
        let kinds = self
            .rules
            .kinds_of(self.side)
            .filter(|(_, kind)| kind.count > 1);
        let kinds = kinds.flat_map(|(number, kind)| {
            [kind.name.clone(), format!("{}s", kind.name)].map(|name| (Pick::Kind(number), name))
        });
        self.words
            .name("one of your figures, or all", figures.chain(kinds))
    }

    fn movement(&mut self) -> Result<Order, Refusal> {
        let id = self.own()?;
        let by_steps = self.words.take(&["via", "through"]);
        let mut steps = vec![self.point()?];
        while !self.words.is_empty() && steps.len() <= MAX_STEPS.into() {
            steps.push(self.point()?);
        }
        Ok(match steps[..] {
            [to] if !by_steps => Order::Move(id, to),
            _ => Order::Walk(id, steps),
        })
    }

    fn attack(&mut self, verb: Verb) -> Result<Order, Refusal> {
        let (id, target) = (self.own()?, self.enemy()?);
        let figure = &self.board[id];
        let attack = match verb {
            Verb::Strike => Attack::Strike,
            Verb::Attack => self.rules.usual_attack(self.board, id, target),
            _ if self.words.take(&["with"]) => {
                self.words.take(&["a", "the"]);
                let own = self.rules.kind(figure.who).missile.iter();
                let own = own.map(|(name, _)| (Attack::Shoot, name.as_str()));
                self.words.name(
                    "one of its missiles",
                    own.chain([(Attack::ThrowRock, "rock")]),
                )?
            }
            _ if figure.rock && self.rules.missile(figure).is_none() => Attack::ThrowRock,
            _ => Attack::Shoot,
        };
        Ok(Order::Attack(id, attack, target))
    }

    fn group(&mut self) -> Result<Order, Refusal> {
        let mut picks = vec![self.pick()?];
        while !self.words.is_empty() && picks.len() <= MAX_FIGURES {
            if self.words.take(&["at", "attack"]) {
                return Ok(Order::Group(picks, Task::Attack(self.enemy()?)));
            }
            if self.words.take(&["to", "toward", "towards"]) {
                return Ok(Order::Group(picks, Task::Approach(self.point()?)));
            }
            self.words.take(&["and"]);
            picks.push(self.pick()?);
        }
        Err(Refusal::new(
            "End a group order with \"at\" and an enemy, or \"to\" and a point.",
        ))
    }

    fn march(&mut self) -> Result<Setup, Refusal> {
        let start = *self.words;
        if let Ok(id) = self.own()
            && self.words.take(&["at"])
        {
            return Ok(Setup::Rank(
                id,
                self.words.parsed("a place in the march, like 3")?,
            ));
        }

        *self.words = start;
        let mut kinds = Vec::new();
        while kinds.is_empty() || !self.words.is_empty() && kinds.len() <= MAX_FIGURES {
            let names = self
                .rules
                .kinds_of(self.side)
                .map(|(number, kind)| (number, &kind.name));
            kinds.push(self.words.name("a kind of figure of yours", names)?);
            // Figures of one kind enter in number order, so a number adds nothing.
            self.words.attempt(Words::number);
        }
        Ok(Setup::Lead(kinds))
    }

    fn order(&mut self) -> Result<Order, Refusal> {
        let verb = self.words.keyword("an order", VERBS)?;
        let order = match verb {
            Verb::Move => self.movement()?,
            Verb::Strike | Verb::Shoot | Verb::Attack => self.attack(verb)?,
            Verb::Rock => Order::PickUpRock(self.own()?),
            Verb::Group => self.group()?,
            Verb::Pass => {
                self.words.take(&["phase", "turn"]);
                Order::Pass
            }
            Verb::Stand | Verb::Cover => Order::Stand(self.pick()?, verb == Verb::Stand),
            Verb::Place => Order::Setup(Setup::Place(self.own()?, self.point()?)),
            Verb::March => Order::Setup(self.march()?),
            Verb::Shuffle => Order::Setup(Setup::Shuffle),
            Verb::Listed => Order::Setup(Setup::Listed),
            Verb::Ready => Order::Ready,
        };
        Ok(order)
    }
}

impl Skirmish {
    pub(crate) fn read(&self, view: &View, text: &str) -> Result<Order, Refusal> {
        let (board, side) = (&view.board, view.commander()?);
        words::read(text, |words| {
            Reader {
                rules: self,
                board,
                side,
                words,
            }
            .order()
        })
    }

    pub(crate) fn write(&self, board: &Board, order: &Order) -> String {
        let name = |id: &Id| words::quoted(&self.name(board[*id].who));
        let kind = |kind: &u8| words::quoted(&self.kinds[usize::from(*kind)].name);
        let pick = |pick: &Pick| match pick {
            Pick::One(id) => name(id),
            Pick::Kind(number) => kind(number),
            Pick::All => "all".to_owned(),
        };
        match order {
            Order::Setup(Setup::Place(id, at)) => format!("place {} at {at}", name(id)),
            Order::Setup(Setup::Lead(kinds)) => {
                format!("march {}", prose::join(kinds.iter().map(kind), ", "))
            }
            Order::Setup(Setup::Rank(id, rank)) => format!("march {} at {rank}", name(id)),
            Order::Setup(Setup::Shuffle) => "shuffle".to_owned(),
            Order::Setup(Setup::Listed) => "listed".to_owned(),
            Order::Ready => "ready".to_owned(),
            Order::Move(id, to) => format!("move {} to {to}", name(id)),
            Order::Walk(id, steps) => format!("move {} via {}", name(id), prose::join(steps, " ")),
            Order::Attack(id, attack, target) => {
                let (verb, tail) = match attack {
                    Attack::Strike => ("strike", ""),
                    Attack::Shoot => ("shoot", ""),
                    Attack::ThrowRock => ("shoot", " with rock"),
                };
                format!("{verb} {} at {}{tail}", name(id), name(target))
            }
            Order::PickUpRock(id) => format!("rock {}", name(id)),
            Order::Group(picks, task) => {
                let picks = prose::join(picks.iter().map(pick), ", ");
                match task {
                    Task::Attack(target) => format!("group {picks} at {}", name(target)),
                    Task::Approach(point) => format!("group {picks} to {point}"),
                }
            }
            Order::Pass => "pass".to_owned(),
            Order::Stand(who, true) => format!("stand {}", pick(who)),
            Order::Stand(who, false) => format!("cover {}", pick(who)),
        }
    }
}
