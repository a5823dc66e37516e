//! A game that is a campaign's battle, whose places belong to the campaign's players.

use sandtable_core::Side;

use crate::{
    Act, Caller, Motion, Person, Problem, UserId,
    model::{fault::refuse, record::Stage},
    play::{change::Change, inputs::Stop},
};

impl Change {
    /// Refuses what would take a side, or the umpire's desk, from whoever has it in the campaign.
    pub(super) fn require_campaign_allows(&self, user: UserId, act: &Act) -> Result<(), Stop> {
        let record = &self.game.record;
        // In a running battle, only a seat that there is nobody to ask for is the campaign's to give.
        let needs_asking = match (&record.stage, act) {
            (Stage::Running, &Act::Join(side)) => self.game.admitters(user, side).is_empty(),
            (stage, _) => *stage == Stage::Lobby,
        };
        let Some(id) = record.campaign.filter(|_| needs_asking) else {
            return Ok(());
        };
        let campaign = self.inputs.campaign(id)?;
        let ledger = &campaign.ledger;
        let battle = campaign.progress().next_battle();
        let seat = ledger.side_of(user).and_then(|side| battle?.seat_of(side));
        let is_guest = |side| record.is_invited(user, side);

        match *act {
            Act::Join(side) if !seat.map_or(is_guest(side), |own| own == side) => refuse!(
                "This is a battle of {}, whose sides keep their players. /campaign join takes a side in it.",
                ledger.title
            ),
            // Its players were seated without a tap, on the strength of the campaign's pace.
            Act::Pace(pace) if pace.seconds() < ledger.pace.seconds() => refuse!(
                "This campaign is played {}. Once the battle has started, /game pace asks everyone for a quicker one.",
                ledger.pace
            ),
            Act::Field(_) => refuse!("A campaign's battles are fought with its own rosters."),
            Act::Preside if !ledger.is_umpire(user) => {
                refuse!("Only a campaign's own umpire can umpire its battles.")
            }
            Act::Remove(other) if other != user && ledger.has_part(other) => refuse!(
                "Only {}, who runs the campaign, can take one of its players out, with /campaign replace.",
                ledger.keeper.name
            ),
            _ => Ok(()),
        }
    }

    /// Moves someone to a side of a lobby, or out of it. A game that has started is left alone.
    pub fn move_in_lobby(
        &mut self,
        caller: &Caller,
        person: &Person,
        side: Option<Side>,
    ) -> Result<(), Stop> {
        if self.game.record.stage != Stage::Lobby {
            return Ok(());
        }
        self.unseat(person.id);
        let Some(side) = side else {
            return Ok(());
        };
        let joiner = Caller {
            person: person.clone(),
            ..caller.clone()
        };
        let seated = match self.require_room_for(&joiner) {
            Ok(()) => self.seat_in_lobby(person, side).is_ok(),
            Err(Stop::Problem(Problem::Refused(_))) => false,
            Err(stop) => return Err(stop),
        };
        if !seated {
            // They have too many games, or the side is full. The place waits until that changes.
            self.keep_place(&caller.person, person.clone(), side);
        }
        Ok(())
    }

    /// Gives a leaver's place to a successor or, with none, to their team or the computer. `by`
    /// arranged it, and `side` is the leaver's in this battle.
    pub fn substitute(
        &mut self,
        caller: &Caller,
        by: &Person,
        leaver: &Person,
        successor: Option<&Person>,
        side: Option<Side>,
    ) -> Result<(), Stop> {
        let record = &self.game.record;
        let (was_umpire, member) = (
            record.is_umpire(leaver.id),
            record.member(leaver.id).cloned(),
        );
        if record.stage == Stage::Lobby {
            self.unseat(leaver.id);
            if let Some(heir) = successor {
                self.move_in_lobby(caller, heir, side)?;
                if was_umpire && by.id == leaver.id {
                    self.seat_umpire(heir)?;
                }
                if self.game.record.opener.id == leaver.id {
                    self.record().opener = heir.clone();
                }
            }
            return Ok(());
        }

        let motion = match (successor, member) {
            (Some(heir), None) if was_umpire => {
                self.require_desk_open_to(heir)?;
                Motion::Umpire(heir.id)
            }
            (_, Some(member)) => {
                if let Some(heir) = successor {
                    self.game.require_unspoiled(heir, member.side)?;
                }
                if (member.seats.iter()).all(|seat| record.seats[seat.index()].misses > 0) {
                    return Ok(self.replace_player(leaver.id, successor)?);
                }
                // Whoever runs a campaign may be the enemy, so a player who is here has a say.
                Motion::Replace(leaver.id)
            }
            (_, None) => return Ok(()),
        };
        self.withdraw(motion);
        let mut proposal = self.proposal(motion, successor);
        proposal.agreed.push(by.id);
        proposal.agreed.extend(successor.map(|heir| heir.id));
        self.support(by, proposal)?;
        Ok(())
    }
}
