//! Games in progress: seats, orders, undo, clocks, the umpire's desk, storage and the outbox.
//!
//! A front end turns what a user does into a [`Request`], and presents the [`Screen`] that
//! [`Umpire::handle`] answers with. All that others must be told waits in the outbox, as [`Post`]s.
//!
//! Every change to a game goes the same way: lock it, work on a copy, write the record, the history
//! and the outbox in one transaction, and only then answer. A refusal or a panic drops the copy.

mod campaign;
mod deck;
mod dice;
mod library;
mod model;
mod play;
mod screens;
mod service;
mod store;

pub use campaign::CampaignPlan;
pub use library::{Library, Listed};
pub use model::{
    chronicle::{Account, Chronicle, Epilogue, Exhibit, Frame},
    clock::Clock,
    consent::Motion,
    fault::{Fault, Problem},
    file_kind::FileKind,
    fortune::{Fortune, Fortunes, Run},
    ids::{ChannelId, GameId, MessageId, Realm, RoleId, ServerId, UserId},
    laurels::{Highlight, Laurels},
    luck_record::{LuckRecord, Seeded},
    pace::Pace,
    plans::PlanAct,
    post::{Delivery, Post, Queue, Route},
    request::{
        Act, Caller, Confirmation, NewGame, Person, Preferences, Request, Roll, ServerAct,
        Suggestion, Typing, Uploaders,
        campaign::{CampaignAct, CampaignTyping, NewCampaign},
        deck::{Cards, DeckAct, Depth, NewDeck},
        desk::{Desk, DeskForm},
        panel::{Look, Tap, Zoom},
    },
    screen::{
        Button, Entry, Field, File, Form, ID_LIMIT, List, Poster, ROW_LIMIT, Screen, Span, Style,
        TEXT_LIMIT, Text, own,
    },
    summary::Summary,
    team::TeamAct,
    upload::{UploadAct, UploadKind},
    warband::WarbandAct,
};
pub use screens::{FORGET_ME, before_forgetting};
pub use service::{
    background::{give_way, in_background},
    local::{LocalGame, Waiting},
    quota::{Quota, Quotas},
    rates::{Rate, Rates},
    umpire::{Config, Overrides, Umpire},
};
pub use store::{Database, Finding, NoCopy};
