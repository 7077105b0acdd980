//! What "See the code" opens: the author's own file, or else a copy to change.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::Document;
use super::own_pack::OwnPack;
use super::{drafts, modifiers, pack_files};
use crate::content::{Bundle, Home, MANIFEST_NAME, Pack, Script, io_problem, pack_around};
use crate::host::storage;
use crate::library::catalog::{EDITOR_FILES, PackInfo, find_level};
use crate::problem::Problem;

/// A document that is to be opened with its code shown.
pub struct Coding {
    pub document: Document,
    /// The id of the script that it is a copy of. The other levels of that one's pack are listed with it.
    pub original: Option<String>,
    /// The name of a tutorial to show with it.
    pub tutorial: Option<String>,
}

/// What a page remembers, so that a reload comes back to the same code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    pub drafts: Vec<String>,
    pub file: Option<PathBuf>,
    pub original: Option<String>,
    pub tutorial: Option<String>,
}

/// A file's text as of the last keystroke. A page notes it at once, while the draft follows a moment later.
#[derive(Deserialize)]
pub struct Typing {
    pub bookmark: Bookmark,
    pub path: String,
    pub text: String,
}

impl Typing {
    /// Puts it into the draft that its bookmark leads to, as one more step of undo.
    pub fn rescue(self, home: &Home) -> Result<(), Problem> {
        let Self { bookmark, path, text } = self;
        let mut name = bookmark.drafts.first().cloned();
        let found = Coding::at(home, bookmark).map(|coding| coding.document);
        // Whatever is there stays, if it has no such file.
        name.take_if(|_| found.as_ref().is_some_and(|found| pack_files::contents(found, &path).is_none()));
        // A copy of a link's level is nowhere until its first draft is written.
        let (mut document, path) = match found.filter(|found| pack_files::contents(found, &path).is_some()) {
            Some(document) => (document, path),
            None => {
                let blank = Document::unread_copy_of(Script::inline("", ""));
                let path = pack_files::own_path(&blank);
                (blank, path)
            }
        };
        if pack_files::contents(&document, &path).is_some_and(|held| held == text.as_bytes()) {
            return Ok(());
        }
        let typed = pack_files::type_in(&mut document, &path, text, false);
        drafts::keep_as(&mut document, home, name.as_deref()).and(typed)
    }
}

impl From<Document> for Coding {
    fn from(document: Document) -> Self {
        Self { document, original: None, tutorial: None }
    }
}

impl Coding {
    pub fn of_script(home: &Home, script: &Script) -> Result<Self, Problem> {
        match authors_file(script) {
            Some(file) => Self::of_file(home, file),
            None => Ok(Self::copy_of(script.clone())),
        }
    }

    /// The modifiers of a game are built into the copy of its level, where that can be done.
    pub fn of_game(home: &Home, Bundle { level, modifiers, .. }: &Bundle) -> Result<Self, Problem> {
        if modifiers.is_empty() || authors_file(level).is_some() {
            return Self::of_script(home, level);
        }
        let mut whole = Document::copy_of(level.clone())?;
        for modifier in modifiers {
            if !modifiers::is_built_in(&whole, modifier) {
                modifiers::toggle(&mut whole, modifier).ok();
            }
        }
        Ok(Self::copy_of(Script { id: level.id.clone(), ..whole.script().clone() }))
    }

    /// Opens a file in place, with any edits of it that were never saved. It need not run.
    pub fn of_file(home: &Home, file: &Path) -> Result<Self, Problem> {
        let file = storage::absolute(file).map_err(|error| io_problem("cannot open this", &error))?;
        if let Some(draft) = drafts::of_file(home, &file) {
            return Ok(draft.into());
        }
        let mut document = Document::unread(Script::from_file(&file)?);
        document.file = Some(file);
        Ok(document.into())
    }

    /// The first level or modifier of an installed pack.
    pub fn of_pack(home: &Home, path: &Path) -> Result<Self, Problem> {
        let pack = Pack::open(path)?;
        let first = pack.scripts().into_iter().next().ok_or_else(|| Problem::said("code.no_scripts", &[]))?;
        Self::of_script(home, &pack.read(&first)?)
    }

    /// The same, in the order of the pack's chapters.
    pub fn of_listed_pack(home: &Home, pack: &PackInfo) -> Result<Self, Problem> {
        let mut scripts =
            pack.levels().map(|info| &info.script).chain(pack.modifiers.iter().map(|info| &info.script));
        match scripts.next() {
            Some(first) => Self::of_script(home, first),
            // Those that do not run are not listed.
            None => Self::of_pack(home, &home.mods().join(&pack.id))
                .map_err(|_| Problem::said("code.no_scripts", &[])),
        }
    }

    /// The page fills in the code of its first step.
    pub fn of_tutorial(name: &str) -> Self {
        let document = Document::unread_copy_of(Script::inline("", ""));
        Self { tutorial: Some(name.into()), ..document.into() }
    }

    /// `None` if its work has been discarded since.
    pub fn at(home: &Home, bookmark: Bookmark) -> Option<Self> {
        let Bookmark { drafts, file, original, tutorial } = bookmark;
        let saved = || Some(Self::of_file(home, &file?).ok()?.document);
        let unchanged = || {
            let level = find_level(home, original.as_ref()?).ok()?;
            Some(Document::unread_copy_of(level))
        };
        let document = drafts::named(home, &drafts).or_else(saved).or_else(unchanged)?;
        Some(Self { document, original, tutorial })
    }

    fn copy_of(script: Script) -> Self {
        Self { original: Some(script.id.clone()), ..Document::unread_copy_of(script).into() }
    }
}

/// The script's file, if that is in a pack which the editor made, or in a folder that was set up for writing Lua.
fn authors_file(script: &Script) -> Option<&Path> {
    let file = Path::new(script.origin.as_deref()?);
    let (root, (definitions, _)) = (pack_around(file), EDITOR_FILES[0]);
    let is_authors = OwnPack::open(&root).is_some() || storage::is_file(&root.join(definitions));
    (is_authors && storage::is_file(file)).then_some(file)
}

/// The pack that a saved level is published with. A folder with no manifest may hold anything, so it is none.
pub fn pack_of(file: &Path) -> Result<OwnPack, Problem> {
    let folder = pack_around(file);
    if let Some(own) = OwnPack::open(&folder) {
        return Ok(own);
    }
    if !storage::is_file(&folder.join(MANIFEST_NAME)) {
        return Err(Problem::said("publish.no_pack", &[]));
    }
    let pack = Pack::open(&folder)?;
    let levels = pack.scripts().into_iter().map(|script| script.id).collect();
    Ok(OwnPack { name: pack.title(&pack.manifest()?), levels, folder })
}
