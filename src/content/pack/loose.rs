//! A script that is named by its path.

use std::path::{Path, PathBuf};

use super::layout::{LIB, MANIFEST_REACH, script_stem};
use super::manifest::MANIFEST_NAME;
use super::media::{MAX_MEDIA_BYTES, MediaNames, within_limit};
use super::requires;
use crate::content::bundle::Script;
use crate::content::files::{Files, MAX_SCRIPT_BYTES, is_litter};
use crate::content::learned::learned_beside;
use crate::content::read::{read_bytes, read_text};
use crate::host::storage;
use crate::model::{Media, MediaFiles};
use crate::problem::Problem;

impl Script {
    /// Reads a level or modifier, with the modules, pictures and sounds that it names in its pack.
    pub fn from_file(path: &Path) -> Result<Self, Problem> {
        let named = |problem: Problem| problem.in_file(path.display());
        let source = read_text(path, MAX_SCRIPT_BYTES, "script")?;
        let name = file_name(path);
        let mut script = Self::inline(script_stem(&name).unwrap_or(&name), &source);
        script.origin = Some(path.display().to_string());
        requires::add_modules(&mut script, || lib_of(path).map(Files::open).transpose()).map_err(named)?;
        script.media = read_media(&MediaNames::of(&script), path).map_err(named)?;
        script.learned = learned_beside(path);
        Ok(script)
    }

    /// For a script that has been edited since it was read from `path`. It takes the modules, pictures and
    /// sounds of its pack that it has come to name, and keeps those that it has.
    pub fn add_missing_files(&mut self, path: &Path) -> Result<(), Problem> {
        let all_code = Vec::from_iter(self.modules.values().chain([&self.source]).cloned());
        for code in all_code {
            let mut reader = Self::inline(&self.id, &code);
            requires::add_modules(&mut reader, || lib_of(path).map(Files::open).transpose())?;
            for (name, text) in reader.modules {
                self.modules.entry(name).or_insert(text);
            }
        }
        self.media = MediaFiles::overlaid([&read_media(&MediaNames::of(self), path)?, &self.media]);
        Ok(())
    }

    /// What to watch for edits: its file, `lib/`, and its pictures and sounds. Nobody edits inside a zip,
    /// and a game goes on as it was when its pack is installed again.
    pub fn disk_paths(&self) -> Vec<PathBuf> {
        let is_loose = |origin: &&Path| !origin.ancestors().skip(1).any(storage::is_file);
        let Some(origin) = self.origin.as_deref().map(Path::new).filter(is_loose) else { return Vec::new() };
        let root = pack_around(origin);
        let mut paths = vec![origin.into(), lib_of(origin).unwrap_or_else(|| root.join(LIB))];
        paths.extend(self.media.iter().map(|media| root.join(&*media.path)));
        paths.extend(MediaNames::of(self).places().map(|place| root.join(place)));
        paths
    }
}

/// A script and all that it names, laid out as a pack. Each file keeps the bytes that it was saved with.
pub(super) fn files_needed_by(path: &Path) -> Result<Files, Problem> {
    let script = Script::from_file(path)?;
    let mut files = vec![(file_name(path), read_bytes(path, MAX_SCRIPT_BYTES, "script")?)];
    if let Some(lib) = lib_of(path).filter(|_| !script.modules.is_empty()) {
        let lib = Files::open(lib)?;
        for name in script.modules.keys() {
            files.push((format!("{LIB}/{name}.lua"), lib.read(&format!("{name}.lua"))?));
        }
    }
    files.extend(script.learned_file(script.stem()));
    files.extend(script.media.iter().map(|media| (media.path.to_string(), media.bytes.to_vec())));
    Ok(Files::in_memory(path.parent().unwrap_or(path).display().to_string(), files))
}

/// Only the folders that are named are listed, since the script may lie in a huge one such as Downloads.
fn read_media(names: &MediaNames, script: &Path) -> Result<MediaFiles, Problem> {
    if names.is_empty() {
        return Ok(MediaFiles::default());
    }
    let tops: Vec<_> =
        names.places().filter_map(|place| place.split('/').next()).map(str::to_lowercase).collect();
    let (mut beside, mut folders) = (Vec::new(), Vec::new());
    for child in storage::list(&pack_around(script)).unwrap_or_default() {
        let name = file_name(&child);
        // A link could put any of the player's files into a replay.
        if is_litter(&name) || storage::is_link(&child) {
            continue;
        }
        if storage::is_file(&child) {
            beside.push(name);
        } else if storage::is_dir(&child) && tops.contains(&name.to_lowercase()) {
            let files = Files::open(&child)?;
            let paths: Vec<_> = files.paths().map(|path| format!("{name}/{path}")).collect();
            folders.push((files, paths));
        }
    }
    let root = pack_around(script);
    let read_beside = |name| Ok(Media::new(name, read_bytes(&root.join(name), MAX_MEDIA_BYTES, "file")?));
    let in_folders = folders.iter().flat_map(|(files, paths)| {
        names.among(paths.iter().map(String::as_str)).map(|path| {
            let (_, inner) = path.split_once('/').unwrap_or_default();
            Ok(Media::new(path, files.read(inner)?))
        })
    });
    within_limit(names.among(beside.iter().map(String::as_str)).map(read_beside).chain(in_folders))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The root of the pack that a script file is in: the nearest folder with a manifest, else its own
/// folder, or the one above if its own only sorts the pack's files.
pub fn pack_around(script: &Path) -> PathBuf {
    let folder = script.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let whole = storage::canonicalize(folder).unwrap_or_else(|_| folder.into());
    let sorts = |name: &str| ["levels", "modifiers"].iter().any(|known| name.eq_ignore_ascii_case(known));
    let only_sorts = whole.file_name().is_some_and(|name| sorts(&name.to_string_lossy()));
    let height =
        whole.ancestors().take(MANIFEST_REACH).position(|above| child(above, MANIFEST_NAME).is_some());
    match height.unwrap_or_else(|| usize::from(only_sorts && child(folder, LIB).is_none())) {
        0 => folder.into(),
        height => whole.ancestors().nth(height).unwrap_or(folder).into(),
    }
}

fn lib_of(script: &Path) -> Option<PathBuf> {
    child(&pack_around(script), LIB).filter(|lib| storage::is_dir(lib) && !storage::is_link(lib))
}

fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let mut children = storage::list(folder).ok()?.into_iter();
    children.find(|child| child.file_name().is_some_and(|found| found.eq_ignore_ascii_case(name)))
}
