//! What a pack holds, judged by its files alone. No Lua runs here.

mod loose;
mod manifest;
mod requires;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

pub use self::loose::pack_around;
pub use self::manifest::{MANIFEST_NAME, Manifest};
pub use self::requires::module_path;
use super::theme_files::{THEME_MANIFEST, theme_folder};
use super::{Files, Script, cannot_write, write_atomic_with};
use crate::host::storage;
use crate::problem::Problem;

const LIB: &str = "lib";
const THEMES: &str = "themes";
/// In how many folders, from a script's own upward, its pack's manifest is looked for.
const MANIFEST_REACH: usize = 4;

#[derive(Clone)]
pub struct Pack {
    pub id: String,
    pub builtin: bool,
    /// From the pack's root, without any folders wrapped round it.
    pub files: Files,
}

/// A level or a modifier that has not been read yet.
pub struct ScriptFile {
    pub id: String,
    path: String,
}

pub struct PackTheme {
    pub id: String,
    pub files: Files,
}

impl Pack {
    /// The pack of `classic`, `gomoku` and the built-in themes, whose ids have no `pack/` before them.
    pub const BASE: &str = "built-in";

    /// A folder, a zip or a lone Lua file, named after itself.
    pub fn open(path: &Path) -> Result<Self, Problem> {
        let id = Self::id_of(path);
        if storage::is_dir(path) || !is_script(&path.to_string_lossy()) {
            return Ok(Self { id, builtin: false, files: unwrapped(Files::open(path)?) });
        }
        let script = Script::from_file(path)?;
        let modules = script.modules.into_iter().map(|(name, text)| (format!("{LIB}/{name}.lua"), text));
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let folder = path.parent().unwrap_or(path).display().to_string();
        Ok(Self {
            id,
            builtin: false,
            files: Files::of_texts(folder, modules.chain([(name, script.source)])),
        })
    }

    pub fn id_of(path: &Path) -> String {
        // `.` has a name only once it is resolved.
        let resolved = path.file_name().is_none().then(|| storage::canonicalize(path).ok()).flatten();
        let path = resolved.as_deref().unwrap_or(path);
        let name = if storage::is_dir(path) { path.file_name() } else { path.file_stem() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The base pack, then one for each folder under `scripts/`.
    pub fn builtins() -> Vec<Self> {
        let files = Files::builtin_scripts();
        let packs =
            files.folders().into_iter().filter(|folder| *folder != LIB).map(|id| (id, files.subtree(id)));
        let packs = [(Self::BASE, files.clone())].into_iter().chain(packs);
        packs.map(|(id, files)| Self { id: id.into(), builtin: true, files }).collect()
    }

    pub fn is_builtin(id: &str) -> bool {
        Self::builtins().iter().any(|pack| pack.id == id.to_lowercase())
    }

    pub fn is_base(&self) -> bool {
        self.builtin && self.id == Self::BASE
    }

    pub fn manifest(&self) -> Result<Manifest, Problem> {
        if !self.files.contains(MANIFEST_NAME) {
            return Ok(Manifest::default());
        }
        let parsed = Manifest::parse(self.files.read_text(MANIFEST_NAME)?);
        parsed.map_err(|problem| problem.in_file(self.files.shown_path(MANIFEST_NAME)))
    }

    /// Its levels and modifiers, in the order of their paths.
    pub fn scripts(&self) -> Vec<ScriptFile> {
        let belongs = |path: &&str| match path.split_once('/') {
            Some(_) => !self.is_base() && !self.is_module(path),
            None => true,
        };
        let paths: Vec<_> = self.files.paths().filter(|path| is_script(path)).filter(belongs).collect();
        let ids = self.ids(&paths.iter().filter_map(|path| script_stem(path)).collect::<Vec<_>>());
        ids.into_iter().zip(paths).map(|(id, path)| ScriptFile { id, path: path.into() }).collect()
    }

    pub fn read(&self, file: &ScriptFile) -> Result<Script, Problem> {
        let shown = self.files.shown_path(&file.path);
        let source = self.files.read_text(&file.path)?;
        let modules = requires::gather(&source, || Ok(Some(self.files.subtree(&self.lib_for(&file.path)))));
        let modules = modules.map_err(|problem| problem.in_file(&shown))?;
        Ok(Script {
            id: file.id.clone(),
            source,
            modules,
            media: Default::default(),
            origin: (!self.builtin).then_some(shown),
        })
    }

    /// The root's, unless the file is in a pack within this one, as when several are zipped together.
    fn lib_for(&self, path: &str) -> String {
        let folders = path.rmatch_indices('/').take(MANIFEST_REACH).map(|(slash, _)| &path[..=slash]);
        let mut packs = folders.filter(|folder| self.files.contains(&format!("{folder}{MANIFEST_NAME}")));
        format!("{}{LIB}", packs.next().unwrap_or_default())
    }

    fn is_module(&self, path: &str) -> bool {
        path.to_lowercase().starts_with(&(self.lib_for(path).to_lowercase() + "/"))
    }

    pub fn themes(&self) -> Vec<PackTheme> {
        let files = if self.is_base() { Files::builtin_themes() } else { self.files.clone() };
        let folders = theme_folders(&files);
        let themes = self.ids(&folders).into_iter().zip(&folders);
        themes.map(|(id, folder)| PackTheme { id, files: files.subtree(folder) }).collect()
    }

    /// `pack/` and the last part of each path, or the whole path where last parts are the same.
    fn ids(&self, paths: &[&str]) -> Vec<String> {
        let mut counts = HashMap::new();
        for path in paths {
            *counts.entry(split_path(path).1.to_lowercase()).or_insert(0) += 1;
        }
        let id = |path: &&str| match split_path(path).1 {
            "" => self.id.clone(),
            name if self.is_base() => name.to_owned(),
            name if counts[&name.to_lowercase()] == 1 => format!("{}/{name}", self.id),
            _ => format!("{}/{path}", self.id),
        };
        paths.iter().map(id).collect()
    }

    /// Writes every file, or nothing. The same files always give the same bytes.
    pub fn write_zip(&self, target: &Path) -> Result<(), Problem> {
        let failed = |error| cannot_write(target, &io::Error::from(error));
        write_atomic_with(target, |file| {
            let mut zip = ZipWriter::new(file);
            // An earlier zip of the pack often lies in its folder, and is of no use inside.
            for path in self.files.paths().filter(|path| !has_extension(path, &["zip"])) {
                let is_compressed = has_extension(path, &["png", "jpg", "jpeg"]);
                let method =
                    if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
                zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))
                    .map_err(failed)?;
                self.files.copy(path, &mut zip)?;
            }
            zip.finish().map(drop).map_err(failed)
        })
    }
}

/// Whether the name is that of a level or a modifier. `*.d.lua` only describes the API to editors.
pub fn is_script(path: &str) -> bool {
    script_stem(path).is_some_and(|stem| !has_extension(stem, &["d"]))
}

fn script_stem(path: &str) -> Option<&str> {
    has_extension(path, &["lua"]).then(|| &path[..path.len() - ".lua".len()])
}

fn has_extension(path: &str, known: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, found)| known.iter().any(|known| found.eq_ignore_ascii_case(known)))
}

fn split_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// Steps into each folder that alone holds everything of use.
fn unwrapped(mut files: Files) -> Files {
    loop {
        let is_useful =
            |path: &&str| is_script(path) || has_extension(path, &["ron"]) || theme_folder(path).is_some();
        let mut tops =
            files.paths().filter(is_useful).map(|path| Some(path.split_once('/')?.0.to_lowercase()));
        let top = tops.next().flatten().filter(|top| tops.all(|other| other.as_ref() == Some(top)));
        drop(tops);
        match top.filter(|top| top != LIB && top != THEMES) {
            Some(top) => files = files.subtree(&top),
            None => return files,
        }
    }
}

/// Each folder with a theme's manifest, and each other folder of pictures outside those.
fn theme_folders(files: &Files) -> Vec<&str> {
    let with_manifest =
        files.paths().map(split_path).filter(|(_, name)| name.eq_ignore_ascii_case(THEME_MANIFEST));
    let mut folders: BTreeMap<_, _> =
        with_manifest.map(|(folder, _)| (folder.to_lowercase(), folder)).collect();
    let has_scripts = files.paths().any(is_script);
    // A picture beside the levels is more likely a cover than a tile, unless it has a number.
    let is_cover =
        |path: &str| has_scripts && !path.contains('/') && !path.starts_with(|c: char| c.is_ascii_digit());
    let bare = files.paths().filter(|path| !is_cover(path)).filter_map(theme_folder);
    let described = folders.clone();
    for folder in bare {
        let key = folder.to_lowercase();
        let is_own = split_path(&key).0 == THEMES;
        let mut holders = Path::new(&key).ancestors().filter_map(Path::to_str);
        if is_own || !holders.any(|holder| described.contains_key(holder)) {
            folders.entry(key).or_insert(folder);
        }
    }
    folders.into_values().collect()
}
