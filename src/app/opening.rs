//! Opens a file or a pasted text, whatever it holds.

use std::path::Path;
use std::sync::Arc;

use super::context::Context;
use super::gallery_route::GalleryRoute;
use super::route::{Route, WordFile};
use crate::content::BackupZip;
use crate::editor::RoomPack;
use crate::editor::photos::is_named_as_photo;
use crate::editor::sharing::{Parcel, is_race};
use crate::library::intake::{Expected, FileKind, Incoming};
use crate::model::Status;
use crate::play::Launch;
use crate::play::by_link::is_sent_move;
use crate::replay::{Format, GameFile, Opened, Reading, Replay};
use crate::wire::Link;
use crate::wire::gallery::Scoreboard;

impl Context {
    pub fn open_file(&mut self, path: &Path) {
        if is_named_as_photo(path) {
            return self.open(Route::Photo(path.into()));
        }
        let incoming = match Incoming::read(path) {
            Ok(incoming) => incoming,
            Err(problem) => return self.open(problem),
        };
        match incoming.kind {
            FileKind::Folder | FileKind::Pack | FileKind::Theme | FileKind::Script => self.install_pack(path),
            FileKind::Data => BackupZip::open(path).into_iter().for_each(|zip| self.import_data(zip)),
            _ => self.open_contents(incoming),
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

    /// Opens what was pasted, or what a link holds.
    pub fn open_code(&mut self, pasted: Option<String>) {
        let text = pasted.unwrap_or_default();
        match Incoming::pasted(&text) {
            // A script or a replay may mention a link.
            incoming
                if !matches!(incoming.kind, FileKind::Games(_) | FileKind::PackCode | FileKind::Script)
                    && let Some(link) = Link::find(&text) =>
            {
                self.open(Route::Link(link));
            }
            _ if let Some(board) = Scoreboard::of_day(&text, self.today()) => {
                self.open(GalleryRoute::Scores(board))
            }
            incoming if incoming.kind == FileKind::Empty => {
                self.toast(self.language().say("toast.empty_clipboard"))
            }
            incoming => self.open_contents(incoming),
        }
    }

    fn open_contents(&mut self, incoming: Incoming) {
        if incoming.kind == FileKind::PackCode
            && let Some(parcel) = Parcel::from_code(&incoming.text)
        {
            return self.open(parcel.map_or_else(Route::from, Route::ReceivePack));
        }
        if incoming.may_be_word_list() {
            let refusal = (incoming.kind != FileKind::WordList).then(|| incoming.refusal(Expected::Anything));
            let name = incoming.name.unwrap_or_default();
            return self.open(Route::WordList(WordFile { name, text: incoming.text, refusal }));
        }
        let (is_race, is_move) = (is_race(&incoming.text), is_sent_move(&incoming.text));
        match incoming.into_games(Expected::Anything) {
            Ok(file) if is_move => {
                let sent = file.open(0, Reading::default());
                self.open(sent.map_or_else(Route::from, |(game, _)| Route::PlayByLink(Arc::new(game))));
            }
            Ok(file) if file.count() == 0 => self.offer_rooms(&file),
            Ok(file) if file.count() > 1 || file.format == Format::Rooms => {
                self.open(Route::GameList(Box::new(file)))
            }
            Ok(file) => self.open_only_game(&file, is_race),
            Err(problem) => self.open(problem),
        }
    }

    /// A code of a game in which no move has been made is an invitation to play that deal. So is any such
    /// game that was pasted.
    fn open_only_game(&mut self, file: &GameFile, is_race: bool) {
        let may_invite = file.name().is_none() || matches!(file.format, Format::ShareCode | Format::Link);
        match file.open(0, Reading::default()) {
            Ok((replay, _)) if may_invite && is_race => {
                self.open(Launch::racing(&replay).map_or_else(Route::from, Route::from));
            }
            Ok((replay, _))
                if may_invite
                    && replay.race.is_none()
                    && replay.actions.is_empty()
                    && replay.result.status == Status::Playing =>
            {
                self.start_shared_deal(&replay);
            }
            opened => self.watch(opened),
        }
    }

    /// Offers the Sokoban rooms of `file` as a pack. It asks first, since they may have come in a link.
    pub fn offer_rooms(&mut self, file: &GameFile) {
        let made = match RoomPack::of(file) {
            Ok(made) => made,
            Err(problems) => return self.open(Route::Trouble(problems)),
        };
        self.open(Parcel::of_rooms(&made).map_or_else(Route::from, Route::ReceivePack));
        if !made.left_out.is_empty() {
            self.open(Route::Trouble(made.left_out));
        }
    }

    pub fn watch(&mut self, opened: Opened) {
        match opened {
            Ok((replay, notes)) => {
                notes.iter().take(1).for_each(|note| self.warn(note));
                self.keep_received(&replay);
                self.open(Route::Watch(Arc::new(replay)));
            }
            Err(problem) => self.open(problem),
        }
    }
}
