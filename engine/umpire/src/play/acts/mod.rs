//! What each act does to a game, once [`crate::model::permissions`] has allowed it.

mod campaign;
mod courtesies;
mod desk;
mod fielding;
mod forms;
mod giving_up;
mod held;
mod invitations;
mod letters;
mod lobby;
mod motions;
mod orders;
mod plans;
mod postbag;
mod restoring;
mod rulings;
mod seats;
mod team;
mod tempo;
mod umpires;

use sandtable_core::{Refusal, Seat};

use super::{change::Change, inputs::Stop};
use crate::{
    Act, Caller, Confirmation, Desk, Look, Screen, Tap, UserId,
    model::record::Stage,
    screens::{self, Inspector, Panel},
};

impl Change {
    /// Carries out an act, and gives the caller's answer. A tap that comes twice does nothing more.
    pub fn act(&mut self, caller: &Caller, act: Act) -> Result<Screen, Stop> {
        self.present = Some(caller.person.id);
        let is_repeat = self.game.record.interactions.contains(&caller.interaction);
        let act = if is_repeat { Act::Play } else { act };
        self.game.permit(caller, &act)?;
        self.require_campaign_allows(caller.person.id, &act)?;
        self.require_battle_allows(caller.person.id, &act)?;
        let screen = self.perform(caller, act)?;
        if self.game.record.stage == Stage::Lobby {
            self.withdraw_unchosen_warbands()?;
        }
        self.sign(caller);
        Ok(screen)
    }

    fn perform(&mut self, caller: &Caller, act: Act) -> Result<Screen, Stop> {
        let (person, user) = (&caller.person, caller.person.id);
        Ok(match act {
            Act::Play
                if self.game.record.is_umpire(user) && self.game.record.stage == Stage::Running =>
            {
                self.desk(person, Desk::Inbox)?
            }
            Act::Play => self.home(user),
            Act::Board => screens::own_board(&self.game, user),
            Act::Orders(text) => self.typed_orders(user, &text)?,
            Act::Near(typed) => self.inspector(user, None, "").near(&typed)?,
            Act::Inspect(seat, draft, typed) => self.inspector(user, seat, &draft).card(&typed)?,
            Act::Pieces(seat, draft, page) => self.inspector(user, seat, &draft).list(page),
            Act::Do(seat, revision, order) => {
                self.tapped_order(user, Tap::Choice, seat, revision, &order)?
            }
            Act::Give(tap, seat, revision, order) => {
                self.tapped_order(user, tap, seat, revision, &order)?
            }
            Act::Undo(seat, revision) => self.tapped_undo(user, seat, revision)?,
            Act::Menu(seat, draft, page) => {
                let look = Look {
                    page,
                    ..Look::default()
                };
                self.panel(user, |panel| panel.at(seat).draft(&draft, look))
            }
            Act::Look(seat, draft, look) => {
                self.panel(user, |panel| panel.at(seat).draft(&draft, look))
            }
            Act::Plan(act) => self.plan(user, act)?,
            Act::Team(act) => self.team(person, act)?,
            Act::Odds(order) => self.odds(user, &order)?,
            Act::History(page) => {
                let viewer = self.game.viewer_for(user);
                let stories = self.inputs.stories(0..=self.game.horizon(viewer))?;
                screens::history(&self.game, &stories, viewer, page)
            }
            Act::Ledger(phase, turned) => {
                let viewer = self.game.viewer_for(user);
                let stories = self.inputs.stories(0..=self.game.horizon(viewer))?;
                screens::ledger(&self.game, &stories, viewer, (phase, turned))
            }
            Act::More => screens::more(
                &self.game,
                self.game.player(user)?,
                &*self.inputs.profile(user)?,
            ),
            Act::HowToPlay => screens::how_to_play(&self.game, &self.inputs.library),

            Act::Join(side) if self.game.record.stage == Stage::Lobby => {
                self.join_lobby(caller, side)?
            }
            Act::Join(side) => {
                self.require_room_for(caller)?;
                self.join_game(person, side)?
            }
            Act::Start => self.start(caller)?,
            Act::Preside => {
                self.require_room_for(caller)?;
                self.preside(person)?
            }
            Act::Manage => screens::lobby_controls(&self.game),
            Act::Remove(joiner) => self.remove(user, joiner)?,
            Act::Switches(on) => self.set_switches(&on)?,
            Act::Warbands => self.offer_warbands(user)?,
            Act::Field(id) => self.field(user, id)?,
            Act::Level(level) => self.set_level(level),
            Act::Invite { guest, side } => self.invite(person, guest, side.as_deref())?,
            Act::Automate(seat) => self.automate(person, seat)?,

            Act::Agree(motion) => {
                self.require_room_for(caller)?;
                self.agree(person, motion)?
            }
            Act::Decline(motion) => self.decline(person, motion)?,
            Act::Appoint(heir) => self.appoint(person, &heir)?,

            Act::Concede => self.ask_again(user, Confirmation::Concede)?,
            Act::Leave => self.ask_again(user, Confirmation::Leave)?,
            Act::Pause => self.ask_again(user, Confirmation::Pause)?,
            Act::Cancel => self.ask_again(user, Confirmation::Cancel)?,
            Act::Claim => self.ask_again(user, Confirmation::Claim)?,
            Act::Abandon => self.ask_again(user, Confirmation::Abandon)?,
            Act::Void => self.ask_again(user, Confirmation::Void)?,
            Act::Sure(confirmation) => {
                self.ask_again(user, confirmation)?;
                match confirmation {
                    Confirmation::Concede => self.concede(person)?,
                    Confirmation::Leave | Confirmation::LeaveToComputer => {
                        self.leave(person, confirmation == Confirmation::Leave)
                    }
                    Confirmation::Pause => self.pause_for(person),
                    Confirmation::Cancel => {
                        self.close_lobby("Its opener cancelled it.".to_owned());
                        Screen::saying("The lobby is closed.")
                    }
                    Confirmation::Claim => self.claim(person)?,
                    Confirmation::Abandon => self.end_abandoned(person),
                    Confirmation::Void => self.void(person)?,
                }
            }
            Act::Draw => self.offer_draw(person)?,
            Act::Nudge => self.nudge(user)?,
            Act::Notes(text) => self.write_notes(user, &text)?,
            Act::ClearNotes => self.keep_notes(user, String::new()),
            Act::Resume => self.resume(person)?,
            Act::Pace(pace) => self.propose_pace(person, pace)?,

            Act::Ask(text) => self.ask_umpire(person, &text)?,
            Act::Dispatch { to, text } => {
                let (seat, to) = self.addressed(user, &to)?;
                self.send_dispatch(person, seat, to, &text)?
            }
            Act::Send(seat, to, text) => self.send_dispatch(person, seat, &to, &text)?,
            Act::Desk(act) => self.desk(person, act)?,
            Act::Rematch
            | Act::Report
            | Act::Dms(_)
            | Act::Hint(_)
            | Act::Campaign(_)
            | Act::Discard => {
                unreachable!("they are answered before the game is locked")
            }
        })
    }

    /// What "Play" opens for this user, at whatever stage the game is.
    fn home(&mut self, user: UserId) -> Screen {
        match &self.game.record.stage {
            Stage::Lobby | Stage::Closed(_) => screens::lobby(&self.game, None),
            Stage::Running if self.game.record.member(user).is_none() => {
                let mut screen = screens::own_board(&self.game, user);
                if !self.game.record.is_umpire(user) {
                    screen
                        .text
                        .paragraph("You have no seat in this game, so this is the public board.");
                }
                screen
            }
            Stage::Running | Stage::Over(_) => self.panel(user, |panel| panel),
        }
    }

    /// A member's panel, which counts as telling them. Once the game is over it is the result.
    fn panel(&mut self, user: UserId, set_up: impl FnOnce(Panel<'_>) -> Panel<'_>) -> Screen {
        self.look(user);
        let member = match (&self.game.record.stage, self.game.record.member(user)) {
            (Stage::Over(outcome), _) => return self.result(&outcome.clone(), user),
            (_, None) => return screens::own_board(&self.game, user),
            (_, Some(member)) => member,
        };
        let (screen, lesson) = set_up(Panel::of(&self.game, member, self.now)).teaching();
        let progress = self.game.progress(member);
        if let Some(lesson) = lesson.filter(|&lesson| member.is_new_to(lesson))
            && let Some(member) = self.record().member_mut(user)
        {
            member.lessons.push((lesson, progress));
        }
        screen
    }

    /// What a user knows, from this seat if it is one of theirs.
    fn inspector<'a>(&'a self, user: UserId, seat: Option<Seat>, draft: &'a str) -> Inspector<'a> {
        let game = &self.game;
        let seated = game.player(user).ok().zip(seat);
        let seated = seated.filter(|(member, seat)| member.seats.iter().any(|held| held == *seat));
        let viewer = seated.map_or(game.viewer_for(user), |(member, seat)| member.viewer(seat));
        Inspector {
            game,
            viewer,
            draft,
        }
    }

    /// "Are you sure?", if it can be done as the game stands.
    fn ask_again(&self, user: UserId, confirmation: Confirmation) -> Result<Screen, Refusal> {
        match confirmation {
            Confirmation::Pause => self.require_unpaused()?,
            Confirmation::Claim => _ = self.claims(user)?,
            Confirmation::Abandon => self.require_abandoned()?,
            Confirmation::Void => _ = self.can_void_alone(user)?,
            Confirmation::Concede
            | Confirmation::Leave
            | Confirmation::LeaveToComputer
            | Confirmation::Cancel => {}
        }
        Ok(screens::are_you_sure(&self.game, user, confirmation))
    }
}
