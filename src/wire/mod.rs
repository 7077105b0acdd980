//! The messages between a client and a server, and the addresses that they go to. `docs/code/protocol.md`
//! describes them.

mod codec;
pub mod gallery;
mod link;
mod lobby;
mod rejection;
mod secret;
#[cfg(test)]
mod tests;
mod to_client;
mod to_server;

pub use self::codec::Codec;
pub use self::link::{Link, ServerUrl, Target};
pub use self::lobby::{
    Chair, Emote, Lobby, MAX_CHAIRS, MAX_CLOCK_SECONDS, OfferedOption, OpenProposal, Proposal, Sitter, Stage,
    Summary, Terms,
};
pub use self::rejection::Rejection;
pub use self::secret::{Id, Token};
pub use self::to_client::{Denial, RoomMade, ToClient};
pub use self::to_server::{Ask, Asking, Hello, NewRoom, ToServer, Wish};

/// It rises with every change that an older client or server would misread.
pub const VERSION: u32 = 1;
