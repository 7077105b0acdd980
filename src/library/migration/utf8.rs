//! Saves as UTF-8 whatever the first release read by guessing its encoding, and keeps the originals.

use std::path::Path;

use crate::content::{BackupZip, Home, MIB, is_litter, read_bytes, released_text, write_durably};
use crate::host::storage;
use crate::problem::Problem;
use crate::replay::{Replay, decode_record};

pub const NAME: &str = "utf-8";
/// Each original is kept under this folder, by the path that it had.
const ORIGINALS: &str = "originals";
/// The release kept what was removed in `deleted/` and in folders that start so. The bin restores from both.
const SET_ASIDE: &str = ".set-aside-";
const MAX_FILE_BYTES: u64 = 256 * MIB;

/// What a file of the player's folder was read as.
#[derive(Clone, Copy)]
enum Stored {
    Text,
    ZippedPack,
    Record,
}

impl Stored {
    /// `name` is a path within the folder. `None` for a file that holds no text which the release read.
    fn at(name: &str) -> Option<Self> {
        let lower = name.to_lowercase();
        let parts: Vec<_> = lower.split('/').collect();
        match (&parts[..], lower.rsplit_once('.')?.1) {
            _ if name.split('/').any(is_ignored) => None,
            (["mods", _] | ["deleted", _, _], "zip") => Some(Self::ZippedPack),
            (["mods", holder, _], "zip") if holder.starts_with(SET_ASIDE) => Some(Self::ZippedPack),
            (["mods" | "deleted", ..], _) if released_text::is_text(name) => Some(Self::Text),
            (["replays", _], "ron" | "psq" | "sgf" | "txt") => Some(Self::Record),
            ([_] | ["drafts", _], "ron") => Some(Self::Text),
            _ => None,
        }
    }

    /// `None` if it can be read as it is.
    fn converted(self, name: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        match self {
            Self::Text => released_text::file_as_utf8(name, bytes),
            Self::ZippedPack => released_text::zip_as_utf8(bytes),
            Self::Record => {
                decode_record(bytes).err()?;
                let moves = |text: &str| Replay::from_text(text).ok().map(|(replay, _)| replay.actions.len());
                let converted = released_text::record_as_utf8(bytes, |text| moves(text).unwrap_or(0));
                // A note that lies among the replays is left alone.
                moves(str::from_utf8(&converted).ok()?).map(|_| converted)
            }
        }
    }
}

fn is_ignored(name: &str) -> bool {
    is_litter(name) && !name.starts_with(SET_ASIDE)
}

pub fn convert_folder(home: &Home) -> Result<Vec<Problem>, Problem> {
    let (mut notes, mut failure) = (Vec::new(), None);
    for name in stored_files(home) {
        match convert_file(home, &name) {
            Ok(note) => notes.extend(note),
            Err(problem) => failure = Some(problem),
        }
    }
    failure.map_or(Ok(notes), Err)
}

fn convert_file(home: &Home, name: &str) -> Result<Option<Problem>, Problem> {
    let path = home.file(name);
    // What cannot be read was of no use to the release either.
    let read = |stored| Some((stored, read_bytes(&path, MAX_FILE_BYTES, "file").ok()?));
    let Some((stored, original)) = Stored::at(name).and_then(read) else { return Ok(None) };
    let Some(converted) = stored.converted(name, &original) else { return Ok(None) };
    let kept = home.file(ORIGINALS).join(name);
    write_durably(&kept, original)?;
    write_durably(&path, converted)?;
    let note = Problem::warning("this was not UTF-8, and now is, with the text that it showed before");
    Ok(Some(note.in_file(path.display()).with_help(format!("the original is kept as {}", kept.display()))))
}

/// By their paths within the folder.
fn stored_files(home: &Home) -> Vec<String> {
    let mut files = Vec::new();
    let mut folders = Vec::from(["", "drafts/", "replays/", "mods/", "deleted/"].map(String::from));
    while let Some(prefix) = folders.pop() {
        // A pack may itself be a link, but a link inside a pack is not followed out of it.
        let is_inside_pack = prefix.matches('/').count() > 1;
        let is_read = |path: &&Path| !(is_inside_pack && storage::is_link(path));
        for path in
            storage::list(&home.file(&prefix)).unwrap_or_default().iter().map(Path::new).filter(is_read)
        {
            let Some(name) = path.file_name().and_then(|name| name.to_str()) else { continue };
            if storage::is_file(path) {
                files.push(format!("{prefix}{name}"));
            } else if (prefix.starts_with("mods/") || prefix.starts_with("deleted/")) && !is_ignored(name) {
                folders.push(format!("{prefix}{name}/"));
            }
        }
    }
    files
}

/// A file that cannot be read is left for the import to report.
pub fn convert_export(zip: &mut BackupZip, names: &[String]) {
    for name in names {
        let Some(stored) = Stored::at(name) else { continue };
        let Ok(original) = zip.read(name) else { continue };
        if let Some(converted) = stored.converted(name, &original) {
            zip.overlay(name.clone(), converted);
            zip.overlay(format!("{ORIGINALS}/{name}"), original);
        }
    }
}
