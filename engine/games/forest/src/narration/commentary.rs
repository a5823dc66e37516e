//! Fights and convincings in words, with their cards and sums.

use sandtable_core::{
    Card, PieceId, Report, Seat, Side,
    cards::Suit,
    prose::{self, term},
    report::{Actor, Upshot, Weight},
    scene::{Face, Ink, Item, Mark, Row, Strip},
};

use crate::{
    Forest,
    rules::{
        duel::{Bout, COVER, Contest, total},
        event::Blow,
        figures::Profile,
        state::Shown,
    },
};

/// "9♠ + 2 = 11", or just the card if nothing is added.
fn sum(card: Card, modifier: i8, cover: bool) -> String {
    let cover = if cover { COVER } else { 0 };
    match format!("{}{}", term(modifier - cover), term(cover)) {
        terms if terms.is_empty() => card.to_string(),
        terms => format!("{card}{terms} = {}", total(card, modifier)).replace('-', "−"),
    }
}

impl Forest {
    /// What a party must beat or match.
    pub(crate) fn challenge_words(&self, Shown { contest, card }: Shown) -> String {
        let duel = self.duel(contest);
        let gap = total(card, duel.theirs) - duel.ours;
        let need = |least: i8, colour: &str| match least {
            ..=1 => format!("Any {colour}card"),
            14.. => format!("No {colour}card"),
            _ => format!(
                "A {colour}{} or higher",
                Card::new(least as u8, Suit::Clubs).rank()
            ),
        };
        match contest {
            Contest::Attack(Bout { who, kind, ranged }) => {
                let theirs = sum(card, duel.theirs, ranged);
                format!(
                    "{} defends against {} with {theirs}. {} hits.",
                    self.foe(kind).one,
                    self.name(who),
                    need(gap + 1, "red ")
                )
            }
            Contest::Defence(Bout { who, kind, ranged }) => {
                let (verb, theirs) = (
                    if ranged { "shoots at" } else { "strikes at" },
                    sum(card, duel.theirs, false),
                );
                format!(
                    "{} {verb} {} with {theirs}. {} holds.",
                    self.foe(kind).one,
                    self.name(who),
                    need(gap, "black ")
                )
            }
            Contest::Convincing(ward) => format!(
                "{} hangs back with {}. {} convinces.",
                self.name(ward),
                sum(card, duel.theirs, false),
                need(gap + 1, "")
            ),
        }
    }

    pub(crate) fn fought(&self, blow: Blow) -> Report {
        let (Contest::Attack(bout) | Contest::Defence(bout)) = blow.contest else {
            unreachable!("a blow is an attack or a defence");
        };
        let (duel, foe, name) = (
            self.duel(blow.contest),
            self.foe(bout.kind),
            self.name(bout.who),
        );
        let we_attack = matches!(blow.contest, Contest::Attack(_));
        let ours = sum(blow.ours, duel.ours, bout.ranged && !we_attack);
        let theirs = sum(blow.theirs, duel.theirs, bout.ranged && we_attack);
        let result = match (we_attack, blow.wounds, blow.killed) {
            (true, 0, _) => "A miss".to_owned(),
            (false, 0, _) if bout.ranged => "It flies wide".to_owned(),
            (false, 0, _) => format!("{name} holds"),
            (true, _, 1..) if foe.count == 1 => "A telling blow".to_owned(),
            (true, _, 1..) => format!("{} {}", self.headcount(bout.kind, blow.killed), foe.slain),
            (true, wounds, 0) => format!(
                "{} takes {}",
                foe.one,
                prose::count(wounds, "wound", "wounds")
            ),
            (false, wounds, _) => {
                format!("{name} takes {}", prose::count(wounds, "wound", "wounds"))
            }
        };

        let (verb, band) = (
            if bout.ranged {
                "shoots at"
            } else {
                "strikes at"
            },
            self.band_name(blow.band),
        );
        let source = if blow.drawn { " (a fate card)" } else { "" };
        let (friend_at, band_at) = (self.on_table(blow.friend_at), self.on_table(blow.band_at));
        let mut rows = vec![
            self.friend_row(bout.who, blow.ours, &ours),
            card_row(Ink::Foe, &foe.profile, &band, blow.theirs, &theirs),
        ];
        let (title, sums, from, to) = if we_attack {
            (
                format!("{name} {verb} {band}"),
                format!("{ours}{source} against {theirs}"),
                friend_at,
                band_at,
            )
        } else {
            rows.reverse();
            let striker = match (foe.count, blow.band.number) {
                (1, _) => band,
                (_, 0) => format!("One of the {band}"),
                _ => format!("One of {band}"),
            };
            (
                format!("{striker} {verb} {name}"),
                format!("{theirs} against {ours}{source}"),
                band_at,
                friend_at,
            )
        };
        let mark = if bout.ranged {
            Mark::Shot {
                from,
                to,
                ink: rows[0].ink,
                hit: blow.wounds > 0,
            }
        } else {
            Mark::Clash { from, to }
        };
        let (friend, enemy) = (self.friend(bout.who), self.enemy(blow.band));
        let (by, target) = if we_attack {
            (friend, enemy)
        } else {
            (enemy, friend)
        };
        let upshot = match blow.wounds {
            0 => Upshot::Missed,
            wounds => Upshot::Hurt(wounds),
        };
        Report::new(format!("{title}: {sums}. {result}."))
            .gist(format!("{title}: {result}"))
            .deed(by, upshot, target)
            .weighing(if blow.wounds == 0 {
                Weight::Minor
            } else {
                Weight::Normal
            })
            .under("FO-33")
            .mark(mark)
            .strip(Strip {
                title,
                rows,
                footer: result,
            })
    }

    fn friend_row(&self, who: PieceId, card: Card, note: &str) -> Row {
        card_row(
            self.figure_ink(who),
            self.profile(who),
            self.name(who),
            card,
            note,
        )
    }

    pub(crate) fn pleaded(
        &self,
        seat: Seat,
        ward: PieceId,
        theirs: Card,
        ours: Option<Card>,
    ) -> Report {
        let (duel, name) = (self.duel(Contest::Convincing(ward)), self.name(ward));
        let (title, doubt) = (
            format!("{} with {name}", self.party_does(seat, "pleads", "plead")),
            sum(theirs, duel.theirs, false),
        );
        let is_won = ours.is_some_and(|ours| duel.succeeds(theirs, ours));
        let footer = if is_won {
            format!("{name} comes along")
        } else {
            format!("{name} will not come")
        };
        let answer = ours.map_or("no card".to_owned(), |card| card.to_string());
        let mut report =
            Report::new(format!("{title}: {answer} against {doubt}. {footer}.")).gist(format!(
                "{title}, who {}",
                if is_won {
                    "comes along"
                } else {
                    "will not come"
                }
            ));
        if is_won {
            report = report.fact(Actor::new(Side(0), self.party_name(seat)), Upshot::Gained);
        }

        let items = vec![Item {
            face: ours.map_or(Face::Slot, Face::Card),
            counts: true,
        }];
        let plea = Row {
            ink: self.party_ink(seat),
            label: self.party_name(seat),
            items,
            ..Row::default()
        };
        let rows = vec![plea, self.friend_row(ward, theirs, &doubt)];
        report
            .weighing(if is_won {
                Weight::Major
            } else {
                Weight::Normal
            })
            .under("FO-40")
            .strip(Strip {
                title,
                rows,
                footer,
            })
    }
}

fn card_row(ink: Ink, profile: &Profile, label: &str, card: Card, note: &str) -> Row {
    let items = vec![Item {
        face: Face::Card(card),
        counts: true,
    }];
    Row {
        ink,
        icon: Some(profile.icon),
        label: label.to_owned(),
        items,
        note: note.to_owned(),
    }
}
