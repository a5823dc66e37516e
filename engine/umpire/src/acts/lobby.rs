//! A lobby: joining, choosing options and starting.

use sandtable_core::{Options, Refusal, Seat, Side};
use sandtable_games::Level;

use crate::{
    Caller, Person, Problem, Screen, UserId,
    change::Change,
    fault::refuse,
    outbox::Errand,
    record::{Chair, Member, Stage},
    screen::{bold, text},
    screens::{self, Panel},
    story::Cause,
    umpire::specimen,
};

impl Change {
    pub(super) fn require_lobby(&self) -> Result<(), Refusal> {
        match self.game.record.stage {
            Stage::Lobby => Ok(()),
            Stage::Running => refuse!("This game has already started. Press Play on its table."),
            Stage::Closed(_) | Stage::Over(_) => self.game.require_running(),
        }
    }

    pub(super) fn require_opener(&self, user: UserId) -> Result<(), Refusal> {
        self.require_lobby()?;
        let record = &self.game.record;
        if record.opener.id != user && !record.is_umpire(user) {
            refuse!(
                "Only {}, who opened this lobby, or its umpire can do that.",
                record.opener.name
            );
        }
        Ok(())
    }

    pub(super) fn require_joiner(&self, user: UserId) -> Result<(), Refusal> {
        if self.game.record.member(user).is_none() && !self.game.record.is_umpire(user) {
            refuse!("You have not joined this lobby, so there is nothing to leave.");
        }
        Ok(())
    }

    /// Refuses a newcomer to this game who has as many others as anyone may.
    pub(super) async fn require_room_for(&self, caller: &Caller) -> Result<(), Problem> {
        if self.game.record.parties().contains(&caller.person.id) {
            return Ok(());
        }
        self.umpire.require_room(caller).await
    }

    pub async fn join_lobby(&mut self, caller: &Caller, side: Side) -> Result<Screen, Problem> {
        let (record, user) = (&self.game.record, caller.person.id);
        let Some(name) = self.game.lineup().sides.get(side.index()).cloned() else {
            refuse!("This game has no such side.")
        };
        if record.is_umpire(user) {
            refuse!("You are this game's umpire, and cannot also play. Press Leave first.");
        }
        self.require_room_for(caller).await?;

        if record.member(user).is_none_or(|member| member.side != side) {
            let kept: Vec<&Person> = record
                .invited
                .iter()
                .filter(|&(_, kept)| *kept == side)
                .map(|(guest, _)| guest)
                .collect();
            let joined = record
                .members
                .iter()
                .filter(|member| member.side == side)
                .count();
            let is_full =
                |places| joined + places >= usize::from(*self.game.lineup().players.end());
            if let Some(guest) = kept
                .first()
                .filter(|_| kept.iter().all(|guest| guest.id != user))
                && (self.game.sides().count() > 1 || is_full(kept.len()))
            {
                refuse!(
                    "That place is kept for {}. Join another side, or ask the opener to invite you.",
                    guest.name
                );
            }
            if is_full(0) {
                refuse!("{name} cannot take more than {joined} players.");
            }

            self.unseat(user);
            let record = self.record();
            record
                .members
                .push(Member::new(caller.person.clone(), side));
            record.salt.push(caller.interaction);
        }
        let next = if self.require_opener(user).is_ok() {
            "Press Start when everyone is in."
        } else {
            "You will be told when the game starts."
        };
        Ok(Screen::saying(text![
            "You have joined: ",
            bold(name),
            ". ",
            next
        ]))
    }

    /// Takes a user out of the lobby, whatever their place in it.
    pub fn unseat(&mut self, user: UserId) {
        let record = self.record();
        record.members.retain(|member| member.person.id != user);
        record.invited.retain(|(guest, _)| guest.id != user);
        record.desk.umpire.take_if(|umpire| umpire.id == user);
        self.post(Errand::Lobby);
    }

    pub(super) fn preside(&mut self, person: &Person) -> Result<Screen, Refusal> {
        self.require_lobby()?;
        if let Some(umpire) = self
            .game
            .record
            .desk
            .umpire
            .as_ref()
            .filter(|umpire| umpire.id != person.id)
        {
            refuse!("{} is already this game's umpire.", umpire.name);
        }
        self.unseat(person.id);
        self.record().desk.umpire = Some(person.clone());
        Ok(Screen::saying(
            "You are the umpire. You will see everything and can overrule anything, so you cannot play. Press Start when everyone is in; /umpire then has your commands.",
        ))
    }

    pub(super) fn lobby_controls(&self, user: UserId) -> Result<Screen, Refusal> {
        self.require_opener(user)?;
        Ok(screens::lobby_controls(&self.game))
    }

    pub(super) fn remove(&mut self, user: UserId, joiner: UserId) -> Result<Screen, Refusal> {
        self.require_opener(user)?;
        self.unseat(joiner);
        Ok(screens::lobby_controls(&self.game))
    }

    pub(super) async fn set_switches(
        &mut self,
        user: UserId,
        on: &[String],
    ) -> Result<Screen, Problem> {
        self.require_opener(user)?;
        let switches = self
            .game
            .lineup()
            .switches
            .iter()
            .map(|switch| (switch.id.to_owned(), on.iter().any(|id| id == switch.id)));
        self.choose(Options {
            players: 0,
            switches: switches.collect(),
            ..self.game.record.options.clone()
        })
        .await?;
        self.post(Errand::Lobby);
        Ok(Screen::saying(
            "The options are set, and the lobby shows them.",
        ))
    }

    pub(super) fn set_level(
        &mut self,
        user: UserId,
        level: Option<Level>,
    ) -> Result<Screen, Refusal> {
        self.require_opener(user)?;
        if let Some(level) = level {
            self.record().level = level;
            self.post(Errand::Lobby);
        }
        Ok(screens::levels(&self.game))
    }

    pub(super) async fn choose(&mut self, options: Options) -> Result<(), Problem> {
        (_, self.game.rules) = self
            .umpire
            .rules(self.game.source.clone(), &options)
            .await?;
        self.game.truth = specimen(&*self.game.rules);
        self.game.shown = self.game.truth.clone();
        self.record().options = options;
        Ok(())
    }

    pub fn close_lobby(&mut self, why: String) {
        self.record().stage = Stage::Closed(why);
        self.post(Errand::Lobby);
    }

    pub async fn start(&mut self, caller: &Caller) -> Result<Screen, Problem> {
        let (record, user) = (&self.game.record, caller.person.id);
        self.require_opener(user)?;
        self.require_unstranded()?;
        if record.members.is_empty() {
            refuse!(
                "Nobody has joined yet. Press a Join button first; the computer takes any empty side."
            );
        }
        let on = |side: Side| {
            record
                .members
                .iter()
                .filter(|member| member.side == side)
                .count()
        };
        if let Some((guest, _)) = record.invited.iter().find(|&&(_, side)| on(side) == 0) {
            refuse!(
                "A side is kept for {}, who has not joined. Wait for them, or free it under Manage.",
                guest.name
            );
        }
        let players = self.game.sides().map(on).max().unwrap_or(0) as u8;
        self.choose(Options {
            players,
            ..record.options.clone()
        })
        .await?;
        self.deal_seats();
        self.begin_play(caller.interaction)?;

        Ok(match self.game.record.member(user) {
            Some(member) => Panel::of(&self.game, member, self.now).screen(),
            None => Screen::saying("The game has started."),
        })
    }

    /// Deals each side's seats round its players, who share when there are more of them.
    fn deal_seats(&mut self) {
        for side in self.game.sides() {
            let seats: Vec<Seat> = self.game.lineup().seats_of(side).iter().collect();
            let mut team: Vec<&mut Member> = self
                .game
                .record
                .members
                .iter_mut()
                .filter(|member| member.side == side)
                .collect();
            let players = team.len();
            for turn in (0..seats.len().max(players)).filter(|_| players > 0) {
                let member = &mut team[turn % players];
                member.seats = member.seats.with(seats[turn % seats.len()]);
            }
        }
    }

    fn begin_play(&mut self, interaction: u64) -> Result<(), Refusal> {
        let (seats, now) = (self.game.lineup().seats.len(), self.now.moment);
        let ruleset = self.game.rules.about().id;
        let umpired = sandtable_games::RULESETS
            .iter()
            .any(|kind| kind.umpired && kind.about.id == ruleset);
        let record = self.record();
        record.stage = Stage::Running;
        record.desk.holds_reports = umpired && record.desk.umpire.is_some();
        record.salt.push(interaction);
        record.seats = vec![Chair::default(); seats];
        record.desk.attended = now;
        let players = record
            .members
            .iter()
            .map(|member| (member.person.id, Some(member.side)));
        record.witnesses = players
            .chain(record.desk.umpire.iter().map(|umpire| (umpire.id, None)))
            .collect();

        if record.threaded {
            self.post(Errand::Thread);
        }
        self.post(Errand::Lobby);
        let start = self.take(|game, luck| Ok(game.rules.start(luck)), |_| Cause::Start)?;
        self.append(0, start.position, start.story);
        self.table_gone = true;
        self.publish_from(0);
        Ok(())
    }
}
