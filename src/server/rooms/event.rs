//! What a room's keeper is told.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::outbox::Outbox;
use crate::content::Bundle;
use crate::hosted::GuestId;
use crate::wire::{Asking, Hello, Rejection, Summary, Token};

pub type Reply<T> = oneshot::Sender<Result<T, Rejection>>;

/// Takes an event to one room, if that is still awake.
pub type Door = Arc<dyn Fn(Event) + Send + Sync>;

pub enum Event {
    Enter(GuestId, Box<Hello>, Outbox),
    /// The permit counts it among its guest's requests that wait.
    Ask(GuestId, Box<Asking>, OwnedSemaphorePermit),
    Lag(GuestId, Duration),
    Leave(GuestId),
    Summary(Option<Token>, Reply<Summary>),
    Replay(Reply<Arc<str>>),
    Code(Reply<Arc<Bundle>>),
    /// A job has finished, or a time has come.
    Wake,
    /// The room's changes could not be stored.
    Stop,
}

impl Event {
    pub fn reject(self, why: Rejection) {
        match self {
            Self::Enter(_, _, outbox) => outbox.close(why),
            Self::Summary(_, reply) => drop(reply.send(Err(why))),
            Self::Replay(reply) => drop(reply.send(Err(why))),
            Self::Code(reply) => drop(reply.send(Err(why))),
            Self::Ask(..) | Self::Lag(..) | Self::Leave(_) | Self::Wake | Self::Stop => {}
        }
    }
}
