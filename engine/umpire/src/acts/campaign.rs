//! A game that is a campaign's battle, whose places belong to the campaign's players.

use sandtable_core::Side;

use crate::{
    Act, Caller, Person, Problem, UserId,
    change::Change,
    fault::refuse,
    record::{Call, Stage},
    screen::text,
};

impl Change {
    /// Refuses what would take a side, or the umpire's desk, from whoever has it in the campaign.
    pub(super) async fn require_campaign_allows(
        &self,
        user: UserId,
        act: &Act,
    ) -> Result<(), Problem> {
        let record = &self.game.record;
        let Some(id) = record.campaign.filter(|_| record.stage == Stage::Lobby) else {
            return Ok(());
        };
        let campaign = self.umpire.campaign(id).await?;
        let ledger = &campaign.ledger;
        let battle = campaign.progress().next_battle();
        let seat = ledger.side_of(user).and_then(|side| battle?.seat_of(side));
        let is_guest = |side| {
            record
                .invited
                .iter()
                .any(|(guest, kept)| (guest.id, *kept) == (user, side))
        };

        match *act {
            Act::Join(side) if !seat.map_or(is_guest(side), |own| own == side) => refuse!(
                "This is a battle of {}, whose sides keep their players. /campaign join takes a side in it.",
                ledger.title
            ),
            Act::Field(_) => refuse!("A campaign's battles are fought with its own rosters."),
            Act::Preside if !ledger.is_umpire(user) => {
                refuse!("Only a campaign's own umpire can umpire its battles.")
            }
            Act::Remove(other) if ledger.has_part(other) && ledger.keeper.id != user => {
                refuse!(
                    "Only {}, who runs the campaign, can remove one of its players.",
                    ledger.keeper.name
                )
            }
            _ => Ok(()),
        }
    }

    /// Moves someone to a side of a lobby, or out of it. A game that has started is left alone.
    pub async fn move_in_lobby(
        &mut self,
        caller: &Caller,
        person: &Person,
        side: Option<Side>,
    ) -> Result<(), Problem> {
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
        match self.join_lobby(&joiner, side).await {
            // They have too many games, or the side is full. The place waits until that changes.
            Err(Problem::Refused(_)) => self.keep_place(&caller.person, person.clone(), side),
            joined => drop(joined?),
        }
        Ok(())
    }

    /// Gives a leaver's place to a successor or, with none, to their team or the computer. `side`
    /// is the leaver's in this battle.
    pub async fn substitute(
        &mut self,
        caller: &Caller,
        leaver: &Person,
        successor: Option<&Person>,
        side: Option<Side>,
    ) -> Result<(), Problem> {
        let record = &self.game.record;
        let (was_umpire, member) = (
            record.is_umpire(leaver.id),
            record.member(leaver.id).cloned(),
        );
        if record.stage == Stage::Lobby {
            self.unseat(leaver.id);
            if let Some(heir) = successor {
                self.move_in_lobby(caller, heir, side).await?;
                if was_umpire {
                    self.preside(heir)?;
                }
                if self.game.record.opener.id == leaver.id {
                    self.record().opener = heir.clone();
                }
            }
            return Ok(());
        }

        match (successor, member) {
            (Some(heir), None) if was_umpire => self.seat_umpire(heir.clone())?,
            (Some(heir), Some(member)) if record.member(heir.id).is_none() => {
                self.game.require_unspoiled(heir, member.side)?;
                let record = self.record();
                let is_due = member
                    .seats
                    .iter()
                    .any(|seat| record.deciding().contains(seat));
                for seat in member.seats.iter() {
                    // The successor starts with a clean slate and a full clock.
                    let chair = &mut record.seats[seat.index()];
                    (chair.revision, chair.misses, chair.offered) = (chair.revision + 1, 0, false);
                    chair.decision = chair.decision.take().map(|_| Default::default());
                }
                record.witnesses.push((heir.id, Some(member.side)));
                if let Some(place) = record.member_mut(leaver.id) {
                    (place.person, place.dms_closed) = (heir.clone(), false);
                    place.call = is_due.then_some(Call {
                        reminder: false,
                        posted: false,
                    });
                }
                self.table_stale = true;
                self.notice(text![heir, " takes over from ", leaver, "."]);
            }
            (heir, Some(member)) => {
                if let Some(heir) = heir {
                    self.game.require_unspoiled(heir, member.side)?;
                }
                self.leave(leaver, true);
            }
            (_, None) => {}
        }
        Ok(())
    }
}
