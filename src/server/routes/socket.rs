//! One guest's WebSocket, from its hello to its end.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::extract::ws::{Message, WebSocket};
use axum::extract::{Path, Query, State, WebSocketUpgrade};
use axum::response::Response;
use governor::RateLimiter;
use serde::de::DeserializeOwned;
use tokio::time::{MissedTickBehavior, timeout};

use crate::server::client::Versioned;
use crate::server::limits::Address;
use crate::server::rooms::{Post, room_id};
use crate::server::shared::Shared;
use crate::wire::{Codec, Id, Rejection, ToClient, ToServer};

const MAX_MESSAGE_BYTES: usize = 4 << 10;
/// For the hello, and for a client to take the last frame.
const PATIENCE: Duration = Duration::from_secs(10);
/// Pings measure the lag, and keep a proxy from closing the connection.
const PING_EVERY: Duration = Duration::from_secs(20);
/// A guest that has answered no ping for this long has gone.
const LONGEST_LAG: Duration = Duration::from_secs(50);

/// Why a socket is closed.
enum End {
    Gone,
    Rejected(Rejection),
}

impl From<Rejection> for End {
    fn from(rejection: Rejection) -> Self {
        Self::Rejected(rejection)
    }
}

/// A page cannot read why an upgrade failed, so a guest is turned away over the socket itself.
pub async fn upgrade(
    State(shared): State<Arc<Shared>>,
    address: Address,
    Path(id): Path<String>,
    Query(version): Query<Versioned>,
    upgrade: WebSocketUpgrade,
) -> Response {
    // A message that is somewhat too long is still read, so that it can be answered.
    let limit = 16 * MAX_MESSAGE_BYTES;
    let upgrade =
        upgrade.read_buffer_size(512).write_buffer_size(0).max_message_size(limit).max_frame_size(limit);
    upgrade.on_upgrade(move |mut socket| async move {
        let end = match version.check().and_then(|()| Ok((room_id(id)?, shared.sockets.take(address)?))) {
            Ok((id, _permit)) => carry(&shared, &id, &mut socket).await.err(),
            Err(rejection) => Some(rejection.into()),
        };
        if let Some(End::Rejected(why)) = end {
            timeout(PATIENCE, turn_away(socket, why)).await.ok();
        }
    })
}

/// Closing with bytes unread would reset the connection, and the client might never see why.
async fn turn_away(mut socket: WebSocket, why: Rejection) -> Result<(), axum::Error> {
    socket.send(frame_of(ToClient::Rejected(why))).await?;
    socket.send(Message::Close(None)).await?;
    while socket.recv().await.transpose()?.is_some() {}
    Ok(())
}

fn frame_of(message: ToClient) -> Message {
    Message::text(Codec::default().write(vec![message]))
}

fn read<T: DeserializeOwned>(message: &Message) -> Result<T, End> {
    match message {
        Message::Text(text) if text.len() > MAX_MESSAGE_BYTES => {
            Err(Rejection::TooManyBytes(MAX_MESSAGE_BYTES).into())
        }
        Message::Text(text) => Ok(serde_json::from_str(text).map_err(Rejection::from)?),
        Message::Close(_) => Err(End::Gone),
        _ => Err(Rejection::Malformed("a message is JSON text".into()).into()),
    }
}

fn received(message: Option<Result<Message, axum::Error>>) -> Result<Message, End> {
    message.and_then(Result::ok).ok_or(End::Gone)
}

async fn carry(shared: &Shared, id: &Id, socket: &mut WebSocket) -> Result<(), End> {
    let hello = timeout(PATIENCE, socket.recv()).await.map_err(|_| Rejection::TooSlow)?;
    let (visit, mut inbox) = shared.rooms.enter(id, read(&received(hello)?)?)?;
    let rate = shared.config.limits.messages_each.map(RateLimiter::direct);
    let (mut pings, mut pinged) = (tokio::time::interval(PING_EVERY), None::<Instant>);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    // The lag is first measured after the room's first frame, which shows that the room is awake.
    let mut is_in = false;
    loop {
        let to_send = tokio::select! {
            biased;
            post = inbox.next() => match post {
                Post::Frame(text) => {
                    is_in = true;
                    Message::text(text)
                }
                Post::Last(why) => return Err(why.into()),
            },
            _ = pings.tick(), if is_in => match pinged {
                Some(at) if at.elapsed() > LONGEST_LAG => return Err(End::Gone),
                Some(_) => continue,
                None => {
                    pinged = Some(Instant::now());
                    Message::Ping(Bytes::new())
                }
            },
            message = socket.recv() => {
                let message = received(message)?;
                if rate.as_ref().is_some_and(|rate| rate.check().is_err()) {
                    return Err(Rejection::TooFast.into());
                }
                match message {
                    Message::Ping(_) => continue,
                    Message::Pong(_) => {
                        pinged.take().into_iter().for_each(|at| visit.note_lag(at.elapsed()));
                        continue;
                    }
                    message => match read(&message)? {
                        ToServer::Ping => frame_of(ToClient::Pong),
                        ToServer::Asking(asking) => {
                            visit.ask(asking)?;
                            continue;
                        }
                    },
                }
            }
        };
        timeout(LONGEST_LAG, socket.send(to_send)).await.ok().and_then(Result::ok).ok_or(End::Gone)?;
    }
}
