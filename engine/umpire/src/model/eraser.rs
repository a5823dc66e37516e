//! Rubs one user's id and names out of stored values.

use sandtable_core::{prose, snapshot};
use serde::Serialize;

use super::{
    ledger::{Ledger, Place},
    outbox::OutboxRow,
    record::{Pause, Record, Stage},
    screen::read_control,
    story::Story,
    warband::Reviewed,
};
use crate::{Act, Button, CampaignAct, Person, Screen, Span, UserId};

/// How much longer a text may get, which keeps even one that is all names within a screen.
const GROWTH: usize = 200;

/// Makes a change, and says whether the value is any different for it.
pub(crate) fn alters<T: Serialize>(value: &mut T, change: impl FnOnce(&mut T)) -> bool {
    let before = snapshot::write(value);
    change(value);
    snapshot::write(value) != before
}

pub(crate) struct Eraser {
    pub user: UserId,
    /// Every name that they have been found under so far, the longest first.
    names: Vec<String>,
}

impl Eraser {
    pub fn of(mut person: Person) -> Eraser {
        let mut eraser = Eraser {
            user: person.id,
            names: Vec::new(),
        };
        eraser.person(&mut person);
        eraser
    }

    /// Makes this person anonymous if they are the user, and says whether they are.
    pub fn person(&mut self, person: &mut Person) -> bool {
        if person.id != self.user {
            return false;
        }
        let Person { name, .. } = std::mem::replace(person, Person::anonymous());
        if !name.is_empty() && !self.names.contains(&name) {
            self.names.push(name);
            self.names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        }
        true
    }

    fn id(&self, user: &mut UserId) {
        if *user == self.user {
            *user = UserId::ANONYMOUS;
        }
    }

    /// The length of the name that stands at this place in a text, as a word of its own.
    fn name_at(&self, text: &str, place: usize) -> Option<usize> {
        let (before, rest) = text.split_at(place);
        let stands = |name: &&String| {
            let after = rest.strip_prefix(name.as_str());
            after.is_some_and(|after| !after.starts_with(char::is_alphanumeric))
        };
        let name = self.names.iter().find(stands)?;
        (!before.ends_with(char::is_alphanumeric)).then_some(name.len())
    }

    pub fn is_in(&self, text: &str) -> bool {
        (text.char_indices()).any(|(place, _)| self.name_at(text, place).is_some())
    }

    pub fn words(&self, text: &mut String) {
        let (mut erased, mut copied) = (String::new(), 0);
        for (place, _) in text.char_indices() {
            if let Some(length) = self.name_at(text, place).filter(|_| place >= copied) {
                erased.extend([&text[copied..place], &Person::anonymous().name]);
                copied = place + length;
            }
        }
        erased.push_str(&text[copied..]);
        *text = prose::clip(&erased, prose::width(text) + GROWTH);
    }

    /// Says whether the user was in it. If not, any name of theirs in it is someone else's.
    pub fn record(&mut self, record: &mut Record) -> bool {
        if !alters(record, |record| self.people_of(record)) {
            return false;
        }
        match &mut record.stage {
            Stage::Closed(why) => self.words(why),
            Stage::Over(outcome) => self.words(&mut outcome.reason),
            Stage::Lobby | Stage::Running => {}
        }
        let letters = record.desk.letters.iter_mut().map(|it| &mut it.text);
        (letters.chain(&mut record.desk.rulings)).for_each(|text| self.words(text));
        (record.options.warbands.values_mut()).for_each(|file| self.warband(file));
        true
    }

    fn people_of(&mut self, record: &mut Record) {
        let user = self.user;
        record.cited.retain_mut(|person| !self.person(person));
        record.invited.retain_mut(|(guest, _)| !self.person(guest));
        (record.desk.letters).retain_mut(|letter| !self.person(&mut letter.author));
        let (print, is_open) = (record.fingerprint(user), record.is_open());
        let seen = record
            .witnesses
            .extract_if(.., |(witness, _)| *witness == user);
        record
            .forgotten
            .extend(seen.filter(|_| is_open).map(|(_, seen)| (print, seen)));
        record.barred.retain(|motion| motion.user() != Some(user));
        record.fielded_by.values_mut().for_each(|by| self.id(by));

        record.proposals.retain_mut(|open| {
            let is_nominee = open.nominee.as_mut().is_some_and(|it| self.person(it));
            !is_nominee && open.motion.user() != Some(user)
        });
        let old = record.old_proposal.iter_mut().map(|(_, agreed)| agreed);
        for agreed in old.chain(record.proposals.iter_mut().map(|open| &mut open.agreed)) {
            agreed.iter_mut().for_each(|voter| self.id(voter));
        }

        let pause = match &mut record.pause {
            Some(Pause::Removed(before)) => before.as_deref_mut(),
            pause => pause.as_mut(),
        };
        if let Some(Pause::By(person)) = pause {
            self.person(person);
        }
        for member in &mut record.members {
            (member.messages).retain_mut(|message| !self.person(&mut message.from));
        }
        if let Some(member) = record.member_mut(user) {
            (member.notes, member.away_until, member.watches) = Default::default();
        }
        let players = record.members.iter_mut().map(|member| &mut member.person);
        let umpires = (record.desk.umpire.iter_mut()).chain(&mut record.desk.assistants);
        for person in players.chain(umpires).chain([&mut record.opener]) {
            self.person(person);
        }
    }

    /// A game needs its copy of a warband, but not that warband's title or comments.
    fn warband(&self, file: &mut String) {
        let table = file.parse::<toml::Table>().ok();
        let Some(mut table) = table.filter(|_| self.is_in(file)) else {
            return;
        };
        for (_, value) in table.iter_mut() {
            if value.as_str().is_some_and(|text| self.is_in(text)) {
                *value = Person::anonymous().name.into();
            }
        }
        let erased = table.to_string();
        if Reviewed::of(&erased).is_ok() {
            *file = erased;
        }
    }

    pub fn story(&self, story: &mut Story) {
        for (_, report) in &mut story.reports {
            let actors = report
                .facts
                .iter_mut()
                .flat_map(|it| it.by.iter_mut().chain([&mut it.piece]));
            let texts = report.gist.iter_mut().chain([&mut report.text]);
            texts
                .chain(actors.map(|it| &mut it.name))
                .for_each(|text| self.words(text));
        }
        story.letter.take_if(|letter| letter.author.id == self.user);
        (story.letter.iter_mut()).for_each(|letter| self.words(&mut letter.text));
    }

    /// Says whether the user was in it. A keeper's powers remain with those who manage the server.
    pub fn ledger(&mut self, ledger: &mut Ledger) -> bool {
        let was_in = alters(ledger, |ledger| {
            ledger.cited.retain_mut(|person| !self.person(person));
            ledger
                .players
                .retain_mut(|(player, _)| !self.person(player));
            ledger.removed.retain(|&user| user != self.user);
            ledger.turned_away.retain(|&user| user != self.user);
            ledger.offers.retain_mut(|offer| {
                let is_theirs = match &mut offer.place {
                    Place::Of { leaver, by } => self.person(leaver) | self.person(by),
                    Place::On(_) => false,
                };
                !(self.person(&mut offer.newcomer) || is_theirs)
            });
            ledger.umpired &= !self.person(&mut ledger.keeper);
            if let Some(person) = &mut ledger.ended_by {
                self.person(person);
            }
        });
        if was_in {
            (ledger.results.iter_mut()).for_each(|result| self.words(&mut result.reason));
        }
        was_in
    }

    pub fn outbox_row(&mut self, row: &mut OutboxRow, with_words: bool) {
        let user = self.user;
        match row {
            OutboxRow::Recap(screen) | OutboxRow::Letter(screen) => self.screen(screen, with_words),
            OutboxRow::Notice { screen, ping } => {
                ping.retain(|&other| other != user);
                self.screen(screen, with_words);
            }
            OutboxRow::Aside {
                screen,
                author,
                ping,
            } => {
                ping.retain(|&other| other != user);
                self.id(author);
                self.screen(screen, with_words);
            }
            OutboxRow::Call(user) | OutboxRow::Enrol(user) => self.id(user),
            // The rest are worded as they go out.
            _ => {}
        }
    }

    fn screen(&mut self, screen: &mut Screen, with_words: bool) {
        // A button that answers their request has their id in it, and their name on it.
        let is_theirs = |button: &Button| match read_control(&button.id) {
            Some((_, Act::Agree(motion))) => motion.user() == Some(self.user),
            Some((_, Act::Campaign(CampaignAct::Accept(user)))) => user == self.user,
            _ => false,
        };
        screen.rows.retain(|row| !row.iter().any(is_theirs));
        if with_words {
            self.words(&mut screen.title);
        }
        for span in &mut screen.text.0 {
            match span {
                Span::Person(person) => _ = self.person(person),
                Span::Plain(text) | Span::Bold(text) if with_words => self.words(text),
                _ => {}
            }
        }
    }
}
