//! The screens that deal with short links, the gallery and scores, and what each is opened with.

use std::sync::Arc;

use crate::editor::OwnPack;
use crate::remote::gallery::Upload;
use crate::replay::Replay;
use crate::wire::Link;
use crate::wire::gallery::{Card, Scoreboard, TableId};

pub enum GalleryRoute {
    Browse,
    Fetch(Link, Purpose),
    /// Its cover and its words, with all that can be done with it.
    Entry(Linked),
    /// Its link, to pass on.
    Link(Linked),
    Report(Link),
    /// The player has asked for a short link.
    Send(Upload, Source),
    Publish(OwnPack),
    Scores(Scoreboard),
    /// The table of a game that the player may enter in it.
    Attempt(Attempt),
}

/// What a link is fetched for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// A replay is watched, a level is played, and a pack is shown before anything is installed.
    Open,
    Race,
    Install,
    /// A pack is installed first.
    Play,
    /// The same, and then a copy of its first level is opened in the editor.
    SeeCode,
}

/// Something on a server.
#[derive(Clone)]
pub struct Linked {
    pub link: Link,
    pub card: Card,
    /// Whether it is known to be the player's.
    pub is_own: bool,
}

/// What an upload was made from, so that the player's own games of it can go in its tables.
pub enum Source {
    Game(Arc<Replay>),
    Pack(OwnPack),
}

/// A finished game of the player's, of a level that has a table.
#[derive(Clone)]
pub struct Attempt {
    pub board: Scoreboard,
    pub table: TableId,
    /// As it was saved, with its mistakes.
    pub replay: Arc<Replay>,
    pub is_assisted: bool,
}
