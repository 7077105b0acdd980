//! What the code pane shows besides the code: the pack's files, and what Check has found.

use std::collections::BTreeSet;

use crate::app::code_pane::{FileSort, ListedFile};
use crate::app::context::Context;
use crate::content::{Script, is_media, pack_around};
use crate::editor::checking::{CheckTask, Checked, PackCheck, PackChecked};
use crate::editor::coding::Coding;
use crate::editor::{Document, pack_files};
use crate::host::Job;
use crate::library::catalog::Catalog;
use crate::model::Media;
use crate::problem::Problem;

/// Before the id of another level in the pack that a copy came from, so that it is no path of a file.
const LISTED: &str = "/";

pub struct Pane {
    /// The path of the file that is shown.
    pub open: String,
    /// Why the last order was not carried out.
    pub refusal: Option<Problem>,
    pub checked: Option<Checked>,
    checking: Option<Job<Checked>>,
    /// It follows that of the level, since it takes much longer.
    checking_pack: Option<Job<PackChecked>>,
    /// The files of the pack that the level is saved in.
    saved_paths: BTreeSet<String>,
}

impl Pane {
    pub fn new(document: &Document) -> Self {
        let (open, saved_paths) = (pack_files::own_path(document), pack_files::saved_paths(document));
        Self { open, refusal: None, checked: None, checking: None, checking_pack: None, saved_paths }
    }

    pub fn follow_save(&mut self, document: &Document) {
        self.saved_paths = pack_files::saved_paths(document);
    }

    /// What was found about the earlier version no longer holds.
    pub fn follow_edit(&mut self, document: &Document) {
        (self.checked, self.checking, self.checking_pack) = (None, None, None);
        if pack_files::contents(document, &self.open).is_none() {
            self.open = pack_files::own_path(document);
        }
    }

    /// Turns to the file that an undo has changed since `before`.
    pub fn follow_undo(&mut self, before: &Script, document: &Document) {
        let now = document.script();
        if before.source != now.source {
            self.open = pack_files::own_path(document);
        } else if let Some((name, _)) =
            now.modules.iter().find(|(name, text)| before.modules.get(*name) != Some(*text))
        {
            self.open = format!("lib/{name}.lua");
        }
    }

    pub fn start_check(&mut self, document: &Document, context: &Context) {
        let task = CheckTask { script: document.script().clone(), language: context.language() };
        (self.checked, self.checking, self.checking_pack) = (None, Some(context.host.jobs.start(task)), None);
    }

    pub fn is_checking(&self) -> bool {
        self.checking.is_some() || self.checking_pack.is_some()
    }

    pub fn poll_check(&mut self, document: &Document, context: &Context) {
        if let Some(checked) = self.checking.as_mut().and_then(Job::take) {
            (self.checked, self.checking) = (Some(checked), None);
            let (home, script) = (context.home.clone(), document.script().clone());
            if let Some(file) = document.file().filter(|file| pack_around(file) != home.mods()) {
                self.checking_pack =
                    Some(context.host.jobs.start(PackCheck { home, file: file.into(), script }));
            }
        }
        if let Some(checked) = &mut self.checked
            && let Some(pack) = self.checking_pack.as_mut().and_then(Job::take)
        {
            checked.add(pack, context.language());
            self.checking_pack = None;
        }
    }

    /// `original` is the id of the script that the document is a copy of.
    pub fn files(
        &self,
        document: &Document,
        original: Option<&str>,
        context: &mut Context,
    ) -> Vec<ListedFile> {
        let listed = |path: String, name: String, sort| ListedFile {
            can_remove: pack_files::is_new(document, &path),
            path,
            name,
            sort,
        };
        let own = pack_files::own_path(document);
        let saved_name = document.file().and_then(|file| Some(file.file_name()?.to_str()?.to_owned()));
        let mut files = vec![listed(own.clone(), saved_name.unwrap_or(own.clone()), FileSort::Text)];
        let paths: BTreeSet<_> =
            pack_files::held_paths(document).chain(self.saved_paths.iter().cloned()).collect();
        files.extend(
            paths
                .into_iter()
                .filter(|path| *path != own)
                .map(|path| listed(path.clone(), path.clone(), sort_of(&path))),
        );
        if let (None, Some(original), Some(catalog)) = (document.file(), original, context.catalog()) {
            let others = pack_mates(&catalog, original).into_iter().filter(|script| script.id != original);
            let level = |script: &Script| {
                listed(format!("{LISTED}{}", script.id), format!("{}.lua", script.stem()), FileSort::Level)
            };
            files.extend(others.map(level));
        }
        files
    }
}

fn sort_of(path: &str) -> FileSort {
    if pack_files::is_other_level(path) {
        FileSort::Level
    } else if Media::names_sound(path) {
        FileSort::Sound
    } else if is_media(path) {
        FileSort::Picture
    } else {
        FileSort::Text
    }
}

/// The levels and modifiers of the pack that has the script `id`.
fn pack_mates<'a>(catalog: &'a Catalog, id: &str) -> Vec<&'a Script> {
    let mut packs = catalog.packs.iter().map(|pack| {
        Vec::from_iter(
            pack.levels().map(|info| &info.script).chain(pack.modifiers.iter().map(|info| &info.script)),
        )
    });
    packs.find(|scripts| scripts.iter().any(|script| script.id == id)).unwrap_or_default()
}

/// Whether a path in [`Pane::files`] is that of another level.
pub fn is_other_level(document: &Document, path: &str) -> bool {
    path.starts_with(LISTED) || path != pack_files::own_path(document) && pack_files::is_other_level(path)
}

pub fn open_other_level(document: &Document, path: &str, context: &mut Context) -> Result<Coding, Problem> {
    let catalog = context.catalog().unwrap_or_default();
    let listed = path
        .strip_prefix(LISTED)
        .and_then(|id| pack_mates(&catalog, id).into_iter().find(|script| script.id == id));
    match (listed, document.file()) {
        (Some(script), _) => Coding::of_script(&context.home, script),
        (None, Some(file)) => Coding::of_file(&context.home, &pack_files::place_of(file, path)),
        (None, None) => Err(Problem::said("code.no_such_file", &[&path])),
    }
}
