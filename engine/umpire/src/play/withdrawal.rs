//! Takes a user out of an open game, so that it can go on without them.

use super::change::Change;
use crate::{Person, UserId, model::clock::Moment, own};

impl Change {
    /// If they opened it, whoever has been in it longest takes it over.
    pub fn withdraw_from_lobby(&mut self, user: UserId) {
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

    pub fn withdraw_from_play(&mut self, user: UserId) {
        let record = self.record();
        record.desk.letters.retain(|it| it.author.id != user);
        if let Some(member) = record.member_mut(user) {
            member.person = Person::anonymous();
            self.leave(&Person::anonymous(), true);
        } else if record.is_umpire(user) {
            record.desk.dismiss(user);
            self.table_stale = true;
            if self.game.record.desk.umpire.is_none() {
                self.vacate_desk();
            }
        }
    }

    /// Lets through all that was waiting for the umpire.
    fn vacate_desk(&mut self) {
        let now = self.now.moment;
        let desk = &mut self.record().desk;
        (desk.vacated, desk.attended) = (true, Moment::default());
        desk.letters.retain(|letter| letter.to.is_some());
        for letter in desk.letters.iter_mut().filter(|it| it.is_waiting()) {
            letter.arrives = Some(now);
        }

        self.table_stale = true;
        self.notice(own("The umpire has left, so reports and dispatches now go out by themselves. Someone who manages the server can appoint another with /server umpire."));
        self.set_holding(false);
    }
}

impl Change {
    /// Someone's name, for words that will be stored. The record notes whose it is, so that it can
    /// be erased even after they have left the game or changed it.
    pub fn cite(&mut self, person: &Person) -> String {
        let cited = &mut self.record().cited;
        if !cited.contains(person) {
            cited.push(person.clone());
        }
        person.name.clone()
    }
}
