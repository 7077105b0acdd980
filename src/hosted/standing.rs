//! What a server keeps of a room. All of it is a stored format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::contest::Deed;
use crate::content::Bundle;
use crate::replay::Occupant;
use crate::wire::{Chair, OpenProposal, Terms, Token};

/// A room as it is taken out of storage.
#[derive(Clone)]
pub struct Stored {
    pub scripts: Arc<Bundle>,
    pub standing: Standing,
    pub journal: Vec<Deed>,
    /// That of the game before this one.
    pub earlier_replay: Option<Arc<str>>,
}

/// What must be done to a [`Stored`] room to bring it up to date.
#[derive(Default)]
pub struct Changes {
    pub standing: Option<Standing>,
    /// Set if the journal begins again. It holds the replay of the game that is finished with, if there is one.
    pub closed_journal: Option<Option<Arc<str>>>,
    pub deeds: Vec<Deed>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.standing.is_none() && self.closed_journal.is_none() && self.deeds.is_empty()
    }
}

/// All that can change in a room, apart from the game's journal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    pub(super) terms: Terms,
    /// The fingerprint of the host's token.
    pub(super) host: Option<String>,
    /// `None` is a free chair.
    pub(super) chairs: Vec<Option<Holder>>,
    /// How many games have begun.
    pub(super) games: u32,
    /// `None` while the players gather.
    pub(super) game: Option<Begun>,
    pub(super) proposal: Option<OpenProposal>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Holder {
    pub occupant: Occupant,
    /// The fingerprint of a person's token. The computer has none.
    pub key: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Begun {
    pub seed: u64,
    /// Unix seconds.
    pub date: i64,
    pub has_hints: bool,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ending {
    Over,
    /// With the cause.
    Stopped(String),
}

impl Standing {
    /// Of a room that nobody has been to.
    pub fn new(terms: Terms, host: Option<&Token>) -> Self {
        Self { terms, host: host.map(Token::fingerprint), ..Self::default() }
    }

    pub fn has_ended(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.ending.is_some())
    }

    pub(super) fn holders(&self) -> impl Iterator<Item = (Chair, &Holder)> {
        Chair::all().zip(&self.chairs).filter_map(|(chair, holder)| Some((chair, holder.as_ref()?)))
    }

    /// Each chair that a person holds, with the fingerprint of their token.
    pub(super) fn people(&self) -> impl Iterator<Item = (Chair, &str)> {
        self.holders().filter_map(|(chair, holder)| Some((chair, holder.key.as_deref()?)))
    }

    pub(super) fn chair_of(&self, key: &str) -> Option<Chair> {
        self.people().find(|&(_, held)| held == key).map(|(chair, _)| chair)
    }

    pub(super) fn free_chair(&self) -> Option<Chair> {
        Chair::all().zip(&self.chairs).find(|(_, holder)| holder.is_none()).map(|(chair, _)| chair)
    }

    pub(super) fn is_host(&self, key: &str) -> bool {
        self.host.as_deref() == Some(key)
    }

    /// By chair, once they are all taken.
    pub(super) fn occupants(&self) -> Vec<Occupant> {
        self.holders().map(|(_, holder)| holder.occupant.clone()).collect()
    }
}
