//! A pack that was uploaded: checking it, and making it ready for the gallery.

use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

use super::inspection::{MAX_DESCRIPTION_CHARS, MAX_NAME_CHARS, Picture, Upload, shown, shown_text};
use crate::check::{Request, check};
use crate::content::{Bundle, Files, Home, MANIFEST_NAME, MIB, Pack, io_problem, too_large, with_key};
use crate::editor::file_stem;
use crate::export::cover;
use crate::host::Instant;
use crate::library::catalog::{Arrival, PackInfo};
use crate::outgoing;
use crate::problem::Problem;
use crate::server::chores::SCRIPT_STACK_BYTES;
use crate::wire::gallery::{About, Kind, RulesId};

const MAX_UNPACKED_BYTES: u64 = 32 * MIB;
const MAX_SCRIPTS: usize = 500;
/// As many as `check` plays by default.
const SEEDS: u64 = 20;
/// No further level is begun after this. A connection that is silent for two minutes is closed.
const CHECKING_TIME: Duration = Duration::from_secs(100);

type Problems = Vec<Problem>;

/// What an author calls a pack, by which an update is told from a new one.
pub enum PackName {
    Uid(String),
    /// Its `id` or its file's name, which other authors may use too.
    Plain(String),
}

pub struct PackFile {
    pack: Pack,
    stem: String,
    /// It holds the zip, and is the empty home in which the pack is checked.
    folder: TempDir,
}

impl PackFile {
    pub fn new(stem: &str, zip: &[u8]) -> Result<Self, Problems> {
        let failed = |error| vec![io_problem("the server cannot unpack this", &error)];
        let (folder, stem) = (tempfile::tempdir().map_err(failed)?, file_stem(stem));
        let path = folder.path().join(format!("{stem}.zip"));
        std::fs::write(&path, zip).map_err(failed)?;
        match Pack::open(&path).and_then(within_limits) {
            Ok(pack) => Ok(Self { pack, stem, folder }),
            Err(problem) => Err(without_path(vec![problem], &folder)),
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join(format!("{}.zip", self.stem))
    }

    fn home(&self) -> Home {
        Home::at(self.folder.path().join("home"))
    }

    fn refusal(&self, problem: Problem) -> Problems {
        without_path(vec![problem], &self.folder)
    }

    pub fn name(&self) -> Result<PackName, Problems> {
        let manifest = self.pack.manifest().map_err(|problem| self.refusal(problem))?;
        let plain = manifest.id.unwrap_or_else(|| self.stem.clone()).to_lowercase();
        Ok(manifest.uid.map_or(PackName::Plain(plain), |uid| PackName::Uid(uid.to_lowercase())))
    }

    /// Fails with the messages of `check`, unless it has only warnings.
    pub fn checked(self) -> Result<Self, Problems> {
        let request = Request { deadline: Some(Instant::now() + CHECKING_TIME), ..Request::of_seeds(SEEDS) };
        // Its one thread is started from this one, and so has the same low priority.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(SCRIPT_STACK_BYTES).build();
        let pool =
            pool.map_err(|error| vec![Problem::error(format!("the server cannot check this: {error}"))])?;
        let (home, path) = (self.home(), self.path());
        let report = pool.install(|| check(&home, &path, &request));
        let mut problems: Vec<_> = report.all_problems().cloned().collect();
        problems.dedup();
        problems.sort_by_key(|problem| !problem.is_error());
        if report.passed() { Ok(self) } else { Err(without_path(problems, &self.folder)) }
    }

    /// Installing goes by the `uid`, so a pack in the gallery has one that no other has.
    pub fn with_uid(mut self, uid: &str) -> Result<Self, Problems> {
        let has_it = |name| matches!(name, PackName::Uid(own) if own == uid);
        if has_it(self.name()?) {
            return Ok(self);
        }
        let files = &self.pack.files;
        let manifest = files.read_text(MANIFEST_NAME).unwrap_or_else(|_| "(\n    format: 1,\n)\n".into());
        let stamped = with_key(&manifest, "uid", &format!("\"{uid}\""));
        let read: Result<Vec<_>, _> =
            files.paths().map(|path| Ok((path.to_owned(), files.read(path)?))).collect();
        let all = read.map_err(|problem| self.refusal(problem))?.into_iter();
        self.pack.files =
            Files::in_memory(files.shown_path(""), all.chain([(MANIFEST_NAME.into(), stamped.into())]));
        if has_it(self.name()?) { Ok(self) } else { Err(vec![Problem::said("uploads.uid_line", &[])]) }
    }

    /// With only the files that the pack can use. It fails if nobody could install it.
    pub fn upload(self) -> Result<Upload, Problems> {
        self.try_upload().map_err(|problem| self.refusal(problem))
    }

    fn try_upload(&self) -> Result<Upload, Problem> {
        Arrival::open(&self.home(), &self.path())?;
        let (pack, _) = outgoing::of_pack(&self.pack)?;
        let info = PackInfo::read(&pack);
        if let Some(problem) = info.problems.iter().find(|problem| problem.is_error() && info.is_empty()) {
            return Err(problem.clone());
        }
        let line = |words: &Option<String>| {
            words.as_deref().map(|words| shown(words, MAX_NAME_CHARS)).filter(|words| !words.is_empty())
        };
        let about = About {
            name: shown_text(&info.name, MAX_NAME_CHARS),
            description: shown_text(&info.description, MAX_DESCRIPTION_CHARS),
            author: line(&info.author),
            license: line(&info.license),
            edition: line(&info.edition.label()),
            stem: self.stem.clone(),
            remix_of: None,
        };
        let theme = cover::theme_of_pack(&pack, &info);
        let is_own = info.cover.is_some() || theme.is_some();
        Ok(Upload {
            kind: Kind::Pack,
            about,
            file: pack.zip_bytes()?,
            rules: info.levels().map(|level| RulesId::of(&level.script.clone().into())).collect(),
            picture: Some(Picture { png: cover::of_pack(&info, theme)?, is_own }),
            edition: info.edition,
        })
    }

    /// The level that has these rules, with its pictures and sounds.
    pub fn level_with(&self, rules: &RulesId) -> Option<Bundle> {
        let has_them =
            |file: &_| self.pack.read_code(file).is_ok_and(|code| RulesId::of(&code.into()) == *rules);
        let mut level = self.pack.read(&self.pack.scripts().into_iter().find(has_them)?).ok()?;
        level.origin = None;
        Some(level.into())
    }
}

fn within_limits(pack: Pack) -> Result<Pack, Problem> {
    if pack.scripts().len() > MAX_SCRIPTS {
        return Err(Problem::said("uploads.too_many_levels", &[&MAX_SCRIPTS]));
    }
    let mut unpacked = 0;
    for path in pack.files.paths() {
        let mut counter = Counter(&mut unpacked);
        pack.files.copy(path, &mut counter)?;
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(too_large("pack, once it is unzipped,", MAX_UNPACKED_BYTES));
        }
    }
    Ok(pack)
}

/// Counts bytes, and keeps none.
struct Counter<'a>(&'a mut u64);

impl std::io::Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        *self.0 += bytes.len() as u64;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// The author is told the names of their own files, and nothing about the server's.
fn without_path(problems: Problems, folder: &TempDir) -> Problems {
    let prefix = folder.path().join("").display().to_string();
    let plain = |text: &String| text.replace(&prefix, "");
    let tidied = |problem: Problem| {
        let stack = problem.stack_lines().iter().map(plain).collect();
        let (message, file, help) =
            (plain(&problem.message), problem.file.as_ref().map(plain), problem.help.as_ref().map(plain));
        Problem { message, file, help, ..problem }.with_stack(stack)
    };
    problems.into_iter().map(tidied).collect()
}
