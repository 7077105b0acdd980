//! The bin: what the player has deleted or replaced, until they empty it.
//!
//! Each entry is a folder `bin/<id>/` that holds a note, `about.ron`, and the thing itself under `item/`.
//! Ids are random and an entry never changes, so two bins are merged by copying the missing files.

mod earlier;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::earlier::gather;
use crate::content::{Home, MIB, Pack, io_problem, read_text, versioned, write_atomic_with, write_durably};
use crate::host::{self, storage};
use crate::problem::Problem;
use crate::text::Text;

const FOLDER: &str = "bin";
const NOTE: &str = "about.ron";
const ITEM: &str = "item";
const FORMAT: u32 = 1;

/// What an entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    Level,
    Draft,
    /// Anything that was in `mods/`, so also a theme.
    Pack,
    Replay,
}

impl Sort {
    /// The part of the player's folder in which such things live.
    fn folder(self) -> &'static str {
        match self {
            Self::Level | Self::Pack => "mods",
            Self::Draft => "drafts",
            Self::Replay => "replays",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Note {
    format: u32,
    sort: Sort,
    name: Text,
    /// Unix microseconds.
    binned: i64,
    /// Where it was, from the player's folder, with `/` between the parts.
    from: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    folder: PathBuf,
    note: Note,
}

impl Entry {
    /// Writes the note alone. The entry is listed once its item is there too, so a crash in between
    /// leaves the item where it was.
    fn begin(home: &Home, id: &str, note: Note) -> Result<Self, Problem> {
        let folder = home.file(FOLDER).join(id);
        let text = ron::to_string(&note).map_err(|error| Problem::error(error.to_string()))?;
        write_durably(folder.join(NOTE), text + "\n")?;
        Ok(Self { folder, note })
    }

    fn begin_for(home: &Home, path: &Path, sort: Sort, name: Text) -> Result<Self, Problem> {
        let file_name = Path::new(path.file_name().unwrap_or_default());
        let within = path.strip_prefix(home.file(sort.folder())).unwrap_or(file_name);
        let parts: Vec<_> = within.iter().map(|part| part.to_string_lossy()).collect();
        let from = format!("{}/{}", sort.folder(), parts.join("/"));
        let note = Note { format: FORMAT, sort, name, binned: host::now().as_microsecond(), from };
        Self::begin(home, &format!("{:016x}", host::random()), note)
    }

    /// An imported note may say anything, so one that leads out of its sort's folder is not believed.
    fn read(folder: PathBuf) -> Option<Self> {
        let text = read_text(folder.join(NOTE), MIB, "note").ok()?;
        versioned::check_format(&text, FORMAT).ok()?;
        let note: Note = versioned::parse(&text).ok()?;
        let within = Path::new(&note.from).strip_prefix(note.sort.folder()).ok()?;
        let is_plain = within.file_name().is_some()
            && within.components().all(|part| matches!(part, Component::Normal(_)));
        Some(Self { folder, note }).filter(|entry| is_plain && is_taken(&entry.item()))
    }

    pub fn id(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn sort(&self) -> Sort {
        self.note.sort
    }

    pub fn name(&self) -> &Text {
        &self.note.name
    }

    /// When it went into the bin, in Unix seconds.
    pub fn date(&self) -> i64 {
        self.note.binned / 1_000_000
    }

    /// The file or folder, as it lies in the bin.
    pub fn item(&self) -> PathBuf {
        self.folder.join(ITEM).join(Path::new(&self.note.from).file_name().unwrap_or_default())
    }

    /// Where it was.
    pub fn origin(&self, home: &Home) -> PathBuf {
        home.file(&self.note.from)
    }

    /// Moves it back, and returns its path. If something else has taken its name, it gets a number.
    pub fn put_back(&self, home: &Home) -> Result<PathBuf, Problem> {
        let (item, origin) = (self.item(), self.origin(home));
        let is_file = !storage::is_dir(&item);
        let (stem, extension) = match (origin.file_stem(), origin.extension()) {
            (Some(stem), Some(extension)) if is_file => (stem, extension),
            _ => (origin.file_name().unwrap_or_default(), Default::default()),
        };
        let (mut target, mut number) = (origin.clone(), 1);
        // Of `frost/` and `frost.zip` only one would be used.
        let packs = storage::list(&home.mods()).unwrap_or_default();
        let hides_a_pack = |target: &Path| {
            let name = if is_file { target.file_stem() } else { target.file_name() };
            let name = name.unwrap_or_default().to_string_lossy().to_lowercase();
            target.parent() == Some(&home.mods())
                && packs.iter().any(|pack| Pack::id_of(pack).to_lowercase() == name)
        };
        while is_taken(&target) || hides_a_pack(&target) {
            number += 1;
            let numbered = origin.with_file_name(format!("{}-{number}", stem.to_string_lossy()));
            target = numbered.with_added_extension(extension);
        }
        storage::rename(&item, &target)
            .map_err(|error| io_problem("cannot restore this", &error).in_file(origin.display()))?;
        // A note without its item is not listed.
        self.erase().ok();
        Ok(target)
    }

    /// Deletes it for good.
    pub fn erase(&self) -> Result<(), Problem> {
        match storage::remove_folder(&self.folder) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(io_problem("cannot remove this", &error).in_file(self.folder.display()))
            }
            _ => Ok(()),
        }
    }

    /// For a file that has been copied back. A folder is erased at once, to make room, but removing a
    /// file waits until all that this window has written is stored.
    pub fn erase_once_copied(&self) -> Result<(), Problem> {
        // Where it cannot be removed, erasing says so.
        storage::remove_file(&self.item()).ok();
        self.erase()
    }

    fn take_in(self, path: &Path) -> Result<Self, Problem> {
        let moved = storage::rename(path, &self.item());
        self.unless_failed(moved.map_err(|error| cannot_bin(path, &error)))
    }

    fn unless_failed(self, filled: Result<(), Problem>) -> Result<Self, Problem> {
        if filled.is_err() && !is_taken(&self.item()) {
            self.erase().ok();
        }
        filled.map(|()| self)
    }
}

/// Moves a file, folder or link of the player's into the bin. `name` is what the player knows it by.
pub fn discard(home: &Home, path: &Path, sort: Sort, name: Text) -> Result<Entry, Problem> {
    Entry::begin_for(home, path, sort, name)?.take_in(path)
}

/// Puts a copy of a file into the bin, before the file is written over.
pub fn keep_copy(home: &Home, file: &Path, sort: Sort, name: Text) -> Result<Entry, Problem> {
    let entry = Entry::begin_for(home, file, sort, name)?;
    let copied = write_atomic_with(&entry.item(), |copy| {
        let copied = storage::open(file).and_then(|mut original| io::copy(&mut original, copy));
        copied.map(drop).map_err(|error| cannot_bin(file, &error))
    });
    entry.unless_failed(copied)
}

/// What is in the bin, the latest first.
pub fn entries(home: &Home) -> Vec<Entry> {
    gather(home);
    let folders = storage::list(&home.file(FOLDER)).unwrap_or_default();
    let mut entries: Vec<_> = folders.into_iter().filter_map(Entry::read).collect();
    entries.sort_by(|one, other| (other.note.binned, &other.folder).cmp(&(one.note.binned, &one.folder)));
    entries
}

fn is_taken(path: &Path) -> bool {
    storage::exists(path) || storage::is_link(path)
}

fn cannot_bin(path: &Path, error: &io::Error) -> Problem {
    io_problem("cannot move this to the bin", error).in_file(path.display())
}
