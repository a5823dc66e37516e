//! A lobby: joining, choosing options and starting.

use sandtable_core::{Options, Refusal, Seat, Side};
use sandtable_games::Level;

use crate::{
    Caller, Motion, Person, Realm, Screen, UserId,
    model::{
        fault::refuse,
        game::specimen,
        outbox::OutboxRow,
        record::{Member, SeatState, Stage},
        screen::{bold, text},
        story::Cause,
    },
    play::{change::Change, effect::Effect, inputs::Stop, opening::require_room},
    screens::{self, Panel},
};

impl Change {
    /// Refuses a newcomer to this game who has as many others as anyone may.
    pub(super) fn require_room_for(&self, caller: &Caller) -> Result<(), Stop> {
        let user = caller.person.id;
        if self.inputs.realm == Realm::Chat && !self.game.record.parties().contains(&user) {
            require_room(self.inputs.open_games(user)?)?;
        }
        Ok(())
    }

    pub fn join_lobby(&mut self, caller: &Caller, side: Side) -> Result<Screen, Stop> {
        let (record, user) = (&self.game.record, caller.person.id);
        let Some(name) = self.game.lineup().sides.get(side.index()).cloned() else {
            refuse!("This game has no such side.")
        };
        self.require_room_for(caller)?;
        let next = match record.opener.id == user {
            true => "Press Start when everyone is in.",
            false => "You will be told when the game starts.",
        };

        if record.member(user).is_none_or(|member| member.side != side) {
            let (motion, is_guest) = (Motion::Join(user, side), record.is_invited(user, side));
            self.require_place_in_lobby(&caller.person, side)?;
            if !is_guest && record.barred.contains(&motion) {
                return Err(Self::turned_away().into());
            }
            if !is_guest && self.game.is_kept(side) {
                self.support(&caller.person, self.proposal(motion, Some(&caller.person)))?;
                return Ok(Screen::saying(text![
                    bold(name),
                    " is kept for others, so they have been asked. The lobby will show you once they let you in."
                ]));
            }
            self.seat_in_lobby(&caller.person, side)?;
            self.record().salt.push(caller.interaction);
        }
        Ok(Screen::saying(text![
            "You have joined: ",
            bold(name),
            ". ",
            next
        ]))
    }

    fn require_place_in_lobby(&self, person: &Person, side: Side) -> Result<(), Refusal> {
        if self.game.record.is_umpire(person.id) {
            refuse!(
                "{} is this game's umpire, and cannot also play. They can press Leave first.",
                person.name
            );
        }
        if self.game.is_full_without(person.id, side) {
            refuse!(
                "{} has as many players and invitations as it can take.",
                self.game.side_name(side)
            );
        }
        Ok(())
    }

    /// Puts someone on a side, with whatever consent that needs already given.
    pub(super) fn seat_in_lobby(&mut self, person: &Person, side: Side) -> Result<(), Refusal> {
        self.require_place_in_lobby(person, side)?;
        let record = &self.game.record;
        let takes_kept_side =
            record.is_invited(person.id, side) && record.team(side).next().is_none();
        self.unseat(person.id);
        let record = self.record();
        record.kept.extend(takes_kept_side.then_some(side));
        record.members.push(Member::new(person.clone(), side));
        Ok(())
    }

    /// Takes a user out of the lobby, whatever their place in it.
    pub fn unseat(&mut self, user: UserId) {
        let record = self.record();
        record.members.retain(|member| member.person.id != user);
        record.invited.retain(|(guest, _)| guest.id != user);
        record.desk.dismiss(user);
        record
            .proposals
            .retain(|open| open.motion.user() != Some(user));
        let members = &record.members;
        record
            .kept
            .retain(|&side| members.iter().any(|member| member.side == side));
        self.post(OutboxRow::Lobby);
    }

    /// A joiner who is removed cannot simply join again.
    pub(super) fn remove(&mut self, user: UserId, joiner: UserId) -> Result<Screen, Refusal> {
        let record = &self.game.record;
        if joiner != user && joiner == record.opener.id {
            refuse!(
                "{} opened this lobby, and cannot be removed from it.",
                record.opener.name
            );
        }
        if joiner != user && record.member(joiner).is_some() && record.campaign.is_none() {
            let sides = self.game.sides().map(|side| Motion::Join(joiner, side));
            self.record().barred.extend(sides);
        }
        self.unseat(joiner);
        Ok(screens::lobby_controls(&self.game))
    }

    pub(super) fn set_switches(&mut self, on: &[String]) -> Result<Screen, Stop> {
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
        })?;
        self.post(OutboxRow::Lobby);
        Ok(Screen::saying(
            "The options are set, and the lobby shows them.",
        ))
    }

    pub(super) fn set_level(&mut self, level: Option<Level>) -> Screen {
        if let Some(level) = level {
            self.record().level = level;
            self.post(OutboxRow::Lobby);
        }
        screens::levels(&self.game)
    }

    pub(super) fn choose(&mut self, options: Options) -> Result<(), Stop> {
        self.game.rules = self.inputs.rules(&options)?;
        self.game.truth = specimen(&*self.game.rules);
        self.game.shown = self.game.truth.clone();
        self.record().options = options;
        Ok(())
    }

    pub fn close_lobby(&mut self, why: String) {
        self.record().stage = Stage::Closed(why);
        self.post(OutboxRow::Lobby);
    }

    pub fn start(&mut self, caller: &Caller) -> Result<Screen, Stop> {
        self.withdraw_unchosen_warbands()?;
        let (record, user) = (&self.game.record, caller.person.id);
        self.require_unstranded()?;
        if record.members.is_empty() {
            refuse!(
                "Nobody has joined yet. Press a Join button first; the computer takes any empty side."
            );
        }
        let on = |side: Side| record.team(side).count();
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
        })?;
        self.deal_seats();
        self.begin_play(caller.interaction)?;

        Ok(match self.game.record.member(user) {
            Some(member) => Panel::of(&self.game, member, self.now).screen(),
            None => Screen::saying("The game has started."),
        })
    }

    /// Deals each side's seats round its players, who share when there are more of them. Everyone
    /// knows the order of joining, so commanders go by one that the secret seed gives.
    fn deal_seats(&mut self) {
        for side in self.game.sides() {
            let seats: Vec<Seat> = self.game.lineup().seats_of(side).iter().collect();
            let mut team = Vec::from_iter(self.game.record.team(side).map(|it| it.person.id));
            if self.game.has_commanders() {
                team.sort_by_cached_key(|&user| self.game.record.fingerprint(user));
            }
            let turns = 0..seats.len().max(team.len());
            for (turn, &user) in turns.zip(team.iter().cycle()) {
                let member = self.record().member_mut(user).expect("they have joined");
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
        record.seats = vec![SeatState::default(); seats];
        record.desk.attended = now;
        record.proposals.clear();
        record.kept.clear();
        record.estimate = None;
        record.fielded_by.clear();
        let players = record
            .members
            .iter()
            .map(|member| (member.person.id, Some(member.side)));
        record.witnesses = players
            .chain(record.desk.umpires().map(|umpire| (umpire.id, None)))
            .collect();

        if record.threaded {
            self.post(OutboxRow::Thread);
        }
        self.post(OutboxRow::Lobby);
        let start = self.take(|game, luck| Ok(game.rules.start(luck)), |_| Cause::Start)?;
        self.append(0, start.position, start.story);
        self.table_gone = true;
        self.emit(Effect::Welcome(self.game.record.parties()));
        self.publish_from(0);
        (self.game.lineup().all_seats().iter()).for_each(|seat| self.deal_pieces(seat));
        Ok(())
    }
}
