//! A file or a text that the player has brought, read once.

use std::io::Read;
use std::path::Path;

use super::binary::{HEAD_BYTES, by_signature, is_binary, of_zip};
use super::kind::{Expected, FileKind};
use super::textual::{by_name, is_lua, of_other};
use crate::content::{decode, read_bytes, tidy};
use crate::host::storage;
use crate::problem::Problem;
use crate::replay::{Format, GameFile, MAX_REPLAY_BYTES};

pub struct Incoming {
    pub kind: FileKind,
    /// What errors call it. Pasted text has no name.
    pub name: Option<String>,
    /// Empty if the file is not text, or is known by its name.
    pub text: String,
    games: Option<GameFile>,
}

impl Incoming {
    /// Fails if the file cannot be read, or is text in an encoding that it does not declare.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let found = match kind_without_reading(path) {
            Some(kind) => Self::of(kind),
            None => Self::of_bytes(path, &read_bytes(path, MAX_REPLAY_BYTES, "file")?)
                .map_err(|problem| problem.in_file(path.display()))?,
        };
        Ok(found.named(&path.display().to_string()))
    }

    pub fn pasted(text: &str) -> Self {
        let text = tidy(text);
        Self::of_text(GameFile::of_text(&text), text)
    }

    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), games: self.games.map(|games| games.named(name)), ..self }
    }

    fn of(kind: FileKind) -> Self {
        Self { kind, name: None, text: String::new(), games: None }
    }

    fn of_bytes(path: &Path, bytes: &[u8]) -> Result<Self, Problem> {
        let found = match GameFile::of_bytes(path, bytes) {
            Ok(games) => Self::of_text(games, decode(bytes).unwrap_or_default()),
            Err(_) if is_binary(bytes) => Self::of(FileKind::Unknown),
            // What a web page or a picture is can be said without reading its words.
            Err(encoding) => match of_other(&String::from_utf8_lossy(bytes)) {
                kind @ (FileKind::WebPage | FileKind::Picture | FileKind::Document) => Self::of(kind),
                _ => return Err(encoding),
            },
        };
        // A zip may have anything before it, such as a program that unpacks it.
        Ok((found.kind == FileKind::Unknown).then(|| of_zip(path)).flatten().map_or(found, Self::of))
    }

    fn of_text(games: Option<GameFile>, text: String) -> Self {
        let games = games.filter(|games| games.format != Format::Rooms || !is_lua(&text));
        let kind =
            games.as_ref().map_or_else(|| of_other(&text), |games| FileKind::Games(games.format.clone()));
        Self { kind, name: None, text, games }
    }

    /// Also true of text of no known kind, in which the reader of word lists can say what is missing.
    pub fn may_be_word_list(&self) -> bool {
        matches!(self.kind, FileKind::WordList | FileKind::Unknown) && !self.text.is_empty()
    }

    /// The games or rooms in it. Anything else is refused.
    pub fn into_games(mut self, expected: Expected) -> Result<GameFile, Problem> {
        let is_wanted = |games: &GameFile| games.count() > 0 || expected != Expected::Game;
        self.games.take().filter(is_wanted).ok_or_else(|| self.refusal(expected))
    }

    /// Says what this is, what was expected, and what to do with it.
    pub fn refusal(&self, expected: Expected) -> Problem {
        self.name.iter().fold(self.kind.refusal(expected), Problem::in_file)
    }
}

/// A pack or a video may be huge, and a pipe can be read only once. So this looks at the start of a real file.
fn kind_without_reading(path: &Path) -> Option<FileKind> {
    if storage::is_dir(path) {
        return Some(FileKind::Folder);
    }
    let (file, mut head) = (storage::is_file(path).then(|| storage::open(path))?.ok()?, Vec::new());
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    by_signature(&head, path).or_else(|| by_name(path))
}

/// Refuses a file that is not a pack, or whatever else of that sort is `expected`. What is no file passes.
pub fn require(path: &Path, expected: Expected) -> Result<(), Problem> {
    if !storage::is_file(path) {
        return Ok(());
    }
    let incoming = Incoming::read(path)?;
    match (&incoming.kind, expected) {
        (FileKind::Pack | FileKind::Theme | FileKind::Script, _)
        | (FileKind::Data, Expected::Installable)
        | (FileKind::ThemeManifest, Expected::Checkable) => Ok(()),
        _ => Err(incoming.refusal(expected)),
    }
}
