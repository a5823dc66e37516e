//! Who plays a campaign, and seating them at its battles.

use sandtable_core::{Options, Refusal, Side};

use super::{Casting, cast, council::Council};
use crate::{
    Caller, Fault, Person, Problem, Span, Text,
    fault::refuse,
    game::Source,
    outbox::Errand,
    screen::{bold, text},
    screens,
};

/// As many as can share a side in a game.
const TEAM: usize = 6;

impl Council {
    /// The scenario's side for one of the campaign's in the next battle.
    fn seat_of(&self, side: Side) -> Option<Side> {
        self.campaign.progress().next_battle()?.seat_of(side)
    }

    pub async fn join(&mut self, caller: &Caller, side: &str) -> Result<Text, Problem> {
        self.require_unfinished()?;
        let (ledger, person) = (&self.campaign.ledger, &caller.person);
        let side = self.campaign.plan.side_named(side)?;
        let name = self.campaign.plan.side_name(side).to_owned();
        let (own, team) = (ledger.side_of(person.id), ledger.team(side).count());
        let has_begun = !ledger.results.is_empty()
            || self
                .whereabouts()
                .await?
                .is_some_and(|(_, started)| started);

        if own == Some(side) {
            return Ok(text!["You already play for ", bold(name), "."]);
        } else if ledger.is_umpire(person.id) {
            refuse!("You are this campaign's umpire, and cannot also play.");
        } else if has_begun && own.is_some() {
            refuse!("Sides keep their players once a campaign has begun.");
        } else if has_begun && team > 0 {
            refuse!(
                "The campaign has begun, and that side has its players. {} can give you a place with /campaign replace.",
                ledger.keeper.name
            );
        } else if team >= TEAM {
            refuse!("{name} cannot take more than {TEAM} players.");
        }

        let seat = self.seat_of(side);
        if let Some(change) = &mut self.game {
            change.move_in_lobby(caller, person, seat).await?;
        }
        let players = &mut self.campaign.ledger.players;
        players.retain(|(other, _)| other.id != person.id);
        players.push((person.clone(), side));
        self.announce(screens::campaign::about(
            &self.campaign,
            text![person, " joins ", bold(&name), "."],
        ));
        Ok(text![
            "You play for ",
            bold(name),
            " in every battle that starts from now on."
        ])
    }

    /// Takes someone out of the campaign and of its battle, and puts any successor in their place.
    pub async fn replace(
        &mut self,
        caller: &Caller,
        leaver: Person,
        successor: Option<Person>,
    ) -> Result<Text, Problem> {
        self.require_unfinished()?;
        let ledger = &mut self.campaign.ledger;
        let side = ledger.side_of(leaver.id);
        let is_keeper = ledger.keeper.id == leaver.id;
        match &successor {
            _ if !ledger.has_part(leaver.id) => {
                refuse!("{} has no part in this campaign.", leaver.name)
            }
            None if side.is_none() => refuse!(
                "{} runs this campaign and plays no side. /campaign replace hands it to a successor.",
                leaver.name
            ),
            Some(heir) if ledger.side_of(heir.id).is_some() || ledger.is_umpire(heir.id) => {
                refuse!("{} is already in this campaign.", heir.name)
            }
            Some(heir) if is_keeper => ledger.keeper = heir.clone(),
            _ => {}
        }
        ledger.players.retain(|(other, _)| other.id != leaver.id);
        ledger.players.extend(successor.clone().zip(side));

        let seat = side.and_then(|side| self.seat_of(side));
        if let Some(change) = &mut self.game {
            change
                .substitute(caller, &leaver, successor.as_ref(), seat)
                .await?;
        }
        let news = match &successor {
            Some(heir) => text![
                &caller.person,
                " has put ",
                heir,
                " in the place of ",
                &leaver,
                "."
            ],
            None if leaver.id == caller.person.id => text![&leaver, " has left the campaign."],
            None => text![
                &caller.person,
                " has taken ",
                &leaver,
                " out of the campaign."
            ],
        };
        self.announce(screens::campaign::about(&self.campaign, news.clone()));
        Ok(news)
    }

    /// The next battle's scenario, with the rosters as they stand.
    pub async fn casting(&self) -> Result<Casting, Problem> {
        self.require_unfinished()?;
        let (papers, results) = (
            self.campaign.papers.clone(),
            self.campaign.ledger.results.clone(),
        );
        let cast = move || {
            let plan = super::CampaignPlan::read(&papers.text).ok()?;
            let progress = super::Progress::after(&plan, &results);
            let text = papers.scenarios.get(progress.next?)?;
            let ruleset = cast::load(text).ok()?.about().id;
            Some(Casting::of(
                &progress,
                progress.next_battle()?,
                text,
                ruleset,
            ))
        };
        let casting = tokio::task::spawn_blocking(cast)
            .await
            .map_err(Fault::from)?;
        Ok(casting.ok_or(Fault::Unreadable("campaign"))?)
    }

    /// Opens the next battle's lobby, with everyone in their places.
    pub async fn open_battle(&mut self, caller: &Caller) -> Result<Text, Problem> {
        self.require_unfinished()?;
        if let Some((room, _)) = self.whereabouts().await? {
            return Ok(text![
                "The battle is already open in ",
                Span::Channel(room),
                "."
            ]);
        }
        let ledger = &self.campaign.ledger;
        if !ledger.has_part(caller.person.id) {
            refuse!(
                "Only this campaign's players and {}, who runs it, can open its battles.",
                ledger.keeper.name
            );
        }
        let seated: Vec<(&Person, Side)> = (ledger.players.iter())
            .filter_map(|(person, side)| Some((person, self.seat_of(*side)?)))
            .collect();
        if seated.is_empty() {
            return Err(Refusal::new("Nobody plays a side in the next battle. Join one with /campaign join, or type in a result with /campaign record.").into());
        }

        let casting = self.casting().await?;
        let there = Caller {
            channel: ledger.channel,
            parent: (!ledger.threaded).then_some(ledger.channel),
            ..caller.clone()
        };
        let source = Source::new(casting.text.clone());
        let mut change = self
            .umpire
            .found(&there, source, Options::default(), ledger.pace)
            .await?;
        change.record().campaign = Some(ledger.id);
        for &(person, seat) in &seated {
            change.move_in_lobby(caller, person, Some(seat)).await?;
        }
        change.record().desk.umpire = ledger.umpired.then(|| ledger.keeper.clone());

        let others = change
            .game
            .record
            .parties()
            .into_iter()
            .filter(|&user| user != caller.person.id);
        let ping = others.collect();
        let screen = screens::campaign::order_of_battle(&self.campaign, &casting, &change.game);
        change.post(Errand::Notice { screen, ping });

        let answer = text![
            "The lobby is open in ",
            Span::Channel(ledger.channel),
            ", with everyone in their places. Press Start there."
        ];
        self.campaign.ledger.battle = Some((change.game.id, casting.fielded()));
        self.game = Some(change);
        Ok(answer)
    }
}
