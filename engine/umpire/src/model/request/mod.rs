//! Everything that a user can ask of the umpire.

pub(crate) mod campaign;
pub(crate) mod deck;
pub(crate) mod desk;
pub(crate) mod panel;

use sandtable_core::{Seat, Side};
use sandtable_games::Level;
use serde::{Deserialize, Serialize};

use crate::{
    CampaignAct, CampaignTyping, ChannelId, DeckAct, Desk, Look, Motion, NewCampaign, Pace,
    PlanAct, RoleId, ServerId, Tap, TeamAct, UploadAct, UploadKind, UserId, WarbandAct,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    /// Their display name, which is untrusted text.
    pub name: String,
}

/// Who is asking, and from where.
#[derive(Clone, Debug)]
pub struct Caller {
    pub person: Person,
    /// The id of this tap or command. One that is delivered twice counts once.
    pub interaction: u64,
    /// `None` in a DM.
    pub server: Option<ServerId>,
    pub channel: ChannelId,
    /// The channel that holds `channel`, if that is a thread.
    pub parent: Option<ChannelId>,
    /// Whether they may manage the server.
    pub moderator: bool,
    pub roles: Vec<RoleId>,
}

#[derive(Clone, Debug)]
pub enum Request {
    /// Opens a lobby in the caller's channel.
    New(NewGame),
    /// The caller's games, those that wait for them first.
    List,
    /// Something done in a game. With no code, it is the game of this thread or the caller's only
    /// one, and otherwise the caller is asked which.
    Game {
        code: Option<String>,
        act: Act,
    },
    /// Opens a campaign in the caller's channel.
    NewCampaign(NewCampaign),
    /// Something done in a campaign, named by its code or title if the server has several.
    Campaign {
        code: Option<String>,
        act: CampaignAct,
    },
    /// A tap on a button, a pick from a list or a form's texts, by the id that its screen gave it.
    Control {
        id: String,
        picked: Vec<String>,
    },
    Rules {
        ruleset: Option<String>,
        topic: Option<String>,
    },
    Help,
    /// Changes the caller's settings, if anything is given, and shows them.
    Me(Preferences),
    Server(ServerAct),
    Roll(Roll),
    Deck(DeckAct),
    Uploads(UploadKind, UploadAct),
    Warband(WarbandAct),
}

#[derive(Clone, Debug, Default)]
pub struct NewGame {
    /// A scenario's id or title. With none, or with words that describe some, the caller is helped
    /// to choose.
    pub scenario: String,
    pub pace: Option<Pace>,
    /// Seats the opener on the first side, and keeps the second for this user.
    pub against: Option<Person>,
}

/// Something done in one game. A button's id is a game's code and one of these, so a released
/// variant must stay readable.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    // By command. Names of sides and seats are as typed.
    /// The caller's panel.
    Play,
    /// The board as the caller may see it.
    Board,
    /// The same, close up around a piece or a place.
    Near(String),
    /// A piece's card, by its tag or name. Back returns to this seat's menu for this draft.
    Inspect(Option<Seat>, String, String),
    /// A page of the pieces that can be inspected.
    Pieces(Option<Seat>, String, u16),
    /// Typed orders, separated by `;`.
    Orders(String),
    Plan(PlanAct),
    Team(TeamAct),
    /// The whole table of odds for a typed attack.
    Odds(String),
    /// A page of all that the caller has been told, 0 being the latest.
    History(u16),
    /// The whole game as the caller may know it, to keep.
    Report,
    /// Asks before it acts, as do `Leave` and `Pause`.
    Concede,
    Leave,
    Pause,
    Resume,
    Pace(Pace),
    /// Offers a draw, or accepts one.
    Draw,
    /// Calls whoever the game is waiting for.
    Nudge,
    /// Replaces the caller's private notes. With no text, it opens a form.
    Notes(String),
    /// Keeps a place for someone: in a lobby, by its opener; in a game, on the caller's own side,
    /// or on any by the umpire.
    Invite {
        guest: Person,
        side: Option<String>,
    },
    /// A question for the umpire. With no text, this and a dispatch open a form.
    Ask(String),
    Dispatch {
        to: String,
        text: String,
    },
    Desk(Desk),
    /// A moderator ends an abandoned game, after being asked again.
    Abandon,
    /// A moderator offers an absent umpire's desk to someone.
    Appoint(Person),

    // By button only.
    Join(Side),
    Start,
    /// Asks for the umpire's desk, in a lobby.
    Preside,
    /// The opener's private screen for a lobby.
    Manage,
    Remove(UserId),
    Cancel,
    Switches(Vec<String>),
    /// The caller's warbands that their side could field.
    Warbands,
    /// Fields the caller's warband with this id, or else the scenario's own force.
    Field(Option<String>),
    /// An order from a panel, with its seat's revision.
    Do(Seat, u32, String),
    /// The same, from a button that is not an ordinary choice.
    Give(Tap, Seat, u32, String),
    /// A page of the menu for a draft.
    Menu(Seat, String, u16),
    /// The menu for a draft, seen another way.
    Look(Seat, String, Look),
    Undo(Seat, u32),
    /// The panel's less used buttons.
    More,
    Dms(bool),
    ClearNotes,
    /// The answer to "Are you sure?".
    Sure(Confirmation),
    /// Gives a seat that has been offered to the computer.
    Automate(Seat),
    Rematch,
    HowToPlay,
    /// A campaign's button, which has the campaign's code in place of a game's.
    Campaign(CampaignAct),
    /// Sets the computer's level, if one is given, and shows the levels.
    Level(Option<Level>),
    /// What the computer would do in the caller's place.
    Hint(Seat),
    Agree(Motion),
    Decline(Motion),
    /// Claims the game from whoever has spent their allowance of delay, after being asked again.
    Claim,
    /// Ends a restored game with no result, after being asked again.
    Void,
    /// A moderator's answer to "Are you sure?", for a damaged game or campaign.
    Discard,
    /// What the caller was told in one phase, or so many pages on from it.
    Ledger(u32, i16),
    /// A dispatch from this seat: to whom, and what. With no addressee it asks for one, and with no
    /// words it opens a form.
    Send(Seat, String, String),
}

impl Act {
    /// A control's act, with what was picked from its list or written in its form.
    pub(crate) fn filled(mut self, entries: Vec<String>) -> Act {
        match &mut self {
            Act::Switches(on) => *on = entries,
            Act::Team(TeamAct::Give(.., tags)) => *tags = entries,
            Act::Team(TeamAct::Tell { text, mark }) => {
                ([text, mark].into_iter().zip(entries)).for_each(|(field, entry)| *field = entry)
            }
            Act::Desk(Desk::Form(_, written)) if !entries.is_empty() => *written = entries,
            Act::Plan(PlanAct::Queue(_, text)) | Act::Send(.., text) => text.extend(entries),
            Act::Ask(text) | Act::Notes(text) | Act::Dispatch { text, .. } => text.extend(entries),
            _ => {}
        }
        self
    }
}

/// What is asked about twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Confirmation {
    Concede,
    /// Leaves, handing seats to team-mates if there are any.
    Leave,
    LeaveToComputer,
    Pause,
    Cancel,
    Claim,
    Abandon,
    Void,
}

/// Changes to a user's settings, as typed. "off" clears quiet hours or away dates.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// "Europe/London".
    pub time_zone: Option<String>,
    /// "22:00-08:00".
    pub quiet_hours: Option<String>,
    /// "2027-03-01 to 2027-03-09".
    pub away: Option<String>,
    pub dms: Option<bool>,
    pub text_only: Option<bool>,
}

/// What only those who manage a server may do.
#[derive(Clone, Debug)]
pub enum ServerAct {
    Show,
    /// Adds a channel to those for games, or takes it off. With none listed, any will do.
    Channel {
        channel: ChannelId,
        allowed: bool,
    },
    Pace(Pace),
    Uploads(Uploaders),
    /// A page of the server's games and results, 0 being the latest.
    Games(u16),
    /// Ends an abandoned game, publicly.
    End {
        code: String,
    },
    /// Replaces an absent umpire, publicly.
    Umpire {
        code: String,
        successor: Person,
    },
}

/// Who may upload scenarios to a server, besides those who manage it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Uploaders {
    #[default]
    Everyone,
    Role(RoleId),
    Nobody,
}

/// What is being typed, for suggestions. `code` is the command's game option, if it is filled in.
#[derive(Clone, Debug)]
pub enum Typing {
    Scenario,
    /// An upload that the caller may delete.
    OwnUpload(UploadKind),
    /// One of the caller's warbands.
    Warband,
    WarbandRuleset,
    Campaign(CampaignTyping),
    /// One of the caller's games.
    Game,
    /// One of the server's games, for a moderator.
    ServerGame,
    /// An order of the caller's, or with `seat` one that the umpire enters.
    Order {
        code: Option<String>,
        seat: Option<String>,
    },
    Side {
        code: Option<String>,
    },
    Seat {
        code: Option<String>,
    },
    /// A side, or a commander whom the typist knows of.
    Party {
        code: Option<String>,
    },
    /// A piece, for the umpire.
    Piece {
        code: Option<String>,
    },
    /// A piece that the typist knows of, or a named place too.
    Sight {
        code: Option<String>,
        with_places: bool,
    },
    Ruleset,
    Topic {
        ruleset: Option<String>,
    },
    TimeZone,
}

/// There are at most 25, and each part has at most 100 characters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub label: String,
    pub value: String,
}

#[derive(Clone, Debug, Default)]
pub struct Roll {
    /// As typed: "3d6+2".
    pub dice: String,
    /// What it is for.
    pub reason: Option<String>,
    /// Only the roller learns of it, and the umpire of their game if there is one.
    pub secret: bool,
    /// Only the roller learns of it.
    pub private: bool,
    /// The code of that game, if it is not the thread's or the roller's only one.
    pub game: Option<String>,
}

impl Caller {
    /// Someone at this machine.
    pub fn local(person: Person, interaction: u64) -> Caller {
        Caller {
            person,
            interaction,
            server: None,
            channel: ChannelId(0),
            parent: None,
            moderator: false,
            roles: Vec::new(),
        }
    }
}

impl Person {
    pub(crate) fn anonymous() -> Person {
        Person {
            id: UserId::ANONYMOUS,
            name: "Anonymous".to_owned(),
        }
    }
}
