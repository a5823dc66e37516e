//! Who has the umpire's desk: asking for it, handing it on, and replacing someone who is absent.

use sandtable_core::Refusal;

use super::giving_up::ABSENT_DAYS;
use crate::{
    Motion, Person, Screen,
    model::{clock::DAY, desk::MOST_UMPIRES, fault::refuse, record::Stage, screen::text},
    own,
    play::change::Change,
};

impl Change {
    /// Asks a lobby's opener for the desk, or for a place beside whoever has it. An opener need not
    /// ask themselves.
    pub(super) fn preside(&mut self, person: &Person) -> Result<Screen, Refusal> {
        let is_seated = match self.game.record.desk.umpire.clone() {
            _ if self.game.record.is_umpire(person.id) => true,
            None => self.nominate(person, person)?,
            Some(_) if self.propose_assistant(person, person)? => true,
            Some(_) => {
                return Ok(Screen::saying(
                    "The desk is taken, so its umpire and the lobby's opener have been asked if you may share it. The lobby will show you once they accept.",
                ));
            }
        };
        Ok(Screen::saying(if is_seated {
            text![own(
                "You are the umpire. You will see everything and can overrule anything, so you cannot play. Press Start when everyone is in; /umpire then has your commands."
            )]
        } else {
            text![
                "An umpire sees every secret, so ",
                &self.game.record.opener,
                " has been asked. The lobby will show you once they accept."
            ]
        }))
    }

    pub(super) fn hand_over(&mut self, umpire: &Person, heir: &Person) -> Result<Screen, Refusal> {
        if let Some(first) = (self.game.record.desk.umpire.iter()).find(|it| it.id != umpire.id) {
            refuse!(
                "Only {} can hand the desk on. You can share it, or leave it.",
                first.name
            );
        }
        self.withdraw_offers_of_desk(Some(Motion::Umpire(heir.id)));
        self.nominate(umpire, heir)?;
        Ok(Screen::saying(text![
            "The desk is yours until ",
            heir,
            " accepts it."
        ]))
    }

    pub(super) fn share_desk(
        &mut self,
        umpire: &Person,
        guest: &Person,
    ) -> Result<Screen, Refusal> {
        self.propose_assistant(umpire, guest)?;
        Ok(Screen::saying(text![
            guest,
            " shares the desk once they accept."
        ]))
    }

    /// Says whether they now have their place.
    fn propose_assistant(&mut self, by: &Person, nominee: &Person) -> Result<bool, Refusal> {
        self.require_room_at_desk(nominee)?;
        self.support(by, self.proposal(Motion::Assist(nominee.id), Some(nominee)))
    }

    fn require_room_at_desk(&self, person: &Person) -> Result<(), Refusal> {
        if self.game.record.is_umpire(person.id) {
            refuse!("{} is already this game's umpire.", person.name);
        }
        if self.game.record.desk.umpires().count() >= MOST_UMPIRES {
            refuse!("A game has at most {MOST_UMPIRES} umpires.");
        }
        self.require_no_player(person)
    }

    pub(super) fn seat_assistant(&mut self, person: &Person) -> Result<(), Refusal> {
        if self.game.record.desk.umpire.is_none() {
            refuse!("The umpire has left, so there is no desk to share.");
        }
        self.require_room_at_desk(person)?;
        self.admit_to_desk(person);
        self.record().desk.assistants.push(person.clone());
        self.notice(text![
            person,
            " now shares the umpire's desk, and sees everything."
        ]);
        Ok(())
    }

    pub(super) fn step_down(&mut self, umpire: &Person) -> Result<Screen, Refusal> {
        if self.game.record.desk.assistants.is_empty() {
            refuse!("You are the only umpire, so name a successor in /umpire handover.");
        }
        let record = self.record();
        record.desk.dismiss(umpire.id);
        record
            .proposals
            .retain(|open| open.agreed.first() != Some(&umpire.id));
        self.table_stale = true;
        self.notice(text![umpire, " has left the umpire's desk."]);
        Ok(Screen::saying(
            "You have left the desk to the other umpires.",
        ))
    }

    /// A moderator offers an absent umpire's desk to someone else.
    pub(super) fn appoint(&mut self, moderator: &Person, heir: &Person) -> Result<Screen, Refusal> {
        let desk = &self.game.record.desk;
        if desk.umpire.is_none() && !desk.vacated && self.game.record.campaign.is_none() {
            refuse!("That game has no umpire to replace.")
        }
        if desk.umpire.is_some() && self.now.moment < desk.attended.plus(ABSENT_DAYS * DAY) {
            refuse!(
                "Its umpire has been at the desk in the last {ABSENT_DAYS} days. They can hand it on with /umpire handover."
            );
        }
        self.nominate(moderator, heir)?;
        Ok(Screen::saying(text![
            "The game's channel has been told. The desk passes once ",
            heir,
            " and a player of each side have accepted."
        ]))
    }

    /// Proposes someone for the desk, and says whether they now have it.
    fn nominate(&mut self, by: &Person, nominee: &Person) -> Result<bool, Refusal> {
        self.require_desk_open_to(nominee)?;
        self.support(by, self.proposal(Motion::Umpire(nominee.id), Some(nominee)))
    }

    fn withdraw_offers_of_desk(&mut self, but: Option<Motion>) {
        let stands = |motion| !matches!(motion, Motion::Umpire(_)) || Some(motion) == but;
        self.record().proposals.retain(|open| stands(open.motion));
    }

    pub(super) fn require_desk_open_to(&self, person: &Person) -> Result<(), Refusal> {
        let record = &self.game.record;
        let in_lobby = record.stage == Stage::Lobby;
        if let Some(umpire) = (record.desk.umpire.iter()).find(|it| in_lobby || it.id == person.id)
        {
            refuse!("{} is already this game's umpire.", umpire.name);
        }
        self.require_no_player(person)
    }

    fn require_no_player(&self, person: &Person) -> Result<(), Refusal> {
        let record = &self.game.record;
        if record.stage != Stage::Lobby && record.member(person.id).is_some() {
            refuse!(
                "{} plays in this game, and so cannot be its umpire.",
                person.name
            );
        }
        Ok(())
    }

    /// Someone who is to see everything gives up any other place in the game.
    fn admit_to_desk(&mut self, person: &Person) {
        if self.game.record.stage == Stage::Lobby {
            self.unseat(person.id);
        } else {
            let record = self.record();
            record.invited.retain(|(guest, _)| guest.id != person.id);
            record.witnesses.push((person.id, None));
            self.table_stale = true;
        }
    }

    /// Puts someone at the desk, once everyone who must has agreed.
    pub fn seat_umpire(&mut self, person: &Person) -> Result<(), Refusal> {
        self.require_desk_open_to(person)?;
        self.withdraw_offers_of_desk(None);
        self.admit_to_desk(person);

        let now = self.now.moment;
        let desk = &mut self.record().desk;
        desk.assistants
            .retain(|assistant| assistant.id != person.id);
        (desk.umpire, desk.attended, desk.drafted) = (Some(person.clone()), now, false);
        if !self.game.record.members.is_empty() {
            self.notice(text![
                person,
                " is now the umpire, who sees everything and can overrule anything."
            ]);
        }
        Ok(())
    }
}
