//! One unit's menus: a handful of orders that each have a purpose, and a watcher's trigger.

use sandtable_core::{
    PieceId, Point, prose,
    scene::{Ink, Mark, ReachKind},
};

use super::{Choice, Menu, Page, Panel, points::Pointed};
use crate::rules::{
    area::{Area, within},
    board::Phase,
    intents::{Intent, Purpose},
    order::{Action, Class, Manoeuvre, Order, Pace, Trigger},
    placement::JUMP,
    victory::OBJECTIVE_RANGE,
};

/// The trigger distances that are offered. Others can be typed.
const TRIGGERS: [Option<u8>; 4] = [None, Some(12), Some(8), Some(4)];

impl Panel<'_> {
    pub(super) fn unit(&self, unit: PieceId) -> Menu {
        let (rules, board) = (self.rules, self.board);
        let intents = rules.intents(board, unit);
        let mut choices: Vec<_> = intents.iter().map(|&intent| self.choice(intent)).collect();
        let watches =
            |(order, _): &Intent| matches!(order, Order::Move(_, Manoeuvre::Overwatch(_)));
        if intents.iter().any(watches) {
            let label = "Overwatch, with a secret trigger…";
            choices.push(Choice::page(label, Page::Watch(unit)));
        }

        let mut reach = Area::EMPTY;
        for (pointed, area) in self.pointed(unit) {
            choices.push(pointed.button(unit));
            if matches!(pointed, Pointed::Go(_)) {
                reach = reach.or(&area);
            }
        }
        choices.push(Choice::page("Measure from here…", Page::Measure(unit)));

        let mark = match board.phase {
            Phase::Deployment => Some(Mark::Reach {
                cells: rules.sight_of(board, unit),
                kind: ReachKind::Sight,
            }),
            _ => (reach != Area::EMPTY).then(|| Mark::Zone {
                cells: reach.points().collect(),
                ink: Ink::Choice,
            }),
        };
        let prompt = format!(
            "{}: {}{}",
            rules[unit].name,
            self.options(unit),
            self.sequel(unit)
        );
        let menu = Menu {
            marks: mark.into_iter().collect(),
            ..Menu::new(prompt, choices)
        };
        menu.about(&rules[unit].tag)
            .teaching(self.lesson(unit, &intents))
    }

    /// What a unit can do now.
    fn options(&self, unit: PieceId) -> String {
        let (rules, board) = (self.rules, self.board);
        let (walk, run) = (rules[unit].kind.movement, 2 * rules[unit].kind.movement);
        match board.phase {
            Phase::Deployment => {
                "where should it start? The marked ground is what it sees from where it is."
                    .to_owned()
            }
            Phase::Shooting => "what does it shoot at?".to_owned(),
            _ if rules.is_engaged(board, unit) => {
                "it is in close combat. Press brings the rest of it in.".to_owned()
            }
            _ if rules.paces(board, unit).next().is_none() => "it cannot move.".to_owned(),
            _ if rules[unit].is_vehicle() => format!("it can Drive {walk}\" and still fire."),
            _ if board[unit].turn.carried => {
                format!("its transport has moved, so it can only Advance {walk}\".")
            }
            _ if rules.weapons(unit).next().is_none() => format!("it can Run or Charge {run}\"."),
            _ => {
                let jumps = rules.paces(board, unit).any(|pace| pace == Pace::Jump);
                let jump = jumps.then(|| format!(" or Jump {JUMP}\""));
                let mut weapons = rules.living(board, unit).flat_map(|it| &rules[it].weapon);
                let heavy = weapons.find(|weapon| weapon.heavy);
                let but = heavy.map(|it| format!(" (but not its {})", it.name.to_lowercase()));
                format!(
                    "it can Advance {walk}\"{} and still fire{}, or Run or Charge {run}\".",
                    jump.unwrap_or_default(),
                    but.unwrap_or_default()
                )
            }
        }
    }

    /// A phase closes by itself after its last order, which a player must not be left to discover.
    fn sequel(&self, unit: PieceId) -> &'static str {
        let is_last = self.rules.awaited(self.board).all(|other| other == unit);
        match self.board.phase {
            Phase::Movement if is_last => {
                " It is your last to move. If nobody can then shoot, your turn ends."
            }
            Phase::Shooting if is_last => " It is your last to shoot, and your turn then ends.",
            _ => "",
        }
    }

    fn lesson(&self, unit: PieceId, intents: &[Intent]) -> &'static str {
        let charges =
            |(order, _): &Intent| matches!(order, Order::Move(_, Manoeuvre::Charge { .. }));
        match self.board.phase {
            Phase::Deployment => "Cover makes a figure harder to hit. Buildings block sight.",
            Phase::Shooting if self.rules.lobber(self.board, unit).is_some() => {
                "A Lob takes the place of firing. It bursts on friend and enemy alike, and may scatter."
            }
            Phase::Shooting => "A unit must fire at its nearest infantry or its nearest vehicle.",
            _ if intents.iter().any(charges) => {
                "A Charge's odds are those of winning and of losing its first duel. Every figure \
                 that touches an enemy duels when the turn ends."
            }
            _ => {
                "A unit that Holds can fire everything later this turn. One on Overwatch fires \
                 instead as the enemy moves."
            }
        }
    }

    /// "sees 2 flags": what a figure that is set up on a point would overlook.
    pub(super) fn outlook(&self, at: Point) -> String {
        let flags = self.rules.terrain.objectives.iter();
        let seen = flags.filter(|&&flag| self.rules.sees(self.board, at, flag));
        match seen.count() as u32 {
            _ if self.rules.terrain.objectives.is_empty() => String::new(),
            0 => ": sees no flag".to_owned(),
            seen => format!(": sees {}", prose::count(seen, "flag", "flags")),
        }
    }

    /// "(3 of 5)", if a move would leave some of a squad outside the cover that it makes for.
    fn sheltered(&self, unit: PieceId, pace: Pace, to: Point) -> String {
        let rules = self.rules;
        let ends = rules.footprints(self.board, unit, rules.allowance(unit, pace))(to);
        match ends
            .iter()
            .filter(|&&at| rules.terrain.cover.has(at))
            .count()
        {
            inside if inside < ends.len() => format!("({} of {})", inside, ends.len()),
            _ => String::new(),
        }
    }

    fn choice(&self, (order, purpose): Intent) -> Choice {
        let plain = |label: &str| Choice::order(label, order);
        match (order, purpose) {
            (Order::Deploy(_, at), _) => {
                let place = match purpose {
                    Purpose::Cover => "In cover",
                    _ => "In the open",
                };
                plain(&format!("{place}, {at}"))
                    .detail(self.outlook(at))
                    .to(at)
            }
            (Order::Move(unit, Manoeuvre::Go(pace, to)), _) => {
                let (why, detail) = match purpose {
                    Purpose::Objective(flag) if within(to, flag, OBJECTIVE_RANGE) => {
                        (format!("to the {flag} flag"), String::new())
                    }
                    Purpose::Objective(flag) => (format!("toward the {flag} flag"), String::new()),
                    Purpose::Cover => ("into cover".to_owned(), self.sheltered(unit, pace, to)),
                    Purpose::Enemy(enemy) => {
                        (format!("toward {}", self.rules[enemy].name), String::new())
                    }
                    Purpose::Retire | Purpose::Plain => ("back".to_owned(), String::new()),
                };
                let pace = pace.name();
                let choice = plain(&format!("{pace} {why}, {to}")).detail(detail);
                choice
                    .or(format!("{pace} {why}"))
                    .or(format!("{pace} to {to}"))
                    .to(to)
            }
            (Order::Move(_, Manoeuvre::Charge { target, on_foot }), _) => {
                let verb = if on_foot { "Foot charge" } else { "Charge" };
                plain(verb).on(&self.piece(target)).main()
            }
            (Order::Move(_, Manoeuvre::Overwatch(_)), _) => plain("Overwatch"),
            (Order::Move(_, Manoeuvre::Press), _) => plain("Press the fight").main(),
            (Order::Move(_, Manoeuvre::Withdraw), _) => plain("Withdraw and break"),
            (Order::Act(_, Action::Fire(_)), Purpose::Enemy(enemy)) => {
                plain("Fire at").on(&self.piece(enemy)).main()
            }
            (Order::Act(_, Action::Lob(_)), Purpose::Enemy(enemy)) => {
                plain("Lob at").on(&self.piece(enemy)).main()
            }
            (Order::Act(_, Action::Smoke(at)), _) => {
                plain(&format!("Screen with smoke, {at}")).at(at)
            }
            (Order::Act(..), _) => plain("Hold fire"),
            _ => plain("Hold"),
        }
    }

    pub(super) fn triggers(&self, unit: PieceId) -> Option<Menu> {
        let watch = |trigger| Order::Move(unit, Manoeuvre::Overwatch(trigger));
        let triggers = Class::ALL
            .into_iter()
            .flat_map(|class| TRIGGERS.map(|within| Trigger { class, within }));
        let choice = |trigger: Trigger| {
            Choice::order(format!("Watch for {}", trigger.describe()), watch(trigger))
        };
        let piece = self.piece(unit);
        self.allows(watch(Trigger::default())).then(|| {
            let prompt = format!("When should {} fire?", piece.name);
            Menu::new(prompt, triggers.map(choice).collect())
                .teaching("The enemy will see that it is watching, but not for what.")
                .about(piece.tag)
        })
    }
}
