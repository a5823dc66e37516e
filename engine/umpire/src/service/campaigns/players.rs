//! Who plays a campaign, and seating them at its battles.

use sandtable_core::{Options, Refusal, Side};

use super::CampaignTransaction;
use crate::{
    Caller, CampaignPlan, Fault, Person, Problem, Span, Text, UserId,
    campaign::{OrderOfBattle, Progress},
    model::{
        fault::refuse,
        game::Source,
        ledger::{Offer, Place},
        record::Stage,
        screen::{bold, text},
    },
    screens,
    service::transaction::Transaction,
};

/// As many as can share a side in a game.
const TEAM: usize = 6;

impl CampaignTransaction {
    /// The scenario's side for one of the campaign's in the next battle.
    fn seat_of(&self, side: Side) -> Option<Side> {
        self.campaign.progress().next_battle()?.seat_of(side)
    }

    /// Whether a battle has been started or recorded.
    fn has_begun(&self) -> bool {
        let is_running = |change: &Transaction| change.game.record.stage == Stage::Running;
        !self.campaign.ledger.results.is_empty() || self.game.as_ref().is_some_and(is_running)
    }

    fn require_place(&self, person: &Person, side: Side) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let ledger = &self.campaign.ledger;
        if ledger.is_umpire(person.id) {
            refuse!(
                "{} is this campaign's umpire, and cannot also play.",
                person.name
            );
        } else if self.has_begun() && ledger.side_of(person.id).is_some() {
            refuse!("Sides keep their players once a campaign has begun.");
        } else if ledger.team(side).count() >= TEAM {
            let name = self.campaign.plan.side_name(side);
            refuse!("{name} cannot take more than {TEAM} players.");
        }
        Ok(())
    }

    /// Before the first battle a side is one tap. After it, those already there are asked.
    pub async fn join(&mut self, caller: &Caller, side: &str) -> Result<Text, Problem> {
        let (ledger, person) = (&self.campaign.ledger, &caller.person);
        let side = self.campaign.plan.side_named(side)?;
        let name = bold(self.campaign.plan.side_name(side));
        if ledger.side_of(person.id) == Some(side) {
            return Ok(text!["You already play for ", name, "."]);
        }
        self.require_place(person, side)?;

        let is_own_to_give = ledger.keeper.id == person.id && ledger.team(side).next().is_none();
        if !is_own_to_give && (self.has_begun() || ledger.removed.contains(&person.id)) {
            let (newcomer, place) = (person.clone(), Place::On(side));
            self.put(person.id, Offer { newcomer, place });
            return Ok("Those already in the campaign have been asked to let you in.".into());
        }
        self.enrol(caller, person, side).await?;
        Ok(text![
            "You play for ",
            name,
            " in every battle that starts from now on."
        ])
    }

    /// Puts someone on a side, with whatever consent that needs already given.
    pub async fn enrol(
        &mut self,
        caller: &Caller,
        person: &Person,
        side: Side,
    ) -> Result<Text, Problem> {
        self.require_place(person, side)?;
        let seat = self.seat_of(side);
        if let Some(change) = &mut self.game {
            change
                .run(|it| it.move_in_lobby(caller, person, seat))
                .await?;
        }
        let players = &mut self.campaign.ledger.players;
        players.retain(|(other, _)| other.id != person.id);
        players.push((person.clone(), side));
        let news = text![
            person,
            " joins ",
            bold(self.campaign.plan.side_name(side)),
            "."
        ];
        self.announce(screens::campaign::about(&self.campaign, news.clone()));
        Ok(news)
    }

    fn require_replaceable(
        &self,
        leaver: &Person,
        successor: Option<&Person>,
    ) -> Result<(), Refusal> {
        self.require_unfinished()?;
        let ledger = &self.campaign.ledger;
        match successor {
            _ if !ledger.has_part(leaver.id) => {
                refuse!("{} has no part in this campaign.", leaver.name)
            }
            None if ledger.side_of(leaver.id).is_none() => refuse!(
                "{} runs this campaign and plays no side. /campaign replace hands it to a successor.",
                leaver.name
            ),
            Some(heir) if ledger.side_of(heir.id).is_some() || ledger.is_umpire(heir.id) => {
                refuse!("{} is already in this campaign.", heir.name)
            }
            _ => Ok(()),
        }
    }

    /// Takes someone out now or, if they have a successor, once the successor accepts.
    pub async fn release(
        &mut self,
        caller: &Caller,
        leaver: Person,
        successor: Option<Person>,
    ) -> Result<Text, Problem> {
        let by = caller.person.clone();
        match successor {
            Some(newcomer) if newcomer.id != by.id => {
                self.require_replaceable(&leaver, Some(&newcomer))?;
                let answer = text![
                    &leaver,
                    " keeps the place until ",
                    &newcomer,
                    " accepts it."
                ];
                let place = Place::Of { leaver, by };
                self.put(caller.person.id, Offer { newcomer, place });
                Ok(answer)
            }
            successor => self.replace(caller, &by, leaver, successor).await,
        }
    }

    /// Takes someone out of the campaign and of its battle, and puts any successor in their place.
    /// The successor is the caller.
    pub async fn replace(
        &mut self,
        caller: &Caller,
        by: &Person,
        leaver: Person,
        successor: Option<Person>,
    ) -> Result<Text, Problem> {
        self.require_replaceable(&leaver, successor.as_ref())?;
        let ledger = &mut self.campaign.ledger;
        let side = ledger.side_of(leaver.id);
        if let Some(heir) = &successor {
            self.umpire.require_room(caller).await?;
            if ledger.keeper.id == leaver.id {
                self.umpire
                    .require_room_to_keep(ledger.server, heir.id)
                    .await?;
                ledger.keeper = heir.clone();
            }
        }
        if by.id != leaver.id && !ledger.removed.contains(&leaver.id) {
            ledger.removed.push(leaver.id);
        }
        ledger.players.retain(|(other, _)| other.id != leaver.id);
        ledger.players.extend(successor.clone().zip(side));

        let seat = side.and_then(|side| self.seat_of(side));
        if let Some(change) = &mut self.game {
            change
                .run(|it| it.substitute(caller, by, &leaver, successor.as_ref(), seat))
                .await?;
        }
        let news = match &successor {
            Some(heir) => text![by, " has put ", heir, " in the place of ", &leaver, "."],
            None if leaver.id == by.id => text![&leaver, " has left the campaign."],
            None => text![by, " has taken ", &leaver, " out of the campaign."],
        };
        self.announce(screens::campaign::about(&self.campaign, news.clone()));
        Ok(news)
    }

    /// The next battle, with the rosters as they stand.
    pub async fn order_of_battle(&self) -> Result<OrderOfBattle, Problem> {
        self.require_unfinished()?;
        let (papers, results) = (
            self.campaign.papers.clone(),
            self.campaign.ledger.results.clone(),
        );
        let cast = move || {
            let plan = CampaignPlan::read(&papers.text).ok()?;
            let progress = Progress::after(&plan, &results);
            OrderOfBattle::next(&progress, papers.scenarios.get(progress.next?)?)
        };
        let order = tokio::task::spawn_blocking(cast)
            .await
            .map_err(Fault::from)?;
        Ok(order.ok_or(Fault::Unreadable("campaign"))?)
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
        let seated: Vec<(&Person, Side)> = (ledger.players.iter())
            .filter_map(|(person, side)| Some((person, self.seat_of(*side)?)))
            .collect();
        if seated.is_empty() {
            return Err(Refusal::own("Nobody plays a side in the next battle. Join one with /campaign join, or type in a result with /campaign record.").into());
        }

        let order = self.order_of_battle().await?;
        let there = Caller {
            channel: ledger.channel,
            parent: (!ledger.threaded).then_some(ledger.channel),
            ..caller.clone()
        };
        let source = Source::new(order.scenario.clone());
        let options = Options {
            casting: order.casting.clone(),
            ..Options::default()
        };
        let mut change = self
            .umpire
            .found(&there, source, options, ledger.pace)
            .await?;
        change.record().campaign = Some(ledger.id);
        // Anyone can join until the first Start, so it is the keeper's, who thereby admits them.
        if !self.has_begun() && ledger.keeper.id != UserId::ANONYMOUS {
            change.record().opener = ledger.keeper.clone();
        }
        for &(person, seat) in &seated {
            change
                .run(|it| it.move_in_lobby(caller, person, Some(seat)))
                .await?;
        }
        change.record().desk.umpire = ledger.umpired.then(|| ledger.keeper.clone());

        let screen = screens::campaign::order_of_battle(&self.campaign, &order, &change.game);
        let parties = change.game.record.parties();
        change.summon(caller.person.id, screen, parties);

        let answer = text![
            "The lobby is open in ",
            Span::Channel(ledger.channel),
            ", with everyone in their places. ",
            &change.game.record.opener,
            " presses Start there."
        ];
        self.campaign.ledger.battle = Some((change.game.id, order.fielded()));
        self.game = Some(change);
        Ok(answer)
    }
}
