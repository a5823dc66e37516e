//! A game in memory, and the one way to what each viewer may know of it.

use std::sync::Arc;

use sandtable_core::{Lineup, Refusal, Report, Rng, Seat, Seats, Side, Viewer, words};
use sandtable_games::{Perspective, Position, Rules};

use super::{
    fault::refuse,
    record::{Member, Record, Stage},
    story::Story,
};
use crate::{Fault, GameId, UserId};

/// A scenario's text, which a game keeps for good.
pub(crate) struct Source {
    pub hash: [u8; 32],
    pub text: String,
}

impl Source {
    pub fn new(text: String) -> Arc<Source> {
        use sha2::Digest;
        Arc::new(Source {
            hash: sha2::Sha256::digest(&text).into(),
            text,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Game {
    pub id: GameId,
    /// How often it has been stored. It is 0 for a game that has not been.
    pub version: i64,
    pub record: Record,
    pub source: Arc<Source>,
    pub rules: Arc<dyn Rules>,
    /// The latest position. In a lobby it is a specimen, made without the game's own luck.
    pub truth: Arc<dyn Position>,
    /// The latest published position, from which everything is shown to anyone but the umpire.
    pub shown: Arc<dyn Position>,
    /// The steps from [`Record::oldest_news`] on, with their numbers.
    pub recent: Vec<(u32, Arc<Story>)>,
    /// The last row of its queue is the table, and no courier has looked at the game since it was
    /// queued. That row will show any change made meanwhile.
    pub table_waits: bool,
}

impl Record {
    /// Fails unless these rules can read its positions.
    pub fn require_format_of(&self, rules: &dyn Rules) -> Result<(), Fault> {
        match self.format == rules.about().format {
            true => Ok(()),
            false => Err(Fault::Unreadable("format of position")),
        }
    }

    /// The oldest step that a panel or the next recap may still tell of.
    pub fn oldest_news(&self) -> u32 {
        self.members
            .iter()
            .map(|member| member.news)
            .fold(self.chapter.0, u32::min)
    }
}

impl Member {
    pub fn viewer(&self, seat: Seat) -> Viewer {
        Viewer::Player {
            seat,
            held: self.seats,
        }
    }
}

impl Game {
    pub fn title(&self) -> &str {
        self.rules.heading().title.trim()
    }

    /// "Defend the Ford · K7Q2MX".
    pub fn name(&self) -> String {
        format!("{} · {}", self.title(), self.id)
    }

    pub fn lineup(&self) -> &Lineup {
        self.rules.lineup()
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        (0..self.lineup().sides.len() as u8).map(Side)
    }

    pub fn side_name(&self, side: Side) -> &str {
        &self.lineup().sides[side.index()]
    }

    pub fn seat_name(&self, seat: Seat) -> &str {
        self.lineup().seat_name(seat)
    }

    pub fn side_named(&self, name: &str) -> Result<Side, Refusal> {
        words::find(
            name,
            "a side in this game",
            self.sides().map(|side| (side, self.side_name(side))),
        )
    }

    pub fn seat_named(&self, name: &str) -> Result<Seat, Refusal> {
        self.seat_among(self.lineup().all_seats(), name)
    }

    /// The same, among those that a user knows of.
    pub fn seat_named_by(&self, user: UserId, name: &str) -> Result<Seat, Refusal> {
        self.seat_among(self.seats_known_to(user), name)
    }

    fn seat_among(&self, seats: Seats, name: &str) -> Result<Seat, Refusal> {
        let names = seats.iter().map(|seat| (seat, self.seat_name(seat)));
        words::find(name, "a seat in this game", names)
    }

    pub fn seen_by(&self, viewer: Viewer) -> Box<dyn Perspective> {
        match viewer {
            Viewer::Umpire => self.truth.seen_by(viewer),
            Viewer::Spectator | Viewer::Player { .. } => self.shown.seen_by(viewer),
        }
    }

    /// The truth to take a step from, which leaves its fights to an umpire who holds the reports.
    pub fn in_hand(&self) -> Arc<dyn Position> {
        match self.record.desk.holds_reports {
            true => self.truth.held().into(),
            false => self.truth.clone(),
        }
    }

    /// The latest step that a viewer may know of.
    pub fn horizon(&self, viewer: Viewer) -> u32 {
        if viewer == Viewer::Umpire {
            self.record.step
        } else {
            self.record.published
        }
    }

    /// What a viewer has been told from a step on.
    pub fn news(&self, viewer: Viewer, from: u32) -> Vec<&Report> {
        let steps = from..=self.horizon(viewer);
        let stories = self.recent.iter().filter(|(step, _)| steps.contains(step));
        stories
            .flat_map(|(_, story)| story.heard_by(viewer))
            .collect()
    }

    /// The public reports since the last recap, each with its step and line.
    pub fn chapter(&self) -> Vec<((u32, usize), &Report)> {
        let published = self
            .recent
            .iter()
            .filter(|(step, _)| *step <= self.record.published);
        let lines = published.flat_map(|(step, story)| {
            story
                .reports
                .iter()
                .enumerate()
                .map(move |(line, (audience, report))| ((*step, line), *audience, report))
        });
        lines
            .filter(|&(place, audience, _)| {
                place >= self.record.chapter && Viewer::Spectator.hears(audience)
            })
            .map(|(place, _, report)| (place, report))
            .collect()
    }

    /// The seats that anyone can tell the game is waiting for.
    pub fn publicly_waiting(&self) -> Seats {
        if self.record.seems_moving() {
            self.seen_by(Viewer::Spectator).status().waiting
        } else {
            Seats::NONE
        }
    }

    /// The seat that a member's panel opens at: one that must decide, if they have one.
    pub fn seat_for(&self, member: &Member) -> Option<Seat> {
        member
            .seats
            .iter()
            .find(|&seat| self.record.deciding().contains(seat))
            .or(member.seats.first())
    }

    /// What a user may know. Once the game is over, that is everything.
    pub fn viewer_for(&self, user: UserId) -> Viewer {
        if self.record.is_umpire(user) && self.record.stage == Stage::Running
            || matches!(self.record.stage, Stage::Over(_))
        {
            return Viewer::Umpire;
        }
        let seated = self
            .record
            .member(user)
            .and_then(|member| Some(member.viewer(self.seat_for(member)?)));
        seated.unwrap_or(Viewer::Spectator)
    }

    /// What is known by whoever plays a seat: its first holder, or the computer.
    pub fn viewer_at(&self, seat: Seat) -> Viewer {
        Viewer::Player {
            seat,
            held: self.held_with(seat),
        }
    }

    pub fn held_with(&self, seat: Seat) -> Seats {
        let automatic = || {
            let (side, human) = (
                self.lineup().seats_of(self.lineup().side_of(seat)),
                self.record.human_seats(),
            );
            side.iter().filter(|&seat| !human.contains(seat)).collect()
        };
        self.record
            .holders(seat)
            .next()
            .map_or_else(automatic, |member| member.seats)
    }

    /// A seat for which the computer has an order to give.
    pub fn computer_due(&self) -> Option<Seat> {
        let human = self.record.human_seats();
        self.record
            .deciding()
            .iter()
            .find(|&seat| self.record.is_moving() && !human.contains(seat))
    }

    pub fn require_running(&self) -> Result<(), Refusal> {
        match self.record.stage {
            Stage::Running => Ok(()),
            Stage::Lobby => {
                refuse!("This game has not started. Its opener presses Start in the lobby.")
            }
            Stage::Closed(_) => refuse!("This lobby is closed. /game new opens another."),
            Stage::Over(_) => refuse!("This game has ended. /game new opens another."),
        }
    }

    /// Refuses unless orders can be given.
    pub fn require_moving(&self) -> Result<(), Refusal> {
        self.require_running()?;
        if self.record.is_held() {
            refuse!("The umpire is preparing the reports. Play goes on once they are published.");
        }
        if self.record.pause.is_some() {
            refuse!("This game is paused. Any player can go on with /game resume.");
        }
        Ok(())
    }

    /// The user as a player of a running game.
    pub fn player(&self, user: UserId) -> Result<&Member, Refusal> {
        self.require_running()?;
        self.record.member(user).ok_or_else(|| self.no_seat(user))
    }

    /// Refuses anyone who is neither a player nor the umpire of a running game.
    pub fn require_party(&self, user: UserId) -> Result<(), Refusal> {
        self.require_running()?;
        if !self.record.is_umpire(user) {
            self.player(user)?;
        }
        Ok(())
    }

    pub fn no_seat(&self, user: UserId) -> Refusal {
        Refusal::own(if self.record.is_umpire(user) {
            "You are this game's umpire, and cannot play. /umpire has your commands."
        } else {
            "You have no seat in this game. /game board shows it, and /game new opens one of your own."
        })
    }
}

pub(crate) fn resume(rules: &dyn Rules, state: &[u8]) -> Result<Arc<dyn Position>, Fault> {
    rules
        .resume(state)
        .map(Arc::from)
        .map_err(|_| Fault::Unreadable("position"))
}

/// An opening position for a lobby's picture. Its luck is no game's.
pub(crate) fn specimen(rules: &dyn Rules) -> Arc<dyn Position> {
    rules.start(&mut Rng::new(0)).position.into()
}
