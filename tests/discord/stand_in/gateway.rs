//! The stand-in's gateway: hello, identify, resume, heartbeats and events.

use axum::{
    extract::{
        State,
        ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade},
    },
    http::Uri,
    response::Response,
};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::{
    Shared,
    world::{APPLICATION, TOKEN},
};

const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;
/// In place of an event's name, with a code for its data.
pub const CLOSE: &str = "CLOSE";
const SHARDING_REQUIRED: u16 = 4011;

/// Where a connection stops, without closing.
#[derive(Clone, Copy, PartialEq)]
pub enum Hang {
    BeforeUpgrade,
    BeforeHello,
}

pub async fn connect(
    State(shared): State<Shared>,
    uri: Uri,
    upgrade: WebSocketUpgrade,
) -> Response {
    let hang = shared.lock().hangs.pop();
    if hang == Some(Hang::BeforeUpgrade) {
        std::future::pending::<()>().await;
    }
    upgrade.on_upgrade(async move |socket| {
        if hang == Some(Hang::BeforeHello) {
            std::future::pending::<()>().await;
        }
        converse(socket, shared, uri.path()).await;
    })
}

async fn close(mut socket: WebSocket, code: u16) -> Option<()> {
    let reason = "".into();
    let frame = Message::Close(Some(CloseFrame { code, reason }));
    socket.send(frame).await.ok()?;
    socket.recv().await;
    None
}

/// Ends when either side hangs up.
async fn converse(mut socket: WebSocket, shared: Shared, path: &str) -> Option<()> {
    let (sender, mut events) = mpsc::unbounded_channel::<(&str, Value)>();
    let mut sender = Some(sender);
    let mut outgoing = json!({ "op": 10, "d": { "heartbeat_interval": 45_000 } });
    loop {
        if outgoing["op"] == 0 {
            let mut world = shared.lock();
            world.sequence += 1;
            outgoing["s"] = json!(world.sequence);
        }
        socket
            .send(Message::text(outgoing.to_string()))
            .await
            .ok()?;
        let dispatch = |(name, data): (&str, Value)| json!({ "op": 0, "t": name, "d": data });

        outgoing = tokio::select! {
            event = events.recv() => match event? {
                (CLOSE, code) => return close(socket, code.as_u64()? as u16).await,
                event => dispatch(event),
            },
            frame = socket.recv() => {
                let frame = frame?.ok()?;
                if let Message::Close(_) = frame {
                    // Reading on sends the reply to it.
                    socket.recv().await;
                    return None;
                }
                let frame: Value = serde_json::from_slice(&frame.into_data()).ok()?;
                if frame["op"] == 1 {
                    let mut world = shared.lock();
                    if world.shards == 1 && frame["d"].as_u64() > Some(world.sequence) && sender.is_none() {
                        world.violations.push("a heartbeat named an event that was never sent".into());
                    }
                    json!({ "op": 11 })
                } else if frame["d"]["shard"][1].as_u64().unwrap_or(1) < shared.lock().shards {
                    return close(socket, SHARDING_REQUIRED).await;
                } else {
                    let mut world = shared.lock();
                    world.gateway = sender.take();
                    world.connections.push((path.to_owned(), frame["op"] == 6));
                    if frame["op"] == 2 {
                        world.sequence = 0;
                    }
                    let intents = frame["d"]["intents"].as_u64().unwrap_or(0);
                    if !frame["d"]["token"].as_str()?.ends_with(TOKEN) || intents & PRIVILEGED_INTENTS != 0 {
                        world.violations.push("the bot identified with a wrong token or privileged intents".into());
                    }
                    let guilds = world.application.identify(intents);
                    let ready = json!({
                        "v": 10, "user": world.user_json(APPLICATION), "guilds": guilds, "session_id": "session",
                        "resume_gateway_url": format!("ws://{}/resume", world.address),
                        "application": { "id": APPLICATION.to_string(), "flags": 0 },
                    });
                    dispatch(if frame["op"] == 2 { ("READY", ready) } else { ("RESUMED", json!({})) })
                }
            }
        };
    }
}
