//! Who plays a campaign, and seating them at its battles.

use sandtable_core::{Refusal, Side};

use super::{CampaignChange, CampaignEffect};
use crate::{
    Caller, Person, Text,
    model::{
        fault::refuse,
        ledger::{Offer, Place},
        record::Stage,
        screen::{bold, text},
    },
    screens,
};

/// As many as can share a side in a game.
const TEAM: usize = 6;

impl CampaignChange {
    /// The scenario's side for one of the campaign's in the next battle.
    pub fn seat_of(&self, side: Side) -> Option<Side> {
        self.campaign.progress().next_battle()?.seat_of(side)
    }

    /// Whether a battle has been started or recorded.
    pub fn has_begun(&self) -> bool {
        !self.campaign.ledger.results.is_empty() || self.battle == Some(Stage::Running)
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
    pub fn join(&mut self, caller: &Caller, side: &str) -> Result<Text, Refusal> {
        let (ledger, person) = (&self.campaign.ledger, &caller.person);
        let side = self.campaign.plan.side_named(side)?;
        let name = bold(self.campaign.plan.side_name(side));
        if ledger.side_of(person.id) == Some(side) {
            return Ok(text!["You already play for ", name, "."]);
        }
        self.require_place(person, side)?;

        let is_own_to_give = ledger.keeper.id == person.id && ledger.team(side).next().is_none();
        if !is_own_to_give && (self.has_begun() || ledger.removed.contains(&person.id)) {
            if ledger.turned_away.contains(&person.id) {
                refuse!("You have been turned away. You can ask again after the next battle.");
            }
            let (newcomer, place) = (person.clone(), Place::On(side));
            self.put(person.id, Offer { newcomer, place });
            return Ok("Those already in the campaign have been asked to let you in.".into());
        }
        self.enrol(person, side)?;
        Ok(text![
            "You play for ",
            name,
            " in every battle that starts from now on."
        ])
    }

    /// Puts someone on a side, with whatever consent that needs already given.
    pub fn enrol(&mut self, person: &Person, side: Side) -> Result<Text, Refusal> {
        self.require_place(person, side)?;
        let seat = self.seat_of(side);
        self.effects
            .push(CampaignEffect::Move(person.clone(), seat));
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
    pub fn release(
        &mut self,
        caller: &Caller,
        leaver: Person,
        successor: Option<Person>,
    ) -> Result<Text, Refusal> {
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
            successor => self.replace(&by, leaver, successor),
        }
    }

    /// Takes someone out of the campaign and of its battle, and puts any successor in their place.
    /// The successor is the caller.
    pub fn replace(
        &mut self,
        by: &Person,
        leaver: Person,
        successor: Option<Person>,
    ) -> Result<Text, Refusal> {
        self.require_replaceable(&leaver, successor.as_ref())?;
        let ledger = &mut self.campaign.ledger;
        let side = ledger.side_of(leaver.id);
        if let Some(heir) = &successor {
            self.effects.push(CampaignEffect::RequireRoom);
            if ledger.keeper.id == leaver.id {
                self.effects
                    .push(CampaignEffect::RequireRoomToKeep(heir.id));
                ledger.keeper = heir.clone();
                // The players accepted the old keeper's choices and umpiring, and not a stranger's.
                ledger.umpired &= by.id == leaver.id;
                ledger.offers.retain(|it| matches!(it.place, Place::On(_)));
            }
        }
        if by.id != leaver.id && !ledger.removed.contains(&leaver.id) {
            ledger.removed.push(leaver.id);
        }
        ledger.players.retain(|(other, _)| other.id != leaver.id);
        ledger.players.extend(successor.clone().zip(side));

        let seat = side.and_then(|side| self.seat_of(side));
        self.effects.push(CampaignEffect::Substitute {
            by: by.clone(),
            leaver: leaver.clone(),
            successor: successor.clone(),
            side: seat,
        });
        let news = match &successor {
            Some(heir) => text![by, " has put ", heir, " in the place of ", &leaver, "."],
            None if leaver.id == by.id => text![&leaver, " has left the campaign."],
            None => text![by, " has taken ", &leaver, " out of the campaign."],
        };
        self.announce(screens::campaign::about(&self.campaign, news.clone()));
        Ok(news)
    }
}
