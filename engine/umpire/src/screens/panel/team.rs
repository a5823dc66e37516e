//! What a panel says of the player's team, and its buttons for them.

use sandtable_core::{menu::LABEL_LIMIT, prose};

use super::Panel;
use crate::{
    Act, Button, Span, Style, TeamAct, Text,
    model::{
        record::Member,
        screen::{bold, code, text},
        team::{Kind, Need, Team},
    },
    screens::team::{initials, tell_button},
};

/// The most characters of each message. The Team page and its DM have the whole.
const MESSAGE: usize = 160;

fn people<'m>(members: impl IntoIterator<Item = &'m Member>) -> Text {
    Text::joined(members.into_iter().map(|it| &it.person), " and ")
}

impl<'a> Panel<'a> {
    pub(super) fn team(&self) -> Option<Team<'a>> {
        self.game.team_at(self.seat, self.now.moment)
    }

    /// What team-mates have said, and what has become of the player's last order.
    pub(super) fn team_news(&self) -> Text {
        let messages = self.member.messages.iter().map(|it| it.words(MESSAGE));
        let mut text = Text::joined(messages, "\n");
        let outcome = self.member.turn(self.seat).outcome.clone();
        text.line(Text::joined(outcome.map(bold), ""));
        text.line(
            self.team()
                .map_or(Text::default(), |team| self.waiting(&team)),
        );
        text
    }

    fn waiting(&self, team: &Team<'a>) -> Text {
        let Some(pending) = &self.member.turn(self.seat).pending else {
            return Text::default();
        };
        let (needs, laggards) = (team.needs(self.member), team.laggards(self.member));
        let mut text = match pending.kind {
            Kind::Order(_) => text![
                bold("Your order waits: "),
                code(prose::clip(&pending.order, 80)),
                "."
            ],
            Kind::Ready => text![bold("You are ready.")],
            Kind::Plan => text![bold("You are ready, and your plan plays your pieces last.")],
        };
        for (mate, need) in needs
            .iter()
            .filter(|(_, need)| *need != Need::Ready)
            .take(2)
        {
            let why = match need {
                Need::Activation(piece) => format!(" has not finished with {piece}."),
                Need::Points => " has a share of what it would spend.".to_owned(),
                _ => " has pieces that it would cut short.".to_owned(),
            };
            text.push(text![" ", &mate.person, why]);
        }
        if matches!(pending.kind, Kind::Order(_)) {
            text.push(" It is given as soon as it can be.");
        }
        if let Some(end) = team
            .patience(&laggards)
            .filter(|&end| end > self.now.moment)
        {
            text.push(" You can go on without ");
            text.push(people(laggards));
            text.push(text![" ", Span::Time(self.now.unix_of(end)), "."]);
        }
        text
    }

    /// "Your share: 3 AP. B is Bob, who is ready."
    pub(super) fn team_status(&self) -> Text {
        let Some(team) = self.team() else {
            return Text::default();
        };
        let is_sharing = self
            .game
            .mates(self.member, self.seat)
            .any(|it| team.has_part(it) && !it.is_ready(self.seat));
        let points = team
            .pool
            .points
            .filter(|_| is_sharing && team.has_part(self.member));
        let share = points.map(|(left, name)| {
            format!(
                "Your share is {} of the {left} {name}.",
                team.share(self.member)
            )
        });

        let mates = initials(self.game, self.seat).into_iter();
        let mates = mates.filter(|(it, _)| it.person.id != self.member.person.id);
        let state = |(mate, initial): (&'a Member, char)| {
            let waits_for_us = || {
                team.needs(mate)
                    .iter()
                    .any(|(it, _)| it.person.id == self.member.person.id)
            };
            let state = match &mate.turn(self.seat).pending {
                _ if mate.is_ready(self.seat) => "is ready",
                Some(_) if waits_for_us() => "has an order waiting for you",
                Some(_) => "has an order waiting",
                None if team.has_part(mate) => "is choosing",
                None => "is not waited for",
            };
            let has_pieces = !mate.command(self.seat).pieces.is_empty();
            let initial = if has_pieces {
                format!(" ({initial})")
            } else {
                String::new()
            };
            text![&mate.person, format!("{initial} {state}.")]
        };
        Text::joined(
            share.map(Text::from).into_iter().chain(mates.map(state)),
            " ",
        )
    }

    pub(super) fn team_buttons(&self) -> Vec<Button> {
        let (game, member, seat) = (self.game, self.member, self.seat);
        let button = |label: String, style, act| {
            self.button(prose::clip(&label, LABEL_LIMIT), style, Act::Team(act))
        };
        let names =
            |members: &[&Member]| prose::list(members.iter().map(|it| &it.person.name), "and");
        let mut row = Vec::new();
        if let Some(team) = self.team() {
            let waits_for_us = |mate: &&'a Member| {
                let mut needs = team.needs(mate).into_iter();
                !mate.is_ready(seat) && needs.any(|(it, _)| it.person.id == member.person.id)
            };
            let waiting: Vec<&Member> = game.mates(member, seat).filter(waits_for_us).collect();
            let allow = match team.acting(member) {
                _ if !waiting.is_empty() => Some(format!("Let {} go ahead", names(&waiting))),
                piece => piece.map(|piece| format!("Done with {}", piece.name)),
            };
            let act = TeamAct::Allow(seat, game.last_ticket(seat));
            row.extend(allow.map(|label| button(label, Style::Go, act)));

            let laggards = team.laggards(member);
            let (label, act) = match team.patience(&laggards) {
                None => ("Nudge", TeamAct::Nudge(seat)),
                Some(_) => ("Go on without", TeamAct::GoOn(seat)),
            };
            let hurry = button(format!("{label} {}", names(&laggards)), Style::Plain, act);
            row.extend((!laggards.is_empty()).then_some(hurry));
            if member.turn(seat).pending.is_some() {
                let label = if member.is_ready(seat) {
                    "Not ready"
                } else {
                    "Take it back"
                };
                row.push(button(
                    label.to_owned(),
                    Style::Plain,
                    TeamAct::Withdraw(seat),
                ));
            }
        }
        if game.listeners(member).next().is_some() {
            let label = if member.messages.is_empty() {
                "Tell team"
            } else {
                "Reply"
            };
            row.push(tell_button(game, label));
        }
        if game.is_shared(seat) {
            row.push(button(
                "Team".to_owned(),
                Style::Plain,
                TeamAct::Show(Some(seat)),
            ));
        }
        row
    }
}
