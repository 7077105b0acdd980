//! A read-only tree of files that looks the same in a folder, in a zip and in the program itself.

mod archive;
mod folder;

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};

use self::archive::Archive;
use super::disk::{MIB, io_problem, text_within, too_large};
use crate::host::storage::{self, Kind};
use crate::problem::Problem;

pub const MAX_PACK_BYTES: u64 = 256 * MIB;
pub const MAX_PACK_FILES: usize = 10_000;
/// For Lua source and manifests.
pub const MAX_SCRIPT_BYTES: u64 = MIB;

static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scripts");
static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes");

/// Paths use `/` and are found in any letter case. Cloning is cheap.
#[derive(Clone)]
pub struct Files {
    /// The root, as errors name it.
    shown: String,
    disk: OnDisk,
    /// By path in lower case.
    entries: Arc<BTreeMap<String, Entry>>,
}

#[derive(Clone)]
enum OnDisk {
    Nowhere,
    Folder(PathBuf),
    Zip(PathBuf),
}

#[derive(Clone)]
struct Entry {
    path: String,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Zip(Archive, usize),
    Embedded(&'static [u8]),
    Text(Arc<str>),
    /// Listed, so that whatever needs the file can say why it may not be read.
    Refused(&'static str),
}

impl Files {
    /// Lists a folder or a zip.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        let mut listing = Listing::default();
        let listed = match storage::metadata(path) {
            Ok(found) if found.kind == Kind::Folder => {
                folder::list(path, &mut listing).map(|()| OnDisk::Folder(path.into()))
            }
            Ok(found) if found.kind == Kind::File => {
                archive::list(path, &mut listing).map(|()| OnDisk::Zip(path.into()))
            }
            Ok(_) => Err(Problem::error("this is neither a folder nor a zip")),
            Err(error) => Err(io_problem("cannot open this", &error)),
        };
        let disk = listed.map_err(|problem| problem.in_file(path.display()))?;
        Ok(Self { shown: path.display().to_string(), disk, entries: Arc::new(listing.entries) })
    }

    /// Files that have been read already, from the folder `shown`.
    pub fn of_texts(shown: String, texts: impl IntoIterator<Item = (String, String)>) -> Self {
        let entry =
            |(path, text): (String, String)| (key(&path), Entry { path, place: Place::Text(text.into()) });
        Self { shown, disk: OnDisk::Nowhere, entries: Arc::new(texts.into_iter().map(entry).collect()) }
    }

    pub fn builtin_scripts() -> Self {
        static FILES: LazyLock<Files> = LazyLock::new(|| Files::embedded("scripts", &SCRIPTS));
        FILES.clone()
    }

    pub fn builtin_themes() -> Self {
        static FILES: LazyLock<Files> = LazyLock::new(|| Files::embedded("themes", &THEMES));
        FILES.clone()
    }

    fn embedded(shown: &str, root: &'static Dir) -> Self {
        let mut entries = BTreeMap::new();
        let mut pending: Vec<_> = root.entries().iter().collect();
        while let Some(item) = pending.pop() {
            pending.extend(item.children());
            let path = item.path().to_string_lossy().replace('\\', "/");
            if let (DirEntry::File(file), false) = (item, path.split('/').any(is_litter)) {
                let place = Place::Embedded(file.contents());
                entries.insert(key(&path), Entry { path, place });
            }
        }
        Self { shown: shown.into(), disk: OnDisk::Nowhere, entries: Arc::new(entries) }
    }

    /// Every file, as it is spelt, in a fixed order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.entries.values().map(|entry| entry.path.as_str())
    }

    /// The folders directly under the root that hold any file.
    pub fn folders(&self) -> Vec<&str> {
        let mut folders: Vec<_> = self.paths().filter_map(|path| Some(path.split_once('/')?.0)).collect();
        folders.dedup_by_key(|folder| folder.to_lowercase());
        folders
    }

    pub fn contains(&self, path: &str) -> bool {
        self.entries.contains_key(&key(path))
    }

    /// The files under `folder`; none if there is no such folder.
    pub fn subtree(&self, folder: &str) -> Self {
        let prefix = key(folder) + "/";
        if prefix == "/" {
            return self.clone();
        }
        let depth = prefix.matches('/').count();
        let mut spelt = folder;
        let mut entries = BTreeMap::new();
        for (key, entry) in self.entries.range(prefix.clone()..) {
            let Some(key) = key.strip_prefix(&prefix) else { break };
            let path = entry.path.splitn(depth + 1, '/').last().unwrap_or_default();
            spelt = &entry.path[..entry.path.len() - path.len() - 1];
            entries.insert(key.to_owned(), Entry { path: path.into(), place: entry.place.clone() });
        }
        let disk = match &self.disk {
            OnDisk::Folder(root) => OnDisk::Folder(root.join(spelt)),
            other => other.clone(),
        };
        Self { shown: self.shown_path(spelt), disk, entries: Arc::new(entries) }
    }

    /// How an error names `path`, or the root if that is empty.
    pub fn shown_path(&self, path: &str) -> String {
        let spelt = self.entries.get(&key(path)).map_or(path, |entry| &entry.path);
        match spelt {
            "" => self.shown.clone(),
            _ if self.shown.is_empty() => spelt.to_owned(),
            _ => format!("{}/{spelt}", self.shown.trim_end_matches(['/', '\\'])),
        }
    }

    /// The folder or zip that holds these files; `None` for what is built in.
    pub fn disk_path(&self) -> Option<&Path> {
        match &self.disk {
            OnDisk::Nowhere => None,
            OnDisk::Folder(path) | OnDisk::Zip(path) => Some(path),
        }
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>, Problem> {
        let mut bytes = Vec::new();
        self.copy(path, &mut bytes).map(|()| bytes)
    }

    /// Decodes a script or a manifest.
    pub fn read_text(&self, path: &str) -> Result<String, Problem> {
        let what = if key(path).ends_with(".lua") { "script" } else { "file" };
        self.with_reader(path, |reader| text_within(reader, MAX_SCRIPT_BYTES, what))
    }

    pub fn copy(&self, path: &str, out: &mut dyn Write) -> Result<(), Problem> {
        self.with_reader(path, |reader| {
            io::copy(reader, out).map(drop).map_err(|error| io_problem("cannot copy this file", &error))
        })
    }

    fn with_reader<T>(
        &self,
        path: &str,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let result = match self.entries.get(&key(path)).map(|entry| &entry.place) {
            None => Err(Problem::error("there is no such file")),
            Some(Place::Refused(cause)) => Err(Problem::error(*cause)),
            Some(Place::Embedded(bytes)) => consume(&mut &bytes[..]),
            Some(Place::Text(text)) => consume(&mut text.as_bytes()),
            Some(Place::Zip(archive, index)) => archive.with_reader(*index, consume),
            Some(Place::Disk(path)) => storage::open(path)
                .map_err(|error| io_problem("cannot read this file", &error))
                .and_then(|file| consume(&mut file.take(MAX_PACK_BYTES))),
        };
        result.map_err(|problem| problem.in_file(self.shown_path(path)))
    }
}

/// The files found so far, held to the limits of a pack.
#[derive(Default)]
struct Listing {
    entries: BTreeMap<String, Entry>,
    count: usize,
    bytes: u64,
}

impl Listing {
    fn add(&mut self, path: String, size: u64, place: Place) -> Result<(), Problem> {
        self.count += 1;
        self.bytes = self.bytes.saturating_add(size);
        if self.count > MAX_PACK_FILES {
            return Err(too_many_files());
        }
        if self.bytes > MAX_PACK_BYTES {
            return Err(too_large("pack", MAX_PACK_BYTES));
        }
        let clash = Place::Refused("two files have this name, or names that differ only in letter case");
        let listed = self.entries.entry(key(&path));
        listed.and_modify(|first| first.place = clash).or_insert(Entry { path, place });
        Ok(())
    }
}

fn too_many_files() -> Problem {
    Problem::error("this pack is past the limit of 10,000 files")
}

fn parts(path: &str) -> impl Iterator<Item = &str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

fn key(path: &str) -> String {
    parts(path).map(str::to_lowercase).collect::<Vec<_>>().join("/")
}

/// What systems and editors leave among people's files.
pub fn is_litter(name: &str) -> bool {
    let known = ["__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"];
    name.starts_with('.')
        || name.ends_with('~')
        || known.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}
