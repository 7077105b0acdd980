//! What a room holds while it is awake.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use crate::content::Bundle;
use crate::host::Host;
use crate::hosted::contest::{Contest, GuestId};
use crate::hosted::menu::Menu;
use crate::hosted::standing::Standing;
use crate::replay::Occupant;
use crate::wire::{Chair, Proposal, ToClient};

pub(super) struct Guest {
    /// The fingerprint of its token.
    pub(super) key: String,
    pub(super) occupant: Occupant,
    /// Whether it has been told the lobby as it stands, and this game's replay.
    pub(super) has_lobby: bool,
    pub(super) has_replay: bool,
    pub(super) may_emote_at: Duration,
}

pub struct Hosted {
    pub(super) scripts: Arc<Bundle>,
    pub(super) host: Host,
    pub(super) menu: Menu,
    pub(super) standing: Standing,
    /// As it was last given out to be stored.
    pub(super) stored: Standing,
    /// `None` while the players gather, or if the game failed to start.
    pub(super) contest: Option<Box<dyn Contest>>,
    /// Of the last game that ended.
    pub(super) replay: Option<Arc<str>>,
    pub(super) guests: BTreeMap<GuestId, Guest>,
    /// Until when the clock waits for players who were here before a restart.
    pub(super) waits_until: Option<Duration>,
    /// What was turned down since the last move, and whose proposal it was.
    pub(super) declined: Vec<(Proposal, Chair)>,
    pub(super) closed_journal: Option<Option<Arc<str>>>,
    /// Answers and emotes, which follow the game's news.
    pub(super) postscripts: Vec<(GuestId, ToClient)>,
}
