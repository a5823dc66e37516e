//! Events as the umpire tells them. TR-42: each action is announced with its slots, and with any
//! card that it sends to the discards.

use sandtable_core::{
    BySide, Report, Side, prose,
    report::{Actor, Airing, Fact, Upshot, Weight},
    scene::{At, Face, Item, Mark, Row, Strip},
};

use crate::{
    Trenches,
    rules::{
        assault::{COUNTER_ATTACK, Clash, Decision, occupants},
        cards::Rank,
        event::Event,
        front::{Ending, SLOTS, Sector, Spot, Trench},
        shell::{Gun, LARGEST, Shot},
    },
    scene::{
        account::{signed, standing},
        at, slot_at,
    },
};

fn loss(side: Side, spot: Spot) -> Mark {
    Mark::Loss {
        at: slot_at(side, spot),
        ink: side.into(),
    }
}

impl Trenches {
    /// Cards of one rank are told apart by their slots.
    fn actor(&self, side: Side, card: Rank, spot: Spot) -> Actor {
        let name = format!("{} {} in {spot}", self.name(side), self.title(card));
        Actor::new(side, name)
    }

    pub(crate) fn report(&self, event: &Event) -> Report {
        let name = |side| self.name(side);
        match *event {
            Event::Opened => {
                Report::heading("Set-up: both sides man their trenches in secret").gist("Set-up")
            }
            Event::Drew { side, count, cards } => match cards {
                Some(cards) => Report::minor(format!(
                    "{} command draws {}.",
                    name(side),
                    self.spell(cards.cards())
                )),
                None => Report::minor(format!(
                    "{} command draws {}.",
                    name(side),
                    prose::count(count, "card", "cards")
                )),
            },
            Event::Arranged(side, cards) => {
                let trench = |sector: Sector| {
                    format!(
                        "{sector} holds {}",
                        self.spell(cards.0[sector.0].into_iter().flatten())
                    )
                };
                Report::minor(format!(
                    "{} set-up: {}.",
                    name(side),
                    prose::join(Sector::ALL.map(trench), "; ")
                ))
            }
            Event::Ready(side) => Report::minor(format!("{} command is ready.", name(side))),
            Event::Manned(side, counts) => {
                let counts = Sector::ALL.map(|sector| format!("{} in {sector}", counts[sector.0]));
                Report::new(format!(
                    "{} cards go in face down: {}.",
                    name(side),
                    prose::list(counts, "and")
                ))
                .under("TR-16")
            }
            Event::Began { day, side } => Report::heading(self.turn_name(day, side)),
            Event::Deployed {
                side,
                spot,
                card,
                relieved,
            } => {
                let card = card.map_or("reinforcement".to_owned(), |card| self.title(card));
                let relief = match relieved {
                    Some(Some(old)) => format!(", and {} returns to the hand", self.title(old)),
                    Some(None) => ", and the card there returns to the hand".to_owned(),
                    None => String::new(),
                };
                Report::new(format!("{} {card} files into {spot}{relief}.", name(side)))
                    .under("TR-20")
            }
            Event::Discarded(side, cards) => Report::new(format!(
                "{} command discards {}.",
                name(side),
                self.spell(cards.cards())
            ))
            .under("TR-21"),
            Event::Shelled {
                side,
                gun,
                sector,
                shots,
            } => self.shellfire(side, gun, sector, shots),
            Event::Patrolled {
                side,
                card,
                sector,
                found,
            } => Report::new(format!(
                "{} patrol ({}) creeps into {} and finds {}.",
                name(side),
                self.kind(card).rank,
                self.place(sector),
                self.roll_call(sector, &found)
            ))
            .under("TR-27")
            .aired(Airing::Always),
            Event::Flew { side, card, hand } => {
                let seen = hand.map_or(String::new(), |hand| {
                    format!(": {}", self.spell(hand.cards()))
                });
                Report::new(format!(
                    "{} flight ({}) sees the {} hand{seen}.",
                    name(side),
                    self.kind(card).rank,
                    name(side.enemy())
                ))
                .under("TR-28")
                .aired(Airing::Always)
            }
            Event::Charged {
                side,
                sector,
                attackers,
                defenders,
                gas,
            } => {
                let gas = gas.map_or(String::new(), |card| {
                    format!(" behind a cloud of gas ({})", self.kind(card).rank)
                });
                let text = format!(
                    "Whistles blow in {}. {} troops go over the top{gas}: {}. They face {}.",
                    self.place(sector),
                    name(side),
                    self.roll_call(sector, &attackers),
                    self.roll_call(sector, &defenders)
                );
                let path = vec![at(side, sector, 0.0, 8.0), at(side, sector, 0.0, 3.7)];
                Report::new(text)
                    .under("TR-30")
                    .gist(format!(
                        "{} troops go over the top in {}{gas}",
                        name(side),
                        self.place(sector)
                    ))
                    .mark(Mark::Move {
                        path,
                        ink: side.into(),
                    })
            }
            Event::Stopped(side) => {
                Report::major(format!("The {} assault dies in no man's land.", name(side)))
                    .under("TR-32")
            }
            Event::CounterAttacked(side, card) => Report::new(format!(
                "{} {} counter-attacks from the hand.",
                name(side),
                self.title(card)
            ))
            .under("TR-34"),
            Event::Fought {
                side,
                sector,
                clash,
                line,
            } => self.fight(side, sector, clash, line),
            Event::Standing(side, saving) => Report::minor(format!(
                "{} standing orders: {}.",
                name(side),
                standing(saving)
            )),
            Event::Ruled(ref text) => Report::new(text).aired(Airing::Always),
            Event::Ended(ending) => {
                let clause = if matches!(ending, Ending::Breakthrough(..)) {
                    "TR-38"
                } else {
                    "TR-39"
                };
                Report::major(self.verdict(ending).reason).under(clause)
            }
        }
    }

    /// "9 in B1 and Q in B3".
    fn roll_call(&self, sector: Sector, trench: &Trench) -> String {
        let cards = occupants(trench)
            .map(|(slot, card)| format!("{} in {}", self.kind(card).rank, sector.spot(slot)));
        let list = prose::list(cards, "and");
        if list.is_empty() {
            "an empty trench".to_owned()
        } else {
            list
        }
    }

    fn shellfire(
        &self,
        side: Side,
        gun: Gun,
        sector: Sector,
        shots: [Option<Shot>; SLOTS],
    ) -> Report {
        let (what, clause) = match gun {
            Gun::Hate => ("hate".to_owned(), "TR-24"),
            Gun::Mortar(from) => (format!("mortar in {from}"), "TR-25"),
            Gun::Barrage(card) => (format!("barrage ({})", self.kind(card).rank), "TR-26"),
            Gun::DefensiveFire(from) => (format!("defensive fire from {from}"), "TR-32"),
        };
        let (title, victim) = (format!("{} {what}", self.name(side)), side.enemy());
        let (gunner, mut facts, mut dead) = (Actor::new(side, &title), Vec::new(), Vec::new());
        let (mut lines, mut rows, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        for (spot, shot) in sector
            .spots()
            .zip(shots)
            .filter_map(|(spot, shot)| Some((spot, shot?)))
        {
            let (dice, total) = (
                shot.shell.0.into_iter().filter(|&die| die > 0),
                shot.shell.total(),
            );
            let result = match shot.target {
                Some((card, size)) if shot.destroyed => {
                    format!("destroys {} (Size {size})", self.title(card))
                }
                Some((card, size)) => format!("misses {} (Size {size})", self.title(card)),
                None if total <= LARGEST => format!("misses, so its Size is under {total}"),
                None => "misses".to_owned(),
            };
            lines.push(format!(
                "on {spot}: {} = {total} {result}",
                prose::join(dice.clone(), " + ")
            ));

            if let Some((card, _)) = shot.target {
                let piece = self.actor(victim, card, spot);
                dead.extend(shot.destroyed.then(|| piece.name.clone()));
                facts.push(Fact {
                    piece,
                    upshot: if shot.destroyed {
                        Upshot::Lost
                    } else {
                        Upshot::Missed
                    },
                    by: Some(gunner.clone()),
                });
            }

            let items = dice.map(|die| Item {
                face: Face::Die(die),
                counts: true,
            });
            let note = format!("{total} {result}");
            rows.push(Row {
                ink: victim.into(),
                icon: None,
                label: format!("{} {spot}", self.name(victim)),
                items: items.collect(),
                note,
            });

            // A short flight keeps the line off the other cards and the track.
            let to = slot_at(victim, spot);
            let from = At(to.0 - 2.0, to.1 + BySide([2.6, -2.6])[side]);
            marks.push(if shot.destroyed {
                loss(victim, spot)
            } else {
                Mark::Shot {
                    from,
                    to,
                    ink: side.into(),
                    hit: false,
                }
            });
        }

        let is_deadly = !dead.is_empty();
        let gist = match is_deadly {
            true => format!("{title} destroys {}", prose::list(dead, "and")),
            false => format!("{title} falls on {}, and misses", self.place(sector)),
        };
        let report = Report::new(format!("{title} {}.", lines.join("; ")))
            .weighing(if is_deadly {
                Weight::Major
            } else {
                Weight::Normal
            })
            .gist(gist)
            .under(clause)
            .strip(Strip {
                title,
                rows,
                footer: String::new(),
            });
        Report {
            marks,
            facts,
            ..report
        }
    }

    fn fight(&self, side: Side, sector: Sector, clash: Clash, line: i8) -> Report {
        let Clash {
            attackers,
            defenders,
            wire,
            attack,
            defence,
            decision,
            price,
        } = clash;
        let enemy = side.enemy();
        let sum = |trench: &Trench, extras: &[(u16, &str)], total: u16| {
            let cards = occupants(trench).map(|(_, card)| self.kind(card).strength.to_string());
            let extras = extras
                .iter()
                .filter(|extra| extra.0 > 0)
                .map(|(amount, what)| format!("{amount} {what}"));
            match cards.chain(extras).collect::<Vec<_>>().as_slice() {
                [] => "0".to_owned(),
                [term] => term.clone(),
                terms => format!("{} = {total}", terms.join(" + ")),
            }
        };
        let counter = if decision == Decision::Retaken {
            COUNTER_ATTACK
        } else {
            0
        };
        let (attack, defence) = (
            sum(&attackers, &[], attack),
            sum(
                &defenders,
                &[(wire.into(), "wire"), (counter, "counter-attack")],
                defence,
            ),
        );

        let (winner, winners, losers, result) = if decision == Decision::Taken {
            (
                side,
                attackers,
                defenders,
                format!(
                    "The {} trench falls, and the line in {sector} moves to {}",
                    self.name(enemy),
                    signed(line)
                ),
            )
        } else {
            (
                enemy,
                defenders,
                attackers,
                format!("The {} trench holds", self.name(enemy)),
            )
        };
        let text = format!(
            "Attack {attack} against defence {defence}. {result}. {} losses: {}. {} losses: {}.",
            self.name(winner.enemy()),
            self.spell(losers.into_iter().flatten()),
            self.name(winner),
            self.spell(price.and_then(|slot| winners[slot]))
        );

        let row = |side: Side, trench: &Trench, note| {
            let item = |(slot, card)| Item {
                face: self.face(side, card, true, false),
                counts: side == winner && price != Some(slot),
            };
            Row {
                ink: side.into(),
                icon: None,
                label: self.name(side).to_owned(),
                items: occupants(trench).map(item).collect(),
                note,
            }
        };
        let (place, name) = (self.place(sector), self.name(enemy));
        let gist = match winner == side {
            true => format!(
                "The {name} trench falls in {place}, and the line moves to {}",
                signed(line)
            ),
            false => format!(
                "The {name} trench holds in {place}, {} against {}",
                clash.defence, clash.attack
            ),
        };
        let mut report = Report::major(text).under("TR-35").gist(gist);
        if winner == side {
            report = report.fact(Actor::new(side, self.name(side)).key(true), Upshot::Gained);
        }
        let paid = price.and_then(|slot| Some((winner, slot, winners[slot]?)));
        let beaten = occupants(&losers).map(|(slot, card)| (winner.enemy(), slot, card));
        for (side, slot, card) in beaten.chain(paid) {
            let spot = sector.spot(slot);
            report = report
                .mark(loss(side, spot))
                .fact(self.actor(side, card, spot), Upshot::Lost);
        }

        let strip = Strip {
            title: format!("Assault on {}", self.place(sector)),
            rows: vec![
                row(side, &attackers, attack),
                row(enemy, &defenders, defence),
            ],
            footer: result,
        };
        report.strip(strip)
    }
}
