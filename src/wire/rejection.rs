//! Why a server turns a request or a connection away.

use serde::{Deserialize, Serialize};

use super::{ServerUrl, VERSION};
use crate::host::net::Fetched;
use crate::problem::Problem;

/// The body of every response that is an error. The first two are spelled the same in every version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rejection {
    OldClient,
    OldServer,
    NoSuchRoom,
    UnknownToken,
    GameNotOver,
    /// The room's code was asked for, and could give something away.
    CodeIsSecret,
    /// With the cause.
    Malformed(String),
    /// With what is wrong with the scripts.
    Unplayable(String),
    /// Each of these has its limit.
    TooManyBytes(usize),
    TooManyConnections(usize),
    TooManyRooms(usize),
    TooManyGuests(usize),
    TooFast,
    /// The client has stopped reading.
    TooSlow,
    ServerFull,
    /// The server is stopping, or cannot store anything.
    Unavailable,
}

impl Rejection {
    pub fn check_version(client: u32) -> Result<(), Self> {
        match client.cmp(&VERSION) {
            std::cmp::Ordering::Less => Err(Self::OldClient),
            std::cmp::Ordering::Equal => Ok(()),
            std::cmp::Ordering::Greater => Err(Self::OldServer),
        }
    }

    /// Whether it is worth trying again by itself.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::TooFast | Self::TooSlow | Self::Unavailable)
    }

    /// That of an HTTP response.
    pub fn status(&self) -> u16 {
        match self {
            Self::OldClient | Self::OldServer | Self::Malformed(_) => 400,
            Self::UnknownToken => 403,
            Self::NoSuchRoom => 404,
            Self::TooSlow => 408,
            Self::GameNotOver | Self::CodeIsSecret => 409,
            Self::TooManyBytes(_) => 413,
            Self::Unplayable(_) => 422,
            Self::TooManyConnections(_) | Self::TooManyRooms(_) | Self::TooManyGuests(_) | Self::TooFast => {
                429
            }
            Self::ServerFull | Self::Unavailable => 503,
        }
    }

    pub fn problem(&self) -> Problem {
        let plain = |key| Problem::said(key, &[]);
        match self {
            Self::OldClient => plain("rejection.old_client"),
            Self::OldServer => plain("rejection.old_server"),
            Self::NoSuchRoom => plain("rejection.no_such_room"),
            Self::UnknownToken => plain("rejection.unknown_token"),
            Self::GameNotOver => plain("rejection.game_not_over"),
            Self::CodeIsSecret => plain("rejection.code_is_secret"),
            Self::Malformed(cause) => Problem::said("rejection.malformed", &[cause]),
            Self::Unplayable(cause) => Problem::said("rejection.unplayable", &[cause]),
            Self::TooManyBytes(limit) => Problem::said("rejection.too_many_bytes", &[&(limit >> 10)]),
            Self::TooManyConnections(limit) => Problem::said("rejection.too_many_connections", &[limit]),
            Self::TooManyRooms(limit) => Problem::said("rejection.too_many_rooms", &[limit]),
            Self::TooManyGuests(limit) => Problem::said("rejection.too_many_guests", &[limit]),
            Self::TooFast => plain("rejection.too_fast"),
            Self::TooSlow => plain("rejection.too_slow"),
            Self::ServerFull => plain("rejection.server_full"),
            Self::Unavailable => plain("rejection.unavailable"),
        }
    }
}

impl ServerUrl {
    /// The body of a response from this server, or what to tell the player in its place.
    pub fn body_of(&self, fetched: Fetched) -> Result<Vec<u8>, Problem> {
        let response = fetched.map_err(|cause| self.unreachable(&cause))?;
        if (200..300).contains(&response.status) {
            return Ok(response.body);
        }
        let rejection = serde_json::from_slice::<Rejection>(&response.body);
        Err(rejection
            .map_or_else(|_| self.misread(&format!("HTTP {}", response.status)), |why| why.problem()))
    }

    /// As [`ServerUrl::body_of`], for JSON.
    pub fn json_of<T: serde::de::DeserializeOwned>(&self, fetched: Fetched) -> Result<T, Problem> {
        serde_json::from_slice(&self.body_of(fetched)?).map_err(|error| self.misread(&error.to_string()))
    }

    pub fn unreachable(&self, cause: &str) -> Problem {
        Problem::said("wire.unreachable", &[self, &cause])
    }

    fn misread(&self, cause: &str) -> Problem {
        Problem::said("wire.not_a_server", &[self, &cause])
    }
}
