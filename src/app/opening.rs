//! Opens a file or a pasted text, whatever it holds.

use std::path::Path;
use std::sync::Arc;

use super::context::Context;
use super::route::{Launch, Route};
use crate::content::BackupZip;
use crate::editor::sharing::{Parcel, is_race};
use crate::library::replays::is_record;
use crate::problem::Problem;
use crate::replay::Replay;
use crate::rules::Status;

impl Context {
    pub fn open_file(&mut self, path: &Path) {
        if is_record(path) { self.watch_file(path) } else { self.install(path) }
    }

    /// Installs a pack, or imports an export of the player's data.
    pub fn install(&mut self, path: &Path) {
        match BackupZip::open(path) {
            Some(zip) => self.import_data(zip),
            None => self.install_pack(path),
        }
    }

    pub fn watch_file(&mut self, path: &Path) {
        self.watch(Replay::open(path, None));
    }

    /// For a button that does what Ctrl+V does.
    pub fn open_clipboard(&mut self) {
        if !self.platform.ask_to_paste() {
            let pasted = self.paste();
            self.open_code(pasted);
        }
    }

    /// Opens what was pasted, as a share code or any other record of a game, or as a pack. A game in
    /// which no move has been made is an invitation to play that deal.
    pub fn open_code(&mut self, pasted: Option<String>) {
        if let Some(parcel) = pasted.as_deref().and_then(Parcel::from_code) {
            return self.open(parcel.map_or_else(Route::from, Route::ReceivePack));
        }
        match pasted.filter(|text| !text.trim().is_empty()) {
            Some(text) => match Replay::from_text(&text) {
                Ok((replay, _)) if is_race(&text) => {
                    self.open(Launch::racing(&replay).map_or_else(Route::from, Route::from));
                }
                Ok((replay, _)) if replay.actions.is_empty() && replay.result.status == Status::Playing => {
                    self.start_shared_deal(&replay);
                }
                opened => self.watch(opened),
            },
            None => self.toast(self.language().say("toast.empty_clipboard")),
        }
    }

    fn watch(&mut self, opened: Result<(Replay, Vec<Problem>), Problem>) {
        match opened {
            Ok((replay, notes)) => {
                notes.iter().take(1).for_each(|note| self.warn(note));
                self.open(Route::Watch(Arc::new(replay)));
            }
            Err(problem) => self.open(problem),
        }
    }
}
