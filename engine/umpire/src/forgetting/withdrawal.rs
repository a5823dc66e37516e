//! Takes a user out of an open game, so that it can go on without them.

use crate::{
    GameId, Person, Problem, Umpire, UserId,
    change::Change,
    clock::Moment,
    own,
    record::{Record, Stage},
};

impl Umpire {
    pub(super) async fn withdraw(&self, id: GameId, user: UserId) -> Result<(), Problem> {
        let mut change = self.begin(id).await?;
        let place = (change.game.record.people()).find(|person| person.id == user);
        if let Some(person) = place.cloned() {
            // It is by this note that the game is known to need erasing, once they have left it.
            change.cite(&person);
            match change.game.record.stage {
                Stage::Lobby => change.withdraw_from_lobby(user),
                Stage::Running => change.withdraw_from_play(user),
                Stage::Closed(_) | Stage::Over(_) => {}
            }
        }
        Ok(self.commit(change).await?)
    }
}

impl Record {
    /// Its players, its umpire, its guests and its opener.
    fn people(&self) -> impl Iterator<Item = &Person> {
        let players = self.members.iter().map(|member| &member.person);
        let guests = self.invited.iter().map(|(guest, _)| guest);
        (players.chain(&self.desk.umpire).chain(guests)).chain([&self.opener])
    }
}

impl Change {
    /// If they opened it, whoever has been in it longest takes it over.
    fn withdraw_from_lobby(&mut self, user: UserId) {
        self.unseat(user);
        let record = self.record();
        if record.opener.id != user {
            return;
        }
        let player = record.members.first().map(|member| &member.person);
        match player.or(record.desk.umpire.as_ref()) {
            Some(heir) => record.opener = heir.clone(),
            None => self.close_lobby("Its opener has left.".to_owned()),
        }
    }

    fn withdraw_from_play(&mut self, user: UserId) {
        let record = self.record();
        record.desk.letters.retain(|it| it.author.id != user);
        if let Some(member) = record.member_mut(user) {
            member.person = Person::anonymous();
            self.leave(&Person::anonymous(), true);
        } else if record.is_umpire(user) {
            self.vacate_desk();
        }
    }

    /// Lets through all that was waiting for the umpire.
    fn vacate_desk(&mut self) {
        let now = self.now.moment;
        let desk = &mut self.record().desk;
        (desk.umpire, desk.vacated, desk.attended) = (None, true, Moment::default());
        desk.letters.retain(|letter| letter.to.is_some());
        for letter in &mut desk.letters {
            letter.arrives.get_or_insert(now);
        }

        self.table_stale = true;
        self.notice(own("The umpire has left, so reports and dispatches now go out by themselves. Someone who manages the server can appoint another with /server umpire."));
        self.set_holding(false);
    }
}
