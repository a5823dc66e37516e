//! Making a motion, agreeing to it or declining it, and carrying it out.

use sandtable_core::Refusal;

use crate::{
    Motion, Person, Screen, UserId,
    model::{
        clock::DAY, consent::Proposal, delay::Delay, fault::refuse, outbox::OutboxRow,
        record::Stage,
    },
    play::change::Change,
    screens,
};

/// A proposal stands for this many moves' time, and at least this many days.
const STANDING: i64 = 3;
/// The most places that can be asked for or offered at once.
const NOMINEES: usize = 10;

const SETTLED: &str = "That has already been settled, or has lapsed.";

impl Change {
    /// The proposal of a motion as it stands, or else a new one that nobody has agreed to.
    pub fn proposal(&self, motion: Motion, nominee: Option<&Person>) -> Proposal {
        let record = &self.game.record;
        let new = || Proposal {
            motion,
            nominee: nominee.cloned(),
            agreed: Vec::new(),
            lapses: (self.now.moment).plus(STANDING * record.pace.seconds().max(DAY)),
        };
        record.proposal(motion).cloned().unwrap_or_else(new)
    }

    /// Adds someone's agreement, and says whether that carried the motion. Those who must still
    /// agree to a new one are asked.
    pub fn support(&mut self, person: &Person, mut proposal: Proposal) -> Result<bool, Refusal> {
        let (motion, record) = (proposal.motion, &self.game.record);
        let is_new = record.proposal(motion).is_none();
        if !proposal.agreed.contains(&person.id) {
            proposal.agreed.push(person.id);
        }
        let awaited = self.game.awaited(&proposal);
        if awaited.is_empty() {
            self.withdraw(motion);
            return self.carry(proposal).map(|()| true);
        }

        if is_new {
            if proposal.is_request() && record.barred.contains(&motion) {
                return Err(Self::turned_away());
            }
            if proposal.is_request() && record.guests().count() >= NOMINEES {
                refuse!("Too many are waiting for a place here. Try again later.");
            }
            self.ask_for_consent(person, &proposal, awaited);
        }
        self.withdraw(motion);
        self.record().proposals.push(proposal);
        Ok(false)
    }

    pub(super) fn turned_away() -> Refusal {
        Refusal::own(
            "You have been turned away from that place. Those in the game can still give you a seat with /game invite.",
        )
    }

    pub(super) fn withdraw(&mut self, motion: Motion) {
        self.record().proposals.retain(|open| open.motion != motion);
    }

    fn ask_for_consent(&mut self, by: &Person, proposal: &Proposal, awaited: Vec<UserId>) {
        let screen = screens::proposal(&self.game, by, proposal);
        match proposal.motion {
            // The enemy must not learn that a side is wavering.
            Motion::Concede(_) => {
                for user in awaited {
                    self.dm(user, screen.clone());
                }
            }
            // The news of the delay has already asked.
            Motion::Delay(_) => {}
            Motion::Pace(_) | Motion::Void => self.post(OutboxRow::Notice {
                screen,
                ping: Vec::new(),
            }),
            Motion::Join(..)
            | Motion::Umpire(_)
            | Motion::Assist(_)
            | Motion::Replace(_)
            | Motion::Draw => {
                self.summon(by.id, screen, awaited);
            }
        }
    }

    fn carry(&mut self, proposal: Proposal) -> Result<(), Refusal> {
        let in_lobby = self.game.record.stage == Stage::Lobby;
        match (proposal.motion, &proposal.nominee) {
            (Motion::Join(_, side), Some(person)) if in_lobby => {
                self.seat_in_lobby(person, side)?
            }
            (Motion::Join(_, side), Some(person)) => self.seat_newcomer(person, side)?,
            (Motion::Umpire(_), Some(person)) => self.seat_umpire(person)?,
            (Motion::Assist(_), Some(person)) => self.seat_assistant(person)?,
            (Motion::Join(..) | Motion::Umpire(_) | Motion::Assist(_), None) => {
                refuse!("{SETTLED}")
            }
            (Motion::Replace(leaver), heir) => self.replace_player(leaver, heir.as_ref())?,
            (Motion::Concede(side), _) => self.concede_for(side, &proposal.agreed),
            (Motion::Pace(pace), _) => self.set_agreed_pace(pace),
            (Motion::Void, _) => self.end_void(),
            (Motion::Draw, _) => self.end_drawn()?,
            (Motion::Delay(public), _) => {
                let seats = self.game.seats_behind(public).iter();
                let seats = seats
                    .flat_map(|it| self.game.held_with(it).iter())
                    .collect();
                self.change_delay(seats, |it| *it = Delay::default());
                self.notice(screens::delay_agreed(&self.game, seats));
            }
        }
        Ok(())
    }

    /// The proposal that a button means, if this user has a say in it.
    fn put_to(&self, user: UserId, motion: Motion) -> Result<Proposal, Refusal> {
        let stands = match motion {
            Motion::Delay(seat) => self.game.is_delayed_by(seat),
            _ => self.game.record.proposal(motion).is_some(),
        };
        if !stands {
            refuse!("{SETTLED}");
        }
        let proposal = self.proposal(motion, None);
        if !self.game.has_say(user, &proposal) {
            refuse!("That is not for you to answer.");
        }
        Ok(proposal)
    }

    pub(super) fn agree(&mut self, person: &Person, motion: Motion) -> Result<Screen, Refusal> {
        let is_carried = self.support(person, self.put_to(person.id, motion)?)?;
        Ok(Screen::saying(match is_carried {
            true if motion == Motion::Umpire(person.id) => {
                "You are the umpire. Play on the table opens your desk."
            }
            true if motion == Motion::Assist(person.id) => {
                "You share the desk. Play on the table opens it."
            }
            true => "It is agreed.",
            false => "You have agreed. It happens once the others have.",
        }))
    }

    pub(super) fn decline(&mut self, person: &Person, motion: Motion) -> Result<Screen, Refusal> {
        let mut proposal = self.put_to(person.id, motion)?;
        self.withdraw(motion);
        if let Motion::Concede(_) = motion {
            // A majority can do without this player, so only their own vote goes.
            proposal.agreed.retain(|&user| user != person.id);
            let proposals = &mut self.record().proposals;
            proposals.extend((!proposal.agreed.is_empty()).then_some(proposal));
            return Ok(self.home(person.id));
        }

        if proposal.is_request() && motion.user() != Some(person.id) {
            self.record().barred.push(motion);
        }
        self.notice(screens::declined(person, &proposal));
        Ok(Screen::saying("It is declined."))
    }
}
