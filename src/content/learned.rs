//! The file beside a level that holds what the computer has learned about it: `hex.learned` for `hex.lua`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::bundle::{LearnedText, Script};
use super::errors::MIB;
use super::lexer::{self, Token};
use super::read::read_text;
use super::{Home, versioned, write_durably};
use crate::host::storage;
use crate::level::Chosen;
use crate::problem::{Problem, Severity};
use crate::search::general::Stored;

const EXTENSION: &str = "learned";
const FORMAT: u32 = 1;
const MAX_BYTES: u64 = 2 * MIB;
/// Of more ways to play than this, those that were learned longest ago are dropped. They all fit in the limit.
const MAX_SETTINGS: usize = 4;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LearnedFile {
    format: u32,
    /// A hash of the level's code.
    rules: String,
    settings: Vec<Setting>,
}

/// What was learned with one choice for each of the level's options.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Setting {
    options: Chosen,
    learned: Stored,
}

/// What one course has found, on its way into the file.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lesson {
    rules: String,
    setting: Setting,
}

impl Lesson {
    pub fn new(level: &Script, options: Chosen, learned: Stored) -> Self {
        Self { rules: rules_of(level), setting: Setting { options, learned } }
    }

    /// The text of the learned file of `level`, with this added. What it had for other code is dropped.
    pub fn added_to(&self, level: &Script) -> Result<String, Problem> {
        LearnedFile::check_replaceable(level)?;
        let mut settings = match LearnedFile::of(level).ok().flatten() {
            Some(file) if file.rules == self.rules => file.settings,
            Some(_) => return Err(Problem::said("learning.overtaken", &[]).in_file(level.shown_name())),
            None => Vec::new(),
        };
        settings.retain(|setting| setting.options != self.setting.options);
        settings.push(self.setting.clone());
        settings.drain(..settings.len().saturating_sub(MAX_SETTINGS));
        Ok(LearnedFile { format: FORMAT, rules: self.rules.clone(), settings }.to_text())
    }

    /// Adds it to the file beside the level at `path`, which other courses may have written meanwhile. If the level
    /// can no longer be read there, it is taken to be as it was `opened`.
    pub fn save(&self, path: &Path, opened: &Script, home: &Home) -> Result<(), Problem> {
        // A home that cannot be written is no reason to lose it.
        let _lock = storage::lock(&home.file(storage::LOCK_FILE)).ok();
        let level = Script::from_file(path)
            .unwrap_or_else(|_| Script { learned: learned_beside(path), ..opened.clone() });
        write_durably(learned_path(path), self.added_to(&level)?)
    }
}

/// Where the learned file of the level at `level` is.
pub fn learned_path(level: impl AsRef<Path>) -> PathBuf {
    level.as_ref().with_extension(EXTENSION)
}

/// Reads the learned file of the level at `level`, if it has one. A link could put any of the player's files into a pack.
pub fn learned_beside(level: &Path) -> Option<LearnedText> {
    let path = Some(learned_path(level)).filter(|path| storage::is_file(path) && !storage::is_link(path))?;
    Some(Arc::new(read_text(path, MAX_BYTES, "file")))
}

impl Script {
    /// The name and the bytes of its learned file, for a copy of it that is saved under this stem.
    pub fn learned_file(&self, stem: &str) -> Option<(String, Vec<u8>)> {
        Some((format!("{stem}.{EXTENSION}"), self.learned.as_deref()?.clone().ok()?.into()))
    }
}

/// Comments and spacing do not count.
fn rules_of(script: &Script) -> String {
    let mut hash = Sha256::new();
    for source in [&script.source].into_iter().chain(script.modules.values()) {
        for (_, token) in lexer::tokens(source) {
            let (tag, text) = match token {
                Token::String(text) => (b'"', text),
                Token::Name(text) | Token::Number(text) | Token::Symbol(text) => (b' ', text),
            };
            text.lines().for_each(|line| hash.update([&[tag], line.trim_end().as_bytes(), &[0]].concat()));
        }
    }
    hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl LearnedFile {
    /// The file of `level`, if it has one. The error is a warning that says why it is ignored.
    pub fn of(level: &Script) -> Result<Option<Self>, Problem> {
        let ignored = |key: &str, cause: &str| {
            Problem { severity: Severity::Warning, ..Problem::said(key, &[&cause]) }
                .in_file(learned_path(level.shown_name()).display())
                .with_told_help(|language| language.say("learning.ignored_help"))
        };
        match Self::read(level).map_err(|problem| ignored("learning.unreadable", &problem.message))? {
            Some(file) if file.rules != rules_of(level) => Err(ignored("learning.outdated", "")),
            Some(file) if !file.settings.iter().all(|setting| setting.learned.is_whole()) => {
                Err(ignored("learning.damaged", ""))
            }
            file => Ok(file),
        }
    }

    fn read(level: &Script) -> Result<Option<Self>, Problem> {
        let Some(text) = level.learned.as_deref().cloned().transpose()? else { return Ok(None) };
        versioned::check_format(&text, FORMAT)?;
        versioned::parse(&text).map(Some)
    }

    /// A later release's file is not replaced.
    pub fn check_replaceable(level: &Script) -> Result<(), Problem> {
        let Some(Ok(text)) = level.learned.as_deref() else { return Ok(()) };
        versioned::check_format(text, FORMAT)
            .map_err(|problem| problem.in_file(learned_path(level.shown_name()).display()))
    }

    pub fn learned_with(&self, options: &Chosen) -> Option<&Stored> {
        self.settings.iter().find(|setting| setting.options == *options).map(|setting| &setting.learned)
    }

    fn to_text(&self) -> String {
        let style = ron::ser::PrettyConfig::new().depth_limit(4).compact_arrays(true).new_line("\n");
        let body = ron::ser::to_string_pretty(self, style).expect("it is plain data");
        format!(
            "// What the computer has learned about the level of this name. `lianlian learn` writes it.\n{body}\n"
        )
    }
}
