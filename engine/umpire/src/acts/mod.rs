//! What each act does to a game. Every act checks for itself who may do it, since a button or
//! command can come from anyone.

mod campaign;
mod desk;
mod fielding;
mod held;
mod letters;
mod lobby;
mod opening;
mod orders;
mod seats;
mod tempo;

use sandtable_core::Refusal;

use crate::{
    Act, Caller, Desk, Grave, Problem, Screen, UserId,
    change::Change,
    record::{Pause, Stage},
    screens::{self, Panel},
};

impl Change {
    pub async fn act(&mut self, caller: &Caller, act: Act) -> Result<Screen, Problem> {
        let (person, user) = (&caller.person, caller.person.id);
        self.require_campaign_allows(user, &act).await?;
        Ok(match act {
            Act::Play
                if self.game.record.is_umpire(user) && self.game.record.stage == Stage::Running =>
            {
                self.desk(person, Desk::Inbox).await?
            }
            Act::Play => self.home(user),
            Act::Board => screens::board(&self.game, self.game.viewer_for(user)),
            Act::Orders(text) => self.typed_orders(user, &text).await?,
            Act::Do(seat, revision, order) => self.tapped_order(user, seat, revision, &order)?,
            Act::Undo(seat, revision) => self.tapped_undo(user, seat, revision).await?,
            Act::Menu(seat, draft, page) => {
                self.game.player(user)?;
                self.panel(user, |panel| panel.at(seat).draft(&draft, page))
            }
            Act::Odds(order) => self.odds(user, &order)?,
            Act::History(page) => {
                let viewer = self.game.viewer_for(user);
                let stories = self
                    .umpire
                    .store()
                    .stories(self.game.id, 0..=self.game.horizon(viewer))
                    .await?;
                screens::history(&self.game, &stories, viewer, page)
            }
            Act::More => screens::more(
                &self.game,
                self.game.player(user)?,
                &*self.umpire.profile(user).await?,
            ),
            Act::HowToPlay => screens::how_to_play(&self.game, self.umpire.library()),

            Act::Join(side) if self.game.record.stage == Stage::Lobby => {
                self.join_lobby(caller, side).await?
            }
            Act::Join(side) => {
                self.require_room_for(caller).await?;
                self.join_game(person, side)?
            }
            Act::Start => self.start(caller).await?,
            Act::Preside => {
                self.require_room_for(caller).await?;
                self.preside(person)?
            }
            Act::Manage => self.lobby_controls(user)?,
            Act::Remove(joiner) => self.remove(user, joiner)?,
            Act::Switches(on) => self.set_switches(user, &on).await?,
            Act::Warbands => self.offer_warbands(user).await?,
            Act::Field(id) => self.field(user, id).await?,
            Act::Level(level) => self.set_level(user, level)?,
            Act::Invite { guest, side } => self.invite(person, guest, side.as_deref())?,
            Act::Automate(seat) => self.automate(person, seat)?,

            Act::Concede => self.ask_again(user, Grave::Concede)?,
            Act::Leave => self.ask_again(user, Grave::Leave)?,
            Act::Pause => self.ask_again(user, Grave::Pause)?,
            Act::Cancel => self.ask_again(user, Grave::Cancel)?,
            Act::Sure(grave) => {
                self.ask_again(user, grave)?;
                match grave {
                    Grave::Concede => self.concede(user)?,
                    Grave::Leave | Grave::LeaveToComputer => {
                        self.leave(person, grave == Grave::Leave)
                    }
                    Grave::Pause => {
                        self.pause(Pause::By(person.clone()));
                        self.home(user)
                    }
                    Grave::Cancel => {
                        self.close_lobby("Its opener cancelled it.".to_owned());
                        Screen::saying("The lobby is closed.")
                    }
                }
            }
            Act::Resume => self.resume(person)?,
            Act::Pace(pace) => self.propose_pace(person, pace)?,

            Act::Ask(text) => self.send_letter(person, None, &text)?,
            Act::Dispatch { to, text } => self.send_letter(person, Some(&to), &text)?,
            Act::Desk(act) => self.desk(person, act).await?,
            Act::Rematch | Act::Report | Act::Dms(_) | Act::Hint(_) | Act::Campaign(_) => {
                unreachable!("they are answered before the game is locked")
            }
        })
    }

    /// What "Play" opens for this user, at whatever stage the game is.
    fn home(&mut self, user: UserId) -> Screen {
        match &self.game.record.stage {
            Stage::Lobby | Stage::Closed(_) => screens::lobby(&self.game, None),
            Stage::Running if self.game.record.member(user).is_none() => {
                let mut screen = screens::board(&self.game, self.game.viewer_for(user));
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
        match (&self.game.record.stage, self.game.record.member(user)) {
            (Stage::Over(outcome), _) => screens::result(&self.game, outcome),
            (_, Some(member)) => set_up(Panel::of(&self.game, member, self.now)).screen(),
            (_, None) => screens::board(&self.game, self.game.viewer_for(user)),
        }
    }

    /// "Are you sure?", for a user who may do this.
    fn ask_again(&self, user: UserId, grave: Grave) -> Result<Screen, Refusal> {
        let game = &self.game;
        match grave {
            Grave::Cancel => self.require_opener(user)?,
            Grave::Leave if game.record.stage == Stage::Lobby => self.require_joiner(user)?,
            Grave::Concede | Grave::Leave | Grave::LeaveToComputer => drop(game.player(user)?),
            Grave::Pause => self.require_unpaused(user)?,
        }
        Ok(screens::are_you_sure(game, user, grave))
    }
}
