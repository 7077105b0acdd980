//! The packs that the editor makes: ordinary folders in `mods/`, with a manifest that gives the order.

use std::path::{Component, Path, PathBuf};

use crate::content::{
    CarriedTheme, Home, MANIFEST_NAME, MAX_SCRIPT_BYTES, MIB, Manifest, Script, io_problem, is_script,
    learned_path, read_bytes, read_text, versioned, with_next_revision, write_durably,
};
use crate::host::{self, storage};
use crate::library::bin::{self, Sort};
use crate::problem::Problem;
use crate::text::{Language, Text};

/// The first line of the manifest, by which such a pack is known.
const HEADING: &str = "// Made in the level editor, which rewrites the `name` and `chapters` lines.";
const FOLDER_NAME: &str = "my-levels";
const MAX_STEM_CHARS: usize = 40;

#[derive(Clone)]
pub struct OwnPack {
    pub folder: PathBuf,
    pub name: Text,
    /// File stems, in the order of play.
    pub levels: Vec<String>,
}

impl OwnPack {
    /// In the order of their folders' names.
    pub fn all(home: &Home) -> Vec<Self> {
        let mut folders = storage::list(&home.mods()).unwrap_or_default();
        folders.sort();
        folders.iter().filter_map(|folder| Self::open(folder)).collect()
    }

    /// `None` unless the editor made that folder.
    pub fn open(folder: &Path) -> Option<Self> {
        let text = read_manifest(folder).ok().filter(|text| text.starts_with(HEADING))?;
        let manifest: Manifest = versioned::parse(&text).ok()?;
        let mut levels = stems_in(folder);
        let order: Vec<_> = manifest.chapters.iter().flat_map(|chapter| &chapter.levels).collect();
        levels.sort_by_key(|stem| order.iter().position(|listed| *listed == stem).unwrap_or(usize::MAX));
        Some(Self { folder: folder.into(), name: manifest.name, levels })
    }

    /// An empty pack, whose folder is made when its first level is added.
    pub fn new(home: &Home, language: Language) -> Self {
        let (mut folder, mut name) = (home.mods().join(FOLDER_NAME), language.say("editor.my_levels"));
        let mut number = 1;
        while storage::exists(&folder) || storage::exists(&folder.with_extension("zip")) {
            number += 1;
            folder = home.mods().join(format!("{FOLDER_NAME}-{number}"));
            name = format!("{} {number}", language.say("editor.my_levels"));
        }
        Self { folder, name: name.as_str().into(), levels: Vec::new() }
    }

    /// The first of the author's packs that can take the level, or else a new one.
    pub fn with_room_for(level: &Script, home: &Home, language: Language) -> Self {
        let pack = Self::all(home).into_iter().find(|pack| pack.has_room_for(level));
        pack.unwrap_or_else(|| Self::new(home, language))
    }

    pub fn id(&self) -> String {
        self.folder.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn file_of(&self, stem: &str) -> PathBuf {
        self.folder.join(format!("{stem}.lua"))
    }

    /// Whether it has no module or picture that differs from the level's own of that name.
    pub fn has_room_for(&self, level: &Script) -> bool {
        supporting_files(level).iter().all(|(path, bytes)| {
            let file = self.folder.join(path);
            !storage::exists(&file) || read_bytes(&file, 128 * MIB, "file").is_ok_and(|held| held == *bytes)
        })
    }

    /// Saves a level as the last of the pack, under a stem that is like `wanted`. Returns its file.
    pub fn add(&mut self, level: &Script, wanted: &str) -> Result<PathBuf, Problem> {
        if !self.has_room_for(level) {
            let cause = "this pack has a different module or picture under a name that the level needs";
            return Err(Problem::error(cause).with_help("put the level in another pack".to_owned()));
        }
        let (first, mut number) = (file_stem(wanted), 1);
        let mut stem = first.clone();
        while storage::exists(&self.file_of(&stem)) {
            number += 1;
            stem = format!("{first}-{number}");
        }
        for (path, bytes) in supporting_files(level) {
            write_durably(self.folder.join(path), bytes)?;
        }
        let file = self.file_of(&stem);
        write_durably(&file, &level.source)?;
        if let Some(Ok(text)) = level.learned.as_deref() {
            write_durably(learned_path(&file), text)?;
        }
        self.levels.push(stem);
        self.write_manifest().map(|()| file)
    }

    /// A pack that is left with no level goes to the bin.
    pub fn move_to(&mut self, stem: &str, other: &mut Self, home: &Home) -> Result<(), Problem> {
        let file = self.file_of(stem);
        other.add(&Script::from_file(&file)?, stem)?;
        if self.has_only(stem) {
            bin::discard(home, &self.folder, Sort::Pack, self.name.clone())?;
        } else {
            storage::remove_file(&file)
                .map_err(|error| io_problem("cannot remove this", &error).in_file(file.display()))?;
        }
        self.forget(stem)
    }

    /// It looks at the folder, since another window may have added a level.
    pub fn has_only(&self, stem: &str) -> bool {
        stems_in(&self.folder) == [stem]
    }

    /// For a level whose file has left the pack.
    pub fn forget(&mut self, stem: &str) -> Result<(), Problem> {
        self.levels.retain(|other| other != stem);
        // A copy has gone with the level. One that cannot be removed is only ignored.
        storage::remove_file(&learned_path(self.file_of(stem))).ok();
        if storage::exists(&self.folder) { self.write_manifest() } else { Ok(()) }
    }

    /// Saves the name and the order. Any other line that the author has added stays.
    pub fn write_manifest(&mut self) -> Result<(), Problem> {
        // Another window may have added or removed levels.
        let mut present = stems_in(&self.folder);
        present.sort_by_key(|stem| self.levels.iter().position(|known| known == stem).unwrap_or(usize::MAX));
        self.levels = present;
        let file = self.folder.join(MANIFEST_NAME);
        // Everybody's first pack has the same folder name, so friends install it under a random id.
        let id = format!("{FOLDER_NAME}-{:08x}", host::random() as u32);
        let blank = format!("{HEADING}\n(\n    format: 1,\n    id: \"{id}\",\n    name:\n    chapters:\n)\n");
        let old = if storage::exists(&file) { read_manifest(&self.folder)? } else { blank };
        let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
        let levels: Vec<_> = self.levels.iter().map(|stem| quoted(stem)).collect();
        let mut text = String::new();
        for line in old.lines() {
            text += &if line.starts_with("    name:") && self.name.0.len() == 1 {
                format!("    name: {},\n", quoted(self.name.english()))
            } else if line.starts_with("    chapters:") {
                format!("    chapters: [(levels: [{}])],\n", levels.join(", "))
            } else {
                format!("{line}\n")
            };
        }
        if versioned::parse::<Manifest>(&text).is_err() {
            let problem =
                Problem::error("the editor can change `name` and `chapters` only while each is on one line");
            return Err(problem.in_file(file.display()));
        }
        write_durably(file, with_next_revision(&text))
    }

    /// After one of its levels has been saved, so that friends who have the pack take this copy for newer.
    pub fn raise_revision(&self) -> Result<(), Problem> {
        write_durably(self.folder.join(MANIFEST_NAME), with_next_revision(&read_manifest(&self.folder)?))
    }
}

/// In the order of their names.
fn stems_in(folder: &Path) -> Vec<String> {
    let mut stems = Vec::new();
    for file in storage::list(folder).unwrap_or_default() {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        stems.extend(name.strip_suffix(".lua").filter(|_| is_script(&name)).map(str::to_owned));
    }
    stems.sort();
    stems
}

fn read_manifest(folder: &Path) -> Result<String, Problem> {
    read_text(folder.join(MANIFEST_NAME), MAX_SCRIPT_BYTES, "manifest")
}

/// The modules, pictures and sounds of a level, and the theme that came with it, each with its path in a pack.
pub fn supporting_files(level: &Script) -> Vec<(String, Vec<u8>)> {
    let modules = level.modules.iter().map(|(name, text)| (format!("lib/{name}.lua"), text.clone().into()));
    let media = level.media.iter().map(|media| (media.path.to_string(), media.bytes.to_vec()));
    let stays_inside =
        |path: &str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let theme = level.theme.iter().filter(|theme| level.writes(&theme.key)).flat_map(CarriedTheme::in_pack);
    modules.chain(media).chain(theme).filter(|(path, _)| stays_inside(path)).collect()
}

/// A name that any system takes for a file.
pub fn file_stem(name: &str) -> String {
    let name: String = name.to_lowercase().chars().take(MAX_STEM_CHARS).collect();
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem = words.join("-");
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    if stem.is_empty() {
        "level".into()
    } else if ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device) {
        format!("level-{stem}")
    } else {
        stem
    }
}
