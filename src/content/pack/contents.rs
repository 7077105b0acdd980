//! Opening a pack, and reading its manifest and scripts.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use super::layout::{LIB, MANIFEST_REACH, is_script, script_stem, split_path, unwrapped};
use super::loose::files_needed_by;
use super::manifest::{MANIFEST_NAME, Manifest};
use super::media::{MediaNames, within_limit};
use super::requires;
use crate::content::bundle::Script;
use crate::content::files::Files;
use crate::content::learned::learned_path;
use crate::content::theme_files::PICTURE_TYPES;
use crate::host::storage;
use crate::model::Media;
use crate::problem::{Problem, did_you_mean};
use crate::text::Text;

/// The built-in packs of the first release. Players may have given any other name to a pack of their own.
const RESERVED_IDS: [&str; 6] = [Pack::BASE, "campaign", "free", "modifiers", "puzzles", "variants"];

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

impl ScriptFile {
    /// Within its pack.
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn learned_path(&self) -> String {
        learned_path(&self.path).to_string_lossy().into_owned()
    }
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
        Ok(Self { id, builtin: false, files: files_needed_by(path)? })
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

    /// Whether no installed pack may have this id.
    pub fn is_reserved(id: &str) -> bool {
        RESERVED_IDS.iter().any(|reserved| id.eq_ignore_ascii_case(reserved))
    }

    /// Whether this is a built-in pack whose names are the player's if an installed pack uses them too.
    pub fn gives_way(&self) -> bool {
        self.builtin && !Self::is_reserved(&self.id)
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

    /// What players know it by, which is never empty.
    pub fn title(&self, manifest: &Manifest) -> Text {
        if manifest.name.is_empty() { self.id.as_str().into() } else { manifest.name.clone() }
    }

    /// The picture that stands for the pack: the one that its manifest names, else one named `cover`.
    pub fn cover(&self, manifest: &Manifest) -> Result<Option<Media>, Problem> {
        let mut usual = PICTURE_TYPES.iter().map(|extension| format!("cover.{extension}"));
        let path = manifest.picture.clone().or_else(|| usual.find(|path| self.files.contains(path)));
        let Some(path) = path else { return Ok(None) };
        if !self.files.contains(&path) {
            let problem = Problem::warning(format!("this pack has no picture `{path}`"))
                .with_help(did_you_mean(&path, self.files.paths()));
            return Err(manifest.point_at(&path, problem).in_file(self.files.shown_path(MANIFEST_NAME)));
        }
        Ok(Some(Media::new(&path, self.files.read(&path)?)))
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

    /// Reads a script with the modules, pictures and sounds that it names.
    pub fn read(&self, file: &ScriptFile) -> Result<Script, Problem> {
        let mut script = self.read_code(file)?;
        let names = MediaNames::of(&script);
        if !names.is_empty() {
            let files = self.root_files(file);
            let found = names.among(files.paths()).map(|path| Ok(Media::new(path, files.read(path)?)));
            let media = within_limit(found).map_err(|problem| problem.in_file(script.shown_name()))?;
            script.media = media.partial(self.manifest().is_ok_and(|manifest| manifest.partial));
        }
        Ok(script)
    }

    /// As [`Self::read`], without the pictures and sounds.
    pub fn read_code(&self, file: &ScriptFile) -> Result<Script, Problem> {
        let shown = self.files.shown_path(&file.path);
        let mut script = Script::inline(&file.id, &self.files.read_text(&file.path)?);
        let lib = || Ok(Some(self.files.subtree(&format!("{}{LIB}", self.root_of(&file.path)))));
        requires::add_modules(&mut script, lib).map_err(|problem| problem.in_file(&shown))?;
        script.origin = (!self.builtin).then_some(shown);
        let learned = file.learned_path();
        script.learned = self.files.contains(&learned).then(|| Arc::new(self.files.read_text(&learned)));
        Ok(script)
    }

    /// The pictures and sounds that its scripts or its manifest name, by their paths.
    pub fn named_media(&self) -> Vec<String> {
        let mut named = BTreeSet::from_iter(self.manifest().ok().and_then(|manifest| manifest.picture));
        for file in self.scripts() {
            let Ok(script) = self.read_code(&file) else { continue };
            let (names, root) = (MediaNames::of(&script), self.root_of(&file.path));
            if !names.is_empty() {
                let files = self.files.subtree(root);
                named.extend(names.among(files.paths()).map(|path| format!("{root}{path}")));
            }
        }
        named.into_iter().collect()
    }

    /// The files that a script's paths start from.
    pub fn root_files(&self, file: &ScriptFile) -> Files {
        self.files.subtree(self.root_of(&file.path))
    }

    /// Empty, unless the file is in a pack within this one, as when several are zipped together. Then it
    /// is that pack's folder and a slash.
    fn root_of<'a>(&self, path: &'a str) -> &'a str {
        let mut folders = path.rmatch_indices('/').take(MANIFEST_REACH).map(|(slash, _)| &path[..=slash]);
        folders.find(|folder| self.files.contains(&format!("{folder}{MANIFEST_NAME}"))).unwrap_or_default()
    }

    fn is_module(&self, path: &str) -> bool {
        path.to_lowercase().starts_with(&format!("{}{LIB}/", self.root_of(path).to_lowercase()))
    }

    /// `pack/` and the last part of each path, or the whole path where last parts are the same.
    pub(super) fn ids(&self, paths: &[&str]) -> Vec<String> {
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
}
