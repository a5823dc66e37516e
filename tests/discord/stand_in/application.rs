//! The bot's application at the stand-in: its settings, and the servers that it has been added to.

use std::collections::{BTreeMap, HashMap};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::{HeaderMap, StatusCode},
    routing::get,
};
use serde_json::{Value, json};

use super::{
    Shared, World,
    world::{APPLICATION, SERVER, TOKEN},
};

const GUILDS_INTENT: u64 = 1;
/// What the invite link asks for.
const INVITED: u64 = 309_237_763_072;

pub struct Application {
    /// Each server that has the bot, with the permissions of the bot's roles there.
    pub servers: BTreeMap<u64, u64>,
    pub endpoint_url: Option<&'static str>,
    /// The command that Discord adds when Activities are turned on.
    pub entry_point: Option<Value>,
    intents: u64,
}

impl Default for Application {
    fn default() -> Application {
        Application {
            servers: [(SERVER, INVITED)].into(),
            endpoint_url: None,
            entry_point: None,
            intents: 0,
        }
    }
}

impl Application {
    /// Notes the intents of a new session, and gives the servers for its Ready.
    pub(super) fn identify(&mut self, intents: u64) -> Value {
        self.intents |= intents;
        let listed = |id: &u64| json!({ "id": id.to_string(), "unavailable": true });
        self.servers.keys().map(listed).collect()
    }
}

impl World {
    pub fn remove_bot(&mut self) {
        self.application.servers.remove(&SERVER);
        self.tell_of_server("GUILD_DELETE", json!({}));
    }

    pub fn add_bot(&mut self) {
        self.application.servers.insert(SERVER, INVITED);
        self.tell_of_server("GUILD_CREATE", json!({ "name": "Club" }));
    }

    /// Sends an event about the server, if the bot is there to hear it and has asked to.
    pub fn tell_of_server(&self, event: &'static str, mut data: Value) {
        data["id"] = json!(SERVER.to_string());
        if let Some(gateway) = &self.gateway
            && self.application.intents & GUILDS_INTENT != 0
        {
            let _ = gateway.send((event, data));
        }
    }
}

type Reply = Result<Json<Value>, StatusCode>;

pub fn routes() -> Router<Shared> {
    Router::new()
        .route("/api/v10/applications/@me", get(application))
        .route("/api/v10/users/@me/guilds", get(servers))
        .route("/api/v10/guilds/{id}", get(server))
}

fn authorise(headers: &HeaderMap) -> Result<(), StatusCode> {
    match headers.get("authorization") {
        Some(header) if *header == format!("Bot {TOKEN}") => Ok(()),
        _ => Err(StatusCode::UNAUTHORIZED),
    }
}

async fn application(State(shared): State<Shared>, headers: HeaderMap) -> Reply {
    authorise(&headers)?;
    Ok(Json(json!({
        "id": APPLICATION.to_string(), "name": "Sandtable", "bot_require_code_grant": false,
        "interactions_endpoint_url": shared.lock().application.endpoint_url,
    })))
}

async fn servers(
    State(shared): State<Shared>,
    Query(query): Query<HashMap<String, u64>>,
    headers: HeaderMap,
) -> Reply {
    authorise(&headers)?;
    let (after, limit) = (query.get("after"), *query.get("limit").unwrap_or(&200));
    if !(1..=200).contains(&limit) {
        return Err(StatusCode::BAD_REQUEST);
    }
    let world = shared.lock();
    let later = (world.application.servers.iter()).filter(|(id, _)| Some(*id) > after);
    let page = later.take(limit as usize).map(|(id, permissions)| {
        json!({ "id": id.to_string(), "name": format!("Club {id}"), "permissions": permissions.to_string() })
    });
    Ok(Json(page.collect()))
}

async fn server(State(shared): State<Shared>, Path(id): Path<u64>, headers: HeaderMap) -> Reply {
    authorise(&headers)?;
    let mut world = shared.lock();
    world.receive("GET", &format!("/guilds/{id}"));
    match world.application.servers.contains_key(&id) {
        true => Ok(Json(json!({ "id": id.to_string() }))),
        false => Err(StatusCode::NOT_FOUND),
    }
}
