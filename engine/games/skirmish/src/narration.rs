//! Puts events into an umpire's words, with their marks and cards.

use sandtable_core::{
    Bar, Card, Point, Report, Side, prose,
    report::{Actor, Airing, Upshot, Weight},
    scene::{At, Face, Ink, Item, Mark, Row, Strip},
};

use crate::{
    Skirmish,
    rules::{
        board::Who,
        combat::Showdown,
        event::{Discovery, Event, Gait},
        melee::{Loss, Melee},
        order::Attack,
        shooting::Shot,
        travel::Wading,
        turn,
    },
};

const VOID: &str = "The joker makes it void.";
/// The longest list of figures in one report.
const LIST_LIMIT: usize = 560;

/// A signed number, with a true minus sign.
fn signed(number: i8) -> String {
    number.to_string().replace('-', "−")
}

fn loss_mark(who: Who, at: Point) -> Mark {
    Mark::Loss {
        at: at.into(),
        ink: who.side.into(),
    }
}

impl Skirmish {
    fn actor(&self, who: Who) -> Actor {
        let kind = self.kind(who);
        Actor::new(who.side, self.title(who)).key(kind.leader > 0 || kind.vital)
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let army = |side: Side| &self.army(side).name;
        match *event {
            Event::Deploying => Report::heading("Secret set-up").under("SK-84"),
            Event::SetUp(ref figures) => {
                Report::minor(prose::clip(&self.set_up_words(figures), LIST_LIMIT))
                    .under("SK-76")
                    .aired(Airing::Never)
            }
            Event::Ready(side) => Report::minor(format!("{} are ready.", self.subject(side))),
            Event::StandingOrder {
                ref figures,
                stands,
            } => {
                let names = prose::list(figures.iter().map(|&who| self.name(who)), "and");
                let deed = if stands { "stand firm" } else { "seek cover" };
                Report::minor(format!(
                    "{} will {deed} when shot at.",
                    prose::clip(&names, LIST_LIMIT)
                ))
                .under("SK-84")
            }
            Event::Initiative {
                turn,
                cards: [one, two],
                first,
            } => {
                let result = first.map_or("Both draw again.".to_owned(), |side| {
                    format!("{} go first.", self.subject(side))
                });
                let (a, b) = (army(Side(0)), army(Side(1)));
                Report::minor(format!(
                    "Initiative for turn {turn}: {a} {one}, {b} {two}. {result}"
                ))
                .under("SK-29")
            }
            Event::JokerReplaced(side) => Report::minor(format!(
                "{} draw a joker, and replace it.",
                self.subject(side)
            ))
            .under("SK-16"),
            Event::Phase { turn, side, card } => {
                let phase = format!("Turn {turn} · {} phase", prose::possessive(army(side)));
                let text = format!("{phase} · {card} gives {} AP", card.value());
                Report::heading(text).under("SK-31").gist(phase)
            }
            Event::PhaseLost { side, card } if card.is_joker() => {
                Report::new(format!("{} draw a joker for their AP.", self.subject(side)))
                    .under("SK-14")
            }
            Event::PhaseLost { side, card } => Report::new(format!(
                "{} draw {card} for their AP, but nobody can act.",
                self.subject(side)
            ))
            .under("SK-33"),
            Event::Passed(side) => {
                Report::minor(format!("{} end their phase.", self.subject(side))).under("SK-32")
            }
            Event::Moved {
                who,
                from,
                ref path,
                gait,
                unseen,
            } => self.movement_report(who, from, path, gait, unseen),
            Event::Stayed(who, Gait::Retreat) => {
                Report::new(format!("{} has nowhere to retreat.", self.title(who))).under("SK-60")
            }
            Event::Stayed(who, _) => {
                Report::minor(format!("{} stays put.", self.title(who))).under("SK-66")
            }
            Event::CreekTest { who, first, second } => self.creek_report(who, first, second),
            Event::Looked { who, card, found } => {
                let name = self.title(who);
                let report = match (card.is_joker(), found) {
                    (true, _) => Report::new(format!("{name} looks about, and draws a joker.")),
                    (_, true) => {
                        Report::minor(format!("{name} looks about ({card}), and sees something."))
                    }
                    (_, false) => {
                        Report::minor(format!("{name} looks about ({card}), and sees nobody new."))
                    }
                };
                report.under("SK-77")
            }
            Event::Revealed { who, at, how } => self.discovery_report(who, at, how),
            Event::PickedUpRock(who) => {
                Report::new(format!("{} picks up a rock.", self.title(who))).under("SK-38")
            }
            Event::AttackDropped(who, why) => Report::new(format!(
                "{} attack lapses, and is not paid for: {why}.",
                prose::possessive(&self.title(who))
            ))
            .under("SK-100"),
            Event::Skipped(who, Bar(clause, why)) => {
                // A refusal's later sentences say what to try instead.
                let why = why.split('.').next().unwrap_or(why);
                Report::minor(format!(
                    "Left out of the group's order: {} {why}.",
                    self.name(who)
                ))
                .under(clause)
            }
            Event::GroupDropped(why) => {
                Report::minor(format!("The rest of the group's order lapses: {why}."))
                    .under("SK-101")
            }
            Event::Struck(ref showdown) => self.melee_report(showdown),
            Event::Dispatched {
                who,
                from,
                target,
                at,
            } => Report::major(format!(
                "{} finishes off {} at {at}.",
                self.title(who),
                self.title(target)
            ))
            .under("SK-61")
            .gist(format!(
                "{} finishes off {}",
                self.title(who),
                self.title(target)
            ))
            .deed(self.actor(who), Upshot::Lost, self.actor(target))
            .mark(Mark::Clash {
                from: from.into(),
                to: at.into(),
            })
            .mark(loss_mark(target, at)),
            Event::Shot(attack, ref showdown) => self.shot_report(attack, showdown),
            Event::TurnEnded(turn) => {
                Report::new(format!("The joker ends turn {turn}.")).under("SK-14")
            }
            Event::Morale {
                side,
                ref cards,
                casualties,
            } => self.morale_report(side, cards, casualties),
            Event::Recovery { who, at, card } if card.is_red() => Report::major(format!(
                "{} draws {card} to recover: red, and a casualty.",
                self.title(who)
            ))
            .under("SK-71")
            .gist(format!("{} never rises again", self.title(who)))
            .fact(self.actor(who), Upshot::Lost)
            .mark(loss_mark(who, at)),
            Event::Recovery { who, card, .. } => Report::new(format!(
                "{} draws {card} to recover: black, and stands up.",
                self.title(who)
            ))
            .under("SK-71")
            .gist(format!("{} stands up", self.title(who))),
            Event::Ended(ending) => {
                Report::major(self.announce_ending(ending).reason).under("SK-74")
            }
            Event::Ruled(ref text) => Report::major(text).aired(Airing::Always),
        }
    }

    pub(crate) fn set_up_words(&self, figures: &[(Who, Option<Point>)]) -> String {
        let hides = figures.iter().any(|(_, at)| at.is_some());
        let entry = |&(who, at): &(Who, Option<Point>)| match at {
            Some(at) => format!("{} at {at}", self.name(who)),
            None => self.name(who),
        };
        let lead = if hides { "In hiding" } else { "Order of march" };
        format!("{lead}: {}.", prose::join(figures.iter().map(entry), ", "))
    }

    fn movement_report(
        &self,
        who: Who,
        from: Option<Point>,
        path: &[Point],
        gait: Gait,
        unseen: bool,
    ) -> Report {
        let (name, end) = (self.title(who), prose::join(path.last(), ""));
        let (text, clause) = match (from, gait) {
            (None, _) => (format!("{name} enters, and moves to {end}."), "SK-52"),
            (Some(from), _) if unseen => (
                format!("{name} slips unseen from {from} to {end}."),
                "SK-83",
            ),
            (Some(from), Gait::Move) => (format!("{name} moves from {from} to {end}."), "SK-40"),
            (Some(from), Gait::Withdrawal) => {
                (format!("{name} withdraws from {from} to {end}."), "SK-47")
            }
            (_, Gait::Retreat) => (format!("{name} falls back to {end}."), "SK-59"),
            (_, Gait::Flinch) => (format!("{name} flinches to {end}."), "SK-68"),
        };
        let path = from
            .iter()
            .chain(path)
            .map(|&point| At::from(point))
            .collect();
        Report::new(text)
            .under(clause)
            .fact(self.actor(who), Upshot::Moved)
            .mark(Mark::Move {
                path,
                ink: who.side.into(),
            })
    }

    fn creek_report(&self, who: Who, first: Card, second: Option<Card>) -> Report {
        let (result, weight) = match Wading::of(first, second) {
            Wading::CarriesOn => ("wades in", Weight::Minor),
            Wading::Stops => ("is stopped in the water", Weight::Normal),
            Wading::Falls => ("slips and is Downed", Weight::Major),
            Wading::Cancelled => ("stays on the bank", Weight::Normal),
        };
        let cards = prose::join([first].into_iter().chain(second), " ");
        let name = self.title(who);
        let report = Report::new(format!("{name} tries the creek ({cards}), and {result}."))
            .weighing(weight)
            .under("SK-50");
        match weight {
            Weight::Major => report
                .gist(format!("{name} slips in the creek, and is Downed"))
                .fact(self.actor(who), Upshot::Shaken),
            _ => report,
        }
    }

    fn discovery_report(&self, who: Who, at: Point, how: Discovery) -> Report {
        let name = self.title(who);
        let (text, clause) = match how {
            Discovery::Spotted => (format!("{name} is spotted at {at}!"), "SK-77"),
            Discovery::Bumped => (format!("Ambush! {name} was hiding at {at}."), "SK-80"),
            Discovery::Moving => (format!("{name} comes into view at {at}."), "SK-81"),
            Discovery::Attacking => (format!("{name} attacks from hiding at {at}!"), "SK-81"),
            Discovery::InTheWay => (
                format!("{name} is in a friend's way at {at}, and is seen."),
                "SK-82",
            ),
            Discovery::Ruled => (format!("{name} is revealed at {at}."), "SK-77"),
        };
        Report::major(text)
            .under(clause)
            .gist(format!("{name} at {at}"))
            .fact(self.actor(who), Upshot::Seen)
            .sighting(name)
            .mark(Mark::Ring {
                at: at.into(),
                radius: 0.9,
                ink: Ink::Gold,
            })
    }

    /// "9 + 3 − 1 = 11" for one of the two figures, or nothing if a joker came up.
    fn sum(showdown: &Showdown, role: usize) -> Option<String> {
        let (fighter, card) = (
            showdown.fighters[role],
            showdown.draws[role].best()?.value(),
        );
        let terms = prose::term(fighter.bonus) + &prose::term(-i32::from(fighter.penalty));
        (showdown.margin().is_some() && !terms.is_empty())
            .then(|| format!("{card}{terms} = {}", signed(fighter.score(card))))
    }

    /// A combat as its opening words, each figure's cards and sum, and its result.
    fn combat_report(
        &self,
        opening: String,
        showdown: &Showdown,
        result: String,
        is_grave: bool,
    ) -> Report {
        let roles = || (0..2).filter(|&role| !showdown.draws[role].cards.is_empty());
        let hand = |role: usize| {
            let sum = Self::sum(showdown, role).map(|sum| format!(" ({sum})"));
            prose::join(&showdown.draws[role].cards, " ") + &sum.unwrap_or_default()
        };
        let row = |role: usize| {
            let (who, cards) = (showdown.fighters[role].who, &showdown.draws[role].cards);
            let item = |card: &Card| Item {
                face: Face::Card(*card),
                counts: cards.iter().max() == Some(card),
            };
            Row {
                ink: who.side.into(),
                icon: Some(self.kind(who).icon),
                label: self.title(who),
                items: cards.iter().map(item).collect(),
                note: Self::sum(showdown, role).unwrap_or_default(),
            }
        };

        let text = format!(
            "{opening}: {}. {result}",
            prose::join(roles().map(hand), " against ")
        );
        let footer = result.trim_end_matches('.').to_owned();
        Report::new(text)
            .weighing(if is_grave {
                Weight::Major
            } else {
                Weight::Normal
            })
            .strip(Strip {
                title: opening,
                rows: roles().map(row).collect(),
                footer,
            })
    }

    fn melee_report(&self, showdown: &Showdown) -> Report {
        let [attacker, defender] = showdown.fighters;
        let opening = format!(
            "{} strikes {}",
            self.title(attacker.who),
            self.title(defender.who)
        );
        let clash = Mark::Clash {
            from: attacker.at.into(),
            to: defender.at.into(),
        };
        let Some(margin) = showdown.margin() else {
            return self
                .combat_report(opening, showdown, VOID.to_owned(), false)
                .under("SK-14")
                .deed(
                    self.actor(attacker.who),
                    Upshot::Missed,
                    self.actor(defender.who),
                )
                .mark(clash);
        };

        let (role, loss) = Melee::of(margin).loser();
        let loser = showdown.fighters[role];
        let (name, by) = (self.title(loser.who), margin.unsigned_abs());
        let result = match loss {
            Loss::Retreats if by == 0 => format!("A tie: {name} must retreat."),
            Loss::Retreats => format!("{name} loses by {by}, and must retreat."),
            Loss::RetreatsAndFalls => {
                format!("{name} loses by {by}, and is driven back and Downed.")
            }
            Loss::Casualty => format!("{name} loses by {by}, and is a casualty."),
        };
        let mut report = self
            .combat_report(opening, showdown, result, loss != Loss::Retreats)
            .under("SK-57")
            .mark(clash);
        let winner = self.actor(showdown.fighters[1 - role].who);
        let (does, suffers, upshot) = match loss {
            Loss::Retreats => ("drives back", "driven back", Upshot::Missed),
            Loss::RetreatsAndFalls => ("knocks down", "knocked down", Upshot::Shaken),
            Loss::Casualty => ("cuts down", "cut down", Upshot::Lost),
        };
        let gist = match role {
            0 => format!("{name} strikes at {}, and is {suffers}", winner.name),
            _ => format!("{} {does} {name}", winner.name),
        };
        // An attacker who is only driven back has missed, and has not been attacked.
        report = match (role, loss) {
            (0, Loss::Retreats) => report.deed(self.actor(loser.who), upshot, winner),
            _ => report.deed(winner, upshot, self.actor(loser.who)),
        }
        .gist(gist);
        report
            .marks
            .extend((loss == Loss::Casualty).then(|| loss_mark(loser.who, loser.at)));
        report
    }

    fn shot_report(&self, attack: Attack, showdown: &Showdown) -> Report {
        let [shooter, target] = showdown.fighters;
        let kind = self.kind(shooter.who);
        let deed = match &kind.missile {
            _ if attack == Attack::ThrowRock => "throws a rock".to_owned(),
            Some((name, _)) if !kind.has_bow_or_sling() => format!("hurls a {name}"),
            _ => "shoots".to_owned(),
        };
        let name = self.title(target.who);
        let opening = format!("{} {deed} at {name}", self.title(shooter.who));

        let shot = showdown.margin().map(Shot::of);
        let result = match shot {
            None => VOID.to_owned(),
            Some(Shot::Misses) => "A miss.".to_owned(),
            Some(Shot::Flinches) => "A near miss.".to_owned(),
            Some(Shot::Downs) => format!("{name} is Downed."),
        };
        let hit = shot == Some(Shot::Downs);
        let (gist, upshot) = match hit {
            true => (
                format!("{} brings down {name}", self.title(shooter.who)),
                Upshot::Shaken,
            ),
            false => (format!("{opening}, and misses"), Upshot::Missed),
        };
        self.combat_report(opening, showdown, result, hit)
            .gist(gist)
            .deed(self.actor(shooter.who), upshot, self.actor(target.who))
            .under(if shot.is_some() { "SK-65" } else { "SK-14" })
            .mark(Mark::Shot {
                from: shooter.at.into(),
                to: target.at.into(),
                ink: shooter.who.side.into(),
                hit,
            })
    }

    fn morale_report(&self, side: Side, cards: &[Card], casualties: u8) -> Report {
        let army = self.army(side);
        let best = cards.iter().copied().max().unwrap_or(Card::JOKER);
        let holds = turn::holds(best, army.motivation, casualties);
        Report::new(format!(
            "{} test morale: {} ({} + {} Motivation) against {}. They {}.",
            self.subject(side),
            prose::join(cards, " "),
            best.value(),
            army.motivation,
            prose::count(casualties, "casualty", "casualties"),
            if holds { "hold" } else { "break" },
        ))
        .weighing(if holds { Weight::Normal } else { Weight::Major })
        .under("SK-69")
        .gist(format!(
            "{} test morale, and {}",
            self.subject(side),
            if holds { "hold" } else { "break" }
        ))
    }
}
