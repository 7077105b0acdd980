//! What a server tells about something that was shared with it.

use serde::{Deserialize, Serialize};

use super::scores::{Scoreboard, Subject};
use crate::text::{Language, Text};
use crate::wire::link::ServerUrl;
use crate::wire::secret::Id;

/// How many cards come in one page.
pub const PAGE_CARDS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Replay,
    /// A replay that is meant to be played: one with no moves, or its author's win as a ghost.
    Level,
    Pack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Listing {
    /// It was shared and not published, so only its link leads to it.
    Unlisted,
    /// For the operator's approval. Its link works.
    Waiting,
    Listed,
    /// By the operator. Its link does not work.
    Hidden,
}

impl Listing {
    /// The message for an author who has just published, which takes the version.
    pub fn news(self) -> &'static str {
        match self {
            Self::Unlisted | Self::Waiting => "uploads.now_waiting",
            Self::Listed => "uploads.now_listed",
            Self::Hidden => "uploads.now_hidden",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub id: Id,
    pub kind: Kind,
    pub listing: Listing,
    /// Counted from 1. Each update of a published pack raises it.
    pub version: u32,
    pub plays: u64,
    /// Unix seconds.
    pub updated: i64,
    /// Whose tables a game of it goes in: its own, or for a replay out of a table, that table's.
    pub scores: Subject,
    pub about: About,
}

impl Card {
    /// Whether it is a replay in a table.
    pub fn is_score(&self) -> bool {
        self.scores != Subject::Shared(self.id.clone())
    }

    pub fn scoreboard(&self, server: &ServerUrl) -> Scoreboard {
        Scoreboard { server: server.clone(), subject: self.scores.clone() }
    }

    /// The message that says what it is.
    pub fn kind_key(&self) -> &'static str {
        match self.kind {
            Kind::Replay if self.is_score() => "uploads.score",
            Kind::Replay => "uploads.replay",
            Kind::Level => "uploads.level",
            Kind::Pack => "uploads.pack",
        }
    }

    /// Such as "Pack, waiting for approval".
    pub fn status(&self, language: Language) -> String {
        let kind = language.say(self.kind_key());
        let listing = match self.listing {
            Listing::Unlisted if self.is_score() => return kind,
            Listing::Unlisted => "uploads.unlisted",
            Listing::Waiting => "uploads.waiting",
            Listing::Listed => "uploads.listed",
            Listing::Hidden => "uploads.hidden",
        };
        language.fill(listing, &[&kind])
    }
}

/// All of it is its author's text. A server stores it as JSON, so a field is never renamed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct About {
    pub name: Text,
    /// For a replay, its result.
    pub description: Text,
    pub author: Option<String>,
    pub license: Option<String>,
    /// The author's `version` and `revision`.
    pub edition: Option<String>,
    /// What a pack's zip is called, without `.zip`.
    pub stem: String,
    pub remix_of: Option<Remix>,
}

/// The pack that a remix came from, as it was called then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remix {
    pub id: Id,
    pub name: Text,
    pub author: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sorting {
    #[default]
    New,
    Played,
}

/// Which page of the gallery is wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Browsing {
    /// What a search finds always comes newest first.
    pub sort: Sorting,
    pub search: String,
    /// Counted from 0.
    pub page: u16,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CardPage {
    pub cards: Vec<Card>,
    pub has_more: bool,
}
