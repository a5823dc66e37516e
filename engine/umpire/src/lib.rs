//! Games in progress: seats, orders, undo, clocks, the umpire's desk, storage and the outbox.
//!
//! A front end turns what a user does into a [`Request`], and presents the [`Screen`] that
//! [`Umpire::handle`] answers with. All that others must be told waits in the outbox, as [`Post`]s.
//!
//! Every change to a game goes the same way: lock it, work on a copy, write the record, the history
//! and the outbox in one transaction, and only then answer. A refusal or a panic drops the copy.

mod acts;
mod attend;
mod background;
mod campaign;
mod change;
mod channel;
mod chronicle;
mod clock;
mod computer;
mod consent;
mod damage;
mod deadlines;
mod deck;
mod delay;
mod dice;
mod dispatch;
mod effect;
mod fault;
mod forgetting;
mod fortune;
mod game;
mod ids;
mod inputs;
mod library;
mod local;
mod luck_record;
mod outbox;
mod pace;
mod permissions;
mod post;
mod profile;
mod publish;
mod quota;
mod rates;
mod record;
mod removal;
mod request;
mod screen;
mod screens;
mod server;
mod shelf;
mod store;
mod story;
mod suggest;
mod transaction;
mod umpire;
mod upkeep;
mod uptime;
mod warbands;

pub use background::{give_way, in_background};
pub use campaign::{CampaignAct, CampaignPlan, CampaignTyping, NewCampaign};
pub use chronicle::{Account, Chronicle, Epilogue, Exhibit, Frame};
pub use clock::Clock;
pub use consent::Motion;
pub use deck::{Cards, DeckAct, Depth, NewDeck};
pub use dice::Roll;
pub use fault::{Fault, Problem};
pub use forgetting::FORGET_ME;
pub use fortune::{Fortune, Fortunes, Run};
pub use ids::{ChannelId, GameId, MessageId, Realm, RoleId, ServerId, UserId};
pub use library::{Library, Listed};
pub use local::{LocalGame, Waiting};
pub use luck_record::{LuckRecord, Seeded};
pub use pace::Pace;
pub use post::{Delivery, Lane, Post, Route};
pub use quota::{Quota, Quotas};
pub use rates::{Rate, Rates};
pub use request::{
    Act, Caller, Desk, Grave, NewGame, Person, Preferences, Request, ServerAct, Suggestion, Typing,
    Uploaders,
};
pub use screen::{
    Button, Entry, Field, File, Form, ID_LIMIT, List, ROW_LIMIT, Screen, Span, Style, TEXT_LIMIT,
    Text, own,
};
pub use shelf::{FileKind, Genre, ShelfAct};
pub use store::{Database, Finding, NoCopy};
pub use umpire::{Config, Rigging, Umpire};
pub use warbands::WarbandAct;
