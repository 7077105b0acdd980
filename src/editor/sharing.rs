//! Levels and packs as codes, links and zips.
//!
//! A level's code is the share code of a game with no moves. With a ghost, it is the code of the
//! author's win followed by the word `race`. A pack's code holds its name and its zip.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::own_pack::{OwnPack, file_stem, supporting_files};
use super::room_pack::RoomPack;
use crate::content::{
    Files, Home, MANIFEST_NAME, Pack, Script, learned_beside, released_text, uid_from, write_atomic,
};
use crate::library::catalog::pack_with_themes;
use crate::library::custom::fresh_seed;
use crate::outgoing::{self, Contents};
use crate::problem::Problem;
use crate::referee::Referee;
use crate::replay::{CodeOf, Meta, Origin, Replay};

const RACE: &str = "race";

/// Fails if the level cannot be started.
pub fn level_code(level: &Script) -> Result<String, Problem> {
    opening_of(level).map(|opening| opening.share_code())
}

/// A game of the level with no moves, ready to be sent.
pub fn opening_of(level: &Script) -> Result<Replay, Problem> {
    let bundle = Arc::new(level.clone().into());
    let opening = Referee::start(bundle, fresh_seed()).map_err(|mut problems| problems.remove(0))?;
    Ok(Replay::of(&opening, &Meta::now(Origin::Practice)).ready_to_play_on())
}

/// A release that knows nothing of races stops reading at the full stop, and shows the replay.
pub fn race_code(win: &Replay) -> String {
    win.ready_to_play_on().share_code() + RACE
}

/// Whether the replay in a code or link is meant to be raced, and not watched.
pub fn is_race(text: &str) -> bool {
    CodeOf::Replay.find(text).is_some_and(|code| code.is_followed_by(RACE))
}

/// For a level that is saved in a pack with an identity: a `uid` that follows from that and from the level's
/// stem, the pack's revision, and the stem.
fn identity_in_own_pack(file: &Path) -> Option<(String, u32, String)> {
    let manifest =
        Pack::open(&OwnPack::open(file.parent()?)?.folder).and_then(|pack| pack.manifest()).ok()?;
    let (pack, stem) = (manifest.uid.or(manifest.id)?, file.file_stem()?.to_string_lossy());
    Some((uid_from(format!("{pack}/{stem}").as_bytes()), manifest.revision, stem.into()))
}

/// A pack, ready to be sent or just received.
pub struct Parcel {
    stem: String,
    zip: Vec<u8>,
    /// For its sender to see. Empty in one that was received.
    pub contents: Contents,
}

impl Parcel {
    pub fn of_pack(pack: &OwnPack, home: &Home) -> Result<Self, Problem> {
        Self::of(file_stem(pack.name.english()), &pack_with_themes(home, &Pack::open(&pack.folder)?)?)
    }

    pub fn of_rooms(made: &RoomPack) -> Result<Self, Problem> {
        Self::of(made.pack.id.clone(), &made.pack)
    }

    /// A pack of this level alone. `file` is where the level is saved.
    pub fn of_level(level: &Script, name: &str, file: Option<&Path>) -> Result<Self, Problem> {
        let (stem, mut files) = (file_stem(name), supporting_files(level));
        // The level keeps its id when it is renamed, so that a friend keeps their progress.
        let (manifest, inner_stem) = match file.and_then(identity_in_own_pack) {
            Some((uid, revision, saved_stem)) => {
                (format!("    uid: \"{uid}\",\n    revision: {revision},\n"), saved_stem)
            }
            None => (format!("    uid: \"{}\",\n", uid_from(level.source.as_bytes())), stem.clone()),
        };
        let title = ron::to_string(name).unwrap_or_default();
        files.push((
            MANIFEST_NAME.into(),
            format!("(\n    format: 1,\n{manifest}    name: {title},\n)\n").into(),
        ));
        files.push((format!("{inner_stem}.lua"), level.source.clone().into()));
        files.extend(
            Script { learned: file.and_then(learned_beside), ..level.clone() }.learned_file(&inner_stem),
        );
        let pack = Pack { id: stem.clone(), builtin: false, files: Files::in_memory(stem.clone(), files) };
        Self::of(stem, &pack)
    }

    /// Text that is not UTF-8 is refused, so a code that holds any was made by the first release.
    pub fn of(stem: String, pack: &Pack) -> Result<Self, Problem> {
        let (sent, contents) = outgoing::of_pack(pack)?;
        released_text::refuse_unconverted(&sent.files)?;
        Ok(Self { stem, zip: sent.zip_bytes()?, contents })
    }

    /// One that was fetched from a server.
    pub fn received(stem: &str, zip: Vec<u8>) -> Self {
        Self { stem: file_stem(stem), zip, contents: Contents::default() }
    }

    /// What its zip is called, without `.zip`.
    pub fn stem(&self) -> &str {
        &self.stem
    }

    pub fn zip(&self) -> &[u8] {
        &self.zip
    }

    pub fn code(&self) -> String {
        CodeOf::Pack.write(1, &[self.stem.as_bytes(), b"\n", &self.zip].concat())
    }

    /// `None` if there is no pack's code in `text`.
    pub fn from_code(text: &str) -> Option<Result<Self, Problem>> {
        Some(CodeOf::Pack.find(text)?.read(Self::decode))
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (name, zip) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n')?);
        let zip = whole_zip(&zip[1..])?;
        let zip = released_text::zip_as_utf8(zip).unwrap_or_else(|| zip.to_vec());
        Some(Self::received(&String::from_utf8_lossy(name), zip))
    }

    /// Writes the zip, and returns its path.
    pub fn write_in(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let file = folder.join(format!("{}.zip", self.stem));
        write_atomic(&file, &self.zip).map(|()| file)
    }
}

/// The zip that `bytes` start with. A zip ends with a record of where its directory is, so that record is
/// found in its place only if no byte before it was lost.
fn whole_zip(bytes: &[u8]) -> Option<&[u8]> {
    const END_BYTES: usize = 22;
    let is_end = |(at, record): &(usize, &[u8])| {
        let number =
            |from: usize| record[from..from + 4].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let (directory_size, directory_start) = (number(12), number(16));
        record.starts_with(b"PK\x05\x06")
            && directory_start + directory_size == *at as u64
            && record.ends_with(&[0, 0])
    };
    bytes.windows(END_BYTES).enumerate().rev().find(is_end).map(|(at, _)| &bytes[..at + END_BYTES])
}
