//! What the editor and the screens above it leave for each other, mostly the game that tries out its draft.

use std::sync::Arc;

use crate::content::Bundle;
use crate::play::reload::Kept;
use crate::problem::Problem;

#[derive(Default)]
pub struct Trial {
    /// The draft's latest version, until the game takes it.
    pub version: Option<Arc<Bundle>>,
    /// Why the latest version cannot start, if no code pane is there to say so.
    pub draft_error: Option<Problem>,
    /// Why the game has stopped, or could not go on with the latest version.
    pub game_error: Option<Problem>,
    /// By the last reload.
    pub kept: Option<Kept>,
    /// Whether a code pane tells the author of errors and reloads, so that the game need not.
    pub has_pane: bool,
    /// It rises whenever the scripts are run from their start, so that earlier output is out of date.
    pub run: u64,
    /// What scripts have printed in the background, until the pane takes it.
    pub printed: Vec<String>,
    /// Set by Share as it closes, since the editor must first save the level in its pack.
    pub wants_to_publish: bool,
}

impl Trial {
    /// For a game that is opening or has closed.
    pub fn forget_game(&mut self) {
        (self.version, self.game_error, self.kept) = (None, None, None);
    }

    pub fn begin_run(&mut self, printed: Vec<String>) {
        (self.run, self.printed) = (self.run + 1, printed);
    }
}
