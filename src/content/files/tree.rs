//! Looking files up and reading them, wherever they are.

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, DirEntry, include_dir};

use super::archive::{Archive, Member};
use super::folder;
use super::listing::{Entry, Listing, Location, MAX_PACK_BYTES};
use super::paths::{is_litter, key};
use crate::content::errors::{MIB, io_problem};
use crate::content::read::{bytes_within, decode_within};
use crate::host::storage::{self, Kind};
use crate::problem::Problem;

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

impl Files {
    /// Lists a folder or a zip.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problem> {
        let path = path.as_ref();
        Self::list(path).map_err(|problem| problem.in_file(path.display()))
    }

    fn list(path: &Path) -> Result<Self, Problem> {
        let mut listing = Listing::default();
        let found = storage::metadata(path).map_err(|error| io_problem("cannot open this", &error))?;
        let disk = match found.kind {
            Kind::Folder => {
                folder::list(path, &mut listing)?;
                OnDisk::Folder(path.into())
            }
            Kind::File => {
                let archive = Archive::open(path)?;
                for Member { path, size, index, refusal } in archive.members()? {
                    listing.add(
                        path,
                        size,
                        refusal.map_or(Location::Zip(archive.clone(), index), Location::Refused),
                    )?;
                }
                OnDisk::Zip(path.into())
            }
            Kind::Special => return Err(Problem::error("this is neither a folder nor a zip")),
        };
        Ok(Self { shown: path.display().to_string(), disk, entries: Arc::new(listing.entries) })
    }

    /// Files that have been read already, from the folder `shown`.
    pub fn in_memory(shown: String, files: impl IntoIterator<Item = (String, impl Into<Vec<u8>>)>) -> Self {
        let mut entries = BTreeMap::new();
        for (path, bytes) in files {
            entries.insert(key(&path), Entry { path, location: Location::Memory(bytes.into().into()) });
        }
        Self { shown, disk: OnDisk::Nowhere, entries: Arc::new(entries) }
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
                let location = Location::Embedded(file.contents());
                entries.insert(key(&path), Entry { path, location });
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
            entries.insert(key.to_owned(), Entry { path: path.into(), location: entry.location.clone() });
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
        self.with_reader(path, |reader| {
            decode_within(&bytes_within(reader, MAX_SCRIPT_BYTES, what)?, MAX_SCRIPT_BYTES, what)
        })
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
        let result = match self.entries.get(&key(path)).map(|entry| &entry.location) {
            None => Err(Problem::error("there is no such file")),
            Some(Location::Refused(cause)) => Err(Problem::error(*cause)),
            Some(Location::Embedded(bytes)) => consume(&mut &bytes[..]),
            Some(Location::Memory(bytes)) => consume(&mut &bytes[..]),
            Some(Location::Zip(archive, index)) => archive.with_reader(*index, consume),
            Some(Location::Disk(path)) => storage::open(path)
                .map_err(|error| io_problem("cannot read this file", &error))
                .and_then(|file| consume(&mut file.take(MAX_PACK_BYTES))),
        };
        result.map_err(|problem| problem.in_file(self.shown_path(path)))
    }
}
