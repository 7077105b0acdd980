//! What a client says.

use serde::{Deserialize, Serialize};

use super::lobby::{Chair, Emote, Proposal, Terms};
use super::secret::Token;
use crate::content::Bundle;
use crate::room::Request;
use crate::room::race::RaceRequest;

/// The body of the request that makes a room. A level for one is raced.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NewRoom {
    pub scripts: Bundle,
    pub terms: Terms,
    /// Without one, the host is whoever sits down first.
    pub host: Option<Token>,
}

/// The first message on a socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hello {
    pub name: String,
    pub token: Token,
    pub wish: Wish,
}

/// What a guest wants if its token has no chair yet. One that has a chair always gets it back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wish {
    /// The first free chair, or else to watch.
    Play,
    Watch,
    /// To be turned away.
    Return,
}

/// Each message after the first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToServer {
    Asking(Asking),
    /// A page cannot see the socket's own pings, so it finds a dead connection with this.
    Ping,
}

/// It may be sent again after a lost connection, and is then not carried out twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asking {
    /// Comes back in the answer.
    pub id: u32,
    /// [`Lobby::game`](super::Lobby::game) as the client knew it.
    pub game: u32,
    pub ask: Ask,
}

/// None of these names the seat that acts. That follows from the token.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    /// In a game by turns. `number` is that of the view on which the request was decided.
    Play {
        number: usize,
        request: Request,
    },
    /// In a race. A move has a serial of its own in place of a view's number, so no rival can make it stale.
    Race(RaceRequest),
    /// In turn or out of it.
    Resign,
    Propose(Proposal),
    Accept(Proposal),
    /// Turns the open proposal down, or withdraws it.
    Decline,
    Emote(Emote),
    Rename(String),
    /// Before the game: takes a free chair, or with `None`, gets up to watch.
    Sit(Option<Chair>),
    /// For the host, before the game.
    SetTerms(Terms),
    /// For the host, before the game: seats the computer at a strength from 1 to 5, or frees the chair.
    Fill(Chair, Option<u8>),
    /// For the host: starts with those who are seated. A full room starts by itself.
    Start,
}
